package colgen

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/dual"
	"github.com/planoracle/planoracle/travel/internal/trips/pricing"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// LP is a *solver.Master. Tests put one that lies in its place, to show that no float decides.
type LP interface {
	Equal(value float64) (row int32)
	Boxed(value float64, exact bool, centre, width float64) (row int32)
	Add(cost float64, entries []solver.Coefficient) (column int)
	Require(column int)
	Widen(factor float64) (widened bool)
	// IsHeldBack reports whether a dual presses against its box, so that the solution may break that dual's row.
	IsHeldBack() bool
	Solve(meter *solver.Meter) (optimal bool)
	Value(column int) float64
	Multiplier(row int32) float64
	Reduced(column int) float64
	Optimum() float64
}

// Master is the restricted master problem. It has a column for each arc and each stint found so far, and these rows:
//   - one unit of flow goes from the source to the sink;
//   - each subproblem has as many stints as arcs, so days that are alike share their columns;
//   - each limit that binds is kept;
//   - each activity is done at most once, or exactly once if it is fixed in;
//   - each indicator, which is a column too, is at most 1.
//
// Each measure is divided by its largest weight, so that the program's numbers are near 1.
type Master struct {
	trip *compiled.Trip
	lp   LP
	goal *dual.Goal
	// unit is the objective that counts as 1.
	unit float64
	// A dual's box is around its centre. It is minWidth wide, or relativeWidth times the centre if that is more.
	centre                  dual.Values
	minWidth, relativeWidth float64

	// These rows are made as they are needed.
	vertexRow, subproblemRow, activityRow map[int32]int32
	// limitRow has that of each measure, or none.
	limitRow    []int32
	arcColumn   map[int32]int
	stints      []*route.Stint
	stintColumn []int
	// indicatorColumn has that of each, or none if it is fixed out.
	indicatorColumn []int
	// seen has the fingerprint of each stint. A collision only costs a column.
	seen map[uint64]bool
	// taken lists the activities of the stints that a dive has required.
	taken []int32
}

func newMaster(trip *compiled.Trip, lp LP, n *Node) *Master {
	m := &Master{
		trip:          trip,
		lp:            lp,
		goal:          &n.Goal,
		unit:          float64(trip.Measures[n.Goal.Objective].Largest),
		centre:        n.Duals,
		relativeWidth: n.BoxWidth,
		vertexRow:     map[int32]int32{},
		subproblemRow: map[int32]int32{},
		activityRow:   map[int32]int32{},
		limitRow:      slices.Repeat([]int32{none}, len(trip.Measures)),
		arcColumn:     map[int32]int{},
		seen:          map[uint64]bool{},
	}
	m.minWidth = m.relativeWidth * usualWeight(trip, n.Goal.Objective) / m.unit
	m.vertexRow[compiled.Source] = lp.Equal(1)
	for k, limit := range n.Goal.Limits {
		if trip.Measures[k].Binds(limit) {
			m.addLimitRow(k, limit)
		}
	}
	for i, fixing := range n.Goal.Fixings {
		if fixing == dual.FixedIn || fixing == dual.Free && m.centre.Activities[i] > 0 {
			m.rowOfActivity(int32(i))
		}
	}
	for i, fixing := range n.Goal.Indicators {
		m.indicatorColumn = append(m.indicatorColumn, m.addIndicator(trip.Indicators[i], fixing))
	}
	return m
}

func (m *Master) addIndicator(in compiled.Indicator, fixing dual.Fixing) (column int) {
	if fixing == dual.FixedOut {
		return none
	}
	atMostOne := solver.Coefficient{Index: m.lp.Equal(1), Value: 1}
	if fixing == dual.Free {
		m.lp.Add(0, []solver.Coefficient{atMostOne})
	}
	sums := make([]int64, len(m.trip.Measures))
	sums[in.Own] = in.OwnWeight
	sums[in.Total] = in.Sign
	return m.addColumn(sums, []solver.Coefficient{atMostOne})
}

// stepsPerLargest guesses at the usual weight of a measure that only rides, nights and tickets add to: the largest is
// often a ticket's, and far above that of a step.
const stepsPerLargest = 16

// usualWeight is the size of what a step adds to a measure, where it adds anything.
func usualWeight(trip *compiled.Trip, measure int) float64 {
	var sum, count float64
	for i := range trip.Activities {
		if weight := trip.Activities[i].Weights[measure]; weight != 0 {
			sum += math.Abs(float64(weight))
			count++
		}
	}
	if count == 0 {
		return max(1, float64(trip.Measures[measure].Largest)/stepsPerLargest)
	}
	return sum / count
}

func (m *Master) addLimitRow(measure int, limit int64) {
	largest := float64(m.trip.Measures[measure].Largest)
	centre := m.centre.Limits[measure] / m.unit
	width := max(m.minWidth/usualWeight(m.trip, measure), centre*m.relativeWidth)
	m.limitRow[measure] = m.lp.Boxed(float64(limit)/largest, false, centre*largest, width*largest)
}

func (m *Master) rowOfActivity(activity int32) int32 {
	row, made := m.activityRow[activity]
	if !made {
		centre := m.centre.Activities[activity] / m.unit
		width := max(m.minWidth, math.Abs(centre)*m.relativeWidth)
		row = m.lp.Boxed(1, m.goal.Fixings[activity] == dual.FixedIn, centre, width)
		m.activityRow[activity] = row
	}
	return row
}

// balanceRow is that of a vertex or of a subproblem.
func (m *Master) balanceRow(rows map[int32]int32, key int32) int32 {
	row, made := rows[key]
	if !made {
		row = m.lp.Equal(0)
		rows[key] = row
	}
	return row
}

// addColumn gives a column its cost and its entries in the limits' rows, beside some others.
func (m *Master) addColumn(sums []int64, entries []solver.Coefficient) int {
	cost := 0.0
	for k, sum := range sums {
		if k == m.goal.Objective {
			cost = float64(sum) / m.unit
		}
		if row := m.limitRow[k]; row != none && sum != 0 {
			entries = append(entries, solver.Coefficient{Index: row, Value: float64(sum) / float64(m.trip.Measures[k].Largest)})
		}
	}
	return m.lp.Add(cost, entries)
}

func (m *Master) hasArc(index int32) bool {
	_, has := m.arcColumn[index]
	return has
}

// addArc reports whether the column is new.
func (m *Master) addArc(index int32) bool {
	if m.hasArc(index) {
		return false
	}
	arc := m.trip.Arcs[index]
	entries := []solver.Coefficient{
		{Index: m.balanceRow(m.subproblemRow, arc.Subproblem), Value: -1},
		{Index: m.balanceRow(m.vertexRow, arc.From), Value: 1},
	}
	if arc.To != m.trip.Sink() {
		entries = append(entries, solver.Coefficient{Index: m.balanceRow(m.vertexRow, arc.To), Value: -1})
	}
	m.arcColumn[index] = m.addColumn(m.trip.Head(arc).Weights, entries)
	return true
}

// addStint reports whether the column is new, and allowed by the goal.
func (m *Master) addStint(stint *route.Stint) bool {
	for activity := range stint.Activities {
		if m.goal.Fixings[activity] == dual.FixedOut {
			return false
		}
	}
	fingerprint := stint.Fingerprint()
	if m.seen[fingerprint] {
		return false
	}
	m.seen[fingerprint] = true
	entries := []solver.Coefficient{{Index: m.balanceRow(m.subproblemRow, stint.Subproblem), Value: 1}}
	for activity := range stint.Activities {
		entries = append(entries, solver.Coefficient{Index: m.rowOfActivity(activity), Value: 1})
	}
	m.stints = append(m.stints, stint)
	m.stintColumn = append(m.stintColumn, m.addColumn(stint.Sums, entries))
	return true
}

// pathsPerRound gives the master a choice of tickets and lodgings, without many rows that it will never use.
const pathsPerRound = 12

// addPaths adds the cheapest paths under a cutoff that a round has stints for, and reports whether anything was new.
func (m *Master) addPaths(round *pricing.Round, cutoff int64) bool {
	before := len(m.arcColumn) + len(m.stints)
	paths := 0
	for path := range round.KnownPaths(cutoff, m.hasArc) {
		for _, arc := range path {
			m.addArc(arc)
			for _, stint := range round.Stints(m.trip.Arcs[arc].Subproblem) {
				m.addStint(stint)
			}
		}
		paths++
		if paths == pathsPerRound {
			break
		}
	}
	return len(m.arcColumn)+len(m.stints) > before
}
