package read

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// A fault's numbers are wrong ones, so they may lie outside what a task or a plan may state: a step that is a day
// out of order begins at a negative time. They are read without those limits, so that every stored grade opens.
var faultNumbers = json.JoinUnmarshalers(
	json.UnmarshalFunc(decodeAnyTime),
	json.UnmarshalFunc(func(raw []byte, d *spec.Duration) error {
		return spec.ParseFixed(d, raw, spec.MinuteDecimals, math.MaxInt64, "a number of minutes")
	}),
	json.UnmarshalFunc(func(raw []byte, m *spec.Money) error {
		return spec.ParseFixed(m, raw, spec.MoneyDecimals, math.MaxInt64, "an amount of money")
	}),
	json.UnmarshalFunc(func(raw []byte, n *spec.Number) error {
		return spec.ParseFixed(n, raw, spec.NumberDecimals, math.MaxInt64, "a number")
	}),
)

// Fault reads a fault of a grade into its fields.
func Fault(raw []byte, fields any) error {
	unmarshalers := json.JoinUnmarshalers(faultNumbers, fromJSON)
	return json.Unmarshal(raw, fields, json.WithUnmarshalers(unmarshalers), jsontext.AllowInvalidUTF8(true))
}

// decodeAnyTime reads whatever Time.MarshalJSON writes.
func decodeAnyTime(raw []byte, t *spec.Time) error {
	const want = `a time such as "09:05", or a number of minutes`
	if jsontext.Value(raw).Kind() != '"' {
		return spec.ParseFixed(t, raw, spec.MinuteDecimals, math.MaxInt64, want)
	}
	digits, isNegative := bytes.CutPrefix(bytes.Trim(raw, `"`), []byte("-"))
	hourDigits, minuteDigits, _ := bytes.Cut(digits, []byte(":"))
	hours, hourErr := strconv.ParseInt(string(hourDigits), 10, 64)
	minutes, minuteErr := strconv.ParseInt(string(minuteDigits), 10, 64)
	if hourErr != nil || minuteErr != nil {
		return fmt.Errorf("expected %s, found %s", want, spec.Describe(raw))
	}
	*t = spec.Time(spec.Duration(hours)*spec.Hour + spec.Duration(minutes)*spec.Minute)
	if isNegative {
		*t = -*t
	}
	return nil
}
