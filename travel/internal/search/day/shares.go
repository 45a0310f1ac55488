package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// side is one use of one of the task's limits: its min, its max or its term. It has what each thing adds to that.
//
// The things are activities, by Place.thing, or else rides, by rideIndex.
type side struct {
	stated model.LimitSide
	// bound is on what the rest of a plan adds, after a replan's kept steps.
	bound model.Number
	// amounts is for a sum. values is for a distinct field, whose valueCount values are numbered from 0. Those that the
	// kept steps hold add nothing, and are left out.
	amounts    []model.Number
	values     [][]int32
	valueCount int

	numbers map[string]int32
}

func (s *side) isOfRides() bool  { return s.stated.Limit.Of == model.Rides }
func (s *side) isDistinct() bool { return s.stated.Limit.Distinct != "" }

// shares is the task's limits, read once.
type shares struct {
	// terms has an entry for each of the task's terms, which is nil unless that is a limit's.
	terms, conditions []*side
	// legIndex is nil unless a limit is of rides. barredRides then marks those by which a plan would rely on an unknown.
	legIndex    map[*model.Leg]int
	barredRides []bool
	// directed is set if a leg's way back can count otherwise than its way there.
	directed bool
}

const (
	// maxRideCells bounds the legs times the weights that limits give each, and so the memory of those.
	maxRideCells = 1 << 24
	// sharesPerStep makes a step of the meter about a microsecond.
	sharesPerStep = 4
)

// readLimits also takes away the places at which an activity would rely on an unknown. The task's own terms count for
// that, even in a search for any plan.
func (p *Problem) readLimits(options *Options, meter *solver.Meter) error {
	task := p.Task
	var ofActivities, ofRides []*side
	newSide := func(stated model.LimitSide) *side {
		remainder := options.From.Remainder(stated, 0)
		s := &side{stated: stated, bound: remainder.Bound, numbers: map[string]int32{}}
		for _, value := range remainder.Values {
			s.numbers[value] = None
		}
		if s.isOfRides() {
			ofRides = append(ofRides, s)
		} else {
			ofActivities = append(ofActivities, s)
		}
		return s
	}
	p.shares.terms = make([]*side, len(task.Objective))
	for k, term := range task.Objective {
		if stated, ok := task.LimitSideOf(term); ok {
			p.shares.terms[k] = newSide(stated)
		}
	}
	for _, stated := range task.LimitSides() {
		p.shares.conditions = append(p.shares.conditions, newSide(stated))
	}
	if len(ofRides)*len(task.Legs) > maxRideCells {
		return paths.ErrTooLarge
	}
	if len(ofActivities) > 0 {
		p.readActivities(ofActivities, meter)
	}
	if len(ofRides) > 0 {
		p.shares.readRides(task, ofRides, meter)
	}
	return nil
}

func (p *Problem) readActivities(sides []*side, meter *solver.Meter) {
	atlas := p.Task.Atlas()
	var things int32
	for i := range p.Activities {
		activity := &p.Activities[i]
		var usable []Place
		for k, placed := range p.Task.Activities[i].AtEachPlace() {
			activity.Places[k].thing = things
			things++
			if readThing(sides, atlas.Activity(&placed)) {
				usable = append(usable, activity.Places[k])
			}
		}
		if !meter.Spend(len(activity.Places) * (1 + len(sides)/sharesPerStep)) {
			return
		}
		if len(usable) > 0 {
			activity.Places = usable
		} else {
			activity.Starts = nil
			activity.Timings = []Timing{{}}
		}
	}
}

func (s *shares) readRides(task *model.Task, sides []*side, meter *solver.Meter) {
	atlas := task.Atlas()
	s.legIndex = make(map[*model.Leg]int, len(task.Legs))
	s.barredRides = make([]bool, 0, 2*len(task.Legs))
	for i := range task.Legs {
		leg := &task.Legs[i]
		s.legIndex[leg] = i
		back := leg.From // a leg that goes one way repeats that, so that it has no value of a ride that is not there
		if leg.BothWays {
			back = leg.To
		}
		for _, from := range []string{leg.From, back} {
			s.barredRides = append(s.barredRides, !readThing(sides, atlas.Ride(leg, from)))
		}
		differs := func(other *side) bool { return other.differs(2*i, 2*i+1) }
		if s.barredRides[2*i] != s.barredRides[2*i+1] || slices.ContainsFunc(sides, differs) {
			s.directed = true
		}
		if !meter.Spend(1 + 2*len(sides)/sharesPerStep) {
			return
		}
	}
}

// rideIndex numbers each leg's way there, and then its way back.
func (s *shares) rideIndex(leg *model.Leg, from string) int {
	index := 2 * s.legIndex[leg]
	if from != leg.From {
		index++
	}
	return index
}

// readThing gives each side its next thing, and reports whether a plan may hold that.
func readThing(sides []*side, thing model.Thing) (usable bool) {
	usable = true
	for _, s := range sides {
		share := s.stated.Share(thing)
		usable = usable && !share.Unknown
		if s.isDistinct() {
			s.values = append(s.values, s.numbersOf(share.Values))
		} else {
			s.amounts = append(s.amounts, share.Amount)
		}
	}
	return usable
}

func (s *side) numbersOf(values []string) (numbers []int32) {
	for _, value := range values {
		number, known := s.numbers[value]
		if !known {
			number = int32(s.valueCount)
			s.numbers[value] = number
			s.valueCount++
		}
		if number != None {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// differs reports whether two things add differently.
func (s *side) differs(a, b int) bool {
	if s.isDistinct() {
		return !slices.Equal(s.values[a], s.values[b])
	}
	return s.amounts[a] != s.amounts[b]
}

// unit is the largest model.Number that divides all that things add.
func (s *side) unit() int64 {
	if s.isDistinct() {
		return int64(model.One)
	}
	var unit int64
	for _, amount := range s.amounts {
		unit = solver.GCD(unit, int64(amount))
	}
	return max(1, unit)
}

// ofPlace is what an activity adds there. For a distinct field it is the best case: all its values are new where many are
// wanted, and none is where few are.
func (s *side) ofPlace(place *Place) model.Number {
	switch {
	case s.isOfRides():
		return 0
	case !s.isDistinct():
		return s.amounts[place.thing]
	case s.stated.Sense == model.Maximize:
		return model.Number(len(s.values[place.thing])) * model.One
	}
	return 0
}
