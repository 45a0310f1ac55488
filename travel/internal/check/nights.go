package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// lodge follows a step at a lodging. The last one of a day is its night, and any other is a stop.
func (t *trip) lodge(step *model.Step) {
	l := t.lodgings[step.Lodging]
	if l == nil {
		t.unnamed.Addf("there is no lodging %q", step.Lodging)
		t.now, t.inn = max(t.now, step.End), nil
		return
	}
	if l != t.stay {
		t.setOut(step.Start)
	}
	t.connect(l.Place())
	t.begin(step, l.ID)
	t.now, t.legs = max(step.Start, step.End), 0
	t.inn, t.innSince = l, step.Start
	t.stint.moves = append(t.stint.moves, move{lodging: l, start: step.Start, end: t.now, step: t.step})
}

// wait notes the free time before a ride or an activity. At a lodging's place it will do for a check-in, as a stop would.
func (t *trip) wait(step *model.Step) {
	from := t.now
	if t.stint.atHome && t.days.From != nil {
		from = max(from, *t.days.From)
	}
	if t.lodgingPlaces[t.place] && from <= step.Start && !t.joinsRideToVisit(step) {
		t.stint.waits = append(t.stint.waits, move{passed: t.place, start: from, end: step.Start})
	}
}

// joinsRideToVisit holds where a stop before the step would keep a ride from counting toward a daily rule. A plan
// cannot have both, so there it has to state the stop.
func (t *trip) joinsRideToVisit(step *model.Step) bool {
	if len(t.stint.moves) == 0 {
		return false
	}
	last := t.stint.moves[len(t.stint.moves)-1]
	var visit *model.Activity
	if i, known := t.activities[step.Activity]; known && last.leg != nil {
		visit = &t.task.Activities[i]
	} else if step.IsRide() {
		visit = last.activity
	}
	return visit != nil && slices.ContainsFunc(t.task.Daily, func(r model.DailyRule) bool { return r.WithRides && slices.Contains(visit.Tags, r.Tag) })
}

// passLodging takes the wait between two rides for a stop, if a lodging is there. That it is last night's or
// tonight's is checked once the night is known.
func (t *trip) passLodging(ride *model.Step) {
	if t.legs == 0 || !t.lodgingPlaces[t.place] || t.now > t.days.Span(t.day).Close {
		return
	}
	t.stint.moves = append(t.stint.moves, move{passed: t.place, start: t.now, end: max(t.now, ride.Start), step: t.step})
	t.legs = 0
}

// sleep ends a day, and pays for its night.
func (t *trip) sleep() {
	l := t.inn
	if l == nil {
		t.homeless.Addf("night %d is spent at no lodging and on no service", t.day)
		t.closeStint(nil, nil)
		t.checkOut()
		t.stint = stint{}
		return
	}
	if until := t.days.Until; until != nil && t.innSince > *until {
		t.late.Addf("day %d is back at %v, after %v", t.day, t.innSince, *until)
	}
	night := t.stint.moves[len(t.stint.moves)-1].step
	if t.closeStint(l, nil); l != t.stay {
		t.checkIn(l)
	}
	t.stayed, t.slept, t.stint = t.stayed+1, append(t.slept, l), stint{atHome: true}

	rooms := t.task.Party.RoomsAt(l)
	switch {
	case l.Rooms.IsUnknown():
		t.unknowns.Addf("the rooms at %q are unknown", l.ID)
	case l.Rooms.Or(rooms) < rooms:
		t.full.Addf("%q has %d rooms, and the party needs %d", l.ID, l.Rooms.Value, rooms)
	}
	t.charge(model.Charge{Kind: model.ChargeLodging, Name: l.ID, Count: model.Count(rooms), Step: night, Amount: l.Price * model.Money(rooms)})
}

// checkIn begins a stay. The party must be at the lodging at some moment of its hours, and may come earlier and wait.
func (t *trip) checkIn(l *model.Lodging) {
	if l.CheckIn != nil {
		night := &t.stint.moves[len(t.stint.moves)-1]
		night.end = t.days.Span(t.day).Close
		moment, ok := t.firstCheckIn(l)
		if until := t.days.Until; !ok {
			t.lateCheckIn.Addf("on day %d the party is not free at %q for its check-in, from %v to %v", t.day, l.ID, l.CheckIn.Open, l.CheckIn.Close)
		} else if until != nil && moment > max(*until, t.innSince) {
			t.late.Addf("day %d checks in at %v, after %v", t.day, moment, *until)
		}
	}
	if t.stay != nil && t.day != t.freeDay {
		t.moved.Addf("day %d moves from %q to %q", t.day, t.stay.ID, l.ID)
	}
	t.checkOut()
	t.stay = l
}

// firstCheckIn is the first moment of the stint at which the party is at a lodging within its hours.
func (t *trip) firstCheckIn(l *model.Lodging) (moment model.Time, ok bool) {
	for _, w := range t.days.Recur([]model.Window{*l.CheckIn}, nil, t.day) {
		for _, m := range slices.Concat(t.stint.moves, t.stint.waits) {
			from := max(m.start, w.Open)
			if m.isAt(l) && from <= min(m.end, w.Close) && (!ok || from < moment) {
				moment, ok = from, true
			}
		}
	}
	return moment, ok
}

// checkOut ends the stay, if there is one.
func (t *trip) checkOut() {
	if t.stay != nil && t.stayed < t.stay.MinNights {
		t.shortStay.Addf("%q takes guests for at least %d nights, not %d", t.stay.ID, t.stay.MinNights, t.stayed)
	}
	t.stay, t.stayed = nil, 0
}

func liesIn(windows []model.Window, start, end model.Time) bool {
	return slices.ContainsFunc(windows, func(w model.Window) bool { return w.Open <= start && end <= w.Close })
}
