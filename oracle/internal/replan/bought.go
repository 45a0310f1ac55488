package replan

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// refuseTwoPrices finds a done product whose price has changed, and that distinct must keep to one of several needs.
// The search would take its two prices for two products.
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
		for _, c := range task.Past.Charges {
			units := model.Money(c.Count.OrOne())
			if c.Kind != model.ChargeItem || c.Name != today.ID || c.Amount == *today.Price*units {
				continue
			}
			bought := *today
			bought.Price = new(c.Amount / units)
			if needsServed(task, today, &bought) > 1 {
				const cause = "%q is done and fits several distinct needs, so it cannot have two prices; leave it in the task at %v"
				return &model.Error{Cause: fmt.Sprintf(cause, today.ID, *bought.Price)}
			}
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
	// short has the units of each need that the cart's other lines do not serve.
	short []int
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
	spare := w.units
	for k := range task.Needs {
		task.Needs[k].Quantity = new(task.Needs[k].Units() - w.short[k])
		spare -= w.short[k]
	}
	addsUp := w.hasBundle || spare == 0 || spare > 0 && task.Extras
	if w.unclear || !addsUp {
		const cause = "%q is done, but the task no longer has it, so what it cost or served is not clear; " +
			"leave it in the task, with a stock or count of 0"
		return &model.Error{Cause: fmt.Sprintf(cause, w.name)}
	}
	return nil
}

// mostCopies of a bundle are enough to serve any need, and keep its units inside an int.
const mostCopies = 1_000_000

func (r *replanning) findWithdrawn() *withdrawal {
	task := r.task
	w := &withdrawal{short: make([]int, len(task.Needs))}
	for k := range task.Needs {
		w.short[k] = task.Needs[k].Units()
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
	return true
}

func (w *withdrawal) serve(task *model.Task, product string, units int) (sold bool) {
	i := slices.IndexFunc(task.Products, func(p model.Product) bool { return p.ID == product })
	if i < 0 {
		return false
	}
	for k := range task.Needs {
		if task.Needs[k].Matches(&task.Products[i]) {
			w.short[k] = max(0, w.short[k]-units)
		}
	}
	return true
}
