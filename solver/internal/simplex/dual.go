package simplex

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Status is how a solve ended.
type Status int

// The ends of a solve.
const (
	// Optimal leaves the solution in X and its multipliers in Y.
	Optimal Status = iota
	// CutOff leaves multipliers in Y whose bound seems to pass the cutoff.
	CutOff
	// Infeasible leaves a ray in Y.
	Infeasible
	// Stalled leaves nothing of use.
	Stalled
)

// The tolerances suit a program that is scaled to about 1.
const (
	// Tolerance is how far a solution may break a bound.
	Tolerance = 1e-9
	// dualTolerance is the size under which a reduced cost, or the difference of two dual steps, counts as 0.
	dualTolerance = 1e-12
	// pivotTolerance is the least entry to pivot on. Dividing by a smaller one would blow up the rounding errors.
	pivotTolerance = 1e-9
)

const (
	// refactorEvery is how many pivots' rounding errors the inverse may gather.
	refactorEvery = 400
	// A solve needs about a pivot for each row. One that takes minPivots and pivotsPerRow for each is taken to cycle.
	minPivots    = 100
	pivotsPerRow = 20
	// candidateWork is the charge for a candidate of the ratio test, beyond its column.
	candidateWork = 4
	// loopWork is what a short loop costs beyond its entries.
	loopWork = 2
)

// Solve runs the dual simplex method, with steepest-edge pricing (Forrest and Goldfarb, 1992) and the bound-flipping
// ratio test, both as in Koberstein's thesis (2005). It gives up when goOn says so.
func (lp *LP) Solve(cutoff float64, goOn func() bool) Status {
	if lp.pivots > refactorEvery {
		lp.Refactor()
	}
	objective := lp.start()
	for range minPivots + pivotsPerRow*len(lp.rows) {
		p, excess := lp.leaving()
		if p < 0 {
			return Optimal
		}
		if objective > cutoff {
			return CutOff
		}
		row := lp.inverse.rowAt(p)
		gain, ok := lp.pivot(p, row, excess)
		if !ok {
			clear(lp.Y)
			addScaled(lp.Y, math.Copysign(1, excess), row)
			return Infeasible
		}
		objective += gain
		if math.IsNaN(objective) || !goOn() {
			break
		}
	}
	lp.pivots = refactorEvery + 1 // the next solve begins with a new inverse
	return Stalled
}

// Price sets Y to the multipliers that the present basis has for some costs of the variables.
func (lp *LP) Price(cost []float64) {
	for p, j := range lp.basic {
		lp.column[p] = 0
		if int(j) < lp.n {
			lp.column[p] = cost[j]
		}
	}
	for i, column := range lp.inverse.columns {
		lp.Y[i] = floats.Dot(lp.column, column)
	}
	lp.Work += len(lp.Y) * len(lp.Y) / denseSpeedUp
}

// start makes the basis dual feasible under the present bounds, and gives its objective.
func (lp *LP) start() (objective float64) {
	lp.Price(lp.cost)
	clear(lp.shift)
	lp.movable = lp.movable[:0]
	lp.movableEntries = 0
	for j, column := range lp.columns {
		if lp.position[j] >= 0 {
			continue
		}
		x := lp.Lo[j]
		if x < lp.Hi[j] {
			lp.movable = append(lp.movable, int32(j))
			lp.reduced[j] = lp.cost[j] - sparseDot(column, lp.Y)
			// With a reduced cost of 0 either bound will do, and staying saves pivots.
			if lp.reduced[j] < -dualTolerance || (lp.reduced[j] < dualTolerance && lp.X[j] == lp.Hi[j]) {
				x = lp.Hi[j]
			}
			lp.movableEntries += len(column) + loopWork
		}
		lp.X[j] = x
		if x != 0 {
			objective += lp.cost[j] * x
			lp.move(int32(j), x)
		}
	}
	for _, j := range lp.basic {
		lp.X[j] = 0
	}
	lp.followShift()
	for _, j := range lp.basic {
		objective += lp.cost[j] * lp.X[j]
	}
	lp.Work += len(lp.columns) + lp.movableEntries
	return objective
}

// followShift moves the basic variables so that the rows hold again after lp.shift.
func (lp *LP) followShift() {
	clear(lp.column)
	for i, by := range lp.shift {
		if by != 0 {
			lp.inverse.addColumn(lp.column, i, by)
		}
	}
	for p, j := range lp.basic {
		lp.X[j] -= lp.column[p]
	}
	lp.Work += 2 * len(lp.basic)
}

// move adds a change of variable j to lp.shift.
func (lp *LP) move(j int32, by float64) {
	for _, e := range lp.columns[j] {
		lp.shift[e.Index] += e.Value * by
	}
}

// leaving picks the position whose variable is furthest out of bounds for the length of its edge, or -1.
// Excess is negative below Lo.
func (lp *LP) leaving() (position int, excess float64) {
	position = -1
	best := 0.0
	for p, j := range lp.basic {
		out := lp.X[j] - lp.Hi[j]
		if out <= Tolerance {
			out = lp.X[j] - lp.Lo[j]
			if out >= -Tolerance {
				continue
			}
		}
		score := out * out / lp.inverse.weight(p)
		if score > best {
			position, excess, best = p, out, score
		}
	}
	lp.Work += len(lp.basic)
	return position, excess
}

// breakpoint is the dual step at which a movable variable's reduced cost reaches 0.
type breakpoint struct {
	// slot is the variable's place in movable, and size that of its entry in the pivot row.
	slot       int32
	step, size float64
}

// pivot takes the variable at position p, whose row of the inverse is given, to its bound.
// It fails if no move of the others can.
func (lp *LP) pivot(p int, row []Entry, excess float64) (gain float64, ok bool) {
	sign := math.Copysign(1, excess)
	points := lp.findBreakpoints(row, sign)
	chosen, gain := lp.ratioTest(points, math.Abs(excess))
	if chosen < 0 {
		return 0, false
	}
	lp.flip(points[:chosen])

	// The dual step.
	slot, step := points[chosen].slot, points[chosen].step
	entering, leaving := lp.movable[slot], lp.basic[p]
	for _, j := range lp.movable {
		lp.reduced[j] -= step * lp.alpha[j]
	}
	addScaled(lp.Y, sign*step, row)
	lp.reduced[leaving] = -sign * step

	// The primal step.
	bound := lp.Lo[leaving]
	if excess > 0 {
		bound = lp.Hi[leaving]
	}
	lp.inverse.timesSparse(lp.column, lp.columns[entering])
	by := (lp.X[leaving] - bound) / lp.column[p]
	for q, j := range lp.basic {
		lp.X[j] -= by * lp.column[q]
	}
	lp.X[entering] += by
	lp.X[leaving] = bound
	lp.exchange(p, row, entering)
	lp.movable[slot] = leaving
	if lp.Lo[leaving] == lp.Hi[leaving] {
		last := len(lp.movable) - 1
		lp.movable[slot] = lp.movable[last]
		lp.movable = lp.movable[:last]
	}
	return gain, true
}

// findBreakpoints works out a pivot row, and lists the variables whose move off their bound would lessen its excess,
// which has the given sign.
func (lp *LP) findBreakpoints(row []Entry, sign float64) []breakpoint {
	lp.priceRow(row, sign)
	points := lp.breakpoints[:0]
	for slot, j := range lp.movable {
		alpha := lp.alpha[j]
		size := math.Abs(alpha)
		if size > pivotTolerance && (alpha > 0) == (lp.X[j] == lp.Lo[j]) {
			step := lp.reduced[j] / alpha
			if step < 0 {
				step = 0
			}
			points = append(points, breakpoint{int32(slot), step, size})
		}
	}
	lp.Work += candidateWork * len(lp.movable)
	lp.breakpoints = points
	return points
}

// priceRow sets alpha for the movable variables, by rows or by columns, whichever has fewer entries. The rows are few,
// but deep in a tree most of their variables are fixed.
func (lp *LP) priceRow(row []Entry, sign float64) {
	byRows := len(lp.alpha) / denseSpeedUp
	for _, e := range row {
		byRows += len(lp.rows[e.Index])
	}
	if byRows < lp.movableEntries {
		clear(lp.alpha)
		for _, e := range row {
			addScaled(lp.alpha, sign*e.Value, lp.rows[e.Index])
			lp.alpha[lp.n+int(e.Index)] = -sign * e.Value
		}
		lp.Work += byRows
		return
	}
	clear(lp.shift)
	addScaled(lp.shift, sign, row)
	for _, j := range lp.movable {
		lp.alpha[j] = sparseDot(lp.columns[j], lp.shift)
	}
	lp.Work += lp.movableEntries
}

// ratioTest passes breakpoints in order while flipping their variables leaves some excess. It sorts those to the
// front, and returns the index of the next, which enters; or -1.
func (lp *LP) ratioTest(points []breakpoint, excess float64) (chosen int, gain float64) {
	reached := 0.0
	for k := range points {
		next := k
		for i := k + 1; i < len(points); i++ {
			// Among ties, a large pivot is the sound one.
			later := points[i].step - points[next].step
			if later < -dualTolerance || (later < dualTolerance && points[i].size > points[next].size) {
				next = i
			}
		}
		lp.Work += len(points) - k
		points[k], points[next] = points[next], points[k]
		gain += excess * (points[k].step - reached)
		reached = points[k].step
		j := lp.movable[points[k].slot]
		excess -= points[k].size * (lp.Hi[j] - lp.Lo[j])
		if excess <= Tolerance {
			return k, gain
		}
	}
	return -1, 0
}

// flip moves variables to their other bound.
func (lp *LP) flip(points []breakpoint) {
	if len(points) == 0 {
		return
	}
	clear(lp.shift)
	for _, point := range points {
		j := lp.movable[point.slot]
		to := lp.Lo[j]
		if lp.X[j] == to {
			to = lp.Hi[j]
		}
		lp.move(j, to-lp.X[j])
		lp.X[j] = to
	}
	lp.followShift()
}
