package read

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/planoracle/planoracle/model/internal/decimal"
	"github.com/planoracle/planoracle/model/internal/spec"
)

func decodeYAMLNumber[T json.Unmarshaler](raw []byte, n T) error {
	return n.UnmarshalJSON(unquoteNumber(raw))
}

func decodeYAMLWhole(raw []byte, n *int) error { return decodeWhole(unquoteNumber(raw), n) }

func unquoteNumber(raw []byte) []byte {
	if raw[0] == '"' && decimal.Valid(string(raw[1:len(raw)-1])) {
		return raw[1 : len(raw)-1]
	}
	return raw
}

func decodeYAMLTime(raw []byte, t *spec.Time) error {
	raw = unquoteNumber(raw)
	if spec.LooksLikeClock(string(raw)) {
		return spec.ErrClockOrMinutes(string(raw))
	}
	return t.UnmarshalJSON(raw)
}

func decodeYAMLFloat(raw []byte, f *float64) error {
	exact := decimal.Rat(string(unquoteNumber(raw)))
	if exact == nil {
		return fmt.Errorf("expected a number, found %s", spec.Describe(raw))
	}
	*f, _ = exact.Float64()
	return nil
}

func decodeYAMLBool(raw []byte, b *bool) error {
	switch strings.ToLower(strings.Trim(string(raw), `"`)) {
	case "true", "yes", "on":
		*b = true
	case "false", "no", "off", "null":
		*b = false
	default:
		return fmt.Errorf("expected true or false, found %s", spec.Describe(raw))
	}
	return nil
}
