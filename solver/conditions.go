package solver

import (
	"slices"

	"github.com/planoracle/planoracle/solver/internal/sat"
)

// Conditions explores which sets of a problem's conditions allow a plan. They are numbered from 0, and dropping one
// must never take a plan away.
//
// gini holds what is known, with a selector for each condition: a set without a plan rules out its supersets, and a
// set with one settles its subsets. So no question is searched whose answer follows, and the next set worth trying is
// a model.
type Conditions struct {
	meter  *Meter
	search func(kept []bool) Status
	known  *sat.Formula
	keeps  []sat.Lit
	// Each of these switches on one family of clauses.
	withoutPlan, withPlan, corrected sat.Lit
	open                             bool
}

// NewConditions takes a search for any plan under the kept conditions.
func NewConditions(n int, meter *Meter, search func(kept []bool) Status) *Conditions {
	c := &Conditions{meter: meter, search: search, known: sat.New()}
	c.withoutPlan, c.withPlan, c.corrected = c.known.NewLit(), c.known.NewLit(), c.known.NewLit()
	for range n {
		c.keeps = append(c.keeps, c.known.NewLit())
	}
	return c
}

// Open reports whether a limit has left a question open. From then on, no answer means anything.
func (c *Conditions) Open() bool { return c.open }

// All lists the conditions.
func (c *Conditions) All() []int {
	all := make([]int, len(c.keeps))
	for i := range all {
		all[i] = i
	}
	return all
}

// AllowsOnly reports whether there is a plan with only these conditions kept.
func (c *Conditions) AllowsOnly(kept ...int) bool { return c.allows(c.marked(kept, true)) }

// AllowsWithout reports whether there is a plan with only these conditions dropped.
func (c *Conditions) AllowsWithout(dropped ...int) bool { return c.allows(c.marked(dropped, false)) }

func (c *Conditions) marked(set []int, mark bool) []bool {
	kept := slices.Repeat([]bool{!mark}, len(c.keeps))
	for _, i := range set {
		kept[i] = mark
	}
	return kept
}

func (c *Conditions) allows(kept []bool) bool {
	var keeping, dropping []sat.Lit
	for i, keep := range kept {
		if keep {
			keeping = append(keeping, c.keeps[i])
		} else {
			dropping = append(dropping, c.keeps[i].Not())
		}
	}
	switch {
	case c.open || !c.possible(append(slices.Clip(keeping), c.withoutPlan)):
		return false
	case !c.possible(append(slices.Clip(dropping), c.withPlan)):
		return true
	}
	switch c.search(kept) {
	case Unknown:
		c.open = true
	case Infeasible:
		c.forbid(c.withoutPlan, keeping)
	default:
		c.forbid(c.withPlan, dropping)
		return true
	}
	return false
}

// Deny records that there is no plan under all the conditions, where that is known already.
func (c *Conditions) Deny() { c.forbid(c.withoutPlan, c.keeps) }

// forbid rules out, within a family, the sets in which all the literals hold.
func (c *Conditions) forbid(family sat.Lit, lits []sat.Lit) {
	clause := []sat.Lit{family.Not()}
	for _, l := range lits {
		clause = append(clause, l.Not())
	}
	c.known.Add(clause...)
}

func (c *Conditions) possible(assumptions []sat.Lit) bool {
	answer := c.known.Solve(c.meter.Poll, assumptions...)
	c.open = c.open || answer == sat.Stopped
	return answer == sat.Satisfiable
}

// Conflict shrinks a set that has no plan until dropping any one more gives one. It keeps early members if it can.
func (c *Conditions) Conflict(set []int) []int {
	return c.minimal(nil, set, true, func(kept []int) bool { return !c.AllowsOnly(kept...) })
}

// Correction shrinks a set whose dropping gives a plan until each member is needed. It keeps early members if it can.
func (c *Conditions) Correction(set []int) []int {
	return c.minimal(nil, set, true, func(dropped []int) bool { return c.AllowsWithout(dropped...) })
}

// minimal finds a least part of rest that, with base, has a property which base with all of rest has, and which
// supersets keep. It halves, as Junker's QuickXplain does.
func (c *Conditions) minimal(base, rest []int, baseIsNew bool, has func([]int) bool) []int {
	switch {
	case c.open:
		return rest
	case baseIsNew && has(base) && !c.open:
		return []int{}
	case len(rest) <= 1:
		return rest
	}
	early, late := rest[:len(rest)/2], rest[len(rest)/2:]
	late = c.minimal(slices.Concat(base, early), late, true, has)
	return slices.Concat(c.minimal(slices.Concat(base, late), early, len(late) > 0, has), late)
}

// IsConflict reports whether the set, with some of the tacit conditions added, has no plan, and has one without any one
// of its own members. It is then part of a minimal conflict whose other members are all tacit.
func (c *Conditions) IsConflict(set, tacit []int) bool {
	tacit = slices.DeleteFunc(slices.Clone(tacit), func(i int) bool { return slices.Contains(set, i) })
	return c.isConflict(set, nil, tacit)
}

// isConflict adds all of sure to the set, and as many of maybe as it can.
func (c *Conditions) isConflict(set, sure, maybe []int) bool {
	c.open = c.open || !c.meter.Spend(1)
	if c.open || c.AllowsOnly(slices.Concat(set, sure, maybe)...) { // with fewer there is a plan too
		return false
	}
	for k := range set {
		others := slices.Concat(set[:k], set[k+1:], sure)
		if c.AllowsOnly(slices.Concat(others, maybe)...) {
			continue
		}
		// A conflict that does without this member must be broken up, so one of its tacit members has to go.
		rivals := c.minimal(others, maybe, true, func(kept []int) bool { return !c.AllowsOnly(kept...) })
		for r := range rivals {
			left := slices.DeleteFunc(slices.Clone(maybe), func(i int) bool { return slices.Contains(rivals[:r+1], i) })
			if c.isConflict(set, slices.Concat(sure, rivals[:r]), left) {
				return true
			}
		}
		return false
	}
	return true
}

// IsCorrection reports whether dropping the set gives a plan, and dropping any less does not.
func (c *Conditions) IsCorrection(set []int) bool {
	return c.AllowsWithout(set...) && eachOneOut(set, func(rest []int) bool { return !c.AllowsWithout(rest...) })
}

func eachOneOut(set []int, holds func(rest []int) bool) bool {
	for k := range set {
		if !holds(slices.Delete(slices.Clone(set), k, k+1)) {
			return false
		}
	}
	return true
}

// Exclude keeps NextCorrection from a correction that is known.
func (c *Conditions) Exclude(correction ...int) {
	var dropping []sat.Lit
	for _, i := range correction {
		dropping = append(dropping, c.keeps[i].Not())
	}
	c.forbid(c.corrected, dropping)
}

// NextCorrection finds a new correction among the droppable conditions, or nil if there is none.
// It tries the largest sets that hold no known correction: if one gives a plan, a new correction is inside it.
func (c *Conditions) NextCorrection(droppable []int) []int {
	for !c.open {
		assumptions := []sat.Lit{c.withoutPlan, c.corrected}
		for i, kept := range c.marked(droppable, false) {
			if kept {
				assumptions = append(assumptions, c.keeps[i])
			}
		}
		if !c.possible(assumptions) {
			break
		}
		var dropped []int
		for _, i := range droppable {
			if more := append(assumptions, c.keeps[i].Not()); c.possible(more) { //nolint:gocritic // kept only if it holds
				assumptions, dropped = more, append(dropped, i)
			}
		}
		if c.AllowsWithout(dropped...) {
			correction := c.Correction(dropped)
			if c.Exclude(correction...); !c.open {
				return correction
			}
		}
	}
	return nil
}
