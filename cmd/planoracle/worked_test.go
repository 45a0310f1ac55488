package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The cases and their expected outcomes are model-labelled.
func TestWorkedCases(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/cases/worked-*.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for line := range strings.Lines(string(text)) {
			var c struct {
				Name, Why    string
				Task, Answer json.RawMessage
				Expect       map[string]any
			}
			require.NoError(t, json.Unmarshal([]byte(line), &c))
			t.Run(c.Name, func(t *testing.T) {
				got := invoke(t, string(c.Task), "solve", "--json", "-")
				if c.Answer != nil {
					got = invoke(t, string(c.Answer), "grade", "--json", file(t, "task.json", string(c.Task)), "-")
				}
				for key, want := range c.Expect {
					checkExpectation(t, got, key, want, c.Why)
				}
			})
		}
	}
}

func checkExpectation(t *testing.T, got ending, key string, want any, why string) {
	t.Helper()
	var result struct {
		Objective []struct{ Value any }
		Warnings  json.RawMessage
		Repairs   []struct {
			Changes []struct{ Condition, To any }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &result))
	var list []any
	switch key {
	case "exit":
		assert.EqualValues(t, want, got.status, why)
	case "warns": // a word that some warning holds, or null for no warning
		if want == nil {
			assert.Empty(t, string(result.Warnings), why)
		} else {
			assert.Contains(t, string(result.Warnings), want, why)
		}
	case "values":
		for _, term := range result.Objective {
			list = append(list, term.Value)
		}
		assert.Equal(t, want, list, why)
	case "repairs_include":
		for _, repair := range result.Repairs {
			if len(repair.Changes) == 1 {
				list = append(list, map[string]any{"condition": repair.Changes[0].Condition, "to": repair.Changes[0].To})
			}
		}
		assert.Subset(t, list, want, why)
	default:
		assert.Equal(t, want, fieldOf(t, got.stdout, key)[0], why)
	}
}
