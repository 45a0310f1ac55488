package spec

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/planoracle/planoracle/model/internal/decimal"
)

// Value is an attribute, or what a test compares one with: text, a number, a truth value, a list, an
// object or an unknown. The zero Value is absent.
type Value struct {
	kind ValueKind
	// numeric is set for numbers, and for text that spells one.
	numeric bool
	// clock is set for minutes that a test may write as a time.
	clock bool
	// text is a scalar as it was written, and folded the same for comparing.
	text, folded string
	approx       float64
	nested       *nested
}

type nested struct {
	list   []Value
	fields map[string]Value
}

// ValueKind tells what a Value holds.
type ValueKind uint8

// The kinds of value.
const (
	Absent ValueKind = iota
	TextValue
	NumberValue
	BoolValue
	ListValue
	ObjectValue
	unknownValue
	// bestCaseValue is an unknown at its best: it lets a need's test hold.
	bestCaseValue
)

// Text makes a Value of s. The word "unknown" makes an unknown.
func Text(s string) Value {
	if s == UnknownWord {
		return Value{kind: unknownValue}
	}
	return Scalar(TextValue, s)
}

// Value makes a Value of the number.
func (n Number) Value() Value { return Scalar(NumberValue, n.String()) }

// Scalar makes a Value of text, a number or a boolean, as it was written.
func Scalar(kind ValueKind, text string) Value {
	v := Value{kind: kind, text: text, folded: Fold(text)}
	v.numeric = decimal.Valid(v.folded)
	if v.numeric {
		v.approx, _ = strconv.ParseFloat(v.folded, 64) // out of range gives an infinity, which still sorts rightly
	}
	return v
}

// List makes a Value of some entries.
func List(entries []Value) Value { return Value{kind: ListValue, nested: &nested{list: entries}} }

// Object makes a Value of some fields.
func Object(fields map[string]Value) Value {
	return Value{kind: ObjectValue, nested: &nested{fields: fields}}
}

// KindOf says what sort of value it is.
func KindOf(v Value) ValueKind { return v.kind }

// IsNumeric holds for a number, and for text that spells one.
func IsNumeric(v Value) bool { return v.numeric }

// IsNegative holds for a numeric value under 0.
func IsNegative(v Value) bool { return v.approx < 0 }

// Folded is a scalar's text as it is compared.
func Folded(v Value) string { return v.folded }

// EntriesOf gives those of a list.
func EntriesOf(list Value) []Value { return list.nested.list }

// FieldsOf gives those of an object.
func FieldsOf(object Value) map[string]Value { return object.nested.fields }

// Fold is text as it is compared: without regard to letter case, outer spaces or how an accent is encoded.
func Fold(s string) string {
	s = strings.TrimSpace(s)
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return norm.NFC.String(cases.Fold().String(s))
		}
	}
	return strings.ToLower(s)
}

// equals compares two scalars: as numbers if one is a number, and otherwise as text.
func (v Value) equals(w Value) bool {
	if v.kind == NumberValue || w.kind == NumberValue {
		return v.numeric && w.numeric && v.compare(w) == 0
	}
	return IsScalar(v) && IsScalar(w) && v.folded == w.folded
}

// compare orders two numeric values exactly. Rounding keeps order, so only equal floats need a second look.
func (v Value) compare(w Value) int {
	if order := cmp.Compare(v.approx, w.approx); order != 0 || v.folded == w.folded {
		return order
	}
	return decimal.Rat(v.folded).Cmp(decimal.Rat(w.folded))
}

// IsScalar holds for text, numbers and booleans.
func IsScalar(v Value) bool {
	return v.kind == TextValue || v.kind == NumberValue || v.kind == BoolValue
}

// InDoubt holds for an unknown, even at its best.
func InDoubt(v Value) bool { return v.kind == unknownValue || v.kind == bestCaseValue }

// String gives a scalar as it was written, and anything else as JSON.
func (v Value) String() string {
	if IsScalar(v) {
		return v.text
	}
	raw, _ := v.MarshalJSON()
	return string(raw)
}
