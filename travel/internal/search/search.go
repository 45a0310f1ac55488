package search

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/past"
	"github.com/planoracle/planoracle/travel/internal/search/day"
	"github.com/planoracle/planoracle/travel/internal/search/localsearch"
)

// Solve finds the best itinerary or, with anyPlan, any. The values are model.Numbers, signed to be minimised.
func Solve(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	return solve(task, anyPlan, meter, defaultEffort)
}

// SolveRest is Solve for what remains of a task after a replan's kept steps. first is as in day.Options. It must be given
// where an activity without a place could otherwise come first, after a ride.
func SolveRest(rest *model.Task, from *past.Standing, first string, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	s := &search{task: rest, options: day.Options{From: from, First: first}, meter: meter, effort: defaultEffort}
	return s.solve(anyPlan)
}

// effort says when the search turns to its dearer tools. Tests bring them in at once.
type effort struct {
	// firstWidth is the beam's, and widening what it is multiplied by after each pass.
	firstWidth, widening int
	// firstCredit is the work that the relaxation and the local search get before any pass has earned them some.
	firstCredit int
	// localSearchFrom is the credit from which local search is worth its start.
	localSearchFrom int
	// labellingFrom is the credit from which the relaxation turns from its tables to ng-routes.
	labellingFrom int
	// greedyFrom is how many activities call for a greedy pass before the first.
	greedyFrom int
	// tamper is for ngroute.Relaxation.Tamper.
	tamper func([]float64)
}

var defaultEffort = effort{
	firstWidth:      4,          // for a first incumbent at almost no cost
	widening:        4,          // so that all the earlier passes cost about a third of the last
	localSearchFrom: 1_000_000,  // a few milliseconds, which easy tasks never reach
	labellingFrom:   15_000_000, // some tens of milliseconds, for enough labellings to beat the tables
	greedyFrom:      100,        // where even the narrowest full pass is long to wait for a first plan
}

// The dearer tools get work in proportion to the passes, so easy tasks never pay for them.
const (
	// relaxationShare is how many times a pass's work the relaxation earns. It gets the most, as it shortens proofs.
	relaxationShare = 3
	// localSearchDivisor gives local search half of the last pass's work.
	localSearchDivisor = 2
)

func solve(task *model.Task, anyPlan bool, meter *solver.Meter, e effort) (*model.Plan, solver.Outcome, error) {
	s := &search{task: task, meter: meter, effort: e}
	return s.solve(anyPlan)
}

// search is what lasts from one term to the next. It is a solver.Search.
type search struct {
	task    *model.Task
	options day.Options
	meter   *solver.Meter
	effort  effort
	// err is why compile last failed, unless the meter stopped it.
	err error

	problem *day.Problem
	goal    day.Goal
	bounds  bounds
	storage *beamStorage
	// lastPassWork is what the latest pass of the beam took.
	lastPassWork int
	// allSettled is set once a pass that kept ties has left nothing open.
	allSettled bool
}

func (s *search) solve(anyPlan bool) (*model.Plan, solver.Outcome, error) {
	if !anyPlan {
		if err := Admit(s.task); err != nil {
			return nil, solver.Outcome{}, err
		}
		s.options.Objective = s.task.Objective
	}
	if !s.compile(0) {
		return nil, solver.Outcome{Status: solver.Unknown}, s.err
	}
	s.storage = spareStorage.Get().(*beamStorage)
	defer s.release()

	outcome := solver.Minimize(s, s.problem.Terms)
	if s.goal.Incumbent == nil || s.err != nil {
		return nil, outcome, s.err
	}
	if !anyPlan {
		s.goal.Incumbent.Trim()
	}
	return s.goal.Incumbent.Plan(), inNumbers(s.problem, outcome), nil
}

// release hands all storage on to the next search.
func (s *search) release() {
	spareStorage.Put(s.storage)
	s.bounds.release()
	s.problem.Release()
}

// inNumbers turns an outcome's values from the measures' units into model.Numbers.
func inNumbers(p *day.Problem, outcome solver.Outcome) solver.Outcome {
	numbers := make([]int64, len(outcome.Values))
	for k, value := range outcome.Values {
		numbers[k] = p.Measures[k].ToNumber(value)
	}
	outcome.Values = numbers
	if outcome.Proved < len(numbers) {
		outcome.Bound = p.Measures[outcome.Proved].ToNumber(outcome.Bound)
	}
	return outcome
}

// compile turns to the task with every leg longer by some minutes. It reports false on an error or at a limit.
func (s *search) compile(bufferMinutes int64) bool {
	options := s.options
	options.Buffer = model.Duration(bufferMinutes) * model.Minute
	p, err := day.Compile(s.task, options, s.meter)
	s.err = err
	if p == nil {
		return false
	}
	s.setProblem(p)
	return true
}

func (s *search) setProblem(p *day.Problem) {
	s.problem = p
	s.bounds.setProblem(p)
}

// Best gives the incumbent's values, or nil.
func (s *search) Best() []int64 {
	if s.goal.Incumbent == nil {
		return nil
	}
	return s.goal.Incumbent.Values
}

// Improve settles one term.
func (s *search) Improve(term int) (bound int64, complete bool) {
	if s.allSettled {
		return 0, true
	}
	if s.problem.Measures[term].IsBuffer() {
		return s.maximizeBuffer(term)
	}
	if s.goal.Incumbent == nil && s.problem.HasSoftTimes() {
		// A beam that waits for appointments may never finish a full day, so a plan that waits for none comes first.
		s.goal.SetFirstPlan(s.problem)
		first := s.widenBeam(untilFirstPlan)
		if s.goal.Incumbent == nil {
			return -day.Never, first.complete
		}
	}
	s.goal.SetTerm(s.problem, term)
	result := s.widenBeam(untilOptimal)
	return result.bound, result.complete
}

// stopRule says when a search has done what it is for.
type stopRule int

const (
	untilOptimal stopRule = iota
	// untilFirstPlan asks only whether some plan meets the goal.
	untilFirstPlan
)

// beamResult is how a series of passes has ended.
type beamResult struct {
	// complete is set if the stop rule is met, or no plan that meets the goal is left.
	complete bool
	// bound is otherwise the least that such a plan's term can be.
	bound int64
}

// completed is the result of passes that leave nothing open.
var completed = beamResult{complete: true}

// widenBeam runs wider and wider passes for the goal, until one is a proof, or a limit comes first.
func (s *search) widenBeam(stop stopRule) beamResult {
	s.bounds.startTerm()
	incumbentBefore := s.goal.Incumbent
	credit := s.effort.firstCredit
	bound := int64(-day.Never)
	for width := s.effort.firstWidth; ; width *= s.effort.widening {
		if !s.prepareForPass(stop, credit) {
			return completed
		}
		if credit > 0 && !s.meter.Stopped() {
			if stop == untilOptimal && s.problem.HasSoftTimes() {
				s.bounds.tightenBusy(s.lastPassWork+s.effort.firstCredit, s.meter, &s.effort)
			}
			credit -= s.bounds.tightenRelaxation(&s.goal, credit, s.meter, &s.effort)
		}
		isFirstPass := bound == -day.Never
		if isFirstPass && s.wantsGreedyPass() {
			width *= s.runGreedyPass(stop)
			if s.problem.AnyPlan && s.goal.Incumbent != nil {
				return completed
			}
		}

		pass := s.runPass(passOptions{width: width, stop: stop})
		s.allSettled = s.goal.KeepsTies && pass.truncatedBound == day.Never
		bound = max(bound, pass.truncatedBound, s.bounds.rootBound(&s.goal))
		if pass.truncatedBound == day.Never || s.meetsStopRule(stop, incumbentBefore, bound) {
			return completed
		}
		// The meter is heeded only here, as a first pass gives a bound even when it is stopped.
		if pass.outOfMemory || s.meter.Stopped() {
			return beamResult{bound: bound}
		}
		credit += relaxationShare * pass.work
	}
}

// meetsStopRule is given the incumbent from before the passes, and their bound on the goal's term.
func (s *search) meetsStopRule(stop stopRule, before *day.Route, bound int64) bool {
	incumbent := s.goal.Incumbent
	if stop == untilFirstPlan {
		return incumbent != before
	}
	return incumbent != nil && bound >= incumbent.Values[s.goal.Term]
}

// wantsGreedyPass holds while there is no plan, if one is all that is asked for, or a full pass is long to wait for.
func (s *search) wantsGreedyPass() bool {
	return s.goal.Incumbent == nil && (s.problem.AnyPlan || s.isLarge())
}

func (s *search) isLarge() bool { return len(s.problem.Activities) >= s.effort.greedyFrom }

// runGreedyPass looks for a first plan. It gives the factor by which to widen the next pass, if one is needed.
func (s *search) runGreedyPass(stop stopRule) (widening int) {
	s.runPass(passOptions{width: 1, greedy: true, stop: stop})
	if s.isLarge() {
		return 1
	}
	// Where that fails on a small task there is likely no plan. Only a wide pass shows that, so two widths are skipped.
	return s.effort.widening * s.effort.widening
}

// prepareForPass runs local search if it has been earned, and fits the bounds to the goal.
// It reports false if the time windows alone show that no plan meets the goal.
func (s *search) prepareForPass(stop stopRule, credit int) bool {
	if !s.bounds.fitTo(&s.goal, s.meter) {
		return false
	}
	if stop == untilFirstPlan || credit <= s.effort.localSearchFrom {
		return true
	}
	budget := s.lastPassWork/localSearchDivisor + s.effort.firstCredit
	if localsearch.Improve(s.problem, s.bounds.windows, &s.goal, budget, s.meter) {
		return s.bounds.fitTo(&s.goal, s.meter)
	}
	return true
}

func (s *search) runPass(options passOptions) passResult {
	b := newBeam(&s.bounds, &s.goal, s.storage, options, s.meter)
	result := b.run()
	s.lastPassWork = result.work
	return result
}
