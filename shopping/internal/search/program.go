package search

import "github.com/planoracle/planoracle/solver/mip"

// program is an integer program with the usual linearisations of logic. Each big M is the most that its sum can be, so
// it rules out nothing that the logic allows.
type program struct {
	mip.Program
}

// separator finds lazy rows, as mip.Program.Separate does.
type separator = func(point []int64, scale int64) []mip.Sum

func scaled(factor int64, sum mip.Sum) mip.Sum { return mip.Sum{}.Plus(factor, sum) }

// limit is a variable's upper bound.
func (p *program) limit(v mip.Var) int64 { return p.Most(v.Times(1)) }

// one returns a variable that is always 1, as a sum has no constant part.
func (p *program) one() mip.Var {
	one := p.NewVar(1, mip.Derived)
	p.Equal(one.Times(1), 1)
	return one
}

// onlyIf lets sum rise above 0 only where condition does.
func (p *program) onlyIf(sum, condition mip.Sum) { p.AtMost(sum.Plus(-p.Most(sum), condition), 0) }

// atMostIf requires sum ≤ limit where the indicator is 1.
func (p *program) atMostIf(indicator mip.Var, sum mip.Sum, limit int64) {
	bigM := max(0, p.Most(sum)-limit)
	p.AtMost(sum.Plus(bigM, indicator.Times(1)), limit+bigM)
}

// indicator returns a variable that is 1 where a sum of positive terms is above 0, and 0 elsewhere.
func (p *program) indicator(sum mip.Sum, rank mip.Rank) mip.Var {
	if len(sum) == 1 && sum[0].Coef == 1 && p.Most(sum) <= 1 {
		return sum[0].Var
	}
	indicator := p.NewVar(1, rank)
	p.onlyIf(sum, indicator.Times(1))
	p.AtLeast(sum.Plus(-1, indicator.Times(1)), 0)
	return indicator
}

// atMostOne lets only one of the variables rise above 0.
func (p *program) atMostOne(vars []mip.Var) {
	indicators := make([]mip.Var, len(vars))
	for i, v := range vars {
		indicators[i] = p.indicator(v.Times(1), mip.Minor)
	}
	p.AtMost(mip.Total(indicators), 1)
}

// valueOf returns a variable that equals a sum of positive terms, which is known to be at most most.
func (p *program) valueOf(sum mip.Sum, most int64) mip.Var {
	value := p.NewVar(min(most, p.Most(sum)), mip.Derived)
	p.Equal(sum.Plus(-1, value.Times(1)), 0)
	return value
}

// valueIfAny returns a variable that equals a sum of positive terms if any of the indicators is 1, and is 0 otherwise.
func (p *program) valueIfAny(sum mip.Sum, indicators []mip.Var) mip.Var {
	value := p.NewVar(p.Most(sum), mip.Derived)
	rest := sum.Plus(-1, value.Times(1))
	p.AtLeast(rest, 0)
	p.onlyIf(value.Times(1), mip.Total(indicators))
	for _, indicator := range indicators {
		p.atMostIf(indicator, rest, 0)
	}
	return value
}

// addLazyRows adds a family of rows that are too many to list.
func (p *program) addLazyRows(separate separator) {
	earlier := p.Separate
	if earlier == nil {
		p.Separate = separate
		return
	}
	p.Separate = func(point []int64, scale int64) []mip.Sum {
		return append(earlier(point, scale), separate(point, scale)...)
	}
}
