package simplex

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// Cold is the part of an LP that matters at its last point, in the form that gonum solves from scratch.
//
// A degenerate LP has many optimal multipliers, and the warm method stops at any. Here every variable is pushed a
// little off its lower bound, so the optimal ones are those with the highest reduced costs, which fix the most
// variables. The push also makes the solution's nonzeros its basis, from which the multipliers follow: gonum gives none.
type Cold struct {
	*LP
	// binding are the rows that are kept, and capped the variables whose upper bound needs a row.
	binding, capped []int
	free            []int
}

// Cold chooses the rows: those that bind or are broken. Leaving one out only weakens the bound.
func (p *LP) Cold() *Cold {
	c := &Cold{LP: p}
	const near = 1e-6
	for i := range p.rows {
		if s := p.n + i; p.X[s] < p.Lo[s]+near || p.X[s] > p.Hi[s]-near {
			c.binding = append(c.binding, i)
		}
	}
	for j := range p.n {
		if p.Lo[j] < p.Hi[j] {
			if c.free = append(c.free, j); p.cost[j] < -near || p.X[j] > p.Hi[j]-near {
				c.capped = append(c.capped, j)
			}
		}
	}
	return c
}

// Effort estimates the Work of solving: gonum factorises the basis at every pivot.
func (c *Cold) Effort() int {
	m := len(c.binding) + len(c.capped)
	return 100_000 + m*m*(m*m/2+4*len(c.free))
}

// Solve leaves the multipliers in Y, if it succeeds. goOn is asked about once a pivot.
func (c *Cold) Solve(goOn func() bool) (ok bool) {
	if len(c.binding) == 0 {
		return false
	}
	a, cost, side, basis := c.standardForm()
	// gonum panics on a basis that it dislikes, and a panic is the only way to stop it.
	defer func() { ok = recover() == nil && ok }()
	_, x, err := lp.Simplex(cost, &metered{Matrix: a, pivots: 30 * len(side), goOn: goOn}, side, 1e-9, basis)
	if err != nil {
		return false
	}
	var columns, costs []float64
	for k, value := range x {
		if value > 0 {
			columns, costs = append(columns, mat.Col(nil, k, a)...), append(costs, cost[k])
		}
	}
	var y mat.VecDense
	if y.SolveVec(mat.NewDense(len(costs), len(side), columns), mat.NewVecDense(len(costs), costs)) != nil {
		return false
	}
	clear(c.Y)
	for r, i := range c.binding {
		c.Y[i] = y.AtVec(r)
	}
	return true
}

// standardForm gives a·x = side with x ≥ 0, counted from the pushed lower bounds. Each row has a slack, and a dear
// column that may break it. Together they give a feasible basis, without which gonum could not be stopped.
func (c *Cold) standardForm() (a mat.Matrix, cost, side []float64, basis []int) {
	const push, dear = 1e-5, 100
	m := len(c.binding) + len(c.capped)
	side, basis = make([]float64, m), make([]int, m)
	var entries []float64
	addColumn := func(price float64) []float64 {
		cost, entries = append(cost, price), append(entries, make([]float64, m)...)
		return entries[len(entries)-m:]
	}
	for j := range c.n {
		column, low := addColumn(max(c.cost[j], 0)), c.Lo[j]
		if _, spread := math.Modf(float64(j+1) * math.Phi); low < c.Hi[j] {
			low += push * (1 + spread)
		}
		for _, e := range c.columns[j] {
			if r, kept := slices.BinarySearch(c.binding, int(e.Index)); kept {
				column[r], side[r] = e.Value, side[r]-e.Value*low
			}
		}
		if r, kept := slices.BinarySearch(c.capped, j); kept {
			column[len(c.binding)+r], side[len(c.binding)+r], cost[len(cost)-1] = 1, c.Hi[j]-low, c.cost[j]
		}
		if c.Lo[j] == c.Hi[j] || !slices.ContainsFunc(column, func(v float64) bool { return v != 0 }) {
			cost, entries = cost[:len(cost)-1], entries[:len(entries)-m]
		}
	}
	for r := range m {
		// up and down are what it costs to make up a shortfall and to shed an excess.
		up, down := 0.0, float64(dear)
		if r < len(c.binding) {
			s := c.n + c.binding[r]
			bound := c.Hi[s]
			if c.X[s]-c.Lo[s] < c.Hi[s]-c.X[s] {
				bound, up, down = c.Lo[s], dear, 0
			}
			if side[r] += bound; c.Lo[s] == c.Hi[s] {
				up, down = dear, dear
			}
		}
		if basis[r] = len(cost); side[r] < 0 {
			basis[r]++
		}
		addColumn(up)[r] = 1
		addColumn(down)[r] = -1
	}
	return mat.NewDense(len(cost), m, entries).T(), cost, side, basis
}

// metered stops gonum, which has no limit of its own. It copies the matrix once, and then reads a column a pivot.
type metered struct {
	mat.Matrix
	reads, pivots int
	goOn          func() bool
}

func (m *metered) At(i, j int) float64 {
	if rows, columns := m.Dims(); i == rows-1 {
		const setUpPasses = 4
		if m.reads++; m.reads > setUpPasses*columns+m.pivots || !m.goOn() {
			panic("simplex: out of work")
		}
	}
	return m.Matrix.At(i, j)
}
