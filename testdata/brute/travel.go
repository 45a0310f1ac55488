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
	gauges gauges
	// totals has the readings of the first so many stages, and shares those of each stage that has been tried.
	totals []readings
	shares map[stage]readings
	atlas  *model.Atlas
	loops  bool
	faulty bool
	// steps is schedule's scratch, and offered is offer's.
	steps, offered []model.Step
	yield          func(Candidate) bool
}

func itineraries(task *model.Task, s scope) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		it := &itinerary{task: task, gauges: gaugesOf(task), shares: map[stage]readings{}, atlas: task.Atlas(), loops: loops(task), faulty: s.faulty, yield: yield}
		it.totals = []readings{make(readings, len(it.gauges))}
		it.extend(task.Start.At, nil)
	}
}

// extend tries every next step. Passed are the places left since the last activity.
func (it *itinerary) extend(place string, passed []string) bool {
	steps, inTime := it.schedule(0)
	if !inTime && it.endsWithStrayRide(steps) {
		return true
	}
	isAtEnd := it.task.End.At == place || it.task.End.At == "" && passed == nil
	if isAtEnd && !it.offer(steps, inTime && it.keepsRules()) {
		return false
	}
	if !inTime {
		return true
	}
	try := func(s stage, passed []string) bool {
		it.totals = append(it.totals[:len(it.stages)+1], it.totalsWith(s))
		it.stages = append(it.stages, s)
		defer func() { it.stages = it.stages[:len(it.stages)-1] }()
		return it.extend(s.to, passed)
	}
	for i := range it.task.Activities {
		a := &it.task.Activities[i]
		here := a.At == place || slices.Contains(a.Places, place) || a.At == "" && a.Places == nil && (passed == nil || passed[0] == place)
		if here && !it.holds(a) && !a.Minutes.IsUnknown() && !a.Windows.IsUnknown() && !try(stage{activity: a, to: place}, nil) {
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
		if ride := (stage{leg: leg, from: place, to: to}); leaves && !leg.Minutes.Unknown && !it.isIdle(ride, passed) && !try(ride, passed) {
			return false
		}
	}
	return true
}

// offer reports whether more candidates are wanted.
func (it *itinerary) offer(steps []model.Step, valid bool) bool {
	if !valid && !it.faulty {
		return true
	}
	it.offered = append(it.offered[:0], steps...)
	c := Candidate{Valid: valid, Plan: func() *model.Plan { return &model.Plan{Steps: append([]model.Step(nil), it.offered...)} }}
	if valid {
		c.Values = it.measure(it.offered)
	}
	return it.yield(c)
}

// endsWithStrayRide holds for a last ride that does not run, and that a checker could take for one on another leg.
func (it *itinerary) endsWithStrayRide(steps []model.Step) bool {
	if len(steps) == 0 {
		return false
	}
	leg := it.stages[len(steps)-1].leg
	if leg == nil || leg.Hours == nil || leg.ID != "" || leg.Mode != "" {
		return false
	}
	_, runs := firstDeparture(leg, *leg.Hours, steps[len(steps)-1].Start)
	return !runs
}

// isIdle holds for a ride that closes a circle which gains nothing: no term, and no min that was still to be reached.
func (it *itinerary) isIdle(ride stage, passed []string) bool {
	for j, place := range slices.Backward(passed) {
		if place != ride.to || it.loops {
			continue
		}
		before, after := it.totals[len(it.stages)-(len(passed)-1-j)], it.totalsWith(ride)
		for k, g := range it.gauges {
			if g.wantsRides() && (g.Bound == nil || !g.allows(before[k].value())) && after[k].value() > before[k].value() {
				return false
			}
		}
		return true
	}
	return false
}

// totalsWith gives the readings after one more stage.
func (it *itinerary) totalsWith(s stage) readings {
	if it.gauges == nil {
		return nil
	}
	shares := it.shares[s]
	if shares == nil {
		shares = it.gauges.read(it.itemOf(s))
		it.shares[s] = shares
	}
	return it.totals[len(it.stages)].plus(shares)
}

func (it *itinerary) itemOf(s stage) item {
	if s.leg != nil {
		return rideItem(it.task, it.atlas, s.leg, s.from, s.to)
	}
	return activityItem(it.task, it.atlas, &s.activity.AtEachPlace()[max(0, slices.Index(s.activity.Places, s.to))])
}

func (it *itinerary) holds(a *model.Activity) bool {
	return slices.ContainsFunc(it.stages, func(s stage) bool { return s.activity == a })
}

// schedule times every stage as early as it can be, with each leg longer by delay. The next call overwrites the steps.
func (it *itinerary) schedule(delay model.Duration) (steps []model.Step, ok bool) {
	now, ok := it.task.Start.Time, true
	it.steps = slices.Grow(it.steps[:0], len(it.stages))
	steps = it.steps
	for _, s := range it.stages {
		if s.leg != nil {
			if s.leg.Hours != nil {
				var runs bool
				now, runs = firstDeparture(s.leg, *s.leg.Hours, now)
				ok = ok && runs
			}
			end := now.Add(lengthOf(it.task, s.leg) + delay)
			steps = append(steps, model.Step{Leg: s.leg.ID, From: s.from, To: s.to, Mode: s.leg.Mode, Start: now, End: end})
			now = end
			continue
		}
		a := s.activity
		for _, link := range a.After {
			ready, follows := it.readyAfter(a, link, steps)
			ok = ok && follows
			if ok {
				now = max(now, ready)
			}
		}
		start, fits := earliestStart(a, now)
		ok = ok && fits
		if ok {
			now = start
		}
		steps = append(steps, model.Step{Activity: a.ID, At: statedPlace(a, s.to), Start: now, End: now.Add(a.Minutes.Or(0))})
		now = now.Add(a.Minutes.Or(0))
	}
	return steps, ok && (it.task.End.By == nil || now <= *it.task.End.By)
}

// earliestStart tries the moment itself, the activity's start, and the opening of each window.
func earliestStart(a *model.Activity, now model.Time) (earliest model.Time, ok bool) {
	try := func(start model.Time) {
		if start >= now && (!ok || start < earliest) && fits(a, start, start.Add(a.Minutes.Or(0))) {
			earliest = start
			ok = true
		}
	}
	try(now)
	if a.Start != nil {
		try(*a.Start)
	}
	for _, w := range a.Windows.Or(nil) {
		try(w.Open)
	}
	return earliest, ok
}

// readyAfter is when a link lets an activity begin. It is not ok unless the link leads to some stages, all among the steps before.
func (it *itinerary) readyAfter(a *model.Activity, link model.Link, before []model.Step) (ready model.Time, ok bool) {
	for k, s := range it.stages {
		if s.activity == nil || !leadsTo(link, a, s.activity) {
			continue
		}
		if k >= len(before) {
			return 0, false
		}
		ready = max(ready, before[k].End.Add(link.MinGap))
		ok = true
	}
	return ready, ok
}

// leadsTo reports whether a link of an activity names another.
func leadsTo(link model.Link, a, other *model.Activity) bool {
	return other.ID == link.Activity || other.ID != a.ID && slices.Contains(other.Tags, link.Tag)
}

// statedPlace is what an activity's step says under "at".
func statedPlace(a *model.Activity, place string) string {
	if a.Places == nil {
		return ""
	}
	return place
}

func fits(a *model.Activity, start, end model.Time) bool {
	least, most := a.Lengths()
	return least <= end.Sub(start) && end.Sub(start) <= most &&
		(a.Start == nil || *a.Start == start) && (a.FinishBy == nil || end <= *a.FinishBy) &&
		(a.Windows == nil || slices.ContainsFunc(a.Windows.Value, func(w model.Window) bool { return w.Open <= start && end <= w.Close }))
}

func (it *itinerary) keepsRules() bool {
	for i := range it.task.Activities {
		if a := &it.task.Activities[i]; !a.Optional && !it.holds(a) {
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
	for k, total := range it.totals[len(it.stages)] {
		if total.unknown || !it.gauges[k].allows(total.value()) {
			return false
		}
	}
	return it.task.Budget.Max == nil || it.sum(model.TermCost) <= it.task.Budget.Max.Number()
}

func (it *itinerary) sum(term model.TermName) (sum model.Number) {
	for _, s := range it.stages {
		switch {
		case s.leg != nil && term == model.TermCost:
			sum += fareOf(it.task, s.leg).Number()
		case s.leg != nil && (term == model.TermTravelMinutes || string(term) == "minutes:"+s.leg.Mode):
			sum += lengthOf(it.task, s.leg).Number()
		case s.leg != nil:
		case term == model.TermCost:
			sum += s.activity.Cost.Number() * model.Number(needed(it.task, s.activity.Capacity, 1))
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
		switch k := it.gauges.indexOf(term); {
		case k >= 0:
			values = append(values, it.totals[len(it.stages)][k].value())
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
		it.putOffRide(last)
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

func (it *itinerary) putOffRide(last *model.Step) {
	leg, length := it.stages[len(it.stages)-1].leg, last.End.Sub(last.Start)
	if leg.Hours == nil {
		last.Start = it.task.End.By.Add(-length)
	}
	for w := range departures(leg, *cmp.Or(leg.Hours, new([]model.Window))) {
		if by := it.task.End.By; by != nil {
			w.Close = min(w.Close, by.Add(-length))
		}
		if w.Open <= w.Close {
			last.Start = max(last.Start, w.Close)
		}
	}
	last.End = last.Start.Add(length)
}
