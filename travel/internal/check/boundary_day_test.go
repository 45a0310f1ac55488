package check_test

import (
	"strings"
	"testing"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

// Times are minutes from midnight where a row needs the smallest step, 0.00001. The day starts at 600, which is 10:00.
const baseDay = `
	version: 1
	id: day
	kind: travel
	start: {at: inn, time: 600}
	legs: [{from: inn, to: park, mode: walk, minutes: 20, both_ways: true}]
	activities: [{id: a, at: park, minutes: 60}]`

const (
	walkToPark = `{to: park, mode: walk, start: 600, end: 620},`
	visitA     = `{activity: a, start: 620, end: 680},`
	// unsureLeg takes 10 to 30 minutes.
	unsureLeg = `legs: [{from: inn, to: park, minutes: {min: 10, nominal: 20, max: 30}}]`
	// dearLeg costs the most that anything may, and takes no time.
	dearLeg = `legs: [{from: inn, to: park, minutes: 0, cost: 1000000000, both_ways: true}]`
)

// dearRides are 999 rides from the inn to the park.
var dearRides = strings.Repeat(`{to: park, start: 600, end: 600}, {to: inn, start: 600, end: 600},`, 499) + `{to: park, start: 600, end: 600},`

func TestBoundariesOfADay(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseDay, dayTables)
}

func TestValuesOfADay(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseDay, dayValueTables)
}

func TestBoundariesOfMidnight(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseDay, midnightTables)
}

var dayTables = []boundary.Table{
	{
		// A plan may cost 10¹². 999 × 10⁹ + (10⁹ − 0.01) leaves one cent.
		Check: "size",
		Task: dearLeg + `
			transfers: true
			activities: [{id: a, at: park, cost: 999999999.99}, {id: b, cost: $}]`,
		Plan: `steps: [` + dearRides + `{activity: a, start: 600, end: 600}, {activity: b, start: 600, end: 600}]`,
		Rows: rows{pass("0"), pass("0.01"), fail("0.02")},
	},
	{
		Check: "names", Name: "of activities are matched exactly",
		Task: `activities: [{id: a, optional: true}, {id: b, optional: true}]`,
		Plan: `steps: [{activity: $, start: 600, end: 600}]`,
		Rows: rows{pass("a"), pass("b"), fail("A"), fail("c")},
	},
	{
		Check: "names", Name: "of legs",
		Task: `legs: [{id: path, from: inn, to: park, mode: walk, minutes: 20}]`,
		Plan: `steps: [{$, start: 600, end: 620},` + visitA + `]`,
		Also: []string{"connections"},
		Rows: rows{pass("leg: path"), pass("to: park"), pass("to: park, mode: walk"), fail("leg: road"), fail("to: zoo"), fail("to: park, mode: bus")},
	},
	{
		Check: "unknowns", Name: "of an activity count only if it is done",
		Task: `activities: [{id: a, optional: true}, {id: b, optional: true, minutes: unknown}, {id: c, optional: true, windows: unknown}]`,
		Plan: `steps: [$]`,
		Rows: rows{pass(""), pass("{activity: a, start: 600, end: 600}"), fail("{activity: b, start: 600, end: 600}"), fail("{activity: c, start: 600, end: 600}")},
	},
	{
		Check: "unknowns", Name: "of a leg count only if it is taken",
		Task: `legs: [{from: inn, to: park, mode: walk, minutes: 20}, {from: inn, to: park, mode: taxi, minutes: unknown}]`,
		Plan: `steps: [{to: park, mode: $, start: 600, end: 620},` + visitA + `]`,
		Rows: rows{pass("walk"), fail("taxi")},
	},
	{
		// The least is 10 minutes: 600 + 10 = 610.
		Check: "rides", Name: "are not stated shorter than their min",
		Task: unsureLeg,
		Plan: `steps: [{to: park, start: 600, end: $}, {activity: a, start: 630, end: 690}]`,
		Rows: rows{pass("610.00001"), pass("610"), fail("609.99999")},
	},
	{
		Check: "activities.a", Name: "is done once if it is required",
		Task: `activities: [{id: a}]`,
		Plan: `steps: [$]`,
		Rows: rows{fail(""), pass("{activity: a, start: 600, end: 600}"), fail("{activity: a, start: 600, end: 600}, {activity: a, start: 610, end: 610}")},
	},
	{
		Check: "activities.a", Name: "is done at most once if it is optional",
		Task: `activities: [{id: a, optional: true}]`,
		Plan: `steps: [$]`,
		Rows: rows{pass(""), pass("{activity: a, start: 600, end: 600}"), fail("{activity: a, start: 600, end: 600}, {activity: a, start: 610, end: 610}")},
	},
	{
		// 620 + 60 = 680.
		Check: "activities.a.minutes", Name: "are exact without max_minutes",
		Plan: `steps: [{activity: a, start: 620, end: $}]`,
		Rows: rows{fail("679.99999"), pass("680"), fail("680.00001")},
	},
	{
		// From 620 + 60 = 680 to 620 + 90 = 710.
		Check: "activities.a.minutes", Name: "may reach max_minutes",
		Task: `activities: [{id: a, at: park, minutes: 60, max_minutes: 90}]`,
		Plan: `steps: [{activity: a, start: 620, end: $}]`,
		Rows: rows{fail("679.99999"), pass("680"), pass("680.00001"), pass("709.99999"), pass("710"), fail("710.00001")},
	},
	{
		Check: "activities.a.windows", Name: "open by its start at 620",
		Task: `activities: [{id: a, at: park, minutes: 60, windows: [[$, 700]]}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("619.99999"), pass("620"), fail("620.00001")},
	},
	{
		Check: "activities.a.windows", Name: "close after its end at 680",
		Task: `activities: [{id: a, at: park, minutes: 60, windows: [[100, 200], [600, $]]}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("680.00001"), pass("680"), fail("679.99999")},
	},
	{
		// From 620 to 680 it must lie whole inside one, so on a single day two that meet will not do.
		Check: "activities.a.windows", Name: "hold it whole",
		Task: `activities: [{id: a, at: park, minutes: 60, windows: $}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("[[620, 680]]"), fail("[[600, 650], [650, 700]]"), fail("[]")},
	},
	{
		Check: "activities.a.start", Name: "is exactly 620",
		Task: `activities: [{id: a, at: park, minutes: 60, start: $}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{fail("619.99999"), pass("620"), pass("10:20"), fail("620.00001")},
	},
	{
		Check: "activities.a.finish_by", Name: "against its end at 680",
		Task: `activities: [{id: a, at: park, minutes: 60, finish_by: $}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("680.00001"), pass("680"), fail("679.99999")},
	},
	{
		Check: "start.time", Name: "against a first ride at 600",
		Task: `start: {at: inn, time: $}`,
		Plan: `steps: [` + walkToPark + `{activity: a, start: 630, end: 690}]`,
		Rows: rows{pass("599.99999"), pass("600"), fail("600.00001")},
	},
	{
		Check: "start.time", Name: "against a first activity at 620",
		Task: `start: {at: park, time: $}`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("619.99999"), pass("620"), fail("620.00001")},
	},
	{
		Check: "connections", Name: "let no activity begin before the last one ends at 680",
		Task: `activities: [{id: a, at: park, minutes: 60}, {id: b}]`,
		Plan: `steps: [` + visitA + `{activity: b, start: $, end: $}]`,
		Rows: rows{pass("680.00001"), pass("680"), fail("679.99999")},
	},
	{
		Check: "connections", Name: "let no ride begin before the last activity ends at 680",
		Task: `end: {at: inn}`,
		Plan: `steps: [` + visitA + `{to: inn, start: $, end: 710}]`,
		Rows: rows{pass("680.00001"), pass("680"), fail("679.99999")},
	},
	{
		// The walk back is supplied: 680 + 20 = 700.
		Check: "connections", Name: "leave time for a ride that is left out",
		Task: `activities: [{id: a, at: park, minutes: 60}, {id: b, at: inn}]`,
		Plan: `steps: [` + visitA + `{activity: b, start: $, end: $}]`,
		Rows: rows{pass("700.00001"), pass("700"), fail("699.99999")},
	},
	{
		// Whatever length is stated, the ride takes its max: 600 + 30 = 630.
		Check: "connections", Name: "under robust",
		Task: unsureLeg + `
			activities: [{id: a, at: park}]`,
		Plan: `steps: [{to: park, start: 600, end: 610}, {activity: a, start: $, end: $}]`,
		Rows: rows{pass("630.00001"), pass("630").Promising(model.Robust), fail("629.99999").Promising(model.Nominal)},
	},
	{
		// 600 + 20 = 620.
		Check: "connections", Name: "under nominal",
		Task: unsureLeg + `
			commitment: nominal
			activities: [{id: a, at: park}]`,
		Plan: `steps: [{to: park, start: 600, end: 610}, {activity: a, start: $, end: $}]`,
		Rows: rows{pass("620.00001"), pass("620").Promising(model.Nominal), fail("619.99999").Promising(model.Possible)},
	},
	{
		// 600 + 10 = 610.
		Check: "connections", Name: "under possible",
		Task: unsureLeg + `
			commitment: possible
			activities: [{id: a, at: park}]`,
		Plan: `steps: [{to: park, start: 600, end: 610}, {activity: a, start: $, end: $}]`,
		Rows: rows{pass("610.00001"), pass("610").Promising(model.Possible), fail("609.99999").Promising(model.NoPromise)},
	},
	{
		Check: "connections", Name: "chain legs only with transfers",
		Task: `transfers: $
			legs: [{from: inn, to: gate, minutes: 10}, {from: gate, to: park, minutes: 10}]`,
		Plan: `steps: [{to: gate, start: 600, end: 610}, {to: park, start: 610, end: 620},` + visitA + `]`,
		Rows: rows{pass("true"), fail("false")},
	},
	{
		Check: "connections", Name: "lead to end.at only on a leg that goes both ways",
		Task: `end: {at: inn}
			legs: [{from: inn, to: park, minutes: 20, both_ways: $}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("true"), fail("false")},
	},
	{
		// 680 + 15 = 695.
		Check: "activities.b.after.a", Name: "keeps its min_gap",
		Task: `activities: [{id: a, at: park, minutes: 60}, {id: b, after: [{activity: a, min_gap: 15}]}]`,
		Plan: `steps: [` + visitA + `{activity: b, start: $, end: $}]`,
		Rows: rows{pass("695.00001"), pass("695"), fail("694.99999")},
	},
	{
		Check: "activities.b.after.a", Name: "goes by the order of steps that take no time",
		Task: `activities: [{id: a, optional: true}, {id: b, optional: true, after: [{activity: a}]}]`,
		Plan: `steps: [$]`,
		Rows: rows{
			pass("{activity: a, start: 600, end: 600}"),
			pass("{activity: a, start: 600, end: 600}, {activity: b, start: 600, end: 600}"),
			fail("{activity: b, start: 600, end: 600}, {activity: a, start: 600, end: 600}"),
			fail("{activity: b, start: 600, end: 600}"),
		},
	},
	{
		Check: "end.by", Name: "against the last activity's end at 680",
		Task: `end: {by: $}`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("680.00001"), pass("680"), fail("679.99999")},
	},
	{
		// 680 + 20 = 700.
		Check: "end.by", Name: "includes the way to end.at",
		Task: `end: {at: inn, by: $}`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("700.00001"), pass("700"), fail("699.99999")},
	},
	{
		// The plan holds two meals: c has no tag, and d is not done.
		Check: "choose.meals",
		Task: `choose: [{id: meals, tag: meal, $}]
			activities: [{id: a, tags: [meal]}, {id: b, tags: [view, meal]}, {id: c}, {id: d, tags: [meal], optional: true}]`,
		Plan: `steps: [{activity: a, start: 600, end: 600}, {activity: b, start: 600, end: 600}, {activity: c, start: 600, end: 600}]`,
		Rows: rows{pass("min: 1"), pass("min: 2"), fail("min: 3"), pass("max: 3"), pass("max: 2"), fail("max: 1")},
	},
	{
		// Five people pay for two taxis of four and five tickets: 2 × 10 + 5 × 3.50 = 37.50.
		Check: "budget.max",
		Task: `budget: {max: $}
			party: {people: 5}
			legs: [{from: inn, to: park, minutes: 20, cost: 10, capacity: 4}]
			activities: [{id: a, at: park, minutes: 60, cost: 3.50}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("37.51"), pass("37.50"), fail("37.49")},
	},
	{
		Check: "total", Name: "is exact, and required",
		Task: `grading: {require_total: true}
			activities: [{id: a, at: park, minutes: 60, cost: 3.50}]`,
		Plan: `steps: [` + visitA + `], $`,
		Rows: rows{fail("total: 3.49"), pass("total: 3.50"), fail("total: 3.51"), fail("")},
	},
	{
		Check: "total", Name: "is exact, if it is stated",
		Task: `activities: [{id: a, at: park, minutes: 60, cost: 3.50}]`,
		Plan: `steps: [` + visitA + `], $`,
		Rows: rows{fail("total: 3.49"), pass("total: 3.50"), fail("total: 3.51"), pass("")},
	},
}

var dayValueTables = []boundary.Table{
	{
		// A taxi there and a walk back: cost 7 + 3, finish 680 + 20, 5 + 20 minutes on legs, 20 of them on foot.
		Name: "every sum",
		Task: `objective: [{minimize: cost}, {minimize: finish}, {minimize: travel_minutes}, {minimize: "minutes:walk"}, {maximize: reward}, {maximize: count}]
			end: {at: inn}
			legs: [{from: inn, to: park, mode: taxi, minutes: 5, cost: 7}, {from: park, to: inn, mode: walk, minutes: 20}]
			activities: [{id: a, at: park, minutes: 60, cost: 3, reward: 2.5}, {id: b, optional: true, reward: 9}]`,
		Plan: `steps: [$` + visitA + `]`,
		Rows: rows{pass("", 10, 700, 25, 20, 2.5, 1), pass("{to: park, start: 600, end: 620},", 10, 700, 25, 20, 2.5, 1)},
	},
	{
		// A taxi of four costs 10, and the fifth person needs a second.
		Name: "a cost is for as many as its capacity",
		Task: `objective: [{minimize: cost}]
			party: {people: $}
			legs: [{from: inn, to: park, minutes: 20, cost: 10, capacity: 4}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("3", 10), pass("4", 10), pass("5", 20)},
	},
	{
		// The bus takes 10 minutes for 2, and the taxi costs 9.
		Name: "a ride that is left out is the fastest, and then the cheapest",
		Task: `objective: [{minimize: cost}]
			legs: [{from: inn, to: park, mode: taxi, minutes: $, cost: 9}, {from: inn, to: park, mode: bus, minutes: 10, cost: 2}]`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("10.00001", 2), pass("10", 2), pass("9.99999", 9)},
	},
	{
		// The plain leg is free, and needs until 600 + 20 = 620. With less time, the taxi is charged.
		Name: "a leg with no id and no mode is charged if the ride allows it the time",
		Task: `objective: [{minimize: cost}]
			legs: [{from: inn, to: park, mode: taxi, minutes: 5, cost: 9}, {from: inn, to: park, minutes: 20}]`,
		Plan: `steps: [{to: park, start: 600, end: $}, {activity: a, start: 630, end: 690}]`,
		Rows: rows{pass("620.00001", 0), pass("620", 0), pass("619.99999", 9)},
	},
	{
		// The walk after the last activity costs 4 and takes 20 minutes.
		Name: "without end.at, a last ride is charged and adds nothing to a maximized term",
		Task: `objective: [{minimize: cost}, {maximize: travel_minutes}]
			legs: [{from: inn, to: park, minutes: 20, cost: 4, both_ways: true}]`,
		Plan: `steps: [` + visitA + `$]`,
		Rows: rows{pass("", 4, 20), pass("{to: inn, start: 680, end: 700}", 8, 20)},
	},
	{
		// Two walks, each b minutes longer, end at 600 + (20 + b) + 60 + (20 + b) = 700 + 2b.
		Name: "buffer is in whole minutes, up to 1440",
		Task: `objective: [{maximize: buffer}]
			end: {at: inn, by: $}`,
		Plan: `steps: [` + visitA + `]`,
		Rows: rows{pass("700", 0), pass("709.99999", 4), pass("710", 5), pass("710.00001", 5), pass("3579", 1439), pass("3580", 1440), pass("3582", 1440)},
	},
}

var midnightTables = []boundary.Table{
	{
		// The show ends at 23:00, and 12 hours before that is 11:00. So 10:59 is 34:59, or minute 2099.
		Check: "connections", Name: "read a start over 12 hours before the last end as the next day's",
		Task: `objective: [{minimize: finish}]
			activities: [{id: show, minutes: 60}, {id: b}]`,
		Plan: `steps: [{activity: show, start: 22:00, end: 23:00}, {activity: b, start: $, end: $}]`,
		Rows: rows{pass("00:30", 1470), pass("24:30", 1470), pass("10:59", 2099), fail("11:00"), fail("11:01")},
	},
	{
		// The show runs from 22:00 to 25:00, which is minute 1500. 14:00 is then 38:00, or minute 2280.
		Check: "connections", Name: "read a start as the next day's once midnight is passed",
		Task: `objective: [{minimize: finish}]
			activities: [{id: show, minutes: 180}, {id: b}]`,
		Plan: `steps: [{activity: show, start: 22:00, end: 01:00}, {activity: b, start: $, end: $}]`,
		Rows: rows{pass("01:01", 1501), pass("01:00", 1500), fail("00:59"), pass("14:00", 2280), fail("23:00")},
	},
	{
		Check: "activities.a.start", Name: "is met by the clock's time",
		Task: `activities: [{id: a, start: "25:00"}]`,
		Plan: `steps: [{activity: a, start: $, end: $}]`,
		Also: []string{"start.time"},
		Rows: rows{pass("25:00"), pass("01:00"), fail("00:59"), fail("01:01")},
	},
}
