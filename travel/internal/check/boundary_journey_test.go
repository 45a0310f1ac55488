package check_test

import (
	"testing"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/testdata/boundary"
)

// baseJourney goes from home to a town and back in two days. The inn is at the town's station.
const baseJourney = `
	version: 1
	id: journey
	kind: travel
	days: 2
	cities: [{id: Home, places: [home]}, {id: Town, places: [town]}]
	start: {at: home}
	end: {at: home}
	services: [` + outService + `,` + backService + `]
	lodging: [{id: inn, at: town, price: 50}]`

const (
	outService  = `{id: out, mode: train, from: home, to: town, depart: 08:00, arrive: 10:00, fare: 30}`
	backService = `{id: back, mode: train, from: town, to: home, depart: 18:00, arrive: 20:00, fare: 30}`
	goOut       = `{service: out, day: 1, start: 08:00, end: 10:00},`
	goBack      = `{service: back, day: 2, start: 18:00, end: 20:00},`
	roundTrip   = `steps: [` + goOut + nightAtInn + goBack + `]`
	// dayTrip comes back on the first day, with $ between the trains.
	dayTrip = `steps: [` + goOut + `$ {service: back, start: 18:00, end: 20:00}]`
	// tour sleeps in Town, and then in Port.
	tour = `days: 3
		end: {at: port}
		services: [` + outService + `, {id: on, from: town, to: port, depart: 12:00, arrive: 13:00}]
		lodging: [{id: inn, at: town, price: 50}, {id: hut, at: port, price: 20}]
		`
	tourPlan = `steps: [` + goOut + nightAtInn + `{service: "on", day: 2, start: 12:00, end: 13:00}, {lodging: hut, day: 2, start: 22:00, end: 08:00}]`
)

// outWith gives the services, with these fields for the one from home to the town.
func outWith(fields string) string {
	return `services: [{id: out, from: home, to: town, ` + fields + `},` + backService + "]\n"
}

// backWith gives the services, with these fields for the one from the town to home.
func backWith(fields string) string {
	return `services: [` + outService + `, {id: back, from: town, to: home, ` + fields + "}]\n"
}

func TestBoundariesOfATripWithServices(t *testing.T) {
	boundary.Run(t, inspectAsGraded, baseJourney, journeyTables)
}

var journeyTables = []boundary.Table{
	{
		Check: "names", Name: "of a service are its id, or a number that only it has",
		Task: outWith(`number: G1, depart: 08:00, arrive: 10:00`),
		Plan: `steps: [{service: $, start: 08:00, end: 10:00},` + nightAtInn + goBack + `]`,
		Also: []string{"connections"},
		Rows: rows{pass("out"), pass("G1"), fail("G2")},
	},
	{
		Check: "unknowns", Name: "of seats count only in the class that is taken",
		Task: outWith(`depart: 08:00, arrive: 10:00, classes: [{class: first, fare: 60, seats: unknown}, {class: second, fare: 30}]`),
		Plan: `steps: [{service: out, class: $, start: 08:00, end: 10:00},` + nightAtInn + goBack + `]`,
		Rows: rows{pass("second"), fail("first")},
	},
	{
		Check: "timetable", Name: "sets the departure",
		Plan: `steps: [{service: out, start: $, end: 10:00},` + nightAtInn + goBack + `]`,
		Rows: rows{fail("07:59"), pass("08:00"), fail("08:01")},
	},
	{
		Check: "timetable", Name: "allows an end anywhere in the interval",
		Task: outWith(`depart: 08:00, arrive: {min: 10:00, max: 10:30}`),
		Plan: `steps: [{service: out, start: 08:00, end: $},` + nightAtInn + goBack + `]`,
		Rows: rows{fail("09:59"), pass("10:00"), pass("10:01"), pass("10:29"), pass("10:30"), fail("10:31")},
	},
	{
		Check: "timetable", Name: "sets the days",
		Task: backWith(`depart: 18:00, arrive: 20:00, days: [$]`),
		Plan: roundTrip,
		Also: []string{"connections", "nights"},
		Rows: rows{pass("1, 2"), pass("2"), fail("1")},
	},
	{
		Check: "timetable", Name: "sets the stations and the mode",
		Plan: `steps: [{service: out, $, start: 08:00, end: 10:00},` + nightAtInn + goBack + `]`,
		Rows: rows{pass("from: home, to: town, mode: train"), fail("from: town"), fail("to: home"), fail("mode: bus")},
	},
	{
		Check: "capacity", Name: "of seats for three",
		Task: outWith(`depart: 08:00, arrive: 10:00, seats: $`) + `party: {people: 3}`,
		Plan: roundTrip,
		Rows: rows{pass("4"), pass("3"), fail("2")},
	},
	{
		Check: "wishes.w", Name: "of every service from Home, which departs at 08:00",
		Task: `wishes: [{id: w, every: service, among: {from_city: Home}, where: {depart: {lte: "$"}}}]`,
		Plan: roundTrip,
		Rows: rows{pass("08:01"), pass("08:00"), fail("07:59")},
	},
	{
		// At the latest, 08:00 to 10:30 are 150 minutes.
		Check: "wishes.w", Name: "see a service's latest arrival",
		Task: outWith(`depart: 08:00, arrive: {min: 10:00, max: 10:30}`) + `commitment: possible
			wishes: [{id: w, every: service, where: {minutes: {lte: $}}}]`,
		Plan: roundTrip,
		Rows: rows{pass("151"), pass("150"), fail("149")},
	},
	{
		// 08:00 − 30 = 07:30.
		Check: "start.time", Name: "leaves a service its before",
		Task: outWith(`depart: 08:00, arrive: 10:00, before: 30`) + `start: {at: home, time: $}`,
		Plan: roundTrip,
		Also: []string{"connections"},
		Rows: rows{pass("07:29"), pass("07:30"), fail("07:31")},
	},
	{
		// At the latest, 10:30 + 15 = 10:45.
		Check: "connections", Name: "leave a service its latest arrival and its after",
		Task: outWith(`depart: 08:00, arrive: {min: 10:00, nominal: 10:10, max: 10:30}, after: 15`) + `days: 1
			activities: [{id: a, at: town}]`,
		Plan: `steps: [` + goOut + `{activity: a, start: $, end: $}, {service: back, start: 18:00, end: 20:00}]`,
		Rows: rows{
			pass("10:46"), pass("10:45").Promising(model.Robust), fail("10:44").Promising(model.Nominal),
			fail("10:25").Promising(model.Nominal), fail("10:24").Promising(model.Possible), // 10:10 + 15
			fail("10:15").Promising(model.Possible), fail("10:14").Promising(model.NoPromise), // 10:00 + 15
		},
	},
	{
		// 18:00 − 30 = 17:30.
		Check: "connections", Name: "leave a service its before",
		Task: backWith(`depart: 18:00, arrive: 20:00, before: 30`) + `days: 1
			activities: [{id: a, at: town}]`,
		Plan: `steps: [` + goOut + `{activity: a, start: $, end: $}, {service: back, start: 18:00, end: 20:00}]`,
		Rows: rows{pass("17:29"), pass("17:30"), fail("17:31")},
	},
	{
		// From 10:00 to 18:00 are 480 minutes.
		Check: "connections", Name: "leave min_change between two services",
		Task: `days: 1
			min_change: $`,
		Plan: `steps: [` + goOut + `{service: back, start: 18:00, end: 20:00}]`,
		Rows: rows{pass("479.99999"), pass("480"), fail("480.00001")},
	},
	{
		// From 10:00 to 18:00 on the next day are 1920 minutes.
		Check: "connections", Name: "ask no min_change where a night is between",
		Task: `min_change: $`,
		Plan: roundTrip,
		Rows: rows{pass("1920"), pass("1921")},
	},
	{
		// 20:00 + 15 = 20:15.
		Check: "end.by", Name: "includes the last service's after",
		Task: backWith(`depart: 18:00, arrive: 20:00, after: 15`) + `end: {at: home, by: $}`,
		Plan: roundTrip,
		Rows: rows{pass("20:16"), pass("20:15"), fail("20:14")},
	},
	{
		Check: "end.at", Name: "needs the journey home",
		Plan: `steps: [` + goOut + nightAtInn + `$]`,
		Rows: rows{pass(goBack), fail("")},
	},
	{
		// With no lodging, the night is on board only if the train lasts until the turn, at 03:00.
		Check: "nights", Name: "are on a service that lasts until the turn",
		Task: outWith(`depart: 22:00, arrive: $`),
		Plan: `steps: [{service: out, start: 22:00, end: $},` + goBack + `]`,
		Rows: rows{pass("03:01"), pass("03:00"), fail("02:59")},
	},
	{
		// 02:30 + 30 = 03:00, whatever the commitment.
		Check: "nights", Name: "on a service go by its latest arrival and its after",
		Task: outWith(`depart: 22:00, arrive: {min: 26:00, max: 26:30}, after: $`) + `commitment: possible`,
		Plan: `steps: [{service: out, start: 22:00, end: 02:00},` + goBack + `]`,
		Rows: rows{pass("31"), pass("30"), fail("29")},
	},
	{
		// 03:30 − 30 = 03:00.
		Check: "nights", Name: "are on a service that is boarded by the turn",
		Task: backWith(`depart: 03:30, arrive: 06:00, before: $`),
		Plan: `steps: [` + goOut + `{service: back, day: 2, start: 03:30, end: 06:00}]`,
		Rows: rows{pass("31"), pass("30"), fail("29")},
	},
	{
		// The train is boarded at 03:30 − 30 = 03:00. A minute earlier, the step at the inn is a stop with no night.
		Check: "nights", Name: "are at a lodging only if the service is boarded from the turn on",
		Task: backWith(`depart: 03:30, arrive: 06:00, before: $`),
		Plan: `steps: [` + goOut + `{lodging: inn, start: 22:00, end: 02:00}, {service: back, day: 2, start: 03:30, end: 06:00}]`,
		Rows: rows{pass("29"), pass("30"), fail("31")},
	},
	{
		// There are two nights at the inn, but the party goes home and back between them.
		Check: "min_nights", Name: "have no service between them",
		Task: `days: 3
			services: [` + outService + `,` + backService + `, {id: late, from: home, to: town, depart: 20:30, arrive: 21:30}]
			lodging: [{id: inn, at: town, price: 50, min_nights: 2}]`,
		Plan: `steps: [` + goOut + nightAtInn + `$ {lodging: inn, day: 2, start: 22:00, end: 08:00}, {service: back, day: 3, start: 18:00, end: 20:00}]`,
		Rows: rows{pass(""), fail(goBack + "{service: late, day: 2, start: 20:30, end: 21:30},")},
	},
	{
		Check: "days.from", Name: "does not bind a service",
		Task: `days: {count: 2, from: $}`,
		Plan: roundTrip,
		Rows: rows{pass("08:00"), pass("08:01")},
	},
	{
		Check: "cities.Town.nights", Name: "against one night",
		Task: tour + `cities: [{id: Home, places: [home]}, {id: Town, places: [town], nights: $}, {id: Port, places: [port]}]`,
		Plan: tourPlan,
		Rows: rows{pass("{min: 0, max: 2}"), pass("1"), pass("{min: 1}"), pass("{max: 1}"), fail("0"), fail("2"), fail("{min: 2}"), fail("{max: 0}")},
	},
	{
		// The nights are in Town and then in Port. Home has none, so its place in the list is of no account.
		Check: "city_order",
		Task: tour + `city_order: given
			cities: [$]`,
		Plan: tourPlan,
		Rows: rows{
			pass("{id: Home, places: [home]}, {id: Town, places: [town]}, {id: Port, places: [port]}"),
			pass("{id: Town, places: [town]}, {id: Port, places: [port]}, {id: Home, places: [home]}"),
			fail("{id: Home, places: [home]}, {id: Port, places: [port]}, {id: Town, places: [town]}"),
		},
	},
	{
		Check: "keep_lodging", Name: "allows another lodging after a service",
		Task: tour + `keep_lodging: $
			cities: [{id: Home, places: [home]}, {id: Town, places: [town]}, {id: Port, places: [port]}]`,
		Plan: tourPlan,
		Rows: rows{pass("true")},
	},
	{
		// The train is in by 10:30 at the latest. The first case, which asks for a meal, holds if its before is later.
		Check: "daily.meals", Name: "choose the case by the latest arrival",
		Task: outWith(`depart: 08:00, arrive: {min: 10:00, max: 10:30}`) + `commitment: possible
			activities: [{id: a, at: town, tags: [meal], optional: true}]
			daily: [{id: meals, tag: meal, arriving: [{before: $, min: 1}, {}]}]`,
		Plan: roundTrip,
		Rows: rows{pass("10:29"), pass("10:30"), fail("10:31")},
	},
	{
		// The train leaves at 18:00. The case, which asks for nothing, replaces the rule if its before is later.
		Check: "daily.meals", Name: "choose the case by the departure",
		Task: `activities: [{id: a, at: town, tags: [meal], optional: true}]
			daily: [{id: meals, tag: meal, min: 1, arriving: [{}], leaving: [{before: $}]}]`,
		Plan: roundTrip,
		Rows: rows{pass("18:02"), pass("18:01"), fail("18:00"), fail("17:59")},
	},
	{
		// The part between the trains has two meals. It must do what one case asks, within what both allow.
		Check: "daily.meals", Name: "between two services",
		Task: `days: 1
			activities: [{id: a, at: town, tags: [meal]}, {id: b, at: town, tags: [meal]}]
			daily: [{id: meals, tag: meal, $}]`,
		Plan: `steps: [` + goOut + `{activity: a, start: 12:00, end: 12:00}, {activity: b, start: 17:00, end: 17:00}, {service: back, start: 18:00, end: 20:00}]`,
		Rows: rows{
			pass("arriving: [{min: 2}], leaving: [{min: 3}]"), pass("arriving: [{min: 3}], leaving: [{min: 2}]"), fail("arriving: [{min: 3}], leaving: [{min: 3}]"),
			pass("arriving: [{max: 2}], leaving: [{max: 3}]"), fail("arriving: [{max: 1}], leaving: [{max: 3}]"), fail("arriving: [{max: 3}], leaving: [{max: 1}]"),
		},
	},
	{
		Check: "daily.meals", Name: "pass over a part with no activity and no night",
		Task: `days: 1
			activities: [{id: a, at: town, tags: [meal], optional: true}, {id: b, at: town, optional: true}]
			daily: [{id: meals, tag: meal, min: 1}]`,
		Plan: dayTrip,
		Rows: rows{pass(""), pass("{activity: a, start: 12:00, end: 12:00},"), fail("{activity: b, start: 12:00, end: 12:00},")},
	},
	{
		// Three people take two rooms of two: 2 × 3 × 30 + 2 × 50 = 280.
		Check: "budget.max",
		Task: `budget: {max: $}
			party: {people: 3}
			lodging: [{id: inn, at: town, price: 50, capacity: 2}]`,
		Plan: roundTrip,
		Rows: rows{pass("280.01"), pass("280"), fail("279.99")},
	},
	{
		// With the town an hour ahead, the way out takes 60 minutes and the way back 180. An hour behind, it is the
		// reverse. The finish is on Home's clock: 1440 + 20 × 60 + 15 = 2655. The cost is 30 + 50 + 30.
		Name: "terms count the true time on services",
		Task: backWith(`mode: bus, depart: 18:00, arrive: 20:00, after: 15, fare: 30`) + `
			cities: [{id: Home, places: [home], utc_offset: "+01:00"}, {id: Town, places: [town], utc_offset: "$"}]
			objective: [{minimize: cost}, {minimize: finish}, {minimize: travel_minutes}, {minimize: "minutes:train"}]`,
		Plan: roundTrip,
		Rows: rows{pass("+02:00", 110, 2655, 240, 60), pass("+01:00", 110, 2655, 240, 120), pass("+00:00", 110, 2655, 240, 180)},
	},
}
