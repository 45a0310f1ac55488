package generate_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/generate"
	"github.com/planoracle/planoracle/testdata/brute"
)

func readProfile(text string, kind model.Kind, level generate.Level) (*generate.Profile, error) {
	for record, err := range model.Records("p.yaml", strings.NewReader(text)) {
		if err != nil {
			return nil, err
		}
		return generate.ReadProfile(record, kind, level)
	}
	return nil, nil
}

func ofProfile(t *testing.T, text string, r generate.Recipe) []sample {
	t.Helper()
	var err error
	r.Profile, err = readProfile(text, "", "")
	require.NoError(t, err, text)
	samples, err := generated(r)
	require.NoError(t, err, text)
	return samples
}

func profileText(t *testing.T, kind model.Kind, level generate.Level) string {
	t.Helper()
	text, err := generate.ProfileText(kind, level)
	require.NoError(t, err)
	return text
}

var smallLevels = []generate.Recipe{
	{Kind: model.Shopping, Level: generate.Easy}, {Kind: model.Travel, Level: generate.Easy}, {Kind: model.Travel, Level: generate.Trip},
}

func TestAPrintedLevelGivesItsTasks(t *testing.T) {
	for _, r := range smallLevels {
		r.Count, r.Infeasible, r.Missing = 3, third, third
		assert.Equal(t, fmt.Sprint(mustGenerate(t, r)), fmt.Sprint(ofProfile(t, profileText(t, r.Kind, r.Level), r)))
	}
}

func TestEachCauseCanBeAskedFor(t *testing.T) {
	for _, r := range smallLevels {
		t.Run(fmt.Sprint(r.Kind, " ", r.Level), func(t *testing.T) {
			t.Parallel()
			_, weights, _ := strings.Cut(profileText(t, r.Kind, r.Level), "causes:\n")
			weights, _, _ = strings.Cut(weights, "tightness:")
			causes := regexp.MustCompile(`(?m)^  (\w+):`).FindAllStringSubmatch(weights, -1)
			require.Greater(t, len(causes), 10)
			for _, cause := range causes {
				r := generate.Recipe{Kind: r.Kind, Level: r.Level, Count: 2, Infeasible: 1}
				field := "causes"
				if strings.Contains(cause[1], "unknown") {
					field, r.Infeasible, r.Missing = "unknowns", 0, 1
				}
				for _, s := range ofProfile(t, fmt.Sprintf("{kind: %s, level: %s, %s: {%s: 1}}", r.Kind, r.Level, field, cause[1]), r) {
					assert.EqualValues(t, cause[1], s.truth.Cause)
				}
			}
		})
	}
}

// Each percent is put at one of its ends now and then, and each size at its least.
func TestExtremeProfilesGiveSoundTasks(t *testing.T) {
	setting := regexp.MustCompile(`(?m)^  (\w+): (\d+|\{.*?\})`)
	leastSizes := map[string]int{
		"needs": 2, "products": 3, "coupons": 0, "near_misses": 0, "idle_unknowns": 0, "sights": 1, "visits": 1, "eateries": 2,
		"days": 2, "trains": 3, "lodgings": 3, "spare_activities": 1,
	}
	for _, r := range smallLevels {
		t.Run(fmt.Sprint(r.Kind, " ", r.Level), func(t *testing.T) {
			t.Parallel()
			profiles := 60
			if r.Level == generate.Trip {
				profiles = 10
			}
			for seed := range brute.Seeds(brute.Scaled(profiles)) {
				random := rand.New(rand.NewPCG(seed, 0))
				text := setting.ReplaceAllStringFunc(profileText(t, r.Kind, r.Level), func(line string) string {
					name := setting.FindStringSubmatch(line)[1]
					value, isSize := leastSizes[name]
					if !isSize {
						value = []int{1, 100}[random.IntN(2)]
					}
					if random.IntN(3) == 0 {
						return line
					}
					return fmt.Sprintf("  %s: %d", name, value)
				})
				for _, s := range ofProfile(t, text, generate.Recipe{Count: 3, Infeasible: third, Missing: third}) {
					requireSound(t, s)
				}
			}
		})
	}
}

func groceries() string {
	text := "kind: shopping\ntests: {more_is_better: [protein], less_is_better: [sugar], choices: [organic, brand, labels]}\ncatalogue:\n"
	for c, category := range []string{"milk", "Bread", "奶酪", "tea & coffee", "jam"} {
		for k := range 5 {
			text += fmt.Sprintf("- {id: %s-%d, category: %[1]s, price: %[3]d.%[4]d9, protein: %[5]d.5, sugar: %[6]d, organic: %[7]t, store: %[8]s, labels: [l%[9]d]}\n",
				category, k, 1+(c+k)%4, k, (c+2*k)%7, (3*k+c)%5+2, k%2 == 0, []string{"Corner", "Big Mart"}[k/3], k%3)
		}
	}
	return text
}

func TestOwnCatalogueKeepsItsFacts(t *testing.T) {
	var stated struct {
		Catalogue []model.Product `json:"catalogue"`
	}
	for record := range model.Records("p.yaml", strings.NewReader(groceries())) {
		require.NoError(t, record.Decode(&stated))
	}
	causes := map[model.Cause]bool{}
	for _, s := range ofProfile(t, groceries(), generate.Recipe{Count: brute.Scaled(150), Infeasible: third, Missing: third}) {
		requireSound(t, s)
		causes[s.truth.Cause] = true
		informed, err := s.task.Supplied(s.task.User.Knows)
		require.NoError(t, err)
		for _, p := range informed.Products {
			k := slices.IndexFunc(stated.Catalogue, func(own model.Product) bool { return own.ID == p.ID })
			require.GreaterOrEqual(t, k, 0, p.ID)
			require.Equal(t, stated.Catalogue[k].Price, p.Price)
			for field, value := range stated.Catalogue[k].Attributes {
				require.Equal(t, value.String(), p.Attributes[field].String())
			}
		}
	}
	assert.Greater(t, len(causes), brute.Enough(10))
}

// A real catalogue has gaps, and fields of mixed kinds.
func TestRaggedCataloguesGiveSoundTasks(t *testing.T) {
	fields := []string{
		"brand: Holt", "brand: HOLT", "brand: Nord", "store: Corner", "store: Mart", "stock: 3", "rating: 4", "rating: 3.25", "colour: red", "colour: 7",
		"colour: [red, blue]", "colour: {of: red}", "features: []", "features: [a, b]", "recycled: true", "recycled: no", "weight_kg: 0", "weight_kg: 1.234",
		"delivery_days: 0", "warranty_years: 2", "system: own", "pieces: many", "name: null",
	}
	for _, r := range brute.Seeds(brute.Scaled(60)) {
		text := "kind: shopping\nlevel: easy\nrules: {limits: 60, ranges: 40, other_goals: 40, sets: 40, soft: 40, minimum_spend: 20}\ncatalogue:\n"
		percent := brute.Pick(r, 5, 30, 90)
		for k := range 12 {
			stated := map[string]string{}
			for _, field := range fields {
				name, _, _ := strings.Cut(field, ":")
				if r.Chance(percent) && (stated[name] == "" || r.Chance(50)) {
					stated[name] = ", " + field
				}
			}
			price := brute.Pick(r, "0", "0.35", "2.5", "19.99", "48000")
			text += fmt.Sprintf("- {id: %d, category: %s, price: %s%s}\n", k, []string{"a.b", "42", "Ä ö"}[k%3], price, strings.Join(slices.Sorted(maps.Values(stated)), ""))
		}
		for _, s := range ofProfile(t, text, generate.Recipe{Count: 6, Infeasible: third, Missing: third}) {
			requireSound(t, s)
		}
	}
}

func TestOwnHoursAreOnlyShortened(t *testing.T) {
	for _, level := range []string{"starter", "medium"} {
		stated := map[string]model.Window{}
		text := "kind: travel\nlevel: " + level + "\nplaces:\n"
		for k, hours := range [][2]int{{20, 24}, {19, 23}, {9, 18}, {7, 11}, {12, 15}, {18, 23}, {10, 22}, {8, 19}, {20, 23}} {
			name, kind := fmt.Sprint("own ", k), strings.Fields("sight sight sight meal meal meal meal errand errand")[k]
			stated[name] = model.Window{Open: model.Time(model.Duration(hours[0]) * model.Hour), Close: model.Time(model.Duration(hours[1]) * model.Hour)}
			text += fmt.Sprintf("- {name: %s, kind: %s, hours: ['%02d:00', '%d:00']}\n", name, kind, hours[0], hours[1])
		}
		used := map[string]bool{}
		for _, s := range ofProfile(t, text, generate.Recipe{Count: brute.Scaled(100), Infeasible: third, Missing: third}) {
			task, err := s.task.Supplied(s.task.User.Knows)
			require.NoError(t, err)
			for _, a := range task.Activities {
				hours, isOwn := stated[a.At]
				if !isOwn {
					continue
				}
				used[a.At] = true
				windows := a.Windows.Or(nil)
				if a.Start != nil {
					windows = []model.Window{{Open: *a.Start, Close: a.Start.Add(a.Minutes.Value)}}
				}
				require.NotEmpty(t, windows, s)
				for _, w := range windows {
					require.True(t, hours.Open <= w.Open && w.Close <= hours.Close, "%s: %v", a.ID, s)
				}
			}
		}
		assert.Greater(t, len(used), 6)
	}
}

const berlin = `
places:
- {name: Hotel am Park, kind: hotel, price: 99, lat: 52.520, lon: 13.400}
- {name: Alte Münze, kind: sight, minutes: 50, price: 12.50, hours: ["10:00", "17:00"], lat: 52.529, lon: 13.400}
- {name: 博物馆, kind: sight, lat: 52.520, lon: 13.415}
- {name: Imbiss, kind: meal, minutes: 20}
`

func TestOwnPlacesAreVisited(t *testing.T) {
	for _, s := range ofProfile(t, "kind: travel\nlevel: starter"+berlin, generate.Recipe{Count: 30, Infeasible: third, Missing: third}) {
		requireSound(t, s)
		task, err := s.task.Supplied(s.task.User.Knows)
		require.NoError(t, err)
		assert.Equal(t, "Hotel am Park", task.Start.At)
		mint := task.Activities[slices.IndexFunc(task.Activities, func(a model.Activity) bool { return a.ID == "Alte Münze" })]
		assert.Equal(t, []any{50 * model.Minute, 1250 * model.Cent}, []any{mint.Minutes.Value, mint.Cost})
		// Both sights are a kilometre from the hotel, which is 11 blocks with the one that every way has: 14 minutes.
		for _, leg := range task.Legs {
			if leg.To == task.Start.At && (leg.From == mint.ID || leg.From == "博物馆") {
				assert.Equal(t, 14*model.Minute, leg.Minutes.Value.Max)
			}
		}
	}
	for _, s := range ofProfile(t, "kind: travel\nlevel: trip"+berlin, generate.Recipe{Count: 2}) {
		assert.Contains(t, s.String(), `{"id":"Hotel am Park","price":99,`)
	}
}

func TestBadProfilesNameTheirPlace(t *testing.T) {
	const product = "\n- {id: a, category: tea, price: 1}"
	for text, want := range map[string]string{
		"sizes: {needs: 3}":                                               `p.yaml:1:1: it needs "kind: travel" or "kind: shopping"`,
		"kind: shopping\ntests: {choices: [color]}":                       `tests.choices[0]: no product of the catalogue has a value under an attribute "color"`,
		"kind: shopping\ntests: {more_is_better: [], less_is_better: []}": "must list a field",
		"kind: shopping\nlevel: trip":                                     "the level is starter, easy, medium, hard or, for travel, trip",
		"kind: shopping\nsize: {}":                                        `p.yaml:2:1: size: unknown field; did you mean "sizes"?`,
		"kind: shopping\nrules: {taxis: 5}":                               "p.yaml:2:9: rules.taxis: unknown field",
		"kind: shopping\nrules: {soft: 0.5}":                              "p.yaml:2:9: rules.soft: expected a whole number",
		"kind: shopping\nrules: {soft: 101}":                              "p.yaml:2:9: rules.soft: must be from 0 to 100",
		"kind: shopping\nsizes: {needs: 1}":                               "p.yaml:2:9: sizes.needs: must be from 2 to 40",
		"kind: travel\nsizes: {sights: {min: 9}}":                         "sizes.sights: the min, 9, is above the max, 7",
		"kind: travel\ncauses: {stock: 1}":                                "p.yaml:2:10: causes.stock: such tasks cannot have this cause",
		"kind: travel\nrules:":                                            "p.yaml:2:1: rules: it is empty",
		"kind: travel\nunknowns: {}":                                      "unknowns: at least one weight must be above 0",
		"kind: travel\ncauses: {budget: -1}":                              "causes.budget: a weight is from 0",

		"kind: travel\ntightness: {miss_minutes: 0}":                         "tightness.miss_minutes: must be at least 1",
		"kind: shopping\ncatalogue:" + product:                               "catalogue: it takes 2 categories with 3 products or more each, and there are 0",
		"kind: shopping\ncatalogue:" + product + product:                     "p.yaml:4:4: catalogue[1].id",
		"kind: shopping\ncatalogue:\n- {id: a, price: 1}":                    "catalogue[0]: each product needs one category",
		"kind: shopping\ncatalogue:\n- {id: a, category: tea}":               "catalogue[0].price",
		"kind: shopping\ncatalogue:\n- {id: a, category: b, price: unknown}": "catalogue[0].price: a catalogue has no unknowns",
		"kind: travel\nplaces: [{name: A, kind: museum}]":                    "places[0].kind: expected hotel, sight, meal or errand",
		"kind: travel\nplaces: [{name: A, kind: sight, price: 1e9}]":         "places[0].price: must be from 0 to 10000000",
		"kind: travel\nplaces: [{name: A, kind: sight, lat: 3}]":             "places[0].lat: give both lat and lon",
		"kind: travel" + berlin + "- {name: imbiss, kind: meal}":             `places[4].name: "imbiss" is given twice`,
		"kind: travel" + berlin + "- {name: B, kind: meal, lat: 0, lon: 0}":  `p.yaml:7:25: places[4].lat: "B" is over 30 km`,
	} {
		_, err := readProfile(text, "", "")
		require.ErrorContains(t, err, want, text)
	}
	_, err := readProfile("kind: travel", model.Shopping, "")
	require.EqualError(t, err, `p.yaml:1:1: kind: the profile is for "travel", and "shopping" was asked for`)
	_, err = readProfile("level: easy", model.Shopping, generate.Hard)
	require.EqualError(t, err, `p.yaml:1:1: level: the profile is for "easy", and "hard" was asked for`)
}

// A town has more chains of legs than could be tried, and --unique and audit must see that none of them ties.
func TestTiesUnderTransfersAreSettled(t *testing.T) {
	for _, s := range ofProfile(t, "{kind: travel, rules: {transfers: 100, limits: 0}}", generate.Recipe{Count: brute.Scaled(30)}) {
		result, err := oracle.Solve(t.Context(), s.task, oracle.Options{AllOptima: 2, WorkLimit: 3_000_000})
		require.NoError(t, err)
		assert.True(t, *result.OptimaComplete || len(result.Optima) == 2, s)
	}
}

func TestAProfileThatNoDraftFitsSaysSo(t *testing.T) {
	text := "kind: shopping\ncauses: {misfit: 1}\ncatalogue:\n"
	for k := range 6 {
		text += fmt.Sprintf("- {id: %d, category: c%d, price: 5}\n", k, k%2)
	}
	profile, err := readProfile(text, "", "")
	require.NoError(t, err)
	_, err = generated(generate.Recipe{Profile: profile, Count: 1})
	require.ErrorContains(t, err, "may leave no room for its causes")
}
