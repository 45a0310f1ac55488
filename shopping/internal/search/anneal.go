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

const (
	// maxTableCells bounds products × coupons, and so the tables, to 16 MB.
	maxTableCells = 4_000_000
	// maxCartUnits is the most that a cart worth annealing has. Moves of one unit hardly change a larger one.
	maxCartUnits = 200

	// Temperatures are shares of a unit's mean price. A run starts at random from lowestStart, which keeps the start's
	// coupons, to startRange times that, which forgets them. It ends at finalTemperature, where few moves go uphill.
	lowestStart      = 0.01
	startRange       = 20
	finalTemperature = 0.003
	// The fine for a broken limit starts at firstFine times the temperature. It grows by fineGrowth after each stage
	// that ends with one.
	firstFine  = 2
	fineGrowth = 1.5
	// coolingStages is the number of temperatures, which fall by the same factor each time.
	coolingStages = 16
	// A run makes movesPerProduct, so that it tries each many times, and later runs make more. maxMoves keeps a run
	// to some milliseconds, as no limit is looked at within it.
	movesPerProduct = 40
	maxMoves        = 200_000
	// A step of the meter is about a microsecond: so many moves, or so many products in setting a run up.
	movesPerStep    = 12
	productsPerStep = 20
)

// annealer is the primal heuristic: simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) over carts. On large
// orders the tree finds good carts late, and with one in hand reduced-cost fixing rules most products out.
//
// It only suggests. Package mip checks each cart against the program, so the annealer may be blind to a rule, and its
// floats decide nothing. Its seed is fixed, so every search takes the same course.
type annealer struct {
	// order is only read.
	order  *order
	random *rand.Rand
	cart   cart
	moves  moveSet
	// costTerm is the index of that term, or noTerm.
	costTerm int
	runs     int
}

// localSearch gives the order's primal heuristic. It is nil where the cost plays no part or is to be high, and for a
// vast order.
func localSearch(o *order) mip.Scout {
	c := o.catalogue
	costMatters := c.wantsCoupons() || o.task.Budget.Min != nil
	if !costMatters || c.maximizes(model.TermCost) || len(o.task.Products)*len(o.task.Coupons) > maxTableCells {
		return nil
	}
	var a *annealer
	return func(errand mip.Errand) ([]mip.Term, int) {
		if a == nil { // most searches end before the first run
			a = newAnnealer(o)
		}
		return a.run(errand)
	}
}

func newAnnealer(o *order) *annealer {
	a := &annealer{
		order:    o,
		random:   rand.New(rand.NewPCG(1, 1)),
		cart:     newCart(newPriceTables(o), newGauges(o.catalogue)),
		costTerm: slices.IndexFunc(o.catalogue.terms, func(t model.Term) bool { return t.Name == model.TermCost }),
	}
	a.moves = moveSet{
		cart:    &a.cart,
		random:  a.random,
		classOf: o.goods.classOf,
		extras:  o.task.Extras,
		byClass: make([][]int32, len(o.goods.classes)),
		limit:   make([]int64, len(o.task.Products)),
		spare:   make([]int64, len(o.goods.classes)),
	}
	return a
}

// run cools once, and gives the cheapest cart that it has met which could beat the incumbent, or nil.
func (a *annealer) run(errand mip.Errand) (values []mip.Term, steps int) {
	steps = len(a.order.task.Products)/productsPerStep + 1
	floor := a.cart.tables.budgetMin
	aimsAtFloor := floor > 0 && (errand.Term != a.costTerm || errand.Bound <= floor)
	a.runs++
	if aimsAtFloor && a.runs%2 == 1 {
		errand.Start = a.randomStart(errand)
	}
	if !a.start(errand) {
		return nil, steps
	}
	most, goodEnough := a.costTargets(errand)
	temperature, cooling, movesPerStage := a.schedule()
	a.cart.fine = firstFine * temperature
	current := energy(a.cart.price(math.MaxInt64))
	for stage := range coolingStages {
		for range movesPerStage {
			made, ok := a.moves.makeRandom()
			if !ok {
				continue
			}
			// The Metropolis rule, with its chance drawn first, so that pricing can stop at what is acceptable.
			uphill, _ := solver.Whole(temperature*a.random.ExpFloat64(), maxTotal)
			acceptable := current + uphill
			cost, shortfall := a.cart.price(max(acceptable, most))
			isOfUse := shortfall == 0 && cost <= most
			if aimsAtFloor && !isOfUse && shortfall <= max(0, floor-cost) { // it reaches its coupons' thresholds
				if closed, ok := a.moves.closeGap(cost, most); ok {
					cost, shortfall = closed, 0
					acceptable = closed
					isOfUse = true
				}
			}
			if isOfUse {
				values = a.values(errand.Start)
				most = cost - 1
				if cost <= goodEnough {
					return values, steps + (stage+1)*movesPerStage/movesPerStep
				}
			}
			if next := energy(cost, shortfall); next <= acceptable {
				current = next
			} else {
				a.moves.undo(made)
			}
		}
		temperature *= cooling
		if a.cart.isFined() {
			a.cart.fine *= fineGrowth
			current = energy(a.cart.price(math.MaxInt64))
		}
	}
	return values, steps + coolingStages*movesPerStage/movesPerStep
}

// schedule draws a run's first temperature, and gives the factor from each stage to the next and the moves in each.
func (a *annealer) schedule() (temperature, cooling float64, movesPerStage int) {
	meanPrice := float64(a.cart.goods)/float64(len(a.cart.units)) + 1
	temperature = meanPrice * lowestStart * math.Pow(startRange, a.random.Float64())
	cooling = math.Pow(meanPrice*finalTemperature/temperature, 1.0/(coolingStages-1))
	growth := 1 + math.Sqrt(float64(a.runs))/2
	moves, _ := solver.Whole(min(maxMoves, movesPerProduct*float64(len(a.moves.all))*growth), maxMoves)
	return temperature, cooling, int(moves) / coolingStages
}

// costTargets gives the most that a cart of use may cost, and a cost at which there is no point in going on.
func (a *annealer) costTargets(errand mip.Errand) (most, goodEnough int64) {
	most = a.cart.tables.budgetMax
	if a.costTerm == noTerm || a.costTerm > errand.Term {
		return most, most
	}
	if errand.Best != nil {
		most = mostAllowed(errand, a.costTerm)
	}
	if a.costTerm == errand.Term {
		return most, errand.Bound
	}
	return most, most
}

// mostAllowed is the most that a better solution has of a term up to the one being improved.
func mostAllowed(errand mip.Errand, term int) int64 {
	if term == errand.Term {
		return errand.Best[term] - 1
	}
	return errand.Best[term]
}

// start fills the cart from the errand's point, and reports whether there is anything to anneal.
func (a *annealer) start(errand mip.Errand) bool {
	o, cart, point := a.order, &a.cart, errand.Start
	cart.empty()
	a.addBundles(point)
	for i, r := range o.coupons.redemptions {
		for range min(point[r.times], maxCartUnits) {
			if !cart.mayUse(int32(i)) {
				break
			}
			cart.changeUses(int32(i), 1)
		}
	}
	a.listCandidates(errand)
	for k := range o.goods.classes {
		if !a.fillClass(k, point) {
			return false
		}
	}
	return len(cart.units) > 0
}

// addBundles gives the cart a point's bundles and sets, which no move changes.
func (a *annealer) addBundles(point []int64) {
	goods, cart := a.order.goods, &a.cart
	for _, own := range goods.packs {
		cart.addBundles(cart.tables.store[own.product], own.price, point[own.v])
	}
	for p, lots := range goods.lots {
		for _, own := range lots[len(goods.loose(p)):] {
			cart.addBundles(cart.tables.store[p], own.price, point[own.v])
		}
		if bundled := goods.held[p][len(goods.loose(p)):].At(point); bundled > 0 {
			cart.gauges.change(int32(p), bundled)
		}
	}
}

// fillClass gives the cart a point's units of one class, with the cheapest others in place of those that are ruled out.
func (a *annealer) fillClass(k int, point []int64) bool {
	o, cart, moves := a.order, &a.cart, &a.moves
	class := &o.goods.classes[k]
	missing, candidates := point[class.count], moves.byClass[k]
	for _, p := range class.products {
		missing -= o.goods.mixed(p).At(point)
	}
	if int64(len(cart.units))+missing > maxCartUnits || (missing > 0 && len(candidates) == 0) {
		return false
	}
	moves.spare[k] = 0
	if o.task.Extras && len(class.needs) <= 1 {
		moves.spare[k] = max(0, missing-o.catalogue.neededUnits(class.products[0]))
	}
	fillUpTo := func(p int32, most int64) {
		for missing > 0 && cart.count[p] < most {
			cart.addUnit(p)
			missing--
		}
	}
	for _, p := range candidates {
		fillUpTo(p, min(o.goods.loose(int(p)).At(point), moves.limit[p]))
	}
	for _, p := range candidates {
		fillUpTo(p, moves.limit[p])
	}
	return true
}

// listCandidates tells the moves which products they may add. It keeps to the start's side of the rules that the cart
// does not know: exclusive products, and the number of stores.
func (a *annealer) listCandidates(errand mip.Errand) {
	o, tables, moves := a.order, &a.cart.tables, &a.moves
	isAllowed := a.allowedStores(errand)
	moves.clearCandidates()
	for _, p := range tables.byPrice {
		loose := o.goods.loose(int(p))
		held := o.goods.held[p].At(errand.Start)
		bundled := held - loose.At(errand.Start)
		moves.limit[p] = min(loose.At(errand.Most), o.catalogue.mostUnits[p]-bundled)
		mayClash := held == 0 && tables.isExclusive[p]
		if moves.limit[p] > 0 && !mayClash && isAllowed[tables.store[p]] {
			moves.addCandidate(p)
		}
	}
}

// allowedStores marks the stores to buy from: all or, where a term limits them, as many as it allows, those with the
// most of the start's units first.
func (a *annealer) allowedStores(errand mip.Errand) []bool {
	tables := &a.cart.tables
	allowed := slices.Repeat([]bool{true}, tables.stores)
	k := slices.IndexFunc(a.order.catalogue.terms, func(t model.Term) bool { return t.Name == model.TermStores && t.Sense == model.Minimize })
	if k == noTerm || k > errand.Term || errand.Best == nil {
		return allowed
	}
	units := make([]int64, tables.stores)
	for p, held := range a.order.goods.held {
		units[tables.store[p]] += held.At(errand.Start)
	}
	ranking := a.random.Perm(tables.stores)
	slices.SortStableFunc(ranking, func(i, j int) int { return cmp.Compare(units[j], units[i]) })
	for place, store := range ranking {
		allowed[store] = int64(place) < mostAllowed(errand, k)
	}
	return allowed
}

// values gives the program's variables for the cart as last priced. Its bundles are still those of the start.
func (a *annealer) values(start []int64) []mip.Term {
	o, cart := a.order, &a.cart
	values := make([]mip.Term, 0, len(o.goods.bundles)+len(cart.tables.byPrice)+len(cart.times))
	for _, v := range o.goods.bundles {
		values = append(values, mip.Term{Var: v, Coef: start[v]})
	}
	for p := range o.goods.lots {
		for _, term := range o.goods.mixed(p) {
			values = append(values, mip.Term{Var: term.Var, Coef: start[term.Var]})
		}
	}
	for _, p := range cart.tables.byPrice {
		for k, own := range o.catalogue.sales[p].tiers {
			value := mip.Term{Var: o.goods.lots[p][k].v}
			if own.allows(cart.count[p]) {
				value.Coef = cart.count[p]
			}
			values = append(values, value)
		}
	}
	for i, r := range o.coupons.redemptions {
		values = append(values, mip.Term{Var: r.times, Coef: cart.times[i]})
		// Where some discount may be unused, the program cannot raise the discounts by itself.
		if cart.tables.maySpill && cart.times[i] > 0 && !isFlat(r.coupon) {
			values = append(values, mip.Term{Var: r.discount[0].Var, Coef: cart.discount[i] / r.discount[0].Coef})
		}
	}
	return values
}
