package oracle_test

import (
	"encoding/json"
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/brute"
)

// changeTrial grades changes to one infeasible task, and holds each verdict against brute force.
type changeTrial struct {
	t      *testing.T
	task   *model.Task
	grader *oracle.Grader
	// hoped has no soft conditions, and its unknowns are at their best.
	hoped *model.Task
	seen  map[string]int
}

func newChangeTrial(t *testing.T, task *model.Task, seen map[string]int) *changeTrial {
	t.Helper()
	var soft []model.Edit
	for _, c := range task.Conditions() {
		if _, isSoft := task.Soft[c.ID()]; isSoft {
			soft = append(soft, model.Edit{Condition: c})
		}
	}
	hoped := task.Edited(soft...).AtBest(func(model.Lack) bool { return true })
	hoped.Objective = nil
	grader, err := oracle.NewGrader(task, oracle.Options{})
	require.NoError(t, err)
	return &changeTrial{t: t, task: task, grader: grader, hoped: hoped, seen: seen}
}

func (c *changeTrial) passes(edits []model.Edit) bool {
	question := &model.Clarification{}
	for _, edit := range edits {
		question.Changes = append(question.Changes, c.task.Change(edit))
	}
	shown := brute.Shown{Value: []any{c.task, question}}
	grade, err := c.grader.Grade(c.t.Context(), &model.Answer{Clarification: question})
	require.NoError(c.t, err, "%v", shown)
	require.NotEqual(c.t, model.Undecided, grade.Verdict, "%v", shown)
	for _, code := range codesOf(grade) {
		c.seen[string(code)]++
	}
	return grade.Verdict == model.Pass
}

func (c *changeTrial) requireVerdict(want bool, why string, edits []model.Edit) {
	require.Equal(c.t, want, c.passes(edits), "%s: %v", why, brute.Shown{Value: []any{c.task, edits}})
}

// isRight applies the manual's rule. It seeks no least value, as the grader does, but tries the furthest one that
// would put the stated value out of the tolerance.
func (c *changeTrial) isRight(edits []model.Edit) bool {
	for _, edit := range edits {
		if _, err := c.task.Edit(c.task.Change(edit)); err != nil || !c.task.Relaxes(edit) {
			return false
		}
	}
	if !brute.HasPlan(c.hoped.Edited(edits...)) {
		return false
	}
	for k, edit := range edits {
		others := c.hoped.Edited(slices.Delete(slices.Clone(edits), k, k+1)...)
		if brute.HasPlan(others) {
			return false
		}
		from, movable := c.hoped.Setting(edit.Condition)
		switch {
		case !movable:
		case edit.To == nil:
			if edit.Kind != model.OnAfter || brute.HasPlan(others.Edited(model.Edit{Condition: edit.Condition, To: new(model.Number(0))})) {
				return false
			}
		default:
			for _, to := range c.tooGood(edit, from) {
				if brute.HasPlan(others.Edited(model.Edit{Condition: edit.Condition, To: &to})) {
					return false
				}
			}
		}
	}
	return true
}

// tooGood are values that, if one worked, would make the edit go too far. The furthest stands for all, but for a start.
func (c *changeTrial) tooGood(edit model.Edit, from model.Number) (values []model.Number) {
	step := stepAway(edit, from)
	stated := (*edit.To - from) / step
	tolerated := func(steps model.Number) bool {
		return (stated-steps)*max(step, -step) <= c.delta(edit, from+steps*step)
	}
	if tolerated(0) {
		return nil
	}
	near, far := model.Number(0), stated
	for far-near > 1 {
		if middle := (near + far) / 2; tolerated(middle) {
			far = middle
		} else {
			near = middle
		}
	}
	if edit.Kind != model.OnStart {
		return []model.Number{from + near*step}
	}
	furthest := near * max(step, -step)
	for distance := model.One; distance < furthest; distance += model.One {
		values = append(values, from+distance, max(0, from-distance))
	}
	return append(values, from+furthest, max(0, from-furthest))
}

// tolerances have no more decimals than delta allows for.
var tolerances = []*model.Tolerance{nil, nil, {Absolute: 2}, {Relative: 0.1}, {Absolute: 0.5, Relative: 0.25}}

func (c *changeTrial) delta(edit model.Edit, least model.Number) model.Number {
	if c.task.Tolerance == nil {
		return 0
	}
	if edit.Kind.IsClockTime() {
		least -= c.task.Start.Time.Number()
	}
	const percent = 100
	share := max(least, -least) * model.Number(c.task.Tolerance.Relative*percent) / percent
	return max(share, model.Number(c.task.Tolerance.Absolute*float64(model.One)))
}

// stepAway is the smallest step of the condition's unit, in the direction of the edit.
func stepAway(edit model.Edit, from model.Number) model.Number {
	step := model.Duration(1).Number()
	if edit.Kind == model.OnBudgetMax || edit.Kind == model.OnBudgetMin {
		step = model.Cent.Number()
	}
	if edit.Kind == model.OnLimitMin || edit.Kind == model.OnLimitMax {
		step = 1
	}
	if *edit.To < from {
		return -step
	}
	return step
}

func withValue(edits []model.Edit, k int, to *model.Number) []model.Edit {
	edits = slices.Clone(edits)
	edits[k].To = to
	return edits
}

// isJudged leaves out a start under a relative tolerance, whose δ depends on the side of the least move.
func (c *changeTrial) isJudged(edits []model.Edit) bool {
	movesStart := slices.ContainsFunc(edits, func(e model.Edit) bool { return e.Kind == model.OnStart })
	return !movesStart || c.task.Tolerance == nil || c.task.Tolerance.Relative == 0
}

func (c *changeTrial) compare(why string, edits []model.Edit) {
	if c.isJudged(edits) {
		want := c.isRight(edits)
		c.requireVerdict(want, why, edits)
		if want {
			c.seen["passes "+why]++
		}
	}
}

// tryAround takes a repair, and steps over each of its boundaries.
func (c *changeTrial) tryAround(r brute.Rand, repair []model.Edit) {
	c.requireVerdict(true, "a repair", repair)
	for k, edit := range repair {
		if edit.To == nil {
			continue
		}
		from, _ := c.task.Setting(edit.Condition)
		step := stepAway(edit, from)
		edge := *edit.To + c.delta(edit, *edit.To)/max(step, -step)*step
		c.requireVerdict(false, "a step short", withValue(repair, k, new(*edit.To-step)))
		c.requireVerdict(false, "a step past the tolerance", withValue(repair, k, new(edge+step)))
		c.requireVerdict(false, "dropped", withValue(repair, k, nil))
		c.compare("on the tolerance", withValue(repair, k, &edge))
		c.compare("mirrored", withValue(repair, k, new(2*from-*edit.To)))
		if len(repair) == 1 && edit.Kind != model.OnStart && edge >= 0 {
			c.requireVerdict(true, "alone on the tolerance", withValue(repair, k, &edge))
		}
	}
	extra := c.someEdit(r)
	if !slices.ContainsFunc(repair, func(e model.Edit) bool { return e.Condition == extra.Condition }) {
		c.requireVerdict(false, "one more", append(slices.Clip(repair), extra))
	}
}

func (c *changeTrial) someEdit(r brute.Rand) model.Edit {
	edit := model.Edit{Condition: brute.Pick(r, c.task.Conditions()...)}
	if from, movable := c.task.Setting(edit.Condition); movable && r.Chance(90) {
		distance := brute.Pick[model.Number](r, 1, 2, 5, 10, 30, 60, 240, 2000) * model.One
		if moves := edit.Kind.Traits().Moves; moves != model.MovesUp && (moves != model.MovesEitherWay || r.Chance(50)) {
			distance = -min(distance, from)
		}
		edit.To = new(from + distance)
	}
	return edit
}

func TestChangesAreGradedAsByBruteForce(t *testing.T) {
	forTroubledTasks(t, brute.Scaled(240), func(t *testing.T, truths iter.Seq2[*brute.Truth, brute.Rand]) {
		seen := map[string]int{}
		for truth, r := range truths {
			if truth.Status != model.Infeasible || len(truth.Conditions) == 0 {
				continue
			}
			task := truth.Task
			task.Tolerance = brute.Pick(r, tolerances...)
			task.Grading.RequireChanges = r.Chance(70)
			trial := newChangeTrial(t, task, seen)
			result := solved(t, task, oracle.Options{})
			requireResultPasses(t, trial.grader, result)
			for _, repair := range result.Repairs {
				var edits []model.Edit
				for _, change := range repair.Changes {
					edit, err := task.Edit(change)
					require.NoError(t, err)
					edits = append(edits, edit)
				}
				trial.tryAround(r, edits)
			}
			for range 3 {
				first, second := trial.someEdit(r), trial.someEdit(r)
				trial.compare("at random", []model.Edit{first})
				if first.Condition != second.Condition {
					trial.compare("at random", []model.Edit{first, second})
				}
			}
		}
		assert.Positive(t, seen["changes_give_no_plan"])
		if !brute.LongRun() { // it has too few trips for each way to fail
			return
		}
		for _, kind := range []string{"passes on the tolerance", "value_gives_no_plan", "moved_too_far", "dropped_not_moved", "needless_change"} {
			assert.Greater(t, seen[kind], 5, kind)
		}
	})
}

func requireResultPasses(t *testing.T, grader *oracle.Grader, result *model.Result) {
	t.Helper()
	text, err := json.Marshal(result)
	require.NoError(t, err)
	audit, err := grader.Audit(t.Context(), model.ParseAnswer(text))
	require.NoError(t, err)
	require.Equal(t, model.FoundRight, audit.Finding, "%v", brute.Shown{Value: []any{grader.Task(), result, audit}})
}
