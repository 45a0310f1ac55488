package brute

import (
	"github.com/planoracle/planoracle/model"
)

// choiceOfTowns makes a trip to one of some towns, on a budget near the cost of one of them. The linear program can mix
// a cheap town with a good one, so its bound is far off, and its first columns hold no plan.
func choiceOfTowns(r Rand, size int) *model.Task {
	m := &tripMaker{Rand: r, Task: &model.Task{Version: model.Version, ID: "random", Kind: model.Travel}}
	m.Days = &model.Days{Count: r.Between(2, 3), First: "2027-02-27"}
	m.Start.At, m.End.At = "home", "home"
	dear := func() model.Money { return model.Money(r.Between(20, 120)) * 100 }
	var costs []model.Money
	for k := range r.Between(2, 3) {
		town := name("town", k)
		out := m.train("home", town, 1, dear())
		back := m.train(town, "home", m.Days.Count, dear())
		inn := model.Lodging{ID: town, Price: dear(), Attributes: m.attributes()}
		m.Services = append(m.Services, out, back)
		m.Lodging = append(m.Lodging, inn)
		m.places = append(m.places, []string{town})
		costs = append(costs, out.Fare+back.Fare+inn.Price*model.Money(m.Days.Count-1))
	}
	for i := range size - 1 {
		m.Activities = append(m.Activities, model.Activity{
			ID: name("a", i), At: m.place(r.IntN(len(m.places))), Minutes: model.Known(m.halfHours(1, 8)), Optional: true,
			Cost: model.Money(Pick(r, 0, r.IntN(30))) * 100, Reward: model.Number(r.IntN(10)) * model.One, Attributes: m.attributes(),
		})
	}
	if r.Chance(80) {
		good := model.Where{"grade": {Gte: (2 * model.One).Value()}}
		m.Wishes = []model.Wish{{ID: "w", Some: model.Activities, Min: sometimes(r, 25, 2), Where: Pick(r, nil, good, good)}}
	}
	m.Budget.Max = new(Pick(r, costs...) + model.Money(r.IntN(60))*100)
	m.Objective = []model.Term{Pick(r, most(model.TermReward), most(model.TermCount), least(model.TermFinish))}
	if r.Chance(30) {
		m.Objective = append(m.Objective, least(model.TermCost))
	}
	if m.Days.Count == 3 && r.Chance(40) {
		m.tourTwoTowns(dear)
	}
	return m.Task
}

// tourTwoTowns asks for a night in each of the first two towns. Trains allow either order, so a given one binds.
func (m *tripMaker) tourTwoTowns(fare func() model.Money) {
	m.Cities = []model.City{{ID: "home", Places: []string{"home"}}}
	for _, places := range m.places {
		m.Cities = append(m.Cities, model.City{ID: places[0], Places: places})
	}
	first, second := &m.Cities[1], &m.Cities[2]
	first.Nights = &model.Range{Min: 1}
	second.Nights = &model.Range{Min: 1}
	m.Services = append(m.Services, m.train(first.ID, second.ID, 2, fare()), m.train(second.ID, first.ID, 2, fare()))
	m.CityOrder = Pick(m.Rand, model.GivenOrder, model.GivenOrder, model.FreeOrder)
	*m.Budget.Max += 2 * fare()
}

func (m *tripMaker) train(from, to string, day int, fare model.Money) model.Service {
	depart := m.clock(8, 18)
	return model.Service{
		ID: from + "-" + to, Mode: "train", From: from, To: to, Days: []model.Day{model.DayNumber(day)},
		Depart: &depart, Arrive: model.ArrivesAt(depart.Add(m.halfHours(1, 4))), Fare: fare, Attributes: m.attributes(),
	}
}
