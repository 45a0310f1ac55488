package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// assignment is a way to give the cart's units to the needs.
type assignment struct {
	// flow has the holdings as its supplies, and the needs as its takers.
	flow *flow
	// served counts each need's units.
	served []int64
	// complete is set if every need is met, and no unit is left over that may not be.
	complete bool
}

// assign meets the needs if that can be done, and otherwise as far as it can.
func (c *cart) assign() *assignment { return c.assignFrom(c.candidates((*model.Need).Matches)) }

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

// assignFrom serves the required needs first. The optional ones then take what they can without harming those.
func (c *cart) assignFrom(accepts [][]int) *assignment {
	units := make([]int64, len(c.holdings))
	for h := range units {
		units[h] = c.holdings[h].units
	}
	a := &assignment{flow: newFlow(units, accepts), served: make([]int64, len(accepts)), complete: true}
	for n := range c.task.Needs {
		need := &c.task.Needs[n]
		if need.Optional {
			continue
		}
		a.served[n] = a.flow.give(n, int64(need.Units()))
		if a.served[n] < int64(need.Units()) {
			a.complete = false
		}
	}
	for n := range c.task.Needs {
		need := &c.task.Needs[n]
		if need.Optional {
			a.served[n] = a.flow.give(n, int64(need.Units()))
		}
	}
	hasExtras := slices.ContainsFunc(a.flow.left, func(units int64) bool { return units > 0 })
	if hasExtras && !c.task.Extras {
		a.complete = false
	}
	return a
}

// checkUnknownMatches finds the unknowns that alone keep the needs from being met.
func (c *cart) checkUnknownMatches(faults *model.Faults) {
	atBest := c.assignFrom(c.candidates((*model.Need).MayMatch))
	if !atBest.complete {
		return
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
}

// checkNeeds records the check of each need, and then extras and distinct.
func (c *cart) checkNeeds(in *model.Inspection, a *assignment) {
	for n := range c.task.Needs {
		in.RecordFaults("needs."+c.task.Needs[n].ID, model.LayerLocal, c.checkNeed(a, n))
	}
	if !c.task.Extras {
		in.RecordFaults("extras", model.LayerLocal, c.checkExtras(a))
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
	in.RecordFaults("distinct", model.LayerLocal, faults)
}

func (c *cart) checkNeed(a *assignment, n int) (faults model.Faults) {
	need := &c.task.Needs[n]
	wanted := int64(need.Units())
	if need.Optional || a.served[n] >= wanted {
		return faults
	}
	var serving []string
	for h, units := range a.flow.has[n] {
		if units > 0 {
			serving = append(serving, c.holdings[h].product.ID)
		}
	}
	faults.Add(model.Fault{Code: fault.NeedUnmet, Lines: c.productLines(serving...), Need: need.ID, Count: fault.AtLeast(a.served[n], wanted)})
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
		other := c.assignFrom(reserved(a.flow.accepts, h, owner))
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
