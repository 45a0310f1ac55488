package search

// Goods bear only their own discounts, up to their price. What spills over that is unused. What they bear is a maximum
// flow between the redemptions and the loose units in their bases. By the max-flow min-cut theorem (Ford and
// Fulkerson, 1956), the unused rest is the most by which the discounts of any set of redemptions pass the price of that
// set's products.
//
// A variable for each arc would swamp the search, and most orders need none. So the redemptions are split into
// components that share no product, those that cannot spill are left alone, and each other one gets one variable for
// its unused part.

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// cliqueNumbers gives the same number to coupons that all exclude each other.
type cliqueNumbers map[*model.Coupon]int

// addUnused returns the part of the discounts that the goods cannot bear. Unless the cost is exact, it may be overstated.
func (c *coupons) addUnused() mip.Sum {
	cliqueOf := cliqueNumbers{}
	for number, clique := range c.catalogue.exclusionCliques(anyCoupon) {
		for _, coupon := range clique {
			cliqueOf[coupon] = number
		}
	}
	return c.addUnusedOf(c.redemptions, cliqueOf)
}

// addUnusedOf does so for some redemptions.
func (c *coupons) addUnusedOf(redemptions []redemption, cliqueOf cliqueNumbers) (unused mip.Sum) {
	for _, part := range componentsOf(redemptions) {
		if c.catalogue.isStopped() || !c.maySpill(part.redemptions, cliqueOf) {
			continue
		}
		narrower := slices.DeleteFunc(slices.Clone(part.redemptions), part.isCoveredBy)
		if len(narrower) == len(part.redemptions) {
			unused = append(unused, c.addCrossing(part.redemptions)...)
			continue
		}
		// A redemption on all of the component's products can take whatever the narrower ones leave of their price.
		inner := c.addUnusedOf(narrower, cliqueOf)
		unused = append(unused, inner...)
		if !c.fitsInSequence(part) {
			unused = append(unused, c.addExcess(part, inner)...)
		}
	}
	return unused
}

// component is a set of redemptions that are connected by shared products.
type component struct {
	redemptions []redemption
	products    []int
}

func (c component) isCoveredBy(r redemption) bool { return len(r.products) == len(c.products) }

// fitsInSequence holds under sequential if only cart coupons cover a component, and they take at most 100% together.
// That is of what the brand and store coupons leave, so they add nothing to what is unused.
func (c *coupons) fitsInSequence(part component) bool {
	if c.task.Stacking != model.Sequential || c.catalogue.rate((*model.Coupon).OnCart) > hundredPercent {
		return false
	}
	for _, r := range part.redemptions {
		if part.isCoveredBy(r) && !r.coupon.OnCart() {
			return false
		}
	}
	return true
}

// componentsOf finds the connected components, by union-find.
func componentsOf(redemptions []redemption) []component {
	parent := make([]int, len(redemptions))
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	// firstWith has the first redemption with each product, and newIn the products that each is the first with.
	firstWith := map[int]int{}
	newIn := make([][]int, len(redemptions))
	for i, r := range redemptions {
		parent[i] = i
		for _, p := range r.products {
			if first, known := firstWith[p]; known {
				parent[root(first)] = i
			} else {
				firstWith[p] = i
				newIn[i] = append(newIn[i], p)
			}
		}
	}
	components := make([]component, len(redemptions))
	for i, r := range redemptions {
		own := &components[root(i)]
		own.redemptions = append(own.redemptions, r)
		own.products = append(own.products, newIn[i]...)
	}
	return slices.DeleteFunc(components, func(c component) bool { return c.redemptions == nil })
}

// maySpill is false if one way to lay the discounts fits in every cart. It spreads each evenly over its base or, for a
// flat coupon under consume, over the cents that count toward its threshold, which count toward no other.
func (c *coupons) maySpill(redemptions []redemption, cliqueOf cliqueNumbers) bool {
	// A cent bears one redemption at most of each clique, and so the flat coupons under consume are one more clique.
	const consumingClique = -1
	type key struct{ product, clique int }
	highest := map[key]model.Number{}
	total := map[int]model.Number{}
	for _, r := range redemptions {
		clique, rate := cliqueOf[r.coupon], c.redemptionRate(r)
		if consumes(c.task) && isFlat(r.coupon) {
			clique, rate = consumingClique, c.catalogue.rateOn(r.coupon, 0)
		}
		for _, p := range r.products {
			rise := max(0, rate-highest[key{p, clique}])
			highest[key{p, clique}] += rise
			total[p] += rise
			if total[p] > hundredPercent {
				return true
			}
		}
	}
	return false
}

// redemptionRate bounds a redemption's percentage of its base, which holds one unit at least.
func (c *coupons) redemptionRate(r redemption) model.Number {
	cheapest := int64(unlimited)
	for _, p := range r.products {
		cheapest = min(cheapest, c.catalogue.sales[p].leastPaid())
	}
	leastBase := max(cheapest, int64(r.coupon.Threshold))
	return min(c.catalogue.rateOn(r.coupon, leastBase), percentage(c.program.Most(r.discount), leastBase))
}

// discountsOf adds up some redemptions' discounts, and bounds them. Those of one coupon share its copies.
func (c *coupons) discountsOf(redemptions []redemption) (sum mip.Sum, most int64) {
	mostByCoupon := map[*model.Coupon]int64{}
	for _, r := range redemptions {
		sum = append(sum, r.discount...)
		mostByCoupon[r.coupon] += c.program.Most(r.discount)
	}
	for coupon, own := range mostByCoupon {
		perUse, copies := mostPerUse(coupon), int64(coupon.Copies())
		if perUse != nil && int64(*perUse) <= own/copies {
			own = int64(*perUse) * copies
		}
		most += own
	}
	return sum, most
}

// addExcess returns how far a component's discounts, less those known to be unused, pass the price of all its products.
func (c *coupons) addExcess(part component, unused mip.Sum) mip.Sum {
	discounts, most := c.discountsOf(part.redemptions)
	if len(part.products) == c.goods.countPriced() && most <= c.catalogue.leastGoods() {
		return nil // every cart can bear them all
	}
	excess := c.program.NewVar(most, mip.Derived).Times(1)
	leftToPay := c.goods.spendUpTo(part.products, most).Plus(-1, discounts)
	leftToPay = leftToPay.Plus(1, unused).Plus(1, excess)
	c.program.AtLeast(leftToPay, 0)
	if c.exactCost {
		c.program.atMostIf(c.program.indicator(excess, mip.Minor), leftToPay, 0)
	}
	return excess
}

// addCrossing returns the unused part for a component in which no base holds all the others, as with brands and stores.
func (c *coupons) addCrossing(redemptions []redemption) mip.Sum {
	program := c.program
	discounts, most := c.discountsOf(redemptions)
	unused := program.NewVar(most, mip.Derived).Times(1)
	n := newNetwork(program, c.goods, redemptions, func(r redemption) mip.Sum { return r.discount })
	// No row is listed at the start: they are long, and in most orders that could spill no good cart does.
	program.addLazyRows(func(point []int64, scale int64) []mip.Sum { return n.separateMinCut(unused, point, scale) })

	// Package mip improves a solution by moving one Derived variable at a time, blind to rows that are not yet separated.
	// It would raise a discount past what the goods bear. This equation holds still every variable of those rows.
	borne := program.NewVar(most, mip.Derived).Times(1)
	program.Equal(discounts.Plus(-1, unused).Plus(-1, borne), 0)
	if c.exactCost {
		n.addCutChoice(unused)
	}
	return unused
}

// separateMinCut gives the row of a minimum cut, if a maximum flow leaves more of the demands unmet than is allowed.
func (n *network) separateMinCut(allowed mip.Sum, point []int64, scale int64) []mip.Sum {
	n.fill(point)
	var unmet int64
	var short []int
	for demand := range n.demands {
		want := n.demandAt(demand, point, scale)
		got := n.flow.meet(demand, want)
		if got < want {
			unmet += want - got
			short = append(short, demand)
		}
	}
	if unmet <= allowed.At(point) {
		return nil
	}
	// These searches find no path, and together they visit the pools of the cut.
	clear(n.flow.visited)
	for _, demand := range short {
		n.flow.augment(demand, 1)
	}
	return n.lazyRow(n.flow.visited, allowed)
}

// addCutChoice keeps the unused part from being overstated: indicators choose a set of demands that is short by that
// much. The lazy rows say that no set is short by more, so the chosen one is a minimum cut.
func (n *network) addCutChoice(unused mip.Sum) {
	program := n.program
	demands := make([]mip.Sum, len(n.demands))
	for i, demand := range n.demands {
		first := n.firstAlike(i) // a minimum cut need not part demands with the same pools
		demands[first] = append(demands[first], demand...)
	}
	spills := program.indicator(unused, mip.Major).Times(1)
	chosenOn := make([][]mip.Var, len(n.pools))
	var shortage mip.Sum
	for i, demand := range demands {
		if demand == nil {
			continue
		}
		// The set can do without a demand of 0, and is empty if nothing is unused.
		chosen := program.NewVar(1, mip.Minor)
		program.AtMost(chosen.Times(1).Plus(-1, demand), 0)
		program.AtMost(chosen.Times(1).Plus(-1, spills), 0)
		shortage = append(shortage, mip.Term{Var: program.valueIfAny(demand, []mip.Var{chosen}), Coef: 1})
		for _, pool := range n.flow.sources[i] {
			chosenOn[pool] = append(chosenOn[pool], chosen)
		}
	}
	for pool, supply := range n.supplies {
		shortage = append(shortage, mip.Term{Var: program.valueIfAny(supply, chosenOn[pool]), Coef: -1})
	}
	program.Equal(unused.Plus(-1, shortage), 0)
}
