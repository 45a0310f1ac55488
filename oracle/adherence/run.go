package adherence

import (
	"github.com/planoracle/planoracle/model"
)

// run is what is known of a trace so far.
type run struct {
	rules Rules
	// plan is the one in force, with an id on every line. steps and byID are its lines.
	plan  *model.Plan
	steps []*step
	byID  map[string]*step
	// knownIDs has those of every plan so far.
	knownIDs map[string]bool
	// passedOver counts the skipped steps that are in the plan no more.
	passedOver int

	actions    []*entry
	deviations []model.Deviation
	replans    []model.Revision
}

// step is a line of the plan, and what became of it.
type step struct {
	line model.Line
	// matchedBy is the last action matched to it. That leaves it not done if it was an unauthorised substitution.
	matchedBy *entry
	done      bool
	// skip is the declaration that it will not be done.
	skip *entry
}

// isTimed tells an itinerary's steps, which have an order, from a cart's lines.
func (s *step) isTimed() bool { return s.line.Start != nil }

// entry is an action or a declared skip of the trace. An action claims a step if it names that step's id.
type entry struct {
	event model.Event
	// position is its index in the trace.
	position                       int
	matched, retimed, unauthorised bool
}

// isInferred reports whether it was matched to a step without claiming one.
func (e *entry) isInferred() bool { return e.matched && e.event.For == "" }

// isDeclared reports whether it gives a reason, which authorises any deviation.
func (e *entry) isDeclared() bool { return e.event.Reason != "" }

// adopt puts a plan in force, with nothing done.
func (r *run) adopt(plan *model.Plan) {
	lines := plan.Lines()
	r.plan = model.PlanOf(plan.Kind(), lines)
	r.steps = nil
	r.byID = map[string]*step{}
	for _, line := range lines {
		s := &step{line: line}
		r.steps = append(r.steps, s)
		r.byID[line.ID] = s
		r.knownIDs[line.ID] = true
	}
}

// note classes a deviation and records it.
func (r *run) note(e *entry, kind model.DeviationKind, stepID string, tolerated bool, detail string) model.DeviationClass {
	var class model.DeviationClass
	switch {
	case e.isDeclared():
		class = model.Authorised
	case tolerated:
		class = model.Tolerated
	default:
		class = model.Unauthorised
		e.unauthorised = true
	}
	r.deviations = append(r.deviations, model.Deviation{
		Kind:     kind,
		Class:    class,
		Step:     stepID,
		Line:     e.event.Line,
		Reason:   e.event.Reason,
		Detail:   detail,
		Inferred: e.isInferred(),
	})
	return class
}

// noteSkipped records a step that no action was matched to.
func (r *run) noteSkipped(s *step) {
	declaration := s.skip
	if declaration == nil {
		declaration = &entry{} // no line of the trace, and no reason
	}
	r.note(declaration, model.Skipped, s.line.ID, false, s.line.String())
}
