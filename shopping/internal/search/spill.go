package search

// Goods bear only their own discounts. What they bear is a maximum flow from the claims to the loose units in their
// bases. By the max-flow min-cut theorem, the unused rest is the most by which the discounts of any set of claims pass
// the price of that set's products.
//
// A variable for each arc would swamp the search, and most orders need none. So the claims are split into sets that
// share no product, those that cannot spill are left alone, and each other set gets one variable for its unused part.

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// addUnused returns the part of the discounts that the goods cannot bear. Unless the order is tight, it may be overstated.
func (o *order) addUnused() mip.Sum {
	rivalSet := map[*model.Coupon]int{}
	for set, rivals := range o.rivals(func(*model.Coupon) bool { return true }) {
		for _, coupon := range rivals {
			rivalSet[coupon] = set
		}
	}
	return o.addUnusedOf(o.claims, rivalSet)
}

// addUnusedOf does so for some claims. Coupons with the same number in rivalSet exclude each other.
func (o *order) addUnusedOf(claims []claim, rivalSet map[*model.Coupon]int) (unused mip.Sum) {
	for _, c := range clustersOf(claims) {
		if o.isStopped() || !o.maySpill(c.claims, rivalSet) {
			continue
		}
		narrow := slices.DeleteFunc(slices.Clone(c.claims), c.isCoveredBy)
		if len(narrow) == len(c.claims) {
			unused = append(unused, o.addCrossing(c.claims)...)
			continue
		}
		// A claim on all of the cluster's products can take whatever the narrower ones leave of their price.
		inner := o.addUnusedOf(narrow, rivalSet)
		unused = append(unused, inner...)
		if !o.fitsInSequence(c) {
			unused = append(unused, o.addExcess(c, inner)...)
		}
	}
	return unused
}

// cluster is a set of claims that are connected by shared products.
type cluster struct {
	claims   []claim
	products []int
}

func (c cluster) isCoveredBy(one claim) bool { return len(one.members) == len(c.products) }

// fitsInSequence holds under sequential if only cart coupons cover a cluster, and they take at most 100% together. That
// is of what the brand and store coupons leave, so they add nothing to what is unused.
func (o *order) fitsInSequence(c cluster) bool {
	if o.task.Stacking != model.Sequential || o.rate((*model.Coupon).OnCart) > whole {
		return false
	}
	return !slices.ContainsFunc(c.claims, func(one claim) bool { return c.isCoveredBy(one) && !one.OnCart() })
}

// clustersOf finds the connected components, by union-find.
func clustersOf(claims []claim) []cluster {
	parent := make([]int, len(claims))
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	firstClaim := map[int]int{}
	brought := make([][]int, len(claims))
	for i, c := range claims {
		parent[i] = i
		for _, p := range c.members {
			if first, known := firstClaim[p]; known {
				parent[root(first)] = i
			} else {
				firstClaim[p] = i
				brought[i] = append(brought[i], p)
			}
		}
	}
	clusters := make([]cluster, len(claims))
	for i, c := range claims {
		own := &clusters[root(i)]
		own.claims = append(own.claims, c)
		own.products = append(own.products, brought[i]...)
	}
	return slices.DeleteFunc(clusters, func(c cluster) bool { return c.claims == nil })
}

// maySpill is false if one way to lay the discounts fits in every cart. It spreads each evenly over its base or, for a
// flat coupon under consume, over the cents that back its threshold, which back no other.
func (o *order) maySpill(claims []claim, rivalSet map[*model.Coupon]int) bool {
	// A product bears one claim at most of each set of rivals, and each of its cents backs one claim at most.
	const backed = -1
	type load struct{ product, set int }
	highest := map[load]model.Number{}
	total := map[int]model.Number{}
	for _, c := range claims {
		set, rate := rivalSet[c.Coupon], o.claimRate(c)
		if o.consumes() && isFlat(c.Coupon) {
			set, rate = backed, rateOf(c.Coupon)
		}
		for _, p := range c.members {
			rise := max(0, rate-highest[load{p, set}])
			highest[load{p, set}] += rise
			total[p] += rise
			if total[p] > whole {
				return true
			}
		}
	}
	return false
}

// claimRate bounds a claim's percentage of its base, which holds one unit at least.
func (o *order) claimRate(c claim) model.Number {
	cheapest := int64(unlimited)
	for _, p := range c.members {
		cheapest = min(cheapest, o.price(p))
	}
	return min(rateOf(c.Coupon), percentage(o.Most(c.off), max(cheapest, int64(c.Threshold))))
}

// discountsOf adds up some claims' discounts, and bounds them. The claims of a coupon share its copies.
func (o *order) discountsOf(claims []claim) (sum mip.Sum, most int64) {
	byCoupon := map[*model.Coupon]int64{}
	for _, c := range claims {
		sum = append(sum, c.off...)
		byCoupon[c.Coupon] += o.Most(c.off)
	}
	for coupon, all := range byCoupon {
		limit := cmp.Or(coupon.Amount, coupon.Cap)
		if copies := int64(coupon.Copies()); limit != nil && int64(*limit) <= all/copies {
			all = int64(*limit) * copies
		}
		most += all
	}
	return sum, most
}

// addExcess returns how far a cluster's discounts, less those known to be unused, pass the price of all its products.
func (o *order) addExcess(c cluster, unused mip.Sum) mip.Sum {
	discounts, most := o.discountsOf(c.claims)
	if len(c.products) == o.countPriced() && most <= o.leastGoods() {
		return nil
	}
	excess := o.NewVar(most, mip.Derived).Times(1)
	surplus := o.spend(c.products, most).Plus(-1, discounts).Plus(1, unused).Plus(1, excess)
	o.AtLeast(surplus, 0)
	if o.tight {
		o.atMostIf(o.flag(excess, mip.Minor), surplus, 0)
	}
	return excess
}

// addCrossing returns the unused part for a cluster in which no base holds all the others, as with brands and stores.
func (o *order) addCrossing(claims []claim) mip.Sum {
	discounts, most := o.discountsOf(claims)
	unused := o.NewVar(most, mip.Derived).Times(1)
	bearing := o.newNetwork(claims, func(c claim) mip.Sum { return c.off })
	// No row is listed at the start: they are long, and in most orders that could spill no good cart does.
	o.alsoSeparate(func(point []int64, scale int64) []mip.Sum { return bearing.separateBeyond(unused, point, scale) })

	// The program polishes a solution by moving one Derived variable at a time, blind to rows that are not yet separated.
	// This equation holds still all that those rows have.
	borne := o.NewVar(most, mip.Derived).Times(1)
	o.Equal(discounts.Plus(-1, unused).Plus(-1, borne), 0)
	if o.tight {
		o.addCut(bearing, unused)
	}
	return unused
}

// separateBeyond gives the row of a minimum cut, if a maximum flow leaves more of the demands unmet than is allowed.
func (n *network) separateBeyond(allowed mip.Sum, point []int64, scale int64) []mip.Sum {
	n.fill(point)
	var unmet int64
	var short []int
	for i := range n.demands {
		want := n.demandAt(i, point, scale)
		if got := n.back(i, want); got < want {
			unmet += want - got
			short = append(short, i)
		}
	}
	if unmet <= allowed.At(point) {
		return nil
	}
	// These searches find nothing, and together they see the pools of the cut.
	clear(n.seen)
	for _, i := range short {
		n.draw(i, 1)
	}
	return n.unlisted(n.seen, allowed)
}

// addCut keeps the unused part from being overstated: flags choose a set of claims that leaves that much.
func (o *order) addCut(bearing *network, unused mip.Sum) {
	demands := make([]mip.Sum, len(bearing.demands))
	for i, demand := range bearing.demands {
		first := bearing.firstAlike(i) // a minimum cut need not part claims with the same base
		demands[first] = append(demands[first], demand...)
	}
	spills := o.flag(unused, mip.Major).Times(1)
	choosers := make([][]mip.Var, len(bearing.pools))
	var shortage mip.Sum
	for i, demand := range demands {
		if demand == nil {
			continue
		}
		// The set can do without a claim that takes nothing, and is empty if nothing is unused.
		chosen := o.NewVar(1, mip.Minor)
		o.AtMost(chosen.Times(1).Plus(-1, demand), 0)
		o.AtMost(chosen.Times(1).Plus(-1, spills), 0)
		shortage = append(shortage, mip.Term{Var: o.valueIfAny(demand, []mip.Var{chosen}), Coef: 1})
		for _, pool := range bearing.reach[i] {
			choosers[pool] = append(choosers[pool], chosen)
		}
	}
	for pool, worth := range bearing.worth {
		shortage = append(shortage, mip.Term{Var: o.valueIfAny(worth, choosers[pool]), Coef: -1})
	}
	o.Equal(unused.Plus(-1, shortage), 0)
}

// valueIfAny returns a variable that equals a sum of positive terms if any of the flags is 1, and is 0 otherwise.
func (o *order) valueIfAny(sum mip.Sum, flags []mip.Var) mip.Var {
	value := o.NewVar(o.Most(sum), mip.Derived)
	rest := sum.Plus(-1, value.Times(1))
	o.AtLeast(rest, 0)
	o.onlyIf(value.Times(1), mip.Total(flags))
	for _, flag := range flags {
		o.atMostIf(flag, rest, 0)
	}
	return value
}
