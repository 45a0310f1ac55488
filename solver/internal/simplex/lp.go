// Package simplex suggests multipliers for a linear program in which every variable and row has two finite bounds.
// It works in floats, so nothing that it returns is a proof.
package simplex

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// Room that is made at the start, so that adding rows seldom allocates: in the vectors by variable, and in a column.
	spareSlacks       = 32
	usualColumnLength = 6
	// refactorTolerance is the least entry that Refactor pivots on. It is stricter than a solve, as it can leave a
	// variable out.
	refactorTolerance = 1e-7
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
	inverse  inverse
	// pivots counts the updates since the inverse was built.
	pivots int

	// Y holds the multipliers of the rows after a solve.
	Y []float64
	// movable lists the variables outside the basis that are not fixed. Those have their reduced costs in reduced, and
	// their entries of the pivot row in alpha.
	movable        []int32
	reduced, alpha []float64
	// movableEntries is about the work of reading their columns.
	movableEntries int

	// Scratch: the ratio test's candidates, a vector by position, what moves outside the basis add to each row, and a
	// new row's basic entries.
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
	lp.inverse.work = &lp.Work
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
	lp.sparse = lp.sparse[:0]
	for _, e := range row {
		lp.columns[e.Index] = append(lp.columns[e.Index], Entry{int32(m), e.Value})
		if p := lp.position[e.Index]; p >= 0 {
			lp.sparse = append(lp.sparse, Entry{p, e.Value})
		}
	}
	lp.inverse.grow(lp.sparse)
	lp.rows = append(lp.rows, row)
	lp.columns = append(lp.columns, []Entry{{int32(m), -1}})
	lp.basic = append(lp.basic, int32(lp.n+m))
	lp.position = append(lp.position, int32(m))
	lp.Lo = append(lp.Lo, lo)
	lp.Hi = append(lp.Hi, hi)
	for _, values := range []*[]float64{&lp.X, &lp.cost, &lp.reduced, &lp.alpha, &lp.Y, &lp.column, &lp.shift} {
		*values = append(*values, 0)
	}
	lp.Work += len(row)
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
	lp.basic = lp.basic[:m]
	lp.Y = lp.Y[:m]
	lp.column = lp.column[:m]
	lp.shift = lp.shift[:m]
	lp.columns = lp.columns[:n+m]
	lp.position = lp.position[:n+m]
	for _, values := range []*[]float64{&lp.Lo, &lp.Hi, &lp.X, &lp.cost, &lp.reduced, &lp.alpha} {
		*values = (*values)[:n+m]
	}
	lp.Refactor()
}

// Refactor rebuilds the inverse, to shed rounding errors: from the slacks' basis, it pivots the others back in.
// A variable that finds no sound pivot stays out.
func (lp *LP) Refactor() {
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
		lp.basic[i] = int32(lp.n + i)
		lp.position[lp.n+i] = int32(i)
	}
	lp.inverse.reset(m)
	for _, j := range entering {
		lp.inverse.timesSparse(lp.column, lp.columns[j])
		best, size := -1, refactorTolerance
		for p, v := range lp.column {
			if leaves[p] && math.Abs(v) > size {
				best, size = p, math.Abs(v)
			}
		}
		if best >= 0 {
			leaves[best] = false
			lp.exchange(best, lp.inverse.rowAt(best), j)
		}
	}
	lp.pivots = 0
}

// exchange puts variable j, whose column is in lp.column, at position p of the basis. Row is the inverse's there.
func (lp *LP) exchange(p int, row []Entry, j int32) {
	lp.inverse.pivot(p, row, lp.column)
	lp.position[lp.basic[p]] = nonbasic
	lp.basic[p] = j
	lp.position[j] = int32(p)
	lp.pivots++
}

func sparseDot(entries []Entry, dense []float64) (sum float64) {
	for _, e := range entries {
		sum += e.Value * dense[e.Index]
	}
	return sum
}

func addScaled(dense []float64, factor float64, entries []Entry) {
	for _, e := range entries {
		dense[e.Index] += factor * e.Value
	}
}
