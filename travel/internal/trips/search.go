// Package trips finds the best trip of several days.
//
// A trip is a path through a network of nights and tickets (network.go), with a stint, a part of a day, on each arc.
// Prices on the limits and on visits untie the stints (prices.go), so that the cheapest path is a bound (survey.go), and
// column generation tunes the prices (relax.go). Few stints are then cheap enough to be part of a better plan. They are
// listed (walker.go), and an integer program chooses among them (pool.go). docs/architecture.md has the map.
package trips

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// Solve finds the best plan or, with anyPlan, any. The values are model.Numbers, signed to be minimised.
// The rest of a replan goes on from resumed, which is nil for any other task.
func Solve(task *model.Task, resumed *past.Standing, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	return solve(task, resumed, anyPlan, meter, firstEffort, newLP)
}

func newLP() linearProgram { return solver.NewMaster() }

// effort says how much a visit to a node may do. Tests make it small, so that tiny trips need every tool.
type effort struct {
	detail detail
	// labels is for one walk, pool is a number of stints, and sweeping the steps of one sweep.
	labels, pool int
	sweeping     int64
}

var firstEffort = effort{detail: detail{cells: 2_000_000, states: 150, criticals: 4}, labels: 30_000, pool: 8000, sweeping: 150_000}

func (e *effort) ask() ask { return ask{stints: 8, labels: e.labels, detail: e.detail} }

// grow reports whether so many bytes allow more.
func (e *effort) grow(memory int) bool {
	const bytesPerLabel, bytesPerStint, mostCells = 4000, 5000, 200_000_000 // a list of stints takes eight times the labels
	before := *e
	e.labels, e.pool, e.detail.cells = min(memory/bytesPerLabel, 3*e.labels), min(memory/bytesPerStint, 3*e.pool), min(mostCells, memory/5, 3*e.detail.cells)
	e.sweeping = min(never/4, 3*e.sweeping)
	return *e != before
}

func solve(task *model.Task, resumed *past.Standing, anyPlan bool, meter *solver.Meter, e effort, lp func() linearProgram) (*model.Plan, solver.Outcome, error) {
	terms := task.Objective
	if anyPlan {
		terms = nil
	}
	s, err := newSearch(task, resumed, terms, meter, e)
	if s == nil {
		return nil, solver.Outcome{Status: solver.Unknown}, err
	}
	s.newLP = lp
	outcome := solver.Minimize(s, max(1, len(terms)))
	if s.best == nil {
		return nil, outcome, nil
	}
	outcome.Values = slices.Clone(outcome.Values)
	for k := range terms {
		if outcome.Values[k] = s.number(k, outcome.Values[k]); k == outcome.Proved {
			outcome.Bound = s.number(k, outcome.Bound)
		}
	}
	return s.plan(s.best), outcome, nil
}

// newSearch gives nil for an error, or if the meter stops it.
func newSearch(task *model.Task, resumed *past.Standing, terms []model.Term, meter *solver.Meter, e effort) (*search, error) {
	p, err := compile(task, resumed, terms, meter)
	if p == nil || err != nil {
		return nil, err
	}
	s := &search{walker: &walker{meter: meter, kept: map[uint64]int32{}, visited: make([]bool, len(p.activities)), unforgotten: make([]bool, len(p.activities))}, effort: e}
	s.problem, s.newLP = p, newLP
	for i := range p.arcs {
		s.allowed = append(s.allowed, int32(i))
	}
	return s, nil
}

// search is what lasts from one term to the next.
type search struct {
	*walker
	effort effort
	newLP  func() linearProgram
	best   *route
	// allowed are the arcs that a better plan could take.
	allowed []int32
	// thrift has the multipliers of the search for any plan, and leastCost its bound, which is within the budget.
	thrift    multipliers
	leastCost int64
	// rebuilds counts the runs of local search, and seeds each.
	rebuilds uint64
}

func (s *search) Best() []int64 {
	if s.best == nil {
		return nil
	}
	return s.best.sums[:max(1, s.cost)]
}

// Improve first finds any plan, by way of the cost: of all measures, that tells most stints apart, and shows a budget
// to be too low.
func (s *search) Improve(term int) (bound int64, complete bool) {
	if len(s.arcs) == 0 {
		return 0, true
	}
	if s.best == nil && (s.cost == 0 || s.all[0].name != model.TermCost) {
		if _, complete := s.minimize(s.cost, 0, true); !complete || s.best == nil || s.cost == 0 {
			return s.all[0].least, complete
		}
	}
	return s.minimize(term, term, false)
}

// minimize searches for the least of a measure, with some leading terms held at the best plan's.
func (s *search) minimize(objective, held int, anyWillDo bool) (bound int64, complete bool) {
	var values []int64
	if held > 0 {
		values = s.best.sums[:held]
	}
	t, root := s.newTree(objective, values)
	if root == nil {
		return 0, true
	}
	t.anyWillDo = anyWillDo
	// From here on every plan keeps within the ceiling, or ties the optimum, and that rules out some arcs.
	if bound, complete = t.run(root); complete && s.best != nil && t.rootSurvey != nil {
		if anyWillDo {
			s.thrift, s.leastCost = root.multipliers, min(root.bound, s.best.sums[s.cost])
		}
		s.allowed = t.rootSurvey.under(s.allowed, map[bool]int64{true: t.ceiling, false: s.best.sums[objective]}[anyWillDo])
	}
	return bound, complete
}

// newTree holds the leading terms within some values. Its root is nil if that plainly leaves no plan.
func (s *search) newTree(objective int, held []int64) (*tree, *node) {
	t := &tree{search: s, objective: objective, ceiling: s.all[objective].most}
	root := &node{goal: goal{objective: objective}, bound: s.all[objective].least, effort: s.effort, arcs: s.allowed, spread: rootSpread}
	for k, m := range s.all {
		switch {
		case k < len(held):
			m.limit = held[k]
		case k == s.cost && s.all[objective].name == model.TermCost: // the budget is a cutoff, and needs no price
			t.ceiling, m.limit = min(t.ceiling, m.limit), never
		case m.limit < m.least:
			return nil, nil
		}
		root.goal.limits = append(root.goal.limits, m.limit)
	}
	root.goal.choices = make([]choice, len(s.activities))
	offered := make([]bool, len(s.activities))
	for _, menu := range s.menus {
		for _, c := range menu {
			offered[c.activity] = true
		}
	}
	for i, a := range s.activities {
		if a.required && !offered[i] {
			return nil, nil
		} else if a.required {
			root.goal.choices[i] = must
		}
	}
	root.multipliers = s.cautious(&root.goal)
	return t, root
}

// cautious gives multipliers under which hardly any activity is worth a visit, so that stints are short and quickly
// found. The money that the budget leaves to spare is priced as if it would buy half of what there is to gain, and each
// visit at what it then still brings.
func (s *search) cautious(g *goal) multipliers {
	m := multipliers{make([]float64, len(s.all)), make([]float64, len(s.activities))}
	money := 0.0
	if budget := g.limits[s.cost]; budget < s.all[s.cost].most && s.thrift.limits != nil {
		money = float64(-s.all[g.objective].least) / float64(budget-s.leastCost+1) / 2
		floats.AddScaled(m.limits, money, s.thrift.limits)
		floats.AddScaled(m.visits, money, s.thrift.visits)
		m.limits[s.cost] = money
	}
	for i, a := range s.activities {
		if g.choices[i] != must || money == 0 {
			m.visits[i] = max(m.visits[i], -float64(a.weights[g.objective])-money*float64(a.weights[s.cost]))
		}
	}
	return m
}
