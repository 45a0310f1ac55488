package tour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// rideTolerance is how much more or less than the matrix the prompt lets a ride take.
const rideTolerance = 5 * model.Minute

var minutesText = pattern(`^\s*(\d+)\s*(?:min|分)`)

// isWait holds for a ride that goes nowhere and is free.
func (l *line) isWait() bool {
	return l.from() == l.to() && l.from() != "" && l.Details.Cost.value == 0
}

func (r *reader) readRide(l timed, later []timed) {
	if l.isWait() {
		r.checkWait(l)
		return
	}
	r.write(l, model.Step{From: cmp.Or(r.placeOf(l.from()), l.from(), unnamed), To: cmp.Or(r.placeOf(l.to()), l.to(), unnamed)})
	if l.from() == "" || l.to() == "" {
		r.misnamed.Add(r.dayFault("day %d: the ride at %v does not name two places", r.day, l.start))
		return
	}
	if r.at == r.home {
		r.days.Add(r.dayFault("day %d has a ride to %s in %s, where the trip begins and ends at the station", r.day, l.to(), r.home))
		return
	}
	from := r.placeOf(l.from())
	to := r.placeOf(l.to())
	known, has := r.lookUp(l)
	isNative := r.places[l.from()] != "" && r.places[l.to()] != ""
	switch {
	case has:
		r.checkRide(l, known)
	case isNative: // the task knows best what to make of two of its places without a row
		r.reach(from, l.start)
		r.ride(l, model.Step{From: from, To: to})
		return
	case from != "" && to != "":
		r.misnamed.Add(r.dayFault("day %d: the tables have no ride from %q to %q", r.day, l.from(), l.to()))
	}
	if from == "" {
		r.reportUnknown("place", l.from())
	}
	if to == "" {
		r.reportUnknown("place", l.to())
		to = cmp.Or(r.nextPlace(later), l.to())
	}
	if from == "" || r.isOneSpot(r.at, from) {
		from = r.at
	}
	step := model.Step{From: from, To: to}
	length := l.end.Sub(l.start)
	if !has || length != known.minutes || from != r.places[l.from()] || to != r.places[l.to()] {
		if from == to {
			r.amended.spend(known.fare)
			return
		}
		step.Leg = r.amended.addLeg(from, to, length, known.fare)
	}
	r.ride(l, step)
}

// lookUp gives the matrix's row for a ride.
func (r *reader) lookUp(l timed) (ride, bool) {
	if known, has := r.Case.ride(l.from(), l.to()); has {
		return known, true
	}
	return r.tables.rideBetween(l.from(), l.to())
}

func (r *reader) checkWait(l timed) {
	place := r.placeOf(l.to())
	isStation := slices.ContainsFunc(r.tables.segments, func(s *segment) bool { return r.isSameName(l.to(), s.from) || r.isSameName(l.to(), s.to) })
	switch {
	case place == "" && !isStation:
		r.reportUnknown("place", l.to())
	case r.at == r.home && isStation:
	case place != r.at && !r.isOneSpot(place, r.at):
		r.days.Add(r.dayFault("day %d has a wait at %s, and the party is at %s", r.day, l.to(), r.at))
	}
}

func (r *reader) checkRide(l timed, known ride) {
	r.checkPrice("the ride to "+l.to(), l.Details.Cost, &known.fare)
	const misfit = "day %d: the ride to %s takes %v minutes, and is given %v"
	length, stated := l.end.Sub(l.start), known.minutes
	if parts := minutesText.FindStringSubmatch(l.Details.Duration); parts != nil && stated.UnmarshalJSON([]byte(parts[1])) != nil {
		stated = 0 // it is too large to be a length
	}
	switch {
	case length < known.minutes-rideTolerance:
		r.short.Add(r.dayFault(misfit, r.day, l.to(), known.minutes, length))
	case length > known.minutes+rideTolerance:
		r.long.Add(r.dayFault(misfit, r.day, l.to(), known.minutes, length))
	case stated < known.minutes-rideTolerance || stated > known.minutes+rideTolerance:
		r.facts.Add(r.dayFault("day %d: the ride to %s takes %v minutes, not %v", r.day, l.to(), known.minutes, stated))
	}
}

// placeOf is the task's place for a name that a tool may have given, and empty for any other.
func (r *reader) placeOf(name string) string {
	if place := r.places[name]; place != "" {
		return place
	}
	if _, located := r.tables.spots[name]; !located {
		return ""
	}
	for _, place := range r.Task.Matrices[0].Places {
		if r.isSameName(name, r.nameOf(place)) {
			return place
		}
	}
	return name
}

// isSameName also holds for a longer and a shorter form that the tables put at one spot, as they do with an airport
// and its city's name before it.
func (r *reader) isSameName(a, b string) bool {
	return a == b || r.shareSpot(a, b) && (strings.Contains(a, b) || strings.Contains(b, a))
}

func (r *reader) shareSpot(a, b string) bool {
	spotA, hasA := r.tables.spots[a]
	spotB, hasB := r.tables.spots[b]
	return hasA && hasB && spotA == spotB
}

func (r *reader) isOneSpot(placeA, placeB string) bool {
	return r.shareSpot(cmp.Or(r.nameOf(placeA), placeA), cmp.Or(r.nameOf(placeB), placeB))
}

// nextPlace is where the next line that is no buffer begins, if that is known.
func (r *reader) nextPlace(later []timed) string {
	k := slices.IndexFunc(later, func(l timed) bool { return l.Type != bufferLine })
	if k < 0 {
		return ""
	}
	name := cmp.Or(later[k].name(), later[k].from())
	return cmp.Or(r.placeOf(name), r.placeOf(lastRemark.ReplaceAllString(name, "")), r.amended.inns[name])
}

// ride adds one to the plan as it is meant. The prompt lets a ride follow another, and the task only by way of the
// party's hotel, so any other place gets a stop.
func (r *reader) ride(l timed, step model.Step) {
	isHotel := r.at == r.places[r.lastNight] || r.at == r.places[r.today().Night.hotel()]
	if last := r.lastMeant(); last.To != "" && !isHotel {
		r.mean(moment(last.End), model.Step{Activity: r.amended.addActivity("a stop", r.at, 0)})
	}
	r.mean(l, step)
	r.at = step.To
}

// supplyRide takes the party to a place, for nothing and in no time.
func (r *reader) supplyRide(to string, now model.Time) {
	if r.at != to {
		r.ride(moment(now), model.Step{From: r.at, To: to, Leg: r.amended.addLeg(r.at, to, 0, 0)})
	}
}

// reach puts the party at a step's place. Two names at one spot need no ride between them; the lack of any other ride
// is for the checker to report.
func (r *reader) reach(place string, now model.Time) {
	if r.at != r.home && r.isOneSpot(r.at, place) {
		r.supplyRide(place, now)
	}
	r.at = place
}
