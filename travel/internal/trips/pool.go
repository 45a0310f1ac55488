package trips

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// pool is arcs and stints to put a plan together from.
type pool struct {
	arcs   []int32
	stints []*stint
}

// enumerate lists all that a plan of an objective up to most could be made of, but for stints that others beat.
// A stint is needed only if the cheapest path through its frame, with its price, stays under the ceiling.
// It is not ok if there is more than the node's effort allows.
func (t *tree) enumerate(n *node, s *survey, most int64) (p pool, ok bool) {
	ceiling := s.prices.ceiling(most)
	s.reopen(n.arcs)
	a := n.effort.ask()
	a.stints = 1
	s.refine(ceiling, a, false)
	room := map[int32]int64{}
	for _, i := range s.arcs {
		arc := t.arcs[i]
		room[arc.frame] = max(room[arc.frame], ceiling-s.through(arc, s.floor))
	}
	a.goal, a.labels = &n.goal, 8*a.labels
	for _, f := range slices.Sorted(maps.Keys(room)) {
		a.cutoff, a.stints = s.floor[f]+room[f], n.effort.pool-len(p.stints)
		stints, _, bound := t.walk(s.prices, f, a)
		if p.stints = append(p.stints, stints...); bound < a.cutoff {
			return p, false
		}
	}
	p.arcs = slices.Clone(s.arcs)
	return p, !t.meter.Stopped()
}

// assembly is a pool as an integer program.
type assembly struct {
	*problem
	pool               pool
	program            mip.Program
	arcVars, stintVars []mip.Var
	// sums has each measure, and visits the stints that hold each activity.
	sums, visits []mip.Sum
}

// newAssembly is for the plans of an objective up to most.
func (t *tree) newAssembly(g *goal, p pool, most int64) *assembly {
	a := &assembly{problem: t.problem, pool: p, sums: make([]mip.Sum, len(t.all)), visits: make([]mip.Sum, len(t.activities))}
	a.program.Plain = true
	a.addColumns()
	for k, limit := range g.limits {
		if limit < t.all[k].most {
			a.program.AtMost(a.sums[k], limit)
		}
	}
	a.addVisits(g)
	a.program.AtMost(a.sums[g.objective], most)
	return a
}

// assemble looks in a pool for the best plan of an objective up to most. It gives a bound on those that it has not found.
func (t *tree) assemble(g *goal, p pool, most int64, meter *solver.Meter) int64 {
	a := t.newAssembly(g, p, most)
	meter.Spend(len(p.stints) + len(p.arcs))

	var solution mip.Solution
	var err error
	if t.anyWillDo {
		solution, err = a.program.Satisfy(a.sums[g.objective], meter)
	} else {
		solution, err = a.program.Minimize([]mip.Sum{a.sums[g.objective]}, meter)
	}
	if solution.Point != nil {
		t.consider(a.routeAt(solution.Point))
	}
	switch {
	case err != nil || solution.Status == solver.Unknown:
		return -never
	case t.anyWillDo && solution.Point != nil: // it has stopped at the first plan, and cheaper ones may be left
		return -never
	case solution.Status == solver.Bounded:
		return solution.Bound
	}
	return most + 1
}

// addColumns makes the arcs a path, and gives each frame as many stints as the path has arcs with it.
func (a *assembly) addColumns() {
	var states, frames catalogue[int32]
	balance := map[*catalogue[int32]][]mip.Sum{}
	add := func(rows *catalogue[int32], key int32, v mip.Var, coef int64) {
		row := rows.number(key)
		if int(row) == len(balance[rows]) {
			balance[rows] = append(balance[rows], nil)
		}
		balance[rows][row] = append(balance[rows][row], mip.Term{Var: v, Coef: coef})
	}
	weigh := func(v mip.Var, sums []int64) {
		for k, sum := range sums {
			if sum != 0 {
				a.sums[k] = append(a.sums[k], mip.Term{Var: v, Coef: sum})
			}
		}
	}
	add(&states, 0, a.program.NewVar(0, mip.Derived), 0)
	for _, i := range a.pool.arcs {
		arc, v := a.arcs[i], a.program.NewVar(1, mip.Major)
		if add(&states, arc.from, v, 1); int(arc.to) < len(a.anchorOf)-1 {
			add(&states, arc.to, v, -1)
		}
		add(&frames, arc.frame, v, -1)
		weigh(v, a.head(arc).weights)
		a.arcVars = append(a.arcVars, v)
	}
	for _, s := range a.pool.stints {
		most := int64(a.longest)
		for range s.activities {
			most = 1
		}
		v := a.program.NewVar(most, mip.Minor)
		for activity := range s.activities {
			a.visits[activity] = append(a.visits[activity], mip.Term{Var: v, Coef: 1})
		}
		add(&frames, s.frame, v, 1)
		weigh(v, s.sums)
		a.stintVars = append(a.stintVars, v)
	}
	for row, sum := range slices.Concat(balance[&states], balance[&frames]) {
		a.program.Equal(sum, int64(max(0, 1-row))) // one path leaves the first state
	}
}

func (a *assembly) addVisits(g *goal) {
	for i, visits := range a.visits {
		switch {
		case g.choices[i] == must:
			a.program.Equal(visits, 1)
		case len(visits) > 1:
			a.program.Equal(append(slices.Clip(visits), mip.Term{Var: a.program.NewVar(1, mip.Major), Coef: -1}), 0)
		}
		for _, earlier := range a.activities[i].before {
			a.addLink(a.visits[earlier], visits)
		}
	}
}

// addLink has the earlier activity done by whatever stint the later one is. Within a stint, the walker has seen to it.
func (a *assembly) addLink(earlier, later mip.Sum) {
	order := func(t mip.Term) int32 { return a.frames.list[a.pool.stints[t.Var-a.stintVars[0]].frame].order }
	upTo := func(sum mip.Sum, last int32) mip.Sum {
		return slices.DeleteFunc(slices.Clone(sum), func(t mip.Term) bool { return order(t) > last })
	}
	done := map[int32]bool{}
	for _, t := range later {
		if last := order(t); !done[last] {
			done[last] = true
			a.program.AtMost(upTo(later, last).Plus(-1, upTo(earlier, last)), 0)
		}
	}
}

func (a *assembly) routeAt(point []int64) *route {
	r, chosen := &route{}, map[int32][]*stint{}
	for k, s := range a.pool.stints {
		chosen[s.frame] = append(chosen[s.frame], slices.Repeat([]*stint{s}, int(point[a.stintVars[k]]))...)
	}
	for k, i := range a.pool.arcs {
		if f := a.arcs[i].frame; point[a.arcVars[k]] == 1 {
			r.arcs, r.stints, chosen[f] = append(r.arcs, i), append(r.stints, chosen[f][0]), chosen[f][1:]
		}
	}
	return r
}
