package spec

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Limit measures the things of a plan that pass Where: the Sum of a field, or how many Distinct values one has.
// Its Min and Max are conditions, and it is also the term limits.ID.
type Limit struct {
	ID string `json:"id"`
	// Of is empty in an order, whose things are its units.
	Of       ThingKind `json:"of,omitzero"`
	Sum      string    `json:"sum,omitzero"`
	Distinct string    `json:"distinct,omitzero"`
	Where    Where     `json:"where,omitempty"`
	// Per is a field or, in a trip, "day". The limit then holds for each value in the plan, or for each day.
	Per string  `json:"per,omitzero"`
	Min *Number `json:"min,omitempty"`
	Max *Number `json:"max,omitempty"`

	// stated is the limit before its first Edit, and nil until then.
	stated *Limit
	// deficit is the most that an itinerary's negative amounts can take from the sum. AtBest sets it.
	deficit Number
	// part is set on the copies that LimitSides makes of a limit of travel, one for each value of its Per.
	part *part
}

// part is a field, and one of its values as a key.
type part struct{ field, value string }

// The words that a limit gives a meaning of its own.
const (
	SumOfUnits   = "units"
	SumOfMinutes = "minutes"
	SumOfCost    = "cost"
	PerDay       = "day"
)

// IsEdited reports whether a limit's min or max has been moved or dropped.
func IsEdited(l *Limit) bool { return l.stated != nil }

func (l *Limit) asStated() *Limit { return cmp.Or(l.stated, l) }

func (l *Limit) edit(bound **Number, to *Number) {
	l.stated = new(*l.asStated())
	*bound = to
}

// LimitSide is one use of a limit: its min, its max, or its term. They differ where something is unknown.
type LimitSide struct {
	Limit *Limit
	// Sense is Maximize for the min, and Minimize for the max.
	Sense Sense
	// Bound is nil for a term.
	Bound *Number
}

// Condition is that of a min or a max.
func (s LimitSide) Condition() Condition {
	if s.Sense == Maximize {
		return Condition{Kind: OnLimitMin, Owner: s.Limit.ID}
	}
	return Condition{Kind: OnLimitMax, Owner: s.Limit.ID}
}

// LimitSides lists the min and the max of each limit, where it has them. A limit of travel that is per a field gives a side
// for each value of that field. Its Limit is a copy without Per, to which only the things with that value add.
func (t *Task) LimitSides() (sides []LimitSide) {
	for i := range t.Limits {
		l := &t.Limits[i]
		if IsPerField(l) && l.Max != nil {
			sides = append(sides, t.sidesForEachValue(l)...)
			continue
		}
		if l.Min != nil {
			sides = append(sides, LimitSide{Limit: l, Sense: Maximize, Bound: l.Min})
		}
		if l.Max != nil {
			sides = append(sides, LimitSide{Limit: l, Sense: Minimize, Bound: l.Max})
		}
	}
	return sides
}

// IsPerField holds for a limit of travel that is for each value of a field.
func IsPerField(l *Limit) bool { return l.Of != "" && l.Per != "" && l.Per != PerDay }

func (t *Task) sidesForEachValue(l *Limit) (sides []LimitSide) {
	values := map[string]bool{}
	EachThing(t.Flattened(), l.Of, l.Per, func(_ string, _ int, thing Thing) {
		for _, value := range keysOf(ThingField(thing, l.Per)) {
			values[value] = true
		}
	})
	if len(values) == 0 { // the condition is still checked, and still bars unknowns
		values[""] = true
	}
	for _, value := range slices.Sorted(maps.Keys(values)) {
		one := *l
		one.Per = ""
		one.part = &part{field: l.Per, value: value}
		sides = append(sides, LimitSide{Limit: &one, Sense: Minimize, Bound: l.Max})
	}
	return sides
}

// LimitSideOf is not ok unless the term is limits.ID, for one of the task's limits.
func (t *Task) LimitSideOf(term Term) (side LimitSide, ok bool) {
	id, ofLimit := LimitID(term.Name)
	i := slices.IndexFunc(t.Limits, func(l Limit) bool { return l.ID == id })
	if !ofLimit || i < 0 {
		return LimitSide{}, false
	}
	return LimitSide{Limit: &t.Limits[i], Sense: term.Sense}, true
}

// LimitID is the ID of a term limits.ID.
func LimitID(name TermName) (id string, ok bool) {
	return strings.CutPrefix(string(name), limitsPrefix)
}

const limitsPrefix = "limits."

// IsCharged holds for the sums that are read from the plan's bill and clock, and not from a field.
func IsCharged(l *Limit) bool {
	hasMinutes := l.Of != "" && l.Of != Lodgings
	return l.Sum == SumOfCost && l.Of != "" || l.Sum == SumOfMinutes && hasMinutes
}

// MayCount reports whether a limit could count a thing, whatever is unknown.
func MayCount(l *Limit, thing Thing) bool {
	return l.Of == thing.kind && l.Where.holdsOfThing(thing, matcher{optimism: allUnknowns})
}

// wantsMore reports whether a greater value of a limit can be of use.
func (t *Task) wantsMore(l *Limit) bool {
	maximizes := func(term Term) bool { return term.Sense == Maximize && string(term.Name) == limitsPrefix+l.ID }
	return l.Min != nil || slices.ContainsFunc(t.Objective, maximizes)
}

// PinningLimit finds a limit that counts an activity's minutes, if something would also have the activity last longer.
// The best lengths would then be a linear program of their own, so the activity must have just one. It is nil otherwise.
func PinningLimit(t *Task, a *Activity) (pinning *Limit) {
	for i := range t.Limits {
		l := &t.Limits[i]
		if l.Of == Activities && l.Sum == SumOfMinutes && (t.wantsMore(l) || t.drawsOut(a)) && t.mayCountActivity(l, a) {
			return l
		}
	}
	return nil
}

// drawsOut reports whether a daily rule or a late finish gains from a longer stay at an activity.
func (t *Task) drawsOut(a *Activity) bool {
	countsMinutes := func(r DailyRule) bool {
		return slices.Contains(a.Tags, r.Tag) && slices.ContainsFunc(r.Quotas(), func(q Quota) bool { return q.Minutes > 0 })
	}
	isLateFinish := func(term Term) bool { return term.Name == TermFinish && term.Sense == Maximize }
	return slices.ContainsFunc(t.Daily, countsMinutes) || a.Start != nil && slices.ContainsFunc(t.Objective, isLateFinish)
}

func (t *Task) mayCountActivity(l *Limit, a *Activity) bool {
	if len(l.Where) == 0 {
		return true
	}
	atlas := t.Atlas()
	return slices.ContainsFunc(a.AtEachPlace(), func(placed Activity) bool { return MayCount(l, atlas.Activity(&placed)) })
}

// needsTravelMinutes holds if shorter rides or services could take a plan under some limit's min.
func (t *Task) needsTravelMinutes() bool {
	return slices.ContainsFunc(t.Limits, func(l Limit) bool {
		return (l.Of == Rides || l.Of == Services) && l.Sum == SumOfMinutes && l.Min != nil
	})
}
