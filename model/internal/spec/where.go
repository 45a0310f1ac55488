package spec

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Where maps a field to the test that it must pass. Dots in a field go into objects.
type Where map[string]Test

// AnyKey is the entry of a Where whose test may have Any.
const AnyKey = "any"

// fields lists those that are tested, in order.
func (w Where) fields() []string { return slices.Sorted(maps.Keys(w)) }

// without is a copy that does not test a field.
func (w Where) without(field string) Where {
	w = maps.Clone(w)
	delete(w, field)
	return w
}

// Test is a condition on one field. Every part that is set must hold, and the field must be there.
type Test struct {
	// AnyOf holds if the field equals one of these. It is nil where it is not tested.
	AnyOf    []Value `json:"-"`
	Gt       Value   `json:"gt,omitzero"`
	Gte      Value   `json:"gte,omitzero"`
	Lt       Value   `json:"lt,omitzero"`
	Lte      Value   `json:"lte,omitzero"`
	Not      *Test   `json:"not,omitempty"`
	Contains Value   `json:"contains,omitzero"`
	// Any holds if one of these does. It tests no field, and stands alone under the key "any".
	Any []Where `json:"-"`
}

// testFields is a Test without its methods.
type testFields Test

// MarshalJSON writes a value, a list or an object.
func (t Test) MarshalJSON() ([]byte, error) {
	switch {
	case t.Any != nil:
		return marshalFields(t.Any)
	case len(t.AnyOf) == 1:
		return t.AnyOf[0].MarshalJSON()
	case t.AnyOf != nil:
		return json.Marshal(t.AnyOf)
	}
	return json.Marshal(testFields(t))
}

// optimism says which values in doubt let a test hold.
type optimism int

const (
	noUnknowns optimism = iota
	bestCasesOnly
	allUnknowns
)

// MayHold reports whether the tests could hold of some fields, with every unknown at its best.
func MayHold(w Where, field func(path string) Value) bool {
	return w.holdsOf(field, matcher{optimism: allUnknowns})
}

func (w Where) holds(p *Product, level optimism) bool {
	return w.holdsOf(func(path string) Value { return ProductField(p, path) }, matcher{optimism: level})
}

func (w Where) holdsOf(field func(path string) Value, m matcher) bool {
	for path, test := range w {
		if test.Any != nil {
			if !slices.ContainsFunc(test.Any, func(choice Where) bool { return choice.holdsOf(field, m) }) {
				return false
			}
			continue
		}
		v := field(path)
		if v.clock {
			test = MapOperands(test, AsMinutes)
		}
		if v.kind == Absent || !m.passes(&test, v) {
			return false
		}
	}
	return true
}

// matcher evaluates a test so that an unknown counts against the whole test, and one at its best for it.
type matcher struct {
	optimism optimism
	// negated is set inside an odd number of nots.
	negated bool
}

func (m matcher) passes(t *Test, v Value) bool {
	if InDoubt(v) && !HasDoubt(t) {
		return m.doubted(v, Value{})
	}
	if t.AnyOf != nil && !slices.ContainsFunc(t.AnyOf, func(w Value) bool { return m.equal(v, w) }) {
		return false
	}
	return m.ordered(v, t.Gt, 1, 1) && m.ordered(v, t.Gte, 0, 1) &&
		m.ordered(v, t.Lt, -1, -1) && m.ordered(v, t.Lte, -1, 0) && m.contains(v, t.Contains) &&
		(t.Not == nil || !(matcher{m.optimism, !m.negated}).passes(t.Not, v))
}

// doubted is the outcome of comparing two values of which one at least is in doubt.
func (m matcher) doubted(v, w Value) bool {
	favoured := m.optimism == allUnknowns || m.optimism == bestCasesOnly && v.kind != unknownValue && w.kind != unknownValue
	return favoured != m.negated
}

// equal lets a list equal each of its entries.
func (m matcher) equal(v, w Value) bool {
	switch {
	case InDoubt(v) || InDoubt(w):
		return m.doubted(v, w)
	case v.kind == ListValue:
		return slices.ContainsFunc(v.nested.list, func(entry Value) bool { return m.equal(entry, w) })
	}
	return v.equals(w)
}

// ordered holds if comparing v with limit gives an order from least to most.
func (m matcher) ordered(v, limit Value, least, most int) bool {
	switch {
	case limit.kind == Absent:
		return true
	case InDoubt(v) || InDoubt(limit):
		return m.doubted(v, limit)
	case !v.numeric || !limit.numeric:
		return false
	}
	order := v.compare(limit)
	return least <= order && order <= most
}

// contains looks for a piece of a text, or for a whole entry of a list.
func (m matcher) contains(v, part Value) bool {
	switch {
	case part.kind == Absent:
		return true
	case IsScalar(v) && IsScalar(part):
		return strings.Contains(v.folded, part.folded)
	}
	return m.equal(v, part)
}

// EachTest visits the tests of fields in order, those under Any too. The path leads from the Where to the test.
func EachTest(w Where, visit func(path Path, within Where, field string, test *Test)) {
	for _, field := range w.fields() {
		test := w[field]
		if test.Any == nil || field != AnyKey {
			visit(Path{field}, w, field, &test)
			continue
		}
		for k, choice := range test.Any {
			EachTest(choice, func(path Path, within Where, field string, test *Test) {
				visit(slices.Concat(Path{AnyKey, strconv.Itoa(k)}, path), within, field, test)
			})
		}
	}
}

// EachOperand calls visit with each value that the test compares with, and the name of its part.
func EachOperand(t *Test, visit func(part string, v *Value)) {
	for i := range t.AnyOf {
		visit("", &t.AnyOf[i])
	}
	visit("gt", &t.Gt)
	visit("gte", &t.Gte)
	visit("lt", &t.Lt)
	visit("lte", &t.Lte)
	visit("contains", &t.Contains)
	if t.Not != nil {
		EachOperand(t.Not, visit)
	}
}

// MapOperands is a copy of the test with each operand changed.
func MapOperands(t Test, change func(Value) Value) Test {
	t.AnyOf = slices.Clone(t.AnyOf)
	if t.Not != nil {
		t.Not = new(MapOperands(*t.Not, change))
	}
	t.Any = slices.Clone(t.Any)
	for k, choice := range t.Any {
		t.Any[k] = make(Where, len(choice))
		for field, test := range choice {
			t.Any[k][field] = MapOperands(test, change)
		}
	}
	EachOperand(&t, func(_ string, v *Value) { *v = change(*v) })
	return t
}

// HasDoubt reports whether a test compares with an unknown.
func HasDoubt(t *Test) bool {
	return slices.ContainsFunc(t.AnyOf, InDoubt) || t.Not != nil && HasDoubt(t.Not) || slices.ContainsFunc(t.Any, Where.hasDoubt) ||
		InDoubt(t.Gt) || InDoubt(t.Gte) || InDoubt(t.Lt) || InDoubt(t.Lte) || InDoubt(t.Contains)
}

func (w Where) hasDoubt() bool {
	for _, test := range w {
		if HasDoubt(&test) {
			return true
		}
	}
	return false
}
