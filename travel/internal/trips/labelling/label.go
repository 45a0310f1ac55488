package labelling

import (
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/completion"
	"github.com/planoracle/planoracle/travel/internal/trips/queue"
)

// label is a partial stint: its last way and visit, after its parent. A complete one has the visit none, and its way
// leads to the subproblem's end.
type label struct {
	parent, visit, way int32
	// sameHash is the next closed label with the same hash, or rootLabel if there is none.
	sameHash int32
	// cost is the reduced cost so far, and unearned what is left of completion.Table.Prepaid.
	cost, unearned int64
	// time is when the last visit ends, at its shortest.
	time    int64
	lagEnds compiled.LagEnds
	minutes minuteRange
	counts  compiled.Counts
	covers  compiled.CoverSet
	// criticals are those of the table that it holds, and stops counts the stops in a row at its end.
	criticals completion.CriticalSet
	stops     uint8
	checkedIn bool
}

// rootLabel is the index of the label that has done nothing. It is never closed.
const rootLabel = 0

func (l *label) isRoot() bool { return l.parent == none }

// minuteRange is what a label holds toward the minutes rule, with each visit at its shortest and at its longest.
// Visits are drawn out only once a stint is complete.
type minuteRange struct{ least, most int64 }

// extend opens all labels that can follow one, whose memory has been recalled. Its bound holds for them too.
func (s *Search) extend(index int32, bound int64) {
	parent := s.labels[index] // a copy, as the labels may move
	origin := compiled.Endpoint(s.sub.From)
	at := &origin
	if !parent.isRoot() {
		at = &s.visits[parent.visit]
	}
	s.finish(index, &parent, at, bound)
	trip, visits := s.trip, s.visits
	extensions := 0
	for v := range visits {
		to := &visits[v]
		ways := trip.Between(at.Site, to.Site)
		if ways.From == ways.To || !s.mayFollow(&parent, at, to) {
			continue
		}
		extensions++
		if counts := parent.counts.Plus(to.Rules); s.quota.Allows(counts) {
			s.extendTo(index, &parent, at, v, counts, bound)
		}
	}
	s.work.Add(workPerExtension*extensions + len(visits))
}

// mayFollow is false of a visit that a label remembers, or that is linked before one that it remembers.
func (s *Search) mayFollow(l *label, at, to *compiled.Visit) bool {
	if to.IsStop() {
		return s.trip.RidesGain || l.stops < compiled.MaxStops && at.Lodging != to.Lodging
	}
	if s.memory.has[to.Activity] || to.Activity == at.Activity {
		return false
	}
	for _, later := range s.trip.Activities[to.Activity].After {
		if s.memory.has[later] {
			return false
		}
	}
	return true
}

// extendTo opens a label for each way to a visit, after which the stint has some counts.
func (s *Search) extendTo(index int32, parent *label, at *compiled.Visit, v int, counts compiled.Counts, bound int64) {
	trip := s.trip
	table := s.table
	costs := s.request.Costs
	to, inTable := &s.visits[v], int(s.inTable[v])
	mustStay := parent.isRoot() && s.sub.Resumed.MustStay
	ways := trip.Between(at.Site, to.Site)
	for way := ways.From; way < ways.To; way++ {
		start := trip.EarliestStart(to, trip.Ways[way].Arrival(parent.time), &parent.lagEnds)
		if start > to.LastStart {
			continue
		}
		if trip.Ways[way].Stays() {
			if isIdleStop(at) || isIdleStop(to) && !mustStay {
				continue
			}
		} else if mustStay {
			continue
		}
		end := start + to.MinLength
		minutes := s.minutesAfter(parent, at, way, to)
		mostMinutes := minutes.most
		if to.Rules.Has(trip.MinutesRule) { // the ride away from it will count too
			mostMinutes += trip.MostRideMinutesAt[to.Site]
		}
		criticals := parent.criticals | table.Criticals(inTable)
		rest := table.Rest(inTable, table.State(counts, mostMinutes, criticals), end, completion.JustLeft(at))
		if rest == infinity {
			continue
		}
		if !s.tallies.isEmpty() {
			ofTallies, ok := s.tallies.step(index, way, to)
			if !ok || to.IsStop() && s.closesIdleCircle(index, v) {
				continue
			}
			rest += ofTallies
		}
		newCovers := to.Covers.Without(parent.covers)
		cost := parent.cost + costs.Way[way] + s.candidates.VisitCost[v] + costs.OfCovers(newCovers)
		unearned := parent.unearned - table.PrepaidOf(inTable, newCovers)
		// A stint is over no sooner than this visit, and a later finish costs no less: validation lets a trip only
		// minimise its finish, and no dual of a limit is negative.
		childBound := max(bound, cost+unearned+rest+s.finishCost(end))
		if s.isCutOff(childBound) {
			continue
		}
		child := label{
			parent: index, visit: int32(v), way: way,
			cost: cost, unearned: unearned,
			time: end, lagEnds: parent.lagEnds, minutes: minutes, counts: counts,
			covers: parent.covers | to.Covers, criticals: criticals,
			checkedIn: parent.checkedIn || to.ChecksIn,
		}
		if to.IsStop() && !trip.RidesGain {
			child.stops = parent.stops + 1
		}
		trip.BeginLags(to, end, &child.lagEnds)
		s.push(&child, childBound)
	}
}

// closesIdleCircle holds if a stop after a label comes back to one in the same row of stops, with nothing gained. The label
// there dominates the new one, even where their minutes are in doubt. Where rides gain, this takes the place of MaxStops.
func (s *Search) closesIdleCircle(index int32, stop int) bool {
	checkedIn := s.labels[index].checkedIn
	for ; index != rootLabel && s.visits[s.labels[index].visit].IsStop(); index = s.labels[index].parent {
		if l := &s.labels[index]; int(l.visit) == stop {
			return l.checkedIn == checkedIn && !s.tallies.nextIsLower(index)
		}
	}
	return false
}

// isIdleStop holds for a stop that does not check in. It serves only to join two rides: a stint that reaches or leaves
// it without one is as good without the stop. The exception is a first stop where the party must stay.
func isIdleStop(visit *compiled.Visit) bool { return visit.Lodging != none && !visit.ChecksIn }

// minutesAfter adds a way and a visit to a label's minutes.
func (s *Search) minutesAfter(l *label, at *compiled.Visit, way int32, to *compiled.Visit) minuteRange {
	trip, minutes := s.trip, l.minutes
	counts := to.Rules.Has(trip.MinutesRule)
	var rides int64
	if l.isRoot() {
		rides = trip.CarriedMinutes(s.sub, way, counts)
	}
	if counts || at.Rules.Has(trip.MinutesRule) {
		rides += trip.RideMinutes[way]
	}
	if counts {
		minutes.least += to.MinLength
		minutes.most += to.MaxLength
	}
	return minuteRange{least: minutes.least + rides, most: minutes.most + rides}
}

// finishCost is the reduced cost of a stint's being over at some time.
func (s *Search) finishCost(time int64) int64 {
	if !s.sub.SetsFinish() {
		return 0
	}
	return s.request.Costs.Measure[s.trip.Finish] * (s.sub.Midnight + time)
}

// finish opens a complete label for each way from a label to the subproblem's end.
func (s *Search) finish(index int32, l *label, at *compiled.Visit, bound int64) {
	trip, sub := s.trip, s.sub
	unmet := s.quota.Unmet(l.counts)
	if l.isRoot() && sub.PassingThrough {
		unmet = 0
	}
	needsMinutes := unmet != 0
	if !l.checkedIn || needsMinutes && !unmet.IsOnly(trip.MinutesRule) {
		return
	}
	end := compiled.Endpoint(sub.To)
	ways := trip.Between(at.Site, sub.To)
	for way := ways.From; way < ways.To; way++ {
		over, ok := s.timeOver(l, at, way)
		if !ok {
			continue
		}
		cost := l.cost + s.request.Costs.Way[way]
		if !s.tallies.isEmpty() {
			ofTallies, allowed := s.tallies.lastStep(index, way, &end)
			if !allowed {
				continue
			}
			cost += ofTallies
		}
		if needsMinutes {
			minutes := s.minutesAfter(l, at, way, &end)
			if minutes.most < s.quota.Minutes {
				continue
			}
			// Drawing visits out is dear to work out, and of no matter for a stint that will be cut off.
			if minutes.least < s.quota.Minutes && cost < s.request.Cutoff {
				stint := s.stintOf(index, way)
				s.work.Add(workPerStretch + stint.WorkOfDepartures(trip))
				over, ok = stint.EndIfStretched(trip, s.quota.Minutes-minutes.least, over)
				if !ok {
					continue
				}
			}
		}
		cost += s.finishCost(over)
		if stintBound := max(bound, cost); !s.isCutOff(stintBound) {
			s.push(&label{parent: index, visit: none, way: way, cost: cost, time: over}, stintBound)
		}
	}
}

// timeOver is when a stint is over that leaves by some way after a label. It is not ok if it may not leave so.
func (s *Search) timeOver(l *label, at *compiled.Visit, exit int32) (over int64, ok bool) {
	way := &s.trip.Ways[exit]
	over = way.Arrival(l.time)
	switch {
	case way.Stays() && l.isRoot():
		over = s.sub.IdleEnd
	case way.Stays() && isIdleStop(at), l.isRoot() && s.sub.Resumed.MustStay:
		return 0, false
	}
	return over, over <= s.sub.Deadline
}

// isCutOff reports whether a bound is too high, and if so keeps it for the result's.
func (s *Search) isCutOff(bound int64) bool {
	if bound < s.request.Cutoff {
		return false
	}
	s.cutOffBound = min(s.cutOffBound, bound)
	return true
}

// push opens a label, whose tallies are the next.
func (s *Search) push(l *label, bound int64) {
	index := int32(len(s.labels))
	s.labels = append(s.labels, *l)
	if !s.tallies.isEmpty() {
		s.tallies.keepNext(index)
	}
	if s.request.Rough && l.visit != none && s.isDominatedInFront(index) { // that needs no memory, so it need not wait
		s.labels = s.labels[:index]
		return
	}
	s.open.Push(queue.Item{Key: bound, Index: index})
	s.work.Add(workPerLabel)
	if s.request.Goal == nil {
		return
	}
	s.sums = append(s.sums, s.sumsOf(l.parent)...)
	sums := s.sumsOf(index)
	compiled.AddTo(sums, s.trip.Ways[l.way].Weights)
	switch {
	case l.visit == none:
		s.tallies.ledger.Book(sums, s.tallies.next, 1)
		if s.sub.SetsFinish() {
			sums[s.trip.Finish] = l.time
		}
	case !s.visits[l.visit].IsStop():
		s.trip.AddVisit(sums, &s.visits[l.visit], 1)
		s.trip.AddCovers(sums, l.covers.Without(s.labels[l.parent].covers), 1)
	}
}

func (s *Search) sumsOf(index int32) []int64 {
	width := len(s.trip.Measures)
	return s.sums[int(index)*width:][:width]
}
