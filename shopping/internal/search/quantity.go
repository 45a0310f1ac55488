package search

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// quantity is how much a need takes: in units or, if it has a measure, as a model.Number. Its most may be unlimited.
type quantity struct {
	least, most int64
}

func quantityOf(need *model.Need) quantity {
	if need.Range == nil && need.Measure == "" {
		return quantity{int64(need.Units()), int64(need.Units())}
	}
	wanted, scale := need.Wanted(), model.One
	if need.Measure != "" {
		scale = 1
	}
	if wanted.Max == nil {
		return quantity{int64(wanted.Min / scale), unlimited}
	}
	return quantity{int64(wanted.Min / scale), int64(*wanted.Max / scale)}
}

// amount is what a unit of a product counts toward the quantity of a need that it matches.
func (c *catalogue) amount(need, p int) int64 {
	if c.task.Needs[need].Measure == "" {
		return 1
	}
	return int64(c.task.Needs[need].AmountOf(&c.task.Products[p]))
}

// isElastic holds if a product matches a need with a measure at its best.
func (c *catalogue) isElastic(need, p int) bool {
	field := c.task.Needs[need].Measure
	if field == "" {
		return false
	}
	stated, _ := c.task.Products[p].Measure(field)
	return stated == 0
}

// bulk is what a unit takes of a need's max: its amount or, if that is elastic, nothing.
func (c *catalogue) bulk(need, p int) int64 {
	if c.isElastic(need, p) {
		return 0
	}
	return c.amount(need, p)
}

// mostServing is the most units of a product that a need takes.
func (c *catalogue) mostServing(need, p int) int64 {
	most := quantityOf(&c.task.Needs[need]).most
	if most == unlimited || c.isElastic(need, p) {
		return unlimited
	}
	return most / c.amount(need, p)
}

// neededUnits is how many units of a product would meet all the needs that it serves.
func (c *catalogue) neededUnits(p int) (units int64) {
	for _, k := range c.serves[p] {
		units = cappedSum(units, solver.CeilDiv(quantityOf(&c.task.Needs[k]).least, c.amount(k, p)))
	}
	return units
}

// appendNeeds writes the needs that a product serves, and its amounts if they are to tell it from others.
func (c *catalogue) appendNeeds(key indexKey, p int, withAmounts bool) indexKey {
	for _, k := range c.serves[p] {
		key = key.with(k)
		if c.task.Needs[k].Measure == "" {
			continue
		}
		var amount int64
		if withAmounts {
			amount = c.bulk(k, p)
		}
		key = key.withAmount(amount)
	}
	return key
}
