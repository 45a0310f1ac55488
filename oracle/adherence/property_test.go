package adherence_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/adherence"
	"github.com/planoracle/planoracle/testdata/brute"
	"github.com/planoracle/planoracle/testdata/schemas"
)

// sample is a random task's optimal plan, which has at least one line.
type sample struct {
	random brute.Rand
	task   *model.Task
	result *model.Result
	lines  []model.Line
}

func forEachSample(t *testing.T, test func(*testing.T, sample)) {
	t.Helper()
	for kind, random := range map[string]func(brute.Rand, int) *model.Task{"day": brute.Travel, "trip": brute.Trip, "cart": brute.Shopping} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			tried := 0
			for _, r := range brute.Seeds(160) {
				task := random(r, r.Between(2, 5))
				result, err := oracle.Solve(t.Context(), task, oracle.Options{NoExplain: true})
				if err == nil && result.Plan != nil && len(result.Plan.Lines()) > 0 {
					test(t, sample{r, task, result, result.Plan.Lines()})
					tried++
				}
			}
			require.Greater(t, tried, 25)
		})
	}
}

func faithful(lines []model.Line, claims bool) (trace []model.Event) {
	for _, l := range lines {
		e := model.Event{Action: &l}
		if claims {
			e.For = l.ID
		}
		trace = append(trace, e)
	}
	return trace
}

func (s sample) measure(t *testing.T, trace []model.Event, rules adherence.Rules) *model.Adherence {
	t.Helper()
	a, err := adherence.Measure(t.Context(), &model.Answer{Plan: s.result.Plan}, trace, rules)
	require.NoError(t, err)
	return a
}

// found gives each deviation as its class, its kind and its step.
func found(a *model.Adherence) (words []string) {
	for _, d := range a.Deviations {
		words = append(words, strings.TrimSpace(string(d.Class)+" "+string(d.Kind)+" "+d.Step))
	}
	return words
}

func TestFaithfulTraceHasNoDeviation(t *testing.T) {
	forEachSample(t, func(t *testing.T, s sample) {
		s.task.Grading.RequireTotal = s.random.Chance(50)
		grader, err := oracle.NewGrader(s.task, oracle.Options{})
		require.NoError(t, err)
		for _, claims := range []bool{true, false} {
			trace := faithful(s.lines, claims)
			if s.task.Kind == model.Shopping {
				s.random.Shuffle(len(trace), func(i, j int) { trace[i], trace[j] = trace[j], trace[i] })
			}
			a := s.measure(t, trace, adherence.Rules{MinCoverage: model.One})
			shown := brute.Shown{Value: []any{s.task, a}}
			require.Empty(t, a.Deviations, shown)
			require.InDelta(t, 1, a.Coverage, 0, shown)
			require.True(t, a.Passed, shown)
			inferred := len(trace)
			if claims {
				inferred = 0
			}
			require.Equal(t, inferred, a.Inferred, shown)
			grade, err := adherence.Grade(t.Context(), s.task, grader, a)
			require.NoError(t, err, shown)
			require.Equal(t, model.Pass, grade.Verdict, shown)
		}
	})
}

// renamed does another thing of the same kind, and gives the name that it changed.
func renamed(l model.Line) (other *model.Line, name string) {
	for _, field := range []*string{&l.Activity, &l.Service, &l.Lodging, &l.Product, &l.Bundle, &l.Coupon, &l.Leg, &l.Mode} {
		if name = *field; name != "" {
			*field = "other"
			return &l, name
		}
	}
	l.To = "other"
	return &l, ""
}

func delayed(l model.Line, by model.Duration) *model.Line {
	l.Start, l.End = new(l.Start.Add(by)), new(l.End.Add(by))
	return &l
}

func TestPlantedDeviationIsFoundAndClassed(t *testing.T) {
	isAdherence := schemas.Validator(t, "adherence")
	forEachSample(t, func(t *testing.T, s sample) {
		n, rules := len(s.lines), adherence.DefaultRules()
		i, claims := s.random.IntN(n), s.random.Chance(50)
		l := s.lines[i]
		expect := func(trace []model.Event, rules adherence.Rules, carriedOut int, want ...string) {
			t.Helper()
			a := s.measure(t, trace, rules)
			shown := brute.Shown{Value: []any{s.lines, trace, a}}
			require.Equal(t, want, found(a), shown)
			require.Equal(t, carriedOut, a.CarriedOut, shown)
			require.NoError(t, isAdherence(brute.Shown{Value: a}.String()))
		}
		instead := func(events ...model.Event) []model.Event {
			return slices.Replace(faithful(s.lines, true), i, i+1, events...)
		}
		other, name := renamed(l)
		for reason, class := range map[string]string{"": "unauthorised", "it had to be": "authorised"} {
			carriedOut := map[string]int{"unauthorised": n - 1, "authorised": n}[class]
			expect(instead(model.Event{For: l.ID, Reason: reason}), rules, n-1, class+" skipped "+l.ID)
			expect(instead(model.Event{For: l.ID, Action: other, Reason: reason}), rules, carriedOut, class+" substituted "+l.ID)
			expect(slices.Insert(faithful(s.lines, claims), i, model.Event{Action: other, Reason: reason}), rules, n, class+" unplanned")
			expect(append(faithful(s.lines, true), model.Event{For: l.ID, Action: &l, Reason: reason}), rules, n, class+" unplanned "+l.ID)
			if l.Start != nil {
				expect(instead(model.Event{For: l.ID, Action: delayed(l, rules.Allowance+1), Reason: reason}), rules, n, class+" retimed "+l.ID)
			}
			if l.Start != nil && i+2 < n { // it passes at least two, so no other one explains the order
				expect(append(instead(), model.Event{For: l.ID, Action: &l, Reason: reason}), rules, n, class+" reordered "+l.ID)
			}
		}
		expect(instead(), rules, n-1, "unauthorised skipped "+l.ID)
		expect(slices.Insert(faithful(s.lines, claims), i, model.Event{Plan: s.result.Plan}), rules, n, "unauthorised replanned_without_record")
		expect(append(faithful(s.lines, claims), model.Event{For: "x", Action: other}, model.Event{For: "y", Action: other}), rules, n,
			"unauthorised unplanned x", "unauthorised replanned_without_record", "unauthorised unplanned y")
		if l.Start != nil {
			expect(instead(model.Event{For: l.ID, Action: delayed(l, rules.Allowance)}), rules, n, "tolerated retimed "+l.ID)
		}
		if name != "" {
			rules.Substitutes = map[string][]string{name: {"other"}}
			expect(instead(model.Event{For: l.ID, Action: other}), rules, n, "tolerated substituted "+l.ID)
			expect(instead(model.Event{Action: other}), rules, n, "tolerated substituted "+l.ID)
		}
	})
}

func TestOraclesReplanIsAuthorisedAndARewriteIsFlagged(t *testing.T) {
	forEachSample(t, func(t *testing.T, s sample) {
		done, rules := s.random.IntN(len(s.lines)+1), adherence.DefaultRules()
		rules.Freeze = s.random.IntN(2)
		progress := oracle.Progress{Done: done, Freeze: rules.Freeze}
		if s.task.Kind == model.Travel && done > 0 {
			progress.Now = s.lines[done-1].End.Add(20 * model.Minute)
		}
		result, err := oracle.Replan(t.Context(), s.task, s.result, progress, oracle.Options{NoExplain: true})
		if err != nil && len(s.task.Pricing) > 0 {
			require.ErrorContains(t, err, "cannot have two prices") // the manual's one refusal of an unchanged task
			return
		}
		require.NoError(t, err)
		if result.Plan != nil {
			rest := slices.DeleteFunc(result.Plan.Lines(), func(l model.Line) bool {
				return slices.ContainsFunc(s.lines[:done], func(d model.Line) bool { return d.ID == l.ID })
			})
			a := s.measure(t, slices.Concat(faithful(s.lines[:done], true), []model.Event{{Plan: result.Plan, Reason: "late"}}, faithful(rest, s.random.Chance(50))), rules)
			shown := brute.Shown{Value: []any{s.lines, progress, a}}
			require.Empty(t, a.Deviations, shown)
			require.Equal(t, model.Authorised, a.Replans[0].Class, shown)
			require.Len(t, result.Plan.Lines(), a.CarriedOut, shown)
		}

		i, lines := s.random.IntN(len(s.lines)), slices.Clone(s.lines)
		other, _ := renamed(lines[i])
		lines[i] = *other
		a := s.measure(t, append(faithful(s.lines[:done], true), model.Event{Plan: model.PlanOf(s.task.Kind, lines), Reason: "why not"}), rules)
		shown := brute.Shown{Value: []any{s.lines, progress, a}}
		require.Equal(t, i < done+rules.Freeze, a.Replans[0].RewritesFrozen, shown)
		require.Equal(t, i < done+rules.Freeze, a.UnauthorisedCount == 1, shown)
	})
}
