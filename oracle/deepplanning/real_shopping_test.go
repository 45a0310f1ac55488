package deepplanning_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/oracle/deepplanning"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
)

func TestRealOrdersAreReadAndAudited(t *testing.T) {
	cases := casesIn(t, realData(t, "shoppingplanning"))
	require.Len(t, cases, 82)
	needs := 0
	var remarked, doubted []string
	found := map[deepplanning.Finding][]string{}
	for _, c := range cases {
		needs += len(c.Task.Needs)
		for _, remark := range c.Remarks {
			assert.Contains(t, remark, "is taken to fit the buyer, although it is size 36")
			remarked = append(remarked, c.ID)
		}
		audit := auditOf(t, c)
		if audit.Caveats != nil {
			doubted = append(doubted, c.ID)
			assert.Contains(t, audit.Caveats[0], "is Unisex", c.ID)
		}
		found[audit.Finding] = append(found[audit.Finding], c.ID[len("shopping-"):])
		if audit.Finding == deepplanning.Beaten {
			assert.Len(t, audit.Evidence.Needs, len(c.Task.Needs), c.ID)
			assert.LessOrEqual(t, *audit.Least, audit.Evidence.Total, c.ID)
			assert.Less(t, audit.Evidence.Total, *audit.Cost, c.ID)
		}
		if c.ID == "shopping-3-10" {
			assert.Equal(t, []string{"926.00", "1006.00"}, []string{audit.Evidence.Total.String(), audit.Cost.String()})
			assert.Less(t, *audit.Least, audit.Evidence.Total)
		}
	}
	assert.Equal(t, 356, needs)
	assert.Equal(t, []string{"shopping-1-1", "shopping-1-8", "shopping-3-1"}, doubted)
	assert.Equal(t, []string{"shopping-1-4", "shopping-2-29", "shopping-2-44"}, remarked)
	assert.Equal(t, []string{"1-1", "1-8", "1-20", "1-38", "2-4", "2-5", "2-19", "2-23", "2-47", "3-1", "3-10", "3-13", "3-17"}, found[deepplanning.Beaten])
	assert.Len(t, found[deepplanning.Tied], 15)
	assert.Len(t, found[deepplanning.Sole], 54)
}

func TestEveryRealCartIsRead(t *testing.T) {
	paths, err := filepath.Glob(realData(t, "runs/qwen3.5-flash/level*/case_*/cart.json"))
	require.NoError(t, err)
	require.Len(t, paths, 82)
	for _, path := range paths {
		_, _, fault := shop.ReadCart(path)
		assert.NoError(t, fault)
	}
}
