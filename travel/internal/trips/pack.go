package trips

import "github.com/planoracle/planoracle/travel/internal/trips/packing"

// guessSteps is for the local search of a packing. That is about what the exact search takes for a dozen activities.
const guessSteps = 6000

// pack reports whether it has settled if there is any plan, by asking only whether the required activities fit.
// The cheap tools come first.
func (s *search) pack() (settled bool) {
	problem := packing.New(s.trip, s.tools.Work)
	if problem == nil || !problem.IsFull() {
		return false
	}
	if problem.Overflows() {
		return true
	}
	guess := problem.Guess(guessSteps)
	if guess == nil {
		return problem.Solve(s.incumbent)
	}
	// Terms start from the duals that the tree finds on its way to a plan, so it is left to find one.
	return s.trip.Terms() == 0 && problem.Submit(guess, s.incumbent)
}
