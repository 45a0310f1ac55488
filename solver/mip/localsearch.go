package mip

// Scout is a primal heuristic of the caller's, such as local search. It looks for good solutions from a start that
// need not be one. It gives the steps that it took, and nil or values for the variables that decide a solution, each
// as a Term's Coef. The search completes the values and checks them, so a Scout can do no harm.
type Scout func(Errand) (values []Term, steps int)

// Errand is the input to one run of a Scout. It may not keep the slices.
type Errand struct {
	// Start has whole values, and Most the highest that each variable has in any better solution.
	Start, Most []int64
	// Term is the one being improved, and Bound the least that it can be. Best has the best solution's terms, or is nil.
	Term  int
	Bound int64
	Best  []int64
}

const (
	// localSearchShare lets the Scout take one step for every so many of the tree's.
	localSearchShare = 6
	// localSearchPatience is the number of recent failures at which that share is halved.
	localSearchPatience = 5
	// One run in incumbentStartEvery starts from the incumbent. The others start from the LP, which brings new decisions.
	incumbentStartEvery = 3
)

// localSearch decides when the Scout runs, and from where. The LP sees no difference between many sets of decisions at
// one bound, and few of them have a solution at it; local search tries hundreds of points in the time of one node.
type localSearch struct {
	// search may be nil.
	search Scout
	// startAfter is the tree's steps before the first run, and steps those of all runs.
	startAfter, steps int
	// failures counts the recent runs that found nothing.
	runs, failures int
	// lastBound is the tree's after the last run.
	lastBound int64
	// lpStart is the LP's last point with whole decisions, rounded.
	lpStart []int64
}

// isDueAtFloor gives it more, and from the start. The tree's bound says nothing there, and one solution ends the search.
func (s *localSearch) isDueAtFloor(treeSteps int) bool {
	return s.search != nil && s.steps <= treeSteps
}

// isDue gives the Scout its share of the work: less while it finds nothing, unless the tree's bound is stuck too.
func (s *localSearch) isDue(treeSteps int, treeBound int64) bool {
	if s.search == nil || treeSteps < s.startAfter {
		return false
	}
	allowed := treeSteps / localSearchShare
	if treeBound != s.lastBound {
		allowed = allowed * localSearchPatience / (localSearchPatience + s.failures)
	}
	return s.steps <= allowed
}

func (s *localSearch) setLPStart(point []int64) { s.lpStart = append(s.lpStart[:0], point...) }

// nextStart begins a run. It gives nil if there is neither an incumbent nor a point with whole decisions.
func (s *localSearch) nextStart(incumbent []int64) []int64 {
	s.runs++
	if incumbent != nil && (s.lpStart == nil || s.runs%incumbentStartEvery == 0) {
		return incumbent
	}
	return s.lpStart
}

// record ends a run. It counts for one step at least, so that the runs come to an end.
func (s *localSearch) record(steps int, improved bool) {
	s.steps += steps + 1
	s.failures++
	if improved {
		s.failures /= 2
	}
}
