package simplex

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// spareInverseCells is the room that a new column of the inverse has for later rows.
	spareInverseCells = 16
	// negligible is the size under which an entry is taken for rounding noise.
	negligible = 1e-13
	// minWeight keeps rounding errors from taking a weight to 0.
	minWeight = 1e-12
	// denseSpeedUp is how much less a multiplication costs in gonum's vector kernels than in a sparse loop.
	denseSpeedUp = 4
)

// inverse is that of the basis, with a row for each position and a column for each row of the program.
//
// It is stored by columns. What it is multiplied by is sparse, so a product is a sum of a few whole columns, which
// gonum's vector kernels make quickly. Its own rows are sparse too, and a pivot changes only where those are not 0.
type inverse struct {
	columns [][]float64
	// weights has the squared length of each row, for steepest-edge pricing.
	weights []float64
	// row and moved are scratch: the result of rowAt, and the nonzeros of a pivot's column.
	row, moved []Entry
	// work counts multiplications, roughly.
	work *int
}

// reset makes it the inverse of the basis of m slacks. It must have had at least so many rows.
func (inv *inverse) reset(m int) {
	inv.columns = inv.columns[:m]
	inv.weights = inv.weights[:m]
	for i := range m {
		inv.columns[i] = inv.columns[i][:m]
		clear(inv.columns[i])
		inv.columns[i][i] = -1
		inv.weights[i] = 1
	}
	*inv.work += m * m / denseSpeedUp
}

// grow adds a row of the program with its slack in the basis. Basic has its entries by position.
func (inv *inverse) grow(basic []Entry) {
	m := len(inv.columns)
	weight := 1.0
	for i, column := range inv.columns {
		value := sparseDot(basic, column)
		inv.columns[i] = append(column, value)
		weight += value * value
	}
	last := make([]float64, m+1, m+spareInverseCells)
	last[m] = -1
	inv.columns = append(inv.columns, last)
	inv.weights = append(inv.weights, weight)
	*inv.work += m * (2 + len(basic))
}

// addColumn adds a multiple of one column to a vector by position.
func (inv *inverse) addColumn(sum []float64, i int, factor float64) {
	floats.AddScaled(sum, factor, inv.columns[i])
	*inv.work += len(sum)/denseSpeedUp + 1
}

// timesSparse sets product to the inverse times a sparse vector by row.
func (inv *inverse) timesSparse(product []float64, entries []Entry) {
	clear(product)
	for _, e := range entries {
		inv.addColumn(product, int(e.Index), e.Value)
	}
}

// rowAt lists the nonzeros of a position's row. The next call overwrites them.
func (inv *inverse) rowAt(p int) []Entry {
	inv.row = inv.row[:0]
	for i, column := range inv.columns {
		if value := column[p]; math.Abs(value) > negligible {
			inv.row = append(inv.row, Entry{int32(i), value})
		}
	}
	*inv.work += len(inv.columns)
	return inv.row
}

// pivot puts a column, which is expressed in the basis, at position p. Row is that position's, from rowAt.
func (inv *inverse) pivot(p int, row []Entry, entering []float64) {
	inv.moved = inv.moved[:0]
	for q, value := range entering {
		if q != p && math.Abs(value) > negligible {
			inv.moved = append(inv.moved, Entry{int32(q), value})
		}
	}
	scale, weights := 1/entering[p], inv.weights
	weights[p] = 0
	for _, e := range row {
		column, value := inv.columns[e.Index], e.Value*scale
		column[p] = value
		weights[p] += value * value
		for _, moved := range inv.moved {
			before := column[moved.Index]
			after := before - moved.Value*value
			column[moved.Index] = after
			weights[moved.Index] += after*after - before*before
		}
	}
	*inv.work += len(entering) + len(row)*len(inv.moved)
}

func (inv *inverse) weight(p int) float64 {
	if weight := inv.weights[p]; weight > minWeight {
		return weight
	}
	return minWeight
}
