package ngroute

import "github.com/planoracle/planoracle/travel/internal/search/day"

// walk leads from the start to the end. Its cost is day.Never if there is none.
type walk struct {
	cost  int64
	steps []step
}

// step is a path, and then a node's activity by one of its timings. The last has the node day.None.
type step struct {
	path, node, timing int32
}

// fillSubgradient notes how far a walk breaks each relaxed rule: visits less one, and each sum less its limit.
func (r *Relaxation) fillSubgradient(possible day.Set) {
	// mostRepeats caps what one activity adds: a walk that spins in one spot says little about the rest.
	const mostRepeats = 2
	p := r.costs.problem
	clear(r.volume.subgradient)
	ofActivities := r.volume.subgradient[:len(p.Activities)]
	for i := range possible.All {
		ofActivities[i] = -1
	}
	for _, s := range r.walk.steps {
		if s.node != day.None {
			i := r.graph.nodes[s.node].activity
			ofActivities[i] = min(ofActivities[i]+1, mostRepeats)
		}
	}
	ofLimits := r.volume.subgradient[len(p.Activities):]
	for k, limit := range r.costs.limits {
		ofLimits[k] = float64(r.sumOfWalk(limit.measure)-limit.limit) / float64(limit.largestArc)
	}
}

func (r *Relaxation) sumOfWalk(measure int) (sum int64) {
	p := r.costs.problem
	for _, s := range r.walk.steps {
		sum += p.Path(s.path).Weights[measure]
		if s.node == day.None {
			break
		}
		n := &r.graph.nodes[s.node]
		sum += n.place.Weights[measure]
		if measure == p.PenaltyTerm {
			sum += p.Activities[n.activity].Timings[s.timing].Weight
		}
	}
	return sum
}
