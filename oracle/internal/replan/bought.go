package replan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/internal/soft"
)

// refuseUnclearSets finds a done line of sets whose units are not known.
func (r *replanning) refuseUnclearSets() error {
	task := r.task
	for _, line := range r.lines[:task.Past.Done] {
		if !slices.ContainsFunc(task.Bundles, func(b model.Bundle) bool { return b.ID == line.Bundle && b.Units > 0 }) {
			continue
		}
		if line.Items == nil || len(*line.Items) == 0 {
			const cause = `%q is done, and its line has no "items"; state them or, if the bundle has changed, leave it in the task as it was`
			return &model.Error{Cause: fmt.Sprintf(cause, line.Bundle)}
		}
		for _, id := range slices.Sorted(maps.Keys(*line.Items)) {
			if !slices.ContainsFunc(task.Products, func(p model.Product) bool { return p.ID == id }) {
				return &model.Error{Cause: fmt.Sprintf(withdrawnCause, id)}
			}
		}
	}
	return nil
}

// refuseUnknownPrices finds a done line whose cost neither a bill nor the task gives.
func (r *replanning) refuseUnknownPrices(stated *soft.Assessor) error {
	if r.task.Kind != model.Shopping || r.hasOwnBill() {
		return nil
	}
	done := model.PlanOf(model.Shopping, r.lines[:r.task.Past.Done])
	for _, check := range stated.Inspect(done, r.meter).Checks {
		for _, f := range check.Faults.All() {
			if f.Code == fault.UnknownPrice {
				const cause = "%q is done, and no charges say what it cost; leave it in the task at the price that was paid"
				return &model.Error{Cause: fmt.Sprintf(cause, f.Product)}
			}
		}
	}
	return nil
}

const withdrawnCause = "%q is done, but the task no longer has it, so what it cost or served is not clear; " +
	"leave it in the task, with a stock or count of 0"

// refuseTwoPrices finds a done product whose price has changed or depends on the quantity, and that distinct must keep to
// one of several needs. The search would take its two prices for two products.
func (r *replanning) refuseTwoPrices() error {
	task := r.task
	if !task.Distinct {
		return nil
	}
	for i := range task.Products {
		today := &task.Products[i]
		if !slices.ContainsFunc(r.lines[:task.Past.Done], func(l model.Line) bool { return l.Product == today.ID }) {
			continue
		}
		hasPricing := slices.ContainsFunc(task.Pricing, func(rule model.Pricing) bool { return rule.Product == today.ID })
		for _, c := range task.Past.Charges {
			units := model.Money(c.Count.OrOne())
			if c.Kind != model.ChargeItem || c.Name != today.ID || c.Amount == *today.Price*units && !hasPricing {
				continue
			}
			bought := *today
			bought.Price = new(c.Amount / units)
			bought.PriceUnknown = false
			if needsServed(task, today, &bought) < 2 {
				continue
			}
			cause := "%q is done and fits several distinct needs, so it cannot have two prices; leave it in the task at %v"
			if hasPricing {
				cause += `, without "pricing"`
			}
			return &model.Error{Cause: fmt.Sprintf(cause, today.ID, *bought.Price)}
		}
	}
	return nil
}

// needsServed counts the needs that a product matches in either of two forms.
func needsServed(task *model.Task, today, bought *model.Product) (count int) {
	for k := range task.Needs {
		if task.Needs[k].Matches(today) || task.Needs[k].Matches(bought) {
			count++
		}
	}
	return count
}

// withdrawal is what the done lines hold that the task no longer sells.
type withdrawal struct {
	// name is that of the last such product or bundle, and empty if there is none.
	name  string
	units int
	// hasBundle leaves the units unknown. unclear is set if such a line has no charge, or one like it is not done.
	hasBundle, unclear bool
	// short has what the cart's other lines leave of the least of each need.
	short []model.Number
}

// creditWithdrawn lowers the needs that were served by done lines which the task no longer sells. Those are the needs
// that the old cart's other lines leave short, if that adds up.
func (r *replanning) creditWithdrawn() error {
	w := r.findWithdrawn()
	if w.name == "" {
		return nil
	}
	task := r.task
	task.Needs = slices.Clone(task.Needs)
	// The measure of a withdrawn unit is not known, so it may take just one to meet a need with a measure, or more.
	spare, takesMore := w.units, task.Extras
	for k, short := range w.short {
		need := &task.Needs[k]
		if short == 0 {
			continue
		}
		if need.Measure == "" {
			spare -= int(short / model.One)
		} else {
			spare--
			takesMore = true
		}
		lower(need, short)
	}
	addsUp := w.hasBundle || spare == 0 || spare > 0 && takesMore
	if w.unclear || !addsUp {
		return &model.Error{Cause: fmt.Sprintf(withdrawnCause, w.name)}
	}
	return nil
}

// lower takes what has been served from a need's quantity.
func lower(need *model.Need, served model.Number) {
	if need.Range == nil && need.Measure == "" {
		need.Quantity = new(need.Units() - int(served/model.One))
		return
	}
	wanted := need.Wanted()
	wanted.Min -= served
	if wanted.Max != nil {
		wanted.Max = new(*wanted.Max - served)
	}
	need.Quantity = nil
	need.Range = &wanted
}

// mostCopies of a bundle are enough to serve any need, and keep its units inside an int.
const mostCopies = 1_000_000

func (r *replanning) findWithdrawn() *withdrawal {
	task := r.task
	w := &withdrawal{short: make([]model.Number, len(task.Needs))}
	for k := range task.Needs {
		w.short[k] = task.Needs[k].Wanted().Min
	}
	for i, line := range r.lines {
		name := line.Product + line.Bundle
		if name == "" || w.serveLine(task, line) {
			continue
		}
		if i >= task.Past.Done {
			w.unclear = true
			continue
		}
		w.name = name
		w.units += int(line.Quantity.OrOne())
		if line.Bundle != "" {
			w.hasBundle = true
		}
		if !slices.ContainsFunc(task.Past.Charges, func(c model.Charge) bool { return c.Name == name }) {
			w.unclear = true
		}
	}
	return w
}

// serveLine counts a line's units toward the needs, if the task still sells them.
func (w *withdrawal) serveLine(task *model.Task, line model.Line) (sold bool) {
	b := slices.IndexFunc(task.Bundles, func(b model.Bundle) bool { return b.ID == line.Bundle })
	if b < 0 {
		return w.serve(task, line.Product, int(line.Quantity.OrOne()))
	}
	copies := int(min(line.Count.OrOne(), mostCopies))
	for id, each := range task.Bundles[b].Items {
		w.serve(task, id, each*copies)
	}
	if task.Bundles[b].Units > 0 && line.Items != nil {
		for id, units := range *line.Items {
			w.serve(task, id, int(units.OrOne()))
		}
	}
	return true
}

func (w *withdrawal) serve(task *model.Task, product string, units int) (sold bool) {
	i := slices.IndexFunc(task.Products, func(p model.Product) bool { return p.ID == product })
	if i < 0 {
		return false
	}
	for k := range task.Needs {
		if task.Needs[k].Matches(&task.Products[i]) {
			each := task.Needs[k].AmountOf(&task.Products[i])
			w.short[k] = max(0, w.short[k]-each*min(model.Number(units), w.short[k]/each+1))
		}
	}
	return true
}
