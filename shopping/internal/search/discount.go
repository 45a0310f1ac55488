package search

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// portion is the part of its base that a coupon may take: a fraction in lowest terms, rounded to a multiple of unit.
type portion struct {
	numerator, denominator, unit int64
	halfUp                       bool
}

// portionOf lets an amount take all of its base.
func portionOf(coupon *model.Coupon, rounding model.Rounding) portion {
	if coupon.Percent == nil {
		return portion{numerator: 1, denominator: 1, unit: 1}
	}
	divisor := solver.GCD(int64(*coupon.Percent), int64(hundredPercent))
	return portion{
		numerator:   int64(*coupon.Percent) / divisor,
		denominator: int64(hundredPercent) / divisor,
		unit:        centsOr(rounding.Unit, 1),
		halfUp:      rounding.Mode == model.RoundHalfUp,
	}
}

// mostRaise bounds what rounding adds.
func (p portion) mostRaise() int64 {
	if p.halfUp {
		return solver.CeilDiv(p.unit, 2)
	}
	return 0
}

// of is the portion of a base, which it may pass. Twice the fraction, rounded down, is enough to round it exactly.
func (p portion) of(base int64) int64 {
	twice := fractionOf(2*base, p.numerator, p.denominator)
	if p.halfUp {
		twice += p.unit
	}
	return twice / (2 * p.unit) * p.unit
}

// mayPassBase holds if rounding can give more than the base. At most it doubles the fraction.
func (p portion) mayPassBase() bool { return p.halfUp && p.unit > 1 && 2*p.numerator > p.denominator }

// addDiscount returns what a redemption takes off: the least of a fixed part, which is n × amount or the cap, its
// portion of the base, and the base. Unless it is exact, it may take less.
func (c *coupons) addDiscount(r *redemption, earlier mip.Sum, exact bool) mip.Sum {
	portion := portionOf(r.coupon, c.task.Rounding)
	mostBase := c.goods.mostSpend(r.products)
	mostPortion := portion.of(mostBase)
	if c.catalogue.joinedGroups { // each real group is rounded by itself
		raises := min(cappedProduct(portion.mostRaise(), c.program.limit(r.times)), mostBase)
		mostPortion = solver.CeilDiv(mostPortion+raises, portion.unit) * portion.unit
	}
	perUse := min(mostPortion, centsOr(mostPerUse(r.coupon), unlimited))
	var limits []mip.Sum
	if perUse%portion.unit != 0 {
		limits = append(limits, r.times.Times(perUse))
	}
	base := c.goods.spend(r.products).Plus(-1, earlier)
	if portion.mayPassBase() {
		limits = append(limits, base)
	}

	// Package mip cannot improve a chain of variables that may each be understated, so such a chain is exact.
	exact = exact || limits != nil && !c.catalogue.joinedGroups
	rounded := roundedDiscount{
		portion: portion, base: base,
		mostUnits: mostPortion / portion.unit, unitsPerUse: solver.CeilDiv(perUse, portion.unit),
	}
	discount := c.addRounded(r, rounded, earlier, exact)
	for _, limit := range limits {
		discount = c.addLesser(r, discount, limit, exact)
	}
	return discount
}

// roundedDiscount is a discount in whole units of rounding.
type roundedDiscount struct {
	portion portion
	base    mip.Sum
	// mostUnits bounds the portion, and unitsPerUse is the fixed part of one use.
	mostUnits, unitsPerUse int64
}

// addRounded returns the lesser of the fixed part and the portion.
func (c *coupons) addRounded(r *redemption, d roundedDiscount, earlier mip.Sum, exact bool) mip.Sum {
	program, portion := c.program, d.portion

	// units ≤ fixed
	fixed := r.times.Times(d.unitsPerUse)
	units := program.NewVar(min(d.mostUnits, program.Most(fixed)), mip.Derived)
	program.AtMost(units.Times(1).Plus(-1, fixed), 0)

	// step × units ≤ numerator × base, and half a step more where it rounds up. The base of an unused coupon may be
	// below 0, and then this is lifted.
	step := min(cappedProduct(portion.denominator, portion.unit), maxRowTotal)
	overPortion := units.Times(step).Plus(-1, scaled(portion.numerator, d.base))
	if portion.halfUp {
		overPortion = overPortion.Plus(-step/2, r.times.Times(1))
	}
	var bigM int64
	if len(earlier) > 0 && c.mostOverdraft(r, earlier) > 0 {
		bigM = program.Most(scaled(portion.numerator, earlier))
	}
	c.atMostZeroIfUsed(r, overPortion, bigM)
	if !exact {
		return units.Times(portion.unit)
	}

	// A used redemption reaches one of the two: its fixed part, or its portion to within the rounding.
	used := c.addIsUsed(r)
	reachesPortion := used
	if d.unitsPerUse < d.mostUnits {
		reachesPortion = program.NewVar(1, mip.Minor)
		program.AtMost(reachesPortion.Times(1).Plus(-1, used.Times(1)), 0)
		underFixed := fixed.Plus(-1, units.Times(1))
		program.AtMost(underFixed.Plus(-program.Most(fixed), reachesPortion.Times(1)), 0)
	}
	bigM = program.Most(scaled(d.mostUnits+1, reachesPortion.Times(step))) // the row's right side never passes this
	underPortion := scaled(-1, overPortion)
	program.AtMost(underPortion.Plus(bigM, reachesPortion.Times(1)), step-1+bigM)
	return units.Times(portion.unit)
}

// addLesser returns the lesser of a discount and a limit, which may be below 0 if the redemption is not used.
func (c *coupons) addLesser(r *redemption, discount, limit mip.Sum, exact bool) mip.Sum {
	program := c.program
	lesser := program.NewVar(min(program.Most(discount), program.Most(limit)), mip.Derived).Times(1)
	underDiscount, underLimit := discount.Plus(-1, lesser), limit.Plus(-1, lesser)
	program.AtLeast(underDiscount, 0)
	c.atMostZeroIfUsed(r, scaled(-1, underLimit), program.Most(scaled(-1, limit)))
	if exact {
		isLimited := program.NewVar(1, mip.Minor)
		program.AtMost(isLimited.Times(1).Plus(-1, r.times.Times(1)), 0)
		program.onlyIf(underDiscount, isLimited.Times(1))
		program.atMostIf(isLimited, underLimit, 0)
	}
	return lesser
}
