package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// annealer looks for cheap carts by simulated annealing. It swaps a unit for another of its class, adds and drops
// extras, and changes the coupons. It only suggests: the program checks what it finds.
type annealer struct {
	*trolley
	random *rand.Rand
	// options has each class's products that may be bought, cheapest first, and any those of all classes.
	options [][]int32
	any     []int32
	// limit is each product's most loose units, and spare how many units each class could do without.
	limit, spare []int64
	// costTerm is the index of that term, or -1.
	costTerm int
	runs     int
}

// scout is nil where the cost plays no part or is to be high, and for a vast order.
func (o *order) scout() mip.Scout {
	const largestTable = 4_000_000
	if len(o.loose)*len(o.task.Coupons) > largestTable || o.maximizes(model.TermCost) || !o.wantsCoupons() && o.task.Budget.Min == nil {
		return nil
	}
	var a *annealer
	return func(e mip.Errand) ([]mip.Term, int) {
		if a == nil {
			a = &annealer{trolley: newTrolley(o), random: rand.New(rand.NewPCG(1, 1)), options: make([][]int32, len(o.classes))}
			a.costTerm = slices.IndexFunc(o.terms, func(t model.Term) bool { return t.Name == model.TermCost })
		}
		return a.run(e)
	}
}

// maxUnits is the most that a cart worth annealing has.
const maxUnits = 200

// begin takes the errand's cart, with other units in place of those that are ruled out.
func (a *annealer) begin(e mip.Errand) bool {
	a.reset(e.Start)
	a.listOptions(e)
	a.spare = a.spare[:0]
	for k, c := range a.classes {
		count := e.Start[c.count]
		if int64(len(a.units))+count > maxUnits || count > 0 && len(a.options[k]) == 0 {
			return false
		}
		if a.spare = append(a.spare, 0); a.task.Extras && len(c.needs) <= 1 {
			a.spare[k] = max(0, count-a.wanted[c.products[0]])
		}
		for _, p := range a.options[k] {
			for n := min(e.Start[a.loose[p]], a.limit[p]); n > 0 && count > 0; n, count = n-1, count-1 {
				a.push(p)
			}
		}
		for _, p := range a.options[k] {
			for ; count > 0 && a.count[p] < a.limit[p]; count-- {
				a.push(p)
			}
		}
	}
	return len(a.units) > 0
}

// listOptions keeps to the start's side of the rules that the trolley does not know: exclusive products, and stores.
func (a *annealer) listOptions(e mip.Errand) {
	visited := a.storesFor(e)
	a.any, a.limit = a.any[:0], append(a.limit[:0], make([]int64, len(a.loose))...)
	for k := range a.options {
		a.options[k] = a.options[k][:0]
	}
	for _, p := range a.byPrice {
		v, held := a.loose[p], a.held[p].At(e.Start)
		a.limit[p] = min(e.Most[v], a.most[p]-held+e.Start[v])
		if a.limit[p] > 0 && (held > 0 || !a.exclusive[p]) && visited[a.store[p]] {
			a.options[a.classOf[p]], a.any = append(a.options[a.classOf[p]], p), append(a.any, p)
		}
	}
}

// storesFor marks the stores to buy from: all or, where a term limits them, as many as it allows, the start's first.
func (a *annealer) storesFor(e mip.Errand) []bool {
	allowed := slices.Repeat([]bool{true}, len(a.subtotal))
	k := slices.IndexFunc(a.terms, func(t model.Term) bool { return t.Name == model.TermStores && t.Sense == model.Minimize })
	if k < 0 || k > e.Term || e.Best == nil {
		return allowed
	}
	units := make([]int64, len(allowed))
	for p, held := range a.held {
		units[a.store[p]] += held.At(e.Start)
	}
	order := a.random.Perm(len(units))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(units[j], units[i]) })
	for _, store := range order[min(len(order), int(max(0, limitOf(e, k)))):] {
		allowed[store] = false
	}
	return allowed
}

// limitOf is the most that a better solution has of a term up to the errand's own.
func limitOf(e mip.Errand, term int) int64 {
	if term == e.Term {
		return e.Best[term] - 1
	}
	return e.Best[term]
}

// run cools from a random heat: a low one keeps the start's coupons, and a high one forgets them.
func (a *annealer) run(e mip.Errand) (values []mip.Term, steps int) {
	steps = len(a.loose)/20 + 1
	if !a.begin(e) {
		return nil, steps
	}
	most, enough := a.ceilingCost, a.ceilingCost
	if k := a.costTerm; k >= 0 && k <= e.Term {
		if e.Best != nil {
			most = limitOf(e, k)
		}
		if enough = most; k == e.Term {
			enough = e.Bound
		}
	}
	usual := float64(a.goods)/float64(len(a.units)) + 1
	heat, cold := usual*leastHeat*math.Pow(heatRange, a.random.Float64()), usual*lastHeat
	a.runs++
	allMoves, _ := solver.Whole(min(mostMoves, firstMoves*float64(len(a.any))*(1+math.Sqrt(float64(a.runs))/2)), mostMoves)
	moves := int(allMoves) / stages
	cooling := math.Pow(cold/heat, 1.0/(stages-1))
	cost, short := a.measure(math.MaxInt64)
	now := cost + shortWeight*short
	for stage := 0; stage < stages; stage, heat = stage+1, heat*cooling {
		for range moves {
			undo, ok := a.move()
			if !ok {
				continue
			}
			uphill, _ := solver.Whole(heat*a.random.ExpFloat64(), int64(model.MaxTotal))
			allowed := now + uphill
			cost, short := a.measure(max(allowed, most))
			if short == 0 && cost <= most {
				if values, most = a.values(), cost-1; cost <= enough {
					return values, steps + (stage+1)*moves/movesPerStep
				}
			}
			if next := cost + shortWeight*short; next <= allowed {
				now = next
			} else {
				a.revert(undo)
			}
		}
	}
	return values, steps + stages*moves/movesPerStep
}

// Heats are shares of a unit's usual price. A run makes firstMoves for each product, and later ones more, up to some
// milliseconds' worth.
const (
	leastHeat, heatRange, lastHeat = 0.01, 20, 0.003
	stages                         = 16
	firstMoves, mostMoves          = 40, 200_000
	movesPerStep                   = 12
)

// shortWeight makes a cart that falls short of a threshold dearer than one that passes it by as much.
const shortWeight = 2

// undoing reverses a move: up to two units and two claims, each -1 for none.
type undoing struct {
	added, dropped, used, unused int32
}

func (a *annealer) revert(u undoing) {
	if u.added >= 0 {
		a.remove(len(a.units) - 1)
		a.spare[a.classOf[u.added]]--
	}
	if u.dropped >= 0 {
		a.push(u.dropped)
		a.spare[a.classOf[u.dropped]]++
	}
	if u.used >= 0 {
		a.use(u.used, -1)
	}
	if u.unused >= 0 {
		a.use(u.unused, 1)
	}
}

// move changes the cart, and is not ok if it has not.
func (a *annealer) move() (u undoing, ok bool) {
	u = undoing{-1, -1, -1, -1}
	bits := a.random.Uint64()
	pick := func(n int) int {
		i := int((bits & 0xffff) * uint64(n) >> 16)
		bits = bits>>16 | bits<<48
		return i
	}
	// Of 16 kinds, three change the coupons: one adds a use, one moves it, and one drops it. Two are for extras.
	slot, kind := pick(len(a.units)), pick(16)
	old := a.units[slot]
	if kind < 3 && len(a.claims) > 0 {
		if kind > 0 && len(a.active) > 0 {
			u.unused = a.active[pick(len(a.active))]
			a.use(u.unused, -1)
		}
		coupons := len(a.task.Coupons)
		if c := a.claimOf[int(old)*coupons+a.random.IntN(coupons)]; kind < 2 && c >= 0 && c != u.unused && a.mayUse(c) {
			a.use(c, 1)
			u.used = c
		}
		return u, u.used >= 0 || u.unused >= 0
	}
	options, isSpare := a.options[a.classOf[old]], a.spare[a.classOf[old]] > 0
	switch {
	case kind == 3 && isSpare && len(a.units) > 1:
		options = nil
	case kind == 4 && a.task.Extras && len(a.units) < maxUnits:
		options, old = a.any, -1
	case kind < 8 && isSpare:
		options = a.any
	}
	if n := len(options); n > 0 {
		if kind%2 == 1 { // half the time, the cheap ones are likelier
			n = 1 + pick(n)
		}
		if u.added = options[pick(n)]; u.added == old || a.count[u.added] >= a.limit[u.added] {
			return u, false
		}
	}
	if u.dropped = old; old >= 0 {
		a.remove(slot)
		a.spare[a.classOf[old]]--
	}
	if u.added >= 0 {
		a.push(u.added)
		a.spare[a.classOf[u.added]]++
	}
	return u, true
}
