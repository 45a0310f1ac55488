package draft

import "github.com/planoracle/planoracle/model"

// Each trap of times begins with an appointment, and has something after it that is just within reach. Sprung, that is
// out of reach. The outing comes early to the appointment, so moving it forward is a repair.

func (y *day) layClash() {
	var first *model.Activity
	switch y.clashCause {
	case model.CauseBudget:
		y.bound = budgetBound()
	case model.CauseDeadline:
		if y.dice.chance(40) {
			first, y.clash = y.trapFinishBy()
		} else {
			y.bound = deadlineBound(y.task.Start.Time, 0)
		}
	case model.CauseAppointments:
		first, y.clash = y.trapAppointments()
	case model.CauseOpeningHours:
		first, y.clash = y.trapOpeningHours()
	case model.CauseConnection:
		first, y.clash = y.trapConnection()
	case model.CauseRobustness:
		first, y.clash = y.trapRobustness()
	case model.CauseSequence:
		first, y.clash = y.trapSequence()
	default: // drawLimits has the limit
	}
	if first != nil {
		y.accept(model.Condition{Kind: model.OnStart, Owner: first.ID}, new(first.Start.Add(-y.earliness()).Number()))
	}
}

// earliness covers the miss, a taxi's traffic, and the rounding of times.
func (y *day) earliness() model.Duration {
	const trafficAndRounding = 20
	return minutes(roundUp(y.mix.Tightness.MissMinutes+trafficAndRounding, timeGrid))
}

func (y *day) addErrand() *model.Activity {
	stage := model.Window{Open: y.outing.now, Close: y.outing.now.Add(stageLength)}
	a := y.addActivity(errand, func(hours model.Window) bool { return overlap(hours, stage) == stage })
	a.Optional = false
	y.errands = append(y.errands, a)
	y.trapped = append(y.trapped, a)
	return a
}

// bookedAfter makes an appointment of an activity, some time after the party's arrival. It needs no opening hours then.
func bookedAfter(wait model.Duration) startRule {
	return func(a *model.Activity, arrival model.Time) model.Time {
		a.Start = new(nextOnGrid(arrival.Add(wait)))
		a.Windows = nil
		return *a.Start
	}
}

// keepAppointment leads the outing to a new one, some time early.
func (y *day) keepAppointment(early model.Duration) *model.Activity {
	a := y.addErrand()
	y.outing.visit(y.outing.anyLeg, bookedAfter(early), a)
	return a
}

// reach is when the party can be at a place from where the outing is: surely, and if all goes well.
func (y *day) reach(to string) (surely, atBest model.Time) {
	surely, _ = y.outing.ride(to, y.streets.quickest)
	return surely, y.outing.now.Add(y.streets.leastMinutes(y.outing.places[0], to))
}

// hurryToAppointment sets a start that the party just makes, and gives the change to another.
func (y *day) hurryToAppointment(a *model.Activity, tooEarly model.Time) Change {
	y.outing.visit(y.streets.quickest, bookedAfter(y.slack()), a)
	return func(t *model.Task) { activityIn(t, a.ID).Start = &tooEarly }
}

func (y *day) trapAppointments() (first *model.Activity, spring Change) {
	first = y.keepAppointment(y.earliness())
	second := y.addErrand()
	_, atBest := y.reach(second.At)
	return first, y.hurryToAppointment(second, lastOnGrid(atBest.Add(-y.miss())))
}

// trapRobustness leaves time for the usual ride, and sprung, none for the longest.
func (y *day) trapRobustness() (first *model.Activity, spring Change) {
	d := y.dice
	first = y.keepAppointment(y.earliness())
	second := y.addErrand()
	blocks := y.streets.blocksBetween(first.At, second.At)
	// It is a quick road, or a way by some other place might beat it.
	usual := 3 + blocks/6
	most := usual + d.between(timeGrid, timeGrid+3)
	y.streets.join(first.At, second.At, taxiLeg(first.At, second.At, blocks, usual-d.below(2), usual, most))
	return first, y.hurryToAppointment(second, lastOnGrid(y.outing.now.Add(minutes(most-1))))
}

// trapConnection has a ferry that leaves as the appointment ends. Sprung, that ends too late for it.
func (y *day) trapConnection() (first *model.Activity, spring Change) {
	d, s := y.dice, y.streets
	first = y.keepAppointment(y.earliness() / 2)
	second := y.addErrand()
	s.island = second.At
	s.ferry = roundUp(y.earliness(), minutes(15)) + minutes(pick(d, 0, 15, 30))
	leaves := nextOnGrid(y.outing.now.Add(y.slack()))
	earlierRuns := leaves.Sub(oClock(7)) / s.ferry
	s.join(first.At, second.At, s.ferryLeg(first.At, second.At, leaves.Add(-earlierRuns*s.ferry)))
	tooLate := nextOnGrid(leaves.Add(y.miss() - first.Minutes.Value))
	// A ferry that left at once would still do.
	spare := tooLate.Add(first.Minutes.Value).Sub(leaves)
	y.outing.visit(s.quickest, bookedAfter(spare), second)
	return first, func(t *model.Task) { activityIn(t, first.ID).Start = &tooLate }
}

// trapSequence asks for a gap between two appointments, which is just there.
func (y *day) trapSequence() (first *model.Activity, spring Change) {
	first = y.keepAppointment(y.earliness())
	second := y.addErrand()
	firstEnds := y.outing.now
	pause := minutes(timeGrid * y.dice.between(3, 8))
	y.outing.visit(y.streets.quickest, bookedAfter(pause), second)
	gap := second.Start.Sub(firstEnds)
	second.After = []model.Link{{Activity: first.ID, MinGap: max(0, roundDown(gap-y.slack(), minutes(timeGrid)))}}
	tooLong := []model.Link{{Activity: first.ID, MinGap: roundUp(gap+y.miss(), minutes(timeGrid))}}
	return first, func(t *model.Task) { activityIn(t, second.ID).After = tooLong }
}

// ends says when an activity can be over, on the grid: just in time, and just too early for any ride.
func (y *day) ends(a *model.Activity) (inTime, tooEarly model.Time) {
	surely, atBest := y.reach(a.At)
	return nextOnGrid(surely.Add(a.Minutes.Value + y.slack())), lastOnGrid(atBest.Add(a.Minutes.Value - y.miss()))
}

func atOnce(_ *model.Activity, arrival model.Time) model.Time { return arrival }

func (y *day) trapFinishBy() (first *model.Activity, spring Change) {
	first = y.keepAppointment(y.earliness())
	second := y.addErrand()
	inTime, tooEarly := y.ends(second)
	cover(second, inTime.Add(-second.Minutes.Value))
	cover(second, *first.Start)
	second.FinishBy = &inTime
	second.After = []model.Link{{Activity: first.ID}}
	y.outing.visit(y.streets.quickest, atOnce, second)
	return first, func(t *model.Task) { activityIn(t, second.ID).FinishBy = &tooEarly }
}

// opening is too late for a visit before an appointment, and early enough for one after it, even if that is moved forward.
func opening(a *model.Activity, appointment model.Time) model.Time {
	return nextOnGrid(appointment.Add(model.Minute - a.Minutes.Value))
}

func closingAt(a *model.Activity, closes model.Time) Change {
	hours := openDuring(hoursOf(a).Open, closes)
	return func(t *model.Task) { activityIn(t, a.ID).Windows = hours }
}

func (y *day) trapOpeningHours() (first *model.Activity, spring Change) {
	first = y.keepAppointment(y.earliness())
	second := y.addErrand()
	inTime, tooEarly := y.ends(second)
	y.shorten(second, opening(second, *first.Start), inTime)
	y.outing.visit(y.streets.quickest, atOnce, second)
	return first, closingAt(second, tooEarly)
}
