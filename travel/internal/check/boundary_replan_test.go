package check_test

import (
	"testing"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

func TestBoundariesOfAReplannedDay(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseDay, replannedDayTables)
}

func TestBoundariesOfAReplannedTrip(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseJourney, replannedTripTables)
}

var replannedDayTables = []boundary.Table{
	{
		// The visit, from 620 to 680, breaks each of these.
		Name: "no rule is held against what is done",
		Task: `activities: [{id: a, at: park, $}, {id: b, optional: true}]`,
		Plan: `steps: [` + walkToPark + visitA + `]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{
			pass("minutes: 61"), pass("minutes: unknown"), pass("minutes: 60, windows: []"), pass("minutes: 60, start: 621"),
			pass("minutes: 60, finish_by: 679"), pass("minutes: 60, after: [{activity: b}]"),
		},
	},
	{
		Check: "activities.a.windows", Name: "hold for a frozen visit that ends at 680",
		Task: `activities: [{id: a, at: park, minutes: 60, windows: [[600, $]]}]`,
		Plan: `steps: [` + walkToPark + visitA + `]`,
		Past: &boundary.Past{Done: 1, Frozen: 1},
		Rows: rows{pass("680.00001"), pass("680"), fail("679.99999")},
	},
	{
		// The walk now takes 50 minutes, but it was written to end at 620.
		Check: "connections", Name: "go on from a done ride's written end",
		Task: `legs: [{from: inn, to: park, mode: walk, minutes: 50}]
			activities: [{id: a, at: park}]`,
		Plan: `steps: [` + walkToPark + `{activity: a, start: $, end: $}]`,
		Past: &boundary.Past{Done: 1},
		Rows: rows{pass("620.00001"), pass("620"), fail("619.99999")},
	},
	{
		Check: "connections", Name: "let nothing new start before now",
		Plan: `steps: [` + walkToPark + `{activity: a, start: 11:00, end: 12:00}]`,
		Past: &boundary.Past{Done: 1, Now: "$"},
		Rows: rows{pass("10:59"), pass("11:00"), fail("11:01")},
	},
	{
		// 680 + 15 = 695.
		Check: "activities.b.after.a", Name: "counts from a done activity's end",
		Task: `activities: [{id: a, at: park, minutes: 60}, {id: b, after: [{activity: a, min_gap: 15}]}]`,
		Plan: `steps: [` + walkToPark + visitA + `{activity: b, start: $, end: $}]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass("695.00001"), pass("695"), fail("694.99999")},
	},
	{
		Check: "choose.meals", Name: "counts one done meal and a new one",
		Task: `choose: [{id: meals, tag: meal, $}]
			activities: [{id: a, at: park, minutes: 60, tags: [meal]}, {id: b, tags: [meal]}, {id: c, tags: [meal], optional: true}]`,
		Plan: `steps: [` + walkToPark + visitA + `{activity: b, start: 700, end: 700}]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass("min: 1"), pass("min: 2"), fail("min: 3"), pass("max: 3"), pass("max: 2"), fail("max: 1")},
	},
	{
		Check: "choose.meals", Name: "forgives a done meal too many, but allows no more",
		Task: `choose: [{id: meals, tag: meal, max: 0}]
			activities: [{id: a, at: park, minutes: 60, tags: [meal]}, {id: b, tags: [meal], optional: true}]`,
		Plan: `steps: [` + walkToPark + visitA + `$]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass(""), fail("{activity: b, start: 700, end: 700}")},
	},
	{
		// The ticket now costs 20, but 12 were paid: 12 + 5 = 17.
		Check: "budget.max", Name: "counts what was paid",
		Task: `budget: {max: $}
			activities: [{id: a, at: park, minutes: 60, cost: 20}, {id: b, cost: 5}]`,
		Plan: `steps: [` + walkToPark + visitA + `{activity: b, start: 700, end: 700}]`,
		Past: &boundary.Past{Done: 2, Paid: []model.Charge{{Kind: model.ChargeActivity, Name: "a", Step: 2, Amount: 1200 * model.Cent}}},
		Rows: rows{pass("17.01"), pass("17"), fail("16.99")},
	},
	{
		// 20 + 5 = 25.
		Check: "budget.max", Name: "counts today's prices where there is no bill",
		Task: `budget: {max: $}
			activities: [{id: a, at: park, minutes: 60, cost: 20}, {id: b, cost: 5}]`,
		Plan: `steps: [` + walkToPark + visitA + `{activity: b, start: 700, end: 700}]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass("25.01"), pass("25"), fail("24.99")},
	},
	{
		// The old plan goes on with b. A new time is no change.
		Name: "changes are activities added or dropped, and new rides",
		Task: `activities: [{id: a, at: park, minutes: 60}, {id: b, optional: true}, {id: c, optional: true}, {id: d, at: inn, optional: true}]`,
		Plan: `steps: [` + walkToPark + visitA + `$]`,
		Past: &boundary.Past{Done: 2, Old: `steps: [` + walkToPark + visitA + `{activity: b, start: 700, end: 700}]`},
		Rows: rows{
			pass("{activity: b, start: 750, end: 750}", 0),
			pass("", 1), // b is dropped
			pass("{activity: c, start: 700, end: 700}", 2),                                  // and c is added
			pass("{to: inn, start: 680, end: 700}, {activity: d, start: 700, end: 700}", 3), // or d, and the ride to it
		},
	},
}

var replannedTripTables = []boundary.Table{
	{
		// The train was written to arrive at 10:00.
		Check: "connections", Name: "go on from a done service's new arrival",
		Task: outWith(`depart: 08:00, arrive: 15:00`) + `activities: [{id: a, at: town}]`,
		Plan: `steps: [` + goOut + `{activity: a, start: $, end: $},` + nightAtInn + goBack + `]`,
		Past: &boundary.Past{Done: 1},
		Rows: rows{pass("15:01"), pass("15:00"), fail("14:59")},
	},
	{
		Check: "timetable", Name: "holds for a frozen service",
		Task: outWith(`depart: 08:00, arrive: $`),
		Plan: roundTrip,
		Past: &boundary.Past{Frozen: 1},
		Rows: rows{fail("09:59"), pass("10:00"), fail("10:01")},
	},
	{
		Name: "no rule is held against a done service or night",
		Task: `$`,
		Plan: roundTrip,
		Past: &boundary.Past{Done: 2},
		Rows: rows{
			pass(outWith(`depart: 08:30, arrive: 10:00, seats: 0`)),
			pass(`start: {at: home, time: 09:00}`),
			pass(`lodging: [{id: inn, at: town, price: 50, rooms: 0, check_in: [08:00, 09:00]}]`),
			pass(`wishes: [{id: w, every: lodging, where: {price: {lt: 50}}}]`),
			pass(`cities: [{id: Home, places: [home]}, {id: Town, places: [town], nights: 0}]`),
		},
	},
	{
		Check: "connections", Name: "let a done night last until its written end at 08:00",
		Task: `activities: [{id: a, at: town}]`,
		Plan: `steps: [` + goOut + nightAtInn + `{activity: a, day: 2, start: $, end: $},` + goBack + `]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass("08:01"), pass("08:00"), fail("07:59")},
	},
	{
		Check: "connections", Name: "count now from the first midnight",
		Plan: roundTrip,
		Past: &boundary.Past{Done: 2, Now: "$"},
		Rows: rows{pass("17:59+1"), pass("18:00+1"), fail("18:01+1")},
	},
	{
		Check: "wishes.w", Name: "count one done train and a new one",
		Task: `wishes: [{id: w, some: service, min: $, where: {mode: train}}]`,
		Plan: roundTrip,
		Past: &boundary.Past{Done: 1},
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
	{
		Check: "cities.Town.nights", Name: "count one done night and a new one",
		Task: `days: 3
			cities: [{id: Home, places: [home]}, {id: Town, places: [town], nights: $}]`,
		Plan: `steps: [` + goOut + nightAtInn + `{lodging: inn, day: 2, start: 22:00, end: 08:00}, {service: back, day: 3, start: 18:00, end: 20:00}]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{fail("1"), pass("2"), fail("3")},
	},
	{
		// The done lunch ended at 13:00, and 18:00 is 300 minutes later.
		Check: "daily.meals.min_gap", Name: "counts from a done activity",
		Task: `activities: [{id: a, at: town, minutes: 60, tags: [meal]}, {id: b, at: town, tags: [meal]}]
			daily: [{id: meals, tag: meal, min_gap: $}]`,
		Plan: `steps: [` + goOut + `{activity: a, start: 12:00, end: 13:00}, {activity: b, start: 18:00, end: 18:00},` + nightAtInn + goBack + `]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass("299"), pass("300"), fail("301")},
	},
	{
		Check: "daily.meals", Name: "count one done meal and a new one",
		Task: `activities: [{id: a, at: town, tags: [meal]}, {id: b, at: town, tags: [meal]}]
			daily: [{id: meals, tag: meal, $, leaving: [{}]}]`,
		Plan: `steps: [` + goOut + `{activity: a, start: 12:00, end: 12:00}, {activity: b, start: 18:00, end: 18:00},` + nightAtInn + goBack + `]`,
		Past: &boundary.Past{Done: 2},
		Rows: rows{pass("min: 1"), pass("min: 2"), fail("min: 3"), pass("max: 3"), pass("max: 2"), fail("max: 1")},
	},
	{
		Name: "changes are nights and tickets that the old plan does not have",
		Task: `services: [` + outService + `,` + backService + `, {id: bus, from: town, to: home, depart: 18:00, arrive: 20:00}]
			lodging: [{id: inn, at: town, price: 50}, {id: annex, at: town, price: 40}]`,
		Plan: `steps: [` + goOut + `$]`,
		Past: &boundary.Past{Done: 1, Old: roundTrip},
		Rows: rows{
			pass(nightAtInn+goBack, 0),
			pass("{lodging: annex, start: 22:00, end: 08:00},"+goBack, 1),
			pass("{lodging: annex, start: 22:00, end: 08:00}, {service: bus, day: 2, start: 18:00, end: 20:00}", 2),
		},
	},
}
