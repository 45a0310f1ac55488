package brute

import (
	"slices"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
)

// tripMaker makes a random trip, with its times on a grid of half hours.
type tripMaker struct {
	random Rand
	task   *model.Task
	// places has those of each city.
	places [][]string
	// nightly crowds the services around the turn.
	nightly bool
}

// Trip makes a trip with every field in play, and one activity fewer than size. Up to a size of 6 can be solved here.
func Trip(r Rand, size int) *model.Task {
	draw := Pick(r, anyTrip, anyTrip, anyTrip, anyTrip, choiceOfTowns, choiceOfTowns, shortDays)
	ruled := r.Chance(50)
	if ruled {
		draw = withTripRules(draw)
	}
	task := draw(r, size)
	for tries := Pick(r, 0, 8, 8, 8, 8); tries > 0 && !HasPlan(task); tries-- { // few have a plan by chance
		task = draw(r, size)
	}
	if ruled {
		addTravelLimits(r, task)
	}
	Bind(r, task, Best)
	return task
}

func anyTrip(r Rand, size int) *model.Task {
	m := &tripMaker{random: r, task: &model.Task{Version: model.Version, ID: "random", Kind: model.Travel}}
	m.task.Days = &model.Days{Count: Pick(r, 1, 2, 2, 2, 3, 3), First: "2027-02-27"}
	m.task.Days.From = sometimes(r, 70, m.clock(7, 10))
	m.task.Days.Until = sometimes(r, 80, m.clock(Pick(r, 12, 12, 18), Pick(r, 18, 26)))
	m.task.Days.Turn = sometimes(r, 20, m.clock(2, 6))
	m.task.Days.Length = sometimes(r, 5, 30*model.Hour)
	m.nightly = r.Chance(30)
	if m.nightly && r.Chance(70) {
		m.task.Days.From = nil
		m.task.Days.Until = nil
	}
	m.task.Party = model.Party{People: sometimes(r, 60, r.Between(1, 5)), Rooms: sometimes(r, 20, r.Between(1, 2))}
	m.task.Commitment = Pick(r, "", model.Robust, model.Nominal, model.Possible)
	m.task.Transfers = r.Chance(20)
	m.task.KeepLodging = r.Chance(25)
	m.addCities()
	m.task.Start = model.Start{At: m.place(0), Time: m.clock(6, 9)}
	m.task.End = model.End{At: m.place(Pick(r, 0, 0, 0, len(m.places)-1)), By: sometimes(r, 40, m.clock(9, 30))}
	for city := range m.places {
		m.addLegs(city)
	}
	m.addServices()
	m.addLodgings()
	if m.task.Validate() != nil || m.hasManySkeletons() { // some cross the date line in ways that are refused
		return anyTrip(r, size)
	}
	m.addActivities(size - 1)
	m.addRules()
	m.addWishes()
	m.task.Budget.Max = sometimes(r, 30, model.Money(r.Between(0, 900*m.task.Party.Size()*m.task.Days.Count)))
	for _, term := range objective(r, least(model.TermCost), least(model.TermCost), least(model.TermFinish), least(model.TermTravelMinutes),
		least("minutes:walk"), most(model.TermReward), most(model.TermReward), most(model.TermCount)) {
		if term.Name != model.TermReward && term.Name != model.TermCount {
			term.Sense = model.Minimize
		}
		if !slices.ContainsFunc(m.task.Objective, func(other model.Term) bool { return other.Name == term.Name }) {
			m.task.Objective = append(m.task.Objective, term)
		}
	}
	return m.task
}

// hasManySkeletons tells whether there would be too many trips to try, once conditions are dropped.
func (m *tripMaker) hasManySkeletons() bool {
	const most = 120
	loose, count := *m.task, 0
	loose.Days = &model.Days{Count: m.task.Days.Count, First: m.task.Days.First, Turn: m.task.Days.Turn, Length: m.task.Days.Length}
	loose.Start.Time = 0
	loose.End.By = nil
	loose.Commitment = model.Possible
	for range Candidates(&loose) {
		count++
		if count > most {
			return true
		}
	}
	return false
}

func sometimes[T any](r Rand, percent int, value T) *T {
	if r.Chance(percent) {
		return &value
	}
	return nil
}

func (m *tripMaker) halfHours(lo, hi int) model.Duration {
	return model.Duration(m.random.Between(lo, hi)) * 30 * model.Minute
}
func (m *tripMaker) clock(lo, hi int) model.Time { return model.Time(m.halfHours(2*lo, 2*hi)) }
func (m *tripMaker) place(city int) string       { return Pick(m.random, m.places[city]...) }
func (m *tripMaker) price(most int) model.Money {
	return model.Money(Pick(m.random, 0, 50*m.random.IntN(most/50), m.random.IntN(most)))
}

// someCity is mostly one away from home.
func (m *tripMaker) someCity() int {
	return max(m.random.IntN(len(m.places)), m.random.IntN(len(m.places)))
}

// hours may cross midnight, and be written either way.
func (m *tripMaker) hours() model.Window {
	open := m.clock(6, Pick(m.random, 11, 11, 14, 22))
	w := model.Window{Open: open, Close: open.Add(m.halfHours(2, Pick(m.random, 8, 24)))}
	if day := model.Time(24 * model.Hour); w.Close > day && m.random.Chance(70) {
		w.Close -= day
	}
	if m.random.Chance(5) {
		return model.Window{Close: model.Time(24 * model.Hour)}
	}
	return w
}

// days names some, in any of the three ways.
func (m *tripMaker) days(percent int) []model.Day {
	names := []model.Day{}
	for day := 1; day <= m.task.Days.Count+1; day++ {
		if date, _ := m.task.Days.Date(day); m.random.Chance(percent) {
			names = append(names, Pick(m.random, model.DayNumber(day), model.Day(date.Format(time.DateOnly)), model.Day(strings.ToLower(date.Weekday().String()))))
		}
	}
	return names
}

func (m *tripMaker) interval() model.Interval {
	span := model.Exactly(m.halfHours(0, 3))
	if m.random.Chance(20) {
		span.Max += m.halfHours(1, 2)
		span.Nominal = new(Pick(m.random, span.Min, span.Max))
	}
	return span
}

func (m *tripMaker) addCities() {
	count := Pick(m.random, 1, 1, 2, 2, 2, 3)
	zones := m.random.Chance(30)
	for c := range count {
		city := model.City{ID: name("c", c)}
		for p := range Pick(m.random, 1, 2, 2, 5-count) {
			city.Places = append(city.Places, name(city.ID+"p", p))
		}
		if zones {
			city.UTCOffset = new(model.UTCOffset(m.halfHours(-6, 6) * Pick[model.Duration](m.random, 1, 1, 4)))
		}
		if m.random.Chance(30) {
			city.Nights = &model.Range{Min: m.random.IntN(min(2, m.task.Days.Count))}
			city.Nights.Max = sometimes(m.random, 50, city.Nights.Min+m.random.IntN(2))
		}
		m.places = append(m.places, city.Places)
		m.task.Cities = append(m.task.Cities, city)
	}
	if count == 1 && m.random.Chance(60) {
		m.task.Cities = nil
	} else if m.random.Chance(40) {
		m.random.Shuffle(count, func(i, j int) { m.task.Cities[i], m.task.Cities[j] = m.task.Cities[j], m.task.Cities[i] })
		m.task.CityOrder = model.GivenOrder
	}
}

func (m *tripMaker) addLegs(city int) {
	places := m.places[city]
	matrix := model.Matrix{Mode: "taxi", Places: places, BothWays: m.random.Chance(50), Capacity: sometimes(m.random, 70, 4)}
	for i := range places {
		minutes, costs := []*model.Interval{}, []*model.Money{}
		columns := len(places)
		if matrix.BothWays {
			columns = i
		}
		for j := range columns {
			minutes = append(minutes, sometimes(m.random, 85, m.interval()))
			costs = append(costs, new(m.price(300)))
			if j <= i && m.random.Chance(35) {
				m.task.Legs = append(m.task.Legs, model.Leg{From: places[i], To: places[j], Mode: "walk", Minutes: model.Known(m.interval()), Cost: m.price(100), BothWays: m.random.Chance(70)})
			}
		}
		matrix.Minutes = append(matrix.Minutes, minutes)
		matrix.Cost = append(matrix.Cost, costs)
	}
	if m.task.Cities != nil && m.random.Chance(50) {
		c := slices.IndexFunc(m.task.Cities, func(c model.City) bool { return c.ID == name("c", city) })
		matrix.City = m.task.Cities[c].ID
		m.task.Cities[c].Places = nil
	}
	m.task.Matrices = append(m.task.Matrices, matrix)
}

func (m *tripMaker) attributes() model.Attributes {
	return model.Attributes{"grade": (model.Number(m.random.Between(1, 3)) * model.One).Value()}
}

func (m *tripMaker) addServices() {
	cities := len(m.places)
	m.task.MinChange = Pick(m.random, 0, m.halfHours(1, 6))
	for i := range max(m.random.IntN(2), (cities-1)*2+m.random.IntN(min(3, cities))) {
		s := model.Service{ID: name("s", i), Mode: Pick(m.random, "train", "walk"), From: m.place(i % cities), To: m.place((i + 1) % cities), Attributes: m.attributes()}
		s.Depart = new(m.clock(Pick(m.random, 0, 8, 8, 9), Pick(m.random, 12, 17, 23)))
		s.Before = Pick(m.random, 0, m.halfHours(0, 3))
		s.After = Pick(m.random, 0, m.halfHours(0, 2))
		length := m.halfHours(1, Pick(m.random, 4, 4, 4, 24, 60)) + m.offset(s.To) - m.offset(s.From)
		var spread model.Duration
		if m.random.Chance(25) || m.nightly && m.random.Chance(40) {
			spread = m.halfHours(1, Pick(m.random, 3, 3, 8))
		}
		if m.nightly && m.random.Chance(70) {
			turn := m.task.Days.Span(1).Close.Add(Pick(m.random, 0, 0, 0, m.halfHours(-1, 1)))
			boards := turn.Add(s.Before)
			isOver := turn.Add(-s.After - length - Pick(m.random, 0, spread, spread))
			s.Depart = new(max(0, Pick(m.random, boards, isOver)))
		}
		arrival := s.Depart.Add(length)
		for arrival < 0 {
			arrival = arrival.Add(m.task.Days.Period())
		}
		s.Arrive = model.ArrivesAt(arrival)
		if spread > 0 {
			s.Arrive.Max = arrival.Add(spread)
			s.Arrive.Nominal = new(Pick(m.random, s.Arrive.Min, s.Arrive.Max))
		}
		if m.random.Chance(30) {
			s.Days = m.days(60)
		}
		for _, class := range []string{"first", "second"}[:Pick(m.random, 0, 0, 1, 2)] {
			s.Classes = append(s.Classes, model.Class{Name: class, Fare: m.price(500), Seats: m.free()})
		}
		if s.Classes == nil {
			s.Fare = m.price(500)
			s.Seats = m.free()
		}
		m.task.Services = append(m.task.Services, s)
	}
}

func (m *tripMaker) offset(place string) model.Duration {
	for _, city := range m.task.Cities {
		if strings.HasPrefix(place, city.ID) && city.UTCOffset != nil {
			return model.Duration(*city.UTCOffset)
		}
	}
	return 0
}

// free is some seats or rooms.
func (m *tripMaker) free() *model.Fact[int] {
	return sometimes(m.random, 20, model.Fact[int]{Value: m.random.Between(1, 5)})
}

func (m *tripMaker) addLodgings() {
	for i := range Pick(m.random, 1, 2, 2, 3) {
		m.task.Lodging = append(m.task.Lodging, model.Lodging{
			ID: name("h", i), At: m.place(m.someCity()), Price: m.price(600), Capacity: sometimes(m.random, 50, m.random.Between(1, 3)), Rooms: m.free(),
			MinNights: Pick(m.random, 0, 0, 0, 1, 2), CheckIn: sometimes(m.random, 35, m.hours()), Attributes: m.attributes(),
		})
	}
}

func (m *tripMaker) addActivities(count int) {
	optional := Pick(m.random, 60, 80, 100)
	for i := range count {
		a := model.Activity{ID: name("a", i), At: m.place(m.someCity()), Optional: m.random.Chance(optional), Cost: m.price(400), Attributes: m.attributes()}
		a.Reward = model.Number(m.random.Between(-2, 12)) * model.One / 2
		a.Capacity = sometimes(m.random, 15, 3)
		a.Minutes = model.Known(m.halfHours(Pick(m.random, 0, 1, 1, 2), 4))
		a.Tags = Pick(m.random, []string{"x"}, []string{"x"}, []string{"y"}, []string{"x", "y"}, nil)
		a.MaxMinutes = sometimes(m.random, 45, a.Minutes.Value+m.halfHours(0, 2))
		if m.random.Chance(50) {
			a.Windows = model.Known([]model.Window{m.hours(), m.hours()}[:Pick(m.random, 1, 1, 2)])
		}
		a.Start = sometimes(m.random, 8, m.clock(8, 16))
		a.FinishBy = sometimes(m.random, 10, m.clock(10, 18))
		if m.random.Chance(15) {
			a.Days = m.days(50)
		}
		if m.random.Chance(25) {
			a.Closed = m.days(35)
		}
		if i > 0 && m.random.Chance(12) {
			a.After = []model.Link{{Activity: name("a", m.random.IntN(i))}}
		}
		m.task.Activities = append(m.task.Activities, a)
	}
	if m.random.Chance(20) {
		m.task.Choose = []model.Choose{{ID: "k", Tag: "x", Min: m.random.IntN(2), Max: sometimes(m.random, 50, m.random.Between(1, 2))}}
	}
}

func (m *tripMaker) addRules() {
	for i := range Pick(m.random, 0, 1, 1, 2, 2) {
		rule := model.DailyRule{ID: name("r", i), Tag: Pick(m.random, "x", "x", "y"), Hours: sometimes(m.random, 20, m.hours())}
		timed := i == 0 && m.random.Chance(50)
		quota := func() model.Quota {
			q := model.Quota{Min: Pick(m.random, 0, 0, 0, 1, 1, 2)}
			if timed && m.random.Chance(70) {
				q.Minutes = m.halfHours(1, 7)
				rule.WithRides = !m.task.Transfers && m.random.Chance(50)
			}
			if rule.Hours == nil {
				q.Max = sometimes(m.random, 30, q.Min+m.random.IntN(3))
			}
			return q
		}
		rule.Quota = quota()
		for _, cases := range []*[]model.QuotaCase{&rule.Arriving, &rule.Leaving} {
			*cases = []model.QuotaCase{{Before: new(m.clock(9, 15)), Quota: quota()}, {Quota: quota()}}[:m.random.IntN(3)]
		}
		rule.WithRides = rule.WithRides && countsMinutes(rule)
		if rule.Hours == nil && m.random.Chance(45) {
			rule.MinGap = m.halfHours(1, 5)
		}
		if rule.MinGap > 0 || slices.ContainsFunc(rule.Quotas(), func(q model.Quota) bool { return q != model.Quota{} }) {
			m.task.Daily = append(m.task.Daily, rule)
		}
	}
}

func (m *tripMaker) addWishes() {
	for i := range Pick(m.random, 0, 0, 1, 1, 2) {
		wish := model.Wish{ID: name("w", i), Where: model.Where{"grade": {Gte: (2 * model.One).Value()}}}
		kind := Pick(m.random, model.Activities, model.Lodgings, model.Services)
		if kind == model.Services && m.random.Chance(60) || len(m.task.Services) == 0 && kind == model.Services {
			wish.Where = Pick(m.random, model.Where{"class": {AnyOf: []model.Value{model.Text("first")}}}, model.Where{"depart": {Gte: model.Text("10:00")}})
			wish.Among = Pick(m.random, nil, model.Where{"from_city": {AnyOf: []model.Value{model.Text("c0")}}}, model.Where{"weekday": {AnyOf: []model.Value{model.Text("sunday")}}})
		} else if m.random.Chance(25) {
			wish.Among = model.Where{"grade": {Lte: (2 * model.One).Value()}}
		}
		wish.Every = kind
		if m.random.Chance(50) {
			wish.Every = ""
			wish.Some = kind
			wish.Min = sometimes(m.random, 20, 2)
		}
		m.task.Wishes = append(m.task.Wishes, wish)
	}
}

func addTripUnknowns(r Rand, task *model.Task) {
	doubt := func(attributes model.Attributes, free **model.Fact[int]) {
		if r.Chance(30) {
			attributes["grade"] = model.Text("unknown")
		}
		if r.Chance(25) {
			*free = &model.Fact[int]{Unknown: true}
		}
	}
	for i := range task.Services {
		if s := &task.Services[i]; s.Classes == nil {
			doubt(s.Attributes, &s.Seats)
		} else {
			doubt(s.Attributes, &s.Classes[0].Seats)
		}
	}
	for i := range task.Lodging {
		doubt(task.Lodging[i].Attributes, &task.Lodging[i].Rooms)
	}
	if task.IsTrip() {
		for i := range task.Activities {
			doubt(task.Activities[i].Attributes, new(*model.Fact[int]))
		}
	}
	for _, wish := range task.Wishes {
		if _, tests := wish.Where["grade"]; tests && r.Chance(20) {
			wish.Where["grade"] = model.Test{Gte: model.Text("unknown")}
		}
	}
}
