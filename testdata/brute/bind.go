package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Solver gives the optimum's values, and whether there is a plan. Best is one.
type Solver func(*model.Task) ([]model.Number, bool)

// mostToBind is the largest size at which the generators bind their own tasks, by brute force.
const mostToBind = 5

// Bind moves some limits of a task to just what a plan needs, or a step to either side. A limit that is drawn blindly
// is nearly always slack or hopeless, and the faults of a search lie between those.
func Bind(r Rand, task *model.Task, solve Solver) {
	b := binder{r, task, solve}
	if task.Kind == model.Travel {
		b.bindTravelLimits()
	}
	if r.Chance(20) {
		b.bindQuota()
	}
	if task.Kind == model.Travel && r.Chance(25) {
		b.bindDeadline()
	}
	if task.Kind == model.Shopping && r.Chance(15) {
		b.bindLeastSpend()
	}
	if r.Chance(40) {
		b.bindBudget()
	}
}

type binder struct {
	random Rand
	task   *model.Task
	solve  Solver
}

// needed is the least of a term in any plan of a task or, as often, in those that are best in the first term.
func (b binder) needed(loose model.Task, name model.TermName) (value model.Number, ok bool) {
	return b.reached(loose, least(name))
}

// reached is like needed, for a term of either sense.
func (b binder) reached(loose model.Task, term model.Term) (value model.Number, ok bool) {
	terms := []model.Term{term}
	if own := loose.Objective; len(own) > 0 && own[0].Name != term.Name && own[0].Name != model.TermBuffer && !loops(&loose) && b.random.Chance(50) {
		terms = slices.Insert(terms, 0, own[0])
	}
	loose.Objective = terms
	values, ok := b.solve(&loose)
	if !ok {
		return 0, false
	}
	return values[len(values)-1], true
}

// around is mostly the value itself, or one step to a side. Now and then it leaves some slack.
func (b binder) around(value, slack int64) int64 {
	return max(0, value+Pick(b.random, -1, 0, 0, 0, 1, b.random.Int64N(slack+1)))
}

func (b binder) bindBudget() {
	loose := *b.task
	loose.Budget.Max = nil
	cost, ok := b.needed(loose, model.TermCost)
	if !ok {
		return
	}
	cents := int64(cost / model.Cent.Number())
	b.task.Budget.Max = new(model.Money(b.around(cents, cents/8)))
}

// bindLeastSpend asks for just over the cheapest total, or for about the dearest.
func (b binder) bindLeastSpend() {
	loose := *b.task
	loose.Budget.Min = nil
	loose.Objective = []model.Term{Pick(b.random, least(model.TermCost), most(model.TermCost))}
	if values, ok := b.solve(&loose); ok {
		cents := int64(values[0] / model.Cent.Number())
		b.task.Budget.Min = new(model.Money(b.around(cents, cents/8)))
	}
}

func (b binder) bindDeadline() {
	loose := *b.task
	if !loops(&loose) { // circles would have no end without one
		loose.End.By = nil
	}
	finish, ok := b.needed(loose, model.TermFinish)
	if !ok {
		return
	}
	by := model.Time(b.around(int64(finish/model.Time(1).Number()), 0))
	if days := b.task.Days; days != nil { // a trip's deadline is a time of its last day, from the turn on
		by = max(by-days.Midnight(days.Count), days.Span(2).Open)
	}
	b.task.End.By = &by
}

// quota is a count that gets harder to keep by its step, as far as its edge.
type quota struct {
	count      *int
	step, edge int
}

// bindQuota makes one count harder until no plan is left, and mostly takes the last step back.
func (b binder) bindQuota() {
	all := quotasOf(b.task)
	if len(all) == 0 {
		return
	}
	q := Pick(b.random, all...)
	hasPlan := func() bool {
		_, ok := b.solve(withoutObjective(b.task))
		return ok
	}
	for before := *q.count; *q.count != q.edge; *q.count += q.step {
		if hasPlan() {
			continue
		}
		if *q.count != before && b.random.Chance(75) {
			*q.count -= q.step
		}
		return
	}
}

func withoutObjective(task *model.Task) *model.Task {
	plain := *task
	plain.Objective = nil
	return &plain
}

func quotasOf(task *model.Task) (all []quota) {
	const highest = 4
	addRange := func(least, most *int) {
		if most == nil {
			all = append(all, quota{least, 1, max(*least, highest)})
			return
		}
		all = append(all, quota{least, 1, *most}, quota{most, -1, *least})
	}
	for i := range task.Choose {
		addRange(&task.Choose[i].Min, task.Choose[i].Max)
	}
	for i := range task.Daily {
		addRange(&task.Daily[i].Min, task.Daily[i].Max)
	}
	for _, city := range task.Cities {
		if city.Nights != nil {
			addRange(&city.Nights.Min, city.Nights.Max)
		}
	}
	for i := range task.Wishes {
		if wish := &task.Wishes[i]; wish.Some != "" {
			wish.Min = new(wish.Least())
			addRange(wish.Min, nil)
		}
	}
	for _, p := range task.Products {
		if p.Stock != nil {
			all = append(all, quota{&p.Stock.Value, -1, 0})
		}
	}
	return all
}
