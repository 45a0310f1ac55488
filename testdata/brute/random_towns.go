package brute

import (
	"github.com/planoracle/planoracle/model"
)

// choiceOfTowns makes a trip to one of some towns, on a budget near the cost of one of them. The linear program can mix
// a cheap town with a good one, so its bound is far off, and its first columns hold no plan.
func choiceOfTowns(r Rand, size int) *model.Task {
	m := &tripMaker{random: r, task: &model.Task{Version: model.Version, ID: "random", Kind: model.Travel}}
	m.task.Days = &model.Days{Count: r.Between(2, 3), First: "2027-02-27"}
	m.task.Start.At = "home"
	m.task.End.At = "home"
	dear := func() model.Money { return model.Money(r.Between(20, 120)) * 100 }
	var costs []model.Money
	for k := range r.Between(2, 3) {
		town := name("town", k)
		out := m.train("home", town, 1, dear())
		back := m.train(town, "home", m.task.Days.Count, dear())
		inn := model.Lodging{ID: town, Price: dear(), Attributes: m.attributes()}
		m.task.Services = append(m.task.Services, out, back)
		m.task.Lodging = append(m.task.Lodging, inn)
		m.places = append(m.places, []string{town})
		costs = append(costs, out.Fare+back.Fare+inn.Price*model.Money(m.task.Days.Count-1))
	}
	for i := range size - 1 {
		m.task.Activities = append(m.task.Activities, model.Activity{
			ID: name("a", i), At: m.place(r.IntN(len(m.places))), Minutes: model.Known(m.halfHours(1, 8)), Optional: true,
			Cost: model.Money(Pick(r, 0, r.IntN(30))) * 100, Reward: model.Number(r.IntN(10)) * model.One, Attributes: m.attributes(),
		})
	}
	if r.Chance(80) {
		good := model.Where{"grade": {Gte: (2 * model.One).Value()}}
		m.task.Wishes = []model.Wish{{ID: "w", Some: model.Activities, Min: sometimes(r, 25, 2), Where: Pick(r, nil, good, good)}}
	}
	m.task.Budget.Max = new(Pick(r, costs...) + model.Money(r.IntN(60))*100)
	m.task.Objective = []model.Term{Pick(r, most(model.TermReward), most(model.TermCount), least(model.TermFinish))}
	if r.Chance(30) {
		m.task.Objective = append(m.task.Objective, least(model.TermCost))
	}
	if m.task.Days.Count == 3 && r.Chance(40) {
		m.tourTwoTowns(dear)
	}
	return m.task
}

// tourTwoTowns asks for a night in each of the first two towns. Trains allow either order, so a given one binds.
func (m *tripMaker) tourTwoTowns(fare func() model.Money) {
	m.task.Cities = []model.City{{ID: "home", Places: []string{"home"}}}
	for _, places := range m.places {
		m.task.Cities = append(m.task.Cities, model.City{ID: places[0], Places: places})
	}
	first, second := &m.task.Cities[1], &m.task.Cities[2]
	first.Nights = &model.Range{Min: 1}
	second.Nights = &model.Range{Min: 1}
	m.task.Services = append(m.task.Services, m.train(first.ID, second.ID, 2, fare()), m.train(second.ID, first.ID, 2, fare()))
	m.task.CityOrder = Pick(m.random, model.GivenOrder, model.GivenOrder, model.FreeOrder)
	*m.task.Budget.Max += 2 * fare()
}

func (m *tripMaker) train(from, to string, day int, fare model.Money) model.Service {
	depart := m.clock(8, 18)
	return model.Service{
		ID: from + "-" + to, Mode: "train", From: from, To: to, Days: []model.Day{model.DayNumber(day)},
		Depart: &depart, Arrive: model.ArrivesAt(depart.Add(m.halfHours(1, 4))), Fare: fare, Attributes: m.attributes(),
	}
}
