package shopping

import (
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping/internal/check"
	"github.com/planoracle/planoracle/solver"
)

// settlement is an order that is being replanned, restated so that what has been bought is valid at the price that was
// paid. The checker and the search then treat it as any other order.
type settlement struct {
	// task is the settled one. It has the stock that the done lines took, and a budget that allows for the amendments.
	task *model.Task
	// today prices goods as the stated task does.
	today *check.Checker
	// kept are the lines that every cart has, as they were stated.
	kept []model.Line
	// doneItems and doneBundles count the kept lines that have been bought.
	doneItems, doneBundles int
	// held counts the done units of each product, loose or bundled.
	held map[string]int
	// What is done and has changed its price keeps the old one. aliases has the id under which it is sold from now on.
	aliases map[article]string
	// withdrawn are the done bundles that the task no longer has.
	withdrawn []string
	// doneSets are the lines of the bundles that stand for the done sets.
	doneSets []model.BundleUse
	// paid has the true charge for each article that stands for done lines. The zero one leaves it off the bill.
	paid map[article]model.Charge
	// isPaid is set once a coupon is done. The discounts and fees then stand as they are.
	isPaid bool
	// amendments turn the settled task's bill into the true one. amended is their sum, and the cents that no
	// unit's price can hold.
	amendments []model.Charge
	amended    model.Money
}

// article is a product or a bundle.
type article struct {
	kind model.ChargeKind
	id   string
}

func settle(stated *model.Task) *settlement {
	task, past := *stated, *stated.Past
	task.Past = &past
	task.Products = slices.Clone(task.Products)
	task.Bundles = slices.Clone(task.Bundles)
	task.Pricing = slices.Clone(task.Pricing)
	task.Needs = slices.Clip(task.Needs)

	s := &settlement{task: &task, kept: past.Kept.Lines(), held: map[string]int{}, aliases: map[article]string{}, paid: map[article]model.Charge{}}
	s.today = check.New(&model.Task{Order: model.Order{Products: stated.Products, Bundles: stated.Bundles, Pricing: stated.Pricing}})
	s.doneItems = min(past.Done, len(past.Kept.Items))
	s.doneBundles = min(past.Done-s.doneItems, len(past.Kept.Bundles))
	s.isPaid = past.Done > s.doneItems+s.doneBundles
	s.settleItems(past.Kept.Items[:s.doneItems])
	s.settleBundles(past.Kept.Bundles[:s.doneBundles])
	if s.isPaid {
		s.settlePayment()
	}
	s.allowHeldUnits()
	s.allowHeldTogether()
	s.allowSmallOrders()
	s.settleLimits()

	past.Kept = s.settledPlan(past.Kept)
	past.Rest = s.withAliases(past.Rest, 0, 0)
	if least := task.Budget.Min; least != nil {
		task.Budget.Min = new(max(0, *least-s.amended))
	}
	if most := task.Budget.Max; most != nil {
		task.Budget.Max = new(*most - s.amended)
	}
	return s
}

// paidFor is what the old bill asked for the first so many of something. It is 0, and not known, if the bill does not say.
func (s *settlement) paidFor(kind model.ChargeKind, name string, count int) (paid model.Money, known bool) {
	left := model.Money(count)
	var each model.Money
	for _, charge := range s.task.Past.Charges {
		if charge.Kind != kind || charge.Name != name || charge.Amount < 0 || charge.Count < 0 {
			continue
		}
		known = true
		billed := model.Money(charge.Count.OrOne())
		each = charge.Amount / billed
		if billed > left {
			break
		}
		paid += charge.Amount
		left -= billed
	}
	return paid + each*left, known
}

// settlePrice gives the price of each of some done units or copies, and keeps what was paid for them all.
func (s *settlement) settlePrice(kind model.ChargeKind, id string, count int, paid model.Money) *model.Money {
	s.paid[article{kind, id}] = model.Charge{Kind: kind, Name: id, Count: model.Count(count), Amount: paid}
	s.amended += paid % model.Money(count)
	return new(paid / model.Money(count))
}

func (s *settlement) amend(charge model.Charge) {
	s.amendments = append(s.amendments, charge)
	s.amended += charge.Amount
}

// findProduct gives a product's index in the settled task, or -1.
func (s *settlement) findProduct(id string) int {
	return slices.IndexFunc(s.task.Products, func(p model.Product) bool { return p.ID == id })
}

// findBundle does so for a bundle.
func (s *settlement) findBundle(id string) int {
	return slices.IndexFunc(s.task.Bundles, func(b model.Bundle) bool { return b.ID == id })
}

// newAlias gives something the id under which it is sold from now on.
func (s *settlement) newAlias(kind model.ChargeKind, id string, find func(id string) int) string {
	s.aliases[article{kind, id}] = freeID(id, find)
	return s.aliases[article{kind, id}]
}

// freeID adds spaces to an id until find does not know it. Tests ignore outer spaces, so it passes the same ones.
func freeID(id string, find func(id string) int) string {
	for find(id) >= 0 {
		id += " "
	}
	return id
}

// currentID is the id under which something is sold from now on.
func (s *settlement) currentID(kind model.ChargeKind, id string) string {
	if alias, ok := s.aliases[article{kind, id}]; ok {
		return alias
	}
	return id
}

// statedID undoes currentID.
func (s *settlement) statedID(kind model.ChargeKind, id string) string {
	for stated, alias := range s.aliases {
		if stated.kind == kind && alias == id {
			return stated.id
		}
	}
	return id
}

func (s *settlement) settleItems(done []model.Item) {
	for _, item := range done {
		s.held[item.Product] += int(item.Quantity.OrOne())
	}
	for _, id := range slices.Sorted(maps.Keys(s.held)) {
		s.settleProduct(id, s.held[id])
	}
}

// settleProduct has done units count, toward tests and coupons too, at the price that they were bought at. Under pricing
// they are a purchase of their own, so that no further unit changes that.
func (s *settlement) settleProduct(id string, units int) {
	task := s.task
	paid, isBilled := s.paidFor(model.ChargeItem, id, units)
	i := s.findProduct(id)
	if i < 0 { // the need that it served has been lowered instead
		task.Products = append(task.Products, model.Product{ID: id, Price: s.settlePrice(model.ChargeItem, id, units, paid), Stock: model.Known(units)})
		s.allowAsExtras(id, units)
		return
	}
	price, isPriced := s.today.Price(&model.Plan{Items: []model.Item{{Product: id, Quantity: model.Count(units)}}})
	if !isBilled {
		paid = price
	}
	rule := slices.IndexFunc(task.Pricing, func(rule model.Pricing) bool { return rule.Product == id })
	hasChanged := paid != price || isBilled && !isPriced
	if !hasChanged && rule < 0 {
		return
	}
	today := task.Products[i]
	today.ID = s.newAlias(model.ChargeItem, id, s.findProduct)
	if today.Stock != nil && !today.Stock.Unknown {
		today.Stock = model.Known(max(0, today.Stock.Value-units))
	}
	if rule >= 0 {
		task.Pricing[rule].Product = today.ID
	}
	done := &task.Products[i]
	done.Stock = model.Known(units)
	switch {
	case hasChanged:
		done.Price = s.settlePrice(model.ChargeItem, id, units, paid)
		done.PriceUnknown = false
		done.Attributes = maps.Clone(done.Attributes)
		delete(done.Attributes, "price") // the mark of a price at its best
	case isPriced: // tests still see the catalogue's price
		each := s.settlePrice(model.ChargeItem, id, units, paid)
		task.Pricing = append(task.Pricing, model.Pricing{Product: id, Breaks: []model.PriceBreak{{From: 1, Price: each}}})
	}
	task.Products = append(task.Products, today)
}

// settleBundles has all bundles draw on today's stock, and settles the done ones.
func (s *settlement) settleBundles(done []model.BundleUse) {
	for b := range s.task.Bundles {
		bundle := &s.task.Bundles[b]
		if bundle.Units > 0 {
			continue
		}
		items := map[string]int{}
		for id, units := range bundle.Items {
			items[s.currentID(model.ChargeItem, id)] = units
		}
		bundle.Items = items
	}
	bought := map[string]int{}
	for _, use := range done {
		bought[use.Bundle] += int(use.Count.OrOne())
	}
	for _, id := range slices.Sorted(maps.Keys(bought)) {
		if i := s.findBundle(id); i >= 0 && s.task.Bundles[i].Units > 0 {
			s.settleSets(i, bought[id], unitsInSets(done, id))
		} else {
			s.settleBundle(id, bought[id])
		}
	}
}

// settleBundle has done copies count at the price that they were bought at, and their units as held.
func (s *settlement) settleBundle(id string, copies int) {
	task := s.task
	paid, known := s.paidFor(model.ChargeBundle, id, copies)
	i := s.findBundle(id)
	if i < 0 {
		s.withdrawn = append(s.withdrawn, id)
		s.amend(model.Charge{Kind: model.ChargeBundle, Name: id, Count: model.Count(copies), Amount: paid})
		return
	}
	today := task.Bundles[i]
	for product, units := range today.Items {
		s.held[product] += units * copies
	}
	if !known || paid == *today.Price*model.Money(copies) {
		task.Bundles[i].Count = new(max(today.Copies(), copies))
		return
	}
	today.ID = s.newAlias(model.ChargeBundle, id, s.findBundle)
	today.Count = new(max(0, today.Copies()-copies))
	task.Bundles[i].Price = s.settlePrice(model.ChargeBundle, id, copies, paid)
	task.Bundles[i].Count = &copies
	task.Bundles = append(task.Bundles, today)
}

// settlePayment takes the discounts and the fees of a paid order from its bill. What is added joins its parcels.
func (s *settlement) settlePayment() {
	task := s.task
	task.Coupons = nil
	task.Shipping = slices.DeleteFunc(slices.Clone(task.Shipping), s.hasParcel)
	for _, charge := range task.Past.Charges {
		if charge.Kind == model.ChargeCoupon || charge.Kind == model.ChargeUnused || charge.Kind == model.ChargeShipping {
			s.amend(charge)
		}
	}
}

// hasParcel reports whether something done is from a rule's store.
func (s *settlement) hasParcel(rule model.Shipping) bool {
	return slices.ContainsFunc(s.task.Products, func(p model.Product) bool {
		return s.held[p.ID] > 0 && model.Fold(p.Store) == model.Fold(rule.Store)
	})
}

// allowAsExtras lets some units of a product serve no stated need, by an optional one that no user could have named.
func (s *settlement) allowAsExtras(id string, units int) {
	if s.task.Extras {
		return
	}
	s.task.Needs = append(s.task.Needs, model.Need{
		ID:       fmt.Sprint("\x00", len(s.task.Needs)),
		Quantity: &units,
		Where:    model.Where{"id": {AnyOf: []model.Value{model.Text(id)}}},
		Optional: true,
	})
}

// allowHeldUnits raises the stock to the done units. In a lenient replan they need serve nothing.
func (s *settlement) allowHeldUnits() {
	for i := range s.task.Products {
		product := &s.task.Products[i]
		held := s.held[product.ID]
		if held == 0 {
			continue
		}
		if product.Stock != nil {
			product.Stock = model.Known(max(product.Stock.Value, held))
		}
		if s.task.Past.Lenient {
			s.allowAsExtras(product.ID, held)
		}
	}
}

// allowHeldTogether leaves one done product in each exclusive list: the first, which stands for them all.
func (s *settlement) allowHeldTogether() {
	s.task.Exclusive = slices.Clone(s.task.Exclusive)
	for i := range s.task.Exclusive {
		rule := &s.task.Exclusive[i]
		products := make([]string, 0, len(rule.Products))
		hasHeld := false
		for _, id := range rule.Products {
			if s.held[id] > 0 {
				if hasHeld {
					continue
				}
				hasHeld = true
			}
			products = append(products, id)
		}
		rule.Products = products
	}
}

// allowSmallOrders lifts, in a lenient replan, the min_order of each store that something done is from.
func (s *settlement) allowSmallOrders() {
	if !s.task.Past.Lenient {
		return
	}
	s.task.Shipping = slices.Clone(s.task.Shipping)
	for i, rule := range s.task.Shipping {
		if s.hasParcel(rule) {
			s.task.Shipping[i].MinOrder = 0
		}
	}
}

// withAliases copies a cart, with the current ids for all but its first few items and bundles.
func (s *settlement) withAliases(plan *model.Plan, doneItems, doneBundles int) *model.Plan {
	items := slices.Clone(plan.Items)
	bundles := slices.Clone(plan.Bundles)
	for i := doneItems; i < len(items); i++ {
		items[i].Product = s.currentID(model.ChargeItem, items[i].Product)
	}
	for i := doneBundles; i < len(bundles); i++ {
		bundles[i].Bundle = s.currentID(model.ChargeBundle, bundles[i].Bundle)
		bundles[i].Items = renamed(bundles[i].Items, s.currentID)
	}
	return &model.Plan{Items: items, Bundles: bundles, Coupons: plan.Coupons}
}

// settledPlan is the part of a cart that the settled task can judge. The amendments stand for the rest.
func (s *settlement) settledPlan(plan *model.Plan) *model.Plan {
	plan = s.withAliases(plan, s.doneItems, s.doneBundles)
	done := min(s.doneBundles, len(plan.Bundles))
	fixed := slices.DeleteFunc(slices.Clone(plan.Bundles[:done]), func(use model.BundleUse) bool { return s.mixes(use.Bundle) })
	plan.Bundles = slices.Concat(s.doneSets, fixed, plan.Bundles[done:])
	plan.Bundles = slices.DeleteFunc(plan.Bundles, func(use model.BundleUse) bool { return slices.Contains(s.withdrawn, use.Bundle) })
	if s.isPaid {
		plan.Coupons = nil
	}
	return plan
}

// inspector checks a cart against the settled task, and gives the true bill.
func (s *settlement) inspector() func(*model.Plan, *solver.Meter) model.Inspection {
	inspect := inspector(s.task)
	return func(plan *model.Plan, meter *solver.Meter) model.Inspection {
		inspection := inspect(s.settledPlan(plan), meter)
		for i := range inspection.Charges {
			charge := &inspection.Charges[i]
			if paid, isDone := s.paid[article{charge.Kind, charge.Name}]; isDone {
				*charge = paid
			} else {
				charge.Name = s.statedID(charge.Kind, charge.Name)
			}
		}
		inspection.Charges = slices.DeleteFunc(inspection.Charges, func(c model.Charge) bool { return c == model.Charge{} })
		inspection.Charges = append(inspection.Charges, s.amendments...)
		inspection.Total += s.amended
		for k := range inspection.Values {
			if s.task.Objective[k].Name == model.TermCost {
				inspection.Values[k] += s.amended.Number()
			}
		}
		return inspection
	}
}
