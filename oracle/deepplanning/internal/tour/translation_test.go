package tour

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

const (
	queryFile       = "data/travelplanning_query_en.json"
	tablesFolder    = "database/database_en/id_1/"
	trainsFile      = tablesFolder + "trains/trains.csv"
	hotelsFile      = tablesFolder + "hotels/hotels.csv"
	restaurantsFile = tablesFolder + "restaurants/restaurants.csv"
	locationsFile   = tablesFolder + "locations/locations_coords.csv"
	matrixFile      = tablesFolder + "transportation/distance_matrix.csv"
)

// change replaces a text in a file of our own case.
type change struct{ file, old, with string }

func readChanged(t *testing.T, changes ...change) (*Case, error) {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(own)))
	for _, c := range changes {
		path := filepath.Join(folder, c.file)
		text, err := files.Text(path)
		require.NoError(t, err)
		require.Contains(t, string(text), c.old)
		require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), c.old, c.with)), 0o600))
	}
	query, err := files.One[Query](filepath.Join(folder, queryFile))
	require.NoError(t, err)
	return Read(query, filepath.Join(folder, tablesFolder), "trip")
}

func translated(t *testing.T, changes ...change) *Case {
	t.Helper()
	c, err := readChanged(t, changes...)
	require.NoError(t, err)
	require.NoError(t, c.Untranslated)
	return c
}

func TestAPlaceIsFoundUnderAnotherName(t *testing.T) {
	const g4 = "Ferrow Station,Elmsby Station,2026-03-08 18:00:00"
	leavingFrom := func(station string) change {
		return change{trainsFile, g4, strings.Replace(g4, "Ferrow Station", station, 1)}
	}
	for name, changes := range map[string][]change{
		"Fer  row Station":       {leavingFrom("Fer  row Station")},
		"FERROW STATION":         {leavingFrom("FERROW STATION")},
		"Ｆerrow Station":         {leavingFrom("Ｆerrow Station")},
		"Ferrow Railway Station": {leavingFrom("Ferrow Railway Station")},
		"Ferrow Station":         {{locationsFile, "Ferrow Station", "Ferrow Ferrow Station"}},
		// The dates serve as codes.
		"Central": {leavingFrom("Central"), {trainsFile, "dep_date,", "dep_station_code,"}},
	} {
		c := translated(t, changes...)
		assert.Empty(t, c.Remarks, name)
		assert.Empty(t, c.Task.Legs, name)
		r, known := c.ride(name, "Salt Museum")
		assert.True(t, known, name)
		assert.Equal(t, 9*model.Minute, r.minutes, name)
		_, known = c.tables.rideBetween(name, "Salt Museum")
		assert.False(t, known, "the evaluator does not know %s", name)
	}
}

func TestAVenueWithoutALocationIsWhereItsOwnRowSays(t *testing.T) {
	c := translated(t, change{locationsFile, "Dock Hostel", "Old Docks Youth Hostel"})
	assert.Empty(t, c.Remarks)
	assert.Equal(t, spot{31.005, 121.01}, c.positions["Dock Hostel"])
}

func TestOfTwoLocationsTheTaskHasTheFirstAndTheEvaluatorTheLast(t *testing.T) {
	c := translated(t, change{locationsFile, "Dock Hostel,", "Park Bakery,31.000000,121.000000\nDock Hostel,"})
	assert.Equal(t, spot{31.021, 121.041}, c.positions["Park Bakery"])
	assert.Equal(t, spot{31, 121}, c.tables.spots["Park Bakery"])
}

func TestARideThatIsNotGivenIsUnknown(t *testing.T) {
	c := translated(t, change{locationsFile, "Ferrow Station", "Ferrow East Station"})
	assert.Equal(t, []string{`the matrix has no position for "Ferrow Station", so the rides to and from it are unknown`}, c.Remarks)
	assert.Len(t, c.Task.Unknowns(), 2*13) // to and from 12 venues and the airport

	c = translated(t, change{matrixFile, `"31.000000,121.000000","31.020000,121.020000",2924,9,15`, ""})
	assert.Len(t, c.Remarks, 1)
	require.Len(t, c.Task.Unknowns(), 1)
	assert.EqualValues(t, "legs.Ferrow Station.Salt Museum.minutes", c.Task.Unknowns()[0].ID)
}

func TestWhatCannotBeTranslatedStillHasAnOfficialScore(t *testing.T) {
	text, err := files.Text(own + "../run/model_en/reports/id_1.txt")
	require.NoError(t, err)
	var inns strings.Builder
	for i := range 150 {
		fmt.Fprintf(&inns, "Inn %d,,,,,90\n", i)
	}
	for cause, edit := range map[string]change{
		"no known kind":            {queryFile, "hotel_cheapest_brand", "hotel_quietest"},
		"its terms cannot be read": {queryFile, `"hotel_name"`, `"hotel_star": "three", "hotel_name"`},
		"expected one destination": {queryFile, `"Ferrow"`, `"Ferrow", "Wick"`},
		"expected a date such as":  {queryFile, "2026-03-07", "7 March"},
		"with the year first":      {trainsFile, "2026-03-08 18:00:00", "08/03/2026 18:00"},
		"hotels.csv:2: price":      {hotelsFile, "2024,3,260", "2024,3,260.001"},
		"is a comma not quoted":    {hotelsFile, "4.0,Dock,", "4.0,Dock,Gym,Bar"},
		"the cell is empty":        {matrixFile, "11013,27,", "11013,,"},
		"too many rides":           {hotelsFile, "Dock Hostel", inns.String() + "Dock Hostel"},
		"no valid task":            {queryFile, `"people_number": 2`, `"people_number": 2000`},
	} {
		c, err := readChanged(t, edit)
		require.NoError(t, err, cause)
		require.ErrorContains(t, c.Untranslated, cause)
		assert.Nil(t, c.Task, cause)
		plan, err := c.Parse(string(text))
		require.NoError(t, err, cause)
		dimensions, _, personalized := c.Official(plan)
		assert.True(t, personalized, cause)
		for _, d := range dimensions {
			isBillWrong := cause == "no valid task" && d.Name == "Cost Calculation Accuracy"
			assert.Equal(t, isBillWrong, d.Failed != nil, "%s: %s", cause, d.Name)
		}
	}
}

func TestWhatTheEvaluatorNeedsIsAnError(t *testing.T) {
	_, err := readChanged(t, change{hotelsFile, "name,", "title,"})
	require.ErrorContains(t, err, `there is no column "name"`)
	_, err = readChanged(t, change{queryFile, "hotel_cheapest_brand", "budget_constraint"})
	require.ErrorContains(t, err, "no stored answer")
}

func TestAWishFollowsItsWords(t *testing.T) {
	for _, words := range []string{"the earliest arrival direct train", "最早到达的直达列车"} {
		c, choices := withWish(t, "train_earliest_departure_direct", `"outbound_train_no": "G1", "constraint_context": "`+words+`"`)
		assert.Equal(t, "G1, route 1; G1, route 2", choices)
		assert.Empty(t, c.Remarks)
	}
}

func TestTheLatestTrainMayBeTheLastToLeave(t *testing.T) {
	slow := change{trainsFile, "2026-03-08 16:30:00", "2026-03-08 22:00:00"}
	wish := func(words string) change {
		return change{queryFile, `"train_seat_status": {`, `"train_latest_arrival_direct": {"inbound_train_no": "G4", "constraint_context": "` + words + `"}, "train_seat_status": {`}
	}
	assert.Empty(t, translated(t, slow, wish("the latest direct train")).Disputes)
	assert.Len(t, translated(t, slow, wish("the latest arriving direct train")).Disputes, 1)
}

func TestACuisineIsOneOfThoseThatARowLists(t *testing.T) {
	c := translated(t,
		change{queryFile, "restaurant_highest_rated", "restaurant_specific_cuisine_nearby"},
		change{restaurantsFile, "30,Seafood", "30,Chinese;Seafood"},
		change{restaurantsFile, "90,Seafood", "90,Foreign;seafood|Bar"},
		change{restaurantsFile, "30,Fast Food", "30,Chinese;Fast Food"})
	assert.Equal(t, []string{"Brine - Table"}, c.Others["restaurant_specific_cuisine_nearby"])
}

func TestStoredNamesThatNoPlanCanHave(t *testing.T) {
	for want, changes := range map[string][]change{
		`the stored "Copper Pot (Closed)" of restaurant_highest_rated is named "Copper Pot" in its table, and the evaluator asks for both`: {
			{queryFile, "Copper Pot", "Copper Pot (Closed)"}, {locationsFile, "Copper Pot", "Copper Pot (Closed)"},
		},
		`the stored "G2" of train_seat_status does not serve this trip: the timetables have it from "Ferrow" to "Elmsby" on 2026-03-09`: {
			{trainsFile, "2026-03-08 14:00:00,2026-03-08", "2026-03-09 14:00:00,2026-03-09"},
		},
		`the stored "G8" of train_seat_status is in no timetable`: {{queryFile, "G2", "G8"}},
	} {
		c := translated(t, changes...)
		assert.Equal(t, []string{want}, c.Disputes)
		assert.Empty(t, c.Unsettled)
	}
}

func TestARestaurantIsOpenByAnyOfItsRows(t *testing.T) {
	const longer = "Quay Noodles,31.021000,121.021000,30,Fast Food,07:00,22:00,Reed Park,4.2,\n"
	const elsewhere = "Quay Noodles,31.000000,121.000000,30,Fast Food,05:00,23:00,Reed Park,4.2,\n"
	c := translated(t, change{restaurantsFile, "Park Bakery", longer + elsewhere + "Park Bakery"})
	assert.Equal(t, []model.Window{between(7, 21), between(7, 22)}, c.Task.Activities[4].Windows.Value)
}

func TestThreeInTheAfternoonIsInEitherRange(t *testing.T) {
	ours := promptRules()[0]
	theirs := evaluatorRules(dues{})[0]
	one := model.Quota{Min: 1}
	atMostOne := model.Quota{Max: new(1)}
	assert.Equal(t, atMostOne, ours.QuotaFor(nil, new(clockAt(14, 59))))
	assert.Equal(t, model.Quota{}, ours.QuotaFor(nil, new(clockAt(15, 0))))
	assert.Equal(t, one, ours.QuotaFor(nil, new(clockAt(15, 1))))
	assert.Equal(t, one, theirs.QuotaFor(nil, new(clockAt(15, 0))))
	assert.Equal(t, one, ours.QuotaFor(new(clockAt(14, 59)), nil))
	assert.Equal(t, model.Quota{}, ours.QuotaFor(new(clockAt(15, 0)), nil))
	assert.Equal(t, atMostOne, ours.QuotaFor(new(clockAt(15, 1)), nil))
	assert.Equal(t, atMostOne, theirs.QuotaFor(new(clockAt(15, 0)), nil))
}
