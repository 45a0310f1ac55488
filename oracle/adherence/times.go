package adherence

import "github.com/planoracle/planoracle/model"

// offset is how far an action's start or end is from its step's. A cart has no times. To arrive early is no offset, as
// a plan allows a ride the longest that it may take.
func offset(step, action *model.Line) model.Duration {
	if step.Start == nil || action.Start == nil || action.End == nil {
		return 0
	}
	days := between(step.Day, dayOf(step, action))
	start, end := days+action.Start.Sub(*step.Start), days+action.End.Sub(*step.End)
	hasNoDays := step.Day == 0 && action.Day == 0
	if hasNoDays {
		start = onTheClock(start, min(*step.Start, *action.Start))
	}
	isBackward := *action.End < *action.Start && *step.End >= *step.Start
	if hasNoDays || *action.End < *action.Start || *step.End < *step.Start {
		written := end
		end = onTheClock(end, min(*step.End, *action.End))
		isBackward = isBackward && end == written
	}
	if step.Activity == "" && step.Lodging == "" && (!isBackward || step.Service != "") {
		end = max(end, 0)
	}
	return max(abs(start), abs(end))
}

const day = 24 * model.Hour

// onTheClock is the distance between two times, where the earlier may be past midnight: 01:00 is 25:00.
func onTheClock(distance model.Duration, earlier model.Time) model.Duration {
	switch {
	case earlier >= model.Time(day):
	case distance > day/2:
		return distance - day
	case distance < -day/2:
		return distance + day
	}
	return distance
}

// dayOf takes an action that names no day to be on its step's, unless it is nearer when counted from the first midnight.
func dayOf(step, action *model.Line) model.Count {
	if action.Day > 0 || step.Start == nil || action.Start == nil {
		return action.Day
	}
	if late := action.Start.Sub(*step.Start); abs(late+between(step.Day, 1)) < abs(late) {
		return 1
	}
	return step.Day
}

func between(from, to model.Count) model.Duration {
	return model.Duration(to.OrOne()-from.OrOne()) * day
}

func abs(d model.Duration) model.Duration { return max(d, -d) }
