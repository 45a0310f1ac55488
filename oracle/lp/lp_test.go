package lp_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/oracle/lp"
	"github.com/planoracle/planoracle/testdata/brute"
)

// tolerance allows for the solver's floating point. It is a tenth of a cent.
const tolerance = 1e-3

// The kinds of comparison that are counted beside the terms.
const (
	infeasible       = string(model.Infeasible)
	needsInformation = string(model.NeedsInformation)
	noObjective      = string(model.Feasible)
	laterTerm        = "a term after the first"
	paysPenalty      = "a penalty above 0"
	programs         = "programs"
	retries          = "retries"
)

// outcome is whether a program has a solution, and its optimum, or 0.
type outcome struct {
	feasible bool
	optimum  float64
}

// comparison holds our results against the solver's, and counts them by kind.
type comparison struct {
	solver highs
	seen   map[string]int
}

func newComparison(t *testing.T) comparison {
	t.Helper()
	return comparison{newHiGHS(t), map[string]int{}}
}

// requireAgreement compares every term of a task that has a plan, and the first term of one that has none.
func (c comparison) requireAgreement(t *testing.T, seed uint64, task *model.Task) {
	t.Helper()
	shown := brute.Shown{Value: task}
	result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
	if isRefusal(err, "unbounded") || isRefusal(err, "beside buffer") {
		return
	}
	require.NoError(t, err, "seed %d: %v", seed, shown)

	for k := range max(1, len(result.Objective)) {
		file, err := lp.Export(t.Context(), task, k+1, oracle.Options{})
		if isRefusal(err, "cannot express a maximized") {
			return
		}
		require.NoError(t, err, "seed %d: %v", seed, shown)
		ours := outcome{feasible: result.Plan != nil}
		if result.Status == model.Optimal {
			ours.optimum = float64(result.Objective[k].Value) / float64(model.One)
		}
		others, confirmed := c.confirm(t, file, ours)
		require.True(t, confirmed, "term %d of seed %d: ours is %+v, and the solver's are %+v, for %v", k+1, seed, ours, others, shown)

		if result.Status != model.Optimal {
			c.seen[string(result.Status)]++
			return
		}
		term := result.Objective[k]
		c.seen[fmt.Sprint(term.Sense, " ", term.Name)]++
		if k > 0 {
			c.seen[laterTerm]++
		}
		if term.Name == model.TermPenalty && term.Value > 0 {
			c.seen[paysPenalty]++
		}
	}
}

// confirm reports whether the solver comes to our outcome under some setting, and gives those that it came to before.
func (c comparison) confirm(t *testing.T, file []byte, ours outcome) (others []outcome, confirmed bool) {
	t.Helper()
	c.seen[programs]++
	for _, setting := range highsSettings {
		if c.seen[programs]%heuristicsEvery != 0 {
			setting = noHeuristics + setting
		}
		theirs := c.solver.solve(t, file, setting)
		if theirs.feasible == ours.feasible && math.Abs(theirs.optimum-ours.optimum) <= tolerance {
			return others, true
		}
		others = append(others, theirs)
		c.seen[retries]++
	}
	return others, false
}

func isRefusal(err error, cause string) bool {
	fault, ok := errors.AsType[*model.Error](err)
	return ok && strings.Contains(fault.Cause, cause)
}

func (c comparison) assertSeen(t *testing.T, moreThan int, kinds ...string) {
	t.Helper()
	t.Log(c.seen)
	// The settings are for rare slips. An export that often needs them would mislead a user of the defaults.
	assert.LessOrEqual(t, c.seen[retries], len(highsSettings)+c.seen[programs]/50, retries)
	for _, kind := range kinds {
		assert.Greater(t, c.seen[kind], moreThan, kind)
	}
}

// The random tasks have every field in play, and their limits lie at just what a plan needs, or a step to either side.
func TestSolverAgreesOnRandomDays(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	for seed, r := range brute.Seeds(brute.Scaled(450)) {
		c.requireAgreement(t, seed, brute.Travel(r, r.Between(2, 5)))
	}
	c.assertSeen(t, brute.Enough(10), infeasible, noObjective, laterTerm, "minimize cost", "minimize finish",
		"minimize travel_minutes", "minimize minutes:walk", "maximize reward", "maximize count", "maximize buffer")
}

func TestSolverAgreesOnRandomOrders(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	for seed, r := range brute.Seeds(brute.Scaled(350)) {
		c.requireAgreement(t, seed, brute.Shopping(r, r.Between(2, 5)))
	}
	c.assertSeen(t, brute.Enough(10), infeasible, laterTerm, "minimize cost", "maximize cost", "minimize delivery_days",
		"minimize stores", "minimize sum:weight", "maximize sum:weight")
}

func TestSolverAgreesWhereDiscountsPassThePrice(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	for seed, r := range brute.Seeds(brute.Scaled(150)) {
		c.requireAgreement(t, seed, brute.Spilling(r, r.Between(2, 4)))
	}
	c.assertSeen(t, brute.Enough(20), laterTerm, "minimize cost", "maximize cost")
}

// Generated tasks are too large for brute force, so the solver is their only outside check.
func TestSolverAgreesOnGeneratedTasks(t *testing.T) {
	for _, kind := range []model.Kind{model.Travel, model.Shopping} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			c := newComparison(t)
			const count = 5
			for seed := range brute.Seeds(brute.Scaled(10)) {
				stream, err := generate.New(generate.Recipe{Kind: kind, Level: generate.Easy, Count: count, Seed: seed, Infeasible: 0.2, Missing: 0.2})
				require.NoError(t, err)
				for index := range count {
					task, err := stream.Task(t.Context(), index)
					require.NoError(t, err)
					c.requireAgreement(t, seed, task)
				}
			}
			c.assertSeen(t, brute.Enough(9), infeasible, needsInformation, "minimize cost")
		})
	}
}

func TestSolverAgreesOnRandomTrips(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	for seed, r := range brute.Seeds(brute.Scaled(200)) {
		c.requireAgreement(t, seed, brute.Trip(r, r.Between(2, 5)))
	}
	c.assertSeen(t, brute.Enough(5), infeasible, laterTerm, "minimize cost", "minimize finish",
		"minimize travel_minutes", "maximize reward", "maximize count")
}

func TestSolverAgreesOnSoftConditions(t *testing.T) {
	draws := map[string]func(brute.Rand, int) *model.Task{"order": brute.Shopping, "day": brute.Travel, "trip": brute.Trip}
	for name, draw := range draws {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newComparison(t)
			for seed, r := range brute.Seeds(brute.Scaled(90)) {
				task := draw(r, r.Between(2, 4))
				soften(r, task)
				c.requireAgreement(t, seed, task)
			}
			c.assertSeen(t, brute.Enough(10), laterTerm, "minimize penalty", paysPenalty)
		})
	}
}

// soften makes about half of the conditions soft. Trouble softens fewer, but also brings unknowns, and moves the penalty.
func soften(r brute.Rand, task *model.Task) {
	const mostSoft = 6 // each can double the work of a search
	task.Soft = map[model.ConditionID]model.Number{}
	if r.Chance(30) {
		brute.Trouble(r, task)
	}
	conditions := task.Conditions()
	r.Shuffle(len(conditions), func(i, j int) { conditions[i], conditions[j] = conditions[j], conditions[i] })
	for _, c := range conditions {
		canBeSoft := c.Kind != model.OnMinutes && c.Kind != model.OnCommitment && !task.IsFixed(c)
		if canBeSoft && len(task.Soft) < mostSoft && r.Chance(60) {
			task.Soft[c.ID()] = model.Number(r.Between(1, 6)) * model.One / 2
		}
	}
	hasNoPenaltyOrBuffer := !slices.ContainsFunc(task.Objective, func(term model.Term) bool {
		return term.Name == model.TermPenalty || term.Name == model.TermBuffer
	})
	// Put last, the penalty lets an earlier term break whatever is in its way.
	if hasNoPenaltyOrBuffer && r.Chance(40) {
		task.Objective = append(task.Objective, model.Term{Sense: model.Minimize, Name: model.TermPenalty})
	}
}
