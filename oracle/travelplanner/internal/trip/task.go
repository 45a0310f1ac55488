package trip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

// The times of every day.
const (
	morning   = model.Time(9 * model.Hour)
	departure = model.Time(12 * model.Hour)
	arrival   = model.Time(13 * model.Hour)
	evening   = model.Time(21 * model.Hour)
)

const (
	mealTag  = "meal"
	sightTag = "attraction"
	// mealsADay are required on a day without travel, and allowed on any.
	mealsADay = 3
)

// The modes of the services.
const (
	byFlight = "flight"
	byCar    = "self-driving"
	byTaxi   = "taxi"
)

const (
	// ownCar is the attribute that keeps a car apart from flights and taxis.
	ownCar   = "own_car"
	roomType = "room_type"
	// allowed is the value of a house rule that meets the wish.
	allowed = "allowed"
)

// Trip is a query as a native task, and what it takes to write a plan for that in the benchmark's words.
type Trip struct {
	Task *model.Task

	query *data.Query
	db    *data.Database
	route Route
	// named are the rows that a plan names. They are in the task even if the evaluator could not find them.
	named Named
	// words has the benchmark's text for each service.
	words map[string]string
}

// Named are rows of the database.
type Named struct {
	listings []*data.Listing
	// flights are those that the plan takes on another date or way. They are there to be failed for that.
	flights []*data.Flight
}

// TaskID is that of a query's task.
func TaskID(q *data.Query) string { return fmt.Sprint("travelplanner-", q.Index) }

// New translates a query. The task holds what the evaluator can find by its name, and whatever else is named.
func New(q *data.Query, db *data.Database, route Route, named Named) *Trip {
	task := &model.Task{Version: model.Version, ID: TaskID(q), Kind: model.Travel}
	task.Days = &model.Days{Count: q.Days, First: q.Dates[0]}
	task.Start.At = q.Origin
	task.End.At = q.Origin
	task.Party.People = new(q.People)
	task.Budget.Max = new(q.Budget)
	task.Objective = []model.Term{{Sense: model.Minimize, Name: model.TermCost}}

	t := &Trip{Task: task, query: q, db: db, route: route, named: named, words: map[string]string{}}
	t.addCity(q.Origin)
	for _, city := range route.Cities {
		t.addCity(city)
		t.addLodgings(city)
	}
	t.addDrives()
	t.addFlights()
	t.addCommonsense()
	t.addWishes()
	return t
}

func (t *Trip) holds(table data.Listings, row *data.Listing) bool {
	return table.CanBeNamed(row) || slices.Contains(t.named.listings, row)
}

// idOf is a row as a submission names it.
func idOf(row *data.Listing) string { return row.Name + ", " + row.City }

// sightSuffix tells an attraction from a restaurant of the same name.
const sightSuffix = " (attraction)"

func idOfSight(db *data.Database, row *data.Listing) string {
	if slices.ContainsFunc(db.Restaurants[row.City], func(other *data.Listing) bool { return other.Name == row.Name }) {
		return idOf(row) + sightSuffix
	}
	return idOf(row)
}

func (t *Trip) addCity(city string) {
	task := t.Task
	task.Cities = append(task.Cities, model.City{ID: city, Places: []string{city}})
	for _, row := range t.db.Restaurants[city] {
		if t.holds(t.db.Restaurants, row) {
			task.Activities = append(task.Activities, model.Activity{ID: idOf(row), At: city, Optional: true, Cost: row.Price, Tags: tagsOf(row)})
		}
	}
	for _, row := range t.db.Attractions[city] {
		if t.holds(t.db.Attractions, row) && !strings.Contains(row.Name, ";") { // a submission is split there
			task.Activities = append(task.Activities, model.Activity{ID: idOfSight(t.db, row), At: city, Optional: true, Tags: []string{sightTag}})
		}
	}
}

func tagsOf(restaurant *data.Listing) []string {
	tags := []string{mealTag}
	for cuisine := range strings.SplitSeq(restaurant.Cuisines, ",") {
		if tag := model.Fold(cuisine); tag != "" && tag != sightTag && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (t *Trip) addLodgings(city string) {
	for _, row := range t.db.Lodgings[city] {
		if t.holds(t.db.Lodgings, row) {
			t.Task.Lodging = append(t.Task.Lodging, model.Lodging{
				ID: idOf(row), At: city, Price: row.Price, Capacity: new(row.Occupancy), MinNights: row.MinNights,
				Attributes: t.attributesOf(row),
			})
		}
	}
}

// attributesOf has the one house rule that the query asks about.
func (t *Trip) attributesOf(lodging *data.Listing) model.Attributes {
	attributes := model.Attributes{roomType: model.Text(lodging.RoomType)}
	if wish := t.query.Wishes.HouseRule; wish != "" {
		attributes[ruleOn(wish)] = model.Text(allowed)
		if lodging.Forbids(wish) {
			attributes[ruleOn(wish)] = model.Text("forbidden")
		}
	}
	return attributes
}

// ruleOn names the attribute for a house rule.
func ruleOn(wish string) string { return "rule_on_" + strings.ReplaceAll(wish, " ", "_") }

func idOfDrive(mode, from, to string) string { return mode + " from " + from + " to " + to }

// addDrives has a car and a taxi for each two cities, on all the dates of their journeys.
func (t *Trip) addDrives() {
	dates := map[data.Journey][]model.Day{}
	var pairs []data.Journey
	for _, j := range t.route.Journeys {
		pair := data.Journey{From: j.From, To: j.To}
		if dates[pair] == nil {
			pairs = append(pairs, pair)
		}
		dates[pair] = append(dates[pair], t.dayOf(j.Date))
	}
	for _, pair := range pairs {
		drive := t.db.Drive(pair.From, pair.To)
		if drive == nil {
			continue
		}
		add := func(mode, word string, fare model.Money, seats int) {
			words := fmt.Sprintf("%s, from %s to %s, duration: %s, distance: %s, cost: %v", word, pair.From, pair.To, drive.Duration, drive.Distance, fare.Number())
			t.addService(model.Service{ID: idOfDrive(mode, pair.From, pair.To), Mode: mode, Days: dates[pair], Fare: fare, Capacity: &seats}, pair, words)
		}
		add(byCar, "Self-driving", drive.CarFare(), data.CarSeats)
		add(byTaxi, "Taxi", drive.TaxiFare(), data.TaxiSeats)
	}
}

// dayOf names a date of the trip by its number, which is shorter.
func (t *Trip) dayOf(date string) model.Day {
	if i := slices.Index(t.query.Dates, date); i >= 0 {
		return model.DayNumber(i + 1)
	}
	return model.Day(date)
}

func idOfFlight(f *data.Flight) string {
	return fmt.Sprintf("%s from %s to %s on %s", f.Number, f.From, f.To, f.Date)
}

func (t *Trip) addFlights() {
	var flights []*data.Flight
	for _, j := range t.route.Journeys {
		flights = append(flights, t.db.Flights(j)...)
	}
	isInTask := func(city string) bool { return city == t.query.Origin || slices.Contains(t.route.Cities, city) }
	for _, f := range t.named.flights {
		if isInTask(f.From) && isInTask(f.To) {
			flights = append(flights, f)
		}
	}
	for _, f := range flights {
		if _, repeated := t.words[idOfFlight(f)]; repeated {
			continue
		}
		words := fmt.Sprintf("Flight Number: %s, from %s to %s, Departure Time: %s, Arrival Time: %s", f.Number, f.From, f.To, f.Departure, f.Arrival)
		t.addService(model.Service{ID: idOfFlight(f), Number: f.Number, Mode: byFlight, Days: []model.Day{t.dayOf(f.Date)}, Fare: f.Price}, f.Journey, words)
	}
}

func (t *Trip) addService(s model.Service, j data.Journey, words string) {
	s.From = j.From
	s.To = j.To
	s.Depart = new(departure)
	s.Arrive = model.ArrivesAt(arrival)
	s.Attributes = model.Attributes{ownCar: model.Text(fmt.Sprint(s.Mode == byCar))}
	t.Task.Services = append(t.Task.Services, s)
	t.words[s.ID] = words
}
