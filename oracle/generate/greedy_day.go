package generate

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// legPreference orders the legs between two places, as a greedy plan takes them.
type legPreference func(a, b *model.Leg) int

func fastestFirst(a, b *model.Leg) int  { return cmp.Compare(a.Minutes.Value.Max, b.Minutes.Value.Max) }
func cheapestFirst(a, b *model.Leg) int { return cmp.Compare(a.Cost, b.Cost) }

// dayPlanner makes a greedy plan. It minds times, links, choose rules and the budget, but no other limits, and takes no
// chain of legs.
type dayPlanner struct {
	// task is flattened.
	task *model.Task
	legs map[[2]string]*model.Leg
}

// greedyDay puts in the required activities, then what the choose rules ask for, and then the others by their reward if the
// goal gains by them. Each goes where the day ends soonest.
func greedyDay(flat *model.Task, prefers legPreference) *model.Plan {
	p := dayPlanner{task: flat, legs: preferredLegs(flat, prefers)}
	var waiting []*model.Activity
	for i := range flat.Activities {
		if a := &flat.Activities[i]; !a.Windows.IsUnknown() && !a.Minutes.IsUnknown() {
			waiting = append(waiting, a)
		}
	}
	slices.SortStableFunc(waiting, func(a, b *model.Activity) int { return cmp.Compare(b.Reward, a.Reward) })
	wantsMore := len(flat.Objective) > 0 && flat.Objective[0].Sense == model.Maximize
	var order []*model.Activity
	for _, isWanted := range []func(*model.Activity) bool{
		func(a *model.Activity) bool { return a.Start != nil && !a.Optional },
		func(a *model.Activity) bool { return !a.Optional },
		func(a *model.Activity) bool { return p.isAskedFor(order, a) && p.isScarce(a) },
		func(a *model.Activity) bool { return p.isAskedFor(order, a) },
		func(*model.Activity) bool { return wantsMore },
	} {
		for _, a := range waiting {
			if !slices.Contains(order, a) && isWanted(a) && p.hasRoomFor(order, a) {
				order = p.withInserted(order, a)
			}
		}
	}
	plan := &model.Plan{}
	p.follow(order, func(step model.Step) { plan.Steps = append(plan.Steps, step) })
	return plan
}

func preferredLegs(flat *model.Task, prefers legPreference) map[[2]string]*model.Leg {
	legs := make(map[[2]string]*model.Leg, 2*len(flat.Legs))
	offer := func(ends [2]string, leg *model.Leg) {
		if best := legs[ends]; best == nil || prefers(leg, best) < 0 {
			legs[ends] = leg
		}
	}
	for i := range flat.Legs {
		leg := &flat.Legs[i]
		if leg.Minutes.IsUnknown() {
			continue
		}
		offer([2]string{leg.From, leg.To}, leg)
		if leg.BothWays {
			offer([2]string{leg.To, leg.From}, leg)
		}
	}
	return legs
}

func countTagged(order []*model.Activity, tag string) (count int) {
	for _, a := range order {
		if slices.Contains(a.Tags, tag) {
			count++
		}
	}
	return count
}

// anyRuleOn reports whether something holds of a choose rule that counts an activity.
func (p *dayPlanner) anyRuleOn(a *model.Activity, holds func(model.Choose) bool) bool {
	return slices.ContainsFunc(p.task.Choose, func(rule model.Choose) bool { return slices.Contains(a.Tags, rule.Tag) && holds(rule) })
}

func (p *dayPlanner) isAskedFor(order []*model.Activity, a *model.Activity) bool {
	return p.anyRuleOn(a, func(rule model.Choose) bool { return countTagged(order, rule.Tag) < rule.Min })
}

// isScarce holds for one of which the day has only so many, such as a lunch.
func (p *dayPlanner) isScarce(a *model.Activity) bool {
	return p.anyRuleOn(a, func(rule model.Choose) bool { return rule.Max != nil })
}

func (p *dayPlanner) hasRoomFor(order []*model.Activity, a *model.Activity) bool {
	return !p.anyRuleOn(a, func(rule model.Choose) bool { return rule.Max != nil && countTagged(order, rule.Tag) >= *rule.Max })
}

// withInserted is the same order if the activity fits nowhere.
func (p *dayPlanner) withInserted(order []*model.Activity, a *model.Activity) []*model.Activity {
	best := order
	var soonest model.Time
	for position := range len(order) + 1 {
		trial := slices.Insert(slices.Clone(order), position, a)
		finish, fits := p.follow(trial, func(model.Step) {})
		if fits && (len(best) == len(order) || finish < soonest) {
			best = trial
			soonest = finish
		}
	}
	return best
}

// follow does the activities in an order, each as early as it can, and yields the steps until one does not fit.
func (p *dayPlanner) follow(order []*model.Activity, yield func(model.Step)) (finish model.Time, fits bool) {
	t := p.task
	place, now := t.Start.At, t.Start.Time
	var cost model.Money
	rideTo := func(to string) bool {
		if to == "" || to == place {
			return true
		}
		leg := p.legs[[2]string{place, to}]
		if leg == nil {
			return false
		}
		leaves, runs := departure(leg, now)
		length, _ := leg.Minutes.Value.Under(t.Commitment)
		yield(model.Step{Leg: leg.ID, From: place, To: to, Mode: leg.Mode, Start: leaves, End: leaves.Add(length)})
		place = to
		now = leaves.Add(length)
		cost += leg.Cost
		return runs
	}
	ends := make([]model.Time, len(order))
	for k, a := range order {
		at := a.At
		if len(a.Places) > 0 {
			at = a.Places[0]
		}
		if !rideTo(at) {
			return now, false
		}
		linked, isLinked := afterLinks(a, order, ends[:k])
		start, isOpen := firstStart(a, max(now, linked))
		now = start.Add(a.Minutes.Or(0))
		if !isLinked || !isOpen || a.FinishBy != nil && now > *a.FinishBy {
			return now, false
		}
		ends[k] = now
		cost += a.Cost
		yield(model.Step{Activity: a.ID, Start: start, End: now})
	}
	fits = rideTo(t.End.At)
	return now, fits && (t.End.By == nil || now <= *t.End.By) && (t.Budget.Max == nil || cost <= *t.Budget.Max)
}

func departure(leg *model.Leg, now model.Time) (leaves model.Time, runs bool) {
	if leg.Hours == nil {
		return now, true
	}
	for _, w := range *leg.Hours {
		leaves = max(now, w.Open)
		if leg.Every != nil {
			leaves = leaves.Add((*leg.Every - leaves.Sub(w.Open)%*leg.Every) % *leg.Every)
		}
		if leaves <= w.Close {
			return leaves, true
		}
	}
	return now, false
}

// afterLinks is the earliest start that an activity's links allow, given the ends of those before it.
func afterLinks(a *model.Activity, order []*model.Activity, ends []model.Time) (earliest model.Time, areKept bool) {
	for _, link := range a.After {
		isMet := false
		for k, other := range order {
			if other == a || other.ID != link.Activity && !slices.Contains(other.Tags, link.Tag) {
				continue
			}
			if k >= len(ends) {
				return 0, false
			}
			isMet = true
			earliest = max(earliest, ends[k].Add(link.MinGap))
		}
		if !isMet {
			return 0, false
		}
	}
	return earliest, true
}

func firstStart(a *model.Activity, ready model.Time) (start model.Time, isOpen bool) {
	if a.Start != nil {
		return *a.Start, ready <= *a.Start
	}
	for _, w := range a.Windows.Or(nil) {
		start = max(ready, w.Open)
		if start.Add(a.Minutes.Or(0)) <= w.Close {
			return start, true
		}
	}
	return ready, a.Windows == nil
}
