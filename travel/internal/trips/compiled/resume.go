package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Resumption is how the kept steps of a replan bear on the stint that goes on from them. It is zero for any other stint.
type Resumption struct {
	// MustStay is set after a ride that no other may follow.
	MustStay  bool
	checkedIn bool
	// afterVisit and ride are those of the minutes rule's past.Tally.
	afterVisit bool
	ride       int64
}

// CarriedMinutes is what the first way of a stint adds to the minutes rule because of the kept steps.
func (t *Trip) CarriedMinutes(sub *Subproblem, way int32, leadsToCounted bool) int64 {
	switch {
	case sub.Resumed.afterVisit && !leadsToCounted:
		return t.RideMinutes[way]
	case leadsToCounted && t.Ways[way].Stays():
		return sub.Resumed.ride
	}
	return 0
}

// resume fits a subproblem from the start to the kept steps, and reports whether they allow it.
func (b *subproblemBuilder) resume(sub *Subproblem, to *Anchor, departure model.Time) bool {
	task, kept := b.trip.Task, b.compiler.resumed
	if departure != noService && kept.Arrival != nil && kept.Arrived.Add(task.MinChange) > departure {
		return false
	}
	var tonight, tonightsPlace string
	if to.Lodging != None {
		lodging := b.trip.Lodgings[to.Lodging].Stated
		tonight = lodging.ID
		tonightsPlace = lodging.Place()
	}
	// A stop that has been made, or a change from one ride to the next, is allowed only at tonight's lodging.
	if slices.ContainsFunc(kept.Stops, func(lodging string) bool { return lodging != tonight }) {
		return false
	}
	if slices.ContainsFunc(kept.Passed, func(place string) bool { return to.Lodging == None || place != tonightsPlace }) {
		return false
	}
	sub.PassingThrough = sub.PassingThrough && !kept.Busy
	sub.Resumed.MustStay = kept.Rode && !task.Transfers
	sub.Resumed.checkedIn = slices.Contains(kept.CheckedIn, tonight)
	if !b.resumeQuota(sub) {
		return false
	}
	sub.VisitList = b.resumeVisitList(sub.VisitList)
	return true
}

// resumeQuota takes what the kept steps hold off the quota, and reports whether that is within its mosts.
func (b *subproblemBuilder) resumeQuota(sub *Subproblem) bool {
	q := b.quotas.values[sub.Quota]
	for rule, tally := range b.compiler.resumed.Tallies {
		held := uint8(min(maxCount, tally.Count))
		if q.HasUpperLimit(rule) {
			if held > q.Most[rule] && !b.trip.Task.Past.Lenient {
				return false
			}
			q.Most[rule] -= min(held, q.Most[rule])
		}
		if q.CountCanMeet(rule) {
			q.Least[rule] -= min(held, q.Least[rule])
		}
		if rule != b.trip.MinutesRule || q.Minutes == Infinity {
			continue
		}
		q.Minutes -= int64(tally.Minutes)
		if q.Minutes <= 0 || q.Least[rule] == 0 { // the rule is met
			q.Least[rule] = 0
			q.Minutes = Infinity
			continue
		}
		sub.Resumed.afterVisit = tally.AfterVisit
		sub.Resumed.ride = int64(tally.Ride)
		q.HasCarryOver = tally.AfterVisit || tally.Ride > 0
	}
	sub.Quota = b.quotas.of(q)
	return true
}

// resumeVisitList puts each visit off until the lags after the kept activities are over.
func (b *subproblemBuilder) resumeVisitList(list int32) int32 {
	if b.resumedList != None {
		return b.resumedList
	}
	kept := b.compiler.resumed
	var visits []Visit
	for _, visit := range b.trip.VisitLists[list] {
		for _, lag := range b.trip.Lags {
			if visit.Rules.Has(lag.Rule) {
				visit.FirstStart = max(visit.FirstStart, int64(kept.Tallies[lag.Rule].Ready))
			}
		}
		if visit.FirstStart <= visit.LastStart {
			visits = append(visits, visit)
		}
	}
	b.resumedList = b.numberVisitList(visits, kept.Day)
	return b.resumedList
}
