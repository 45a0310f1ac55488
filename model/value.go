package model

import "github.com/planoracle/planoracle/model/internal/spec"

// Money is an amount in cents.
type Money = spec.Money

// Duration is a length of time, in hundred-thousandths of a minute.
type Duration = spec.Duration

// Time is a moment, as the Duration since the first midnight.
type Time = spec.Time

// Number is a reward, a weight, a percentage or the value of a term, in millionths.
type Number = spec.Number

// Count is a positive whole number in a plan. Zero stands for one that was left out, which means 1.
type Count = spec.Count

// The units of the exact types.
const (
	Cent   = spec.Cent
	Minute = spec.Minute
	Hour   = spec.Hour
	One    = spec.One
)

// MaxTotal is the most that a plan may cost. It keeps every sum, and every cost as a Number, inside an int64.
const MaxTotal = spec.MaxTotal

// Value is an attribute, or what a test compares one with: text, a number, a truth value, a list, an
// object or an unknown. The zero Value is absent.
type Value = spec.Value

// Where maps a field to the test that it must pass. Dots in a field go into objects.
type Where = spec.Where

// Test is a condition on one field. Every part that is set must hold, and the field must be there.
type Test = spec.Test

// Text makes a Value of s. The word "unknown" makes an unknown.
func Text(s string) Value { return spec.Text(s) }

// Fold is text as it is compared: without regard to letter case, outer spaces or how an accent is encoded.
func Fold(s string) string { return spec.Fold(s) }
