package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Admit refuses a task whose objective has no optimum that the search could find. Only a maximized term can lack one.
func Admit(task *model.Task) error {
	for k, term := range task.Objective {
		if term.Sense == model.Minimize {
			continue
		}
		cause, err := whyNoMaximum(task, term)
		if err != nil {
			return err
		}
		if cause != "" {
			return &model.Error{Path: model.Path{"objective", strconv.Itoa(k), string(term.Sense)}, Cause: cause}
		}
	}
	return nil
}

// whyNoMaximum is empty if the term can be maximized.
func whyNoMaximum(task *model.Task, term model.Term) (cause string, err error) {
	if side, ofLimit := task.LimitSideOf(term); ofLimit {
		if side.Limit.Of != model.Rides || side.Limit.Distinct != "" {
			return "", nil
		}
		atlas := task.Atlas()
		return whyEndless(task, func(r ride) bool { return side.Share(atlas.Ride(r.leg, r.from)).Amount > 0 }), nil
	}
	definition, err := terms.Define(term.Name)
	switch {
	case err != nil:
		return "", err
	case definition.CountsLegs():
		return whyEndless(task, func(r ride) bool { return definition.OfLeg(task, r.leg, r.length) > 0 }), nil
	case definition.Kind != terms.Finish:
		return "", nil
	case slices.ContainsFunc(task.Objective, func(other model.Term) bool { return other.Name == model.TermBuffer }):
		return "finish cannot be maximized beside buffer", nil
	case canWaitForever(task):
		return "the objective is unbounded: waiting is free, so a plan can always end later; set end.by", nil
	}
	return "", nil
}

// canWaitForever reports whether a last ride or a last activity could be put off without limit.
func canWaitForever(task *model.Task) bool {
	if task.End.By != nil {
		return false
	}
	end := task.End.At
	endsByTimetable := end != "" && !task.IsTrip() && onlyTimedLegsLeadTo(task, end)
	if end != "" && len(task.Legs) > 0 && !endsByTimetable {
		return true
	}
	return slices.ContainsFunc(task.Activities, func(a model.Activity) bool {
		mayBeAtEnd := a.At == end || slices.Contains(a.Places, end) || a.At == "" && a.Places == nil
		return a.Windows == nil && a.Start == nil && a.FinishBy == nil && (mayBeAtEnd || !endsByTimetable)
	})
}

// onlyTimedLegsLeadTo holds if some leg leads to a place, and each that does has hours.
func onlyTimedLegsLeadTo(task *model.Task, place string) (holds bool) {
	for i := range task.Legs {
		if leg := &task.Legs[i]; leg.To == place || leg.BothWays && leg.From == place {
			if leg.Hours == nil {
				return false
			}
			holds = true
		}
	}
	return holds
}

// ride is a leg in one direction.
type ride struct {
	leg      *model.Leg
	from, to string
	length   model.Duration
}

// whyEndless is empty unless a ride that gains can be taken again and again. A leg's hours end every cycle through it that
// takes time, so a cycle is endless if it has no leg with hours, or if it takes no time.
func whyEndless(task *model.Task, gains func(ride) bool) string {
	if task.IsTrip() {
		return whyEndlessInTrip(task, gains)
	}
	if !task.Transfers {
		return ""
	}
	rides := unlimitedRides(task)
	untimed := slices.DeleteFunc(slices.Clone(rides), func(r ride) bool { return r.leg.Hours != nil })
	instant := slices.DeleteFunc(rides, func(r ride) bool { return r.length > 0 })
	leg := cmp.Or(legOnCycle(untimed, gains), legOnCycle(instant, gains))
	if leg == nil {
		return ""
	}
	return fmt.Sprintf("the objective is unbounded: with transfers, the leg from %q to %q can be taken again and again", leg.From, leg.To)
}

// whyEndlessInTrip allows for hours that recur, and for stops, which join rides without transfers. A day ends every cycle
// that takes time, but for one on the last way to end.at.
func whyEndlessInTrip(task *model.Task, gains func(ride) bool) string {
	atlas := task.Atlas()
	hasLodging := map[string]bool{}
	for i := range task.Lodging {
		hasLodging[task.Lodging[i].Place()] = task.Days.Count > 1
	}
	rides := slices.DeleteFunc(unlimitedRides(task), func(r ride) bool {
		if task.Transfers {
			return r.length > 0 && atlas.City(r.from) != atlas.City(task.End.At)
		}
		return r.length > 0 || !hasLodging[r.from] || !hasLodging[r.to]
	})
	leg := legOnCycle(rides, gains)
	if leg == nil {
		return ""
	}
	return fmt.Sprintf("the objective is unbounded: the leg from %q to %q can be taken again and again", leg.From, leg.To)
}

// unlimitedRides lists those that a plan may hold, and that neither the deadline, the budget nor a limit's max counts.
func unlimitedRides(task *model.Task) (rides []ride) {
	atlas := task.Atlas()
	sides := task.LimitSides()
	for _, term := range task.Objective {
		if side, ofLimit := task.LimitSideOf(term); ofLimit {
			sides = append(sides, side)
		}
	}
	add := func(r ride) {
		stops := func(side model.LimitSide) bool {
			share := side.Share(atlas.Ride(r.leg, r.from))
			return share.Unknown || side.Bound != nil && side.Sense == model.Minimize && share.Amount > 0
		}
		if !slices.ContainsFunc(sides, stops) {
			rides = append(rides, r)
		}
	}
	for i := range task.Legs {
		leg := &task.Legs[i]
		length, _ := leg.Minutes.Value.Under(task.Commitment)
		limitedByTime := task.End.By != nil && length > 0
		limitedByCost := task.Budget.Max != nil && leg.Cost > 0
		neverRuns := leg.Hours != nil && len(*leg.Hours) == 0
		if leg.Minutes.Unknown || neverRuns || limitedByTime || limitedByCost {
			continue
		}
		add(ride{leg: leg, from: leg.From, to: leg.To, length: length})
		if leg.BothWays {
			add(ride{leg: leg, from: leg.To, to: leg.From, length: length})
		}
	}
	return rides
}

// legOnCycle finds the leg of a ride that gains, on a cycle of some rides. A ride is on a cycle exactly if its two places
// are in one strongly connected component.
func legOnCycle(rides []ride, gains func(ride) bool) *model.Leg {
	places := paths.Places{}
	graph := simple.NewDirectedGraph()
	for _, r := range rides {
		from := simple.Node(places.Of(r.from))
		to := simple.Node(places.Of(r.to))
		if from != to { // gonum refuses a loop
			graph.SetEdge(simple.Edge{F: from, T: to})
		}
	}
	componentOf := make([]int, len(places))
	for component, nodes := range topo.TarjanSCC(graph) {
		for _, node := range nodes {
			componentOf[node.ID()] = component
		}
	}
	for _, r := range rides {
		if componentOf[places[r.from]] == componentOf[places[r.to]] && gains(r) {
			return r.leg
		}
	}
	return nil
}
