package spec

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model/internal/words"
)

// State says what one of the task's conditions asks, in its own names and numbers. For a part of an activity, a need or
// a wish, that is the end of a clause about its owner. It is empty for a condition that the task does not have.
func (t *Task) State(c Condition) string {
	r, s, found := t.locate(c)
	if !found || r.has != nil && !r.has(s) {
		return ""
	}
	return r.state(s)
}

// Ask puts an edit of one of the task's conditions as the end of "May ...". It is empty for any other edit.
func (t *Task) Ask(e Edit) string {
	r, s, found := t.locate(e.Condition)
	if !found || r.has != nil && !r.has(s) {
		return ""
	}
	from, _ := t.Setting(e.Condition)
	m := move{from: r.unit.show(from), to: anyValue(r.unit), dropped: e.To == nil}
	if !m.dropped {
		m.to = r.unit.show(*e.To)
	}
	return r.ask(s, m)
}

// anyValue stands in the place of the new value of a condition that is dropped.
type anyValue unit

func (u anyValue) String() string {
	return map[unit]string{plainNumber: "any number", amount: "any amount", clockTime: "any time", length: "any number of"}[unit(u)]
}

// move is an edit's values as people write them.
type move struct {
	from, to fmt.Stringer
	dropped  bool
}

func (m move) String() string { return fmt.Sprintf("%v instead of %v", m.to, m.from) }

// wanted puts a test as the end of "its size is ...".
func (t *Test) wanted() string {
	var parts []string
	if t.AnyOf != nil {
		var values []string
		for _, v := range t.AnyOf {
			values = append(values, v.String())
		}
		parts = append(parts, cmp.Or(words.List(values, "or"), "one of an empty list"))
	}
	add := func(relation string, operand Value) {
		if operand.kind != Absent {
			parts = append(parts, relation+" "+operand.String())
		}
	}
	add("over", t.Gt)
	add("at least", t.Gte)
	add("under", t.Lt)
	add("at most", t.Lte)
	add("something with", t.Contains)
	if t.Not != nil {
		parts = append(parts, "not "+t.Not.wanted())
	}
	return words.List(parts, "and")
}

// whose puts the test of one field as the end of a noun.
func (w Where) whose(field string) string {
	test := w[field]
	if test.Any != nil {
		var choices []string
		for _, choice := range test.Any {
			choices = append(choices, cmp.Or(strings.TrimSpace(choice.whoseAll()), "of any kind"))
		}
		return strings.Join(choices, ", or else ")
	}
	return fmt.Sprintf("whose %s is %s", words.Field(field), test.wanted())
}

// whoseAll does so for every test, with a space before it.
func (w Where) whoseAll() string {
	var tests []string
	for _, field := range w.fields() {
		tests = append(tests, " "+w.whose(field))
	}
	return strings.Join(tests, " and")
}

// anyBut offers to give up the test of one field, as the end of "May it have ...".
func (w Where) anyBut(field string) string {
	test := w[field]
	if test.Any != nil {
		return "other features, and not only be one " + w.whose(field)
	}
	return fmt.Sprintf("any %s, and not only %s", words.Field(field), test.wanted())
}

func (x *Exclusive) rivals() string {
	var names []string
	for _, id := range x.Products {
		names = append(names, words.Name(id))
	}
	return words.List(names, "and")
}

func (c *Choose) wanted() string {
	return Range{Min: c.Min, Max: c.Max}.String() + " of the activities tagged " + words.Name(c.Tag)
}

func (c *City) wanted() string {
	return fmt.Sprintf("%v of its nights in %s", *c.Nights, words.Name(c.ID))
}

func (r *DailyRule) wanted() string {
	var parts []string
	if r.Min > 0 || r.Max != nil {
		parts = append(parts, Range{Min: r.Min, Max: r.Max}.String())
	}
	if r.Minutes > 0 {
		parts = append(parts, words.Minutes(r.Minutes))
	}
	says := cmp.Or(words.List(parts, "or"), "its share") + " of the activities tagged " + words.Name(r.Tag)
	if r.Hours != nil {
		says += fmt.Sprintf(" between %v and %v", r.Hours.Open, r.Hours.Close)
	}
	if len(r.Arriving)+len(r.Leaving) > 0 {
		says += " (or what the hour of arriving or leaving calls for)"
	}
	return says
}

func (w *Wish) wanted() string {
	noun := string(w.Kind())
	if w.Every != "" {
		return "every " + noun + w.Among.whoseAll() + " must be one" + w.Where.whoseAll()
	}
	if w.Some == Lodgings {
		noun = "night at a lodging"
	}
	thing := noun + w.Among.whoseAll()
	if len(w.Among) > 0 && len(w.Where) > 0 {
		thing += " and"
	}
	thing += w.Where.whoseAll()
	if w.Least() > 1 {
		return fmt.Sprintf("the plan must hold at least %d times some %s", w.Least(), thing)
	}
	return "the plan must hold some " + thing
}

// predecessorWords names what one of the activity's links is to.
func (a *Activity) predecessorWords(name string) string {
	if k := a.linkTo(name); k >= 0 && a.After[k].Tag != "" {
		return "what is tagged " + words.Name(name)
	}
	return words.Name(name)
}

var pluralOf = map[ThingKind]string{"": "units", Activities: "activities", Rides: "rides", Services: "services", Lodgings: "nights at a lodging"}

// measured puts what a limit measures as the subject of a clause.
func (l *Limit) measured() string {
	things := pluralOf[l.Of] + l.Where.whoseAll()
	switch {
	case l.Per != "" && l.Of == "" || IsPerField(l):
		things += ", for each " + words.Field(l.Per) + ","
	case l.Per != "":
		things += ", on each day,"
	}
	switch {
	case l.Distinct != "":
		return fmt.Sprintf("the number of different values of %s among the %s", words.Field(l.Distinct), things)
	case l.Sum == SumOfUnits:
		return "the number of " + things
	}
	return fmt.Sprintf("the total %s of the %s", words.Field(l.Sum), things)
}
