// Package check is the definition of a valid itinerary. It shares no code with the search.
//
// It follows a plan step by step (course.go, and for a trip trip.go), and notes what goes wrong on the way. The rules
// about the plan as a whole come after that (checks.go and tripchecks.go).
package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Checker inspects itineraries for one task. It is safe for concurrent use.
type Checker struct {
	// stated is the task as it was given. task has its matrices as legs, and its costs for the whole party.
	task, stated *model.Task
	// activities gives each id's index in the task.
	activities map[string]int
	// leaving lists the legs that can be taken from each place. The pointer spares a store for each leg of a matrix.
	leaving map[string]*[]*model.Leg
	// varies is set if some length is an interval, and lacksNominal if that of a leg has no nominal value.
	varies, lacksNominal bool
	// ids has an entry for each activity.
	ids []checkIDs
	// mostChecks is how many checks a grade of the task can have, so that their list is allocated once.
	mostChecks int

	// atlas is nil for a single day without limits.
	atlas *model.Atlas
	// sides are those of the limits' conditions.
	sides []model.LimitSide

	// The rest is for a trip.
	services       map[string]*model.Service
	lodgings       map[string]*model.Lodging
	lodgingPlaces  map[string]bool
	tripConditions []model.Condition
}

// checkIDs names one activity's checks.
type checkIDs struct {
	present, minutes, windows, start, finishBy string
}

// New indexes a valid task.
func New(stated *model.Task) *Checker {
	c := &Checker{task: stated.Flattened(), stated: stated}
	c.indexActivities()
	c.indexLegs()
	if c.task.IsTrip() || len(c.task.Limits) > 0 {
		c.atlas = stated.Atlas()
		c.sides = stated.LimitSides()
	}
	if c.task.IsTrip() {
		c.indexTrip()
	}
	c.mostChecks = c.countChecks()
	return c
}

func (c *Checker) indexActivities() {
	c.activities = make(map[string]int, len(c.task.Activities))
	for i := range c.task.Activities {
		id := c.task.Activities[i].ID
		path := "activities." + id
		c.activities[id] = i
		c.ids = append(c.ids, checkIDs{path, path + ".minutes", path + ".windows", path + ".start", path + ".finish_by"})
	}
}

func (c *Checker) indexLegs() {
	const usualLegsFromAPlace = 24
	c.leaving = map[string]*[]*model.Leg{}
	add := func(place string, leg *model.Leg) {
		legs := c.leaving[place]
		if legs == nil {
			legs = new(make([]*model.Leg, 0, usualLegsFromAPlace))
			c.leaving[place] = legs
		}
		*legs = append(*legs, leg)
	}
	for i := range c.task.Legs {
		leg := &c.task.Legs[i]
		add(leg.From, leg)
		if leg.BothWays && leg.To != leg.From {
			add(leg.To, leg)
		}
		length := leg.Minutes.Value
		if length.Min < length.Max {
			c.varies = true
		}
		if _, hasNominal := length.Under(model.Nominal); !hasNominal {
			c.lacksNominal = true
		}
	}
}

func (c *Checker) indexTrip() {
	c.services = map[string]*model.Service{}
	numbered := map[string][]*model.Service{}
	for i := range c.task.Services {
		s := &c.task.Services[i]
		c.services[s.ID] = s
		numbered[s.Number] = append(numbered[s.Number], s)
		if s.Arrive.Min != s.Arrive.Max {
			c.varies = true
		}
	}
	// A number will do for an id, if only one service has it.
	for number, services := range numbered {
		if len(services) == 1 && c.services[number] == nil {
			c.services[number] = services[0]
		}
	}
	c.lodgings = map[string]*model.Lodging{}
	c.lodgingPlaces = map[string]bool{}
	for i := range c.task.Lodging {
		l := &c.task.Lodging[i]
		c.lodgings[l.ID] = l
		c.lodgingPlaces[l.Place()] = true
	}
	c.tripConditions = slices.DeleteFunc(c.task.Conditions(), func(c model.Condition) bool { return !isOfWholeTrip(c) })
}

func (c *Checker) countChecks() int {
	const ofAnyPlan, ofAnyTrip, ofAnyActivity = 11, 6, 3
	count := ofAnyPlan + len(c.task.Choose) + 2*len(c.task.Limits)
	if c.task.IsTrip() {
		count += ofAnyTrip + len(c.task.Wishes) + len(c.tripConditions)
	}
	for i := range c.task.Activities {
		a := &c.task.Activities[i]
		count += ofAnyActivity + len(a.After)
		for _, isSet := range []bool{a.Start != nil, a.FinishBy != nil, a.Days != nil} {
			if isSet {
				count++
			}
		}
	}
	return count
}

func (c *Checker) commitment() model.Commitment { return cmp.Or(c.task.Commitment, model.Robust) }

// Inspect checks a well-formed plan.
func (c *Checker) Inspect(plan *model.Plan) (in model.Inspection) {
	if c.task.IsTrip() {
		in = c.inspectTrip(plan)
	} else {
		in = c.followDay(plan.Steps, c.commitment()).inspect(plan.Total)
	}
	in.Promise = c.promise(plan, &in)
	return in
}

// promise is the strongest commitment under which a plan holds, given its inspection under the task's own.
func (c *Checker) promise(plan *model.Plan, own *model.Inspection) model.Commitment {
	// On a single day, no commitment changes the outcome of an activity's own checks.
	failsLocally := func(check model.Check) bool { return check.Failed() && check.Layer == model.LayerLocal }
	if !c.task.IsTrip() && slices.ContainsFunc(own.Checks, failsLocally) {
		return model.NoPromise
	}
	for _, commitment := range []model.Commitment{model.Robust, model.Nominal, model.Possible} {
		holds := own.Holds()
		if commitment != c.commitment() && c.varies {
			holds = c.holdsUnder(commitment, plan)
		}
		if holds {
			return commitment
		}
	}
	return model.NoPromise
}

// holdsUnder spares itself the list of checks where a step has gone wrong already.
func (c *Checker) holdsUnder(commitment model.Commitment, plan *model.Plan) bool {
	if c.task.IsTrip() {
		in := c.followTrip(plan.Steps, commitment, byTimetable).inspect(plan.Total)
		return in.Holds()
	}
	t := c.followDay(plan.Steps, commitment)
	if t.faults.count() > 0 {
		return false
	}
	in := t.inspect(plan.Total)
	return in.Holds()
}
