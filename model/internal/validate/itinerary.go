package validate

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// These keep the tables of a search within reach. Some grow with the square of the activities.
const (
	maxActivities       = 2000
	maxPlacesOfActivity = 100
	maxDepartures       = 10_000
)

func (v *validator) itinerary() {
	t := v.task
	v.require(t.Start.At != "", top, "start/at")
	within(v, top, "start/time", &t.Start.Time, spec.Time(spec.MaxDuration))
	within(v, top, "end/by", t.End.By, spec.Time(spec.MaxDuration))
	among(v, top, "commitment", t.Commitment, spec.Robust, spec.Nominal, spec.Possible)
	v.party()
	places, modes, tags := spellings{}, spellings{}, spellings{}
	places.add(v, top, "start/at", t.Start.At)
	v.legs(places, modes)
	v.matrices(places, modes)
	places.add(v, top, "end/at", t.End.At)
	for i, term := range t.Objective {
		if mode, ok := term.Name.Mode(); ok {
			modes.add(v, place{"objective", i}, string(term.Sense), mode)
		}
	}

	v.activities(places, tags)
	v.choices(tags)
	if t.IsTrip() {
		v.trip(places, modes, tags)
	} else {
		v.noTrip()
	}
}

func (v *validator) activities(places, tags spellings) {
	t := v.task
	ids := index(v, "activities", t.Activities, func(a *spec.Activity) string { return a.ID })
	var rewards spec.Number
	for i := range t.Activities {
		a, at := &t.Activities[i], place{"activities", i}
		v.activity(at, a)
		places.add(v, at, "at", a.At)
		v.activityPlaces(at, a, places)
		for _, tag := range a.Tags {
			tags.add(v, at, "tags", tag)
		}
		rewards += max(a.Reward, -a.Reward)
		if rewards > spec.MaxTotal.Number() {
			v.fail(at, "reward", "the rewards add up to more than %v", spec.MaxTotal.Number())
		}
	}
	v.links(ids)
}

func (v *validator) choices(tags spellings) {
	t := v.task
	index(v, "choose", t.Choose, func(c *spec.Choose) string { return c.ID })
	for i, rule := range t.Choose {
		at := place{"choose", i}
		v.require(rule.Tag != "", at, "tag")
		tags.add(v, at, "tag", rule.Tag)
		v.countRange(at, "", rule.Min, rule.Max, spec.MaxCount)
	}
}

// spellings maps each folded name to how it was first written.
// Places, modes and tags are matched exactly, so "Hotel" beside "hotel" would silently be another one.
type spellings map[string]spelling

type spelling struct {
	name   string
	number uint32
}

// add gives the name a number of its own.
func (s spellings) add(v *validator, at place, field, name string) uint32 {
	if first, seen := s[name]; seen && first.name == name {
		return first.number
	}
	folded := spec.Fold(name)
	switch first, seen := s[folded]; {
	case !seen:
		s[folded] = spelling{name, uint32(len(s))}
	case first.name != name && name != "":
		v.fail(at, field, "%q differs from %q only in letter case or spaces, or in how an accent is encoded; write them alike", name, first.name)
	}
	return s[folded].number
}

func (s spellings) names() (names []string) {
	for _, spelled := range s {
		names = append(names, spelled.name)
	}
	slices.Sort(names)
	return names
}

func (v *validator) legs(places, modes spellings) {
	t := v.task
	routes := make(map[route]routeLegs, len(t.Legs))
	ids := map[string]int{}
	for i := range t.Legs {
		leg, at := &t.Legs[i], place{"legs", i}
		v.require(leg.From != "", at, "from")
		v.require(leg.To != "", at, "to")
		from := places.add(v, at, "from", leg.From)
		to := places.add(v, at, "to", leg.To)
		mode := modes.add(v, at, "mode", leg.Mode)
		v.price(at, "cost", &leg.Cost)
		positive(v, at, "capacity", leg.Capacity, spec.MaxCount)
		v.require(leg.Minutes != nil, at, "minutes")
		if leg.Minutes != nil && !leg.Minutes.Unknown {
			v.interval(at, &leg.Minutes.Value)
		}
		if leg.Hours != nil || leg.Every != nil {
			v.legHours(at, leg)
		}
		v.hiddenAttributes(at, spec.Rides, spec.OrZero(leg.Attributes))
		if leg.ID != "" {
			if first, taken := ids[leg.ID]; taken {
				v.fail(at, "id", "%q is also the id of legs[%d]", leg.ID, first)
			}
			ids[leg.ID] = i
		}
		key := route{min(from, to), max(from, to), mode}
		legs := routes[key]
		forth, back := &legs.up, &legs.down
		if from > to {
			forth, back = back, forth
		}
		v.takeDirection(forth, i, leg.From, leg.To)
		if leg.BothWays && from != to {
			v.takeDirection(back, i, leg.To, leg.From)
		}
		routes[key] = legs
	}
}

// route is two places and a mode, by the numbers of their spellings.
type route struct{ low, high, mode uint32 }

// routeLegs has the last leg that leads from low to high, and the last that leads back. They are counted from 1, so
// that 0 is none.
type routeLegs struct{ up, down int32 }

// takeDirection makes a leg the last in one direction of its route. Legs that share one are told apart by their ids.
func (v *validator) takeDirection(last *int32, leg int, from, to string) {
	legs := v.task.Legs
	other := *last - 1
	if other >= 0 && (legs[leg].ID == "" || legs[other].ID == "") {
		v.fail(place{"legs", leg}, "", "legs[%d] also leads from %q to %q with the same mode; give each an id", other, from, to)
	}
	*last = int32(leg + 1)
}

const nominalUnstated = `the commitment is nominal, so "nominal" must be stated: it is never guessed`

// interval checks the minutes of a leg.
func (v *validator) interval(at place, span *spec.Interval) {
	within(v, at, "minutes", &span.Min, spec.MaxDuration)
	within(v, at, "minutes", &span.Max, spec.MaxDuration)
	switch _, stated := span.Under(v.task.Commitment); {
	case span.Max < span.Min:
		v.fail(at, "minutes/max", "%v is less than min, %v", span.Max, span.Min)
	case span.Nominal != nil && (*span.Nominal < span.Min || *span.Nominal > span.Max):
		v.fail(at, "minutes/nominal", "%v is not between %v and %v", *span.Nominal, span.Min, span.Max)
	case !stated:
		v.fail(at, "minutes", nominalUnstated)
	}
}

func (v *validator) activity(at place, a *spec.Activity) {
	least, most := a.Lengths()
	within(v, at, "minutes", &least, spec.MaxDuration)
	within(v, at, "max_minutes", a.MaxMinutes, spec.MaxDuration)
	if most < least {
		v.fail(at, "max_minutes", "%v is less than minutes, %v", most, least)
	}
	within(v, at, "start", a.Start, spec.Time(spec.MaxDuration))
	within(v, at, "finish_by", a.FinishBy, spec.Time(spec.MaxDuration))
	v.price(at, "cost", &a.Cost)
	positive(v, at, "capacity", a.Capacity, spec.MaxCount)
	if a.Reward > spec.MaxNumber || a.Reward < -spec.MaxNumber {
		v.fail(at, "reward", "%v is too large; the limit is %v", a.Reward, spec.MaxNumber)
	}
	v.windows(at, "windows", a.Windows.Or(nil))
	v.hiddenAttributes(at, spec.Activities, a.Attributes)
}

func (v *validator) windows(at place, field string, windows []spec.Window) {
	for k, w := range windows {
		within(v, at, field, &w.Open, spec.Time(spec.MaxDuration))
		within(v, at, field, &w.Close, spec.Time(spec.MaxDuration))
		if v.task.IsTrip() {
			v.dailyWindow(at, fmt.Sprint(field, "/", k), &w)
		} else if w.Close < w.Open {
			v.fail(at, fmt.Sprint(field, "/", k), "it closes at %v, before it opens at %v; for the next day write %v",
				w.Close, w.Open, w.Close.Add(24*spec.Hour))
		}
	}
}

// activityPlaces checks a list under "at".
func (v *validator) activityPlaces(at place, a *spec.Activity, places spellings) {
	switch {
	case a.Places == nil:
	case a.At != "":
		v.fail(at, "at", "it is a place or a list of places, not both")
	case len(a.Places) == 0 || len(a.Places) > maxPlacesOfActivity:
		v.fail(at, "at", "the list has %d places, and must have 1 to %d", len(a.Places), maxPlacesOfActivity)
		return
	}
	for k, name := range a.Places {
		field := fmt.Sprint("at/", k)
		v.require(name != "", at, field)
		places.add(v, at, field, name)
		if slices.Contains(a.Places[:k], name) {
			v.fail(at, field, "%q is listed twice", name)
		}
	}
}

// legHours checks when a leg can be taken.
func (v *validator) legHours(at place, leg *spec.Leg) {
	within(v, at, "every", leg.Every, spec.MaxDuration)
	switch {
	case leg.Every != nil && leg.Hours == nil:
		v.fail(at, "every", `the departures are counted from the opening of "hours", so state those, such as [["06:10", "22:00"]]`)
	case leg.Every != nil && *leg.Every == 0:
		v.fail(at, "every", "it must be above 0; leave it out for a ride that may begin at any moment")
	}
	v.windows(at, "hours", spec.OrZero(leg.Hours))
	if v.fault != nil {
		return
	}
	var departures spec.Duration
	for _, w := range spec.OrZero(leg.Hours) {
		departures++
		if w.Close < w.Open { // in a trip, it closes the next morning
			w.Close = w.Close.Add(v.task.Days.Period())
		}
		if leg.Every != nil {
			departures += w.Close.Sub(w.Open) / *leg.Every
		}
		if departures > maxDepartures {
			v.fail(at, "hours", "there are more than %d departures", maxDepartures)
			return
		}
	}
}
