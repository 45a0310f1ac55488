package shop

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// A sentence is refused by name, or gives tests that can be written out. Features are lines of FIELD=SAMPLE.
func FuzzSentence(f *testing.F) {
	key, err := files.One[request]("../../../../testdata/deepplanning/shoppingplanning/database_level3/case_1/" + KeyFile)
	require.NoError(f, err)
	for _, n := range key.Needs {
		var features []string
		for _, feature := range n.Features {
			features = append(features, feature.Field+"="+feature.Value.String())
		}
		f.Add(n.Sentence, strings.Join(features, "\n"))
	}
	f.Add("One named “Tee” with more than 1,200 5-star reviews, for a budget of 10 to 20.5", "name=Tee\nrating.distribution.5_star=1300")
	f.Add("Its stock is above 010", "stock_quantity=11")
	f.Fuzz(func(t *testing.T, sentence, features string) {
		n := need{Sentence: strings.ToValidUTF8(sentence, "?")} // as JSON is
		for line := range strings.SplitSeq(strings.ToValidUTF8(features, "?"), "\n") {
			field, sample, _ := strings.Cut(line, "=")
			n.Features = append(n.Features, feature{Field: field, Value: model.Text(sample)})
		}
		if where, err := n.where(); err != nil {
			require.ErrorContains(t, err, strconv.Quote(n.Sentence))
		} else {
			_, err = json.Marshal(where)
			require.NoError(t, err)
		}
		if budget, err := Budget(n.Sentence); err == nil {
			require.GreaterOrEqual(t, min(*budget.Min, *budget.Max), model.Money(0))
		}
	})
}
