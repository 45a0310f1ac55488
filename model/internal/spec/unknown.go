package spec

import (
	"maps"
	"slices"
)

// UnknownID is an unknown's path in its task, such as legs.hotel.airport.minutes.
type UnknownID string

// Lack is a fact that the task declares unknown.
type Lack struct {
	ID UnknownID
	// List is one of the task's, such as legs. Field is the unknown one of its entry at Index.
	List  string
	Index int
	Field string
}

// Unknowns lists what the task declares unknown. Legs without ids that join the same places share one.
func (t *Task) Unknowns() []Lack {
	var lacks []Lack
	seen := map[UnknownID]bool{}
	t.AtBest(func(l Lack) bool {
		if !seen[l.ID] {
			seen[l.ID] = true
			lacks = append(lacks, l)
		}
		return false
	})
	return lacks
}

// AtBest is a copy of the task with the chosen unknowns at their best: they take no time, are always open, are
// enough stock, seats or rooms, or let a test hold. Such a copy is for solving, and cannot be written.
func (t *Task) AtBest(chosen func(Lack) bool) *Task {
	b := *t
	b.Legs = slices.Clone(t.Legs)
	b.Activities = slices.Clone(t.Activities)
	b.Products = slices.Clone(t.Products)
	b.Needs = slices.Clone(t.Needs)
	hope := func(list string, index int, name, field string) bool {
		return chosen(Lack{UnknownID(list + "." + name + "." + field), list, index, field})
	}
	for i := range b.Legs {
		if leg := &b.Legs[i]; leg.Minutes.IsUnknown() && hope("legs", i, leg.name(), "minutes") {
			leg.Minutes = Known(Interval{})
		}
	}
	for i := range b.Activities {
		a := &b.Activities[i]
		if a.Minutes.IsUnknown() && hope("activities", i, a.ID, "minutes") {
			a.Minutes = Known(Duration(0))
		}
		if a.Windows.IsUnknown() && hope("activities", i, a.ID, "windows") {
			a.Windows = nil
		}
		a.Attributes = hopeIn(a.Attributes, attributesPath, func(path string) bool { return hope("activities", i, a.ID, path) })
	}
	for i := range b.Products {
		p := &b.Products[i]
		p.Attributes = hopeIn(p.Attributes, "", func(path string) bool { return hope("products", i, p.ID, path) })
		if p.Stock.IsUnknown() && hope("products", i, p.ID, "stock") {
			attributes := map[string]Value{"stock": {kind: hopedValue}} // for a test of the stock
			maps.Copy(attributes, p.Attributes)
			p.Stock = nil
			p.Attributes = attributes
		}
	}
	for i := range b.Needs {
		need := &b.Needs[i]
		need.Where = need.Where.hoping(func(field string) bool { return hope("needs", i, need.ID, field) })
	}
	b.hope(hope)
	return &b
}

// hope puts the chosen unknowns at their best, in lists of its own.
func (t *Trip) hope(chosen func(list string, index int, name, field string) bool) {
	t.Services, t.Lodging, t.Wishes = slices.Clone(t.Services), slices.Clone(t.Lodging), slices.Clone(t.Wishes)
	for i := range t.Services {
		s := &t.Services[i]
		hope := func(field string) bool { return chosen("services", i, s.ID, field) }
		if s.Seats.IsUnknown() && hope("seats") {
			s.Seats = nil
		}
		for k, class := range s.Classes {
			if class.Seats.IsUnknown() && hope("classes."+class.Name+".seats") {
				s.Classes = slices.Clone(s.Classes)
				s.Classes[k].Seats = nil
			}
		}
		s.Attributes = hopeIn(s.Attributes, attributesPath, hope)
	}
	for i := range t.Lodging {
		l := &t.Lodging[i]
		hope := func(field string) bool { return chosen("lodging", i, l.ID, field) }
		if l.Rooms.IsUnknown() && hope("rooms") {
			l.Rooms = nil
		}
		l.Attributes = hopeIn(l.Attributes, attributesPath, hope)
	}
	for i := range t.Wishes {
		w := &t.Wishes[i]
		w.Where = w.Where.hoping(func(field string) bool { return chosen("wishes", i, w.ID, field) })
	}
}

const attributesPath = "attributes."

// hoping gives the tests with the chosen unknowns hoped for.
func (w Where) hoping(chosen func(field string) bool) Where {
	for _, field := range slices.Sorted(maps.Keys(w)) {
		if test := w[field]; HasDoubt(&test) && chosen("where."+field) {
			w = maps.Clone(w)
			w[field] = MapOperands(test, Value.hoped)
		}
	}
	return w
}

func (l *Leg) name() string {
	if l.ID != "" {
		return l.ID
	}
	return l.From + "." + l.To
}

// hopeIn gives the fields with the chosen unknowns hoped for, and copies them only if they hold any.
func hopeIn(fields map[string]Value, prefix string, chosen func(path string) bool) map[string]Value {
	if !holdsUnknown(fields) {
		return fields
	}
	fields = maps.Clone(fields)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch v := fields[name]; {
		case v.kind == ObjectValue:
			fields[name] = Value{kind: ObjectValue, nested: &nested{fields: hopeIn(v.nested.fields, prefix+name+".", chosen)}}
		case v.holdsUnknown() && chosen(prefix+name):
			fields[name] = v.hoped()
		}
	}
	return fields
}

func holdsUnknown(fields map[string]Value) bool {
	for _, v := range fields {
		if v.holdsUnknown() {
			return true
		}
	}
	return false
}

func (v Value) holdsUnknown() bool {
	return v.kind == unknownValue ||
		v.nested != nil && (holdsUnknown(v.nested.fields) || slices.ContainsFunc(v.nested.list, Value.holdsUnknown))
}

func (v Value) hoped() Value {
	switch v.kind {
	case unknownValue:
		return Value{kind: hopedValue}
	case ListValue:
		list := make([]Value, len(v.nested.list))
		for i, entry := range v.nested.list {
			list[i] = entry.hoped()
		}
		return Value{kind: ListValue, nested: &nested{list: list}}
	default:
		return v
	}
}
