package tour

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Known is the task without its unknown rides. It has the same plans, and is quicker to prove infeasible.
func (c *Case) Known() *model.Task {
	task := *c.Task
	task.Legs = nil
	return &task
}

// Stored is [Case.Known] with each wish held to the benchmark's stored answer as well.
func (c *Case) Stored() *model.Task {
	task := c.Known()
	task.Wishes = slices.Concat(task.Wishes, c.stored)
	return task
}

// Lenient gives a variant of the task every benefit of the doubt: unknowns are at their best, rides are 5 minutes
// shorter, as the prompt allows, and the days turn at either hour. The benchmark is at fault only if none has a plan.
func (c *Case) Lenient(variant *model.Task) []*model.Task {
	const tolerance = 5 * model.Minute
	task := *variant
	task.Legs = c.Task.Legs
	m := task.Matrices[0]
	m.Minutes = slices.Clone(m.Minutes)
	for i, row := range m.Minutes {
		m.Minutes[i] = make([]*model.Interval, len(row))
		for j, minutes := range row {
			if minutes != nil {
				m.Minutes[i][j] = new(model.Exactly(max(0, minutes.Max-tolerance)))
			}
		}
	}
	task.Matrices = []model.Matrix{m}
	lenient := task.AtBest(func(model.Lack) bool { return true })
	if lenient.Days.Turn == nil {
		return []*model.Task{lenient}
	}
	late := *lenient
	late.Days = new(*lenient.Days)
	late.Days.Turn = nil
	return []*model.Task{lenient, &late}
}

// dues are the meals and sights that an arrival asks for on its day.
type dues struct{ meals, sights int }

func duesAt(arrival model.Time) dues {
	rules := evaluatorRules(dues{})
	return dues{rules[0].QuotaFor(&arrival, nil).Min, rules[1].QuotaFor(&arrival, nil).Min}
}

// extraDues are those that only the evaluator asks for, as it takes a connection's first leg for the arrival.
func (j *journey) extraDues() dues {
	seen := duesAt(j.clock(j.first().arrival) % midnight)
	owed := duesAt(j.clock(j.last().arrival))
	if seen == owed {
		return dues{}
	}
	return seen
}

// evaluatorRules are the prompt's, as far as the evaluator is stricter, and with at least some dues on the first day.
func evaluatorRules(extra dues) []model.DailyRule {
	rules := promptRules()
	meals, sights := &rules[0], &rules[1]
	// It puts 15:00 in the later range.
	isOpen := func(c model.QuotaCase) bool { return c.Before != nil && *c.Before == clockAt(15, 1) }
	meals.Arriving = slices.DeleteFunc(meals.Arriving, isOpen)
	meals.Leaving = slices.DeleteFunc(meals.Leaving, isOpen)
	// It may lose a minute of the visit, and of each of its two rides.
	sights.Minutes += 3 * model.Minute
	for k := range meals.Arriving {
		q := &meals.Arriving[k].Quota
		if q.Max == nil || extra.meals <= *q.Max {
			q.Min = max(q.Min, extra.meals)
		}
	}
	for k := range sights.Arriving {
		sights.Arriving[k].Min = max(sights.Arriving[k].Min, extra.sights)
	}
	return rules
}

// passable reports whether the evaluator can pass a journey that is written as it runs, on a day that obeys the prompt.
func (c *Case) passable(j *journey) bool {
	if j.outbound && j.extraDues().meals > 1 && j.clock(j.last().arrival) >= clockAt(15, 0) {
		return false // it asks for two meals, where the prompt allows one
	}
	day := planDay{}
	w := &writer{Case: c, day: &day}
	w.journey(j, j.clock(j.first().departure))
	from, to := c.home, c.away
	if !j.outbound {
		from, to = to, from
	}
	a := audit{Case: c, plan: &Plan{Days: []planDay{day}}}
	joins := slices.ContainsFunc(j.segments, func(s *segment) bool { return a.cityOf(s.from) == from && a.cityOf(s.to) == to })
	return joins && a.servicesExist() && a.allowsForRides() && a.hasNoOverlap()
}

// Passable narrows a variant of the task to what the evaluator should pass. The rules of the first day depend on the
// way out, so there is a task for each set of them.
func (c *Case) Passable(variant *model.Task) []*model.Task { return c.narrowed(variant, c.passable) }

// NearlyPassable is [Case.Passable] with the journeys that the evaluator fails in any case, so that nothing else fails.
func (c *Case) NearlyPassable(variant *model.Task) []*model.Task {
	return c.narrowed(variant, func(*journey) bool { return true })
}

func (c *Case) narrowed(variant *model.Task, keeps func(*journey) bool) []*model.Task {
	var home []model.Service
	out := map[dues][]model.Service{}
	for i, j := range c.offered {
		switch {
		case j.barred || !keeps(j):
		case j.outbound:
			out[j.extraDues()] = append(out[j.extraDues()], c.Task.Services[i])
		default:
			home = append(home, c.Task.Services[i])
		}
	}
	base := c.withAgreedVenues(variant)
	byMealsThenSights := func(a, b dues) int { return 2*(a.meals-b.meals) + a.sights - b.sights }
	var tasks []*model.Task
	for _, extra := range slices.SortedFunc(maps.Keys(out), byMealsThenSights) {
		task := *base
		task.Services = slices.Concat(out[extra], home)
		task.Daily = evaluatorRules(extra)
		tasks = append(tasks, &task)
	}
	return tasks
}

// withAgreedVenues keeps what holds both by the first row of a name, which is the task's, and by the evaluator's last.
func (c *Case) withAgreedVenues(variant *model.Task) *model.Task {
	task := *variant
	agrees := func(rows []*venue, id, name string) bool {
		shown := first(rows, name)
		kept := last(rows, name)
		at, located := c.tables.spots[name]
		if located && at != c.positions[name] && !isWished(variant, id) {
			return false
		}
		return shown.price == nil && kept.price == nil || shown.price != nil && isPricedAs(amountOf(*shown.price), kept)
	}
	task.Lodging = having(task.Lodging, func(l model.Lodging) bool { return agrees(c.tables.hotels, l.ID, l.ID) })
	task.Activities = nil
	for _, a := range variant.Activities {
		rows, name := c.tables.sights, c.nameOf(a.At)
		if a.Tags[0] == meal {
			rows = c.tables.restaurants
		}
		if !agrees(rows, a.ID, name) {
			continue
		}
		kept := last(rows, name)
		if kept.hours != nil && kept.hours.Open != kept.hours.Close {
			a = openOnly(a, *kept.hours)
		}
		if kept != first(rows, name) {
			a.Closed = slices.Concat(a.Closed, having(kept.closed, func(d model.Day) bool { return !slices.Contains(a.Closed, d) }))
		}
		task.Activities = append(task.Activities, a)
	}
	return &task
}

func isWished(task *model.Task, id string) bool {
	return slices.ContainsFunc(task.Wishes, func(w model.Wish) bool {
		choices := w.Where["id"].AnyOf
		return len(choices) == 1 && choices[0].String() == id
	})
}

// openOnly narrows an activity's hours to some windows of the day. What lies past midnight is cut off.
func openOnly(a model.Activity, allowed ...model.Window) model.Activity {
	if a.Windows.IsUnknown() {
		return a
	}
	own := []model.Window{{Close: midnight}}
	if a.Windows != nil {
		own = a.Windows.Value
	}
	closing := func(w model.Window) model.Time {
		if w.Close <= w.Open {
			return midnight
		}
		return w.Close
	}
	both := []model.Window{}
	for _, x := range own {
		for _, y := range allowed {
			w := model.Window{Open: max(x.Open, y.Open), Close: min(closing(x), closing(y))}
			if w.Open < w.Close {
				both = append(both, w)
			}
		}
	}
	a.Windows = model.Known(both)
	return a
}
