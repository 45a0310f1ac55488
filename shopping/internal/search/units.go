package search

import (
	"encoding/binary"

	"github.com/planoracle/planoracle/solver/mip"
)

// class is a set of products whose units serve the same needs. Only its count matters to the needs, so the program
// does not say which unit serves which, and holds no two solutions for one cart.
type class struct {
	products []int
	needs    []int
	// failed lists the soft tests that its units break by serving.
	failed []int
	// count is its loose units.
	count mip.Var
	// alone marks one product that, under distinct, has to choose which need its units serve.
	alone bool
}

// addUnits makes the variables of products and bundles, and has their units serve the needs.
func (o *order) addUnits() {
	n := len(o.most)
	o.loose, o.held = make([]mip.Var, n), make([]mip.Sum, n)
	for p, most := range o.most {
		if o.loose[p] = none; most > 0 {
			o.loose[p] = o.NewVar(most, mip.Unit)
			o.held[p] = o.loose[p].Times(1)
		}
	}
	for b, contents := range o.contents {
		o.packs = append(o.packs, o.NewVar(o.mostPacks[b], mip.Major))
		for _, item := range contents {
			o.held[item.product] = append(o.held[item.product], mip.Term{Var: o.packs[b], Coef: item.units})
		}
	}
	for p, held := range o.held {
		if len(held) > 1 {
			o.AtMost(held, o.most[p])
		}
	}

	o.findClasses()
	serving := make([]mip.Sum, len(o.task.Needs))
	plentiful := make([]bool, len(o.task.Needs))
	for i := range o.classes {
		c := &o.classes[i]
		units := o.countUnits(c)
		if len(c.needs) == 1 && c.failed == nil { // all its units can serve the need, and the need's row is their limit
			serving[c.needs[0]] = append(serving[c.needs[0]], units...)
			plentiful[c.needs[0]] = o.task.Extras
			continue
		}
		var shares []mip.Var
		for _, k := range c.needs {
			share := o.NewVar(min(int64(o.task.Needs[k].Units()), o.Most(units)), mip.Derived)
			shares, serving[k] = append(shares, share), append(serving[k], mip.Term{Var: share, Coef: 1})
			for _, i := range c.failed {
				if w := &o.wishes[i]; w.need == k {
					w.units = append(w.units, mip.Term{Var: share, Coef: 1})
				}
			}
		}
		if spare := units.Plus(-1, mip.Total(shares)); o.task.Extras {
			o.AtLeast(spare, 0)
		} else {
			o.Equal(spare, 0)
		}
		if c.alone {
			o.atMostOne(shares)
		}
	}
	for i, w := range o.wishes {
		if w.test == nil {
			o.wishes[i].units = serving[w.need]
		}
	}
	for k, sum := range serving {
		need := &o.task.Needs[k]
		least := int64(need.Units())
		if need.Optional {
			least = 0
		}
		if plentiful[k] {
			o.AtLeast(sum, least)
		} else {
			o.Between(sum, least, int64(need.Units()))
		}
	}
}

func (o *order) findClasses() {
	index := map[string]int{}
	var key []byte
	o.classOf = make([]int, len(o.serves))
	for p, needs := range o.serves {
		if o.loose[p] == none {
			continue
		}
		key = key[:0]
		for _, k := range needs {
			key = binary.AppendUvarint(key, uint64(k))
		}
		failed := o.failedWishes(p)
		for _, i := range failed {
			key = binary.AppendUvarint(key, uint64(len(o.task.Needs)+i))
		}
		i, known := index[string(key)]
		if alone := o.task.Distinct && len(needs) > 1 && o.most[p] > 1; alone || !known {
			i, o.classes = len(o.classes), append(o.classes, class{needs: needs, failed: failed, alone: alone})
			if !alone {
				index[string(key)] = i
			}
		}
		o.classes[i].products, o.classOf[p] = append(o.classes[i].products, p), i
	}
}

// countUnits makes a class's count, and returns all its units, the bundled ones too.
func (o *order) countUnits(c *class) mip.Sum {
	var members []mip.Var
	var packed mip.Sum
	for _, p := range c.products {
		members, packed = append(members, o.loose[p]), append(packed, o.held[p][1:]...)
	}
	most := o.wanted[c.products[0]]
	if o.task.Extras {
		most = unlimited
	}
	c.count = o.Group(members, most)
	return append(packed, mip.Term{Var: c.count, Coef: 1})
}

// atMostOne lets only one of the variables rise above 0.
func (o *order) atMostOne(vars []mip.Var) {
	flags := make([]mip.Var, len(vars))
	for i, v := range vars {
		flags[i] = o.flag(v.Times(1), mip.Minor)
	}
	o.AtMost(mip.Total(flags), 1)
}

func (o *order) addExclusive() {
	if len(o.task.Exclusive) == 0 {
		return
	}
	index, flags := o.index(), map[int]mip.Var{}
	for _, rule := range o.task.Exclusive {
		var bought mip.Sum
		listed := map[int]bool{}
		for _, id := range rule.Products {
			p := index[id]
			if listed[p] || o.loose[p] == none {
				continue
			}
			if _, made := flags[p]; !made {
				flags[p] = o.flag(o.held[p], mip.Minor)
			}
			listed[p], bought = true, append(bought, mip.Term{Var: flags[p], Coef: 1})
		}
		o.AtMost(bought, 1)
	}
}

// gate lets the units of the chosen products, loose or bundled, be bought only where open is above 0.
// A bundle is chosen if one of its products is.
func (o *order) gate(chosen func(p int) bool, open mip.Sum) {
	for _, c := range o.classes {
		var units mip.Sum
		for _, p := range c.products {
			if chosen(p) {
				units = append(units, mip.Term{Var: o.loose[p], Coef: 1})
			}
		}
		// The class's limit makes one tight row for all; only a product with a lower limit needs one more.
		limit := min(o.Most(units), o.Most(c.count.Times(1)))
		if limit > 0 {
			o.AtMost(units.Plus(-limit, open), 0)
		}
		for i := range units {
			if o.Most(units[i:i+1]) < limit {
				o.onlyIf(units[i:i+1], open)
			}
		}
	}
	for b, contents := range o.contents {
		for _, item := range contents {
			if chosen(item.product) {
				o.onlyIf(o.packs[b].Times(1), open)
				break
			}
		}
	}
}

// heldOf is all the units of the chosen products.
func (o *order) heldOf(chosen func(p int) bool) (sum mip.Sum) {
	for p, held := range o.held {
		if chosen(p) {
			sum = append(sum, held...)
		}
	}
	return sum
}
