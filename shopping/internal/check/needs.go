package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// assignment is a way to give the cart's units to the needs.
type assignment struct {
	// flow has the holdings as its supplies, and the needs as its takers.
	flow *flow
	// complete is set if every need is met, and no unit is left over that may not be.
	complete bool
	// stopped is set if a limit cut the search short. The rest then means nothing.
	stopped bool
}

// demand is what a need takes: so many units or, where it has a measure, so many millionths of that.
type demand struct{ least, most int64 }

// noMost is the most of a need without a max.
const noMost = math.MaxInt64

func demandOf(need *model.Need) demand {
	wanted, unit := need.Wanted(), model.One
	if need.Measure != "" {
		unit = 1
	}
	d := demand{most: noMost}
	if !need.Optional {
		d.least = int64(wanted.Min / unit)
	}
	if wanted.Max != nil {
		d.most = int64(*wanted.Max / unit)
	}
	return d
}

// amountOf is what a unit that serves a need counts toward its demand. One of unknown measure is taken at its best.
func amountOf(need *model.Need, product *model.Product) int64 {
	if need.Measure == "" {
		return 1
	}
	wanted := need.Wanted()
	return int64(cmp.Or(need.AmountOf(product), wanted.Min, *cmp.Or(wanted.Max, new(model.One))))
}

// isElastic holds for a unit that serves a need with an unknown measure. It meets the least, and takes nothing of the most.
func isElastic(need *model.Need, product *model.Product) bool {
	if need.Measure == "" {
		return false
	}
	stated, _ := product.Measure(need.Measure)
	return stated == 0
}

// assign meets the needs if that can be done, and otherwise as far as it can.
func (c *cart) assign() *assignment {
	return c.assignFrom(c.candidates((*model.Need).Matches), (*sharing).comeClose)
}

// candidates lists the holdings that match each need.
func (c *cart) candidates(matches func(*model.Need, *model.Product) bool) [][]int {
	accepts := make([][]int, len(c.task.Needs))
	for n := range accepts {
		for h := range c.holdings {
			if matches(&c.task.Needs[n], c.holdings[h].product) {
				accepts[n] = append(accepts[n], h)
			}
		}
	}
	return accepts
}

// completeFrom is for a caller who has no use for an assignment that is not complete.
func (c *cart) completeFrom(accepts [][]int) *assignment {
	return c.assignFrom(accepts, func(*sharing) {})
}

// assignFrom searches among the needs that a measure bears on, and falls back on something where they cannot all be
// served. For the others it is a flow: each gets its least, and then takes what it can without harming the rest.
func (c *cart) assignFrom(accepts [][]int, fallBack func(*sharing)) *assignment {
	units := make([]int64, len(c.holdings))
	for h := range units {
		units[h] = c.holdings[h].units
	}
	a := &assignment{flow: newFlow(units, accepts), complete: true}
	searched := make([]bool, len(accepts))
	for n := range c.task.Needs {
		if c.task.Needs[n].Measure == "" || searched[n] {
			continue
		}
		s := c.newSharing(a.flow, rivalsOf(n, accepts, searched))
		if !s.search(c.task.Extras) {
			a.complete = false
			fallBack(s)
		}
		a.stopped = a.stopped || s.stopped
	}
	served := make([]int64, len(accepts))
	for n := range c.task.Needs {
		if least := demandOf(&c.task.Needs[n]).least; !searched[n] {
			served[n] = a.flow.give(n, least)
			a.complete = a.complete && served[n] == least
		}
	}
	for n := range c.task.Needs {
		if !searched[n] {
			a.flow.give(n, demandOf(&c.task.Needs[n]).most-served[n])
		}
	}
	hasExtras := slices.ContainsFunc(a.flow.left, func(units int64) bool { return units > 0 })
	if hasExtras && !c.task.Extras {
		a.complete = false
	}
	return a
}

// rivalsOf lists, in order, a need and all that compete with it for a holding, or with one that does. It marks them.
func rivalsOf(need int, accepts [][]int, marked []bool) []int {
	rivals := []int{need}
	marked[need] = true
	for k := 0; k < len(rivals); k++ {
		isWanted := func(h int) bool {
			_, found := slices.BinarySearch(accepts[rivals[k]], h)
			return found
		}
		for other := range accepts {
			if !marked[other] && slices.ContainsFunc(accepts[other], isWanted) {
				marked[other] = true
				rivals = append(rivals, other)
			}
		}
	}
	slices.Sort(rivals)
	return rivals
}

// checkUnknownMatches finds the unknowns that alone keep the needs from being met, as they are not in an assignment.
func (c *cart) checkUnknownMatches(faults *model.Faults, assigned *assignment) (decided bool) {
	accepts := c.candidates((*model.Need).MayMatch)
	if slices.EqualFunc(accepts, assigned.flow.accepts, slices.Equal) {
		return true
	}
	atBest := c.completeFrom(accepts)
	if assigned.stopped || atBest.stopped {
		return false
	}
	if !atBest.complete {
		return true
	}
	for n := range c.task.Needs {
		need := &c.task.Needs[n]
		for h, units := range atBest.flow.has[n] {
			product := c.holdings[h].product
			if units > 0 && !need.Matches(product) {
				faults.Add(model.Fault{Code: fault.UnknownMatch, Lines: c.productLines(product.ID), Need: need.ID, Product: product.ID})
			}
		}
	}
	return true
}

// checkNeeds records the check of each need, and then extras and distinct.
func (c *cart) checkNeeds(in *model.Inspection, a *assignment) {
	record := func(id string, faults model.Faults) {
		if a.stopped {
			in.LeaveOpen(id, model.LayerLocal)
		} else {
			in.RecordFaults(id, model.LayerLocal, faults)
		}
	}
	for n := range c.task.Needs {
		record("needs."+c.task.Needs[n].ID, c.checkNeed(a, n))
	}
	if !c.task.Extras {
		record("extras", c.checkExtras(a))
	}
	if !c.task.Distinct {
		return
	}
	var faults model.Faults
	if a.complete { // any other cart has failed already, at a need or at extras
		shared, decided := c.checkDistinct(a)
		if !decided {
			in.LeaveOpen("distinct", model.LayerLocal)
			return
		}
		if shared != nil {
			shared.Lines = c.productLines(shared.Product)
			faults.Add(*shared)
		}
	}
	record("distinct", faults)
}

func (c *cart) checkNeed(a *assignment, n int) (faults model.Faults) {
	need := &c.task.Needs[n]
	least := demandOf(need).least
	var served int64
	var serving []string
	for h, units := range a.flow.has[n] {
		if units > 0 {
			served += worth(units, amountOf(need, c.holdings[h].product), least-served)
			serving = append(serving, c.holdings[h].product.ID)
		}
	}
	if served >= least {
		return faults
	}
	f := model.Fault{Code: fault.NeedUnmet, Lines: c.productLines(serving...), Need: need.ID, Field: need.Measure}
	if need.Measure == "" {
		f.Count = fault.AtLeast(served, least)
	} else {
		f.Value = &fault.Measure[model.Number]{Found: model.Number(served), Min: new(model.Number(least)), Max: need.Wanted().Max}
	}
	faults.Add(f)
	return faults
}

func (c *cart) checkExtras(a *assignment) (faults model.Faults) {
	for h, units := range a.flow.left {
		if units > 0 {
			id := c.holdings[h].product.ID
			faults.Add(model.Fault{Code: fault.ExtraUnits, Lines: c.productLines(id), Product: id, Count: fault.AtMost(units, 0)})
		}
	}
	return faults
}

// checkDistinct looks for a complete assignment in which no product serves two needs, and gives a fault if there is
// none. Where a product does, each need that accepts it is tried as its only one.
func (c *cart) checkDistinct(a *assignment) (shared *model.Fault, decided bool) {
	h, needs := a.firstShared()
	if needs == nil {
		return nil, true
	}
	for owner, accepted := range a.flow.accepts {
		if !slices.Contains(accepted, h) {
			continue
		}
		if !c.goOn() {
			return nil, false
		}
		other := c.completeFrom(reserved(a.flow.accepts, h, owner))
		if other.stopped {
			return nil, false
		}
		if !other.complete {
			continue
		}
		shared, decided = c.checkDistinct(other)
		if shared == nil {
			return nil, decided
		}
	}
	first := c.task.Needs[needs[0]].ID
	second := c.task.Needs[needs[1]].ID
	return &model.Fault{Code: fault.SharedProduct, Product: c.holdings[h].product.ID, Need: first, Others: []string{second}}, true
}

// firstShared finds a holding that serves several needs. Without one, needs is nil.
func (a *assignment) firstShared() (holding int, needs []int) {
	for h := range a.flow.left {
		needs = needs[:0]
		for n, has := range a.flow.has {
			if has[h] > 0 {
				needs = append(needs, n)
			}
		}
		if len(needs) > 1 {
			return h, needs
		}
	}
	return 0, nil
}

// reserved is what the needs accept once a holding is the owner's alone.
func reserved(accepts [][]int, holding, owner int) [][]int {
	accepts = slices.Clone(accepts)
	for n := range accepts {
		if n != owner {
			accepts[n] = slices.DeleteFunc(slices.Clone(accepts[n]), func(h int) bool { return h == holding })
		}
	}
	return accepts
}
