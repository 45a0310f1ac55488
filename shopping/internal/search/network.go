package search

import (
	"encoding/binary"
	"slices"

	"github.com/planoracle/planoracle/solver/mip"
)

// network has claims draw money from the loose units in their bases. All demands can be met exactly if every set of
// claims has, among its products, the sum of its demands (Hall's theorem). The sets are too many to list, so a maximum
// flow finds one that a point breaks.
type network struct {
	order *order
	// demands has what each claim wants.
	demands []mip.Sum
	// pools are the sets of products that are in the same claims' bases, and worth is the price of each.
	pools [][]int
	worth []mip.Sum
	// listed holds the sets of pools that have been separated.
	listed map[string]bool
	flow
}

func (o *order) newNetwork(claims []claim, demand func(claim) mip.Sum) *network {
	n := &network{order: o, listed: map[string]bool{}}
	keys := make([][]byte, len(o.loose))
	for i, c := range claims {
		for _, p := range c.members {
			keys[p] = binary.AppendUvarint(keys[p], uint64(i))
		}
		n.demands = append(n.demands, demand(c))
	}
	index, poolOf := map[string]int{}, make([]int, len(keys))
	for p, key := range keys {
		if len(key) == 0 {
			continue
		}
		pool, known := index[string(key)]
		if !known {
			pool = len(n.pools)
			index[string(key)] = pool
			n.pools = append(n.pools, nil)
		}
		n.pools[pool] = append(n.pools[pool], p)
		poolOf[p] = pool
	}
	n.reset(len(n.pools), len(claims))
	for i, c := range claims {
		reach := make([]int, len(c.members))
		for k, p := range c.members {
			reach[k] = poolOf[p]
		}
		slices.Sort(reach)
		n.reach[i] = slices.Compact(reach)
	}
	for _, products := range n.pools {
		n.worth = append(n.worth, o.spend(products, 0))
	}
	return n
}

// firstAlike is the first claim with the same pools as a claim.
func (n *network) firstAlike(claim int) int {
	return slices.IndexFunc(n.reach, func(reach []int) bool { return slices.Equal(reach, n.reach[claim]) })
}

// surplus is what some pools hold, less the demands that only they can meet. It is exact where it is below 0.
func (n *network) surplus(pools []bool) mip.Sum {
	var products []int
	for pool, chosen := range pools {
		if chosen {
			products = append(products, n.pools[pool]...)
		}
	}
	var demand mip.Sum
	for i, reach := range n.reach {
		if !slices.ContainsFunc(reach, func(pool int) bool { return !pools[pool] }) {
			demand = append(demand, n.demands[i]...)
		}
	}
	return n.order.spend(products, n.order.Most(demand)).Plus(-1, demand)
}

// fill gives the pools their worth at a point.
func (n *network) fill(point []int64) {
	for pool, worth := range n.worth {
		n.left[pool] = worth.At(point)
		n.gifts[pool] = n.gifts[pool][:0]
	}
}

// demandAt is what a claim wants at a point in units of 1/scale.
func (n *network) demandAt(claim int, point []int64, scale int64) int64 {
	want := n.demands[claim].At(point)
	if scale > 1 { // a rounded point is off by a little
		want -= want / 1000
	}
	return want
}

// unlisted is the surplus of some pools with an allowance, as a row to separate. If it was given before, only rounding
// made it seem broken, and there is none.
func (n *network) unlisted(pools []bool, allowance mip.Sum) []mip.Sum {
	key := make([]byte, (len(pools)+7)/8)
	for pool, chosen := range pools {
		if chosen {
			key[pool/8] |= 1 << (pool % 8)
		}
	}
	if n.listed[string(key)] {
		return nil
	}
	n.listed[string(key)] = true
	return []mip.Sum{append(n.surplus(pools), allowance...)}
}

// alsoSeparate adds a family of rows that are too many to list.
func (o *order) alsoSeparate(separate func(point []int64, scale int64) []mip.Sum) {
	earlier := o.Separate
	if earlier == nil {
		o.Separate = separate
		return
	}
	o.Separate = func(point []int64, scale int64) []mip.Sum {
		return append(earlier(point, scale), separate(point, scale)...)
	}
}
