package search

import "github.com/planoracle/planoracle/travel/internal/search/day"

// label is a partial plan. Its resources and its open set vary in length with the problem, so they stand beside it.
type label struct {
	// move is its last, with the activity day.None for the empty plan.
	move day.Move
	// parent is the beam's index of the move before that, or day.None.
	parent int32
	site   int32
	// bound is the least that the goal's term can come to. rank orders the beam, least first, and is finer.
	bound, rank int64
}

// layout says where each of a label's resources stands. Less of each is better, but for the sets.
//
// First come the clocks: the present time and, for each of day.Problem.Gapped, when that activity may start. If legs
// are padded and finish is a term, the same follow without the padding, which finish does not count. Then comes the
// tally: a sum for each measure, and the sets of the distinct ones.
type layout struct {
	// unpadded is the index of the first clock without padding, which is 0 if there is only one set.
	unpadded int
	// clocks counts those of both sets, and size all the resources.
	clocks, size int
}

// The indices within one set of clocks.
const (
	nowClock      = 0
	firstGapClock = 1
)

func layoutOf(p *day.Problem) layout {
	l := layout{clocks: firstGapClock + len(p.Gapped)}
	if p.Padding > 0 && p.FinishTerm != day.None {
		l.unpadded = l.clocks
		l.clocks *= 2
	}
	l.size = l.clocks + p.TallySize
	return l
}
