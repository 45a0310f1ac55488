package compiled

import (
	"encoding/binary"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// tracker builds a side of a limit on nights or tickets into the network's states, so that no bound has to relax it.
type tracker struct {
	side *side
	// reached numbers how far the side has come at some vertex.
	reached numbering[progress]
}

// progress is as much of a day's or a trip's things as can still matter to a side.
type progress struct {
	total int64
	// values has a bit for each that has been counted. It is a string so that a progress can be the key of a map.
	values string
	// isMet is set, and nothing else, once nothing more can break the side.
	isMet bool
}

// plus adds a thing of some day.
func (c *compiler) plus(s *side, p progress, own share, day int) progress {
	p.total += own.amount
	if own.values == nil {
		return p
	}
	const bitsPerByte = 8
	seen := make([]byte, len(s.values.values)/bitsPerByte+1)
	copy(seen, p.values)
	for _, value := range own.values {
		place, bit := &seen[value/bitsPerByte], byte(1)<<(value%bitsPerByte)
		if *place&bit == 0 && !c.isKept(s, value, day) {
			*place |= bit
			p.total += s.ofValue()
		}
	}
	p.values = string(seen)
	return p
}

// progressAt is that of a side after one more anchor, and not ok if the side does not allow it.
func (c *compiler) progressAt(s *side, p progress, to *Anchor) (after progress, ok bool) {
	isEnd := to.reading() == nil
	day, isOver := wholeTrip, isEnd
	if s.isPerDay() {
		day, isOver = to.day, to.endsDay()
	}
	if !p.isMet {
		p = c.plus(s, p, to.reading().shareOf(s), day)
	}
	isSpared := isEnd && s.isPerDay() && s.Limit.Of == model.Lodgings // no night follows the last day
	holds := p.isMet || isSpared || p.total <= s.bounds[day]
	switch {
	case isOver:
		return progress{}, holds
	case holds && !s.rises:
		return progress{isMet: true}, true
	}
	return p, holds || s.falls
}

// limitStates numbers the progress of all trackers together. Where none has begun, it is 0.
type limitStates struct {
	compiler *compiler
	// joint has the number of each tracker's progress, in bytes.
	joint numbering[string]
	// next has, for each anchor and each state before it, the state there, None, or notYetKnown.
	next [][]int32
}

const (
	notYetKnown     = -2
	bytesPerTracker = 4
)

func newLimitStates(c *compiler) *limitStates {
	l := &limitStates{compiler: c, next: make([][]int32, len(c.trip.Anchors))}
	for _, t := range c.trackers {
		t.reached = numbering[progress]{}
		t.reached.of(progress{})
	}
	l.joint.of(string(make([]byte, bytesPerTracker*len(c.trackers))))
	return l
}

// after is the state at an anchor, or None if a limit does not allow it.
func (l *limitStates) after(state, anchor int32) int32 {
	if len(l.compiler.trackers) == 0 {
		return 0
	}
	for int(state) >= len(l.next[anchor]) {
		l.next[anchor] = append(l.next[anchor], notYetKnown)
	}
	known := &l.next[anchor][state]
	if *known == notYetKnown {
		*known = l.advance(state, &l.compiler.trip.Anchors[anchor])
	}
	return *known
}

func (l *limitStates) advance(state int32, to *Anchor) int32 {
	joint := []byte(l.joint.values[state])
	for k, t := range l.compiler.trackers {
		number := joint[bytesPerTracker*k:]
		after, ok := l.compiler.progressAt(t.side, t.reached.values[binary.LittleEndian.Uint32(number)], to)
		if !ok {
			return None
		}
		binary.LittleEndian.PutUint32(number, uint32(t.reached.of(after)))
	}
	return l.joint.of(string(joint))
}

// dropWidestTracker keeps the side with the most states by measures instead.
func (c *compiler) dropWidestTracker() {
	widest := slices.MaxFunc(c.trackers, func(a, b *tracker) int { return len(a.reached.values) - len(b.reached.values) })
	c.trackers = slices.DeleteFunc(c.trackers, func(t *tracker) bool { return t == widest })
	s := widest.side
	first, last := wholeTrip, wholeTrip
	if s.isPerDay() {
		first, last = c.firstDay(), c.task.Days.Count
	}
	if s.isPerDay() && s.Limit.Of == model.Lodgings {
		last--
	}
	for day := first; day <= last; day++ {
		c.addValues(s, day, c.addTotal(s, day))
	}
}
