package check

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

func (c *Checker) inspectTrip(plan *model.Plan, commitment model.Commitment) model.Inspection {
	t := c.followTrip(plan.Steps, commitment)
	in, ok := t.open()
	if !ok {
		return in
	}
	in.Record("timetable", model.LayerInformation, t.offTimetable.String())
	for i := range c.task.Activities {
		t.checkVisit(&in, i)
	}
	in.Record("capacity", model.LayerLocal, t.full.String())
	in.Record("check_in", model.LayerLocal, t.lateCheckIn.String())
	t.checkWishes(&in)

	t.checkWhole(&in)
	in.Record("end.at", model.LayerGlobal, faultIf(t.place != c.task.End.At, "the plan ends at %q, not at %q", t.place, c.task.End.At))
	in.Record("nights", model.LayerGlobal, t.homeless.String())
	in.Record("min_nights", model.LayerGlobal, t.shortStay.String())
	for _, condition := range c.tripConditions {
		in.Record(string(condition.ID()), model.LayerGlobal, t.faultOf(condition))
	}
	if in.RecordBudget(c.task, plan.Total); in.Holds() {
		in.Values = t.measure()
		for k, term := range c.task.Objective {
			switch term.Name {
			case model.TermCost:
				in.Values[k] = in.Total.Number()
			case model.TermChanges:
				for _, l := range t.slept[t.keptNights:] {
					in.Values[k] += past.ChangeOfNight(c.task.Past, l)
				}
			case model.TermFinish:
				in.Values[k] = (t.days.Midnight(t.days.Count) + t.now).Number()
			default:
			}
		}
	}
	return in
}

func faultIf(wrong bool, format string, args ...any) string {
	if !wrong {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// checkVisit applies an activity's own rules, as they stand on the day of its visit.
func (t *trip) checkVisit(in *model.Inspection, i int) {
	a, day := t.task.Activities[i], t.visitDays[i]
	if !a.Windows.IsUnknown() {
		opening := model.Fact[[]model.Window]{}
		if day > 0 {
			opening.Value = t.days.Opening(&a, day)
		}
		a.Windows = &opening
	}
	if t.checkActivity(in, i, &a); a.Days != nil {
		in.Record(t.ids[i].present+".days", model.LayerLocal, faultIf(day > 0 && !t.isDone(t.visits[i].step) && !t.days.Among(a.Days, day), "it is on day %d, and is wanted on %v", day, a.Days))
	}
}

// things lists what the plan holds, as wishes see it. The first so many are done.
func (t *trip) things() (things []model.Thing, done int) {
	var fresh []model.Thing
	add := func(thing model.Thing, isDone bool) {
		if isDone {
			things = append(things, thing)
		} else {
			fresh = append(fresh, thing)
		}
	}
	for i, ticket := range t.taken {
		add(ticket, i < t.doneTickets)
	}
	for i, l := range t.slept {
		add(t.atlas.Lodging(l), i < t.doneNights)
	}
	for i, v := range t.visits {
		if v.times > 0 {
			add(t.atlas.Activity(&t.stated.Activities[i]), t.isDone(v.step))
		}
	}
	return append(things, fresh...), len(things)
}

func (t *trip) checkWishes(in *model.Inspection) {
	if len(t.task.Wishes) == 0 {
		return
	}
	things, done := t.things()
	for i := range t.task.Wishes {
		wish, count := &t.task.Wishes[i], 0
		var faults model.Faults
		for k, thing := range things {
			if k >= done && !wish.Allows(thing) {
				faults.Addf("the %s %q does not meet it", wish.Kind(), thing.ID())
			}
			if wish.Counts(thing) {
				count++
			}
		}
		if count < wish.Least() {
			faults.Addf("the plan holds %d that meet it, and needs %d", count, wish.Least())
		}
		in.Record("wishes."+wish.ID, model.LayerLocal, faults.String())
	}
}

// isOfWholeTrip picks the conditions that faultOf checks.
func isOfWholeTrip(c model.Condition) bool {
	return slices.Contains([]model.ConditionKind{
		model.OnDayFrom, model.OnDayUntil, model.OnNights, model.OnCityOrder, model.OnKeepLodging, model.OnDaily, model.OnDailyGap,
	}, c.Kind)
}

func (t *trip) faultOf(c model.Condition) string {
	rule := slices.IndexFunc(t.task.Daily, func(r model.DailyRule) bool { return r.ID == c.Owner })
	switch c.Kind {
	case model.OnDayFrom:
		return t.early.String()
	case model.OnDayUntil:
		return t.late.String()
	case model.OnKeepLodging:
		return t.moved.String()
	case model.OnDaily:
		return t.miscounted[rule].String()
	case model.OnDailyGap:
		return t.tooClose[rule].String()
	case model.OnNights:
		city, nights := slices.IndexFunc(t.task.Cities, func(city model.City) bool { return city.ID == c.Owner }), 0
		allDone := true
		for n, l := range t.slept {
			if t.atlas.City(l.Place()) == city {
				nights, allDone = nights+1, n < t.doneNights
			}
		}
		wanted := *t.task.Cities[city].Nights
		return faultIf(nights < wanted.Min || !allDone && !wanted.Holds(nights), "the nights there are %d, and should be %v", nights, wanted)
	default:
		for n := max(1, t.doneNights); n < len(t.slept); n++ {
			if before, city := t.atlas.City(t.slept[n-1].Place()), t.atlas.City(t.slept[n].Place()); city < before {
				return fmt.Sprintf("a night in %q comes after one in %q", t.task.Cities[city].ID, t.task.Cities[before].ID)
			}
		}
		return ""
	}
}
