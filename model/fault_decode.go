package model

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A fault's numbers are wrong ones, so they may lie outside what a task or a plan may state: a step that is a day
// out of order begins at a negative time. They are read without those limits, so that every stored grade opens.
var faultNumbers = json.JoinUnmarshalers(
	json.UnmarshalFunc(decodeAnyTime),
	json.UnmarshalFunc(func(raw []byte, d *Duration) error {
		return parseFixed(d, raw, 5, math.MaxInt64, "a number of minutes")
	}),
	json.UnmarshalFunc(func(raw []byte, m *Money) error {
		return parseFixed(m, raw, 2, math.MaxInt64, "an amount of money")
	}),
	json.UnmarshalFunc(func(raw []byte, n *Number) error {
		return parseFixed(n, raw, 6, math.MaxInt64, "a number")
	}),
)

// UnmarshalJSON reads a fault as a grade has it.
func (f *Fault) UnmarshalJSON(raw []byte) error {
	type fields Fault
	unmarshalers := json.JoinUnmarshalers(faultNumbers, fromJSON)
	return json.Unmarshal(raw, (*fields)(f), json.WithUnmarshalers(unmarshalers), jsontext.AllowInvalidUTF8(true))
}

// decodeAnyTime reads whatever Time.MarshalJSON writes.
func decodeAnyTime(raw []byte, t *Time) error {
	const want = `a time such as "09:05", or a number of minutes`
	if jsontext.Value(raw).Kind() != '"' {
		return parseFixed(t, raw, 5, math.MaxInt64, want)
	}
	digits, isNegative := bytes.CutPrefix(bytes.Trim(raw, `"`), []byte("-"))
	hourDigits, minuteDigits, _ := bytes.Cut(digits, []byte(":"))
	hours, hourErr := strconv.ParseInt(string(hourDigits), 10, 64)
	minutes, minuteErr := strconv.ParseInt(string(minuteDigits), 10, 64)
	if hourErr != nil || minuteErr != nil {
		return fmt.Errorf("expected %s, found %s", want, describe(raw))
	}
	*t = Time(Duration(hours)*Hour + Duration(minutes)*Minute)
	if isNegative {
		*t = -*t
	}
	return nil
}
