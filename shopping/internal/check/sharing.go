package check

import (
	"encoding/binary"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// sharing gives whole units to some needs, of which one at least has a measure. That is a partition problem, and no
// flow. The search goes depth first through the holdings, and remembers the states that have failed, so it does no more
// than dynamic programming over what the needs have got. Where one need alone accepts each holding, it mostly never turns back.
type sharing struct {
	// flow receives the outcome.
	flow *flow
	// needs are indices of the task's. demands and got have an entry for each of them.
	needs   []int
	demands []demand
	// got stays at the least of a need that has no most.
	got     []int64
	sources []source

	mayLeaveOver bool
	failed       map[string]bool
	goOn         func() bool
	stopped      bool
}

// source is a holding, and the needs that accept it.
type source struct {
	holding int
	units   int64
	takers  []taker
	// hasSink is set if one of those has no most or is elastic, and so takes whatever is left. The last one is then such.
	hasSink bool
}

// taker is a need, by its index in the sharing, at one source.
type taker struct {
	need int
	// amount is what each unit counts, and later what the later sources could add, up to the need's least.
	amount, later int64
	units         int64
	// isElastic is set if one unit waives the need's least, and no number of them adds to what it has got.
	isElastic bool
}

// maxRemembered bounds the numbers in the failed states. Beyond it the search only takes longer.
const maxRemembered = 1 << 21

func (c *cart) newSharing(f *flow, needs []int) *sharing {
	s := &sharing{flow: f, needs: needs, got: make([]int64, len(needs)), goOn: c.goOn}
	sources := make([]source, len(c.holdings))
	for k, n := range needs {
		need := &c.task.Needs[n]
		d := demandOf(need)
		s.demands = append(s.demands, d)
		var later int64
		for _, h := range slices.Backward(f.accepts[n]) {
			from := &sources[h]
			from.holding = h
			from.units = c.holdings[h].units
			amount := amountOf(need, c.holdings[h].product)
			t := taker{need: k, amount: amount, later: later, isElastic: isElastic(need, c.holdings[h].product)}
			at := 0
			if d.most == noMost || t.isElastic {
				at = len(from.takers)
				from.hasSink = true
			}
			from.takers = slices.Insert(from.takers, at, t)
			later += worth(from.units, amount, d.least-later)
		}
	}
	s.sources = slices.DeleteFunc(sources, func(from source) bool { return from.takers == nil })
	return s
}

// worth is what some units count, but no more than enough, so that it cannot overflow.
func worth(units, amount, enough int64) int64 {
	if units > enough/amount {
		return enough
	}
	return units * amount
}

// unitsFor is the fewest units that make up a lack.
func unitsFor(lack, amount int64) int64 { return (max(0, lack) + amount - 1) / amount }

// search looks for a way to meet every demand, and writes it to the flow. If there is none, it changes nothing there.
func (s *sharing) search(mayLeaveOver bool) bool {
	s.mayLeaveOver = mayLeaveOver
	s.failed = map[string]bool{}
	clear(s.got)
	for k, n := range s.needs {
		if s.demands[k].least > 0 && len(s.flow.accepts[n]) == 0 {
			return false
		}
	}
	if !s.shareFrom(0) {
		return false
	}
	s.write()
	return true
}

// shareFrom shares out source i and the later ones.
func (s *sharing) shareFrom(i int) bool {
	if i == len(s.sources) {
		return true // each need's last source has brought it to its least
	}
	state := binary.AppendUvarint(nil, uint64(i))
	for k, got := range s.got {
		if s.demands[k].least == 0 { // it may have been waived
			got = -1 - got
		}
		state = binary.AppendVarint(state, got)
	}
	if s.failed[string(state)] {
		return false
	}
	if s.give(i, 0, s.sources[i].units) {
		return true
	}
	if len(s.failed)*len(s.got) < maxRemembered {
		s.failed[string(state)] = true
	}
	return false
}

// give tries each number of the units left of source i for its taker k, the most first.
func (s *sharing) give(i, k int, left int64) bool {
	from := &s.sources[i]
	if k == len(from.takers) {
		return s.shareFrom(i + 1)
	}
	t := &from.takers[k]
	least, most := s.span(from, t)
	// The later takers must have their least of the units, and between them all that may not be left over.
	spare, unplaced := left, left
	for j := range from.takers[k+1:] {
		otherLeast, otherMost := s.span(from, &from.takers[k+1+j])
		spare = max(-1, spare-otherLeast)
		unplaced = max(0, unplaced-otherMost)
	}
	if !s.mayLeave(from) {
		least = max(least, unplaced)
	}
	if from.hasSink && k == len(from.takers)-1 { // more does it no harm, and no other has a use for what it leaves
		least = max(least, min(most, spare))
	}
	before, d := s.got[t.need], s.demands[t.need]
	for t.units = min(most, spare); t.units >= least && !s.stopped; t.units-- {
		s.stopped = !s.goOn()
		switch {
		case t.isElastic && t.units > 0:
			s.demands[t.need].least = 0
		case d.most == noMost:
			s.got[t.need] = min(before+t.units*t.amount, d.least)
		default:
			s.got[t.need] = before + t.units*t.amount
		}
		isShared := !s.stopped && s.give(i, k+1, left-t.units)
		s.demands[t.need] = d
		if isShared {
			return true
		}
	}
	s.got[t.need] = before
	return false
}

func (s *sharing) mayLeave(from *source) bool { return s.mayLeaveOver || from.hasSink }

// span bounds a taker's units. Where units may be left, it never helps to give a need more than meets it.
func (s *sharing) span(from *source, t *taker) (least, most int64) {
	d, got := s.demands[t.need], s.got[t.need]
	most = (d.most - got) / t.amount
	if t.isElastic {
		most = from.units
	}
	if s.mayLeave(from) {
		most = min(most, unitsFor(d.least-got, t.amount))
	}
	return unitsFor(d.least-got-t.later, t.amount), most
}

// write hands out the units that the search has chosen, and then any others for which a need has room.
func (s *sharing) write() {
	for _, from := range s.sources {
		left := from.units
		for _, t := range from.takers {
			left -= t.units
		}
		for _, t := range from.takers {
			more := left
			if most := s.demands[t.need].most; most != noMost && !t.isElastic {
				more = min(left, (most-s.got[t.need])/t.amount)
				s.got[t.need] += more * t.amount
			}
			s.flow.has[s.needs[t.need]][from.holding] = t.units + more
			left -= more
		}
		s.flow.left[from.holding] = left
	}
}

// comeClose is for needs that cannot all be served. As the flow does, it gives each as much of its least as those before
// it leave. It then leaves no unit over, if that can be done.
func (s *sharing) comeClose() {
	demands := slices.Clone(s.demands)
	for k := range s.demands {
		s.demands[k].least = 0
	}
	s.search(true)
	for k, d := range demands {
		s.raiseLeast(k, d.least)
	}
	s.search(false)
}

// raiseLeast takes a need's least as near to a goal as can be met, by bisection in steps of what divides all its amounts.
func (s *sharing) raiseLeast(k int, goal int64) {
	var step int64
	for _, from := range s.sources {
		for _, t := range from.takers {
			if t.need == k {
				step = solver.GCD(step, t.amount)
			}
		}
	}
	if step == 0 {
		return
	}
	reached, missed := int64(0), unitsFor(goal, step)+1
	for try := missed - 1; try > reached; try = (reached + missed) / 2 {
		s.demands[k].least = min(goal, try*step)
		if s.search(true) {
			reached = try
		} else {
			missed = try
		}
	}
	s.demands[k].least = min(goal, reached*step)
}
