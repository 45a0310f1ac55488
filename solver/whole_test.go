package solver_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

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
