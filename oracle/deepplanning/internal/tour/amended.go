package tour

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// amendedTask is a copy of a case's task that bears one plan out.
type amendedTask struct {
	task model.Task
	// places has all that the task names, and inns the place of each hotel that was added.
	places map[string]bool
	inns   map[string]string
}

// The destination's index in a task's cities.
const destination = 1

func amend(task *model.Task) *amendedTask {
	a := &amendedTask{task: *task, places: map[string]bool{}, inns: map[string]string{}}
	a.task.Days = new(*task.Days)
	a.task.Cities = slices.Clone(task.Cities)
	a.task.Cities[destination].Places = slices.Clone(task.Cities[destination].Places)
	a.task.Activities = slices.Clone(task.Activities)
	a.task.Services = slices.Clone(task.Services)
	a.task.Lodging = slices.Clone(task.Lodging)
	a.task.Legs = slices.Clone(task.Legs)
	for _, place := range slices.Concat(task.Matrices[0].Places, task.Cities[0].Places, task.Cities[destination].Places) {
		a.places[place] = true
	}
	return a
}

// place adds one to the destination, if it is new.
func (a *amendedTask) place(name string) string {
	if !a.places[name] {
		a.places[name] = true
		a.task.Cities[destination].Places = append(a.task.Cities[destination].Places, name)
	}
	return name
}

// setDays moves the journeys home to another last day.
func (a *amendedTask) setDays(count int) {
	a.task.Days.Count = count
	a.task.Cities[destination].Nights = &model.Range{Min: count - 1}
	for i := range a.task.Services {
		if a.task.Services[i].To == a.task.End.At {
			a.task.Services[i].Days = []model.Day{model.DayNumber(count)}
		}
	}
}

func (a *amendedTask) addActivity(name, at string, length model.Duration, tags ...string) (id string) {
	id = fmt.Sprintf("%s #%d", name, len(a.task.Activities)+1)
	a.task.Activities = append(a.task.Activities, model.Activity{ID: id, At: a.place(at), Minutes: model.Known(length), Tags: tags, Optional: true})
	return id
}

// untag takes an activity out of the daily rules.
func (a *amendedTask) untag(id string) {
	a.task.Activities[slices.IndexFunc(a.task.Activities, func(other model.Activity) bool { return other.ID == id })].Tags = nil
}

func (a *amendedTask) addLeg(from, to string, length model.Duration, fare model.Money) (id string) {
	id = fmt.Sprintf("ride #%d", len(a.task.Legs)+1)
	a.task.Legs = append(a.task.Legs, model.Leg{
		ID: id, From: a.place(from), To: a.place(to), Minutes: model.Known(model.Exactly(length)), Cost: fare, Capacity: a.task.Matrices[0].Capacity,
		Mode: "as written", // a leg may not repeat a cell of the matrix in the same mode
	})
	return id
}

// putService adds one, in place of any with its id.
func (a *amendedTask) putService(s model.Service) {
	a.place(s.From)
	a.place(s.To)
	a.task.Services = slices.DeleteFunc(a.task.Services, func(other model.Service) bool { return other.ID == s.ID })
	a.task.Services = append(a.task.Services, s)
}

// lodgingPlace is where a hotel is. One that the task lacks is added at the given place.
func (a *amendedTask) lodgingPlace(name, otherwise string) string {
	if k := slices.IndexFunc(a.task.Lodging, func(l model.Lodging) bool { return l.ID == name }); k >= 0 {
		return a.task.Lodging[k].Place()
	}
	a.inns[name] = a.place(otherwise)
	a.task.Lodging = append(a.task.Lodging, model.Lodging{ID: name, At: otherwise})
	return otherwise
}

// spend takes the fare of a ride that is no step out of the budget.
func (a *amendedTask) spend(fare model.Money) {
	if a.task.Budget.Max == nil {
		return
	}
	seats := *a.task.Matrices[0].Capacity
	taxis := (a.task.Party.Size() + seats - 1) / seats
	a.task.Budget.Max = new(max(0, *a.task.Budget.Max-fare*model.Money(taxis)))
}
