package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// outlineOrder is an outline's program.
type outlineOrder struct {
	order *order
	// surcharges has that of each kind.
	surcharges []mip.Sum
	// shortfall is what the cost lacks of budget.min.
	shortfall mip.Sum
}

func (l *outline) write() (outlineOrder, error) {
	o, err := newOrder(l.catalogue, slices.Clone(l.soft))
	if err != nil {
		return outlineOrder{}, err
	}
	written := outlineOrder{order: o, surcharges: make([]mip.Sum, len(l.kinds))}
	for i, own := range l.kinds {
		if o.goods.canBuy(surchargeOf(i)) {
			surcharge := scaled(own.step, o.goods.loose(surchargeOf(i)))
			units := o.goods.loose(standInOf(i))
			o.program.AtMost(surcharge.Plus(own.cheapest-own.dearest, units), 0)
			written.surcharges[i] = surcharge
		}
	}
	if l.leastCost > 0 {
		written.shortfall = o.program.NewVar(l.leastCost, mip.Derived).Times(1)
		o.cost = o.cost.Plus(1, written.shortfall)
		o.program.AtLeast(o.cost, l.leastCost)
		if k := slices.IndexFunc(l.catalogue.terms, isLeastCost); k >= 0 {
			o.objective[k].sum = o.cost
		}
	}
	return written, nil
}

// target is what the outline's best cart holds of a kind: some loose units, at a mean price.
type target struct {
	units, price int64
}

// sketch is what solving an outline shows.
type sketch struct {
	// status is the outline's own. If that is infeasible, so is the order.
	status solver.Status
	// floor has leading values, as model.Numbers, that no cart comes before.
	floor []int64
	// targets has one for each kind, if a cart was found.
	targets []target
}

// solve finds the outline's best cart. One that is too large to compute shows nothing.
func (l *outline) solve(meter *solver.Meter) sketch {
	written, err := l.write()
	if err != nil {
		return sketch{}
	}
	o := written.order
	solution, err := o.program.Minimize(append(o.sums(), written.guide()), meter)
	if err != nil {
		return sketch{}
	}
	found := sketch{status: solution.Status}
	if solution.Point == nil {
		return found
	}
	found.floor = floorOf(solution.Outcome)
	found.floor = found.floor[:min(len(found.floor), len(o.objective))]
	for k := range found.floor {
		if isLeastCost(l.catalogue.terms[k]) { // an early bound may be less than any total
			found.floor[k] = max(found.floor[k], l.leastCost)
		}
		found.floor[k] *= o.objective[k].unit
	}
	for i, own := range l.kinds {
		aim := target{units: o.goods.loose(standInOf(i)).At(solution.Point), price: own.cheapest}
		if aim.units > 0 {
			aim.price += written.surcharges[i].At(solution.Point) / aim.units
		}
		found.targets = append(found.targets, aim)
	}
	return found
}

// guide chooses among the outline's best carts one that real carts can come near. Under budget.min, that is one which
// reaches it by its goods, and not by taking less than a coupon gives.
func (w outlineOrder) guide() mip.Sum {
	guide := w.shortfall
	if !slices.ContainsFunc(w.order.catalogue.terms, isLeastCost) {
		guide = guide.Plus(1, w.order.cost)
	}
	for _, r := range w.order.coupons.redemptions {
		if w.shortfall != nil && !isFlat(r.coupon) {
			guide = guide.Plus(1, r.discount)
		}
	}
	return guide
}

// everyKind stands for the index of a kind, where all are meant.
const everyKind = -1

// mostSurcharge bounds the surcharge of a kind, among the carts that hold a loose unit of it and keep some limits on
// their leading terms. For everyKind, it bounds all their surcharges together. It is below 0 if there is no such cart.
func (l *outline) mostSurcharge(kind int, limits []int64, meter *solver.Meter) int64 {
	if meter.Stopped() {
		return unlimited
	}
	written, err := l.write()
	if err != nil {
		return unlimited
	}
	o, surcharge := written.order, slices.Concat(written.surcharges...)
	o.holdTerms(limits)
	if kind != everyKind {
		o.program.AtLeast(o.goods.loose(standInOf(kind)), 1)
		surcharge = written.surcharges[kind]
	}
	solution, err := o.program.Minimize([]mip.Sum{scaled(-1, surcharge)}, meter)
	switch {
	case err != nil || solution.Status == solver.Unknown:
		return unlimited
	case solution.Status == solver.Infeasible:
		return -1
	}
	return -floorOf(solution.Outcome)[0]
}

// floorOf gives the leading values that no plan comes before, by an outcome that has a plan.
func floorOf(outcome solver.Outcome) []int64 {
	floor := slices.Clone(outcome.Values[:outcome.Proved])
	if outcome.Status == solver.Bounded {
		floor = append(floor, outcome.Bound)
	}
	return floor
}
