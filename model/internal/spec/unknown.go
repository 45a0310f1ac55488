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

// AtBest is a copy of the task with the chosen unknowns at their best: they need take no time, are always open, are
// enough stock, seats, rooms or daily minutes, or let a test hold. Such a copy is for solving, and cannot be written.
func (t *Task) AtBest(chosen func(Lack) bool) *Task {
	best := *t
	best.Legs = entriesAtBest("legs", t.Legs, (*Leg).name, (*Leg).setAtBest, chosen)
	best.Activities = entriesAtBest("activities", t.Activities, func(a *Activity) string { return a.ID }, (*Activity).setAtBest, chosen)
	best.setProductsAtBest(chosen)
	best.Needs = entriesAtBest("needs", t.Needs, func(n *Need) string { return n.ID }, (*Need).setAtBest, chosen)
	best.Services = entriesAtBest("services", t.Services, func(s *Service) string { return s.ID }, (*Service).setAtBest, chosen)
	best.Lodging = entriesAtBest("lodging", t.Lodging, func(l *Lodging) string { return l.ID }, (*Lodging).setAtBest, chosen)
	best.Wishes = entriesAtBest("wishes", t.Wishes, func(w *Wish) string { return w.ID }, (*Wish).setAtBest, chosen)
	best.offerMinutes()
	best.Limits = slices.Clone(t.Limits)
	for i := range best.Limits {
		best.Limits[i].deficit = t.deficitOf(&t.Limits[i])
	}
	return &best
}

// setProductsAtBest tells the coupons if any field is chosen.
func (t *Task) setProductsAtBest(chosen func(Lack) bool) {
	anyChosen := false
	t.Products = entriesAtBest("products", t.Products, func(p *Product) string { return p.ID }, (*Product).setAtBest, func(l Lack) bool {
		isChosen := chosen(l)
		anyChosen = anyChosen || isChosen
		return isChosen
	})
	if !anyChosen {
		return
	}
	t.Coupons = slices.Clone(t.Coupons)
	for i := range t.Coupons {
		t.Coupons[i].mayDoubt = true
	}
}

// offerMinutes lets the minutes that are at their best serve the daily rule that asks for some, as real ones could.
func (t *Task) offerMinutes() {
	rule, enough := t.minutesRule()
	if rule == nil {
		return
	}
	for i := range t.Activities {
		if a := &t.Activities[i]; a.minutesAtBest {
			a.MaxMinutes = new(t.longestOfUse(a))
		}
	}
	for i := range t.Legs {
		if leg := &t.Legs[i]; leg.minutesAtBest {
			leg.dailyMinutesAtBest = enough
		}
	}
}

// minutesRule finds the one daily rule that asks for minutes, and the most that it asks for. It may be nil.
func (t *Task) minutesRule() (rule *DailyRule, most Duration) {
	for r := range t.Daily {
		for _, quota := range t.Daily[r].Quotas() {
			if quota.Minutes > most {
				rule = &t.Daily[r]
				most = quota.Minutes
			}
		}
	}
	return rule, most
}

// longestOfUse is how long an activity whose minutes are unknown may last. More than a daily rule asks for gains nothing.
func (t *Task) longestOfUse(a *Activity) Duration {
	if a.MaxMinutes != nil {
		return *a.MaxMinutes
	}
	if rule, enough := t.minutesRule(); rule != nil && slices.Contains(a.Tags, rule.Tag) {
		return enough
	}
	return 0
}

// deficitOf bounds what negative attributes take from a limit's sum, so that an amount at its best can make up for them.
// No leg has any, and an order has Share.IsEnough, as its units may have no bound.
func (t *Task) deficitOf(l *Limit) (deficit Number) {
	if l.Sum == "" || IsCharged(l) {
		return 0
	}
	take := func(attributes Attributes, times int) {
		if v := lookUp(attributes, l.Sum); IsNegative(v) {
			deficit = min(deficit-max(v.number(), -MaxTotal.Number()/Number(times))*Number(times), MaxTotal.Number())
		}
	}
	dates := OrZero(t.Days).Count + 1 // the last day may run past midnight
	switch l.Of {
	case Activities:
		for i := range t.Activities {
			take(t.Activities[i].Attributes, 1)
		}
	case Services:
		for i := range t.Services {
			runs := dates
			if t.Services[i].Every != nil {
				runs *= MaxDepartures
			}
			take(t.Services[i].Attributes, runs)
		}
	case Lodgings:
		for i := range t.Lodging {
			take(t.Lodging[i].Attributes, dates)
		}
	case Rides, Products:
	}
	return deficit
}

// fieldChooser is asked about each unknown field of one entry, and says whether to put it at its best.
type fieldChooser func(field string) bool

// entriesAtBest copies one of the task's lists, and has setAtBest change each entry of the copy.
func entriesAtBest[T any](list string, entries []T, nameOf func(*T) string, setAtBest func(*T, fieldChooser), chosen func(Lack) bool) []T {
	entries = slices.Clone(entries)
	var index int // shared, so that a list of a million entries needs one closure
	chooser := func(field string) bool {
		id := UnknownID(list + "." + nameOf(&entries[index]) + "." + field)
		return chosen(Lack{ID: id, List: list, Index: index, Field: field})
	}
	for index = range entries {
		setAtBest(&entries[index], chooser)
	}
	return entries
}

func (l *Leg) setAtBest(chosen fieldChooser) {
	if l.Minutes.IsUnknown() && chosen("minutes") {
		l.Minutes = Known(Interval{})
		l.minutesAtBest = true
	}
	if l.Attributes != nil {
		l.Attributes = new(Attributes(fieldsAtBest(*l.Attributes, attributesPath, chosen)))
	}
}

func (a *Activity) setAtBest(chosen fieldChooser) {
	if a.Minutes.IsUnknown() && chosen("minutes") {
		a.Minutes = Known(Duration(0))
		a.minutesAtBest = true
	}
	if a.Windows.IsUnknown() && chosen("windows") {
		a.Windows = nil
	}
	a.Attributes = fieldsAtBest(a.Attributes, attributesPath, chosen)
}

func (p *Product) setAtBest(chosen fieldChooser) {
	p.Attributes = fieldsAtBest(p.Attributes, "", chosen)
	if p.Stock.IsUnknown() && chosen("stock") {
		p.Stock = nil
		p.markAtBest("stock")
	}
	if p.PriceUnknown && chosen("price") {
		p.PriceUnknown = false
		p.markAtBest("price")
	}
}

// markAtBest keeps, for tests and limits, that one of the product's own fields was unknown.
func (p *Product) markAtBest(field string) {
	attributes := map[string]Value{field: {kind: bestCaseValue}}
	maps.Copy(attributes, p.Attributes)
	p.Attributes = attributes
}

func (n *Need) setAtBest(chosen fieldChooser) { n.Where = n.Where.atBest(chosen) }

func (s *Service) setAtBest(chosen fieldChooser) {
	if s.Seats.IsUnknown() && chosen("seats") {
		s.Seats = nil
	}
	for k, class := range s.Classes {
		if class.Seats.IsUnknown() && chosen("classes."+class.Name+".seats") {
			s.Classes = slices.Clone(s.Classes)
			s.Classes[k].Seats = nil
		}
	}
	s.Attributes = fieldsAtBest(s.Attributes, attributesPath, chosen)
}

func (l *Lodging) setAtBest(chosen fieldChooser) {
	if l.Rooms.IsUnknown() && chosen("rooms") {
		l.Rooms = nil
	}
	l.Attributes = fieldsAtBest(l.Attributes, attributesPath, chosen)
}

func (w *Wish) setAtBest(chosen fieldChooser) { w.Where = w.Where.atBest(chosen) }

const attributesPath = "attributes."

// atBest gives the tests with the chosen unknowns at their best.
func (w Where) atBest(chosen fieldChooser) Where {
	for _, field := range slices.Sorted(maps.Keys(w)) {
		if test := w[field]; HasDoubt(&test) && chosen("where."+field) {
			w = maps.Clone(w)
			w[field] = MapOperands(test, Value.atBest)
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

// fieldsAtBest gives the fields with the chosen unknowns at their best, and copies them only if they hold any.
func fieldsAtBest(fields map[string]Value, prefix string, chosen fieldChooser) map[string]Value {
	if !holdsUnknown(fields) {
		return fields
	}
	fields = maps.Clone(fields)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		switch v := fields[name]; {
		case v.kind == ObjectValue:
			fields[name] = Value{kind: ObjectValue, nested: &nested{fields: fieldsAtBest(v.nested.fields, prefix+name+".", chosen)}}
		case v.holdsUnknown() && chosen(prefix+name):
			fields[name] = v.atBest()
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

func (v Value) atBest() Value {
	switch v.kind {
	case unknownValue:
		return Value{kind: bestCaseValue}
	case ListValue:
		list := make([]Value, len(v.nested.list))
		for i, entry := range v.nested.list {
			list[i] = entry.atBest()
		}
		return Value{kind: ListValue, nested: &nested{list: list}}
	default:
		return v
	}
}
