package draft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// dayLimit is a limit that a day may have.
type dayLimit struct {
	limit model.Limit
	side  model.ConditionKind
	unit  model.Number
	// planted is what the outing has of it.
	planted model.Number
}

// drawLimits sets the budget, the deadline and other limits: just beside the least if they are the clash, and otherwise
// with room for the outing.
func (y *day) drawLimits() {
	d, t, rules := y.dice, y.task, y.profile.Rules
	if y.clashCause != model.CauseBudget && d.chance(rules.Budget) {
		budgetBound().set(t, *y.withRoom(y.outing.spent.money.Number(), count(5)))
	}
	if y.bound == nil || y.bound.condition.Kind != model.OnEndBy {
		y.drawDeadline()
	}
	// Each of these is a max, as a bound must be.
	kinds := []func() dayLimit{y.limitOnRiding, y.limitOnStairs, y.limitOnEmissions}
	if y.clashCause == model.CauseLimit {
		kinds = shuffled(d, kinds)
		l := kinds[0]()
		kinds = kinds[1:]
		y.bound = y.limitBound(l.limit, l.unit)
	}
	if d.chance(rules.Limits) {
		l := pick(d, append(kinds, y.limitOnWalking, y.limitOnTaxis, y.limitOnThemes, y.limitOnEachTheme)...)()
		l.limit.Max = y.withRoom(l.planted, l.unit)
		if l.side == model.OnLimitMin {
			l.limit.Min, l.limit.Max = &l.planted, nil
		}
		if !slices.ContainsFunc(t.Limits, func(other model.Limit) bool { return other.ID == l.limit.ID }) {
			t.Limits = append(t.Limits, l.limit)
		}
	}
}

func (y *day) drawDeadline() {
	start := y.task.Start.Time
	if y.dice.chance(y.profile.Rules.Deadline) {
		length := *y.withRoom(y.outing.now.Sub(start).Number(), minutes(15).Number())
		deadlineBound(start, 0).set(y.task, start.Number()+length)
	}
}

func (y *day) limitOnRiding() dayLimit {
	limit := model.Limit{ID: pick(y.dice, "on-the-move", "travel-time"), Of: model.Rides, Sum: "minutes"}
	return dayLimit{limit, model.OnLimitMax, model.One, y.outing.spent.ridden.Number()}
}

func (y *day) limitOnWalking() dayLimit {
	limit := model.Limit{ID: pick(y.dice, "walking", "feet"), Of: model.Rides, Where: model.Where{"mode": isText(walk)}, Sum: "minutes"}
	return dayLimit{limit, model.OnLimitMax, count(timeGrid), y.outing.spent.walked.Number()}
}

func (y *day) limitOnTaxis() dayLimit {
	if !slices.ContainsFunc(y.task.Legs, func(leg model.Leg) bool { return leg.Mode == taxi }) {
		return y.limitOnWalking()
	}
	limit := model.Limit{ID: "taxis", Of: model.Rides, Where: model.Where{"mode": isText(taxi)}, Sum: "units"}
	return dayLimit{limit, model.OnLimitMax, model.One, count(y.outing.spent.taxis)}
}

// limitOnEmissions counts grams, by the minutes in a vehicle.
func (y *day) limitOnEmissions() dayLimit {
	const byTaxi, byOthers = 60, 10
	if !slices.ContainsFunc(y.task.Legs, func(leg model.Leg) bool { return leg.Mode != walk }) {
		return y.limitOnWalking()
	}
	for i := range y.task.Legs {
		leg := &y.task.Legs[i]
		grams := int(leg.Minutes.Value.Max / model.Minute)
		switch leg.Mode {
		case walk:
		case taxi:
			leg.Attributes = &model.Attributes{"co2_grams": number(byTaxi * grams)}
		default:
			leg.Attributes = &model.Attributes{"co2_grams": number(byOthers * grams)}
		}
	}
	spent := y.outing.spent
	limit := model.Limit{ID: pick(y.dice, "emissions", "carbon"), Of: model.Rides, Sum: "co2_grams"}
	return dayLimit{limit, model.OnLimitMax, count(10), spent.byTaxi.Number()*byTaxi + (spent.ridden-spent.byTaxi).Number()*byOthers}
}

func (y *day) limitOnStairs() dayLimit {
	var planted int
	for _, a := range y.free {
		stairs := 5 * y.dice.between(4, 40)
		setAttribute(a, "stairs", number(stairs))
		if y.outing.mayHold(a) {
			planted += stairs
		}
	}
	limit := model.Limit{ID: pick(y.dice, "stairs", "knees"), Of: model.Activities, Sum: "stairs"}
	return dayLimit{limit, model.OnLimitMax, count(5), count(planted)}
}

// plantedThemes gives the sights their themes, and counts the outing's visits by theme.
func (y *day) plantedThemes() map[string]int {
	visits := map[string]int{}
	for _, a := range y.free {
		setAttribute(a, "theme", model.Text(y.themes[a]))
		if y.outing.mayHold(a) {
			visits[y.themes[a]]++
		}
	}
	return visits
}

func (y *day) limitOnThemes() dayLimit {
	limit := model.Limit{ID: "variety", Of: model.Activities, Distinct: "theme"}
	return dayLimit{limit, model.OnLimitMin, model.One, count(len(y.plantedThemes()))}
}

func (y *day) limitOnEachTheme() dayLimit {
	most := 0
	for _, visits := range y.plantedThemes() {
		most = max(most, visits)
	}
	limit := model.Limit{ID: "same-theme", Of: model.Activities, Per: "theme", Sum: "units"}
	return dayLimit{limit, model.OnLimitMax, model.One, count(most)}
}

func setAttribute(a *model.Activity, field string, value model.Value) {
	if a.Attributes == nil {
		a.Attributes = model.Attributes{}
	}
	a.Attributes[field] = value
}
