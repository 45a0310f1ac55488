package warn

import (
	"maps"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// wishesAbout looks for slips in the attributes of one kind of thing, and in the wishes about it.
func (f *slipFinder) wishesAbout(kind spec.ThingKind, things *table) {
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
	f.attributesLikeFields(things)
	for i, w := range f.task.Wishes {
		if w.Kind() == kind {
			f.tests(things, entryPath("wishes", i, "among"), withoutChecked(kind, w.Among))
			f.tests(things, entryPath("wishes", i, "where"), withoutChecked(kind, w.Where))
		}
	}
}

// checkedFields are those whose tests Validate has seen to.
var checkedFields = []string{"day", "date", "weekday", "depart", "arrive", "minutes"}

func withoutChecked(kind spec.ThingKind, where spec.Where) spec.Where {
	if kind != spec.Services {
		return where
	}
	where = maps.Clone(where)
	maps.DeleteFunc(where, func(path string, _ spec.Test) bool { return slices.Contains(checkedFields, path) })
	return where
}

// fieldsOfThings reads the fields of so many things, which it makes only if a wish needs them.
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

func activityTable(t *spec.Task, atlas *spec.Atlas) *table {
	all := t.Activities
	return &table{
		size:       len(all),
		field:      fieldsOfThings(len(all), func(i int) spec.Thing { return atlas.Activity(&all[i]) }),
		attributes: func(i int) spec.Attributes { return all[i].Attributes },
		path:       func(i int) spec.Path { return entryPath("activities", i, "attributes") },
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

func lodgingTable(t *spec.Task, atlas *spec.Atlas) *table {
	all := t.Lodging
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
func ticketTable(t *spec.Task, atlas *spec.Atlas) *table {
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
		fields: []formatField{
			{name: "fare", synonyms: []string{"price", "cost"}, holds: spec.NumberValue, unset: func(i int) bool { return all[i].class.Fare == 0 }},
			{name: "seats", holds: spec.NumberValue, unset: func(i int) bool { return all[i].class.Seats == nil }},
		},
	}
}
