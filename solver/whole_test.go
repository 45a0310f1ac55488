package solver_test

import (
	"go/ast"
	"go/types"
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/planoracle/planoracle/solver"
)

func TestWhole(t *testing.T) {
	for _, c := range []struct {
		x     float64
		limit int64
		want  int64
		ok    bool
	}{
		{7.9, 7, 7, true},
		{-7.9, 7, -7, true},
		{8, 7, 0, false},
		{-8, 7, 0, false},
		{1 << 60, 1 << 60, 1 << 60, true},
		{1 << 60, 1<<60 - 1, 0, false}, // as floats, the two are equal
		{1 << 63, math.MaxInt64, 0, false},
		{-(1 << 63), math.MaxInt64, 0, false},
		{math.NaN(), math.MaxInt64, 0, false},
		{math.Inf(1), math.MaxInt64, 0, false},
		{math.Inf(-1), math.MaxInt64, 0, false},
	} {
		n, ok := solver.Whole(c.x, c.limit)
		assert.Equal(t, []any{c.want, c.ok}, []any{n, ok}, "%v within %d", c.x, c.limit)
	}
}

// A search that converts a float by itself may take NaN for a bound.
func TestOnlyWholeTurnsAFloatIntoAnInteger(t *testing.T) {
	mode := packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	searches, err := packages.Load(&packages.Config{Mode: mode, Dir: ".."}, "./solver/...", "./travel/...", "./shopping/...")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(searches))
	var places []string
	for _, p := range searches {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				if call, ok := node.(*ast.CallExpr); ok && truncates(p.TypesInfo, call) {
					places = append(places, filepath.Base(p.Fset.Position(call.Pos()).Filename))
				}
			}
		}
	}
	assert.Equal(t, []string{"whole.go"}, places)
}

func truncates(info *types.Info, call *ast.CallExpr) bool {
	is := func(e ast.Expr, kind types.BasicInfo) bool {
		basic, ok := info.TypeOf(e).Underlying().(*types.Basic)
		return ok && basic.Info()&kind != 0
	}
	isConstant := info.Types[call].Value != nil
	return info.Types[call.Fun].IsType() && !isConstant && is(call.Fun, types.IsInteger) && is(call.Args[0], types.IsFloat)
}
