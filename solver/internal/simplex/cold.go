package simplex

import (
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// SolveCold has gonum find multipliers from scratch, and leaves them in Y. It shares no state with the warm method,
// so it serves where that stalls, and a degenerate program gets other multipliers from it.
//
// gonum returns no duals, so it is given the dual program: for each free variable j, Σ a_ij y_i + s_j − t_j = c_j,
// where y_i has a column for each sign. The s and t give a feasible basis. goOn is asked about once a pivot.
func (p *LP) SolveCold(goOn func() bool) (ok bool) {
	m := len(p.rows)
	var free []int
	atLow := make([]float64, m)
	for j := range p.n {
		if p.Lo[j] < p.Hi[j] {
			free = append(free, j)
		}
		for _, e := range p.columns[j] {
			atLow[e.Index] += e.Value * p.Lo[j]
		}
	}
	if len(free) == 0 {
		return false
	}
	rows := p.rowsWith(free)
	n, k := len(free), len(rows)
	a := mat.NewDense(n, 2*k+2*n, nil)
	cost, side, basis := make([]float64, 2*k+2*n), make([]float64, n), make([]int, n)
	for i, c := range rows {
		cost[2*c], cost[2*c+1] = atLow[i]-p.Lo[p.n+int(i)], p.Hi[p.n+int(i)]-atLow[i]
	}
	for r, j := range free {
		for _, e := range p.columns[j] {
			a.Set(r, 2*rows[e.Index], e.Value)
			a.Set(r, 2*rows[e.Index]+1, -e.Value)
		}
		s, t := 2*k+2*r, 2*k+2*r+1
		a.Set(r, s, 1)
		a.Set(r, t, -1)
		cost[t], side[r], basis[r] = p.Hi[j]-p.Lo[j], p.cost[j], s
		if side[r] < 0 {
			basis[r] = t
		}
	}

	// gonum panics on a basis that it dislikes, and a panic is the only way to stop it.
	defer func() { ok = recover() == nil && ok }()
	_, x, err := lp.Simplex(cost, &metered{Matrix: a, pivots: 30 * n, goOn: goOn}, side, 1e-9, basis)
	if err != nil {
		return false
	}
	clear(p.Y)
	for i, c := range rows {
		p.Y[i] = x[2*c] - x[2*c+1]
	}
	return true
}

// rowsWith numbers the rows in which the variables occur. gonum refuses a column of zeros.
func (p *LP) rowsWith(variables []int) map[int32]int {
	rows := map[int32]int{}
	for _, j := range variables {
		for _, e := range p.columns[j] {
			if _, seen := rows[e.Index]; !seen {
				rows[e.Index] = len(rows)
			}
		}
	}
	return rows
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
