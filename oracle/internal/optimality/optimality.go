// Package optimality judges a feasible plan's values against a task's result, within the tolerance δ.
package optimality

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/internal/domain"
)

// Judgement is how a feasible plan stands to the optimum.
type Judgement struct {
	model.Optimality
	Check model.Check
	// Reward is set for a failure.
	Reward *float64
}

// scale is one term, signed so that less is better.
type scale struct {
	model.Term
	// origin is where the term's size is counted from.
	origin model.Number
}

func scaleOf(task *model.Task, term model.Term) scale {
	if term.Name == model.TermFinish {
		return scale{term, task.Start.Time.Number() * term.Sense.Sign()}
	}
	return scale{Term: term}
}

func (s scale) size(optimum model.Number) model.Number {
	return max(optimum-s.origin, s.origin-optimum)
}

// delta is δ at an optimum, in millionths, or nil if it is 0.
func (s scale) delta(optimum model.Number) *big.Rat { return deltaOf(s.Tolerance, s.size(optimum)) }

// deltaOf is δ for a best value of some size.
func deltaOf(tolerance *model.Tolerance, size model.Number) *big.Rat {
	if tolerance == nil {
		return nil
	}
	times := func(factor float64, n model.Number) *big.Rat {
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(factor, 'e', -1, 64))
		return exact.Mul(exact, big.NewRat(int64(n), 1))
	}
	delta := times(tolerance.Absolute, model.One)
	if relative := times(tolerance.Relative, size); relative.Cmp(delta) > 0 {
		delta = relative
	}
	if delta.Sign() == 0 {
		return nil
	}
	return delta
}

// accepts reports whether value is within δ of an optimum. As relative is at most 1, a value that one optimum
// accepts is accepted by every worse one.
func (s scale) accepts(value, optimum model.Number) bool {
	return value <= optimum || Tolerates(s.Tolerance, value-optimum, s.size(optimum))
}

// Tolerates reports whether an excess over a best value of some size is at most δ. The tolerance may be nil.
func Tolerates(tolerance *model.Tolerance, excess, size model.Number) bool {
	if excess <= 0 {
		return true
	}
	delta := deltaOf(tolerance, size)
	return delta != nil && big.NewRat(int64(excess), 1).Cmp(delta) <= 0
}

// Judge compares a feasible plan's values with the task's result.
func Judge(task *model.Task, terms []model.Term, values []model.Number, reference *model.Result) (*Judgement, error) {
	j := &Judgement{Optimality: model.Optimality{Status: model.OptimalityUndecided}}
	j.Check = model.Check{ID: "objective", Layer: model.LayerObjective, Detail: "a limit came before the optimum was known well enough"}
	for k, term := range terms {
		j.Terms = append(j.Terms, gapOf(scaleOf(task, term), values[k], reference.Objective, k))
	}
	switch reference.Status {
	case model.Unknown:
		return j, nil
	case model.Infeasible, model.NeedsInformation:
		return nil, domain.Internalf("a feasible answer was given for a task found %s", reference.Status)
	default:
	}
	if err := refuseBetter(terms, j.Terms); err != nil {
		return nil, err
	}

	// The optimum of a term lies between its bound and the better of the two known plans. The answer must pass at the
	// one end to be sure of passing, and fail at the other to be sure of failing.
	surePass, sureFail, tied := true, true, true
	for k, gap := range j.Terms {
		s := scaleOf(task, terms[k])
		sign := terms[k].Sense.Sign()
		value, worst := gap.Value*sign, gap.Value*sign
		if tied {
			worst = min(worst, *gap.Reference*sign)
		}
		if !s.accepts(value, worst) {
			if sureFail {
				j.fail(s, k, len(terms), gap)
			}
			return j, nil
		}
		best := -2 * model.MaxTotal.Number() // no term goes so low
		if gap.Bound != nil {
			best = *gap.Bound * sign
		}
		surePass = surePass && s.accepts(value, best)
		if s.delta(worst) != nil {
			break
		}
		// A relative δ of 1 would accept this value at a better optimum too, and end the judging.
		sureFail = sureFail && (best == worst || !s.accepts(value, worst-1))
		tied = tied && gap.Value == *gap.Reference
	}
	if surePass {
		j.Status = model.AtOptimum
		j.Check = model.NewCheck(j.Check.ID, j.Check.Layer)
		if slices.ContainsFunc(j.Terms, func(g model.Gap) bool { return g.Bound == nil || g.Value != *g.Bound }) {
			j.Status = model.WithinTolerance
		}
	}
	return j, nil
}

// refuseBetter reports an answer that beats what was proved.
func refuseBetter(terms []model.Term, gaps []model.Gap) error {
	for k, gap := range gaps {
		if sign := terms[k].Sense.Sign(); gap.Bound != nil && gap.Value*sign < *gap.Bound*sign {
			return domain.Internalf("a feasible answer has %s %v, which beats the proved %v", gap.Name, gap.Value, *gap.Bound)
		}
		if gap.Value != *gap.Reference {
			break
		}
	}
	return nil
}

// MostForFailure is above the reward of every plan that is too far from the optimum.
const MostForFailure = 0.5

// fail gives each term a band of the rewards from 0 to 0.5, the first term the lowest, so that no plan earns less
// than a worse one. Within a band the reward falls as the gap grows.
func (j *Judgement) fail(s scale, k, terms int, gap model.Gap) {
	size := max(s.size(*gap.Reference*s.Sense.Sign()), model.One)
	closeness := float64(size) / (float64(size) + float64(*gap.Gap))
	j.Status = model.Suboptimal
	j.Reward = new(MostForFailure * (float64(k) + closeness) / float64(terms))
	value := fault.AtMost(gap.Value, *gap.Reference)
	if s.Sense == model.Maximize {
		value = fault.AtLeast(gap.Value, *gap.Reference)
	}
	j.Check = model.NewCheck(j.Check.ID, j.Check.Layer, model.Fault{Code: fault.Suboptimal, Term: gap.Name, Value: value})
}

func gapOf(s scale, value model.Number, reference []model.TermValue, k int) model.Gap {
	gap := model.Gap{Name: s.Name, Value: value}
	if k >= len(reference) {
		return gap
	}
	best, sign := reference[k].Value, s.Sense.Sign()
	gap.Reference = new(best)
	gap.Gap = new(max(0, (value-best)*sign))
	if bound := reference[k].Bound; bound != nil {
		gap.Bound = new(*bound)
	}
	if size := s.size(best * sign); size > 0 || *gap.Gap == 0 {
		gap.RelativeGap = new(float64(*gap.Gap) / float64(max(1, size)))
	}
	return gap
}
