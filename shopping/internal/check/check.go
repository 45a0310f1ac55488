// Package check is the definition of a valid cart. It shares no code with the search.
package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// Checker inspects carts for one task. It is safe for concurrent use.
type Checker struct {
	task *model.Task
	// products, bundles and coupons give each id's index in the task.
	products, bundles, coupons map[string]int
	// pricing gives the rule of each product that has one, by its id.
	pricing map[string]*model.Pricing
}

// New indexes a valid task.
func New(task *model.Task) *Checker {
	c := &Checker{task: task, products: make(map[string]int, len(task.Products)), bundles: map[string]int{}, coupons: map[string]int{}}
	for i := range task.Products {
		c.products[task.Products[i].ID] = i
	}
	for i := range task.Bundles {
		c.bundles[task.Bundles[i].ID] = i
	}
	for i := range task.Coupons {
		c.coupons[task.Coupons[i].ID] = i
	}
	c.pricing = make(map[string]*model.Pricing, len(task.Pricing))
	for i := range task.Pricing {
		c.pricing[task.Pricing[i].Product] = &task.Pricing[i]
	}
	return c
}

// Inspect checks a well-formed plan. Some checks have to search, and ask goOn at each step. One that it cuts short is
// left open.
func (c *Checker) Inspect(plan *model.Plan, goOn func() bool) model.Inspection {
	var in model.Inspection
	cart, fits := c.read(plan, goOn)
	if !fits {
		in.Checks = append(in.Checks, model.NewCheck("size", model.LayerFormat, model.Fault{Code: fault.CartTooLarge}))
		return in
	}
	uses := cart.readCoupons()
	assigned := cart.assign()
	in.RecordFaults("names", model.LayerInformation, cart.misnamed)
	if faults, decided := cart.checkUnknowns(assigned); decided {
		in.RecordFaults("unknowns", model.LayerInformation, faults)
	} else {
		in.LeaveOpen("unknowns", model.LayerInformation)
	}
	in.RecordFaults("stock", model.LayerLocal, cart.checkStock())
	if len(c.task.Pricing) > 0 {
		in.RecordFaults("pricing", model.LayerLocal, cart.checkPricing())
	}
	cart.checkNeeds(&in, assigned)
	for _, rule := range c.task.Exclusive {
		in.RecordFaults("exclusive."+rule.ID, model.LayerGlobal, cart.checkExclusive(rule))
	}
	cart.checkLimits(&in)
	cart.checkout(&in, uses)
	in.Values = cart.measure(in.Total)
	return in
}

// Price is that of a plan's goods. It is not known if they are too many to add up, or rely on an unknown price.
func (c *Checker) Price(plan *model.Plan) (price model.Money, known bool) {
	cart, fits := c.read(plan, nil)
	if !fits {
		return 0, false
	}
	var in model.Inspection
	cart.chargeGoods(&in)
	return in.Total, !slices.ContainsFunc(cart.holdings, func(h holding) bool {
		return h.paysCatalogue && h.product.PriceUnknown || h.paysPriceAtBest()
	})
}

// checkUnknowns finds the unknown facts that the cart relies on.
func (c *cart) checkUnknowns(assigned *assignment) (faults model.Faults, decided bool) {
	for _, h := range c.holdings {
		id := h.product.ID
		if h.product.Stock.IsUnknown() {
			faults.Add(model.Fault{Code: fault.UnknownStock, Lines: c.productLines(id), Product: id})
		}
		if h.product.PriceUnknown && h.paysCatalogue {
			faults.Add(model.Fault{Code: fault.UnknownPrice, Lines: c.productLines(id), Product: id})
		}
		for _, term := range c.task.Objective {
			field, isSum := term.Name.Field()
			if !isSum {
				continue
			}
			if _, known := h.product.Measure(field); !known {
				faults.Add(model.Fault{Code: fault.UnknownField, Lines: c.productLines(id), Product: id, Field: field})
			}
		}
	}
	c.checkUnknownShares(&faults)
	decided = assigned.complete || c.checkUnknownMatches(&faults, assigned)
	return faults, decided || faults.Len() > 0
}

func (c *cart) checkStock() (faults model.Faults) {
	for _, h := range c.holdings {
		id, stock := h.product.ID, h.product.Stock
		if stock != nil && !stock.Unknown && h.units > int64(stock.Value) {
			faults.Add(model.Fault{Code: fault.OverStock, Lines: c.productLines(id), Product: id, Count: fault.AtMost(h.units, int64(stock.Value))})
		}
	}
	for i := range c.task.Bundles {
		bundle := &c.task.Bundles[i]
		bought, limit := c.bundleCounts[i], int64(bundle.Copies())
		if bought > limit {
			faults.Add(model.Fault{Code: fault.BundleOverused, Lines: c.bundleLines(bundle.ID), Bundle: bundle.ID, Count: fault.AtMost(bought, limit)})
		}
		if bought > 0 && bundle.Units > 0 {
			c.checkSets(&faults, i)
		}
	}
	return faults
}

func (c *cart) checkExclusive(rule model.Exclusive) (faults model.Faults) {
	var held []string
	for _, h := range c.holdings {
		if slices.Contains(rule.Products, h.product.ID) {
			held = append(held, h.product.ID)
		}
	}
	if len(held) > 1 {
		faults.Add(model.Fault{
			Code: fault.ExclusiveProducts, Lines: c.productLines(held...), Rule: rule.ID, Product: held[0], Others: held[1:],
			Count: fault.AtMost(int64(len(held)), 1),
		})
	}
	return faults
}
