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
	done  []sum
	index map[string]int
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
	return g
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
