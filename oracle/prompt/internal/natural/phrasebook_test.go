package natural_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/prompt/internal/natural"
)

var (
	placeholder = regexp.MustCompile(`\{\d\}`)
	// literal is what an answer copies from a phrase: a key of its JSON, the form of a time, or an id.
	literal = regexp.MustCompile(`"(?:items|group|at|mode|leg|class|total|text|to|HH:MM|25:00)"|` + "`[a-z]+`")
)

func found(pattern *regexp.Regexp, wording string) []string {
	return slices.Compact(slices.Sorted(slices.Values(pattern.FindAllString(wording, -1))))
}

func TestTheLanguagesHaveTheSamePhrases(t *testing.T) {
	for language, book := range books {
		require.ElementsMatch(t, slices.Collect(maps.Keys(natural.English)), slices.Collect(maps.Keys(book)), language)
		for key, wordings := range book {
			require.NotEmpty(t, wordings, "%s: %s", language, key)
			for _, wording := range wordings {
				for _, pattern := range []*regexp.Regexp{placeholder, literal} {
					assert.Equal(t, found(pattern, natural.English[key][0]), found(pattern, wording), "%s: %s", language, key)
				}
			}
		}
	}
}

// The writer fails on a phrase that is not there, or that does not take its arguments. So this test holds each against its use.
func TestEveryPhraseIsUsed(t *testing.T) {
	unused := maps.Clone(natural.English)
	for _, task := range corpus(t) {
		said, err := natural.Said(task)
		require.NoError(t, err)
		for key := range said {
			delete(unused, key)
		}
	}
	// Fields and weekdays are looked up by their names, and take no arguments.
	maps.DeleteFunc(unused, func(key string, _ []string) bool {
		return strings.HasPrefix(key, "field.") || strings.HasPrefix(key, "weekday.")
	})
	assert.Empty(t, slices.Sorted(maps.Keys(unused)), "remove these, or add a task to testdata")
}

func TestAFaultyPhrasebookIsAnError(t *testing.T) {
	task := parsed(t, picnic)
	for _, wordings := range [][]string{nil, {"no amount"}, {"{1} and {2}"}} {
		book := maps.Clone(natural.English)
		book["budget.max"] = wordings
		_, err := natural.Write(task, book)
		require.ErrorContains(t, err, `"budget.max"`)
	}
}
