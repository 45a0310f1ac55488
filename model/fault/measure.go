// Package fault has the parts of a model.Fault: its code, and its numbers with their limits.
package fault

// Measure is a number that was found in a plan, and the limits on it, ends included.
type Measure[T any] struct {
	Found T `json:"found"`
	// Min and Max are nil where there is no such limit.
	Min *T `json:"min,omitzero"`
	Max *T `json:"max,omitzero"`
}

// Found is a number without limits.
func Found[T any](found T) *Measure[T] { return &Measure[T]{Found: found} }

// AtLeast is a number with a lower limit.
func AtLeast[T any](found, least T) *Measure[T] { return &Measure[T]{Found: found, Min: &least} }

// AtMost is a number with an upper limit.
func AtMost[T any](found, most T) *Measure[T] { return &Measure[T]{Found: found, Max: &most} }

// Between is a number with both limits.
func Between[T any](found, least, most T) *Measure[T] {
	return &Measure[T]{Found: found, Min: &least, Max: &most}
}

// Exactly is a number that has one right value.
func Exactly[T any](found, right T) *Measure[T] { return Between(found, right, right) }
