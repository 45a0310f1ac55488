package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// never is later, and larger, than any value. A few of it can be added up.
const never = math.MaxInt64 / 8

// anywhere is the site of an activity that happens where the one before it was, and of an end without a place.
const anywhere = -1

// problem is a task in whole numbers. Times are in the units of model.Time.
type problem struct {
	task *model.Task
	// pad is added to every leg. It is the buffer that a plan must have.
	pad int64
	// Places are numbered so that the sites come first: those where a plan can start, end or do something.
	places     paths.Places
	sites      int
	start, end int32
	activities []activity
	// required and each other set of activities has this many words.
	words    int
	required set
	// linked lists the activities that others come after, and gaps those that must wait some time after another.
	linked, gaps []int32

	measures []measure
	// terms is how many of the measures are the objective's. The rest are limits.
	terms int
	// finish is the index of that term, or -1. It is no sum, and has no weights.
	finish     int
	lateFinish bool

	paths.Table
	// deadline is end.by or, without one, a time that no plan needs to pass.
	deadline int64
	// lastFinish is a time after which no plan can end, where finish is maximized.
	lastFinish int64
}

type activity struct {
	site     int32
	duration int64
	// slots are the ranges in which it may start, sorted and apart.
	slots   []slot
	weights []int64
	// before and after are the links to it and from it.
	before, after []link
	// gap is its index in problem.gaps, or -1.
	gap int
}

type slot struct{ first, last int64 }

type link struct {
	other int32
	gap   int64
}

// measure is a sum over a plan's activities and legs, to be made small or kept under a limit.
type measure struct {
	name model.TermName
	// Weights are in multiples of unit, which is a model.Number and negative for a term that is maximized.
	unit  int64
	limit int64
	// grows is set if no weight is negative.
	grows bool
}

// compile gives nil if the meter stops it.
func compile(task *model.Task, terms []model.Term, pad model.Duration, arrived bool, meter *solver.Meter) (*problem, error) {
	n := len(task.Activities)
	p := &problem{task: task, pad: int64(pad), places: make(paths.Places, n+2), words: n/64 + 1, finish: -1, deadline: never}
	if task.End.By != nil {
		p.deadline = int64(*task.End.By)
	}
	p.start, p.end = p.places.Of(task.Start.At), p.places.Of(task.End.At)
	first := p.start
	if arrived { // a site that no leg leaves, not even one that leads back to the same place
		p.start = p.places.Of("\x00")
	}
	p.compileActivities()
	p.sites = len(p.places)
	p.compileMeasures(terms)
	if err := p.findWays(meter); err != nil || meter.Stopped() {
		return nil, err
	}
	if arrived {
		p.Join(p.start, first)
	}
	return p, p.limitSums()
}

func (p *problem) compileActivities() {
	all := p.task.Activities
	p.activities, p.required = make([]activity, len(all)), make(set, p.words)
	index := make(map[string]int32, len(all))
	for i := range all {
		index[all[i].ID] = int32(i)
	}
	for i := range all {
		from, a := &all[i], &p.activities[i]
		a.site, a.duration, a.gap = p.places.Of(from.At), int64(from.Minutes.Or(0)), -1
		a.slots = slotsOf(from)
		if _, soft := p.softWeight(from); !from.Optional && !soft {
			p.required.add(int32(i))
		}
		for _, l := range from.After {
			other := &p.activities[index[l.Activity]]
			a.before = append(a.before, link{index[l.Activity], int64(l.MinGap)})
			if other.after = append(other.after, link{int32(i), int64(l.MinGap)}); len(other.after) == 1 {
				p.linked = append(p.linked, index[l.Activity])
			}
			if l.MinGap > 0 && a.gap < 0 {
				a.gap, p.gaps = len(p.gaps), append(p.gaps, int32(i))
			}
		}
	}
	// What a required activity comes after is required too.
	var require func(i int32)
	require = func(i int32) {
		for _, l := range p.activities[i].before {
			if !p.required.has(l.other) {
				p.required.add(l.other)
				require(l.other)
			}
		}
	}
	for i := range slices.Clone(p.required).all {
		require(i)
	}
}

// slotsOf assumes the least length: staying longer never helps, as waiting is free.
func slotsOf(a *model.Activity) (slots []slot) {
	if a.Minutes.IsUnknown() {
		return nil
	}
	duration := int64(a.Minutes.Or(0))
	for _, w := range a.Windows.Or([]model.Window{{Close: never}}) {
		s := slot{int64(w.Open), int64(w.Close) - duration}
		if a.FinishBy != nil {
			s.last = min(s.last, int64(*a.FinishBy)-duration)
		}
		if a.Start != nil {
			first, last := a.Starts()
			s = slot{max(s.first, int64(first)), min(s.last, int64(last))}
		}
		if s.first <= s.last {
			slots = append(slots, s)
		}
	}
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.first, b.first) })
	merged := slots[:min(1, len(slots))]
	for _, s := range slots[len(merged):] {
		if last := &merged[len(merged)-1]; s.first <= last.last {
			last.last = max(last.last, s.last)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// firstStart is the earliest start from ready on, or never.
func (a *activity) firstStart(ready int64) int64 {
	for _, s := range a.slots {
		if ready <= s.last {
			return max(ready, s.first)
		}
	}
	return never
}

// lastStart is the latest start up to limit, or -never.
func (a *activity) lastStart(limit int64) int64 {
	for i := len(a.slots) - 1; i >= 0; i-- {
		if s := a.slots[i]; s.first <= limit {
			return min(limit, s.last)
		}
	}
	return -never
}

// limitSums bounds the time where the task does not, and refuses sums that could overflow.
func (p *problem) limitSums() error {
	var longest, opens, busy int64
	largest := make([]int64, len(p.measures))
	for _, w := range p.Ways {
		longest = max(longest, w.Time)
		for m, weight := range w.Weights {
			largest[m] = max(largest[m], weight, -weight)
		}
	}
	steps := int64(len(p.activities) + 1)
	sums := make([]float64, len(p.measures))
	for i := range p.activities {
		a := &p.activities[i]
		if len(a.slots) > 0 {
			opens = max(opens, a.slots[len(a.slots)-1].first)
		}
		var gap int64
		for _, l := range a.before {
			gap = max(gap, l.gap)
		}
		busy += a.duration + gap
		for m, weight := range a.weights {
			sums[m] += math.Abs(float64(weight))
		}
	}
	for m, sum := range sums {
		if (sum+float64(steps)*float64(largest[m]))*math.Abs(float64(p.measures[m].unit)) > float64(model.MaxTotal.Number()) {
			return paths.ErrTooLarge
		}
	}
	if float64(steps)*float64(longest) > never/16 {
		return paths.ErrTooLarge
	}
	if p.lateFinish {
		p.lastFinish = int64(p.task.Start.Time)
		for i := range p.activities {
			if a := &p.activities[i]; len(a.slots) > 0 {
				_, most := p.task.Activities[i].Lengths()
				p.lastFinish = max(p.lastFinish, a.slots[len(a.slots)-1].last+int64(most))
			}
		}
		if p.task.End.By != nil {
			p.lastFinish = p.deadline
		}
	}
	// Once every window has opened, a plan that never waits without cause is done within all its steps' lengths.
	p.deadline = min(p.deadline, max(opens, int64(p.task.Start.Time))+busy+steps*longest)
	return nil
}
