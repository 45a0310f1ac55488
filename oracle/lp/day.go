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
	task  *model.Task
	terms []model.Term
	stops []stop
	arcs  []arc
	// done is by activity, and index finds one by its id.
	done  []sum
	index map[string]int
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
func addDay(p *program, task *model.Task, terms []model.Term) ([]sum, error) {
	d := &day{program: p, task: task, terms: terms, index: map[string]int{}}
	if err := d.refuseMaximized(); err != nil {
		return nil, err
	}
	d.addStops()
	d.addArcs()
	d.requirePath()
	positions := d.addActivities()
	d.forbidSubtours(positions)
	d.requireAfter(positions)
	d.requireChoices()
	d.requireBudget()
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
		if a.At != "" && !slices.Contains(places, a.At) {
			places = append(places, a.At)
		}
	}
	d.stops = []stop{{noActivity, d.task.Start.At}}
	for i, a := range d.task.Activities {
		d.index[a.ID] = i
		d.done = append(d.done, d.explain(d.binary("done"), "%q", a.ID))
		if a.Minutes.IsUnknown() || a.Windows.IsUnknown() {
			continue // no plan may rest on an unknown
		}
		for _, place := range places {
			if a.At == "" || a.At == place {
				d.stops = append(d.stops, stop{i, place})
			}
		}
	}
}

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
		ways := d.waysFrom(here.place)
		for to, next := range d.stops {
			if to == startStop || next.activity == here.activity {
				continue
			}
			// An activity without a place is done where the traveller is.
			if d.task.Activities[next.activity].At == "" && next.place != here.place {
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
	d.explain(taken, "from %q to %q, in %s minutes for %v", d.nameOf(from), d.nameOf(to), number(w.minutes), w.cost)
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
	visits := make([]sum, len(d.done))
	for k := startStop + 1; k < len(d.stops); k++ {
		d.equal(into[k].minus(outOf[k]), 0)
		activity := d.stops[k].activity
		visits[activity] = append(visits[activity], into[k]...)
	}
	for i, done := range d.done {
		d.equal(visits[i].minus(done), 0)
	}
}

// addActivities requires those that are not optional, and gives each one's position on the path.
func (d *day) addActivities() (positions []sum) {
	for i, a := range d.task.Activities {
		positions = append(positions, d.continuous("turn", float64(len(d.done))))
		if !a.Optional {
			d.equal(d.done[i], 1)
		}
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
	for i, a := range d.task.Activities {
		for _, link := range a.After {
			earlier := d.index[link.Activity]
			d.atMost(d.done[i].minus(d.done[earlier]), 0)
			d.atMostIf(d.done[i], positions[earlier].minus(positions[i]), -1)
		}
	}
}

// requireChoices has from min to max activities of a tag done.
func (d *day) requireChoices() {
	for _, rule := range d.task.Choose {
		var count sum
		for i, a := range d.task.Activities {
			if slices.Contains(a.Tags, rule.Tag) {
				count = append(count, d.done[i]...)
			}
		}
		d.atLeast(count, float64(rule.Min))
		if rule.Max != nil {
			d.atMost(count, float64(*rule.Max))
		}
	}
}

func (d *day) requireBudget() {
	if most := d.task.Budget.Max; most != nil {
		d.atMost(d.cost().times(centsPerUnit), float64(*most))
	}
}
