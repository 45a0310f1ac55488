package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACaseThatIsNotUnderstoodKeepsItsOfficialScore(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(casesFolder)))
	key := filepath.Join(folder, "shoppingplanning/database_level3/case_1/validation_cases.json")
	text, err := os.ReadFile(key)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(key, []byte(strings.Replace(string(text), "is more than 250", "is around 250", 1)), 0o600))

	got := invoke(t, "", "deepplanning", "score", filepath.Join(folder, "shoppingplanning"), filepath.Join(folder, "run"))
	assert.Equal(t, 2, got.status)
	assert.Contains(t, got.stderr, "monthly sales is around 250")
	assert.Contains(t, got.stdout, "shopping-3-1: official 0 (2 of 3 matched); our verdict is not given")
	assert.Regexp(t, `match_rate +0\.667`, got.stdout)
	assert.NotContains(t, got.stdout, "feasible")
}

func TestNoProfileLeavesTheBuyerOut(t *testing.T) {
	const cases = "../../testdata/deepplanning-shopping"
	assert.Contains(t, invoke(t, "", "import", "deepplanning", cases).stdout, `"profile.size"`)
	plain := invoke(t, "", "import", "deepplanning", "--no-profile", cases)
	assert.Contains(t, plain.stdout, `"needs"`)
	assert.NotContains(t, plain.stdout, "profile")
}
