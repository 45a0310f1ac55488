package search

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping/internal/check"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/testdata/brute"
)

// never leaves every catalogue whole.
var never = narrowing{leastProducts: unlimited}

// eager narrows a catalogue however small, with cores that often miss the best cart and searches that are cut short.
func eager(r brute.Rand) narrowing {
	return narrowing{
		leastPerKind: 1,
		mostKinds:    brute.Pick(r, 2, 3, 100, 100),
		cores:        []coreSize{{groups: r.IntN(2)}, {groups: 1, spares: r.IntN(2)}}[:brute.Pick(r, 0, 1, 2, 2, 2)],
		closeLooks:   brute.Pick(r, 0, 1, 100),
		outlineWork:  brute.Pick[int64](r, 2, 10_000, 10_000, 10_000),
		coreWork:     brute.Pick[int64](r, 1, 10_000, 10_000),
	}
}

// alikeProducts draws an order in which some products differ from another in price, stock, brand or store alone.
func alikeProducts(r brute.Rand, products int) *model.Task {
	task := brute.Shopping(r, products)
	if products <= 4 && r.Chance(25) {
		task = brute.Spilling(r, products)
	}
	for p := 1; p < products; p++ {
		if r.Chance(70) {
			other := task.Products[r.IntN(p)]
			task.Products[p].Attributes = other.Attributes
			task.Products[p].Price = brute.Pick(r, other.Price, task.Products[p].Price)
		}
	}
	if r.Chance(35) {
		addLaterTerm(r, task)
	}
	if products <= 5 {
		brute.Bind(r, task, brute.Best)
	}
	return task
}

// addLaterTerm has the cost come first, and then a field that tells alike products apart. Prices and fees are coarse, so
// that carts tie in cost, though not at the outline's floor.
func addLaterTerm(r brute.Rand, task *model.Task) {
	const grain = 10
	for p := range task.Products {
		product := &task.Products[p]
		product.Price = new(model.Money(grain * r.Between(1, 3)))
		product.Attributes = maps.Clone(product.Attributes)
		product.Attributes["size"] = (model.Number(r.IntN(4)) * model.One).Value()
	}
	task.Shipping = []model.Shipping{{Store: "north", Fee: new(model.Money(grain))}}
	task.Objective = []model.Term{
		{Sense: model.Minimize, Name: model.TermCost},
		{Sense: brute.Pick(r, model.Minimize, model.Maximize), Name: "sum:size"},
	}
}

// requireTrue holds a search's outcome against the best values, and has the checker see its cart.
func requireTrue(t *testing.T, task *model.Task, plan *model.Plan, outcome solver.Outcome, best []int64, feasible bool) {
	t.Helper()
	shown := brute.Shown{Value: task}
	switch outcome.Status {
	case solver.Unknown:
		require.Nil(t, plan)
		return
	case solver.Infeasible:
		require.False(t, feasible, "%v", shown)
		return
	case solver.Bounded, solver.Optimal:
	}
	proved := min(outcome.Proved, len(best))
	require.True(t, slices.Equal(best[:proved], outcome.Values[:proved]), "%v for %v in %v", outcome, best, shown)
	if task.Soft == nil {
		inspection := check.New(task).Inspect(plan, func() bool { return true })
		require.True(t, inspection.Holds(), "%v", shown)
		require.True(t, slices.Equal(best[:proved], brute.Signed(task.Objective, inspection.Values)[:proved]), "%v", shown)
	}
	if outcome.Status == solver.Bounded {
		require.LessOrEqual(t, outcome.Bound, best[outcome.Proved], "%v", shown)
	}
}

func TestNarrowingAgreesWithBruteForce(t *testing.T) {
	met := map[solver.Status]int{}
	for _, r := range brute.Seeds(brute.Scaled(4500)) {
		task := alikeProducts(r, r.Between(3, 5))
		values, feasible := brute.Best(task)
		var best []int64
		if feasible {
			best = brute.Signed(task.Objective, values)
		}
		for _, work := range []int64{0, int64(r.Between(1, 12))} {
			plan, solution, err := solveWith(eager(r), task, false, meter(work))
			require.NoError(t, err)
			requireTrue(t, task, plan, solution.Outcome, best, feasible)
			require.False(t, work == 0 && (solution.Status == solver.Unknown || solution.Status == solver.Bounded))
			met[solution.Status]++
		}
		plan, solution, err := solveWith(eager(r), task, true, meter(0))
		require.NoError(t, err)
		require.Equal(t, feasible, plan != nil, "%v", brute.Shown{Value: task})
		requireTrue(t, task, plan, solution.Outcome, nil, feasible)
	}
	for _, status := range []solver.Status{solver.Unknown, solver.Infeasible, solver.Bounded, solver.Optimal} {
		assert.Greater(t, met[status], brute.Enough(60), "status %d", status)
	}
}

// An outline has a product in doubt in the coupon's base, and must not hold a cart to a budget that is waived.
func TestNarrowingAgreesOnProductsInDoubt(t *testing.T) {
	plans := 0
	for _, r := range brute.Seeds(brute.Scaled(1500)) {
		stated := brute.Couponed(r)
		stated.Products[r.IntN(len(stated.Products))].Attributes["colour"] = model.Text("unknown")
		stated.Budget.Max = new(*stated.Budget.Max * model.Money(r.Between(2, 6)) / 4)
		stated.Budget.Min = brute.Pick(r, nil, stated.Budget.Max)
		stated.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
		task := stated.AtBest(func(model.Lack) bool { return true })
		best, feasible := brute.Best(task)
		plan, solution, err := solveWith(eager(r), task, false, meter(0))
		require.NoError(t, err)
		require.Equal(t, feasible, plan != nil, "%v", brute.Shown{Value: stated})
		if feasible {
			requireTrue(t, task, plan, solution.Outcome, brute.Signed(task.Objective, best), true)
			plans++
		}
	}
	assert.Greater(t, plans, brute.Enough(500))
}

// A core often holds the best cart, which would hide a wrong bound. So the outline is also tried by itself, with limits
// just at the optimum.
func TestOutlineAdmitsTheBestCart(t *testing.T) {
	onFloor, ruledOut, dearerBest := 0, 0, 0
	for _, r := range brute.Seeds(brute.Scaled(4500)) {
		task := alikeProducts(r, r.Between(3, 5))
		values, feasible := brute.Best(task)
		if !feasible || len(task.Objective) == 0 {
			continue
		}
		best, shown := brute.Signed(task.Objective, values), brute.Shown{Value: task}
		c, err := newCatalogue(task, task.Objective, nil)
		require.NoError(t, err)
		l := narrowing{leastPerKind: 1, mostKinds: 100}.outline(c, nil, len(c.buyable()))
		if l == nil {
			continue
		}
		floor := l.solve(meter(0)).floor
		require.NotEmpty(t, floor, "%v", shown)
		require.LessOrEqual(t, slices.Compare(floor, best), 0, "%v", shown)

		surcharge := l.mostSurcharge(everyKind, best, meter(0))
		var left []int
		for i, own := range l.kinds {
			left = append(left, c.within(own, min(surcharge, l.mostSurcharge(i, best, meter(0)))).products...)
		}
		found, err := searchCatalogue(c.subset(left), nil, floor, best, meter(0))
		require.NoError(t, err)
		require.Equal(t, best, found.solution.Values, "%v", shown)
		if slices.Equal(floor, best) {
			onFloor++
		}
		if len(left) < len(c.buyable()) {
			ruledOut++
		}
		if surcharge > 0 {
			dearerBest++
		}
	}
	assert.Greater(t, onFloor, brute.Enough(300))
	assert.Greater(t, ruledOut, brute.Enough(300))
	assert.Greater(t, dearerBest, brute.Enough(300))
}

// soften makes some needs and tests soft, with the penalty at any place among the terms.
func soften(r brute.Rand, task *model.Task) {
	task.Soft = map[model.ConditionID]model.Number{}
	for _, need := range task.Needs {
		conditions := []model.Condition{{Kind: model.OnNeed, Owner: need.ID}}
		for _, field := range slices.Sorted(maps.Keys(need.Where)) {
			conditions = append(conditions, model.Condition{Kind: model.OnWhere, Owner: need.ID, Part: field})
		}
		for _, condition := range conditions {
			if r.Chance(50) {
				task.Soft[condition.ID()] = model.Number(r.Between(1, 3)) * model.One
			}
		}
	}
	penalty := model.Term{Sense: model.Minimize, Name: model.TermPenalty}
	task.Objective = slices.Insert(task.Objective, r.IntN(len(task.Objective)+1), penalty)
}

// Brute force is too slow for kinds of many products, so there the search of the whole catalogue is the judge.
func TestNarrowingAgreesWithTheWholeSearch(t *testing.T) {
	compared, broken := 0, 0
	for _, r := range brute.Seeds(brute.Scaled(3600)) {
		task := alikeProducts(r, r.Between(6, 15))
		if r.Chance(50) {
			soften(r, task)
		}
		plan, whole, err := solveWith(never, task, false, meter(20_000))
		require.NoError(t, err)
		if whole.Status == solver.Unknown || whole.Status == solver.Bounded {
			continue
		}
		best := whole.Values
		if len(task.Objective) == 0 {
			best = nil
		}
		narrowedPlan, narrowed, err := solveWith(eager(r), task, false, meter(brute.Pick[int64](r, 30, 50_000, 50_000)))
		require.NoError(t, err)
		requireTrue(t, task, narrowedPlan, narrowed.Outcome, best, plan != nil)
		if narrowed.Status == solver.Optimal {
			compared++
			broken += min(1, len(narrowed.Broken))
		}
	}
	assert.Greater(t, compared, brute.Enough(1200))
	assert.Greater(t, broken, brute.Enough(120))
}

// Lamp i costs 10 and i cents, so only the lamp at 45 just reaches the coupon, and comes to 5.
func TestBigCatalogueFindsTheDearerProductThatReachesAThreshold(t *testing.T) {
	task := &model.Task{Objective: []model.Term{{Sense: model.Minimize, Name: model.TermCost}}}
	for i := range 5000 {
		task.Products = append(task.Products, model.Product{ID: fmt.Sprint("lamp", i), Price: new(model.Money(1000 + i))})
	}
	task.Needs = []model.Need{{ID: "lamp"}}
	task.Coupons = []model.Coupon{{ID: "big", Threshold: 4500, Amount: new(model.Money(4000))}}
	plan, solution, err := Solve(task, false, meter(1000))
	require.NoError(t, err)
	assert.Equal(t, solver.Optimal, solution.Status)
	assert.Equal(t, []int64{int64(5 * model.One)}, solution.Values)
	assert.Equal(t, []model.Item{{Product: "lamp3500", Quantity: 1}}, plan.Items)
}

// 10% off one brand leaves 190, which just reaches the cart's coupon. Off both brands as one, it would leave 180.
func TestOutlineMayTakeLessThanItsJoinedBrandsGive(t *testing.T) {
	task := &model.Task{Objective: []model.Term{{Sense: model.Minimize, Name: model.TermCost}}}
	task.Stacking = model.Sequential
	for _, brand := range []string{"oak", "elm"} {
		task.Products = append(task.Products, model.Product{ID: brand, Brand: brand, Price: new(model.Money(10_000)), Stock: model.Known(1)})
	}
	task.Needs = []model.Need{{ID: "chairs", Quantity: new(2)}}
	task.Coupons = []model.Coupon{
		{ID: "brand", Scope: model.ScopeBrand, Percent: new(10 * model.One)},
		{ID: "cart", Threshold: 19_000, Amount: new(model.Money(5000))},
	}
	c, err := newCatalogue(task, task.Objective, nil)
	require.NoError(t, err)
	l := narrowing{leastPerKind: 1, mostKinds: 1}.outline(c, nil, len(task.Products))
	assert.Equal(t, []int64{int64(140 * model.One)}, l.solve(meter(0)).floor)
}

func TestDroppingTwinsKeepsTheOptimum(t *testing.T) {
	thinned := 0
	for _, r := range brute.Seeds(brute.Scaled(12_000)) {
		task := alikeProducts(r, r.Between(3, 5))
		if r.Chance(75) {
			task.Bundles, task.Exclusive, task.Pricing = nil, nil, nil
		}
		c, err := newCatalogue(task, task.Objective, nil)
		require.NoError(t, err)
		kinds, _ := c.sortIntoKinds(nil, c.terms, len(task.Products))
		c.dropTwins(kinds)
		left := productsOf(kinds)
		if len(left) == len(c.buyable()) {
			continue
		}
		thinned++
		values, feasible := brute.Best(task)
		found, err := searchCatalogue(c.subset(left), nil, nil, nil, meter(0))
		require.NoError(t, err)
		require.Equal(t, feasible, found.plan != nil, "%v", brute.Shown{Value: task})
		if feasible {
			requireTrue(t, task, found.plan, found.solution.Outcome, brute.Signed(task.Objective, values), true)
		}
	}
	assert.Greater(t, thinned, brute.Enough(400))
}

func TestNarrowingKeepsEveryTie(t *testing.T) {
	withTies := 0
	for _, r := range brute.Seeds(brute.Scaled(3600)) {
		task := alikeProducts(r, r.Between(3, 5))
		values, feasible := brute.Best(task)
		if !feasible || len(task.Objective) == 0 {
			continue
		}
		list := func(narrowing narrowing) (carts []string, complete bool) {
			complete = tiesWith(narrowing, task, brute.Signed(task.Objective, values), meter(0), func(plan *model.Plan) bool {
				carts = append(carts, brute.Outline(task, plan))
				return len(carts) < 50
			})
			return carts, complete
		}
		all, complete := list(never)
		if !complete {
			continue
		}
		narrowed, complete := list(eager(r))
		require.True(t, complete, "%v", brute.Shown{Value: task})
		require.ElementsMatch(t, all, narrowed, "%v", brute.Shown{Value: task})
		withTies += min(1, len(all)-1)
	}
	assert.Greater(t, withTies, brute.Enough(300))
}

// Four lamps differ only in what one limit reads. The first could hold all the units, but the limit needs the last.
func TestALimitTellsTwinsApart(t *testing.T) {
	two := new(2 * model.One)
	for _, limit := range []model.Limit{{Sum: "size", Min: two}, {Distinct: "size", Min: two}, {Sum: "units", Per: "size", Max: new(model.One)}} {
		task := &model.Task{Limits: []model.Limit{limit}}
		task.Needs = []model.Need{{ID: "lamps", Quantity: new(2)}}
		for i, size := range []model.Number{0, 0, 0, model.One} {
			attributes := map[string]model.Value{"size": size.Value()}
			task.Products = append(task.Products, model.Product{ID: fmt.Sprint("lamp", i), Price: new(model.Money(10)), Attributes: attributes})
		}
		c, err := newCatalogue(task, nil, nil)
		require.NoError(t, err)
		kinds, _ := c.sortIntoKinds(nil, nil, 1)
		c.dropTwins(kinds)
		assert.Contains(t, productsOf(kinds), 3)
		assert.NotContains(t, productsOf(kinds), 2)
	}
}
