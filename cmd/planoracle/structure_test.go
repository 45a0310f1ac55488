package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A chain of embedding makes one object of many parts, where any file may touch anything. The exported structs of the
// public packages are exempt, as their shape is promised.
func TestNoStructEmbedsToMoreThanOneLevel(t *testing.T) {
	all := modulePackages(t)
	promised := map[*types.Struct]bool{}
	for _, object := range exportedObjects(typesOf(all)) {
		named, isNamed := types.Unalias(object.Type()).(*types.Named)
		if _, isType := object.(*types.TypeName); isType && isNamed {
			promised[structOf(named.Origin())] = true
		}
	}

	structs := 0
	for _, p := range all {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				literal, ok := node.(*ast.StructType)
				if !ok {
					continue
				}
				structs++
				structure := structOf(p.TypesInfo.TypeOf(literal))
				if chain := embeddingChain(structure); chain != "" && !promised[structure] {
					t.Errorf("%s: this struct embeds %s; use a named field", p.Fset.Position(literal.Pos()), chain)
				}
			}
		}
	}
	assert.Greater(t, structs, len(all), "the packages' syntax was not loaded")
}

// embeddingChain describes two levels of embedding in a struct, or is empty.
func embeddingChain(structure *types.Struct) string {
	for outer := range structure.Fields() {
		embedded := structOf(outer.Type())
		if !outer.Embedded() || embedded == nil {
			continue
		}
		for inner := range embedded.Fields() {
			if inner.Embedded() {
				return outer.Name() + ", which embeds " + inner.Name()
			}
		}
	}
	return ""
}

func TestEmbeddingChainsAreFound(t *testing.T) {
	sample := samplePackage(t, "model", `package model
		type problem struct{ size int }
		type walker struct{ *problem }
		type alias = walker
		type generic[T any] struct{ problem }
		type named struct{ walker walker }
		type byValue struct{ size int; walker }
		type byPointer struct{ *walker }
		type byAlias struct{ alias }
		type byInstance struct{ generic[int] }`, nil)
	for name, want := range map[string]string{
		"problem":    "",
		"walker":     "",
		"named":      "",
		"byValue":    "walker, which embeds problem",
		"byPointer":  "walker, which embeds problem",
		"byAlias":    "alias, which embeds problem",
		"byInstance": "generic, which embeds problem",
	} {
		assert.Equal(t, want, embeddingChain(structOf(sample.Scope().Lookup(name).Type())), name)
	}
}

// An assignment or a call before the semicolon of a header is an effect that a reader takes for part of the condition.
func TestNoHeaderHidesAnEffect(t *testing.T) {
	for _, p := range modulePackages(t) {
		for _, file := range p.Syntax {
			for _, statement := range effectsInHeaders(file) {
				t.Errorf("%s: only a short variable declaration may stand here; give this a line of its own", p.Fset.Position(statement.Pos()))
			}
		}
	}
}

// effectsInHeaders lists what opens the header of an if or a switch, but for short variable declarations.
func effectsInHeaders(root ast.Node) (effects []ast.Stmt) {
	for node := range ast.Preorder(root) {
		var opening ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			opening = node.Init
		case *ast.SwitchStmt:
			opening = node.Init
		case *ast.TypeSwitchStmt:
			opening = node.Init
		}
		assignment, assigns := opening.(*ast.AssignStmt)
		declares := assigns && assignment.Tok == token.DEFINE
		if opening != nil && !declares {
			effects = append(effects, opening)
		}
	}
	return effects
}

func TestEffectsInHeadersAreFound(t *testing.T) {
	for statement, want := range map[string]int{
		"if ok {}":                       0,
		"if x := f(); ok {}":             0,
		"switch x := f(); x {}":          0,
		"switch y := x.(type) {}":        0,
		"if x = f(); ok {}":              1,
		"if x++; ok {}":                  1,
		"if f(); ok {}":                  1,
		"if ok {} else if x += 1; ok {}": 1,
		"switch x = f(); x {}":           1,
		"switch f(); y := x.(type) {}":   1,
	} {
		function, err := parser.ParseExpr("func() { " + statement + " }")
		require.NoError(t, err, statement)
		assert.Len(t, effectsInHeaders(function), want, statement)
	}
}
