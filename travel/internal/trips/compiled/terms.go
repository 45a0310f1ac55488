package compiled

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// sum says what each part of a plan adds to a measure. Nothing adds to its zero value.
type sum struct {
	// definition is that of a term, and otherwise zero.
	definition terms.Definition
	// Each of these is nil where it would always give 0. ofAnchor is asked only about nights and tickets.
	ofVenue  func(*Venue) int64
	ofAnchor func(*Anchor) int64
	ofRide   func(leg *model.Leg, from string, length model.Duration) int64
	// unit, unless 0, divides all that adds to the sum, by those functions or otherwise.
	unit int64
}

// sumOf refuses a term that only a single day can have.
func (c *compiler) sumOf(term model.TermName) (sum, error) {
	definition, err := terms.Define(term)
	if err != nil || definition.Kind == terms.Buffer {
		return sum{}, fmt.Errorf("the search of a trip cannot add up the term %q", term)
	}
	return c.sumBy(definition), nil
}

func (c *compiler) sumBy(definition terms.Definition) sum {
	task := c.task
	s := sum{definition: definition}
	s.ofVenue = func(v *Venue) int64 { return int64(definition.OfActivity(task, &task.Activities[v.Activity])) }
	s.ofAnchor = func(a *Anchor) int64 {
		if a.Ticket != nil {
			return int64(definition.OfTicket(task, &a.Ticket.Run, &a.Ticket.Class))
		}
		return int64(definition.OfNight(task, a.night.priced))
	}
	if definition.CountsLegs() {
		s.ofRide = func(leg *model.Leg, _ string, length model.Duration) int64 {
			return int64(definition.OfLeg(task, leg, length))
		}
	}
	if definition.Kind == terms.Finish {
		s.unit = int64(model.Duration(1).Number())
	}
	return s
}

// countFor counts what counts toward a wish.
func countFor(wish int) sum {
	return sum{
		ofVenue:  func(v *Venue) int64 { return v.towardWish(wish) },
		ofAnchor: func(a *Anchor) int64 { return a.reading().towardWish(wish) },
	}
}

func (s *sum) atVenue(v *Venue) int64 {
	if s.ofVenue == nil {
		return 0
	}
	return s.ofVenue(v)
}

func (s *sum) atAnchor(a *Anchor) int64 {
	if s.ofAnchor == nil {
		return 0
	}
	return s.ofAnchor(a)
}

// oneIf is a plain count.
func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
