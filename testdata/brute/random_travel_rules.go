package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// dayRules gives a single day hours of legs, lists of places, links to tags and a party.
type dayRules struct {
	random Rand
	task   *model.Task
	// minutes draws a length on the day's grid.
	minutes func(lo, hi int) model.Duration
}

func (d dayRules) add() {
	r, task := d.random, d.task
	if r.Chance(20) {
		d.addParty()
	}
	if r.Chance(40) {
		addPlaces(r, task)
	}
	if r.Chance(35) {
		addLinkToTag(r, task, d.minutes(0, Pick(r, 0, 40)))
	}
	if r.Chance(50) {
		d.addHours()
	}
}

func (d dayRules) addParty() {
	r := d.random
	d.task.Party.People = new(r.Between(2, 3))
	for i := range d.task.Legs {
		d.task.Legs[i].Capacity = sometimes(r, 40, 2)
	}
	for i := range d.task.Activities {
		d.task.Activities[i].Capacity = sometimes(r, 20, 2)
	}
}

// addHours has many departures just caught, or just missed, by a plan that the task had without them.
func (d dayRules) addHours() {
	r, task := d.random, d.task
	steps := d.someSteps()
	span := 45 * len(task.Activities)
	share := Pick(r, 25, 50, 100)
	for i := range task.Legs {
		leg := &task.Legs[i]
		if !r.Chance(share) {
			continue
		}
		leg.Every = sometimes(r, 55, d.minutes(5, 40))
		ready := task.Start.Time.Add(d.minutes(0, span))
		if k := slices.IndexFunc(steps, func(s model.Step) bool {
			return s.From == leg.From && s.To == leg.To || s.From == leg.To && s.To == leg.From
		}); k >= 0 {
			ready = steps[k].Start.Add(Pick[model.Duration](r, 0, 0, -1, 1))
		}
		before, after := d.minutes(0, span), d.minutes(0, 2*span)
		if leg.Every != nil {
			before -= before % *leg.Every
		}
		hours := []model.Window{{Open: max(0, ready.Add(-Pick(r, 0, before, before))), Close: ready.Add(Pick(r, 0, after, after, after))}}
		if r.Chance(35) {
			open := task.Start.Time.Add(d.minutes(0, span))
			hours = append(hours, model.Window{Open: open, Close: open.Add(d.minutes(0, 60))})
		}
		if r.Chance(2) {
			hours = hours[:0]
		}
		leg.Hours = &hours
	}
}

// someSteps are those of one of the first valid plans, if the task is small and has any.
func (d dayRules) someSteps() (steps []model.Step) {
	if len(d.task.Activities) > mostToBind {
		return nil
	}
	for c := range Candidates(withoutObjective(d.task)) {
		if c.Valid {
			steps = c.Plan().Steps
			if d.random.Chance(25) {
				break
			}
		}
	}
	return steps
}

// addPlaces lets some activities be at a second or third place.
func addPlaces(r Rand, task *model.Task) {
	places := []string{task.Start.At}
	for _, leg := range task.Legs {
		places = append(places, leg.From, leg.To)
	}
	for _, a := range task.Activities {
		places = append(places, a.At)
	}
	places = slices.DeleteFunc(places, func(place string) bool { return place == "" })
	for range 1 + len(task.Activities)/4 {
		a := &task.Activities[r.IntN(len(task.Activities))]
		for _, place := range []string{a.At, Pick(r, places...), Pick(r, places...)} {
			if place != "" && !slices.Contains(a.Places, place) {
				a.Places = append(a.Places, place)
			}
		}
		a.At = ""
	}
}

// addLinkToTag puts an activity after those with a tag. It takes one that nothing follows, so that there is no cycle.
func addLinkToTag(r Rand, task *model.Task, gap model.Duration) {
	a, other := &task.Activities[r.IntN(len(task.Activities))], Pick(r, task.Activities...)
	isFollowed := slices.ContainsFunc(task.Activities, func(b model.Activity) bool {
		return slices.ContainsFunc(b.After, func(link model.Link) bool { return link.Activity == a.ID })
	})
	if !isFollowed && other.ID != a.ID && other.Tags != nil {
		a.After = append(a.After, model.Link{Tag: Pick(r, other.Tags...), MinGap: gap})
	}
}

// withTripRules gives trips hours of legs and of activities, lists of places, links to tags, prices and capacities.
func withTripRules(draw func(Rand, int) *model.Task) func(Rand, int) *model.Task {
	return func(r Rand, size int) *model.Task {
		m := &tripMaker{random: r, task: draw(r, size)}
		if r.Chance(50) {
			m.addTimetables()
		}
		if r.Chance(35) && size > 1 {
			addPlaces(r, m.task)
		}
		if r.Chance(50) && size > 1 {
			addLinkToTag(r, m.task, 0)
		}
		for i := range m.task.Activities {
			m.addDayHours(&m.task.Activities[i])
		}
		for i := range m.task.Lodging {
			m.addPrices(&m.task.Lodging[i])
		}
		for i := range m.task.Services {
			m.task.Services[i].Capacity = sometimes(r, 30, r.Between(2, 4))
		}
		return m.task
	}
}

// addTimetables gives some legs hours, and puts ferries beside some taxis.
func (m *tripMaker) addTimetables() {
	r := m.random
	for _, matrix := range m.task.Matrices {
		if places := matrix.Places; len(places) > 1 && r.Chance(70) {
			ferry := model.Leg{From: places[0], To: places[1], Mode: "ferry", Minutes: model.Known(m.interval()), Cost: m.price(100), BothWays: r.Chance(80)}
			m.task.Legs = append(m.task.Legs, ferry)
		}
	}
	for i := range m.task.Legs {
		if leg := &m.task.Legs[i]; r.Chance(75) {
			leg.Hours = new([]model.Window{m.hours(), m.hours()}[:Pick(r, 1, 1, 2)])
			leg.Every = sometimes(r, 55, m.halfHours(1, 5))
		}
	}
}

// someDays names one day at least.
func (m *tripMaker) someDays() []model.Day {
	if days := m.days(40); len(days) > 0 {
		return days
	}
	return []model.Day{model.DayNumber(m.random.Between(1, m.task.Days.Count))}
}

func (m *tripMaker) addDayHours(a *model.Activity) {
	for range Pick(m.random, 0, 0, 0, 0, 1, 2) {
		a.Hours = append(a.Hours, model.DayHours{Days: m.someDays(), Windows: []model.Window{m.hours(), m.hours()}[:Pick(m.random, 0, 1, 1, 1, 2)]})
	}
}

func (m *tripMaker) addPrices(l *model.Lodging) {
	for range Pick(m.random, 0, 0, 0, 1, 2) {
		l.Prices = append(l.Prices, model.DayPrice{Days: m.someDays(), Price: new(Pick(m.random, l.Price/2, l.Price*2, m.price(600)))})
	}
}
