package check

import "github.com/planoracle/planoracle/model"

// nextDeparture is the first time from ready on at which a ride on a leg may begin. It is not ok if there is none.
func (c *Checker) nextDeparture(leg *model.Leg, ready model.Time) (next model.Time, ok bool) {
	if leg.Hours == nil {
		return ready, true
	}
	for _, stated := range *leg.Hours {
		for _, hours := range c.around(stated, ready) {
			departure := max(ready, hours.Open)
			if leg.Every != nil {
				runsMissed := (departure.Sub(hours.Open) + *leg.Every - 1) / *leg.Every
				departure = hours.Open.Add(runsMissed * *leg.Every)
			}
			if departure <= hours.Close && (!ok || departure < next) {
				next = departure
				ok = true
			}
		}
	}
	return next, ok
}

// around gives a leg's hours as they fall near a moment. In a trip they recur, and may last into the day after next.
func (c *Checker) around(hours model.Window, moment model.Time) []model.Window {
	if !c.task.IsTrip() {
		return []model.Window{hours}
	}
	period := model.Time(c.task.Days.Period())
	if hours.Close < hours.Open {
		hours.Close += period
	}
	var near []model.Window
	for day := moment/period - 3; day <= moment/period+1; day++ {
		near = append(near, model.Window{Open: hours.Open + day*period, Close: hours.Close + day*period})
	}
	return near
}

func (c *Checker) departsAt(leg *model.Leg, start model.Time) bool {
	next, ok := c.nextDeparture(leg, start)
	return ok && next == start
}

// firstDeparture is the earliest of some legs. It is not ok if none has one.
func (c *Checker) firstDeparture(legs []*model.Leg, ready model.Time) (first model.Time, ok bool) {
	for _, leg := range legs {
		if next, runs := c.nextDeparture(leg, ready); runs && (!ok || next < first) {
			first = next
			ok = true
		}
	}
	return first, ok
}
