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
	task  *model.Task
	slots []slot
	// pricing has each product's rule, or the zero one.
	pricing []model.Pricing
	// sides are the mins, the maxes and the terms of the limits.
	sides []shares
	// amounts says what a unit of each product counts toward each need, and 0 if it cannot serve it.
	amounts [][]model.Number
	// elastic marks those of the amounts that are at their best.
	elastic [][]bool
	// A loose unit of these products meets the whole budget, or its min.
	waiveBudget, waiveMin []int
	// wanted is how much each need takes.
	wanted []model.QuantityRange
	// measures has each product's field for each term, and unmeasurable marks those of which one is unknown.
	measures     [][]model.Number
	unmeasurable []bool
	faulty       bool

	loose, held, times []int
	// packs has what is bought of each bundle.
	packs []pack
	// left and owner are the scratch of goodsHold, used and offs that of discount, and inBases that of shortage.
	left, owner, used []int
	offs              []model.Money
	inBases           []bool
}

func newCart(task *model.Task) *cart {
	c := &cart{task: task, slots: slotsOf(task), pricing: make([]model.Pricing, len(task.Products)), packs: make([]pack, len(task.Bundles))}
	for _, rule := range task.Pricing {
		c.pricing[slices.IndexFunc(task.Products, func(p model.Product) bool { return p.ID == rule.Product })] = rule
	}
	for n := range task.Needs {
		amounts, elastic := make([]model.Number, len(task.Products)), make([]bool, len(task.Products))
		for p := range task.Products {
			if task.Needs[n].Matches(&task.Products[p]) {
				amounts[p] = task.Needs[n].AmountOf(&task.Products[p])
				stated, _ := task.Products[p].Measure(task.Needs[n].Measure)
				elastic[p] = task.Needs[n].Measure != "" && stated == 0
			}
		}
		c.amounts = append(c.amounts, amounts)
		c.elastic = append(c.elastic, elastic)
		c.wanted = append(c.wanted, task.Needs[n].Wanted())
	}
	c.owner = slices.Repeat([]int{-1}, len(task.Products))
	c.offs = make([]model.Money, len(c.slots))
	c.inBases = make([]bool, len(task.Products))
	c.readMeasures()
	c.readLimits()
	c.readWaivers()
	return c
}

func (c *cart) readMeasures() {
	c.unmeasurable = make([]bool, len(c.task.Products))
	for _, term := range c.task.Objective {
		field, reads := term.Name.Field()
		measures := make([]model.Number, len(c.task.Products))
		for p := range measures {
			each, known := c.task.Products[p].Measure(field)
			measures[p] = each
			c.unmeasurable[p] = c.unmeasurable[p] || reads && !known
		}
		c.measures = append(c.measures, measures)
	}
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

// endless is the most units of a need without a max.
const endless = 1 << 20

// mostUnits is how many units the needs can take.
func (c *cart) mostUnits() (units int) {
	for n, need := range c.task.Needs {
		most := need.Wanted().Max
		if most == nil {
			return endless
		}
		least := model.One
		if need.Measure != "" {
			least = *most
		}
		for _, amount := range c.amounts[n] {
			if amount > 0 {
				least = min(least, amount)
			}
		}
		units += int(*most / least)
	}
	return units
}

// all needs a stock for every product of an order that is open-ended, and for each whose measure is at its best.
func (c *cart) all(yield func(Candidate) bool) {
	var units, choices []int
	wanted := c.mostUnits()
	for _, p := range c.task.Products {
		units = append(units, p.Stock.Or(max(wanted, 1)))
	}
	if slices.ContainsFunc(c.elastic, func(marks []bool) bool { return slices.Contains(marks, true) }) {
		wanted = endless
	}
	packs := make([][]pack, len(c.packs))
	for b := range packs {
		packs[b] = packsOf(c.task, &c.task.Bundles[b], units)
		choices = append(choices, len(packs[b])-1)
	}
	times := make([]int, len(c.slots))
	plan := c.plan
	for chosen := range odometer(choices) {
		for b, k := range chosen {
			c.packs[b] = packs[b][k]
		}
		for c.loose = range odometer(c.leftBySets(units)) {
			goodsHold := c.goodsHold(wanted)
			if !goodsHold && !c.faulty {
				continue
			}
			for k := range times {
				times[k] = c.mostTimes(k)
			}
			for c.times = range odometer(times) {
				if candidate := c.candidate(plan, goodsHold); (candidate.Valid || c.faulty) && !yield(candidate) {
					return
				}
				if !goodsHold {
					break
				}
			}
		}
	}
}

// mostTimes is how often to try a slot. Only a faulty cart uses one more often than its whole base allows.
func (c *cart) mostTimes(k int) int {
	s := c.slots[k]
	times := s.Copies()
	for base := c.spend(s.members); !c.faulty && times > 0 && !s.allows(times, base); {
		times--
	}
	return times
}

// allows reports whether a base is enough for so many uses.
func (s slot) allows(times int, base model.Money) bool {
	return base >= max(1, model.Money(times)*s.Threshold) && (s.Percent == nil || times == 1)
}

func carts(task *model.Task, s scope) iter.Seq[Candidate] {
	c := newCart(task)
	c.faulty = s.faulty
	return c.all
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
		for _, pack := range c.packs {
			c.held[p] += pack.units[p]
		}
		units += c.held[p]
		if c.held[p] > product.Stock.Or(c.held[p]) || c.held[p] > 0 && c.unmeasurable[p] {
			return false
		}
		if !c.keepsPricing(p) || product.PriceUnknown && c.paysPriceOf(p) {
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
	c.left = append(c.left[:0], c.held...)
	return (c.task.Extras || units <= wanted) && c.reachesMinOrders() && c.keepsLimits() && c.serves(0, 0, portion{}, c.left, c.owner)
}

// portion is what a need has got toward its min, and toward its max.
type portion struct{ towardMin, towardMax model.Number }

// serves tries every way to give the units left to need n, from some product on, and to the later needs.
func (c *cart) serves(n, from int, got portion, left, owner []int) bool {
	if n == len(c.task.Needs) {
		return c.task.Extras || !slices.ContainsFunc(left, func(units int) bool { return units > 0 })
	}
	need := &c.task.Needs[n]
	wanted := c.wanted[n]
	if (got.towardMin >= wanted.Min || need.Optional) && c.serves(n+1, 0, portion{}, left, owner) {
		return true
	}
	for p := from; p < len(left); p++ {
		before, amount := owner[p], c.amounts[n][p]
		more := portion{got.towardMin + amount, got.towardMax + amount}
		if c.elastic[n][p] {
			more.towardMax = got.towardMax
		}
		fits := amount > 0 && (wanted.Max == nil || more.towardMax <= *wanted.Max)
		if fits && left[p] > 0 && (!c.task.Distinct || before < 0 || before == n) {
			left[p]--
			owner[p] = n
			ok := c.serves(n, p, more, left, owner)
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
		price, _ := c.unitPrice(p)
		sum += price * model.Money(c.loose[p])
	}
	return sum
}

// usesOf counts those of a coupon on all its groups.
func (c *cart) usesOf(id string) (uses int) {
	for _, k := range c.used {
		if c.slots[k].ID == id {
			uses += c.times[k]
		}
	}
	return uses
}

// discount is what the goods bear of their coupons, and offs what each slot takes off by itself, until the next call.
func (c *cart) discount() (off model.Money, offs []model.Money, ok bool) {
	c.used = c.used[:0]
	for k, times := range c.times {
		if times > 0 {
			c.used = append(c.used, k)
		}
	}
	used, offs := c.used, c.offs
	clear(offs)
	for _, onCart := range []bool{false, true} {
		earlier := off
		for _, k := range used {
			s, n := c.slots[k], model.Money(c.times[k])
			if s.OnCart() != onCart {
				continue
			}
			base := c.spend(s.members)
			if c.task.Stacking == model.Sequential {
				base -= earlier
			}
			if !s.allows(c.times[k], base) || c.usesOf(s.ID) > s.Copies() || slices.ContainsFunc(s.Excludes, func(id string) bool { return c.usesOf(id) > 0 }) {
				return 0, nil, false
			}
			switch {
			case s.Percent == nil:
				offs[k] = min(base, n**s.Amount)
			case s.Cap == nil:
				offs[k] = min(base, share(base, *s.Percent, c.task.Rounding))
			default:
				offs[k] = min(base, *s.Cap, share(base, *s.Percent, c.task.Rounding))
			}
			off += offs[k]
		}
	}
	threshold := func(k int) model.Money { return model.Money(c.times[k]) * c.slots[k].Threshold }
	if c.task.Stacking != model.Sequential && c.task.Stacking != model.Independent && c.shortage(used, threshold) > 0 {
		return 0, nil, false
	}
	return off - c.shortage(used, func(k int) model.Money { return offs[k] }), offs, true
}

// share is a rounded percentage. It takes the base in two parts, so that no product overflows.
func share(base model.Money, percent model.Number, rounding model.Rounding) model.Money {
	const whole = model.Money(100 * model.One)
	halfCents := 2*(base/whole)*model.Money(percent) + 2*(base%whole)*model.Money(percent)/whole
	unit := model.Cent
	if rounding.Unit != nil {
		unit = *rounding.Unit
	}
	if rounding.Mode == model.RoundHalfUp {
		halfCents += unit
	}
	return halfCents / (2 * unit) * unit
}

// shortage is the most by which any set of the used slots asks for more than the price of its loose units. By Hall's
// theorem, the units can give all but that much.
func (c *cart) shortage(used []int, asks func(slot int) model.Money) (most model.Money) {
	for subset := 1; subset < 1<<len(used); subset++ {
		clear(c.inBases)
		var short model.Money
		for bit, k := range used {
			if subset>>bit&1 == 0 {
				continue
			}
			short += asks(k)
			for _, p := range c.slots[k].members {
				if !c.inBases[p] {
					short -= c.spend([]int{p})
				}
				c.inBases[p] = true
			}
		}
		most = max(most, short)
	}
	return most
}

func (c *cart) total() (model.Money, bool) {
	off, offs, ok := c.discount()
	if !ok {
		return 0, false
	}
	total := -off
	for p := range c.loose {
		total += c.spend([]int{p})
	}
	for _, pack := range c.packs {
		for _, price := range pack.prices {
			total += price
		}
	}
	for _, rule := range c.task.Shipping {
		subtotal, visited := c.subtotal(rule.Store)
		if rule.AfterCoupons {
			subtotal = max(0, subtotal-c.offAt(rule.Store, offs))
		}
		isThere := func(store string) bool { return store == rule.Store }
		if visited && (rule.FreeFrom == nil || subtotal < *rule.FreeFrom && !c.paysPriceAtBest(isThere)) {
			total += *rule.Fee
		}
	}
	budget := c.task.Budget
	isEnough := budget.Min == nil || total >= *budget.Min || c.paysPriceAtBest(func(string) bool { return true }) || c.hasLoose(c.waiveMin)
	return total, isEnough && (budget.Max == nil || total <= *budget.Max) || c.hasLoose(c.waiveBudget)
}

func (c *cart) measure(total model.Money) (values []model.Number) {
	values = slices.Grow(values, len(c.task.Objective))
	for k, term := range c.task.Objective {
		var sum, slowest model.Number
		for p, each := range c.measures[k] {
			if c.held[p] > 0 {
				sum += each * model.Number(c.held[p])
				slowest = max(slowest, each)
			}
		}
		switch term.Name {
		case model.TermCost:
			sum = total.Number()
		case model.TermStores:
			sum = model.Number(c.countStores()) * model.One
		case model.TermDeliveryDays:
			sum = slowest
		default:
			if side, ok := c.task.LimitSideOf(term); ok {
				sum = c.sides[slices.IndexFunc(c.sides, func(s shares) bool { return s.LimitSide == side })].value(c.held, "")
			}
		}
		values = append(values, sum)
	}
	return values
}

func (c *cart) countStores() int {
	stores := map[string]bool{}
	for p, units := range c.held {
		if units > 0 {
			stores[c.task.Products[p].Store] = true
		}
	}
	return len(stores)
}

func (c *cart) plan() *model.Plan {
	plan := &model.Plan{}
	for p, units := range c.loose {
		if units > 0 {
			plan.Items = append(plan.Items, model.Item{Product: c.task.Products[p].ID, Quantity: model.Count(units)})
		}
	}
	for b, pack := range c.packs {
		if pack.count > 0 {
			plan.Bundles = append(plan.Bundles, pack.line(c.task, &c.task.Bundles[b]))
		}
	}
	for k, s := range c.slots {
		if c.times[k] > 0 {
			plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: s.ID, Group: s.group, Count: model.Count(c.times[k])})
		}
	}
	return plan
}
