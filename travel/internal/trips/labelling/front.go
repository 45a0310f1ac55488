package labelling

// In pricing, any label whose memory is a subset of another's may dominate it. So the closed labels of each visit are
// kept in a list, its front, with just what rules most of them out as rivals at a glance.

// rival is a closed label in a front.
type rival struct {
	cost, time int64
	memory     signature
	index      int32
}

// signature has a bit for each activity of a set. Several activities may share one, so it can only show that a set is
// no subset of another.
type signature uint64

func signatureOf(activity int32) signature {
	const bits = 64
	return 1 << (activity % bits)
}

// frontOf is that of a label's visit. The complete labels have the first.
func (s *Search) frontOf(l *label) *[]rival { return &s.fronts[l.visit+1] }

func (s *Search) clearFronts() {
	for len(s.fronts) <= len(s.visits) {
		s.fronts = append(s.fronts, nil)
	}
	for v := range s.fronts {
		s.fronts[v] = s.fronts[v][:0]
	}
}

// joinFront closes a label, whose memory has been recalled.
func (s *Search) joinFront(index int32) {
	l := &s.labels[index]
	front := s.frontOf(l)
	*front = append(*front, rival{cost: l.cost, time: l.time, memory: s.memory.signature, index: index})
}

// rivalsPerWork is how many can be passed over in a unit of work.
const rivalsPerWork = 3

// isDominatedInFront reports whether a closed label makes one needless, whose memory has been recalled. A rival that
// remembers no more leaves the rest of the stint no less to choose from.
func (s *Search) isDominatedInFront(index int32) bool {
	l := &s.labels[index]
	front := *s.frontOf(l)
	s.work.Add(workPerLookup + len(front)/rivalsPerWork)
	others := ^s.memory.signature
	if s.request.Rough {
		others = 0
	}
	for i := range front {
		r := &front[i]
		if r.memory&others != 0 || r.cost > l.cost || r.time > l.time {
			continue
		}
		s.work.Add(workPerRival)
		if s.dominates(r.index, index) && (s.request.Rough || s.remembersNoMore(r.index)) {
			return true
		}
	}
	return false
}

func (s *Search) remembersNoMore(index int32) bool {
	for activity := range s.remembered(index) {
		if !s.memory.has[activity] {
			return false
		}
	}
	return true
}
