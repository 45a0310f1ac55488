package draft

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// orderTrap narrows some shelves, so that one more change leaves their needs unmet. That change is nil if there was no room.
// Dropping the repair then gives a plan again.
type orderTrap func(*order) (spring Change, repair model.Condition)

var orderTraps = map[model.Cause]orderTrap{
	model.CauseStock:        (*order).trapStock,
	model.CauseNoMatch:      (*order).trapNoMatch,
	model.CauseMisfit:       (*order).trapMisfit,
	model.CauseMinimumOrder: (*order).trapMinimumOrder,
	model.CausePackSize:     (*order).trapPackSize,
}

func (o *order) layClash() bool {
	switch o.clashCause {
	case model.CauseBudget:
		o.bound = budgetBound()
	case model.CauseLimit:
		o.bound = o.limitBound(o.limitOnWeight(), weightUnit)
	default:
		var repair model.Condition
		o.clash, repair = orderTraps[o.clashCause](o)
		o.accepts = append(o.accepts, model.Concession{Condition: repair.ID()})
		return o.clash != nil
	}
	return true
}

// layNearMisses lays traps that are never sprung, and leaves a shelf free.
func (o *order) layNearMisses() {
	for range o.dice.within(o.profile.Sizes.NearMisses) {
		if len(o.freeShelves()) > 1 {
			trap := pick(o.dice, (*order).trapStock, (*order).trapNoMatch)
			trap(o)
		}
	}
}

// takeShelf gives a free one with a new test, which a keeper fails: dropping it is the repair. It is nil if there is none.
func (o *order) takeShelf(draw testDraw) (s *shelf, repair model.Condition) {
	for _, s := range shuffled(o.dice, o.freeShelves()) {
		if field, found := o.addTestBy(draw, s, pick(o.dice, s.products...)); found {
			s.trapped = true
			return s, testOf(s.need, field)
		}
	}
	return nil, repair
}

// keepFailing keeps a product for the repair.
func (o *order) keepFailing(s *shelf) *model.Product {
	p := slices.MinFunc(s.failing(), byPrice)
	s.keep(p)
	return p
}

// trapStock leaves just as many units that pass as are needed, by one need or by two.
func (o *order) trapStock() (Change, model.Condition) {
	d := o.dice
	s, repair := o.takeShelf(o.drawTest)
	if s == nil {
		return nil, repair
	}
	o.keepFailing(s)
	passing := s.passing()
	for _, p := range passing {
		p.Stock = model.Known(0)
	}
	var last *model.Product
	for range s.units {
		last = pick(d, passing...)
		last.Stock.Value++
		s.keepers = append(s.keepers, last)
	}
	if s.units > 1 && d.chance(40) {
		s.need.Quantity = quantityOf(s.units - 1)
		o.needs = append(o.needs, &model.Need{ID: "spare-" + s.need.ID, Where: maps.Clone(s.need.Where)})
		o.sharesProducts = true
	}
	fewer := model.Known(last.Stock.Value - 1)
	return func(t *model.Task) { productIn(t, last.ID).Stock = fewer }, repair
}

// trapNoMatch has two tests, and raises the second until only products that fail the first could pass it.
func (o *order) trapNoMatch() (Change, model.Condition) {
	s, repair := o.takeShelf(o.drawChoice)
	if s == nil {
		return nil, repair
	}
	scales := o.scalesOf(s)
	ranked := s.passing()
	if len(scales) == 0 {
		s.keep(ranked[0])
		return nil, repair
	}
	// A scale on which the best product fails the first test makes both tests part of the conflict.
	c := pick(o.dice, scales...)
	for _, other := range shuffled(o.dice, scales) {
		if !s.need.Matches(other.bestFirst(s.products)[0]) {
			c = other
		}
	}
	ranked = c.bestFirst(ranked)
	worstAllowed := ranked[o.dice.below(min(len(ranked), 3))]
	s.keep(worstAllowed)
	s.need.Where[c.field] = c.atLeast(c.of(worstAllowed))
	return raising(s.need, c, c.of(ranked[0])+c.notch(s)), testOf(s.need, c.field)
}

func raising(need *model.Need, c scale, to model.Number) Change {
	return func(t *model.Task) { needIn(t, need.ID).Where = with(need.Where, c.field, c.atLeast(to)) }
}

var systems = []string{"Arca", "Bolt", "Click", "Dock", "Edge", "Flex"}

// trapMisfit has two needs whose products go together in just one pair.
func (o *order) trapMisfit() (Change, model.Condition) {
	first, _ := o.takeShelf(o.drawTest)
	second, repair := o.takeShelf(o.drawTest)
	if first == nil || second == nil {
		return nil, repair
	}
	mate, bridge := pick(o.dice, first.passing()...), pick(o.dice, second.passing()...)
	first.keep(mate)
	second.keep(bridge)
	outsider := o.keepFailing(second)
	if o.dice.chance(30) {
		return o.excludeAllBut(first, second, bridge), repair
	}

	names := shuffled(o.dice, systems)
	ofFirst, ofSecond := names[:2], names[2:4]
	for _, p := range slices.Concat(first.products, second.products) {
		p.Attributes[systemField] = model.Text(pick(o.dice, names[:4]...))
	}
	for _, p := range first.passing() {
		p.Attributes[systemField] = model.Text(pick(o.dice, ofFirst...))
	}
	for _, p := range second.passing() {
		p.Attributes[systemField] = model.Text(pick(o.dice, ofSecond...))
	}
	for _, p := range []*model.Product{mate, bridge, outsider} {
		p.Attributes[systemField] = model.Text(ofFirst[0])
	}
	limit := model.Limit{ID: pick(o.dice, "one-system", "parts-fit", "compatible"), Distinct: systemField, Max: new(model.One)}
	o.task.Limits = append(o.task.Limits, limit)
	o.fix(model.Condition{Kind: model.OnLimitMax, Owner: limit.ID})
	return func(t *model.Task) {
		p := productIn(t, bridge.ID)
		p.Attributes = with(p.Attributes, systemField, model.Text(ofSecond[0]))
	}, repair
}

// excludeAllBut lets the cart hold just one of the products that pass on two shelves, and the bridge. Until the trap is
// sprung, a product that is no choice anyway stands in the bridge's place.
func (o *order) excludeAllBut(first, second *shelf, bridge *model.Product) Change {
	standIn := pick(o.dice, first.failing()...)
	rule := model.Exclusive{ID: first.need.ID + "-or-" + second.need.ID}
	for _, p := range shuffled(o.dice, slices.Concat(first.passing(), second.passing())) {
		rule.Products = append(rule.Products, p.ID)
	}
	sprung := slices.Clone(rule.Products)
	rule.Products[slices.Index(sprung, bridge.ID)] = standIn.ID
	index := len(o.task.Exclusive)
	o.task.Exclusive = append(o.task.Exclusive, rule)
	return func(t *model.Task) { t.Exclusive[index].Products = sprung }
}

// trapMinimumOrder moves the products that pass to a store of their own, whose minimum only the dearest reach.
func (o *order) trapMinimumOrder() (Change, model.Condition) {
	d := o.dice
	s, repair := o.takeShelf(o.drawTest)
	if s == nil {
		return nil, repair
	}
	o.forbidsExtras = true
	o.keepFailing(s)
	store := pick(d, "Inkwell Trading", "Juniper Wholesale", "Kingfisher Supply", "Lantern Direct")
	for _, p := range s.passing() {
		p.Store = store
	}
	dearest := slices.MaxFunc(s.passing(), byPrice)
	s.keep(dearest)
	most := wholeOf(*dearest.Price * model.Money(s.units))
	reached := whole(most - d.percentOf(most, 0, o.mix.Tightness.SlackPercent))
	missed := whole(most + 1 + d.percentOf(most, 0, o.mix.Tightness.MissPercent))
	index := len(o.task.Shipping)
	o.task.Shipping = append(o.task.Shipping, model.Shipping{Store: store, Fee: new(o.drawFee()), MinOrder: reached})
	return func(t *model.Task) { t.Shipping[index].MinOrder = missed }, repair
}

// trapPackSize sells the products that pass only in numbers that miss the need, but for one.
func (o *order) trapPackSize() (Change, model.Condition) {
	d := o.dice
	s, repair := o.takeShelf(o.drawTest)
	if s == nil {
		return nil, repair
	}
	o.forbidsExtras = true
	fits := pick(d, keeping([]int{1, 2, 3, 4}, func(step int) bool { return s.units%step == 0 && (step > 1 || s.units == 1) })...)
	misses := pick(d, keeping([]int{2, 3, 4, 5}, func(step int) bool { return s.units%step != 0 })...)
	o.keepFailing(s)
	passing := s.passing()
	keeper := pick(d, passing...)
	s.keep(keeper)
	index := len(o.task.Pricing) + slices.Index(passing, keeper)
	for _, p := range passing {
		rule := pick(d, model.Pricing{Step: misses}, model.Pricing{MinQuantity: s.units + d.between(1, 2)})
		if p == keeper {
			rule = model.Pricing{Step: fits}
		}
		rule.Product = p.ID
		o.task.Pricing = append(o.task.Pricing, rule)
	}
	return func(t *model.Task) { t.Pricing[index].Step = misses }, repair
}
