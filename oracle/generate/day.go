package generate

import "github.com/planoracle/planoracle/model"

// How far a day's limit may be above the least. The least leaves out most sights, so there is room to choose some.
const (
	dayBudgetSlackPercent   = 60
	dayDeadlineSlackPercent = 35
)

// draftDay makes a day of sightseeing that maximises reward. Size is from 0 to 2.
func draftDay(d dice, size int) *draft {
	town := newTown(d)
	hotel := town.addPlace("Hotel")
	task := &model.Task{Fixed: []string{"activities.*.minutes"}}
	task.Start = model.Start{At: hotel, Time: clock(30 * d.between(16, 19))} // from 08:00 to 09:30
	task.End = model.End{At: hotel}
	addSights(task, town, size)
	for range 2 + size {
		lunch := town.addActivity(pick(d, eateries...), meal)
		lunch.Reward = model.Number(d.between(1, 5)) * model.One
		task.Activities = append(task.Activities, lunch)
	}
	task.Choose = []model.Choose{
		{ID: "sights", Tag: sight, Min: 2 + size + d.below(2)},
		{ID: "lunch", Tag: meal, Min: 1, Max: new(1)},
	}
	task.Legs = town.legs()
	tieBreak := pick(d, model.TermCost, model.TermCost, model.TermTravelMinutes)
	task.Objective = []model.Term{{Sense: model.Maximize, Name: model.TermReward}, minimize(tieBreak)}

	// One of the deadline and the budget is drawn here, and the other is left to setLimit.
	t := &draft{task: task, hideFacts: func() { hideOpeningHours(task, d) }}
	if d.chance(50) {
		halfHours := d.between(14+3*size, 18+3*size)
		task.End.By = new(task.Start.Time.Add(minutes(30 * halfHours)))
		t.limited = model.TermCost
		t.slackPercent = dayBudgetSlackPercent
	} else {
		task.Budget.Max = new(whole(10 * d.between(9+4*size, 16+6*size)))
		t.limited = model.TermFinish
		t.slackPercent = dayDeadlineSlackPercent
	}
	task.Activities = shuffled(d, task.Activities)
	return t
}

// addSights makes the first one or two required, and now and then has one come after another.
func addSights(task *model.Task, town *town, size int) {
	d := town.dice
	countBySize := []int{d.between(4, 5), d.between(7, 9), d.between(15, 19)}
	required := 1 + size/2
	for k := range countBySize[size] {
		activity := town.addActivity(pick(d, sights...), sight)
		activity.Reward = model.Number(d.between(2, 12)) * model.One
		activity.Optional = k >= required
		if k > 1 && d.chance(10) {
			activity.After = []model.Link{{Activity: pick(d, task.Activities...).ID}}
		}
		task.Activities = append(task.Activities, activity)
	}
}

// hideOpeningHours makes those of up to two optional activities unknown.
func hideOpeningHours(task *model.Task, d dice) {
	for _, i := range d.random.Perm(len(task.Activities))[:2] {
		if task.Activities[i].Optional {
			task.Activities[i].Windows = unknown[[]model.Window]()
		}
	}
}
