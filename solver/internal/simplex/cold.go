package simplex

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

const (
	// nearBound is how close to a bound a value counts as on it.
	nearBound = 1e-6
	// push moves each lower bound up by once to twice this: well above gonum's tolerance, and well below 1.
	push           = 1e-5
	gonumTolerance = 1e-9
	// breakPenalty is the cost of breaking a row by 1. Scaled costs are at most 1, so it is seldom worth paying.
	breakPenalty = 100
	// coldPivotsPerRow is where gonum is taken to have stalled.
	coldPivotsPerRow = 30
	// coldSetUpWork is what even the smallest solve costs.
	coldSetUpWork = 100_000
	// setUpPasses is how often gonum may read the whole matrix before its first pivot.
	setUpPasses = 4
)

// Cold is the part of an LP that matters at its last point, for gonum to solve from scratch.
//
// A degenerate LP has many optimal multipliers, and the warm method stops at any. Here every variable is pushed a
// little off its lower bound, so the optimal ones are those with the highest reduced costs, which fix the most
// variables. The push also makes the solution's nonzeros its basis, from which the multipliers follow: gonum gives none.
type Cold struct {
	warm *LP
	// binding are the rows that are kept, and capped the variables whose upper bound needs a row.
	binding, capped []int
	// free counts the variables that are not fixed.
	free int
}

// Cold chooses the rows: those that bind or are broken. Leaving one out only weakens the bound.
func (lp *LP) Cold() *Cold {
	c := &Cold{warm: lp}
	for i := range lp.rows {
		slack := lp.n + i
		if lp.X[slack] < lp.Lo[slack]+nearBound || lp.X[slack] > lp.Hi[slack]-nearBound {
			c.binding = append(c.binding, i)
		}
	}
	for j := range lp.n {
		if lp.Lo[j] >= lp.Hi[j] {
			continue
		}
		c.free++
		if lp.cost[j] < -nearBound || lp.X[j] > lp.Hi[j]-nearBound {
			c.capped = append(c.capped, j)
		}
	}
	return c
}

func (c *Cold) rowCount() int { return len(c.binding) + len(c.capped) }

// Effort estimates the Work of solving: about a pivot for each row, and at each gonum factorises the basis and prices
// every column.
func (c *Cold) Effort() int {
	m := c.rowCount()
	return coldSetUpWork + m*m*(m*m/2+4*c.free)
}

// Solve leaves the multipliers in the LP's Y, if it succeeds. goOn is asked about once a pivot.
func (c *Cold) Solve(goOn func() bool) (ok bool) {
	if len(c.binding) == 0 {
		return false
	}
	form := c.standardForm()
	// gonum panics on a basis that it dislikes, and a panic is the only way to stop it.
	defer func() {
		if recover() != nil {
			ok = false
		}
	}()
	matrix := mat.NewDense(len(form.cost), len(form.side), form.entries).T()
	stoppable := &meteredMatrix{Matrix: matrix, maxPivots: coldPivotsPerRow * len(form.side), goOn: goOn}
	_, x, err := lp.Simplex(form.cost, stoppable, form.side, gonumTolerance, form.basis)
	if err != nil {
		return false
	}

	// The multipliers are those that give every basic column a reduced cost of 0.
	var columns, costs []float64
	for k, value := range x {
		if value > 0 {
			columns = append(columns, mat.Col(nil, k, matrix)...)
			costs = append(costs, form.cost[k])
		}
	}
	var y mat.VecDense
	if y.SolveVec(mat.NewDense(len(costs), len(form.side), columns), mat.NewVecDense(len(costs), costs)) != nil {
		return false
	}
	clear(c.warm.Y)
	for r, i := range c.binding {
		c.warm.Y[i] = y.AtVec(r)
	}
	return true
}

// standardForm minimises cost·x with A·x = side and x ≥ 0, from a feasible basis. Entries holds A, column by column.
type standardForm struct {
	entries, cost, side []float64
	basis               []int
}

func (f *standardForm) addColumn(cost float64, column []float64) {
	f.cost = append(f.cost, cost)
	f.entries = append(f.entries, column...)
}

// standardForm counts the variables from their pushed lower bounds. The binding rows come first, and then the caps.
func (c *Cold) standardForm() *standardForm {
	m := c.rowCount()
	form := &standardForm{side: make([]float64, m), basis: make([]int, m)}
	column := make([]float64, m)
	for j := range c.warm.n {
		clear(column)
		c.addVariable(form, j, column)
	}
	for r := range m {
		clear(column)
		c.addSlacks(form, r, column)
	}
	return form
}

// addVariable moves a variable's lower bound to the sides, and adds its column, which it builds in a zeroed buffer.
func (c *Cold) addVariable(form *standardForm, j int, column []float64) {
	warm := c.warm
	lower := warm.Lo[j]
	if lower < warm.Hi[j] {
		lower += push * (1 + Jitter(j+1))
	}
	for _, e := range warm.columns[j] {
		if r, kept := slices.BinarySearch(c.binding, int(e.Index)); kept {
			column[r] = e.Value
			form.side[r] -= e.Value * lower
		}
	}
	cost := max(warm.cost[j], 0) // with no cap, a cost below 0 could make the program unbounded
	if k, capped := slices.BinarySearch(c.capped, j); capped {
		r := len(c.binding) + k
		column[r] = 1
		form.side[r] = warm.Hi[j] - lower
		cost = warm.cost[j]
	}
	isEmpty := !slices.ContainsFunc(column, func(value float64) bool { return value != 0 }) // gonum refuses such a column
	if warm.Lo[j] != warm.Hi[j] && !isEmpty {
		form.addColumn(cost, column)
	}
}

// addSlacks gives a row one column that makes up a shortfall and one that sheds an excess. Either is free if the row
// allows it, and dear otherwise. One of them joins the first basis, without which gonum could not be stopped.
func (c *Cold) addSlacks(form *standardForm, r int, column []float64) {
	shortfallCost, excessCost := 0.0, float64(breakPenalty)
	if r < len(c.binding) {
		warm := c.warm
		slack := warm.n + c.binding[r]
		lo, hi, x := warm.Lo[slack], warm.Hi[slack], warm.X[slack]
		if x-lo < hi-x { // only the nearer side is kept
			form.side[r] += lo
			shortfallCost, excessCost = breakPenalty, 0
		} else {
			form.side[r] += hi
		}
		if lo == hi {
			shortfallCost, excessCost = breakPenalty, breakPenalty
		}
	}
	form.basis[r] = len(form.cost)
	if form.side[r] < 0 {
		form.basis[r]++
	}
	column[r] = 1
	form.addColumn(shortfallCost, column)
	column[r] = -1
	form.addColumn(excessCost, column)
}

// meteredMatrix stops gonum, which has no limit of its own. gonum copies the matrix, and then reads a column a pivot.
type meteredMatrix struct {
	mat.Matrix
	columnsRead, maxPivots int
	goOn                   func() bool
}

func (m *meteredMatrix) At(i, j int) float64 {
	rows, columns := m.Dims()
	if i == rows-1 {
		m.columnsRead++
		if m.columnsRead > setUpPasses*columns+m.maxPivots || !m.goOn() {
			panic("simplex: out of work")
		}
	}
	return m.Matrix.At(i, j)
}

// Jitter gives each index its own number from 0 to 1, for perturbations. Multiples of the golden ratio lie evenly.
func Jitter(index int) float64 {
	_, fraction := math.Modf(float64(index) * math.Phi)
	return fraction
}
