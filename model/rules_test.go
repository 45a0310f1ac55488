package model_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/schemas"
)

const (
	aLeg     = trip + "legs: [{from: home, to: b, minutes: 5, "
	twoMeals = trip + "activities: [{id: x, tags: [meal], attributes: {kcal: 700, dish: {name: soup}}}, "
)

func TestBadLimitsOffersAndHours(t *testing.T) {
	for _, c := range [][2]string{
		{lamp + "limits: [{sum: weight, max: 1}]", "limits[0].id: this field is required"},
		{lamp + "limits: [{id: l, max: 1}]", `limits[0]: a limit has either "sum" or "distinct"`},
		{lamp + "limits: [{id: l, sum: weight, distinct: store, max: 1}]", `either "sum" or "distinct"`},
		{lamp + "limits: [{id: l, sum: weight}]", "limits[0]: the limit asks for nothing"},
		{lamp + "limits: [{id: l, sum: weight, min: 2, max: 1.5}]", "limits[0].max: 1.5 is less than min, 2"},
		{lamp + "limits: [{id: l, sum: units, max: 1.5}]", "limits[0].max: this limit counts"},
		{lamp + "limits: [{id: l, distinct: store, min: -1}]", "limits[0].min: this limit counts"},
		{lamp + "limits: [{id: l, sum: wieght, max: 1}]", `limits[0].sum: no product has the field "wieght"; did you mean "weight"?`},
		{lamp + "limits: [{id: l, sum: cost, max: 1}]", `did you mean "price"?`},
		{lamp + "limits: [{id: l, sum: store, max: 1}]", "products[0].store: a limit reads this field"},
		{lamp + "limits: [{id: l, sum: units, per: stor, max: 1}]", `limits[0].per: no product has the field "stor"`},
		{lamp + "limits: [{id: l, of: ride, sum: units, max: 1}]", "limits[0].of: in an order"},
		{lamp + "limits: [{id: l, sum: units, max: 1, where: {store: unknown}}]", "limits[0].where.store: only a need's test"},
		{lamp + "limits: [{id: load, sum: weight, max: 1}]\nobjective: [{minimize: limits.laod}]", `no limit "laod"; did you mean "load"?`},
		{lamp + "limits: [{id: l, sum: units, per: store}]\nobjective: [{minimize: limits.l}]", "has a value for each store, and no single one"},
		{lamp + "needs: [{id: n, quantity: 1.5}]", "needs[0].quantity: expected a whole number of units, found 1.5"},
		{lamp + "needs: [{id: n, quantity: {min: 3, max: 2}}]", "needs[0].quantity.max: 2 is less than min, 3"},
		{lamp + "needs: [{id: n, quantity: {min: -1}}]", "needs[0].quantity.min: -1 is negative"},
		{lamp + "needs: [{id: n, quantity: {mni: 1}}]", `did you mean "min"?`},
		{lamp + "needs: [{id: n, quantity: 999999999999}]", "needs[0].quantity: 999999999999 is too large"},
		{lamp + "needs: [{id: n, measure: eggs}]", `needs[0].measure: no product has the field "eggs"`},
		{lamp + "needs: [{id: n, where: {any: [{store: a}, {weight: {gt: x}}]}}]", "needs[0].where.any[1].weight: gt compares with a number"},
		{lamp + "needs: [{id: n, where: {store: [{a: 1}]}}]", "needs[0].where.store: a test compares with text"},
		{lamp + "bundles: [{id: b, where: {store: a}, price: 1}]", "bundles[0].units: this field is required"},
		{lamp + "bundles: [{id: b, units: 2}]", `either a "price", or a number of "free"`},
		{lamp + "bundles: [{id: b, units: 2, price: 1, items: {lamp: 1}}]", "bundles[0].items: a bundle has either"},
		{lamp + "bundles: [{id: b, units: 2, free: 2}]", "bundles[0].free: 2 of 2 units would be free"},
		{lamp + "pricing: [{product: lmap}]", `pricing[0].product: there is no product "lmap"`},
		{lamp + "pricing: [{product: lamp}, {product: lamp}]", `pricing[0] is for "lamp" too`},
		{lamp + "pricing: [{product: lamp, breaks: [{from: 5}]}]", "pricing[0].breaks[0].price: this field is required"},
		{lamp + "pricing: [{product: lamp, breaks: [{from: 5, price: 1}, {from: 5, price: 2}]}]", "pricing[0].breaks[1].from: 5 is not above"},
		{lamp + "pricing: [{product: lamp, step: -2}]", "pricing[0].step: -2 is negative"},
		{lamp + "shipping: [{store: a, fee: 1, after_coupons: true}]", "shipping[0].after_coupons"},
		{lamp + "rounding: {unit: 0}", "rounding.unit: it must be at least 0.01"},
		{lamp + "rounding: {mode: half-up}", `did you mean "half_up"?`},
		{order + "products: [{id: a, price: Unknown}]", `did you mean "unknown"?`},
		{trip + "rounding: {unit: 1}", "rounding: a travel task has no such field"},

		{trip + "limits: [{id: l, sum: units, max: 1}]", "limits[0].of: this field is required"},
		{trip + "limits: [{id: l, of: rides, sum: units, max: 1}]", `did you mean "ride"?`},
		{trip + "limits: [{id: l, of: lodging, sum: units, max: 1}]", "limits[0].of: only a trip has a lodging"},
		{trip + "limits: [{id: l, of: ride, sum: units, per: day, max: 1}]", "limits[0].per: only a trip"},
		{days + "limits: [{id: l, of: ride, sum: units, per: dya, max: 1}]", `limits[0].per: no ride has this field; did you mean "day"?`},
		{days + "limits: [{id: l, of: ride, sum: units, per: mode, min: 1}]", "limits[0].min: a limit for each mode has only a max"},
		{days + service + "arrive: 10:00, every: 30}]", "services[0].last: this field is required"},
		{days + service + "arrive: 10:00, every: 30, last: 1:00}]", "services[0].last: 01:00 is before the first departure; for the next morning write 25:00"},
		{days + service + "arrive: 10:00, every: 30, last: 33:00}]", "services[0].last: 33:00 is a whole day after"},
		{days + service + "arrive: 10:00, every: 1, last: 13:48}]", "services[0].every: there are more than 288 departures"},
		{days + "limits: [{id: l, of: lodging, sum: minutes, max: 1}]", "limits[0].sum: no lodging has this field"},
		{twoMeals + "]\nlimits: [{id: l, of: activity, sum: kacl, max: 1}]", `did you mean "kcal"?`},
		{twoMeals + "]\nlimits: [{id: l, of: activity, sum: tags, max: 1}]", "limits[0].sum: this field cannot be added up"},
		{twoMeals + "]\nlimits: [{id: l, of: activity, distinct: dish, max: 1}]", "activities[0].attributes.dish: a limit compares"},
		{twoMeals + "{id: y, attributes: {kcal: many}}]\nlimits: [{id: l, of: activity, sum: kcal, max: 1}]", "activities[1].attributes.kcal: a limit reads"},
		{twoMeals + "{id: y, max_minutes: 9}]\nlimits: [{id: l, of: activity, sum: minutes, min: 1}]", `activities[1].max_minutes: the limit "l" counts these minutes`},
		{twoMeals + "{id: y, after: [{tag: mael}]}]", `activities[1].after[0].tag: no other activity has the tag "mael"; did you mean "meal"?`},
		{twoMeals + "{id: y, after: [{tag: meal, activity: x}]}]", `a link has either "activity" or "tag"`},
		{twoMeals + "{id: y, after: [{tag: meal}]}, {id: z, tags: [meal], after: [{activity: y}]}]", `the links of "y", "z" form a cycle`},
		{twoMeals + "{id: y, at: []}]", "activities[1].at: the list has 0 places"},
		{twoMeals + "{id: y, at: [a, a]}]", `activities[1].at[1]: "a" is listed twice`},
		{twoMeals + "{id: y, at: [a, Home]}]", "only in letter case"},
		{twoMeals + "{id: y, hours: [{days: [1], windows: []}]}]", "activities[1].hours: only a trip"},
		{twoMeals + "{id: y, attributes: {cost: 1}}]", "activities[1].attributes.cost: every activity has this field already"},
		{aLeg + "every: 30}]", "legs[0].every: the departures are counted from"},
		{aLeg + "hours: [[9:00, 10:00]], every: 0}]", "legs[0].every: it must be above 0"},
		{aLeg + "hours: [[9:00, 10:00]], every: 0.001}]", "legs[0].hours: there are more than 10000 departures"},
		{aLeg + "hours: [9:00, 10:00]}]", "hours are a pair"},
		{aLeg + "hours: [[22:00, 2:00]]}]", "legs[0].hours[0]: it closes at 02:00"},
		{aLeg + "attributes: {mode: x}}]", "legs[0].attributes.mode: every ride has this field already"},
		{aLeg + "attributes: {co2: -1}}]\nlimits: [{id: l, of: ride, sum: co2, max: 1}]", "legs[0].attributes.co2: a limit adds this up, so it cannot be negative"},
		{aLeg + "}]\nlimits: [{id: l, of: ride, sum: units, where: {any: [{mdoe: x}]}, max: 1}]", `limits[0].where.any[0].mdoe: no ride has this field`},
		{days + "activities: [{id: home, hours: [{days: [1]}]}]", "activities[0].hours[0].windows: this field is required"},
		{days + "activities: [{id: home, hours: [{days: [monday], windows: []}]}]", "needs the date of the first day"},
		{days + "lodging: [{id: home, prices: [{price: 1}]}]", "lodging[0].prices[0].days: this field is required"},
		{days + "lodging: [{id: home, prices: [{days: [1], price: -1}]}]", "lodging[0].prices[0].price: -1.00 is negative"},
		{days + service + "arrive: 10:00, capacity: 0}]", "services[0].capacity: it must be at least 1"},
		{days + "wishes: [{id: w, every: ride}]", `"ride" is not known`},
	} {
		_, err := model.ParseTask([]byte(c[0]))
		var fault *model.Error
		if assert.ErrorAs(t, err, &fault, c[0]) {
			assert.Contains(t, fault.Error(), c[1], c[0])
		}
	}
}

func TestEachShapeIsWrittenAsItWasRead(t *testing.T) {
	fitsSchema := schemas.Validator(t, "task")
	for _, text := range []string{
		`{"version": 1, "id": "o", "kind": "shopping",
			"products": [{"id": "a & <b>", "price": "unknown", "kg": 0.5, "any": "x"}],
			"needs": [{"id": "m", "quantity": {"min": 1.5, "max": 1.5}, "measure": "kg", "where": {"any": [{"kg": 1}, {"any": [{"id": "a"}]}]}},
				{"id": "n", "quantity": 2, "where": {"any": ["x", "y"]}}],
			"bundles": [{"id": "b", "units": 3, "free": 1}], "rounding": {"unit": 1, "mode": "half_up"},
			"pricing": [{"product": "a & <b>", "breaks": [{"from": 2, "price": 0}], "min_quantity": 2, "step": 2}],
			"shipping": [{"store": "s", "fee": 1, "free_from": 5, "after_coupons": true, "min_order": 2}],
			"limits": [{"id": "l", "sum": "kg", "min": -1, "max": 0}], "objective": [{"minimize": "limits.l"}]}`,
		`{"version": 1, "id": "t", "kind": "travel", "start": {"at": "h", "time": "00:00"}, "end": {"at": "h"}, "days": {"count": 2},
			"legs": [{"from": "h", "to": "p", "minutes": 5, "hours": [], "every": 7.5, "attributes": {"co2": "unknown"}}],
			"lodging": [{"id": "h", "prices": [{"days": [1], "price": 0}]}],
			"activities": [{"id": "a", "at": ["h", "p"], "windows": [], "tags": ["x"], "hours": [{"days": [2], "windows": []}]}, {"id": "b", "at": "p", "after": [{"tag": "x"}]}]}`,
	} {
		task, err := model.ParseTask([]byte(text))
		require.NoError(t, err)
		written, err := json.Marshal(task)
		require.NoError(t, err)
		assert.JSONEq(t, text, string(written))
		assert.NoError(t, fitsSchema(text))
	}
}

func TestAnAttributeNamedAnyKeepsItsTests(t *testing.T) {
	for where, want := range map[string]bool{
		"any: x": true, "any: [y, x]": true, "any: {not: x}": false, "any: []": false,
		"any: [{id: b}, {any: x}]": true, "any: [{id: b}, {price: {gt: 1}}]": false, "any: [{}]": true, "any: [{id: a}], price: 2": false,
	} {
		task, err := model.ParseTask([]byte(order + "products: [{id: a, price: 1, any: x}]\nneeds: [{id: n, where: {" + where + "}}]"))
		require.NoError(t, err, where)
		assert.Equal(t, want, task.Needs[0].Matches(&task.Products[0]), where)
	}
}

func TestABundlesItemsAreReadInEachShapeAndAreNeverAFault(t *testing.T) {
	for items, want := range map[string]model.Units{
		`{"a": 2, "b": 1}`: {"a": 2, "b": 1},
		`[{"product": "a", "quantity": 2}, {"product": "b"}]`: {"a": 2, "b": 1},
		`["a", "b", "a"]`: {"a": 2, "b": 1},
		`"two of a"`:      {},
		`{"a": "many"}`:   {},
	} {
		answer := model.ParseAnswer([]byte(`{"plan": {"bundles": [{"bundle": "deal", "items": ` + items + `}]}}`))
		require.NoError(t, answer.Validate(model.Shopping), items)
		assert.Equal(t, &want, answer.Plan.Bundles[0].Items, items)
	}
}

func TestWhatCouldTakeAPlanAwayIsNoCondition(t *testing.T) {
	const facts = trip + "legs: [{from: home, to: b, minutes: {min: 1, max: 2}}]\nactivities: [{id: a, minutes: 5, tags: [x]}, {id: b, minutes: 5}]\n"
	for limit, lost := range map[string]model.ConditionID{
		"of: activity, sum: minutes, max: 9":                   "",
		"of: activity, sum: minutes, min: 5, where: {tags: x}": "activities.a.minutes",
		"of: ride, sum: minutes, max: 9":                       "",
		"of: ride, sum: minutes, min: 2":                       "commitment",
	} {
		task, err := model.ParseTask([]byte(facts + "limits: [{id: l, " + limit + "}]"))
		require.NoError(t, err)
		has := map[model.ConditionID]bool{}
		for _, c := range task.Conditions() {
			has[c.ID()] = true
		}
		for _, id := range []model.ConditionID{"activities.a.minutes", "activities.b.minutes", "commitment"} {
			assert.Equal(t, id != lost, has[id], "%s under %s", id, limit)
		}
	}
}
