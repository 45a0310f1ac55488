package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver/mip"
)

// roundingShare is the part of a demand, one in so many, that is forgiven at a fractional point, which is rounded and
// so is off by a little. At a whole point nothing is forgiven.
const roundingShare = 1000

// network is a transportation problem within the program: each redemption demands money from the loose units in its
// base. All demands can be met exactly if every set of them has, among its products, the sum of its demands (Hall's
// theorem). The sets are too many to list, so they are lazy rows, and a maximum flow separates one that a point breaks.
type network struct {
	program *program
	goods   *goods
	// demands has what each redemption wants.
	demands []mip.Sum
	// A pool is a set of products that are in the same bases. Its supply is the price of their loose units.
	pools    [][]int
	supplies []mip.Sum
	// flow has the arcs, and the flow at the last point.
	flow flow
	// separated holds the sets of pools whose rows have been given.
	separated map[string]bool
}

func newNetwork(program *program, goods *goods, redemptions []redemption, demand func(redemption) mip.Sum) *network {
	pools, poolOf := findPools(len(goods.held), redemptions)
	n := &network{program: program, goods: goods, pools: pools, separated: map[string]bool{}}
	for _, products := range pools {
		n.supplies = append(n.supplies, goods.spend(products))
	}
	n.flow.reset(len(pools), len(redemptions))
	for i, r := range redemptions {
		n.demands = append(n.demands, demand(r))
		sources := make([]int, len(r.products))
		for k, p := range r.products {
			sources[k] = poolOf[p]
		}
		slices.Sort(sources)
		n.flow.sources[i] = slices.Compact(sources)
	}
	return n
}

// findPools sorts the products by the bases that they are in.
func findPools(products int, redemptions []redemption) (pools [][]int, poolOf []int) {
	keys := make([]indexKey, products)
	for i, r := range redemptions {
		for _, p := range r.products {
			keys[p] = keys[p].with(i)
		}
	}
	poolByKey := map[string]int{}
	poolOf = make([]int, products)
	for p, key := range keys {
		if len(key) == 0 {
			continue
		}
		pool, known := poolByKey[string(key)]
		if !known {
			pool = len(pools)
			poolByKey[string(key)] = pool
			pools = append(pools, nil)
		}
		pools[pool] = append(pools[pool], p)
		poolOf[p] = pool
	}
	return pools, poolOf
}

// firstAlike is the first demand that draws on the same pools as a given one.
func (n *network) firstAlike(demand int) int {
	own := n.flow.sources[demand]
	return slices.IndexFunc(n.flow.sources, func(sources []int) bool { return slices.Equal(sources, own) })
}

// surplus is what the chosen pools supply, less the demands that only they can meet. It is exact where it is below 0.
func (n *network) surplus(chosen []bool) mip.Sum {
	var products []int
	for pool, isChosen := range chosen {
		if isChosen {
			products = append(products, n.pools[pool]...)
		}
	}
	var demand mip.Sum
	for i, sources := range n.flow.sources {
		drawsElsewhere := slices.ContainsFunc(sources, func(pool int) bool { return !chosen[pool] })
		if !drawsElsewhere {
			demand = append(demand, n.demands[i]...)
		}
	}
	return n.goods.spendUpTo(products, n.program.Most(demand)).Plus(-1, demand)
}

// fill starts a flow with the supplies at a point.
func (n *network) fill(point []int64) {
	for pool, supply := range n.supplies {
		n.flow.refill(pool, supply.At(point))
	}
}

// demandAt is what a redemption wants at a point in units of 1/scale.
func (n *network) demandAt(demand int, point []int64, scale int64) int64 {
	want := n.demands[demand].At(point)
	if scale > 1 {
		want -= want / roundingShare
	}
	return want
}

// lazyRow is the surplus of the chosen pools plus an allowance, as a row to separate. If it was given before, the
// program has it, only rounding made it seem broken, and there is none.
func (n *network) lazyRow(chosen []bool, allowance mip.Sum) []mip.Sum {
	var key indexKey
	for pool, isChosen := range chosen {
		if isChosen {
			key = key.with(pool)
		}
	}
	if n.separated[string(key)] {
		return nil
	}
	n.separated[string(key)] = true
	return []mip.Sum{append(n.surplus(chosen), allowance...)}
}
