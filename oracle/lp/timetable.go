package lp

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// ride is a leg of a way, with the length that counts.
type ride struct {
	leg    *model.Leg
	length model.Duration
}

func (r ride) isTimed() bool { return r.leg.Hours != nil }

// hoursWithin gives the parts of a leg's hours that lie in a span, each opening with a departure. In a trip they recur.
func (r *roads) hoursWithin(leg *model.Leg, within model.Window) (found []model.Window) {
	add := func(w model.Window) {
		open := max(w.Open, within.Open)
		if leg.Every != nil {
			missed := (open.Sub(w.Open) + *leg.Every - 1) / *leg.Every
			open = w.Open.Add(missed * *leg.Every)
		}
		if closes := min(w.Close, within.Close); open <= closes {
			found = append(found, model.Window{Open: open, Close: closes})
		}
	}
	for _, w := range *leg.Hours {
		if r.period == 0 {
			add(w)
			continue
		}
		if w.Close < w.Open {
			w.Close += r.period
		}
		for shift := (within.Open - w.Close) / r.period * r.period; w.Open+shift <= within.Close; shift += r.period {
			add(model.Window{Open: w.Open + shift, Close: w.Close + shift})
		}
	}
	return found
}

// moment is a time of a plan: a sum, and some minutes more.
type moment struct {
	at      sum
	minutes float64
}

// requireBy has one moment no later than another, where a flag is 1.
func (p *program) requireBy(flag sum, early, late moment) {
	p.atMostIf(flag, early.at.minus(late.at), late.minutes-early.minutes)
}

// junction times the ways that leave one point of a path, of which at most one is taken. So they share a variable for
// their first departure on a leg with hours, one for their second, and so on.
type junction struct {
	*roads
	// The party is free to leave from then on. It rides within hours, and each leg takes buffer longer.
	free       moment
	hours      span
	buffer     sum
	departures []*departure
}

// departure is when a ride begins. It keeps to the timetable whose flag is 1.
type departure struct {
	leaves     sum
	timetables []*timetable
}

// timetable is the hours that some legs share.
type timetable struct {
	key   string
	leg   *model.Leg
	taken sum
}

// arrival gives the end of a way, if that is taken.
func (j *junction) arrival(w way, taken sum) moment {
	if !w.isTimed() {
		return moment{j.free.at.plus(float64(w.legs), j.buffer), j.free.minutes + w.minutes}
	}
	now, timed := j.free, 0
	for _, r := range w.rides {
		if r.isTimed() {
			leaves := moment{at: j.board(timed, r.leg, taken)}
			j.program.requireBy(taken, now, leaves)
			now = leaves
			timed++
		}
		now = moment{now.at.plus(1, j.buffer), now.minutes + minutesOf(r.length)}
	}
	return now
}

// board gives the variable of a departure, which keeps to a leg's timetable where a flag is 1.
func (j *junction) board(number int, leg *model.Leg, taken sum) sum {
	if number == len(j.departures) {
		within := j.wholeHours()
		j.departures = append(j.departures, &departure{leaves: j.program.between("leaves", minutesOf(within.Open), minutesOf(within.Close))})
	}
	d := j.departures[number]
	key := fmt.Sprint(*leg.Hours, *cmp.Or(leg.Every, new(model.Duration)))
	i := slices.IndexFunc(d.timetables, func(t *timetable) bool { return t.key == key })
	if i < 0 {
		i = len(d.timetables)
		d.timetables = append(d.timetables, &timetable{key: key, leg: leg})
	}
	d.timetables[i].taken = append(d.timetables[i].taken, taken...)
	return d.leaves
}

func (j *junction) wholeHours() model.Window {
	open := math.Floor(j.hours.open)
	return model.Window{Open: timeOf(open), Close: timeOf(max(open, math.Ceil(j.hours.close)))}
}

func timeOf(wholeMinutes float64) model.Time {
	return model.Time(model.Duration(wholeMinutes) * model.Minute)
}

// requireTimetables makes each departure an opening and some time, or some runs, after it. It follows the last arrival.
func (j *junction) requireTimetables() {
	p, within := j.program, j.wholeHours()
	for _, d := range j.departures {
		var delay sum
		for _, t := range d.timetables {
			var choices sum
			for _, w := range j.hoursWithin(t.leg, within) {
				chosen := p.binary("hours")
				choices = append(choices, chosen...)
				delay = append(delay, j.addTimeAfterOpening(t.leg, w, chosen).plus(minutesOf(w.Open.Sub(within.Open)), chosen)...)
			}
			p.equal(choices.minus(t.taken), 0)
		}
		p.equal(d.leaves.minus(delay), minutesOf(within.Open))
	}
}

// addTimeAfterOpening is 0 unless the hours are chosen.
func (j *junction) addTimeAfterOpening(leg *model.Leg, w model.Window, chosen sum) sum {
	p, length := j.program, w.Close.Sub(w.Open)
	if leg.Every == nil {
		later := p.continuous("later", minutesOf(length))
		p.atMostUnless(chosen, later, 0)
		return later
	}
	runs := p.integer("runs", float64(length / *leg.Every))
	p.atMostUnless(chosen, runs, 0)
	return runs.times(minutesOf(*leg.Every))
}
