// Package simplex suggests multipliers for a linear program in which every variable and row has two finite bounds.
// It works in floats, so nothing that it returns is a proof.
package simplex

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// Room that is made at the start, so that adding rows seldom allocates: in the vectors by variable, in a row of the
	// inverse, and in a column.
	spareSlacks       = 32
	spareInverseCells = 16
	usualColumnLength = 6
	// addRowWork is the charge for each row of the inverse when a row is added.
	addRowWork = 4
	// refactorTolerance is the least entry that refactor pivots on. It is stricter than a solve, as it can leave a
	// variable out.
	refactorTolerance = 1e-7
	// negligible is the size under which an entry is taken for rounding noise.
	negligible = 1e-13
	// nonbasic is the position of a variable outside the basis.
	nonbasic = -1
)

// Entry is one coefficient of a row or a column.
type Entry struct {
	Index int32
	Value float64
}

// LP minimises cost·x. Row i is a·x − s = 0, and its slack s is the variable n+i.
//
// As every variable is boxed, any basis is made dual feasible by moving the others to the right bound. So each solve
// starts from the last one's basis, whatever has changed.
type LP struct {
	// n counts the variables, without the slacks.
	n int
	// Lo and Hi bound the variables, and X is their value. The caller sets the first n of Lo and Hi.
	Lo, Hi, X []float64
	cost      []float64
	rows      [][]Entry
	columns   [][]Entry

	// basic is the variable of each position of the basis, and position the position of each variable, or nonbasic.
	basic    []int32
	position []int32
	// inverse holds the basis's inverse, a row for each position.
	inverse [][]float64
	// pivots counts the updates since the inverse was built.
	pivots int

	// Y holds the multipliers of the rows after a solve.
	Y []float64
	// movable lists the variables outside the basis that are not fixed. Those have their reduced costs in reduced, and
	// their entries of the pivot row in alpha.
	movable        []int32
	reduced, alpha []float64

	// Scratch: the ratio test's candidates, the entering column in the basis, what moves outside the basis add to each
	// row, and the result of nonzeros.
	breakpoints   []breakpoint
	column, shift []float64
	sparse        []Entry

	// Work counts multiplications, roughly.
	Work int
}

// New makes a program with no rows.
func New(cost []float64) *LP {
	n := len(cost)
	lp := &LP{n: n, cost: cost, columns: make([][]Entry, n), position: make([]int32, n)}
	for _, values := range []*[]float64{&lp.Lo, &lp.Hi, &lp.X, &lp.reduced, &lp.alpha} {
		*values = make([]float64, n, n+spareSlacks)
	}
	entries := make([]Entry, usualColumnLength*n)
	for j := range n {
		lp.position[j] = nonbasic
		lp.columns[j] = entries[:0:usualColumnLength]
		entries = entries[usualColumnLength:]
	}
	return lp
}

// AddRow adds lo ≤ row·x ≤ hi, with its slack in the basis.
func (lp *LP) AddRow(row []Entry, lo, hi float64) {
	m := len(lp.rows)
	last := make([]float64, m+1, m+spareInverseCells) // the new row of the inverse
	for _, e := range row {
		lp.columns[e.Index] = append(lp.columns[e.Index], Entry{int32(m), e.Value})
		if p := lp.position[e.Index]; p >= 0 {
			floats.AddScaled(last[:m], e.Value, lp.inverse[p])
		}
	}
	last[m] = -1
	for p := range lp.inverse {
		lp.inverse[p] = append(lp.inverse[p], 0)
	}
	lp.inverse = append(lp.inverse, last)
	lp.rows = append(lp.rows, row)
	lp.columns = append(lp.columns, []Entry{{int32(m), -1}})
	lp.basic = append(lp.basic, int32(lp.n+m))
	lp.position = append(lp.position, int32(m))
	lp.Lo = append(lp.Lo, lo)
	lp.Hi = append(lp.Hi, hi)
	for _, values := range []*[]float64{&lp.X, &lp.cost, &lp.reduced, &lp.alpha, &lp.Y, &lp.column, &lp.shift} {
		*values = append(*values, 0)
	}
	lp.Work += len(row) + addRowWork*m
}

// AddColumn adds a variable from 0 to hi, outside the basis, and gives its index. The slacks' indexes move up.
func (lp *LP) AddColumn(cost, hi float64, entries []Entry) int {
	j := lp.n
	for p, v := range lp.basic {
		if int(v) >= j {
			lp.basic[p]++
		}
	}
	for _, values := range []*[]float64{&lp.Lo, &lp.Hi, &lp.X, &lp.cost, &lp.reduced, &lp.alpha} {
		*values = slices.Insert(*values, j, 0)
	}
	lp.n++
	lp.Hi[j] = hi
	lp.cost[j] = cost
	lp.columns = slices.Insert(lp.columns, j, entries)
	lp.position = slices.Insert(lp.position, j, nonbasic)
	for _, e := range entries {
		lp.rows[e.Index] = append(lp.rows[e.Index], Entry{int32(j), e.Value})
	}
	lp.Work += len(lp.rows)
	return j
}

// SetCost changes a variable's cost.
func (lp *LP) SetCost(j int, cost float64) { lp.cost[j] = cost }

// Reduced is a variable's reduced cost after a solve.
func (lp *LP) Reduced(j int) float64 { return lp.cost[j] - sparseDot(lp.columns[j], lp.Y) }

// Objective is the cost of X.
func (lp *LP) Objective() float64 { return floats.Dot(lp.cost, lp.X) }

// Binds reports whether row i's slack is outside the basis.
func (lp *LP) Binds(i int) bool { return lp.position[lp.n+i] == nonbasic }

// KeepRows removes the rows that are not wanted, and renumbers the rest in order.
// It keeps the basis if no removed row binds.
func (lp *LP) KeepRows(wanted []bool) {
	n, m := lp.n, 0
	for j := range n {
		lp.columns[j] = lp.columns[j][:0]
	}
	for i, row := range lp.rows {
		if !wanted[i] {
			continue
		}
		lp.rows[m] = row
		lp.Lo[n+m] = lp.Lo[n+i]
		lp.Hi[n+m] = lp.Hi[n+i]
		lp.position[n+m] = lp.position[n+i]
		for _, e := range row {
			lp.columns[e.Index] = append(lp.columns[e.Index], Entry{int32(m), e.Value})
		}
		m++
	}
	lp.rows = lp.rows[:m]
	lp.inverse = lp.inverse[:m]
	lp.basic = lp.basic[:m]
	lp.Y = lp.Y[:m]
	lp.column = lp.column[:m]
	lp.shift = lp.shift[:m]
	lp.columns = lp.columns[:n+m]
	lp.position = lp.position[:n+m]
	for _, values := range []*[]float64{&lp.Lo, &lp.Hi, &lp.X, &lp.cost, &lp.reduced, &lp.alpha} {
		*values = (*values)[:n+m]
	}
	lp.refactor()
}

// refactor rebuilds the inverse, to shed rounding errors: from the slacks' basis, it pivots the others back in.
// A variable that finds no sound pivot stays out.
func (lp *LP) refactor() {
	m := len(lp.rows)
	leaves := make([]bool, m)
	var entering []int32
	for j := range lp.n {
		if lp.position[j] >= 0 {
			entering = append(entering, int32(j))
			lp.position[j] = nonbasic
		}
	}
	for i := range m {
		leaves[i] = lp.Binds(i)
		lp.inverse[i] = lp.inverse[i][:m]
		clear(lp.inverse[i])
		lp.inverse[i][i] = -1
		lp.basic[i] = int32(lp.n + i)
		lp.position[lp.n+i] = int32(i)
	}
	for _, j := range entering {
		lp.solveColumn(j)
		best, size := -1, refactorTolerance
		for p, v := range lp.column {
			if leaves[p] && math.Abs(v) > size {
				best, size = p, math.Abs(v)
			}
		}
		if best >= 0 {
			leaves[best] = false
			lp.exchange(best, j)
		}
	}
	lp.pivots = 0
}

// solveColumn expresses variable j's column in the basis, into lp.column.
func (lp *LP) solveColumn(j int32) {
	for p, row := range lp.inverse {
		lp.column[p] = sparseDot(lp.columns[j], row)
	}
	lp.Work += len(lp.inverse) * len(lp.columns[j])
}

// exchange puts variable j, whose column was just solved, at position p of the basis.
func (lp *LP) exchange(p int, j int32) {
	pivotRow, scale := lp.inverse[p], 1/lp.column[p]
	for i := range pivotRow {
		pivotRow[i] *= scale
	}
	entries := lp.nonzeros(pivotRow)
	for q, v := range lp.column {
		if row := lp.inverse[q]; q != p && math.Abs(v) > negligible {
			for _, e := range entries {
				row[e.Index] -= v * e.Value
			}
			lp.Work += len(entries)
		}
	}
	lp.position[lp.basic[p]] = nonbasic
	lp.basic[p] = j
	lp.position[j] = int32(p)
	lp.pivots++
}

// nonzeros lists a vector's entries, in scratch space. Most rows do not bind, and leave zeros in the inverse.
func (lp *LP) nonzeros(dense []float64) []Entry {
	lp.sparse = lp.sparse[:0]
	for i, v := range dense {
		if math.Abs(v) > negligible {
			lp.sparse = append(lp.sparse, Entry{int32(i), v})
		}
	}
	lp.Work += len(dense)
	return lp.sparse
}

func sparseDot(entries []Entry, dense []float64) (sum float64) {
	for _, e := range entries {
		sum += e.Value * dense[e.Index]
	}
	return sum
}
