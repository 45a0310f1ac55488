package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// agenda is which activities a day or a trip holds, with the rules that need to know no more than that.
type agenda struct {
	*program
	task *model.Task
	soft *softness
	// done is by activity, and index finds one by its id.
	done        []sum
	index       map[string]int
	precedences []precedence
}

// precedence has the later activity done only after the earlier one, and a gap, unless lifted is 1.
type precedence struct {
	earlier, later int
	gap            model.Duration
	lifted         sum
}

// addAgenda takes a flattened task.
func addAgenda(p *program, task *model.Task, soft *softness) *agenda {
	g := &agenda{program: p, task: task, soft: soft, index: map[string]int{}}
	for i, a := range task.Activities {
		g.index[a.ID] = i
		g.done = append(g.done, p.explain(p.binary("done"), "%q", a.ID))
		if !a.Optional {
			p.atLeastUnless(soft.broken(model.OnActivity, a.ID), g.done[i], 1)
		}
	}
	g.requireChoices()
	for i := range task.Activities {
		for _, link := range task.Activities[i].After {
			g.addLink(i, link)
		}
	}
	return g
}

// addLink makes a link to a tag one to each other activity with that tag, which is lifted if that one is not done.
func (g *agenda) addLink(later int, link model.Link) {
	broken := g.soft.brokenPart(model.OnAfter, g.task.Activities[later].ID, link.Name())
	if link.Tag == "" {
		g.precedences = append(g.precedences, precedence{g.index[link.Activity], later, link.MinGap, broken})
		return
	}
	var tagged sum
	for earlier := range g.task.Activities {
		if earlier == later || !slices.Contains(g.task.Activities[earlier].Tags, link.Tag) || !g.hasRoom() {
			continue
		}
		lifted := g.binary("lifted")
		g.atMost(lifted.plus(1, g.done[earlier]).minus(broken), 1)
		g.precedences = append(g.precedences, precedence{earlier, later, link.MinGap, lifted})
		tagged = append(tagged, g.done[earlier]...)
	}
	g.atMost(g.done[later].minus(broken).minus(tagged), 0)
}

// requireChoices has from min to max activities of a tag done.
func (g *agenda) requireChoices() {
	for _, rule := range g.task.Choose {
		var count sum
		for i, a := range g.task.Activities {
			if slices.Contains(a.Tags, rule.Tag) {
				count = append(count, g.done[i]...)
			}
		}
		g.withinUnless(g.soft.broken(model.OnChoose, rule.ID), count, model.Range{Min: rule.Min, Max: rule.Max})
	}
}

// requireBudget takes a cost in the task's own units.
func (g *agenda) requireBudget(cost sum) {
	most := g.task.Budget.Max
	if most != nil {
		g.atMostUnless(g.soft.broken(model.OnBudgetMax, ""), cost.times(centsPerUnit), float64(*most))
	}
}

func (g *agenda) cost() sum {
	return g.sumOf(func(a *model.Activity) model.Number { return a.Cost.Number() })
}

func (g *agenda) reward() sum {
	return g.sumOf(func(a *model.Activity) model.Number { return a.Reward })
}

func (g *agenda) count() sum {
	return g.sumOf(func(*model.Activity) model.Number { return model.One })
}

func (g *agenda) sumOf(each func(*model.Activity) model.Number) (total sum) {
	for i := range g.task.Activities {
		value := toFloat(each(&g.task.Activities[i]))
		total = append(total, g.done[i].times(value)...)
	}
	return total
}
