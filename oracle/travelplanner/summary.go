package travelplanner

import (
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/verdicts"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/official"
)

// Summary sums up the scores of a submission.
type Summary struct {
	Cases    int   `json:"cases"`
	Official Rates `json:"official"`
	// These count cases: plans that are feasible, those that are cheapest too, and those whose gap a limit left open.
	Feasible  int `json:"feasible"`
	Optimal   int `json:"optimal"`
	Undecided int `json:"undecided"`
	// Unjudged counts the cases that have only their official score.
	Unjudged int `json:"unjudged"`
	// MeanGap is how much dearer than the best known the feasible plans are, as a share of that.
	MeanGap float64 `json:"mean_gap"`
	// Failures counts the cases that fail each of our checks, with a * for the name in a check's id.
	Failures map[string]int `json:"failures"`
	// OfficialFailures does so for the evaluator's.
	OfficialFailures map[string]int `json:"official_failures"`
	// Differing lists the cases that only one side passes.
	Differing []string `json:"differing"`
}

// Rates are the official figures, from 0 to 1. A micro rate is a share of the checks, and a macro rate one of the plans.
type Rates struct {
	Delivery         float64 `json:"delivery_rate"`
	CommonsenseMicro float64 `json:"commonsense_micro"`
	CommonsenseMacro float64 `json:"commonsense_macro"`
	HardMicro        float64 `json:"hard_micro"`
	HardMacro        float64 `json:"hard_macro"`
	Final            float64 `json:"final_pass_rate"`
}

// Summarize sums up some scores.
func Summarize(scores []*Score) *Summary {
	s := &Summary{Cases: len(scores), Official: ratesOf(scores), Failures: map[string]int{}, OfficialFailures: map[string]int{}, Differing: []string{}}
	for _, score := range scores {
		verdicts.CountOnce(s.OfficialFailures, score.Official.Failed())
		if score.Grade == nil {
			s.Unjudged++
			continue
		}
		s.addVerdict(score.Grade)
		if score.Difference != "" {
			s.Differing = append(s.Differing, score.Task)
		}
	}
	s.MeanGap /= float64(max(1, s.Feasible))
	return s
}

func (s *Summary) addVerdict(grade *model.Grade) {
	if grade.Feasible {
		s.Feasible++
	}
	switch grade.Verdict {
	case model.Pass:
		s.Optimal++
	case model.Undecided:
		s.Undecided++
	case model.Fail:
	}
	s.MeanGap += verdicts.RelativeGap(grade)
	verdicts.CountOnce(s.Failures, verdicts.FailedKinds(grade, false))
}

// ratesOf counts a plan whose hard checks did not run for neither macro rate, as the evaluator does.
func ratesOf(scores []*Score) (r Rates) {
	passed := func(checks map[string]bool) float64 {
		return float64(len(slices.DeleteFunc(slices.Collect(maps.Values(checks)), func(ok bool) bool { return !ok })))
	}
	hardChecks := 0
	for _, score := range scores {
		o := &score.Official
		commonsense, hard := passed(o.Commonsense), passed(o.Hard)
		r.Delivery += verdicts.Point(o.Delivered)
		r.CommonsenseMicro += commonsense
		r.HardMicro += hard
		r.CommonsenseMacro += verdicts.Point(len(o.Hard) > 0 && commonsense == official.CommonsenseChecks)
		r.HardMacro += verdicts.Point(hard == float64(o.HardChecks))
		r.Final += verdicts.Point(o.Passed)
		hardChecks += o.HardChecks
	}
	plans := float64(max(1, len(scores)))
	r.Delivery /= plans
	r.CommonsenseMicro /= plans * official.CommonsenseChecks
	r.CommonsenseMacro /= plans
	r.HardMicro /= float64(max(1, hardChecks))
	r.HardMacro /= plans
	r.Final /= plans
	return r
}
