package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

type orderProfile struct {
	Mix
	Sizes struct {
		Needs        model.Range `json:"needs" within:"2 40"`
		Products     model.Range `json:"products" within:"3 1000"`
		Coupons      model.Range `json:"coupons" within:"0 26"`
		NearMisses   model.Range `json:"near_misses" within:"0 10"`
		IdleUnknowns model.Range `json:"idle_unknowns" within:"0 100"`
	} `json:"sizes"`
	Rules struct {
		FirmNeeds     int `json:"firm_needs"`
		Budget        int `json:"budget"`
		MinimumSpend  int `json:"minimum_spend"`
		Limits        int `json:"limits"`
		Soft          int `json:"soft"`
		OtherGoals    int `json:"other_goals"`
		Shipping      int `json:"shipping"`
		Bundles       int `json:"bundles"`
		Sets          int `json:"sets"`
		PriceBreaks   int `json:"price_breaks"`
		Rounding      int `json:"rounding"`
		Ranges        int `json:"ranges"`
		OptionalNeeds int `json:"optional_needs"`
		EitherOr      int `json:"either_or"`
		Exclusive     int `json:"exclusive"`
		Distinct      int `json:"distinct"`
		Extras        int `json:"extras"`
	} `json:"rules"`
	Tests struct {
		MoreIsBetter []string `json:"more_is_better"`
		LessIsBetter []string `json:"less_is_better"`
		Choices      []string `json:"choices"`
	} `json:"tests"`
	Catalogue []model.Product `json:"catalogue"`

	// categories has the catalogue's products, by category.
	categories [][]model.Product
}

func (p *orderProfile) fault() *model.Error {
	return cmp.Or(sizesFault(p.Sizes), percentsFault("rules", p.Rules), p.groupCatalogue(), p.testsFault())
}

// order is the sketch of one.
type order struct {
	*sketch
	profile *orderProfile
	shelves []*shelf
	needs   []*model.Need
	sellers []string
	// hides makes the facts of the doubt unknown, once the draft has no more use for their values.
	hides func()
	// weighs is set if the products have weights, which only limits read.
	weighs bool
	// forbidsExtras is set where a spare unit would undo a trap, and sharesProducts where two needs may have to.
	forbidsExtras, sharesProducts bool
}

func (p *orderProfile) fill(s *sketch) bool {
	if s.clashCause == model.CauseBudget && s.doubtCause == model.CauseUnknownPrice {
		return false // at its best, that price would meet any budget
	}
	o := &order{sketch: s, profile: p}
	hasLimits := s.dice.chance(p.Rules.Limits)
	o.weighs = hasLimits || s.clashCause == model.CauseLimit
	o.drawShelves()
	if !o.layClash() || !o.layDoubt() {
		return false
	}
	o.layNearMisses()
	o.drawNeeds()
	o.drawIdleTests()
	o.drawOffers()
	o.drawGoal()
	o.drawBudget()
	if hasLimits {
		o.drawLimit()
	}
	o.asDoubt(o.hides)
	o.drawIdleUnknowns()

	for _, shelf := range o.shelves {
		s.task.Products = append(s.task.Products, values(shelf.products)...)
	}
	s.task.Needs = values(shuffled(s.dice, o.needs))
	s.task.Fixed = append(s.task.Fixed, "needs.*.where."+categoryField)
	if s.dice.chance(p.Rules.FirmNeeds) {
		s.task.Fixed = append(s.task.Fixed, string(model.OnNeed))
	}
	return true
}

// cheap is the most that something usually costs of which people buy several.
const cheap = 100

func (o *order) drawShelves() {
	categories := o.dice.within(o.profile.Sizes.Needs)
	if o.clashCause == model.CauseMisfit {
		categories = max(categories, fewestCategories+1)
	}
	for _, products := range o.drawProducts(categories) {
		name := products[0].Attributes[categoryField]
		need := &model.Need{ID: strings.ReplaceAll(model.Fold(name.String()), " ", "-"), Where: model.Where{categoryField: is(name)}}
		shelf := &shelf{need: need, products: products, units: 1}
		units := pick(o.dice, 1, 1, 1, 2)
		if *products[0].Price < whole(cheap) {
			units = pick(o.dice, 1, 1, 2, 2, 3, 4)
		}
		shelf.setUnits(units)
		o.shelves = append(o.shelves, shelf)
		o.needs = append(o.needs, need)
	}
}

// freeShelves are those without a trap.
func (o *order) freeShelves() []*shelf {
	return keeping(o.shelves, func(s *shelf) bool { return !s.trapped })
}

// drawNeeds gives the needs that have no trap their tests and their rules, each of which one product keeps.
func (o *order) drawNeeds() {
	d, rules := o.dice, o.profile.Rules
	free := o.freeShelves()
	for _, s := range free {
		keeper := pick(d, s.products...)
		s.keep(keeper)
		if d.chance(70) {
			o.addTest(s, keeper)
		}
	}
	// A need has one of these at most, as some would contradict others.
	type rule struct {
		percent int
		add     func(*shelf)
	}
	for _, r := range shuffled(d, []rule{
		{rules.Soft, o.addSoftTest},
		{rules.Ranges, o.addRange},
		{rules.EitherOr, o.addEitherOr},
		{rules.Distinct, o.addDistinct},
		{rules.OptionalNeeds, o.makeOptional},
	}) {
		if d.chance(r.percent) && len(free) > 0 {
			r.add(free[0])
			free = free[1:]
		}
	}
	if d.chance(rules.Exclusive) {
		o.addExclusive()
	}
}

// drawIdleTests gives most needs a second test that all keepers pass, so that a repair is one test of many.
func (o *order) drawIdleTests() {
	const wanted = 3 // with that of the category
	for _, s := range o.shelves {
		for try := 0; try < testTries && len(s.need.Where) < wanted; try++ {
			field, test, found := o.drawTest(s, pick(o.dice, s.keepers...))
			alone := model.Need{Where: model.Where{field: test}}
			if found && len(keeping(s.keepers, alone.Matches)) == len(s.keepers) {
				s.need.Where[field] = test
			}
		}
	}
}

// addSoftTest adds one that any product may pass, or one whose value is unknown.
func (o *order) addSoftTest(s *shelf) {
	liked := pick(o.dice, s.products...)
	field, test, found := o.drawTest(s, liked)
	if !found {
		return
	}
	s.need.Where[field] = test
	if len(test.AnyOf) == 1 && o.dice.chance(50) {
		o.hideTest(s.need, field)
	}
	o.soften(testOf(s.need, field))
}

// makeOptional may also leave a test of the need unknown, as the doubt of a preference does.
func (o *order) makeOptional(s *shelf) {
	s.need.Optional = true
	field, test, found := o.drawChoice(s, s.keepers[0])
	if found && len(test.AnyOf) > 0 && o.dice.chance(70) {
		s.need.Where[field] = test
		o.hideTest(s.need, field)
	}
}

func (o *order) addRange(s *shelf) {
	d := o.dice
	keeper := s.keepers[0]
	s.need.Quantity = nil
	statesPieces := func(p model.Product) bool { return p.Attributes[piecesField] != model.Value{} }
	if d.chance(50) || slices.ContainsFunc(o.profile.Catalogue, statesPieces) { // the user's may mean anything
		s.need.Range = &model.QuantityRange{Min: count(s.units), Max: new(count(s.units + d.between(1, 2)))}
		return
	}
	for _, p := range s.products {
		p.Attributes[piecesField] = number(d.between(1, 3))
	}
	pieces, _ := keeper.Measure(piecesField)
	s.units = 2
	s.keep(keeper)
	s.need.Measure = piecesField
	s.need.Range = &model.QuantityRange{Min: pieces + pieces/model.One/2*model.One, Max: new(2 * (pieces + model.One))}
}

func (o *order) addEitherOr(s *shelf) {
	field, test, found := o.drawTest(s, s.keepers[0])
	otherField, otherTest, foundOther := o.drawTest(s, pick(o.dice, s.products...))
	if found && foundOther && field != otherField {
		s.need.Where["any"] = model.Test{Any: shuffled(o.dice, []model.Where{{field: test}, {otherField: otherTest}})}
	}
}

// addDistinct asks for one more of the category, which must be another product.
func (o *order) addDistinct(s *shelf) {
	if o.sharesProducts {
		return
	}
	others := keeping(s.products, func(p *model.Product) bool { return p != s.keepers[0] })
	s.units++
	s.keep(pick(o.dice, others...))
	o.needs = append(o.needs, &model.Need{ID: "spare-" + s.need.ID, Where: model.Where{categoryField: s.need.Where[categoryField]}})
	o.task.Distinct = true
}

// addExclusive pairs two cheap products that the planted cart does without.
func (o *order) addExclusive() {
	var rivals, needs []string
	for _, s := range some(o.dice, 2, o.shelves) {
		if spare := s.spare(); len(spare) > 0 {
			rivals = append(rivals, slices.MinFunc(spare, byPrice).ID)
			needs = append(needs, s.need.ID)
		}
	}
	id := strings.Join(needs, "-or-")
	if len(rivals) == 2 && !slices.ContainsFunc(o.task.Exclusive, func(x model.Exclusive) bool { return x.ID == id }) {
		o.task.Exclusive = append(o.task.Exclusive, model.Exclusive{ID: id, Products: rivals})
	}
}

func (o *order) drawGoal() {
	d, t := o.dice, o.task
	t.Objective = []model.Term{minimize(model.TermCost)}
	if !d.chance(o.profile.Rules.OtherGoals) {
		// With a maximized sum, extras would fill the cart. With a bound, an unknown price would make any budget do.
		t.Extras = !o.forbidsExtras && o.bound == nil && d.chance(o.profile.Rules.Extras)
		return
	}
	first := pick(d, maximize("sum:"+ratingField), minimize(model.TermStores), minimize(model.TermDeliveryDays))
	t.Objective = slices.Insert(t.Objective, d.below(2), first)
}
