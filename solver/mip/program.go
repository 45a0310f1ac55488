// Package mip minimises linear terms over bounded whole numbers, exactly.
//
// It is branch and bound over an LP. Floats only suggest: they give multipliers, from which every bound and every
// refutation is worked out again in integers, and candidates, which integers check. docs/architecture.md has the map.
//
// It serves the packages shopping and travel. Programs call package oracle.
package mip

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// Var is a whole-number variable.
type Var int32

// Rank orders the branching: higher first.
type Rank int8

// The ranks.
const (
	// Derived variables follow from the others, as a discount does from a cart.
	Derived Rank = iota
	// Unit variables are the many members of a Group.
	Unit
	// Minor and Major variables are the decisions that give a solution its shape.
	Minor
	Major
)

// Term is a multiple of a variable.
type Term struct {
	Var  Var
	Coef int64
}

// Sum is a linear expression. A variable may occur in several of its terms.
type Sum []Term

// Times is the sum of one term.
func (v Var) Times(coef int64) Sum { return Sum{{v, coef}} }

// Plus returns s + factor × other, and leaves both as they are.
func (s Sum) Plus(factor int64, other Sum) Sum {
	sum := append(make(Sum, 0, len(s)+len(other)), s...)
	for _, t := range other {
		coef := t.Coef * factor
		if math.Abs(float64(t.Coef)*float64(factor)) > maxMagnitude {
			coef = 2 * maxMagnitude // refused when the sum is used
		}
		sum = append(sum, Term{t.Var, coef})
	}
	return sum
}

// Total is the sum of the variables.
func Total(vars []Var) Sum {
	sum := make(Sum, len(vars))
	for i, v := range vars {
		sum[i] = Term{v, 1}
	}
	return sum
}

// ErrTooLarge means that some sum could overflow.
var ErrTooLarge = errors.New("the numbers are too large to be multiplied exactly")

const (
	// maxMagnitude bounds every sum, which leaves room to add a few of them.
	maxMagnitude = 1 << 60
	// open is the side of a row that has none.
	open = 1 << 62
)

// row is lo ≤ sum ≤ hi, with each variable in one term.
type row struct {
	sum    Sum
	lo, hi int64
	// magnitude is the most that the sum's terms and sides come to in size, and widest the widest range of a term.
	magnitude float64
	widest    int64
}

// group is a set of variables whose total is another variable.
type group struct {
	members []Var
	count   Var
}

// Program is a set of variables, each from 0 to its own limit, and of rows over them.
type Program struct {
	hi     []int64
	rank   []Rank
	rows   []row
	groups []group
	err    error
	// slot is normalize's scratch: where a variable stands in the sum, plus 1.
	slot []int32

	// Separate stands for rows too many to list. Given a point, in units of 1/scale, it returns sums that must be at
	// least 0 and are not. With a scale of 1 it must find one if there is one. They may hold a Derived
	// variable only if an equation holds it too, so that polish cannot move it.
	Separate func(point []int64, scale int64) []Sum
	// Scout may be nil.
	Scout Scout
	// Plain spares the root its reviews by gini and gonum, which cost a program of many 0-1 columns more than they gain.
	Plain bool
}

// NewVar adds a variable from 0 to most.
func (p *Program) NewVar(most int64, rank Rank) Var {
	p.hi, p.rank, p.slot = append(p.hi, most), append(p.rank, rank), append(p.slot, 0)
	return Var(len(p.hi) - 1)
}

// Most is the largest value of a sum, judged by the variables' limits alone.
func (p *Program) Most(s Sum) (most int64) {
	for _, t := range s {
		if float64(most)+float64(t.Coef)*float64(p.hi[t.Var]) > maxMagnitude {
			p.err = ErrTooLarge
			return 0
		}
		most += max(0, t.Coef) * p.hi[t.Var]
	}
	return most
}

// Group returns a variable for the total of members, which is at most most. No variable may be in two groups.
// The search picks a group's units one by one.
func (p *Program) Group(members []Var, most int64) Var {
	total := Total(members)
	count := p.NewVar(min(most, p.Most(total)), Minor)
	p.Equal(append(total, Term{count, -1}), 0)
	p.groups = append(p.groups, group{members, count})
	return count
}

// AtLeast requires s ≥ lo.
func (p *Program) AtLeast(s Sum, lo int64) { p.rows = append(p.rows, p.newRow(s, lo, open)) }

// AtMost requires s ≤ hi.
func (p *Program) AtMost(s Sum, hi int64) { p.rows = append(p.rows, p.newRow(s, -open, hi)) }

// Between requires lo ≤ s ≤ hi.
func (p *Program) Between(s Sum, lo, hi int64) { p.rows = append(p.rows, p.newRow(s, lo, hi)) }

// Equal requires s = value.
func (p *Program) Equal(s Sum, value int64) { p.Between(s, value, value) }

func (p *Program) newRow(s Sum, lo, hi int64) row {
	sum, unit := p.normalize(s)
	r := row{sum: sum, lo: lo, hi: hi}
	// A sum of multiples of unit is one, so the sides round inward.
	if lo != -open {
		r.lo = solver.CeilDiv(lo, unit)
		r.magnitude = math.Abs(float64(r.lo))
	}
	if hi != open {
		r.hi = solver.FloorDiv(hi, unit)
		r.magnitude = max(r.magnitude, math.Abs(float64(r.hi)))
	}
	for _, t := range sum {
		r.magnitude += math.Abs(float64(t.Coef)) * float64(p.hi[t.Var])
		r.widest = max(r.widest, max(t.Coef, -t.Coef)*p.hi[t.Var])
	}
	if r.magnitude*float64(unit) > maxMagnitude {
		p.err = ErrTooLarge
	}
	return r
}

// normalize merges the terms of each variable, drops those that are always 0, and divides by the common unit.
func (p *Program) normalize(s Sum) (sum Sum, unit int64) {
	sum = make(Sum, 0, len(s))
	for _, t := range s {
		if at := p.slot[t.Var]; at > 0 {
			sum[at-1].Coef = min(max(sum[at-1].Coef+t.Coef, -2*maxMagnitude), 2*maxMagnitude)
		} else if p.hi[t.Var] > 0 {
			sum = append(sum, t)
			p.slot[t.Var] = int32(len(sum))
		}
	}
	for _, t := range sum {
		if p.slot[t.Var] = 0; unit != 1 {
			unit = solver.GCD(unit, t.Coef)
		}
	}
	sum = slices.DeleteFunc(sum, func(t Term) bool { return t.Coef == 0 })
	for i := 0; unit > 1 && i < len(sum); i++ {
		sum[i].Coef /= unit
	}
	return sum, cmp.Or(unit, 1)
}

// At is the value of the sum at a point.
func (s Sum) At(point []int64) (value int64) {
	for _, t := range s {
		value += t.Coef * point[t.Var]
	}
	return value
}
