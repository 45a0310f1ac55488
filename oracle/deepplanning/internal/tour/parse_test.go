package tour

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// gist has all of a plan that is judged.
func gist(plan *Plan) (lines []string) {
	for _, day := range plan.Days {
		lines = append(lines, fmt.Sprint(day.Number, day.City, day.Night))
		for _, l := range day.Lines {
			d := l.Details
			lines = append(lines, fmt.Sprintf("%s %s %q %q %q %q %q %v", l.Slot, l.Type, d.Name, d.Mode, d.Number, d.From, d.To, d.Cost))
		}
	}
	return append(lines, plan.Summary.Total.String())
}

func TestOtherWordingsGiveTheSamePlan(t *testing.T) {
	const total = "**Total Estimated Budget: 869 RMB**"
	c := ownCase(t)
	want, err := c.Parse(reworded(t))
	require.NoError(t, err)
	draft := reworded(t, "Copper Pot", "Tin Pot", "869", "999", "</plan>", "")
	for _, pairs := range [][]string{
		{total, "- **总预算**: ￥869元"},
		{total, "**总估算预算：509 + 260 + 60 + 40 = 869元**\n- 餐饮总计：60元\n总计：60元\n人均总费用：434.5元"},
		{total, "总预算估算：￥869元。其中交通509元+住宿260元=769元"},
		{total, "Total Estimated Budget: 869 RMB. That is (120+120)*2=480 RMB and more"},
		{total, "Grand Total (2 people): 869 RMB (the limit is ¥900)\nTotal transportation: ¥509"},
		{total, "| **Total Cost** | ¥869 |"},
		{total, "Total: (120+120)*2 + 389 = ¥869"},
		{"   **Meals", "Day 1:\n  - lunch 60\nDay 2: nothing\n   **Meals"},
		{"<plan>", draft},
		{"<plan>", "<plan>\n**Budget Summary**:\nTotal Estimated Budget: 1 RMB"},
		{"**Day 2:**", "Day 2 (Sunday, March 8):"},
		{"\n12:0", "\n3. 12:0"},
		{"Check-out, Tern Inn", "Check-out, pack up, Tern Inn"},
		{"Check-out, Tern Inn", "Check out and pack luggage"},
		{"Check-in, Tern Inn", "休息/自由活动"},
		{"Check-in, Tern Inn", "Rest, Tern Inn (use the pool, if open)"},
		{"2.9km, 9min, ¥15", "about 2.9 km, 9 mins (taxi), ¥15/vehicle"},
		{"2.9km, 9min, ¥15", "9min, CNY 15, by taxi"},
		{"Salt Museum - Copper Pot, 146m, 2min, ¥0", "Walk to Copper Pot"},
		{"Salt Museum - Copper Pot", "Salt Museum to Copper Pot"},
		{"Salt Museum, ¥20/person", "Salt Museum (¥20/person)"},
		{"¥20/person", "¥20/person (2 people, ¥40)"},
		{"train G1,", "G1,"},
		{"train G1,", "动车G1 (Second Class),"},
		{"train G1,", "train G1, Second Class,"},
	} {
		got, err := c.Parse(reworded(t, pairs...))
		require.NoError(t, err, pairs)
		assert.Equal(t, gist(want), gist(got), pairs)
	}
}

func TestWhatALineLeavesOutStaysEmpty(t *testing.T) {
	for text, want := range map[string]string{
		"12:00-13:00 | meal | 晚餐，￥100/人":                 `12:00-13:00 meal "" "" "" "" "" 100`,
		"12:00-13:00 | meal | 午餐自理":                      `12:00-13:00 meal "自理" "" "" "" "" 0`,
		"12:00-13:00 | hotel | Rest, Gull Inn":           `12:00-13:00 hotel "Gull Inn" "" "" "" "" 0`,
		"12:00-13:00 | travel_city | boarding":           `12:00-13:00 travel_city "" "" "" "" "" 0`,
		"12:00-13:00 | travel_city | Quay - home, 26min": `12:00-13:00 travel_city "" "" "" "Quay" "home" 0`,
		"18:55 | the trip ends":                          `18:55-18:55 buffer "" "" "" "" "" 0`,
	} {
		plan, err := ownCase(t).Parse("Day 1:\nAccommodation: Tern Inn, ¥260\n" + text)
		require.NoError(t, err)
		assert.Equal(t, want, gist(plan)[1], text)
	}
}

func TestNoLineOfTheTimelineVanishes(t *testing.T) {
	const invented = "20:00-21:00 | attraction | Pepper Museum, ¥5\n"
	for _, pairs := range [][]string{
		{"**Day 1:**", invented + "**Day 1:**"},
		{"</plan>", invented + "</plan>"},
		{"**Day 2:**", "20:00 Dinner at Tin Pot\n**Day 2:**"},
		{"**Day 2:**", "20:00 | Dinner at Tin Pot, ¥80\n**Day 2:**"},
		{"**Day 2:**", "Evening, 20:00-21:00 | dinner\n**Day 2:**"},
		{"**Day 2:**", "20:00-21:00 | shopping | Tin Market\n**Day 2:**"},
		{"**Day 2:**", "Day 1, " + invented + "**Day 2:**"},
	} {
		plan, err := ownCase(t).Parse(reworded(t, pairs...))
		require.ErrorContains(t, err, "20:00", pairs)
		assert.Len(t, plan.Days, 2, "the rest has its official score")
	}
}
