package check

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// planned is an activity, a ride, a ticket or a night of the plan, as wishes and limits see it.
type planned struct {
	thing     model.Thing
	step, day int
	// done is set for one from before a replan, which breaks no rule.
	done bool
	// trailing is set for a ride after the last activity, in a task without end.at.
	trailing bool
	// subject has the fields that name it in a fault.
	subject model.Fault
}

// plannedEvents lists the activities and, if a limit could count them, the rides.
func (t *course) plannedEvents() (things []planned) {
	counted := len(t.eventsFor(model.Maximize))
	for k, e := range t.events {
		p := planned{step: e.step, day: e.day, done: t.isDone(e.step), trailing: k >= counted}
		switch {
		case e.leg == nil && t.visits[e.activity].step == e.step: // one that is repeated counts once
			a := t.checker.stated.Activities[e.activity]
			if a.Places != nil {
				a.At = e.place
			}
			cost := t.task.Activities[e.activity].Cost
			p.thing = t.checker.atlas.Activity(&a).Charged(min(max(0, e.length), maxRiding), t.paid(model.ChargeActivity, e.step, cost))
			p.subject.Activity = a.ID
		case e.leg != nil && !e.ticket && len(t.task.Limits) > 0:
			p.thing = t.checker.atlas.Ride(e.leg, e.place).Charged(min(e.length, maxRiding), t.paid(model.ChargeFare, e.step, e.leg.Cost))
			p.subject = model.Fault{Leg: e.leg.ID, Mode: e.leg.Mode, From: e.place, To: otherEnd(e.leg, e.place)}
		default:
			continue
		}
		things = append(things, p)
	}
	return things
}

// paid is what the old bill says of a step that is done, and otherwise the cost by the task. A result states every ride, so
// each of its steps has one charge at most.
func (t *course) paid(kind model.ChargeKind, step int, cost model.Money) model.Money {
	if !t.isDone(step) || t.task.Past.Charges == nil {
		return cost
	}
	for _, c := range t.task.Past.Charges {
		if c.Kind == kind && c.Step == step {
			return c.Amount
		}
	}
	return 0
}

// limitTally is one side of a limit, added up over a plan or one of its days.
type limitTally struct {
	sum    model.Number
	values []string
	steps  []int
	// group is the value of the field under per that the side is for, if any.
	group string
	// overflows is set if the sum has left the range of a model.Number.
	overflows bool
}

func (t *limitTally) add(share model.Share, step int) {
	if share.Amount == 0 && share.Values == nil {
		return
	}
	t.steps = append(t.steps, step)
	if share.Groups != nil {
		t.group = share.Groups[0]
	}
	for _, value := range share.Values {
		if !slices.Contains(t.values, value) {
			t.values = append(t.values, value)
			t.sum += model.One
		}
	}
	if !t.overflows {
		t.sum += share.Amount
		t.overflows = max(t.sum, -t.sum) > model.MaxTotal.Number()
	}
}

// tallyOf adds up the things of a day or, for day 0, of the whole plan, and also those among them that are done.
// Rides after the last activity count against a plan, and never for it.
func tallyOf(side model.LimitSide, things []planned, day int) (all, done limitTally) {
	for _, p := range things {
		if day != 0 && p.day != day || p.trailing && side.Sense == model.Maximize {
			continue
		}
		share := side.Share(p.thing)
		all.add(share, p.step)
		if p.done {
			done.add(share, p.step)
		}
	}
	return all, done
}

// sides lists each use of a limit: as a condition, or as a term.
func (t *course) sides() []model.LimitSide {
	sides := slices.Clip(t.checker.sides)
	for _, term := range t.task.Objective {
		if side, ok := t.task.LimitSideOf(term); ok {
			sides = append(sides, side)
		}
	}
	return sides
}

// readLimits notes the things that rely on an unknown, and reports whether every sum fits.
func (t *course) readLimits() (fits bool) {
	if len(t.task.Limits) == 0 {
		return true
	}
	noted := map[string]bool{}
	for _, side := range t.sides() {
		if all, _ := tallyOf(side, t.things, 0); all.overflows {
			return false
		}
		if noted[side.Limit.ID] {
			continue
		}
		for _, p := range t.things {
			if !p.done && side.Share(p.thing).Unknown {
				f := t.faultOfThing(&p, fault.UnknownShare)
				f.Rule = side.Limit.ID
				t.faults.unknowns.Add(f)
				noted[side.Limit.ID] = true
			}
		}
	}
	return true
}

func (t *course) faultOfThing(p *planned, code fault.Code) model.Fault {
	f := p.subject
	f.Code = code
	f.Day = p.day
	if p.step <= t.stepCount {
		f.Steps = []int{p.step}
	}
	return f
}

// checkLimits has one check for each min and each max, however many sides it has.
func (t *course) checkLimits(in *model.Inspection) {
	var faults model.Faults
	sides := t.checker.sides
	for k, side := range sides {
		t.checkLimit(side, &faults)
		if k+1 == len(sides) || sides[k+1].Condition() != side.Condition() {
			in.RecordFaults(string(side.Condition().ID()), model.LayerGlobal, faults)
			faults = model.Faults{}
		}
	}
}

// checkLimit: the sum, or the number of values, is on the right side of the bound. In a lenient replan, what was done may
// be over a max. A day that was over by then is not judged.
func (t *course) checkLimit(side model.LimitSide, faults *model.Faults) {
	for _, day := range t.daysOf(side.Limit) {
		all, done := tallyOf(side, t.things, day)
		f := model.Fault{Day: day, Rule: side.Limit.ID, Field: cmp.Or(side.Limit.Sum, side.Limit.Distinct)}
		most := *side.Bound
		if done.steps != nil && t.task.Past.Lenient {
			most = max(most, done.sum)
		}
		switch wasOver := day != 0 && day < t.history.doneDay; {
		case side.Sense == model.Maximize && all.sum < *side.Bound && !wasOver:
			f.Code = fault.UnderLimit
			f.Value = fault.AtLeast(all.sum, *side.Bound)
		case side.Sense == model.Minimize && all.sum > most && !wasOver:
			f.Code = fault.OverLimit
			f.Value = fault.AtMost(all.sum, *side.Bound)
		default:
			continue
		}
		isWayToEnd := func(step int) bool { return step > t.stepCount } // a plan may leave that out
		f.Steps = slices.Compact(sorted(slices.DeleteFunc(all.steps, isWayToEnd)))
		if all.group != "" {
			f.Group = all.group
			f.Field = t.task.Limits[slices.IndexFunc(t.task.Limits, func(l model.Limit) bool { return l.ID == f.Rule })].Per
		}
		faults.Add(f)
	}
}

// daysOf lists the days on which a limit holds, or just 0 for the whole plan. No night follows the last day.
func (t *course) daysOf(l *model.Limit) (days []int) {
	if l.Per == "" {
		return []int{0}
	}
	last := t.task.Days.Count
	if l.Of == model.Lodgings {
		last--
	}
	for day := 1; day <= last; day++ {
		days = append(days, day)
	}
	return days
}
