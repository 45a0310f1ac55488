package oracle_test

import (
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// planGrader grades the plans of one random task.
type planGrader struct {
	t    *testing.T
	task *model.Task
	r    brute.Rand
	// base is the best plan or, if there is none, that of the task after a repair. It may be nil.
	base   *model.Plan
	grader *oracle.Grader
}

func forPlanGraders(t *testing.T, count int, test func(t *testing.T, graders iter.Seq[*planGrader])) {
	t.Helper()
	forEachKind(t, count, func(t *testing.T, tasks iter.Seq2[*model.Task, brute.Rand]) {
		test(t, func(yield func(*planGrader) bool) {
			for task, r := range tasks {
				if r.Chance(30) {
					brute.Trouble(r, task)
				}
				if admitted(t, task) && !yield(newPlanGrader(t, task, r)) {
					return
				}
			}
		})
	})
}

func newPlanGrader(t *testing.T, task *model.Task, r brute.Rand) *planGrader {
	t.Helper()
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	quick := oracle.Options{WorkLimit: 20_000} // any repair will do
	result := solved(t, task, quick)
	if len(result.Repairs) > 0 {
		aimless := *task
		aimless.Objective = nil
		quick.Relax = result.Repairs[0].Changes
		result = solved(t, &aimless, quick)
	}
	return &planGrader{t: t, task: task, r: r, base: result.Plan, grader: grader}
}

func (g *planGrader) grade(plan *model.Plan) *model.Grade {
	grade, err := g.grader.Grade(g.t.Context(), &model.Answer{Plan: plan})
	require.NoError(g.t, err, "%v", brute.Shown{Value: []any{g.task, plan}})
	return grade
}

func (g *planGrader) wrong() *model.Plan { return brute.Wrong(g.r, g.task, g.base) }

// requireNothingForShortcuts tries the answers that take no reading of the task.
func (g *planGrader) requireNothingForShortcuts() {
	shown := brute.Shown{Value: g.task}
	if empty := g.grade(&model.Plan{}); !empty.Feasible {
		require.Zero(g.t, *empty.Progress, "%v", shown)
	}
	everything := &model.Plan{}
	for _, p := range g.task.Products {
		everything.Items = append(everything.Items, model.Item{Product: p.ID})
	}
	if grade := g.grade(everything); !grade.Feasible && len(g.task.Products) > len(g.task.Needs)+len(g.task.Limits)+1 {
		require.Zero(g.t, *grade.Progress, "%v", shown)
	}
	asked, err := g.grader.Grade(g.t.Context(), &model.Answer{Clarification: &model.Clarification{Text: "Why?"}})
	require.NoError(g.t, err)
	require.Zero(g.t, *asked.Progress, "%v", shown)
}

const group = 8

func TestProgressOrdersPlans(t *testing.T) {
	forPlanGraders(t, brute.Scaled(160), func(t *testing.T, graders iter.Seq[*planGrader]) {
		groups, varied, suboptimal := 0, 0, 0
		for g := range graders {
			g.requireNothingForShortcuts()
			var infeasible []float64
			for range group {
				grade := g.grade(g.wrong())
				shown := brute.Shown{Value: []any{g.task, grade}}
				switch progress := *grade.Progress; {
				case grade.Verdict == model.Pass:
					require.InDelta(t, 1, progress, 0, "%v", shown)
				case grade.Feasible:
					require.InDelta(t, 0.5+0.8**grade.Reward, progress, 1e-12, "%v", shown)
					suboptimal++
				default:
					require.True(t, 0 <= progress && progress < 0.5, "%v", shown)
					infeasible = append(infeasible, progress)
				}
			}
			if g.base != nil && len(g.base.Lines()) > 0 && len(infeasible) > 1 {
				groups++
				varied += min(1, len(slices.Compact(infeasible))-1)
			}
		}
		if brute.LongRun() { // the short run has too few trips for a wrong one that still holds
			assert.Positive(t, suboptimal)
		}
		assert.Greater(t, groups, brute.Enough(20))
		assert.Greater(t, float64(varied), 0.8*float64(groups), "groups whose infeasible plans differ")
	})
}

func copyOf(plan *model.Plan) *model.Plan {
	return &model.Plan{
		Steps: slices.Clone(plan.Steps), Items: slices.Clone(plan.Items), Bundles: slices.Clone(plan.Bundles),
		Coupons: slices.Clone(plan.Coupons), Total: plan.Total,
	}
}

func withOneRepeated[T any](r brute.Rand, lines []T) []T {
	if len(lines) == 0 {
		return lines
	}
	i := r.IntN(len(lines))
	return slices.Insert(lines, i, lines[i])
}

// insert puts a step anywhere, from the end of the one before it.
func (g *planGrader) insert(plan *model.Plan, step model.Step, length model.Duration) {
	i := g.r.Between(0, len(plan.Steps))
	step.Start = g.task.Start.Time
	if i > 0 {
		step.Day = plan.Steps[i-1].Day
		step.Start = plan.Steps[i-1].End
	}
	step.End = step.Start.Add(length)
	plan.Steps = slices.Insert(plan.Steps, i, step)
}

func (g *planGrader) invent(plan *model.Plan) {
	if g.task.Kind == model.Shopping {
		plan.Items = append(plan.Items, model.Item{Product: "invented"})
		plan.Coupons = append(plan.Coupons, model.CouponUse{Coupon: "invented"})
		return
	}
	place := g.task.Start.At
	if len(g.task.Legs) > 0 {
		place = brute.Pick(g.r, g.task.Legs...).To
	}
	steps := []model.Step{{Activity: "invented"}, {Lodging: "invented"}, {Service: "invented"}, {Mode: "carpet", To: place}}
	g.insert(plan, brute.Pick(g.r, steps...), 0)
}

func (g *planGrader) repeat(plan *model.Plan) {
	plan.Steps = withOneRepeated(g.r, plan.Steps)
	plan.Items = withOneRepeated(g.r, plan.Items)
	plan.Coupons = withOneRepeated(g.r, plan.Coupons)
}

func (g *planGrader) addOptional(plan *model.Plan) {
	if g.task.Kind == model.Shopping {
		plan.Items = append(plan.Items, model.Item{Product: brute.Pick(g.r, g.task.Products...).ID})
	} else if a := brute.Pick(g.r, g.task.Activities...); a.Optional {
		g.insert(plan, model.Step{Activity: a.ID}, a.Minutes.Or(0))
	}
}

// mendable are the faults that one more line can rightly mend: it may bring what is lacking, lead the party to where its
// next step begins, or earn a price break.
var mendable = []fault.Code{
	fault.NeedUnmet, fault.TooFewChosen, fault.WishUnmet, fault.DailyTooFew, fault.UnderBudget, fault.UnderLimit, fault.PredecessorMissing,
	fault.BelowMinOrder, fault.BelowMinQuantity, fault.OffStep, fault.SharedProduct, fault.UnknownMatch, fault.UnknownShare,
	fault.BelowThreshold, fault.ThresholdUnbacked, fault.CouponWithoutBase, fault.NoGroupFits, fault.UnknownPrice,
	fault.NoWay, fault.NoSuchLeg, fault.WrongPlace, fault.Transfer, fault.UnknownLegMinutes,
	fault.NightWithoutLodging, fault.UnpaidStop, fault.AfterLastDay, fault.CheckInMissed, fault.RestsOnMissingRun,
}

// troubleOf adds up, for each check and code, the faults that a line can mend and how far they are off.
func troubleOf(grade *model.Grade) map[string]int64 {
	trouble := map[string]int64{}
	for _, check := range grade.Checks {
		for _, f := range check.Faults.All() {
			key := check.ID + " " + string(f.Code)
			trouble[key] += offBy(f)
			if slices.Contains(mendable, f.Code) {
				trouble[key]++
			}
		}
	}
	return trouble
}

func offBy(f model.Fault) int64 {
	if f.Code == fault.WrongTotal {
		return 0
	}
	if f.Code == fault.DailyTooFew {
		return outside(f.Count) + outside(f.Minutes)
	}
	return outside(f.Money) + outside(f.Value) + outside(f.Count)
}

func outside[T ~int64](m *fault.Measure[T]) (distance int64) {
	if m != nil && m.Min != nil {
		distance = max(distance, int64(*m.Min-m.Found))
	}
	if m != nil && m.Max != nil {
		distance = max(distance, int64(m.Found-*m.Max))
	}
	return distance
}

func mendsSomething(before, after *model.Grade) bool {
	left := troubleOf(after)
	for key, trouble := range troubleOf(before) {
		if left[key] < trouble {
			return true
		}
	}
	return after.Feasible
}

func TestPaddingRaisesNoProgress(t *testing.T) {
	forPlanGraders(t, brute.Scaled(160), func(t *testing.T, graders iter.Seq[*planGrader]) {
		lowered := map[string]int{}
		for g := range graders {
			for range group {
				plan := g.wrong()
				before := g.grade(plan)
				try := func(name string, pad func(*model.Plan), mayMend bool) {
					padded := copyOf(plan)
					pad(padded)
					after := g.grade(padded)
					if mayMend && mendsSomething(before, after) {
						return
					}
					require.LessOrEqual(t, *after.Progress, *before.Progress, "%s: %v", name, brute.Shown{Value: []any{g.task, plan, padded}})
					if *after.Progress < *before.Progress {
						lowered[name]++
					}
				}
				try("invented", g.invent, false)
				if before.Failure != nil && *before.Failure == model.LayerInformation && g.task.Kind == model.Travel {
					continue // it is measured without its invented steps, so its faults do not show what a step mends
				}
				try("repeated", g.repeat, true)
				try("optional", g.addOptional, true)
			}
		}
		for _, name := range []string{"invented", "repeated", "optional"} {
			assert.Greater(t, lowered[name], brute.Enough(50), name)
		}
	})
}
