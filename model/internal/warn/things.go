package warn

import (
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// rulesAbout looks for slips in the attributes of one kind of thing, and in the wishes and limits about it.
func (f *slipFinder) rulesAbout(kind spec.ThingKind, things *table) {
	if things.size == 0 {
		return
	}
	things.noun = string(kind)
	things.own = spec.OwnFields[kind]
	for _, w := range f.task.Wishes {
		if w.Kind() == kind {
			things.noteTests(w.Among)
			things.noteTests(w.Where)
		}
	}
	f.noteLimits(kind, things)
	f.attributesLikeFields(things)
	for i, w := range f.task.Wishes {
		if w.Kind() == kind {
			f.tests(things, entryPath("wishes", i, "among"), w.Among)
			f.tests(things, entryPath("wishes", i, "where"), w.Where)
		}
	}
	f.limitsAbout(kind, things)
}

// attributes looks into each kind of thing that has some, or that a rule is about.
func (f *slipFinder) attributes() {
	t := f.task
	hasLimit := func(kind spec.ThingKind) bool {
		return slices.ContainsFunc(t.Limits, func(l spec.Limit) bool { return l.Of == kind })
	}
	if t.IsTrip() || hasLimit(spec.Activities) || slices.ContainsFunc(t.Activities, func(a spec.Activity) bool { return a.Attributes != nil }) {
		f.rulesAbout(spec.Activities, activityTable(t))
	}
	if hasLimit(spec.Rides) || slices.ContainsFunc(t.Legs, func(l spec.Leg) bool { return l.Attributes != nil }) {
		f.rulesAbout(spec.Rides, rideTable(t))
	}
	if t.IsTrip() {
		f.rulesAbout(spec.Lodgings, lodgingTable(t))
		f.rulesAbout(spec.Services, ticketTable(t))
	}
}

// fieldsOfThings reads the fields of so many things, which it makes only if a rule needs them.
func fieldsOfThings(count int, thing func(i int) spec.Thing) func(i int, path string) spec.Value {
	all := sync.OnceValue(func() []spec.Thing {
		things := make([]spec.Thing, count)
		for i := range things {
			things[i] = thing(i)
		}
		return things
	})
	return func(i int, path string) spec.Value { return spec.ThingField(all()[i], path) }
}

// rideTable has a thing for each way of each leg. The legs of matrices come last, and have no attributes.
func rideTable(t *spec.Task) *table {
	atlas, legs := t.Atlas(), t.Flattened().Legs
	leg := func(i int) *spec.Leg { return &legs[i/2] }
	return &table{
		size: 2 * len(legs),
		field: func(i int, path string) spec.Value {
			from := leg(i).From
			if i%2 == 1 && leg(i).BothWays {
				from = leg(i).To
			}
			return spec.ThingField(atlas.Ride(leg(i), from), path)
		},
		attributes: func(i int) spec.Attributes { return spec.OrZero(leg(i).Attributes) },
		path:       func(i int) spec.Path { return entryPath("legs", i/2, "attributes") },
		checked:    []string{"minutes", "cost"},
		fields: []formatField{
			{name: "cost", synonyms: []string{"price", "fare"}, holds: spec.NumberValue, unset: func(i int) bool { return leg(i).Cost == 0 }},
			{name: "hours", holds: spec.ListValue, unset: func(i int) bool { return leg(i).Hours == nil }},
			{name: "every", holds: spec.NumberValue, unset: func(i int) bool { return leg(i).Every == nil }},
		},
	}
}

// activityTable has a thing for each place of each activity.
func activityTable(t *spec.Task) *table {
	atlas := t.Atlas()
	var all []spec.Activity
	var index []int
	for i := range t.Activities {
		for _, placed := range t.Activities[i].AtEachPlace() {
			all = append(all, placed)
			index = append(index, i)
		}
	}
	return &table{
		size:       len(all),
		field:      fieldsOfThings(len(all), func(i int) spec.Thing { return atlas.Activity(&all[i]) }),
		attributes: func(i int) spec.Attributes { return all[i].Attributes },
		path:       func(i int) spec.Path { return entryPath("activities", index[i], "attributes") },
		fields: []formatField{
			{name: "cost", synonyms: []string{"price", "fare"}, holds: spec.NumberValue, unset: func(i int) bool { return all[i].Cost == 0 }},
			{name: "reward", holds: spec.NumberValue, unset: func(i int) bool { return all[i].Reward == 0 }},
			{name: "minutes", holds: spec.NumberValue, unset: func(i int) bool { return all[i].Minutes == nil }},
			{name: "optional", holds: spec.BoolValue, unset: func(i int) bool { return !all[i].Optional }},
			{name: "windows", holds: spec.ListValue, unset: func(i int) bool { return all[i].Windows == nil }},
			{name: "closed", holds: spec.ListValue, unset: func(i int) bool { return all[i].Closed == nil }},
		},
	}
}

func lodgingTable(t *spec.Task) *table {
	atlas, all := t.Atlas(), t.Lodging
	return &table{
		size:       len(all),
		field:      fieldsOfThings(len(all), func(i int) spec.Thing { return atlas.Lodging(&all[i]) }),
		attributes: func(i int) spec.Attributes { return all[i].Attributes },
		path:       func(i int) spec.Path { return entryPath("lodging", i, "attributes") },
		fields: []formatField{
			{name: "price", synonyms: []string{"cost", "fare"}, holds: spec.NumberValue, unset: func(i int) bool { return all[i].Price == 0 }},
			{name: "min_nights", holds: spec.NumberValue, unset: func(i int) bool { return all[i].MinNights == 0 }},
			{name: "check_in", holds: spec.ListValue, unset: func(i int) bool { return all[i].CheckIn == nil }},
		},
	}
}

// ticketTable has a thing for each class of each service, whatever its days.
func ticketTable(t *spec.Task) *table {
	atlas := t.Atlas()
	type ticket struct {
		service int
		class   spec.Class
	}
	var all []ticket
	for i := range t.Services {
		for _, class := range t.Services[i].Tickets() {
			all = append(all, ticket{i, class})
		}
	}
	service := func(i int) *spec.Service { return &t.Services[all[i].service] }
	return &table{
		size:       len(all),
		field:      fieldsOfThings(len(all), func(i int) spec.Thing { return atlas.Ticket(&spec.Run{Service: service(i)}, &all[i].class) }),
		attributes: func(i int) spec.Attributes { return service(i).Attributes },
		path:       func(i int) spec.Path { return entryPath("services", all[i].service, "attributes") },
		checked:    []string{"day", "date", "weekday", "depart", "arrive", "minutes"},
		fields: []formatField{
			{name: "fare", synonyms: []string{"price", "cost"}, holds: spec.NumberValue, unset: func(i int) bool { return all[i].class.Fare == 0 }},
			{name: "seats", holds: spec.NumberValue, unset: func(i int) bool { return all[i].class.Seats == nil }},
		},
	}
}
