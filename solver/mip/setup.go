package mip

import "slices"

// goal says which term a tree is to improve, and which it minimises to that end. If they differ, the objective is an
// earlier term, and the tree stops at the first solution that has its optimum.
type goal struct {
	term, objective int
}

func (g goal) seeksTie() bool { return g.objective != g.term }

// newTree sets up the parts of a tree, and gives each what it needs.
func (s *search) newTree(g goal) *tree {
	program, vars, settings := s.program, &s.program.vars, &s.settings
	t := &tree{program: program, vars: vars, settings: settings, stats: &s.stats, term: g.term}
	d := newDomain(vars, program.rows, settings.longRow)
	t.domain = d
	t.divisor = s.setObjective(d, g)
	t.floor = applyObjectiveRows(d, program.rows)
	t.path = path{domain: d}
	t.root = rootState{reviews: !program.Plain, nextReview: settings.firstReview}

	t.lp = newRelaxation(d, vars.limit, settings, s.meter.Memory())
	t.bound = &lagrangian{}
	t.work = &workMeter{meter: s.meter, domain: d, simplex: t.lp.simplex, err: &program.err}
	t.lazy = &lazyRows{program: program, domain: d}
	t.cliques = cliqueCuts{program: program, domain: d}
	t.incumbent = &incumbent{vars: vars, domain: d, lazy: t.lazy, terms: s.terms, best: s.best}
	t.incumbent.stopAtFirst = settings.stopAtFirst || g.seeksTie()

	t.brancher = brancher{rank: vars.rank, domain: d, lpPoint: t.lp.point, costs: make([]pseudoCost, len(vars.rank))}
	t.learner = learner{domain: d, work: t.work, stats: &s.stats, startAfter: settings.learnAfter, observe: settings.observe}
	if !program.Plain {
		t.learner.room = settings.maxNogoods
	}
	t.neighbourhoods = neighbourhoods{
		rank: vars.rank, settings: settings, work: t.work, domain: d, bound: t.bound, lpPoint: t.lp.point,
		enumerator: enumerator{
			vars: vars, work: t.work, domain: d, bound: t.bound, lpPoint: t.lp.point, incumbent: t.incumbent,
			withoutSums: settings.withoutSubsetSums,
		},
		searched: map[decisionHash]bool{},
	}
	t.fixer = fixAndPropagate{rank: vars.rank, work: t.work, domain: d, incumbent: t.incumbent}
	t.localSearch = localSearch{search: program.Scout, startAfter: settings.localSearchAfter}
	return t
}

// setObjective gives the domain its objective, and returns the divisor that was taken out of it.
func (s *search) setObjective(d *domain, g goal) (divisor int64) {
	objective, divisor := s.program.normalize(s.terms[g.objective])
	if g.seeksTie() { // no solution is under a proved optimum, and the row that holds the term keeps it from above
		d.setObjective(s.program.newRow(objective, objective.At(s.best.point), infinity))
		return divisor
	}
	d.setObjective(s.program.newRow(objective, -infinity, infinity))
	if s.best.point != nil {
		d.lowerCutoff(objective.At(s.best.point) - 1)
	}
	return divisor
}

// applyObjectiveRows looks for rows over the objective's own sum, such as a budget. Their upper side is a cutoff from
// the start, and their lower side a bound, which it returns.
func applyObjectiveRows(d *domain, rows []row) (floor int64) {
	objective := d.rows[d.objective].sum
	floor = -infinity
	for _, r := range rows {
		lo, hi := r.lo, r.hi
		switch signOver(r.sum, objective) {
		case 0:
			continue
		case -1:
			lo, hi = -r.hi, -r.lo
		}
		floor = max(floor, lo)
		// The exact bound multiplies the cutoff, so that has to stay within the objective's range.
		d.lowerCutoff(max(min(d.cutoff(), hi), d.hopelessCutoff))
	}
	return floor
}

// signOver is 1 if a sum is the objective, -1 if it is its negation, and otherwise 0.
func signOver(sum, objective Sum) int {
	isNegation := func(a, b Term) bool { return a.Var == b.Var && a.Coef == -b.Coef }
	switch {
	case slices.Equal(sum, objective):
		return 1
	case slices.EqualFunc(sum, objective, isNegation):
		return -1
	default:
		return 0
	}
}
