package trips

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// linearProgram is a *solver.Master. Tests put one that lies in its place, to show that no float decides.
type linearProgram interface {
	Equal(value float64) (row int32)
	Boxed(value float64, exact bool, centre, width float64) (row int32)
	Add(cost float64, entries []solver.Coefficient) (column int)
	Widen(factor float64) (widened bool)
	IsHeldBack() bool
	Solve(meter *solver.Meter) (optimal bool)
	Value(column int) float64
	Multiplier(row int32) float64
	Reduced(column int) float64
	Optimum() float64
}

// master is the linear program over the arcs and the stints found so far. Its multipliers are the prices under which
// the bound is highest, once no path is cheaper than its optimum. Each frame has as many stints as arcs, so days that
// are alike share their columns.
type master struct {
	*problem
	lp   linearProgram
	goal *goal
	// unit is the objective that counts as 1.
	unit float64
	// The prices start within width of the centre, or within spread times it, as wild ones make weak tables.
	centre        multipliers
	width, spread float64

	// The rows are made as they are needed.
	stateRow, frameRow, visitRow map[int32]int32
	limitRow                     []int32
	arcColumn                    map[int32]int
	stints                       []*stint
	stintColumn                  []int
	// seen has a hash of each stint. A collision only costs a column.
	seen map[uint64]bool
}

func (p *problem) newMaster(lp linearProgram, g *goal, centre multipliers, spread float64) *master {
	m := &master{
		problem: p, lp: lp, centre: centre, spread: spread, goal: g, unit: float64(p.all[g.objective].largest), limitRow: slices.Repeat([]int32{none}, len(p.all)),
		stateRow: map[int32]int32{}, frameRow: map[int32]int32{}, visitRow: map[int32]int32{}, arcColumn: map[int32]int{}, seen: map[uint64]bool{},
	}
	m.stateRow[0] = m.lp.Equal(1)
	usual := p.usualWeights()
	m.width = spread * usual[g.objective] / m.unit
	for k, limit := range g.limits {
		if largest := float64(p.all[k].largest); limit < p.all[k].most {
			m.limitRow[k] = m.lp.Boxed(float64(limit)/largest, false, centre.limits[k]/m.unit*largest, max(m.width/usual[k], centre.limits[k]/m.unit*spread)*largest)
		}
	}
	for i, chosen := range g.choices {
		if chosen == must || chosen == maybe && centre.visits[i] > 0 {
			m.rowOfVisit(int32(i))
		}
	}
	return m
}

func (m *master) rowOfVisit(activity int32) int32 {
	row, made := m.visitRow[activity]
	if !made {
		centre := m.centre.visits[activity] / m.unit
		row = m.lp.Boxed(1, m.goal.choices[activity] == must, centre, max(m.width, math.Abs(centre)*m.spread))
		m.visitRow[activity] = row
	}
	return row
}

// usualWeights gives the size of what a step adds to each measure, where it adds anything.
func (p *problem) usualWeights() []float64 {
	usual := make([]float64, len(p.all))
	for k := range usual {
		var sum, count float64
		for i := range p.activities {
			if weight := p.activities[i].weights[k]; weight != 0 {
				sum, count = sum+math.Abs(float64(weight)), count+1
			}
		}
		if usual[k] = sum / count; count == 0 {
			usual[k] = max(1, float64(p.all[k].largest)/16)
		}
	}
	return usual
}

func (m *master) balance(rows map[int32]int32, key int32) int32 {
	row, made := rows[key]
	if !made {
		row = m.lp.Equal(0)
		rows[key] = row
	}
	return row
}

func (m *master) column(sums []int64, entries []solver.Coefficient) int {
	cost := 0.0
	for k, sum := range sums {
		if k == m.goal.objective {
			cost = float64(sum) / m.unit
		}
		if row := m.limitRow[k]; row != none && sum != 0 {
			entries = append(entries, solver.Coefficient{Index: row, Value: float64(sum) / float64(m.all[k].largest)})
		}
	}
	return m.lp.Add(cost, entries)
}

// addArc and addStint report whether the column is new.
func (m *master) addArc(index int32) bool {
	if _, has := m.arcColumn[index]; has {
		return false
	}
	a := m.arcs[index]
	entries := []solver.Coefficient{{Index: m.balance(m.frameRow, a.frame), Value: -1}, {Index: m.balance(m.stateRow, a.from), Value: 1}}
	if int(a.to) < len(m.anchorOf)-1 {
		entries = append(entries, solver.Coefficient{Index: m.balance(m.stateRow, a.to), Value: -1})
	}
	m.arcColumn[index] = m.column(m.head(a).weights, entries)
	return true
}

func (m *master) addStint(s *stint) bool {
	hash := scatter(s.frame)
	for activity := range s.activities {
		if hash += scatter(nobody - activity); m.goal.choices[activity] == mustNot {
			return false
		}
	}
	for _, sum := range s.sums {
		hash = hash*31 + uint64(sum)
	}
	if m.seen[hash] {
		return false
	}
	m.seen[hash] = true
	entries := []solver.Coefficient{{Index: m.balance(m.frameRow, s.frame), Value: 1}}
	for activity := range s.activities {
		entries = append(entries, solver.Coefficient{Index: m.rowOfVisit(activity), Value: 1})
	}
	m.stints, m.stintColumn = append(m.stints, s), append(m.stintColumn, m.column(s.sums, entries))
	return true
}

// addPaths adds the cheapest paths that a survey has stints for, if they are under ceiling, and reports whether
// anything was new.
func (m *master) addPaths(s *survey, ceiling int64) (added bool) {
	const most = 12
	s.measure(s.bestPrice)
	price := func(i int32) int64 { return s.through(m.arcs[i], s.bestPrice) }
	cheap := slices.DeleteFunc(slices.Clone(s.arcs), func(i int32) bool { return price(i) >= min(ceiling, never) })
	slices.SortStableFunc(cheap, func(i, j int32) int { return cmp.Compare(price(i), price(j)) })
	for k, paths := 0, 0; k < len(cheap) && paths < most; k++ {
		if _, has := m.arcColumn[cheap[k]]; has && k > 0 {
			continue
		}
		paths++
		for _, i := range s.pathThrough(cheap[k], s.bestPrice) {
			added = m.addArc(i) || added
			for _, stint := range s.best[m.arcs[i].frame] {
				added = m.addStint(stint) || added
			}
		}
	}
	return added
}

func (m *master) multipliers() multipliers {
	found := multipliers{make([]float64, len(m.all)), make([]float64, len(m.activities))}
	for k, row := range m.limitRow {
		if row != none {
			found.limits[k] = max(0, -m.lp.Multiplier(row)*m.unit/float64(m.all[k].largest))
		}
	}
	for activity, row := range m.visitRow {
		found.visits[activity] = -m.lp.Multiplier(row) * m.unit
	}
	return found
}

// slight is the part of a unit of the objective that is not worth another round.
const slight = 1e-3

// priced turns a value of the program into a price, a little below it. It is not ok if that is no price of any plan.
func (m *master) priced(value float64, c *prices) (price int64, ok bool) {
	return solver.Whole((value*m.unit-max(slight, m.unit*1e-8))*float64(c.scale), never/2)
}

// usedFrames lists those of the arcs that the solution takes.
func (m *master) usedFrames() (frames []int32) {
	for i, column := range m.arcColumn {
		if m.lp.Value(column) > whole {
			frames = append(frames, m.arcs[i].frame)
		}
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}

// heaviestPath follows the arcs that the solution takes most.
func (m *master) heaviestPath() (path []int32) {
	arcs := slices.Sorted(maps.Keys(m.arcColumn))
	for at := int32(0); int(at) < len(m.anchorOf)-1; {
		next := slices.DeleteFunc(slices.Clone(arcs), func(i int32) bool { return m.arcs[i].from != at })
		if len(next) == 0 {
			return nil
		}
		best := slices.MaxFunc(next, func(i, j int32) int { return cmp.Compare(m.lp.Value(m.arcColumn[i]), m.lp.Value(m.arcColumn[j])) })
		path, at = append(path, best), m.arcs[best].to
	}
	return path
}

// whole is how near to a whole number a value of the program counts as one.
const whole = 1e-6

// near lists the columns whose reduced cost is at most so many units of the objective.
func (m *master) near(gap float64) (arcs []int32, stints []*stint) {
	for _, i := range slices.Sorted(maps.Keys(m.arcColumn)) {
		if m.lp.Reduced(m.arcColumn[i])*m.unit <= gap+slight {
			arcs = append(arcs, i)
		}
	}
	for k, s := range m.stints {
		if m.lp.Reduced(m.stintColumn[k])*m.unit <= gap+slight {
			stints = append(stints, s)
		}
	}
	return arcs, stints
}

// shares gives how much of the solution passes each anchor, and visits each activity.
func (m *master) shares() (anchors, activities []float64) {
	anchors, activities = make([]float64, len(m.anchors)), make([]float64, len(m.activities))
	for _, i := range slices.Sorted(maps.Keys(m.arcColumn)) {
		anchors[m.anchorOf[m.arcs[i].to]] += m.lp.Value(m.arcColumn[i])
	}
	for k, s := range m.stints {
		for activity := range s.activities {
			activities[activity] += m.lp.Value(m.stintColumn[k])
		}
	}
	return anchors, activities
}
