// Package search finds the best itinerary.
//
// It extends partial plans, called labels, one activity at a time, in a beam that widens until it loses none. A label
// is dropped if another beats it (layer.go), or if a bound shows that it leads to nothing better (estimate.go, and
// relax.go once the search has lasted). Local search (rebuild.go) supplies good plans to beat. docs/architecture.md has the map.
package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// Solve finds the best itinerary or, with anyPlan, any. The values are model.Numbers, signed to be minimised.
func Solve(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	return solve(task, anyPlan, meter, defaultEffort)
}

// SolveOnArrival is Solve where no ride may come before the first activity, whose place must be named.
func SolveOnArrival(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	return (&search{task: task, meter: meter, effort: defaultEffort, arrived: true}).solve(anyPlan)
}

// effort says when the search turns to its dearer tools. Tests bring them in at once.
type effort struct {
	// firstWidth is the beam's, and widening what it is multiplied by after each pass.
	firstWidth, widening int
	// credit is the work that the relaxation may do before any pass has earned it some.
	credit int
	// rebuildAfter is the credit from which local search is worth its start.
	rebuildAfter int
	// large is how many activities call for a hasty pass before the first.
	large int
	// tamper, if not nil, may change the floats that suggest the relaxation's prices. Tests show by it that they do not decide.
	tamper func([]float64)
}

var defaultEffort = effort{firstWidth: 2, widening: 4, rebuildAfter: 1_000_000, large: 100}

func solve(task *model.Task, anyPlan bool, meter *solver.Meter, e effort) (*model.Plan, solver.Outcome, error) {
	return (&search{task: task, meter: meter, effort: e}).solve(anyPlan)
}

func (s *search) solve(anyPlan bool) (*model.Plan, solver.Outcome, error) {
	if !anyPlan {
		if err := Admit(s.task); err != nil {
			return nil, solver.Outcome{}, err
		}
		s.objective = s.task.Objective
	}
	if !s.prepare(0) {
		return nil, solver.Outcome{Status: solver.Unknown}, s.err
	}
	layers := spareLayers.Get().(*[]layer)
	s.beam.layers = *layers
	outcome := solver.Minimize(s, s.terms)
	*layers = s.beam.layers
	if spareLayers.Put(layers); s.walker != nil {
		spareWalkers.Put(s.walker)
	}
	if s.best == nil || s.err != nil {
		return nil, outcome, s.err
	}
	outcome.Values = slices.Clone(outcome.Values)
	for k := range outcome.Values {
		unit := max(s.measures[k].unit, -s.measures[k].unit)
		if s.measures[k].name == model.TermBuffer {
			unit = int64(model.One)
		}
		offset := s.offset(s.measures[k].name)
		if outcome.Values[k] = outcome.Values[k]*unit + offset; k == outcome.Proved {
			outcome.Bound = outcome.Bound*unit + offset
		}
	}
	return s.best.plan(), outcome, nil
}

// search is what lasts from one term to the next.
type search struct {
	task      *model.Task
	objective []model.Term
	meter     *solver.Meter
	effort    effort
	err       error
	// arrived forbids a ride before the first activity.
	arrived bool

	*reach
	best *route
	// tie, if not nil, has the values of the plans that are wanted, in place of a better one.
	tie []int64
	// relaxations holds the one that each term has earned, or nil.
	relaxations []*relaxation
	walker      *walker
	beam        beam
}

// prepare compiles the task with every leg longer by some minutes.
func (s *search) prepare(buffer int64) bool {
	p, err := compile(s.task, s.objective, model.Duration(buffer)*model.Minute, s.arrived, s.meter)
	if s.err = err; p == nil || err != nil {
		return false
	}
	s.reach, s.relaxations = newReach(p, s.meter), make([]*relaxation, p.terms)
	return !s.meter.Stopped()
}

func (s *search) Best() []int64 {
	if s.best == nil {
		return nil
	}
	return s.best.values
}

func (s *search) Improve(term int) (bound int64, complete bool) {
	if s.measures[term].name == model.TermBuffer {
		return s.widenBuffer(term)
	}
	return s.improve(goal{term: term})
}

// goal is what a plan must do to be taken: tie the best one before the term, and beat it there unless any will do.
type goal struct {
	term int
	any  bool
}

// improve widens the beam until a pass loses no label. Between passes it tightens the relaxation, for twice as long
// as they took, and gives local search half as long.
func (s *search) improve(g goal) (bound int64, complete bool) {
	for term, r := range s.relaxations {
		if r != nil && r.guide == byTime { // it may have been made for an earlier end than a plan now needs
			s.relaxations[term] = nil
		}
	}
	bound, s.beam.tooLarge = -never, false
	credit, before := s.effort.credit, s.best
	for width := s.effort.firstWidth; ; width *= s.effort.widening {
		if s.meter.Stopped() && bound > -never {
			return bound, false
		}
		b := &s.beam
		if !b.aim(s, g) {
			return 0, true
		}
		if credit > s.effort.rebuildAfter && b.rebuild(b.work/2+s.effort.credit) && !b.aim(s, g) {
			return 0, true
		}
		if credit > 0 && !s.meter.Stopped() {
			credit -= b.tighten(credit)
		}
		if anyWillDo, large := len(s.objective) == 0, len(s.activities) >= s.effort.large; s.best == nil && bound == -never && (anyWillDo || large) {
			if b.passHastily(); anyWillDo && s.best != nil {
				return 0, true
			}
			if !large { // there is likely no plan, and only a wide pass shows that
				width *= s.effort.widening * s.effort.widening
			}
		}
		lost := b.pass(width)
		if lost == never || g.any && s.best != before {
			return 0, true
		}
		if bound = max(bound, lost, b.tunedBound()); s.best != nil && !g.any && bound >= s.best.values[g.term] {
			return 0, true
		}
		if b.crowded {
			return bound, false
		}
		credit += 2 * b.work
	}
}
