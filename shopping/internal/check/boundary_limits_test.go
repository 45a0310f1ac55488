package check_test

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

const (
	food = `products: [{id: tofu, price: 3, protein: 20, store: north, tags: [soy, Vegan]}, {id: beans, price: 2, protein: 10.5, store: North, tags: vegan}, ` +
		`{id: gum, price: 1, protein: -1, store: south, tags: 7}, {id: salt, price: 1}, {id: sauce, price: 1, protein: unknown, tags: unknown}]`
	meal = `items: [{product: tofu, quantity: 2}, {product: beans}, {product: gum}, {product: salt}]`
)

// mealTable tries one limit on the meal.
func mealTable(check, name, limit string, cases rows) boundary.Table {
	return boundary.Table{Check: check, Name: name, Task: food + "\nlimits: [{id: l, " + limit + "}]", Plan: meal, Rows: cases}
}

// sauceTable tries limits on tofu and a sauce of which little is known: each row is one.
func sauceTable(check, name string, cases rows) boundary.Table {
	return boundary.Table{Check: check, Name: name, Task: food + "\nlimits: [{id: l, $}]", Plan: `items: [{product: tofu}, {product: sauce}]`, Rows: cases}
}

var limitTables = []boundary.Table{
	// 2 × 20 + 10.5 − 1, and nothing for the salt.
	mealTable("limits.l.min", "of a sum", "sum: protein, min: $", rows{pass("49.499999"), pass("49.5"), fail("49.500001")}),
	mealTable("limits.l.max", "of a sum", "sum: protein, max: $", rows{pass("49.500001"), pass("49.5"), fail("49.499999")}),
	mealTable("limits.l.max", "of a negative sum", "sum: protein, where: {id: gum}, max: $", rows{pass("0"), pass("-1"), fail("-1.000001")}),
	mealTable("limits.l.min", "of units", "sum: units, where: {tags: vegan}, min: $", rows{pass("2"), pass("3"), fail("4")}),
	// Soy, vegan and 7.
	mealTable("limits.l.min", "of values", "distinct: tags, min: $", rows{pass("2"), pass("3"), fail("4")}),
	mealTable("limits.l.max", "of values", "distinct: tags, max: $", rows{pass("4"), pass("3"), fail("2")}),
	// North has three units and south one. The salt is in no group.
	mealTable("limits.l.max", "for each store", "sum: units, per: store, max: $", rows{pass("4"), pass("3"), fail("2")}),
	mealTable("limits.l.min", "for each store", "sum: units, per: store, min: $", rows{pass("0"), pass("1"), fail("2")}),
	// South is in the cart, and has nothing vegan.
	mealTable("limits.l.min", "for a store whose units fail the tests", "sum: units, where: {tags: vegan}, per: store, min: $", rows{pass("0"), fail("1")}),
	// The tofu is in two groups, and vegan has 40 + 10.5.
	mealTable("limits.l.max", "for each entry of a list", "sum: protein, per: tags, max: $", rows{pass("50.5"), fail("50.499999")}),

	sauceTable("limits.l.min", "gets nothing from an unknown", rows{
		pass("sum: protein, min: 20"), fail("sum: protein, min: 20.000001"), pass("distinct: tags, min: 2"), fail("distinct: tags, min: 3"),
		pass("sum: units, where: {tags: soy}, min: 1"), fail("sum: units, where: {tags: soy}, min: 2"),
	}),
	sauceTable("limits.l.max", "counts what may pass its tests", rows{
		pass("sum: units, where: {tags: soy}, max: 2"), fail("sum: units, where: {tags: soy}, max: 1"),
	}),
	sauceTable("unknowns", "of a limit", rows{
		fail("sum: protein, max: 99"), fail("distinct: tags, max: 99"), fail("sum: units, per: tags, min: 0"),
		pass("sum: protein, where: {id: tofu}, max: 99"),
	}),
	{
		Check: "unknowns", Name: "of a limit's term",
		Task: food + `
			limits: [{id: l, $}]
			objective: [{maximize: limits.l}]`,
		Plan: `items: [{product: tofu}, {product: sauce}]`,
		Rows: rows{pass("sum: units", 2), pass("distinct: store", 1), fail("sum: protein"), fail("sum: units, where: {tags: soy}")},
	},
	{
		// Four pairs at the catalogue's 10, whatever is paid for them.
		Check: "limits.l.max", Name: "counts bundled units, at the catalogue's price",
		Task: `limits: [{id: l, sum: price, max: $}]
			pricing: [{product: socks, breaks: [{from: 1, price: 1}]}]
			bundles: [{id: fixed, items: {socks: 1}, price: 1}, {id: mixed, units: 2, price: 1}]`,
		Plan: `items: [{product: socks}], bundles: [{bundle: fixed}, {bundle: mixed, items: {socks: 2}}]`,
		Rows: rows{pass("40.01"), pass("40"), fail("39.99")},
	},
	{
		// A sum may come to 10¹².
		Check: "size", Name: "of a limit's sum",
		Task: `products: [{id: a, price: 0, kg: -1000000000}]
			limits: [{id: l, sum: kg, max: 0}]`,
		Plan: `items: [{product: a, quantity: $}]`,
		Rows: rows{pass("999"), pass("1000"), fail("1001")},
	},
}

// doneTable tries what may be added to a done line under a limit, in a lenient replan: each row is another line.
func doneTable(check, name, limit, done string, cases rows) boundary.Table {
	return boundary.Table{
		Check: check, Name: name, Task: food + "\nlimits: [{id: l, " + limit + "}]", Plan: "items: [" + done + ", $]",
		Past: &boundary.Past{Done: 1, Paid: []model.Charge{}, Lenient: true}, Rows: cases,
	}
}

const twoTofu = `{product: tofu, quantity: 2}`

var replannedLimitTables = []boundary.Table{
	doneTable("limits.l.min", "counts what is done", "sum: protein, min: 50.5", twoTofu, rows{pass("{product: beans}"), fail("")}),
	doneTable("limits.l.max", "counts what is done", "sum: protein, max: 50.5", twoTofu, rows{pass("{product: beans}"), fail("{product: tofu}")}),
	doneTable("limits.l.max", "becomes what is done", "sum: protein, max: 5", twoTofu, rows{pass(""), pass("{product: salt}"), fail("{product: beans}")}),
	doneTable("limits.l.max", "becomes the values that are done", "distinct: tags, max: 1", twoTofu, rows{pass("{product: beans}"), fail("{product: gum}")}),
	doneTable("limits.l.max", "becomes what is done in that group alone", "sum: units, per: store, max: 1", twoTofu, rows{
		pass("{product: gum}"), fail("{product: gum, quantity: 2}"), fail("{product: beans}"),
	}),
	doneTable("limits.l.max", "gets nothing from a done unknown", "sum: protein, max: 20", "{product: sauce}", rows{
		pass("{product: tofu}"), fail("{product: tofu}, {product: beans}"),
	}),
	doneTable("stock", "has no more of a done unknown", "sum: protein, max: 20", "{product: sauce}", rows{pass(""), fail("{product: sauce}")}),
	doneTable("unknowns", "count beside a max that is passed", "sum: protein, max: 5", twoTofu, rows{pass(""), fail("{product: sauce}")}),
}
