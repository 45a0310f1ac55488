package episode

import (
	"math/big"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// list is one of a task's lists of facts.
type list int

const (
	products list = iota
	coupons
	bundles
	pricing
	shipping
	activities
	lodging
	services
	legs
	lists
)

// shown has, for each list, the set of the entries that the tools have shown.
type shown [lists]big.Int

func (s *shown) add(of list, index int) { s[of].SetBit(&s[of], index, 1) }

func (s *shown) has(of list, index int) bool { return s[of].Bit(index) == 1 }

// only is the entries of a list that were shown.
func only[T any](s *shown, of list, entries []T) (kept []T) {
	for i, entry := range entries {
		if s.has(of, i) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// covers reports whether a plan of the task can hold nothing that was not shown.
func (s *shown) covers(t *model.Task) bool {
	lengths := map[list]int{
		products: len(t.Products), coupons: len(t.Coupons), bundles: len(t.Bundles),
		activities: len(t.Activities), lodging: len(t.Lodging), services: len(t.Services), legs: len(t.Legs),
	}
	for of, length := range lengths {
		for i := range length {
			if !s.has(of, i) {
				return false
			}
		}
	}
	return true
}

// restrict leaves a task, which has no matrices, just those of its plans that hold only what was shown. So its optimum is
// never better than the task's. Shipping and pricing stay, as no plan can decline them. Products and activities stay
// too, since rules name them: they are sold out, or never open.
func (s *shown) restrict(t *model.Task) *model.Task {
	r := *t
	r.Bundles = only(s, bundles, t.Bundles)
	r.Lodging = only(s, lodging, t.Lodging)
	r.Services = only(s, services, t.Services)
	r.Legs = only(s, legs, t.Legs)

	r.Coupons = only(s, coupons, t.Coupons)
	isLeft := map[string]bool{}
	for _, c := range r.Coupons {
		isLeft[c.ID] = true
	}
	for i, c := range r.Coupons {
		r.Coupons[i].Excludes = slices.DeleteFunc(slices.Clone(c.Excludes), func(id string) bool { return !isLeft[id] })
	}

	r.Products = slices.Clone(t.Products)
	for i := range r.Products {
		if !s.has(products, i) {
			r.Products[i].Stock = model.Known(0)
		}
	}
	r.Activities = slices.Clone(t.Activities)
	for i := range r.Activities {
		if !s.has(activities, i) {
			r.Activities[i].Windows = model.Known([]model.Window{})
			r.Activities[i].Hours = nil
		}
	}
	return &r
}
