package spec

import (
	"fmt"

	"github.com/planoracle/planoracle/model/internal/decimal"
)

// unit is what a Number stands for, as the value of a condition or of a term.
type unit int

const (
	plainNumber unit = iota
	amount
	clockTime
	length
)

// measure is one of the exact types that a Number can stand for.
type measure interface {
	~int64
	Number() Number
}

// numberOf is an optional value as a Number.
func numberOf[T measure](value *T) (n Number, ok bool) {
	return OrZero(value).Number(), value != nil
}

// scaled is an optional Number in the units of T.
func scaled[T measure](n *Number) *T {
	if n == nil {
		return nil
	}
	return new(T(*n / T(1).Number()))
}

// show gives a value as people write it: money with its cents, and a time as on a clock.
func (u unit) show(n Number) fmt.Stringer {
	switch u {
	case amount:
		return *scaled[Money](&n)
	case clockTime:
		return *scaled[Time](&n)
	default:
		return n
	}
}

// write gives a value as a result has it.
func (u unit) write(n Number) Value {
	if u == clockTime && n%One == 0 {
		return Text(u.show(n).String())
	}
	return n.Value()
}

// read takes a value as a user types it.
func (u unit) read(text string) (Number, error) {
	if u == clockTime && LooksLikeClock(text) {
		return 0, ErrClockOrMinutes(text)
	}
	if !decimal.Valid(text) {
		text = `"` + text + `"`
	}
	var into interface {
		UnmarshalJSON([]byte) error
		Number() Number
	}
	limit := MaxDuration.Number()
	switch u {
	case amount:
		into = new(Money)
		limit = MaxTotal.Number()
	case clockTime:
		into = new(Time)
	case length:
		into = new(Duration)
	default:
		return readNumber(text)
	}
	if err := into.UnmarshalJSON([]byte(text)); err != nil {
		return 0, err
	}
	n := into.Number()
	if n < 0 || n > limit {
		return 0, fmt.Errorf("%s is not between 0 and %v", text, limit)
	}
	return n, nil
}

// readNumber takes the min or the max of a limit, which may be negative.
func readNumber(text string) (n Number, err error) {
	err = ParseFixed(&n, []byte(text), NumberDecimals, MaxTotal.Number(), "a number")
	return n, err
}
