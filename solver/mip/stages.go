package mip

import (
	"cmp"
	"math"
	"slices"
)

const (
	// maxStages bounds the depth of an enumeration. A node with more units than that is left to the LP.
	maxStages = 400
	// lpValueGrades is how finely options are ordered by their LP values. Those in one grade go by reduced cost.
	lpValueGrades = 4
	// The charges for looking at a row of the domain, and for a coefficient of a stage.
	selectRowWork = 4
	tabulateWork  = 3
)

// stage is one choice of an enumeration: a unit of a group, or the value of a single variable.
type stage struct {
	// options are the group's free members or, if single, the one variable.
	options []Var
	single  bool
	// continuesGroup is set if the stage before chooses from the same group.
	continuesGroup bool
	// optional allows no unit to be taken.
	optional bool
	// rows are those that some option occurs in, and coefs has len(rows) coefficients for each option.
	rows  []stageRow
	coefs []int64
	// sums, if not nil, lists in order all that this stage and the later ones can add to the objective, but for the
	// variables of many values. Those add some amount within unlisted.
	sums     []int64
	unlisted interval
}

type interval struct {
	least, most int64
}

// stageRow is a row that a stage adds to.
type stageRow struct {
	row int32
	// laterLeast and laterMost are what the later stages can add.
	laterLeast, laterMost int64
	// from and to are what this stage may add, after the choices so far.
	from, to int64
}

// needsUnit reports whether the row would fail if the stage added nothing.
func (r stageRow) needsUnit() bool { return r.from > 0 || r.to < 0 }

// allowedValues gives the values from 0 to width that every row allows a single stage. If there are none, lo > hi.
func (s *stage) allowedValues(width int64) (lo, hi int64) {
	hi = width
	for k, coef := range s.coefs {
		from, to := s.rows[k].from, s.rows[k].to
		if coef < 0 {
			coef, from, to = -coef, -to, -from
		}
		if to < coef*lo || from > coef*hi {
			return 1, 0
		}
		if from > coef*lo {
			lo = (from + coef - 1) / coef
		}
		if to < coef*hi {
			hi = to / coef
		}
	}
	return lo, hi
}

// stageStorage backs the slices of all stages, so that an enumeration seldom allocates.
type stageStorage struct {
	options []Var
	rows    []stageRow
	coefs   []int64
	// rowIndex is tabulate's scratch: where a row stands in the stage's, or 0.
	rowIndex []int32
}

// selectRows numbers the rows that can still break, after those of the objective and the reduced costs.
func (e *enumerator) selectRows() {
	d := e.domain
	e.reduced = zeroed(e.reduced, len(d.lo))
	var reducedAtLower int64
	for _, priced := range e.bound.free {
		e.reduced[priced.v] = priced.reduced
		preferred := priced.hi
		if priced.reduced > 0 {
			preferred = priced.lo
		}
		reducedAtLower += priced.reduced * (d.lo[priced.v] - preferred)
	}

	e.lo = e.lo[:0]
	e.hi = e.hi[:0]
	e.sum = e.sum[:0]
	e.addRow(max(e.bound.least(), d.rows[d.objective].lo), d.cutoff(), d.activity[d.objective].atLower)
	e.addRow(-infinity, e.bound.gap(d.cutoff()), reducedAtLower)
	e.rowNumber = e.rowNumber[:0]
	for i := range d.rows {
		r, a := &d.rows[i], &d.activity[i]
		number := int32(redundantRow)
		if int32(i) == d.objective {
			number = objectiveRow
		} else if a.least < r.lo || a.most > r.hi {
			number = int32(len(e.sum))
			e.addRow(r.lo, r.hi, a.atLower)
		}
		e.rowNumber = append(e.rowNumber, number)
	}
	e.work.enumeration += len(d.lo) + selectRowWork*len(d.rows)
}

func (e *enumerator) addRow(lo, hi, sum int64) {
	e.lo = append(e.lo, lo)
	e.hi = append(e.hi, hi)
	e.sum = append(e.sum, sum)
}

// planStages orders the choices: the Major decisions, the groups' units, and then what follows from those.
// It fails if they are too many.
func (e *enumerator) planStages() bool {
	e.stages = e.stages[:0]
	e.storage.options = e.storage.options[:0]
	planned := make([]bool, len(e.vars.rank))
	e.planSingles(Major, planned)
	for _, g := range e.openGroups(planned) {
		if int64(len(e.stages))+g.units.most > maxStages {
			return false
		}
		for unit := range g.units.most {
			e.stages = append(e.stages, stage{options: g.options, continuesGroup: unit > 0, optional: unit >= g.units.least})
		}
	}
	e.planSingles(Unit, planned)
	e.planSingles(Minor, planned)
	e.planSingles(Derived, planned)
	return len(e.stages) <= maxStages
}

// planSingles adds a stage for each free variable of one rank that has none yet.
func (e *enumerator) planSingles(wanted Rank, planned []bool) {
	store := &e.storage
	for v, rank := range e.vars.rank {
		if rank == wanted && !planned[v] && e.domain.isFree(Var(v)) {
			planned[v] = true
			store.options = append(store.options, Var(v))
			e.stages = append(e.stages, stage{options: store.options[len(store.options)-1:], single: true})
		}
	}
}

// openGroup is a group's free members, and how many units they are still to get.
type openGroup struct {
	options []Var
	units   interval
}

// openGroups lists the groups that have free members, and marks all members as planned. Those with the fewest options
// come first, which keeps the top of the search narrow.
func (e *enumerator) openGroups(planned []bool) (groups []openGroup) {
	d, store := e.domain, &e.storage
	for _, g := range e.vars.groups {
		first := len(store.options)
		var taken int64
		for _, v := range g.members {
			planned[v] = true
			taken += d.lo[v]
			if d.isFree(v) {
				store.options = append(store.options, v)
			}
		}
		if options := store.options[first:]; len(options) > 0 {
			e.sortOptions(options)
			groups = append(groups, openGroup{options, interval{d.lo[g.count] - taken, d.hi[g.count] - taken}})
		}
	}
	slices.SortStableFunc(groups, func(a, b openGroup) int { return cmp.Compare(len(a.options), len(b.options)) })
	return groups
}

// sortOptions puts the LP's own units first, so that the first solutions are near its point.
func (e *enumerator) sortOptions(options []Var) {
	grade := func(v Var) float64 { return math.Round(lpValueGrades * e.lpPoint[v]) }
	slices.SortFunc(options, func(a, b Var) int {
		if order := cmp.Compare(grade(b), grade(a)); order != 0 {
			return order
		}
		return cmp.Compare(e.reduced[a], e.reduced[b])
	})
}

// measureStages tabulates each stage, last first, with what the later ones can add to its rows. It reports whether
// every row can hold.
func (e *enumerator) measureStages() bool {
	store := &e.storage
	store.rowIndex = zeroed(store.rowIndex, len(e.sum))
	store.rows = store.rows[:0]
	store.coefs = store.coefs[:0]
	later := make([]interval, len(e.sum))
	for i := len(e.stages) - 1; i >= 0; i-- {
		s := &e.stages[i]
		e.tabulate(s)
		width := e.domain.width(s.options[0])
		for k := range s.rows {
			r := &s.rows[k]
			total, own := &later[r.row], s.reach(k, width)
			r.laterLeast = total.least
			r.laterMost = total.most
			// No row's sum passes maxMagnitude, so clamping beyond that rules nothing out.
			total.least = max(total.least+own.least, -overflowed)
			total.most = min(total.most+own.most, overflowed)
		}
		e.work.enumeration += tabulateWork * len(s.coefs)
	}
	for row, sum := range e.sum {
		if sum+later[row].most < e.lo[row] || sum+later[row].least > e.hi[row] {
			return false
		}
	}
	return true
}

// reach is what a stage can add to the kth of its rows. Width is the range of its variable, if it is single.
func (s *stage) reach(k int, width int64) interval {
	least, most := s.coefs[k], s.coefs[k]
	for at := k + len(s.rows); at < len(s.coefs); at += len(s.rows) {
		least = min(least, s.coefs[at])
		most = max(most, s.coefs[at])
	}
	if s.single {
		least *= width
		most *= width
	}
	if s.single || s.optional {
		return interval{min(least, 0), max(most, 0)}
	}
	return interval{least, most}
}

// tabulate lists the rows that a stage's options occur in, with their coefficients.
func (e *enumerator) tabulate(s *stage) {
	columns, store := e.domain.columns, &e.storage
	first := len(store.rows)
	store.rows = append(store.rows, stageRow{row: objectiveRow}, stageRow{row: reducedCostRow})
	for _, v := range s.options {
		for _, o := range columns[v] {
			if row := e.rowNumber[o.row]; row > reducedCostRow && store.rowIndex[row] == 0 {
				store.rowIndex[row] = int32(len(store.rows) - first)
				store.rows = append(store.rows, stageRow{row: row})
			}
		}
	}
	s.rows = store.rows[first:]

	first = len(store.coefs)
	store.coefs = append(store.coefs, make([]int64, len(s.rows)*len(s.options))...)
	s.coefs = store.coefs[first:]
	for option, v := range s.options {
		coefs := s.coefs[option*len(s.rows):]
		coefs[reducedCostRow] = e.reduced[v]
		for _, o := range columns[v] {
			if row := e.rowNumber[o.row]; row != redundantRow {
				coefs[store.rowIndex[row]] = o.coef
			}
		}
	}
	for _, r := range s.rows {
		store.rowIndex[r.row] = 0
	}
}
