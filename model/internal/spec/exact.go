package spec

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/planoracle/planoracle/model/internal/decimal"
)

// Money is an amount in cents.
type Money int64

// Duration is a length of time, in hundred-thousandths of a minute.
type Duration int64

// Time is a moment, as the Duration since the first midnight.
type Time int64

// Number is a reward, a weight, a percentage or the value of a term, in millionths.
type Number int64

// Count is a positive whole number in a plan. Zero stands for one that was left out, which means 1.
type Count int64

// The units of the exact types.
const (
	Cent   Money    = 1
	Minute Duration = 100_000
	Hour            = 60 * Minute
	One    Number   = 1_000_000
)

// The decimals that each has.
const (
	MoneyDecimals  = 2
	MinuteDecimals = 5
	NumberDecimals = 6
)

// MaxTotal is the most that a plan may cost. It keeps every sum, and every cost as a Number, inside an int64.
const MaxTotal Money = 1e12 * 100

// The largest single values of a task.
const (
	MaxAmount   Money    = 1e9 * 100
	MaxDuration Duration = 1e7 * Minute
	MaxNumber            = 1e9 * One
	MaxCount             = 1e9
)

// String gives two decimals.
func (m Money) String() string {
	return string(decimal.Append(nil, int64(m), MoneyDecimals, MoneyDecimals))
}

// String gives the minutes.
func (d Duration) String() string { return string(decimal.Append(nil, int64(d), MinuteDecimals, 0)) }

// String gives as many decimals as are needed.
func (n Number) String() string { return string(decimal.Append(nil, int64(n), NumberDecimals, 0)) }

// String gives HH:MM, with the decimals of the minute if it has any.
func (t Time) String() string { return string(t.appendClock(nil)) }

func (t Time) appendClock(out []byte) []byte {
	if t < 0 {
		out = append(out, '-')
		t = -t
	}
	hours, rest := Duration(t)/Hour, Duration(t)%Hour
	if hours < 10 {
		out = append(out, '0')
	}
	out = append(strconv.AppendInt(out, int64(hours), 10), ':')
	if rest < 10*Minute {
		out = append(out, '0')
	}
	return decimal.Append(out, int64(rest), MinuteDecimals, 0)
}

// Add returns the moment d after t.
func (t Time) Add(d Duration) Time { return t + Time(d) }

// Sub returns the time from u to t.
func (t Time) Sub(u Time) Duration { return Duration(t - u) }

// Number is the amount in whole currency units.
func (m Money) Number() Number { return Number(m) * (One / 100) }

// Number is the length in minutes.
func (d Duration) Number() Number { return Number(d) * (One / Number(Minute)) }

// Number is the minutes from the first midnight.
func (t Time) Number() Number { return Duration(t).Number() }

// OrOne is the count, or 1 if it was left out.
func (c Count) OrOne() int64 { return max(1, int64(c)) }

// MarshalJSON writes a number.
func (m Money) MarshalJSON() ([]byte, error) {
	return decimal.Append(nil, int64(m), MoneyDecimals, 0), nil
}

// MarshalJSON writes the minutes.
func (d Duration) MarshalJSON() ([]byte, error) {
	return decimal.Append(nil, int64(d), MinuteDecimals, 0), nil
}

// MarshalJSON writes a number.
func (n Number) MarshalJSON() ([]byte, error) {
	return decimal.Append(nil, int64(n), NumberDecimals, 0), nil
}

// MarshalJSON writes "HH:MM" for a whole minute, and otherwise a number of minutes.
func (t Time) MarshalJSON() ([]byte, error) {
	if Duration(t)%Minute != 0 {
		return Duration(t).MarshalJSON()
	}
	return append(t.appendClock(append(make([]byte, 0, 8), '"')), '"'), nil
}

// UnmarshalJSON reads a number with at most two decimals.
func (m *Money) UnmarshalJSON(raw []byte) error {
	return ParseFixed(m, raw, MoneyDecimals, MaxTotal, "an amount of money")
}

// UnmarshalJSON reads a number of minutes with at most five decimals.
func (d *Duration) UnmarshalJSON(raw []byte) error {
	return ParseFixed(d, raw, MinuteDecimals, MaxPlanTime, "a number of minutes")
}

// UnmarshalJSON reads a number with at most six decimals.
func (n *Number) UnmarshalJSON(raw []byte) error {
	return ParseFixed(n, raw, NumberDecimals, MaxTotal.Number(), "a number")
}

// UnmarshalJSON reads a positive whole number.
func (c *Count) UnmarshalJSON(raw []byte) error {
	err := ParseFixed(c, raw, 0, maxPlanCount, "a positive whole number")
	if err == nil && *c < 1 {
		return fmt.Errorf("expected a positive whole number, found %s", Describe(raw))
	}
	return err
}

// A plan's times and counts come from sums of a task's, so they may be far larger than any of those.
const (
	MaxPlanTime  = 1e12 * Minute
	maxPlanCount = Count(MaxTotal)
	maxPlanDay   = 100_000
)

var clock = regexp.MustCompile(`^"\s*(\d{1,11}):([0-5]\d)(?::00)?(?:\s*\+(\d{1,2}))?\s*"$`)

// UnmarshalJSON reads "HH:MM", perhaps with days added as in "06:30+1", or a number of minutes from the first midnight.
func (t *Time) UnmarshalJSON(raw []byte) error {
	const want = `a time such as "09:05" or "17:30", or a number of minutes`
	if len(raw) > 2 && raw[0] == '"' {
		if plain, ok := PlainClock(raw[1 : len(raw)-1]); ok {
			*t = plain
			return nil
		}
	}
	if parts := clock.FindSubmatch(raw); parts != nil {
		hours, _ := strconv.ParseInt(string(parts[1]), 10, 64)
		minutes, _ := strconv.ParseInt(string(parts[2]), 10, 64)
		days, _ := strconv.ParseInt(string(parts[3]), 10, 64)
		*t = Time(Duration(hours+24*days)*Hour + Duration(minutes)*Minute)
		if *t > Time(MaxPlanTime) {
			return fmt.Errorf("%s is too large; the limit is %v", Describe(raw), Time(MaxPlanTime))
		}
		return nil
	}
	if err := ParseFixed(t, raw, MinuteDecimals, Time(MaxPlanTime), want); err != nil {
		return err
	}
	if *t < 0 {
		return fmt.Errorf("%s is before the first midnight", Describe(raw))
	}
	return nil
}

// PlainClock reads the usual form, without the regexp.
func PlainClock[T string | []byte](text T) (Time, bool) {
	if len(text) != len("00:00") || text[2] != ':' {
		return 0, false
	}
	h1 := text[0] - '0'
	h2 := text[1] - '0'
	m1 := text[3] - '0'
	m2 := text[4] - '0'
	return Time(Duration(h1*10+h2)*Hour + Duration(m1*10+m2)*Minute), h1 < 10 && h2 < 10 && m1 < 6 && m2 < 10
}

// ParseFixed reads a decimal exactly, in units of its last place. Its error may say that it expected want.
func ParseFixed[T ~int64 | ~int](into *T, raw []byte, places int, limit T, want string) error {
	units, err := decimal.Parse(raw, places, int64(limit))
	switch {
	case err == nil:
		*into = T(units)
		return nil
	case errors.Is(err, decimal.ErrRange):
		return fmt.Errorf("%s is too large; the limit is %s", Describe(raw), decimal.Append(nil, int64(limit), places, 0))
	case errors.Is(err, decimal.ErrPrecision) && places > 0:
		return fmt.Errorf("%s has more than %d decimals", Describe(raw), places)
	case len(raw) > 2 && raw[0] == '"' && decimal.Valid(string(raw[1:len(raw)-1])):
		return fmt.Errorf("expected %s, found the text %s; write a number without quotes", want, Describe(raw))
	}
	return fmt.Errorf("expected %s, found %s", want, Describe(raw))
}

// Describe names a JSON value briefly, for a message.
func Describe(raw []byte) string {
	const most = 40
	switch text := []rune(string(raw[:min(len(raw), 4*most+1)])); {
	case len(text) == 0:
		return "nothing"
	case text[0] == '{':
		return "an object"
	case text[0] == '[':
		return "a list"
	case len(text) > most:
		return string(text[:most]) + "…"
	}
	return string(raw)
}

// LooksLikeClock holds for a number such as 0930.
func LooksLikeClock(text string) bool {
	return len(text) > 1 && text[0] == '0' && text[1] != '.' && decimal.Valid(text)
}

// ErrClockOrMinutes refuses text such as 0930, which can be read in two ways.
func ErrClockOrMinutes(text string) error {
	return fmt.Errorf("%s could be a clock time or a number of minutes; write it with a colon, or without the leading 0", text)
}
