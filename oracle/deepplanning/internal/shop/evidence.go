package shop

import (
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// operand is one comparison of a test.
type operand struct {
	operator operator
	value    model.Value
}

func operands(test model.Test) (all []operand) {
	for _, value := range test.AnyOf {
		all = append(all, operand{equals, value})
	}
	parts := partsOf(&test)
	for _, o := range slices.Sorted(maps.Keys(parts)) {
		if *parts[o] != (model.Value{}) {
			all = append(all, operand{o, *parts[o]})
		}
	}
	return all
}

var operatorWords = map[operator]string{
	equals: "is", contains: "contains", above: "more than", atLeast: "at least", below: "less than", atMost: "at most",
}

// Line is a need, and the product that serves it.
type Line struct {
	Need, Sentence string
	// Stored is nil if the need has no reference product.
	Product, Stored *model.Product
	Tests           []Reading
}

// Reading is a test, and what a product has for it.
type Reading struct{ Field, Wanted, Found string }

// Lines says which product of a feasible plan serves each need of the case's task, or of a stricter one.
func (c *Case) Lines(task *model.Task, plan *model.Plan) (lines []Line) {
	for k, p := range c.assign(task, plan) {
		need := c.Task.Needs[k]
		line := Line{Need: need.ID, Sentence: c.request.Needs[k].Sentence, Product: p, Stored: c.storedFor(k)}
		for _, field := range slices.Sorted(maps.Keys(stated(need).Where)) {
			var wanted []string
			for _, o := range operands(need.Where[field]) {
				wanted = append(wanted, operatorWords[o.operator]+" "+o.value.String())
			}
			line.Tests = append(line.Tests, Reading{field, strings.Join(wanted, " and "), textOf(p, field)})
		}
		for _, field := range profileFields {
			if _, tested := need.Where[field]; tested {
				_, facts := c.profile.judge(p, field)
				line.Tests = append(line.Tests, Reading{field, "fits the buyer", facts})
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// assign matches a feasible plan's products with the needs, by augmenting paths. A stored product starts at its own need.
func (c *Case) assign(task *model.Task, plan *model.Plan) []*model.Product {
	serving := make([]*model.Product, len(task.Needs))
	var others []*model.Product
	for _, item := range plan.Items {
		p := c.product(item.Product)
		own := slices.IndexFunc(c.Reference.Items, func(stored model.Item) bool { return stored.Product == p.ID })
		if own >= 0 && own < len(serving) && task.Needs[own].Matches(p) {
			serving[own] = p
		} else {
			others = append(others, p)
		}
	}
	for _, p := range others {
		place(p, task.Needs, serving, make([]bool, len(serving)))
	}
	return serving
}

// place gives a product a free need or, failing that, one whose product can move on.
func place(p *model.Product, needs []model.Need, serving []*model.Product, tried []bool) bool {
	for k := range needs {
		if serving[k] == nil && needs[k].Matches(p) {
			serving[k] = p
			return true
		}
	}
	for k := range needs {
		if tried[k] || !needs[k].Matches(p) {
			continue
		}
		tried[k] = true
		if place(serving[k], needs, serving, tried) {
			serving[k] = p
			return true
		}
	}
	return false
}

// Name is a product's name, or "".
func Name(p *model.Product) string { return textOf(p, nameField) }
