package search

import (
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// A closing swap brings a cart's total to just budget.min. The best cart nearly always lies there, to the cent, and
// random moves seldom hit so small a target. Looking the missing amount up among the prices tries every swap at once.

// closingReach is how many cents above budget.min a closing swap may land. Ordinary moves find what lies further off.
const closingReach = 50

// closeGap looks for a swap after which a cart of some cost holds, and costs from budget.min to most. If there is one,
// it makes it and gives the new cost.
func (m *moveSet) closeGap(cost, most int64) (closed int64, ok bool) {
	cart, price := m.cart, m.cart.tables.price
	missing := cart.tables.budgetMin - cost
	reach := min(closingReach, most-cart.tables.budgetMin)
	for place, old := range cart.units {
		candidates := m.byClass[m.classOf[old]]
		wanted := price[old] + missing
		for _, p := range candidates[firstFrom(wanted, candidates, price):] {
			if price[p] > wanted+reach {
				break
			}
			if cart.count[p] >= m.limit[p] {
				continue
			}
			cart.replaceUnit(place, p)
			closed, shortfall := cart.price(most)
			if shortfall == 0 && closed <= most {
				return closed, true
			}
			cart.replaceUnit(place, old)
		}
	}
	return 0, false
}

// firstFrom finds the first of some products, which are sorted by price, that costs wanted or more. It is the inner
// loop, where slices.BinarySearchFunc takes twice as long.
func firstFrom(wanted int64, products []int32, price []int64) int {
	lo, hi := 0, len(products)
	for lo < hi {
		middle := (lo + hi) / 2
		if price[products[middle]] < wanted {
			lo = middle + 1
		} else {
			hi = middle
		}
	}
	return lo
}

// randomStart is a point with no bundle and no coupon, whose classes have just the units that the needs ask for. At
// budget.min the LP's points say nothing, and their counts, which no move changes, may not even serve the needs.
func (a *annealer) randomStart(errand mip.Errand) []int64 {
	goods := a.order.goods
	point := make([]int64, len(errand.Start))
	missing := make([]int64, len(a.order.task.Needs))
	for k := range a.order.task.Needs {
		if need := &a.order.task.Needs[k]; !need.Optional {
			missing[k] = quantityOf(need).least
		}
	}
	byPrice := a.cart.tables.byPrice
	for _, i := range a.random.Perm(len(byPrice)) {
		p := byPrice[i]
		class := &goods.classes[goods.classOf[p]]
		left := goods.loose(int(p)).At(errand.Most)
		for _, k := range class.needs {
			amount := a.order.catalogue.amount(k, int(p))
			units := min(left, solver.CeilDiv(missing[k], amount))
			left -= units
			missing[k] = max(0, missing[k]-units*amount)
			point[class.count] += units
		}
	}
	return point
}
