package labelling

import "iter"

// activitySet is a list of activities that can also be asked for one.
type activitySet struct {
	has       []bool
	list      []int32
	signature signature
}

func (a *activitySet) add(activity int32) {
	a.has[activity] = true
	a.list = append(a.list, activity)
	a.signature |= signatureOf(activity)
}

func (a *activitySet) clear() {
	for _, activity := range a.list {
		a.has[activity] = false
	}
	a.list = a.list[:0]
	a.signature = 0
}

// remembered yields a label's memory: the activities that it may not visit again, the latest first.
//
// In pricing, a label forgets those whose reduced cost is not negative, and that lower no tally. Far more labels then
// dominate each other.
// Forgetting only allows more, so the bound holds. If the cheapest complete label repeats an activity after all, the
// search begins again and never forgets that one, which is decremental state-space relaxation (Righini and Salani,
// 2008). A rough search loses nothing by remembering, and so keeps those too that count toward a rule which is not met.
// Enumeration forgets only the shared ones. Where ways gain, any activity can, and none is forgotten.
//
// What is forgotten must stay so until the stint is complete. A label may have dominated one that never made that
// visit, and must then be able to make it in the other's place: legs need not obey the triangle inequality, so an
// activity that gains nothing can still be the only connection between two others.
func (s *Search) remembered(index int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		last := &s.labels[index]
		unmet := s.quota.Unmet(last.counts)
		// While the minutes are in doubt, a label that goes round in circles is not even dominated by itself.
		// So it remembers the visits since the doubt began, but none before, which it may have forgotten already.
		minutesInDoubt := unmet.Has(s.trip.MinutesRule) && last.minutes.least < min(last.minutes.most, s.quota.Minutes)
		remembersAll := s.request.Goal != nil || last.visit == none || s.tallies.ofRides < 0
		for l := last; !l.isRoot(); l = &s.labels[l.parent] {
			if l.visit == none || s.visits[l.visit].IsStop() {
				continue
			}
			visit := &s.visits[l.visit]
			isShared := s.request.Shared != nil && s.request.Shared[visit.Activity]
			remembers := remembersAll && !isShared ||
				minutesInDoubt && l.minutes.least < l.minutes.most ||
				s.request.Costs.Activity[visit.Activity] < 0 ||
				s.trip.Activities[visit.Activity].LowersTally ||
				visit.Rules&unmet != 0 && s.request.Rough ||
				s.neverForgotten[visit.Activity] && !isShared ||
				s.trip.Activities[visit.Activity].IsLinked()
			if remembers && !yield(visit.Activity) {
				return
			}
		}
	}
}

// recall puts a label's memory into the search's, which must be empty. It gives an activity that is there twice, or none.
func (s *Search) recall(index int32) (repeated int32) {
	repeated = none
	for activity := range s.remembered(index) {
		if s.memory.has[activity] {
			repeated = activity
		}
		s.memory.add(activity)
	}
	return repeated
}
