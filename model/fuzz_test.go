package model_test

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

// checkNumber holds what is read against big.Rat, where text is a plain number, and against writing it again.
func checkNumber[T ~int64, P interface {
	*T
	json.Unmarshaler
}](t *testing.T, text string, unit int64) {
	t.Helper()
	var value, again T
	if P(&value).UnmarshalJSON([]byte(text)) != nil {
		return
	}
	if exact, ok := new(big.Rat).SetString(text); ok && json.Valid([]byte(text)) {
		noise := exact.Sub(exact.Mul(exact, big.NewRat(unit, 1)), big.NewRat(int64(value), 1))
		require.Negative(t, noise.Abs(noise).Cmp(big.NewRat(1, 1e6)), "%s was read as %v", text, value)
	}
	written, err := json.Marshal(value)
	require.NoError(t, err)
	require.NoError(t, P(&again).UnmarshalJSON(written), text)
	require.Equal(t, value, again, text)
}

func FuzzTimesAndAmounts(f *testing.F) {
	for _, seed := range []string{`"9:05"`, `"06:30+1"`, `"23:59:00"`, `"9999999999:59"`, `"9999999999:59+99"`, "200.93", "-0.5", "1e3", "010", "0.30000000000000004", "1000000000000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkNumber[model.Money](t, text, 100)
		checkNumber[model.Time](t, text, int64(model.Minute))
		checkNumber[model.Duration](t, text, int64(model.Minute))
		checkNumber[model.Number](t, text, int64(model.One))
		checkNumber[model.Count](t, text, 1)
	})
}

func FuzzReply(f *testing.F) {
	for _, replies := range []map[string]string{answeringReplies, failingReplies} {
		for _, reply := range replies {
			f.Add(spelled(reply))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		read := func(text string) string { return bought(model.ParseAnswer([]byte(text))) }
		inLine := model.ParseAnswer([]byte(`{"task": "t", "reply": ` + quoted(text) + "}"))
		require.Equal(t, "t", inLine.Task)
		require.Equal(t, read(quoted(text)), bought(inLine))
		if plain := read(text); utf8.ValidString(text) && !strings.Contains(text, "reply") && !json.Valid([]byte(text)) {
			require.Equal(t, plain, bought(inLine))
		}
		require.Equal(t, "final", read("<think>"+text+spelled("\n</think>FINAL")), "reasoning changes nothing")
		require.Empty(t, read("<think>"+text+spelled("\n<think>DRAFT")), "unfinished reasoning has no answer")
		require.Equal(t, "final", read(`{"note": `+quoted(text)+`, "plan": {"items": [{"product": "final"}]}}`), "a string is only a string")
		require.Empty(t, read(`So {"note": `+quoted(text)+spelled(`, "answer": DRAFT`)), "a part of an object is no answer")
	})
}
