package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/schemas"
)

const (
	stok        = `{"version":1,"id":"stok","kind":"shopping","products":[{"id":"a","price":5,"stok":0}],"needs":[{"id":"n"}]}` + "\n"
	stokWarning = `stdin:1:76: products[0].stok: "stok" is an attribute with no effect, and the product has no "stock"; did you mean "stock"?`
)

func TestAWarningIsShownAndChangesNoStatus(t *testing.T) {
	for _, command := range []string{"solve", "check", "prompt", "export"} {
		got := invoke(t, stok, command, "-")
		assert.Equal(t, 0, got.status, command)
		assert.Contains(t, got.stdout+got.stderr, "warning: "+stokWarning+"\n", command)
	}
	solved := invoke(t, stok+lamp, "solve", "--json", "-")
	checked := invoke(t, stok+lamp, "check", "--json", "-")
	assert.Equal(t, fieldOf(t, solved.stdout, "warnings"), fieldOf(t, checked.stdout, "warnings"))
	assert.Equal(t, 1, strings.Count(solved.stdout, `"warnings"`), "a clean task has no such field")
	first, _, _ := strings.Cut(solved.stdout, "\n")
	assert.NoError(t, schemas.Validator(t, "result")(first))
}

func TestStrictMakesAWarningBadInput(t *testing.T) {
	for _, command := range []string{"solve", "prompt", "export"} {
		assert.Equal(t, ending{2, "", "planoracle: " + stokWarning + "\n"}, invoke(t, stok, command, "--strict", "-"), command)
		assert.Equal(t, 0, invoke(t, lamp, command, "--strict", "-").status, command)
	}
	got := invoke(t, stok+lamp, "solve", "--strict", "--json", "-")
	assert.Equal(t, 2, got.status)
	assert.Equal(t, []any{stokWarning, nil}, fieldOf(t, got.stdout, "error"))
	assert.Equal(t, ending{2, invoke(t, stok, "check", "-").stdout, ""}, invoke(t, stok, "check", "--strict", "-"))
}

func TestAWarningKeepsUsersTextAsText(t *testing.T) {
	task := strings.Replace(lamp, `{"id":"n"}`, `{"id":"n","where":{"a\u001b[2J\nb":1}}`, 1)
	for _, args := range [][]string{{"solve", "-"}, {"check", "-"}, {"solve", "--strict", "-"}, {"prompt", "-"}} {
		got := invoke(t, task, args...)
		assert.Contains(t, got.stdout+got.stderr, `where.a\x1b[2J\nb: `, args)
		assert.NotContains(t, got.stdout+got.stderr, "\x1b", args)
	}
}

func TestRelaxingMakesNoWarning(t *testing.T) {
	const night = `{"version":1,"id":"n","kind":"travel","start":{"at":"a","time":"21:00"},"end":{"by":"23:00"}}`
	got := invoke(t, night, "solve", "--strict", "--json", "--relax", "end.by=01:00", "-")
	assert.Equal(t, []any{"infeasible"}, fieldOf(t, got.stdout, "status"))
	assert.NotContains(t, got.stdout, "warnings")
}

func TestCheckRefusesWhatSolveDoes(t *testing.T) {
	const (
		endless  = `{"version":1,"id":"t","kind":"travel","start":{"at":"a"},"activities":[{"id":"x"}],"objective":[{"maximize":"finish"}]}` + "\n"
		free     = `{"version":1,"id":"t","kind":"shopping","extras":true,"products":[{"id":"a","price":1}],"objective":[{"maximize":"cost"}]}` + "\n"
		overflow = `{"version":1,"id":"t","kind":"shopping","products":[{"id":"a","price":1e9}],"needs":[{"id":"n","quantity":1000000}],"objective":[{"minimize":"cost"}]}` + "\n"
	)
	var dear []string
	for i := range 1500 {
		dear = append(dear, fmt.Sprintf(`{"id":%d,"at":"x","cost":1e9}`, i))
	}
	day := `{"version":1,"id":"t","kind":"travel","start":{"at":"x"},"end":{"at":"x"},"objective":[{"minimize":"cost"}],"activities":[` + strings.Join(dear, ",") + "]"
	for _, task := range []string{slip, endless, free, overflow, day + "}", day + `,"days":2,"lodging":[{"id":"x"}]}`} {
		got := invoke(t, task, "check", "--json", "-")
		assert.Equal(t, 2, got.status, task)
		assert.Equal(t, invoke(t, task, "solve", "--json", "-"), got)
	}
	var tasks strings.Builder
	for _, r := range brute.Seeds(300) {
		tasks.WriteString(brute.Shown{Value: brute.Pick(r, brute.Travel, brute.Shopping)(r, 5)}.String() + "\n")
	}
	solved := invoke(t, tasks.String(), "solve", "--json", "-")
	checked := invoke(t, tasks.String(), "check", "--json", "-")
	assert.Equal(t, fieldOf(t, solved.stdout, "error"), fieldOf(t, checked.stdout, "error"))
	assert.Equal(t, fieldOf(t, solved.stdout, "warnings"), fieldOf(t, checked.stdout, "warnings"))
}

func TestNoExampleOrImportedCaseHasAWarning(t *testing.T) {
	examples := 0
	require.NoError(t, filepath.WalkDir("../../testdata/examples", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".yaml" {
			got := invoke(t, "", "check", "--strict", path)
			assert.Equal(t, 0, got.status, got)
			examples++
		}
		return err
	}))
	assert.Positive(t, examples)
	imported := invoke(t, "", "import", "deepplanning", "../../testdata/deepplanning")
	assert.Contains(t, invoke(t, imported.stdout, "check", "-").stdout, "2 in all: 2 ok")
}
