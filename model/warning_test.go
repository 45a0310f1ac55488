package model_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

// The beginnings of the tasks below, in YAML.
const (
	anOrder  = "kind: shopping\n"
	aShop    = anOrder + "products: [{id: a, price: 5, store: Acme, category: pods, name: Arm lamp, size: XXL, organic: 'yes', rating: {score: 4}}]\n"
	aTown    = "kind: travel\nlegs: [{from: Hotel, to: Museum, minutes: 5, mode: walk, both_ways: true}]\n"
	aMorning = aTown + "start: {at: Hotel, time: '09:00'}\n"
	aNight   = aTown + "start: {at: Hotel, time: '21:00'}\n"
	aWeekend = aMorning + "end: {at: Hotel}\ndays: {count: 2, first: 2027-12-31}\n"
	aStay    = aWeekend + "lodging: [{id: Hotel, attributes: {has: [pool], stars: 3}}]\n"
	aTrain   = "services: [{id: s, mode: train, from: Hotel, to: Museum, depart: '09:00', arrive: '10:00', "
)

func warningsOf(t *testing.T, text string) []model.Warning {
	t.Helper()
	task, err := model.ParseTask([]byte("version: 1\nid: t\n" + text))
	require.NoError(t, err, text)
	return task.Warnings()
}

func TestEachSlipHasItsWarning(t *testing.T) {
	for _, c := range []struct{ task, place, fix string }{
		{anOrder + "products: [{id: a, price: 5, rating: {score: 1}}, {id: b, price: 1, rating: {scroe: 5}}]\nneeds: [{id: n, where: {rating.score: 1}}]", "products[1].rating.scroe", `"score"`},
		{aShop + "needs: [{id: n, where: {categroy: pods}}]", "needs[0].where.categroy", `"category"`},
		{aShop + "needs: [{id: n, where: {score: {gte: 4}}}]", "needs[0].where.score", `"rating.score"`},
		{aShop + "needs: [{id: n, where: {brand: Holt}}]", "needs[0].where.brand", "add the field"},
		{aShop + "needs: [{id: n, where: {category: [tea, pdos]}}]", "needs[0].where.category", `"pods"`},
		{aShop + "needs: [{id: n, where: {store: {not: acmee}}}]", "needs[0].where.store", `"Acme"`},
		{aShop + "needs: [{id: n, where: {name: {contains: lmap}}}]", "needs[0].where.name", `"lamp"`},
		{aShop + "needs: [{id: n, where: {organic: true}}]", "needs[0].where.organic", `"yes"`},
		{aShop + "needs: [{id: n, where: {rating.score: '>3'}}]", "needs[0].where.rating.score", "such as 4"},
		{aShop + "needs: [{id: n, where: {rating: {gte: 3, lte: 5}}}]", "needs[0].where.rating", `"rating.score"`},
		{aShop + "coupons: [{id: c, amount: 1, where: {catgory: pods}}]", "coupons[0].where.catgory", `"category"`},
		{aShop + "coupons: [{id: c, amount: 1, scope: brand}]", "coupons[0].scope", `"brand"`},
		{aShop + "coupons: [{id: c, percent: 0.1}]", "coupons[0].percent", "write 10"},
		{aShop + "shipping: [{store: Acmee, fee: 4}]", "shipping[0].store", `"Acme"`},
		{aShop + "shipping: [{store: Acme, fee: 4}, {store: Bolt, fee: 4}]", "shipping[1].store", "remove"},
		{aShop + "objective: [{minimize: delivery_days}]", "objective[0].minimize", "remove"},
		{anOrder + "products: [{id: a, price: 1}]\nobjective: [{minimize: stores}]", "objective[0].minimize", "remove"},
		{anOrder + "products: [{id: a, price: 1, stok: 0}, {id: b, price: 1, stok: 1}]", "products[0].stok", `"stock"`},
		{anOrder + "products: [{id: a, price: 1, brnad: Holt}]", "products[0].brnad", `"brand"`},
		{anOrder + "products: [{id: a, price: 1, deliveryDays: 2}]", "products[0].deliveryDays", `"delivery_days"`},
		{anOrder + "products: [{id: a, price: 1, colour: red}, {id: b, price: 1, color: red}]\nneeds: [{id: n, where: {colour: red}}]", "products[1].color", `"colour"`},
		{anOrder + "products: [{id: a, price: 1, grams: 2}, {id: b, price: 1, Grams: 3}]\nobjective: [{minimize: 'sum:grams'}]", "products[1].Grams", `"grams"`},
		{anOrder + "products: [{id: a, price: 1, r: 4}, {id: b, price: 1, r: 4.5 stars}]\nneeds: [{id: n, where: {r: {gt: 4}}}]", "products[1].r", "number alone"},
		{anOrder + "products: [{id: a, price: 1, store: Acme}, {id: b, price: 1, store: Acem}]\nshipping: [{store: Acme, fee: 4}]", "products[1].store", `"Acme"`},

		{aNight + "end: {by: '01:00'}", "end.by", "25:00"},
		{aNight + "end: {by: '09:00'}", "end.by", "33:00"},
		{aMorning + "end: {by: '06:00'}", "end.by", "p.m. 18:00"},
		{aMorning + "end: {by: 17}", "end.by", "hours write 17:00"},
		{aTown + "start: {at: Hotel}\nend: {by: '01:00'}\nactivities: [{id: a, start: '20:00'}]", "end.by", "25:00"},
		{aNight + "activities: [{id: a, start: '00:30'}]", "activities[0].start", "24:30"},
		{aNight + "activities: [{id: a, finish_by: '02:00', optional: true}]", "activities[0].finish_by", "26:00"},
		{aNight + "activities: [{id: a, windows: [['00:00', '02:00'], ['20:00', '24:00']]}]", "activities[0].windows[0]", "24:00 to 26:00"},
		{aMorning + "end: {by: '18:00'}\nactivities: [{id: a, optional: true, windows: [[9, 17]]}]", "activities[0].windows[0]", "09:00 to 17:00"},
		{aMorning + "activities: [{id: museum}]", "activities[0].id", `at: "Museum"`},
		{aMorning + "activities: [{id: a, at: Musuem}]", "activities[0].at", `"Museum"`},
		{aMorning + "end: {at: Hotell}", "end.at", `"Hotel"`},
		{aMorning + "objective: [{minimize: 'minutes:wlak'}]", "objective[0].minimize", `"walk"`},
		{aMorning + "objective: [{minimize: 'minutes:taxi'}]", "objective[0].minimize", "remove"},
		{aMorning + "activities: [{id: a}]\nobjective: [{maximize: reward}]", "objective[0].maximize", `"count"`},
		{aMorning + "activities: [{id: a, tags: [meal]}]\nchoose: [{id: c, tag: meals, max: 1}]", "choose[0].tag", `"meal"`},
		{aMorning + "activities: [{id: a, tags: [meal]}, {id: b, tags: [meals]}]\nchoose: [{id: c, tag: meal, max: 1}]", "activities[1].tags[0]", `"meal"`},
		{"kind: travel\nstart: {at: A}\nend: {at: A}\nlegs: [{from: A, to: B, minutes: 5}]", "end.at", "both_ways"},
		{"kind: travel\nstart: {at: Hotel}\nlegs: [{from: Hotel, to: B, minutes: 5}, {from: B, to: Hotle, minutes: 5}]", "legs[1].to", `"Hotel"`},
		{"kind: travel\nstart: {at: A}\nlegs: [{from: A, to: B, minutes: 5, mode: walk}, {from: B, to: A, minutes: 5, mode: wlak}]\nobjective: [{minimize: 'minutes:walk'}]", "objective[0].minimize", "alike"},

		{aWeekend, "days", `"lodging"`},
		{aWeekend + "lodging: [{id: inn, at: Hotell}]", "lodging[0]", `"Hotel"`},
		{aWeekend + "lodging: [{id: Hotel, attributes: {prize: 90}}]", "lodging[0].attributes.prize", `"price"`},
		{aStay + "activities: [{id: Museum, attributes: {price: 9}}]", "activities[0].attributes.price", `"cost"`},
		{aStay + "activities: [{id: Museum, attributes: {optional: true}}]", "activities[0].attributes.optional", "outside"},
		{aStay + "activities: [{id: Museum, days: [2, 3]}]", "activities[0].days[1]", "1 to 2"},
		{aStay + "activities: [{id: Museum, days: [2028-01-01, 2028-01-02]}]", "activities[0].days[1]", "2027-12-31 to 2028-01-01"},
		{aStay + "activities: [{id: Museum, closed: [2027-01-01]}]", "activities[0].closed[0]", "2028-01-01"},
		{aStay + "activities: [{id: Museum}]\ndaily: [{id: d, tag: sight, max: 1}]", "daily[0].tag", "remove"},
		{aStay + aTrain + "days: [2027-06-01]}]", "services[0].days", "2027-12-31"},
		{aStay + aTrain + "days: [2026-12-31]}]", "services[0].days[0]", "2027-12-31"},
		{aStay + aTrain + "attributes: {seats: 0}}]", "services[0].attributes.seats", "outside"},
		{aStay + aTrain + "}]\nwishes: [{id: w, every: service, among: {mode: trian}, where: {depart: {lte: '10:00'}}}]", "wishes[0].among.mode", `"train"`},
		{aShop + "needs: [{id: n, where: {any: [{size: XXL}, {category: pdos}]}}]", "needs[0].where.any[1].category", `"pods"`},
		{aShop + "bundles: [{id: b, units: 2, free: 1, where: {categroy: pods}}]", "bundles[0].where.categroy", `"category"`},
		{aShop + "limits: [{id: l, sum: units, max: 1, where: {store: acmee}}]", "limits[0].where.store", `"Acme"`},
		{anOrder + "products: [{id: a, price: 1, protein: 5}, {id: b, price: 1, protien: 9}]\nlimits: [{id: l, sum: protein, min: 1}]", "products[1].protien", `"protein"`},
		{anOrder + "products: [{id: a, price: 1, k: egg, eggs: 6}, {id: b, price: 1, k: egg}]\nneeds: [{id: n, measure: eggs, where: {k: egg}}]", "products[1]", "add the field"},
		{aMorning + "limits: [{id: l, of: ride, sum: minutes, max: 9, where: {mode: wlak}}]", "limits[0].where.mode", `"walk"`},
		{aMorning + "activities: [{id: a, at: [Hotel, Musuem]}]", "activities[0].at[1]", `"Museum"`},
		{"kind: travel\nstart: {at: a, time: '21:00'}\nlegs: [{from: a, to: b, minutes: 5, hours: [['00:30', '02:00']]}]", "legs[0].hours", "24:30"},
		{"kind: travel\nstart: {at: a}\nlegs: [{from: a, to: b, minutes: 5, attributes: {every: 30}}]", "legs[0].attributes.every", "outside"},
		{aWeekend + "lodging: [{id: Hotel, prices: [{days: [2026-12-31], price: 1}]}]", "lodging[0].prices[0].days[0]", "2027-12-31"},
		{aStay + "wishes: [{id: w, every: lodging, where: {has: {contains: pol}}}]", "wishes[0].where.has", `"pool"`},
	} {
		warnings := warningsOf(t, c.task)
		if assert.Len(t, warnings, 1, c.task) {
			assert.Equal(t, c.place, warnings[0].Place, c.task)
			assert.Contains(t, warnings[0].Fix, c.fix, c.task)
		}
	}
}

func TestWhatMayBeMeantHasNoWarning(t *testing.T) {
	for _, task := range []string{
		anOrder + "needs: [{id: n, where: {category: pods}}]",
		anOrder + "products: [{id: a, price: 1, size: 4, stars: 4, color: red, stocked: true, prices: [1], prize: 3, score: high, stone: jade, band: steel, stack: 3, stores: 3, brands: [a]}]",
		anOrder + "products: [{id: a, price: 1, stock: 2, stok: 0}]",
		anOrder + "products: [{id: a, price: 1, stok: 0}]\nneeds: [{id: n, where: {stok: 0}}]",
		anOrder + "products: [{id: a, price: 1, r: unknown}]\nneeds: [{id: n, where: {r: {gt: 4}}}, {id: m, where: {r: true}}]",
		anOrder + "products: [{id: a, price: 1, k: shoe, size: 43}, {id: b, price: 1, k: top, size: 2XL}]\nneeds: [{id: n, where: {k: shoe, size: {gte: 42}}}]",
		anOrder + "products: [{id: a, price: 1, k: [gold, model 12, hall a, 红色上衣, 1.5 kg]}]\nneeds: [{id: n, where: {k: [cold, model 13, model 21, hall b, 蓝色上衣, 15 kg]}}]",
		anOrder + "products: [{id: a, price: 5, size: AAA}]\nneeds: [{id: n, where: {size: AAAA}}]",
		aShop + "needs: [{id: n, where: {category: tea, size: XXXL, price: {lt: 1}, rating.score: '4', name: unknown}}]",
		aShop + "coupons: [{id: c, percent: 1, scope: store}, {id: d, percent: 0}]\nshipping: [{store: ' ACME', fee: 4}]",
		aMorning + "end: {by: '08:00'}",
		aMorning + "end: {by: '06:01'}",
		aNight + "end: {by: '09:01'}",
		aNight + "end: {by: '25:00'}",
		aTown + "start: {at: Hotel, time: '07:59'}\nend: {by: '05:00'}",
		aTown + "start: {at: Hotel}\nend: {by: '05:00'}\nactivities: [{id: a, start: '10:00'}]",
		aNight + "activities: [{id: breakfast, optional: true, windows: [['06:00', '09:00']]}]",
		aMorning + "end: {by: '18:00'}\nactivities: [{id: fish market, optional: true, windows: [['04:00', '06:00']]}]",
		aMorning + "activities: [{id: bar, windows: [['00:00', '02:00'], ['10:00', '24:00']]}]",
		aMorning + "activities: [{id: lunch}, {id: a, at: Island}, {id: b, at: Museum 2}]",
		aStay + "activities: [{id: Museum, days: [2, monday], closed: [9, 2027-12-25], attributes: {coast: 1, price: $$, capacity: 50}}]",
		aStay + aTrain + "days: [2026-12-31, 2027-12-31, 2028-02-01]}]\nwishes: [{id: w, every: service, among: {mode: flight}, where: {day: 2}}]",
		aStay + "wishes: [{id: w, every: lodging, where: {has: {contains: sauna}, stars: {gte: 5}}}]",
	} {
		assert.Empty(t, warningsOf(t, task), task)
	}
}

func TestWarningsAreFewAndAlwaysTheSame(t *testing.T) {
	var tests []string
	for i := range 30 {
		tests = append(tests, fmt.Sprintf("f%d: 1", i))
	}
	task := aShop + "needs: [{id: n, where: {" + strings.Join(tests, ", ") + "}}]"
	first := warningsOf(t, task)
	assert.Len(t, first, 20)
	assert.Equal(t, first, warningsOf(t, task))
}

func TestAStoredWarningStillSaysItsPlace(t *testing.T) {
	warning := warningsOf(t, aNight+"end: {by: '01:00'}")[0]
	text, err := json.Marshal(warning)
	require.NoError(t, err)
	var stored model.Warning
	require.NoError(t, json.Unmarshal(text, &stored))
	assert.EqualError(t, stored.Err(), warning.Err().Error())
}

func TestWarningsOfAnInvalidTaskDoNotPanic(t *testing.T) {
	ofPrice := model.Where{"price": {Gt: model.One.Value()}}
	noClock := model.Trip{Days: &model.Days{Length: new(model.Duration(0))}, Services: []model.Service{{}}}
	for _, task := range []*model.Task{
		nil, {},
		{Kind: model.Shopping, Order: model.Order{Products: []model.Product{{}}, Needs: []model.Need{{Where: ofPrice}}}},
		{Kind: model.Travel, Itinerary: model.Itinerary{Trip: noClock, Legs: []model.Leg{{}}}},
	} {
		assert.Empty(t, task.Warnings())
	}
}
