package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// bestDeduction prices the uses, with the best choice of groups where the answer has left them out. It is not decided
// if goOn stops the search for that choice.
func (c *cart) bestDeduction(uses []use, goods subtotals) (_ deduction, refusal *model.Fault, decided bool) {
	refusal = checkCounts(uses)
	if refusal != nil {
		return deduction{}, refusal, true
	}
	var placed, open []use
	for _, u := range uses {
		switch {
		case !u.lacksGroup():
			placed = append(placed, u)
		case u.sameAnywhere():
			open = append(open, u)
		default:
			open = slices.Insert(open, 0, u)
		}
	}
	discounts, refusal := c.discounts(placed)
	if refusal != nil || len(open) == 0 {
		return c.deduct(discounts), refusal, true
	}

	search := newGroupSearch(c, placed, open, goods)
	search.place(placed, 0, 0, open[0].times)
	switch {
	case search.stopped:
		return deduction{}, nil, false
	case search.best == nil:
		refusal = open[0].refusal(fault.NoGroupFits)
		refusal.Scope = open[0].coupon.Scope
		return deduction{}, refusal, true
	}
	return *search.best, nil, true
}

// sameAnywhere holds for an amount that no valid base can cut short, so that its discount does not depend on its group.
func (u *use) sameAnywhere() bool {
	return u.coupon.Amount != nil && *u.coupon.Amount <= u.coupon.Threshold
}

// groupSearch gives the uses that name no group their best groups, by trying them all, depth first.
type groupSearch struct {
	cart *cart
	// open are the uses without a group. Those whose discount depends on the group come first.
	open []use
	// options lists, for each of them, a use on each group of the cart.
	options [][]use
	goods   subtotals
	// mayLeaveUnused is false if the goods bear all the discounts of every choice.
	mayLeaveUnused bool
	// mayAddFees is false if no choice costs a store its free shipping.
	mayAddFees bool

	best     *deduction
	bestRank rank
	// exhausted holds the sums of brand and store discounts with which no further choice can be better. Such a sum
	// settles the other discounts, and so the total, but for what is unused and the fees that they bring about.
	exhausted map[model.Money]bool
	stopped   bool
}

func newGroupSearch(c *cart, placed, open []use, goods subtotals) *groupSearch {
	s := &groupSearch{cart: c, open: open, goods: goods, exhausted: map[model.Money]bool{}}
	possible := slices.Clone(placed)
	for _, u := range open {
		options := c.usesOnEachGroup(u.coupon)
		s.options = append(s.options, options)
		for _, option := range options {
			option.times = option.timesThatFit(u.times)
			possible = append(possible, option)
		}
	}
	s.mayLeaveUnused = !c.bearsAll(possible)
	var mostOff model.Money
	for _, u := range possible {
		if u.times > 0 {
			mostOff = min(model.MaxTotal, mostOff+u.takes(u.base, c.task.Rounding))
		}
	}
	s.mayAddFees = c.mayLoseFreeShipping(goods, mostOff)
	return s
}

func (c *cart) usesOnEachGroup(coupon *model.Coupon) (uses []use) {
	seen := map[string]bool{}
	for _, h := range c.holdings {
		name, counts := coupon.Group(h.product)
		if counts && !seen[model.Fold(name)] {
			seen[model.Fold(name)] = true
			uses = append(uses, c.newUse(coupon, name, 0))
		}
	}
	return uses
}

// timesThatFit is how many of the times left the use's base can take.
func (u *use) timesThatFit(left int64) int64 {
	if u.coupon.Percent != nil {
		left = 1
	}
	if u.coupon.Threshold > 0 {
		left = min(left, int64(u.base/u.coupon.Threshold))
	}
	return left
}

// place spreads the times left of open use k over its options from firstOption on, and then the later uses.
// Adding a use never mends a fault, so a choice is given up as soon as it has one.
func (s *groupSearch) place(placed []use, k, firstOption int, left int64) {
	if s.stopped || !s.cart.goOn() {
		s.stopped = true
		return
	}
	discounts, refusal := s.cart.discounts(placed)
	if refusal != nil {
		return
	}
	if left == 0 && k+1 < len(s.open) {
		k++
		firstOption = 0
		left = s.open[k].times
	}
	offGroups, settled := s.finalGroupDiscount(discounts, k, left)
	if left == 0 {
		s.consider(s.cart.deduct(discounts), offGroups)
		return
	}
	for option := firstOption; option < len(s.options[k]); option++ {
		u := s.options[k][option]
		for u.times = u.timesThatFit(left); u.times > 0; u.times-- {
			if s.stopped || settled && s.exhausted[offGroups] {
				return
			}
			s.place(withUse(placed, u), k, option+1, left-u.times)
		}
	}
}

// finalGroupDiscount is what the brand and store coupons will come to, if that is settled.
func (s *groupSearch) finalGroupDiscount(discounts []discount, k int, left int64) (off model.Money, settled bool) {
	for _, d := range discounts {
		if !d.use.coupon.OnCart() {
			off += d.amount
		}
	}
	if left == 0 {
		return off, true
	}
	if !s.open[k].sameAnywhere() {
		return off, false
	}
	off += *s.open[k].coupon.Amount * model.Money(left)
	for _, u := range s.open[k+1:] {
		off += *u.coupon.Amount * model.Money(u.times)
	}
	return off, true
}

// consider weighs a whole choice, whose brand and store discounts come to offGroups.
func (s *groupSearch) consider(d deduction, offGroups model.Money) {
	total := s.cart.totalOf(s.goods, d)
	r := s.cart.rankOf(total)
	if s.best == nil || r.beats(s.bestRank) {
		s.best = &d
		s.bestRank = r
	}
	// With nothing unused and no fee added, this is the least total for that sum.
	isLeast := d.unused == 0 && (!s.mayAddFees || total == s.cart.totalOf(s.goods, deduction{borne: d.borne}))
	if isLeast && (!s.mayLeaveUnused && !s.mayAddFees || !s.cart.mayPreferMoreThan(total)) {
		s.exhausted[offGroups] = true
	}
}

// rank is how good a total is for the answer: first by the checks that it fails, then by the objective.
type rank struct {
	failures int
	// cost is negated where it is maximized.
	cost model.Money
}

func (r rank) beats(other rank) bool {
	if r.failures != other.failures {
		return r.failures < other.failures
	}
	return r.cost < other.cost
}

func (c *cart) rankOf(total model.Money) rank {
	r := rank{cost: total}
	if c.maximizesCost() {
		r.cost = -total
	}
	for _, check := range c.checkTotal(total) {
		if check.Failed() {
			r.failures++
		}
	}
	return r
}

func (c *cart) maximizesCost() bool {
	return slices.ContainsFunc(c.task.Objective, func(t model.Term) bool { return t.Name == model.TermCost && t.Sense == model.Maximize })
}

// mayPreferMoreThan reports whether a higher total could have a better rank.
func (c *cart) mayPreferMoreThan(total model.Money) bool {
	isHigher := func(wanted *model.Money) bool { return wanted != nil && *wanted > total }
	return c.maximizesCost() || isHigher(c.task.Budget.Min) || isHigher(c.plan.Total)
}
