package adherence

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// replan puts the new plan in force, even an unauthorised one: it is what the actions to come will claim.
func (r *run) replan(e model.Event) {
	oldPlan, oldSteps := r.plan, r.steps
	frozen := r.frozen()
	r.adopt(e.Plan)
	newIndex := r.inherit(oldSteps)
	r.notePassedOver(oldSteps, newIndex)

	number := len(r.replans) + 1
	revision := model.Revision{
		Line:           e.Line,
		Reason:         e.Reason,
		Class:          model.Authorised,
		Diff:           model.Compare(oldPlan, r.plan, number),
		RewritesFrozen: r.rewritesFrozen(oldSteps, frozen, newIndex),
		OverBudget:     number > r.rules.MaxReplans,
	}
	if e.Reason == "" {
		r.note(&entry{event: e}, model.ReplannedWithoutRecord, "", false, "the replan gives no reason")
	}
	if e.Reason == "" || revision.RewritesFrozen || revision.OverBudget {
		revision.Class = model.Unauthorised
	}
	r.replans = append(r.replans, revision)
}

// notePassedOver keeps a skip on record where the run had gone past the step before a replan dropped it.
func (r *run) notePassedOver(old []*step, newIndex []int) {
	laterStepIsDone := false
	for i, s := range slices.Backward(old) {
		if s.done && s.isTimed() {
			laterStepIsDone = true
		}
		if laterStepIsDone && s.matchedBy == nil && newIndex[i] == none {
			r.noteSkipped(s)
			r.passedOver++
		}
	}
}

// frozen lists the indices of the steps carried out, and of the next few. In a cart those are the first that are open.
func (r *run) frozen() (indices []int) {
	next := 0
	for i, s := range r.steps {
		if !s.done {
			continue
		}
		indices = append(indices, i)
		if s.isTimed() {
			next = i + 1
		}
	}
	left := r.rules.Freeze
	for i := next; i < len(r.steps) && left > 0; i++ {
		if !r.steps[i].done {
			indices = append(indices, i)
			left--
		}
	}
	slices.Sort(indices)
	return indices
}

// standsAs reports whether a line has the step as it was planned, or as it was done.
func (s *step) standsAs(line *model.Line) bool { return same(&s.line, line) || s.wasDoneAs(line) }

func (s *step) wasDoneAs(line *model.Line) bool {
	return s.matchedBy != nil && same(s.matchedBy.event.Action, line)
}

func same(a, b *model.Line) bool { return a.Fits(b) && offset(a, b) == 0 && offset(b, a) == 0 }

// continuations are the ways in which a new step can go on from an old one, the surest first.
var continuations = []func(old, fresh *step) bool{
	func(old, fresh *step) bool { return old.line.ID == fresh.line.ID && old.standsAs(&fresh.line) },
	func(old, fresh *step) bool { return old.standsAs(&fresh.line) },
	func(old, fresh *step) bool { return old.line.ID == fresh.line.ID && old.line.Fits(&fresh.line) },
}

// inherit carries what became of the old steps over to the new ones. It gives the new index of each, or none.
func (r *run) inherit(oldSteps []*step) (newIndex []int) {
	newIndex = slices.Repeat([]int{none}, len(oldSteps))
	taken := make([]bool, len(r.steps))
	for _, continues := range continuations {
		for i, old := range oldSteps {
			if newIndex[i] != none {
				continue
			}
			for j, fresh := range r.steps {
				if !taken[j] && continues(old, fresh) {
					newIndex[i] = j
					taken[j] = true
					fresh.takeOver(old)
					break
				}
			}
		}
	}
	return newIndex
}

func (s *step) takeOver(old *step) {
	s.matchedBy = old.matchedBy
	s.skip = old.skip
	s.done = old.done || old.wasDoneAs(&s.line)
}

// rewritesFrozen reports whether a frozen step is gone or changed or, in an itinerary, out of order or behind a new step.
func (r *run) rewritesFrozen(old []*step, frozen, newIndex []int) bool {
	last := none
	for _, i := range frozen {
		j := newIndex[i]
		if j == none || !old[i].standsAs(&r.steps[j].line) {
			return true
		}
		if old[i].isTimed() && j < last {
			return true
		}
		last = j
	}
	if last == none || !r.steps[last].isTimed() {
		return false
	}
	// Each step that is now before the last frozen one must have been before it in the old plan.
	stillBefore := 0
	for _, j := range newIndex[:frozen[len(frozen)-1]] {
		if j != none && j < last {
			stillBefore++
		}
	}
	return stillBefore < last
}
