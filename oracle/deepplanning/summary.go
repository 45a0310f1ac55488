package deepplanning

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/verdicts"
)

// Summary sums up the scores of one kind.
type Summary struct {
	Kind  model.Kind `json:"kind"`
	Cases int        `json:"cases"`
	// Official has the means of the evaluator's figures. For carts, Score is matched ÷ expected over all cases.
	Official Official `json:"official"`
	// These count cases: our Right, plans that are feasible, those that are optimal too, and those left undecided.
	Right     int `json:"right"`
	Feasible  int `json:"feasible"`
	Optimal   int `json:"optimal"`
	Undecided int `json:"undecided"`
	// Unjudged counts the cases that have only their official score.
	Unjudged int `json:"unjudged"`
	// Failures counts the cases that fail each of our checks, with a * for the name in a check's id.
	Failures map[string]int `json:"failures"`
	// OfficialFailures does so for the evaluator's checks and constraints. Carts have none.
	OfficialFailures map[string]int `json:"official_failures"`
	// MeanGap is how much dearer than the best known the feasible plans are, as a share of that.
	MeanGap float64 `json:"mean_gap"`
	// Differing lists the cases that only one side passes.
	Differing []string `json:"differing"`
	// Logs counts the cases that have one, and Effort adds them up. Its Incomplete is set if any is.
	Logs   int `json:"logs"`
	Effort Log `json:"effort"`
}

// Summarize gives a Summary for each kind that has scores.
func Summarize(scores []*Score) (summaries []*Summary) {
	for _, kind := range []model.Kind{model.Shopping, model.Travel} {
		s := &Summary{Kind: kind, Official: Official{CartScores: &CartScores{}}, Failures: map[string]int{}, OfficialFailures: map[string]int{}}
		if kind == model.Travel {
			s.Official = Official{TripScores: &TripScores{Dimensions: map[string]float64{}}}
		}
		for _, score := range scores {
			if score != nil && score.Kind == kind {
				s.add(score)
			}
		}
		if s.Cases > 0 {
			s.average()
			summaries = append(summaries, s)
		}
	}
	return summaries
}

func (s *Summary) add(score *Score) {
	s.Cases++
	s.addOfficial(score.Official)
	if score.Grade == nil {
		s.Unjudged++
	} else {
		s.addVerdict(score)
	}
	if log := score.Log; log != nil {
		s.Logs++
		s.Effort.Turns += log.Turns
		s.Effort.ToolCalls += log.ToolCalls
		s.Effort.ParallelCalls += log.ParallelCalls
		s.Effort.Incomplete = s.Effort.Incomplete || log.Incomplete
	}
}

func (s *Summary) addOfficial(one Official) {
	sum := s.Official
	if one.CartScores != nil && sum.CartScores != nil {
		sum.CaseScore += one.CaseScore
		sum.Matched += one.Matched
		sum.Expected += one.Expected
	}
	if one.TripScores != nil && sum.TripScores != nil {
		sum.Commonsense += one.Commonsense
		sum.Personalized += one.Personalized
		sum.CaseAcc += one.CaseAcc
		for name, value := range one.Dimensions {
			sum.Dimensions[name] += value
		}
		verdicts.CountOnce(s.OfficialFailures, one.Failed)
	}
}

func (s *Summary) addVerdict(score *Score) {
	grade := score.Grade
	if score.Right != nil && *score.Right {
		s.Right++
	}
	if grade.Feasible {
		s.Feasible++
	}
	if grade.Verdict == model.Pass {
		s.Optimal++
	}
	if grade.Verdict == model.Undecided {
		s.Undecided++
	}
	s.MeanGap += verdicts.RelativeGap(grade)
	if score.Difference != "" {
		s.Differing = append(s.Differing, score.Task)
	}
	verdicts.CountOnce(s.Failures, verdicts.FailedKinds(grade, score.Kind == model.Shopping))
}

func (s *Summary) average() {
	o, cases := s.Official, float64(s.Cases)
	s.MeanGap /= float64(max(1, s.Feasible))
	if o.CartScores != nil {
		o.Score = float64(o.Matched) / float64(max(1, o.Expected))
		o.CaseScore /= cases
		return
	}
	o.Commonsense /= cases
	o.Personalized /= cases
	o.CaseAcc /= cases
	o.Composite = (o.Commonsense + o.Personalized) / 2
	for name := range o.Dimensions {
		o.Dimensions[name] /= cases
	}
}
