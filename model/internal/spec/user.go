package spec

import (
	"maps"
	"slices"
	"strings"
)

// User is what the user answers in an episode. Solving and grading a task ignore it.
type User struct {
	// Knows has the values of some unknowns.
	Knows map[UnknownID]Value `json:"knows,omitempty"`
	// Accepts says how far each condition may give: up to To, or altogether where that is absent.
	Accepts []Concession `json:"accepts,omitempty"`
}

// Concession is a change of a condition, without the value that it starts from.
type Concession struct {
	Condition ConditionID `json:"condition"`
	To        Value       `json:"to"`
}

// Change is the concession as Task.Edit reads it.
func (c Concession) Change() Change { return Change{Condition: c.Condition, To: c.To} }

// Relaxes reports whether an edit drops its condition, or moves it in a direction in which it can give.
func (t *Task) Relaxes(e Edit) bool {
	from, movable := t.Setting(e.Condition)
	switch moves := e.Kind.Traits().Moves; {
	case e.To == nil:
		return true
	case !movable || *e.To == from:
		return false
	case moves == MovesEitherWay:
		return true
	default:
		return (*e.To > from) == (moves == MovesUp)
	}
}

// Filled is an entry of a task, as JSON has it, with a value for the unknown at a Lack's Field.
func Filled(entry Value, field string, value Value) Value {
	if entry.kind == ListValue { // of classes, which the field names
		classes := slices.Clone(entry.nested.list)
		for k, class := range classes {
			if rest, isNamed := strings.CutPrefix(field, lookUp(class.nested.fields, "class").text+"."); isNamed {
				classes[k] = Filled(class, rest, value)
			}
		}
		return List(classes)
	}
	fields := maps.Clone(entry.nested.fields)
	for name, v := range fields {
		rest, isInside := strings.CutPrefix(field, name+".")
		switch {
		case !v.holdsUnknown():
		case name == field:
			fields[name] = v.withUnknownsAs(value)
		case isInside && (v.kind == ObjectValue || v.kind == ListValue && name == "classes"):
			fields[name] = Filled(v, rest, value)
		}
	}
	return Object(fields)
}

// withUnknownsAs keeps what is around an unknown, such as the gte of a test. A list replaces a list whole.
func (v Value) withUnknownsAs(value Value) Value {
	switch {
	case v.kind == unknownValue, v.kind == ListValue && value.kind == ListValue && v.holdsUnknown():
		return value
	case v.kind == ListValue:
		entries := slices.Clone(v.nested.list)
		for i, entry := range entries {
			entries[i] = entry.withUnknownsAs(value)
		}
		return List(entries)
	case v.kind == ObjectValue:
		fields := maps.Clone(v.nested.fields)
		for name, field := range fields {
			fields[name] = field.withUnknownsAs(value)
		}
		return Object(fields)
	default:
		return v
	}
}

// IsSure holds for a value that is there, and has no unknown in it.
func IsSure(v Value) bool { return v.kind != Absent && !v.holdsUnknown() }
