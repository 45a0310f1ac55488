package read

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model/internal/source"
	"github.com/planoracle/planoracle/model/internal/spec"
)

var plainTexts = []string{
	`{"id": "t", "meta": {"legs": ["\"]"]}, "legs": [{"id": "x", "from": "a", "to": "é", "mode": "m", "both_ways": true, "cost": 0.5, "minutes": 10},
	  {"both_ways": false, "minutes": {"min": 1, "nominal": 2.25, "max": 30}}, {}], "kind": "travel"}`,
	`{"activities":[{"id":"a","at":"p","minutes":5,"max_minutes":6.5,"windows":[["09:00",600]],"start":"10:00","finish_by":0,
	  "after":[{"activity":"b","min_gap":1}],"optional":true,"reward":1.25,"cost":2,"tags":["x"]},{"windows":[],"tags":[],"after":[]}]}`,
	`{"products":[{"id":"a","price":10.0,"stock":3,"brand":"B","store":"s","n":1.50,"t":"unknown","o":{"l":[true,false,"7",[],{}]}},{"id":"b"}]}`,
	`{"products":[{"id":"\u00e9\"\ud83d\ude00\\","r":{"s":4,"t":"\/}"} ,"\u0073tock":1},{"r":{"s":4,"t":"\/}"} ,"q":{"s":4}},{"q":{"s":4}}]}`,
	`{"task":"t","plan":{"total":3,"steps":[{"id":"1","activity":"a","start":"09:00","end":600.5},{"leg":"l","from":"a","to":"b","mode":"m","start":0,"end":"25:59"}]},"steps":1}`,
}

// requireSameAsTheLibrary reports whether the bulk's own reader took the text.
func requireSameAsTheLibrary(t *testing.T, text string) (taken bool) {
	t.Helper()
	r := Record{src: source.Record{JSON: []byte(text)}}
	var quick, slow spec.Task
	if r.decodeTaskQuickly(&quick) {
		require.NoError(t, r.decode(&slow, true), text)
		require.Equal(t, slow, quick, text)
		taken = true
	}
	var quickAnswer, slowAnswer answerFields
	if r.decodeAnswerQuickly(&quickAnswer) {
		require.NoError(t, r.decode(&slowAnswer, false), text)
		require.Equal(t, slowAnswer, quickAnswer, text)
		taken = true
	}
	return taken
}

func TestEverySmallChangeOfAPlainTextIsReadAsByTheLibrary(t *testing.T) {
	for _, text := range plainTexts {
		assert.True(t, requireSameAsTheLibrary(t, text))
		for i := range len(text) {
			for _, with := range []string{"", " ", "0", ".", "-", "e1", `"`, `\`, ",", "}", "]", "\x00", "\xff", "null", `"id":"again",`, `"n":2,`, `"legs":[],`} {
				requireSameAsTheLibrary(t, text[:i]+with+text[i:])
				requireSameAsTheLibrary(t, text[:i]+with+text[i+1:])
			}
		}
	}
}

func FuzzBulk(f *testing.F) {
	for _, text := range plainTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { requireSameAsTheLibrary(t, text) })
}
