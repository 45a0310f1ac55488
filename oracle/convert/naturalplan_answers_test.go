package convert_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/convert"
	"github.com/planoracle/planoracle/testdata/brute"
)

func TestNaturalPlanReadsOnlyTheSolution(t *testing.T) {
	spelled := strings.NewReplacer(
		"DRAFT", "You start at Pier at 9:00AM. You meet Bo for 5 minutes from 9:00AM to 9:05AM.",
		"FINAL", "You start at Pier at 9:00AM. You meet Ann for 30 minutes from 11:30AM to 12:00PM.",
	)
	for reply, want := range map[string]string{
		"FINAL": "Ann",
		"You meet Bo if you can. DRAFT\nSOLUTION:FINAL":   "Ann",
		"<think>SOLUTION: DRAFT</think>\nSOLUTION: FINAL": "Ann",
		"DRAFT SOLUTION: there is none":                   "",
		"SOLUTION: DRAFT SOLUTION: FINAL":                 "",
		"<think>SOLUTION: DRAFT":                          "",
	} {
		file := `{"z": {` + friends + `, "reply": ` + brute.Shown{Value: spelled.Replace(reply)}.String() + "}}"
		var met []string
		for answer, err := range convert.NaturalPlanAnswers("f", strings.NewReader(file), "reply") {
			require.NoError(t, err)
			if answer.Fault != nil {
				met = append(met, "")
				continue
			}
			for _, step := range answer.Plan.Steps {
				met = append(met, step.Activity)
			}
		}
		assert.Equal(t, []string{want}, met, reply)
	}
}
