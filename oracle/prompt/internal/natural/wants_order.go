package natural

import (
	"reflect"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// categoryField is no field of the format, but most catalogues say by it what a product is.
const categoryField = "category"

func (w *writer) orderOpening() string { return w.say("opening.order") }

func (w *writer) orderWants() (wants []want) {
	for i := range w.task.Needs {
		wants = append(wants, w.need(&w.task.Needs[i]))
	}
	for _, x := range w.task.Exclusive {
		wants = append(wants, w.askAlone(model.Condition{Kind: model.OnExclusive, Owner: x.ID}, w.all(each(x.Products, w.name))))
	}
	return wants
}

func (w *writer) need(n *model.Need) want {
	whole := model.Condition{Kind: model.OnNeed, Owner: n.ID}
	topic := string(whole.ID())
	d := w.demandOf(whole, model.OnWhere, "", n.Where)

	quantity := w.quantity(n)
	goods := w.say("need.goods", quantity)
	if category := d.hard[categoryField]; namesOneValue(category) {
		goods = w.say("need.category", quantity, w.operand(category.AnyOf[0]))
		delete(d.hard, categoryField)
	}
	tests := w.sayOf("need.tests", w.tests("", d.hard)) + w.amount(n) + w.sayIf(w.sharesCategory(n), "need.separate")
	var clause string
	if n.Optional {
		clause = w.say("need.optional", goods, tests)
	} else {
		clause = w.vary(topic, string(model.OnNeed), goods, tests)
	}
	return want{topic, w.sentences(w.state(clause, d.conditions...), d.preferences)}
}

// sharesCategory holds for a need that could be taken for a repeat of another.
func (w *writer) sharesCategory(n *model.Need) bool {
	category := n.Where[categoryField]
	return namesOneValue(category) && slices.ContainsFunc(w.task.Needs, func(other model.Need) bool {
		return other.ID != n.ID && reflect.DeepEqual(other.Where[categoryField], category)
	})
}

func namesOneValue(test model.Test) bool {
	return len(test.AnyOf) == 1 && test.AnyOf[0] != model.Text(unknownWord) && reflect.DeepEqual(test, model.Test{AnyOf: test.AnyOf})
}

func (w *writer) quantity(n *model.Need) string {
	items := func(number string) string { return w.count("product", number) }
	switch {
	case n.Measure != "":
		return w.say("need.some")
	case n.Range == nil && !n.Optional:
		return items(n.Wanted().Min.String())
	}
	return w.wanted(n, items)
}

// amount is empty unless the need counts a field of the units.
func (w *writer) amount(n *model.Need) string {
	wanted := n.Wanted()
	switch {
	case n.Measure == "":
		return ""
	case wanted.Max == nil && (n.Optional || wanted.Min == 0):
		return w.say("need.measure.any", w.field("", n.Measure))
	}
	return w.say("need.measure", w.field("", n.Measure), w.wanted(n, func(number string) string { return number }))
}

func (w *writer) wanted(n *model.Need, withNoun func(number string) string) string {
	wanted := n.Wanted()
	if n.Optional {
		wanted.Min = 0
	}
	return w.bounds(ifNotZero(wanted.Min, model.Number.String), ifSet(wanted.Max, model.Number.String), withNoun)
}
