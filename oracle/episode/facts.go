package episode

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/planoracle/planoracle/model"
)

const (
	thingsOnAPage = 10
	legsOnAPage   = 50
	offersOnAPage = 50
)

// facts are a page of some of the task's lists, as the task has them. The lists that a tool gives are never nil.
type facts struct {
	page `json:",embed"` //nolint:staticcheck // an option of the newer JSON package

	Products   []model.Product  `json:"products,omitzero"`
	Activities []model.Activity `json:"activities,omitzero"`
	Lodging    []model.Lodging  `json:"lodging,omitzero"`
	Services   []model.Service  `json:"services,omitzero"`
	Legs       []model.Leg      `json:"legs,omitzero"`

	Coupons  []model.Coupon   `json:"coupons,omitzero"`
	Bundles  []model.Bundle   `json:"bundles,omitzero"`
	Pricing  []model.Pricing  `json:"pricing,omitzero"`
	Shipping []model.Shipping `json:"shipping,omitzero"`
	Stacking model.Stacking   `json:"stacking,omitzero"`
	Rounding model.Rounding   `json:"rounding,omitzero"`

	// Cities has that of each place on the page, in a trip that has cities.
	Cities map[string]string `json:"cities,omitempty"`
	// Unknowns are the ids of those on the page.
	Unknowns []model.UnknownID `json:"unknowns,omitempty"`
	// Fixed are the conditions of the page's activities that the user will not change.
	Fixed []model.ConditionID `json:"fixed,omitempty"`
	Note  string              `json:"note,omitzero"`
}

// show gives some entries of a list, and notes that the agent has seen them.
func show[T any](seen *shown, of list, entries []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for k, index := range indexes {
		picked[k] = entries[index]
		seen.add(of, index)
	}
	return picked
}

func (e *Episode) search(kind model.ThingKind, args arguments) (any, error) {
	sort, err := args.name("sort", `a field, such as "id", or "-id" for the greatest first`)
	if err != nil {
		return nil, err
	}
	indexes, err := e.current.catalogues[kind]().Find(unquoted(args["where"]), sort)
	if err != nil {
		return nil, err
	}
	var f facts
	f.page, err = args.page(len(indexes), thingsOnAPage)
	if err != nil {
		return nil, err
	}
	task, indexes := e.current.grader.Task(), indexes[f.from:f.to]
	switch kind {
	case model.Products:
		f.Products = show(&e.shown, products, task.Products, indexes)
	case model.Activities:
		f.Activities = show(&e.shown, activities, task.Activities, indexes)
	case model.Lodgings:
		f.Lodging = show(&e.shown, lodging, task.Lodging, indexes)
	default:
		f.Services = show(&e.shown, services, task.Services, indexes)
	}
	return e.annotated(f), nil
}

func (e *Episode) route(args arguments) (any, error) {
	from, fromErr := args.name("from", "the name of a place")
	to, toErr := args.name("to", "the name of a place")
	if err := errors.Join(fromErr, toErr); err != nil {
		return nil, err
	}
	if from == "" {
		return nil, errors.New(`"from" is missing`)
	}
	// A task has no two places that differ only in letter case.
	from, to = model.Fold(from), model.Fold(to)
	var indexes []int
	for _, other := range e.env.neighbours()[from] {
		if to == "" || other.place == to {
			indexes = append(indexes, other.leg)
		}
	}
	p, err := args.page(len(indexes), legsOnAPage)
	if err != nil {
		return nil, err
	}
	f := facts{page: p, Legs: show(&e.shown, legs, e.current.listed().Legs, indexes[p.from:p.to])}
	for _, place := range []string{to, from} {
		if place != "" && e.env.neighbours()[place] == nil {
			f.Note = fmt.Sprintf(`no leg leads from or to %.100q; a place is what "at", "from" or "to" names, and a city is none`, place)
		}
	}
	return e.annotated(f), nil
}

// neighbour is the other end of a leg.
type neighbour struct {
	place string
	leg   int
}

// neighboursOf has those of each place, by its folded name.
func neighboursOf(legs []model.Leg) map[string][]neighbour {
	neighbours := map[string][]neighbour{}
	for i := range legs {
		from, to := model.Fold(legs[i].From), model.Fold(legs[i].To)
		neighbours[from] = append(neighbours[from], neighbour{to, i})
		if to != from {
			neighbours[to] = append(neighbours[to], neighbour{from, i})
		}
	}
	return neighbours
}

// listOffers pages through four lists as if they were one.
func (e *Episode) listOffers(args arguments) (any, error) {
	t := e.current.grader.Task()
	p, err := args.page(len(t.Shipping)+len(t.Coupons)+len(t.Bundles)+len(t.Pricing), offersOnAPage)
	if err != nil {
		return nil, err
	}
	before := 0
	next := func(length int) (indexes []int) {
		for i := max(0, p.from-before); i < min(length, p.to-before); i++ {
			indexes = append(indexes, i)
		}
		before += length
		return indexes
	}
	f := facts{page: p, Stacking: t.Stacking, Rounding: t.Rounding}
	f.Shipping = show(&e.shown, shipping, t.Shipping, next(len(t.Shipping)))
	f.Coupons = show(&e.shown, coupons, t.Coupons, next(len(t.Coupons)))
	f.Bundles = show(&e.shown, bundles, t.Bundles, next(len(t.Bundles)))
	f.Pricing = show(&e.shown, pricing, t.Pricing, next(len(t.Pricing)))
	return f, nil
}

// annotated adds the ids of a page's unknowns and fixed conditions, and the cities of its places.
func (e *Episode) annotated(f facts) facts {
	var onPage model.Task
	onPage.Products, onPage.Activities, onPage.Legs = f.Products, f.Activities, f.Legs
	onPage.Lodging, onPage.Services = f.Lodging, f.Services
	for _, lack := range onPage.Unknowns() {
		f.Unknowns = append(f.Unknowns, lack.ID)
	}
	for _, a := range f.Activities {
		f.Fixed = append(f.Fixed, e.env.fixed()[a.ID]...)
	}
	if cities := e.env.task.Cities; len(cities) > 0 {
		f.Cities = map[string]string{}
		for _, place := range f.places() {
			f.Cities[place] = cities[e.current.atlas().City(place)].ID
		}
	}
	return f
}

// places are those of a trip's page.
func (f *facts) places() (places []string) {
	for _, a := range f.Activities {
		if a.Places == nil {
			places = append(places, cmp.Or(a.At, a.ID))
		}
		places = append(places, a.Places...)
	}
	for _, l := range f.Lodging {
		places = append(places, l.Place())
	}
	for _, s := range f.Services {
		places = append(places, s.From, s.To)
	}
	for _, l := range f.Legs {
		places = append(places, l.From, l.To)
	}
	return places
}
