// Package tour reads DeepPlanning's travel queries, tables and plans, writes plans, and scores them as its evaluator does.
package tour

import (
	"cmp"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// tables is one query's database. Each list has the rows as they stand, repeats included.
type tables struct {
	sights, restaurants, hotels []*venue
	segments                    []*segment
	locations                   []*venue
	// spots has the last position of each name, which is the evaluator's, and rides the first row of each pair.
	spots map[string]spot
	rides map[[2]spot]ride
	// mapped has the positions that the matrix has a row for.
	mapped map[spot]bool
	// refused is the first row that we cannot translate, and that does not stop the evaluator.
	refused error
}

// spot is a latitude and a longitude. They are compared as numbers, since a spreadsheet drops the last zeros.
type spot [2]float64

type ride struct {
	meters  float64
	minutes model.Duration
	fare    model.Money
}

// venue is a sight, a restaurant, a hotel or a bare location. A number that its row leaves empty is nil.
type venue struct {
	name string
	spot *spot
	// kind is the type, the cuisine or the brand, and features are the tags or the services.
	kind     string
	features []string
	price    *model.Money
	rating   *model.Number
	// hours is nil if it is always open, or if they are unreadable.
	hours      *model.Window
	unreadable bool

	closed      []model.Day
	unreadDays  []string
	least, most *model.Number
	near        string
	stars, year *model.Number
}

func readTables(folder string) (*tables, error) {
	t := &tables{spots: map[string]spot{}, rides: map[[2]spot]ride{}, mapped: map[spot]bool{}}
	for _, table := range []struct {
		path, columns string
		optional      bool
		visit         func(files.Row)
	}{
		{"flights/flights.csv", timetableColumns + " flight_no", true, t.segmentReader(flight)},
		{"trains/trains.csv", timetableColumns + " train_no", true, t.segmentReader(train)},
		{"hotels/hotels.csv", "name price", false, t.readHotel},
		{"attractions/attractions.csv", "attraction_name opening_time closing_time min_visit_hours max_visit_hours ticket_price", false, t.readSight},
		{"restaurants/restaurants.csv", "restaurant_name price_per_person opening_time closing_time", false, t.readRestaurant},
		{"locations/locations_coords.csv", "poi_name latitude longitude", false, t.readLocation},
		{"transportation/distance_matrix.csv", "origin destination duration_minutes cost", false, t.readRide},
	} {
		err := files.Table(filepath.Join(folder, filepath.FromSlash(table.path)), strings.Fields(table.columns), table.visit)
		if refused, is := errors.AsType[files.RefusedError](err); is {
			t.refused = cmp.Or(t.refused, refused.Unwrap())
			continue
		}
		isAbsent := errors.Is(err, files.ErrMissing) || errors.Is(err, files.ErrEmpty) // pandas writes no header for no rows
		if err != nil && (!table.optional || !isAbsent) {
			return nil, err
		}
	}
	return t, nil
}

func newVenue(row files.Row, name, kind, features, price, rating string) *venue {
	v := &venue{name: row.Text(name), kind: row.Text(kind), features: row.List(features), price: files.Read[model.Money](row, price), rating: looseNumber(row.Text(rating))}
	v.spot = parseSpot(row.Text("latitude") + "," + row.Text("longitude"))
	return v
}

// looseNumber is nil for a cell that only a wish could need, and that is no number.
func looseNumber(text string) *model.Number {
	var n model.Number
	if n.UnmarshalJSON([]byte(text)) != nil {
		return nil
	}
	return &n
}

// The limits on tables. Names are looked up row by row, and the matrix has a cell for each two places.
const (
	maxRows   = 20_000
	maxPlaces = 1000
)

func add[T any](row files.Row, list *[]T, entry T) {
	*list = append(*list, entry)
	if len(*list) > maxRows {
		row.Failf("", "there are too many rows; the limit is %d", maxRows)
	}
}

func addNamed(row files.Row, list *[]*venue, v *venue) {
	if v.name != "" {
		add(row, list, v)
	}
}

func (t *tables) readHotel(row files.Row) {
	v := newVenue(row, "name", "brand", "services", "price", "score")
	v.stars = looseNumber(row.Text("hotel_star"))
	v.year = looseNumber(row.Text("decoration_time"))
	addNamed(row, &t.hotels, v)
}

func (t *tables) readRestaurant(row files.Row) {
	v := newVenue(row, "restaurant_name", "cuisine", "tags", "price_per_person", "rating")
	v.near = row.Text("nearby_attraction_name")
	v.readHours(row)
	addNamed(row, &t.restaurants, v)
}

var weekdays = [][]string{
	{"monday", "周一"}, {"tuesday", "周二"}, {"wednesday", "周三"}, {"thursday", "周四"}, {"friday", "周五"}, {"saturday", "周六"}, {"sunday", "周日"},
}

func (t *tables) readSight(row files.Row) {
	v := newVenue(row, "attraction_name", "attraction_type", "", "ticket_price", "rating")
	v.least = files.Read[model.Number](row, "min_visit_hours")
	v.most = files.Read[model.Number](row, "max_visit_hours")
	v.readHours(row)
	for word := range strings.FieldsFuncSeq(row.Text("closing_dates"), func(c rune) bool { return strings.ContainsRune(",，;", c) }) {
		if k := slices.IndexFunc(weekdays, func(names []string) bool { return slices.Contains(names, model.Fold(word)) }); k >= 0 {
			v.closed = append(v.closed, model.Day(weekdays[k][0]))
		} else if model.Fold(word) != "" {
			v.unreadDays = append(v.unreadDays, word)
		}
	}
	addNamed(row, &t.sights, v)
}

var clockText = lazy.MustCompile(`^(\d{1,2}):([0-5]\d)(?::00)?$`)

// parseClock reads a time from 0:00 to 24:00.
func parseClock(text string) (model.Time, bool) {
	var t model.Time
	text = strings.TrimSpace(text)
	ok := clockText.MatchString(text) && t.UnmarshalJSON([]byte(strconv.Quote(text))) == nil && t <= midnight
	return t, ok
}

const midnight = model.Time(24 * model.Hour)

func (v *venue) readHours(row files.Row) {
	always := func(text string) bool { return model.Fold(text) == "open 24 hours" || text == "全天开放" }
	opening := row.Text("opening_time")
	closing := row.Text("closing_time")
	from, okFrom := parseClock(opening)
	until, okUntil := parseClock(closing)
	if okFrom && okUntil {
		v.hours = &model.Window{Open: from, Close: until}
	} else {
		v.unreadable = !always(opening) || !always(closing)
	}
}

func parseSpot(text string) *spot {
	latitude, longitude, _ := strings.Cut(text, ",")
	var s spot
	for k, part := range [2]string{latitude, longitude} {
		degrees, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(degrees) {
			return nil
		}
		s[k] = degrees
	}
	return &s
}

func (t *tables) readLocation(row files.Row) {
	if s := parseSpot(row.Text("latitude") + "," + row.Text("longitude")); s != nil {
		t.spots[row.Text("poi_name")] = *s
		addNamed(row, &t.locations, &venue{name: row.Text("poi_name"), spot: s})
	}
}

func (t *tables) readRide(row files.Row) {
	from := parseSpot(row.Text("origin"))
	to := parseSpot(row.Text("destination"))
	minutes := files.Read[model.Duration](row, "duration_minutes")
	fare := files.Read[model.Money](row, "cost")
	switch {
	case from == nil || to == nil:
		row.Refusef("", `origin and destination are each "latitude,longitude"`)
	case minutes == nil:
		row.Refusef("duration_minutes", "the cell is empty")
	default:
		if _, has := t.rides[[2]spot{*from, *to}]; !has {
			meters, _ := strconv.ParseFloat(row.Text("distance_meters"), 64)
			t.rides[[2]spot{*from, *to}] = ride{meters, *minutes, *cmp.Or(fare, new(model.Money))}
			t.mapped[*from], t.mapped[*to] = true, true
		}
	}
}

// rideBetween looks up the matrix by two names, as the evaluator does. The task goes by [Case.ride].
func (t *tables) rideBetween(from, to string) (ride, bool) {
	a, hasA := t.spots[from]
	b, hasB := t.spots[to]
	r, has := t.rides[[2]spot{a, b}]
	return r, hasA && hasB && has
}

// first is the row of a name that the benchmark's tools show, and last the one that its evaluator keeps. Each may be nil.
func first(rows []*venue, name string) *venue {
	if i := slices.IndexFunc(rows, func(v *venue) bool { return v.name == name }); i >= 0 {
		return rows[i]
	}
	return nil
}

func last(rows []*venue, name string) *venue {
	for _, v := range slices.Backward(rows) {
		if v.name == name {
			return v
		}
	}
	return nil
}

// distinct has the first row of each name.
func distinct(rows []*venue) []*venue {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(rows), func(v *venue) (again bool) {
		again = seen[v.name]
		seen[v.name] = true
		return again
	})
}
