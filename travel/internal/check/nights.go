package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// night is one that is spent at a lodging. It follows its day.
type night struct {
	lodging   *model.Lodging
	step, day int
}

// faultOf begins a fault of the night.
func (n night) faultOf(code fault.Code) model.Fault {
	return model.Fault{Code: code, Steps: []int{n.step}, Day: n.day, Lodging: n.lodging.ID}
}

// lodge follows a step at a lodging. The last one of a day is its night, and any other is a stop.
func (t *trip) lodge(step *model.Step) {
	l := t.checker.lodgings[step.Lodging]
	if l == nil {
		t.note(&t.faults.names, model.Fault{Code: fault.NoSuchLodging, Lodging: step.Lodging})
		t.now = max(t.now, step.End)
		t.stoppedAt = nil
		return
	}
	if l != t.stay {
		t.setOut(step.Start)
	}
	t.connect(l.Place())
	t.checkReady(step)
	t.now = max(step.Start, step.End)
	t.legsInARow = 0
	t.stoppedAt = l
	t.stoppedSince = step.Start
	t.stint.moves = append(t.stint.moves, move{lodging: l, start: step.Start, end: t.now, step: t.step})
}

// wait notes the free time before a ride or an activity. At a lodging's place it will do for a check-in, as a stop would.
func (t *trip) wait(step *model.Step) {
	from := t.now
	if t.stint.atLodging && t.days.From != nil {
		from = max(from, *t.days.From)
	}
	if t.checker.lodgingPlaces[t.place] && from <= step.Start && !t.joinsRideToVisit(step) {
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
	i, isActivity := t.checker.activities[step.Activity]
	var visited *model.Activity
	switch {
	case isActivity && last.leg != nil:
		visited = &t.task.Activities[i]
	case step.IsRide() && last.activity != nil:
		visited = last.activity
	default:
		return false
	}
	return slices.ContainsFunc(t.task.Daily, func(r model.DailyRule) bool { return r.WithRides && slices.Contains(visited.Tags, r.Tag) })
}

// passLodging takes the wait between two rides for a stop, if a lodging is there. That it is last night's or
// tonight's is checked once the night is known.
func (t *trip) passLodging(ride *model.Step) {
	if t.legsInARow == 0 || !t.checker.lodgingPlaces[t.place] || t.now > t.days.Span(t.day).Close {
		return
	}
	t.stint.moves = append(t.stint.moves, move{passed: t.place, start: t.now, end: max(t.now, ride.Start), step: t.step})
	t.legsInARow = 0
}

// sleep ends a day, and pays for its night.
func (t *trip) sleep() {
	if t.stoppedAt == nil {
		t.tripFaults.nights.Add(model.Fault{Code: fault.NightWithoutLodging, Day: t.day})
		t.closeStint(nil, nil)
		t.checkOut()
		t.stint = stint{}
		return
	}
	tonight := night{lodging: t.stoppedAt, step: t.stint.moves[len(t.stint.moves)-1].step, day: t.day}
	until := t.days.Until
	if until != nil && t.stoppedSince > *until {
		f := tonight.faultOf(fault.BackLate)
		f.Time = fault.AtMost(t.stoppedSince, *until)
		t.tripFaults.daysUntil.Add(f)
	}
	t.closeStint(tonight.lodging, nil)
	if tonight.lodging != t.stay {
		t.beginStay(tonight)
	}
	t.stayed++
	t.nights = append(t.nights, tonight)
	t.stint = stint{atLodging: true}
	t.takeRooms(tonight)
}

// takeRooms: the lodging has the rooms that the party needs, and each is paid for.
func (t *trip) takeRooms(tonight night) {
	l := tonight.lodging
	rooms := t.task.Party.RoomsAt(l)
	switch {
	case l.Rooms.IsUnknown():
		t.faults.unknowns.Add(tonight.faultOf(fault.UnknownRooms))
	case l.Rooms.Or(rooms) < rooms:
		f := tonight.faultOf(fault.TooFewRooms)
		f.Count = atMost(rooms, l.Rooms.Value)
		t.tripFaults.capacity.Add(f)
	}
	t.charge(model.Charge{Kind: model.ChargeLodging, Name: l.ID, Count: model.Count(rooms), Step: tonight.step, Amount: t.priceOf(tonight)})
}

// priceOf is what the party pays for a night.
func (t *trip) priceOf(n night) model.Money {
	return t.days.Night(n.lodging, n.day).Price * model.Money(t.task.Party.RoomsAt(n.lodging))
}

// beginStay: under keep_lodging, only a service leads from one stay to another.
func (t *trip) beginStay(tonight night) {
	if tonight.lodging.CheckIn != nil {
		t.checkIn(tonight)
	}
	if t.stay != nil && t.day != t.tripHistory.mayMoveOn {
		f := tonight.faultOf(fault.LodgingChanged)
		f.Others = []string{t.stay.ID}
		t.tripFaults.keepLodging.Add(f)
	}
	t.checkOut()
	t.stay = tonight.lodging
}

// checkIn: the party is at the lodging at some moment of its hours. It may come earlier and wait, up to days.until.
func (t *trip) checkIn(tonight night) {
	t.stint.moves[len(t.stint.moves)-1].end = t.days.Span(t.day).Close // a night lasts, whatever end it states
	moment, isThere := t.firstCheckIn(tonight.lodging)
	until := t.days.Until
	switch {
	case !isThere:
		f := tonight.faultOf(fault.CheckInMissed)
		f.Windows = []model.Window{*tonight.lodging.CheckIn}
		t.tripFaults.checkIn.Add(f)
	case until != nil && moment > max(*until, t.stoppedSince):
		f := tonight.faultOf(fault.ChecksInLate)
		f.Time = fault.AtMost(moment, *until)
		t.tripFaults.daysUntil.Add(f)
	}
}

// firstCheckIn is the first moment of the stint at which the party is at a lodging within its hours.
func (t *trip) firstCheckIn(l *model.Lodging) (moment model.Time, found bool) {
	for _, hours := range t.days.Recur([]model.Window{*l.CheckIn}, nil, t.day) {
		for _, m := range slices.Concat(t.stint.moves, t.stint.waits) {
			from := max(m.start, hours.Open)
			to := min(m.end, hours.Close)
			if m.isAt(l) && from <= to && (!found || from < moment) {
				moment = from
				found = true
			}
		}
	}
	return moment, found
}

// checkOut ends the stay, if there is one. It must have lasted the lodging's min_nights.
func (t *trip) checkOut() {
	if t.stay != nil && t.stayed < t.stay.MinNights {
		nights := t.nights[len(t.nights)-t.stayed:]
		f := model.Fault{Code: fault.StayTooShort, Day: nights[0].day, Lodging: t.stay.ID, Count: atLeast(t.stayed, t.stay.MinNights)}
		for _, n := range nights {
			f.Steps = append(f.Steps, n.step)
		}
		t.tripFaults.minNights.Add(f)
	}
	t.stay = nil
	t.stayed = 0
}
