package search

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/solver/mip"
)

// maxListedExtras is how many extra units of a product are tried where nothing limits them. The ties are then endless,
// and this is more than anyone reads.
const maxListedExtras = 1000

// Ties yields every cart that is no worse in any term than some values, which are as Solve gives them. It reports
// whether it has come to the end.
//
// It makes none of the reductions that keep only some best cart: no coupons are merged, and none is left out for
// gaining nothing.
func Ties(stated *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	return tiesWith(defaultNarrowing, stated, values, meter, yield)
}

func tiesWith(narrowing narrowing, stated *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	task, soft := splitSoft(stated)
	c := &catalogue{task: task, terms: task.Objective, idleCoupons: true}
	c.read()
	holdsAllTies := true
	if isOpenEnded(task) {
		holdsAllTies = c.limitTies(values)
	}
	if c.checkSize() != nil {
		return false
	}
	o, err := newOrder(narrowing.forTies(c, soft, values, meter), soft)
	if err != nil {
		return false
	}
	o.holdTerms(values)
	guide := o.cost
	if len(o.objective) > 0 {
		guide = o.objective[0].sum
	}
	complete, err = o.program.Each(o.cartVars(), guide, meter, func(point []int64) bool { return yield(o.plan(point)) })
	return err == nil && complete && holdsAllTies
}

// cartVars lists the variables that tell one cart from another.
func (o *order) cartVars() (vars []mip.Var) {
	for p := range o.task.Products {
		for _, term := range slices.Concat(o.goods.loose(p), o.goods.mixed(p)) {
			vars = append(vars, term.Var)
		}
	}
	vars = append(vars, o.goods.bundles...)
	for _, r := range o.coupons.redemptions {
		vars = append(vars, r.times)
	}
	return vars
}

// limitTies bounds the extra units by what a tie may cost. Where that leaves a product unlimited, it is cut to some,
// and the catalogue no longer holds all ties.
func (c *catalogue) limitTies(values []int64) (holdsAll bool) {
	cost := math.Inf(1)
	if most := c.task.Budget.Max; most != nil {
		cost = float64(*most)
	}
	if k := slices.IndexFunc(c.terms, isLeastCost); k >= 0 {
		cost = float64(values[k] / int64(model.Cent.Number()))
	}
	c.limitGoods(cost)
	holdsAll = true
	for p, most := range c.mostUnits {
		if most == unlimited {
			c.mostUnits[p] = c.neededUnits(p) + c.sales[p].tiers[0].least + maxListedExtras - 1
			holdsAll = false
		}
	}
	return holdsAll
}
