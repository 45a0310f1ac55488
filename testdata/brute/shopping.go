package brute

import (
	"iter"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// slot is a coupon on one group.
type slot struct {
	*model.Coupon
	group   string
	members []int
}

type cart struct {
	task                      *model.Task
	slots                     []slot
	loose, packs, held, times []int
}

// odometer yields every list of numbers from 0 to their limits, in one slice.
func odometer(limits []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for counts := make([]int, len(limits)); yield(counts); {
			k := 0
			for ; k < len(counts) && counts[k] == limits[k]; k++ {
				counts[k] = 0
			}
			if k == len(counts) {
				return
			}
			counts[k]++
		}
	}
}

// carts needs a stock for every product where extras are allowed.
func carts(task *model.Task) iter.Seq[Candidate] {
	c := &cart{task: task, slots: slotsOf(task)}
	var units, packs, times []int
	wanted := 0
	for _, need := range task.Needs {
		wanted += need.Units()
	}
	for _, p := range task.Products {
		units = append(units, p.Stock.Or(max(wanted, 1)))
	}
	for _, b := range task.Bundles {
		packs = append(packs, b.Copies())
	}
	for _, s := range c.slots {
		times = append(times, s.Copies())
	}
	plan := c.plan
	return func(yield func(Candidate) bool) {
		for c.packs = range odometer(packs) {
			for c.loose = range odometer(units) {
				goodsHold := c.goodsHold(wanted)
				for c.times = range odometer(times) {
					if !yield(c.candidate(plan, goodsHold)) {
						return
					}
					if !goodsHold {
						break
					}
				}
			}
		}
	}
}

func (c *cart) candidate(plan func() *model.Plan, goodsHold bool) Candidate {
	if !goodsHold {
		return Candidate{Plan: plan}
	}
	total, ok := c.total()
	if !ok {
		return Candidate{Plan: plan}
	}
	return Candidate{Plan: plan, Valid: true, Values: c.measure(total)}
}

func slotsOf(task *model.Task) (slots []slot) {
	for i := range task.Coupons {
		from := len(slots)
		for p := range task.Products {
			if group, ok := task.Coupons[i].Group(&task.Products[p]); ok {
				k := slices.IndexFunc(slots[from:], func(s slot) bool { return s.group == model.Fold(group) })
				if k < 0 {
					k = len(slots) - from
					slots = append(slots, slot{Coupon: &task.Coupons[i], group: model.Fold(group)})
				}
				slots[from+k].members = append(slots[from+k].members, p)
			}
		}
	}
	return slots
}

func (c *cart) goodsHold(wanted int) bool {
	c.held = append(c.held[:0], c.loose...)
	units := 0
	for p := range c.task.Products {
		product := &c.task.Products[p]
		for b, bundle := range c.task.Bundles {
			c.held[p] += c.packs[b] * bundle.Items[product.ID]
		}
		units += c.held[p]
		if c.held[p] > product.Stock.Or(c.held[p]) || c.held[p] > 0 && !c.measurable(product) {
			return false
		}
	}
	for _, rule := range c.task.Exclusive {
		bought := 0
		for p := range c.task.Products {
			if c.held[p] > 0 && slices.Contains(rule.Products, c.task.Products[p].ID) {
				bought++
			}
		}
		if bought > 1 {
			return false
		}
	}
	return (c.task.Extras || units <= wanted) && c.serves(0, 0, slices.Clone(c.held), slices.Repeat([]int{-1}, len(c.held)))
}

func (c *cart) measurable(p *model.Product) bool {
	return !slices.ContainsFunc(c.task.Objective, func(t model.Term) bool {
		field, reads := t.Name.Field()
		_, known := p.Measure(field)
		return reads && !known
	})
}

// serves tries every way to give the units left to need n, which has got some, and to the later ones.
func (c *cart) serves(n, got int, left, owner []int) bool {
	if n == len(c.task.Needs) {
		return c.task.Extras || slices.Max(append(slices.Clip(left), 0)) == 0
	}
	need := &c.task.Needs[n]
	if (got == need.Units() || need.Optional) && c.serves(n+1, 0, left, owner) {
		return true
	}
	for p, before := range owner {
		if got < need.Units() && left[p] > 0 && need.Matches(&c.task.Products[p]) && (!c.task.Distinct || before < 0 || before == n) {
			left[p]--
			owner[p] = n
			ok := c.serves(n, got+1, left, owner)
			left[p]++
			owner[p] = before
			if ok {
				return true
			}
		}
	}
	return false
}

func (c *cart) spend(products []int) (sum model.Money) {
	for _, p := range products {
		sum += *c.task.Products[p].Price * model.Money(c.loose[p])
	}
	return sum
}

// discount is what the goods bear of their coupons.
func (c *cart) discount() (off model.Money, ok bool) {
	var used []int
	uses := map[string]int{}
	for k, s := range c.slots {
		if c.times[k] > 0 {
			used = append(used, k)
			uses[s.ID] += c.times[k]
		}
	}
	offs := make([]model.Money, len(c.slots))
	for _, onCart := range []bool{false, true} {
		earlier := off
		for _, k := range used {
			s, n := c.slots[k], model.Money(c.times[k])
			base := c.spend(s.members)
			if s.OnCart() != onCart {
				continue
			} else if c.task.Stacking == model.Sequential {
				base -= earlier
			}
			if base < max(1, n*s.Threshold) || uses[s.ID] > s.Copies() || s.Percent != nil && n > 1 ||
				slices.ContainsFunc(s.Excludes, func(id string) bool { return uses[id] > 0 }) {
				return 0, false
			}
			switch {
			case s.Percent == nil:
				offs[k] = min(base, n**s.Amount)
			case s.Cap == nil:
				offs[k] = share(base, *s.Percent)
			default:
				offs[k] = min(*s.Cap, share(base, *s.Percent))
			}
			off += offs[k]
		}
	}
	threshold := func(k int) model.Money { return model.Money(c.times[k]) * c.slots[k].Threshold }
	if c.task.Stacking != model.Sequential && c.task.Stacking != model.Independent && c.shortage(used, threshold) > 0 {
		return 0, false
	}
	return off - c.shortage(used, func(k int) model.Money { return offs[k] }), true
}

// share rounds down. It takes the base in two parts, so that no product overflows.
func share(base model.Money, percent model.Number) model.Money {
	const whole = model.Money(100 * model.One)
	return base/whole*model.Money(percent) + base%whole*model.Money(percent)/whole
}

// shortage is the most by which any set of the used slots asks for more than the price of its loose units. By Hall's
// theorem, the units can give all but that much.
func (c *cart) shortage(used []int, asks func(slot int) model.Money) (most model.Money) {
	var products []int
	for subset := 1; subset < 1<<len(used); subset++ {
		products = products[:0]
		var asked model.Money
		for bit, k := range used {
			if subset>>bit&1 == 1 {
				products = append(products, c.slots[k].members...)
				asked += asks(k)
			}
		}
		slices.Sort(products)
		most = max(most, asked-c.spend(slices.Compact(products)))
	}
	return most
}

func (c *cart) total() (model.Money, bool) {
	off, ok := c.discount()
	if !ok {
		return 0, false
	}
	var goods, fees model.Money
	subtotals := map[string]model.Money{}
	for p, product := range c.task.Products {
		if c.held[p] > 0 {
			subtotals[product.Store] += c.spend([]int{p})
		}
	}
	for b, bundle := range c.task.Bundles {
		if p := slices.IndexFunc(c.task.Products, func(p model.Product) bool { return bundle.Items[p.ID] > 0 }); c.packs[b] > 0 {
			subtotals[c.task.Products[p].Store] += *bundle.Price * model.Money(c.packs[b])
		}
	}
	for _, subtotal := range subtotals {
		goods += subtotal
	}
	for _, rule := range c.task.Shipping {
		if subtotal, visited := subtotals[rule.Store]; visited && (rule.FreeFrom == nil || subtotal < *rule.FreeFrom) {
			fees += *rule.Fee
		}
	}
	total := goods - off + fees
	return total, (c.task.Budget.Min == nil || total >= *c.task.Budget.Min) && (c.task.Budget.Max == nil || total <= *c.task.Budget.Max)
}

func (c *cart) measure(total model.Money) (values []model.Number) {
	for _, term := range c.task.Objective {
		var sum, slowest model.Number
		stores := map[string]bool{}
		for p := range c.task.Products {
			if field, _ := term.Name.Field(); c.held[p] > 0 {
				each, _ := c.task.Products[p].Measure(field)
				sum += each * model.Number(c.held[p])
				slowest = max(slowest, each)
				stores[c.task.Products[p].Store] = true
			}
		}
		switch term.Name {
		case model.TermCost:
			sum = total.Number()
		case model.TermStores:
			sum = model.Number(len(stores)) * model.One
		case model.TermDeliveryDays:
			sum = slowest
		default:
		}
		values = append(values, sum)
	}
	return values
}

func (c *cart) plan() *model.Plan {
	plan := &model.Plan{}
	for p, units := range c.loose {
		if units > 0 {
			plan.Items = append(plan.Items, model.Item{Product: c.task.Products[p].ID, Quantity: model.Count(units)})
		}
	}
	for b, packs := range c.packs {
		if packs > 0 {
			plan.Bundles = append(plan.Bundles, model.BundleUse{Bundle: c.task.Bundles[b].ID, Count: model.Count(packs)})
		}
	}
	for k, s := range c.slots {
		if c.times[k] > 0 {
			plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: s.ID, Group: s.group, Count: model.Count(c.times[k])})
		}
	}
	return plan
}
