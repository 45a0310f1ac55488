package brute

import "github.com/planoracle/planoracle/model"

// shortDays makes a stay in one town, with days so short that the rules about times bind: starts, deadlines and gaps.
// A wish for one night at the dearer inn does the same for keep_lodging.
func shortDays(r Rand, size int) *model.Task {
	m := &tripMaker{random: r, task: &model.Task{Version: model.Version, ID: "random", Kind: model.Travel}}
	from := m.clock(8, 10)
	until := from.Add(m.halfHours(5, 10))
	inTheDay := func() model.Time { return min(until, from.Add(m.halfHours(0, 8))) }
	m.task.Days = &model.Days{Count: Pick(r, 1, 1, 2, 3), First: "2027-02-27", From: &from, Until: &until}
	m.task.Start = model.Start{At: "hostel", Time: from}
	m.task.End.At = "hostel"
	m.places = [][]string{{"hostel", "inn"}}
	m.task.Legs = []model.Leg{{From: "hostel", To: "inn", Mode: "walk", Minutes: model.Known(model.Exactly(m.halfHours(0, 1))), BothWays: true}}

	graded := func(grade model.Number) model.Attributes {
		return model.Attributes{"grade": (grade * model.One).Value()}
	}
	m.task.Lodging = []model.Lodging{
		{ID: "hostel", Price: m.price(200), Attributes: graded(1)},
		{ID: "inn", Price: 300 + m.price(300), Attributes: graded(3)},
	}
	if m.task.Days.Count == 3 {
		m.task.Wishes = []model.Wish{{ID: "w", Some: model.Lodgings, Where: model.Where{"grade": {Gte: (2 * model.One).Value()}}}}
		m.task.KeepLodging = r.Chance(60)
	}

	for i := range size - 1 {
		m.task.Activities = append(m.task.Activities, model.Activity{
			ID: name("a", i), At: m.place(0), Minutes: model.Known(m.halfHours(1, 4)), Optional: r.Chance(50), Tags: []string{"x"},
			Start: sometimes(r, 30, inTheDay()), FinishBy: sometimes(r, 30, inTheDay()),
			Reward: model.Number(r.Between(1, 9)) * model.One, Attributes: m.attributes(),
		})
	}
	if r.Chance(50) {
		m.task.Daily = []model.DailyRule{{ID: "r", Tag: "x", MinGap: m.halfHours(1, 5)}}
	}
	m.task.Objective = []model.Term{most(model.TermReward), Pick(r, least(model.TermCost), least(model.TermFinish))}
	return m.task
}
