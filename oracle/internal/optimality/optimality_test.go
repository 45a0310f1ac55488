package optimality

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/testdata/brute"
)

var twoTerms = []model.TermName{model.TermCost, model.TermStores}

// passesAt is the rule for a known optimum, in whole numbers and quarters.
func passesAt(terms []model.Term, values, optimum [2]int) bool {
	for k, term := range terms {
		quarters := max(int(4*term.Tolerance.Absolute), int(4*term.Tolerance.Relative)*max(optimum[k], -optimum[k]))
		if 4*(values[k]-optimum[k]) > quarters {
			return false
		}
		if quarters > 0 {
			break
		}
	}
	return true
}

// A decided verdict must hold for every optimum that a bounded reference leaves possible.
func TestBoundedVerdictsHoldForEveryOptimum(t *testing.T) {
	verdicts := map[string]int{}
	for seed, r := range brute.Seeds(20_000) {
		var terms []model.Term
		for _, name := range twoTerms {
			tolerance := &model.Tolerance{Relative: brute.Pick(r, 0, 0, 0.25, 1), Absolute: brute.Pick(r, 0, 0, 0, 1.0)}
			terms = append(terms, model.Term{Sense: model.Minimize, Name: name, Tolerance: tolerance})
		}
		best := [2]int{r.Between(-3, 5), r.Between(-3, 5)}
		values := [2]int{r.Between(-3, 7), r.Between(-3, 7)}
		open := r.IntN(3)
		least := [2]int{best[0], best[1]}
		reference := &model.Result{Status: model.Bounded}
		for k := range terms {
			value := model.TermValue{Value: model.Number(best[k]) * model.One}
			if k == open {
				least[k] -= r.Between(1, 3)
			}
			value.Bound = new(model.Number(least[k]) * model.One)
			if k > open {
				least[k] = -20
				value.Bound = nil
			}
			reference.Objective = append(reference.Objective, value)
		}
		noWorse := func(a, b [2]int) bool { return a[0] < b[0] || a[0] == b[0] && a[1] <= b[1] }
		outcomes := map[bool]bool{}
		for first := least[0]; first <= 7; first++ {
			for second := least[1]; second <= 20; second++ {
				if optimum := [2]int{first, second}; noWorse(optimum, best) && noWorse(optimum, values) {
					outcomes[passesAt(terms, values, optimum)] = true
				}
			}
		}
		j, err := Judge(&model.Task{}, terms, []model.Number{model.Number(values[0]) * model.One, model.Number(values[1]) * model.One}, reference)
		switch {
		case len(outcomes) == 0:
			require.ErrorIs(t, err, domain.ErrInternal, "seed %d", seed)
		case j.Check.Passed != nil:
			require.Equal(t, map[bool]bool{*j.Check.Passed: true}, outcomes, "seed %d", seed)
		default:
			require.Len(t, outcomes, 2, "seed %d", seed)
		}
		if err == nil {
			verdicts[string(j.Status)]++
		}
	}
	assert.Len(t, verdicts, 4)
}

func TestRewardFallsWithTheGapAndTheTerm(t *testing.T) {
	terms := []model.Term{{Sense: model.Maximize, Name: model.TermReward}, {Sense: model.Minimize, Name: model.TermCost}}
	reference := &model.Result{Status: model.Optimal, Objective: []model.TermValue{{Value: 10e6, Bound: new(10 * model.One)}, {Bound: new(model.Number(0))}}}
	last := 0.5
	for _, values := range [][]model.Number{{10e6, 1e4}, {10e6, 5e6}, {10e6, 1e15}, {9e6, 0}, {0, 0}, {-50e6, 0}} {
		j, err := Judge(&model.Task{}, terms, values, reference)
		require.NoError(t, err)
		assert.Less(t, *j.Reward, last, values)
		assert.Positive(t, *j.Reward)
		last = *j.Reward
	}
}
