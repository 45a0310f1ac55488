package oracle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel"
)

// prepare makes the task with its past.
func (r *replanning) prepare(stated *model.Task, p Progress) error {
	task := *stated
	r.task, r.lines, r.terms = &task, newAssessor(stated).read(r.old.Plan).Lines(), stated.Terms()
	changes := model.Term{Sense: model.Minimize, Name: model.TermChanges}
	if task.Objective = append(slices.Clip(r.terms), changes); p.LeastChange {
		r.terms = slices.Insert(r.terms, 0, changes)
		task.Objective = r.terms
	}
	task.Tolerance, task.Grading.RequireTotal = nil, false

	if task.Kind == model.Travel && !task.IsTrip() {
		p.Now = travel.NowPastMidnight(p.Now, model.PlanOf(task.Kind, r.lines[:p.Done]).Steps)
	}
	kept := p.Done + min(p.Freeze, len(r.lines)-p.Done)
	if p.Done > 0 && r.lines[p.Done-1].Coupon != "" { // coupons are used together, when the order is paid
		p.Done, kept = len(r.lines), len(r.lines)
	}
	if kept == p.Done && r.wake(kept, p.Now) {
		p.Done, kept = kept+1, kept+1
	}
	if kept > p.Done && r.lines[kept-1].Coupon != "" {
		r.nameGroups(stated)
	}
	task.Past = &model.Past{Kept: model.PlanOf(task.Kind, r.lines[:kept]), Rest: model.PlanOf(task.Kind, r.lines[kept:]), Done: p.Done, Now: p.Now}
	for _, c := range r.oldBill(stated) {
		if task.Past.Charges == nil {
			task.Past.Charges = []model.Charge{}
		}
		if c.Step <= p.Done && (p.Done > 0 || task.Kind == model.Shopping) {
			task.Past.Charges = append(task.Past.Charges, c)
		}
	}
	return cmp.Or(r.refuseTwoPrices(), r.creditWithdrawn())
}

// refuseTwoPrices finds a done product whose price has changed, and that distinct must keep to one of several needs.
// The search would take its two prices for two products.
func (r *replanning) refuseTwoPrices() error {
	task := r.task
	for i := 0; task.Distinct && i < len(task.Products); i++ {
		p := &task.Products[i]
		isDone := slices.ContainsFunc(r.lines[:task.Past.Done], func(l model.Line) bool { return l.Product == p.ID })
		for _, c := range task.Past.Charges {
			if !isDone || c.Kind != model.ChargeItem || c.Name != p.ID || c.Amount == *p.Price*model.Money(c.Count.OrOne()) {
				continue
			}
			old := *p
			old.Price = new(c.Amount / model.Money(c.Count.OrOne()))
			if len(slices.DeleteFunc(slices.Clone(task.Needs), func(n model.Need) bool { return !n.Matches(p) && !n.Matches(&old) })) > 1 {
				return &model.Error{Cause: fmt.Sprintf("%q is done and fits several distinct needs, so it cannot have two prices; leave it in the task at %v", p.ID, *old.Price)}
			}
		}
	}
	return nil
}

// wake reports whether a step is a night that has been slept by now, and lets it end now at the latest.
func (r *replanning) wake(step int, now model.Time) bool {
	if !r.task.IsTrip() || step == len(r.lines) || r.lines[step].Lodging == "" {
		return false
	}
	night, days := &r.lines[step], r.task.Days
	day := int(night.Day.OrOne())
	if now -= days.Midnight(day); now < days.Span(day).Close {
		return false
	}
	night.End = new(min(*night.End, now))
	return true
}

// creditWithdrawn lowers the needs that were served by done lines which the task no longer sells. Those are the needs
// that the old cart's other lines leave short, if that adds up.
func (r *replanning) creditWithdrawn() error {
	task, short := r.task, make([]int, len(r.task.Needs))
	for k := range task.Needs {
		short[k] = task.Needs[k].Units()
	}
	serve := func(id string, units int) (known bool) {
		i := slices.IndexFunc(task.Products, func(p model.Product) bool { return p.ID == id })
		for k := 0; i >= 0 && k < len(short); k++ {
			if task.Needs[k].Matches(&task.Products[i]) {
				short[k] = max(0, short[k]-units)
			}
		}
		return i >= 0
	}
	var withdrawn *model.Line
	units, bundled, sure := 0, false, true
	for i, l := range r.lines {
		b := slices.IndexFunc(task.Bundles, func(b model.Bundle) bool { return b.ID == l.Bundle })
		switch {
		case b >= 0:
			for id, each := range task.Bundles[b].Items {
				serve(id, each*int(min(l.Count.OrOne(), 1e6)))
			}
		case l.Product+l.Bundle == "" || serve(l.Product, int(l.Quantity.OrOne())):
		case i < task.Past.Done:
			billed := slices.ContainsFunc(task.Past.Charges, func(c model.Charge) bool { return c.Name == l.Product+l.Bundle })
			withdrawn, units, bundled, sure = &l, units+int(l.Quantity.OrOne()), bundled || l.Bundle != "", sure && billed
		default:
			sure = false
		}
	}
	if withdrawn == nil {
		return nil
	}
	task.Needs = slices.Clone(task.Needs)
	for k := range task.Needs {
		task.Needs[k].Quantity, units = new(task.Needs[k].Units()-short[k]), units-short[k]
	}
	if !sure || !bundled && (units < 0 || units > 0 && !task.Extras) {
		return &model.Error{Cause: fmt.Sprintf("%q is done, but the task no longer has it, so what it cost or served is not clear; leave it in the task, with a stock or count of 0", withdrawn.Product+withdrawn.Bundle)}
	}
	return nil
}

// nameGroups gives each coupon that leaves its group out the one that it is billed on, so that it can be frozen.
func (r *replanning) nameGroups(task *model.Task) {
	for _, c := range newAssessor(task).hard(r.old.Plan, r.meter).Charges {
		for i := range r.lines {
			if l := &r.lines[i]; c.Kind == model.ChargeCoupon && l.Coupon == c.Name && l.Group == "" {
				l.Group = c.Group
			}
		}
	}
}

// oldBill is the result's own if that adds up. A cart that has none is billed at today's prices.
func (r *replanning) oldBill(task *model.Task) []model.Charge {
	var sum model.Money
	for _, c := range r.old.Charges {
		sum += min(max(c.Amount, -model.MaxTotal), model.MaxTotal)
	}
	switch total := r.old.Plan.Total; {
	case total != nil && *total == sum && sum <= model.MaxTotal && (len(r.old.Charges) > 0 || r.old.Objective != nil):
		return append(slices.Clip(r.old.Charges), model.Charge{Step: len(r.lines) + 1}) // a bill of nothing is a bill too
	case task.Kind == model.Shopping:
		return newAssessor(task).hard(r.old.Plan, r.meter).Charges
	}
	return nil
}
