package adherence

import "github.com/planoracle/planoracle/model"

// offset is how far an action's start or end is from its step's. A cart has no times. To arrive early is no offset, as
// a plan allows a ride the longest that it may take.
func offset(step, action *model.Line) model.Duration {
	if step.Start == nil || action.Start == nil || action.End == nil {
		return 0
	}
	days := daysBetween(step.Day, dayOf(step, action))
	lateStart := days + action.Start.Sub(*step.Start)
	lateEnd := days + action.End.Sub(*step.End)

	// A time may be past midnight where no line names a day, and so may an end that is written before its start.
	hasNoDays := step.Day == 0 && action.Day == 0
	actionWraps := *action.End < *action.Start
	stepWraps := *step.End < *step.Start
	endAsWritten := lateEnd
	if hasNoDays {
		lateStart = onTheClock(lateStart, min(*step.Start, *action.Start))
	}
	if hasNoDays || actionWraps || stepWraps {
		lateEnd = onTheClock(lateEnd, min(*step.End, *action.End))
	}

	// A ride that ends before it starts, and not by passing midnight, has not arrived early. A service is exempt.
	runsBackward := actionWraps && !stepWraps && lateEnd == endAsWritten
	isTravel := step.Activity == "" && step.Lodging == ""
	if isTravel && (!runsBackward || step.Service != "") {
		lateEnd = max(lateEnd, 0)
	}
	return max(abs(lateStart), abs(lateEnd))
}

const day = 24 * model.Hour

// onTheClock is the distance between two times, where the earlier may be past midnight: 01:00 is 25:00.
func onTheClock(distance model.Duration, earlier model.Time) model.Duration {
	switch {
	case earlier >= model.Time(day):
		return distance // both are already written past midnight
	case distance > day/2:
		return distance - day
	case distance < -day/2:
		return distance + day
	default:
		return distance
	}
}

// dayOf takes an action that names no day to be on its step's, unless it is nearer when counted from the first midnight.
func dayOf(step, action *model.Line) model.Count {
	if action.Day > 0 || step.Start == nil || action.Start == nil {
		return action.Day
	}
	lateOnSameDay := action.Start.Sub(*step.Start)
	lateFromFirstDay := lateOnSameDay + daysBetween(step.Day, 1)
	if abs(lateFromFirstDay) < abs(lateOnSameDay) {
		return 1
	}
	return step.Day
}

func daysBetween(from, to model.Count) model.Duration {
	return model.Duration(to.OrOne()-from.OrOne()) * day
}

func abs(d model.Duration) model.Duration { return max(d, -d) }
