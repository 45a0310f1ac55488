package check_test

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

// lampTable tries tests on a lamp: each row is the where of its need.
func lampTable(name string, cases rows) boundary.Table {
	return boundary.Table{
		Check: "needs.n", Name: name,
		Task: `products: [{id: lamp, price: 20, title: Desk Lamp, watts: 42, dim: true, colors: [red, blue], size: {cm: 30}}]
			needs: [{id: n, where: {$}}]`,
		Plan: `items: [{product: lamp}]`,
		Rows: cases,
	}
}

var orderTables = []boundary.Table{
	{
		// A plan may cost 10¹². 999 × 10⁹ + (10⁹ − 0.01) leaves one cent.
		Check: "size",
		Task:  `products: [{id: a, price: 1000000000}, {id: b, price: 999999999.99}, {id: c, price: $}]`,
		Plan:  `items: [{product: a, quantity: 999}, {product: b}, {product: c}]`,
		Rows:  rows{pass("0"), pass("0.01"), fail("0.02")},
	},
	{
		Check: "names", Name: "are compared exactly",
		Task: `bundles: [{id: set, items: {coat: 1}, price: 90}]
			coupons: [{id: c, amount: 1}]`,
		Plan: `$`,
		Rows: rows{
			pass("items: [{product: coat}]"), fail("items: [{product: Coat}]"), fail("items: [{product: set}]"),
			pass("bundles: [{bundle: set}]"), fail("bundles: [{bundle: coat}]"),
			pass(wholeCart + "coupons: [{coupon: c}]"), fail(wholeCart + "coupons: [{coupon: C}]"),
		},
	},
	{
		Check: "unknowns", Name: "count only where the cart relies on them",
		Task: `objective: [{minimize: delivery_days}]
			products: [{id: a, price: 1}, {id: b, price: 1, color: unknown}, {id: c, price: 1, stock: unknown}, {id: d, price: 1, delivery_days: unknown}]`,
		Plan: `items: [{product: $}]`,
		Rows: rows{pass("a"), pass("b"), fail("c"), fail("d")},
	},
	{
		Check: "unknowns", Name: "of an attribute that a need tests",
		Task: `products: [{id: a, price: 1, color: $}]
			needs: [{id: n, where: {color: red}}]`,
		Plan: `items: [{product: a}]`,
		Also: []string{"needs.n"},
		Rows: rows{pass("red"), fail("unknown")},
	},
	{
		// Repeated lines add up, and a bundle's units use stock: 1 + 2 + 2 × 2 = 7.
		Check: "stock",
		Task: `products: [{id: socks, price: 10, stock: $}]
			bundles: [{id: pair, items: {socks: 2}, price: 15, count: 2}]`,
		Plan: `items: [{product: socks}, {product: socks, quantity: 2}], bundles: [{bundle: pair, count: 2}]`,
		Rows: rows{pass("8"), pass("7"), fail("6")},
	},
	{
		Check: "stock", Name: "of a bundle is its count",
		Task: `bundles: [{id: pair, items: {socks: 2}, price: 15, count: 2}]`,
		Plan: `bundles: [{bundle: pair, count: $}]`,
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
	{
		// One loose unit and two in a bundle make three.
		Check: "needs.n", Name: "has its quantity",
		Task: `needs: [{id: n, quantity: $, where: {id: socks}}]
			bundles: [{id: pair, items: {socks: 2}, price: 15}]`,
		Plan: `items: [{product: socks}, {product: hat}], bundles: [{bundle: pair}]`,
		Rows: rows{pass("2"), pass("3"), fail("4")},
	},
	{
		// Only socks serve m, so the hat must serve n. Without it, one unit would have to serve both.
		Check: "needs.n", Name: "shares no unit",
		Task: `needs: [{id: m, where: {id: socks}}, {id: n, where: {brand: elm}}]`,
		Plan: `items: [$]`,
		Rows: rows{pass("{product: hat}, {product: socks}"), pass("{product: socks, quantity: 2}"), fail("{product: socks}")},
	},
	lampTable("compares numbers", rows{
		pass("watts: {gte: 41.999999}"), pass("watts: {gte: 42}"), fail("watts: {gte: 42.000001}"),
		pass("watts: {lte: 42.000001}"), pass("watts: {lte: 42}"), fail("watts: {lte: 41.999999}"),
		pass("watts: {gt: 41.999999}"), fail("watts: {gt: 42}"), fail("watts: {gt: 42.000001}"),
		pass("watts: {lt: 42.000001}"), fail("watts: {lt: 42}"), fail("watts: {lt: 41.999999}"),
		pass("size.cm: 30"), fail("size.cm: 31"),
	}),
	lampTable("compares text without regard to case or outer spaces", rows{
		pass(`title: " desk LAMP "`), fail("title: desklamp"), pass(`watts: "42"`), pass("dim: true"), fail("dim: false"),
		pass("title: {contains: k la}"), fail("title: {contains: lamps}"),
		pass("title: [chair, desk lamp]"), fail("title: [chair, desk]"),
	}),
	lampTable("looks into lists", rows{
		pass("colors: blue"), fail("colors: green"), pass("colors: {contains: red}"), fail("colors: {contains: re}"),
	}),
	lampTable("needs every test, and the field even under not", rows{
		pass("watts: 42, dim: true"), fail("watts: 42, dim: false"),
		pass("watts: {not: 43}"), fail("watts: {not: 42}"), fail("weight: {not: 42}"),
	}),
	{
		Check: "extras", Name: "beyond an optional need of two",
		Task: `extras: false
			needs: [{id: n, quantity: 2, optional: true}]`,
		Plan: `items: [{product: socks, quantity: $}]`,
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
	{
		Check: "extras", Name: "in a bundle, beyond a need of two",
		Task: `extras: false
			needs: [{id: n, quantity: 2}]
			bundles: [{id: pack, items: {socks: $}, price: 15}]`,
		Plan: `bundles: [{bundle: pack}]`,
		Rows: rows{pass("2"), fail("3")},
	},
	{
		// One product may give a need both its units, but may not serve two needs.
		Check: "distinct",
		Task: `distinct: true
			needs: [{id: m, quantity: 2}, {id: n}]`,
		Plan: `items: [$]`,
		Rows: rows{pass("{product: coat}, {product: socks}, {product: hat}"), pass("{product: socks, quantity: 2}, {product: hat}"), fail("{product: socks, quantity: 3}")},
	},
	{
		Check: "exclusive.x", Name: "counts products, and not units",
		Task: `exclusive: [{id: x, products: [socks, hat]}]
			bundles: [{id: pack, items: {socks: 1}, price: 9}]`,
		Plan: `$`,
		Rows: rows{
			pass("items: [{product: coat}]"), pass("items: [{product: socks, quantity: 2}]"),
			fail("items: [{product: socks}, {product: hat}]"), fail("items: [{product: hat}], bundles: [{bundle: pack}]"),
		},
	},
	{
		// 120 of goods − 15 + 4.95 for shipping = 109.95.
		Check: "budget.max",
		Task: `budget: {max: $}
			coupons: [{id: c, amount: 15}]
			shipping: [{store: south, fee: 4.95}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("109.96"), pass("109.95"), fail("109.94")},
	},
	{
		// 120 of goods − 15 + 4.95 for shipping = 109.95.
		Check: "budget.min",
		Task: `budget: {min: $}
			coupons: [{id: c, amount: 15}]
			shipping: [{store: south, fee: 4.95}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("109.94"), pass("109.95"), fail("109.96")},
	},
	{
		Check: "total", Name: "is exact, and required",
		Task: `grading: {require_total: true}`,
		Plan: wholeCart + `$`,
		Rows: rows{fail("total: 119.99"), pass("total: 120"), fail("total: 120.01"), fail("")},
	},
	{
		Check: "total", Name: "is exact, if it is stated",
		Plan: wholeCart + `$`,
		Rows: rows{fail("total: 119.99"), pass("total: 120"), fail("total: 120.01"), pass("")},
	},
	{
		// North's subtotal is the coat and a bundle, before the coupon: 100 + 15 = 115. Nothing is bought in the south.
		// The total is 115 − 20, and 5 more for shipping.
		Name: "shipping is free from a subtotal",
		Task: `shipping: [{store: north, fee: 5, free_from: $}, {store: south, fee: 7}]
			bundles: [{id: pair, items: {socks: 2}, price: 15}]
			coupons: [{id: c, amount: 20}]`,
		Plan: `items: [{product: coat}], bundles: [{bundle: pair}], coupons: [{coupon: c}]`,
		Rows: rows{pass("114.99", 95), pass("115", 95), pass("115.01", 100)},
	},
	{
		// Stores are compared like text, products without one count as one, and a field that is lacking counts 0.
		Name: "every term",
		Task: `objective: [{minimize: cost}, {minimize: delivery_days}, {minimize: stores}, {minimize: "sum:kg"}]
			products: [{id: a, price: 1, store: North, delivery_days: 2, kg: 1.5}, {id: b, price: 2, store: " north", delivery_days: 3}, {id: c, price: 4, kg: 1}, {id: d, price: 8}]`,
		Plan: `items: [{product: a, quantity: 2}, $]`,
		Rows: rows{pass("", 2, 2, 1, 3), pass("{product: b}", 4, 3, 1, 3), pass("{product: c}", 6, 2, 2, 4), pass("{product: c}, {product: d}", 14, 2, 2, 4)},
	},
}

// paidForSocks is the bill of two pairs, at 8 each.
var paidForSocks = []model.Charge{{Kind: model.ChargeItem, Name: "socks", Count: 2, Amount: 1600 * model.Cent, Step: 1}}

var replannedOrderTables = []boundary.Table{
	{
		Check: "stock", Name: "counts two done units and a new one",
		Task: `products: [{id: socks, price: 8, stock: $}]`,
		Plan: `items: [{product: socks, quantity: 2}, {product: socks}]`,
		Past: &boundary.Past{Done: 1, Paid: paidForSocks},
		Rows: rows{pass("4"), pass("3"), fail("2")},
	},
	{
		Name: "no stock is held against what is done",
		Task: `products: [{id: socks, price: 8, stock: $}]`,
		Plan: `items: [{product: socks, quantity: 2}]`,
		Past: &boundary.Past{Done: 1, Paid: paidForSocks},
		Rows: rows{pass("2"), pass("1"), pass("0")},
	},
	{
		Check: "stock", Name: "holds for two frozen units",
		Task: `products: [{id: socks, price: 8, stock: $}]`,
		Plan: `items: [{product: socks, quantity: 2}]`,
		Past: &boundary.Past{Frozen: 1, Paid: paidForSocks},
		Rows: rows{pass("3"), pass("2"), fail("1")},
	},
	{
		// The socks now cost 10 each, but 16 were paid: 16 + 100 = 116.
		Check: "budget.max", Name: "counts what was paid",
		Task: `budget: {max: $}`,
		Plan: `items: [{product: socks, quantity: 2}, {product: coat}]`,
		Past: &boundary.Past{Done: 1, Paid: paidForSocks},
		Rows: rows{pass("116.01"), pass("116"), fail("115.99")},
	},
	{
		// 16 + 100 = 116, less 5.
		Check: "coupons", Name: "see the price that was paid",
		Task: `coupons: [{id: c, amount: 5, threshold: $}]`,
		Plan: `items: [{product: socks, quantity: 2}, {product: coat}], coupons: [{coupon: c}]`,
		Past: &boundary.Past{Done: 1, Paid: paidForSocks},
		Rows: rows{pass("115.99", 111, 0), pass("116", 111, 0), fail("116.01")},
	},
	{
		// The old cart has the socks, for which 16 were paid, and one hat.
		Name: "changes are units added or dropped",
		Plan: `items: [{product: socks, quantity: 2}, $]`,
		Past: &boundary.Past{Done: 1, Paid: paidForSocks, Old: `items: [{product: socks, quantity: 2}, {product: hat}]`},
		Rows: rows{pass("{product: hat}", 26, 0), pass("", 16, 1), pass("{product: hat, quantity: 3}", 46, 2), pass("{product: coat}", 116, 2)},
	},
}
