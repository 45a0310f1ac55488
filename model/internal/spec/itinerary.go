package spec

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Itinerary is the travel part of a task.
type Itinerary struct {
	Start Start `json:"start,omitzero"`
	End   End   `json:"end,omitzero"`
	Party Party `json:"party,omitzero"`
	Legs  []Leg `json:"legs,omitempty"`
	// Matrices hold more legs.
	Matrices []Matrix `json:"matrices,omitempty"`
	// Transfers allows a chain of legs between two activities, and not just one.
	Transfers  bool       `json:"transfers,omitzero"`
	Commitment Commitment `json:"commitment,omitzero"`
	Activities []Activity `json:"activities,omitempty"`
	Choose     []Choose   `json:"choose,omitempty"`

	Trip
}

// varies reports whether the length of some leg or service is an interval.
func (it *Itinerary) varies() bool {
	legVaries := func(l Leg) bool { return l.Minutes != nil && l.Minutes.Value.Min < l.Minutes.Value.Max }
	matrixVaries := func(m Matrix) bool { return m.varies() }
	serviceVaries := func(s Service) bool { return s.Arrive != nil && s.Arrive.Min != s.Arrive.Max }
	return slices.ContainsFunc(it.Legs, legVaries) ||
		slices.ContainsFunc(it.Matrices, matrixVaries) ||
		slices.ContainsFunc(it.Services, serviceVaries)
}

// Start is where and when a plan begins.
type Start struct {
	At   string `json:"at"`
	Time Time   `json:"time"`
}

// End is where and by when a plan ends. Both are optional.
type End struct {
	At string `json:"at,omitzero"`
	By *Time  `json:"by,omitempty"`
}

// Commitment says which length of an interval a plan must allow for. The zero value means Robust.
type Commitment string

// The commitments, strongest first.
const (
	Robust   Commitment = "robust"
	Nominal  Commitment = "nominal"
	Possible Commitment = "possible"
)

// Leg is one way to go from a place to another.
type Leg struct {
	ID      string          `json:"id,omitzero"`
	From    string          `json:"from"`
	To      string          `json:"to"`
	Minutes *Fact[Interval] `json:"minutes"`
	Cost    Money           `json:"cost,omitzero"`
	// Capacity is how many people the cost is for: one, if nil.
	Capacity *int   `json:"capacity,omitempty"`
	Mode     string `json:"mode,omitzero"`
	// Hours are those in which a ride may begin, and nil if it always may. In a trip they recur every day.
	Hours *[]Window `json:"hours,omitzero"`
	// Every lets it begin only so often, counted from the opening of each of the Hours.
	Every      *Duration   `json:"every,omitempty"`
	Attributes *Attributes `json:"attributes,omitempty"`
	BothWays   bool        `json:"both_ways,omitzero"`

	// minutesAtBest is set by AtBest, and fares by Flattened: how many of them it has made into one Cost.
	minutesAtBest bool
	fares         int32
	// dailyMinutesAtBest is set with minutesAtBest, to the most that a daily rule asks for.
	dailyMinutesAtBest Duration
}

// DailyMinutes is what a ride adds to a daily rule with WithRides: its least length, so that a weaker commitment takes
// no plan away. In a task from AtBest, minutes that were unknown are enough for the rule.
func (l *Leg) DailyMinutes() Duration { return max(l.Minutes.Or(Interval{}).Min, l.dailyMinutesAtBest) }

// Interval is the range of a leg's length. It is no distribution. A length that is sure has Min equal to Max.
type Interval struct {
	Min     Duration  `json:"min"`
	Nominal *Duration `json:"nominal,omitempty"`
	Max     Duration  `json:"max"`
}

// Exactly is the interval of a leg that always takes d.
func Exactly(d Duration) Interval { return Interval{Min: d, Max: d} }

// Under is the length that counts under a commitment. It is not ok if that is a nominal length nobody stated.
func (i Interval) Under(c Commitment) (length Duration, ok bool) {
	switch {
	case c == Possible || i.Min == i.Max:
		return i.Min, true
	case c != Nominal:
		return i.Max, true
	case i.Nominal == nil:
		return 0, false
	}
	return *i.Nominal, true
}

// MarshalJSON writes a sure length as a number.
func (i Interval) MarshalJSON() ([]byte, error) {
	if i.Min == i.Max {
		return i.Min.MarshalJSON()
	}
	type fields Interval
	return json.Marshal(fields(i))
}

// Activity is something to do, at most once.
type Activity struct {
	ID string `json:"id"`
	// At is empty for an activity that happens where the one before it was or, in a trip, at the place that its ID names.
	At string `json:"at,omitzero"`
	// Places is written as "at", in place of At. The activity happens at any one of them.
	Places     []string        `json:"-"`
	Minutes    *Fact[Duration] `json:"minutes,omitempty"`
	MaxMinutes *Duration       `json:"max_minutes,omitempty"`
	// Windows is nil for an activity that is always open. With an empty list it is never open.
	Windows  *Fact[[]Window] `json:"windows,omitzero"`
	Start    *Time           `json:"start,omitempty"`
	FinishBy *Time           `json:"finish_by,omitempty"`
	After    []Link          `json:"after,omitempty"`
	Optional bool            `json:"optional,omitzero"`
	Reward   Number          `json:"reward,omitzero"`
	Cost     Money           `json:"cost,omitzero"`
	// Capacity is how many people the cost is for: one, if nil.
	Capacity *int     `json:"capacity,omitempty"`
	Tags     []string `json:"tags,omitempty"`

	// Days are those of a trip on which the user wants it, if not nil. Closed are those on which it cannot be done.
	Days   []Day `json:"days,omitzero"`
	Closed []Day `json:"closed,omitempty"`
	// Hours replace the Windows on some days of a trip. The first entry that names a day counts.
	Hours      []DayHours `json:"hours,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`

	// play is how far either side of Start it may begin. Only an Edit sets it.
	play Duration
	// minutesAtBest and fares are as in a Leg.
	minutesAtBest bool
	fares         int32
}

// BareActivity is an Activity without its methods.
type BareActivity Activity

// MarshalJSON writes Places as "at".
func (a Activity) MarshalJSON() ([]byte, error) {
	if a.Places == nil {
		return marshalFields(BareActivity(a))
	}
	return marshalFields(struct {
		BareActivity
		At []string `json:"at"`
	}{BareActivity(a), a.Places})
}

// AtEachPlace gives a copy of the activity for each of its Places, with that as At. Without any, it gives the activity.
func (a *Activity) AtEachPlace() []Activity {
	if a.Places == nil {
		return []Activity{*a}
	}
	placed := make([]Activity, len(a.Places))
	for k, place := range a.Places {
		placed[k] = *a
		placed[k].At = place
		placed[k].Places = nil
	}
	return placed
}

// Starts gives the first and the last time at which the activity may begin by its Start. Without one, that is any time.
func (a *Activity) Starts() (first, last Time) {
	if a.Start == nil {
		return 0, Time(MaxDuration)
	}
	return a.Start.Add(-a.play), a.Start.Add(a.play)
}

// Lengths gives the least and the most time that the activity may last.
func (a *Activity) Lengths() (least, most Duration) {
	least = a.Minutes.Or(0)
	if a.MaxMinutes == nil {
		return least, least
	}
	return least, *a.MaxMinutes
}

// HasMinutesAtBest holds in a task from AtBest, for minutes that were unknown. No limit depends on how long those last.
func HasMinutesAtBest(a *Activity) bool { return a.minutesAtBest }

// predecessors are the ids and tags that its links name.
func (a *Activity) predecessors() (ids []string) {
	for _, link := range a.After {
		ids = append(ids, link.Name())
	}
	return ids
}

func (a *Activity) linkTo(predecessor string) (index int) {
	return slices.IndexFunc(a.After, func(l Link) bool { return l.Name() == predecessor })
}

// gapAfter is nil if there is no such link.
func (a *Activity) gapAfter(predecessor string) *Duration {
	if k := a.linkTo(predecessor); k >= 0 {
		return &a.After[k].MinGap
	}
	return nil
}

// editLink sets the gap of a link or, if that is nil, removes the link. It copies the list first.
func (a *Activity) editLink(predecessor string, gap *Duration) {
	k := a.linkTo(predecessor)
	if k < 0 {
		return
	}
	a.After = slices.Clone(a.After)
	if gap == nil {
		a.After = slices.Delete(a.After, k, k+1)
	} else {
		a.After[k].MinGap = *gap
	}
}

// Window is a span that holds an activity whole, ends included.
type Window struct {
	Open, Close Time
}

// MarshalJSON writes a pair of times.
func (w Window) MarshalJSON() ([]byte, error) { return json.Marshal([2]Time{w.Open, w.Close}) }

// Link needs another activity to be in the plan, and to end at least MinGap earlier. With a Tag in place of the
// Activity, the plan holds some other activity with that tag, and each that it holds ends that much earlier.
type Link struct {
	Activity string   `json:"activity,omitzero"`
	Tag      string   `json:"tag,omitzero"`
	MinGap   Duration `json:"min_gap,omitzero"`
}

// Name is the activity or the tag, as the id of the link's condition has it.
func (l Link) Name() string { return cmp.Or(l.Activity, l.Tag) }

// Choose limits how many activities with a tag the plan holds.
type Choose struct {
	ID  string `json:"id"`
	Tag string `json:"tag"`
	Min int    `json:"min,omitzero"`
	Max *int   `json:"max,omitempty"`
}
