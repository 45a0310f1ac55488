package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// inspect lists the checks of a trip that has been followed to its end. The plan may have stated a total.
func (t *trip) inspect(total *model.Money) model.Inspection {
	in, fits := t.openInspection()
	if !fits {
		return in
	}
	in.RecordFaults("timetable", model.LayerInformation, t.tripFaults.timetable)

	for i := range t.task.Activities {
		t.checkActivity(&in, i, t.windowsOf(i))
		if t.task.Activities[i].Days != nil {
			in.RecordFaults(t.checker.ids[i].present+".days", model.LayerLocal, t.checkDays(i))
		}
	}
	in.RecordFaults("capacity", model.LayerLocal, t.tripFaults.capacity)
	in.RecordFaults("check_in", model.LayerLocal, t.tripFaults.checkIn)
	t.checkWishes(&in)

	t.checkWhole(&in)
	in.RecordFaults("end.at", model.LayerGlobal, t.checkEndAt())
	in.RecordFaults("nights", model.LayerGlobal, t.tripFaults.nights)
	in.RecordFaults("min_nights", model.LayerGlobal, t.tripFaults.minNights)
	for _, condition := range t.checker.tripConditions {
		in.RecordFaults(string(condition.ID()), model.LayerGlobal, t.checkCondition(condition))
	}
	in.RecordBudget(t.task, total)
	if in.Holds() {
		in.Values = t.measure()
	}
	return in
}

// measure adds what only a trip has to the values of its events: fares, nights and days.
func (t *trip) measure() []model.Number {
	values := t.course.measure()
	for k, term := range t.task.Objective {
		switch term.Name {
		case model.TermCost:
			values[k] = t.bill.Total.Number()
		case model.TermChanges:
			for _, n := range t.nights[t.tripHistory.keptNights:] {
				values[k] += past.ChangeOfNight(t.task.Past, n.lodging)
			}
		case model.TermFinish:
			values[k] = (t.days.Midnight(t.days.Count) + t.now).Number()
		default:
		}
	}
	return values
}

// windowsOf gives an activity's windows on the day of its visit.
func (t *trip) windowsOf(i int) *model.Fact[[]model.Window] {
	a, v := &t.task.Activities[i], &t.visits[i]
	if t.hasUnknownWindows(a, v.day) {
		return a.Windows
	}
	if v.times == 0 {
		return &noWindows
	}
	return model.Known(t.days.Opening(a, v.day))
}

var noWindows model.Fact[[]model.Window]

// checkDays: an activity is on one of the days on which it is wanted.
func (t *trip) checkDays(i int) (faults model.Faults) {
	a, v := &t.task.Activities[i], &t.visits[i]
	if !t.isJudged(v) || t.days.Among(a.Days, v.day) {
		return faults
	}
	f := v.faultOf(a, fault.WrongDay)
	f.Days = slices.Clone(a.Days)
	faults.Add(f)
	return faults
}

func (t *trip) checkEndAt() (faults model.Faults) {
	if t.place != t.task.End.At {
		faults.Add(model.Fault{Code: fault.EndsElsewhere, Steps: t.lastStep(), Day: t.day, At: t.place, To: t.task.End.At})
	}
	return faults
}

// isOfWholeTrip picks the conditions that checkCondition knows.
func isOfWholeTrip(c model.Condition) bool {
	return slices.Contains([]model.ConditionKind{
		model.OnDayFrom, model.OnDayUntil, model.OnNights, model.OnCityOrder, model.OnKeepLodging, model.OnDaily, model.OnDailyGap,
	}, c.Kind)
}

func (t *trip) checkCondition(c model.Condition) model.Faults {
	rule := slices.IndexFunc(t.task.Daily, func(r model.DailyRule) bool { return r.ID == c.Owner })
	switch c.Kind {
	case model.OnDayFrom:
		return t.tripFaults.daysFrom
	case model.OnDayUntil:
		return t.tripFaults.daysUntil
	case model.OnKeepLodging:
		return t.tripFaults.keepLodging
	case model.OnDaily:
		return t.tripFaults.daily[rule]
	case model.OnDailyGap:
		return t.tripFaults.dailyGap[rule]
	case model.OnNights:
		return t.checkNightsIn(c.Owner)
	default:
		return t.checkCityOrder()
	}
}

// checkNightsIn: the nights in a city are within its range. Those spent before a replan may be more.
func (t *trip) checkNightsIn(id string) (faults model.Faults) {
	city := slices.IndexFunc(t.task.Cities, func(city model.City) bool { return city.ID == id })
	var steps []int
	allDone := true
	for i, n := range t.nights {
		if t.cityOf(n) == city {
			steps = append(steps, n.step)
			allDone = i < t.tripHistory.doneNights
		}
	}
	count, wanted := len(steps), *t.task.Cities[city].Nights
	if wanted.Holds(count) || allDone && count >= wanted.Min {
		return faults
	}
	f := model.Fault{Code: fault.WrongNights, Steps: steps, City: id, Count: atLeast(count, wanted.Min)}
	if wanted.Max != nil {
		f.Count.Max = new(int64(*wanted.Max))
	}
	faults.Add(f)
	return faults
}

// checkCityOrder: the nights follow the list of cities. It stops at the first that does not.
func (t *trip) checkCityOrder() (faults model.Faults) {
	for i := max(1, t.tripHistory.doneNights); i < len(t.nights); i++ {
		tonight, lastNight := t.nights[i], t.nights[i-1]
		city := t.cityOf(tonight)
		before := t.cityOf(lastNight)
		if city < before {
			faults.Add(model.Fault{
				Code: fault.CityOutOfOrder, Steps: []int{tonight.step, lastNight.step}, Day: tonight.day,
				City: t.task.Cities[city].ID, Others: []string{t.task.Cities[before].ID},
			})
			break
		}
	}
	return faults
}

func (t *trip) cityOf(n night) int { return t.checker.atlas.City(n.lodging.Place()) }
