package trips

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// sequel is how the kept steps of a replan bear on the stint that goes on from them. It is zero for any other stint.
type sequel struct {
	// stays is set after a ride that no other may follow.
	stays     bool
	checkedIn bool
	// afterVisit and ride are those of the timed rule's past.Tally.
	afterVisit bool
	ride       int64
}

// firstState has the nights of the kept steps. Where they are too many already, no more may come.
func (p *problem) firstState() state {
	nights, s := make([]byte, len(p.task.Cities)), state{}
	if p.resumed == nil {
		return state{nights: string(nights)}
	}
	for _, city := range p.resumed.Nights {
		if p.task.CityOrder == model.GivenOrder {
			s.city = city
		}
		if len(nights) == 0 || p.task.Cities[city].Nights == nil {
			continue
		}
		if wanted, had := p.task.Cities[city].Nights, int(nights[city]); had < wanted.Min || wanted.Max != nil && had < *wanted.Max {
			nights[city]++
		}
	}
	s.stayed, s.nights = p.resumed.Stayed, string(nights)
	return s
}

// resume fits a frame from the start to the kept steps, and reports whether they allow it.
func (r *framer) resume(f *frame, v *anchor, departure *model.Time) bool {
	from, night := r.resumed, ""
	if v.lodging != none {
		night = r.lodgings[v.lodging].ID
	}
	hasty := departure != nil && from.Arrival != nil && from.Arrived.Add(r.task.MinChange) > *departure
	if hasty || slices.ContainsFunc(from.Stops, func(stop string) bool { return stop != night }) {
		return false
	}
	if slices.ContainsFunc(from.Passed, func(place string) bool { return night == "" || place != r.lodgings[v.lodging].Place() }) {
		return false
	}
	f.passing, f.stays, f.checkedIn = f.passing && !from.Busy, from.Rode && !r.task.Transfers, slices.Contains(from.CheckedIn, night)

	q := r.quotas.list[f.quota]
	for rule, tally := range from.Tallies {
		held := uint8(min(many, tally.Count))
		if q.most[rule] <= many {
			if held > q.most[rule] && !r.task.Past.Lenient {
				return false
			}
			q.most[rule] -= min(held, q.most[rule])
		}
		if q.least[rule] <= many {
			q.least[rule] -= min(held, q.least[rule])
		}
		if rule != r.timed || q.minutes == never {
			continue
		}
		if q.minutes -= int64(tally.Minutes); q.minutes <= 0 || q.least[rule] == 0 {
			q.least[rule], q.minutes = 0, never
		} else {
			f.afterVisit, f.ride, q.carried = tally.AfterVisit, int64(tally.Ride), tally.AfterVisit || tally.Ride > 0
		}
	}
	f.quota, f.menu = r.quotas.number(q), r.restedMenu(f.menu)
	return true
}

// restedMenu puts each call off until the gaps after the kept activities are over.
func (r *framer) restedMenu(menu int32) int32 {
	if r.rested == none {
		var calls []call
		for _, c := range r.menus[menu] {
			for _, g := range r.gaps {
				if c.counted.has(g.rule) {
					c.first = max(c.first, int64(r.resumed.Tallies[g.rule].Ready))
				}
			}
			if c.first <= c.last {
				calls = append(calls, c)
			}
		}
		r.rested = r.numberMenu(calls, r.resumed.Day)
	}
	return r.rested
}

// carried is what the first way of a stint adds to the timed rule's minutes because of the kept steps.
func (p *problem) carried(f *frame, way int32, toCounted bool) int64 {
	switch {
	case f.afterVisit && !toCounted:
		return p.ridden[way]
	case toCounted && p.Ways[way].Stays():
		return f.ride
	}
	return 0
}
