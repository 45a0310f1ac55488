package mip

import (
	"errors"
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// Rank is a variable's branching priority: higher first.
type Rank int8

// The ranks.
const (
	// Derived variables follow from the others, as a discount does from a cart.
	Derived Rank = iota
	// Unit variables are the many members of a Group.
	Unit
	// Minor and Major variables are the decisions: few, and with large effects, such as which coupons to use.
	Minor
	Major
)

func (r Rank) isDecision() bool { return r >= Minor }

// ErrTooLarge means that some sum could overflow.
var ErrTooLarge = errors.New("the numbers are too large to be multiplied exactly")

const (
	// maxMagnitude bounds every sum, which leaves room to add a few of them.
	maxMagnitude = 1 << 60
	// overflowed stands for any number beyond maxMagnitude. A row that has it as a coefficient is refused.
	overflowed = 2 * maxMagnitude
	// infinity is the side of a row that has none.
	infinity = 1 << 62
)

// row is lo ≤ sum ≤ hi, with each variable in one term.
type row struct {
	sum    Sum
	lo, hi int64
	// magnitude is the most that the terms and the larger side come to, without their signs.
	magnitude float64
	// widest is the widest range of a term.
	widest int64
	// definesGroup marks the row that makes a count the total of its members.
	definesGroup bool
}

// group is a set of variables whose total is another variable.
type group struct {
	members []Var
	count   Var
}

// variables describes a program's variables. A search only reads it.
type variables struct {
	// limit is each one's upper bound. The lower one is 0.
	limit  []int64
	rank   []Rank
	groups []group
	// conflicts lists, for each variable, those that it excludes. conflictCount is the number of pairs.
	conflicts     [][]Var
	conflictCount int
	// gates are those that Gate has marked.
	gates []Var
}

// Program is a set of variables, each from 0 to its own limit, and of rows over them.
type Program struct {
	vars variables
	rows []row
	err  error
	// place is normalize's scratch: where a variable stands in the sum, plus 1.
	place []int32

	// Separate stands for lazy rows, which are too many to list. Given a point, in units of 1/scale, it returns sums
	// that must be at least 0 and are not. With a scale of 1 it must find one if there is one.
	//
	// They may hold a Derived variable only if an equation holds it too. A solution's Derived variables are improved
	// one at a time within the listed rows, and only an equation stops that.
	Separate func(point []int64, scale int64) []Sum
	// Scout is the caller's primal heuristic, and may be nil.
	Scout Scout
	// Plain does without gini: without nogoods, and without a second look at the root. Those cost a program of many
	// 0-1 columns more than they gain.
	Plain bool
}

// NewVar adds a variable from 0 to most.
func (p *Program) NewVar(most int64, rank Rank) Var {
	p.vars.limit = append(p.vars.limit, most)
	p.vars.rank = append(p.vars.rank, rank)
	p.vars.conflicts = append(p.vars.conflicts, nil)
	p.place = append(p.place, 0)
	return Var(len(p.vars.limit) - 1)
}

// Most is the largest value of a sum, judged by the variables' limits alone.
func (p *Program) Most(s Sum) (most int64) {
	for _, term := range s {
		limit := p.vars.limit[term.Var]
		if float64(most)+float64(term.Coef)*float64(limit) > maxMagnitude {
			p.err = ErrTooLarge
			return 0
		}
		most += max(0, term.Coef) * limit
	}
	return most
}

// Group returns a variable for the total of members, which is at most most. No variable may be in two groups, as a
// member or as a total.
// The search enumerates a group's units one by one.
func (p *Program) Group(members []Var, most int64) Var {
	total := Total(members)
	count := p.NewVar(min(most, p.Most(total)), Minor)
	p.Equal(append(total, Term{count, -1}), 0)
	p.rows[len(p.rows)-1].definesGroup = true
	p.vars.groups = append(p.vars.groups, group{members, count})
	return count
}

// Gate marks a variable that decides how many units the groups get, or which members they may use. A search that
// chooses the units before the other decisions fixes the gates first. The mark only steers.
func (p *Program) Gate(v Var) { p.vars.gates = append(p.vars.gates, v) }

// AtLeast requires s ≥ lo.
func (p *Program) AtLeast(s Sum, lo int64) { p.Between(s, lo, infinity) }

// AtMost requires s ≤ hi.
func (p *Program) AtMost(s Sum, hi int64) { p.Between(s, -infinity, hi) }

// Between requires lo ≤ s ≤ hi.
func (p *Program) Between(s Sum, lo, hi int64) { p.rows = append(p.rows, p.newRow(s, lo, hi)) }

// Equal requires s = value.
func (p *Program) Equal(s Sum, value int64) { p.Between(s, value, value) }

// newRow normalizes a row, and records an error if it could overflow.
func (p *Program) newRow(s Sum, lo, hi int64) row {
	sum, divisor := p.normalize(s)
	r := row{sum: sum, lo: lo, hi: hi}
	// A sum of multiples of the divisor is one too, so the sides round inward.
	if lo != -infinity {
		r.lo = solver.CeilDiv(lo, divisor)
		r.magnitude = math.Abs(float64(r.lo))
	}
	if hi != infinity {
		r.hi = solver.FloorDiv(hi, divisor)
		r.magnitude = max(r.magnitude, math.Abs(float64(r.hi)))
	}
	for _, term := range sum {
		limit := p.vars.limit[term.Var]
		r.magnitude += math.Abs(float64(term.Coef)) * float64(limit)
		r.widest = max(r.widest, abs(term.Coef)*limit)
	}
	if r.magnitude*float64(divisor) > maxMagnitude {
		p.err = ErrTooLarge
	}
	return r
}

// normalize merges the terms of each variable, drops those that are always 0, and divides by the greatest common divisor.
func (p *Program) normalize(s Sum) (sum Sum, divisor int64) {
	sum = make(Sum, 0, len(s))
	for _, term := range s {
		if place := p.place[term.Var]; place > 0 {
			merged := &sum[place-1]
			merged.Coef = min(max(merged.Coef+term.Coef, -overflowed), overflowed)
		} else if p.vars.limit[term.Var] > 0 {
			sum = append(sum, term)
			p.place[term.Var] = int32(len(sum))
		}
	}
	for _, term := range sum {
		p.place[term.Var] = 0
		if divisor != 1 {
			divisor = solver.GCD(divisor, term.Coef)
		}
	}
	sum = slices.DeleteFunc(sum, func(term Term) bool { return term.Coef == 0 })
	if divisor <= 1 {
		return sum, 1
	}
	for i := range sum {
		sum[i].Coef /= divisor
	}
	return sum, divisor
}
