package prompt

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

const ofOptionalActivities = `- An optional activity's minutes, start, finish_by, days and links are conditions too, with ids such as "activities.ID.minutes". ` +
	`A search lists under "fixed" those that the user will not change.`

// Request is what an agent is told at the start of an episode: what the user wants, with the ids of the conditions,
// and the rules. The facts are left to its tools. It refuses a bad task with a *model.Error.
func Request(task *model.Task) (string, error) {
	if err := task.Validate(); err != nil {
		return "", err
	}
	wanted := wants(task)
	stated, err := fields(wanted)
	isWanted := map[string]bool{}
	for _, a := range wanted.Activities {
		isWanted[a.ID] = true
	}
	listed := conditions(task, slices.DeleteFunc(task.Conditions(), func(c model.Condition) bool {
		return c.Whole().Kind == model.OnActivity && !isWanted[c.Owner]
	}))
	if len(wanted.Activities) < len(task.Activities) {
		listed = append(listed, ofOptionalActivities)
	}

	var out page
	out.printf("%s, using only the facts that your tools give. The task's id is %q.\n", opening(task), task.ID)
	out.section("Goal", goal(task))
	out.section("What the user wants", stated)
	out.section("Rules", rules(task))
	out.section("Conditions, each with its id", listed)
	out.unknowns(wanted)
	out.section("Your answer", answerForm(task, inACall))
	return out.text.String(), err
}

// wants is the task without its facts. It names each field that it keeps, so that a new one stays behind the tools.
func wants(t *model.Task) *model.Task {
	w := &model.Task{Budget: t.Budget, Limits: t.Limits}
	w.Order = model.Order{Needs: t.Needs, Distinct: t.Distinct, Extras: t.Extras, Exclusive: t.Exclusive}
	w.Itinerary = model.Itinerary{Start: t.Start, End: t.End, Party: t.Party, Transfers: t.Transfers, Commitment: t.Commitment, Choose: t.Choose}
	w.Trip = model.Trip{Days: t.Days, CityOrder: t.CityOrder, MinChange: t.MinChange, KeepLodging: t.KeepLodging, Daily: t.Daily, Wishes: t.Wishes}

	atlas := t.Atlas()
	for c, city := range t.Cities {
		ends := slices.Compact([]string{t.Start.At, t.End.At})
		city.Places = slices.DeleteFunc(ends, func(place string) bool { return atlas.City(place) != c })
		w.Cities = append(w.Cities, city)
	}
	hasSoft := map[string]bool{}
	for _, c := range t.Conditions() {
		if _, isSoft := t.Soft[c.ID()]; isSoft && c.Whole().Kind == model.OnActivity {
			hasSoft[c.Owner] = true
		}
	}
	for _, a := range t.Activities {
		if !a.Optional || hasSoft[a.ID] {
			w.Activities = append(w.Activities, model.Activity{
				ID: a.ID, Optional: a.Optional, Minutes: a.Minutes, MaxMinutes: a.MaxMinutes, Start: a.Start, FinishBy: a.FinishBy, After: a.After, Days: a.Days,
			})
		}
	}
	return w
}
