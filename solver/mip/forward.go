package mip

import (
	"math/bits"
	"slices"
)

// forwardChecker chooses the units of all groups, depth first, by forward checking (Haralick and Elliott, 1980). Each
// unit takes the options that it is in conflict with out of a bitset, so a node costs a few operations for each group.
//
// Its bound is Lagrangian, with the groups kept and not relaxed: every unit that is still required costs at least the
// price of its group's cheapest option that is left.
type forwardChecker struct {
	search *unitsFirst
	domain *domain
	vars   *variables

	table     optionTable
	residual  residual
	lookahead lookahead
	// left counts the required units that are still to come.
	left int64
	// alive has a bitset of options for each depth.
	alive []uint64
	// chosen lists the options of the units so far, and taken counts those by option.
	chosen []int32
	taken  []int64
	// maxOptional bounds the units beyond those required, and leftOut is set once that has kept one out.
	maxOptional int
	leftOut     bool
	// seeksFloor limits it to carts on the objective's floor. It may then miss one, and proves nothing.
	seeksFloor bool
	// sieve is used on the last unit if sieves is set.
	sieve  sieve
	sieves bool
}

// partial is what the units so far come to, with the best that all else can do.
type partial struct {
	// price is the Lagrangian bound, but for the required units that are still to come.
	price int64
	// objective is the range of that.
	objective interval
}

const (
	// nodeWork is the charge for a node, and groupWork that for each of its groups.
	nodeWork  = 20
	groupWork = 6
)

// run searches the domain's present bounds. The search's exact bound is used only if it is for those.
func (f *forwardChecker) run(hasBound bool) {
	var bound *lagrangian
	if hasBound {
		bound = &f.search.bound
	}
	t := &f.table
	start, ok := t.build(f.domain, f.vars, bound)
	if !ok {
		f.search.gaveUp = true
		return
	}
	f.residual.build(f.domain, f.vars, t)
	f.sieves = f.buildSieve(start)
	if f.seeksFloor && !f.sieves {
		return
	}
	f.taken = zeroed(f.taken, len(t.options))
	f.alive = append(f.alive[:0], t.all...)
	f.chosen = f.chosen[:0]
	f.left = 0
	for i := range t.groups {
		f.left += t.groups[i].required
	}
	f.place(start)
}

// buildSieve reports whether it may be used. In a proof it must hold every amount, and no optional unit may follow it.
func (f *forwardChecker) buildSieve(start partial) bool {
	if f.floor() <= 0 {
		return false
	}
	work, built := f.sieve.build(&f.residual, f.table.costs, f.search.cutoff()-start.objective.least)
	f.search.spend(work)
	hasOptional := slices.ContainsFunc(f.table.groups, func(g optionGroup) bool { return g.room > g.required })
	return built && (f.seeksFloor || f.sieve.isExact && !hasOptional)
}

// isSievedOut reports whether nothing can bring a cart with all its units between the floor and the cutoff.
func (f *forwardChecker) isSievedOut(at partial) bool {
	f.search.work.unitsFirst += nodeWork
	return !f.sieve.mayHave(f.floor()-at.objective.least, f.search.cutoff()-at.objective.least)
}

// place chooses the next required unit or, if there is none, goes on to the optional ones.
func (f *forwardChecker) place(at partial) {
	t := &f.table
	if !f.search.spend(nodeWork+groupWork*len(t.groups)) || !f.mayHold(at) {
		return
	}
	alive := f.alive[len(f.chosen)*len(t.all):][:len(t.all)]
	bound, possible := f.boundOf(at, alive)
	if !possible || bound > f.search.cutoff()*t.scale {
		return
	}
	g := f.narrowestGroup(alive, f.search.cutoff()*t.scale-bound)
	if g == nil {
		f.placeOptional(at, f.maxOptional)
		return
	}

	if f.isPrunedByRows(alive, bound) {
		return
	}

	// Each branch says which is the cheapest of the group's further units, so no cart is met twice.
	others := bound - g.required*t.options[g.cheapest].price
	for o := g.cheapest; o >= 0 && !f.search.gaveUp; o = g.firstIn(alive) {
		option := &t.options[o]
		if others+g.required*option.price > f.search.cutoff()*t.scale {
			return
		}
		next := partial{at.price + option.price, interval{
			least: at.objective.least + option.cost - g.cost.least,
			most:  at.objective.most + option.cost - g.cost.most,
		}}
		if f.sieves && f.left == 1 && f.isSievedOut(next) {
			alive[o/wordBits] &^= 1 << (o % wordBits)
			continue
		}
		g.required--
		f.left--
		if f.take(g, o) {
			f.place(next)
		}
		f.putBack(g)
		g.required++
		f.left++
		alive = f.alive[len(f.chosen)*len(t.all):][:len(t.all)] // the storage may have moved
		alive[o/wordBits] &^= 1 << (o % wordBits)
	}
}

func (f *forwardChecker) isPrunedByRows(alive []uint64, bound int64) bool {
	record := f.lookahead.recordAt(f.left)
	if !f.residual.isSmall || !record.isDue() {
		return false
	}
	pruned := f.lookahead.prunes(f, alive, bound)
	record.add(pruned)
	f.search.spend(f.residual.takeWork())
	return pruned
}

// mayHold reports whether the objective can still end between its floor and the cutoff.
func (f *forwardChecker) mayHold(at partial) bool {
	return at.objective.least <= f.search.cutoff() && at.objective.most >= f.floor()
}

// floor is the least that the objective may be.
func (f *forwardChecker) floor() int64 { return f.domain.rows[f.domain.objective].lo }

// boundOf adds the required units at their cheapest. It is not possible if a group has no option left for one.
func (f *forwardChecker) boundOf(at partial, alive []uint64) (bound int64, possible bool) {
	t := &f.table
	bound = at.price
	for i := range t.groups {
		g := &t.groups[i]
		if g.required == 0 {
			continue
		}
		g.cheapest = g.firstIn(alive)
		if g.cheapest < 0 {
			return 0, false
		}
		bound += g.required * t.options[g.cheapest].price
	}
	return bound, true
}

// narrowestGroup gives the group to choose from next, or nil if none requires a unit. It counts only the options that
// cost no more than the slack above their group's cheapest.
func (f *forwardChecker) narrowestGroup(alive []uint64, slack int64) (narrowest *optionGroup) {
	t := &f.table
	var fewest int64
	for i := range t.groups {
		g := &t.groups[i]
		if g.required == 0 {
			continue
		}
		most := t.options[g.cheapest].price + slack
		var count int64
		for w := g.firstWord; w < g.endWord; w++ {
			word := alive[w]
			for word != 0 {
				last := bits.Len64(word) - 1
				if t.options[w*wordBits+last].price <= most {
					break
				}
				word &^= 1 << last
			}
			if g.room == g.required { // an optional unit may still be dearer
				alive[w] = word
			}
			count += int64(bits.OnesCount64(word))
		}
		if narrowest == nil || count*narrowest.degree < fewest*g.degree {
			narrowest, fewest = g, count
		}
	}
	return narrowest
}

// placeOptional completes the cart as it is, and then with each further unit that could pay.
func (f *forwardChecker) placeOptional(at partial, allowed int) {
	f.complete(at)
	t := &f.table
	for i := range t.groups {
		g := &t.groups[i]
		for g.room > 0 && !f.search.gaveUp {
			alive := f.alive[len(f.chosen)*len(t.all):][:len(t.all)]
			o := g.firstIn(alive)
			if o < 0 {
				break
			}
			// What an optional unit can gain, or add to the objective, was counted from the start.
			option, next := &t.options[o], at
			next.price += max(0, option.price)
			next.objective.least += max(0, option.cost)
			if next.price > f.search.cutoff()*t.scale { // the later ones are dearer still
				clear(alive[g.firstWord:g.endWord])
				break
			}
			if allowed == 0 {
				f.leftOut = true
				return
			}
			if f.take(g, o) && f.search.spend(nodeWork+len(t.groups)) && f.mayHold(next) {
				f.placeOptional(next, allowed-1)
			}
			f.putBack(g)
			f.alive[len(f.chosen)*len(t.all)+o/wordBits] &^= 1 << (o % wordBits)
		}
	}
}

// take adds a unit, and makes the bitset of the next depth. It is false if that is too deep, and the search then gives up.
func (f *forwardChecker) take(g *optionGroup, o int) bool {
	t := &f.table
	words, depth := len(t.all), len(f.chosen)
	f.chosen = append(f.chosen, int32(o))
	f.taken[o]++
	g.room--
	if depth >= maxStages {
		f.search.gaveUp = true
		return false
	}
	f.alive = append(f.alive[:(depth+1)*words], f.alive[depth*words:][:words]...)
	next := f.alive[(depth+1)*words:]
	if t.excluded != nil {
		for w, excluded := range t.excluded[o*words:][:words] {
			next[w] &^= excluded
		}
	}
	if f.taken[o] == t.options[o].width {
		next[o/wordBits] &^= 1 << (o % wordBits)
	}
	return true
}

func (f *forwardChecker) putBack(g *optionGroup) {
	last := len(f.chosen) - 1
	f.taken[f.chosen[last]]--
	f.chosen = f.chosen[:last]
	g.room++
}

// complete tries every solution that has just the units so far.
func (f *forwardChecker) complete(at partial) {
	for !f.residual.search(cart{f.search, &f.table, f.chosen, at.price}) {
		f.residual.build(f.domain, f.vars, &f.table)
	}
}
