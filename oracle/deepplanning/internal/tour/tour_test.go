package tour

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

const own = "../../../../testdata/deepplanning/travelplanning/"

func public(t *testing.T, path string) string {
	t.Helper()
	const folder = "../../../../../shared/data/deepplanning"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public data is not beside this checkout:", err)
	}
	return filepath.Join(folder, path)
}

func queriesIn(t *testing.T, path string) (queries []*Query) {
	t.Helper()
	require.NoError(t, files.Each(path, func(q *Query, _ model.Record) error {
		queries = append(queries, q)
		return q.Check()
	}))
	return queries
}

// wishes has a constraint of each kind for our own tables, and all that meets it there. Most have more than the stored answer.
var wishes = map[string][2]string{
	"train_seat_class":                    {`"outbound_train_no": "G3", "constraint_context": "first-class seats"`, "G1, route 2; G3, route 3"},
	"train_seat_status":                   {`"outbound_train_no": "G1"`, "G1, route 1; G3, route 3; K7+K9, route 5"},
	"train_cheapest_direct":               {`"outbound_train_no": "K5"`, "K5, route 4"},
	"train_earliest_departure_direct":     {`"outbound_train_no": "K5"`, "G1, route 1; G1, route 2; K5, route 4"},
	"train_shortest_duration_direct":      {`"inbound_train_no": "G4"`, "G2, route 6; G4, route 7"},
	"train_departure_time_range":          {`"outbound_train_no": "G1", "constraint_context": "between 7:00 AM and 8:00 AM"`, "G1, route 1; G1, route 2; K5, route 4; K7+K9, route 5"},
	"train_latest_arrival_direct":         {`"inbound_train_no": "G4"`, "G4, route 7"},
	"train_cheapest_train_type":           {`"outbound_train_no": "G3"`, "G1, route 1; G3, route 3"},
	"flight_seat_class":                   {`"outbound_flight_no": "AA1", "seat_class": "Economy Class"`, "AA1, route 1; AA3, route 3"},
	"flight_seat_status":                  {`"outbound_flight_no": "PP1"`, "AA3, route 3; PP1, route 2"},
	"flight_cheapest_direct":              {`"outbound_flight_no": "PP1"`, "AA3, route 3; PP1, route 2"},
	"flight_earliest_departure_direct":    {`"outbound_flight_no": "PP1"`, "AA1, route 1; PP1, route 2"},
	"flight_shortest_duration_direct":     {`"outbound_flight_no": "AA3"`, "AA1, route 1; AA3, route 3"},
	"flight_departure_time_range":         {`"outbound_flight_no": "AA1", "start_hour": 6, "end_hour": 10`, "AA1, route 1; PP1, route 2"},
	"flight_arrival_time_range":           {`"outbound_flight_no": "PP1", "constraint_context": "between 8:05 AM and 1:00 PM"`, "AA3, route 3; PP1, route 2"},
	"flight_cheapest_airline_direct":      {`"outbound_flight_no": "AA3"`, "AA3, route 3"},
	"flight_earliest_airline_direct":      {`"outbound_flight_no": "AA1"`, "AA1, route 1"},
	"flight_cheapest_manufacturer_direct": {`"outbound_flight_no": "AA3"`, "AA3, route 3; PP1, route 2"},

	"hotel_cheapest_brand":        {`"hotel_name": "Tern Inn"`, "Tern Inn; Tern Inn East"},
	"hotel_cheapest_star":         {`"hotel_name": "Tern Inn", "hotel_star": 3`, "Tern Inn; Tern Inn East"},
	"hotel_highest_rated":         {`"hotel_name": "Grand Ferrow"`, "Grand Ferrow; Tern Inn East"},
	"hotel_brand_highest_rated":   {`"hotel_name": "Tern Inn East"`, "Tern Inn East"},
	"hotel_star_highest_rated":    {`"hotel_name": "Tern Inn East", "hotel_star": 3`, "Tern Inn East"},
	"hotel_newest_decoration":     {`"hotel_name": "Grand Ferrow", "year_threshold": 2024`, "Grand Ferrow; Tern Inn"},
	"hotel_price_range":           {`"hotel_name": "Tern Inn", "min_price": 90, "max_price": 260`, "Dock Hostel; Tern Inn; Tern Inn East"},
	"hotel_star_service_required": {`"hotel_name": "Tern Inn", "hotel_star": 3, "required_service": "swimming_pool"`, "Tern Inn; Tern Inn East"},

	"restaurant_must_eat_named":             {`"restaurant_name": "Park Bakery"`, "Park Bakery"},
	"restaurant_highest_rated":              {`"restaurant_name": "Copper Pot", "attraction_name": "Salt Museum"`, "Brine - Table; Copper Pot"},
	"restaurant_cheapest_nearby_attraction": {`"restaurant_name": "Copper Pot", "attraction_name": "Salt Museum"`, "Copper Pot; Quay Noodles"},
	"restaurant_closest_to_attraction":      {`"restaurant_name": "Copper Pot", "attraction_name": "Salt Museum"`, "Copper Pot; Quay Noodles"},
	"restaurant_specific_cuisine_nearby":    {`"restaurant_name": "Copper Pot", "attraction_name": "Salt Museum"`, "Brine - Table; Copper Pot"},
	"restaurant_specific_tag_nearby":        {`"restaurant_name": "Quay Noodles", "attraction_name": "Salt Museum", "required_tag": "Outdoor Seating"`, "Brine - Table; Quay Noodles"},

	"attraction_must_visit_named":     {`"attraction_names": ["Reed Park", "Harbour Light"]`, "Harbour Light; Reed Park"},
	"attraction_all_of_type":          {`"attraction_names": ["Salt Museum", "Kiln, Mill and Forge"]`, "Kiln, Mill and Forge; Salt Museum"},
	"attraction_type_highest_rated":   {`"attraction_names": ["Salt Museum"]`, "Salt Museum"},
	"attraction_top_rated_must_visit": {`"attraction_names": ["Salt Museum", "Reed Park", "Harbour Light"]`, "Harbour Light; Kiln, Mill and Forge; Reed Park; Salt Museum"},
	"attraction_all_free_attractions": {`"attraction_names": ["Reed Park", "Kiln, Mill and Forge"]`, "Kiln, Mill and Forge; Reed Park"},

	"budget_constraint": {`"max_budget": 900`, "900.00"},
}

func withWish(t *testing.T, kind, fields string) (c *Case, choices string) {
	t.Helper()
	q := queriesIn(t, own+"data/travelplanning_query_en.json")[0]
	q.Meta.Constraints = map[string]*constraint{kind: {}}
	require.NoError(t, json.Unmarshal([]byte("{"+fields+"}"), q.Meta.Constraints[kind]))
	require.NoError(t, q.Check())
	c, err := Read(q, own+"database/database_en/id_1", "trip")
	require.NoError(t, err)
	var names []string
	for _, wish := range c.Task.Wishes {
		for _, id := range wish.Where["id"].AnyOf {
			names = append(names, id.String())
		}
	}
	if most := c.Task.Budget.Max; most != nil {
		names = append(names, most.String())
	}
	return c, strings.Join(slices.Sorted(slices.Values(names)), "; ")
}

func TestEachKindOfWishIsWorkedOut(t *testing.T) {
	require.Len(t, wishes, 38)
	for kind, wish := range wishes {
		c, choices := withWish(t, kind, wish[0])
		assert.Equal(t, wish[1], choices, kind)
		assert.Empty(t, c.Remarks, kind)
	}
}

func TestATagInWordsWithAWishForTheBestRating(t *testing.T) {
	_, choices := withWish(t, "restaurant_specific_tag_nearby", `"restaurant_name": "Brine - Table", "attraction_name": "Salt Museum",
		"constraint_context": "with outdoor seating service required, rating high priority"`)
	assert.Equal(t, "Brine - Table", choices)
}

func TestStoredAnswersThatTheTablesDoNotGive(t *testing.T) {
	for _, c := range []struct{ kind, fields, choices, remark string }{
		{"hotel_cheapest_star", `"hotel_name": "Dock Hostel"`, "Dock Hostel", "only the stored"},
		{"hotel_highest_rated", `"hotel_name": "Dock Hostel"`, "Grand Ferrow; Tern Inn East", "not by the stored"},
		{"train_cheapest_direct", `"outbound_train_no": "G1"`, "K5, route 4", "not by the stored"},
		{"attraction_type_highest_rated", `"attraction_names": ["Kiln, Mill and Forge"]`, "Salt Museum", "not by the stored"},
	} {
		read, choices := withWish(t, c.kind, c.fields)
		assert.Equal(t, c.choices, choices)
		assert.Contains(t, read.Remarks[0], c.remark)
	}
}

// The terms that working a wish out needs must be in every real query too.
func TestEveryRealConstraintIsRead(t *testing.T) {
	count := 0
	for _, language := range []string{"en", "zh"} {
		for _, q := range queriesIn(t, public(t, "official/travelplanning/data/travelplanning_query_"+language+".json")) {
			count++
			for kind, c := range q.Meta.Constraints {
				require.Contains(t, wishes, kind)
				_, timed := c.hours()
				for part, has := range map[string]bool{
					"time_range": timed, "seat_class": c.class() != "", "_star": c.Stars != nil, "decoration": c.Year != nil,
					"price_range": c.Cheapest != nil && c.Dearest != nil, "service_required": c.Service != "", "tag_nearby": c.tag() != "",
					"nearby": c.Near != "", "closest": c.Near != "", "restaurant_highest": c.Near != "",
				} {
					assert.True(t, has || !strings.Contains(kind, part), "%s %s %s: %s", language, q.ID, kind, c.Context)
				}
			}
		}
	}
	assert.Equal(t, 240, count)
}

func TestBothReportsParseToTheirConvertedPlans(t *testing.T) {
	folder := public(t, "made-up/travel")
	c, err := Read(queriesIn(t, folder+"/data/travelplanning_query_en.json")[0], folder+"/database/database_en/id_900", "trip")
	require.NoError(t, err)
	for _, run := range []string{"good", "faulty"} {
		want, err := files.One[Plan](filepath.Join(folder, "results", run, "converted_plans/id_900_converted.json"))
		require.NoError(t, err)
		text, err := files.Text(filepath.Join(folder, "results", run, "reports/id_900.txt"))
		require.NoError(t, err)
		got, err := c.Parse(string(text))
		require.NoError(t, err)
		assert.Equal(t, want, got, run)
	}
}

func TestChineseTablesAndPlans(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(own+"database/database_en/id_1")))
	words := strings.NewReplacer("Monday", "周一，周日", "Open 24 Hours", "全天开放", "Reed Park", "芦苇公园", "Sufficient", "售罄")
	paths, _ := filepath.Glob(folder + "/*/*.csv")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, []byte(words.Replace(string(text))), 0o600))
	}
	c, err := Read(queriesIn(t, own+"data/travelplanning_query_en.json")[0], folder, "trip")
	require.NoError(t, err)
	assert.Empty(t, c.Remarks)
	assert.Equal(t, []model.Day{"monday", "sunday"}, c.Task.Activities[0].Closed)
	assert.Nil(t, c.Task.Activities[2].Windows)
	assert.NotContains(t, c.Others["train_seat_status_outbound"], "G3")

	plan, err := c.Parse("第1天：\n当前城市：Ferrow\n住宿：Tern Inn，￥1,260元/间/晚\n09:00-10:00｜attraction｜芦苇公园，免费")
	require.NoError(t, err)
	assert.Equal(t, "1260", plan.Days[0].Night.price().String())
	assert.Equal(t, "芦苇公园", plan.Days[0].Lines[0].name())
}
