package solver

import "slices"

// Search is a problem whose plans have a list of whole values, each to be made least, in strict order of priority.
type Search interface {
	// Improve looks for a plan that ties the best one on the earlier terms, and beats it on this one.
	// It is complete if no such plan is left. Otherwise no such plan is below bound.
	Improve(term int) (bound int64, complete bool)
	// Best gives the values of the best plan so far, or nil.
	Best() []int64
}

// Status is what a search proved.
type Status int

// The four outcomes: with or without a plan, with or without a proof.
const (
	Unknown Status = iota
	Infeasible
	Bounded
	Optimal
)

// Outcome is the end of a search.
type Outcome struct {
	Status Status
	// Values are the best plan's, if there is one.
	Values []int64
	// Proved counts the leading terms whose values are optimal.
	Proved int
	// Bound is the least that the next term can be, where the status is Bounded.
	Bound int64
}

func (o Outcome) hasPlan() bool { return o.Status >= Bounded }

// Minimize is lexicographic optimisation: it settles the terms one by one.
// A search for any plan has one term, which is always 0.
func Minimize(s Search, terms int) Outcome {
	for term := range terms {
		bound, complete := s.Improve(term)
		best := s.Best()
		switch {
		case best == nil && complete:
			return Outcome{Status: Infeasible}
		case best == nil:
			return Outcome{Status: Unknown}
		case !complete && bound < best[term]:
			return Outcome{Status: Bounded, Values: best, Proved: term, Bound: bound}
		}
	}
	return Outcome{Status: Optimal, Values: s.Best(), Proved: terms}
}

// Least joins the outcomes of searches that divide a problem among them. Best is the one with the best plan, or -1.
func Least(outcomes []Outcome) (best int, joint Outcome) {
	var open [][]int64
	best = -1
	for i, o := range outcomes {
		switch o.Status {
		case Unknown:
			open = append(open, nil)
		case Bounded:
			open = append(open, append(slices.Clip(o.Values[:o.Proved]), o.Bound))
		default:
		}
		if !o.hasPlan() {
			continue
		}
		if best < 0 || slices.Compare(o.Values, outcomes[best].Values) < 0 {
			best = i
		}
	}
	var values []int64
	if best >= 0 {
		values = append([]int64{}, outcomes[best].Values...) // not nil, even with no terms
	}
	joint = Conclude(values, open)
	if !joint.hasPlan() {
		best = -1
	}
	return best, joint
}

// Conclude takes the best plan's values, or nil, and the leading values that bound each part which is left open.
func Conclude(values []int64, open [][]int64) Outcome {
	if len(open) == 0 && values == nil {
		return Outcome{Status: Infeasible}
	}
	least := values
	if len(open) > 0 {
		least = slices.MinFunc(open, slices.Compare)
		if values == nil || len(least) == 0 {
			return Outcome{Status: Unknown}
		}
	}
	if slices.Compare(least, values) >= 0 { // no open part can beat the plan
		return Outcome{Status: Optimal, Values: values, Proved: len(values)}
	}
	proved := 0
	for proved < len(least)-1 && least[proved] == values[proved] {
		proved++
	}
	return Outcome{Status: Bounded, Values: values, Proved: proved, Bound: least[proved]}
}
