package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// usualValues is room for the distinct values of a cart, so that they need no allocation.
const usualValues = 16

// shares has what a unit of each product adds to one side of a limit.
type shares struct {
	model.LimitSide
	ofProduct []model.Share
}

func sharesOf(task *model.Task, side model.LimitSide) shares {
	s := shares{LimitSide: side}
	for p := range task.Products {
		s.ofProduct = append(s.ofProduct, side.Share(task.Products[p].Thing()))
	}
	return s
}

func (c *cart) readLimits() {
	for _, side := range c.task.LimitSides() {
		c.sides = append(c.sides, sharesOf(c.task, side))
	}
	for _, term := range c.task.Objective {
		if side, ok := c.task.LimitSideOf(term); ok {
			c.sides = append(c.sides, sharesOf(c.task, side))
		}
	}
}

// groups lists those that some units are in, perhaps twice. A limit without per has one, which has no name.
func (s shares) groups(held []int) (groups []string) {
	if s.Limit.Per == "" {
		return []string{""}
	}
	for p, share := range s.ofProduct {
		if held[p] > 0 {
			groups = append(groups, share.Groups...)
		}
	}
	return groups
}

func (s shares) countsToward(p int, group string) bool {
	return s.Limit.Per == "" || s.ofProduct[p].InEveryGroup || slices.Contains(s.ofProduct[p].Groups, group)
}

// hasEnough reports whether a group has an amount at its best.
func (s shares) hasEnough(held []int, group string) bool {
	for p, share := range s.ofProduct {
		if held[p] > 0 && share.IsEnough && s.countsToward(p, group) {
			return true
		}
	}
	return false
}

func (s shares) value(held []int, group string) (sum model.Number) {
	values := make([]string, 0, usualValues)
	for p, share := range s.ofProduct {
		if held[p] > 0 && s.countsToward(p, group) {
			sum += share.Amount * model.Number(held[p])
			values = append(values, share.Values...)
		}
	}
	slices.Sort(values)
	return sum + model.Number(len(slices.Compact(values)))*model.One
}

func (c *cart) keepsLimits() bool {
	for _, side := range c.sides {
		for p, share := range side.ofProduct {
			if share.Unknown && c.held[p] > 0 {
				return false
			}
		}
		if side.Bound == nil {
			continue
		}
		for _, group := range side.groups(c.held) {
			if side.hasEnough(c.held, group) {
				continue
			}
			value := side.value(c.held, group)
			if side.Sense == model.Maximize && value < *side.Bound || side.Sense == model.Minimize && value > *side.Bound {
				return false
			}
		}
	}
	return true
}
