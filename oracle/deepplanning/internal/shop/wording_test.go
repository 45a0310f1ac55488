package shop

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
)

// reading gives a sentence's tests as JSON, or "" if it is refused. Features are FIELD=SAMPLE, between bars.
func reading(t *testing.T, sentence, features string) string {
	t.Helper()
	n := need{Sentence: sentence, storedName: "Women's Storm Shell with Hood"}
	for pair := range strings.SplitSeq(features, "|") {
		field, sample, _ := strings.Cut(pair, "=")
		n.Features = append(n.Features, feature{Field: field, Value: model.Text(sample)})
	}
	where, err := n.where()
	if err != nil {
		require.ErrorContains(t, err, strconv.Quote(sentence))
		return ""
	}
	text, err := json.Marshal(where)
	require.NoError(t, err)
	return string(text)
}

func TestEveryComparisonOfEveryFieldInEitherOrder(t *testing.T) {
	words := map[string][]string{
		`{"gt":7}`:  {"more than 7", "greater than 7", "higher than 7", "over 7", "above 7", "exceeding 7", "in excess of 7", "> 7", "more than seven"},
		`{"gte":7}`: {"at least 7", "no less than 7", "no fewer than 7", "a minimum of 7", "7 or more", "7+", "greater than or equal to 7", ">= 7"},
		`{"lt":7}`:  {"less than 7", "fewer than 7", "lower than 7", "under 7", "below 7", "< 7"},
		`{"lte":7}`: {"at most 7", "no more than 7", "not more than 7", "up to 7", "a maximum of 7", "not exceeding 7", "7 or fewer", "less than or equal to 7"},
		`7`:         {"exactly 7", "7", "precisely 7", "just 7"},

		`{"gte":7,"lte":9}`: {"between 7 and 9"},
	}
	// In the first wording of a field the amount comes last, and in the second first.
	fields := map[string][2]string{
		"rating.distribution.1_star": {"number of one-star ratings", "1-star reviews"},
		"rating.distribution.5_star": {"5-star review count", "five star ratings"},
		totalReviews:                 {"total review count", "ratings"},
		averageScore:                 {"average rating", "stars on average"},
		monthlySales:                 {"monthly sales volume", "units sold per month"},
		totalSales:                   {"sales volume", "total sales"},
		"stock_quantity":             {"inventory level", "units available"},
		"transport_time":             {"delivery time", "days of transport time"},
		"price":                      {"price", "yuan as its price"},
	}
	for field, wordings := range fields {
		for test, comparisons := range words {
			for _, c := range comparisons {
				want := fmt.Sprintf(`{%q:%s}`, nativeField(field), test)
				for _, sentence := range []string{
					fmt.Sprintf("Find products where the %s is %s.", wordings[0], c),
					fmt.Sprintf("I'm looking for an item with a %s of %s", wordings[0], c),
					fmt.Sprintf("Find products having %s %s.", c, wordings[1]),
				} {
					assert.Equal(t, want, reading(t, sentence, field+"=7"), sentence)
				}
			}
		}
	}
}

func TestParaphrases(t *testing.T) {
	const (
		refused = ""
		name    = "name=Men's 'Old Road' Rain Shell"
		piece   = `{"name":{"contains":"Rain Shell"}}`
	)
	for _, c := range []struct{ sentence, features, want string }{
		{"Find products that contain 'Rain Shell' in the name.", name, piece},
		{"Find products containing the phrase “Rain Shell” in their product name.", name, piece},
		{"Find products with Rain Shell in the title.", name, piece},
		{"Find products where 'Rain Shell' appears in the name.", name, piece},
		{"Find products whose names include the words \"Rain Shell\".", name, piece},
		{"Find products whose name has Rain Shell in it.", name, piece},
		{"The name must contain Storm Shell.", name, `{"name":{"contains":"Storm Shell"}}`},
		{"Find products named 'Storm Shell'.", name, `{"name":{"contains":"Storm Shell"}}`},
		{"The name is Women’s Storm Shell with Hood.", name, `{"name":"Women's Storm Shell with Hood"}`},
		{"The name is 'Men's 'Old Road' Rain Shell'.", name, `{"name":"Men's 'Old Road' Rain Shell"}`},
		{"Its brand is 'Lund' and it has 'Rain Shell' in its name", name + "|brand=Lund", `{"brand":"Lund","name":{"contains":"Rain Shell"}}`},
		{"The name contains 'Cape', the color is 'Red'.", name + "|color=Red", `{"color":"Red","name":{"contains":"Cape"}}`},
		{"The name contains Rain Shell with over 5 reviews", name + "|rating.total_reviews=9", `{"name":{"contains":"Rain Shell"},"rating.total_reviews":{"gt":5}}`},
		{"Find products that are available in size 39.", "size=39", `{"size":"39"}`},
		{"It's sized S and it's gray in colour", "size=S|color=Grey", `{"color":"Grey","size":"S"}`},
		{"Find all-season products made by Levi’s", "suitable_season=All Seasons|brand=Levi's", `{"brand":"Levi's","suitable_season":"All Seasons"}`},
		{"They're designed for spring and autumn wear, and targeted at women", "suitable_season=Spring/Autumn|target_demographic=Women",
			`{"suitable_season":"Spring/Autumn","target_demographic":"Women"}`},
		{"Find products that can be delivered within two days.", "transport_time=1", `{"delivery_days":{"lte":2}}`},
		{"Find products with a 2-day transport time.", "transport_time=2", `{"delivery_days":2}`},
		{"Find products rated 4.5 stars and above.", "rating.average_score=4.7", `{"rating.average_score":{"gte":4.5}}`},
		{"Find products with no 1-star reviews.", "rating.distribution.1_star=0", `{"rating.distribution.1_star":0}`},
		{"Find products with less than one 1-star review.", "rating.distribution.1_star=0", `{"rating.distribution.1_star":{"lt":1}}`},
		{"Items that have sold over 3,500 units but have a stock below 9", "sales_volume.total=4000|stock_quantity=2", `{"sales_volume.total":{"gt":3500},"stock":{"lt":9}}`},
		{"A score above 4.5 from over 200 reviews", "rating.average_score=5|rating.total_reviews=300", `{"rating.average_score":{"gt":4.5},"rating.total_reviews":{"gt":200}}`},
		{"Over 400 total reviews including over 90 four-star ratings", "rating.total_reviews=500|rating.distribution.4_star=99",
			`{"rating.distribution.4_star":{"gt":90},"rating.total_reviews":{"gt":400}}`},

		{"Fewer than 10 two-star and 20 three-star reviews", "rating.distribution.2_star=4|rating.distribution.3_star=12", refused},
		{"Its monthly sales are over 5", "sales_volume.total=9", refused},
		{"Its total sales are over 5", "sales_volume.monthly=9", refused},
		{"It has no reviews under 3 stars", "rating.total_reviews=0", refused},
		{"It has around 7 reviews", "rating.total_reviews=7", refused},
		{"It has over 7 reviews or a score above 4", "rating.total_reviews=9|rating.average_score=5", refused},
		{"It has over 7 reviews with a score above 4", "rating.average_score=5", refused},
		{"Find shoes from the brand Lund", "brand=Lund", refused},
		{"Find products from any brand but Lund", "brand=Lund", refused},
		{"Find anything but Red", "color=Red", refused},
		{"Find products in size M for my wife", "size=M", refused},
		{"Find products without 'Rain Shell' in the name", name, refused},
		{"The name does not contain 'Rain Shell'", name, refused},
		{strings.Repeat("a ", longestSentence) + "size M", "size=M", refused},
	} {
		assert.Equal(t, c.want, reading(t, c.sentence, c.features), c.sentence)
	}
}
