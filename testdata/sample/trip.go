// Package sample makes seeded trips of the size and with the rules of DeepPlanning's, for benchmarks and tests.
// Every name and number is invented.
package sample

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Shape says what a trip is like. The cities share the usual numbers of sights, restaurants, hotels and services.
type Shape struct {
	Days, Cities int
	// FullMatrix joins every two places of a city, where DeepPlanning's tables have some 7,700 rows in all.
	FullMatrix bool
}

const (
	restaurants, hotels, services = 100, 50, 200
	matrixRows                    = 7330
)

type maker struct {
	*rand.Rand
	task  *model.Task
	shape Shape
}

// spot is a place, in kilometres from its city's centre.
type spot struct {
	name string
	kind kind
	x, y float64
}

type kind int

const (
	station kind = iota
	sight
	hotel
	restaurant
)

// Trip makes a task that minimises cost.
func Trip(seed uint64, shape Shape) *model.Task {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, uint64(shape.Days))), shape: shape}
	m.task = &model.Task{Version: model.Version, ID: fmt.Sprintf("trip-%d-%d", shape.Days, seed), Kind: model.Travel}
	m.task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
	people := 1 + m.IntN(4)
	m.task.Party = model.Party{People: &people, Rooms: new((people + 1) / 2)}
	m.task.Days = &model.Days{Count: shape.Days, First: fmt.Sprint("2027-11-", 10+m.IntN(7)), From: clock(7), Until: clock(24)}
	m.task.Start = model.Start{At: "Home"}
	m.task.End = model.End{At: "Home"}
	m.task.Cities = []model.City{{ID: "Home", Places: []string{"Home"}}}
	for c := range shape.Cities {
		m.addCity(string(rune('A' + c)))
	}
	m.addServices()
	m.addRules()
	m.addWishes()
	return m.task
}

func clock(hours float64) *model.Time  { return new(model.Time(minutes(60 * hours))) }
func minutes(n float64) model.Duration { return model.Duration(math.Round(n)) * model.Minute }
func yuan(n float64) model.Money       { return model.Money(math.Round(n)) * 100 }
func number(n int) model.Value         { return (model.Number(n) * model.One).Value() }

func pick[T any](m *maker, options ...T) T { return options[m.IntN(len(options))] }

// around is near some typical amount, and more often far above it than far below.
func (m *maker) around(typical, spread float64) float64 {
	return typical * math.Exp(spread*m.NormFloat64())
}

func (m *maker) hours(from, until float64) *model.Fact[[]model.Window] {
	return model.Known([]model.Window{{Open: *clock(from), Close: *clock(until)}})
}

func (m *maker) addCity(city string) {
	var spots []spot
	add := func(k kind, what string, i int, near spot, spread float64) string {
		spots = append(spots, spot{fmt.Sprintf("%s %s %d", city, what, i), k, near.x + spread*m.NormFloat64(), near.y + spread*m.NormFloat64()})
		return spots[len(spots)-1].name
	}
	// A day takes two sights, and none is seen twice.
	fewest := max(10, 2*m.shape.Days+2)
	sights := max(6, (fewest+m.IntN(31-fewest))/m.shape.Cities)
	for i := range sights {
		m.addSight(add(sight, "sight", i, spot{}, pick(m, 2.0, 4, 4, 10)))
	}
	for i := range restaurants / m.shape.Cities {
		m.addRestaurant(add(restaurant, "restaurant", i, spots[i%sights], 0.6), spots[i%sights].name)
	}
	for i := range hotels / m.shape.Cities {
		stars := 2 + i%4
		m.task.Lodging = append(m.task.Lodging, model.Lodging{
			ID: add(hotel, "hotel", i, spot{}, 4), Price: yuan(m.around([]float64{170, 290, 480, 850}[stars-2], 0.22)),
			Attributes: model.Attributes{"stars": number(stars), "pool": number(min(1, m.IntN(stars))), "renovated": number(2021 + i%5)},
		})
	}
	for i, spread := range []float64{3, 7, 9, 18} { // the last is the airport
		add(station, "station", i, spot{}, spread)
	}
	m.task.Cities = append(m.task.Cities, model.City{ID: city})
	if m.shape.Cities > 1 {
		m.task.Cities[len(m.task.Cities)-1].Nights = &model.Range{Min: 1}
	}
	m.addMatrix(city, spots)
}

func (m *maker) addSight(name string) {
	least := pick(m, 30.0, 60, 60, 90, 120, 120, 180)
	a := model.Activity{
		ID: name, Tags: []string{"sight"}, Optional: true, Minutes: model.Known(minutes(least)), MaxMinutes: new(minutes(least + pick(m, 30.0, 60, 90, 120))),
		Reward: model.Number(38+m.IntN(13)) * model.One / 10, Attributes: model.Attributes{"type": number(m.IntN(6))},
	}
	if m.IntN(3) > 0 {
		a.Cost = 5 * yuan(m.around(11, 0.7))
	}
	if m.IntN(5) > 0 {
		a.Windows = m.hours(pick(m, 7.5, 8, 8.5, 9, 9, 10), pick(m, 16.5, 17, 17, 17.5, 18, 21, 22))
	}
	if m.IntN(5) == 0 {
		a.Closed = []model.Day{pick[model.Day](m, "monday", "monday", "tuesday")}
	}
	m.task.Activities = append(m.task.Activities, a)
}

func (m *maker) addRestaurant(name, near string) {
	m.task.Activities = append(m.task.Activities, model.Activity{
		ID: name, Tags: []string{"meal"}, Optional: true, Minutes: model.Known(minutes(60)), MaxMinutes: new(minutes(120)), Cost: yuan(m.around(75, 0.6)),
		Windows:    pick(m, m.hours(7, 21), m.hours(10, 22), m.hours(10.5, 21.5), m.hours(11, 22), m.hours(11, 14), m.hours(16.5, 3), nil),
		Attributes: model.Attributes{"near": model.Text(near), "cuisine": number(m.IntN(8))},
	})
}

// addMatrix has a free walk up to 2 km, and a taxi beyond. Sights and stations are joined to each other and to the
// hotels first. Then restaurants and hotels are joined to the places nearest to them, until the rows run out.
func (m *maker) addMatrix(city string, spots []spot) {
	type pair struct {
		i, j int
		km   float64
		rank int
	}
	var pairs []pair
	matrix := model.Matrix{City: city, Capacity: new(4)}
	apart := func(a, b spot) float64 { return 1.3 * math.Hypot(a.x-b.x, a.y-b.y) }
	// nearer counts the places of b's kind that are nearer to a.
	nearer := func(a, b spot) (count int) {
		for _, other := range spots {
			if other.kind == b.kind && apart(a, other) < apart(a, b) {
				count++
			}
		}
		return count
	}
	for i, a := range spots {
		matrix.Places = append(matrix.Places, a.name)
		matrix.Minutes = append(matrix.Minutes, make([]*model.Interval, len(spots)))
		matrix.Cost = append(matrix.Cost, make([]*model.Money, len(spots)))
		for j, b := range spots[:i] {
			p := pair{i, j, apart(a, b), 0}
			if a.kind == restaurant || a.kind == hotel && b.kind == hotel {
				p.rank = 1 + nearer(a, b)
			} else if b.kind == restaurant {
				p.rank = 1 + nearer(b, a)
			}
			pairs = append(pairs, p)
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.rank, b.rank) })
	if !m.shape.FullMatrix {
		pairs = pairs[:min(len(pairs), matrixRows/m.shape.Cities/2)]
	}
	for _, p := range pairs {
		for _, cell := range [][2]int{{p.i, p.j}, {p.j, p.i}} {
			km := m.around(p.km, 0.05)
			length, fare := minutes(1+12*km), yuan(0)
			if km > 2 {
				length = minutes(1 + 2*km)
				fare = yuan(6 + 3*km)
			}
			matrix.Minutes[cell[0]][cell[1]] = new(model.Exactly(length))
			matrix.Cost[cell[0]][cell[1]] = &fare
		}
	}
	m.task.Matrices = append(m.task.Matrices, matrix)
}

// addServices runs those from home on the first day, those to home on the last, and the others every day.
func (m *maker) addServices() {
	type line struct {
		from, to string
		km       float64
	}
	var lines []line
	for i, a := range m.task.Cities {
		for _, b := range m.task.Cities[:i] {
			usualKm := 250.0
			if b.ID == "Home" {
				usualKm = 600
			}
			km := m.around(usualKm, 0.3)
			lines = append(lines, line{a.ID, b.ID, km}, line{b.ID, a.ID, km})
		}
	}
	for i := range services {
		l := lines[i%len(lines)]
		s := model.Service{ID: fmt.Sprint("G", 100+i), Mode: "train", Before: minutes(20), After: minutes(10)}
		speed := m.around(230, 0.15)
		fare := m.around(0.45*l.km, 0.1)
		platform := m.IntN(3)
		classes := []string{"second", "first", "business"}
		switch m.IntN(5) {
		case 0:
			s.ID = fmt.Sprint("F", 100+i)
			s.Mode = "flight"
			s.Before = minutes(90)
			s.After = minutes(40)
			speed = 450
			fare = m.around(250+0.6*l.km, 0.3)
			platform = 3
		case 1:
			speed = m.around(130, 0.15)
			fare = m.around(0.3*l.km, 0.1)
		}
		end := func(city string) string {
			if city == "Home" {
				return city
			}
			return fmt.Sprint(city, " station ", platform)
		}
		s.From = end(l.from)
		s.To = end(l.to)
		s.Depart = clock(6 + 15*m.Float64())
		s.Arrive = model.ArrivesAt(s.Depart.Add(minutes(15 + 60*l.km/speed)))
		if l.from == "Home" {
			s.Days = []model.Day{model.DayNumber(1)}
		} else if l.to == "Home" {
			s.Days = []model.Day{model.DayNumber(m.shape.Days)}
		}
		for k, class := range classes[:1+m.IntN(3)] {
			s.Classes = append(s.Classes, model.Class{Name: class, Fare: yuan(2*fare*[]float64{1, 1.6, 3}[k]) / 2, Seats: model.Known(m.IntN(20))})
		}
		m.task.Services = append(m.task.Services, s)
	}
	m.task.MinChange = minutes(30)
}

// addRules gives DeepPlanning's rules for meals and sights.
func (m *maker) addRules() {
	quota := func(before float64, q model.Quota) model.QuotaCase {
		return model.QuotaCase{Before: clock(before), Quota: q}
	}
	one := model.Quota{Min: 1}
	atMostOne := model.Quota{Max: new(1)}
	m.task.Daily = []model.DailyRule{{
		ID: "meals", Tag: "meal", Quota: model.Quota{Min: 2}, MinGap: minutes(120),
		Arriving: []model.QuotaCase{quota(10, model.Quota{Min: 2}), quota(15, one), {Quota: atMostOne}},
		Leaving:  []model.QuotaCase{quota(9, model.Quota{Max: new(0)}), quota(15, atMostOne), {Quota: one}},
	}, {
		ID: "sights", Tag: "sight", Quota: model.Quota{Min: 2, Minutes: minutes(240)}, WithRides: true,
		Arriving: []model.QuotaCase{quota(12, one), {}},
		Leaving:  []model.QuotaCase{quota(16+1.0/60, model.Quota{}), {Quota: one}},
	}}
}

// addWishes gives one each about the services, the hotel, a meal and the sights.
func (m *maker) addWishes() {
	is := func(v model.Value) model.Test { return model.Test{AnyOf: []model.Value{v}} }
	leavingHome := model.Where{"from_city": is(model.Text("Home"))}
	m.task.Wishes = append(m.task.Wishes, pick(m,
		model.Wish{ID: "ride", Every: model.Services, Where: model.Where{"mode": is(model.Text("train"))}},
		model.Wish{ID: "ride", Every: model.Services, Where: model.Where{"class": is(model.Text("first"))}},
		model.Wish{ID: "ride", Every: model.Services, Among: leavingHome, Where: model.Where{"depart": {Gte: model.Text("06:00"), Lte: model.Text("10:00")}}},
		model.Wish{ID: "ride", Some: model.Services, Among: leavingHome, Where: model.Where{"mode": is(model.Text("flight"))}},
	), model.Wish{ID: "hotel", Every: model.Lodgings, Where: pick(m,
		model.Where{"stars": is(number(2 + m.IntN(4)))},
		model.Where{"stars": is(number(3 + m.IntN(3))), "pool": is(number(1))},
		model.Where{"renovated": {Gte: number(2024)}},
		model.Where{"price": {Gte: number(250), Lte: number(450)}},
	)})
	tagged := func(tag string) []model.Activity {
		return slices.DeleteFunc(slices.Clone(m.task.Activities), func(a model.Activity) bool { return a.Tags[0] != tag })
	}
	meal := pick(m, tagged("meal")...)
	m.task.Wishes = append(m.task.Wishes, model.Wish{ID: "meal", Some: model.Activities, Where: pick(m,
		model.Where{"id": is(model.Text(meal.ID))},
		model.Where{"near": is(meal.Attributes["near"]), "cuisine": is(meal.Attributes["cuisine"])},
		model.Where{"near": is(meal.Attributes["near"])},
	)})
	sights, names := tagged("sight"), []model.Value{}
	for _, i := range m.Perm(len(sights))[:1+m.IntN(3)] {
		names = append(names, model.Text(sights[i].ID))
	}
	m.task.Wishes = append(m.task.Wishes, model.Wish{ID: "sights", Some: model.Activities, Min: new(len(names)), Where: model.Where{"id": {AnyOf: names}}})
}
