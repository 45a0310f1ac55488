package draft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Setbacks lists changes that each take a plan away, and give no new one. Where one makes the optimum worse, no answer
// passes both with it and without.
func (r *Drafter) Setbacks(task *model.Task, plan *model.Plan) (changes []Change) {
	for _, item := range plan.Items {
		fewer := model.Known(int(item.Quantity.OrOne()) - 1)
		if productIn(task, item.Product).Stock != nil {
			changes = append(changes, func(t *model.Task) { productIn(t, item.Product).Stock = fewer })
		}
	}
	for _, step := range plan.Steps {
		changes = append(changes, setbacksOf(task, step)...)
	}
	if lower := roundUp(*plan.Total, whole(1)) - whole(1); task.Kind == model.Travel && task.Budget.Max != nil && lower > 0 {
		changes = append(changes, func(t *model.Task) { t.Budget.Max = &lower })
	}
	return shuffled(r.dice, changes)
}

func setbacksOf(task *model.Task, step model.Step) []Change {
	switch {
	case step.Service != "" && serviceIn(task, step.Service).Seats != nil:
		return []Change{func(t *model.Task) { serviceIn(t, step.Service).Seats = model.Known(task.Party.Size() - 1) }}
	case step.Lodging != "":
		fewer := model.Known(task.Party.RoomsAt(lodgingIn(task, step.Lodging)) - 1)
		return []Change{func(t *model.Task) { lodgingIn(t, step.Lodging).Rooms = fewer }}
	case step.Activity == "" || task.IsTrip():
		return nil
	}
	a := activityIn(task, step.Activity)
	hours := a.Windows.Or(nil)
	if len(hours) != 1 {
		return nil
	}
	narrower := []model.Window{
		{Open: hours[0].Open, Close: lastOnGrid(step.End.Add(-model.Minute))},
		{Open: nextOnGrid(step.Start.Add(model.Minute)), Close: hours[0].Close},
	}
	var changes []Change
	for _, w := range slices.DeleteFunc(narrower, func(w model.Window) bool { return w.Close.Sub(w.Open) < a.Minutes.Value }) {
		changes = append(changes, func(t *model.Task) { activityIn(t, a.ID).Windows = openDuring(w.Open, w.Close) })
	}
	return changes
}
