package draft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// drawBudget leaves room for the planted cart, without any coupon.
func (o *order) drawBudget() {
	if o.clashCause == model.CauseBudget {
		return
	}
	most := o.plantedSum(func(p *model.Product) model.Number { return p.Price.Number() })
	for _, rule := range o.task.Shipping {
		if slices.ContainsFunc(o.keepers(), func(p *model.Product) bool { return p.Store == rule.Store }) {
			most += rule.Fee.Number()
		}
	}
	if o.dice.chance(o.profile.Rules.Budget) {
		budgetBound().set(o.task, *o.withRoom(most, model.One))
	}
	if o.dice.chance(o.profile.Rules.MinimumSpend) {
		var least model.Money
		for _, s := range keeping(o.shelves, func(s *shelf) bool { return !s.need.Optional }) {
			least += *slices.MinFunc(s.keepers, byPrice).Price
		}
		o.task.Budget.Min = new(whole(o.dice.percentOf(wholeOf(least), 85, 100)))
	}
}

// drawLimit adds one that the planted cart keeps.
func (o *order) drawLimit() {
	limits := []model.Limit{o.limitOnStores(), o.limitOnEachBrand()}
	if limit := o.limitOnRecycled(); *limit.Min > 0 {
		limits = append(limits, limit)
	}
	if o.clashCause != model.CauseLimit {
		limit := o.limitOnWeight()
		limit.Max = o.withRoom(o.plantedSum(measureOf(weightField)), weightUnit)
		limits = append(limits, limit)
	}
	o.task.Limits = append(o.task.Limits, pick(o.dice, limits...))
}

const weightUnit = model.One / 10

// limitOnWeight has no max yet.
func (o *order) limitOnWeight() model.Limit {
	return model.Limit{ID: pick(o.dice, "weight", "load", "luggage", "carry"), Sum: weightField}
}

func (o *order) limitOnStores() model.Limit {
	const fewest = 2 // one would read as a misfit
	stores := len(o.plantedUnitsBy(func(p *model.Product) string { return model.Fold(p.Store) }))
	return model.Limit{ID: pick(o.dice, "shops", "parcels"), Distinct: "store", Max: new(count(max(fewest, stores)))}
}

func (o *order) limitOnEachBrand() model.Limit {
	most := 0
	for _, units := range o.plantedUnitsBy(func(p *model.Product) string { return model.Fold(p.Brand) }) {
		most = max(most, units)
	}
	if o.shelves[0].products[0].Brand == "" {
		return o.limitOnStores()
	}
	return model.Limit{ID: pick(o.dice, "variety", "per-brand"), Per: "brand", Sum: "units", Max: new(count(most))}
}

func (o *order) limitOnRecycled() model.Limit {
	isOther := func(p *model.Product) bool { return p.Attributes[recycledField].String() != yes.String() }
	sure := keeping(o.shelves, func(s *shelf) bool { return !s.need.Optional && !slices.ContainsFunc(s.keepers, isOther) })
	return model.Limit{ID: pick(o.dice, "recycled", "green"), Where: model.Where{recycledField: is(yes)}, Sum: "units", Min: new(count(len(sure)))}
}

func (o *order) keepers() (all []*model.Product) {
	for _, s := range o.shelves {
		all = append(all, s.keepers...)
	}
	return all
}

// plantedSum is the most that a planted cart has of some amount.
func (o *order) plantedSum(amountOf func(*model.Product) model.Number) (sum model.Number) {
	for _, s := range o.shelves {
		var most model.Number
		for _, p := range s.keepers {
			most = max(most, amountOf(p))
		}
		sum += most * model.Number(s.units)
	}
	return sum
}

// plantedUnitsBy is the most units that a planted cart has in each group.
func (o *order) plantedUnitsBy(groupOf func(*model.Product) string) map[string]int {
	units := map[string]int{}
	for _, s := range o.shelves {
		ofShelf := map[string]bool{}
		for _, p := range s.keepers {
			ofShelf[groupOf(p)] = true
		}
		for group := range ofShelf {
			units[group] += s.units
		}
	}
	return units
}
