package trips

import "math"

// relaxation is the end of column generation at a node.
type relaxation struct {
	// survey is the one that gave the highest bound. master is nil if no stints were found for any path.
	survey *survey
	master *master
	// cutShort is set if a walk ran out of labels, so that the bound may be lower than the program's.
	cutShort bool
}

// path is the one that looks best.
func (r relaxation) path(n *node) []int32 {
	if r.master == nil {
		return r.survey.cheapestPath(n.arcs)
	}
	return r.master.heaviestPath()
}

// relax raises a node's bound. In turn, a survey bounds the node and finds the paths that the program lacks, and the
// program suggests new prices.
func (t *tree) relax(n *node) (r relaxation) {
	m := t.newMaster(t.newLP(), &n.goal, n.multipliers, n.spread)
	suggested, solved, highest := n.multipliers, false, math.Inf(-1)
	scouted := t.meter.Spent()
	for widened, idle := 0, 0; ; {
		c := t.pricesFor(&n.goal, suggested)
		ceiling := c.ceiling(t.most())
		if solved {
			// Paths above the program's optimum are of no use as columns. A lower ceiling only weakens the bound.
			if optimum, ok := m.priced(m.lp.Optimum(), c); ok {
				ceiling = min(ceiling, optimum-c.constant)
			}
		}
		s := t.newSurvey(c, n.arcs, n.effort.detail)
		least := s.refine(ceiling, n.effort.ask(), true)
		if value := float64(least+c.constant) / float64(c.scale); value > highest {
			highest, r.survey, n.multipliers, idle = value, s, suggested, 0
		} else {
			idle++
		}
		r.cutShort = s.cutShort > len(s.best)/4
		if n.bound = max(n.bound, c.objectiveAt(least)); least >= never {
			n.bound = never
		}
		if t.isOver(n) {
			return r
		}
		// The bound is a whole number, so the last fraction of the optimum is not worth finding.
		reached := solved && !m.lp.IsHeldBack() && float64(n.bound) >= m.lp.Optimum()*m.unit-slight && highest >= m.lp.Optimum()*m.unit-0.2
		added := !reached && m.addPaths(s, ceiling)
		if !solved {
			added = t.seed(m, n) || added
		}
		const mostWidened, mostIdle = 40, 2
		if r.cutShort && idle >= mostIdle { // the prices have outrun what the walks can follow
			return r
		}
		if solved && widened < mostWidened && m.lp.Widen(widening(widened, added, t.best == nil)) {
			widened++
		} else if !added {
			return r
		}
		if solved = t.generate(m, n); !solved {
			return relaxation{survey: r.survey, cutShort: r.cutShort}
		}
		r.master, suggested = m, m.multipliers()
		// A search that lasts should not be without a good plan.
		if spent := t.meter.Spent() - scouted; spent > 2*n.effort.sweeping || r.cutShort || t.anyWillDo && t.cost == 0 {
			t.scout(n, r, spent/4)
			t.seed(m, n)
			scouted = t.meter.Spent()
		}
	}
}

// widening is faster once the columns have run out, and ever faster while there is no plan: if there is none at all,
// only huge prices can show that.
func widening(times int, added, planless bool) float64 {
	factor := 2.0
	if !added {
		factor *= 2
	}
	if planless && times >= 3 {
		factor *= float64(min(times, 8))
	}
	return factor
}

// seed gives a new program the columns of the node's parent, and those of the best plan. It reports whether there are any.
func (t *tree) seed(m *master, n *node) (added bool) {
	arcs, stints := n.seedArcs, n.seedStints
	if t.best != nil {
		arcs, stints = append(t.best.arcs[:len(t.best.arcs):len(t.best.arcs)], arcs...), append(t.best.stints[:len(t.best.stints):len(t.best.stints)], stints...)
	}
	for _, i := range arcs {
		added = n.allows(i) && m.addArc(i) || added
	}
	for _, s := range stints {
		m.addStint(s)
	}
	return added
}

// generate solves the program, with more stints for the frames that it uses, which is far cheaper than a survey.
func (t *tree) generate(m *master, n *node) (solved bool) {
	const rounds = 30
	for round := 0; ; round++ {
		if !m.lp.Solve(t.meter) {
			return false
		}
		if round == rounds {
			return true
		}
		c, added := t.pricesFor(&n.goal, m.multipliers()), false
		t.work += 8 * len(t.Ways)
		for _, f := range m.usedFrames() {
			cutoff, ok := m.priced(m.lp.Multiplier(m.frameRow[f]), c)
			if !ok {
				continue
			}
			a := n.effort.ask()
			a.cutoff = cutoff
			stints, _, _ := t.walk(c, f, a)
			for _, s := range stints {
				added = m.addStint(s) || added
			}
		}
		if !added {
			return true
		}
	}
}
