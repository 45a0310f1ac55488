package spec

import (
	"cmp"
	"maps"
	"slices"
)

// Products is the kind of a Catalogue of products. No wish or limit names it.
const Products ThingKind = "product"

// Catalogue is one of a valid task's lists, ready to be searched.
type Catalogue struct {
	Task *Task
	Kind ThingKind
	// Fields are those that can be tested and sorted by: the format's own, and then the attributes.
	Fields []string
	// things has those of each entry: one for each of its places, prices, or runs and classes.
	things [][]Thing
}

// NewCatalogue is empty for Rides, and for a kind that the task cannot have.
func NewCatalogue(t *Task, kind ThingKind) Catalogue {
	c := Catalogue{Task: t, Kind: kind}
	attributes := map[string]Value{}
	add := func(_ string, index int, thing Thing) {
		c.things[index] = append(c.things[index], thing)
		maps.Copy(attributes, thing.attributes)
	}
	own := OwnFields[kind]
	lengths := map[ThingKind]int{Products: len(t.Products), Activities: len(t.Activities), Lodgings: len(t.Lodging), Services: len(t.Services)}
	c.things = make([][]Thing, lengths[kind])
	if kind == Products {
		own = []string{"id", "price", "stock", "brand", "store"}
	}
	if kind == Products || kind == Activities || t.IsTrip() && kind != Rides {
		EachThing(t, kind, "", add)
	}
	c.Fields = slices.Concat(own, slices.Sorted(maps.Keys(attributes)))
	return c
}

// match is an entry that a search has found, with what it is sorted by.
type match struct {
	index int
	key   Value
}

// Find lists the entries of which some thing passes the tests, or could where a value is unknown. They are in the
// task's order, but for the field that they are sorted by. An entry is sorted by the first of its things that pass.
func (c *Catalogue) Find(where Where, sortField string, descending bool) []int {
	order := func(a, b Value) int { return compareKeys(a, b, descending) }
	var matches []match
	for index, things := range c.things {
		var keys []Value
		for _, thing := range things {
			if where.holdsOfThing(thing, matcher{optimism: allUnknowns}) {
				keys = append(keys, ThingField(thing, sortField))
			}
		}
		switch {
		case keys != nil:
			matches = append(matches, match{index, slices.MinFunc(keys, order)})
		case things == nil && len(where) == 0: // a service that never runs is still a fact
			matches = append(matches, match{index: index})
		}
	}
	if sortField != "" {
		slices.SortStableFunc(matches, func(a, b match) int { return order(a.key, b.key) })
	}
	indexes := make([]int, len(matches))
	for k, m := range matches {
		indexes[k] = m.index
	}
	return indexes
}

// compareKeys puts numbers before text, and last what is neither, in both directions.
func compareKeys(a, b Value, descending bool) int {
	rank := func(v Value) int { return slices.Index([]bool{v.numeric, IsScalar(v), true}, true) }
	if rank(a) != rank(b) {
		return rank(a) - rank(b)
	}
	if descending {
		a, b = b, a
	}
	if a.numeric {
		return a.compare(b)
	}
	return cmp.Compare(a.folded, b.folded)
}
