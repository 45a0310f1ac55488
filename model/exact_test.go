package model_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

func TestMoneyIsReadExactly(t *testing.T) {
	for text, want := range map[string]model.Money{
		"0.29": 29, "19.9": 1990, "7": 700, "1e3": 100_000, "1.500": 150, "-2.5": -250,
		"0.30000000000000004": 30, "1133.9899999999998": 113_399, "999999999999.99": 99_999_999_999_999,
	} {
		var got model.Money
		require.NoError(t, json.Unmarshal([]byte(text), &got), text)
		assert.Equal(t, want, got, text)
	}
	for text, cause := range map[string]string{
		"0.001": "more than 2 decimals", "0.01000001": "more than 2 decimals", "1e13": "too large", "1e999": "too large",
		`"12.50"`: "without quotes", "true": "expected an amount of money",
	} {
		require.ErrorContains(t, json.Unmarshal([]byte(text), new(model.Money)), cause, text)
	}
}

func TestTimesRoundTrip(t *testing.T) {
	for text, want := range map[string]string{
		`"09:05"`: `"09:05"`, `"9:05"`: `"09:05"`, `"09:05:00"`: `"09:05"`, `"44:00"`: `"44:00"`, `"100:30"`: `"100:30"`,
		"545": `"09:05"`, "0": `"00:00"`, "545.00001": "545.00001", "0.30000000000000004": "0.3",
	} {
		var time model.Time
		require.NoError(t, json.Unmarshal([]byte(text), &time), text)
		written, err := json.Marshal(time)
		require.NoError(t, err)
		assert.Equal(t, want, string(written))
	}
	for _, text := range []string{`"9:60"`, `"9:5"`, `"9:00 AM"`, `"09:00:30"`, `"9.30"`, `"-1:00"`, "-1", "1.000001", `"9999999999:00x"`} {
		require.Error(t, json.Unmarshal([]byte(text), new(model.Time)), text)
	}
}

// A validator that computes in floats finds that 19.99 is no multiple of 0.01.
func TestNoSchemaAsksForMultiples(t *testing.T) {
	for _, name := range model.SchemaNames() {
		schema, err := model.Schema(name)
		require.NoError(t, err)
		assert.NotContains(t, string(schema), "multipleOf", name)
	}
}
