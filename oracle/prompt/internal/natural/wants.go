package natural

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// want is one point of the request: a few sentences that belong together.
type want struct {
	// topic tells it from the others, and decides its place in the list.
	topic string
	text  string
}

// wishList shuffles the wants, so that a condition's place in the list says nothing of it.
func (w *writer) wishList(wants []want) string {
	wants = slices.DeleteFunc(wants, func(one want) bool { return one.text == "" })
	if len(wants) == 0 {
		return ""
	}
	places := map[string]uint64{}
	for _, one := range wants {
		places[one.topic] = w.draw("order", one.topic)
	}
	slices.SortStableFunc(wants, func(a, b want) int { return cmp.Compare(places[a.topic], places[b.topic]) })
	intro := w.sentences(
		w.say("wants.intro"),
		w.sayIf(len(w.conditions) > 0, "wants.ids"),
		w.sayIf(slices.ContainsFunc(w.conditions, w.task.IsFixed), "wants.fixed"),
		w.sayIf(len(w.task.Soft) > 0, "wants.soft"),
	)
	return paragraphs(intro, bullets(each(wants, func(one want) string { return one.text })))
}

// ask states a condition by the phrase that has its kind as its key. It is empty if the task lacks the condition.
func (w *writer) ask(c model.Condition, args ...string) string {
	if !w.isAsked[c] {
		return ""
	}
	return w.state(w.vary(string(c.ID()), string(c.Kind), args...), c)
}

// askAlone is a want of one condition.
func (w *writer) askAlone(c model.Condition, args ...string) want {
	return want{string(c.ID()), w.ask(c, args...)}
}

// state makes a sentence of a clause, followed by the ids of its conditions. Only the first of them may be soft.
func (w *writer) state(clause string, conditions ...model.Condition) string {
	if len(conditions) == 0 {
		return w.say("sentence", clause)
	}
	if first := conditions[0]; w.isSoft(first) {
		clause = w.vary(string(first.ID()), "soft", clause)
	}
	return w.say("sentence.ids", clause, w.semicolons(each(conditions, w.label)))
}

func (w *writer) label(c model.Condition) string {
	path := id(w, c.ID())
	switch {
	case w.isSoft(c):
		return w.say("label.soft", path, w.task.Soft[c.ID()].String())
	case w.task.IsFixed(c):
		return w.say("label.fixed", path)
	}
	return path
}

func (w *writer) isSoft(c model.Condition) bool {
	_, isSoft := w.task.Soft[c.ID()]
	return isSoft
}

// demand is the tests of a need or a wish, parted into the hard ones and the soft.
type demand struct {
	// hard are the tests for the main sentence, and conditions all that it states.
	hard       model.Where
	conditions []model.Condition
	// preferences has a sentence for each soft test.
	preferences string
}

func (w *writer) demandOf(whole model.Condition, partKind model.ConditionKind, kind model.ThingKind, where model.Where) demand {
	d := demand{hard: model.Where{}}
	if w.isAsked[whole] {
		d.conditions = append(d.conditions, whole)
	}
	var preferences []string
	for _, field := range slices.Sorted(maps.Keys(where)) {
		part := model.Condition{Kind: partKind, Owner: whole.Owner, Part: field}
		if !w.isSoft(part) {
			d.hard[field] = where[field]
			d.conditions = append(d.conditions, part)
			continue
		}
		clause := w.vary(string(part.ID()), "preference", w.tests(kind, model.Where{field: where[field]}))
		preferences = append(preferences, w.say("sentence.ids", clause, w.label(part)))
	}
	d.preferences = w.sentences(preferences...)
	return d
}

func (w *writer) budget() []want {
	return []want{
		w.askAlone(model.Condition{Kind: model.OnBudgetMax}, ifSet(w.task.Budget.Max, model.Money.String)),
		w.askAlone(model.Condition{Kind: model.OnBudgetMin}, ifSet(w.task.Budget.Min, model.Money.String)),
	}
}
