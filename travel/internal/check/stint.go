package check

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// stint is a part of a day in one city: from a night, a service or the start, to the next of those or the end.
type stint struct {
	moves []move
	// waits are the times at which the party is free, at the place of some lodging.
	waits []move
	// atHome holds until the party leaves the night's lodging.
	atHome bool
	// arrival is the latest of the service that began the stint, if one did, and arrived the one under the commitment.
	arrival *model.Time
	arrived model.Time
}

// move is a leg, an activity, a step at a lodging, or a stop that the plan does not state.
type move struct {
	leg      *model.Leg
	activity *model.Activity
	lodging  *model.Lodging
	// passed is the place of such a stop, and step then the ride that leaves it.
	passed     string
	start, end model.Time
	step       int
}

// isAt reports whether the move is a stop or a night at a lodging, which may be nil.
func (m *move) isAt(l *model.Lodging) bool {
	return l != nil && (m.lodging == l || m.passed == l.Place())
}

// closeStint checks a stint that ends with a night, with a departure, or with neither.
func (t *trip) closeStint(night *model.Lodging, departure *model.Time) {
	s, busy := &t.stint, false
	for _, m := range s.moves {
		busy = busy || m.activity != nil
		switch {
		case m.isAt(night) || m.isAt(t.stay) || t.isExcused(m.step):
		case m.lodging != nil:
			t.homeless.Addf("step %d is at %q, where no night is paid for", m.step, m.lodging.ID)
		case m.passed != "" && !t.task.Transfers && !t.isDone(m.step):
			t.unconnected.Addf("step %d is a second leg in a row, as no night is paid for at %q, and the task allows no transfers", m.step, m.passed)
		}
	}
	if passing := !busy && night == nil && t.stay == nil && (s.arrival != nil || departure != nil); passing {
		return
	}
	for k := range t.task.Daily {
		t.applyRule(k, departure)
	}
}

// tally adds up the stint for one rule, and checks its gaps. Excused of its activities break no most.
func (t *trip) tally(k int) (sum past.Tally, excused int) {
	rule, moves := &t.task.Daily[k], t.stint.moves
	counts := func(i int) bool {
		if i < 0 || i >= len(moves) || moves[i].activity == nil || !slices.Contains(moves[i].activity.Tags, rule.Tag) {
			return false
		}
		return rule.Hours == nil || liesIn(t.days.Recur([]model.Window{*rule.Hours}, nil, t.day), moves[i].start, moves[i].end)
	}
	var last move
	for i, m := range moves {
		// A leg counts at its least length, so that a weaker commitment takes no plan away.
		if sum.Ride, sum.AfterVisit = 0, rule.WithRides && counts(i); m.leg != nil && rule.WithRides {
			if sum.Ride = m.leg.Minutes.Value.Min; counts(i-1) || counts(i+1) {
				sum.Minutes, sum.Ride = min(sum.Minutes+sum.Ride, maxRiding), 0
			}
		}
		if !counts(i) {
			continue
		}
		if gap := m.start.Sub(last.end); sum.Count > 0 && rule.MinGap > 0 && gap < rule.MinGap && !t.isDone(m.step) {
			t.tooClose[k].Addf("%q begins %v minutes after %q ends, and %v must pass", m.activity.ID, gap, last.activity.ID, rule.MinGap)
		}
		sum.Count, sum.Minutes, sum.Ready, last = sum.Count+1, min(sum.Minutes+max(0, m.end.Sub(m.start)), maxRiding), m.end.Add(rule.MinGap), m
		if t.isExcused(m.step) {
			excused++
		}
	}
	return sum, excused
}

func (t *trip) applyRule(k int, departure *model.Time) {
	sum, excused := t.tally(k)
	rule, count, minutes := &t.task.Daily[k], sum.Count, sum.Minutes
	quota := rule.QuotaFor(t.stint.arrival, departure)
	holds := fmt.Sprintf("day %d holds %d tagged %q", t.day, count, rule.Tag)
	switch {
	case quota.Max != nil && count > max(*quota.Max, excused):
		t.miscounted[k].Addf("%s, and may hold %d", holds, *quota.Max)
	case quota.Min > 0 && count >= quota.Min || quota.Minutes > 0 && minutes >= quota.Minutes:
	case quota.Min > 0 && quota.Minutes > 0:
		t.miscounted[k].Addf("%s, of %v minutes, and needs %d or %v minutes", holds, minutes, quota.Min, quota.Minutes)
	case quota.Min > 0:
		t.miscounted[k].Addf("%s, and needs %d", holds, quota.Min)
	case quota.Minutes > 0:
		t.miscounted[k].Addf("%s, of %v minutes, and needs %v minutes", holds, minutes, quota.Minutes)
	}
}
