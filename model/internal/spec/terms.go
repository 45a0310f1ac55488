package spec

import (
	"fmt"
	"strings"
)

// TermName names something that can be measured of a plan.
type TermName string

// The terms, but for minutes:MODE, sum:FIELD and limits.ID.
const (
	TermCost          TermName = "cost"
	TermPenalty       TermName = "penalty"
	TermDeliveryDays  TermName = "delivery_days"
	TermStores        TermName = "stores"
	TermFinish        TermName = "finish"
	TermTravelMinutes TermName = "travel_minutes"
	TermReward        TermName = "reward"
	TermCount         TermName = "count"
	TermBuffer        TermName = "buffer"
	// TermChanges counts how far a replan departs from the old plan. No task may name it.
	TermChanges TermName = "changes"
)

// The terms that take a name of the user's after their colon or dot.
const (
	termOfMode  TermName = "minutes:MODE"
	termOfField TermName = "sum:FIELD"
	termOfLimit TermName = "limits.ID"
)

// termRule is an entry of the table of terms.
type termRule struct {
	name TermName
	// minimized and maximized are the tasks whose objective may have the term in that sense.
	minimized, maximized taskSet
	unit                 unit
	// meaning is its line in a prompt, with the user's own name as %q.
	meaning string
}

// termRules has one entry for each term that a task may name.
var termRules = []termRule{
	{
		name:      TermCost,
		minimized: allTasks,
		maximized: orders | singleDays,
		unit:      amount,
		meaning:   "the total cost",
	},
	{
		name:      TermDeliveryDays,
		minimized: orders,
		maximized: orders,
		meaning:   "the delivery_days of the slowest unit",
	},
	{
		name:      TermStores,
		minimized: orders,
		maximized: orders,
		meaning:   "the number of stores that are bought from, where products without a store count as one",
	},
	{
		name:      termOfField,
		minimized: orders,
		maximized: orders,
		meaning:   "the sum of %q over all units, where a product without it counts 0",
	},
	{
		name:      TermFinish,
		minimized: itineraries,
		maximized: singleDays,
		unit:      clockTime,
		meaning:   `the time at which the plan ends, with any ride to the end's place and the last service's "after"`,
	},
	{
		name:      TermTravelMinutes,
		minimized: itineraries,
		maximized: singleDays,
		unit:      length,
		meaning:   "the minutes spent on legs and services",
	},
	{
		name:      termOfMode,
		minimized: itineraries,
		maximized: singleDays,
		unit:      length,
		meaning:   "the minutes spent travelling by %q",
	},
	{
		name:      TermReward,
		minimized: itineraries,
		maximized: itineraries,
		meaning:   "the sum of the rewards of the activities that are done",
	},
	{
		name:      TermCount,
		minimized: itineraries,
		maximized: itineraries,
		meaning:   "the number of activities that are done",
	},
	{
		name:      TermBuffer,
		maximized: singleDays,
		unit:      length,
		meaning:   "the most whole minutes, up to 1440, by which every leg could run longer with the same steps still fitting",
	},
	{
		name:      termOfLimit,
		minimized: allTasks,
		maximized: allTasks,
		meaning:   "what the limit %q measures",
	},
	{
		name:      TermPenalty,
		minimized: allTasks,
		meaning:   "the sum of the penalties of the soft conditions that are broken",
	},
}

// rule finds the name's entry, and the user's own name in it. It is the zero entry for an unknown name.
func (n TermName) rule() (r termRule, own string) {
	for _, r := range termRules {
		head := string(r.name[:strings.IndexAny(string(r.name), ":.")+1])
		if own, has := strings.CutPrefix(string(n), head); head != "" && has {
			return r, own
		}
		if n == r.name {
			return r, ""
		}
	}
	return termRule{}, ""
}

// Mode returns the MODE of a term minutes:MODE.
func (n TermName) Mode() (string, bool) { return strings.CutPrefix(string(n), "minutes:") }

// Field returns the product field that sum:FIELD or delivery_days reads.
func (n TermName) Field() (string, bool) {
	if n == TermDeliveryDays {
		return string(n), true
	}
	return strings.CutPrefix(string(n), "sum:")
}

// Meaning says in a few words what the term measures.
func (n TermName) Meaning() string {
	r, own := n.rule()
	if !strings.Contains(r.meaning, "%q") {
		return r.meaning
	}
	return fmt.Sprintf(r.meaning, own)
}

// Show gives a value of the term as people write it: money with its cents, and the finish as a time.
func (n TermName) Show(value Number) string {
	r, _ := n.rule()
	return r.unit.show(value).String()
}

// TermNames lists the terms that some task of a kind may name.
func TermNames(kind Kind) (names []TermName) {
	for _, r := range termRules {
		if (r.minimized|r.maximized)&tasksOf(kind) != 0 {
			names = append(names, r.name)
		}
	}
	return names
}

// IsTermOf reports whether some task of a kind may name the term.
func IsTermOf(kind Kind, name TermName) bool {
	r, _ := name.rule()
	return (r.minimized|r.maximized)&tasksOf(kind) != 0
}

// OnlySense is the one sense in which a term can be had, and empty if some task may have either.
func OnlySense(name TermName) Sense {
	switch r, _ := name.rule(); {
	case r.maximized == 0:
		return Minimize
	case r.minimized == 0:
		return Maximize
	default:
		return ""
	}
}

// Allows reports whether a task of this sort may have the term in its objective.
func (t *Task) Allows(term Term) bool {
	r, _ := term.Name.rule()
	if term.Sense == Maximize {
		return r.maximized.includes(t)
	}
	return r.minimized.includes(t)
}
