package spec

import (
	"fmt"
	"slices"
	"strings"
)

// ConditionID is a condition's path in its task, such as activities.lunch.finish_by.
type ConditionID string

// ConditionKind is a condition's id with a * for each name.
type ConditionKind string

// Condition is something that the user asked for, as opposed to a fact about the world.
type Condition struct {
	Kind ConditionKind
	// Owner is the id of the need, activity, city, rule, wish or limit. Part is the tested field, or what to come after.
	Owner, Part string
}

// ID is the condition's path.
func (c Condition) ID() ConditionID {
	head, rest, owned := strings.Cut(string(c.Kind), "*")
	if !owned {
		return ConditionID(head)
	}
	return ConditionID(head + c.Owner + strings.TrimSuffix(rest, "*") + c.Part)
}

// Whole is the condition that asks for the need, activity or wish of which this one is a part, or else this one itself.
func (c Condition) Whole() Condition {
	whole := ruleOf(c.Kind).partOf
	if whole == "" {
		return c
	}
	return Condition{Kind: whole, Owner: c.Owner}
}

// Meaning says in a few words what the condition asks, without its numbers.
func (c Condition) Meaning() string {
	meaning := ruleOf(c.Kind).meaning
	if !strings.Contains(meaning, "%") {
		return meaning
	}
	return fmt.Sprintf(meaning, c.Owner, c.Part)
}

// Conditions lists the task's conditions, soft ones included.
func (t *Task) Conditions() []Condition {
	var all []Condition
	for _, group := range rulesByList {
		for owner := range group[0].owners.count(t) {
			for i := range group {
				all = group[i].appendConditions(all, site{task: t, owner: owner})
			}
		}
	}
	if t.Past != nil {
		all = slices.DeleteFunc(all, t.Past.covers)
	}
	return all
}

// appendConditions adds those of this kind that one owner has.
func (r *rule) appendConditions(all []Condition, s site) []Condition {
	if !r.tasks.includes(s.task) {
		return all
	}
	c := Condition{Kind: r.kind, Owner: r.owners.idOf(s.task, s.owner)}
	if r.parts == nil {
		if r.has(s) {
			all = append(all, c)
		}
		return all
	}
	for _, c.Part = range r.parts(s) {
		all = append(all, c)
	}
	return all
}

// ConceivableConditions are those that a task of this kind could have. Fixing one that it lacks is no slip: one
// list often serves a whole dataset.
func (t *Task) ConceivableConditions() []Condition {
	var all []Condition
	for i := range rules {
		r := &rules[i]
		if r.tasks&tasksOf(t.Kind) == 0 {
			continue
		}
		all = append(all, Condition{Kind: r.kind})
		if r.owners == activities {
			for k := range t.Activities {
				all = append(all, Condition{Kind: r.kind, Owner: t.Activities[k].ID})
			}
		}
	}
	if t.Kind == Shopping {
		for _, field := range append(ProductFields(t), AnyKey) {
			all = append(all, Condition{Kind: OnWhere, Part: field})
		}
	}
	return all
}

// IsFixed reports whether the user will not change the condition.
func (t *Task) IsFixed(c Condition) bool {
	// A long list is mostly plain ids, which are far quicker to compare than to match.
	if slices.Contains(t.Fixed, string(c.ID())) {
		return true
	}
	for _, pattern := range t.Fixed {
		if strings.IndexByte(pattern, '*') >= 0 && MatchesPattern(c, pattern) {
			return true
		}
	}
	return false
}

// MatchesPattern reports whether a pattern of Task.Fixed covers the condition.
func MatchesPattern(c Condition, pattern string) bool {
	// A kind is list.OWNER.field.PART, or the beginning of that.
	const ownerAt, partAt = 1, 3
	names := strings.Split(string(c.Kind), ".")
	if len(names) > ownerAt && names[ownerAt] == "*" {
		names[ownerAt] = c.Owner
	}
	if len(names) > partAt {
		names[partAt] = c.Part
	}
	return matchNames(names, pattern)
}

// matchNames does not split the pattern, since a name may hold a dot.
func matchNames(names []string, pattern string) bool {
	if len(names) == 1 {
		return pattern == "*" || pattern == names[0]
	}
	for _, head := range []string{names[0], "*"} {
		if rest, ok := strings.CutPrefix(pattern, head+"."); ok && matchNames(names[1:], rest) {
			return true
		}
	}
	return false
}
