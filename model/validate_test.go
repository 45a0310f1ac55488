package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

const (
	trip  = "version: 1\nid: t\nkind: travel\nstart: {at: home}\n"
	order = "version: 1\nid: t\nkind: shopping\n"
	lamp  = order + "products: [{id: lamp, price: 5, store: a, weight: 2}, {id: desk, price: 9, store: b}]\n"
)

func TestBadTasks(t *testing.T) {
	for text, want := range map[string]string{
		"version: 2\nid: t\nkind: travel":                                                                               "version: this build reads version 1, not 2",
		"version: 1\nid: t\nkind: travel":                                                                               "start.at: this field is required",
		trip + "coupons: [{id: c}]":                                                                                     "coupons: a travel task has no such field",
		trip + "budget: {min: 1}":                                                                                       `budget.min: a travel budget has only "max"`,
		trip + "tolerance: {relative: 2}":                                                                               "write 0.02 for 2%",
		trip + "objective: [{minimize: cots}]":                                                                          `"cots" is not known; did you mean "cost"?`,
		trip + "objective: [{minimize: cost, maximize: count}]":                                                         `either "minimize" or "maximize"`,
		trip + "objective: [{minimize: cost}, {maximize: cost}]":                                                        "in the objective twice",
		trip + "legs: [{from: home, to: b}]":                                                                            "legs[0].minutes: this field is required",
		trip + "legs: [{from: home, to: b, minutes: -1}]":                                                               "-1 is negative",
		trip + "legs: [{from: home, to: b, minutes: {min: 3}}]":                                                         `needs both "min" and "max"`,
		trip + "legs: [{from: home, to: b, minutes: {min: 3, max: 2}}]":                                                 "2 is less than min, 3",
		trip + "legs: [{from: home, to: b, minutes: {min: 1, max: 2, nominl: 1}}]":                                      `did you mean "nominal"?`,
		trip + "legs: [{from: home, to: b, minutes: Unknown}]":                                                          `did you mean "unknown"?`,
		trip + "legs: [{from: Home, to: b, minutes: 1}]":                                                                "only in letter case or spaces",
		trip + "legs: [{from: a, to: b, minutes: 1, both_ways: true}, {from: b, to: a, minutes: 2}]":                    "give each an id",
		trip + "activities: [{id: a, windows: [9:00, 17:00]}]":                                                          "a list of pairs",
		trip + "activities: [{id: a, windows: [[22:00, 02:00]]}]":                                                       "for the next day write 26:00",
		trip + "activities: [{id: a, minutes: 5, max_minutes: 4}]":                                                      "4 is less than minutes, 5",
		trip + "activities: [{id: lunch}, {id: a, after: [{activity: lnuch}]}]":                                         `no activity "lnuch"; did you mean "lunch"?`,
		trip + "activities: [{id: a, after: [{activity: b}]}, {id: b, after: [{activity: a}]}]":                         `the links of "a", "b" form a cycle`,
		trip + "activities: [{id: a, start: 1}, {id: a.start}]":                                                         `two conditions have the id "activities.a.start"`,
		trip + "activities: [{id: a}]\nfixed: [activities.a.strat]":                                                     "matches no condition",
		trip + "activities: [{id: a}, {id: b, after: [a]}]":                                                             `after[0]: expected an object, found text; write {"activity": "a"}`,
		trip + "end: {by: 0930}":                                                                                        "write it with a colon",
		order + "products: [{id: a, price: 1,299.00}]":                                                                  `"299.00" has no value`,
		order + "products: [{id: a, price: 1, stock:0}]":                                                                `"stock:0" has no value`,
		order + "products: [{id: a, prize: 5}]":                                                                         `the product has no price; did you mean "price"?`,
		order + "products: [{id: a, price: 5, Stock: 1}]":                                                               `did you mean "stock"?`,
		order + "products: [{id: a, price: 5.555}]":                                                                     "more than 2 decimals",
		order + "products: [{id: a, price: 5, stock: 1.5}]":                                                             "expected a whole number",
		order + "products: [{id: a, price: 5, delivery_days: soon}]":                                                    "expected a number of days",
		order + "needs: [{id: n, quantity: 0}]":                                                                         "one unit at least",
		order + "needs: [{id: n, where: {size: {gth: 3}}}]":                                                             `where.size.gth: unknown field; did you mean "gt"?`,
		order + "needs: [{id: n, where: {size: {gt: large}}}]":                                                          "gt compares with a number",
		order + "needs: [{id: n, where: {size: null}}]":                                                                 "where.size: a test compares with",
		order + "coupons: [{id: c, amount: 1, percent: 1}]":                                                             `either "amount" or "percent"`,
		order + "coupons: [{id: c, percent: 101}]":                                                                      "the limit is 100",
		order + "coupons: [{id: c, amount: 1, excludes: [d]}]":                                                          `there is no coupon "d"`,
		lamp + "bundles: [{id: b, price: 1, items: {lamp: 1, desk: 1}}]":                                                "a bundle is from one store",
		order + "products: [{id: a, price: 1, r: {s: 1}}]\nneeds: [{id: n, where: {r.s: 1}}]\nfixed: [needs.*.where.r]": "matches no condition",
		lamp + "needs: [{id: n}]\nfixed: [needs.*]\nsoft: {needs.n: 1}":                                                 "a fixed condition cannot be soft",
		trip + "activities: [{id: a, minutes: 1}]\nsoft: {activities.a.minutes: 1}":                                     "cannot be soft",
		trip + "soft: {start.time: 1}\nobjective: [{maximize: buffer}, {minimize: penalty}]":                            "penalty must come before it",
		lamp + "shipping: [{store: a, fee: 1}, {store: A, fee: 2}]":                                                     `shipping[0] is for "A" too`,
		lamp + "objective: [{minimize: 'sum:wieght'}]":                                                                  `no product has the field "wieght"; did you mean "weight"?`,
		lamp + "objective: [{minimize: 'sum:store'}]":                                                                   "the objective reads this field",
	} {
		_, err := model.ParseTask([]byte(text))
		var fault *model.Error
		require.ErrorAs(t, err, &fault, text)
		assert.Contains(t, fault.Error(), want, text)
	}
}

func TestWhere(t *testing.T) {
	const product = `products: [{id: p1, price: 9.5, stock: 3, brand: " Oak", size: "42", code: 12345678901234567891, name: Café Lamp,
  tags: [Sale, new], rating: {score: 4.5}, a.b: 1, wifi: true, colour: null}]` + "\n"
	for where, want := range map[string]bool{
		"brand: OAK": true, "brand: [elm, oak]": true, "brand: []": false, "id: P1": true,
		"size: 42": true, "size: 42.0": true, `size: "42.0"`: false, "size: {gte: 42, lt: 43}": true, "size: {gt: 42}": false,
		"price: {lte: 9.5}": true, "stock: {gt: 3}": false, "rating.score: {gt: 4.49}": true, "rating: 4.5": false, "a.b: 1": true,
		"code: 12345678901234567891": true, "code: 12345678901234567892": false,
		"name: {contains: ' CAFE\u0301'}": true, "name: {contains: desk}": false, "name: {gt: 0}": false,
		"tags: sale": true, "tags: {contains: NEW}": true, "tags: {contains: al}": false, "tags: {not: sale}": false,
		"name: {not: {contains: desk}}": true, "brand: {not: [elm, oak]}": false, "wifi: true": true,
		"colour: {not: red}": false, "missing: {not: red}": false, "store: {not: a}": false,
	} {
		task, err := model.ParseTask([]byte(order + product + "needs: [{id: n, where: {" + where + "}}]"))
		require.NoError(t, err, where)
		assert.Equal(t, want, task.Needs[0].Matches(&task.Products[0]), where)
	}
}
