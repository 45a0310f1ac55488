package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// shelf is the products of one category, and the need for them.
type shelf struct {
	need     *model.Need
	products []*model.Product
	// keepers are those that a planted cart may hold, with or without a trap sprung and repaired, and units how many at most.
	keepers []*model.Product
	units   int
	trapped bool
}

func (s *shelf) setUnits(units int) {
	s.units = units
	s.need.Quantity = quantityOf(units)
}

// quantityOf leaves a single unit unsaid.
func quantityOf(units int) *int {
	if units == 1 {
		return nil
	}
	return &units
}

// keep sees to it that a product can serve the whole need.
func (s *shelf) keep(p *model.Product) {
	if p.Stock.Or(s.units) < s.units {
		p.Stock = model.Known(s.units)
	}
	s.keepers = append(s.keepers, p)
}

// spare has the products that no planted cart holds.
func (s *shelf) spare() []*model.Product {
	return keeping(s.products, func(p *model.Product) bool { return !slices.Contains(s.keepers, p) })
}

// passing has the products that pass the need's tests, and failing the others.
func (s *shelf) passing() []*model.Product { return keeping(s.products, s.need.Matches) }
func (s *shelf) failing() []*model.Product {
	return keeping(s.products, func(p *model.Product) bool { return !s.need.Matches(p) })
}

func byPrice(a, b *model.Product) int { return cmp.Compare(*a.Price, *b.Price) }

func testOf(need *model.Need, field string) model.Condition {
	return model.Condition{Kind: model.OnWhere, Owner: need.ID, Part: field}
}

func measureOf(field string) func(*model.Product) model.Number {
	return func(p *model.Product) model.Number {
		amount, _ := p.Measure(field)
		return amount
	}
}

// fieldOf is not there if the product lacks the field.
func fieldOf(p *model.Product, field string) (v model.Value, isThere bool) {
	switch field {
	case "brand":
		return model.Text(p.Brand), p.Brand != ""
	case "store":
		return model.Text(p.Store), p.Store != ""
	}
	v = p.Attributes[field]
	return v, v != model.Value{}
}

func isScalar(v model.Value) bool {
	text, _ := v.MarshalJSON()
	return !strings.ContainsAny(string(text[:1]), "[{n")
}

func isNumber(v model.Value) bool {
	return isScalar(v) && new(model.Number).UnmarshalJSON([]byte(v.String())) == nil
}

// scale is a numeric attribute, with the direction in which people want it.
type scale struct {
	field string
	sense model.Sense
}

// scalesOf lists those that every product has as a number, and that the need does not test yet.
func (o *order) scalesOf(s *shelf) (scales []scale) {
	add := func(fields []string, sense model.Sense) {
		for _, field := range fields {
			lacksIt := func(p *model.Product) bool { return !isNumber(p.Attributes[field]) }
			if _, isTested := s.need.Where[field]; !isTested && field != weightField && !slices.ContainsFunc(s.products, lacksIt) {
				scales = append(scales, scale{field, sense})
			}
		}
	}
	add(o.profile.Tests.MoreIsBetter, model.Maximize)
	add(o.profile.Tests.LessIsBetter, model.Minimize)
	return scales
}

// bestFirst sorts a copy.
func (c scale) bestFirst(products []*model.Product) []*model.Product {
	products = slices.Clone(products)
	slices.SortStableFunc(products, func(a, b *model.Product) int {
		return cmp.Compare(c.of(a)*c.sense.Sign(), c.of(b)*c.sense.Sign())
	})
	return products
}

func (c scale) of(p *model.Product) model.Number { return measureOf(c.field)(p) }

// atLeast is the test for being as good as a value.
func (c scale) atLeast(value model.Number) model.Test {
	if c.sense == model.Maximize {
		return model.Test{Gte: value.Value()}
	}
	return model.Test{Lte: value.Value()}
}

// beyond is the test for being better than a value.
func (c scale) beyond(value model.Number) model.Test {
	if c.sense == model.Maximize {
		return model.Test{Gt: value.Value()}
	}
	return model.Test{Lt: value.Value()}
}

// notch is the step to the next better value, in the last decimal place that the shelf has.
func (c scale) notch(s *shelf) model.Number {
	step := model.One
	for _, p := range s.products {
		for c.of(p)%step != 0 {
			step /= 10
		}
	}
	return -step * c.sense.Sign()
}

// testTries is how often a test is drawn, until one parts the shelf.
const testTries = 6

// addTest adds a test that one product passes and another fails, and names its field.
func (o *order) addTest(s *shelf, passer *model.Product) (field string, found bool) {
	return o.addTestBy(o.drawTest, s, passer)
}

type testDraw func(s *shelf, passer *model.Product) (field string, test model.Test, found bool)

func (o *order) addTestBy(draw testDraw, s *shelf, passer *model.Product) (field string, found bool) {
	before := len(s.passing())
	for range testTries {
		field, test, found := draw(s, passer)
		if !found {
			continue
		}
		s.need.Where[field] = test
		if s.need.Matches(passer) && len(s.passing()) < before {
			return field, true
		}
		delete(s.need.Where, field)
	}
	return "", false
}

// drawTest makes one of a field that the need does not test yet, which a product is meant to pass.
func (o *order) drawTest(s *shelf, passer *model.Product) (field string, test model.Test, found bool) {
	scales := o.scalesOf(s)
	if len(scales) == 0 || o.dice.chance(50) {
		return o.drawChoice(s, passer)
	}
	c := pick(o.dice, scales...)
	worse := c.bestFirst([]*model.Product{passer, pick(o.dice, s.products...)})[1]
	if o.dice.chance(15) {
		return c.field, c.beyond(c.of(worse) - c.notch(s)), true
	}
	return c.field, c.atLeast(c.of(worse)), true
}

// drawChoice is drawTest for the fields that are no numbers.
func (o *order) drawChoice(s *shelf, passer *model.Product) (field string, test model.Test, found bool) {
	d := o.dice
	fields := keeping(o.profile.Tests.Choices, func(field string) bool {
		_, isTested := s.need.Where[field]
		_, isThere := fieldOf(passer, field)
		return isThere && !isTested
	})
	if len(fields) == 0 {
		return "", test, false
	}
	field = pick(d, fields...)
	own, _ := fieldOf(passer, field)
	if !isScalar(own) {
		var entries []model.Value
		if decode(own, &entries) != nil || len(entries) == 0 || !isScalar(entries[0]) {
			return "", test, false
		}
		return field, model.Test{Contains: entries[0]}, true
	}
	other, isThere := fieldOf(pick(d, s.products...), field)
	isTruth := own.String() == yes.String() || own.String() == no.String()
	switch {
	case isTruth || !isThere || !isScalar(other) || model.Fold(other.String()) == model.Fold(own.String()):
		return field, is(own), true
	case d.chance(50):
		return field, model.Test{Not: new(is(other))}, true
	}
	return field, is(shuffled(d, []model.Value{own, other})...), true
}
