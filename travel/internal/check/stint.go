package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// stint is a part of a day in one city: from a night, a service or the start, to the next of those or the end.
type stint struct {
	moves []move
	// waits are the times at which the party is free, at the place of some lodging.
	waits []move
	// atLodging holds until the party leaves the night's lodging.
	atLodging bool
	// latestArrival is that of the service that began the stint, if one did, and arrival the one under the commitment.
	latestArrival *model.Time
	arrival       model.Time
}

func (s *stint) hasActivity() bool {
	return slices.ContainsFunc(s.moves, func(m move) bool { return m.activity != nil })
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
func (t *trip) closeStint(tonight *model.Lodging, departure *model.Time) {
	t.checkStops(tonight)
	// Daily rules spare a party that only passes through: on its way to or from a service, with no activity and no night.
	hasNight := tonight != nil || t.stay != nil
	hasService := t.stint.latestArrival != nil || departure != nil
	if hasService && !hasNight && !t.stint.hasActivity() {
		return
	}
	for k := range t.task.Daily {
		t.checkDaily(k, departure)
	}
}

// checkStops: the party stops only at last night's lodging, or tonight's.
func (t *trip) checkStops(tonight *model.Lodging) {
	for _, m := range t.stint.moves {
		if m.isAt(tonight) || m.isAt(t.stay) || t.isExcused(m.step) {
			continue
		}
		if m.lodging != nil {
			t.tripFaults.nights.Add(model.Fault{Code: fault.UnpaidStop, Steps: []int{m.step}, Day: t.day, Lodging: m.lodging.ID})
		} else if t.needsAStop(&m) {
			t.faults.connections.Add(model.Fault{Code: fault.TransferAtLodging, Steps: []int{m.step}, Day: t.day, At: m.passed})
		}
	}
}

// needsAStop holds where two rides meet, and only a stop at a lodging keeps that from being a forbidden transfer.
func (t *trip) needsAStop(m *move) bool {
	return m.passed != "" && !t.task.Transfers && !t.isDone(m.step)
}

// countsToward reports whether move i is an activity that a daily rule counts. There need be no such move.
func (t *trip) countsToward(rule *model.DailyRule, i int) bool {
	if i < 0 || i >= len(t.stint.moves) {
		return false
	}
	m := &t.stint.moves[i]
	if m.activity == nil || !slices.Contains(m.activity.Tags, rule.Tag) {
		return false
	}
	return rule.Hours == nil || liesIn(t.days.Recur([]model.Window{*rule.Hours}, nil, t.day), m.start, m.end)
}

// tally adds up the stint for one rule, and lists the activities that count.
func (t *trip) tally(rule *model.DailyRule) (sum past.Tally, counted []*move) {
	addMinutes := func(d model.Duration) { sum.Minutes = min(sum.Minutes+d, maxRiding) }
	for i := range t.stint.moves {
		m, counts := &t.stint.moves[i], t.countsToward(rule, i)
		sum.Ride = 0
		sum.AfterVisit = rule.WithRides && counts
		if m.leg != nil && rule.WithRides {
			length := m.leg.DailyMinutes()
			if t.countsToward(rule, i-1) || t.countsToward(rule, i+1) {
				addMinutes(length)
			} else {
				sum.Ride = length
			}
		}
		if counts {
			sum.Count++
			addMinutes(max(0, m.end.Sub(m.start)))
			sum.Ready = m.end.Add(rule.MinGap)
			counted = append(counted, m)
		}
	}
	return sum, counted
}

// checkDaily applies daily rule k to the stint.
func (t *trip) checkDaily(k int, departure *model.Time) {
	rule := &t.task.Daily[k]
	sum, counted := t.tally(rule)
	t.checkGaps(rule, counted, &t.tripFaults.dailyGap[k])

	quota := rule.QuotaFor(t.stint.latestArrival, departure)
	hasTooMany := quota.Max != nil && sum.Count > max(*quota.Max, t.countExcused(counted))
	asksNothing := quota.Min <= 0 && quota.Minutes <= 0
	hasCount := quota.Min > 0 && sum.Count >= quota.Min
	hasMinutes := quota.Minutes > 0 && sum.Minutes >= quota.Minutes
	if !hasTooMany && (asksNothing || hasCount || hasMinutes) {
		return
	}

	f := model.Fault{Code: fault.DailyTooFew, Day: t.day, Rule: rule.ID, Tag: rule.Tag, Count: fault.Found(int64(sum.Count))}
	for _, m := range counted {
		f.Steps = append(f.Steps, m.step)
	}
	if hasTooMany {
		f.Code = fault.DailyTooMany
		f.Count = atMost(sum.Count, *quota.Max)
	}
	if !hasTooMany && quota.Min > 0 {
		f.Count = atLeast(sum.Count, quota.Min)
	}
	if !hasTooMany && quota.Minutes > 0 {
		f.Minutes = fault.AtLeast(sum.Minutes, quota.Minutes)
	}
	t.tripFaults.daily[k].Add(f)
}

// checkGaps: min_gap passes between the activities that a rule counts.
func (t *trip) checkGaps(rule *model.DailyRule, counted []*move, faults *model.Faults) {
	for i := 1; i < len(counted); i++ {
		m, before := counted[i], counted[i-1]
		gap := m.start.Sub(before.end)
		if rule.MinGap > 0 && gap < rule.MinGap && !t.isDone(m.step) {
			faults.Add(model.Fault{
				Code: fault.DailyGapTooShort, Steps: []int{m.step, before.step}, Day: t.day, Rule: rule.ID, Tag: rule.Tag,
				Activity: m.activity.ID, Others: []string{before.activity.ID}, Minutes: fault.AtLeast(gap, rule.MinGap),
			})
		}
	}
}

func (t *trip) countExcused(moves []*move) (count int) {
	for _, m := range moves {
		if t.isExcused(m.step) {
			count++
		}
	}
	return count
}
