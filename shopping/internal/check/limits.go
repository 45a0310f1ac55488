package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// limitSide is a min, a max or a term, with what a unit of each holding adds to it.
type limitSide struct {
	side   model.LimitSide
	shares []model.Share
}

func (c *cart) readLimits() {
	if len(c.task.Limits) == 0 {
		return
	}
	sides := c.task.LimitSides()
	for _, term := range c.task.Objective {
		if side, ok := c.task.LimitSideOf(term); ok {
			sides = append(sides, side)
		}
	}
	for _, side := range sides {
		shares := make([]model.Share, len(c.holdings))
		for i, h := range c.holdings {
			shares[i] = side.Share(h.product.Thing())
		}
		c.sides = append(c.sides, limitSide{side, shares})
	}
}

// limitsFit reports whether each sum stays within a model.Number.
func (c *cart) limitsFit() bool {
	for _, s := range c.sides {
		var size float64
		for i, share := range s.shares {
			size += float64(max(share.Amount, -share.Amount)) * float64(c.holdings[i].units)
		}
		if size > float64(model.MaxTotal.Number()) {
			return false
		}
	}
	return true
}

// checkUnknownShares names a product once for each limit that cannot measure it.
func (c *cart) checkUnknownShares(faults *model.Faults) {
	for i, h := range c.holdings {
		var noted []string
		for _, s := range c.sides {
			if rule := s.side.Limit.ID; s.shares[i].Unknown && !slices.Contains(noted, rule) {
				noted = append(noted, rule)
				faults.Add(model.Fault{Code: fault.UnknownShare, Lines: c.productLines(h.product.ID), Rule: rule, Product: h.product.ID})
			}
		}
	}
}

// tally is one side of a limit, added up over the cart or one of its groups.
type tally struct {
	sum    model.Number
	values map[string]bool
	// isEnough is set once it has an amount at its best.
	isEnough bool
	// holdings are those that count. For a group, they are all that are in it.
	holdings []holding
}

func (t *tally) add(share model.Share, h holding) {
	t.holdings = append(t.holdings, h)
	t.isEnough = t.isEnough || share.IsEnough
	t.sum += share.Amount * model.Number(h.units)
	for _, value := range share.Values {
		t.values[value] = true
	}
}

func (t *tally) value() model.Number { return t.sum + model.Number(len(t.values))*model.One }

// tallies has one for each group that the cart has. A limit without per has one, under the empty name.
func (c *cart) tallies(s limitSide) map[string]*tally {
	tallies := map[string]*tally{}
	tallyOf := func(group string) *tally {
		if tallies[group] == nil {
			tallies[group] = &tally{values: map[string]bool{}}
		}
		return tallies[group]
	}
	if s.side.Limit.Per != "" {
		for i, share := range s.shares {
			for _, group := range share.Groups {
				tallyOf(group).add(share, c.holdings[i])
			}
		}
		for i, share := range s.shares {
			if !share.InEveryGroup {
				continue
			}
			for group, t := range tallies {
				if !slices.Contains(share.Groups, group) {
					t.add(share, c.holdings[i])
				}
			}
		}
		return tallies
	}
	whole := tallyOf("")
	for i, share := range s.shares {
		if share.Amount != 0 || share.Values != nil || share.IsEnough {
			whole.add(share, c.holdings[i])
		}
	}
	return tallies
}

// checkLimits records the check of each min and max.
func (c *cart) checkLimits(in *model.Inspection) {
	for _, s := range c.sides {
		if s.side.Bound != nil {
			in.RecordFaults(string(s.side.Condition().ID()), model.LayerGlobal, c.checkLimit(s))
		}
	}
}

func (c *cart) checkLimit(s limitSide) (faults model.Faults) {
	limit, bound := s.side.Limit, *s.side.Bound
	tallies := c.tallies(s)
	for _, group := range slices.Sorted(maps.Keys(tallies)) {
		f := model.Fault{Rule: limit.ID, Field: cmp.Or(limit.Per, limit.Sum, limit.Distinct), Group: group}
		switch value := tallies[group].value(); {
		case s.side.Sense == model.Maximize && value < bound && !tallies[group].isEnough:
			f.Code = fault.UnderLimit
			f.Value = fault.AtLeast(value, bound)
		case s.side.Sense == model.Minimize && value > bound:
			f.Code = fault.OverLimit
			f.Value = fault.AtMost(value, bound)
		default:
			continue
		}
		f.Lines = c.holdingLines(tallies[group].holdings)
		faults.Add(f)
	}
	return faults
}

// limitValue is that of a term.
func (c *cart) limitValue(side model.LimitSide) model.Number {
	k := slices.IndexFunc(c.sides, func(s limitSide) bool { return s.side == side })
	return c.tallies(c.sides[k])[""].value()
}
