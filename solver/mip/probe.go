package mip

import "github.com/planoracle/planoracle/solver/internal/sat"

// Probing with a SAT solver. A variable is raised if it is above its lower bound, by whatever amount. Each row implies
// some clauses about which variables are raised, and exclusions, bundles and needs all show in those. Every solution
// satisfies the clauses, so their backbone, the literals that hold in every model, holds in every solution. That takes
// reasoning by cases, which propagation cannot do.

const (
	// maxProbeSize bounds decisions × free variables. Beyond it, one solve takes longer than a limit may be overrun.
	maxProbeSize = 5_000_000
	// maxCliques keeps out the pigeonhole formulas, which are hopeless for SAT and easy for the LP.
	maxCliques = 8

	// The charge for probing does not depend on the models that gini happens to find, so a work limit stays repeatable.
	// It is for making a solver, for each variable in a decision's solves, and for translating each term.
	probeSetUpWork = 40 * workPerStep
	probeSolveWork = 8
	probeTermWork  = 40
)

// prober holds the clauses for a domain's present bounds.
type prober struct {
	domain  *domain
	rank    []Rank
	work    *workMeter
	formula *sat.Formula
	// raised holds each free variable's literal, and decisions lists the free decisions.
	raised    []sat.Lit
	decisions []Var
	// cliques counts the at-most-one rules over more than two decisions.
	cliques int
	// inSomeModel holds the decisions' literals that need no probe, as a model has shown them possible.
	inSomeModel map[sat.Lit]bool
}

// probe fixes the decisions that are raised in no model, and raises those that are in all. It reports whether there
// can be a model. A solve that the meter stops proves nothing, and fixes nothing.
func probe(d *domain, rank []Rank, work *workMeter) bool {
	p := newProber(d, rank, work)
	if len(p.decisions)*len(d.free) > maxProbeSize {
		return true
	}
	p.addRows()
	work.libraries += probeSetUpWork + probeSolveWork*len(p.decisions)*len(d.lo)
	if p.solve() == sat.Unsatisfiable {
		return false
	}
	for _, v := range p.decisions {
		if p.isImpossible(p.raised[v]) {
			d.assign(v, d.lo[v])
		} else if p.isImpossible(p.raised[v].Not()) {
			d.restrict(v, d.lo[v]+1, d.hi[v])
		}
	}
	return true
}

func newProber(d *domain, rank []Rank, work *workMeter) *prober {
	p := &prober{domain: d, rank: rank, work: work, formula: sat.New(), raised: make([]sat.Lit, len(rank)), inSomeModel: map[sat.Lit]bool{}}
	for v := range Var(len(rank)) {
		if !d.isFree(v) {
			continue
		}
		p.raised[v] = p.formula.NewLit()
		if rank[v].isDecision() {
			p.decisions = append(p.decisions, v)
		}
	}
	return p
}

func (p *prober) isImpossible(lit sat.Lit) bool {
	return !p.inSomeModel[lit] && p.solve(lit) == sat.Unsatisfiable
}

func (p *prober) solve(assumptions ...sat.Lit) sat.Answer {
	answer := p.formula.Solve(p.work.meter.Poll, assumptions...)
	if answer != sat.Satisfiable {
		return answer
	}
	for _, v := range p.decisions {
		lit := p.raised[v]
		if !p.formula.Holds(lit) {
			lit = lit.Not()
		}
		p.inSomeModel[lit] = true
	}
	return answer
}

// addRows translates the conflicts, and each side of a row that can still be broken.
func (p *prober) addRows() {
	for _, v := range p.domain.free {
		for _, other := range p.domain.conflicts[v] {
			if v < other && p.domain.isFree(other) { // so both are at 0, or propagation would have fixed one
				p.formula.Add(p.raised[v].Not(), p.raised[other].Not())
				p.work.libraries += probeTermWork
			}
		}
	}
	for i := range p.domain.rows {
		r, a := &p.domain.rows[i], p.domain.activity[i]
		if a.least < r.lo {
			p.addSide(r.sum, 1, r.lo-a.atLower, a.most-r.lo)
		}
		if a.most > r.hi {
			p.addSide(r.sum, -1, a.atLower-r.hi, r.hi-a.least)
		}
	}
}

// addSide translates a lower limit on sign × sum. With nothing raised, that is short of its limit by deficit; at its
// highest, it has slack to spare.
func (p *prober) addSide(sum Sum, sign, deficit, slack int64) {
	// Raising a support adds to the sum. Raising a dependant leaves it short, unless a support is raised too.
	// Any two of the clique take more than the slack.
	var supports, dependants, clique []sat.Lit
	decisionsInClique := 0
	for _, term := range sum {
		if !p.domain.isFree(term.Var) {
			continue
		}
		coef, lit := sign*term.Coef, p.raised[term.Var]
		if coef > 0 {
			supports = append(supports, lit)
			continue
		}
		if deficit-coef > 0 {
			dependants = append(dependants, lit)
		}
		if -coef > slack/2 {
			clique = append(clique, lit)
			if p.rank[term.Var].isDecision() {
				decisionsInClique++
			}
		}
	}
	p.work.libraries += probeTermWork * len(sum)

	if deficit > 0 {
		p.formula.Add(supports...)
	} else if len(dependants) > 0 {
		supported := p.formula.NewLit()
		p.formula.Add(append(supports, supported.Not())...)
		for _, dependant := range dependants {
			p.formula.Add(dependant.Not(), supported)
		}
	}
	if decisionsInClique > 2 {
		p.cliques++
		if p.cliques > maxCliques {
			return
		}
	}
	p.formula.AtMostOne(clique)
}
