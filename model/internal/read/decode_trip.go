package read

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// decodeDays takes a bare number as the count.
func decodeDays(dec *jsontext.Decoder, d *spec.Days) error {
	if dec.PeekKind() != '{' {
		return json.UnmarshalDecode(dec, &d.Count)
	}
	type fields spec.Days
	return json.UnmarshalDecode(dec, (*fields)(d))
}

func decodeDay(dec *jsontext.Decoder, d *spec.Day) error {
	return json.UnmarshalDecode(dec, (*string)(d))
}

// decodeRange takes a bare number as both ends.
func decodeRange(dec *jsontext.Decoder, r *spec.Range) error {
	if dec.PeekKind() != '{' {
		err := json.UnmarshalDecode(dec, &r.Min)
		r.Max = new(r.Min)
		return err
	}
	type fields spec.Range
	return json.UnmarshalDecode(dec, (*fields)(r))
}

func decodeArrival(dec *jsontext.Decoder, a *spec.Arrival) error {
	if dec.PeekKind() != '{' {
		err := json.UnmarshalDecode(dec, &a.Min)
		a.Max = a.Min
		return err
	}
	type fields spec.Arrival
	a.Min, a.Max = -1, -1
	if err := json.UnmarshalDecode(dec, (*fields)(a)); err != nil {
		return err
	}
	if a.Min < 0 || a.Max < 0 {
		return errors.New(`an interval needs both "min" and "max"`)
	}
	return nil
}

var utcOffset = regexp.MustCompile(`^\s*([+-]?)(\d{1,2})(?::([0-5]\d))?\s*$`)

func decodeUTCOffset(dec *jsontext.Decoder, o *spec.UTCOffset) error {
	var text string
	if err := json.UnmarshalDecode(dec, &text); err != nil {
		return err
	}
	parts := utcOffset.FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf(`expected an offset such as "+08:00" or "-03:30", or whole hours, found %s`, spec.Describe([]byte(strconv.Quote(text))))
	}
	hours, _ := strconv.Atoi(parts[2])
	minutes, _ := strconv.Atoi(parts[3])
	*o = spec.UTCOffset(spec.Duration(hours)*spec.Hour + spec.Duration(minutes)*spec.Minute)
	if parts[1] == "-" {
		*o = -*o
	}
	return nil
}
