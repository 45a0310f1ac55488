package explain

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// largerRepairs is how many repairs of several changes a result lists at most.
const largerRepairs = 3

// explanation seeks a conflict and repairs in rounds. A round puts off each question that takes too long, and the next
// allows more. Any minimal conflict will do, and any few larger repairs, so many hard questions are never needed.
// Only what an attempt finds with all its questions answered counts as minimal.
type explanation struct {
	inquiry *inquiry
	all     []model.Condition
	sets    *solver.Conditions
	// droppable are those that are not fixed, in the order in which repairs are listed. preferred has the same, in the
	// order in which larger repairs take them.
	droppable, preferred []int

	// conflict has no plan at any time, and shrinks.
	conflict          []int
	conflictIsMinimal bool
	// unpromised is set if there is a plan without the commitment.
	unpromised bool
	// singles has the repair that changes one condition alone, or nil if there is none. It lacks those not yet settled.
	singles map[int][]model.Edit
	larger  [][]model.Edit
	// corrected has the corrections of the larger repairs. pending are sets whose dropping gives a plan, and that are not
	// yet repairs.
	corrected, pending [][]int
	// exhausted is set once there is no correction but within those.
	exhausted bool
}

func newExplanation(q *inquiry) *explanation {
	e := &explanation{inquiry: q, singles: map[int][]model.Edit{}}
	e.all, e.sets = q.overConditions()
	notFixed := slices.DeleteFunc(e.sets.All(), func(i int) bool { return q.task.IsFixed(e.all[i]) })
	e.droppable = sortedBy(e.all, notFixed, sacrifice)
	e.preferred = e.droppable
	e.conflict = sortedBy(e.all, e.sets.All(), remoteness)
	return e
}

// run reports whether the explanation is complete.
func (e *explanation) run(steps schedule) bool {
	q := e.inquiry
	q.pace = steps.firstPace()
	// This gives a repair, however rough, before anything can run into a limit.
	e.attempt(func() { e.sets.AllowsWithout(e.droppable...) })
	if e.shrinkConflict() && e.checkPromise() && e.findSingles() && e.findLarger(e.hasAllLarger) {
		return true
	}

	e.preferEasyQuestions()
	for !e.isOpen() {
		q.pace = steps.after(q.pace)
		e.findLarger(e.hasRepair)
		hasConflict := e.shrinkConflict() && e.checkPromise()
		hasSingles := e.findSingles()
		hasLarger := e.findLarger(e.hasAllLarger)
		if hasConflict && hasSingles && hasLarger {
			return true
		}
	}
	return false
}

// preferEasyQuestions gives up the orders that explain best, for those that suit days that are too full.
func (e *explanation) preferEasyQuestions() {
	ranks := rankByLength(e.inquiry.task)
	e.preferred = sortedBy(e.all, e.droppable, ranks.forRepair)
	if !e.conflictIsMinimal {
		e.conflict = sortedBy(e.all, sortedBy(e.all, e.sets.All(), remoteness), ranks.forConflict)
	}
}

func (e *explanation) isOpen() bool       { return e.inquiry.open || e.sets.Open() }
func (e *explanation) hasRepair() bool    { return len(e.repairs()) > 0 }
func (e *explanation) hasAllLarger() bool { return len(e.larger) >= largerRepairs }

// attempt runs some questions, and reports whether all were answered.
func (e *explanation) attempt(ask func()) bool {
	e.inquiry.pace.putOffs = 0
	ask()
	return !e.inquiry.isStuck() && !e.isOpen()
}

// shrinkConflict reports whether the conflict is minimal.
func (e *explanation) shrinkConflict() bool {
	if !e.conflictIsMinimal {
		e.conflictIsMinimal = e.attempt(func() { e.conflict = e.minimalConflict() })
	}
	return e.conflictIsMinimal
}

// minimalConflict first tries to do without the budget and the limits. They make every question dearer, and what is
// impossible at any price is the better thing to be told.
func (e *explanation) minimalConflict() []int {
	others := slices.DeleteFunc(slices.Clone(e.conflict), func(i int) bool { return boundsASum(e.all[i]) })
	switch {
	case len(others) == len(e.conflict):
	case e.sets.HasNoPlan(others):
		return e.sets.Conflict(others)
	case e.inquiry.task.Kind == model.Shopping && len(e.conflict) <= fewConditions: // nearly every need adds to the sum
		return e.sets.ConflictOfMost(e.conflict)
	}
	return e.sets.Conflict(e.conflict)
}

// fewConditions is how many it costs little to try one by one, should the conflict be small after all.
const fewConditions = 40

func boundsASum(c model.Condition) bool {
	return isOfLimit(c) || c.Kind.Traits().Limits == model.TermCost
}

// checkPromise reports whether it is known if the commitment alone stands in the way. It may be fixed, and so no repair.
func (e *explanation) checkPromise() bool {
	k := slices.IndexFunc(e.conflict, func(i int) bool { return e.all[i].Kind == model.OnCommitment })
	return k < 0 || e.attempt(func() { e.unpromised = e.sets.AllowsWithout(e.conflict[k]) })
}

// findSingles reports whether every repair of one change is known. Such a change is in every conflict.
func (e *explanation) findSingles() (complete bool) {
	complete = true
	hard := 0
	for _, i := range e.droppable {
		if !slices.Contains(e.conflict, i) || e.settleSingle(i) {
			continue
		}
		complete = false
		hard++
		if hard >= e.inquiry.pace.patience { // the others are likely to be as hard
			break
		}
	}
	return complete
}

// settleSingle reports whether it has found out if one condition alone makes a repair.
func (e *explanation) settleSingle(i int) bool {
	edits, settled := e.singles[i]
	if settled {
		return true
	}
	settled = e.attempt(func() {
		if !e.sets.AllowsWithout(i) {
			return
		}
		e.sets.Exclude(i)
		edits = e.inquiry.leastMoves([]model.Condition{e.all[i]})
	})
	if settled {
		e.singles[i] = edits
	}
	return settled
}

// findLarger reports whether it has found enough repairs, or else all of several changes that there are.
// It tries new corrections before those that were hard in an earlier round.
func (e *explanation) findLarger(hasEnough func() bool) bool {
	earlier := e.pending
	e.pending = nil
	for !hasEnough() && len(e.pending) < e.inquiry.pace.patience && !e.exhausted {
		var correction []int
		isMinimal := e.attempt(func() { correction = e.sets.NextCorrection(e.preferred) })
		if correction == nil {
			e.exhausted = isMinimal
			break
		}
		e.addLarger(correction, isMinimal)
	}
	for _, correction := range earlier {
		isMinimal := !hasEnough() && e.attempt(func() { correction = e.sets.Correction(correction) })
		e.addLarger(correction, isMinimal)
	}
	return hasEnough() || e.exhausted && len(e.pending) == 0
}

// addLarger makes a repair of a set whose dropping gives a plan, or leaves it pending.
func (e *explanation) addLarger(correction []int, isMinimal bool) {
	if !isMinimal {
		e.pending = append(e.pending, correction)
		return
	}
	e.sets.Exclude(correction...)
	members := slices.Sorted(slices.Values(correction))
	isKnown := slices.ContainsFunc(e.corrected, func(known []int) bool { return slices.Equal(known, members) })
	if isKnown {
		return
	}
	if len(members) == 1 {
		e.settleSingle(members[0]) // if that is hard, findSingles comes back to it
		return
	}
	var edits []model.Edit
	if !e.attempt(func() { edits = e.inquiry.leastMoves(pick(e.all, members)) }) {
		e.pending = append(e.pending, correction)
		return
	}
	e.corrected = append(e.corrected, members)
	e.larger = append(e.larger, edits)
}

// repairs lists those that are proved so far, the ones of fewer changes first.
func (e *explanation) repairs() (repairs [][]model.Edit) {
	for _, i := range e.droppable {
		if e.singles[i] != nil {
			repairs = append(repairs, e.singles[i])
		}
	}
	repairs = append(repairs, e.larger...)
	slices.SortStableFunc(repairs, func(a, b []model.Edit) int { return cmp.Compare(len(a), len(b)) })
	return repairs
}
