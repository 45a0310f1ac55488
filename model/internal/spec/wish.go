package spec

import "cmp"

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
