package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	shellWord    = regexp.MustCompile(`'[^']*'|\S+`)
)

// Each command in a console block must print what follows it there.
func TestDocsShowWhatCommandsPrint(t *testing.T) {
	t.Chdir("../..")
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	commands := 0
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
			for _, exchange := range strings.Split("\n"+strings.TrimSuffix(block[1], "\n"), "\n$ ")[1:] {
				command, want, _ := strings.Cut(exchange, "\n")
				args := shellWord.FindAllString(strings.Replace(command, "go run ./cmd/", "", 1), -1)
				for i := range args {
					args[i] = strings.Trim(args[i], "'")
				}
				got := invoke(t, "", args[1:]...)
				assert.Equal(t, want+"\n", got.stdout+got.stderr, "%s: %s", page, command)
				commands++
			}
		}
	}
	assert.GreaterOrEqual(t, commands, 10)
}
