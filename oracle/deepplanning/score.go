package deepplanning

import (
	"context"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/tour"
	"github.com/planoracle/planoracle/oracle/internal/verdicts"
)

// Score is one answer, judged both ways.
type Score struct {
	Task     string     `json:"task"`
	Kind     model.Kind `json:"kind"`
	Official Official   `json:"official"`
	// Grade is ours. It has the checks of a plan's written form too, and is nil if we give no verdict.
	Grade *model.Grade `json:"grade"`
	// Right is our verdict on what the benchmark asks: a cheapest cart, or any feasible trip. It is nil if undecided,
	// or not given.
	Right *bool `json:"right"`
	// Difference says why one side passes the answer and the other does not. It is empty where they agree.
	Difference string `json:"difference,omitzero"`
	Log        *Log   `json:"log,omitempty"`
	// LogFault says why a log could not be read.
	LogFault string `json:"log_fault,omitzero"`
}

// Official has the evaluator's figures, under its own names. One of its two parts is set.
type Official struct {
	*CartScores
	*TripScores
	// Failed lists the checks and constraints that a trip fails, or what a cart lacks of the reference.
	Failed []string `json:"failed"`
}

// CartScores compare a cart with the reference.
type CartScores struct {
	Score     float64 `json:"score"`
	CaseScore float64 `json:"case_score"`
	Matched   int     `json:"matched_count"`
	Expected  int     `json:"expected_count"`
}

// TripScores are those of a travel plan.
type TripScores struct {
	Commonsense  float64 `json:"commonsense_weighted_score"`
	Personalized float64 `json:"personalized_score"`
	Composite    float64 `json:"composite_score"`
	CaseAcc      float64 `json:"case_acc"`
	// Dimensions has 0 or 1 for each of the eight.
	Dimensions map[string]float64 `json:"commonsense_dimension_scores"`
}

// Passes reports whether the case counts as solved.
func (o Official) Passes() bool {
	return o.CartScores != nil && o.CaseScore == 1 || o.TripScores != nil && o.CaseAcc == 1
}

func (c *Case) scoreCart(cart *shop.Cart) Official {
	if cart == nil {
		cart = &shop.Cart{}
	}
	expected, lacking := c.order.Match(cart)
	matched := expected - len(lacking)
	return Official{CartScores: &CartScores{float64(matched) / float64(max(1, expected)), verdicts.Point(matched == expected), matched, expected}, Failed: lacking}
}

func (c *Case) scorePlan(plan *tour.Plan) Official {
	dimensions, unmet, personalized := c.trip.Official(plan)
	o := Official{TripScores: &TripScores{Personalized: verdicts.Point(personalized), Dimensions: map[string]float64{}}}
	for _, d := range dimensions {
		o.Dimensions[d.Name] = verdicts.Point(d.Failed == nil)
		o.Failed = append(o.Failed, d.Failed...)
		o.Commonsense += o.Dimensions[d.Name] / float64(len(dimensions))
	}
	o.Composite = (o.Commonsense + o.Personalized) / 2
	o.CaseAcc = verdicts.Point(o.Commonsense == 1 && personalized)
	o.Failed = append(o.Failed, unmet...)
	return o
}

// Score judges the run's answer to the case. One that is missing or cannot be read fails both ways.
func (c *Case) Score(ctx context.Context, run *Run, options oracle.Options) (*Score, error) {
	s := c.submission(run)
	score := c.scoreOfficially(s)
	if err := c.judge(ctx, score, s, options); err != nil {
		return nil, err
	}
	return score, nil
}

// ScoreOfficially gives the official score alone, without our verdict. It needs no translation, so it serves for a case
// that Read refuses, which must still count in the benchmark's averages.
func (e *Entry) ScoreOfficially(run *Run) (*Score, error) {
	c, err := e.open(Reading{})
	if err != nil {
		return nil, err
	}
	return c.scoreOfficially(c.submission(run)), nil
}

func (c *Case) scoreOfficially(s *submission) *Score {
	score := &Score{Task: c.ID, Kind: c.Kind}
	if c.trip != nil {
		score.Official = c.scorePlan(s.plan)
	} else {
		score.Official = c.scoreCart(s.cart)
	}
	if s.log == "" {
		return score
	}
	log, fault := readLog(s.log)
	if fault != nil {
		score.LogFault = fault.Error()
	}
	score.Log = log
	return score
}

func (c *Case) grade(ctx context.Context, s *submission, options oracle.Options) (*model.Grade, error) {
	if s.reading != nil {
		return s.reading.Grade(ctx, options)
	}
	return oracle.Grade(ctx, c.Task, &s.answer, options)
}

// judge adds our verdict to an official score.
func (c *Case) judge(ctx context.Context, score *Score, s *submission, options oracle.Options) error {
	grade, err := c.grade(ctx, s, options)
	if err != nil {
		return err
	}
	score.Grade = grade
	if c.trip != nil {
		score.Right = new(grade.Feasible)
	} else {
		grade.Concluded(c.order.Misfits(s.answer.Plan, grade)...)
		if grade.Verdict != model.Undecided {
			score.Right = new(grade.Verdict == model.Pass)
		}
	}
	switch passes := score.Official.Passes(); {
	case score.Right == nil || passes == *score.Right:
	case passes:
		score.Difference = verdicts.PassesWrongly(grade)
	case c.trip != nil:
		score.Difference = "is right, but officially fails " + strings.Join(score.Official.Failed, ", ")
	default:
		score.Difference = "is a cheapest cart, but officially lacks " + strings.Join(score.Official.Failed, ", ")
	}
	return nil
}
