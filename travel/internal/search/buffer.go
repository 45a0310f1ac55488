package search

// widenBuffer bisects: a plan has a buffer of b minutes exactly if it fits with every leg that much longer.
func (s *search) widenBuffer(term int) (bound int64, complete bool) {
	const day = 1440
	try := func(buffer int64) (found, decided bool) {
		before := s.best
		if !s.prepare(buffer) {
			return false, false
		}
		_, complete := s.improve(goal{term: term, any: true})
		return s.best != before, complete || s.best != before
	}
	if s.best == nil {
		if found, decided := try(0); !found {
			return -day, decided
		}
	}
	fits, tooMuch, fitting := int64(0), int64(day+1), s.reach
	for tooMuch-fits > 1 {
		buffer := min(fits+(tooMuch-fits)/2, 2*fits+16)
		switch found, decided := try(buffer); {
		case !decided:
			return 1 - tooMuch, false
		case found:
			fits, fitting = buffer, s.reach
		default:
			tooMuch = buffer
		}
	}
	s.reach, s.relaxations = fitting, make([]*relaxation, s.terms) // the later terms keep the buffer
	return 0, true
}
