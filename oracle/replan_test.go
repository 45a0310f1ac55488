package oracle_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// somePlan picks one of brute force's valid plans, or gives nil.
func somePlan(task *model.Task, r brute.Rand) (plan *model.Plan) {
	seen := 0
	for c := range brute.Candidates(task) {
		if c.Valid {
			seen++
			if r.IntN(seen) == 0 {
				plan = c.Plan()
			}
		}
	}
	return plan
}

// goesOn reports whether a plan holds the first lines of another: an itinerary at its head, and a cart anywhere.
func goesOn(plan *model.Plan, kept []model.Line) bool {
	lines := plan.Lines()
	for i, l := range kept {
		holds := func(other model.Line) bool {
			return other.Product == l.Product && other.Bundle == l.Bundle && other.Coupon == l.Coupon && model.Fold(other.Group) == model.Fold(l.Group) &&
				other.Quantity.OrOne() >= l.Quantity.OrOne() && other.Count.OrOne() >= l.Count.OrOne() && holdsUnits(other.Items, l.Items)
		}
		if l.Start == nil && !slices.ContainsFunc(lines, holds) || l.Start != nil && (i >= len(lines) || !assert.ObjectsAreEqual(l, lines[i])) {
			return false
		}
	}
	return true
}

// holdsUnits reports whether some sets have all the units of the kept ones.
func holdsUnits(units, kept *model.Units) bool {
	if kept == nil {
		return true
	}
	for id, count := range *kept {
		if (*units)[id] < count {
			return false
		}
	}
	return true
}

// isBoughtApart reports whether a replan has added to a done line whose price depends on all that is bought with it.
// The whole cart would then cost something else, or break its pricing, were it bought at once.
func isBoughtApart(task *model.Task, done []model.Line, plan *model.Plan) bool {
	return slices.ContainsFunc(done, func(l model.Line) bool {
		hasPricing := slices.ContainsFunc(task.Pricing, func(rule model.Pricing) bool { return rule.Product == l.Product })
		same := slices.DeleteFunc(plan.Lines(), func(other model.Line) bool { return other.Product != l.Product || other.Bundle != l.Bundle })
		return (hasPricing || l.Items != nil) && (len(same) != 1 || !same[0].Fits(&l))
	})
}

// isRefusedForPricing holds where a done product with pricing may fit several distinct needs.
func isRefusedForPricing(task *model.Task, result *model.Result) bool {
	return result.Status == "" && task.Distinct && task.Pricing != nil
}

// isUnclear holds for the refusal of a done line that the task has changed past telling.
func isUnclear(err error) bool {
	return err != nil && strings.Contains(err.Error(), "leave it in the task")
}

func replanned(t *testing.T, task *model.Task, old *model.Result, p oracle.Progress) *model.Result {
	t.Helper()
	shown := brute.Shown{Value: []any{task, old, p}}
	result, err := oracle.Replan(t.Context(), task, old, p, oracle.Options{})
	if isUnclear(err) {
		return &model.Result{}
	}
	require.NoError(t, err, shown)
	if result.Plan == nil {
		return result
	}
	before := old.Plan.Lines()
	after := result.Plan.Lines()
	for _, kept := range before[:min(len(before), p.Done+p.Freeze)] {
		require.Contains(t, after, kept, shown)
		require.Contains(t, result.Diff.Kept, kept.ID, shown)
	}
	for i := p.Done + p.Freeze; i < len(result.Plan.Steps) && !task.IsTrip(); i++ {
		require.GreaterOrEqual(t, result.Plan.Steps[i].Start, p.Now, shown)
	}
	require.GreaterOrEqual(t, *result.Plan.Total, model.Money(0), shown)
	applied, err := result.Diff.Apply(old.Plan)
	require.NoError(t, err)
	require.Equal(t, result.Plan.Lines(), model.PlanOf(task.Kind, applied).Lines(), shown)
	d := result.Diff
	require.Len(t, before, len(d.Kept)+len(d.Moved)+len(d.Replaced)+len(d.Dropped), shown)
	require.Len(t, after, len(d.Kept)+len(d.Moved)+len(d.Replaced)+len(d.Added), shown)
	return result
}

func TestReplanEqualsBruteForce(t *testing.T) {
	forEachKind(t, brute.Scaled(600), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		for task, r := range tasks {
			requireRightReplan(t, task, r)
		}
	})
}

// requireRightReplan goes on from a part of some plan, if the task has one. The task has no soft conditions.
func requireRightReplan(t *testing.T, task *model.Task, r brute.Rand) {
	t.Helper()
	old := somePlan(task, r)
	if old == nil {
		return
	}
	lines := old.Lines()
	kept := r.IntN(len(lines) + 1)
	p := oracle.Progress{Done: r.IntN(min(kept, len(lines)-len(old.Coupons)) + 1)}
	p.Freeze = kept - p.Done
	result := replanned(t, task, &model.Result{Plan: old}, p)
	if isRefusedForPricing(task, result) {
		return
	}
	shown := brute.Shown{Value: []any{task, old, p, result}}
	require.NotNil(t, result.Plan, shown)
	if isBoughtApart(task, lines[:p.Done], result.Plan) {
		return
	}

	if mayOweAMinToAKeptRide(task, result.Plan, kept) {
		return
	}
	// As the world is the same, the whole plan must hold as any other does, and have the values that it states.
	grade, err := oracle.Grade(t.Context(), task, &model.Answer{Plan: result.Plan}, oracle.Options{})
	require.NoError(t, err)
	require.True(t, grade.Feasible, "%v %v", shown, brute.Shown{Value: grade})
	var values, best []model.Number
	for k, term := range result.Objective {
		values = append(values, term.Value)
		if term.Name != model.TermBuffer && term.Sense == model.Minimize {
			require.Equal(t, grade.Optimality.Terms[k].Value, term.Value, shown)
		}
	}
	// A buffer is that of the rides to come, and a plan that ends with a kept ride has earned it.
	if slices.ContainsFunc(task.Objective, func(term model.Term) bool { return term.Name == model.TermBuffer }) && kept > 0 {
		return
	}
	for c := range brute.Candidates(task) {
		if c.Valid && (best == nil || brute.Compare(task.Objective, c.Values, best) < 0) && goesOn(c.Plan(), lines[:kept]) &&
			!isBoughtApart(task, lines[:p.Done], c.Plan()) {
			best = c.Values
		}
	}
	// Brute force times an itinerary in one way only, and takes no idle ride, so it may miss the best.
	order := brute.Compare(task.Objective, values, best)
	require.LessOrEqual(t, order, 0, "%v %v", shown, best)
	endsWithRide := task.Kind == model.Travel && kept > 0 && (task.Transfers || task.End.At == "" && kept == len(result.Plan.Steps)) && result.Plan.Steps[kept-1].IsRide()
	if !task.IsTrip() && !endsWithRide && !slices.ContainsFunc(task.Objective, func(term model.Term) bool {
		return task.Kind == model.Travel && term.Sense == model.Maximize && term.Name != model.TermReward
	}) {
		require.Zero(t, order, "%v %v", shown, best)
	}
}

// mayOweAMinToAKeptRide holds for a plan that ends with a kept ride, which counts toward a limit's min only in a replan.
func mayOweAMinToAKeptRide(task *model.Task, plan *model.Plan, kept int) bool {
	endsWithKeptRide := task.End.At == "" && kept > 0 && kept == len(plan.Steps) && plan.Steps[kept-1].IsRide()
	return endsWithKeptRide && slices.ContainsFunc(task.Limits, func(l model.Limit) bool { return l.Of == model.Rides && l.Min != nil })
}

// Here the world changes at random. Whatever comes of it, the past stays, and each repair leads to a plan.
func TestReplanKeepsThePastInAnotherWorld(t *testing.T) {
	forEachKind(t, brute.Scaled(400), func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		var previous *model.Result
		for task, r := range tasks {
			fresh, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
			if err != nil {
				continue
			}
			// Tasks of one kind use the same names, so the last one's plan is one whose facts have all changed.
			old := previous
			if fresh.Plan != nil {
				previous = fresh
				if r.Chance(40) {
					old = fresh
				}
			}
			if old == nil {
				continue
			}
			p := oracle.Progress{Done: r.IntN(len(old.Plan.Lines()) + 1), Freeze: brute.Pick(r, 0, 0, 1), LeastChange: r.Chance(30)}
			if task.Kind == model.Travel && r.Chance(50) {
				p.Now = task.Start.Time.Add(model.Duration(r.IntN(120)) * model.Minute)
			}
			result := replanned(t, task, old, p)
			shown := brute.Shown{Value: []any{task, old, p, result}}
			require.NotContains(t, []model.Status{model.Unknown, model.Bounded}, result.Status, shown)
			// A kept ride counts toward a maximized sum, even where it comes to be the last step.
			earns := task.Kind == model.Travel && task.End.At == "" && slices.ContainsFunc(task.Objective, func(term model.Term) bool { return term.Sense == model.Maximize })
			if old == fresh && p.Now == 0 && !earns && !isRefusedForPricing(task, result) {
				done := old.Plan.Lines()[:p.Done]
				if isBoughtApart(task, done, result.Plan) {
					continue
				}
				require.Len(t, result.Diff.Kept, len(old.Plan.Lines()), shown)
			}
			for _, repair := range result.Repairs {
				mended, err := oracle.Replan(t.Context(), task, old, p, oracle.Options{Relax: repair.Changes, NoExplain: true})
				if isUnclear(err) {
					continue
				}
				require.NoError(t, err, shown)
				require.NotContains(t, []model.Status{model.Infeasible, model.Unknown}, mended.Status, shown)
				for _, step := range old.Plan.Steps[:min(p.Done, len(old.Plan.Steps))] {
					require.False(t, slices.ContainsFunc(repair.Changes, func(c model.Change) bool {
						return c.Condition == "start.time" || c.Condition == model.ConditionID("activities."+step.Activity+".minutes")
					}), shown)
				}
			}
		}
	})
}

// Without transfers no ride may follow a kept one, even if it leads back to the same place and would be a gain.
func TestNoRoundTripFollowsAKeptRide(t *testing.T) {
	task := parse(t, `
version: 1
id: stroll
kind: travel
start: {at: home}
objective: [{maximize: "minutes:walk"}]
legs: [{from: home, to: park, minutes: 10}, {from: park, to: park, mode: walk, minutes: 20}]
activities: [{id: picnic, at: park, minutes: 30}, {id: nap, at: park, minutes: 30}]
`)
	result := replanned(t, task, solved(t, task, oracle.Options{}), oracle.Progress{Done: 1})
	assert.Equal(t, model.Optimal, result.Status)
	assert.Equal(t, []model.Number{20 * model.One}, valuesOf(result), "one walk, between the two")
}

func TestNoRepairGivesUpANeedThatIsBought(t *testing.T) {
	const order = `
version: 1
id: study
kind: shopping
products: [{id: desk, is: desk, price: 100, width: 120}, {id: lamp, is: lamp, price: 30}]
`
	const lamp = `{id: lamp, where: {is: lamp}}`
	old := &model.Result{Plan: &model.Plan{Items: []model.Item{{Product: "desk"}, {Product: "lamp"}}}}
	for name, c := range map[string]struct {
		rest string
		want []model.ConditionID
	}{
		// It is no repair to go without the desk, and let it serve as the lamp.
		"bought": {
			`needs: [{id: desk, where: {is: desk}}, ` + lamp + "]\nbudget: {max: 110}",
			[]model.ConditionID{"budget.max", "needs.lamp"},
		},
		"half bought": {
			`needs: [{id: desk, quantity: 2}]` + "\nbudget: {max: 110}",
			[]model.ConditionID{"budget.max", "needs.desk"},
		},
		"bought, and now too narrow": {
			`needs: [{id: desk, where: {width: {gte: 150}}}, ` + lamp + "]",
			[]model.ConditionID{"needs.desk", "needs.desk.where.width"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := replanned(t, parse(t, order+c.rest), old, oracle.Progress{Done: 1})
			var changed []model.ConditionID
			for _, repair := range result.Repairs {
				for _, change := range repair.Changes {
					changed = append(changed, change.Condition)
				}
			}
			assert.ElementsMatch(t, c.want, changed)
			assert.Contains(t, result.Questions[0], "What is bought stays in the order")
		})
	}
}

func TestDoneStepsBindTheRestWhereTheyCan(t *testing.T) {
	const nap = outing + "objective: [{maximize: reward}]\nactivities:\n  - {id: soup, start: 9:00, tags: [lunch]}\n" +
		"  - {id: nap, start: 9:30, after: [{tag: lunch}]}\n  - {id: pizza, tags: [lunch], reward: 5, windows: [[10:00, 11:00]], optional: %v}\n"
	const cake = outing + "objective: [{minimize: cost}]\nlimits: [{id: l, of: activity, sum: kcal, max: 400}]\nactivities:\n" +
		"  - {id: cake, start: 9:00, minutes: 1, attributes: {kcal: 800}}\n  - {id: gym, cost: 10, optional: true, minutes: 1, attributes: {kcal: %d}}\n"
	const heater = basket + "objective: [{minimize: cost}]\nextras: true\nneeds: [{id: n, where: {id: heater}}]\nlimits: [{id: l, sum: co2, max: 5}]\n" +
		"products: [{id: heater, price: 100, co2: 10}, {id: offset, price: 20, co2: -6, stock: %d}]"
	for _, c := range []struct {
		before, after string
		done, lines   int
	}{
		{fmt.Sprintf(nap, true), fmt.Sprintf(nap, true), 2, 2},
		{fmt.Sprintf(nap, true), fmt.Sprintf(nap, false), 2, 3},
		{fmt.Sprintf(nap, true), fmt.Sprintf(nap, true) + "soft: {activities.nap.after.lunch: 1}", 2, 3},
		{fmt.Sprintf(cake, -400), fmt.Sprintf(cake, -400), 1, 2},
		{fmt.Sprintf(cake, -400), fmt.Sprintf(cake, -399), 1, 1},
		{fmt.Sprintf(heater, 1), fmt.Sprintf(heater, 1), 1, 2},
		{fmt.Sprintf(heater, 1), fmt.Sprintf(heater, 0), 1, 1},
	} {
		result := replanned(t, parse(t, c.after), solved(t, parse(t, c.before), oracle.Options{}), oracle.Progress{Done: c.done})
		require.Equal(t, model.Optimal, result.Status, c.after)
		assert.Len(t, result.Plan.Lines(), c.lines, c.after)
	}
}
