package draft

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

type dayProfile struct {
	Mix
	Sizes struct {
		Sights       model.Range `json:"sights" within:"1 40"`
		Visits       model.Range `json:"visits" within:"1 6"`
		Eateries     model.Range `json:"eateries" within:"2 20"`
		NearMisses   model.Range `json:"near_misses" within:"0 2"`
		IdleUnknowns model.Range `json:"idle_unknowns" within:"0 100"`
	} `json:"sizes"`
	Rules struct {
		FirmNeeds       int `json:"firm_needs"`
		FirmCommitment  int `json:"firm_commitment"`
		FlexibleLengths int `json:"flexible_lengths"`
		Budget          int `json:"budget"`
		Deadline        int `json:"deadline"`
		Limits          int `json:"limits"`
		Soft            int `json:"soft"`
		OtherGoals      int `json:"other_goals"`
		Taxis           int `json:"taxis"`
		Hopeful         int `json:"hopeful"`
		Breakfast       int `json:"breakfast"`
		Party           int `json:"party"`
		Links           int `json:"links"`
		SplitHours      int `json:"split_hours"`
		Branches        int `json:"branches"`
		Anywhere        int `json:"anywhere"`
		Lingering       int `json:"lingering"`
		Timetables      int `json:"timetables"`
		Matrix          int `json:"matrix"`
		Transfers       int `json:"transfers"`
		OpenEnd         int `json:"open_end"`
	} `json:"rules"`
	Places []ownPlace `json:"places"`
}

func (p *dayProfile) fault() *model.Error {
	return cmp.Or(sizesFault(p.Sizes), percentsFault("rules", p.Rules), placesFault(p.Places))
}

// day is the sketch of one. Its rules are fitted to the outing, which visits the traps, a meal and a few sights.
type day struct {
	*sketch
	profile *dayProfile
	streets *streets
	outing  *outing

	sights, eateries, errands []*model.Activity
	themes                    map[*model.Activity]string
	// trapped has the activities that no further rule may touch.
	trapped     []*model.Activity
	isBreakfast bool
	// idleEateries hides facts of those that no plan needs, so that the doubt is not just the unknown about a meal.
	idleEateries []func()
	// hides makes the facts of the doubt unknown, once the draft has no more use for their values.
	hides func()
}

func (p *dayProfile) fill(s *sketch) bool {
	y := &day{sketch: s, profile: p, themes: map[*model.Activity]string{}}
	y.setOut()
	y.plant()
	y.drawRules()
	y.drawLegs()
	y.drawLimits()
	y.drawGoal()
	y.asDoubt(y.hides)
	y.drawIdleUnknowns()
	s.task.Activities = values(shuffled(s.dice, slices.Concat(y.sights, y.eateries, y.errands)))
	y.fixWhatIsFirm()
	return true
}

func (y *day) setOut() {
	d, t, rules := y.dice, y.task, y.profile.Rules
	town := newTown(d, y.profile.Places, newNamer(d, y.profile.Places))
	y.streets = &streets{town: town, hasTaxis: d.chance(rules.Taxis), between: map[[2]string][]model.Leg{}}
	t.Start = model.Start{At: town.addPlace(hotel), Time: clock(15 * d.between(32, 38))} // from 08:00 to 09:30
	t.End.At = t.Start.At
	if d.chance(rules.Party) {
		t.Party.People = new(d.between(2, 5))
	}
	if d.chance(rules.Hopeful) && y.streets.hasTaxis && y.clashCause != model.CauseRobustness {
		t.Commitment = pick(d, model.Nominal, model.Possible)
	}
	y.isBreakfast = d.chance(rules.Breakfast)
	y.outing = &outing{streets: y.streets, party: t.Party, places: []string{t.Start.At}, now: t.Start.Time}

	for range d.within(y.profile.Sizes.Sights) {
		a, theme := town.addActivity(sight)
		a.Reward = count(d.between(2, 12))
		y.themes[a] = theme
		y.sights = append(y.sights, a)
	}
	for range d.within(y.profile.Sizes.Eateries) {
		a, _ := town.addActivity(meal)
		a.Reward = count(d.between(1, 5))
		if y.isBreakfast {
			cover(a, oClock(8))
		}
		y.eateries = append(y.eateries, a)
	}
}

// lunchTime is from when on the outing goes to lunch.
var lunchTime = clock(10*60 + 45)

// plant leads the outing through its stages, in a random order but for the meal.
func (y *day) plant() {
	d, t := y.dice, y.task
	visits := min(d.within(y.profile.Sizes.Visits), len(y.sights))
	stages := slices.Repeat([]func(){y.visitSight}, visits)
	stages = append(stages, y.layClash)
	if y.doubtCause == model.CauseUnknownRide {
		stages = append(stages, y.doubtRide)
	}
	for range d.within(y.profile.Sizes.NearMisses) {
		stages = append(stages, func() { pick(d, (*day).trapAppointments, (*day).trapOpeningHours)(y) })
	}
	hasEaten := false
	for _, stage := range shuffled(d, stages) {
		if !hasEaten && (y.isBreakfast || y.outing.now >= lunchTime) {
			y.eat()
			hasEaten = true
		}
		stage()
	}
	if !hasEaten {
		y.outing.now = max(y.outing.now, lunchTime)
		y.eat()
	}
	arrival, way := y.outing.ride(t.End.At, y.outing.anyLeg)
	y.outing.now = arrival
	y.outing.spent = y.outing.spent.plus(way)

	mealName := "lunch"
	if y.isBreakfast {
		mealName = "breakfast"
	}
	t.Choose = shuffled(d, []model.Choose{{ID: "sights", Tag: sight, Min: visits}, {ID: mealName, Tag: meal, Min: 1, Max: new(1)}})
}

func (y *day) visitSight() {
	options := y.outing.unvisited(y.sights)
	if open := keeping(options, y.outing.isOpenSoon); len(open) > 0 {
		options = open
	}
	y.outing.visit(y.outing.anyLeg, onArrival, pick(y.dice, options...))
}

// drawRules adds rules of single activities. Those that could spoil the outing go to the sights that it does without.
func (y *day) drawRules() {
	d, rules := y.dice, y.profile.Rules
	for _, a := range y.outing.unvisited(y.sights) {
		share := func(percent int) bool { return d.chance(percent * 2 / max(2, len(y.sights)-1)) }
		switch {
		case share(rules.Links):
			y.addLink(a)
		case share(rules.SplitHours):
			splitHours(a)
		case share(rules.Branches):
			a.Places = []string{a.At, y.streets.addPlace(sight)}
			a.At = ""
			a.ID = "see the " + y.themes[a] + " show at " + a.Places[0]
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
	earlier := y.outing.among(y.sights)
	link := pick(y.dice, model.Link{Activity: pick(y.dice, earlier...).ID}, model.Link{Tag: meal})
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
	a := pick(y.dice, y.sights...)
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
		for _, a := range y.outing.among(y.sights) {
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
