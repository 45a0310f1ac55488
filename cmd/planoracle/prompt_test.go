package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPromptStylesAndLanguages(t *testing.T) {
	write := func(flags ...string) string {
		return invoke(t, lamp, append([]string{"prompt", "-"}, flags...)...).stdout
	}
	assert.Contains(t, write(), "Fill a shopping cart")
	assert.Equal(t, write(), write("--style", "plain", "--language", "en"))
	assert.Contains(t, write("--style", "natural"), "| id | price |")
	assert.Contains(t, write("--language", "zh"), "| 编号 | 价格 |")
	assert.Equal(t, write("--language", "zh"), write("--language", "zh", "--style", "natural"))
	assert.Equal(t, []any{write("--language", "zh")}, fieldOf(t, write("--language", "zh", "--json"), "prompt"))
}

func TestPromptRefusesBadFlags(t *testing.T) {
	for want, flags := range map[string][]string{
		`--style is plain or natural, not "poem"`: {"--style", "poem"},
		`--language is en or zh, not "fr"`:        {"--language", "fr"},
		"the plain style is in English only":      {"--style", "plain", "--language", "zh"},
	} {
		got := invoke(t, lamp, append([]string{"prompt", "-"}, flags...)...)
		assert.Contains(t, got.stderr, want)
		assert.Equal(t, badInput.exitStatus(), got.status)
		assert.Empty(t, got.stdout)
	}
}
