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
	if slices.ContainsFunc(c.task.Objective, func(t model.Term) bool { return t.Name == model.TermCost && t.Sense == model.Maximize }) {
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

// chooser gives the uses that name no group their best groups, by trying them all.
type chooser struct {
	*cart
	// open are the uses without a group. Those whose discount depends on the group come first.
	open []use
	// groups lists, for each of them, a use on each group of the cart.
	groups [][]use
	rate   func(off model.Money) standing

	best     []model.Charge
	standing standing
	// tried holds the brand and store discounts that some valid choice has come to. That sum settles the total.
	tried   map[model.Money]bool
	stopped bool
}

// bestDiscounts prices the uses, with the best choice of groups where the answer has left them out.
func (c *cart) bestDiscounts(uses []use, rate func(off model.Money) standing) ([]model.Charge, string) {
	if fault := checkOwnership(uses); fault != "" {
		return nil, fault
	}
	ch := &chooser{cart: c, rate: rate, tried: map[model.Money]bool{}}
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
	charges, _, fault := c.discounts(placed)
	if fault != "" || len(ch.open) == 0 {
		return charges, fault
	}
	for _, u := range ch.open {
		ch.groups = append(ch.groups, c.groupsFor(u.Coupon))
	}
	switch ch.place(placed, 0, 0, ch.open[0].times); {
	case ch.stopped:
		return nil, cutShort
	case ch.best == nil:
		return nil, fmt.Sprintf("no choice of %s lets %v be used as often as stated, beside the others", ch.open[0].Scope, &ch.open[0])
	}
	return ch.best, ""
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
	charges, off, fault := ch.discounts(placed)
	if ch.stopped = ch.stopped || !ch.goOn(); fault != "" || ch.stopped {
		return
	}
	if left == 0 && k+1 < len(ch.open) {
		k, g, left = k+1, 0, ch.open[k+1].times
	}
	grouped, settled := ch.groupedDiscount(charges, k, left)
	if left == 0 {
		if standing := ch.rate(off); ch.best == nil || standing.better(ch.standing) {
			ch.best, ch.standing = charges, standing
		}
		ch.tried[grouped] = true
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
func (ch *chooser) groupedDiscount(charges []model.Charge, k int, left int64) (off model.Money, settled bool) {
	for _, charge := range charges {
		if charge.Group != "" {
			off -= charge.Amount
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
