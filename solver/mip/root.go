package mip

import "slices"

// reviewGrowth spaces the reviews of the root out, so that they are a shrinking part of the work.
const reviewGrowth = 4

// rootState is what is kept to tighten the root while the search runs. What is fixed there is fixed in every node.
type rootState struct {
	// bounds were made at the root. Their reduced costs fix more variables each time that the cutoff falls.
	bounds []lagrangian
	// cutoff is the one that they were last used with.
	cutoff int64
	// A review is a second look at the root, with gini and a fresh LP. The next is due after nextReview of work.
	reviews    bool
	nextReview int
}

func (r *rootState) keep(bound *lagrangian) {
	r.bounds = append(r.bounds, lagrangian{value: bound.value, scale: bound.scale, free: slices.Clone(bound.free)})
}

func (r *rootState) isReviewDue(work int) bool { return r.reviews && work > r.nextReview }

// fix repeats reduced-cost fixing if the cutoff has fallen, and reports whether a better solution can be left.
func (r *rootState) fix(d *domain) bool {
	if d.cutoff() >= r.cutoff {
		return true
	}
	r.cutoff = d.cutoff()
	for i := range r.bounds {
		if !r.bounds[i].fix(d) {
			return false
		}
	}
	return d.propagateCutoff()
}

// tightenRoot narrows the root's domain for good, and reports whether a better solution can be left.
func (t *tree) tightenRoot() bool {
	if !t.root.fix(t.domain) {
		return false
	}
	if t.root.isReviewDue(t.work.total()) {
		if !t.reviewLogic() || !t.reviewLP() {
			return false
		}
		t.root.nextReview = reviewGrowth * t.work.total()
	}
	t.path.rootMark = t.domain.mark()
	return true
}

// reviewLogic probes the root with gini, and reports whether a better solution can be left.
func (t *tree) reviewLogic() bool {
	mark := t.domain.mark()
	possible := probe(t.domain, t.vars.rank, t.work)
	if !possible || t.domain.mark() > mark {
		t.stats.SATCuts++
	}
	return possible && t.domain.propagate()
}

// reviewLP solves the root's LP again, and reports whether a better solution can be left.
func (t *tree) reviewLP() bool {
	found := t.solveRelaxation()
	if found == pruned {
		return false
	}
	return found != solved || t.useBoundAtRoot()
}

// useBoundAtRoot keeps the bound just made, narrows the root by it, and reports whether a better solution can be left.
func (t *tree) useBoundAtRoot() bool {
	t.root.keep(t.bound)
	return t.bound.fix(t.domain) && t.domain.propagate()
}
