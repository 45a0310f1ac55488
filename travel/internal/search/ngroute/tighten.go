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
)

// Tighten improves the multipliers for about a budget of work, and returns the work that it took.
// The windows must hold for every plan that meets the goal.
func (r *Relaxation) Tighten(windows *day.Windows, goal *day.Goal, budget int, meter *solver.Meter) (work int) {
	l := newLabelling(&r.graph, &r.costs, windows, goal.Deadline, overdraft*budget, meter)
	defer l.release()

	for !r.volume.converged && work+labellingsInHand*r.lastWork <= budget && !meter.Stopped() {
		if r.Tamper != nil {
			r.Tamper(r.volume.trial)
		}
		r.costs.setMultipliers(r.volume.trial)
		r.onBest = false
		r.ready = l.run()
		r.lastWork = l.work.Done
		work += l.work.Done
		if !r.ready {
			continue
		}
		if refuted := r.learnFrom(l.cheapestWalk(), windows, goal); refuted {
			return work // these completions prune the empty plan, so none could be better
		}
	}
	if !r.onBest && r.volume.best != nil && !meter.Stopped() {
		r.costs.setMultipliers(r.volume.best)
		r.ready = l.run()
		r.onBest = r.ready
		work += l.work.Done
	}
	return work
}

// learnFrom takes one subgradient step of the volume algorithm, given the cheapest walk under the trial multipliers.
// It reports whether that walk shows that no plan meets the goal.
func (r *Relaxation) learnFrom(walk []backwardLabel, windows *day.Windows, goal *day.Goal) (refuted bool) {
	if walk == nil {
		return true // not even a walk reaches the end
	}
	bound := r.costs.ofEmptyPlan() + walk[0].cost - r.MultiplierSum(windows.Possible)
	limit := r.Scale(goal.LimitOf(r.costs.guide))
	if bound > limit {
		return true
	}
	r.fillSubgradient(walk, windows.Possible)
	r.onBest = r.volume.observe(bound)
	r.graph.forbidCycles(walk)
	r.volume.chooseTrial(r.targetRise(limit))
	return false
}

// fillSubgradient notes how far a walk breaks each relaxed rule: visits less one, and each sum less its limit.
func (r *Relaxation) fillSubgradient(walk []backwardLabel, possible day.Set) {
	// mostRepeats caps what one activity adds: a walk that spins in one spot says little about the rest.
	const mostRepeats = 2
	p := r.costs.problem
	clear(r.volume.subgradient)
	ofActivities := r.volume.subgradient[:len(p.Activities)]
	ofLimits := r.volume.subgradient[len(p.Activities):]
	for i := range possible.All {
		ofActivities[i] = -1
	}
	for k, limit := range r.costs.limits {
		ofLimits[k] = -float64(limit.limit) / float64(limit.largestArc)
	}
	for step, label := range walk {
		i := r.graph.nodes[label.node].activity
		if i != day.None {
			ofActivities[i] = min(ofActivities[i]+1, mostRepeats)
		}
		for k, limit := range r.costs.limits {
			weight := p.Path(label.path).Weights[limit.measure]
			if i != day.None {
				weight += p.Activities[i].Weights[limit.measure]
			}
			if limit.measure == p.PenaltyTerm && label.next != day.None {
				weight += p.Activities[r.graph.nodes[walk[step+1].node].activity].Timings[label.nextTiming].Weight
			}
			ofLimits[k] += float64(weight) / float64(limit.largestArc)
		}
	}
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
	return float64(limit+r.costs.scale) - float64(bound)
}
