package text

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/deepplanning"
)

// finding does not state flatly one that has caveats.
func finding(a *deepplanning.Audit) string {
	if len(a.Caveats) > 0 {
		return string(a.Finding) + " on one reading only"
	}
	return string(a.Finding)
}

// grounds writes what speaks against a finding, and then what speaks for it.
func (p *page) grounds(a *deepplanning.Audit) {
	for _, caveat := range a.Caveats {
		p.paragraph("  but ", caveat)
	}
	if a.Evidence == nil {
		return
	}
	for _, met := range a.Evidence.Needs {
		p.needMet(met)
	}
	p.couponsTaken(a.Evidence)
	p.cartTotal(a.Evidence)
	if a.Least != nil && *a.Least < a.Evidence.Total {
		p.linef("  this cart is beyond doubt; the one for %v holds on one reading only", *a.Least)
	}
}

func article(a deepplanning.Article) string {
	return fmt.Sprintf("%s %s, at %v", a.ID, a.Name, a.Price)
}

func (p *page) needMet(met deepplanning.NeedMet) {
	if met.Replaces == nil {
		p.linef("  %s: keeps %s", met.Need, article(met.Product))
		return
	}
	p.paragraph("  "+met.Need+": ", met.Sentence)
	p.linef("    takes %s", article(met.Product))
	p.linef("    for   %s", article(*met.Replaces))
	var rows [][]string
	for _, test := range met.Tests {
		rows = append(rows, []string{"  " + test.Field, test.Wanted, test.Found})
	}
	p.table(rows, -1)
}

func (p *page) couponsTaken(e *deepplanning.Evidence) {
	var thresholds model.Money
	for _, c := range e.Coupons {
		group := "the cart"
		if c.Brand != "" {
			group = c.Brand
		}
		p.linef("  %s: %d of %d owned, %v off", c.Coupon, c.Count, c.Owned, c.Discount)
		p.linef("    it needs %v, and %s has %v", c.Threshold, group, c.Base)
		thresholds += c.Threshold
	}
	if len(e.Coupons) > 1 && e.Stacking == model.Consume {
		p.linef("  together the coupons need %v, and the cart has %v", thresholds, e.Goods)
	}
}

func (p *page) cartTotal(e *deepplanning.Evidence) {
	total := fmt.Sprintf("total %v", e.Total)
	if e.Goods != e.Total {
		total += fmt.Sprintf(", from %v before coupons", e.Goods)
	}
	if e.Budget.Min != nil && e.Budget.Max != nil {
		total += fmt.Sprintf(", within the budget of %v to %v", *e.Budget.Min, *e.Budget.Max)
	}
	p.linef("  %s", total)
}
