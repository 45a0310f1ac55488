package check_test

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

const (
	eggs  = `products: [{id: six, price: 2, eggs: 6}, {id: twelve, price: 3.50, eggs: 12}, {id: box, price: 1}, {id: empty, price: 1, eggs: 0}]`
	books = `products: [{id: a, price: 10, store: north}, {id: b, price: 9, store: north}, {id: c, price: 8, store: North}, {id: d, price: 3, store: north}, {id: e, price: 7, store: south}]`
	paper = `products: [{id: paper, price: 5}]`
)

var offerTables = []boundary.Table{
	{
		Check: "needs.n", Name: "has the min of its range",
		Task: `needs: [{id: n, quantity: {min: 2}}]`,
		Plan: `items: [{product: socks, quantity: $}]`,
		Rows: rows{pass("3"), pass("2"), fail("1")},
	},
	{
		Check: "extras", Name: "are over the max of a range",
		Task: `extras: false
			needs: [{id: n, quantity: {max: 3}}]`,
		Plan: `items: [$]`,
		Rows: rows{pass(""), pass("{product: socks, quantity: 3}"), fail("{product: socks, quantity: 4}")},
	},
	{
		// The need that takes anything must leave the socks to the other.
		Check: "needs.socks", Name: "is served before a range takes more than its min",
		Task: `needs: [{id: any, quantity: {min: 1}}, {id: socks, quantity: $, where: {id: socks}}]`,
		Plan: `items: [{product: socks, quantity: 2}, {product: hat}]`,
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
	{
		// 6 + 12, and nothing for the two that have no eggs.
		Check: "needs.n", Name: "counts its measure",
		Task: eggs + `
			needs: [{id: n, measure: eggs, quantity: {min: $}}]`,
		Plan: `items: [{product: six}, {product: twelve}, {product: box}, {product: empty}]`,
		Rows: rows{pass("17.999999"), pass("18"), fail("18.000001")},
	},
	{
		Check: "extras", Name: "are over the max of a measure",
		Task: eggs + `
			extras: false
			needs: [{id: n, measure: eggs, quantity: {max: $}}]`,
		Plan: `items: [{product: six}, {product: twelve}]`,
		Rows: rows{pass("18.000001"), pass("18"), fail("17.999999")},
	},
	{
		Check: "extras", Name: "are units without the measure",
		Task: eggs + `
			extras: false
			needs: [{id: n, measure: eggs, quantity: {min: 6}, optional: true}]`,
		Plan: `items: [{product: $}]`,
		Rows: rows{pass("twelve"), fail("box"), fail("empty")},
	},
	{
		// Of 12, 12 and 6, the first need takes 18 in one way only, and leaves 12.
		Check: "needs.m", Name: "splits no pack",
		Task: eggs + `
			needs: [{id: n, measure: eggs, quantity: {min: 13}}, {id: m, measure: eggs, quantity: {min: $}}]`,
		Plan: `items: [{product: six}, {product: twelve, quantity: 2}]`,
		Rows: rows{pass("11"), pass("12"), fail("13")},
	},
	{
		Check: "needs.n", Name: "takes an exact measure in whole units",
		Task: eggs + `
			needs: [{id: n, measure: eggs, quantity: $}]`,
		Plan: `items: [{product: six}, {product: twelve, quantity: 2}]`,
		Rows: rows{fail("23"), pass("24"), fail("25"), pass("30")},
	},
	{
		Check: "needs.n", Name: "passes if any choice does",
		Task: `needs: [{id: n, where: {store: north, any: [{brand: oak}, {price: {lt: $}}]}}]`,
		Plan: `items: [{product: socks}]`,
		Rows: rows{pass("10.01"), fail("10")},
	},
	{
		Check: "unknowns", Name: "of a measure",
		Task: `products: [{id: a, price: 1, kg: $}]
			needs: [{id: n, measure: kg, quantity: 2}]`,
		Plan: `items: [{product: a}]`,
		Also: []string{"needs.n"},
		Rows: rows{pass("2"), fail("unknown")},
	},
	{
		Check: "stock", Name: "has just the units of two sets",
		Task: books + `
			bundles: [{id: deal, units: 2, price: 10, count: 2}]`,
		Plan: `bundles: [{bundle: deal, count: 2, $}]`,
		Rows: rows{fail("items: {a: 3}"), pass("items: {a: 3, c: 1}", 20), fail("items: {a: 5}"), fail("")},
	},
	{
		Check: "stock", Name: "has each set from one store",
		Task: books + `
			bundles: [{id: deal, units: 2, price: 10, count: 2}]`,
		Plan: `bundles: [{bundle: deal, count: 2, items: {$}}]`,
		Rows: rows{pass("a: 2, e: 2", 20), fail("a: 3, e: 1")},
	},
	{
		Check: "stock", Name: "counts sets, their units and their tests",
		Task: `products: [{id: a, price: 5, stock: 4, k: x}, {id: b, price: 5, k: x}, {id: c, price: 5, k: unknown}, {id: d, price: 5}]
			bundles: [{id: deal, where: {k: x}, units: 2, price: 1, count: 2}]`,
		Plan: `bundles: [{bundle: deal, items: {a: 2}}$]`,
		Rows: rows{
			pass(", {bundle: deal, items: {a: 2}}"), fail(", {bundle: deal, items: {a: 2}}], items: [{product: a}"),
			fail(", {bundle: deal, count: 2, items: {b: 4}}"), fail(", {bundle: deal, items: {c: 2}}"), fail(", {bundle: deal, items: {d: 2}}"),
		},
	},
	{
		Check: "names", Name: "are read in the items of a set only",
		Task: `bundles: [{id: fixed, items: {socks: 1}, price: 1}, {id: mixed, units: 1, price: 1}]`,
		Plan: `bundles: [{bundle: $, items: {unicorn: 1}}]`,
		Also: []string{"stock"},
		Rows: rows{pass("fixed"), fail("mixed")},
	},
	{
		// The sets are 10 + 9 and 8 + 3, however the lines are written. Each store has its own till: 10 + 3, and 7 + 7.
		Name: "the cheapest of each set is free",
		Task: books + `
			bundles: [{id: deal, units: 2, free: 1, count: 2}]`,
		Plan: `bundles: [{bundle: deal, items: {a: 1, d: 1}}, {bundle: deal, items: {$}}]`,
		Rows: rows{pass("b: 1, c: 1", 18), pass("e: 2", 17), pass("a: 2", 20)},
	},
	{
		// 10, 10 and 9; then 9, 9 and 3.
		Name: "several of a set are free",
		Task: books + `
			bundles: [{id: deal, units: 3, free: $, count: 2}]`,
		Plan: `bundles: [{bundle: deal, count: 2, items: {a: 2, b: 3, d: 1}}]`,
		Rows: rows{pass("1", 38), pass("2", 19)},
	},
	{
		// The set costs 10 and the loose book 9.
		Check: "coupons", Name: "do not count a set",
		Task: books + `
			bundles: [{id: deal, units: 2, free: 1}]
			coupons: [{id: c, amount: 1, threshold: $}]
			shipping: [{store: north, fee: 5, free_from: 19}]`,
		Plan: `items: [{product: b}], bundles: [{bundle: deal, items: {a: 2}}], coupons: [{coupon: c}]`,
		Rows: rows{pass("9", 18), fail("9.01")},
	},
	{
		// The bundled units, at 1 together, reach no break.
		Name: "a break prices all loose units",
		Task: paper + `
			bundles: [{id: two, items: {paper: 2}, price: 1}]
			pricing: [{product: paper, breaks: [{from: 10, price: 4}, {from: 20, price: 3}]}]`,
		Plan: `items: [{product: paper, quantity: $}], bundles: [{bundle: two}]`,
		Rows: rows{pass("9", 46), pass("10", 41), pass("19", 77), pass("20", 61)},
	},
	{
		Check: "coupons", Name: "see the price of a break, and tests the catalogue's",
		Task: paper + `
			pricing: [{product: paper, breaks: [{from: 10, price: 4}]}]
			coupons: [{id: c, amount: 1, threshold: $, where: {price: 5}}]`,
		Plan: `items: [{product: paper, quantity: 10}], coupons: [{coupon: c}]`,
		Rows: rows{pass("39.99"), pass("40"), fail("40.01")},
	},
	{
		Check: "pricing", Name: "has a least quantity",
		Task: `pricing: [{product: socks, min_quantity: 3}]
			bundles: [{id: one, items: {socks: 1}, price: 1}]`,
		Plan: `items: [$], bundles: [{bundle: one}]`,
		Rows: rows{pass(""), fail("{product: socks, quantity: 2}"), pass("{product: socks, quantity: 3}"), pass("{product: socks, quantity: 4}")},
	},
	{
		Check: "pricing", Name: "has a step",
		Task: `pricing: [{product: socks, min_quantity: 4, step: 3}]`,
		Plan: `items: [{product: socks, quantity: $}]`,
		Rows: rows{fail("3"), fail("4"), fail("5"), pass("6"), fail("7")},
	},
	{
		// North has 100 + 10, before the coupon. Nothing is bought in the west.
		Check: "min_order",
		Task: `shipping: [{store: north, fee: 0, min_order: $}, {store: west, fee: 0, min_order: 5}]
			coupons: [{id: c, amount: 20}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("109.99"), pass("110"), fail("110.01")},
	},
	{
		// North has 110, less the whole 20 although the hat could bear half. The total is 100, and 5 more for shipping.
		Name: "shipping is free from a subtotal after coupons",
		Task: `shipping: [{store: north, fee: 5, free_from: $, after_coupons: true}]
			coupons: [{id: c, amount: 20}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("89.99", 100), pass("90", 100), pass("90.01", 105)},
	},
	{
		// South has 10, less 20, and so 0.
		Name: "a coupon lowers the stores in its base to no less than 0",
		Task: `shipping: [{store: south, fee: 5, after_coupons: true, free_from: $}]
			coupons: [{id: c, amount: 20}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("0", 100), pass("0.01", 105)},
	},
	{
		Name: "a coupon spares a store with no goods in its base",
		Task: `shipping: [{store: south, fee: 5, after_coupons: true, free_from: 10}]
			coupons: [{id: c, amount: 1, where: {brand: $}}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("oak", 119), pass("elm", 124)},
	},
	{
		// 1 comes off in the north or in the south, which then charges its fee: 120 − 1, and the lesser.
		Name: "the grader's group spares the dearer fee",
		Task: `shipping: [{store: north, fee: $, free_from: 110, after_coupons: true}, {store: south, fee: 4, free_from: 10, after_coupons: true}]
			coupons: [{id: c, amount: 1, threshold: 1, scope: store}]`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("5", 123), pass("4", 123), pass("3", 122)},
	},
	{
		// 15% of 1999 is 299.85.
		Name: "a percentage is rounded",
		Task: `products: [{id: a, price: 1999}]
			coupons: [{id: c, percent: 15}]
			rounding: {$}`,
		Plan: `items: [{product: a}], coupons: [{coupon: c}]`,
		Rows: rows{pass("", 1699.15), pass("unit: 1", 1700), pass("unit: 1, mode: half_up", 1699), pass("unit: 0.10, mode: half_up", 1699.10)},
	},
	{
		// 10% is 0.004, 0.005 or 0.006.
		Name: "half a cent is rounded up",
		Task: `products: [{id: a, price: $}]
			coupons: [{id: c, percent: 10}]
			rounding: {mode: half_up}`,
		Plan: `items: [{product: a}], coupons: [{coupon: c}]`,
		Rows: rows{pass("0.04", 0.04), pass("0.05", 0.04), pass("0.06", 0.05)},
	},
	{
		// 80% of the socks is 8, which is rounded to 15. The coat bears none of that.
		Name: "the cap and the base limit a rounded percentage",
		Task: `coupons: [{id: c, percent: 80, where: {id: socks}, cap: $}]
			rounding: {unit: 15, mode: half_up}`,
		Plan: wholeCart + `coupons: [{coupon: c}]`,
		Rows: rows{pass("9.99", 110.01), pass("10", 110), pass("15", 110)},
	},
	{
		Check: "unknowns", Name: "of a price count where it is paid",
		Task: `products: [{id: a, price: unknown}]
			pricing: [{product: a, breaks: [{from: 2, price: 4}]}]
			bundles: [{id: fixed, items: {a: 1}, price: 1}, {id: priced, units: 2, price: 3}, {id: free, units: 2, free: 1}]`,
		Plan: `$`,
		Rows: rows{
			fail("items: [{product: a}]"), pass("items: [{product: a, quantity: 2}]", 8), pass("bundles: [{bundle: fixed}]", 1),
			pass("bundles: [{bundle: priced, items: {a: 2}}]", 3), fail("bundles: [{bundle: free, items: {a: 2}}]"),
		},
	},
}

func billOf(kind model.ChargeKind, name string, count model.Count, cents model.Money) []model.Charge {
	return []model.Charge{{Kind: kind, Name: name, Count: count, Amount: cents}}
}

var replannedOfferTables = []boundary.Table{
	{
		// Nine were 45. What is added has its own break.
		Name: "no break changes what was paid",
		Task: paper + `
			pricing: [{product: paper, breaks: [{from: 10, price: 4}]}]`,
		Plan: `items: [{product: paper, quantity: 9}, {product: paper, quantity: $}]`,
		Past: &boundary.Past{Done: 1, Paid: billOf(model.ChargeItem, "paper", 9, 4500)},
		Rows: rows{pass("1", 50, 0), pass("9", 90, 0), pass("10", 85, 0)},
	},
	{
		Check: "needs.n", Name: "sees the catalogue's price of done units at a break",
		Task: paper + `
			pricing: [{product: paper, breaks: [{from: 10, price: 4}]}]
			needs: [{id: n, quantity: 10, where: {price: $}}]`,
		Plan: `items: [{product: paper, quantity: 10}]`,
		Past: &boundary.Past{Done: 1, Paid: billOf(model.ChargeItem, "paper", 10, 4000)},
		Rows: rows{pass("5", 40, 0), fail("4")},
	},
	{
		// Two lines were bought for 40 and 10, which is no whole number of cents for each.
		Name: "done lines at two prices cost what was paid",
		Task: `products: [{id: paper, price: $}]`,
		Plan: `items: [{product: paper, quantity: 10}, {product: paper, quantity: 2}]`,
		Past: &boundary.Past{Done: 2, Paid: append(billOf(model.ChargeItem, "paper", 10, 4000), billOf(model.ChargeItem, "paper", 2, 1000)...)},
		Rows: rows{pass("5", 50, 0), pass("unknown", 50, 0)},
	},
	{
		Check: "pricing", Name: "holds for what is added alone",
		Task: `pricing: [{product: socks, min_quantity: 3}]`,
		Plan: `items: [{product: socks, quantity: 2}, $]`,
		Past: &boundary.Past{Done: 1, Paid: paidForSocks},
		Rows: rows{pass(""), fail("{product: socks, quantity: 2}"), pass("{product: socks, quantity: 3}")},
	},
	{
		// The done sets cost 17 as they were bought, whatever the bundle now is. The new one costs 9.
		Check: "stock", Name: "counts done sets toward a bundle's count",
		Task: books + `
			bundles: [{id: deal, where: {id: b}, units: 2, free: 1, count: $}]`,
		Plan: `bundles: [{bundle: deal, count: 2, items: {a: 1, d: 1, e: 2}}, {bundle: deal, items: {b: 2}}]`,
		Past: &boundary.Past{Done: 1, Paid: billOf(model.ChargeBundle, "deal", 2, 1700)},
		Rows: rows{pass("4", 26, 0), pass("3", 26, 0), fail("2")},
	},
	{
		// Of the 17, north had 10 and south 7.
		Name: "done sets count toward shipping at their own stores",
		Task: books + `
			bundles: [{id: deal, units: 2, free: 1, count: 2}]
			shipping: [{store: south, fee: 5, free_from: $}]`,
		Plan: `bundles: [{bundle: deal, count: 2, items: {a: 1, d: 1, e: 2}}]`,
		Past: &boundary.Past{Done: 1, Paid: billOf(model.ChargeBundle, "deal", 2, 1700)},
		Rows: rows{pass("7", 17, 0), pass("7.01", 22, 0)},
	},
	{
		Name: "changes count the units of sets",
		Task: books + `
			bundles: [{id: deal, units: 2, price: 10}]`,
		Plan: `bundles: [$]`,
		Past: &boundary.Past{Old: `bundles: [{bundle: deal, items: {a: 2}}]`},
		Rows: rows{pass("{bundle: deal, items: {a: 2}}", 10, 0), pass("{bundle: deal, items: {a: 1, b: 1}}", 10, 2), pass("", 0, 3)},
	},
}
