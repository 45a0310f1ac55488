package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// consumes reports whether each cent counts toward one coupon's threshold at most, which is the default.
func consumes(task *model.Task) bool { return task.Stacking == "" || task.Stacking == model.Consume }

// addConsume states that rule as a network, in which each use of a coupon demands its threshold.
func (c *coupons) addConsume() {
	var demanding []redemption
	for _, r := range c.redemptions {
		if r.coupon.Threshold != 0 {
			demanding = append(demanding, r)
		}
	}
	if len(demanding) == 0 {
		return
	}
	n := newNetwork(c.program, c.goods, demanding, redemption.threshold)
	for _, surplus := range n.usualSurpluses() {
		c.program.AtLeast(surplus, 0)
	}
	if len(demanding) > 1 {
		c.program.addLazyRows(n.separateUnmet)
	}
}

// usualSurpluses are those of the sets that nearly always matter: all the pools, and each demand's own.
func (n *network) usualSurpluses() []mip.Sum {
	all := slices.Repeat([]bool{true}, len(n.pools))
	surpluses := []mip.Sum{n.surplus(all)}
	own := make([]bool, len(n.pools))
	for demand, sources := range n.flow.sources {
		if len(sources) == len(n.pools) || n.firstAlike(demand) < demand { // that set is listed already
			continue
		}
		clear(own)
		for _, pool := range sources {
			own[pool] = true
		}
		surpluses = append(surpluses, n.surplus(own))
	}
	return surpluses
}

// separateUnmet meets the demands one by one. Where one cannot be, the pools that the search for an augmenting path has
// visited are all spent on demands inside them. So that set breaks Hall's condition.
func (n *network) separateUnmet(point []int64, scale int64) []mip.Sum {
	n.fill(point)
	for demand := range n.demands {
		want := n.demandAt(demand, point, scale)
		if n.flow.meet(demand, want) < want {
			return n.lazyRow(n.flow.visited, nil)
		}
	}
	return nil
}
