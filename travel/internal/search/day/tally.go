package day

// A tally is what a plan has added up: a sum for each measure, and then the set of each Distinct.
// It has Problem.TallySize entries.

// Add adds a path to a tally, and then an activity at a place, unless that is nil.
func (p *Problem) Add(tally []int64, path *Path, place *Place) {
	for m := range p.Measures {
		tally[m] += path.Weights[m]
		if place != nil {
			tally[m] += place.Weights[m]
		}
	}
	p.AddValues(tally, path, place)
}

// AddValues follows the adding of the weights of a path and a place, which may be nil. It puts their values into the
// tally's sets, and the true number of new ones in the place of those weights.
func (p *Problem) AddValues(tally []int64, path *Path, place *Place) {
	for _, d := range p.Distincts {
		var weights []int64
		switch {
		case d.side.isOfRides():
			weights = path.Weights
		case place != nil:
			weights = place.Weights
		default:
			continue
		}
		tally[d.Measure] += d.signed(d.onlyIn(weights, tally)) - weights[d.Measure]
		for w := d.first; w < d.end; w++ {
			tally[w] |= weights[w]
		}
	}
}

// AddMove adds a move to a tally. Its activity may be None.
func (p *Problem) AddMove(tally []int64, move Move) {
	if move.Activity == None {
		p.Add(tally, p.Path(move.Path), nil)
		return
	}
	p.Add(tally, p.Path(move.Path), p.PlaceOf(move))
	if weight := p.TimingOf(move).Weight; weight != 0 {
		tally[p.PenaltyTerm] += weight
	}
}

// AddedByPath is what a path adds to a measure, after a tally.
func (p *Problem) AddedByPath(m int, tally []int64, path *Path) int64 {
	if d := p.Measures[m].Distinct; d != nil && d.side.isOfRides() {
		return d.signed(d.onlyIn(path.Weights, tally))
	}
	return path.Weights[m]
}

// AddedByPlace is the same for an activity at a place.
func (p *Problem) AddedByPlace(m int, tally []int64, place *Place) int64 {
	if d := p.Measures[m].Distinct; d != nil && !d.side.isOfRides() {
		return d.signed(d.onlyIn(place.Weights, tally))
	}
	return place.Weights[m]
}

// TallyDominates reports whether the tally a is as good as b, whatever is added to both. Each limited sum must be so by
// itself. The terms are compared in order, as the objective does: adding the same to both keeps that order.
func (p *Problem) TallyDominates(a, b []int64) bool {
	for m := p.Terms; m < len(p.Measures); m++ {
		if p.worstLead(m, a, b) > 0 {
			return false
		}
	}
	for m := range p.Terms {
		if lead := p.worstLead(m, a, b); lead != 0 {
			return lead < 0
		}
	}
	return true
}

// SumsDominate is the same for a problem without Distincts. It is small enough to be inlined in the search's innermost loop.
func (p *Problem) SumsDominate(a, b []int64) bool {
	for m := p.Terms; m < len(a); m++ {
		if a[m] > b[m] {
			return false
		}
	}
	for m := range p.Terms {
		if a[m] != b[m] {
			return a[m] < b[m]
		}
	}
	return true
}

// TallyIsNoWorse reports whether the tally a is as good as b in every measure, whatever is added to both.
func (p *Problem) TallyIsNoWorse(a, b []int64) bool {
	for m := range p.Measures {
		if p.worstLead(m, a, b) > 0 {
			return false
		}
	}
	return true
}

// worstLead is the most by which a measure can end up higher from the tally a than from b, if the same is added to both.
func (p *Problem) worstLead(m int, a, b []int64) int64 {
	if d := p.Measures[m].Distinct; d != nil {
		return a[m] - b[m] + d.handicap(a, b)
	}
	return a[m] - b[m]
}

// pathWeightsDominate is TallyDominates for two paths, which may have any part of a plan before them too. Their weights
// in a Distinct's measure are still 0.
func (p *Problem) pathWeightsDominate(a, b []int64) bool {
	// No ride takes away from a min, so a path that meets one by itself is as good as any. That keeps the paths finite where
	// circles add to it.
	for m := p.Terms; m < len(p.Measures); m++ {
		if a[m] > b[m] && (p.Measures[m].Monotone || a[m] > p.Measures[m].Limit) {
			return false
		}
	}
	for _, d := range p.Distincts {
		if d.Measure >= p.Terms && !d.pathIsAsGood(a, b, p.Measures[d.Measure].Limit) {
			return false
		}
	}
	for m := range p.Terms {
		if d := p.Measures[m].Distinct; d != nil && !d.pathIsAsGood(a, b, Never) {
			return false
		}
		if a[m] != b[m] {
			return a[m] < b[m]
		}
	}
	return true
}

// NoneAbove reports whether each entry of a is at most that of b.
func NoneAbove(a, b []int64) bool {
	for k := range a {
		if a[k] > b[k] {
			return false
		}
	}
	return true
}
