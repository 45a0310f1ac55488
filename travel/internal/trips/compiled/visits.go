package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Visit is something that a stint can hold: an activity within one window, or a stop at a lodging.
type Visit struct {
	// Activity is None for a stop, and Lodging is None for an activity.
	Activity, Lodging, Site int32
	// Venue is that of an activity.
	Venue                          int32
	FirstStart, LastStart, LastEnd int64
	MinLength, MaxLength           int64
	// Penalty is what it adds to that measure, beyond its activity, for the soft times that it may break.
	Penalty int64
	// Rules and Covers are what it counts toward.
	Rules  RuleSet
	Covers CoverSet
	// ChecksIn is set for a stop within the hours of check-in.
	ChecksIn bool
}

// Endpoint stands for the beginning or the end of a stint, where a visit is called for. It counts toward nothing.
func Endpoint(site int32) Visit { return Visit{Activity: None, Lodging: None, Site: site} }

// IsStop reports whether it is no activity.
func (v *Visit) IsStop() bool { return v.Activity == None }

// FirstEnd is the soonest that it can be over.
func (v *Visit) FirstEnd() int64 { return v.FirstStart + v.MinLength }

// Relaxes reports whether it is another visit, but perhaps for a wider window and the check-in.
func (v *Visit) Relaxes(other *Visit) bool {
	isSame := v.Activity == other.Activity && v.Venue == other.Venue && v.Lodging == other.Lodging && v.Rules == other.Rules && v.Penalty == other.Penalty
	return isSame && v.FirstStart <= other.FirstStart && v.LastStart >= other.LastStart && v.LastEnd >= other.LastEnd
}

// Within narrows the visit to a window, and reports whether it still fits.
func (v Visit) Within(from, until int64) (Visit, bool) {
	v.FirstStart = max(v.FirstStart, from)
	v.LastEnd = min(v.LastEnd, until)
	v.LastStart = min(v.LastStart, v.LastEnd-v.MinLength)
	return v, v.FirstStart <= v.LastStart
}

// listVisits lists the visits to activities that a city offers on a day.
func (c *compiler) listVisits(city, day int) (visits []Visit) {
	days := c.task.Days
	hours := days.Span(day)
	if days.From != nil {
		hours.Open = max(hours.Open, *days.From)
	}
	if days.Until != nil {
		hours.Close = min(hours.Close, *days.Until)
	}
	for i := range c.trip.Venues {
		venue := &c.trip.Venues[i]
		stated := &c.task.Activities[venue.Activity]
		if !c.trip.Activities[venue.Activity].allowed || c.atlas.City(venue.Place) != city {
			continue
		}
		for _, timing := range c.timings(int32(i), hours, day) {
			for _, window := range days.Opening(stated, day) {
				if visit, fits := timing.Within(int64(window.Open), int64(window.Close)); fits {
					visits = append(visits, c.splitByRules(visit, stated.Tags, day)...)
				}
			}
		}
	}
	return visits
}

// visitTo may lie anywhere in a day's hours.
func (c *compiler) visitTo(venue int32, hours model.Window) Visit {
	v := &c.trip.Venues[venue]
	shortest, longest := c.task.Activities[v.Activity].Lengths()
	return Visit{
		Activity:   v.Activity,
		Lodging:    None,
		Site:       v.Site,
		Venue:      venue,
		FirstStart: int64(hours.Open),
		LastStart:  Infinity,
		LastEnd:    int64(hours.Close),
		MinLength:  int64(shortest),
		MaxLength:  int64(longest),
		Covers:     v.Covers,
	}
}

// splitByRules gives a visit once for each set of rules that it can count toward. A rule with hours has only a
// lower limit, so it does no harm that a visit which happens to lie within them may not be counted.
func (c *compiler) splitByRules(visit Visit, tags []string, day int) []Visit {
	variants := []Visit{visit}
	for r := range c.task.Daily {
		rule := &c.task.Daily[r]
		if !slices.Contains(tags, rule.Tag) {
			continue
		}
		hours := []model.Window{{Close: Infinity}}
		if rule.Hours != nil {
			hours = c.task.Days.Recur([]model.Window{*rule.Hours}, nil, day)
		}
		for k, variant := range variants {
			for _, window := range hours {
				inside, fits := variant.Within(int64(window.Open), int64(window.Close))
				alwaysInside := inside == variant
				inside.Rules = inside.Rules.With(r)
				if alwaysInside {
					variants[k] = inside
				} else if fits {
					variants = append(variants, inside)
				}
			}
		}
	}
	for k := range variants {
		if !variants[k].Rules.Has(c.trip.MinutesRule) { // staying longer helps only toward the minutes
			variants[k].MaxLength = variants[k].MinLength
		}
	}
	return variants
}

// MaxStops is the most stops in a row that can be of use: at the old lodging, at the new one to check in, and at the
// old one again. Any more would return to where the party has been, later and no cheaper. It does not hold where rides gain.
const MaxStops = 3

// Stops lists the stops that a subproblem offers. Those that check in come last.
func (t *Trip) Stops(sub *Subproblem) (stops []Visit) {
	stopAt := func(lodging int32) Visit {
		return Visit{Activity: None, Lodging: lodging, Site: t.Lodgings[lodging].site, LastStart: sub.DayEnd, LastEnd: sub.DayEnd}
	}
	if sub.OldLodging == anyLodging {
		for l := range t.Lodgings {
			if t.Lodgings[l].city == sub.city {
				stops = append(stops, stopAt(int32(l)))
			}
		}
		return stops
	}
	if sub.OldLodging != None {
		stops = append(stops, stopAt(sub.OldLodging))
	}
	if sub.newLodging != None {
		stops = append(stops, stopAt(sub.newLodging))
	}
	if !t.NeedsCheckIn(sub) {
		return stops
	}
	checkIn := stopAt(sub.newLodging)
	checkIn.ChecksIn = true
	hours := []model.Window{*t.Lodgings[sub.newLodging].Stated.CheckIn}
	for _, window := range t.Task.Days.Recur(hours, nil, sub.day) {
		if stop, fits := checkIn.Within(int64(window.Open), int64(window.Close)); fits {
			stops = append(stops, stop)
		}
	}
	return stops
}

// NeedsCheckIn reports whether a subproblem's stints must stop at the new lodging within its hours.
func (t *Trip) NeedsCheckIn(sub *Subproblem) bool {
	return sub.newLodging != None && !sub.Resumed.checkedIn && t.Lodgings[sub.newLodging].Stated.CheckIn != nil
}
