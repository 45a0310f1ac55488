package shop

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

func public(t *testing.T, path string) string {
	t.Helper()
	const folder = "../../../../../shared/data/deepplanning"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public data is not beside this checkout:", err)
	}
	return filepath.Join(folder, path)
}

func TestSentencesAreReadOrRefused(t *testing.T) {
	const refused = ""
	samples := map[string]string{
		"name": "Men's Salt and Pepper Tee", "size": "M", "color": "Blue", "brand": "Levi's", "target_demographic": "Men",
		"shipping_info.origin": "Fujian", "material_composition.material": "Wool",
	}
	for _, c := range []struct{ sentence, features, want string }{
		{"Find a product with more than 1,200 5-star reviews.", `rating.distribution.5_star`, `{"rating.distribution.5_star":{"gt":1200}}`},
		{"One whose 2 star reviews is less than 10 and rating is above 4.5", `rating.average_score rating.distribution.2_star`,
			`{"rating.average_score":{"gt":4.5},"rating.distribution.2_star":{"lt":10}}`},
		{"Transport time is 1 day or less, stock is no less than 30", `stock_quantity transport_time`, `{"delivery_days":{"lte":1},"stock":{"gte":30}}`},
		{"Total sales greater than 500 and total reviews more than 20", `sales_volume.total rating.total_reviews`, `{"rating.total_reviews":{"gt":20},"sales_volume.total":{"gt":500}}`},
		{"A product whose name contains 'Men's Salt and Pepper', and size is M", `name size`, `{"name":{"contains":"Men's Salt and Pepper"},"size":"M"}`},
		{"A product whose name contains Salt and Pepper and size is M", `name size`, `{"name":{"contains":"Salt and Pepper"},"size":"M"}`},
		{"One named 'Men's Salt and Pepper Tee' with a stock over 7", `name stock_quantity`, `{"name":"Men's Salt and Pepper Tee","stock":{"gt":7}}`},
		{"Items with the name “Men's Salt and Pepper Tee” that are Blue in color", `name color`, `{"color":"Blue","name":"Men's Salt and Pepper Tee"}`},
		{"One whose name contains 'Salt Tee' from the brand Levi's", `name brand`, `{"brand":"Levi's","name":{"contains":"Salt Tee"}}`},
		{"Size M with 'Pepper' in its name, with fewer than 4 2-star ratings", `name size rating.distribution.2_star`,
			`{"name":{"contains":"Pepper"},"rating.distribution.2_star":{"lt":4},"size":"M"}`},
		{"A men's item that has over 12 units in stock", `target_demographic stock_quantity`, `{"stock":{"gt":12},"target_demographic":"Men"}`},
		{"Its one-star count is 0 and its shipping origin is Fujian", `rating.distribution.1_star shipping_info.origin`,
			`{"rating.distribution.1_star":0,"shipping_info.origin":"Fujian"}`},
		{"Its size is not M", `size`, refused},
		{"Its size is larger than M", `size`, refused},
		{"Its color is Light Blue", `color`, refused},
		{"Size M with free delivery", `size`, refused},
		{"Its delivery time is under 2 weeks", `transport_time`, refused},
		{"Its delivery time is 2 weeks or less", `transport_time`, refused},
		{"It has over 80% 5-star reviews", `rating.distribution.5_star`, refused},
		{"Its total sales are above 3k", `sales_volume.total`, refused},
		{"One with the name 'Pepper Tee'", `name`, refused},
		{"Its name contains 'Kids' Boots'", `name`, refused},
		{"Its name contains 'Salt' or 'Pepper'", `name`, refused},
		{"Its material is Wool", `material_composition.material`, refused},
		{"Its size is L", `size`, refused},
		{"Its stock is high", `stock_quantity`, refused},
		{"Its stock is above 3 and its rating is above 4", `stock_quantity`, refused},
		{"Its name contains Boots", `name`, refused},
	} {
		n := need{Sentence: c.sentence}
		for _, field := range regexp.MustCompile(`\S+`).FindAllString(c.features, -1) {
			n.Features = append(n.Features, feature{Field: field, Value: model.Text(samples[field])})
		}
		where, err := n.where()
		if c.want == refused {
			assert.ErrorContains(t, err, strconv.Quote(c.sentence))
		} else if assert.NoError(t, err) {
			text, _ := json.Marshal(where)
			assert.JSONEq(t, c.want, string(text), c.sentence)
		}
	}
}

func TestNeedsReachAProductsFields(t *testing.T) {
	path := filepath.Join(t.TempDir(), "products.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(`{"product_id": "a1", "price": 5, "size": 44, "review_summary": ["Warm", "Light"], `+
		`"shipping_info": {"origin": "Fujian", "provider": "EMS"}}`), 0o600))
	c := &Case{Task: &model.Task{}, buyer: &buyer{}}
	require.NoError(t, files.Each(path, c.addProduct))
	for field, value := range map[string]string{
		"product_id": "a1", "size": "44", "review_summary": "Light", "shipping_info.origin": "Fujian", "shipping_info.provider": "EMS",
	} {
		n := model.Need{Where: model.Where{}}
		require.NoError(t, compare(n.Where, field, equals, model.Text(value)))
		assert.True(t, n.Matches(c.product("a1")), field)
	}
}

// Level 1 has both, so its operators show whether its sentences are read rightly.
func TestRealSentencesMeanWhatTheirOperatorsDo(t *testing.T) {
	key, err := files.One[request](public(t, "real-excerpts/database_level1/case_1/"+KeyFile))
	require.NoError(t, err)
	require.NotEmpty(t, key.Needs)
	for _, n := range key.Needs {
		want, err := n.where()
		require.NoError(t, err)
		got := model.Where{}
		require.NoError(t, n.readSentence(got), n.Sentence)
		wantText, _ := json.Marshal(want)
		gotText, _ := json.Marshal(got)
		assert.JSONEq(t, string(wantText), string(gotText), n.Sentence)
	}
}

func TestEveryRealBudgetIsTheQuerysLastTwoNumbers(t *testing.T) {
	count := 0
	require.NoError(t, files.Each(public(t, "official/shoppingplanning/data/level_2_query_meta.json"), func(key *request, _ model.Record) error {
		budget, err := Budget(key.Query)
		require.NoError(t, err)
		numbers := regexp.MustCompile(`\d+`).FindAllString(key.Query, -1)
		got := []string{budget.Min.Number().String(), budget.Max.Number().String()}
		assert.Equal(t, numbers[len(numbers)-2:], got)
		count++
		return nil
	}))
	assert.Equal(t, 50, count)
}

func TestDeliveryDaysEqualTheOfficialOnes(t *testing.T) {
	count := 0
	require.NoError(t, files.Table(public(t, "made-up/shopping/delivery_days.csv"), nil, func(row files.Row) {
		days, ok := DeliveryDays(row.Text("origin"), row.Text("provider"), row.Text("destination"))
		assert.True(t, ok)
		assert.Equal(t, row.Text("days"), strconv.Itoa(days), "%s to %s", row.Text("origin"), row.Text("destination"))
		count++
	}))
	assert.Equal(t, 34*34, count)
}
