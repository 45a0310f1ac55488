package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Subproblem is all that decides which stints can join two anchors. Days that are alike share their subproblems, and
// so their columns.
type Subproblem struct {
	city int
	// VisitList, Quota and Ledger are indexes into the trip's.
	VisitList, Quota, Ledger int32
	// day is the first with this visit list. It serves for hours, which are the same on all of those.
	day int
	// A stint leads from one site, not before Start, to another by Deadline. Stops begin by DayEnd.
	From, To                int32
	Start, Deadline, DayEnd int64
	// IdleEnd is when a stint that does nothing at all is over.
	IdleEnd int64
	// OldLodging is last night's, and newLodging is tonight's if that is another. Each may be None.
	OldLodging, newLodging int32
	// PassingThrough exempts a stint without visits from the quota.
	PassingThrough bool
	// Midnight is that of the day, if the stint ends a trip whose finish is a term. Otherwise it is None.
	Midnight int64
	// Order is the anchor that it starts from, where links between activities make that matter.
	Order   int32
	Resumed Resumption
}

// SetsFinish reports whether the time at which the stint is over adds to a measure.
func (s *Subproblem) SetsFinish() bool { return s.Midnight != None }

// subproblemBuilder numbers the subproblems of a network, with their visit lists and quotas.
type subproblemBuilder struct {
	compiler *compiler
	trip     *Trip
	all      numbering[Subproblem]
	quotas   numbering[Quota]

	visitListOf map[cityDay]int32
	quotaOf     map[serviceTimes]int32
	// firstDay has the day of each visit list.
	firstDay []int
	hasLinks bool
	// resumedList is the visit list of the stint that a replan resumes, or None until it is made.
	resumedList int32
}

// serviceTimes are the arrival before a stint and the departure after it, or noService.
type serviceTimes struct{ arrival, departure model.Time }

const noService = -Infinity

func newSubproblemBuilder(c *compiler) *subproblemBuilder {
	return &subproblemBuilder{
		compiler:    c,
		trip:        c.trip,
		visitListOf: map[cityDay]int32{},
		quotaOf:     map[serviceTimes]int32{},
		hasLinks:    slices.ContainsFunc(c.trip.Activities, func(a Activity) bool { return a.IsLinked() }),
		resumedList: None,
	}
}

// between gives the subproblem between two anchors of one day and city, or None if time alone rules it out.
func (b *subproblemBuilder) between(fromIndex, toIndex int32) int32 {
	task := b.trip.Task
	from := &b.trip.Anchors[fromIndex]
	to := &b.trip.Anchors[toIndex]
	if from.Ticket != nil && to.Ticket != nil && from.Ticket.Run.Arrival(task.Commitment).Add(task.MinChange) > to.Ticket.Run.Departure {
		return None
	}
	resumes := fromIndex == 0 && b.compiler.resumed != nil
	sub, services := b.timesBetween(from, to, resumes)
	if sub.IdleEnd > sub.Deadline {
		return None
	}
	touchesService := services.arrival != noService || services.departure != noService
	sub.PassingThrough = from.Lodging == None && to.Lodging == None && touchesService
	sub.VisitList = b.visitList(cityDay{from.nextCity, from.NextDay})
	sub.Quota = b.quota(services)
	if len(b.trip.Ledgers) > 1 {
		sub.Ledger = b.compiler.ledgerOf[ledgerKey{day: from.NextDay, isPart: !from.endsDay() || !to.endsDay()}]
	}
	if resumes && !b.resume(&sub, to, services.departure) {
		return None
	}
	sub.day = b.firstDay[sub.VisitList]
	if b.hasLinks {
		sub.Order = fromIndex
	}
	onlyRides := len(b.trip.VisitLists[sub.VisitList]) == 0 && sub.OldLodging == None && sub.newLodging == None
	if onlyRides && !b.fitToRide(&sub) {
		return None
	}
	return b.all.of(sub)
}

// timesBetween fills in a subproblem's places and times.
func (b *subproblemBuilder) timesBetween(from, to *Anchor, resumes bool) (Subproblem, serviceTimes) {
	task := b.trip.Task
	hours := task.Days.Span(from.NextDay)
	midnight := task.Days.Midnight(from.NextDay)
	start, arrival := b.startAfter(from, resumes, hours, midnight)
	deadline, departure := b.deadlineBefore(to, hours, midnight)
	sub := Subproblem{
		city:       from.nextCity,
		From:       from.nextSite,
		To:         to.site,
		Start:      int64(start),
		Deadline:   int64(deadline),
		DayEnd:     int64(hours.Close),
		IdleEnd:    int64(start),
		OldLodging: from.Lodging,
		newLodging: to.Lodging,
		Midnight:   None,
	}
	endsTrip := to.Ticket == nil && to.Lodging == None
	if endsTrip {
		b.compiler.lastStart = max(b.compiler.lastStart, int64(midnight+max(start, hours.Close)))
		if b.trip.Finish != None {
			sub.Midnight = int64(midnight)
		}
	}
	if from.Lodging != None && (endsTrip || to.Lodging == from.Lodging) { // the party need not set out
		sub.newLodging = None
		sub.IdleEnd = int64(hours.Open)
		if resumes {
			sub.IdleEnd = int64(task.Start.Time)
		}
	}
	return sub, serviceTimes{arrival, departure}
}

// startAfter is when a stint can begin after an anchor, and the latest arrival of the service before it.
func (b *subproblemBuilder) startAfter(from *Anchor, resumes bool, hours model.Window, midnight model.Time) (start, arrival model.Time) {
	task := b.trip.Task
	start = task.Start.Time
	arrival = noService
	leavesLodging := false
	switch {
	case resumes:
		leavesLodging = b.compiler.resumed.AtHome
		if b.compiler.resumed.Arrival != nil {
			arrival = *b.compiler.resumed.Arrival
		}
	case from.Ticket != nil:
		run := &from.Ticket.Run
		start = max(hours.Open, run.Arrival(task.Commitment).Add(run.After)-midnight)
		arrival = run.Arrival(model.Robust) - midnight
	case from.Lodging != None:
		start = hours.Open
		leavesLodging = true
	}
	if leavesLodging && task.Days.From != nil {
		start = max(start, *task.Days.From)
	}
	return start, arrival
}

// deadlineBefore is when a stint must have reached an anchor, and the departure of the service after it.
func (b *subproblemBuilder) deadlineBefore(to *Anchor, hours model.Window, midnight model.Time) (deadline, departure model.Time) {
	task := b.trip.Task
	switch {
	case to.Ticket != nil:
		departure = to.Ticket.Run.Departure - midnight
		return departure.Add(-to.Ticket.Run.Before), departure
	case to.Lodging != None && task.Days.Until != nil:
		return min(hours.Close, *task.Days.Until), noService
	case to.Lodging != None:
		return hours.Close, noService
	case task.End.By != nil:
		return *task.End.By, noService
	}
	return Infinity, noService
}

// fitToRide is for a subproblem with nothing to do but ride. All that have the time for the slowest way are alike, so
// it cuts the deadline to that. It reports whether there is time for the fastest.
func (b *subproblemBuilder) fitToRide(sub *Subproblem) bool {
	lastArrival := sub.Start
	ways := b.trip.Between(sub.From, sub.To)
	for way := ways.From; way < ways.To; way++ {
		lastArrival = max(lastArrival, b.trip.Ways[way].Arrival(sub.Start))
	}
	sub.Deadline = min(sub.Deadline, lastArrival)
	return sub.Start+b.trip.Fastest(sub.From, sub.To) <= sub.Deadline
}

func (b *subproblemBuilder) visitList(key cityDay) int32 {
	list, known := b.visitListOf[key]
	if !known {
		list = b.numberVisitList(b.compiler.listVisits(key.city, key.day), key.day)
		b.visitListOf[key] = list
	}
	return list
}

// numberVisitList gives days with the same hours and the same visits one list.
func (b *subproblemBuilder) numberVisitList(visits []Visit, day int) int32 {
	t := b.trip
	for i, other := range t.VisitLists {
		if t.Task.Days.Span(day) == t.Task.Days.Span(b.firstDay[i]) && slices.Equal(visits, other) {
			return int32(i)
		}
	}
	t.VisitLists = append(t.VisitLists, visits)
	b.firstDay = append(b.firstDay, day)
	return int32(len(t.VisitLists) - 1)
}

func (b *subproblemBuilder) quota(services serviceTimes) int32 {
	quota, known := b.quotaOf[services]
	if !known {
		quota = b.quotas.of(b.compiler.quotaFor(timeOrNil(services.arrival), timeOrNil(services.departure)))
		b.quotaOf[services] = quota
	}
	return quota
}

func timeOrNil(t model.Time) *model.Time {
	if t == noService {
		return nil
	}
	return &t
}
