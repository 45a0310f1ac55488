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

		{"Fewer than 10 two-star and 20 three-star reviews", "rating.distribution.2_star=4|rating.distribution.3_star=22", refused},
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

func TestClausesThatLeanOnEachOther(t *testing.T) {
	const (
		refused = ""
		low     = "#1_star=3|#2_star=4"
		each    = `{"#1_star":{"lt":5},"#2_star":{"lt":5}}`
		ranged  = `{"#3_star":{"gt":10,"lt":40}}`
	)
	long := strings.NewReplacer("#", starCounts)
	for _, c := range []struct{ sentence, features, want string }{
		{"It has at most 5 one-star and 4 two-star reviews", low, `{"#1_star":{"lte":5},"#2_star":{"lte":4}}`},
		{"It has fewer than 15 one-star and 25 two-star reviews", low, `{"#1_star":{"lt":15},"#2_star":{"lt":25}}`},
		{"With at least 3 1-star, 4 2-star and 9 3-star reviews", low + "|#3_star=9", `{"#1_star":{"gte":3},"#2_star":{"gte":4},"#3_star":{"gte":9}}`},
		{"At least 300 total reviews and 40 4-star reviews", "rating.total_reviews=350|#4_star=40", `{"#4_star":{"gte":40},"rating.total_reviews":{"gte":300}}`},
		{"More than 2 1-star and 4 2-star reviews", low, `{"#1_star":{"gt":2},"#2_star":4}`},
		{"At least 2 1-star reviews and 0 2-star reviews", "#1_star=3|#2_star=0", `{"#1_star":{"gte":2},"#2_star":0}`},
		{"At least 2 1-star reviews and a 2-day delivery", "#1_star=3|transport_time=2", `{"delivery_days":2,"#1_star":{"gte":2}}`},
		{"A stock of at least 9 and 5 reviews", "stock_quantity=9|rating.total_reviews=5", refused},

		{"Fewer than 5 1-star and 2-star reviews", low, each},
		{"Fewer than 5 one-star or two-star reviews", low, each},
		{"Less than 5 1- and 2-star ratings each", low, each},
		{"The 1-star and 2-star review counts are both less than 5", low, each},
		{"Over 2 5-star reviews, and 1-star and 2-star counts below 5", low + "|#5_star=3", `{"#1_star":{"lt":5},"#2_star":{"lt":5},"#5_star":{"gt":2}}`},
		{"Total and monthly sales over 5", "sales_volume.total=9|sales_volume.monthly=6", `{"sales_volume.monthly":{"gt":5},"sales_volume.total":{"gt":5}}`},
		{"Fewer than 5 1-star and 2-star reviews", "#1_star=3", refused},
		{"Fewer than 4 1-star and 2-star reviews", low, refused},
		{"Fewer than 9 1-star and 2-star reviews in total", low, refused},
		{"Fewer than 9 1-star and 2-star reviews combined", low, refused},

		{"The number of 3-star reviews is more than 10 and less than 40", "#3_star=20", ranged},
		{"More than 10 but fewer than 40 3-star reviews", "#3_star=20", ranged},
		{"More than 10 3-star reviews and fewer than 5", "#3_star=20|#1_star=2", refused},

		{"With same-day delivery available", "transport_time=1", `{"delivery_days":{"lte":1}}`},
		{"With next-day delivery", "transport_time=1", `{"delivery_days":{"lte":1}}`},
		{"It arrives the next day", "transport_time=2", `{"delivery_days":{"lte":2}}`},
		{"With same-day delivery", "transport_time=2", refused},
		{"With next-day delivery", "transport_time=3", refused},
		{"It ships in 2 business days or less", "transport_time=1", `{"delivery_days":{"lte":2}}`},

		{"In stock, with more than 180 available", "stock_quantity=200", `{"stock":{"gt":180}}`},
		{"They are highly rated, with an average score over 4.5", "rating.average_score=5", `{"rating.average_score":{"gt":4.5}}`},
		{"Find a popular item with more than 300 five-star ratings", "#5_star=400", `{"#5_star":{"gt":300}}`},
		{"Find a popular item in size M", "size=M", refused},
		{"They are highly rated", "rating.average_score=5", refused},
		{"They are in stock", "stock_quantity=5", refused},
		{"The applicable season is Winter", "suitable_season=Winter", `{"suitable_season":"Winter"}`},
		{"Fewer than twenty five-star reviews", "#5_star=3", `{"#5_star":{"lt":20}}`},
		{"Fewer than twenty-five 2-star reviews", "#2_star=3", `{"#2_star":{"lt":25}}`},
		{"Fewer than fifteen two-star reviews", "#2_star=3", `{"#2_star":{"lt":15}}`},
		{"Fewer than twenty-five star reviews", "#5_star=3", refused},
	} {
		assert.Equal(t, long.Replace(c.want), reading(t, c.sentence, long.Replace(c.features)), c.sentence)
	}
}

func TestAPieceOfTheStoredName(t *testing.T) {
	const want = `{"brand":"Lund","name":{"contains":"Storm Shell"}}`
	for _, sample := range []string{"Storm Shell", "Women's Storm Shell with Hood"} {
		for _, sentence := range []string{
			"The name is Storm Shell, and the brand is Lund",
			"Find an item with the name Storm Shell that is from Lund",
			"Find products named Storm Shell from Lund",
			"Find products named 'Storm Shell' from Lund",
			"Find 'Storm Shell' from 'Lund'.",
		} {
			assert.JSONEq(t, want, reading(t, sentence, "brand=Lund|name="+sample), sentence)
		}
		assert.Empty(t, reading(t, "Find anything but 'Storm Shell'", "name="+sample))
		assert.Empty(t, reading(t, "Find 'Cape'", "name="+sample))
	}
}

func TestNearMissesInAName(t *testing.T) {
	const name = "Men's Piqué Slip-On Hoodie Dress Cape Accessory"
	for piece, want := range map[string]string{
		"Mens Pique": "Men's Piqué", "slip on": "Slip-On", "Slipon Hoodies": "Slip-On Hoodie", "Dresses": "Dress", "Accessories": "Accessory",
		"Cap": "", "Cape.": "", "Women's": "", "Pique Hoodie": "", "": "", "-": "",
	} {
		assert.Equal(t, want, spelledIn(name, piece), piece)
	}
}
