package ngroute

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

const (
	// labellingsInHand is how many the budget must still cover for another iteration: its own, and a last one with the
	// best multipliers.
	labellingsInHand = 2
	// overdraft is how many budgets one labelling may take. One that is cut short is wasted, so it gets some slack.
	overdraft = 2
	// reheatFrom is the budget for another go on the tables, as a multiple of all that they have had.
	reheatFrom = 4
	// A usual visit takes so many ticks of each table. The fine one then rounds about 1% of a plan's time away.
	roughTicksPerVisit = 5
	fineTicksPerVisit  = 40
)

// Tighten improves the multipliers for about a budget of work, and returns the work that it took.
// The windows must be those of the goal's deadline.
//
// The tables come first, where the problem allows them. The labelling goes on from their multipliers once those
// have converged, and the budget is large.
func (r *Relaxation) Tighten(windows *day.Windows, goal *day.Goal, budget int, meter *solver.Meter) (work int) {
	isWorthLabelling := func() bool { return r.volume.converged && budget-work > r.LabellingFrom }
	if r.stage == onTables && !isWorthLabelling() {
		work = r.tightenTables(windows, goal, budget, meter)
		r.tableWork += work
	}
	if r.stage == onTables && isWorthLabelling() {
		r.startLabelling(windows)
	}
	if r.stage == onLabelling {
		work += r.tightenLabelling(windows, goal, budget-work, meter)
	}
	return work
}

// tightenTables tunes the multipliers on the rough table, and then fills the fine one with the best.
func (r *Relaxation) tightenTables(windows *day.Windows, goal *day.Goal, budget int, meter *solver.Meter) int {
	if r.volume.converged && budget > reheatFrom*r.tableWork {
		r.volume.reheat()
	}
	if r.volume.converged && windows == r.tableWindows {
		return 0
	}
	var work day.Work
	if windows != r.tableWindows && !r.initTables(windows, &work) {
		r.startLabelling(windows)
		return work.Done
	}
	limit := r.Scale(goal.Target())
	for !r.volume.converged && work.Done+r.lastWork <= budget && work.Charge(meter) {
		work.Done += r.tryMultipliers(r.volume.trial) + r.rough.run(&r.costs)
		r.rough.cheapestWalk(&r.costs, &r.walk)
		if r.walk.cost == day.Never {
			r.volume.converged = true // the fine table will tell
			break
		}
		estimate := r.boundFrom(r.walk.cost, windows)
		r.learnFromWalk(estimate, limit, windows)
		if estimate > limit {
			break // it may be a proof
		}
	}
	work.Done += r.tryMultipliers(r.volume.bestOrTrial())
	r.lastWork = r.fine.run(&r.costs)
	work.Done += r.lastWork
	work.Charge(meter)
	r.completions = fromTable
	cheapest := r.fine.cheapestCompletion(r.graph.startNode(), r.fine.origin)
	if cheapest != day.Never {
		r.rootBound = max(r.rootBound, r.boundFrom(cheapest, windows))
	}
	return work.Done
}

// initTables reports whether the problem allows them.
func (r *Relaxation) initTables(windows *day.Windows, work *day.Work) bool {
	const workPerArc = 6
	r.tableWindows = windows
	r.completions = none
	work.Done += workPerArc * len(r.graph.arcs)
	usual, shortest := r.graph.visitLengths()
	unit := timeUnit(r.graph.problem)
	// A tick that is a multiple of all lengths' unit rounds the least away.
	fineTick := max(unit, min(shortest, usual/fineTicksPerVisit)/unit*unit, shortestTick(&r.graph, windows))
	roughTick := max(fineTick, usual/roughTicksPerVisit)
	return r.fine.init(&r.graph, windows, fineTick, down) && r.rough.init(&r.graph, windows, roughTick, toNearest)
}

func (r *Relaxation) startLabelling(windows *day.Windows) {
	r.stage = onLabelling
	r.lastWork = 0
	r.graph.initNeighbourhoods(windows)
	r.volume.restart()
}

// tightenLabelling tunes the multipliers on the ng-routes themselves.
func (r *Relaxation) tightenLabelling(windows *day.Windows, goal *day.Goal, budget int, meter *solver.Meter) (work int) {
	l := newLabelling(&r.graph, &r.costs, windows, goal.Deadline, overdraft*budget, meter)
	defer l.release()
	label := func(multipliers []float64) (done bool) {
		r.lastWork = r.tryMultipliers(multipliers)
		done = l.run()
		r.lastWork += l.work.Done
		work += r.lastWork
		if done {
			r.completions = fromLabelling
		}
		return done
	}

	limit := r.Scale(goal.Target())
	for !r.volume.converged && work+labellingsInHand*r.lastWork <= budget && !meter.Stopped() {
		r.onBest = false
		if !label(r.volume.trial) {
			continue
		}
		l.cheapestWalk(&r.walk)
		if r.walk.cost == day.Never {
			return work // these completions prune the empty plan, so none could be better
		}
		bound := r.boundFrom(r.walk.cost, windows)
		r.rootBound = max(r.rootBound, bound)
		if bound > limit {
			return work // likewise
		}
		r.graph.forbidCycles(r.walk.steps)
		r.onBest = r.learnFromWalk(bound, limit, windows)
	}
	if !r.onBest && r.volume.best != nil && !meter.Stopped() {
		r.onBest = label(r.volume.best)
	}
	return work
}

// tryMultipliers prices the arcs by a vector, and gives the work that it took. The completions no longer fit.
func (r *Relaxation) tryMultipliers(vector []float64) (work int) {
	if r.Tamper != nil {
		r.Tamper(vector)
	}
	r.completions = none
	r.costs.setMultipliers(vector)
	return r.graph.priceArcs(&r.costs)
}

// boundFrom is the Lagrangian bound, given the cost of the cheapest walk.
func (r *Relaxation) boundFrom(cheapest int64, windows *day.Windows) int64 {
	return r.costs.ofEmptyPlan() + cheapest - r.MultiplierSum(windows.Possible)
}

// learnFromWalk takes one subgradient step of the volume algorithm, given the value of the cheapest walk under the trial
// multipliers. It reports whether they were the best so far.
func (r *Relaxation) learnFromWalk(bound, limit int64, windows *day.Windows) (improved bool) {
	r.fillSubgradient(windows.Possible)
	improved = r.volume.observe(bound)
	r.volume.chooseTrial(r.targetRise(limit))
	return improved
}

// targetRise is how far the bound should rise: to one unit past the scaled limit, which would be a proof.
// With no limit to aim at, it is a guess: a share of the bound, and one arc's weight so that it is never 0.
func (r *Relaxation) targetRise(limit int64) float64 {
	// The share is a rule of thumb. It sets only the first subgradient steps, as the step size adapts to their success.
	const share = 0.2
	bound := r.volume.bestBound
	if limit == day.Never {
		return share*float64(max(bound, -bound)) + maxGuideCost
	}
	return max(0, float64(limit)-float64(bound)) + float64(r.costs.scale)
}
