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

// optimum is in units of the objective.
func (m *Master) optimum() float64 { return m.lp.Optimum() * m.unit }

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

// ColumnsWithin lists those that the solution takes, and those whose reduced cost is at most so many units of the objective.
func (m *Master) ColumnsWithin(gap float64) (columns route.Columns) {
	isWithin := func(column int) bool {
		return m.lp.Value(column) > valueTolerance || m.lp.Reduced(column)*m.unit <= gap+negligible
	}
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

// Indicators gives the solution's value of each.
func (m *Master) Indicators() []float64 {
	values := make([]float64, len(m.indicatorColumn))
	for i, column := range m.indicatorColumn {
		if column != none {
			values[i] = m.lp.Value(column)
		}
	}
	return values
}

// leaveOutStrangers bars the activities that gain nothing and are in no column yet. Those are most of a city's
// restaurants, and a search without them is many times quicker.
func (m *Master) leaveOutStrangers(costs *dual.Costs) {
	for activity, cost := range costs.Activity {
		_, isKnown := m.activityRow[int32(activity)]
		if a := &m.trip.Activities[activity]; !isKnown && cost >= 0 && a.Covers == 0 && !a.LowersTally {
			costs.Activity[activity] = infinity
		}
	}
}

// heaviestFirst orders the indexes of the stints by their values in the solution, and then by their reduced costs.
func (m *Master) heaviestFirst() []int {
	order := make([]int, len(m.stints))
	value, reduced := make([]float64, len(order)), make([]float64, len(order))
	for k, column := range m.stintColumn {
		order[k] = k
		value[k] = m.lp.Value(column)
		reduced[k] = m.lp.Reduced(column)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(value[b], value[a]), cmp.Compare(reduced[a], reduced[b]))
	})
	return order
}

// roundedStints gives each arc of a path a stint of the master's, or nil, so that no activity is done twice.
func (m *Master) roundedStints(path []int32) []*route.Stint {
	chosen := make([]*route.Stint, len(path))
	isDone := make([]bool, len(m.trip.Activities))
	for _, k := range m.heaviestFirst() {
		stint := m.stints[k]
		for place, arc := range path {
			if chosen[place] != nil || m.trip.Arcs[arc].Subproblem != stint.Subproblem || holdsAny(stint, isDone) {
				continue
			}
			chosen[place] = stint
			for activity := range stint.Activities {
				isDone[activity] = true
			}
		}
	}
	return chosen
}

func holdsAny(stint *route.Stint, activities []bool) bool {
	for activity := range stint.Activities {
		if activities[activity] {
			return true
		}
	}
	return false
}
