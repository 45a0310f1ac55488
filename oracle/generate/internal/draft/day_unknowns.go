package draft

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// visitGroup lays the doubt there, unless that is a ride.
func (y *day) visitGroup() {
	switch y.doubtCause {
	case model.CauseUnknownRide:
		y.outing.visit(y.outing.anyLeg, y.onArrival, y.group[0])
		y.idleInGroup = append(y.idleInGroup, func() { y.hideHours(y.group[1]) })
	case model.CauseUnknownAttribute:
		y.doubtAmenity()
	default:
		y.doubtVisit()
	}
}

// doubtVisit has one activity that closes just in time, and one of which the hours or the length are unknown. The
// others close too early. Sprung, so does the first.
func (y *day) doubtVisit() {
	sure, doubtful := y.group[0], y.group[1]
	y.trapped = append(y.trapped, y.group...)
	opens := func(*model.Activity) model.Time { return oClock(y.dice.between(6, 7)) }
	busyFrom := oClock(6)
	if !y.groupIsFirst {
		busyFrom = *y.keepAppointment(0).Start
		opens = func(a *model.Activity) model.Time { return opening(a, busyFrom) }
	}
	for k, a := range y.group {
		inTime, tooEarly := y.ends(a)
		y.shorten(a, opens(a), tooEarly)
		if k >= 2 && y.stated[a].Open < y.outing.now && y.dice.chance(70) { // its length cannot matter, as it is open only while the party is busy
			y.shorten(a, busyFrom, lastOnGrid(y.outing.now))
			y.idleInGroup = append(y.idleInGroup, func() { y.hideLength(a) })
		}
		if a == sure {
			y.doubt = closingAt(a, tooEarly)
		}
		if a == sure || a == doubtful {
			hoursOf(a).Close = inTime
		}
	}
	y.outing.visit(y.streets.quickest, atOnce, sure, doubtful)
	y.hides = func() {
		if y.doubtCause != model.CauseUnknownDuration {
			y.hideHours(doubtful)
		}
		if y.doubtCause != model.CauseUnknownHours {
			y.hideLength(doubtful)
		}
	}
}

var amenities = []string{"step_free", "dogs_welcome", "takes_cards", "has_terrace"}

// doubtAmenity asks for something that one of the group has, and one may have. Sprung, the first has not.
func (y *day) doubtAmenity() {
	sure, doubtful := y.group[0], y.group[1]
	field := pick(y.dice, amenities...)
	for _, a := range y.group {
		setAttribute(a, field, truthValue(a == sure || a == doubtful))
	}
	for _, a := range y.group[2:] {
		y.idleInGroup = append(y.idleInGroup, func() { y.hideHours(a) })
	}
	for _, a := range y.free { // which do not count
		setAttribute(a, field, truthValue(y.dice.chance(50)))
	}
	limit := model.Limit{ID: field, Of: model.Activities, Where: model.Where{"tags": tagged(y.groupKind), field: is(yes)}, Sum: "units", Min: new(model.One)}
	y.task.Limits = append(y.task.Limits, limit)
	y.fix(model.Condition{Kind: model.OnLimitMin, Owner: limit.ID})
	y.outing.visit(y.outing.anyLeg, y.onArrival, sure, doubtful)
	y.doubt = func(t *model.Task) { activityIn(t, sure.ID).Attributes = with(sure.Attributes, field, no) }
	y.hides = func() { y.hideAttribute(doubtful.Attributes, "activities", doubtful.ID, field) }
}

// doubtRide joins two appointments by a bus that just makes it, and a leg of unknown length. Sprung, the bus is late.
func (y *day) doubtRide() {
	d := y.dice
	first := y.keepAppointment(0)
	second := y.addErrand()
	busMinutes := d.between(15, 25) + y.mix.Tightness.MissMinutes + timeGrid
	bus := newLeg(first.At, second.At, "bus", model.Exactly(minutes(busMinutes)), whole(d.between(3, 4)))
	tooEarly := lastOnGrid(y.outing.now.Add(minutes(busMinutes) - y.miss()))
	other := newLeg(first.At, second.At, pick(d, "scooter", "shuttle", "bike"), model.Exactly(tooEarly.Sub(y.outing.now)-minutes(d.below(5))), whole(d.between(2, 3)))
	y.streets.join(first.At, second.At, bus)
	y.doubt = y.hurryToAppointment(second, tooEarly)
	other.ID = other.Mode
	y.streets.join(first.At, second.At, bus, other)
	y.hides = func() {
		leg := &y.task.Legs[slices.IndexFunc(y.task.Legs, func(leg model.Leg) bool { return leg.ID == other.ID })]
		y.hideRide(leg)
	}
}

// drawIdleUnknowns hides facts that the outing does without, and that undo no trap.
func (y *day) drawIdleUnknowns() {
	d, t := y.dice, y.task
	var hides []func()
	// A sight with an unknown is no choice any more, so most are spared.
	for _, a := range some(d, (len(y.free)+1)/3, y.outing.unvisited(y.free)) {
		for _, field := range amenities {
			if _, has := a.Attributes[field]; has {
				hides = append(hides, func() { y.hideAttribute(a.Attributes, "activities", a.ID, field) })
			}
		}
		if len(a.Places) > 0 || a.MaxMinutes != nil || a.FinishBy != nil {
			continue
		}
		hides = append(hides, func() { y.hideHours(a) })
		// A visit of no length would move a deadline's place by much.
		if y.clashCause != model.CauseDeadline {
			hides = append(hides, func() { y.hideLength(a) })
		}
	}
	ratingInGroup, otherRating := y.idleRatings()
	hides = append(hides, otherRating)
	if d.chance(70) {
		y.idleInGroup = append(y.idleInGroup, ratingInGroup)
	}
	var idleLegs []*model.Leg
	for i := range t.Legs {
		if leg := &t.Legs[i]; !t.Transfers && y.isIdle(leg) {
			idleLegs = append(idleLegs, leg)
		}
	}
	wanted := d.within(y.profile.Sizes.IdleUnknowns)
	for _, leg := range some(d, max(1, wanted-len(hides)), idleLegs) {
		hides = append(hides, func() { y.hideRide(leg) })
	}
	hides = slices.Concat(y.idleInGroup, shuffled(d, hides))
	for _, hide := range hides[:min(wanted, len(hides))] {
		hide()
	}
}

// idleRatings gives each place a rating, which no rule reads. Hiding one is a decoy that even the smallest day has room for.
func (y *day) idleRatings() (inGroup, ofFree func()) {
	for _, a := range slices.Concat(y.group, y.free) {
		setAttribute(a, ratingField, tenths(y.dice.between(35, 49)))
	}
	hideOne := func(activities []*model.Activity) func() {
		a := pick(y.dice, activities...)
		return func() { y.hideAttribute(a.Attributes, "activities", a.ID, ratingField) }
	}
	return hideOne(y.group), hideOne(y.free)
}

// isIdle holds for the slow leg from a sight that the outing does without, unless it leads into a trap.
func (y *day) isIdle(leg *model.Leg) bool {
	touches := func(a *model.Activity) bool { return a.At == leg.From || a.At == leg.To }
	return leg.Mode != taxi && slices.ContainsFunc(y.outing.unvisited(y.free), touches) && !slices.ContainsFunc(y.trapped, touches)
}

func (y *day) hideLength(a *model.Activity) {
	y.know(a.Minutes.Value, "activities", a.ID, "minutes")
	a.Minutes = unknown[model.Duration]()
}

func (y *day) hideRide(leg *model.Leg) {
	y.know(leg.Minutes.Value.Max, "legs", cmp.Or(leg.ID, leg.From+"."+leg.To), "minutes")
	leg.Minutes = unknown[model.Interval]()
}
