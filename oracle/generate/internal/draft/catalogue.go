package draft

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Every name is invented.
var (
	brands   = strings.Fields("Alderwick Brenvale Corlune Dunmark Elvora Fennick Galdry Holtmere Ismere Jorvane Kestrow Lumbrin Marlowen Norhaven")
	stores   = []string{"Anchor Outlet", "Birch & Bell", "Copperline", "Daylight Depot", "Eastgate Goods", "Field Supply", "Greenmarket", "Harbour House"}
	styles   = strings.Fields("Classic Compact Everyday Lite Plus Pro Studio Summit Trail Urban Voyager Weekend")
	hues     = strings.Fields("black grey navy olive red sand white")
	features = []string{"repairable", "gift box", "washable", "free returns"}
)

// category is a kind of product, with its usual price and its usual weight in tenths of a kilogram.
type category struct {
	name          string
	price, weight int
}

var departments = [][]category{
	{{"tent", 240, 28}, {"sleeping bag", 130, 13}, {"backpack", 110, 15}, {"stove", 65, 6}, {"headlamp", 35, 3}, {"rain jacket", 140, 5}, {"hiking boots", 160, 12}, {"sleeping pad", 70, 7}},
	{{"desk", 320, 240}, {"office chair", 260, 150}, {"monitor", 230, 55}, {"keyboard", 75, 9}, {"desk lamp", 45, 14}, {"headset", 90, 4}, {"webcam", 60, 3}, {"bookshelf", 120, 180}},
	{{"frying pan", 55, 13}, {"knife set", 110, 20}, {"blender", 95, 32}, {"kettle", 45, 12}, {"toaster", 50, 17}, {"stand mixer", 290, 80}, {"casserole", 130, 45}, {"coffee maker", 150, 38}},
	{{"winter coat", 220, 16}, {"jumper", 75, 5}, {"jeans", 80, 7}, {"trainers", 105, 8}, {"scarf", 35, 3}, {"shirt", 50, 3}, {"blazer", 170, 9}, {"leather bag", 140, 12}},
	{{"camera", 540, 7}, {"lens", 380, 6}, {"tripod", 95, 16}, {"flash", 120, 4}, {"camera bag", 70, 9}, {"battery", 40, 3}, {"microphone", 85, 3}, {"light panel", 60, 8}},
	{{"drill", 130, 18}, {"jigsaw", 110, 24}, {"sander", 75, 15}, {"work light", 40, 8}, {"toolbox", 55, 35}, {"charger", 45, 6}, {"vice", 65, 70}, {"ladder", 120, 90}},
}

// The attributes that a draft reads.
const (
	categoryField = "category"
	ratingField   = "rating"
	deliveryField = "delivery_days"
	colourField   = "colour"
	weightField   = "weight_kg"
	recycledField = "recycled"
	systemField   = "system"
	piecesField   = "pieces"
)

// drawProducts gives the products of so many categories, or of all that the user's catalogue has.
func (o *order) drawProducts(categories int) (byCategory [][]*model.Product) {
	d := o.dice
	o.sellers = some(d, 1+categories/2, stores)
	if len(o.profile.Catalogue) == 0 {
		byCategory = o.inventProducts(categories)
	}
	for _, listed := range some(d, categories, o.profile.categories) {
		var products []*model.Product
		for _, p := range some(d, d.within(o.profile.Sizes.Products), listed) {
			p.Attributes = maps.Clone(p.Attributes)
			products = append(products, &p)
		}
		byCategory = append(byCategory, products)
	}
	for _, products := range byCategory {
		o.complete(products)
	}
	return byCategory
}

// complete draws the stock, and what else a category's products lack of the fields that traps and goals read. Each
// category has its own range of them, so that a test's value alone does not say how many pass it.
func (o *order) complete(products []*model.Product) {
	d := o.dice
	leastRating, leastDays := d.between(28, 42), d.between(2, 10)
	for _, p := range products {
		p.Stock = pick(d, nil, model.Known(0), model.Known(1), model.Known(2), model.Known(3), model.Known(5), model.Known(8), model.Known(12))
		p.Store = cmp.Or(p.Store, pick(d, o.sellers...))
		drawn := map[string]model.Value{ratingField: tenths(leastRating + d.below(8)), deliveryField: number(leastDays + d.below(5))}
		if o.weighs {
			drawn[weightField] = tenths(d.between(2, 30))
		}
		maps.Copy(drawn, p.Attributes)
		p.Attributes = drawn
	}
}

// inventProducts gives each task only some of the attributes, so that small ones stay short.
func (o *order) inventProducts(categories int) (byCategory [][]*model.Product) {
	d := o.dice
	makers := some(d, 1+categories, brands)
	colours := some(d, 1+categories, hues)
	hasWarranty, hasRecycled, hasFeatures := d.chance(10*categories), d.chance(10*categories), d.chance(5*categories)
	pool := pick(d, departments...)
	if categories > len(pool) {
		pool = slices.Concat(departments...)
	}
	made := 0
	for _, c := range some(d, categories, pool) {
		var products []*model.Product
		for range d.within(o.profile.Sizes.Products) {
			made++
			p := &model.Product{ID: fmt.Sprint("p", made), Brand: pick(d, makers...)}
			p.Price = new(whole(d.percentOf(c.price, 82, 130)) - pick[model.Money](d, 0, 1, 1, 5, 50))
			p.Attributes = map[string]model.Value{
				"name":        model.Text(p.Brand + " " + pick(d, styles...) + " " + c.name),
				categoryField: model.Text(c.name),
				colourField:   model.Text(pick(d, colours...)),
			}
			if o.weighs {
				p.Attributes[weightField] = tenths(d.percentOf(c.weight, 70, 150))
			}
			if hasWarranty {
				p.Attributes["warranty_years"] = number(d.between(1, 5))
			}
			if hasRecycled {
				p.Attributes[recycledField] = truthValue(d.chance(50))
			}
			if hasFeatures {
				p.Attributes["features"] = valueOf(some(d, 2, features))
			}
			products = append(products, p)
		}
		byCategory = append(byCategory, products)
	}
	return byCategory
}

// A trap needs a choice of products, and an order has two traps.
const fewestProducts, fewestCategories = 3, 2

// groupCatalogue sorts the user's products into categories, and leaves out those that have too few.
func (p *orderProfile) groupCatalogue() *model.Error {
	if len(p.Catalogue) == 0 {
		return nil
	}
	asTask := &model.Task{Version: model.Version, ID: "catalogue", Kind: model.Shopping}
	asTask.Products = p.Catalogue
	for _, field := range slices.Concat(p.Tests.MoreIsBetter, p.Tests.LessIsBetter, []string{weightField}) {
		if slices.ContainsFunc(p.Catalogue, func(product model.Product) bool { _, has := product.Attributes[field]; return has }) {
			asTask.Limits = append(asTask.Limits, model.Limit{ID: strconv.Itoa(len(asTask.Limits)), Sum: field, Max: new(model.One)})
		}
	}
	if fault, isBad := errors.AsType[*model.Error](asTask.Validate()); isBad {
		return refuse(fault.Cause, slices.Concat([]string{"catalogue"}, fault.Path[min(1, len(fault.Path)):])...)
	}
	if unknowns := asTask.Unknowns(); len(unknowns) > 0 {
		return refuse("a catalogue has no unknowns; leave the value out", "catalogue", strconv.Itoa(unknowns[0].Index), unknowns[0].Field)
	}

	byName := map[string][]model.Product{}
	for i, product := range p.Catalogue {
		name, has := product.Attributes[categoryField]
		if !has || !isScalar(name) || model.Fold(name.String()) == "" {
			return refuse("each product needs one category, such as category: milk", "catalogue", strconv.Itoa(i))
		}
		key := model.Fold(name.String())
		byName[key] = append(byName[key], product)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if len(byName[name]) >= fewestProducts {
			p.categories = append(p.categories, byName[name])
		}
	}
	if len(p.categories) < fewestCategories {
		return refuse(fmt.Sprintf("it takes %d categories with %d products or more each, and there are %d", fewestCategories, fewestProducts, len(p.categories)), "catalogue")
	}
	return nil
}

// inventedScales and inventedChoices are the fields that invented products may have.
var (
	inventedScales  = []string{ratingField, deliveryField, "warranty_years"}
	inventedChoices = []string{"brand", "store", colourField, recycledField, "features"}
)

// testsFault finds a field that no need could test. Those of invented products pass, as a level lists them.
func (p *orderProfile) testsFault() *model.Error {
	isChoice := func(v model.Value) bool { return v != model.Value{} }
	for _, list := range []struct {
		name             string
		fields, invented []string
		suits            func(model.Value) bool
		kind             string
	}{
		{"more_is_better", p.Tests.MoreIsBetter, inventedScales, isNumber, "a number"},
		{"less_is_better", p.Tests.LessIsBetter, inventedScales, isNumber, "a number"},
		{"choices", p.Tests.Choices, inventedChoices, isChoice, "a value"},
	} {
		for k, field := range list.fields {
			hasIt := func(product model.Product) bool { return list.suits(product.Attributes[field]) }
			isReserved := slices.Contains([]string{categoryField, weightField, systemField, piecesField}, field) || strings.Contains(field, ".")
			if isReserved {
				return refuse(fmt.Sprintf("a need cannot test %q: that field is nested, or has another use", field), "tests", list.name, strconv.Itoa(k))
			}
			if !slices.Contains(list.invented, field) && !slices.ContainsFunc(p.Catalogue, hasIt) {
				return refuse(fmt.Sprintf("no product of the catalogue has %s under an attribute %q", list.kind, field), "tests", list.name, strconv.Itoa(k))
			}
		}
	}
	if len(p.Tests.MoreIsBetter)+len(p.Tests.LessIsBetter) == 0 {
		return refuse("more_is_better or less_is_better must list a field, as a doubt lies in the best product by one", "tests")
	}
	return nil
}
