package mip

import (
	"iter"
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// unitsFirst is a second complete search, which takes turns with the tree and shares its incumbent. Whichever ends first
// has proved the optimum.
//
// The tree decides on coupons first, and trusts the LP about the units. That fails where the LP says little of them:
// among many conflicts, or at a floor under the objective, which few choices of units meet exactly. This search goes the
// other way, in three layers:
//
//  1. Here: branch and bound on the gates, the few variables that say how many units there are and of which members.
//  2. forward.go: the units, by forward checking, without an LP.
//  3. residual.go: all other variables, once the units are known.
//
// Each layer leaves out only what integers rule out, so a search that ends has seen every better solution.
type unitsFirst struct {
	program   *Program
	work      *workMeter
	incumbent *incumbent
	// domain and lp are its own, so that it can stop anywhere and go on later. They have no cliques: a multiplier on
	// one would only weaken the bound once forward checking has dealt with the conflicts.
	domain *domain
	lp     *relaxation
	bound  lagrangian
	// rowsSeen is how many of the program's rows the domain has been given.
	rowsSeen int

	units forwardChecker

	// resume runs it for a turn, and stop ends it for good. Pause hands the turn back, and is false once it is stopped.
	resume func() (struct{}, bool)
	stop   func()
	pause  func(struct{}) bool
	// turnEnds is the work at which it pauses.
	turnEnds int
	// gaveUp is set if it has been stopped, or has left something out. It then proves nothing.
	gaveUp bool
}

// newUnitsFirst starts from the tree's domain, which must be at the root.
func newUnitsFirst(t *tree) *unitsFirst {
	program := t.program
	root := t.domain
	objective := root.rows[root.objective]
	objective.lo = max(objective.lo, t.floor)
	// The objective's own row has both sides, and the LP never takes it. So it is not made degenerate by a floor.
	rows := slices.DeleteFunc(slices.Clone(program.rows), func(r row) bool { return signOver(r.sum, objective.sum) != 0 })
	d := newDomain(t.vars, rows, root.longRow)
	d.objective = d.addRow(objective)
	for v := range root.lo {
		d.restrict(Var(v), root.lo[v], root.hi[v])
	}
	d.propagate()
	u := &unitsFirst{program: program, work: t.work, incumbent: t.incumbent, domain: d, rowsSeen: len(program.rows)}
	u.lp = newRelaxation(d, t.vars.limit, t.settings, t.work.meter.Memory())
	u.units = forwardChecker{search: u, domain: d, vars: t.vars}
	u.resume, u.stop = iter.Pull(func(pause func(struct{}) bool) {
		u.pause = pause
		u.run()
	})
	return u
}

// run allows no optional unit at first, since those would multiply every poor cart that the search begins with.
// Under a floor, where any cart may be the one that meets it, it then allows them a few at a time.
func (u *unitsFirst) run() {
	d := u.domain
	if u.units.floor() > 0 {
		u.seekFloor()
	}
	for {
		u.units.leftOut = false
		mark := d.mark()
		u.branchOnGates(0)
		d.undo(mark)
		if !u.units.leftOut || u.gaveUp {
			return
		}
		u.units.maxOptional = 2*u.units.maxOptional + 1
		if d.rows[d.objective].lo == -infinity {
			u.units.maxOptional = maxStages
		}
	}
}

// seekFloor is a quick pass that looks only for a solution on the floor, which would end the search. It leaves the
// domain as it found it.
func (u *unitsFirst) seekFloor() {
	d := u.domain
	mark := d.mark()
	u.units.seeksFloor = true
	u.branchOnGates(0)
	u.units.seeksFloor = false
	d.undo(mark)
}

// takeTurn searches for about so much work. It reports whether the search has ended, with or without a proof.
func (u *unitsFirst) takeTurn(work int) (ended bool) {
	u.turnEnds = u.work.unitsFirst + work
	_, paused := u.resume()
	return !paused
}

// spend counts some work and what the domain and the LP have done, and reports whether the search may go on.
func (u *unitsFirst) spend(work int) bool {
	work += u.domain.work + u.lp.simplex.Work
	u.domain.work = 0
	u.lp.simplex.Work = 0
	u.work.unitsFirst += work
	if u.work.unitsFirst > u.turnEnds && !u.gaveUp && !u.pause(struct{}{}) {
		u.gaveUp = true
	}
	return !u.gaveUp
}

func (u *unitsFirst) cutoff() int64 {
	if u.units.seeksFloor {
		return min(u.units.floor(), u.incumbent.domain.cutoff())
	}
	return u.incumbent.domain.cutoff()
}

// takeLazyRows gives the domain those that have been separated since it last looked, and reports whether there were any.
func (u *unitsFirst) takeLazyRows() bool {
	fresh := u.program.rows[u.rowsSeen:]
	for _, r := range fresh {
		u.domain.addRow(r)
	}
	u.rowsSeen = len(u.program.rows)
	return len(fresh) > 0
}

// branchOnGates searches the domain's present bounds. The gates before the next one are fixed.
func (u *unitsFirst) branchOnGates(next int) {
	d, gates := u.domain, u.program.vars.gates
	u.takeLazyRows()
	d.lowerCutoff(u.incumbent.domain.cutoff())
	if !u.spend(0) || !d.propagateCutoff() {
		return
	}
	found := u.solveRelaxation()
	if found == pruned {
		return
	}
	if found == solved && (!u.bound.fix(d) || !d.propagate()) {
		return
	}
	for next < len(gates) && !d.isFree(gates[next]) {
		next++
	}
	if next == len(gates) {
		u.units.run(found == solved)
		return
	}
	for _, side := range u.sidesOf(gates[next]) {
		mark := d.mark()
		if d.restrict(side.v, side.lo, side.hi) {
			u.branchOnGates(next)
		}
		d.undo(mark)
	}
}

// sidesOf splits a gate's range in the middle, with the side that the LP is on first.
func (u *unitsFirst) sidesOf(gate Var) [2]change {
	d := u.domain
	middle := d.lo[gate] + d.width(gate)/2
	down, up := change{gate, d.lo[gate], middle}, change{gate, middle + 1, d.hi[gate]}
	if value, ok := solver.Whole(math.Round(u.lp.point[gate]), infinity); ok && value > middle {
		return [2]change{up, down}
	}
	return [2]change{down, up}
}

// solveRelaxation is the tree's, without separation.
func (u *unitsFirst) solveRelaxation() verdict {
	u.lp.retireIdleRows()
	goOn := func() bool { return u.spend(0) }
	for {
		status := u.lp.solve(math.Inf(1), goOn)
		switch {
		case status == simplex.Infeasible && u.bound.provesInfeasible(u.lp):
			return pruned
		case status != simplex.Optimal:
			return lpFailed
		case u.lp.activateBrokenRows():
		case !u.bound.evaluate(u.lp):
			return lpFailed
		case u.bound.least() > u.cutoff():
			return pruned
		default:
			return solved
		}
	}
}
