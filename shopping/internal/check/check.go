// Package check is the definition of a valid cart. It shares no code with the search.
package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Checker inspects carts for one task. It is safe for concurrent use.
type Checker struct {
	task                       *model.Task
	products, bundles, coupons map[string]int
}

// New indexes a valid task.
func New(task *model.Task) *Checker {
	c := &Checker{task, make(map[string]int, len(task.Products)), map[string]int{}, map[string]int{}}
	for i := range task.Products {
		c.products[task.Products[i].ID] = i
	}
	for i := range task.Bundles {
		c.bundles[task.Bundles[i].ID] = i
	}
	for i := range task.Coupons {
		c.coupons[task.Coupons[i].ID] = i
	}
	return c
}

// line is all that a cart holds of one product.
type line struct {
	*model.Product
	loose, held int64
}

func (l *line) spend() model.Money { return *l.Price * model.Money(l.loose) }

// cart is a plan with its names looked up and its repeated lines added together.
type cart struct {
	*Checker
	lines []line
	// packs counts the bundles bought, by their index.
	packs map[int]int64
	// unnamed are the things that the task does not have.
	unnamed model.Faults
	// goOn is asked during the two checks that have to search.
	goOn func() bool
}

// Inspect checks a well-formed plan. A check that goOn cuts short is left open.
func (c *Checker) Inspect(plan *model.Plan, goOn func() bool) model.Inspection {
	var in model.Inspection
	cart, ok := c.read(plan, goOn)
	if !ok {
		in.Record("size", model.LayerFormat, fmt.Sprintf("the cart is too large to add up; the limit is %v", model.MaxTotal))
		return in
	}
	uses := cart.readCoupons(plan.Coupons)
	in.Record("names", model.LayerInformation, cart.unnamed.String())
	serving := cart.serve()
	in.Record("unknowns", model.LayerInformation, cart.reliesOnUnknown(serving))
	cart.checkStock(&in)
	serving.record(&in)
	cart.checkExclusive(&in)
	cart.checkout(&in, uses, plan.Total)
	in.Values = cart.measure(in.Total)
	return in
}

// read is not ok for a cart whose sums could overflow.
func (c *Checker) read(plan *model.Plan, goOn func() bool) (*cart, bool) {
	cart := &cart{Checker: c, packs: map[int]int64{}, goOn: goOn}
	lines := map[int]line{}
	var goods, units float64
	add := func(product int, loose, packed int64) {
		l := lines[product]
		lines[product] = line{&c.task.Products[product], l.loose + loose, l.held + loose + packed}
	}
	for _, item := range plan.Items {
		if i, ok := c.products[item.Product]; ok {
			add(i, item.Quantity.OrOne(), 0)
			units += float64(item.Quantity.OrOne())
			goods += float64(*c.task.Products[i].Price) * float64(item.Quantity.OrOne())
		} else {
			cart.unnamed.Addf("there is no product %q", item.Product)
		}
	}
	for _, use := range plan.Bundles {
		i, ok := c.bundles[use.Bundle]
		if !ok {
			cart.unnamed.Addf("there is no bundle %q", use.Bundle)
			continue
		}
		cart.packs[i] += use.Count.OrOne()
		goods += float64(*c.task.Bundles[i].Price) * float64(use.Count.OrOne())
		for id, each := range c.task.Bundles[i].Items {
			add(c.products[id], 0, int64(each)*use.Count.OrOne())
			units += float64(each) * float64(use.Count.OrOne())
		}
	}
	for _, i := range slices.Sorted(maps.Keys(lines)) {
		cart.lines = append(cart.lines, lines[i])
	}
	return cart, max(goods, units) <= float64(model.MaxTotal) && cart.sumsFit()
}

func (c *cart) sumsFit() bool {
	for _, term := range c.task.Objective {
		field, ok := term.Name.Field()
		var size float64
		for i := 0; ok && term.Name != model.TermDeliveryDays && i < len(c.lines); i++ {
			each, _ := c.lines[i].Measure(field)
			size += float64(max(each, -each)) * float64(c.lines[i].held)
		}
		if size > float64(model.MaxTotal.Number()) {
			return false
		}
	}
	return true
}

func (c *cart) reliesOnUnknown(s *serving) string {
	var faults model.Faults
	for _, l := range c.lines {
		if l.Stock.IsUnknown() {
			faults.Addf("the stock of %q is unknown", l.ID)
		}
		for _, term := range c.task.Objective {
			if field, ok := term.Name.Field(); ok {
				if _, known := l.Measure(field); !known {
					faults.Addf("the %s of %q is unknown, and the objective counts it", field, l.ID)
				}
			}
		}
	}
	for _, doubt := range s.doubts {
		faults.Addf("%s", doubt)
	}
	return faults.String()
}

func (c *cart) checkStock(in *model.Inspection) {
	var faults model.Faults
	for _, l := range c.lines {
		if l.Stock != nil && !l.Stock.Unknown && l.held > int64(l.Stock.Value) {
			faults.Addf("the cart holds %d of %q, and the stock is %d", l.held, l.ID, l.Stock.Value)
		}
	}
	for i := range c.task.Bundles {
		if b := &c.task.Bundles[i]; c.packs[i] > int64(b.Copies()) {
			faults.Addf("the cart holds %d of bundle %q, and the limit is %d", c.packs[i], b.ID, b.Copies())
		}
	}
	in.Record("stock", model.LayerLocal, faults.String())
}

func (c *cart) checkExclusive(in *model.Inspection) {
	for _, rule := range c.task.Exclusive {
		var held []string
		for _, l := range c.lines {
			if slices.Contains(rule.Products, l.ID) {
				held = append(held, l.ID)
			}
		}
		fault := ""
		if len(held) > 1 {
			fault = fmt.Sprintf("the cart holds %q, and may hold only one of them", held)
		}
		in.Record("exclusive."+rule.ID, model.LayerGlobal, fault)
	}
}

// checkout bills the cart: total = goods − the discounts that they bear + shipping.
func (c *cart) checkout(in *model.Inspection, uses []use, stated *model.Money) {
	subtotals := map[string]model.Money{}
	for _, l := range c.lines {
		subtotals[model.Fold(l.Store)] += l.spend()
		if l.loose > 0 {
			in.Charge(model.Charge{Kind: model.ChargeItem, Name: l.ID, Count: model.Count(l.loose), Amount: l.spend()})
		}
	}
	for _, i := range slices.Sorted(maps.Keys(c.packs)) {
		b := &c.task.Bundles[i]
		price := *b.Price * model.Money(c.packs[i])
		in.Charge(model.Charge{Kind: model.ChargeBundle, Name: b.ID, Count: model.Count(c.packs[i]), Amount: price})
		for id := range b.Items { // any one tells the store
			subtotals[model.Fold(c.task.Products[c.products[id]].Store)] += price
			break
		}
	}
	var fees []model.Charge
	var shipping model.Money
	for _, rule := range c.task.Shipping {
		if subtotal, visited := subtotals[model.Fold(rule.Store)]; visited && (rule.FreeFrom == nil || subtotal < *rule.FreeFrom) {
			fees = append(fees, model.Charge{Kind: model.ChargeShipping, Name: rule.Store, Amount: *rule.Fee})
			shipping += *rule.Fee
		}
	}
	deduction, fault := c.bestDeduction(uses, in.Total+shipping, stated)
	in.Record("coupons", model.LayerGlobal, fault)
	deduction.charge(in)
	for _, fee := range fees {
		in.Charge(fee)
	}
	from := len(in.Checks) - 1
	if in.RecordBudget(c.task, stated); fault == cutShort {
		reopen(in, from)
	}
}

// cutShort is the fault of a check whose search was stopped.
const cutShort = "cut short"

// reopen leaves the last checks open.
func reopen(in *model.Inspection, from int) {
	last := slices.Clone(in.Checks[from:])
	in.Checks = in.Checks[:from]
	for _, check := range last {
		in.LeaveOpen(check.ID, check.Layer)
	}
}

func (c *cart) measure(total model.Money) []model.Number {
	values := make([]model.Number, len(c.task.Objective))
	for k, term := range c.task.Objective {
		field, _ := term.Name.Field()
		stores := map[string]bool{}
		for _, l := range c.lines {
			switch term.Name {
			case model.TermCost, model.TermChanges:
			case model.TermStores:
				stores[model.Fold(l.Store)] = true
				values[k] = model.Number(len(stores)) * model.One
			case model.TermDeliveryDays:
				days, _ := l.Measure(field)
				values[k] = max(values[k], days)
			default:
				each, _ := l.Measure(field)
				values[k] += each * model.Number(l.held)
			}
		}
		switch term.Name {
		case model.TermCost:
			values[k] = total.Number()
		case model.TermChanges:
			values[k] = c.changes()
		default:
		}
	}
	return values
}

// changes counts the loose units and the bundles that a replan has added or dropped, of those that the task has.
func (c *cart) changes() (sum model.Number) {
	kept, rest := c.task.Past.Kept, c.task.Past.Rest
	old, _ := c.read(&model.Plan{Items: slices.Concat(kept.Items, rest.Items), Bundles: slices.Concat(kept.Bundles, rest.Bundles)}, nil)
	more := map[[2]int]int64{}
	for sign, cart := range map[int64]*cart{1: c, -1: old} {
		for _, l := range cart.lines {
			more[[2]int{0, c.products[l.ID]}] += sign * l.loose
		}
		for b, count := range cart.packs {
			more[[2]int{1, b}] += sign * count
		}
	}
	for _, units := range more {
		sum += model.Number(max(units, -units)) * model.One
	}
	return sum
}
