package search

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// A rate is an upper bound on the percentage of a price that coupons take.

const (
	hundredPercent = 100 * model.One
	// rateSteps is how finely a rate is rounded up. An amount times this cannot overflow.
	rateSteps = 10_000
)

func anyCoupon(*model.Coupon) bool { return true }

// rate bounds the percentage of the loose goods' price that the chosen coupons can take together.
func (c *catalogue) rate(chosen func(*model.Coupon) bool) model.Number {
	return c.totalRate(chosen, func(coupon *model.Coupon) model.Number { return c.rateOn(coupon, 0) })
}

// totalRate adds up the chosen coupons' own rates. A unit is in one group of each coupon, and of coupons that all
// exclude each other only the highest counts.
func (c *catalogue) totalRate(chosen func(*model.Coupon) bool, rateOf func(*model.Coupon) model.Number) (rate model.Number) {
	for _, clique := range c.exclusionCliques(chosen) {
		var highest model.Number
		for _, coupon := range clique {
			highest = max(highest, rateOf(coupon))
		}
		rate += highest
	}
	return rate
}

// exclusionCliques parts the chosen coupons, greedily, into sets whose members all exclude each other.
func (c *catalogue) exclusionCliques(chosen func(*model.Coupon) bool) (cliques [][]*model.Coupon) {
	if !c.wantsCoupons() {
		return nil
	}
	for i := range c.task.Coupons {
		coupon := &c.task.Coupons[i]
		if !chosen(coupon) {
			continue
		}
		k := slices.IndexFunc(cliques, func(clique []*model.Coupon) bool { return excludesAll(coupon, clique) })
		if k >= 0 {
			cliques[k] = append(cliques[k], coupon)
		} else {
			cliques = append(cliques, []*model.Coupon{coupon})
		}
	}
	return cliques
}

func excludesAll(coupon *model.Coupon, others []*model.Coupon) bool {
	for _, other := range others {
		if !slices.Contains(coupon.Excludes, other.ID) && !slices.Contains(other.Excludes, coupon.ID) {
			return false
		}
	}
	return true
}

// rateOn bounds one coupon's percentage of a base that is at least leastBase. An amount takes at most amount ÷ threshold
// of it. Rounding up adds at most half a unit, and only to half a unit or more.
func (c *catalogue) rateOn(coupon *model.Coupon, leastBase int64) model.Number {
	if coupon.Percent == nil {
		return percentage(int64(*coupon.Amount), int64(coupon.Threshold))
	}
	if c.task.Rounding.Mode != model.RoundHalfUp {
		return *coupon.Percent
	}
	raise := percentage(portionOf(coupon, c.task.Rounding).mostRaise(), max(leastBase, int64(coupon.Threshold)))
	return min(*coupon.Percent+min(raise, *coupon.Percent), hundredPercent)
}

// percentage is part ÷ base, rounded up, and 100 at most.
func percentage(part, base int64) model.Number {
	if part >= base {
		return hundredPercent
	}
	return hundredPercent / rateSteps * model.Number(solver.CeilDiv(part*rateSteps, base))
}

// uncappedRate is the most that the percent coupons without a cap take of any one product's price, before rounding.
func (c *catalogue) uncappedRate() (most model.Number) {
	for p := range c.task.Products {
		isUncappedOnIt := func(coupon *model.Coupon) bool {
			if coupon.Percent == nil || coupon.Cap != nil || coupon.Copies() == 0 {
				return false
			}
			_, applies := coupon.Group(&c.task.Products[p])
			return applies
		}
		most = max(most, c.totalRate(isUncappedOnIt, func(coupon *model.Coupon) model.Number { return *coupon.Percent }))
	}
	return most
}

// fractionOf is amount × numerator ÷ denominator, rounded down, for a fraction up to 1. It divides first, so a large
// amount does not overflow.
func fractionOf(amount, numerator, denominator int64) int64 {
	return amount/denominator*numerator + amount%denominator*numerator/denominator
}
