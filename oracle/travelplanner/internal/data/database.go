package data

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Database is the benchmark's tables. Of the flights, it has only those that ReadFlights was asked for.
type Database struct {
	folder string

	Lodgings, Restaurants, Attractions Listings
	// States gives that of each city, and Cities lists those in the file's order.
	States map[string]string
	Cities []string
	drives map[cityPair]*Drive

	flightsByNumber  map[string][]*Flight
	flightsByJourney map[Journey][]*Flight
	// FlightRows is the size of the whole table.
	FlightRows int
}

// Listing is a row of the lodgings, the restaurants or the attractions.
type Listing struct {
	Name, City string
	// Price is that of a room and a night, or of one person's meal.
	Price                model.Money
	Cuisines             string
	RoomType, HouseRules string
	MinNights, Occupancy int
	// Dropped is set for a row with an empty cell, which the evaluator does not see.
	Dropped bool
}

// Forbids reports whether a lodging's house rules go against a wish, such as "pets".
func (l *Listing) Forbids(wish string) bool { return strings.Contains(l.HouseRules, "No "+wish) }

// Listings has each city's rows, in the table's order.
type Listings map[string][]*Listing

// Containing lists the rows that the evaluator finds for a name. It goes by the first.
func (l Listings) Containing(name, city string) (found []*Listing) {
	for _, row := range l[city] {
		if !row.Dropped && strings.Contains(row.Name, name) {
			found = append(found, row)
		}
	}
	return found
}

// CanBeNamed reports whether the evaluator takes a row's own name for that row.
func (l Listings) CanBeNamed(row *Listing) bool {
	first := slices.IndexFunc(l[row.City], func(other *Listing) bool { return !other.Dropped && strings.Contains(other.Name, row.Name) })
	return first >= 0 && l[row.City][first] == row && !strings.Contains(row.Name, "\n")
}

type cityPair struct{ from, to string }

// Drive is a way by road that takes under a day.
type Drive struct {
	// Duration and Distance are in the table's words.
	Duration, Distance string
	kilometres         model.Number
}

// A car costs a whole dollar for each 20 km, and a taxi one for each kilometre.
const (
	kilometresForADollar = 20
	dollar               = 100 * model.Cent
	// CarSeats and TaxiSeats are how many people one fare is for.
	CarSeats  = 5
	TaxiSeats = 4
)

// CarFare is for one car.
func (d *Drive) CarFare() model.Money {
	return model.Money(d.kilometres/model.One/kilometresForADollar) * dollar
}

// TaxiFare is for one taxi.
func (d *Drive) TaxiFare() model.Money { return model.Money(d.kilometres/model.One) * dollar }

// Drive is nil where the evaluator allows none.
func (db *Database) Drive(from, to string) *Drive { return db.drives[cityPair{from, to}] }

// ReadDatabase reads all but the flights. The folder is the database, or holds it.
func ReadDatabase(folder string) (*Database, error) {
	if _, err := os.Stat(filepath.Join(folder, "database", "accommodations")); err == nil {
		folder = filepath.Join(folder, "database")
	}
	db := &Database{folder: folder, Lodgings: Listings{}, Restaurants: Listings{}, Attractions: Listings{}}
	return db, cmp.Or(db.readLodgings(), db.readRestaurants(), db.readAttractions(), db.readDrives(), db.readStates())
}

// emptyWords are those that pandas reads as no value.
var emptyWords = []string{"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "NULL", "null"}

func hasEmptyCell(row files.Row, columns ...string) bool {
	return slices.ContainsFunc(columns, func(column string) bool { return slices.Contains(emptyWords, row.Text(column)) })
}

// mostInACell keeps each product of a cell and a party within what a task may hold.
const mostInACell = 1_000_000

// number reads a cell that is not empty.
func number(row files.Row, column string) model.Number {
	return numberIn(row, column, row.Text(column))
}

func numberIn(row files.Row, column, text string) (n model.Number) {
	if err := n.UnmarshalJSON([]byte(text)); err != nil || n < 0 || n > mostInACell*model.One {
		row.Failf(column, "expected a number from 0 to %d, found %q", mostInACell, row.Text(column))
		return 0
	}
	return n
}

func money(row files.Row, column string) model.Money {
	n, cent := number(row, column), model.Cent.Number()
	if n%cent != 0 {
		row.Failf(column, "%v has more than 2 decimals", n)
	}
	return model.Money(n / cent)
}

func wholeNumber(row files.Row, column string, least int) int {
	n := number(row, column)
	if n%model.One != 0 || int(n/model.One) < least {
		row.Failf(column, "expected a whole number from %d, found %v", least, n)
	}
	return max(least, int(n/model.One))
}

func refuseShort(row files.Row) {
	if row.IsShort() {
		row.Failf("", "the row has fewer cells than the header; is the file cut off?")
	}
}

// listings reads the rows that have the needed cells. One that lacks any of the further ones is Dropped.
func (db *Database) listings(into Listings, path string, needed, further []string, read func(files.Row) Listing) error {
	return files.Table(filepath.Join(db.folder, path), slices.Concat(needed, further), func(row files.Row) {
		refuseShort(row)
		if hasEmptyCell(row, needed...) {
			return
		}
		listing := read(row)
		listing.Name = row.Text("name")
		listing.City = row.Text("city")
		listing.Dropped = hasEmptyCell(row, further...)
		into[listing.City] = append(into[listing.City], &listing)
	})
}

func (db *Database) readLodgings() error {
	needed := []string{"name", "city", "room type", "price", "minimum nights", "maximum occupancy"}
	further := []string{"house_rules", "review rate number"}
	return db.listings(db.Lodgings, "accommodations/clean_accommodations_2022.csv", needed, further, func(row files.Row) Listing {
		return Listing{
			Price: money(row, "price"), RoomType: row.Text("room type"), HouseRules: row.Text("house_rules"),
			MinNights: wholeNumber(row, "minimum nights", 0), Occupancy: wholeNumber(row, "maximum occupancy", 1),
		}
	})
}

func (db *Database) readRestaurants() error {
	needed := []string{"name", "city", "average cost"}
	further := []string{"cuisines", "aggregate rating"}
	return db.listings(db.Restaurants, "restaurants/clean_restaurant_2022.csv", needed, further, func(row files.Row) Listing {
		return Listing{Price: money(row, "average cost"), Cuisines: row.Text("cuisines")}
	})
}

func (db *Database) readAttractions() error {
	further := []string{"latitude", "longitude", "address", "phone", "website"}
	return db.listings(db.Attractions, "attractions/attractions.csv", []string{"name", "city"}, further, func(files.Row) Listing { return Listing{} })
}

// readDrives keeps the first row of each pair, even if that allows no drive.
func (db *Database) readDrives() error {
	db.drives = map[cityPair]*Drive{}
	columns := []string{"origin", "destination", "duration", "distance"}
	return files.Table(filepath.Join(db.folder, "googleDistanceMatrix/distance.csv"), columns, func(row files.Row) {
		refuseShort(row)
		pair := cityPair{row.Text("origin"), row.Text("destination")}
		if _, seen := db.drives[pair]; seen {
			return
		}
		db.drives[pair] = nil
		if hasEmptyCell(row, columns...) || strings.Contains(row.Text("duration"), "day") {
			return
		}
		digits := strings.TrimSpace(strings.ReplaceAll(strings.TrimSuffix(row.Text("distance"), "km"), ",", ""))
		db.drives[pair] = &Drive{Duration: row.Text("duration"), Distance: row.Text("distance"), kilometres: numberIn(row, "distance", digits)}
	})
}

func (db *Database) readStates() error {
	path := filepath.Join(db.folder, "background/citySet_with_states.txt")
	text, err := files.Text(path)
	if err != nil {
		return err
	}
	db.States = map[string]string{}
	for i, line := range strings.Split(string(text), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		city, state, found := strings.Cut(strings.TrimSpace(line), "\t")
		if !found {
			return &model.Error{File: path, Line: i + 1, Cause: "expected a city and its state, with a tab between them"}
		}
		if _, seen := db.States[city]; !seen {
			db.Cities = append(db.Cities, city)
		}
		db.States[city] = state
	}
	return nil
}
