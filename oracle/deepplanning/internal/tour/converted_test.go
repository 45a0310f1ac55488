package tour

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/internal/files"
)

func rightConverted(t *testing.T, c *Case) string {
	t.Helper()
	plan, err := c.Parse(reworded(t))
	require.NoError(t, err)
	text, err := json.Marshal(plan)
	require.NoError(t, err)
	return string(text)
}

func TestOddConvertedPlansAreNoAnswersAndHaveTheirOfficialScore(t *testing.T) {
	const nothing = "no score"
	c := ownCase(t)
	right := rightConverted(t, c)
	for _, odd := range []struct{ old, with, fault, official string }{
		{right, "Sorry, I cannot", "not JSON", nothing},
		{right, "", "not JSON", nothing},
		{right, right + right, "not JSON", nothing},
		{right, "[" + right + "]", "expected an object, found a list", nothing},
		{right, "null", "found null", nothing},
		{`"daily_plans":[`, `"daily_plans":[3,`, "daily_plans[0]: expected an object", nothing},
		{`"activities":[`, `"activities":["lunch",`, "activities[0]: expected an object, found a text", nothing},
		{`"name":"Salt Museum"`, `"name":7`, "details.name: expected a text, found a number", nothing},
		{`"from Ferrow to Elmsby"`, `0`, "current_city", nothing},
		{`"type":"buffer"`, `"type":null`, "type: expected a text", nothing},
		{`"budget_summary":`, `"budget_summary":"869","x":`, "budget_summary: expected an object", nothing},
		{`"budget_summary":`, `"x":`, "budget_summary: it is missing", "cost_calculation_correctness"},
		{`"total_estimated_budget":869`, `"total_estimated_budget":"869"`, "expected a number", ""},
		{`"cost":20`, `"cost":"20"`, "cost: expected a number, found a text", "validated_attractions"},
		{`"cost":20`, `"cost":null`, "found null", "validated_attractions"},
		{`"cost":120`, `"cost":"120"`, "cost: expected a number", ""},
		{`"distance":"2.9km"`, `"distance":2.9`, "distance: expected a text", ""},
		{`"number":"G1"`, `"number":1`, "number: expected a text", "validated_transportation train_seat_status"},
		{`"mode":"train","number":"G1"`, `"mode":null,"number":"G1"`, "mode: expected a text", "train_seat_status"},
		{`{"description":"Wait at the station"}`, `"Wait"`, "details: expected an object", ""},
		{`"time_slot":"12:00-12:02",`, ``, "time_slot: it is missing", ""},
		{`{"name":"Tern Inn","price_per_night":260}`, `"Tern Inn"`, "accommodation: expected an object", "cost_calculation_correctness hotel_cheapest_brand"},
		{`"day_number":2,`, `"day_number":2,"accommodation":"-",`, "accommodation: expected an object", "traceable_accommodation hotel_cheapest_brand"},
	} {
		require.Contains(t, right, odd.old)
		path := filepath.Join(t.TempDir(), "id_1_converted.json")
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(right, odd.old, odd.with, 1)), 0o600))
		plan, err := ReadConverted(path)
		require.ErrorContains(t, err, odd.fault)
		require.ErrorContains(t, err, path)
		official := nothing
		if plan != nil {
			dimensions, unmet, _ := c.Official(plan)
			var failed []string
			for _, d := range dimensions {
				failed = append(failed, d.Failed...)
			}
			official = strings.Join(append(failed, unmet...), " ")
		}
		assert.Equal(t, odd.official, official, odd.with)
	}
}

func TestNullsThatTheConverterMayWriteDoNoHarm(t *testing.T) {
	c := ownCase(t)
	text := strings.NewReplacer(`"other":0`, `"other":null`, `"day_number":2,`, `"day_number":2,"accommodation":null,"note":[1],`).Replace(rightConverted(t, c))
	plan, fault := decodeConverted([]byte(text))
	require.Nil(t, fault)
	assert.True(t, gradeOf(t, c, plan).Feasible)
}

func TestALineOfAnUnknownTypeIsNoAnswer(t *testing.T) {
	c := ownCase(t)
	plan, fault := decodeConverted([]byte(strings.Replace(rightConverted(t, c), `"buffer"`, `"shopping"`, 1)))
	require.Nil(t, fault)
	_, err := c.Native(plan)
	require.ErrorContains(t, err, `day 2: the type "shopping" is not known`)
}

// Each field in turn gets a value of each type.
func TestNoValueOfAnyFieldEndsARun(t *testing.T) {
	c := ownCase(t)
	var root any
	require.NoError(t, json.Unmarshal([]byte(rightConverted(t, c)), &root))
	var visit func(value any, set func(any))
	visit = func(value any, set func(any)) {
		for _, odd := range []any{nil, true, -1e300, "", "x\x00", []any{}, map[string]any{}} {
			set(odd)
			if plan, fault := decodeConverted(files.JSON(root)); fault != nil {
				judge(t, c, plan, fault)
			} else {
				judge(t, c, plan, nil)
			}
		}
		set(value)
		switch value := value.(type) {
		case map[string]any:
			for name := range value {
				visit(value[name], func(v any) { value[name] = v })
			}
		case []any:
			for i := range value {
				visit(value[i], func(v any) { value[i] = v })
			}
		}
	}
	visit(root, func(v any) { root = v })
}
