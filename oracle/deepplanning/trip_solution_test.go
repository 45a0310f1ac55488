package deepplanning_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning"
)

const (
	tripQuery       = "travelplanning/data/travelplanning_query_en.json"
	tripTrains      = tables + "trains/trains.csv"
	tripRestaurants = tables + "restaurants/restaurants.csv"
	tripLocations   = tables + "locations/locations_coords.csv"
)

// tripEdit replaces a text in a file of our own trip.
type tripEdit struct{ path, old, with string }

func editedTrip(t *testing.T, edits ...tripEdit) (c *deepplanning.Case, folder string) {
	t.Helper()
	root := copyOf(t, own)
	for _, edit := range edits {
		path := filepath.Join(root, edit.path)
		text := read(t, path)
		require.Contains(t, text, edit.old)
		write(t, path, strings.ReplaceAll(text, edit.old, edit.with))
	}
	folder = filepath.Join(root, "travelplanning")
	return casesIn(t, folder)[0], folder
}

// writtenTrip solves an edited trip, and requires that its plan is right by our own score.
func writtenTrip(t *testing.T, edits ...tripEdit) (solution *deepplanning.Solution, text string) {
	t.Helper()
	c, folder := editedTrip(t, edits...)
	run := t.TempDir()
	solution = writeRun(t, c, run)
	require.NotEmpty(t, solution.Files, solution.Why)
	text = string(solution.Files[0].Text)
	score := scores(t, folder, run)[0]
	require.True(t, *score.Right, "%s\n%s", score.Difference, text)
	require.Equal(t, *solution.Official, score.Official)
	return solution, text
}

func auditedTrip(t *testing.T, edits ...tripEdit) *deepplanning.Audit {
	t.Helper()
	c, _ := editedTrip(t, edits...)
	audit, err := c.Audit(t.Context(), oracle.Options{})
	require.NoError(t, err)
	return audit
}

func TestTheCheapestTripThatPassesIsWritten(t *testing.T) {
	solution, text := writtenTrip(t)
	assert.True(t, solution.Official.Passes())
	assert.Equal(t, model.Feasible, solution.Status)
	assert.Equal(t, "828.00", solution.Total.String())
	assert.Equal(t, "678.00", solution.Least.String())
	assert.Regexp(t, `(?m)^(11|12|17|18|19):\d\d-\S+ \| meal \|`, text)
	assert.Contains(t, text, "13:30-14:00 | buffer", "there is time to board")
}

func TestAConnectionHasTheMealsAndSightsOfItsFirstLeg(t *testing.T) {
	// K7 arrives at 08:00, and K9 at 14:00. The prompt asks for one meal, and the evaluator for two and a sight.
	connection := tripEdit{tripQuery, `"G1"`, `"K7"`}
	solution, text := writtenTrip(t, connection)
	assert.True(t, solution.Official.Passes(), solution.Official.Failed)
	firstDay, _, _ := strings.Cut(text, "Day 2")
	assert.Equal(t, 2, strings.Count(firstDay, "| meal |"))
	assert.Equal(t, 1, strings.Count(firstDay, "| attraction |"))

	// After 15:00 the prompt allows only one meal.
	solution, _ = writtenTrip(t, connection, tripEdit{tripTrains, "2026-03-07 14:00:00", "2026-03-07 15:01:00"})
	assert.False(t, solution.Official.Passes())
	assert.Equal(t, "no plan was found that obeys the prompt and also passes essential_meal_coverage", solution.Why)
}

func TestTheOnlyMealOfATravelDayIsTheOneThatThePromptAsksFor(t *testing.T) {
	_, text := writtenTrip(t, tripEdit{tripTrains, "2026-03-08 14:00:00", "2026-03-08 19:00:00"}, tripEdit{tripTrains, "2026-03-08 16:30:00", "2026-03-08 21:30:00"})
	arrival, departure, _ := strings.Cut(text, "Day 2")
	assert.Regexp(t, `(?m)^(17|18|19):\d\d-\S+ \| meal \| Dinner`, arrival)
	assert.Regexp(t, `(?m)^(11|12|13):\d\d-\S+ \| meal \| Lunch`, departure)
}

func TestALaterLegHasTheFareOfItsJourneyOrNone(t *testing.T) {
	connection := tripEdit{tripQuery, `"G1"`, `"K7"`}
	_, text := writtenTrip(t, connection)
	_, folder := editedTrip(t, connection)
	const leg = "K9, Wick Junction - Ferrow Station, "
	require.Contains(t, text, leg+"¥45")
	for fare, right := range map[string]bool{"¥45": true, "¥0": true, "¥44": false, "¥9999": false} {
		run := filepath.Join(t.TempDir(), "model_en")
		write(t, filepath.Join(run, "reports", "id_1.txt"), strings.Replace(text, leg+"¥45", leg+fare, 1))
		assert.Equal(t, right, *scores(t, folder, run)[0].Right, fare)
	}
}

func TestAWrittenMealIsOpenByBothRowsOfItsName(t *testing.T) {
	const evenings = "Copper Pot,31.019000,121.019000,30,Seafood,19:00,21:00,Reed Park,4.7,\n"
	solution, text := writtenTrip(t, tripEdit{tripRestaurants, "Park Bakery", evenings + "Park Bakery"})
	assert.True(t, solution.Official.Passes(), solution.Official.Failed)
	assert.Contains(t, text, "19:00-20:00 | meal | Dinner, Copper Pot")
}

func TestOneOddHourDoesNotSpoilTheOthers(t *testing.T) {
	solution, text := writtenTrip(t,
		tripEdit{tripQuery, `"days": 2`, `"days": 3`},
		tripEdit{tripTrains, "2026-03-08", "2026-03-09"},
		tripEdit{tripRestaurants, "11:00,01:00", "06:00,07:30"})
	assert.True(t, solution.Official.Passes(), solution.Official.Failed)
	assert.Regexp(t, `06:\d\d-07:\d\d \| meal \| Lunch, Copper Pot`, text)
	assert.NotRegexp(t, `(?m)^(0[0-7]|2[1-3]):\d\d-\S+ \| attraction`, text)
}

func TestATrainHomeInTheSmallHoursCanBeTaken(t *testing.T) {
	solution, text := writtenTrip(t, tripEdit{tripTrains, "2026-03-08 14:00:00", "2026-03-08 01:55:00"})
	assert.True(t, solution.Official.Passes(), solution.Official.Failed)
	assert.Contains(t, text, "01:55-16:30 | travel_intercity_public | train G2")
}

func TestAnUnknownRideIsNeitherMadeUpNorHeldAgainstTheBenchmark(t *testing.T) {
	unmapped := tripEdit{tripLocations, "Ferrow Station", "Ferrow East Station"}
	audit := auditedTrip(t, unmapped)
	assert.Equal(t, deepplanning.Undecided, audit.Finding)
	assert.Contains(t, audit.Why, `a trip needs a ride that the matrix lacks, such as from "Ferrow Station"`)

	c, _ := editedTrip(t, unmapped)
	solution := writeRun(t, c, t.TempDir())
	assert.Equal(t, model.NeedsInformation, solution.Status)
	assert.Equal(t, audit.Why, solution.Why)
	assert.Empty(t, solution.Files)
}

func TestABudgetIsInfeasibleOnlyBelowTheCheapestTrip(t *testing.T) {
	budget := func(most string) tripEdit {
		return tripEdit{tripQuery, `"hard_constraints": {`, `"hard_constraints": {"budget_constraint": {"max_budget": ` + most + `},`}
	}
	assert.Equal(t, deepplanning.Tied, auditedTrip(t, budget("828")).Finding)
	audit := auditedTrip(t, budget("827.99"))
	assert.Equal(t, deepplanning.Infeasible, audit.Finding)
	assert.Equal(t, "the cheapest trip for the party of 2 in meta_info costs 828.00, and the budget is 827.99", audit.Why)
}

func TestADisputedNameIsTheOnlyRuleThatAWrittenTripFails(t *testing.T) {
	solution, _ := writtenTrip(t, tripEdit{tripQuery, "Copper Pot", "Quay Noodles"})
	assert.Equal(t, []string{"restaurant_highest_rated"}, solution.Official.Failed)
	assert.Contains(t, solution.Why, `not by the stored ["Quay Noodles"]`)
}

func TestAWrittenVisitDoesNotEndAtMidnight(t *testing.T) {
	// The evaluator takes 24:00 for 23:59, and so would find the free visit to the park a minute short.
	solution, _ := writtenTrip(t,
		tripEdit{tables + "attractions/attractions.csv", "Open 24 Hours,Open 24 Hours", "23:00,24:00"},
		tripEdit{tables + "attractions/attractions.csv", "1,3,0", "1,3,50"})
	assert.True(t, solution.Official.Passes(), solution.Official.Failed)
	assert.NotNil(t, solution.Least)
}
