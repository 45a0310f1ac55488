package mip

import "math"

// Var is a whole-number variable.
type Var int32

// Term is a multiple of a variable.
type Term struct {
	Var  Var
	Coef int64
}

// Sum is a linear expression. A variable may occur in several of its terms.
type Sum []Term

// Times is the sum of one term.
func (v Var) Times(coef int64) Sum { return Sum{{v, coef}} }

// Plus returns s + factor × other, and leaves both as they are.
func (s Sum) Plus(factor int64, other Sum) Sum {
	sum := make(Sum, 0, len(s)+len(other))
	sum = append(sum, s...)
	for _, term := range other {
		coef := term.Coef * factor
		if math.Abs(float64(term.Coef)*float64(factor)) > maxMagnitude {
			coef = overflowed
		}
		sum = append(sum, Term{term.Var, coef})
	}
	return sum
}

// Total is the sum of the variables.
func Total(vars []Var) Sum {
	sum := make(Sum, len(vars))
	for i, v := range vars {
		sum[i] = Term{v, 1}
	}
	return sum
}

// At is the value of the sum at a point.
func (s Sum) At(point []int64) (value int64) {
	for _, term := range s {
		value += term.Coef * point[term.Var]
	}
	return value
}

func abs(n int64) int64 { return max(n, -n) }

// zeroed gives n zero values, in the buffer's storage if that is large enough.
func zeroed[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	buffer = buffer[:n]
	clear(buffer)
	return buffer
}
