package trip

import (
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Day is one of a submission, with its keys in the benchmark's order.
type Day struct {
	Number         int    `json:"days"`
	City           string `json:"current_city"`
	Transportation string `json:"transportation"`
	Breakfast      string `json:"breakfast"`
	Attraction     string `json:"attraction"`
	Lunch          string `json:"lunch"`
	Dinner         string `json:"dinner"`
	Accommodation  string `json:"accommodation"`
}

const none = "-"

// Write puts a plan that holds for the task into the benchmark's words.
func (t *Trip) Write(plan *model.Plan) []Day {
	days := make([]Day, t.query.Days)
	city := t.query.Origin
	for i := range days {
		steps := slices.DeleteFunc(slices.Clone(plan.Steps), func(s model.Step) bool { return int(s.Day) != i+1 })
		days[i] = Day{Number: i + 1, City: city, Transportation: none, Breakfast: none, Attraction: none, Lunch: none, Dinner: none, Accommodation: none}
		for _, step := range steps {
			switch {
			case step.Service != "":
				days[i].City = "from " + step.From + " to " + step.To
				days[i].Transportation = t.words[step.Service]
				city = step.To
			case step.Lodging != "" && i+1 < len(days): // the last such step is the night
				days[i].Accommodation = step.Lodging
			}
		}
		t.writeVisits(&days[i], steps)
	}
	return days
}

// writeVisits leaves out those in the city of origin. No rule needs one, and a meal there would keep the evaluator from
// counting that day's later ones.
func (t *Trip) writeVisits(day *Day, steps []model.Step) {
	meals := []*string{&day.Breakfast, &day.Lunch, &day.Dinner}
	var sights strings.Builder
	for _, step := range steps {
		i := slices.IndexFunc(t.Task.Activities, func(a model.Activity) bool { return a.ID == step.Activity })
		switch {
		case i < 0 || t.Task.Activities[i].At == t.query.Origin:
		case slices.Contains(t.Task.Activities[i].Tags, mealTag):
			*meals[0] = step.Activity
			meals = meals[1:]
		default:
			sights.WriteString(strings.TrimSuffix(step.Activity, sightSuffix) + ";")
		}
	}
	if sights.Len() > 0 {
		day.Attraction = sights.String()
	}
}
