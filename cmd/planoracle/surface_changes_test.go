package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sampleTypes are declared in the public package at first, and then move to an internal one.
const sampleTypes = `
type Money int64
func (m Money) String() string { return "" }
func (m *Money) Set(text string) error { return nil }

type Fact[T any] struct { Value T }
func (f Fact[T]) Or(other T) T { return other }

type Quota struct { Min int "json:\"min\"" }
func (q Quota) Holds(n int) bool { return true }

type cache struct { Hits int }
func (c *cache) Clear() {}

type Rule struct {
	Quota
	cache
	ID string "json:\"id,omitempty\""
	Price *Fact[Money]
}

type Count int64
type Source interface { Next() Money }
`

const sampleRest = `
const Limit = 10
const Free Money = 0
var Default Rule
func Known[T any](value T) *Fact[T] { return nil }
func Total(rules []Rule, extra ...Money) Money { return 0 }
`

const sampleAliases = `
import "` + modulePath + `model/internal/core"
type Money = core.Money
type Fact[T any] = core.Fact[T]
type Quota = core.Quota
type Rule = core.Rule
type Count = core.Count
type Source = core.Source
`

// sampleImporter gives the one package that a sample imports.
type sampleImporter struct{ core *types.Package }

func (i sampleImporter) Import(string) (*types.Package, error) { return i.core, nil }

func samplePackage(t *testing.T, folder, source string, core *types.Package) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, folder, source, 0)
	require.NoError(t, err)
	config := types.Config{Importer: sampleImporter{core}}
	p, err := config.Check(modulePath+folder, files, []*ast.File{file}, nil)
	require.NoError(t, err)
	return p
}

// changeSample moves the sample's types behind aliases, and replaces old texts by new ones, which are given in pairs.
// It returns the lines that this breaks, and those that it adds.
func changeSample(t *testing.T, replacements []string) (broken, added []string) {
	t.Helper()
	before := samplePackage(t, "model", "package model"+sampleTypes+sampleRest, nil)
	promised := goSurface([]*types.Package{before}, nil).lines

	for i := 0; i < len(replacements); i += 2 {
		require.Contains(t, sampleTypes+sampleAliases+sampleRest, replacements[i])
	}
	change := strings.NewReplacer(replacements...).Replace
	core := samplePackage(t, "model/internal/core", "package core"+change(sampleTypes), nil)
	after := samplePackage(t, "model", "package model"+change(sampleAliases+sampleRest), core)
	present := goSurface([]*types.Package{core, after}, promised)
	return present.lacks(promised), present.adds(promised)
}

func TestSurfaceAcceptsCompatibleChanges(t *testing.T) {
	for _, c := range []struct {
		name         string
		replacements []string
		added        []string
	}{
		{"types move behind aliases", nil, nil},
		{"a type is renamed behind its alias", []string{"type Count int64", "type Tally int64", "core.Count", "core.Tally"}, nil},
		{"a function becomes a wrapper", []string{
			"type Count int64", "type Count int64; func Sum([]Rule, ...Money) Money { return 0 }",
			"...Money) Money { return 0 }", "...core.Money) core.Money { return core.Sum(rules, extra...) }",
		}, nil},
		{"a parameter is renamed", []string{"rules []Rule", "all []Rule", "Set(text string) error", "Set(s string) (err error)"}, nil},
		{"a type parameter is renamed", []string{"Known[T any](value T) *Fact[T]", "Known[V interface{}](value V) *Fact[V]"}, nil},
		{"a constant is written another way", []string{"Limit = 10", "Limit = 2 * 5"}, nil},
		{"a private field is added", []string{"ID string", "seen bool; ID string"}, nil},
		{"a field is added", []string{"ID string", "Note string; ID string"}, []string{"model field Rule.Note string"}},
		{"a method is added", []string{"type Count int64", "type Count int64; func (Count) Odd() {}"}, []string{"model method Count.Odd()"}},
		{"a second name is added", []string{"var Default", "type Amount = Money; var Default"}, []string{"model alias Amount = Money"}},
		{"a pointer receiver becomes a value", []string{"(m *Money)", "(m Money)"}, []string{"model method Money.Set(string) (error)"}},
		{"a promoted field becomes the struct's own", []string{"ID string", "Hits int; ID string"}, []string{"model field Rule.Hits int"}},
		{"an internal type leaks", []string{"type Count int64", "type Count int64; func (Count) Cache() (c cache) { return }"},
			[]string{"model method Count.Cache() (" + unnamedMark + modulePath + "model/internal/core.cache)"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			broken, added := changeSample(t, c.replacements)
			assert.Empty(t, broken)
			assert.ElementsMatch(t, c.added, added)
		})
	}
}

func TestSurfaceRejectsBreaks(t *testing.T) {
	for _, c := range []struct {
		name         string
		replacements []string
		broken       string
	}{
		{"a field is removed", []string{"Price *Fact[Money]", ""}, "field Rule.Price *Fact[Money]"},
		{"a field is retyped", []string{"*Fact[Money]", "*Fact[Count]"}, "field Rule.Price *Fact[Money]"},
		{"a generic type's field is retyped", []string{"Value T", "Value *T"}, "field Fact.Value T0"},
		{"a method is removed", []string{"String()", "text()"}, "method Money.String() (string)"},
		{"a method is retyped", []string{"Set(text string)", "Set(text []byte)"}, "method *Money.Set(string) (error)"},
		{"a generic type's method is retyped", []string{"Or(other T) T", "Or(other T) any"}, "method Fact.Or(T0) (T0)"},
		{"a promoted field is removed", []string{"Hits int", ""}, "promoted Rule.Hits int"},
		{"a promoted field is retyped", []string{"Hits int", "Hits int64"}, "promoted Rule.Hits int"},
		{"a promoted field is hidden", []string{"ID string", "Min string; ID string"}, "promoted Rule.Min int json:min"},
		{"a promoted field becomes ambiguous", []string{"Hits int", "Hits, Min int"}, "promoted Rule.Min int json:min"},
		{"a promoted method is removed", []string{"Clear()", "reset()"}, "method *Rule.Clear()"},
		{"a promoted method is retyped", []string{"Clear()", "Clear(all bool)"}, "method *Rule.Clear()"},
		{"a constant's value changes", []string{"Limit = 10", "Limit = 11"}, "const Limit untyped int = 10"},
		{"a constant gets a type", []string{"Limit = 10", "Limit int = 10"}, "const Limit untyped int = 10"},
		{"a constant's type changes", []string{"Free Money", "Free Count"}, "const Free Money = 0"},
		{"a variable is retyped", []string{"Default Rule", "Default *Rule"}, "var Default Rule"},
		{"a signature changes", []string{"extra ...Money", "extra []Money"}, "func Total([]Rule, ...Money) (Money)"},
		{"a constraint narrows", []string{"Known[T any]", "Known[T comparable]"}, "func Known[T0 any](T0) (*Fact[T0])"},
		{"an alias narrows a constraint", []string{"type Fact[T any] =", "type Fact[T comparable] =", "Known[T any]", "Known[T comparable]"},
			"type Fact[T0 any] struct"},
		{"a function becomes a variable", []string{"func Total(", "var Total = func("}, "func Total([]Rule, ...Money) (Money)"},
		{"a value receiver becomes a pointer", []string{"(m Money)", "(m *Money)"}, "method Money.String() (string)"},
		{"a struct stops being comparable", []string{"ID string", "notes []string; ID string"}, "comparable Rule"},
		{"a generic struct stops being comparable", []string{"Value T", "Value T; seen []T"}, "comparable Fact"},
		{"an interface gains a method", []string{"Next() Money", "Next() Money; Close()"}, "type Source interface{Next() (Money)}"},
		{"an interface gains a private method", []string{"Next() Money", "Next() Money; seal()"}, "type Source interface{Next() (Money)}"},
		{"a field moves into an embedded struct", []string{"Price *Fact[Money]", "", "Hits int", "Hits int; Price *Fact[Money]"},
			"field Rule.Price *Fact[Money]"},
		{"an embedded struct becomes a pointer", []string{"\tQuota\n", "\t*Quota\n"}, "field Rule.Quota Quota embedded"},
		{"an embedded struct is renamed behind its alias", []string{
			"type Quota =", "type Quota =", // the alias keeps its name
			"Quota", "Bounds",
		},
			"field Rule.Quota Quota embedded"},
		{"a JSON name changes", []string{`\"id,`, `\"key,`}, "field Rule.ID string json:id"},
		{"a field without a tag gets a JSON name", []string{"Value T", `Value T "json:\"value\""`}, "field Fact.Value T0"},
		{"a number becomes a JSON string", []string{`\"min`, `\"min,string`}, "field Quota.Min int json:min"},
		{"an underlying type changes", []string{"Count int64", "Count int32"}, "type Count int64"},
		{"two types become one", []string{"type Count int64", "type Count = Money"}, "type Money int64"},
		{"a type is defined by the internal one", []string{"type Money = core.Money", "type Money core.Money"}, "method Money.String() (string)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			broken, _ := changeSample(t, c.replacements)
			assert.Contains(t, broken, "model "+c.broken)
		})
	}
}
