package tour

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// habit is how a person would spend the days.
type habit struct {
	meals  []model.Window
	sights model.Window
	// visit is the least time at a sight that allows so long. The tables let many be seen in no time at all.
	visit model.Duration
	// boarding is the time at the station before the train home, and half of that at the airport.
	boarding model.Duration
}

func between(from, until model.Duration) model.Window {
	return model.Window{Open: clockAt(from, 0), Close: clockAt(until, 0)}
}

// habits go from the most usual to the least. In the first, no window has room for two meals and their gap.
var habits = []habit{
	{[]model.Window{between(11, 14), {Open: clockAt(17, 0), Close: clockAt(20, 30)}}, between(8, 21), 30 * model.Minute, 30 * model.Minute},
	{[]model.Window{between(10, 15), between(16, 22)}, between(8, 22), 15 * model.Minute, 15 * model.Minute},
	{[]model.Window{between(7, 23)}, between(7, 23), 15 * model.Minute, 0},
	{[]model.Window{between(6, 23)}, between(6, 23), 0, 0},
}

// Habitual is a variant of the task in which the party keeps the most usual hours throughout.
func Habitual(variant *model.Task) *model.Task { return habits[0].timely(habits[0].kept(variant)) }

// timely has the one meal that the prompt asks for at its own hours: dinner after an arrival, and lunch before a departure.
func (h habit) timely(variant *model.Task) *model.Task {
	lunch, dinner := h.meals[0], h.meals[len(h.meals)-1]
	one := model.Quota{Min: 1}
	task := *variant
	task.Daily = append(slices.Clip(task.Daily),
		model.DailyRule{ID: "dinner", Tag: meal, Hours: &dinner, Arriving: []model.QuotaCase{before(15, 0, one)}},
		model.DailyRule{ID: "lunch", Tag: meal, Hours: &lunch, Leaving: []model.QuotaCase{before(15, 1, model.Quota{}), {Quota: one}}},
	)
	return &task
}

// BeforeMidnight is a variant of the task in which meals and visits end by 23:59, which the evaluator takes 24:00 for.
func BeforeMidnight(variant *model.Task) *model.Task {
	day := model.Window{Open: clockAt(3, 0), Close: clockAt(23, 59)}
	return habit{meals: []model.Window{day}, sights: day}.kept(variant)
}

func (h habit) kept(variant *model.Task) *model.Task {
	task := h.boarded(variant)
	task.Activities = slices.Clone(task.Activities)
	for i, a := range task.Activities {
		task.Activities[i] = h.narrowed(a)
	}
	return task
}

func (h habit) narrowed(a model.Activity) model.Activity {
	if a.Tags[0] == meal {
		return openOnly(a, h.meals...)
	}
	if !a.Minutes.IsUnknown() {
		a.Minutes = model.Known(max(a.Minutes.Value, min(h.visit, *a.MaxMinutes)))
	}
	return openOnly(a, h.sights)
}

func (h habit) boarded(variant *model.Task) *model.Task {
	task := *variant
	task.Services = slices.Clone(task.Services)
	for i, s := range task.Services {
		if s.From == task.Start.At || *s.Depart < clockAt(6, 0) { // the latter might have to set out before the turn
			continue
		}
		task.Services[i].Before = h.boarding
		if s.Mode == flight {
			task.Services[i].Before = 2 * h.boarding
		}
	}
	return &task
}

// Retimed is a variant of the task with only the places of a plan. It brings one activity after another, and the time
// for boarding, to the most usual habit that hasPlan still allows. So one cheap breakfast does not spoil the whole trip.
func Retimed(variant *model.Task, plan *model.Plan, hasPlan func(*model.Task) bool) *model.Task {
	task := onlyPlacesOf(variant, plan)
	if !hasPlan(task) {
		return task
	}
	keepFirst := func(change func(habit) *model.Task) {
		for _, h := range habits {
			if next := change(h); hasPlan(next) {
				task = next
				return
			}
		}
	}
	keepFirst(func(h habit) *model.Task { return h.timely(task) })
	keepFirst(func(h habit) *model.Task { return h.kept(task) })
	for _, tag := range []string{meal, sight} {
		for i := range task.Activities {
			if task.Activities[i].Tags[0] != tag {
				continue
			}
			keepFirst(func(h habit) *model.Task {
				next := *task
				next.Activities = slices.Clone(task.Activities)
				next.Activities[i] = h.narrowed(task.Activities[i])
				return &next
			})
		}
	}
	keepFirst(func(h habit) *model.Task { return h.boarded(task) })
	return task
}

func onlyPlacesOf(variant *model.Task, plan *model.Plan) *model.Task {
	has := func(test func(model.Step) bool) bool { return slices.ContainsFunc(plan.Steps, test) }
	task := *variant
	task.Activities = having(task.Activities, func(a model.Activity) bool {
		return has(func(s model.Step) bool { return s.Activity == a.ID })
	})
	task.Lodging = having(task.Lodging, func(l model.Lodging) bool {
		return has(func(s model.Step) bool { return s.Lodging == l.ID })
	})
	task.Services = having(task.Services, func(service model.Service) bool {
		return has(func(s model.Step) bool { return s.Service == service.ID })
	})
	whole := task.Matrices[0]
	var kept []int
	for i, place := range whole.Places {
		if has(func(s model.Step) bool { return s.From == place || s.To == place }) {
			kept = append(kept, i)
		}
	}
	part := model.Matrix{City: whole.City, Capacity: whole.Capacity, Places: picked(whole.Places, kept)}
	for _, i := range kept {
		part.Minutes = append(part.Minutes, picked(whole.Minutes[i], kept))
		part.Cost = append(part.Cost, picked(whole.Cost[i], kept))
	}
	task.Matrices = []model.Matrix{part}
	return &task
}

func picked[T any](all []T, indices []int) (some []T) {
	for _, i := range indices {
		some = append(some, all[i])
	}
	return some
}

// lingering spends the wait for a meal or a sight at the hotel or the sight before it, and not at its door.
func (c *Case) lingering(steps []model.Step) []model.Step {
	steps = slices.Clone(steps)
	for i := 0; i+2 < len(steps); i++ {
		stay, ride, next := &steps[i], &steps[i+1], steps[i+2]
		if ride.To == "" || ride.Service != "" || next.Activity == "" || stay.Day != next.Day || stay.End != ride.Start {
			continue
		}
		longer := min(next.Start.Sub(ride.End), c.spareTime(stay))
		if longer > 0 {
			stay.End = stay.End.Add(longer)
			ride.Start, ride.End = ride.Start.Add(longer), ride.End.Add(longer)
		}
	}
	return steps
}

// spareTime is how much longer a step may last. A meal has none, as it would eat into the gap before the next.
func (c *Case) spareTime(step *model.Step) model.Duration {
	spare := midnight.Sub(step.End)
	if step.Lodging != "" {
		return spare
	}
	if first(c.tables.sights, step.Activity) == nil {
		return 0
	}
	for _, v := range []*venue{first(c.tables.sights, step.Activity), last(c.tables.sights, step.Activity)} {
		if v.most == nil {
			return 0
		}
		spare = min(spare, inHours(*v.most)/model.Minute*model.Minute-step.End.Sub(step.Start))
		if v.hours != nil && step.End <= v.hours.Close {
			spare = min(spare, v.hours.Close.Sub(step.End))
		}
	}
	return spare
}
