package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// readJourney takes the intercity lines from one on that have only waiting and rides between them, and gives the last.
func (r *reader) readJourney(from int) (last int) {
	var legs, rides []timed
	var numbers []string
	last = from
	for i := from; i < len(r.lines); i++ {
		l := r.lines[i]
		number := strings.TrimSpace(l.Details.Number)
		switch {
		case l.Type == rideLine && !l.isWait():
			rides = append(rides, l)
		case l.Type == intercityLine && number == "":
			r.misnamed.Add(r.dayFault("day %d: the train or flight at %v has no number", r.day, l.start))
			r.write(l, model.Step{Service: unnamed})
			last = i
		case l.Type == intercityLine:
			r.checkChange(legs, rides, l)
			legs = append(legs, l)
			numbers = append(numbers, number)
			rides = nil
			last = i
		}
		if l.Type != rideLine && l.Type != bufferLine && l.Type != intercityLine {
			break
		}
	}
	if legs != nil {
		r.board(legs, numbers)
	}
	return last
}

// checkChange holds the rides between two legs of a connection to their stations, and to the matrix where that has them.
func (r *reader) checkChange(legs, rides []timed, next timed) {
	for _, l := range rides {
		if len(legs) == 0 || len(rides) > 1 || !r.isSameName(l.from(), legs[len(legs)-1].to()) || !r.isSameName(l.to(), next.from()) {
			r.days.Add(r.dayFault("day %d: the ride to %s does not join the stations of a connection", r.day, l.to()))
		}
		fare := model.Money(100 * min(max(0, l.Details.Cost.value), maxFare))
		if known, has := r.lookUp(l); has {
			r.checkRide(l, known)
			fare = known.fare
		}
		r.amended.spend(fare)
	}
}

// maxFare bounds a stated fare, in yuan, so that it fits an amount of money.
const maxFare = 1e6

// board takes, of the journeys with some numbers, the one that the lines describe best.
func (r *reader) board(legs []timed, numbers []string) {
	whole := timed{start: legs[0].start, end: legs[len(legs)-1].end}
	outbound := r.at == r.home
	named := having(r.offered, func(j *journey) bool { return slices.Equal(j.numbers(), numbers) })
	service := model.Service{ID: strings.Join(numbers, "+"), From: r.at, To: r.home, Classes: []model.Class{{Name: "any"}}}
	isMisstated := true
	if len(named) == 0 {
		r.misnamed.Add(r.dayFault("day %d: no whole journey of this trip is %s", r.day, service.ID))
	} else {
		j := best(named, func(j *journey) float64 {
			wrong := float64(len(r.offTimetable(j, legs)) + len(misdescribed(j, legs)))
			if j.outbound != outbound {
				wrong += 100
			}
			return wrong + r.unwished(j)/2
		})[0]
		faults := r.offTimetable(j, legs)
		for _, fault := range faults {
			r.timetable.Add(r.dayFault("day %d: %s", r.day, fault))
		}
		for _, fault := range misdescribed(j, legs) {
			r.facts.Add(r.dayFault("day %d: %s", r.day, fault))
		}
		service = *r.serviceOf(j)
		isMisstated = faults != nil
	}
	if isMisstated {
		r.asStated(&service, legs)
		r.amended.putService(service)
	}
	r.write(whole, model.Step{Service: service.ID})
	r.reach(service.From, whole.start)
	r.mean(whole, model.Step{Service: service.ID})
	r.at = service.To
}

// asStated gives a service the day, the times and the stations that a plan relies on.
func (r *reader) asStated(s *model.Service, legs []timed) {
	first, last := legs[0], legs[len(legs)-1]
	s.Days = []model.Day{model.DayNumber(int(r.day))}
	s.Depart = new(first.start)
	s.Arrive = model.ArrivesAt(last.end)
	if r.at != r.home {
		s.From = cmp.Or(r.placeOf(first.from()), r.at)
		s.To = r.home
		s.After = 0
		return
	}
	later := having(r.lines, func(l timed) bool { return l.start >= last.end })
	s.From = r.home
	s.To = cmp.Or(r.placeOf(last.to()), r.nextPlace(later), last.to())
}

func (r *reader) serviceOf(j *journey) *model.Service {
	return &r.Task.Services[slices.Index(r.offered, j)]
}

// unwished is 1 for a journey that a wish rules out. It settles which of two offers that read alike is meant.
func (r *reader) unwished(j *journey) float64 {
	atlas, s := r.Task.Atlas(), r.serviceOf(j)
	for _, run := range atlas.Runs(s) {
		if slices.ContainsFunc(r.Task.Wishes, func(w model.Wish) bool { return !w.Allows(atlas.Ticket(&run, &s.Classes[0])) }) {
			return 1
		}
	}
	return 0
}

// offTimetable lists where the day, the times or the stations of some lines differ from the journey's rows.
func (r *reader) offTimetable(j *journey, legs []timed) (faults []string) {
	for k, s := range j.segments {
		l := legs[k]
		departure := j.clock(s.departure)
		arrival := j.clock(s.arrival)
		isOnTime := (l.start-departure)%midnight == 0 && (l.end-arrival)%midnight == 0
		if !isOnTime || !r.isSameName(l.from(), s.from) || !r.isSameName(l.to(), s.to) {
			faults = append(faults, fmt.Sprintf("%s runs from %s at %v to %s at %v", s.number, s.from, departure%midnight, s.to, arrival%midnight))
		}
	}
	// A plan with too few or too many days has had its fault, so its own last day counts.
	if j.outbound && r.day != 1 || !j.outbound && !r.isLastDay() {
		faults = append(faults, fmt.Sprintf("%s does not run on this day", strings.Join(j.numbers(), "+")))
	}
	return faults
}

// misdescribed lists where the fare or the modes of some lines differ from the journey's rows.
func misdescribed(j *journey, legs []timed) (faults []string) {
	if !legs[0].Details.Cost.is(*j.first().price) {
		faults = append(faults, fmt.Sprintf("%s costs %v, not %v", j.id, *j.first().price, legs[0].Details.Cost))
	}
	for k, s := range j.segments {
		if mode := modeOf(legs[k].Details.Mode); mode != "" && mode != s.mode {
			faults = append(faults, fmt.Sprintf("%s is a %s", s.number, s.mode))
		}
		// The first leg's fare is the whole journey's, so a later one may repeat that, give its own row's, or none.
		stated := legs[k].Details.Cost
		if k > 0 && stated.value != 0 && !stated.is(*j.first().price) && (s.price == nil || !stated.is(*s.price)) {
			faults = append(faults, fmt.Sprintf("%s is part of a journey for %v, not %v", s.number, *j.first().price, stated))
		}
	}
	return faults
}
