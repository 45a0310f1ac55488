package draft

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// layDoubt hides a fact of the best product on a shelf. Sprung, no other will do: the need's test is stricter, or
// the only other one that passes it is sold out.
func (o *order) layDoubt() bool {
	if o.doubtCause == model.CauseUnknownPreference {
		return o.doubtPreference()
	}
	for _, s := range shuffled(o.dice, o.freeShelves()) {
		for _, c := range shuffled(o.dice, o.scalesOf(s)) {
			ranked := c.bestFirst(s.products)
			if c.of(ranked[0]) != c.of(ranked[1]) {
				o.doubtBest(s, c, ranked)
				return true
			}
		}
	}
	return false
}

func (o *order) doubtBest(s *shelf, c scale, ranked []*model.Product) {
	best := ranked[0]
	worstAllowed := ranked[o.dice.between(1, min(3, len(ranked)-1))]
	s.trapped = true
	s.keep(best)
	s.keep(worstAllowed)
	s.need.Where[c.field] = c.atLeast(c.of(worstAllowed))
	o.doubt = raising(s.need, c, c.of(best))
	if o.dice.chance(50) {
		for _, p := range keeping(s.spare(), s.need.Matches) {
			p.Stock = model.Known(0)
		}
		worstAllowed.Stock = model.Known(s.units + o.dice.below(2))
		o.doubt = func(t *model.Task) { productIn(t, worstAllowed.ID).Stock = model.Known(s.units - 1) }
	}

	var fields []string
	switch o.doubtCause {
	case model.CauseUnknownStock:
		fields = []string{stockField}
	case model.CauseUnknownPrice:
		fields = []string{priceField}
	case model.CauseUnknownAttribute:
		fields = []string{c.field}
	default:
		fields = some(o.dice, 2, []string{stockField, c.field, priceField})
		if o.bound != nil { // a price at its best would lower the bound's place by a whole product
			fields = []string{stockField, c.field}
		}
	}
	o.hides = func() {
		for _, field := range fields {
			o.hide(best, field)
		}
	}
}

// doubtPreference has an optional need with a test whose value is unknown. Sprung, the need is required.
func (o *order) doubtPreference() bool {
	for _, s := range shuffled(o.dice, o.freeShelves()) {
		keeper := pick(o.dice, s.products...)
		for _, field := range shuffled(o.dice, o.profile.Tests.Choices) {
			if value, isThere := fieldOf(keeper, field); isThere && isScalar(value) {
				s.trapped = true
				s.keep(keeper)
				s.need.Optional = true
				s.need.Where[field] = is(value)
				o.hides = func() { o.hideTest(s.need, field) }
				o.doubt = func(t *model.Task) { needIn(t, s.need.ID).Optional = false }
				return true
			}
		}
	}
	return false
}

// hideTest takes one for any of some values. The user knows the first.
func (o *order) hideTest(need *model.Need, field string) {
	o.know(need.Where[field].AnyOf[0], "needs", need.ID, "where."+field)
	need.Where[field] = is(unknownValue)
}

const stockField, priceField = "stock", "price"

// drawIdleUnknowns hides facts of products that no planted cart holds, where that undoes no trap.
func (o *order) drawIdleUnknowns() {
	d := o.dice
	var hides []func()
	for _, s := range o.shelves {
		for _, field := range []string{ratingField, deliveryField, colourField} {
			if p := pick(d, s.products...); o.readsNowhere(s, field) && isScalar(p.Attributes[field]) {
				hides = append(hides, func() { o.hide(p, field) })
			}
		}
		for _, p := range s.spare() {
			field := pick(d, stockField, priceField, pick(d, o.hideableFields(s, p)...))
			isChoice := p.Stock.Or(1) > 0 || field == stockField
			trial := *p
			trial.Attributes = with(p.Attributes, field, unknownValue)
			isChoice = isChoice && s.need.MayMatch(&trial)
			if !isChoice || !s.trapped && (field != priceField || o.bound == nil) {
				hides = append(hides, func() { o.hide(p, field) })
			}
		}
	}
	for _, hide := range some(d, d.within(o.profile.Sizes.IdleUnknowns), hides) {
		hide()
	}
}

// readsNowhere holds if neither a need of the shelf nor the objective reads a field.
func (o *order) readsNowhere(s *shelf, field string) bool {
	_, isTested := s.need.Where[field]
	_, hasEitherOr := s.need.Where["any"]
	return !isTested && !hasEitherOr && len(o.task.Objective) == 1
}

// hideableFields are the attributes that the need tests, or else the rating.
func (o *order) hideableFields(s *shelf, p *model.Product) []string {
	fields := keeping(slices.Sorted(maps.Keys(s.need.Where)), func(field string) bool {
		value, has := p.Attributes[field]
		return has && field != categoryField && isScalar(value)
	})
	if len(fields) == 0 {
		return []string{ratingField}
	}
	return fields
}

func (o *order) hide(p *model.Product, field string) {
	if p.Attributes[field] == unknownValue {
		return
	}
	switch field {
	case stockField:
		const plenty = 20
		o.know(number(p.Stock.Or(plenty)), "products", p.ID, field)
		p.Stock = unknown[int]()
	case priceField:
		o.know(p.Price.Number().Value(), "products", p.ID, field)
		p.Price = new(model.Money)
		p.PriceUnknown = true
	default:
		o.know(p.Attributes[field], "products", p.ID, field)
		p.Attributes[field] = unknownValue
	}
}
