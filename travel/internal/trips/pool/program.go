package pool

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// Program is the integer program over some columns. It has the master's rows, and the links between activities too.
type Program struct {
	trip    *compiled.Trip
	columns route.Columns
	// objective is the measure, and most the highest that it may be.
	objective int
	most      int64

	mip                mip.Program
	arcVars, stintVars []mip.Var
	// sums has each measure, and visits the stints that hold each activity.
	sums, visits []mip.Sum
}

// NewProgram is for the plans that meet a goal, with an objective up to most.
func NewProgram(trip *compiled.Trip, goal *dual.Goal, columns route.Columns, most int64) *Program {
	p := &Program{
		trip:      trip,
		columns:   columns,
		objective: goal.Objective,
		most:      most,
		sums:      make([]mip.Sum, len(trip.Measures)),
		visits:    make([]mip.Sum, len(trip.Activities)),
	}
	p.mip.Plain = true
	p.addColumns()
	p.addIndicators(goal)
	for k, limit := range goal.Limits {
		if trip.Measures[k].Binds(limit) {
			p.mip.AtMost(p.sums[k], limit)
		}
	}
	p.addActivityRows(goal)
	p.mip.AtMost(p.sums[goal.Objective], most)
	return p
}

// noBound says nothing about any plan.
const noBound = -compiled.Infinity

// Solve looks for the best route or, with anyRoute, for any. It gives that or nil, and a bound on the program's routes
// that are better.
func (p *Program) Solve(anyRoute bool, meter *solver.Meter) (found *route.Route, bound int64) {
	meter.Spend(len(p.columns.Stints) + len(p.columns.Arcs))
	var solution mip.Solution
	var err error
	if anyRoute {
		solution, err = p.mip.Satisfy(p.sums[p.objective], meter)
	} else {
		solution, err = p.mip.Minimize([]mip.Sum{p.sums[p.objective]}, meter)
	}
	if solution.Point != nil {
		found = p.routeAt(solution.Point)
	}
	switch {
	case err != nil || solution.Status == solver.Unknown:
		return found, noBound
	case anyRoute && found != nil: // it has stopped at the first, and cheaper ones may be left
		return found, noBound
	case solution.Status == solver.Bounded:
		return found, solution.Bound
	}
	return found, p.most + 1
}

// Each yields a route for every solution, and reports whether it has come to the end.
func (p *Program) Each(meter *solver.Meter, yield func(*route.Route) bool) (complete bool) {
	// An error leaves the list incomplete, which is all that the caller needs to know.
	complete, _ = p.mip.Each(slices.Concat(p.arcVars, p.stintVars), p.sums[p.objective], meter, func(point []int64) bool {
		return yield(p.routeAt(point))
	})
	return complete
}

// rowSet has a row for each key, in the order in which they are met.
type rowSet struct {
	rows  []mip.Sum
	index map[int32]int
}

func newRowSet() *rowSet { return &rowSet{index: map[int32]int{}} }

func (r *rowSet) add(key int32, v mip.Var, coef int64) {
	row, known := r.index[key]
	if !known {
		row = len(r.rows)
		r.index[key] = row
		r.rows = append(r.rows, nil)
	}
	r.rows[row] = append(r.rows[row], mip.Term{Var: v, Coef: coef})
}

// addColumns makes the arcs a path, and gives each subproblem as many stints as the path has arcs with it.
func (p *Program) addColumns() {
	vertices := newRowSet()
	subproblems := newRowSet()
	// The source has the first row even if no arc leaves it, so that a program without arcs has no solution.
	vertices.add(compiled.Source, p.mip.NewVar(0, mip.Derived), 0)
	for _, index := range p.columns.Arcs {
		arc := p.trip.Arcs[index]
		v := p.mip.NewVar(1, mip.Major)
		vertices.add(arc.From, v, 1)
		if arc.To != p.trip.Sink() {
			vertices.add(arc.To, v, -1)
		}
		subproblems.add(arc.Subproblem, v, -1)
		p.addToSums(v, p.trip.Head(arc).Weights)
		p.arcVars = append(p.arcVars, v)
	}
	for _, stint := range p.columns.Stints {
		mostUses := int64(p.trip.MostArcs)
		activities := slices.DeleteFunc(slices.Collect(stint.Activities), p.columns.IsShared)
		if len(activities) > 0 {
			mostUses = 1
		}
		v := p.mip.NewVar(mostUses, mip.Minor)
		for _, activity := range activities {
			p.visits[activity] = append(p.visits[activity], mip.Term{Var: v, Coef: 1})
		}
		subproblems.add(stint.Subproblem, v, 1)
		p.addToSums(v, stint.Sums)
		p.stintVars = append(p.stintVars, v)
	}
	p.mip.Equal(vertices.rows[0], 1)
	for _, row := range slices.Concat(vertices.rows[1:], subproblems.rows) {
		p.mip.Equal(row, 0)
	}
}

func (p *Program) addIndicators(goal *dual.Goal) {
	for i, in := range p.trip.Indicators {
		if goal.Indicators[i] == dual.FixedOut {
			continue
		}
		v := p.mip.NewVar(1, mip.Major)
		if goal.Indicators[i] == dual.FixedIn {
			p.mip.Equal(mip.Sum{{Var: v, Coef: 1}}, 1)
		}
		p.sums[in.Own] = append(p.sums[in.Own], mip.Term{Var: v, Coef: in.OwnWeight})
		p.sums[in.Total] = append(p.sums[in.Total], mip.Term{Var: v, Coef: in.Sign})
	}
}

func (p *Program) addToSums(v mip.Var, weights []int64) {
	for k, weight := range weights {
		if weight != 0 {
			p.sums[k] = append(p.sums[k], mip.Term{Var: v, Coef: weight})
		}
	}
}

func (p *Program) addActivityRows(goal *dual.Goal) {
	for i, visits := range p.visits {
		switch {
		case goal.Fixings[i] == dual.FixedIn:
			p.mip.Equal(visits, 1)
		case len(visits) > 1: // at most once, by a variable that can be branched on
			isDone := mip.Term{Var: p.mip.NewVar(1, mip.Major), Coef: -1}
			p.mip.Equal(append(slices.Clip(visits), isDone), 0)
		}
		for _, need := range p.trip.Activities[i].Needs {
			p.addNeed(need, visits)
		}
	}
	for i := range int32(len(p.visits)) {
		for _, later := range p.trip.Activities[i].After {
			isOnlyChoice := func(need []int32) bool { return len(need) == 1 && need[0] == i }
			if !slices.ContainsFunc(p.trip.Activities[later].Needs, isOnlyChoice) { // that need has seen to the order
				p.addOrder(p.visits[i], p.visits[later])
			}
		}
	}
}

// addNeed has one of some activities done by whatever stint a later one is. Within a stint, labelling has seen to the order.
func (p *Program) addNeed(need []int32, later mip.Sum) {
	for _, order := range p.ordersOf(later) {
		lacking := p.upTo(later, order)
		for _, earlier := range need {
			lacking = lacking.Plus(-1, p.upTo(p.visits[earlier], order))
		}
		p.mip.AtMost(lacking, 0)
	}
}

// addOrder keeps an activity out of the stints after the one that holds a later activity.
func (p *Program) addOrder(earlier, later mip.Sum) {
	for _, order := range p.ordersOf(later) {
		tooLate := slices.DeleteFunc(slices.Clone(earlier), func(visit mip.Term) bool { return p.orderOf(visit) <= order })
		p.mip.AtMost(p.upTo(later, order).Plus(1, tooLate), 1)
	}
}

func (p *Program) orderOf(visit mip.Term) int32 {
	stint := p.columns.Stints[visit.Var-p.stintVars[0]]
	return p.trip.Subproblems[stint.Subproblem].Order
}

// ordersOf lists those of some visits, each once.
func (p *Program) ordersOf(visits mip.Sum) (orders []int32) {
	for _, visit := range visits {
		if order := p.orderOf(visit); !slices.Contains(orders, order) {
			orders = append(orders, order)
		}
	}
	return orders
}

func (p *Program) upTo(visits mip.Sum, order int32) mip.Sum {
	return slices.DeleteFunc(slices.Clone(visits), func(visit mip.Term) bool { return p.orderOf(visit) > order })
}

// routeAt deals the chosen stints of each subproblem out to its chosen arcs.
func (p *Program) routeAt(point []int64) *route.Route {
	chosen := map[int32][]*route.Stint{}
	for k, stint := range p.columns.Stints {
		for range point[p.stintVars[k]] {
			chosen[stint.Subproblem] = append(chosen[stint.Subproblem], stint)
		}
	}
	r := &route.Route{}
	for k, arc := range p.columns.Arcs {
		if point[p.arcVars[k]] != 1 {
			continue
		}
		sub := p.trip.Arcs[arc].Subproblem
		r.Arcs = append(r.Arcs, arc)
		r.Stints = append(r.Stints, chosen[sub][0])
		chosen[sub] = chosen[sub][1:]
	}
	return r
}
