package validate

import (
	"slices"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// maxLimits keeps a partial plan small, as a search has a sum in it for each side of each limit.
const maxLimits = 100

func (v *validator) limits() {
	t := v.task
	index(v, "limits", t.Limits, func(l *spec.Limit) string { return l.ID })
	for i := range t.Limits {
		l, at := &t.Limits[i], place{"limits", i}
		v.limitBounds(at, l)
		switch {
		case (l.Sum == "") == (l.Distinct == ""):
			v.fail(at, "", `a limit has either "sum" or "distinct"; to count things, write sum: units`)
		case t.Kind == spec.Shopping:
			v.orderLimit(at, l)
		default:
			v.travelLimit(at, l)
		}
		if v.fault != nil {
			return
		}
	}
	if sides := len(t.LimitSides()); sides > maxSides {
		v.fail(top, "limits", `with one for each value under "per", they come to %d; the limit is %d`, sides, maxSides)
	}
	v.pinnedLengths()
}

func (v *validator) limitBounds(at place, l *spec.Limit) {
	for _, bound := range []struct {
		field string
		value spec.Number
	}{{"min", spec.OrZero(l.Min)}, {"max", spec.OrZero(l.Max)}} {
		switch {
		case max(bound.value, -bound.value) > spec.MaxTotal.Number():
			v.fail(at, bound.field, "%v is too large; the limit is %v", bound.value, spec.MaxTotal.Number())
		case (l.Distinct != "" || l.Sum == spec.SumOfUnits) && (bound.value < 0 || bound.value%spec.One != 0):
			v.fail(at, bound.field, "this limit counts, so expected a whole number from 0, found %v", bound.value)
		}
	}
	isItsTerm := func(term spec.Term) bool {
		side, ok := v.task.LimitSideOf(term)
		return ok && side.Limit == l
	}
	switch {
	case l.Min != nil && l.Max != nil && *l.Max < *l.Min:
		v.fail(at, "max", "%v is less than min, %v", *l.Max, *l.Min)
	case l.Min == nil && l.Max == nil && !spec.IsEdited(l) && !slices.ContainsFunc(v.task.Objective, isItsTerm):
		v.fail(at, "", `the limit asks for nothing; give it min or max, or put %q into the objective`, "limits."+l.ID)
	}
}

// limitTerm checks a term limits.ID.
func (v *validator) limitTerm(at place, key string, term spec.Term) {
	side, exists := v.task.LimitSideOf(term)
	if !exists {
		id, _ := spec.LimitID(term.Name)
		v.refer(at, key, "limit", id, index(v, "limits", v.task.Limits, func(l *spec.Limit) string { return l.ID }))
	} else if side.Limit.Per != "" {
		v.fail(at, key, `the limit %q has a value for each %s, and no single one; for the whole plan's, add a limit without "per"`, side.Limit.ID, side.Limit.Per)
	}
}

func (v *validator) orderLimit(at place, l *spec.Limit) {
	if l.Of != "" {
		v.fail(at, "of", "in an order a limit is about its units; leave this out")
	}
	v.where(at, l.Where, false)
	if v.fault != nil {
		return
	}
	counts := func(p *spec.Product) bool { return spec.MayCount(l, p.Thing()) }
	switch {
	case l.Distinct != "":
		v.groupingField(at, "distinct", l.Distinct)
	case l.Sum != spec.SumOfUnits:
		v.measuredField(at, "sum", l.Sum, "a limit", counts)
	}
	if l.Per != "" {
		v.groupingField(at, "per", l.Per)
	}
}

// groupingField checks a field by whose values a limit tells products apart.
func (v *validator) groupingField(at place, key, field string) {
	t := v.task
	found := len(t.Products) == 0
	for i := range t.Products {
		value := spec.ProductField(&t.Products[i], field)
		found = found || spec.KindOf(value) != spec.Absent
		v.noObject(place{"products", i}, field, value)
	}
	if !found {
		v.noProductHas(at, key, field)
	}
}

func (v *validator) noObject(at place, field string, value spec.Value) {
	isNested := func(v spec.Value) bool { return spec.KindOf(v) == spec.ObjectValue || spec.KindOf(v) == spec.ListValue }
	if spec.KindOf(value) == spec.ObjectValue || isNested(value) && slices.ContainsFunc(spec.EntriesOf(value), isNested) {
		v.fail(at, field, "a limit compares the values of this field, and they are nested; name a part, with a dot")
	}
}

func (v *validator) travelLimit(at place, l *spec.Limit) {
	t := v.task
	v.require(l.Of != "", at, "of")
	among(v, at, "of", l.Of, spec.Activities, spec.Rides, spec.Services, spec.Lodgings)
	switch {
	case t.IsTrip():
	case l.Of == spec.Services || l.Of == spec.Lodgings:
		v.fail(at, "of", `only a trip has a %s; give the task "days"`, l.Of)
	case l.Per == spec.PerDay:
		v.fail(at, "per", `only a trip has days; give the task "days", or leave this out`)
	}
	if v.fault != nil {
		return
	}
	fields := v.thingFields(l.Of)
	v.thingTests(at, "where", l.Where, l.Of, fields, false)
	switch {
	case l.Distinct != "":
		v.comparedField(at, "distinct", l.Of, l.Distinct, fields)
	case l.Sum != spec.SumOfUnits && !spec.IsCharged(l):
		v.thingField(at, "sum", l.Of, l.Sum, fields)
		v.eachThing(l.Of, "", func(entry place, thing spec.Thing) { v.summedField(at, entry, l, thing) })
	}
	if spec.IsPerField(l) {
		v.perField(at, l, fields)
	}
}

// summedField checks one thing's value of the field that a limit adds up.
func (v *validator) summedField(at, entry place, l *spec.Limit, thing spec.Thing) {
	value := spec.ThingField(thing, l.Sum)
	if spec.KindOf(value) == spec.Absent || spec.InDoubt(value) || !spec.MayCount(l, thing) {
		return
	}
	n, err := summand(value)
	switch {
	case err != nil && slices.Contains(spec.OwnFields[l.Of], l.Sum):
		v.fail(at, "sum", `this field cannot be added up: %v; to count its values, use "distinct"`, err)
	case err != nil:
		v.fail(entry, "attributes/"+l.Sum, "a limit reads this field: %v", err)
	case n < 0 && l.Of == spec.Rides:
		v.fail(entry, "attributes/"+l.Sum, "a limit adds this up, so it cannot be negative: a leg can be taken again and again")
	}
}

func summand(value spec.Value) (n spec.Number, err error) {
	err = spec.ParseFixed(&n, []byte(spec.Fold(value.String())), spec.NumberDecimals, spec.MaxNumber, "a number")
	return n, err
}

// eachThing visits those of a kind, to read a field of them, until there is a fault.
func (v *validator) eachThing(kind spec.ThingKind, field string, visit func(entry place, thing spec.Thing)) {
	if v.fault != nil {
		return
	}
	spec.EachThing(v.task, kind, field, func(list string, i int, thing spec.Thing) { visit(place{list, i}, thing) })
}

// comparedField checks a field by whose values a limit tells things apart.
func (v *validator) comparedField(at place, key string, kind spec.ThingKind, field string, fields []string) {
	v.thingField(at, key, kind, field, fields)
	v.eachThing(kind, field, func(entry place, thing spec.Thing) {
		v.noObject(entry, "attributes/"+field, spec.ThingField(thing, field))
	})
}

// maxSides is what the limits may come to, with one for each value of a field under "per".
const maxSides = 500

// perField checks a limit of travel that is for each value of a field.
func (v *validator) perField(at place, l *spec.Limit, fields []string) {
	v.comparedField(at, "per", l.Of, l.Per, append(slices.Clip(fields), spec.PerDay))
	switch {
	case l.Min != nil:
		v.fail(at, "min", `a limit for each %s has only a max, as the plan chooses which there are; to ask for one, name it under "where"`, l.Per)
	case spec.OrZero(l.Max) < 0:
		v.fail(at, "max", "%v is negative, which a limit for each %s cannot be", *l.Max, l.Per)
	}
}

// pinnedLengths refuses an activity whose length the search would have to weigh against a limit.
func (v *validator) pinnedLengths() {
	t := v.task
	for i := range t.Activities {
		a := &t.Activities[i]
		if least, most := a.Lengths(); least == most || spec.HasMinutesAtBest(a) {
			continue
		}
		if l := spec.PinningLimit(t, a); l != nil {
			v.fail(place{"activities", i}, "max_minutes", "the limit %q counts these minutes, and the task would have more of them, so they cannot vary; "+
				`list the activity once for each length, under a "choose" rule with max: 1`, l.ID)
			return
		}
	}
}
