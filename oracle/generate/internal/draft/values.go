package draft

import (
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/planoracle/planoracle/model"
)

// Short names for the model's values.

func whole(amount int) model.Money     { return model.Money(amount) * 100 * model.Cent }
func wholeOf(amount model.Money) int   { return int(amount / whole(1)) }
func minutes(count int) model.Duration { return model.Duration(count) * model.Minute }
func clock(minute int) model.Time      { return model.Time(minutes(minute)) }
func oClock(hour int) model.Time       { return clock(60 * hour) }
func count(n int) model.Number         { return model.Number(n) * model.One }
func number(n int) model.Value         { return count(n).Value() }
func tenths(n int) model.Value         { return (count(n) / 10).Value() }
func unknown[T any]() *model.Fact[T]   { return &model.Fact[T]{Unknown: true} }

func is(options ...model.Value) model.Test { return model.Test{AnyOf: options} }
func isText(text string) model.Test        { return is(model.Text(text)) }
func tagged(tag string) model.Test         { return model.Test{Contains: model.Text(tag)} }

func openDuring(from, until model.Time) *model.Fact[[]model.Window] {
	return model.Known([]model.Window{{Open: from, Close: until}})
}

func minimize(name model.TermName) model.Term { return model.Term{Sense: model.Minimize, Name: name} }
func maximize(name model.TermName) model.Term { return model.Term{Sense: model.Maximize, Name: name} }
func limitTerm(id string) model.TermName      { return model.TermName("limits." + id) }

var (
	unknownValue = model.Text("unknown")
	yes, no      = valueOf(true), valueOf(false)
)

func truthValue(holds bool) model.Value {
	if holds {
		return yes
	}
	return no
}

// valueOf is a part of a task, as the task would write it.
func valueOf(part any) (v model.Value) {
	if v, isValue := part.(model.Value); isValue {
		return v
	}
	text, _ := json.Marshal(part) // every part of a task can be written, and read again
	_ = v.UnmarshalJSON(text)
	return v
}

// decode reads a list or an object out of a value.
func decode(v model.Value, into any) error { return json.Unmarshal([]byte(v.String()), into) }

// timeGrid is the minutes in which people set times.
const timeGrid = 5

func roundDown[T ~int | ~int64](value, step T) T { return value - (value%step+step)%step }
func roundUp[T ~int | ~int64](value, step T) T   { return -roundDown(-value, step) }

func nextOnGrid(t model.Time) model.Time { return roundUp(t, clock(timeGrid)) }
func lastOnGrid(t model.Time) model.Time { return roundDown(t, clock(timeGrid)) }

func abs(n int) int { return max(n, -n) }

// keeping is a copy of a list with only some of its entries.
func keeping[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(e T) bool { return !wanted(e) })
}
