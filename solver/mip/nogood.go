package mip

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/solver/internal/sat"
)

// bound is the claim that a variable is at least some value or, if it is an upper one, at most that.
type bound struct {
	v     Var
	value int64
	upper bool
}

// nogood is some bounds that no solution within the cutoff keeps together. The cutoff only falls, so it holds for good.
type nogood []bound

// maxNogoodLength keeps out the nogoods that would hardly ever apply again.
const maxNogoodLength = 12

// learner turns dead ends into nogoods, and has gini propagate those in the nodes that follow.
//
// An exact bound that prunes a node is linear in the variables' bounds. So it says how much each bound that differs from
// the root's has contributed, and those that it could do without are left out. What remains is the nogood, as in
// Achterberg's "Conflict analysis in mixed integer programming" (2007). It is all in integers.
type learner struct {
	domain *domain
	work   *workMeter
	stats  *Stats
	// room is how many more nogoods it may keep, and startAfter the tree's steps before the first.
	room, startAfter int
	// formula has a clause for each nogood. It is nil until there is one.
	formula *sat.Formula
	// literals has, for each variable, those that say it is at least some value, by rising value.
	literals [][]atLeast
	// named lists the bounds that some nogood has, and meaning is by literal.
	named   []sat.Lit
	isNamed map[sat.Lit]bool
	meaning []bound
	// use says when gini is worth asking.
	use successRecord

	// Scratch: the variables that have been priced, and the literals that hold or follow.
	seen             []bool
	assumed, implied []sat.Lit
	// observe, if not nil, is shown each nogood with its cutoff. Tests hold them against brute force.
	observe func(nogood, int64)
}

// atLeast is the literal for a variable's being at least some value.
type atLeast struct {
	value int64
	lit   sat.Lit
}

// contribution is what a bound adds to the exact one, over that of the root.
type contribution struct {
	bound bound
	gain  int64
}

// learn takes an exact bound that has just pruned the present node, by a surplus above 0 in its own scale.
func (l *learner) learn(proof *lagrangian, surplus int64, rootMark int) {
	if l.room == 0 || l.work.steps() < l.startAfter {
		return
	}
	contributions := l.contributions(proof, rootMark)
	slices.SortStableFunc(contributions, func(a, b contribution) int { return cmp.Compare(a.gain, b.gain) })
	for len(contributions) > 0 && contributions[0].gain < surplus {
		surplus -= contributions[0].gain
		contributions = contributions[1:]
	}
	if len(contributions) > maxNogoodLength {
		return
	}
	l.room--
	learnt := make(nogood, len(contributions))
	for i, c := range contributions {
		learnt[i] = c.bound
	}
	if l.observe != nil {
		l.observe(learnt, l.domain.cutoff())
	}
	l.add(learnt)
}

// contributions prices each variable that has been narrowed since the root.
func (l *learner) contributions(proof *lagrangian, rootMark int) (all []contribution) {
	d := l.domain
	l.seen = zeroed(l.seen, len(d.lo))
	for _, atRoot := range d.trail[rootMark:] {
		v := atRoot.v
		if l.seen[v] { // only its first entry has the root's bounds
			continue
		}
		l.seen[v] = true
		reduced := proof.reducedCost(d, v)
		c := contribution{bound{v, d.lo[v], false}, reduced * (d.lo[v] - atRoot.lo)}
		if reduced < 0 {
			c = contribution{bound{v, d.hi[v], true}, reduced * (d.hi[v] - atRoot.hi)}
		}
		if c.gain > 0 {
			all = append(all, c)
		}
	}
	return all
}

func (l *learner) add(learnt nogood) {
	if l.formula == nil {
		l.formula = sat.New()
		l.literals = make([][]atLeast, len(l.domain.lo))
		l.isNamed = map[sat.Lit]bool{}
		l.work.libraries += probeSetUpWork
	}
	clause := make([]sat.Lit, len(learnt))
	for i, b := range learnt {
		lit := l.literalOf(b)
		clause[i] = lit.Not()
		if !l.isNamed[lit] {
			l.isNamed[lit] = true
			l.named = append(l.named, lit)
		}
	}
	l.formula.Add(clause...)
	l.work.libraries += probeTermWork * len(clause)
}

// literalOf is in the order encoding: each value that some nogood names has a literal, which implies the one below.
func (l *learner) literalOf(b bound) sat.Lit {
	if b.upper {
		return l.literalOf(bound{b.v, b.value + 1, false}).Not()
	}
	own := l.literals[b.v]
	k, found := slices.BinarySearchFunc(own, b.value, func(t atLeast, value int64) int { return cmp.Compare(t.value, value) })
	if found {
		return own[k].lit
	}
	lit := l.formula.NewLit()
	if k > 0 {
		l.formula.Add(lit.Not(), own[k-1].lit)
	}
	if k < len(own) {
		l.formula.Add(own[k].lit.Not(), lit)
	}
	l.literals[b.v] = slices.Insert(own, k, atLeast{b.value, lit})
	l.meaning = append(l.meaning, make([]bound, int(max(lit, lit.Not()))+1-len(l.meaning))...)
	l.meaning[lit] = b
	l.meaning[lit.Not()] = bound{b.v, b.value - 1, true}
	return lit
}

// literalWork is the charge for a literal that gini is given, or gives back.
const literalWork = 60

// narrow applies what the nogoods imply under the present bounds, and reports whether a solution can be left.
func (l *learner) narrow() bool {
	if l.formula == nil || !l.use.isDue() {
		return true
	}
	mark := l.domain.mark()
	possible := l.applyImplied() && l.domain.propagate()
	helped := !possible || l.domain.mark() > mark
	l.use.add(helped)
	if helped {
		l.stats.NogoodCuts++
	}
	return possible
}

func (l *learner) applyImplied() bool {
	d := l.domain
	l.assumed = l.assumed[:0]
	for _, lit := range l.named {
		if d.keeps(l.meaning[lit]) {
			l.assumed = append(l.assumed, lit)
		}
	}
	implied, possible := l.formula.Propagate(l.assumed, l.implied[:0])
	l.implied = implied
	l.work.libraries += 2*len(l.named) + literalWork*max(len(l.assumed), len(implied))
	if !possible {
		return false
	}
	for _, lit := range implied {
		if !d.impose(l.meaning[lit]) {
			return false
		}
	}
	return true
}

// keeps reports whether every value that a variable has left is within a bound.
func (d *domain) keeps(b bound) bool {
	if b.upper {
		return d.hi[b.v] <= b.value
	}
	return d.lo[b.v] >= b.value
}

// impose restricts a variable to a bound.
func (d *domain) impose(b bound) bool {
	if b.upper {
		return d.restrict(b.v, 0, b.value)
	}
	return d.restrict(b.v, b.value, infinity)
}
