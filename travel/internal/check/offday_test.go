package check_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// someDays takes the days on which the train out runs, and those of the night train back.
const someDays = `
version: 1
id: some days
kind: travel
days: 3
cities: [{id: Home, places: [home]}, {id: Town, places: [town], nights: 1}]
start: {at: home}
end: {at: home}
services:
  - {id: out, from: home, to: town, depart: 08:00, arrive: 10:00, fare: 30, days: [%s]}
  - {id: back, from: town, to: home, depart: 22:00, arrive: 06:00, fare: 30, days: [%s]}
lodging: [{id: inn, at: town, price: 50}]
activities: [{id: lunch, at: town, minutes: 60, days: [1]}]
`

// someDaysPlan takes the end of lunch. It costs 30 + 50 + 30.
const someDaysPlan = `plan: {total: 110, steps: [
  {service: out, day: 1, start: 08:00, end: 10:00},
  {activity: lunch, day: 1, start: 12:00, end: %s},
  {lodging: inn, day: 1, start: 22:00, end: 08:00},
  {service: back, day: 2, start: 22:00, end: 06:00}]}`

func TestAServiceOnTheWrongDayLeadsToNoFalseFault(t *testing.T) {
	type codes = map[string][]fault.Code
	notOnDay := []fault.Code{fault.ServiceNotOnDay}
	follows := []fault.Code{fault.RestsOnMissingRun}
	for name, c := range map[string]struct {
		out, back, lunchEnds string
		want                 codes
	}{
		"both run": {"1", "2", "13:00", codes{}},
		"it runs later": {"2", "2", "13:00", codes{
			"timetable": notOnDay, "activities.lunch.days": follows, "activities.lunch.windows": follows,
			"connections": follows, "nights": follows, "cities.Town.nights": follows, "total": follows,
		}},
		"it runs earlier": {"1", "1", "13:00", codes{
			"timetable": notOnDay, "nights": follows, "cities.Town.nights": follows, "total": follows, "connections": follows,
		}},
		"it never runs, and lunch is short": {"1", "9", "12:30", codes{
			"timetable": {fault.ServiceNeverRuns}, "activities.lunch.minutes": {fault.WrongLength},
			"nights": follows, "end.at": follows, "total": follows,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			task, err := model.ParseTask(fmt.Appendf(nil, someDays, c.out, c.back))
			require.NoError(t, err)
			answer := model.ParseAnswer(fmt.Appendf(nil, someDaysPlan, c.lunchEnds))
			require.NoError(t, answer.Validate(task.Kind))

			in := inspectAsGraded(task, answer.Plan)
			found := codes{}
			for _, check := range in.Checks {
				for _, f := range check.Faults.All() {
					found[check.ID] = append(found[check.ID], f.Code)
				}
			}
			assert.Equal(t, c.want, found)
			assert.Equal(t, *answer.Plan.Total, in.Total)
		})
	}
}
