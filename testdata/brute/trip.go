package brute

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
)

// tripper tries every trip. Its times are local, and counted from the first midnight.
type tripper struct {
	task         *model.Task
	atlas        *model.Atlas
	ways         []way
	visits       []visit
	gauges       gauges
	shares       map[thing]readings
	period, turn model.Time
	stints       map[ends][]*stint
	wished       map[thing]*wished
	yield        func(Candidate) bool
	// ordered is set where the order of the activities tells stints apart.
	ordered bool
	faulty  bool
	// tally is offer's scratch.
	tally tally
	// tried keeps the search for one part of a day from going on where it has been, no later and no dearer.
	tried map[situation][]*stint
	// dayNames has the number, the date and the weekday of each day that has been asked for.
	dayNames map[int][]string
	// onward has the halts that can end a stint of each day, and cities the index of each place's, once asked for.
	onward map[int][]halt
	cities map[string]int
}

// halt is where one part of a day ends and the next begins: the start, a night, a service, or with none of those the end.
type halt struct {
	start   bool
	lodging *model.Lodging
	service *model.Service
	// class is a service's, and date the day of its timetable. For a night, date is its number.
	class, date int
	// A service that begins or ends exactly at a turn leaves a choice. These say that the night is not on board.
	boardsAfter, leavesBefore bool
}

type ends struct{ from, to halt }

// way is a leg in one direction.
type way struct {
	leg      *model.Leg
	from, to string
	shares   readings
	sums     sums
}

// visit is an activity at one of its places.
type visit struct {
	*model.Activity
	// index is the activity's in the task.
	index int
}

func trips(task *model.Task, s scope) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		t := &tripper{task: task, atlas: task.Atlas(), stints: map[ends][]*stint{}, wished: map[thing]*wished{}, dayNames: map[int][]string{}, yield: yield}
		t.faulty = s.faulty
		t.gauges = gaugesOf(task)
		t.shares = map[thing]readings{}
		t.tried = map[situation][]*stint{}
		t.onward = map[int][]halt{}
		t.cities = map[string]int{}
		t.addWays(s)
		for i := range task.Activities {
			for _, placed := range task.Activities[i].AtEachPlace() {
				t.visits = append(t.visits, visit{&placed, i})
			}
		}
		t.ordered = s.everyOrder || slices.ContainsFunc(task.Activities, func(a model.Activity) bool { return a.After != nil })
		t.period = model.Time(*cmp.Or(task.Days.Length, new(24*model.Hour)))
		t.turn = *cmp.Or(task.Days.Turn, new(model.Time(3*model.Hour)))
		const room = 16 // so that the lists grow in place
		t.goOn(append(make([]halt, 0, room), halt{start: true}), make([]*stint, 0, room))
	}
}

// addWays leaves out those that rely on an unknown.
func (t *tripper) addWays(s scope) {
	all := slices.Clone(t.task.Legs)
	for _, m := range t.task.Matrices {
		for i, row := range m.Minutes {
			for j, minutes := range row {
				if minutes != nil && i != j {
					all = append(all, model.Leg{From: m.Places[i], To: m.Places[j], Minutes: model.Known(*minutes), Cost: *m.Cost[i][j], Capacity: m.Capacity, Mode: m.Mode, BothWays: m.BothWays})
				}
			}
		}
	}
	add := func(leg *model.Leg, from, to string) {
		if shares := t.sharesOfRide(leg, from, to, s); !leg.Minutes.Unknown && !shares.isUnknown() {
			t.ways = append(t.ways, way{leg, from, to, shares, t.sumsOfRide(leg, s)})
		}
	}
	for i := range all {
		leg := &all[i]
		add(leg, leg.From, leg.To)
		if leg.BothWays {
			add(leg, leg.To, leg.From)
		}
	}
}

// sumsOfRide leaves out what no rule reads where any plan will do, so that fewer stints are told apart.
func (t *tripper) sumsOfRide(leg *model.Leg, s scope) sums {
	switch {
	case !s.anyPlan:
		return sumsOf(fareOf(t.task, leg), lengthOf(t.task, leg), leg.Mode)
	case t.task.Budget.Max != nil:
		return sums{cost: fareOf(t.task, leg)}
	}
	return sums{}
}

// needed is how many of something the party needs, if each takes capacity people, or else fallback.
func needed(task *model.Task, capacity *int, fallback int) (count int) {
	for count**cmp.Or(capacity, &fallback) < *cmp.Or(task.Party.People, new(1)) {
		count++
	}
	return count
}

func (t *tripper) midnight(day int) model.Time { return model.Time(day-1) * t.period }

func (t *tripper) dayOf(moment model.Time) (day int) {
	for moment >= t.midnight(day+2)+t.turn {
		day++
	}
	return day + 1
}

func (t *tripper) isAmong(names []model.Day, day int) bool {
	if len(names) == 0 {
		return false
	}
	if t.dayNames[day] == nil {
		first, _ := time.Parse(time.DateOnly, t.task.Days.First)
		date := first.Add(time.Duration(day-1) * 24 * time.Hour)
		t.dayNames[day] = []string{strconv.Itoa(day), date.Format(time.DateOnly), strings.ToLower(date.Weekday().String())}
	}
	return slices.ContainsFunc(names, func(name model.Day) bool { return slices.Contains(t.dayNames[day], string(name)) })
}

func (t *tripper) cityOf(place string) (index int, offset model.Time) {
	index, known := t.cities[place]
	if !known {
		index = slices.IndexFunc(t.task.Cities, func(city model.City) bool {
			isNamed := func(m model.Matrix) bool { return m.City == city.ID && slices.Contains(m.Places, place) }
			return slices.Contains(city.Places, place) || slices.ContainsFunc(t.task.Matrices, isNamed)
		})
		t.cities[place] = index
	}
	if index < 0 {
		return 0, 0
	}
	return index, model.Time(*cmp.Or(t.task.Cities[index].UTCOffset, new(model.UTCOffset(0))))
}

// times gives a service's departure, its arrival under a commitment, and the true time between them.
func (t *tripper) times(h halt, c model.Commitment) (departure, arrival model.Time, length model.Duration) {
	s := h.service
	_, here := t.cityOf(s.From)
	_, there := t.cityOf(s.To)
	departure = t.midnight(h.date) + *s.Depart
	soonest := t.midnight(h.date) + s.Arrive.Min
	for soonest-there <= departure-here {
		soonest += t.period
	}
	switch c {
	case model.Nominal:
		arrival = *cmp.Or(s.Arrive.Nominal, &s.Arrive.Min)
	case model.Possible:
		arrival = s.Arrive.Min
	default:
		arrival = s.Arrive.Max
	}
	arrival += t.midnight(h.date)
	for arrival < soonest {
		arrival += t.period
	}
	return departure, arrival, (arrival - there).Sub(departure - here)
}

// days gives the day that a halt ends, or is in, and the day after it.
func (t *tripper) days(h halt) (before, after int) {
	switch {
	case h.lodging != nil:
		return h.date, h.date + 1
	case h.service != nil:
		departure, latest, _ := t.times(h, model.Robust)
		ready := departure.Add(-h.service.Before)
		free := latest.Add(h.service.After)
		before = t.dayOf(ready - 1)
		after = t.dayOf(free)
		if h.boardsAfter {
			before = t.dayOf(ready)
		}
		if h.leavesBefore {
			after = t.dayOf(free - 1)
		}
		return before, max(before, min(after, t.task.Days.Count))
	}
	return 1, 1
}

// goOn tries each next halt, and each way to it. It reports whether more candidates are wanted.
func (t *tripper) goOn(halts []halt, stints []*stint) bool {
	from := halts[len(halts)-1]
	_, day := t.days(from)
	for _, to := range t.haltsOn(day) {
		for _, s := range t.between(from, to) {
			// No plan is tried that does something twice, or has more than one faulty stint.
			if s.faulty && !t.faulty || slices.ContainsFunc(stints, func(o *stint) bool { return o.done&s.done != 0 || o.faulty && s.faulty }) {
				continue
			}
			goOn := t.goOn
			if to == (halt{}) {
				goOn = t.offer
			}
			if !goOn(append(halts, to), append(stints, s)) {
				return false
			}
		}
	}
	return true
}

// haltsOn lists those that can end a stint of some day.
func (t *tripper) haltsOn(day int) []halt {
	next, known := t.onward[day]
	if known {
		return next
	}
	if day == t.task.Days.Count {
		next = append(next, halt{})
	}
	if day < t.task.Days.Count {
		for l := range t.task.Lodging {
			next = append(next, halt{lodging: &t.task.Lodging[l], date: day})
		}
	}
	for i := range t.task.Services {
		for date := day - 1; date <= day+2; date++ {
			if s := &t.task.Services[i]; s.Days == nil || t.isAmong(s.Days, date) {
				next = append(next, t.tickets(s, date, day)...)
			}
		}
	}
	t.onward[day] = next
	return next
}

// tickets lists the ways to board one run of a service on some day.
func (t *tripper) tickets(s *model.Service, date, day int) (halts []halt) {
	h := halt{service: s, date: date}
	if before, _ := t.days(h); before != day {
		h.boardsAfter = true
	}
	before, after := t.days(h)
	if before != day {
		return nil
	}
	for h.class = range max(1, len(s.Classes)) {
		early := h
		early.leavesBefore = true
		halts = append(halts, h)
		if _, sooner := t.days(early); sooner != after {
			halts = append(halts, early)
		}
	}
	return halts
}

func (t *tripper) plan(halts []halt, stints []*stint) *model.Plan {
	plan := &model.Plan{Steps: []model.Step{}}
	for k, s := range stints {
		_, day := t.days(halts[k])
		var steps []model.Step
		for ; s.before != nil; s = s.before {
			steps = slices.Insert(steps, 0, s.step)
		}
		to := halts[k+1]
		if to.lodging != nil {
			steps[len(steps)-1].End = t.midnight(day+1) + t.turn
		} else if to.service != nil {
			departure, arrival, _ := t.times(to, t.task.Commitment)
			for arrival < t.midnight(day) {
				arrival += t.period
			}
			steps = append(steps, model.Step{Service: to.service.ID, Class: to.service.Tickets()[to.class].Name, Start: departure, End: arrival})
		}
		for _, step := range steps {
			step.Day = model.Count(day)
			step.Start -= t.midnight(day)
			step.End -= t.midnight(day)
			plan.Steps = append(plan.Steps, step)
		}
	}
	return plan
}
