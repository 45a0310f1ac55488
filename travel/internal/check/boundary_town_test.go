package check_test

import (
	"testing"

	"github.com/planoracle/planoracle/testdata/boundary"
)

// baseTown is a trip of two days in one city, with the turn at 03:00.
const baseTown = `
	version: 1
	id: town
	kind: travel
	days: 2
	start: {at: inn}
	end: {at: inn}
	legs: [{from: inn, to: park, minutes: 20, both_ways: true}]
	lodging: [{id: inn, price: 50}]`

const (
	nightAtInn = `{lodging: inn, day: 1, start: 22:00, end: 08:00},`
	// outing is a visit to the park on day 2, from 09:00 to 10:40 with its rides.
	outing = `{to: park, day: 2, start: 09:00, end: 09:20}, {activity: a, day: 2, start: 09:20, end: 10:20}, {to: inn, day: 2, start: 10:20, end: 10:40},`
	// twoLodgings lie at one place, so that a move takes no ride.
	twoLodgings = `lodging: [{id: inn, price: 50}, {id: annex, at: inn, price: 40}]`
	parkVisit   = `activities: [{id: a, at: park, minutes: 60}]`
)

// threeNights are two at the inn, and a last one at $.
const threeNights = `steps: [` + nightAtInn + `{lodging: inn, day: 2, start: 22:00, end: 08:00}, {lodging: $, day: 3, start: 22:00, end: 08:00}]`

func TestBoundariesOfATripInOneCity(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseTown, townTables)
}

func TestBoundariesOfDailyRules(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseTown, dailyTables)
}

var townTables = []boundary.Table{
	{
		// A plan may cost 10¹². 999 × 10⁹ + (10⁹ − 0.01) leaves one cent for the night.
		Check: "size",
		Task: dearLeg + `
			transfers: true
			end: {at: park}
			activities: [{id: a, at: park, cost: 999999999.99}]
			lodging: [{id: tent, at: park, price: $}]`,
		Plan: `steps: [` + dearRides + `{activity: a, start: 600, end: 600}, {lodging: tent, start: 22:00, end: 08:00}]`,
		Rows: rows{pass("0"), pass("0.01"), fail("0.02")},
	},
	{
		Check: "names", Name: "of lodgings",
		Task: twoLodgings,
		Plan: `steps: [{lodging: $, start: 22:00, end: 08:00}]`,
		Also: []string{"nights"},
		Rows: rows{pass("inn"), pass("annex"), fail("Inn"), fail("hotel")},
	},
	{
		Check: "unknowns", Name: "of rooms count only where the party sleeps",
		Task: `lodging: [{id: inn, price: 50}, {id: annex, at: inn, price: 40, rooms: unknown}]`,
		Plan: `steps: [{lodging: $, start: 22:00, end: 08:00}]`,
		Rows: rows{pass("inn"), fail("annex")},
	},
	{
		// 09:00 + 20 = 09:20.
		Check: "rides",
		Task:  `end: {at: park}`,
		Plan:  `steps: [` + nightAtInn + `{to: park, day: 2, start: 09:00, end: $}]`,
		Rows:  rows{pass("09:21"), pass("09:20"), fail("09:19")},
	},
	{
		Check: "activities.a", Name: "is done once in the whole trip",
		Task: `activities: [{id: a, at: inn}]`,
		Plan: `steps: [{activity: a, start: 10:00, end: 10:00},` + nightAtInn + `$]`,
		Rows: rows{pass(""), fail("{activity: a, day: 2, start: 10:00, end: 10:00}")},
	},
	{
		Check: "activities.a", Name: "is done on some day",
		Task: parkVisit,
		Plan: `steps: [` + nightAtInn + `$]`,
		Rows: rows{pass(outing), fail("")},
	},
	{
		// An end before its start is past midnight: 23:30 + 60 = 00:30, and 23:30 + 90 = 01:00.
		Check: "activities.a.minutes",
		Task:  `activities: [{id: a, at: inn, minutes: 60, max_minutes: 90}]`,
		Plan:  `steps: [{activity: a, start: 23:30, end: $}, {lodging: inn, start: 26:00, end: 32:00}]`,
		Rows:  rows{fail("00:29"), pass("00:30"), pass("24:31"), pass("00:59"), pass("01:00"), fail("01:01")},
	},
	{
		// The visit is from 09:20 to 10:20. Windows that meet are one.
		Check: "activities.a.windows", Name: "hold on every day",
		Task: `activities: [{id: a, at: park, minutes: 60, windows: $}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{
			pass("[[09:19, 10:21]]"), pass("[[09:20, 10:20]]"), fail("[[09:21, 10:20]]"), fail("[[09:20, 10:19]]"),
			pass("[[09:00, 10:00], [10:00, 11:00]]"), fail("[[09:00, 10:00], [10:01, 11:00]]"),
		},
	},
	{
		// The visit ends at 25:00, which is 01:00 of the next morning.
		Check: "activities.a.windows", Name: "may close the next morning",
		Task: `activities: [{id: a, at: inn, minutes: 60, windows: [[16:30, $]]}]`,
		Plan: `steps: [{activity: a, start: 24:00, end: 25:00}, {lodging: inn, start: 26:00, end: 32:00}]`,
		Rows: rows{pass("01:01"), pass("01:00"), fail("00:59")},
	},
	{
		// Day 2 is Sunday, 16 May.
		Check: "activities.a.windows", Name: "do not open on a closed day",
		Task: `days: {count: 2, first: 2027-05-15}
			activities: [{id: a, at: park, minutes: 60, closed: [$]}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("1"), pass("saturday"), pass("monday"), fail("2"), fail("sunday"), fail("2027-05-16")},
	},
	{
		// The turn is at 27:00.
		Check: "activities.a.windows", Name: "end at the turn",
		Task: `days: 1
			activities: [{id: a, at: inn, minutes: 30, max_minutes: 90}]`,
		Plan: `steps: [{activity: a, start: 26:00, end: $}]`,
		Also: []string{"nights"},
		Rows: rows{pass("26:59"), pass("27:00"), fail("27:01")},
	},
	{
		Check: "activities.a.start", Name: "is a time of its own day",
		Task: `activities: [{id: a, at: park, minutes: 60, start: $}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{fail("09:19"), pass("09:20"), pass("560"), fail("09:21")},
	},
	{
		Check: "activities.a.finish_by", Name: "is a time of its own day",
		Task: `activities: [{id: a, at: park, minutes: 60, finish_by: $}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("10:21"), pass("10:20"), fail("10:19")},
	},
	{
		// The visit is on day 2, which is Sunday, 16 May.
		Check: "activities.a.days",
		Task: `days: {count: 2, first: 2027-05-15}
			activities: [{id: a, at: park, minutes: 60, days: [$]}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("1, 2"), pass("2"), pass("sunday"), pass("2027-05-16"), fail("1"), fail("saturday"), fail("2027-05-15")},
	},
	{
		// Five people need three rooms of two.
		Check: "capacity", Name: "of rooms",
		Task: `party: {people: 5}
			lodging: [{id: inn, price: 50, capacity: 2, rooms: $}]`,
		Plan: `steps: [` + nightAtInn + `]`,
		Rows: rows{pass("4"), pass("3"), fail("2")},
	},
	{
		Check: "capacity", Name: "of rooms, where the party asks for two",
		Task: `party: {people: 2, rooms: 2}
			lodging: [{id: inn, price: 50, capacity: 2, rooms: $}]`,
		Plan: `steps: [` + nightAtInn + `]`,
		Rows: rows{pass("3"), pass("2"), fail("1")},
	},
	{
		// The party is at the inn from 21:40 + 20 = 22:00.
		Check: "check_in", Name: "has not closed",
		Task: `start: {at: park}
			lodging: [{id: inn, price: 50, check_in: [14:00, $]}]`,
		Plan: `steps: [{to: inn, start: 21:40, end: 22:00},` + nightAtInn + `]`,
		Rows: rows{pass("22:01"), pass("22:00"), fail("21:59")},
	},
	{
		// The party waits at the inn until 14:00, and is back only at 22:00, when the desk has closed.
		Check: "check_in", Name: "has opened during a stop",
		Task: parkVisit + `
			lodging: [{id: inn, price: 50, check_in: [$, 18:00]}]`,
		Plan: `steps: [{to: park, start: 14:00, end: 14:20}, {activity: a, start: 15:00, end: 16:00}, {to: inn, start: 21:40, end: 22:00},` + nightAtInn + `]`,
		Rows: rows{pass("13:59"), pass("14:00"), fail("14:01")},
	},
	{
		// The party is at the inn all day, but busy from 13:00 to 17:00.
		Check: "check_in", Name: "needs a moment in no activity",
		Task: `activities: [{id: a, at: inn, minutes: 240}]
			lodging: [{id: inn, price: 50, check_in: [14:00, $]}]`,
		Plan: `steps: [{activity: a, start: 13:00, end: 17:00}, {lodging: inn, start: 17:00, end: 08:00}]`,
		Rows: rows{pass("17:01"), pass("17:00"), fail("16:59")},
	},
	{
		// The annex, at 40, is the only lodging that passes among. The inn costs 50.
		Check: "wishes.w", Name: "of every lodging",
		Task: twoLodgings + `
			days: 4
			wishes: [{id: w, every: lodging, among: {id: annex}, where: {price: {lte: $}}}]`,
		Plan: `steps: [` + nightAtInn + `{lodging: annex, day: 2, start: 22:00, end: 08:00}, {lodging: inn, day: 3, start: 22:00, end: 08:00}]`,
		Rows: rows{pass("40.01"), pass("40"), fail("39.99")},
	},
	{
		// Two of the three nights are at the inn.
		Check: "wishes.w", Name: "count a lodging once for each night",
		Task: twoLodgings + `
			days: 4
			wishes: [{id: w, some: lodging, min: $, where: {id: inn}}]`,
		Plan: `steps: [` + nightAtInn + `{lodging: inn, day: 2, start: 22:00, end: 08:00}, {lodging: annex, day: 3, start: 22:00, end: 08:00}]`,
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
	{
		// Only a is done, and it has 4 stars.
		Check: "wishes.w", Name: "of some activity",
		Task: `activities: [{id: a, at: park, minutes: 60, attributes: {stars: 4}}, {id: b, at: park, optional: true, attributes: {stars: 5}}]
			wishes: [{id: w, some: activity, where: {stars: {gte: $}}}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("3.999999"), pass("4"), fail("4.000001")},
	},
	{
		Check: "start.time", Name: "holds on the first day only",
		Task: `start: {at: inn, time: $}
			activities: [{id: a, at: park, minutes: 60}, {id: b, at: inn}]`,
		Plan: `steps: [{activity: b, start: 15:00, end: 15:00},` + nightAtInn + outing + `]`,
		Rows: rows{pass("14:59"), pass("15:00"), fail("15:01")},
	},
	{
		// 09:00 + 20 = 09:20.
		Check: "connections", Name: "leave a ride its time",
		Task: `end: {at: park}
			activities: [{id: a, at: park}]`,
		Plan: `steps: [` + nightAtInn + `{to: park, day: 2, start: 09:00, end: 09:20}, {activity: a, day: 2, start: $, end: $}]`,
		Rows: rows{pass("09:21"), pass("09:20"), fail("09:19")},
	},
	{
		Check: "connections", Name: "supply no ride",
		Task: `end: {at: park}
			activities: [{id: a, at: park}]`,
		Plan: `steps: [` + nightAtInn + `$ {activity: a, day: 2, start: 12:00, end: 12:00}]`,
		Rows: rows{pass("{to: park, day: 2, start: 09:00, end: 09:20},"), fail("")},
	},
	{
		// A ride to the night's lodging and on again is a stop, so a second ride may follow. At the gate, none may.
		Check: "connections", Name: "allow another ride after a stop at the lodging",
		Task: `start: {at: park}
			legs: [{from: park, to: $, minutes: 10}, {from: $, to: zoo, minutes: 10}, {id: home, from: zoo, to: inn, minutes: 10}]
			activities: [{id: zoo}]`,
		Plan: `steps: [{to: $, start: 09:00, end: 09:10}, {to: zoo, start: 09:10, end: 09:20}, {activity: zoo, start: 09:20, end: 09:20},
			{to: inn, start: 10:00, end: 10:10},` + nightAtInn + `]`,
		Also: []string{"nights"},
		Rows: rows{pass("inn"), fail("gate")},
	},
	{
		Check: "activities.b.after.a", Name: "goes by the order, over days",
		Task: `activities: [{id: a, at: inn, optional: true}, {id: b, at: inn, optional: true, after: [{activity: a}]}]`,
		Plan: `steps: [$]`,
		Rows: rows{
			pass("{activity: a, start: 20:00, end: 20:00}," + nightAtInn + "{activity: b, day: 2, start: 09:00, end: 09:00}"),
			pass("{activity: a, start: 20:00, end: 20:00}, {activity: b, start: 20:00, end: 20:00}," + nightAtInn),
			fail("{activity: b, start: 09:00, end: 09:00}," + nightAtInn + "{activity: a, day: 2, start: 20:00, end: 20:00}"),
		},
	},
	{
		Check: "end.by", Name: "is on the last day, where the outing ends at 10:40",
		Task: parkVisit + `
			end: {at: inn, by: $}`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("10:41"), pass("10:40"), fail("10:39")},
	},
	{
		Check: "end.at",
		Task:  `end: {at: park}`,
		Plan:  `steps: [` + nightAtInn + `$]`,
		Rows:  rows{pass("{to: park, day: 2, start: 09:00, end: 09:20}"), fail("")},
	},
	{
		// One meal on each day makes two.
		Check: "choose.meals", Name: "counts over all days",
		Task: `choose: [{id: meals, tag: meal, $}]
			activities: [{id: a, at: inn, tags: [meal]}, {id: b, at: inn, tags: [meal]}, {id: c, at: inn, tags: [meal], optional: true}]`,
		Plan: `steps: [{activity: a, start: 12:00, end: 12:00},` + nightAtInn + `{activity: b, day: 2, start: 12:00, end: 12:00}]`,
		Rows: rows{pass("min: 1"), pass("min: 2"), fail("min: 3"), pass("max: 3"), pass("max: 2"), fail("max: 1")},
	},
	{
		Check: "nights", Name: "each need their own step",
		Task: `days: 3`,
		Plan: `steps: [` + nightAtInn + `$]`,
		Rows: rows{pass("{lodging: inn, day: 2, start: 22:00, end: 08:00}"), fail("")},
	},
	{
		// The turn is at 27:00. A step that begins before it makes the step at the inn a stop, and leaves no night.
		Check: "nights", Name: "are those after which no step begins before the turn",
		Task: `activities: [{id: a, at: inn}]`,
		Plan: `steps: [{lodging: inn, start: 22:00, end: 26:00}, {activity: a, $}]`,
		Rows: rows{pass("day: 2, start: 03:01, end: 03:01"), pass("day: 2, start: 03:00, end: 03:00"), fail("start: 27:00, end: 27:00"), fail("start: 26:59, end: 26:59")},
	},
	{
		Check: "nights", Name: "allow a stop only where one is paid for",
		Task: twoLodgings + `
			activities: [{id: a, at: inn}]`,
		Plan: `steps: [{lodging: $, start: 10:00, end: 11:00}, {activity: a, start: 12:00, end: 12:00},` + nightAtInn + `]`,
		Rows: rows{pass("inn"), fail("annex")},
	},
	{
		Check: "min_nights", Name: "against two nights",
		Task: `days: 3
			lodging: [{id: inn, price: 50, min_nights: $}]`,
		Plan: `steps: [` + nightAtInn + `{lodging: inn, day: 2, start: 22:00, end: 08:00}]`,
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
	{
		// Inn, annex, inn makes two nights at the inn, but in two stays of one.
		Check: "min_nights", Name: "are in a row",
		Task: `days: 4
			lodging: [{id: inn, price: 50, min_nights: 2}, {id: annex, at: inn, price: 40}]`,
		Plan: `steps: [` + nightAtInn + `{lodging: $, day: 2, start: 22:00, end: 08:00}, {lodging: inn, day: 3, start: 22:00, end: 08:00}]`,
		Rows: rows{pass("inn"), fail("annex")},
	},
	{
		Check: "keep_lodging",
		Task: twoLodgings + `
			days: 4
			keep_lodging: true`,
		Plan: threeNights,
		Rows: rows{pass("inn"), fail("annex")},
	},
	{
		// Two nights at 50, and one at 50 or 40.
		Name: "without keep_lodging the party may move",
		Task: twoLodgings + `
			days: 4
			objective: [{minimize: cost}]`,
		Plan: threeNights,
		Rows: rows{pass("inn", 150), pass("annex", 140)},
	},
	{
		Check: "days.from", Name: "against leaving the lodging at 09:00",
		Task: parkVisit + `
			days: {count: 2, from: $}`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("08:59"), pass("09:00"), fail("09:01")},
	},
	{
		Check: "days.from", Name: "against an activity at 09:00",
		Task: `activities: [{id: a, at: inn}]
			days: {count: 2, from: $}`,
		Plan: `steps: [{activity: a, start: 09:00, end: 09:00},` + nightAtInn + `]`,
		Rows: rows{pass("08:59"), pass("09:00"), fail("09:01")},
	},
	{
		Check: "days.until", Name: "against reaching the lodging at 22:00",
		Task: `start: {at: park}
			days: {count: 2, until: $}`,
		Plan: `steps: [{to: inn, start: 21:40, end: 22:00},` + nightAtInn + `]`,
		Rows: rows{pass("22:01"), pass("22:00"), fail("21:59")},
	},
	{
		Check: "days.until", Name: "against an activity that ends at 10:20",
		Task: parkVisit + `
			days: {count: 2, until: $}`,
		Plan: `steps: [{lodging: inn, start: 09:00, end: 32:00},` + outing + `]`,
		Rows: rows{pass("10:21"), pass("10:20"), fail("10:19")},
	},
	{
		Check: "total",
		Task:  `grading: {require_total: true}`,
		Plan:  `steps: [` + nightAtInn + `], $`,
		Rows:  rows{fail("total: 49.99"), pass("total: 50"), pass("total: 50.00"), fail("total: 50.01"), fail("")},
	},
}

const (
	// twoMeals are a and b, of 60 and 30 minutes, on a trip of one day.
	twoMeals = `days: 1
		activities: [{id: a, at: inn, minutes: 60, tags: [meal]}, {id: b, at: inn, minutes: 30, tags: [meal]}]
		`
	lunchAndDinner = `steps: [{activity: a, start: 12:00, end: 13:00}, {activity: b, start: 18:00, end: 18:30}]`
)

var dailyTables = []boundary.Table{
	{
		Check: "daily.meals", Name: "count two meals",
		Task: twoMeals + `daily: [{id: meals, tag: meal, $}]`,
		Plan: lunchAndDinner,
		Rows: rows{pass("min: 1"), pass("min: 2"), fail("min: 3"), pass("max: 3"), pass("max: 2"), fail("max: 1")},
	},
	{
		// 60 + 30 = 90 minutes. With min, either will do.
		Check: "daily.meals", Name: "count minutes",
		Task: twoMeals + `daily: [{id: meals, tag: meal, $}]`,
		Plan: lunchAndDinner,
		Rows: rows{
			pass("minutes: 89.99999"), pass("minutes: 90"), fail("minutes: 90.00001"),
			pass("min: 3, minutes: 90"), pass("min: 2, minutes: 91"), fail("min: 3, minutes: 91"),
		},
	},
	{
		// Lunch is from 12:00 to 13:00.
		Check: "daily.meals", Name: "count only those within their hours",
		Task: twoMeals + `daily: [{id: meals, tag: meal, min: 1, hours: $}]`,
		Plan: lunchAndDinner,
		Rows: rows{pass("[11:59, 13:01]"), pass("[12:00, 13:00]"), fail("[12:01, 13:00]"), fail("[12:00, 12:59]")},
	},
	{
		// Each of three legs counts once, at its least: 10 + 60 + 5 + 30 + 10 = 115.
		Check: "daily.sights", Name: "count minutes with_rides",
		Task: `days: 1
			legs: [{from: inn, to: park, minutes: {min: 10, max: 20}}, {from: park, to: zoo, minutes: 5}, {from: zoo, to: inn, minutes: 10}]
			activities: [{id: park, minutes: 60, tags: [sight]}, {id: zoo, minutes: 30, tags: [sight]}]
			daily: [{id: sights, tag: sight, minutes: $, with_rides: true}]`,
		Plan: `steps: [{to: park, start: 09:00, end: 09:20}, {activity: park, start: 09:20, end: 10:20}, {to: zoo, start: 10:20, end: 10:25},
			{activity: zoo, start: 10:30, end: 11:00}, {to: inn, start: 11:00, end: 11:10}]`,
		Rows: rows{pass("114.99999"), pass("115"), fail("115.00001")},
	},
	{
		Check: "daily.meals", Name: "hold on each day by itself",
		Task: `activities: [{id: a, at: inn, tags: [meal]}, {id: b, at: inn, tags: [meal]}]
			daily: [{id: meals, tag: meal, min: 1}]`,
		Plan: `steps: [{activity: a, start: 12:00, end: 12:00}, $]`,
		Rows: rows{pass(nightAtInn + "{activity: b, day: 2, start: 12:00, end: 12:00}"), fail("{activity: b, start: 18:00, end: 18:00}," + nightAtInn)},
	},
	{
		// From 13:00 to 18:00 are 300 minutes.
		Check: "daily.meals.min_gap",
		Task:  twoMeals + `daily: [{id: meals, tag: meal, min_gap: $}]`,
		Plan:  lunchAndDinner,
		Rows:  rows{pass("299.99999"), pass("300"), fail("300.00001")},
	},
	{
		// The meals are 12 hours apart, but a night is between.
		Check: "daily.meals.min_gap", Name: "does not reach into the next day",
		Task: `activities: [{id: a, at: inn, tags: [meal]}, {id: b, at: inn, tags: [meal]}]
			daily: [{id: meals, tag: meal, min_gap: $}]`,
		Plan: `steps: [{activity: a, start: 21:00, end: 21:00},` + nightAtInn + `{activity: b, day: 2, start: 09:00, end: 09:00}]`,
		Rows: rows{pass("720"), pass("721")},
	},
}
