package model_test

import (
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

func TestEveryCodeHasWordsAndIsInTheManual(t *testing.T) {
	source, err := os.ReadFile("fault/code.go")
	require.NoError(t, err)
	manual, err := os.ReadFile("../docs/faults.md")
	require.NoError(t, err)
	ownWords := []fault.Code{fault.Other, fault.Unreadable, fault.ProfileMisfit}
	codes := regexp.MustCompile(`Code = "(\w+)"`).FindAllStringSubmatch(string(source), -1)
	require.Greater(t, len(codes), 100)
	for _, match := range codes {
		code := fault.Code(match[1])
		assert.Contains(t, string(manual), "`"+code+"`")
		if !slices.Contains(ownWords, code) {
			assert.Contains(t, model.Fault{Code: code}.String(), " ", code)
		}
	}
}

func TestFaultsAreCountedBeyondThoseThatAreKept(t *testing.T) {
	var faults model.Faults
	for i := range 250 {
		faults.Addf("f%d", i)
	}
	var in model.Inspection
	in.RecordFaults("many", model.LayerLocal, faults)
	check := in.Checks[0]
	assert.Equal(t, "f0; f1; f2; f3; f4; and 245 more", check.Detail)
	assert.Len(t, check.Faults.All(), 100)
	assert.Equal(t, 250, check.FaultCount)
	assert.Equal(t, model.Fault{Code: "other", Text: "f99"}, check.Faults.All()[99])
}

func TestChecksCanBeCompared(t *testing.T) {
	check := model.NewCheck("total", model.LayerGlobal, model.Fault{Code: fault.TotalMissing})
	seen := map[model.Check]bool{check: true}
	assert.True(t, seen[check])
	assert.Empty(t, model.NewCheck("total", model.LayerGlobal).Faults.All())
}

func TestAFaultOpensWithNumbersThatNoPlanMayState(t *testing.T) {
	const late = model.Time(3e12 * model.Minute)
	written := model.Fault{
		Code:    fault.StepTooSoon,
		Time:    fault.Between(model.Time(-90*model.Minute), model.Time(-model.Minute/2), late),
		Minutes: fault.AtLeast(model.Duration(-late), 0),
		Money:   fault.AtMost(2*model.MaxTotal, 0),
		Count:   fault.AtMost[int64](math.MaxInt64, 0),
		Value:   fault.Found(-2 * model.MaxTotal.Number()),
		Windows: []model.Window{{Open: 0, Close: late}},
		Days:    []model.Day{"2", "monday"},
	}
	text, err := json.Marshal(written)
	require.NoError(t, err)
	var read model.Fault
	require.NoError(t, json.Unmarshal(text, &read), string(text))
	assert.Equal(t, written, read)
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"time":{"found":"noon"}}`), &read), "expected a time")
}
