package spec

import "slices"

// rule is an entry of the table in kinds.go: all that is known of one kind of condition, but for its check.
type rule struct {
	kind ConditionKind
	// tasks are those that can have it.
	tasks taskSet
	// owners is the list whose entries have it, and nil if the task as a whole does.
	owners *list
	// partOf is the kind that asks for the owner itself, where this one only says what the owner must be like.
	partOf ConditionKind

	// has reports whether an owner has the condition. A kind that an owner can have several of lists its parts instead.
	has   func(site) bool
	parts func(site) []string
	// edit drops the condition, or moves it. Dropping must never take a plan away.
	// The task and the owner are copies, but whatever they point to is shared, and has to be copied first.
	edit func(site, Edit)

	// unit and setting are for a condition with a value, which can be moved.
	unit    unit
	setting func(site) (n Number, ok bool)
	traits  Traits
	// neverSoft is the cause for refusing it under soft, if it is refused.
	neverSoft string

	// meaning is its line in a prompt, with the owner as [1] and the part as [2].
	meaning string
	// state says what it asks, in a question about a conflict. For a part, that is the end of a clause about its owner.
	state func(site) string
	// ask puts an edit of it as the end of "May ...".
	ask func(site, move) string
}

// Traits say how a kind of condition gives way, to whoever looks for conflicts and repairs.
type Traits struct {
	// Moves is the direction in which its value lets more plans in.
	Moves Direction
	// Limits is the term that the value is a limit on, if any. The least move is then an optimum of that term.
	Limits TermName
	// Sacrifice ranks how much dropping it gives up. Repairs that give up less are sought first.
	Sacrifice int
	// Remoteness ranks it as a suspect. Where several conflicts are minimal, that of the nearer conditions is named.
	Remoteness int
}

// Direction is how the value of a condition can be moved. The zero value is for one that can only be dropped.
type Direction string

// The directions.
const (
	MovesUp Direction = "up"
	// MovesDown ends at 0, where the condition asks nothing; only the min of a limit can go on. Under MovesDownOrDrops
	// it still asks something at 0.
	MovesDown        Direction = "down"
	MovesDownOrDrops Direction = "down or drop"
	MovesEitherWay   Direction = "either way"
)

// Traits are the zero value for a kind that is not known.
func (k ConditionKind) Traits() Traits { return ruleOf(k).traits }

// IsClockTime reports whether the kind's value is a time of day.
func (k ConditionKind) IsClockTime() bool { return ruleOf(k).unit == clockTime }

// ConditionKinds lists the table.
func ConditionKinds() []ConditionKind {
	kinds := make([]ConditionKind, len(rules))
	for i := range rules {
		kinds[i] = rules[i].kind
	}
	return kinds
}

// WhyNeverSoft is the cause for refusing a kind under soft, and empty if it may be soft.
func WhyNeverSoft(k ConditionKind) string { return ruleOf(k).neverSoft }

// IsAboutTime reports whether the kind's value is a time or a length.
func IsAboutTime(k ConditionKind) bool {
	u := ruleOf(k).unit
	return u == clockTime || u == length
}

var (
	rulesByKind = indexRules()
	rulesByList = groupRules()
	// noRule stands for a kind that is not in the table. No task has it.
	noRule rule
)

func ruleOf(kind ConditionKind) *rule {
	if r, known := rulesByKind[kind]; known {
		return r
	}
	return &noRule
}

func indexRules() map[ConditionKind]*rule {
	index := make(map[ConditionKind]*rule, len(rules))
	for i := range rules {
		index[rules[i].kind] = &rules[i]
	}
	return index
}

// groupRules cuts the table into runs with the same owners, so that an owner's conditions are listed together.
func groupRules() (groups [][]rule) {
	first := 0
	for i := 1; i <= len(rules); i++ {
		if i == len(rules) || rules[i].owners != rules[first].owners {
			groups = append(groups, rules[first:i])
			first = i
		}
	}
	return groups
}

// taskSet is a set of the three sorts of task.
type taskSet uint8

const (
	orders taskSet = 1 << iota
	singleDays
	trips

	itineraries = singleDays | trips
	allTasks    = orders | itineraries
)

func tasksOf(kind Kind) taskSet {
	if kind == Shopping {
		return orders
	}
	return itineraries
}

func (s taskSet) includes(t *Task) bool {
	switch {
	case t.Kind == Shopping:
		return s&orders != 0
	case t.IsTrip():
		return s&trips != 0
	default:
		return s&singleDays != 0
	}
}

// list is one of a task's lists, whose entries own conditions. The nil list has one entry: the task itself.
type list struct {
	length func(*Task) int
	id     func(t *Task, index int) string
	// unshare gives the task a copy of the list.
	unshare func(*Task)
}

func listOf[T any](field func(*Task) *[]T, id func(*T) string) *list {
	return &list{
		length:  func(t *Task) int { return len(*field(t)) },
		id:      func(t *Task, index int) string { return id(&(*field(t))[index]) },
		unshare: func(t *Task) { *field(t) = slices.Clone(*field(t)) },
	}
}

func (l *list) count(t *Task) int {
	if l == nil {
		return 1
	}
	return l.length(t)
}

func (l *list) idOf(t *Task, index int) string {
	if l == nil {
		return ""
	}
	return l.id(t, index)
}

// site is where a condition stands in a task.
type site struct {
	task *Task
	// owner is an index into the rule's list.
	owner int
	part  string
}

// locate is not ok if the task is not of a sort to have the condition, or lacks its owner.
func (t *Task) locate(c Condition) (r *rule, s site, ok bool) {
	r = ruleOf(c.Kind)
	if !r.tasks.includes(t) {
		return r, site{}, false
	}
	for owner := range r.owners.count(t) {
		if r.owners == nil || r.owners.id(t, owner) == c.Owner {
			return r, site{task: t, owner: owner, part: c.Part}, true
		}
	}
	return r, site{}, false
}
