package colgen

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

const (
	// negligible is the part of a unit of the objective that is not worth another round.
	negligible = 1e-3
	// costTolerance and valueTolerance are above the rounding errors of the simplex, in a cost and in a column's value.
	costTolerance  = 1e-8
	valueTolerance = 1e-6
)

// duals are the solution's, in units of the objective.
func (m *Master) duals() dual.Values {
	duals := dual.Zero(m.trip)
	for k, row := range m.limitRow {
		if row != none {
			duals.Limits[k] = max(0, -m.lp.Multiplier(row)*m.unit/float64(m.trip.Measures[k].Largest))
		}
	}
	for activity, row := range m.activityRow {
		duals.Activities[activity] = -m.lp.Multiplier(row) * m.unit
	}
	return duals
}

// costJustUnder turns a value of the program into a reduced cost a little below it, so that pricing does not find the
// master's own columns again. It is not ok if that is no cost of any plan.
func (m *Master) costJustUnder(value float64, costs *dual.Costs) (cost int64, ok bool) {
	margin := max(negligible, m.unit*costTolerance)
	return solver.Whole((value*m.unit-margin)*float64(costs.Scale), infinity/2)
}

// arcs lists those that have a column, in order, so that nothing depends on the order of a map.
func (m *Master) arcs() []int32 { return slices.Sorted(maps.Keys(m.arcColumn)) }

func (m *Master) flowOn(arc int32) float64 { return m.lp.Value(m.arcColumn[arc]) }

// usedSubproblems lists those of the arcs that the solution takes.
func (m *Master) usedSubproblems() (used []int32) {
	for arc, column := range m.arcColumn {
		if m.lp.Value(column) > valueTolerance {
			used = append(used, m.trip.Arcs[arc].Subproblem)
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// heaviestPath follows the arcs that the solution takes most. It is nil if those lead nowhere.
func (m *Master) heaviestPath() (path []int32) {
	arcs := m.arcs()
	for at := int32(compiled.Source); at != m.trip.Sink(); {
		leaving := slices.DeleteFunc(slices.Clone(arcs), func(arc int32) bool { return m.trip.Arcs[arc].From != at })
		if len(leaving) == 0 {
			return nil
		}
		heaviest := slices.MaxFunc(leaving, func(a, b int32) int { return cmp.Compare(m.flowOn(a), m.flowOn(b)) })
		path = append(path, heaviest)
		at = m.trip.Arcs[heaviest].To
	}
	return path
}

// ColumnsWithin lists those whose reduced cost is at most so many units of the objective.
func (m *Master) ColumnsWithin(gap float64) (columns route.Columns) {
	isWithin := func(column int) bool { return m.lp.Reduced(column)*m.unit <= gap+negligible }
	for _, arc := range m.arcs() {
		if isWithin(m.arcColumn[arc]) {
			columns.Arcs = append(columns.Arcs, arc)
		}
	}
	for k, stint := range m.stints {
		if isWithin(m.stintColumn[k]) {
			columns.Stints = append(columns.Stints, stint)
		}
	}
	return columns
}

// Shares gives how much of the solution passes each anchor, and visits each activity.
func (m *Master) Shares() (anchors, activities []float64) {
	anchors = make([]float64, len(m.trip.Anchors))
	for _, arc := range m.arcs() {
		anchors[m.trip.AnchorOf[m.trip.Arcs[arc].To]] += m.flowOn(arc)
	}
	activities = make([]float64, len(m.trip.Activities))
	for k, stint := range m.stints {
		for activity := range stint.Activities {
			activities[activity] += m.lp.Value(m.stintColumn[k])
		}
	}
	return anchors, activities
}
