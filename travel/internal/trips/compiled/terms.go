package compiled

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// sum says what each part of a plan adds to a measure. Nothing adds to its zero value.
type sum struct {
	definition terms.Definition
	// With countsWish, it counts what counts toward a wish, and has no definition.
	countsWish bool
	wish       int
	// With countsGains, it counts the activities that better a term.
	countsGains bool
	term        int
}

// sumOf refuses a term that only a single day can have.
func sumOf(term model.TermName) (sum, error) {
	definition, err := terms.Define(term)
	if err != nil || definition.Kind == terms.Buffer {
		return sum{}, fmt.Errorf("the search of a trip cannot add up the term %q", term)
	}
	return sum{definition: definition}, nil
}

// isFinish holds if only the last stint adds to the sum: the time at which it is over.
func (s *sum) isFinish() bool { return s.definition.Kind == terms.Finish }

func (s *sum) ofActivity(task *model.Task, a *Activity) int64 {
	if s.countsWish {
		return a.wishes.count(s.wish)
	}
	if s.countsGains && a.Weights[s.term] < 0 {
		return 1
	}
	return int64(s.definition.OfActivity(task, a.stated))
}

func (s *sum) ofNight(task *model.Task, l *Lodging) int64 {
	if s.countsWish {
		return l.wishes.count(s.wish)
	}
	return int64(s.definition.OfNight(task, l.Stated))
}

func (s *sum) ofTicket(task *model.Task, t *Ticket) int64 {
	if s.countsWish {
		return t.wishes.count(s.wish)
	}
	return int64(s.definition.OfTicket(task, &t.Run, &t.Class))
}

func (s *sum) ofLeg(task *model.Task, leg *model.Leg, length model.Duration) int64 {
	return int64(s.definition.OfLeg(task, leg, length))
}
