package search

import (
	"encoding/binary"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver/mip"
)

// class is a set of products whose units serve the same needs. Only its count matters to the needs. That breaks a
// symmetry: the program does not say which unit serves which need, and holds no two solutions for one cart.
type class struct {
	products []int
	needs    []int
	// failedTests lists the soft rules that its units break by serving.
	failedTests []int
	// count is the units of its lots.
	count mip.Var
	// hasChoice is set if its units could serve in more than one way. They then have the same amounts for each need.
	hasChoice bool
	// servesOneNeed marks a single product that, under distinct, has to choose which need its units serve.
	servesOneNeed bool
}

// indexKey makes a list of indexes into a key for a map.
type indexKey []byte

func (k indexKey) with(index int) indexKey { return binary.AppendUvarint(k, uint64(index)) }

func (k indexKey) withAmount(amount int64) indexKey { return binary.AppendVarint(k, amount) }

// addNeeds has the units serve the needs, and tells each soft rule which units it is about.
func (g *goods) addNeeds(soft []softRule) {
	task := g.catalogue.task
	g.findClasses(soft)
	serving := make([]mip.Sum, len(task.Needs))
	// elastic has the part of serving that takes nothing of a max.
	elastic := make([]mip.Sum, len(task.Needs))
	includesExtras := make([]bool, len(task.Needs))
	for i := range g.classes {
		class := &g.classes[i]
		units := g.addCount(class)
		if len(class.needs) == 1 && !class.hasChoice { // it needs no variable for a share
			k := class.needs[0]
			serving[k] = append(serving[k], g.amountOf(k, class, units)...)
			elastic[k] = append(elastic[k], g.elasticAmountOf(k, class)...)
			includesExtras[k] = task.Extras
			continue
		}
		for j, share := range g.addShares(class, units) {
			k, term := class.needs[j], mip.Term{Var: share, Coef: 1}
			amount := mip.Term{Var: share, Coef: g.catalogue.amount(k, class.products[0])}
			serving[k] = append(serving[k], amount)
			if g.catalogue.isElastic(k, class.products[0]) {
				elastic[k] = append(elastic[k], amount)
			}
			for _, failed := range class.failedTests {
				if rule := &soft[failed]; rule.need == k {
					rule.units = append(rule.units, term)
				}
			}
		}
	}
	for i := range soft {
		if rule := &soft[i]; rule.test == nil {
			rule.units = serving[rule.need]
		}
	}
	for k, units := range serving {
		need := &task.Needs[k]
		wanted := quantityOf(need)
		if need.Optional {
			wanted.least = 0
		}
		switch {
		case includesExtras[k] || wanted.most == unlimited:
			g.program.AtLeast(units, wanted.least)
		case elastic[k] != nil:
			g.program.AtLeast(units, wanted.least)
			g.program.AtMost(units.Plus(-1, elastic[k]), wanted.most)
		default:
			g.program.Between(units, wanted.least, wanted.most)
		}
	}
}

// amountOf is what all the units of a class count toward a need.
func (g *goods) amountOf(need int, class *class, units mip.Sum) (sum mip.Sum) {
	if g.catalogue.task.Needs[need].Measure == "" {
		return units
	}
	for _, p := range class.products {
		sum = append(sum, scaled(g.catalogue.amount(need, p), g.held[p])...)
	}
	return sum
}

// elasticAmountOf is the part of that from the measures at their best.
func (g *goods) elasticAmountOf(need int, class *class) (sum mip.Sum) {
	for _, p := range class.products {
		if g.catalogue.isElastic(need, p) {
			sum = append(sum, scaled(g.catalogue.amount(need, p), g.held[p])...)
		}
	}
	return sum
}

// mustLeaveOut holds if it matters which units are the extras: some choice of them must measure within a need's range.
func mustLeaveOut(task *model.Task, need int) bool {
	return task.Extras && task.Needs[need].Measure != "" && quantityOf(&task.Needs[need]).most != unlimited
}

// findClasses sorts the products by the needs that they serve and the soft tests that they fail.
func (g *goods) findClasses(soft []softRule) {
	c := g.catalogue
	g.classOf = make([]int, len(c.serves))
	classByKey := map[string]int{}
	var key indexKey
	for p, needs := range c.serves {
		if !g.canBuy(p) {
			continue
		}
		failed := failedTests(soft, &c.task.Products[p], needs)
		hasChoice := len(needs) > 1 || failed != nil || len(needs) == 1 && mustLeaveOut(c.task, needs[0])
		key = c.appendNeeds(key[:0], p, hasChoice)
		for _, rule := range failed {
			key = key.with(len(c.task.Needs) + rule)
		}
		servesOneNeed := c.task.Distinct && len(needs) > 1 && c.mostUnits[p] > 1
		i, known := classByKey[string(key)]
		if servesOneNeed || !known {
			i = len(g.classes)
			g.classes = append(g.classes, class{needs: needs, failedTests: failed, hasChoice: hasChoice, servesOneNeed: servesOneNeed})
			if !servesOneNeed {
				classByKey[string(key)] = i
			}
		}
		g.classes[i].products = append(g.classes[i].products, p)
		g.classOf[p] = i
	}
}

// addCount makes a class's count, and returns all its units, the bundled ones too.
func (g *goods) addCount(class *class) mip.Sum {
	var members []mip.Var
	var bundled mip.Sum
	var most int64
	for _, p := range class.products {
		for _, own := range g.lots[p] {
			members = append(members, own.v)
		}
		bundled = append(bundled, g.bundled(p)...)
		most = max(most, g.catalogue.wanted[p])
	}
	if g.catalogue.task.Extras {
		most = unlimited
	}
	class.count = g.program.Group(members, most)
	return append(bundled, mip.Term{Var: class.count, Coef: 1})
}

// addShares divides a class's units among its needs, and returns how many serve each. Only extras may be left over.
func (g *goods) addShares(class *class, units mip.Sum) (shares []mip.Var) {
	task, program := g.catalogue.task, g.program
	for _, k := range class.needs {
		most := min(g.catalogue.mostServing(k, class.products[0]), program.Most(units))
		share := program.NewVar(most, mip.Derived)
		program.Gate(share)
		shares = append(shares, share)
	}
	leftOver := units.Plus(-1, mip.Total(shares))
	if task.Extras {
		program.AtLeast(leftOver, 0)
	} else {
		program.Equal(leftOver, 0)
	}
	if class.servesOneNeed {
		program.atMostOne(shares)
	}
	return shares
}

// addExclusive lets the cart hold one product at most of each exclusive list.
func (g *goods) addExclusive() {
	rules := g.catalogue.task.Exclusive
	if len(rules) == 0 {
		return
	}
	index := g.catalogue.productIndex()
	isBought := map[int]mip.Var{}
	for _, rule := range rules {
		var products []int
		variables := 0
		listed := map[int]bool{}
		for _, id := range rule.Products {
			if p := index[id]; !listed[p] && g.canBuy(p) {
				listed[p] = true
				products = append(products, p)
				variables += len(g.held[p])
			}
		}
		if variables <= maxPairwise {
			g.excludePairs(products)
			continue
		}
		var bought mip.Sum
		for _, p := range products {
			if _, made := isBought[p]; !made {
				isBought[p] = g.program.indicator(g.held[p], mip.Minor)
			}
			bought = append(bought, mip.Term{Var: isBought[p], Coef: 1})
		}
		g.program.AtMost(bought, 1)
	}
}

// maxPairwise is the most variables of a list that is stated pair by pair. The pairs grow with its square, so a longer
// one is a row.
const maxPairwise = 16

// excludePairs puts each way to hold one of the products in conflict with each way to hold another.
func (g *goods) excludePairs(products []int) {
	for k, p := range products {
		for _, other := range products[:k] {
			for _, own := range g.held[p] {
				for _, theirs := range g.held[other] {
					g.program.Exclude(own.Var, theirs.Var)
				}
			}
		}
	}
}
