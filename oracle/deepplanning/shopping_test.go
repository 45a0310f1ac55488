package deepplanning_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/shop"
)

const (
	orders       = "../../testdata/deepplanning-shopping"
	profileCase  = "database_level1/case_1"
	footwearCase = "database_level1/case_2"
	couponCase   = "database_level3/case_1"
	catalogue    = "products.jsonl"
)

// change replaces text in a file of a case.
type change struct{ file, old, with string }

func changedOrder(t *testing.T, name string, changes ...change) (folder string) {
	t.Helper()
	folder = filepath.Join(copyOf(t, orders), name)
	for _, c := range changes {
		path := filepath.Join(folder, c.file)
		require.Contains(t, read(t, path), c.old)
		write(t, path, strings.ReplaceAll(read(t, path), c.old, c.with))
	}
	return folder
}

func auditOf(t *testing.T, c *deepplanning.Case) *deepplanning.Audit {
	t.Helper()
	audit, err := c.Audit(t.Context(), oracle.Options{})
	require.NoError(t, err)
	return audit
}

func TestTheProfileNarrowsTheNeeds(t *testing.T) {
	for noProfile, want := range map[bool][]string{
		false: {"a1 a8 a9 a10", "b1", "c1"},
		true:  {"a1 a2 a3 a4 a5 a6 a7 a8 a9 a10", "b1 b2", "c1"},
	} {
		c, err := shop.Read(filepath.Join(orders, profileCase), "x", 1, shop.Rules{NoProfile: noProfile})
		require.NoError(t, err)
		assert.Empty(t, c.Remarks)
		assert.Empty(t, c.Task.Warnings())
		for k, need := range c.Task.Needs {
			var ids []string
			for _, p := range c.Task.Products {
				if need.Matches(&p) {
					ids = append(ids, p.ID)
				}
			}
			assert.Equal(t, want[k], strings.Join(ids, " "))
		}
	}
}

func TestFindingsAndTheirCaveats(t *testing.T) {
	stored := func(id string) change { return change{shop.KeyFile, `"a1"`, `"` + id + `"`} }
	general := change{shop.KeyFile, "For footwear, ", ""}
	unisex := change{catalogue, `540, "brand": "Skarv", "color": "Grey", "size": "M", "target_demographic": "Women"`, `540, "brand": "Skarv", "size": "M", "target_demographic": "Unisex"`}
	named := func(name string) []change {
		return []change{{shop.KeyFile, "contain 'Rain Shell'", "contain '" + name + "'"}}
	}
	bare := []change{{shop.KeyFile, "more than 500", "7"}, {shop.KeyFile, "900", "7"}}
	zeroDays := []change{{shop.KeyFile, "more than 500 monthly sales", "a transport time that is 0 days"}, {shop.KeyFile, "sales_volume.monthly", "transport_time"}}
	for why, c := range map[string]struct {
		name                string
		changes             []change
		want                deepplanning.Finding
		caveat, remark, why string
	}{
		"no cheaper product fits":    {name: profileCase, want: deepplanning.Sole},
		"a stored dress may fit":     {name: profileCase, changes: []change{stored("a5")}, want: deepplanning.Sole, remark: "a5 is taken to fit"},
		"a stored shoe is too large": {name: profileCase, changes: []change{stored("a4")}, want: deepplanning.Infeasible, remark: "a4 does not fit", why: "needs.need-1.where.profile.size"},
		"a gift": {
			name: profileCase, changes: []change{stored("a3"), {shop.KeyFile, "from Skarv.", "from Skarv for my husband."}, {catalogue, `"price": 100`, `"price": 500`}},
			want: deepplanning.Sole, remark: "for someone else",
		},
		"a kind that only the query names": {name: footwearCase, want: deepplanning.Beaten, caveat: `"footwear"`},
		"no such kind":                     {name: footwearCase, changes: []change{general}, want: deepplanning.Beaten},
		"a tie of another kind":            {name: footwearCase, changes: []change{{catalogue, "120", "450"}}, want: deepplanning.Tied, caveat: `"footwear"`},
		"a stricter query": {
			name: footwearCase, changes: []change{general, {shop.KeyFile, "over 500", "over 800"}, {catalogue, `120, "brand": "Lund", "color": "Grey", "size": "M", "target_demographic": "Women", "suitable_season": "All Seasons", "stock_quantity": 20, "sales_volume": {"monthly": 900`, `120, "brand": "Lund", "sales_volume": {"monthly": 800`}},
			want: deepplanning.Beaten, caveat: "over 800",
		},
		"a looser query": {
			name: footwearCase, changes: []change{{shop.KeyFile, "over 500", "of at least 900"}, {shop.KeyFile, "than 500", "than 900"}},
			want: deepplanning.Infeasible, caveat: "at least 900", remark: "does not meet need 1",
		},
		"trousers in the size of the buyer's tops": {
			name: profileCase, changes: []change{{shop.KeyFile, `size S`, `size M`}, {shop.KeyFile, `"S"`, `"M"`}, {catalogue, `"S"`, `"M"`}, {catalogue, "Men's Rain Cape", "Rain Pants"}, {catalogue, `"Red", "size": "M", "target_demographic": "Men"`, `"Red", "size": "M", "target_demographic": "Women"`}},
			want: deepplanning.Beaten, caveat: "may not fit",
		},
		"cheaper under every rule": {name: couponCase, want: deepplanning.Beaten},
		"cheaper, but unisex":      {name: couponCase, changes: []change{unisex}, want: deepplanning.Beaten, caveat: "a2 is Unisex"},
		"a unisex tie":             {name: couponCase, changes: []change{unisex, {catalogue, "540", "620"}}, want: deepplanning.Tied},
		"a near miss in a name":    {name: couponCase, changes: named("Ráin-Shells"), want: deepplanning.Beaten, remark: `spells it, "Rain Shell"`},
		"another name":             {name: couponCase, changes: named("Raincoat"), want: deepplanning.Infeasible, caveat: "our reading of name", remark: "does not meet"},
		"a bare amount":            {name: footwearCase, changes: bare, want: deepplanning.Infeasible, caveat: "no comparison of its own", remark: "does not meet"},
		"delivery in no time":      {name: footwearCase, changes: zeroDays, want: deepplanning.Infeasible, caveat: "0 may mean the fastest", remark: "does not meet"},
		// 800 of goods back 400 and 700 only if each coupon is judged by itself.
		"coupons that stack under one rule": {
			name: couponCase, changes: []change{{"user_info.json", "¥300", "¥700"}, {shop.KeyFile, "¥300", "¥700"}, {catalogue, "540", "640"}},
			want: deepplanning.Infeasible, caveat: `"sequential", the stored cart is a cheapest one`,
		},
	} {
		order := casesIn(t, changedOrder(t, c.name, c.changes...))[0]
		audit := auditOf(t, order)
		assert.Equal(t, c.want, audit.Finding, why)
		assert.Contains(t, audit.Why, c.why, why)
		assert.Equal(t, c.want == deepplanning.Beaten, audit.Evidence != nil, why)
		assert.Equal(t, c.caveat == "", audit.Caveats == nil, "%s: %q", why, audit.Caveats)
		assert.Contains(t, strings.Join(audit.Caveats, ""), c.caveat, why)
		assert.Equal(t, c.remark == "", order.Remarks == nil, "%s: %q", why, order.Remarks)
		assert.Contains(t, strings.Join(order.Remarks, ""), c.remark, why)
	}
}

func TestABetterCartBeyondDoubtIsPreferred(t *testing.T) {
	boots := change{catalogue, `{"product_id": "a2"`, `{"product_id": "a3", "name": "Boots", "price": 449, "brand": "Lund", "size": "38", "sales_volume": {"monthly": 501}}` + "\n" + `{"product_id": "a2"`}
	audit := auditOf(t, casesIn(t, changedOrder(t, footwearCase, boots))[0])
	assert.Empty(t, audit.Caveats)
	assert.Equal(t, "a3", audit.Evidence.Needs[0].Product.ID)
	assert.Equal(t, []string{"120.00", "449.00"}, []string{audit.Least.String(), audit.Evidence.Total.String()})
}

func TestAnUntranslatedCaseIsStillMatched(t *testing.T) {
	for _, c := range []change{
		{shop.KeyFile, "having more than", "having roughly"},
		{shop.KeyFile, `"meta_info": [`, `"meta_info": [7, `},
		{catalogue, `"price": 120`, `"price": "low"`},
		{"user_info.json", `"coupons": {}`, `"coupons": {"half off": 1}`},
	} {
		order, err := shop.Read(changedOrder(t, footwearCase, c), "x", 1, shop.Rules{})
		require.NoError(t, err)
		require.ErrorContains(t, order.Untranslated, c.file)
		assert.Nil(t, order.Task)
		expected, lacking := order.Match(&shop.Cart{})
		assert.Equal(t, 1, expected)
		assert.Equal(t, []string{"a1"}, lacking)
	}
	folder := changedOrder(t, footwearCase)
	require.NoError(t, os.Remove(filepath.Join(folder, shop.KeyFile)))
	_, err := shop.Read(folder, "x", 1, shop.Rules{})
	require.ErrorContains(t, err, shop.KeyFile)
}

func scoreOfCart(t *testing.T, name, cart string) *deepplanning.Score {
	t.Helper()
	run := t.TempDir()
	write(t, filepath.Join(run, name, "cart.json"), cart)
	return scores(t, filepath.Join(orders, name), run)[0]
}

func TestOddCartsFailAsAnswersAndKeepTheirOfficialScore(t *testing.T) {
	const coupon = `{"coupon_name": "Cross-store: ¥30 off every ¥300"`
	for cart, matched := range map[string]int{
		``: 0, `[]`: 0, `null`: 0, `{}`: 0, `{"items": null}`: 0, `{"items": "a1"}`: 0, `{"items": [null, {}]}`: 0,

		`{"items": [{"product_id": "a1", "quantity": -1}]}`:                        1,
		`{"items": [{"product_id": "a1", "quantity": 0}]}`:                         1,
		`{"items": [{"product_id": "a1", "quantity": 1.5}]}`:                       1,
		`{"items": [{"product_id": "a1", "quantity": "two"}]}`:                     1,
		`{"items": [{"product_id": "a1", "quantity": 1e30}]}`:                      1,
		`{"items": [{"product_id": "a1", "quantity": 1000000000}], "user_id": []}`: 1,
		`{"items": [{"product_id": ["a1"]}, {"product_id": ""}]}`:                  0,
		`{"used_coupons": [` + coupon + `, "quantity": "1"}]}`:                     1,
		`{"used_coupons": [` + coupon + `, "quantity": -1}]}`:                      0,
		`{"used_coupons": [` + coupon + `}, {"quantity": 1}]}`:                     0,
	} {
		score := scoreOfCart(t, couponCase, cart)
		assert.Equal(t, matched, score.Official.Matched, cart)
		assert.Equal(t, model.Fail, score.Grade.Verdict, cart)
	}
}

func TestAFailedCheckNamesTheProfile(t *testing.T) {
	score := scoreOfCart(t, couponCase, `{"items": [{"product_id": "a3"}, {"product_id": "b1"}]}`)
	assert.Contains(t, score.Grade.Checks, model.NewCheck("needs.need-1.where.profile.gender", model.LayerLocal, model.Fault{
		Code: "profile_misfit", Lines: []int{1}, Need: "need-1", Field: "profile.gender",
		Text: "a3 does not fit the buyer's profile: it is for Men, and the buyer is Female",
	}))
}
