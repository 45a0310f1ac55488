package brute

import (
	"cmp"
	"iter"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// stage is a step of an itinerary, before it is timed.
type stage struct {
	activity *model.Activity
	leg      *model.Leg
	from, to string
}

type itinerary struct {
	task   *model.Task
	stages []stage
	// steps is schedule's scratch.
	steps []model.Step
	yield func(Candidate) bool
}

func itineraries(task *model.Task) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		(&itinerary{task: task, yield: yield}).extend(task.Start.At, nil)
	}
}

// extend tries every next step. Passed are the places left since the last activity.
func (it *itinerary) extend(place string, passed []string) bool {
	steps, inTime := it.schedule(0)
	if it.task.End.At == place || it.task.End.At == "" && passed == nil {
		valid := inTime && it.keepsRules()
		c := Candidate{Valid: valid, Plan: func() *model.Plan { return &model.Plan{Steps: append([]model.Step(nil), steps...)} }}
		if valid {
			steps = slices.Clone(steps)
			c.Values = it.measure(steps)
		}
		if !it.yield(c) {
			return false
		}
	}
	if !inTime {
		return true
	}
	try := func(s stage, passed []string) bool {
		it.stages = append(it.stages, s)
		defer func() { it.stages = it.stages[:len(it.stages)-1] }()
		return it.extend(s.to, passed)
	}
	for i := range it.task.Activities {
		a := &it.task.Activities[i]
		here := a.At == place || a.At == "" && (passed == nil || passed[0] == place)
		if here && !it.holds(a.ID) && !a.Minutes.IsUnknown() && !a.Windows.IsUnknown() && !try(stage{activity: a, to: place}, nil) {
			return false
		}
	}
	passed = append(slices.Clip(passed), place)
	if !it.task.Transfers && len(passed) > 1 {
		return true
	}
	for i := range it.task.Legs {
		leg, to := &it.task.Legs[i], it.task.Legs[i].To
		if leg.From != place {
			to = leg.From
		}
		leaves := leg.From == place || leg.BothWays && leg.To == place
		if leaves && !leg.Minutes.Unknown && (loops(it.task) || !slices.Contains(passed, to)) && !try(stage{leg: leg, from: place, to: to}, passed) {
			return false
		}
	}
	return true
}

func (it *itinerary) holds(id string) bool {
	return slices.ContainsFunc(it.stages, func(s stage) bool { return s.activity != nil && s.activity.ID == id })
}

func (it *itinerary) length(leg *model.Leg) model.Duration {
	span := leg.Minutes.Value
	switch {
	case it.task.Commitment == model.Possible:
		return span.Min
	case it.task.Commitment == model.Nominal && span.Nominal != nil:
		return *span.Nominal
	}
	return span.Max
}

// schedule times every stage as early as it can be, with each leg longer by delay. The next call overwrites the steps.
func (it *itinerary) schedule(delay model.Duration) (steps []model.Step, ok bool) {
	now, ok := it.task.Start.Time, true
	it.steps = slices.Grow(it.steps[:0], len(it.stages))
	steps = it.steps
	for _, s := range it.stages {
		if s.leg != nil {
			end := now.Add(it.length(s.leg) + delay)
			steps = append(steps, model.Step{Leg: s.leg.ID, From: s.from, To: s.to, Mode: s.leg.Mode, Start: now, End: end})
			now = end
			continue
		}
		a := s.activity
		for _, link := range a.After {
			k := slices.IndexFunc(steps, func(step model.Step) bool { return step.Activity == link.Activity })
			ok = ok && k >= 0
			if ok {
				now = max(now, steps[k].End.Add(link.MinGap))
			}
		}
		starts := append(make([]model.Time, 0, 8), now)
		if a.Start != nil {
			starts = append(starts, *a.Start)
		}
		for _, w := range a.Windows.Or(nil) {
			starts = append(starts, w.Open)
		}
		starts = slices.DeleteFunc(starts, func(t model.Time) bool { return t < now || !fits(a, t, t.Add(a.Minutes.Or(0))) })
		ok = ok && len(starts) > 0
		if ok {
			now = slices.Min(starts)
		}
		steps = append(steps, model.Step{Activity: a.ID, Start: now, End: now.Add(a.Minutes.Or(0))})
		now = now.Add(a.Minutes.Or(0))
	}
	return steps, ok && (it.task.End.By == nil || now <= *it.task.End.By)
}

func fits(a *model.Activity, start, end model.Time) bool {
	least, most := a.Lengths()
	return least <= end.Sub(start) && end.Sub(start) <= most &&
		(a.Start == nil || *a.Start == start) && (a.FinishBy == nil || end <= *a.FinishBy) &&
		(a.Windows == nil || slices.ContainsFunc(a.Windows.Value, func(w model.Window) bool { return w.Open <= start && end <= w.Close }))
}

func (it *itinerary) keepsRules() bool {
	for _, a := range it.task.Activities {
		if !a.Optional && !it.holds(a.ID) {
			return false
		}
	}
	for _, rule := range it.task.Choose {
		count := 0
		for _, s := range it.stages {
			if s.activity != nil && slices.Contains(s.activity.Tags, rule.Tag) {
				count++
			}
		}
		if count < rule.Min || rule.Max != nil && count > *rule.Max {
			return false
		}
	}
	return it.task.Budget.Max == nil || it.sum(model.TermCost) <= it.task.Budget.Max.Number()
}

func (it *itinerary) sum(term model.TermName) (sum model.Number) {
	for _, s := range it.stages {
		switch {
		case s.leg != nil && term == model.TermCost:
			sum += s.leg.Cost.Number()
		case s.leg != nil && (term == model.TermTravelMinutes || string(term) == "minutes:"+s.leg.Mode):
			sum += it.length(s.leg).Number()
		case s.leg != nil:
		case term == model.TermCost:
			sum += s.activity.Cost.Number()
		case term == model.TermReward:
			sum += s.activity.Reward
		case term == model.TermCount:
			sum += model.One
		}
	}
	return sum
}

// measure may move the last step, where a late finish is wanted.
func (it *itinerary) measure(steps []model.Step) (values []model.Number) {
	for _, term := range it.task.Objective {
		switch {
		case term.Name == model.TermBuffer:
			values = append(values, it.buffer())
		case term.Name == model.TermFinish && len(steps) == 0:
			values = append(values, it.task.Start.Time.Number())
		case term.Name == model.TermFinish:
			if term.Sense == model.Maximize {
				it.putOff(&steps[len(steps)-1])
			}
			values = append(values, steps[len(steps)-1].End.Number())
		default:
			values = append(values, it.sum(term.Name))
		}
	}
	return values
}

func (it *itinerary) buffer() model.Number {
	minutes := 0
	for step := 1024; step > 0; step /= 2 {
		if _, ok := it.schedule(model.Duration(minutes+step) * model.Minute); ok && minutes+step <= 1440 {
			minutes += step
		}
	}
	return model.Number(minutes) * model.One
}

// putOff moves the last step as late as it can be. That is at one of the limits that the task names.
func (it *itinerary) putOff(last *model.Step) {
	a := it.stages[len(it.stages)-1].activity
	if a == nil {
		last.Start = it.task.End.By.Add(-last.End.Sub(last.Start))
		last.End = *it.task.End.By
		return
	}
	least, most := a.Lengths()
	ends := []*model.Time{it.task.End.By, a.FinishBy, new(last.Start.Add(most))}
	for _, w := range a.Windows.Or(nil) {
		ends = append(ends, &w.Close)
	}
	for _, end := range ends {
		if end != nil && *end > last.End && *end <= *cmp.Or(it.task.End.By, end) {
			if start := *cmp.Or(a.Start, new(end.Add(-least))); fits(a, start, *end) {
				last.Start = start
				last.End = *end
			}
		}
	}
}
