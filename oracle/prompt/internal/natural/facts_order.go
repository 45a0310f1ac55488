package natural

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

// free is a price that is left out.
var free = model.Money(0).String()

func (w *writer) orderFacts() string {
	t := w.task
	return paragraphs(
		tabulate(w, "table.products", "", t.Products, w.productRow),
		w.sayIf(len(t.Products) == 0, "none.products"),
		tabulate(w, "table.pricing", "", t.Pricing, w.pricingRow),
		tabulate(w, "table.bundles", "", t.Bundles, w.bundleRow),
		tabulate(w, "table.coupons", "", t.Coupons, w.couponRow),
		tabulate(w, "table.shipping", "", t.Shipping, w.shippingRow),
	)
}

func (w *writer) productRow(p *model.Product) row {
	price := ifSet(p.Price, model.Money.String)
	if p.PriceUnknown {
		price = w.say("cell.unknown")
	}
	return row{attributes: p.Attributes, entries: []entry{
		{"field.any.id", w.cell(p.ID), ""},
		{"field.any.price", price, ""},
		{"field.product.stock", fact(w, p.Stock, strconv.Itoa), w.say("cell.plenty")},
		{"field.any.brand", ifNotZero(p.Brand, w.cell), ""},
		{"field.any.store", ifNotZero(p.Store, w.cell), ""},
	}}
}

func (w *writer) pricingRow(p *model.Pricing) row {
	breaks := each(p.Breaks, func(b model.PriceBreak) string {
		return w.say("pricing.break", strconv.Itoa(b.From), ifSet(b.Price, model.Money.String))
	})
	return row{entries: []entry{
		{"column.product", w.cell(p.Product), ""},
		{"column.breaks", w.semicolons(breaks), ""},
		{"column.min_quantity", ifNotZero(p.MinQuantity, strconv.Itoa), "1"},
		{"column.step", ifNotZero(p.Step, strconv.Itoa), "1"},
	}}
}

func (w *writer) bundleRow(b *model.Bundle) row {
	contents := w.commas(each(slices.Sorted(maps.Keys(b.Items)), func(product string) string {
		return strconv.Itoa(b.Items[product]) + " × " + w.cell(product)
	}))
	if b.Units > 0 {
		contents = w.say("bundle.set", w.count("product", strconv.Itoa(b.Units)), w.sayOf("need.tests", w.tests("", b.Where)))
	}
	price := ifSet(b.Price, model.Money.String)
	if b.Price == nil {
		price = w.say("bundle.free", w.count("product", strconv.Itoa(b.Free)))
	}
	return row{entries: []entry{
		{"field.any.id", w.cell(b.ID), ""},
		{"column.contents", contents, ""},
		{"field.any.price", price, ""},
		{"column.copies", strconv.Itoa(b.Copies()), ""},
	}}
}

func (w *writer) couponRow(c *model.Coupon) row {
	discount := w.sayOf("coupon.amount", ifSet(c.Amount, model.Money.String)) +
		w.sayOf("coupon.percent", ifSet(c.Percent, model.Number.String)) +
		w.sayOf("coupon.cap", ifSet(c.Cap, model.Money.String))
	return row{entries: []entry{
		{"field.any.id", w.cell(c.ID), ""},
		{"column.discount", discount, ""},
		{"column.threshold", ifNotZero(c.Threshold, model.Money.String), free},
		{"column.scope", w.scope(c), ""},
		{"column.uses", strconv.Itoa(c.Copies()), ""},
		{"column.excludes", w.commas(each(c.Excludes, w.cell)), ""},
	}}
}

func (w *writer) scope(c *model.Coupon) string {
	key := "scope." + string(cmp.Or(c.Scope, model.ScopeCart))
	switch {
	case len(c.Where) == 0:
		return w.say(key)
	case c.OnCart():
		return w.say("scope.goods", w.things("", c.Where))
	}
	return w.say("scope.narrowed", w.say(key), w.things("", c.Where))
}

func (w *writer) shippingRow(s *model.Shipping) row {
	freeFrom := ifSet(s.FreeFrom, model.Money.String)
	if s.AfterCoupons && s.FreeFrom != nil {
		freeFrom = w.say("shipping.after_coupons", freeFrom)
	}
	return row{entries: []entry{
		{"field.any.store", w.cell(s.Store), ""},
		{"column.fee", ifSet(s.Fee, model.Money.String), ""},
		{"column.free_from", freeFrom, w.say("cell.never_free")},
		{"column.min_order", ifNotZero(s.MinOrder, model.Money.String), free},
	}}
}
