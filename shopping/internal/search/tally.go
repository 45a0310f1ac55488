package search

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// tally is what one side of a limit measures, on the whole cart or on one of its groups. It is signed so that more is
// better: a max is a min on the negated amounts.
type tally struct {
	side model.LimitSide
	// least is what a min or a max asks of it.
	least int64
	// group, if not nil, lists the products of one value of the limit's per. It asks nothing of a cart without those.
	group []int
	// shares has what a unit adds to a sum, in the catalogue's order.
	shares []share
	// values lists the products with each distinct value. A value that the cart has adds perValue.
	values [][]int
	// enough lists the products whose amount is at its best. A cart with one of them keeps the tally.
	enough []int
}

// share is what each unit of a product adds to a sum.
type share struct {
	product int
	amount  int64
}

// sign turns an amount of the limit into one of the tally, and back.
func (t *tally) sign() int64 { return -int64(t.side.Sense.Sign()) }

func (t *tally) perValue() int64 { return t.sign() * int64(model.One) }

// grain is the greatest common divisor of all that the tally can come to.
func (t *tally) grain() (grain int64) {
	if t.values != nil {
		return int64(model.One)
	}
	for _, s := range t.shares {
		grain = solver.GCD(grain, s.amount)
	}
	return max(1, grain)
}

// amountOf is what a unit of a product adds to the sum.
func (t *tally) amountOf(p int) int64 {
	i, found := slices.BinarySearchFunc(t.shares, p, func(s share, p int) int { return cmp.Compare(s.product, p) })
	if !found {
		return 0
	}
	return t.shares[i].amount
}

// readLimits makes the tallies of the limits and of their terms, and rules out the products that rely on an unknown.
func (c *catalogue) readLimits() {
	c.tallies = nil
	c.termTallies = map[model.LimitSide]*tally{}
	for _, side := range c.task.LimitSides() {
		c.tallies = append(c.tallies, c.readSide(side)...)
	}
	for _, term := range c.task.Objective {
		if side, ok := c.task.LimitSideOf(term); ok {
			c.termTallies[side] = c.readSide(side)[0]
		}
	}
}

// termTally is nil unless the term is that of a limit.
func (c *catalogue) termTally(term model.Term) *tally {
	side, _ := c.task.LimitSideOf(term)
	return c.termTallies[side]
}

// readSide gives one tally or, for a limit with per, one for each group.
func (c *catalogue) readSide(side model.LimitSide) (tallies []*tally) {
	byGroup, places := map[string]*tally{}, valuePlaces{}
	var roaming []roamer
	tallyOf := func(group string) *tally {
		if byGroup[group] == nil {
			t := &tally{side: side}
			if side.Bound != nil {
				t.least = t.sign() * int64(*side.Bound)
			}
			byGroup[group] = t
			for _, earlier := range roaming {
				t.add(earlier.product, earlier.share, places)
			}
			tallies = append(tallies, t)
		}
		return byGroup[group]
	}
	if side.Limit.Per == "" {
		tallyOf("")
	}
	for p := range c.task.Products {
		if (p+1)%productsPerPoll == 0 && c.isStopped() {
			break
		}
		if c.mostUnits[p] == 0 {
			continue
		}
		own := side.Share(c.task.Products[p].Thing())
		if own.Unknown {
			c.mostUnits[p] = 0
		}
		if side.Limit.Per == "" {
			tallies[0].add(p, own, places)
		}
		for _, group := range own.Groups {
			t := tallyOf(group)
			t.group = append(t.group, p)
			if !own.InEveryGroup {
				t.add(p, own, places)
			}
		}
		if own.InEveryGroup {
			roaming = append(roaming, roamer{p, own})
			for _, t := range tallies {
				t.add(p, own, places)
			}
		}
	}
	return tallies
}

// roamer is a product that counts toward every group. It only helps, so a group that is not in the cart measures 0 or more.
type roamer struct {
	product int
	share   model.Share
}

// valuePlaces says where a value stands among a tally's.
type valuePlaces map[talliedValue]int

type talliedValue struct {
	tally *tally
	value string
}

func (t *tally) add(p int, own model.Share, places valuePlaces) {
	if own.IsEnough {
		t.enough = append(t.enough, p)
	}
	if own.Amount != 0 {
		t.shares = append(t.shares, share{p, t.sign() * int64(own.Amount)})
	}
	for _, value := range own.Values {
		place, known := places[talliedValue{t, value}]
		if !known {
			place = len(t.values)
			places[talliedValue{t, value}] = place
			t.values = append(t.values, nil)
		}
		t.values[place] = append(t.values[place], p)
	}
}

// boundByLimits is bound propagation: a product may take from a sum only what all the others can add beyond its least.
// It goes on while products that had no bound get one.
func (c *catalogue) boundByLimits() {
	for again := len(c.tallies) > 0; again; {
		again = false
		for _, t := range c.tallies {
			again = c.boundBy(t) || again
		}
	}
	c.fitBundles()
}

// boundBy reports whether it has given some product its first bound.
func (c *catalogue) boundBy(t *tally) (isFirst bool) {
	var mostAdded int64
	for _, s := range t.shares {
		if s.amount > 0 {
			mostAdded = cappedSum(mostAdded, cappedProduct(s.amount, c.mostUnits[s.product]))
		}
	}
	if mostAdded > maxRowTotal || t.enough != nil {
		return false
	}
	spare := max(0, mostAdded-t.least)
	for _, s := range t.shares {
		if s.amount < 0 {
			isFirst = isFirst || c.mostUnits[s.product] == unlimited
			c.mostUnits[s.product] = min(c.mostUnits[s.product], spare/-s.amount)
		}
	}
	return isFirst
}

// shareKeys gives products the same key if no limit tells them apart.
func (c *catalogue) shareKeys() []indexKey {
	keys := make([]indexKey, len(c.mostUnits))
	next := 0
	mark := func(products ...int) {
		for _, p := range products {
			keys[p] = keys[p].with(next)
		}
		next++
	}
	for _, t := range c.allTallies() {
		mark(t.group...)
		mark(t.enough...)
		for _, products := range t.values {
			mark(products...)
		}
		for _, s := range t.shares {
			keys[s.product] = keys[s.product].with(next).withAmount(s.amount)
		}
		next++
	}
	return keys
}

// allTallies lists those of the limits, and then those of the task's terms.
func (c *catalogue) allTallies() []*tally {
	all := slices.Clone(c.tallies)
	for _, term := range c.task.Objective {
		if t := c.termTally(term); t != nil {
			all = append(all, t)
		}
	}
	return all
}
