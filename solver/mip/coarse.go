package mip

import "slices"

const (
	// A term is coarse if it has at most maxCoarseValues, and another is finer if it has finerBy times as many.
	maxCoarseValues = 64
	finerBy         = 16
)

// finerTerm finds an earlier term, such as a cost, that tells solutions apart far better than a coarse one does.
func (s *search) finerTerm(term int) (finer int, found bool) {
	own := s.valueCount(term)
	if own > maxCoarseValues {
		return 0, false
	}
	for earlier := term - 1; earlier >= 0; earlier-- {
		if s.valueCount(earlier) >= finerBy*own {
			return earlier, true
		}
	}
	return 0, false
}

// valueCount is about how many a term can take.
func (s *search) valueCount(term int) float64 {
	return 1 + s.program.newRow(s.terms[term], -infinity, infinity).magnitude
}

// improveAmongTies settles a coarse term by asking, again and again, for a solution that beats the best in it and ties
// in the finer one. The LP then minimises the finer term, whose reduced costs rule out most variables. With the coarse
// term as its objective, it would see no difference between them.
func (s *search) improveAmongTies(term, finer int) (bound int64, complete bool) {
	p := s.program
	for {
		last := len(p.rows)
		p.AtMost(s.terms[term], s.best.values[term]-1)
		t := s.newTree(goal{term: term, objective: finer})
		_, complete = t.run()
		p.rows = slices.Delete(p.rows, last, last+1)
		if t.incumbent.best.values[term] == s.best.values[term] {
			least := -p.Most(Sum{}.Plus(-1, s.terms[term]))
			return least, complete
		}
		s.best = t.incumbent.best
	}
}
