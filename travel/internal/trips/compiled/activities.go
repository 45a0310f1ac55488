package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Activity is one of the task's, at the same index.
type Activity struct {
	// Venues has one for each place at which it may be done, and is never empty. It is a part of the trip's.
	Venues []Venue
	// Weights has the least that it adds to each measure, and Covers all that it can count toward, at any of those.
	Weights []int64
	Covers  CoverSet
	// LowersTally is set if it can bring a stint nearer to some limit: see Tally.
	LowersTally bool
	Required    bool
	// Needs has a list for each of its links. Some activity of each list must be done before it.
	Needs [][]int32
	// After are the activities that may not be done before it.
	After []int32

	stated *model.Activity
	// allowed is false if a wish or an unknown keeps it out of every plan.
	allowed bool
	// isAfterSome is set if it is in the After of another.
	isAfterSome bool
}

// IsAllowed is false if it can be in no plan.
func (a *Activity) IsAllowed() bool { return a.allowed }

// IsLinked reports whether it must come before or after another.
func (a *Activity) IsLinked() bool { return a.isAfterSome || len(a.Needs)+len(a.After) > 0 }

// Venue is an activity at one of its places.
type Venue struct {
	Activity, Site int32
	Place          string
	// Extra has what it adds to each measure beyond its activity's Weights, none of it negative. It is nil for an
	// activity's only venue.
	Extra   []int64
	Covers  CoverSet
	Amounts []Amount
	// Indicators are those that a visit makes 1, but for any that it does by a tally.
	Indicators []int

	reading
}

// Weight is what a visit to a venue adds to a measure, apart from covers and soft times.
func (t *Trip) Weight(v *Venue, measure int) int64 {
	weight := t.Activities[v.Activity].Weights[measure]
	if v.Extra != nil {
		weight += v.Extra[measure]
	}
	return weight
}

func (c *compiler) listActivities() {
	t, stated := c.trip, c.task.Activities
	t.Activities = make([]Activity, len(stated))
	t.Venues = make([]Venue, 0, len(stated))
	firstVenue := make([]int, len(stated)+1)
	for i := range stated {
		a := &t.Activities[i]
		a.stated = &stated[i]
		firstVenue[i] = len(t.Venues)
		a.allowed = c.listVenues(int32(i)) && !stated[i].Minutes.IsUnknown()
	}
	firstVenue[len(stated)] = len(t.Venues)
	for i := range t.Activities {
		t.Activities[i].Venues = t.Venues[firstVenue[i]:firstVenue[i+1]]
	}
	c.linkActivities()
	for i := range stated {
		if _, soft := terms.SoftWeight(c.task, &stated[i]); !soft && !stated[i].Optional {
			c.require(int32(i))
		}
	}
}

// listVenues reports whether an activity is allowed at any of its places. If not, it still lists the first.
func (c *compiler) listVenues(activity int32) (allowed bool) {
	add := func(place string, r reading) {
		c.trip.Venues = append(c.trip.Venues, Venue{Activity: activity, Site: c.places.Of(place), Place: place, reading: r})
	}
	flattened := &c.task.Activities[activity]
	places := flattened.Places
	if places == nil {
		places = []string{flattened.At}
	}
	for k, place := range places {
		r, ok := c.read(func() model.Thing { return c.atlas.Activity(&c.stated.Activities[activity].AtEachPlace()[k]) })
		if ok {
			add(place, r)
			allowed = true
		}
	}
	if !allowed {
		add(places[0], reading{})
	}
	return allowed
}

func (c *compiler) linkActivities() {
	activities := c.trip.Activities
	for i := range activities {
		a := &activities[i]
		for _, link := range a.stated.After {
			earlier := c.predecessors(int32(i), link)
			for _, other := range earlier {
				activities[other].After = append(activities[other].After, int32(i))
				a.isAfterSome = true
			}
			isMet := link.Tag != "" && c.resumed != nil && slices.Contains(c.resumed.Tags, link.Tag)
			if !isMet {
				a.Needs = append(a.Needs, earlier)
			}
		}
	}
}

// predecessors lists the activities that one of an activity's links names.
func (c *compiler) predecessors(activity int32, link model.Link) (named []int32) {
	for i := range int32(len(c.task.Activities)) {
		other := &c.task.Activities[i]
		if other.ID == link.Activity || link.Tag != "" && i != activity && slices.Contains(other.Tags, link.Tag) {
			named = append(named, i)
		}
	}
	return named
}

// require marks an activity, and all that it cannot be done without.
func (c *compiler) require(activity int32) {
	a := &c.trip.Activities[activity]
	if a.Required {
		return
	}
	a.Required = true
	for _, earlier := range a.Needs {
		if len(earlier) == 1 {
			c.require(earlier[0])
		}
	}
}
