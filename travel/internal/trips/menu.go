package trips

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// call is something that a stint can hold: an activity within one window, or a stop at a lodging.
type call struct {
	// activity is none for a stop, and lodging none for an activity.
	activity, lodging, site int32
	// It starts from first to last, lasts from least to most, and ends by close.
	first, last, close, least, most int64
	// counted holds the rules that it counts toward.
	counted ruleSet
	groups  groupSet
	// checksIn is set for a stop within the hours of check-in.
	checksIn bool
}

func (c *call) isStop() bool { return c.activity == none }

// within narrows the call to a window, and reports whether it still fits.
func (c call) within(from, until int64) (call, bool) {
	c.first, c.close = max(c.first, from), min(c.close, until)
	c.last = min(c.last, c.close-c.least)
	return c, c.first <= c.last
}

// menuFor lists the calls that a city offers on a day.
func (p *problem) menuFor(city, day int) (calls []call) {
	days := p.task.Days
	hours := days.Span(day)
	if days.From != nil {
		hours.Open = max(hours.Open, *days.From)
	}
	if days.Until != nil {
		hours.Close = min(hours.Close, *days.Until)
	}
	for i := range p.activities {
		a := &p.task.Activities[i]
		if !p.activities[i].allowed || p.atlas.City(a.At) != city || a.Days != nil && !days.Among(a.Days, day) {
			continue
		}
		least, most := a.Lengths()
		c := call{activity: int32(i), lodging: none, site: p.activities[i].site, least: int64(least), most: int64(most), groups: p.activities[i].groups}
		c.first, c.last, c.close = int64(hours.Open), never, int64(hours.Close)
		if a.Start != nil {
			first, last := a.Starts()
			c.first, c.last = max(c.first, int64(first)), int64(last)
		}
		if a.FinishBy != nil {
			c.close = min(c.close, int64(*a.FinishBy))
		}
		for _, w := range days.Opening(a, day) {
			if open, fits := c.within(int64(w.Open), int64(w.Close)); fits {
				calls = append(calls, p.countedWays(open, a.Tags, day)...)
			}
		}
	}
	return calls
}

// countedWays gives a call once for each set of rules that it can count toward. A rule with hours asks only for a
// least, so it does no harm that a call which happens to lie within them may not be counted.
func (p *problem) countedWays(c call, tags []string, day int) []call {
	ways := []call{c}
	for r := range p.task.Daily {
		rule := &p.task.Daily[r]
		if !slices.Contains(tags, rule.Tag) {
			continue
		}
		hours := []model.Window{{Close: never}}
		if rule.Hours != nil {
			hours = p.task.Days.Recur([]model.Window{*rule.Hours}, nil, day)
		}
		for k, way := range ways {
			for _, w := range hours {
				inside, fits := way.within(int64(w.Open), int64(w.Close))
				whole := inside == way
				if inside.counted |= 1 << r; whole {
					ways[k] = inside
				} else if fits {
					ways = append(ways, inside)
				}
			}
		}
	}
	for k := range ways {
		if !ways[k].counted.has(p.timed) { // staying longer helps only toward the minutes
			ways[k].most = ways[k].least
		}
	}
	return ways
}

// maxStops is the most stops in a row that can be of use: at the old lodging, at the new one to check in, and at the
// old one again. Any more would return to where the party has been, later and no cheaper.
const maxStops = 3

// stopsOf lists the stops that a frame offers.
func (p *problem) stopsOf(f *frame, stops []call) []call {
	stop := func(lodging int32) call {
		return call{activity: none, lodging: lodging, site: p.lodgings[lodging].site, last: f.dayEnd, close: f.dayEnd}
	}
	if f.old == anyLodging {
		for l := range p.lodgings {
			if p.lodgings[l].city == f.city {
				stops = append(stops, stop(int32(l)))
			}
		}
		return stops
	}
	if f.old != none {
		stops = append(stops, stop(f.old))
	}
	if f.next == none {
		return stops
	}
	c := stop(f.next)
	if stops = append(stops, c); p.needsCheckIn(f) {
		c.checksIn = true
		for _, w := range p.task.Days.Recur([]model.Window{*p.lodgings[f.next].CheckIn}, nil, f.day) {
			if open, fits := c.within(int64(w.Open), int64(w.Close)); fits {
				stops = append(stops, open)
			}
		}
	}
	return stops
}

func (p *problem) needsCheckIn(f *frame) bool {
	return f.next != none && !f.checkedIn && p.lodgings[f.next].CheckIn != nil
}
