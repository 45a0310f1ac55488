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
// a model. That is the map of the MARCO algorithm (Liffiton, Previti, Malik and Marques-Silva, 2016). A conflict is
// its minimal unsatisfiable subset, and a correction its minimal correction set.
type Conditions struct {
	meter  *Meter
	search func(kept []bool) Answer
	known  *sat.Formula
	// keeps has each condition's selector.
	keeps []sat.Lit
	// Each of these switches on one family of clauses. They rule out the sets that are known to have no plan, those
	// known to have one, and those that drop all of a known correction.
	withoutPlan, withPlan, corrected sat.Lit
	// open is set once a limit has left a question unanswered.
	open bool
	// putOffs counts the questions that the search has put off.
	putOffs int
}

// Answer is what a search says to "is there a plan?".
type Answer int

const (
	// LeftOpen ends the exploration: a limit has come.
	LeftOpen Answer = iota
	// PutOff is for a hard question, which may be asked again.
	PutOff
	// NoPlan is a proof that there is none.
	NoPlan
	// HasPlan says that one was found.
	HasPlan
)

// NewConditions takes a search for any plan under the kept conditions.
func NewConditions(n int, meter *Meter, search func(kept []bool) Answer) *Conditions {
	c := &Conditions{meter: meter, search: search, known: sat.New()}
	c.withoutPlan = c.known.NewLit()
	c.withPlan = c.known.NewLit()
	c.corrected = c.known.NewLit()
	for range n {
		c.keeps = append(c.keeps, c.known.NewLit())
	}
	return c
}

// Open reports whether a limit has left a question open. From then on, no answer means anything.
func (c *Conditions) Open() bool { return c.open }

// PutOffs counts the questions that have been put off. While it rises, a set that comes back still has no plan, or still
// gives one, but need not be minimal, and a false from any method proves nothing.
func (c *Conditions) PutOffs() int { return c.putOffs }

// All lists the conditions.
func (c *Conditions) All() []int {
	all := make([]int, len(c.keeps))
	for i := range all {
		all[i] = i
	}
	return all
}

// AllowsOnly reports whether there is a plan with only these conditions kept.
func (c *Conditions) AllowsOnly(kept ...int) bool { return c.ask(c.marked(kept, true)) == HasPlan }

// AllowsWithout reports whether there is a plan with only these conditions dropped.
func (c *Conditions) AllowsWithout(dropped ...int) bool {
	return c.ask(c.marked(dropped, false)) == HasPlan
}

// marked gives the members of a set one mark, and the other conditions the opposite.
func (c *Conditions) marked(set []int, mark bool) []bool {
	kept := slices.Repeat([]bool{!mark}, len(c.keeps))
	for _, i := range set {
		kept[i] = mark
	}
	return kept
}

// ask searches for a plan, unless the answer follows from what is known.
func (c *Conditions) ask(kept []bool) Answer {
	var keeping, dropping []sat.Lit
	for i, keep := range kept {
		if keep {
			keeping = append(keeping, c.keeps[i])
		} else {
			dropping = append(dropping, c.keeps[i].Not())
		}
	}
	if !c.open && !c.possible(with(keeping, c.withoutPlan)) && !c.open { // it keeps all of a set that has no plan
		return NoPlan
	}
	if !c.open && !c.possible(with(dropping, c.withPlan)) && !c.open { // it keeps only part of a set that has one
		return HasPlan
	}
	if c.open {
		return LeftOpen
	}
	answer := c.search(kept)
	switch answer {
	case LeftOpen:
		c.open = true
	case PutOff:
		c.putOffs++
	case NoPlan:
		c.forbid(c.withoutPlan, keeping)
	case HasPlan:
		c.forbid(c.withPlan, dropping)
	}
	return answer
}

// with appends to a copy.
func with(lits []sat.Lit, last sat.Lit) []sat.Lit { return append(slices.Clip(lits), last) }

// without gives a copy of a set that lacks some members.
func without(set, members []int) []int {
	return slices.DeleteFunc(slices.Clone(set), func(i int) bool { return slices.Contains(members, i) })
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
	if answer == sat.Stopped {
		c.open = true
	}
	return answer == sat.Satisfiable
}

// HasNoPlan reports whether it is proved that there is none with only these conditions kept.
func (c *Conditions) HasNoPlan(kept []int) bool { return c.ask(c.marked(kept, true)) == NoPlan }

// Conflict shrinks a set that has no plan until dropping any one more gives one. It keeps early members if it can.
func (c *Conditions) Conflict(set []int) []int {
	return c.minimal(nil, set, true, c.HasNoPlan)
}

// ConflictOfMost finds the same conflict with one question for each member of the set. That is fewer than Conflict asks
// where most of them are in it.
func (c *Conditions) ConflictOfMost(set []int) []int {
	set = slices.Clone(set)
	for k := len(set) - 1; k >= 0 && !c.open; k-- {
		if others := slices.Concat(set[:k], set[k+1:]); c.HasNoPlan(others) {
			set = others
		}
	}
	return set
}

// Correction shrinks a set whose dropping gives a plan until each member is needed. It keeps early members if it can.
func (c *Conditions) Correction(set []int) []int {
	return c.minimal(nil, set, true, func(dropped []int) bool { return c.AllowsWithout(dropped...) })
}

// minimal finds a least part of rest that, with base, has a property which base with all of rest has, and which
// supersets keep. It is QuickXplain (Junker, 2004). Unless baseIsNew, base alone is known to lack the property.
//
// Members go only where has is true, so what is left has the property even if some questions are put off.
func (c *Conditions) minimal(base, rest []int, baseIsNew bool, has func([]int) bool) []int {
	switch {
	case c.open:
		return rest
	case baseIsNew && has(base):
		return []int{}
	case len(rest) <= 1:
		return rest
	}
	early, late := rest[:len(rest)/2], rest[len(rest)/2:]
	late = c.minimal(slices.Concat(base, early), late, true, has)
	early = c.minimal(slices.Concat(base, late), early, len(late) > 0, has)
	return slices.Concat(early, late)
}

// IsConflict reports whether the set, with some of the tacit conditions added, has no plan, and has one without any one
// of its own members. It is then part of a minimal conflict whose other members are all tacit.
func (c *Conditions) IsConflict(set, tacit []int) bool {
	return c.isConflict(set, nil, without(tacit, set))
}

// isConflict adds all of sure to the set, and as many of maybe as it can.
func (c *Conditions) isConflict(set, sure, maybe []int) bool {
	if !c.open && !c.meter.Spend(1) {
		c.open = true
	}
	if c.open || c.AllowsOnly(slices.Concat(set, sure, maybe)...) { // with fewer there is a plan too
		return false
	}
	for k := range set {
		others := slices.Concat(set[:k], set[k+1:], sure)
		if c.AllowsOnly(slices.Concat(others, maybe)...) {
			continue
		}
		// A conflict that does without this member must be broken up, so one of its tacit members has to go.
		// Each is tried as the first to go.
		culprits := c.minimal(others, maybe, true, c.HasNoPlan)
		for r := range culprits {
			if c.isConflict(set, slices.Concat(sure, culprits[:r]), without(maybe, culprits[:r+1])) {
				return true
			}
		}
		return false
	}
	return true
}

// IsCorrection reports whether dropping the set gives a plan, and dropping any less does not.
func (c *Conditions) IsCorrection(set []int) bool {
	if !c.AllowsWithout(set...) {
		return false
	}
	for k := range set {
		others := slices.Concat(set[:k], set[k+1:])
		if c.AllowsWithout(others...) {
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
// It also gives nil if the question about such a set is put off.
func (c *Conditions) NextCorrection(droppable []int) []int {
	before := c.putOffs
	for !c.open && c.putOffs == before {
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
			more := with(assumptions, c.keeps[i].Not())
			if c.possible(more) {
				assumptions = more
				dropped = append(dropped, i)
			}
		}
		if c.AllowsWithout(dropped...) {
			correction := c.Correction(dropped)
			c.Exclude(correction...)
			if !c.open {
				return correction
			}
		}
	}
	return nil
}
