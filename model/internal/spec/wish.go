package spec

import (
	"cmp"
	"slices"
	"strconv"
)

// Attributes are what a task says of an activity, a lodging or a service, for wishes to test.
type Attributes map[string]Value

// ThingKind is what a wish is about.
type ThingKind string

// The kinds of thing.
const (
	Activities ThingKind = "activity"
	Lodgings   ThingKind = "lodging"
	Services   ThingKind = "service"
)

// Wish asks that Every thing of a kind in the plan passes Where, or that Some do.
type Wish struct {
	ID    string    `json:"id"`
	Every ThingKind `json:"every,omitzero"`
	Some  ThingKind `json:"some,omitzero"`
	// Min is how many are some: activities, nights or services. It is 1, if nil.
	Min *int `json:"min,omitempty"`
	// Among narrows the things that the wish is about. Its tests are no conditions.
	Among Where `json:"among,omitempty"`
	Where Where `json:"where,omitempty"`

	// dropped is set by an Edit. The wish then asks for nothing.
	dropped bool
}

// Kind is what the wish is about.
func (w *Wish) Kind() ThingKind { return cmp.Or(w.Every, w.Some) }

// Least is how many things must count toward the wish: none, for one about every thing.
func (w *Wish) Least() int {
	if w.Some == "" || w.dropped {
		return 0
	}
	return OrOne(w.Min)
}

// Allows reports whether a plan may hold the thing, relying on no unknown.
func (w *Wish) Allows(t Thing) bool {
	if w.dropped || w.Every != t.kind {
		return true
	}
	mayBeAmong := w.Among.holdsOfThing(t, matcher{optimism: bestCasesOnly, negated: true})
	return !mayBeAmong || w.Where.holdsOfThing(t, matcher{optimism: bestCasesOnly})
}

// Counts reports whether the thing is one of the some that the wish asks for, relying on no unknown.
func (w *Wish) Counts(t Thing) bool {
	m := matcher{optimism: bestCasesOnly}
	return w.Some == t.kind && w.Among.holdsOfThing(t, m) && w.Where.holdsOfThing(t, m)
}

func (w Where) holdsOfThing(t Thing, m matcher) bool {
	return w.holdsOf(func(path string) Value { return ThingField(t, path) }, m)
}

// Thing is something that a plan can hold, with its fields. An Atlas makes them.
type Thing struct {
	kind       ThingKind
	attributes Attributes
	own        map[string]Value
}

// ID is the thing's id.
func (t Thing) ID() string { return t.own["id"].text }

// ThingField is one of a thing's own fields, or else an attribute.
func ThingField(t Thing, path string) Value {
	v, own := t.own[path]
	if !own {
		return lookUp(t.attributes, path)
	}
	v.clock = IsClockField(t.kind, path)
	return v
}

// OwnFields lists what a test can read of each kind of thing, beside its attributes.
var OwnFields = map[ThingKind][]string{
	Activities: {"id", "at", "city", "cost", "reward", "tags"},
	Lodgings:   {"id", "at", "city", "price"},
	Services:   {"id", "number", "mode", "from", "to", "from_city", "to_city", "day", "date", "weekday", "depart", "arrive", "minutes", "class", "fare"},
}

// IsClockField holds for the fields that are times of day.
func IsClockField(kind ThingKind, path string) bool {
	return kind == Services && slices.Contains([]string{"depart", "arrive"}, path)
}

// AsMinutes reads text such as 09:30 as a number of minutes, and leaves any other value as it is.
func AsMinutes(v Value) Value {
	var t Time
	if v.kind == TextValue && t.UnmarshalJSON([]byte(strconv.Quote(v.text))) == nil {
		return t.Number().Value()
	}
	return v
}
