package spec

import (
	"encoding/json"
	"reflect"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Kind is the domain of a task.
type Kind string

// The kinds of task.
const (
	Travel   Kind = "travel"
	Shopping Kind = "shopping"
)

// Task is one planning problem: facts about the world, and the conditions that a user sets.
// Only the part for its Kind may be filled in.
type Task struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`

	Itinerary
	Order

	Budget    Budget     `json:"budget,omitzero"`
	Limits    []Limit    `json:"limits,omitempty"`
	Objective []Term     `json:"objective,omitempty"`
	Tolerance *Tolerance `json:"tolerance,omitempty"`
	// Fixed holds the ids of the conditions that no repair may touch. A * stands for any one name.
	Fixed []string `json:"fixed,omitempty"`
	// Soft gives the weight of each condition that a plan may break.
	Soft    map[ConditionID]Number `json:"soft,omitempty"`
	Grading Grading                `json:"grading,omitzero"`
	// User and MaxCalls are for episodes. MaxCalls is how many calls an agent may make, and nil for any number.
	User     User `json:"user,omitzero"`
	MaxCalls *int `json:"max_calls,omitempty"`
	// Pair is a name that twins share: tasks that differ in one value, and in their right answers. Only summaries read it.
	Pair string `json:"pair,omitzero"`
	// Meta is the author's own, and is ignored.
	Meta json.RawMessage `json:"meta,omitzero"`

	// Past is set by a replan, on its own copy of the task.
	Past *Past `json:"-"`
}

// Budget limits the total, ends included. Only an order has a Min.
type Budget struct {
	Min *Money `json:"min,omitempty"`
	Max *Money `json:"max,omitempty"`
}

// Grading holds the task's options for graders.
type Grading struct {
	// RequireTotal fails a plan that states no total.
	RequireTotal bool `json:"require_total,omitzero"`
	// AcceptText passes a clarification in words alone, if asking was right.
	AcceptText bool `json:"accept_text,omitzero"`
	// RequireChanges passes a clarification of an infeasible task only with its changes, unless no change gives a plan.
	RequireChanges bool `json:"require_changes,omitzero"`
}

// AnyFact is a pointer to a Fact of any type.
type AnyFact interface {
	parts() (value any, unknown *bool)
}

// PartsOf points to a fact's fields, for a reader that fills them.
func PartsOf(f AnyFact) (value any, unknown *bool) { return f.parts() }

func (f *Fact[T]) parts() (value any, unknown *bool) { return &f.Value, &f.Unknown }

// Fact is a value that the task may declare "unknown". No plan may rely on an unknown.
type Fact[T any] struct {
	Value   T
	Unknown bool
}

// Known wraps a value that is not in doubt.
func Known[T any](value T) *Fact[T] { return &Fact[T]{Value: value} }

// IsUnknown reports whether the fact is stated to be unknown, as opposed to known or left out.
func (f *Fact[T]) IsUnknown() bool { return f != nil && f.Unknown }

// Or returns the value, or fallback where the fact is left out. An unknown gives the zero value.
func (f *Fact[T]) Or(fallback T) T {
	if f == nil {
		return fallback
	}
	return f.Value
}

// MarshalJSON writes the value, or "unknown".
func (f Fact[T]) MarshalJSON() ([]byte, error) {
	if f.Unknown {
		return []byte(`"` + UnknownWord + `"`), nil
	}
	return json.Marshal(f.Value)
}

// UnknownWord stands in a task for a fact that is not known.
const UnknownWord = "unknown"

// OrOne gives a count that is 1 if it is left out.
func OrOne(n *int) int {
	if n == nil {
		return 1
	}
	return *n
}

// JSONName is a field's name in the format.
func JSONName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// OrZero is what p points to, or else the zero value.
func OrZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// marshalFields writes a struct for a type's own MarshalJSON.
func marshalFields(fields any) ([]byte, error) {
	return jsonv2.Marshal(fields, jsonv2.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}
