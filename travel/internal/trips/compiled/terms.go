package compiled

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/past"
)

// sum says what each part of a plan adds to a measure. A part whose function is nil adds nothing.
type sum struct {
	activity func(*Activity) model.Number
	night    func(*Lodging) model.Number
	ticket   func(*Ticket) model.Number
	leg      func(leg *model.Leg, length model.Duration) model.Number
	// constant is the value of a plan that has none of those.
	constant model.Number
	// isFinish is set if the last stint adds the time at which it is over.
	isFinish bool
}

// sumOf is the one place that says how a term of the objective becomes a sum.
func sumOf(task *model.Task, term model.TermName) (sum, error) {
	if mode, byMode := term.Mode(); byMode {
		return minutesSum(task, func(other string) bool { return other == mode }), nil
	}
	switch term {
	case model.TermCost:
		return costSum(task), nil
	case model.TermTravelMinutes:
		return minutesSum(task, func(string) bool { return true }), nil
	case model.TermFinish:
		return sum{isFinish: true}, nil
	case model.TermReward:
		return sum{activity: func(a *Activity) model.Number { return a.stated.Reward }}, nil
	case model.TermCount:
		return sum{activity: func(*Activity) model.Number { return model.One }}, nil
	case model.TermPenalty:
		return penaltySum(task), nil
	case model.TermChanges:
		return changesSum(task), nil
	default:
		return sum{}, fmt.Errorf("the search of a trip cannot add up the term %q", term)
	}
}

func costSum(task *model.Task) sum {
	people := model.Money(task.Party.Size())
	return sum{
		activity: func(a *Activity) model.Number { return a.stated.Cost.Number() },
		night: func(l *Lodging) model.Number {
			rooms := model.Money(task.Party.RoomsAt(l.Stated))
			return (l.Stated.Price * rooms).Number()
		},
		ticket: func(t *Ticket) model.Number { return (t.Class.Fare * people).Number() },
		leg:    func(leg *model.Leg, _ model.Duration) model.Number { return leg.Cost.Number() },
	}
}

// minutesSum adds up the time on the legs and services of some modes.
func minutesSum(task *model.Task, counts func(mode string) bool) sum {
	minutes := func(mode string, length model.Duration) model.Number {
		if !counts(mode) {
			return 0
		}
		return length.Number()
	}
	return sum{
		ticket: func(t *Ticket) model.Number {
			length, _ := t.Run.Length.Under(task.Commitment)
			return minutes(t.Run.Mode, length)
		},
		leg: func(leg *model.Leg, length model.Duration) model.Number { return minutes(leg.Mode, length) },
	}
}

// penaltySum charges every soft activity as left out, and refunds those that are done.
func penaltySum(task *model.Task) sum {
	s := sum{activity: func(a *Activity) model.Number {
		weight, _ := softWeight(task, a.stated)
		return -weight
	}}
	for i := range task.Activities {
		weight, _ := softWeight(task, &task.Activities[i])
		s.constant += weight
	}
	return s
}

func changesSum(task *model.Task) sum {
	return sum{
		activity: func(a *Activity) model.Number { return past.ChangeOfActivity(task.Past, a.stated.ID) },
		night:    func(l *Lodging) model.Number { return past.ChangeOfNight(task.Past, l.Stated) },
		ticket:   func(t *Ticket) model.Number { return past.ChangeOfTicket(task, &t.Run, &t.Class) },
		leg:      func(leg *model.Leg, _ model.Duration) model.Number { return past.ChangeOfLeg(task.Past, leg) },
	}
}

// tagSum counts the activities with a tag.
func tagSum(tag string) sum {
	return sum{activity: func(a *Activity) model.Number { return oneIf(slices.Contains(a.stated.Tags, tag)) }}
}

// wishSum counts what counts toward a wish.
func wishSum(wish int) sum {
	return sum{
		activity: func(a *Activity) model.Number { return oneIf(a.wishes.has(wish)) },
		night:    func(l *Lodging) model.Number { return oneIf(l.wishes.has(wish)) },
		ticket:   func(t *Ticket) model.Number { return oneIf(t.wishes.has(wish)) },
	}
}

// oneIf is a plain 1, not model.One, as the limits on counts are plain too.
func oneIf(counts bool) model.Number {
	if counts {
		return 1
	}
	return 0
}
