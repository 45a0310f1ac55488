package mip

import (
	"cmp"
	"slices"
)

// A conflict says that two variables cannot both be above 0. Conflicts are kept as a graph and not as rows, since an
// order of parts that must fit has thousands: propagation follows the graph, and the LP gets only the cliques that its
// point breaks (Atamtürk, Nemhauser and Savelsbergh, 2000).

// Exclude forbids two variables, neither of them Derived, to be above 0 together.
func (p *Program) Exclude(a, b Var) {
	if a == b {
		p.AtMost(a.Times(1), 0)
		return
	}
	p.vars.conflicts[a] = append(p.vars.conflicts[a], b)
	p.vars.conflicts[b] = append(p.vars.conflicts[b], a)
	p.vars.conflictCount++
}

// hasConflictAt reports whether a point has two variables above 0 that exclude each other.
func (vars *variables) hasConflictAt(point []int64) bool {
	if vars.conflictCount == 0 {
		return false
	}
	for v, value := range point {
		if value > 0 && slices.ContainsFunc(vars.conflicts[v], func(other Var) bool { return point[other] > 0 }) {
			return true
		}
	}
	return false
}

// conflictInLP finds the variable that is furthest above 0 while one that it excludes is above 0 too.
func (b *brancher) conflictInLP(vars *variables) (worst Var, found bool) {
	if vars.conflictCount == 0 {
		return 0, false
	}
	isRaised := func(v Var) bool { return b.lpPoint[v] > wholeTolerance }
	for _, v := range b.domain.free {
		if b.domain.lo[v] > 0 || !isRaised(v) || found && b.lpPoint[v] <= b.lpPoint[worst] {
			continue
		}
		if slices.ContainsFunc(vars.conflicts[v], isRaised) {
			worst, found = v, true
		}
	}
	return worst, found
}

const (
	// A clique is worth a row only if the point breaks it by minCliqueExcess. Smaller ones hardly move the bound.
	minCliqueExcess = 0.1
	// cliquesPerVariable bounds the rows that a tree gathers, as each stays for good.
	cliquesPerVariable = 2
)

// cliqueCuts separates the rows "at most one of these" over 0-1 variables of which every two are in conflict. Members
// of a group that holds one unit at most are in conflict too, so a clique can take in most of a group.
type cliqueCuts struct {
	program *Program
	domain  *domain
	// rivals is each member's group, if that holds one unit at most.
	rivals [][]Var
	// adjacent counts, for each variable, the members of the growing clique that it is in conflict with.
	adjacent []int
	added    int
}

// separate grows a clique greedily from each variable that the point raises, and reports whether it has added any.
func (c *cliqueCuts) separate(point []float64) bool {
	vars := &c.program.vars
	if vars.conflictCount == 0 || c.added >= cliquesPerVariable*len(point) {
		return false
	}
	c.findRivals()
	var raised []Var
	for _, v := range c.domain.free {
		if vars.limit[v] == 1 && point[v] > wholeTolerance && len(vars.conflicts[v]) > 0 {
			raised = append(raised, v)
		}
	}
	slices.SortFunc(raised, func(a, b Var) int { return cmp.Or(cmp.Compare(point[b], point[a]), cmp.Compare(a, b)) })

	before := c.added
	covered := map[Var]bool{}
	for _, seed := range raised {
		if covered[seed] {
			continue
		}
		c.adjacent = zeroed(c.adjacent, len(point))
		clique := c.grow(c.join(nil, seed), raised)
		total := 0.0
		for _, v := range clique {
			total += point[v]
		}
		if total < 1+minCliqueExcess {
			continue
		}
		for _, v := range clique {
			covered[v] = true
		}
		clique = c.grow(clique, vars.conflicts[seed])
		clique = c.grow(clique, c.rivals[seed])
		c.domain.addRow(c.program.newRow(Total(clique), -infinity, 1))
		c.added++
	}
	return c.added > before
}

func (c *cliqueCuts) findRivals() {
	if c.rivals != nil {
		return
	}
	vars := &c.program.vars
	c.rivals = make([][]Var, len(vars.limit))
	for _, g := range vars.groups {
		if vars.limit[g.count] == 1 {
			for _, v := range g.members {
				c.rivals[v] = g.members
			}
		}
	}
}

// grow adds each 0-1 candidate that is in conflict with all of the clique so far.
func (c *cliqueCuts) grow(clique, candidates []Var) []Var {
	for _, v := range candidates {
		if c.adjacent[v] == len(clique) && c.program.vars.limit[v] == 1 {
			clique = c.join(clique, v)
		}
	}
	return clique
}

// join adds a variable. A neighbour's count rises only if it kept up so far, so a conflict that is listed twice counts once.
func (c *cliqueCuts) join(clique []Var, v Var) []Var {
	for _, neighbours := range [][]Var{c.program.vars.conflicts[v], c.rivals[v]} {
		for _, other := range neighbours {
			if other != v && c.adjacent[other] == len(clique) {
				c.adjacent[other]++
			}
		}
		c.domain.work += len(neighbours)
	}
	return append(clique, v)
}
