package check_test

import (
	"testing"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

func TestBoundariesOfLimitsAndHours(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseDay, dayRuleTables)
	boundary.Run(t, inspectAsGraded, baseTown, townRuleTables)
	boundary.Run(t, inspectAsGraded, baseJourney, journeyRuleTables)
}

const (
	// ferry leaves at 610, 640 and 670.
	ferry     = `legs: [{from: inn, to: park, minutes: 20, hours: [[610, 670]], every: 30, both_ways: true}]`
	lateVisit = `{activity: a, start: 800, end: 860},`
	// themed are three activities of no length at the inn, and allThemed the plan that does them.
	themed = `activities: [{id: a, attributes: {theme: Art, w: 2}}, {id: b, attributes: {theme: [art, food]}}, {id: c, attributes: {theme: $}}]
		`
	allThemed = `steps: [{activity: a, start: 600, end: 600}, {activity: b, start: 600, end: 600}, {activity: c, start: 600, end: 600}]`
)

var dayRuleTables = []boundary.Table{
	{
		// The walk there is stated, and the one back is filled in: 20 + 20.
		Check: "limits.feet.max", Name: "counts rides that are left out",
		Task: `end: {at: inn}
			limits: [{id: feet, of: ride, sum: minutes, where: {mode: walk}, max: $}]`,
		Plan: `steps: [` + walkToPark + visitA + `]`,
		Rows: rows{pass("40.000001"), pass("40"), fail("39.999999")},
	},
	{
		Check: "limits.feet.min", Name: "counts the commitment's length, and not the stated one",
		Task: unsureLeg + `
			commitment: nominal
			limits: [{id: feet, of: ride, sum: minutes, min: $}]`,
		Plan: `steps: [{to: park, start: 600, end: 700},` + lateVisit + `]`,
		Rows: rows{pass("19.999999"), pass("20"), fail("20.000001")},
	},
	{
		Check: "limits.rides.min", Name: "gains nothing from a ride after the last activity",
		Task: `limits: [{id: rides, of: ride, sum: units, min: $}]`,
		Plan: `steps: [` + walkToPark + visitA + `{to: inn, start: 680, end: 700}]`,
		Rows: rows{pass("0"), pass("1"), fail("2")},
	},
	{
		Check: "limits.rides.max", Name: "counts a ride after the last activity, by its direction",
		Task: `limits: [{id: rides, of: ride, sum: units, where: {from: park, to: inn}, max: $}]`,
		Plan: `steps: [` + walkToPark + visitA + `{to: inn, start: 680, end: 700}]`,
		Rows: rows{pass("2"), pass("1"), fail("0")},
	},
	{
		// Five people take two taxis at 7. The test reads the 7.
		Check: "limits.fares.max", Name: "adds up what the whole party pays",
		Task: `party: {people: 5}
			legs: [{from: inn, to: park, minutes: 20, cost: 7, capacity: 4}]
			limits: [{id: fares, of: ride, sum: cost, where: {cost: 7}, max: $}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("14.01"), pass("14"), fail("13.99")},
	},
	{
		Check: "limits.pace.max", Name: "counts how long a step lasts",
		Task: `activities: [{id: a, at: park, minutes: 30, max_minutes: 90}]
			limits: [{id: pace, of: activity, sum: minutes, max: $}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("60.00001"), pass("60"), fail("59.99999")},
	},
	{
		// 2 − 0.5 + 0.
		Check: "limits.w.min", Name: "adds negative amounts, and 0 for a missing one",
		Task: `activities: [{id: a, attributes: {w: 2}}, {id: b, attributes: {w: -0.5}}, {id: c}]
			limits: [{id: w, of: activity, sum: w, min: $}]
			objective: [{maximize: limits.w}]`,
		Plan: allThemed,
		Rows: rows{pass("-1", 1.5), pass("1.5", 1.5), fail("1.500001")},
	},
	{
		Check: "limits.themes.max", Name: "compares values as a test does",
		Task: themed + `limits: [{id: themes, of: activity, distinct: theme, max: 2}]`,
		Plan: allThemed,
		Rows: rows{pass("' FOOD'"), pass("null"), pass("[]"), fail("sport"), fail("[art, 1]")},
	},
	{
		Check: "limits.themes.min", Name: "gains nothing from an unknown",
		Task: themed + `limits: [{id: themes, of: activity, distinct: theme, min: 3}]`,
		Plan: allThemed,
		Rows: rows{pass("sport"), pass("[unknown, sport]"), fail("unknown"), fail("art")},
	},
	{
		Check: "unknowns", Name: "has what a max would read",
		Task: themed + `limits: [{id: themes, of: activity, distinct: theme, max: 9}]`,
		Plan: allThemed,
		Rows: rows{pass("sport"), fail("unknown"), fail("[unknown, sport]")},
	},
	{
		Check: "limits.arts.max", Name: "counts what may pass its tests",
		Task: themed + `limits: [{id: arts, of: activity, sum: units, where: {any: [{theme: art}, {w: 9}]}, max: 2}]`,
		Plan: allThemed,
		Rows: rows{pass("sport"), fail("unknown"), fail("art")},
	},
	{
		Check: "unknowns", Name: "has a test that a term rests on",
		Task: themed + `limits: [{id: arts, of: activity, sum: units, where: {theme: art}}]
			objective: [{minimize: limits.arts}]`,
		Plan: allThemed,
		Rows: rows{pass("sport", 2), pass("art", 3), fail("unknown")},
	},
	{
		Check: "rides", Name: "begin at a departure",
		Task: ferry,
		Plan: `steps: [{to: park, start: $, end: 790},` + lateVisit + `]`,
		Rows: rows{pass("610"), pass("640"), pass("670"), fail("609.99999"), fail("610.00001"), fail("700")},
	},
	{
		Check: "rides", Name: "begin within the hours, and may end after them",
		Task: `legs: [{from: inn, to: park, minutes: 20, hours: [[610, 670]]}]`,
		Plan: `steps: [{to: park, start: $, end: 790},` + lateVisit + `]`,
		Rows: rows{fail("609.99999"), pass("610"), pass("633.3"), pass("670"), fail("670.00001")},
	},
	{
		// The quiet road takes 20 minutes from 610 on, and the other 50.
		Name: "a ride is charged the fastest leg that leaves at its start",
		Task: `legs: [{id: quiet, from: inn, to: park, minutes: 20, hours: [[610, 700]]}, {id: rush, from: inn, to: park, minutes: 50}]
			objective: [{minimize: travel_minutes}]`,
		Plan: `steps: [{to: park, start: $, end: 790},` + lateVisit + `]`,
		Rows: rows{pass("609.99999", 50), pass("610", 20), pass("700", 20), pass("700.00001", 50)},
	},
	{
		// The ferry at 610 arrives at 630.
		Check: "connections", Name: "wait for the departure of a ride that is left out",
		Task: ferry + `
			activities: [{id: a, at: park}]`,
		Plan: `steps: [{activity: a, start: $, end: $}]`,
		Rows: rows{pass("630.00001"), pass("630"), fail("629.99999")},
	},
	{
		// The last ferry back leaves at 670, and arrives at 690.
		Check: "connections", Name: "find no way after the last departure",
		Task: ferry + `
			end: {at: inn}
			activities: [{id: a, at: park}]
			objective: [{minimize: finish}]`,
		Plan: `steps: [{activity: a, start: $, end: $}]`,
		Rows: rows{pass("640", 660), pass("640.00001", 690), pass("670", 690), fail("670.00001")},
	},
	{
		// Out at 610, and there at 630 plus the delay. The last ferry back is at 670.
		Name: "buffer keeps the departures",
		Task: ferry + `
			end: {at: inn}
			activities: [{id: a, at: park, max_minutes: 60}]
			objective: [{maximize: buffer}]`,
		Plan: `steps: [{activity: a, start: 630, end: $}]`,
		Rows: rows{pass("660", 10), pass("660.00001", 9), pass("670", 0)},
	},
	{
		Check: "names", Name: "need one of an activity's places",
		Task: `activities: [{id: a, at: [zoo, park], minutes: 60}]`,
		Plan: `steps: [$ start: 620, end: 680}]`,
		Rows: rows{
			pass("{activity: a, at: park,"), pass(walkToPark + "{activity: a,"),
			fail("{activity: a,"), fail("{activity: a, at: inn,"), fail(walkToPark + "{activity: a, at: Park,"),
		},
	},
	{
		Name: `"at" is not read of an activity with one place`,
		Plan: `steps: [{activity: a, at: $, start: 620, end: 680}]`,
		Rows: rows{pass("zoo"), pass("{lat: 1}"), pass("[1]"), pass("null")},
	},
	{
		// The later of the two lunches ends at 660.
		Check: "activities.nap.after.lunch", Name: "counts from each with the tag",
		Task: `activities: [{id: x, tags: [lunch], minutes: 30}, {id: y, tags: [lunch], minutes: 30}, {id: nap, tags: [lunch], after: [{tag: lunch, min_gap: 15}]}]`,
		Plan: `steps: [{activity: x, start: 600, end: 630}, {activity: y, start: 630, end: 660}, {activity: nap, start: $, end: $}]`,
		Rows: rows{pass("675.00001"), pass("675"), fail("674.99999")},
	},
	{
		Check: "activities.nap.after.lunch", Name: "needs one before it, and none after",
		Task: `activities: [{id: x, tags: [lunch], optional: true}, {id: y, tags: [lunch], optional: true}, {id: nap, after: [{tag: lunch}]}]`,
		Plan: `steps: [$]`,
		Rows: rows{
			pass("{activity: y, start: 600, end: 600}, {activity: nap, start: 600, end: 600}"),
			fail("{activity: nap, start: 600, end: 600}"),
			fail("{activity: y, start: 600, end: 600}, {activity: nap, start: 600, end: 600}, {activity: x, start: 600, end: 600}"),
		},
	},
	{
		// The done walk took 20 minutes, which is over the max already.
		Check: "limits.feet.max", Name: "forgives what is done, and nothing more",
		Task: `legs: [{from: inn, to: park, mode: walk, minutes: 20}, {from: park, to: inn, mode: walk, minutes: $}]
			end: {at: inn}
			limits: [{id: feet, of: ride, sum: minutes, max: 10}]`,
		Plan: `steps: [` + walkToPark + visitA + `]`,
		Past: &boundary.Past{Done: 1, Lenient: true},
		Rows: rows{pass("0"), fail("0.00001")},
	},
	{
		Check: "limits.fees.max", Name: "counts what was paid for a done step",
		Task: `activities: [{id: a, at: park, minutes: 60, cost: 50}, {id: b, cost: 1}]
			limits: [{id: fees, of: activity, sum: cost, max: $}]`,
		Plan: `steps: [` + walkToPark + visitA + `{activity: b, start: 680, end: 680}]`,
		Past: &boundary.Past{Done: 2, Paid: []model.Charge{{Kind: model.ChargeActivity, Name: "a", Step: 2, Amount: 800}}},
		Rows: rows{pass("9.01"), pass("9"), fail("8.99")},
	},
}

var townRuleTables = []boundary.Table{
	{
		// Day 1 has no ride, and day 2 has 40 minutes of them.
		Check: "limits.feet.max", Name: "holds on each day",
		Task: parkVisit + `
			limits: [{id: feet, of: ride, sum: minutes, per: day, max: $}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("40.00001"), pass("40"), fail("39.99999")},
	},
	{
		Check: "limits.feet.min", Name: "holds on a day with nothing",
		Task: parkVisit + `
			limits: [{id: feet, of: ride, sum: minutes, per: day, min: $}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("-1"), pass("0"), fail("0.00001")},
	},
	{
		Name: "a day that was over before a replan is not judged",
		Task: parkVisit + `
			limits: [{id: feet, of: ride, sum: minutes, per: day, min: $}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Past: &boundary.Past{Done: 1},
		Rows: rows{pass("40")},
	},
	{
		Check: "limits.bed.min", Name: "spares the last day, and reads the night's price",
		Task: `party: {rooms: 2}
			lodging: [{id: inn, price: 50, prices: [{days: [2], price: 1}, {days: [1], price: 70}, {days: [1], price: 9}]}]
			limits: [{id: bed, of: lodging, sum: cost, where: {price: 70}, per: day, min: $}]
			objective: [{minimize: cost}]`,
		Plan: `steps: [` + nightAtInn + `]`,
		Rows: rows{pass("139.99", 140), pass("140", 140), fail("140.01")},
	},
	{
		// The visit is on day 2, a Sunday, from 09:20 to 10:20.
		Check: "activities.a.windows", Name: "are those of the first hours that name the day",
		Task: `days: {count: 2, first: 2027-05-15}
			activities: [{id: a, at: park, minutes: 60, windows: [], hours: [{days: [sunday], windows: [[$, 620]]}, {days: [2], windows: [[0, 999]]}]}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("559.99999"), pass("560"), fail("560.00001")},
	},
	{
		Check: "unknowns", Name: "spare windows on a day with hours of its own",
		Task: `activities: [{id: a, at: park, minutes: 60, windows: unknown, hours: [{days: [$], windows: [[560, 620]]}]}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("2"), fail("1")},
	},
	{
		// Every 40 minutes from 23:00 is 09:00 and 10:20 of the next morning.
		Check: "rides", Name: "keep hours that recur, and pass midnight",
		Task: parkVisit + `
			legs: [{from: inn, to: park, minutes: 20, both_ways: true, hours: [["23:00", $]], every: 40}]`,
		Plan: `steps: [` + nightAtInn + outing + `]`,
		Rows: rows{pass("620.00001"), pass("620"), fail("619.99999")},
	},
}

var journeyRuleTables = []boundary.Table{
	{
		// It leaves at 07:00, 07:30 and 08:00.
		Check: "timetable", Name: "has a run every so often, up to the last",
		Task: outWith(`depart: 07:00, arrive: 09:00, every: 30, last: $`),
		Plan: roundTrip,
		Rows: rows{pass("480.00001"), pass("480"), fail("479.99999")},
	},
	{
		Check: "timetable", Name: "has each run take as long as the first",
		Task: outWith(`depart: 07:00, arrive: 09:00, every: 30, last: 20:00`),
		Plan: `steps: [{service: out, $},` + nightAtInn + goBack + `]`,
		Rows: rows{pass("start: 07:00, end: 09:00"), pass("start: 12:30, end: 14:30"), fail("start: 12:30, end: 09:00"), fail("start: 12:31, end: 14:31")},
	},
	{
		// Each city is entered once, and both trains have the one mode.
		Check: "limits.again.max", Name: "holds for each value of a field",
		Task: `limits: [{id: again, of: service, sum: units, per: $, max: 1}]`,
		Plan: roundTrip,
		Rows: rows{pass("to_city"), pass("id"), fail("mode")},
	},
	{
		// 30 for each car, 30 for each person back, and 50 for the night.
		Name: "a fare is for the service's capacity",
		Task: `party: {people: 5}
			objective: [{minimize: cost}]
			` + outWith(`depart: 08:00, arrive: 10:00, fare: 30, capacity: $`),
		Plan: roundTrip,
		Rows: rows{pass("4", 260), pass("5", 230), pass("6", 230)},
	},
	{
		Check: "limits.trains.max", Name: "counts a service on the day of its boarding",
		Task: `limits: [{id: trains, of: service, sum: minutes, per: day, max: $}]`,
		Plan: roundTrip,
		Rows: rows{pass("120.00001"), pass("120"), fail("119.99999")},
	},
	{
		Check: "limits.cities.min", Name: "counts the cities of the nights",
		Task: tour + `cities: [{id: Home, places: [home]}, {id: Town, places: [town]}, {id: Port, places: [port]}]
			limits: [{id: cities, of: lodging, distinct: city, min: $}]`,
		Plan: tourPlan,
		Rows: rows{pass("1"), pass("2"), fail("3")},
	},
}
