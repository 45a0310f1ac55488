package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

func countsMinutes(rule *model.DailyRule) bool {
	return slices.ContainsFunc(rule.Quotas(), func(q model.Quota) bool { return q.Minutes > 0 })
}

func (t *trip) requireDailyRules(p *part) {
	if len(t.task.Daily) == 0 {
		return
	}
	passes := t.addPassesThrough(p)
	for i := range t.task.Daily {
		rule := &t.task.Daily[i]
		t.requireQuota(p, rule, passes)
		if rule.MinGap > 0 {
			t.requireGap(p, rule)
		}
	}
}

// addPassesThrough can be 1 if the part has a service at one end, no night at the other, and no activity.
func (t *trip) addPassesThrough(p *part) sum {
	services := takenOf(slices.Concat(p.in, p.out), isService)
	if services == nil {
		return nil
	}
	passes := t.explain(t.binary("passes"), "%s", p.name())
	t.atMost(passes.minus(services), 0)
	stays := p.used().minus(passes)
	t.atMost(takenOf(p.in, isNight).minus(stays), 0)
	t.atMost(takenOf(p.out, isNight).minus(stays), 0)
	for _, n := range p.visits() {
		t.atMost(n.present.plus(1, passes), 1)
	}
	return passes
}

// quotaCase is the links at one end of a part that a rule treats alike.
type quotaCase struct {
	// index is that of the rule's case which they fit. time is the arrival or the departure of one of them.
	index int
	time  *model.Time
	taken sum
	// met sums the ways to meet a quota that rest on these links.
	met sum
}

// noService is the index of the links that are no services. A service that fits no case has -1.
const noService = -2

func groupByCase(links []*link, cases []model.QuotaCase, timeOf func(*model.Run) model.Time) (groups []*quotaCase) {
	for _, l := range links {
		group := &quotaCase{index: noService}
		if isService(l) {
			group.time = new(timeOf(l.run))
			group.index = slices.IndexFunc(cases, func(c model.QuotaCase) bool { return c.Before == nil || *group.time < *c.Before })
		}
		i := slices.IndexFunc(groups, func(g *quotaCase) bool { return g.index == group.index })
		if i < 0 {
			groups = append(groups, group)
		} else {
			group = groups[i]
		}
		group.taken = append(group.taken, l.taken...)
	}
	return groups
}

// requireQuota has a part meet the quota that its two links select, by its count or by its minutes.
func (t *trip) requireQuota(p *part, rule *model.DailyRule, passes sum) {
	midnight := t.task.Days.Midnight(p.day)
	arrivals := groupByCase(p.in, rule.Arriving, func(r *model.Run) model.Time { return r.Arrival(model.Robust) - midnight })
	departures := groupByCase(p.out, rule.Leaving, func(r *model.Run) model.Time { return r.Departure - midnight })
	counted := t.addCounted(p, rule)
	var count sum
	for _, n := range p.visits() {
		count = append(count, counted[n]...)
	}
	all := float64(len(counted))

	// spare is how far the max is below all that could count.
	var met, leastCount, leastMinutes, spare sum
	for _, arrival := range arrivals {
		for _, departure := range departures {
			for _, quota := range alternatives(rule.QuotaFor(arrival.time, departure.time)) {
				chosen := t.binary("quota")
				arrival.met = append(arrival.met, chosen...)
				departure.met = append(departure.met, chosen...)
				met = append(met, chosen...)
				leastCount = append(leastCount, chosen.times(float64(quota.Min))...)
				leastMinutes = append(leastMinutes, chosen.times(minutesOf(quota.Minutes))...)
				if quota.Max != nil {
					spare = append(spare, chosen.times(max(0, all-float64(*quota.Max)))...)
				}
			}
		}
	}
	for _, group := range slices.Concat(arrivals, departures) {
		t.atMost(group.met.minus(group.taken), 0)
	}
	t.atLeast(slices.Concat(met, passes, t.soft.broken(model.OnDaily, rule.ID)).minus(p.used()), 0)
	t.atLeast(count.minus(leastCount), 0)
	if spare != nil {
		t.atMost(count.plus(1, spare), all)
	}
	if countsMinutes(rule) {
		t.atLeast(t.addMinutesCounted(p, rule, counted).minus(leastMinutes), 0)
	}
}

// alternatives splits a quota that can be met by a count or by minutes.
func alternatives(q model.Quota) []model.Quota {
	if q.Min > 0 && q.Minutes > 0 {
		return []model.Quota{{Min: q.Min, Max: q.Max}, {Minutes: q.Minutes, Max: q.Max}}
	}
	return []model.Quota{q}
}

// addCounted has a flag for each visit that a rule may count. A rule with hours has no max, so there the flag need not
// be 1 wherever it could.
func (t *trip) addCounted(p *part, rule *model.DailyRule) map[*node]sum {
	counted := map[*node]sum{}
	for _, n := range p.visits() {
		if !n.hasTag(rule.Tag) {
			continue
		}
		if rule.Hours == nil {
			counted[n] = n.present
			continue
		}
		for _, hours := range t.task.Days.Recur([]model.Window{*rule.Hours}, nil, p.day) {
			counts := t.binary("counts")
			t.requireWithin(n, counts, spanOf(hours))
			counted[n] = append(counted[n], counts...)
		}
		t.atMost(counted[n].minus(n.present), 0)
	}
	return counted
}

// addMinutesCounted gives the minutes of the visits that count and, with rides, of the legs beside them.
func (t *trip) addMinutesCounted(p *part, rule *model.DailyRule, counted map[*node]sum) (minutes sum) {
	// Without hours a visit counts whenever it is made, and so does all that comes with it.
	onlyIf := func(flag, amount sum) sum {
		if rule.Hours == nil || amount == nil {
			return amount
		}
		earned := t.continuous("earned", t.most(amount))
		t.atMost(earned.minus(amount), 0)
		t.atMostUnless(flag, earned, 0)
		return earned
	}
	for _, n := range p.visits() {
		if counted[n] != nil {
			minutes = append(minutes, onlyIf(counted[n], n.extra).plus(n.length, counted[n])...)
		}
	}
	if !rule.WithRides {
		return minutes
	}
	for _, a := range p.arcs {
		eitherEnd := slices.Concat(counted[a.from], counted[a.to])
		if len(eitherEnd) > 0 && a.way.firstRide > 0 {
			minutes = append(minutes, onlyIf(eitherEnd, a.taken.times(a.way.firstRide))...)
		}
	}
	return minutes
}

// requireGap hands on, from visit to visit, the time from which the next one with the rule's tag may start.
func (t *trip) requireGap(p *part, rule *model.DailyRule) {
	gap := minutesOf(rule.MinGap)
	allowedFrom := map[*node]sum{}
	for _, n := range p.visits() {
		allowedFrom[n] = n.start
		if !n.hasTag(rule.Tag) {
			allowedFrom[n] = t.between("gap_ends", t.least(p.opening.start), t.most(p.closing.start)+gap)
		}
	}
	broken := t.soft.broken(model.OnDailyGap, rule.ID)
	for _, s := range p.successions {
		if s.from == p.opening || s.to == p.closing {
			continue
		}
		binds := s.taken.minus(broken)
		if s.from.hasTag(rule.Tag) {
			t.atMostIf(binds, s.from.overrun().minus(allowedFrom[s.to]), -s.from.length-gap)
		} else {
			t.atMostIf(binds, allowedFrom[s.from].minus(allowedFrom[s.to]), 0)
		}
	}
}
