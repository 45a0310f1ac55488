package data

import (
	"context"
	"path/filepath"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Flight is a row of the flights.
type Flight struct {
	Number string
	Journey
	// Price is for one person.
	Price model.Money
	// Departure and Arrival are in the table's words.
	Departure, Arrival string
}

// Wanted says which flights to keep: those of some journeys, and those with some numbers.
type Wanted struct {
	Journeys map[Journey]bool
	Numbers  map[string]bool
}

var flightColumns = []string{"flight number", "price", "deptime", "arrtime", "actualelapsedtime", "flightdate", "origincityname", "destcityname", "distance"}

// ReadFlights streams the table, which has millions of rows. Like the evaluator, it passes over one with an empty cell.
func (db *Database) ReadFlights(ctx context.Context, wanted Wanted) error {
	db.flightsByNumber = map[string][]*Flight{}
	db.flightsByJourney = map[Journey][]*Flight{}
	return files.Stream(ctx, filepath.Join(db.folder, "flights/clean_Flights_2022.csv"), flightColumns, func(row files.Row) {
		db.FlightRows++
		number := row.Text("flight number")
		journey := Journey{From: row.Text("origincityname"), To: row.Text("destcityname"), Date: row.Text("flightdate")}
		if !isDate(journey.Date) && !hasEmptyCell(row, "flightdate") { // a spreadsheet rewrites dates, and no flight would be found
			row.Failf("flightdate", "expected a date such as 2022-03-16, found %q", journey.Date)
		}
		if !wanted.Journeys[journey] && !wanted.Numbers[number] || hasEmptyCell(row, flightColumns...) {
			return
		}
		flight := &Flight{Number: number, Journey: journey, Price: money(row, "price"), Departure: row.Text("deptime"), Arrival: row.Text("arrtime")}
		db.flightsByNumber[number] = append(db.flightsByNumber[number], flight)
		db.flightsByJourney[journey] = append(db.flightsByJourney[journey], flight)
	})
}

// isDate looks only at the shape, as it sees millions.
func isDate(text string) bool {
	return len(text) == len("2022-03-16") && text[4] == '-' && text[7] == '-'
}

// Numbered lists the flights with a number, in the table's order.
func (db *Database) Numbered(number string) []*Flight { return db.flightsByNumber[number] }

// Flights lists those of a journey, in the table's order.
func (db *Database) Flights(j Journey) []*Flight { return db.flightsByJourney[j] }
