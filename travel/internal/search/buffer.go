package search

const (
	// maxBuffer is a whole day, in minutes. It is the buffer of a plan without rides.
	maxBuffer = 1440
	// bufferLeap is the first buffer tried. Most are small, so the tries about double from here before they bisect.
	bufferLeap = 16
)

// maximizeBuffer settles the term buffer by bisection: a plan has a buffer of b minutes exactly if it fits with every
// leg that much longer. The term's values are negated minutes.
func (s *search) maximizeBuffer(term int) (bound int64, complete bool) {
	if s.goal.Incumbent == nil {
		found, decided := s.findPlanWithBuffer(term, 0)
		if !found {
			return -maxBuffer, decided
		}
	}
	fits, tooMuch := int64(0), int64(maxBuffer+1)
	problemThatFits := s.problem
	for tooMuch-fits > 1 {
		middle := fits + (tooMuch-fits)/2
		buffer := min(middle, 2*fits+bufferLeap)
		found, decided := s.findPlanWithBuffer(term, buffer)
		switch {
		case !decided:
			return -(tooMuch - 1), false
		case found:
			fits = buffer
			problemThatFits = s.problem
		default:
			tooMuch = buffer
		}
	}
	s.setProblem(problemThatFits) // the later terms keep the buffer
	return 0, true
}

// findPlanWithBuffer looks for any plan that has some minutes of buffer, and ties the earlier terms.
func (s *search) findPlanWithBuffer(term int, minutes int64) (found, decided bool) {
	before := s.goal.Incumbent
	if !s.compile(minutes) {
		return false, false
	}
	s.goal.SetTerm(s.problem, term)
	result := s.widenBeam(untilFirstPlan)
	found = s.goal.Incumbent != before
	return found, found || result.complete
}
