package search

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// narrowedSearch takes the steps that narrow.go lists.
type narrowedSearch struct {
	settings  narrowing
	catalogue *catalogue
	soft      []softRule
	outline   *outline
	meter     *solver.Meter
	// left are the products that a better cart than best may hold loose, and kinds has the same by their kinds.
	left  []int
	kinds []kind
	// best has no plan until one is found. Only its cart and values hold for the whole catalogue.
	best finding
	// floor has leading values that no cart comes before.
	floor []int64
}

func (s *narrowedSearch) run() (finding, error) {
	sketch := s.outline.solve(s.meter.Part(s.settings.outlineWork))
	if sketch.status == solver.Infeasible {
		return s.proved(), nil
	}
	s.floor = sketch.floor
	for _, size := range s.settings.cores {
		if sketch.targets == nil || s.meter.Stopped() {
			break
		}
		core := s.catalogue.core(s.kinds, sketch.targets, size)
		if len(core)*s.settings.coreShare > len(s.left) {
			break
		}
		found, err := s.search(core, s.meter.Part(s.settings.coreWork*int64(len(core))))
		if err != nil {
			return finding{}, err
		}
		if s.keepIfBetter(found) && (s.isOnFloor() || !s.ruleOut()) {
			return s.proved(), nil
		}
	}
	if s.best.plan == nil && !s.ruleOut() { // a budget rules products out by itself
		return s.proved(), nil
	}
	return s.finish()
}

// search looks among some products for a cart that may beat the best.
func (s *narrowedSearch) search(products []int, meter *solver.Meter) (finding, error) {
	if meter.Stopped() {
		return finding{}, nil
	}
	return searchCatalogue(s.catalogue.subset(products), s.soft, s.floor, s.limits(), meter)
}

func (s *narrowedSearch) keepIfBetter(found finding) bool {
	isBetter := found.plan != nil && (s.best.plan == nil || slices.Compare(found.solution.Values, s.best.solution.Values) < 0)
	if isBetter {
		s.best = found
	}
	return isBetter
}

// isOnFloor holds if no cart can beat the best. With no terms, none can.
func (s *narrowedSearch) isOnFloor() bool {
	return len(s.catalogue.terms) == 0 || slices.Equal(s.best.solution.Values, s.floor)
}

// limits are the most that a better cart than the best can have in its leading terms. It ties those in which the best
// lies on the floor, and is no worse in the next. If that is the last, it is better there.
func (s *narrowedSearch) limits() []int64 {
	if s.best.plan == nil {
		return nil
	}
	values := s.best.solution.Values
	last := len(values) - 1
	open := 0
	for open < min(last, len(s.floor)) && values[open] == s.floor[open] {
		open++
	}
	limits := slices.Clone(values[:open+1])
	if open == last {
		limits[open]--
	}
	return limits
}

// ruleOut keeps only the products that some best cart needs, if that is better than the best so far. It reports whether
// there can be a better cart at all.
func (s *narrowedSearch) ruleOut() bool {
	if !s.settings.dropDear(s.catalogue, s.outline, s.kinds, s.limits(), s.meter) {
		return false
	}
	if len(s.outline.catalogue.terms) == len(s.catalogue.terms) { // otherwise a kind's products may differ in a term
		s.catalogue.dropTwins(s.kinds)
	}
	s.left = productsOf(s.kinds)
	return true
}

// finish searches all the products that are left. What it proves of the better carts holds for the whole catalogue.
func (s *narrowedSearch) finish() (finding, error) {
	found, err := s.search(s.left, s.meter)
	if err != nil {
		return finding{}, err
	}
	s.keepIfBetter(found)
	switch found.solution.Status {
	case solver.Optimal, solver.Infeasible:
		return s.proved(), nil
	case solver.Bounded:
		if floor := floorOf(found.solution.Outcome); slices.Compare(floor, s.floor) > 0 {
			s.floor = floor
		}
	case solver.Unknown:
	}
	if s.best.plan == nil || len(s.floor) == 0 {
		return finding{}, nil
	}
	s.best.solution.Outcome = solver.Conclude(s.best.solution.Values, [][]int64{s.floor})
	return s.best, nil
}

// proved is the result once no cart can beat the best, or none exists.
func (s *narrowedSearch) proved() finding {
	s.best.solution.Outcome = solver.Conclude(s.best.solution.Values, nil)
	return s.best
}
