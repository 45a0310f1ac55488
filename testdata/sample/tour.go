package sample

import (
	"fmt"
	"math/rand/v2"

	"github.com/planoracle/planoracle/model"
)

// TourShape says what a tour is like. It sleeps in just Visited of its Cities.
type TourShape struct{ Days, Cities, Visited int }

const (
	lodgingsPerCity, restaurantsPerCity, sightsPerCity = 30, 25, 20
	flightsPerCity, roadsPerCity                       = 12, 3
)

// Tour makes a task of the size and with the rules of TravelPlanner's, which minimises cost. Each city is one place.
func Tour(seed uint64, shape TourShape) *model.Task {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, uint64(shape.Days)))}
	m.task = &model.Task{Version: model.Version, ID: fmt.Sprintf("tour-%d-%d", shape.Days, seed), Kind: model.Travel}
	m.task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}
	m.task.Party = model.Party{People: new(1 + m.IntN(6))}
	m.task.Days = &model.Days{Count: shape.Days}
	m.task.Start = model.Start{At: "Home"}
	m.task.End = model.End{At: "Home"}
	m.task.Cities = []model.City{{ID: "Home", Places: []string{"Home"}}}
	for c := range shape.Cities {
		m.addTown(fmt.Sprint("Town ", c))
	}
	for range shape.Cities {
		m.addConnections()
	}
	onTheWay := []model.QuotaCase{{}}
	m.task.Daily = []model.DailyRule{
		{ID: "meals", Tag: "meal", Quota: model.Quota{Min: 3}, Arriving: onTheWay, Leaving: onTheWay},
		{ID: "sights", Tag: "sight", Quota: model.Quota{Min: 1}, Arriving: onTheWay, Leaving: onTheWay},
	}
	count := func(n int) *model.Number { return new(model.Number(n) * model.One) }
	m.task.Limits = []model.Limit{
		{ID: "cities", Of: model.Lodgings, Distinct: "city", Min: count(shape.Visited), Max: count(shape.Visited)},
		{ID: "arrivals", Of: model.Services, Distinct: "to_city", Max: count(shape.Visited + 1)},
		{ID: "car", Of: model.Services, Distinct: "own_car", Max: count(1)},
		{ID: "moves", Of: model.Services, Sum: "units", Per: "day", Max: count(1)},
	}
	if m.IntN(2) == 0 {
		some := model.Where{"cuisine": {AnyOf: []model.Value{number(0), number(1), number(2)}}}
		m.task.Limits = append(m.task.Limits, model.Limit{ID: "cuisines", Of: model.Activities, Where: some, Distinct: "cuisine", Min: count(3)})
	}
	return m.task
}

func (m *maker) addTown(town string) {
	task := m.task
	task.Cities = append(task.Cities, model.City{ID: town, Places: []string{town}})
	for i := range lodgingsPerCity {
		task.Lodging = append(task.Lodging, model.Lodging{
			ID: fmt.Sprint(town, " inn ", i), At: town, Price: yuan(50 + 1150*m.Float64()),
			Capacity: new(1 + m.IntN(5)), MinNights: pick(m, 1, 1, 2, 2, 3, 5, 30),
		})
	}
	for i := range restaurantsPerCity {
		task.Activities = append(task.Activities, model.Activity{
			ID: fmt.Sprint(town, " restaurant ", i), At: town, Tags: []string{"meal"}, Optional: true, Minutes: model.Known(minutes(60)),
			Cost: yuan(10 + 90*m.Float64()), Attributes: model.Attributes{"cuisine": number(m.IntN(8))},
		})
	}
	for i := range sightsPerCity {
		task.Activities = append(task.Activities, model.Activity{
			ID: fmt.Sprint(town, " sight ", i), At: town, Tags: []string{"sight"}, Optional: true, Minutes: model.Known(minutes(60)),
		})
	}
}

// addConnections adds one city's share of the flights, each on one day, and of the roads, which are open on every day.
func (m *maker) addConnections() {
	task := m.task
	// Two in three lead home.
	ends := func() (from, to string) {
		order := m.Perm(len(task.Cities) - 1)
		from, to = task.Cities[1+order[0]].ID, "Home"
		if len(order) > 1 && m.IntN(3) == 0 {
			to = task.Cities[1+order[1]].ID
		}
		return from, to
	}
	add := func(s model.Service, depart float64, ownCar int) {
		s.ID = fmt.Sprint("S", len(task.Services))
		s.Depart = clock(depart)
		s.Arrive = model.ArrivesAt(*clock(depart + 2))
		s.Attributes = model.Attributes{"own_car": number(ownCar)}
		task.Services = append(task.Services, s)
	}
	for range flightsPerCity {
		flight := model.Service{Mode: "flight", Fare: yuan(m.around(200, 0.5)), Days: []model.Day{model.DayNumber(1 + m.IntN(task.Days.Count))}}
		flight.From, flight.To = ends()
		if m.IntN(2) == 0 {
			flight.From, flight.To = flight.To, flight.From
		}
		add(flight, 6+15*m.Float64(), 0)
	}
	for range roadsPerCity {
		a, b := ends()
		km := m.around(700, 0.6)
		for _, road := range [][2]string{{a, b}, {b, a}} {
			add(model.Service{Mode: "car", From: road[0], To: road[1], Fare: yuan(km / 20), Capacity: new(5)}, 9, 1)
			add(model.Service{Mode: "taxi", From: road[0], To: road[1], Fare: yuan(km), Capacity: new(4)}, 9, 0)
		}
	}
}
