package model

import (
	"slices"

	"github.com/planoracle/planoracle/model/fault"
)

// Verdict is the outcome of grading an answer.
type Verdict string

// The verdicts. Undecided means only that a limit was hit.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	Undecided Verdict = "undecided"
)

// Layer is a class of checks.
type Layer string

// The layers, in the order in which an answer fails.
const (
	LayerFormat      Layer = "format"
	LayerDecision    Layer = "decision"
	LayerInformation Layer = "information"
	LayerLocal       Layer = "local"
	LayerGlobal      Layer = "global"
	LayerObjective   Layer = "objective"
)

// NoPromise is the promise of a travel plan that holds under no commitment.
const NoPromise Commitment = "none"

// Grade is the judgement of one answer.
type Grade struct {
	Version int    `json:"version"`
	Task    string `json:"task"`
	// Answer is the answer's id, if it has one.
	Answer *string `json:"answer"`
	// TaskStatus is nil where the answer needed no solve.
	TaskStatus *Status `json:"task_status"`
	Verdict    Verdict `json:"verdict"`
	// Failure is the first layer with a failed check.
	Failure *Layer `json:"failure"`
	// Reward is 1 for a pass, under 0.5 for a plan too far from the optimum, 0 for any other failure, and nil if
	// undecided.
	Reward *float64 `json:"reward"`
	// Progress is for reward shaping: 1 for a pass, over 0.5 for any other feasible plan, and under 0.5 for an infeasible
	// one. It is nil if undecided, and in a grade that was stored without it.
	Progress *float64 `json:"progress,omitzero"`
	// Feasible reports whether the answer is a plan that keeps every fact and hard condition.
	Feasible bool `json:"feasible"`
	// Promise is the strongest commitment under which a travel plan holds. It is nil for other answers.
	Promise *Commitment `json:"promise"`
	Checks  []Check     `json:"checks"`
	// Broken lists the soft conditions that a feasible plan breaks. They are no checks, and count only as its penalty.
	Broken      []Broken   `json:"broken,omitempty"`
	PassedRatio float64    `json:"passed_ratio"`
	Optimality  Optimality `json:"optimality"`
	// Episode is nil unless the answer ended one.
	Episode *Episode `json:"episode,omitempty"`
	// Charges are the plan's bill as the checker found it. They are no part of a grade's JSON.
	Charges []Charge `json:"-"`
}

var layers = []Layer{LayerFormat, LayerDecision, LayerInformation, LayerLocal, LayerGlobal, LayerObjective}

// Concluded derives the verdict from the grade's checks and from some more, which a benchmark may have of its own.
// If one of those fails, the plan is infeasible. It changes the grade, and returns it.
func (g *Grade) Concluded(more ...Check) *Grade {
	if len(more) > 0 {
		g.Checks = append(g.Checks, more...)
		slices.SortStableFunc(g.Checks, func(a, b Check) int { return slices.Index(layers, a.Layer) - slices.Index(layers, b.Layer) })
	}
	if slices.ContainsFunc(more, Check.Failed) {
		g.Feasible = false
		g.Broken = nil
		g.Optimality = Optimality{Status: NotGraded, Terms: []Gap{}}
		if last := &g.Checks[len(g.Checks)-1]; last.Layer == LayerObjective {
			*last = NewCheck(last.ID, last.Layer, Fault{Code: fault.NotGraded})
		}
		if g.Promise != nil {
			g.Promise = new(NoPromise)
		}
	}
	passed := 0
	g.Verdict = Pass
	g.Failure = nil
	for _, check := range g.Checks {
		switch {
		case check.Passed == nil && g.Failure == nil:
			g.Verdict = Undecided
		case check.Failed() && g.Failure == nil:
			g.Verdict = Fail
			g.Failure = new(check.Layer)
		case check.Passed != nil && *check.Passed:
			passed++
		}
	}
	g.PassedRatio = float64(passed) / float64(len(g.Checks))
	switch {
	case g.Verdict == Pass:
		g.Reward = new(1.0)
	case g.Verdict == Undecided:
		g.Reward = nil
	case *g.Failure == LayerFormat:
		g.Reward = new(0.0)
		g.PassedRatio = 0
	case *g.Failure != LayerObjective:
		g.Reward = new(0.0)
	}
	g.concludeProgress(more)
	return g
}

// progressKept is the share of its progress that an answer keeps for each added check that it fails. Even a pass then
// falls under every feasible plan.
const progressKept = 0.25

// concludeProgress follows the verdict. A failure keeps what the grader has measured, and has 0 where it has not.
func (g *Grade) concludeProgress(more []Check) {
	switch {
	case g.Verdict == Pass:
		g.Progress = new(1.0)
	case g.Verdict == Undecided:
		g.Progress = nil
	case g.Progress == nil || *g.Failure == LayerFormat:
		g.Progress = new(0.0)
	default:
		for _, check := range more {
			if check.Failed() {
				g.Progress = new(*g.Progress * progressKept)
			}
		}
	}
}

// Check is one test of an answer.
type Check struct {
	ID    string `json:"id"`
	Layer Layer  `json:"layer"`
	// Passed is nil if a limit left the check open.
	Passed *bool `json:"passed"`
	// Detail is for people: the first few faults in words, or why the check was left open.
	Detail string `json:"detail"`
	// Faults has the first 100 faults of a failed check, and FaultCount counts them all. A grade of version 1 has neither.
	Faults     *FaultList `json:"faults,omitzero"`
	FaultCount int        `json:"fault_count,omitzero"`
}

// Failed reports whether the check was decided against the answer.
func (c Check) Failed() bool { return c.Passed != nil && !*c.Passed }

// OptimalityStatus says how a plan stands to the optimum.
type OptimalityStatus string

// The statuses of a grade's optimality.
const (
	AtOptimum           OptimalityStatus = "optimal"
	WithinTolerance     OptimalityStatus = "within_tolerance"
	Suboptimal          OptimalityStatus = "suboptimal"
	OptimalityUndecided OptimalityStatus = "undecided"
	NotGraded           OptimalityStatus = "not_graded"
)

// Optimality compares a feasible plan with the optimum.
type Optimality struct {
	Status OptimalityStatus `json:"status"`
	Terms  []Gap            `json:"terms"`
}

// Gap compares a plan with the best known one on one term.
type Gap struct {
	Name  TermName `json:"name"`
	Value Number   `json:"value"`
	// Reference and Gap are nil if the search found no plan.
	Reference *Number `json:"reference"`
	Bound     *Number `json:"bound"`
	// Gap is how much worse Value is than Reference, and 0 if it is not worse.
	Gap *Number `json:"gap"`
	// RelativeGap is also nil for a gap to a reference of 0.
	RelativeGap *float64 `json:"relative_gap"`
}
