package solver

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver/internal/simplex"
)

// Master is the linear program of column generation: its rows and columns grow between solves.
// It works in floats, scaled to about 1, so its multipliers only suggest prices for an exact bound.
//
// Prices are stabilised by boxes, as in the boxstep method (Marsten, Hogan and Blankenship, 1975).
type Master struct {
	lp    *simplex.LP
	sides []boxSide
	// charged is the work that a meter has been told of.
	charged int
}

// boxSide is a column that keeps a row's price from passing some price, by letting the row be broken at that.
type boxSide struct {
	column int
	// sign is 1 for the upper side. step is how far it moves next.
	sign, price, step float64
	// floor is a price that the row keeps to by itself.
	floor float64
}

// Coefficient is a column's entry in a row.
type Coefficient = simplex.Entry

const (
	// columnLimit stands for no upper bound. The simplex needs a finite one, and values are about 1.
	columnLimit = 256
	// A price of 0 makes many columns tie, so a side nears it by halves until it is within 1/smallPriceShare of a step.
	smallPriceShare = 16
	// inUse is the value above which a side's column is more than the simplex's noise.
	inUse = 10 * simplex.Tolerance
	// workPerStep makes a step of the meter about a microsecond.
	workPerStep = 1024
	// maxRestarts bounds the solves after a stall. Each goes on from the last basis, with a new inverse.
	maxRestarts = 20
	// maxRefusals is how often the program has to seem infeasible. Its boxes let it break most rows, so that is mostly
	// the work of a tiny pivot, which a new inverse undoes.
	maxRefusals = 3
)

// NewMaster makes an empty program.
func NewMaster() *Master { return &Master{lp: simplex.New(nil)} }

// Equal adds the row sum = value. Columns added later make up the sum.
func (m *Master) Equal(value float64) (row int32) {
	m.lp.AddRow(nil, value, value)
	return int32(len(m.lp.Y) - 1)
}

// Boxed adds the row sum ≤ value or, if it is exact, sum = value. Its price, which is minus its multiplier, stays
// within width of centre, as the row can be broken at those prices. That keeps prices from swinging wildly while the
// program has few columns.
func (m *Master) Boxed(value float64, exact bool, centre, width float64) (row int32) {
	row = m.Equal(value)
	floor := 0.0
	if exact {
		floor = math.Inf(-1)
	}
	for _, sign := range []float64{1, -1} {
		s := boxSide{sign: sign, price: max(floor, centre+sign*width), step: width, floor: floor}
		s.column = m.Add(sign*s.price, []Coefficient{{Index: row, Value: -sign}})
		m.sides = append(m.sides, s)
	}
	return row
}

// Add adds a column, whose rows must differ.
func (m *Master) Add(cost float64, entries []Coefficient) (column int) {
	return m.lp.AddColumn(cost, columnLimit, entries)
}

// Require holds a column at 1 or more.
func (m *Master) Require(column int) { m.lp.Lo[column] = 1 }

// Widen moves out the sides of the boxes that hold a price back, and reports whether there were any.
func (m *Master) Widen(factor float64) (widened bool) {
	for k := range m.sides {
		s := &m.sides[k]
		if !m.holdsBack(*s) {
			continue
		}
		least := s.floor
		if s.floor == 0 && s.price > s.step/smallPriceShare {
			least = s.price / 2
		}
		s.price = max(least, s.price+s.sign*s.step*(factor-1))
		s.step *= factor
		m.lp.SetCost(s.column, s.sign*s.price)
		widened = true
	}
	return widened
}

// IsHeldBack reports whether some box does. If none does, the solution keeps all rows.
func (m *Master) IsHeldBack() bool { return slices.ContainsFunc(m.sides, m.holdsBack) }

func (m *Master) holdsBack(s boxSide) bool {
	return m.lp.X[s.column] > inUse && s.price > s.floor
}

// Solve reports whether it has reached the optimum.
func (m *Master) Solve(meter *Meter) bool {
	goOn := func() bool {
		steps := (m.lp.Work - m.charged) / workPerStep
		m.charged += steps * workPerStep
		return meter.Spend(steps)
	}
	refusals := 0
	for restarts := 0; restarts < maxRestarts && refusals < maxRefusals && goOn(); restarts++ {
		switch m.lp.Solve(math.Inf(1), goOn) {
		case simplex.Optimal:
			return true
		case simplex.Infeasible:
			refusals++
			m.lp.Refactor()
		case simplex.Stalled, simplex.CutOff:
		}
	}
	return false
}

// Value is a column's in the solution.
func (m *Master) Value(column int) float64 { return m.lp.X[column] }

// Multiplier is how the optimum changes with a row's side.
func (m *Master) Multiplier(row int32) float64 { return m.lp.Y[row] }

// Reduced is a column's cost, less what the multipliers pay for it.
func (m *Master) Reduced(column int) float64 { return m.lp.Reduced(column) }

// Optimum is the solution's cost.
func (m *Master) Optimum() float64 { return m.lp.Objective() }
