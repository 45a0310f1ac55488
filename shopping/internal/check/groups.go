package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// standing is how good a total is for the answer: first by the checks that it fails, then by the objective.
type standing struct {
	failures int
	cost     model.Money
}

func (s standing) better(other standing) bool {
	return cmp.Or(cmp.Compare(s.failures, other.failures), cmp.Compare(s.cost, other.cost)) < 0
}

func (c *cart) rate(total model.Money, stated *model.Money) standing {
	s := standing{cost: total}
	if c.maximizesCost() {
		s.cost = -total
	}
	budget := model.Inspection{Total: total}
	budget.RecordBudget(c.task, stated)
	for _, check := range budget.Checks {
		if check.Failed() {
			s.failures++
		}
	}
	return s
}

func (c *cart) maximizesCost() bool {
	return slices.ContainsFunc(c.task.Objective, func(t model.Term) bool { return t.Name == model.TermCost && t.Sense == model.Maximize })
}

// chooser gives the uses that name no group their best groups, by trying them all.
type chooser struct {
	*cart
	// open are the uses without a group. Those whose discount depends on the group come first.
	open []use
	// groups lists, for each of them, a use on each group of the cart.
	groups [][]use
	// gross is the total before discounts, and stated the answer's own total, or nil.
	gross  model.Money
	stated *model.Money
	// mayLeaveUnused is false if the goods bear all the discounts of every choice.
	mayLeaveUnused bool

	best     *deduction
	standing standing
	// tried holds the sums of brand and store discounts with which no further choice can be better. Such a sum settles
	// the other discounts, and so the total, but for what is unused.
	tried   map[model.Money]bool
	stopped bool
}

// bestDeduction prices the uses, with the best choice of groups where the answer has left them out.
func (c *cart) bestDeduction(uses []use, gross model.Money, stated *model.Money) (deduction, string) {
	if fault := checkOwnership(uses); fault != "" {
		return deduction{}, fault
	}
	ch := &chooser{cart: c, gross: gross, stated: stated, tried: map[model.Money]bool{}}
	var placed []use
	for _, u := range uses {
		switch {
		case !u.ungrouped():
			placed = append(placed, u)
		case u.sameAnywhere():
			ch.open = append(ch.open, u)
		default:
			ch.open = slices.Insert(ch.open, 0, u)
		}
	}
	discounts, fault := c.discounts(placed)
	if fault != "" || len(ch.open) == 0 {
		return c.deduct(discounts), fault
	}
	possible := slices.Clone(placed)
	for _, u := range ch.open {
		groups := c.groupsFor(u.Coupon)
		ch.groups = append(ch.groups, groups)
		for _, onGroup := range groups {
			onGroup.times = onGroup.mostTimes(u.times)
			possible = append(possible, onGroup)
		}
	}
	ch.mayLeaveUnused = !c.bearsAll(possible)
	switch ch.place(placed, 0, 0, ch.open[0].times); {
	case ch.stopped:
		return deduction{}, cutShort
	case ch.best == nil:
		return deduction{}, fmt.Sprintf("no choice of %s lets %v be used as often as stated, beside the others", ch.open[0].Scope, &ch.open[0])
	}
	return *ch.best, ""
}

// sameAnywhere holds for an amount that no valid base can cut short.
func (u *use) sameAnywhere() bool { return u.Amount != nil && *u.Amount <= u.Threshold }

func (c *cart) groupsFor(coupon *model.Coupon) (groups []use) {
	seen := map[string]bool{}
	for _, l := range c.lines {
		if name, ok := coupon.Group(l.Product); ok && !seen[model.Fold(name)] {
			seen[model.Fold(name)] = true
			groups = append(groups, c.use(coupon, name, 0))
		}
	}
	return groups
}

// place spreads the times left of open use k over its groups from g on, and then the later uses.
// Adding a use never mends a fault, so a choice is given up as soon as it has one.
func (ch *chooser) place(placed []use, k, g int, left int64) {
	discounts, fault := ch.discounts(placed)
	if ch.stopped = ch.stopped || !ch.goOn(); fault != "" || ch.stopped {
		return
	}
	if left == 0 && k+1 < len(ch.open) {
		k, g, left = k+1, 0, ch.open[k+1].times
	}
	grouped, settled := ch.groupedDiscount(discounts, k, left)
	if left == 0 {
		ch.consider(ch.deduct(discounts), grouped)
		return
	}
	for ; g < len(ch.groups[k]); g++ {
		u := ch.groups[k][g]
		for u.times = u.mostTimes(left); u.times > 0; u.times-- {
			if ch.stopped || settled && ch.tried[grouped] {
				return
			}
			ch.place(add(placed, u), k, g+1, left-u.times)
		}
	}
}

// consider weighs a whole choice, whose brand and store discounts come to grouped.
func (ch *chooser) consider(d deduction, grouped model.Money) {
	total := ch.gross - d.borne
	standing := ch.rate(total, ch.stated)
	if ch.best == nil || standing.better(ch.standing) {
		ch.best, ch.standing = &d, standing
	}
	// With nothing unused, this is the least total for that sum.
	if d.unused == 0 && (!ch.mayLeaveUnused || !ch.mayPreferMoreThan(total)) {
		ch.tried[grouped] = true
	}
}

// mayPreferMoreThan reports whether a higher total could have a better standing.
func (ch *chooser) mayPreferMoreThan(total model.Money) bool {
	isHigher := func(wanted *model.Money) bool { return wanted != nil && *wanted > total }
	return ch.maximizesCost() || isHigher(ch.task.Budget.Min) || isHigher(ch.stated)
}

func (u *use) mostTimes(left int64) int64 {
	if u.Percent != nil {
		left = 1
	}
	if u.Threshold > 0 {
		left = min(left, int64(u.base/u.Threshold))
	}
	return left
}

// groupedDiscount is what the brand and store coupons will come to, if that is settled.
func (ch *chooser) groupedDiscount(discounts []discount, k int, left int64) (off model.Money, settled bool) {
	for _, d := range discounts {
		if !d.OnCart() {
			off += d.amount
		}
	}
	if left == 0 || !ch.open[k].sameAnywhere() {
		return off, left == 0
	}
	off += *ch.open[k].Amount * model.Money(left)
	for _, u := range ch.open[k+1:] {
		off += *u.Amount * model.Money(u.times)
	}
	return off, true
}
