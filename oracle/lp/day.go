package lp

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// day is an itinerary as a path from the start through some stops to the end. A stop is an activity at a place, and
// one that has no place of its own has a stop at each.
type day struct {
	*program
	task   *model.Task
	soft   *softness
	terms  []model.Term
	agenda *agenda
	limits *travelLimits
	roads  *roads
	stops  []stop
	arcs   []arc
}

type stop struct {
	activity int
	place    string
}

const (
	// startStop is the first of the stops, and has noActivity. The end is not among them.
	startStop  = 0
	endStop    = -1
	noActivity = -1
)

// arc is a way from one stop to another, or to the end.
type arc struct {
	from, to int
	way      way
	taken    sum
}

// addDay adds the variables and rows of an itinerary, and gives the value of each term.
func addDay(p *program, task *model.Task, soft *softness, terms []model.Term) ([]sum, error) {
	d := &day{program: p, task: task, soft: soft, terms: terms, agenda: addAgenda(p, task, soft)}
	d.limits = newTravelLimits(p, task, soft)
	d.roads = newRoads(p, task, d.limits, terms)
	if err := d.refuseMaximized(); err != nil {
		return nil, err
	}
	d.addStops()
	d.addArcs()
	if !d.hasRoom() {
		return nil, tooLarge()
	}
	d.requirePath()
	positions := d.addPositions()
	d.forbidSubtours(positions)
	d.requireAfter(positions)
	d.agenda.requireBudget(d.cost())
	d.requireLimits()
	finish := d.addSchedule(nil)

	values := make([]sum, len(terms))
	for k := range terms {
		value, err := d.valueOf(k, finish)
		if err != nil {
			return nil, err
		}
		values[k] = value
	}
	return values, nil
}

func (d *day) addStops() {
	places := []string{d.task.Start.At}
	for _, a := range d.task.Activities {
		for _, placed := range a.AtEachPlace() {
			if placed.At != "" && !slices.Contains(places, placed.At) {
				places = append(places, placed.At)
			}
		}
	}
	d.stops = []stop{{noActivity, d.task.Start.At}}
	for i, a := range d.task.Activities {
		if a.Minutes.IsUnknown() || a.Windows.IsUnknown() {
			continue // no plan may rest on an unknown
		}
		for _, place := range places {
			if isAnywhere(&a) || a.At == place || slices.Contains(a.Places, place) {
				d.stops = append(d.stops, stop{i, place})
			}
		}
	}
}

func isAnywhere(a *model.Activity) bool { return a.At == "" && a.Places == nil }

func (d *day) nameOf(stop int) string {
	switch stop {
	case startStop:
		return "the start"
	case endStop:
		return "the end"
	}
	return d.task.Activities[d.stops[stop].activity].ID
}

func (d *day) addArcs() {
	for from, here := range d.stops {
		if !d.hasRoom() {
			return
		}
		ways := d.roads.from(here.place)
		for to, next := range d.stops {
			if to == startStop || next.activity == here.activity {
				continue
			}
			// An activity without a place is done where the traveller is.
			if isAnywhere(&d.task.Activities[next.activity]) && next.place != here.place {
				continue
			}
			for _, w := range ways[next.place] {
				d.addArc(from, to, w)
			}
		}
		// Without end.at, the plan ends where its last activity does.
		for _, w := range ways[cmp.Or(d.task.End.At, here.place)] {
			if d.task.End.At != "" || w.legs == 0 {
				d.addArc(from, endStop, w)
			}
		}
	}
}

func (d *day) addArc(from, to int, w way) {
	taken := d.binary("go")
	d.explain(taken, "from %q to %q, %v", d.nameOf(from), d.nameOf(to), w)
	d.arcs = append(d.arcs, arc{from, to, w, taken})
}

// requirePath has one arc leave the start, and one leave each stop that is entered. An activity is done if one of its
// stops is entered.
func (d *day) requirePath() {
	into := make([]sum, len(d.stops))
	outOf := make([]sum, len(d.stops))
	for _, a := range d.arcs {
		outOf[a.from] = append(outOf[a.from], a.taken...)
		if a.to != endStop {
			into[a.to] = append(into[a.to], a.taken...)
		}
	}
	d.equal(outOf[startStop], 1)
	visits := make([]sum, len(d.agenda.done))
	for k := startStop + 1; k < len(d.stops); k++ {
		d.equal(into[k].minus(outOf[k]), 0)
		activity := d.stops[k].activity
		visits[activity] = append(visits[activity], into[k]...)
	}
	for i, done := range d.agenda.done {
		d.equal(visits[i].minus(done), 0)
	}
}

// addPositions gives each activity's position on the path.
func (d *day) addPositions() (positions []sum) {
	for range d.agenda.done {
		positions = append(positions, d.continuous("turn", float64(len(d.agenda.done))))
	}
	return positions
}

// forbidSubtours has the positions rise along each arc that is taken (Miller, Tucker and Zemlin, 1960). The schedule
// alone would allow a circle that takes no time.
func (d *day) forbidSubtours(positions []sum) {
	for _, a := range d.arcs {
		if a.from == startStop || a.to == endStop {
			continue
		}
		from := positions[d.stops[a.from].activity]
		to := positions[d.stops[a.to].activity]
		d.atMostIf(a.taken, from.minus(to), -1)
	}
}

// requireAfter has an activity done only if those that it comes after are done before it.
func (d *day) requireAfter(positions []sum) {
	for _, link := range d.agenda.precedences {
		binds := d.agenda.done[link.later].minus(link.lifted)
		d.atMost(binds.minus(d.agenda.done[link.earlier]), 0)
		d.atMostIf(binds, positions[link.earlier].minus(positions[link.later]), -1)
	}
}

// requireLimits reads an activity with several places at the stop that is entered.
func (d *day) requireLimits() {
	into := map[stop]sum{}
	for _, a := range d.arcs {
		d.limits.addWay(a.way, a.taken, 1)
		if a.to != endStop {
			into[d.stops[a.to]] = append(into[d.stops[a.to]], a.taken...)
		}
	}
	for i := range d.task.Activities {
		a := &d.task.Activities[i]
		for _, placed := range a.AtEachPlace() {
			held := d.agenda.done[i]
			if a.Places != nil {
				held = into[stop{i, placed.At}]
			}
			d.limits.addThing(d.roads.atlas.Activity(&placed), held, 1)
		}
	}
	d.limits.require()
}
