package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
)

const (
	// Enumerations that come to nothing may waste one part in so many of the work: more in a neighbourhood, where the
	// good solutions are, than on a whole node.
	neighbourhoodWasteShare = 3
	nodeWasteShare          = 8
	// wasteAllowance is added to the work first, so that a young search may enumerate too.
	wasteAllowance = 1000 * workPerStep
)

// neighbourhoods decides when to run the enumerator. The neighbourhood of an LP point with whole decisions is the part
// of the node that has the same decisions, much as in the heuristic RENS (Berthold, 2014). Its solutions lower the
// cutoff, which may make the whole node small enough to enumerate too.
type neighbourhoods struct {
	rank       []Rank
	settings   *settings
	work       *workMeter
	domain     *domain
	bound      *lagrangian
	lpPoint    []float64
	enumerator enumerator

	// searched says whether the last enumeration with some decisions came to its end. That was in another node, so it
	// only steers and never prunes, and a collision does no harm.
	searched map[decisionHash]bool
	// The work of the enumerations that neither ended nor found anything.
	wastedOnNeighbourhoods, wastedOnNodes int
	// exhausted is set if the present node's neighbourhood has no more to give.
	exhausted bool
}

// decisionHash stands for the values of all decisions. It is made as FNV-1a is.
type decisionHash uint64

func (h decisionHash) with(value int64) decisionHash {
	const fnvPrime = 1099511628211
	return (h^decisionHash(value))*fnvPrime + 1 // the 1 makes leading zeros count
}

// search is for a node whose decisions are whole in the LP. It reports whether it has searched the whole node, which
// it has only if propagation, the exact bound or a complete enumeration has covered all of that.
func (n *neighbourhoods) search() (nodeIsDone bool) {
	d := n.domain
	mark := d.mark()
	hash, possible := n.fixDecisions()
	isWholeNode := possible && d.mark() == mark
	exhausted := n.searched[hash] // only a hint, unless it is searched again here
	if isWholeNode || !exhausted {
		exhausted = true
		if possible && d.propagate() {
			exhausted = n.enumerate(n.settings.neighbourhoodChoices, neighbourhoodWasteShare, &n.wastedOnNeighbourhoods)
		}
		n.searched[hash] = exhausted
	}
	n.exhausted = exhausted
	d.undo(mark)
	if !exhausted {
		return false
	}
	if isWholeNode {
		return true
	}

	d.enqueue(d.objective) // the cutoff may have fallen
	if !n.bound.fix(d) || !d.propagate() {
		return true
	}
	return n.enumerate(n.settings.nodeChoices, nodeWasteShare, &n.wastedOnNodes)
}

// fixDecisions gives the decisions the LP's values, and reports whether the domain allows those.
func (n *neighbourhoods) fixDecisions() (hash decisionHash, possible bool) {
	possible = true
	for v, rank := range n.rank {
		if !rank.isDecision() {
			continue
		}
		value, ok := solver.Whole(math.Round(n.lpPoint[v]), infinity)
		hash = hash.with(value)
		if possible {
			possible = ok && n.domain.assign(Var(v), value)
		}
	}
	return hash, possible
}

// enumerate runs the enumerator, unless runs of this kind have wasted their share, and reports whether it came to the end.
func (n *neighbourhoods) enumerate(choices, wasteShare int, wasted *int) (done bool) {
	if *wasted*wasteShare > n.work.total()+wasteAllowance {
		return false
	}
	workBefore, cutoffBefore := n.work.enumeration, n.domain.cutoff()
	done = n.enumerator.run(n.settings.quickChoices, choices)
	if !done && n.domain.cutoff() == cutoffBefore {
		*wasted += n.work.enumeration - workBefore
	}
	return done
}
