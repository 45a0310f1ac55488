package draft

import "github.com/planoracle/planoracle/model"

// drawRules adds rules of single activities. Those that could spoil the outing go to those that it does without.
func (y *day) drawRules() {
	d, rules := y.dice, y.profile.Rules
	for _, a := range y.outing.unvisited(y.free) {
		share := func(percent int) bool { return d.chance(percent * 2 / max(2, len(y.free)-1)) }
		switch {
		case share(rules.Links):
			y.addLink(a)
		case share(rules.SplitHours):
			splitHours(a)
		case share(rules.Branches):
			a.Places = []string{a.At, y.streets.addPlace(branch)}
			a.At = ""
			a.ID += " or its branch"
		case y.task.Party.Size() > 1 && share(rules.Party):
			a.Capacity = new(d.between(2, 4)) // a ticket for several
			a.Cost *= model.Money(*a.Capacity - 1)
		case share(rules.Lingering):
			a.MaxMinutes = new(a.Minutes.Value + minutes(15*d.between(1, 3)))
		}
	}
	if d.chance(rules.Anywhere) {
		call := &model.Activity{ID: pick(d, "call home", "write postcards", "answer emails"), Optional: true, Reward: count(d.between(1, 4))}
		call.Minutes = model.Known(minutes(timeGrid * d.between(2, 6)))
		y.errands = append(y.errands, call)
	}
	if d.chance(rules.Soft) {
		y.addSoftCondition()
	}
}

// addLink leads only to what the outing holds, so that the links form no cycle.
func (y *day) addLink(a *model.Activity) {
	earlier := y.outing.among(y.free)
	link := pick(y.dice, model.Link{Activity: pick(y.dice, earlier...).ID}, model.Link{Tag: y.groupKind})
	link.MinGap = pick(y.dice, 0, 0, minutes(30), minutes(45))
	a.After = []model.Link{link}
}

// splitHours closes a place for an hour in the middle of its day.
func splitHours(a *model.Activity) {
	hours := *hoursOf(a)
	middle := roundDown((hours.Open+hours.Close)/2, clock(30))
	if middle.Sub(hours.Open) >= a.Minutes.Value && hours.Close.Sub(middle) >= model.Hour+a.Minutes.Value {
		a.Windows = model.Known([]model.Window{{Open: hours.Open, Close: middle}, {Open: middle.Add(model.Hour), Close: hours.Close}})
	}
}

func (y *day) addSoftCondition() {
	a := pick(y.dice, y.free...)
	if y.dice.chance(50) {
		a.Optional = false
		y.soften(model.Condition{Kind: model.OnActivity, Owner: a.ID})
		return
	}
	a.FinishBy = new(roundUp(hoursOf(a).Open.Add(a.Minutes.Value+minutes(30*y.dice.between(1, 6))), clock(30)))
	y.soften(model.Condition{Kind: model.OnFinishBy, Owner: a.ID})
}

func (y *day) drawLegs() {
	d, t, rules := y.dice, y.task, y.profile.Rules
	leftOut := 0
	if d.chance(rules.Transfers) {
		t.Transfers = true
		leftOut = 60
	}
	if d.chance(rules.Timetables) { // only the trams that are drawn from here on, which the outing does not count on
		y.streets.tramHours = &[]model.Window{{Open: oClock(d.between(9, 10)), Close: oClock(d.between(15, 18))}}
	}
	if island := y.streets.island; island != "" {
		y.streets.legs(island, t.Start.At)
		for _, a := range y.outing.among(y.free) {
			y.streets.legs(island, a.At)
		}
	}
	t.Legs = y.streets.all(leftOut)
	for i := range t.Legs {
		if t.Legs[i].Mode == taxi && t.Party.Size() > 1 {
			t.Legs[i].Capacity = new(taxiSeats)
		}
	}
	if d.chance(rules.Matrix) {
		t.Legs, t.Matrices = y.streets.asMatrix(t.Legs)
	}
	if d.chance(rules.OpenEnd) {
		t.End.At = ""
	}
}

func (y *day) drawGoal() {
	d, t := y.dice, y.task
	t.Objective = []model.Term{maximize(model.TermReward), minimize(pick(d, model.TermCost, model.TermCost, model.TermTravelMinutes))}
	if !d.chance(y.profile.Rules.OtherGoals) {
		return
	}
	t.Objective = pick(d,
		[]model.Term{minimize(model.TermCost), minimize(model.TermFinish)},
		[]model.Term{minimize(model.TermFinish), minimize(model.TermCost)},
		[]model.Term{maximize(model.TermCount), minimize(model.TermTravelMinutes)},
		[]model.Term{minimize(model.TermTravelMinutes), maximize(model.TermReward)},
	)
}

// fixWhatIsFirm leaves a repair little to give up. Otherwise leaving any appointment out would repair most tasks.
func (y *day) fixWhatIsFirm() {
	d, t, rules := y.dice, y.task, y.profile.Rules
	if !d.chance(rules.FlexibleLengths) {
		t.Fixed = append(t.Fixed, string(model.OnMinutes))
	}
	if d.chance(rules.FirmNeeds) {
		t.Fixed = append(t.Fixed, string(model.OnChoose))
		for _, a := range t.Activities {
			c := model.Condition{Kind: model.OnActivity, Owner: a.ID}
			if _, isSoft := t.Soft[c.ID()]; !a.Optional && !isSoft {
				y.fix(c)
			}
		}
	}
	if d.chance(rules.FirmCommitment) {
		y.fix(model.Condition{Kind: model.OnCommitment})
	}
}
