package natural

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

// widestGrid is the most places of a matrix that is printed as one. In a wider grid a reader loses the column.
const widestGrid = 12

func (w *writer) itineraryFacts() string {
	t := w.task
	wide := *t
	wide.Matrices = nil
	var grids []string
	for _, m := range t.Matrices {
		if len(m.Places) > widestGrid {
			wide.Matrices = append(wide.Matrices, m)
		} else {
			grids = append(grids, w.grid(&m))
		}
	}
	legs := wide.WithLegsListed().Legs
	return paragraphs(
		w.activityTable(),
		w.lengthConditions(),
		w.tripFacts(),
		w.legTable(legs),
		paragraphs(grids...),
		w.sayIf(len(legs)+len(grids) == 0, "none.legs"),
	)
}

func (w *writer) activityTable() string {
	activities := w.task.Activities
	isElsewhere := func(a model.Activity) bool { return w.placeOf(&a) != a.ID }
	namesPlaces := slices.ContainsFunc(activities, isElsewhere)
	intro := "table.activities"
	if !namesPlaces {
		intro = "table.activities.places"
	}
	return tabulate(w, intro, model.Activities, activities, func(a *model.Activity) row {
		var where string
		if namesPlaces {
			where = w.whereabouts(a)
		}
		return row{attributes: a.Attributes, entries: []entry{
			{"field.any.id", w.cell(a.ID), ""},
			{"field.activity.at", where, ""},
			{"field.any.minutes", w.stay(a), ""},
			{"column.open", fact(w, a.Windows, w.windows), w.say("cell.any_time")},
			{"column.other_hours", w.semicolons(each(a.Hours, w.dayHours)), ""},
			{"column.closed", w.commas(each(a.Closed, w.day)), ""},
			{"field.any.cost", w.fare(a.Cost, a.Capacity), free},
			{"field.activity.reward", ifNotZero(a.Reward, model.Number.String), "0"},
			{"field.any.tags", w.commas(each(a.Tags, w.cell)), ""},
		}}
	})
}

// placeOf is empty for an activity that has no one place of its own.
func (w *writer) placeOf(a *model.Activity) string {
	if w.task.IsTrip() && a.Places == nil {
		return cmp.Or(a.At, a.ID)
	}
	return a.At
}

func (w *writer) whereabouts(a *model.Activity) string {
	if a.Places != nil {
		return w.say("activity.places", w.commas(each(a.Places, w.cell)))
	}
	if place := w.placeOf(a); place != "" {
		return w.cell(place)
	}
	return w.say("cell.no_place")
}

func (w *writer) stay(a *model.Activity) string {
	least := cmp.Or(fact(w, a.Minutes, w.length), "0")
	most := ifSet(a.MaxMinutes, w.length)
	if most == "" || most == least {
		return least
	}
	return w.say("activity.stay", least, most)
}

func (w *writer) dayHours(hours model.DayHours) string {
	return w.say("on_days", w.days(hours.Days), w.windows(hours.Windows))
}

// fare is empty for what is free.
func (w *writer) fare(cost model.Money, capacity *int) string {
	if cost == 0 {
		return ""
	}
	if capacity == nil || *capacity == 1 {
		return cost.String()
	}
	return w.say("fare.shared", cost.String(), strconv.Itoa(*capacity))
}

func (w *writer) legTable(legs []model.Leg) string {
	goesBack := func(l model.Leg) bool { return l.BothWays }
	isOneWay := func(l model.Leg) bool { return !l.BothWays }
	hasBoth := slices.ContainsFunc(legs, goesBack)
	hasOneWay := slices.ContainsFunc(legs, isOneWay)
	intro := "table.legs"
	switch {
	case !hasOneWay:
		intro = "table.legs.both_ways"
	case !hasBoth:
		intro = "table.legs.one_way"
	}
	return tabulate(w, intro, model.Rides, legs, func(l *model.Leg) row {
		r := row{entries: []entry{
			{"field.ride.id", ifNotZero(l.ID, w.cell), ""},
			{"column.from", w.cell(l.From), ""},
			{"column.to", w.cell(l.To), ""},
			{"column.direction", w.sayIf(hasOneWay && l.BothWays, "cell.both_ways"), w.say("cell.one_way")},
			{"field.ride.mode", ifNotZero(l.Mode, w.cell), ""},
			{"field.any.minutes", fact(w, l.Minutes, w.interval), ""},
			{"field.any.cost", w.fare(l.Cost, l.Capacity), free},
			{"column.runs", ifSet(l.Hours, w.windows) + w.sayOf("leg.every", ifSet(l.Every, w.minutes)), w.say("cell.any_time")},
		}}
		if l.Attributes != nil {
			r.attributes = *l.Attributes
		}
		return r
	})
}

// grid fills both halves of a matrix that goes both ways, so that every grid is read alike.
func (w *writer) grid(m *model.Matrix) string {
	if len(m.Places) == 0 {
		return ""
	}
	columns := []column{{w.say("column.grid"), each(m.Places, w.cell)}}
	for to, place := range m.Places {
		cells := make([]string, len(m.Places))
		for from := range cells {
			cells[from] = w.gridCell(m, from, to)
		}
		columns = append(columns, column{w.cell(place), cells})
	}
	mode := w.sayOf("grid.mode", ifNotZero(m.Mode, w.name))
	isPaid := func(cost *model.Money) bool { return cost != nil && *cost != 0 }
	hasCosts := slices.ContainsFunc(slices.Concat(m.Cost...), isPaid)
	return paragraphs(w.sayEither(hasCosts, "table.grid", "table.grid.free", mode), markdown(columns))
}

func (w *writer) gridCell(m *model.Matrix, from, to int) string {
	if m.BothWays && from < to {
		from, to = to, from
	}
	if from == to || m.Minutes[from][to] == nil {
		return "—"
	}
	minutes := w.interval(*m.Minutes[from][to])
	if m.Cost == nil || m.Cost[from][to] == nil || *m.Cost[from][to] == 0 {
		return minutes
	}
	return w.say("grid.cost", minutes, w.fare(*m.Cost[from][to], m.Capacity))
}
