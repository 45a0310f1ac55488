package check_test

import "github.com/planoracle/planoracle/testdata/boundary"

const (
	useC     = wholeCart + `coupons: [{coupon: c}]`
	useCAndD = wholeCart + `coupons: [{coupon: c}, {coupon: d}]`
)

// The whole cart is a coat at 100 (oak, north), socks at 10 (elm, north) and a hat at 10 (elm, south): 120.
var couponTables = []boundary.Table{
	{
		Check: "coupons", Name: "reach a threshold on the cart",
		Task: `coupons: [{id: c, amount: 5, threshold: $}]`,
		Plan: useC,
		Rows: rows{pass("119.99", 115), pass("120", 115), fail("120.01")},
	},
	{
		// Two uses need 2 × 60 = 120, and take 2 × 5.
		Check: "coupons", Name: "reach a threshold for each use",
		Task: `coupons: [{id: c, amount: 5, count: 2, threshold: $}]`,
		Plan: wholeCart + `coupons: [{coupon: c, count: 2}]`,
		Rows: rows{pass("59.99", 110), pass("60", 110), fail("60.01")},
	},
	{
		// Elm's socks and hat make 20.
		Check: "coupons", Name: "reach a threshold on one brand",
		Task: `coupons: [{id: c, scope: brand, amount: 5, threshold: $}]`,
		Plan: wholeCart + `coupons: [{coupon: c, group: ELM}]`,
		Rows: rows{pass("19.99", 115), pass("20", 115), fail("20.01")},
	},
	{
		// The best store is north, with 100 + 10 = 110.
		Check: "coupons", Name: "reach a threshold on the best store, if none is named",
		Task: `coupons: [{id: c, scope: store, amount: 5, threshold: $}]`,
		Plan: useC,
		Rows: rows{pass("109.99", 115), pass("110", 115), fail("110.01")},
	},
	{
		// The base is the loose socks and the hat: 20. The coat does not match, and a bundle counts toward no coupon.
		Check: "coupons", Name: "count loose units that match",
		Task: `coupons: [{id: c, amount: 5, where: {brand: elm}, threshold: $}]
			bundles: [{id: pair, items: {socks: 2}, price: 15}]`,
		Plan: useC + `, bundles: [{bundle: pair}]`,
		Rows: rows{pass("19.99", 130), pass("20", 130), fail("20.01")},
	},
	{
		Check: "coupons", Name: "need a base above 0",
		Task: `products: [{id: a, price: $}]
			coupons: [{id: c, amount: 5}]`,
		Plan: `items: [{product: a}], coupons: [{coupon: c}]`,
		Rows: rows{pass("0.02", 0), pass("0.01", 0), fail("0")},
	},
	{
		Check: "coupons", Name: "have a count over all groups, here three uses",
		Task: `coupons: [{id: c, scope: brand, amount: 5, count: $}]`,
		Plan: wholeCart + `coupons: [{coupon: c, group: oak, count: 2}, {coupon: c, group: elm}]`,
		Rows: rows{pass("4", 105), pass("3", 105), fail("2")},
	},
	{
		// A tenth of oak is 10, and of elm 2.
		Check: "coupons", Name: "of a percent are used once on each group",
		Task: `coupons: [{id: c, scope: brand, percent: 10, count: 2}]`,
		Plan: wholeCart + `coupons: [{coupon: c, group: oak}, $]`,
		Rows: rows{pass("", 110), pass("{coupon: c, group: elm}", 108), fail("{coupon: c, group: oak}")},
	},
	{
		Check: "coupons", Name: "exclude each other both ways",
		Task: `coupons: [{id: c, amount: 5, excludes: [d]}, {id: d, amount: 7}]`,
		Plan: wholeCart + `coupons: [$]`,
		Rows: rows{pass("", 120), pass("{coupon: c}", 115), pass("{coupon: d}", 113), fail("{coupon: c}, {coupon: d}"), fail("{coupon: d}, {coupon: c}")},
	},
	{
		Check: "coupons", Name: "under independent each see the whole base",
		Task: `stacking: independent
			coupons: [{id: c, amount: 5, threshold: 120}, {id: d, amount: 7, threshold: $}]`,
		Plan: useCAndD,
		Rows: rows{pass("119.99", 108), pass("120", 108), fail("120.01")},
	},
	{
		// The first takes 70 of the coat's price, which leaves 120 − 70 = 50.
		Check: "coupons", Name: "under consume share the cents",
		Task: `coupons: [{id: c, scope: brand, amount: 5, threshold: 70}, {id: d, amount: 7, threshold: $}]`,
		Plan: useCAndD,
		Rows: rows{pass("49.99", 108), pass("50", 108), fail("50.01")},
	},
	{
		// North's 105 take the coat and 5 of the socks, which leaves elm 5 + 10 = 15.
		Check: "coupons", Name: "under consume split a unit where bases cross",
		Task: `coupons: [{id: c, where: {store: north}, amount: 5, threshold: 105}, {id: d, where: {brand: elm}, amount: 7, threshold: $}]`,
		Plan: useCAndD,
		Rows: rows{pass("14.99", 108), pass("15", 108), fail("15.01")},
	},
	{
		// The brand coupon comes first, wherever it is listed: 120 − 30 = 90.
		Check: "coupons", Name: "under sequential see a lower base on the cart",
		Task: `stacking: sequential
			coupons: [{id: c, amount: 7, threshold: $}, {id: d, scope: brand, amount: 30, threshold: 100}]`,
		Plan: useCAndD,
		Rows: rows{pass("89.99", 83), pass("90", 83), fail("90.01")},
	},
	{
		// Two coupons of 8 on the socks lower the base to 120 − 16 = 104, though only 10 are borne: 120 − 10 − 7 = 103.
		Check: "coupons", Name: "under sequential lower the base by unused discounts too",
		Task: `stacking: sequential
			coupons: [{id: c, amount: 7, threshold: $}, {id: d, scope: brand, where: {id: socks}, amount: 8}, {id: e, scope: store, where: {id: socks}, amount: 8}]`,
		Plan: wholeCart + `coupons: [{coupon: c}, {coupon: d}, {coupon: e}]`,
		Rows: rows{pass("103.99", 103), pass("104", 103), fail("104.01")},
	},
	{
		Name: "an amount takes no more than its base of 10",
		Task: `coupons: [{id: c, where: {id: socks}, amount: $}]`,
		Plan: useC,
		Rows: rows{pass("9.99", 110.01), pass("10", 110), pass("10.01", 110)},
	},
	{
		// A tenth of 9.99 is 0.99, and of 10.00 to 10.09 it is 1.00.
		Name: "a percent is rounded down to the cent",
		Task: `products: [{id: a, price: $}]
			coupons: [{id: c, percent: 10}]`,
		Plan: `items: [{product: a}], coupons: [{coupon: c}]`,
		Rows: rows{pass("9.99", 9), pass("10", 9), pass("10.01", 9.01), pass("10.09", 9.09), pass("10.10", 9.09)},
	},
	{
		// A tenth of 120 is 12.
		Name: "a percent stops at its cap",
		Task: `coupons: [{id: c, percent: 10, cap: $}]`,
		Plan: useC,
		Rows: rows{pass("12.01", 108), pass("12", 108), pass("11.99", 108.01)},
	},
	{
		// After 8, the socks can bear 2 more.
		Name: "goods bear only their own discounts",
		Task: `coupons: [{id: c, where: {id: socks}, amount: 8}, {id: d, where: {id: socks}, amount: $}]`,
		Plan: useCAndD,
		Rows: rows{pass("1.99", 110.01), pass("2", 110), pass("2.01", 110), pass("8", 110)},
	},
	{
		// After 8, the socks and the hat can bear 2 + 10 = 12 more.
		Name: "a discount is split between units",
		Task: `coupons: [{id: c, where: {id: socks}, amount: 8}, {id: d, where: {id: [socks, hat]}, amount: $}]`,
		Plan: useCAndD,
		Rows: rows{pass("8", 104), pass("11.99", 100.01), pass("12", 100), pass("12.01", 100)},
	},
	{
		// A tenth off oak gives 110, and off elm 118.
		Check: "budget.min", Name: "is kept by the choice of a group, if any does",
		Task: `budget: {min: $}
			coupons: [{id: c, scope: brand, percent: 10}]`,
		Plan: useC,
		Rows: rows{pass("110", 110), pass("110.01", 118), pass("118", 118), fail("118.01")},
	},
	{
		// A tenth off oak gives 110, and off elm 118.
		Check: "total", Name: "is kept by the choice of a group, if any does",
		Task: `coupons: [{id: c, scope: brand, percent: 10}]`,
		Plan: useC + `, total: $`,
		Rows: rows{pass("110", 110), pass("118", 118), fail("117.99")},
	},
}
