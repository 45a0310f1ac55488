package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver/mip"
)

// addBacking applies the rule consume: each cent backs at most one threshold.
func (o *order) addBacking() {
	claims := slices.DeleteFunc(slices.Clone(o.claims), func(c claim) bool { return c.Threshold == 0 })
	if len(claims) == 0 {
		return
	}
	backing := o.newNetwork(claims, func(c claim) mip.Sum { return c.times.Times(int64(c.Threshold)) })
	for _, surplus := range backing.usualSurpluses() {
		o.AtLeast(surplus, 0)
	}
	if len(claims) > 1 {
		o.alsoSeparate(backing.separateUnmet)
	}
}

// usualSurpluses are those of the sets that nearly always matter: all the pools, and each claim's own.
func (n *network) usualSurpluses() []mip.Sum {
	surpluses := []mip.Sum{n.surplus(slices.Repeat([]bool{true}, len(n.pools)))}
	own := make([]bool, len(n.pools))
	for i, reach := range n.reach {
		if len(reach) == len(n.pools) || n.firstAlike(i) < i {
			continue
		}
		clear(own)
		for _, pool := range reach {
			own[pool] = true
		}
		surpluses = append(surpluses, n.surplus(own))
	}
	return surpluses
}

// separateUnmet meets the demands one by one. Where one cannot be, the pools that the search for more has seen are all
// spent on claims inside them: a broken set.
func (n *network) separateUnmet(point []int64, scale int64) []mip.Sum {
	n.fill(point)
	for i := range n.demands {
		want := n.demandAt(i, point, scale)
		if n.back(i, want) < want {
			return n.unlisted(n.seen, nil)
		}
	}
	return nil
}
