package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Travel makes an itinerary of some activities, with every field in play. Up to five can be solved here.
func Travel(r Rand, activities int) *model.Task {
	task := &model.Task{Version: model.Version, ID: "random", Kind: model.Travel}
	grain := Pick(r, 5*model.Minute, 5*model.Minute, model.Minute, model.Minute/4, 1)
	minutes := func(lo, hi int) model.Duration {
		return (model.Duration(lo)*model.Minute + model.Duration(r.Int64N(int64(hi-lo)*int64(model.Minute)+1))) / grain * grain
	}
	day := 45 * activities
	clock := func(lo, hi int) model.Time { return model.Time(minutes(480+lo, 480+hi)) }
	places := r.Between(max(2, activities/2), max(2, activities))
	place := func() string { return name("p", r.IntN(places)) }

	task.Start = model.Start{At: place(), Time: clock(0, 20)}
	if r.Chance(60) {
		task.End.At = place()
	}
	if r.Chance(65) {
		task.End.By = new(clock(day/2, day+60))
	}
	task.Transfers = r.Chance(35) && activities != 4 && activities != 5 // every chain is tried, so they must be few
	task.Commitment = Pick(r, "", model.Robust, model.Nominal, model.Possible)
	if r.Chance(35) {
		task.Budget.Max = new(model.Money(r.Between(0, 700*activities)))
	}
	task.Objective = objective(r, least(model.TermCost), least(model.TermFinish), least(model.TermTravelMinutes),
		least("minutes:walk"), most(model.TermReward), most(model.TermReward), most(model.TermCount), most(model.TermBuffer))
	seen := map[model.TermName]bool{}
	task.Objective = slices.DeleteFunc(task.Objective, func(t model.Term) (again bool) {
		again = seen[t.Name]
		seen[t.Name] = true
		return again
	})
	shortest := 0
	if task.Transfers && loops(task) {
		shortest, task.End.By = 25, new(clock(60, 130))
	}
	addLegs(r, task, places, func() model.Duration { return minutes(shortest, shortest+Pick(r, 0, 10, 30, 30, 50)) })

	order := r.Perm(activities)
	optional := Pick(r, 0, 50, 70, 100)
	for i := range activities {
		a := model.Activity{ID: name("a", i), Optional: r.Chance(optional), Cost: model.Money(Pick(r, 0, r.IntN(900)))}
		a.Reward = Pick(r, model.One, model.One, model.One/4) * model.Number(r.Between(-2, 12))
		if r.Chance(85) {
			a.At = place()
		}
		if r.Chance(92) {
			a.Minutes = model.Known(minutes(0, Pick(r, 0, 20, 40, 40)))
		}
		if r.Chance(25) {
			a.MaxMinutes = new(a.Minutes.Or(0) + minutes(0, 30))
		}
		if r.Chance(60) {
			a.Windows = model.Known([]model.Window{})
			for range Pick(r, 1, 1, 1, 2, 3) {
				open := clock(0, day)
				a.Windows.Value = append(a.Windows.Value, model.Window{Open: open, Close: open.Add(minutes(15, day))})
			}
		}
		if r.Chance(12) {
			a.Start = new(clock(0, day))
		}
		if r.Chance(15) {
			a.FinishBy = new(clock(30, day+30))
		}
		for j := range activities {
			if order[j] < order[i] && r.Chance(70/activities) {
				a.After = append(a.After, model.Link{Activity: name("a", j), MinGap: minutes(0, Pick(r, 0, 60))})
			}
		}
		for _, tag := range []string{"meal", "sight"} {
			if r.Chance(40) {
				a.Tags = append(a.Tags, tag)
			}
		}
		task.Activities = append(task.Activities, a)
	}
	for _, tag := range []string{"meal", "sight"} {
		if rule := (model.Choose{ID: tag, Tag: tag, Min: Pick(r, 0, 1, 1, 2)}); r.Chance(25) {
			if r.Chance(60) {
				rule.Max = new(rule.Min + r.IntN(2))
			}
			task.Choose = append(task.Choose, rule)
		}
	}
	if r.Chance(60) {
		dayRules{r, task, minutes}.add()
		if activities <= mostToBind && r.Chance(70) && !HasPlan(withoutObjective(task)) { // no limit could bind
			return Travel(r, activities)
		}
		addTravelLimits(r, task)
	}
	if activities <= mostToBind {
		Bind(r, task, Best)
	}
	return task
}

func addLegs(r Rand, task *model.Task, places int, minutes func() model.Duration) {
	density := Pick(r, 45, 70, 90)
	if task.Transfers {
		density = 55
	}
	add := func(from, to int, mode, id string, bothWays bool) {
		span := model.Exactly(minutes())
		if r.Chance(35) {
			nominal := span.Min + minutes()/4
			span.Nominal, span.Max = &nominal, nominal+minutes()/4
		}
		task.Legs = append(task.Legs, model.Leg{
			ID: id, From: name("p", from), To: name("p", to), Mode: mode, BothWays: bothWays,
			Minutes: model.Known(span), Cost: model.Money(Pick(r, 0, r.IntN(600))),
		})
	}
	for from := range places {
		if r.Chance(3) {
			add(from, from, "walk", "", false)
		}
		for to := range from {
			for k, mode := range r.Perm(3) {
				mode := []string{"", "walk", "taxi"}[mode]
				switch {
				case !r.Chance(density / (1 + k)):
				case r.Chance(10):
					add(from, to, mode, name("leg", len(task.Legs)), true)
					add(to, from, mode, name("leg", len(task.Legs)), false)
				case r.Chance(60):
					add(from, to, mode, "", true)
				default:
					add(from, to, mode, "", false)
					if r.Chance(70) {
						add(to, from, mode, "", false)
					}
				}
			}
		}
	}
}

// loops reports whether going round in a circle could make a plan better, again and again.
func loops(task *model.Task) bool {
	return slices.ContainsFunc(task.Objective, func(t model.Term) bool {
		if side, ok := task.LimitSideOf(t); ok {
			return t.Sense == model.Maximize && side.Limit.Of == model.Rides && side.Limit.Sum != ""
		}
		return t.Sense == model.Maximize && t.Name != model.TermReward && t.Name != model.TermCount && t.Name != model.TermBuffer
	})
}

// SoftenTimes gives a single day some soft starts and deadlines. Most lie on a time of a plan, or a step to either side.
// It makes an activity soft now and then, and the penalty a term.
func SoftenTimes(r Rand, task *model.Task, plan *model.Plan, count int) {
	task.Soft = map[model.ConditionID]model.Number{}
	buffers := slices.ContainsFunc(task.Objective, func(t model.Term) bool { return t.Name == model.TermBuffer })
	soften := func(kind model.ConditionKind, a *model.Activity) {
		id := model.Condition{Kind: kind, Owner: a.ID}.ID()
		task.Soft[id] = model.Number(r.Between(0, 6)) * model.One / 2
		if buffers {
			task.Soft[id] += model.One
		}
	}
	for range count {
		a := &task.Activities[r.IntN(len(task.Activities))]
		start := task.Start.Time.Add(model.Duration(r.IntN(9*len(task.Activities))) * 5 * model.Minute)
		k := slices.IndexFunc(plan.Steps, func(s model.Step) bool { return s.Activity == a.ID })
		if k >= 0 && r.Chance(70) {
			start = plan.Steps[k].Start.Add(Pick(r, 0, 0, 0, -1, 1, 10*model.Minute))
		}
		switch {
		case r.Chance(10) && !a.Optional:
			soften(model.OnActivity, a)
		case r.Chance(50):
			a.Start = &start
			soften(model.OnStart, a)
		default:
			a.FinishBy = new(start.Add(a.Minutes.Or(0)))
			soften(model.OnFinishBy, a)
		}
	}
	place := Pick(r, 0, r.IntN(len(task.Objective)+1))
	if buffers {
		place = r.IntN(slices.Index(task.Objective, most(model.TermBuffer)) + 1)
	}
	task.Objective = slices.Insert(task.Objective, place, least(model.TermPenalty))
}
