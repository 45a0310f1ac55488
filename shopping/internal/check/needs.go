package check

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// serving is a way to give the cart's units to the needs.
type serving struct {
	*cart
	*sharing
	// served counts each need's units.
	served []int64
	// complete: every need is met, and no unit is left over that may not be.
	complete bool
	// distinct is the fault under that rule, if any.
	distinct string
	// doubts are the unknowns that alone keep a need from being met.
	doubts []string
}

// serve meets the needs if that can be done, and otherwise as far as it can.
func (c *cart) serve() *serving {
	s := c.serveFrom(c.candidates((*model.Need).Matches))
	if !s.complete {
		hoped := c.serveFrom(c.candidates((*model.Need).MayMatch))
		for n := range c.task.Needs {
			for l, units := range hoped.has[n] {
				if need, p := &c.task.Needs[n], c.lines[l].Product; hoped.complete && units > 0 && !need.Matches(p) {
					s.doubts = append(s.doubts, fmt.Sprintf("it is unknown whether %q meets need %q", p.ID, need.ID))
				}
			}
		}
	} else if c.task.Distinct {
		s.distinct = s.checkDistinct()
	}
	return s
}

func (c *cart) candidates(matches func(*model.Need, *model.Product) bool) [][]int {
	accepts := make([][]int, len(c.task.Needs))
	for n := range accepts {
		for l := range c.lines {
			if matches(&c.task.Needs[n], c.lines[l].Product) {
				accepts[n] = append(accepts[n], l)
			}
		}
	}
	return accepts
}

// serveFrom serves the required needs first. The optional ones then take what they can without harming those.
func (c *cart) serveFrom(accepts [][]int) *serving {
	units := make([]int64, len(c.lines))
	for l := range units {
		units[l] = c.lines[l].held
	}
	s := &serving{cart: c, sharing: newSharing(units, accepts), served: make([]int64, len(accepts)), complete: true}
	for _, optional := range []bool{false, true} {
		for n := range c.task.Needs {
			if need := &c.task.Needs[n]; need.Optional == optional {
				s.served[n] = s.give(n, int64(need.Units()))
				s.complete = s.complete && (optional || s.served[n] == int64(need.Units()))
			}
		}
	}
	s.complete = s.complete && (c.task.Extras || !slices.ContainsFunc(s.left, func(n int64) bool { return n > 0 }))
	return s
}

// checkDistinct looks for a complete serving in which no product serves two needs.
// Where one does, each need that accepts it is tried as its only one.
func (s *serving) checkDistinct() (fault string) {
	for l := range s.lines {
		var serves []int
		for n := range s.has {
			if s.has[n][l] > 0 {
				serves = append(serves, n)
			}
		}
		if len(serves) < 2 {
			continue
		}
		for owner := range s.accepts {
			if !slices.Contains(s.accepts[owner], l) {
				continue
			}
			if !s.goOn() {
				return cutShort
			}
			if other := s.serveFrom(s.reserved(l, owner)); other.complete {
				if fault := other.checkDistinct(); fault == "" || fault == cutShort {
					return fault
				}
			}
		}
		return fmt.Sprintf("%q would have to serve both %q and %q", s.lines[l].ID, s.task.Needs[serves[0]].ID, s.task.Needs[serves[1]].ID)
	}
	return ""
}

// reserved is what the needs accept once line l is the owner's alone.
func (s *serving) reserved(l, owner int) [][]int {
	accepts := slices.Clone(s.accepts)
	for n := range accepts {
		if n != owner {
			accepts[n] = slices.DeleteFunc(slices.Clone(accepts[n]), func(other int) bool { return other == l })
		}
	}
	return accepts
}

func (s *serving) record(in *model.Inspection) {
	for n := range s.task.Needs {
		need, fault := &s.task.Needs[n], ""
		if !need.Optional && s.served[n] < int64(need.Units()) {
			fault = fmt.Sprintf("it takes %d matching, and the cart has %d for it", need.Units(), s.served[n])
		}
		in.Record("needs."+need.ID, model.LayerLocal, fault)
	}
	if !s.task.Extras {
		var spare model.Faults
		for l, units := range s.left {
			if units > 0 {
				spare.Addf("no need is left for %d of %q", units, s.lines[l].ID)
			}
		}
		in.Record("extras", model.LayerLocal, spare.String())
	}
	if s.task.Distinct {
		if in.Record("distinct", model.LayerLocal, s.distinct); s.distinct == cutShort {
			reopen(in, len(in.Checks)-1)
		}
	}
}
