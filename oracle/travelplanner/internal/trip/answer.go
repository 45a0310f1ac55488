package trip

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

// Reading is a plan of a submission as an answer.
type Reading struct {
	Answer *model.Answer
	Named  Named
	// Cities is the check that each day's current_city is where its journeys have taken the party. No step can say that.
	Cities model.Check
}

// reader follows a plan day by day.
type reader struct {
	query *data.Query
	db    *data.Database
	steps []model.Step
	named Named
	// at is the city that the journeys so far lead to.
	at          string
	wrongCities []model.Fault
}

// Read takes a plan that may be nil. A name that leads to no row stays in the answer as it is written, and fails there.
func Read(q *data.Query, db *data.Database, plan *data.Plan) Reading {
	answer := &model.Answer{Task: TaskID(q), Fault: faultOf(plan)}
	r := &reader{query: q, db: db, at: q.Origin, steps: []model.Step{}}
	if answer.Fault == nil {
		for i, day := range plan.Days {
			r.readDay(i+1, day)
		}
		answer.Plan = &model.Plan{Steps: r.steps}
	}
	return Reading{Answer: answer, Named: r.named, Cities: model.NewCheck(data.KeyCity, model.LayerGlobal, r.wrongCities...)}
}

// These keep the work on one plan small. No query and no row comes near them.
const (
	mostDays      = 1000
	mostNameBytes = 2000
)

func faultOf(plan *data.Plan) error {
	switch {
	case plan != nil && plan.Fault != nil:
		return plan.Fault
	case plan == nil || len(plan.Days) == 0:
		return errors.New("no plan was delivered")
	case len(plan.Days) > mostDays:
		return fmt.Errorf("the plan has %d days", len(plan.Days))
	}
	keys := append([]string{data.KeyCity, data.KeyTransportation, data.KeyAttraction, data.KeyAccommodation}, data.MealKeys...)
	for i, day := range plan.Days {
		if day == nil {
			return fmt.Errorf("day %d is no object", i+1)
		}
		for _, key := range keys {
			if cell := day[key]; !cell.IsText && !cell.IsNone() {
				return fmt.Errorf("day %d: %q is no string", i+1, key)
			}
		}
	}
	return nil
}

// textOf is empty for none.
func textOf(cell data.Cell) string {
	text := strings.TrimSpace(cell.Text)
	if cell.IsNone() || text == "-" || text == data.Unfilled {
		return ""
	}
	return text
}

// readDay has the visits in the city that a journey leaves come before it, whichever meals they are called.
func (r *reader) readDay(number int, day data.Day) {
	stated := citiesIn(textOf(day[data.KeyCity]), r.cityAlone)
	cities := []string{r.at}
	journey, travels := r.journey(number, textOf(day[data.KeyTransportation]), stated)
	if travels {
		cities = []string{journey.From, journey.To}
		r.at = journey.To
	}
	if number <= r.query.Days && !slices.Equal(slices.Compact(stated), slices.Compact(slices.Clone(cities))) {
		text := fmt.Sprintf("day %d is said to be %q, and by its transportation is in %s", number, textOf(day[data.KeyCity]), strings.Join(cities, " and "))
		r.wrongCities = append(r.wrongCities, model.Fault{Code: fault.Other, Day: number, Text: text})
	}

	var later []model.Step
	for _, v := range r.visits(day, cities) {
		if travels && v.city != journey.From {
			later = append(later, model.Step{Activity: v.id, Start: arrival, End: arrival})
		} else {
			r.add(number, model.Step{Activity: v.id, Start: morning, End: morning})
		}
	}
	if travels {
		r.add(number, journey)
	}
	r.add(number, later...)
	if text := textOf(day[data.KeyAccommodation]); text != "" {
		id := text
		if row := r.find(r.db.Lodgings, text, []string{r.at}); row != nil {
			id = idOf(row)
		}
		r.add(number, model.Step{Lodging: id, Start: evening, End: morning})
	}
}

func (r *reader) add(day int, steps ...model.Step) {
	for _, step := range steps {
		step.Day = model.Count(day)
		r.steps = append(r.steps, step)
	}
}

// journey reads a day's transportation. Words that name no flight and no other city are about getting around town.
// Those that hold a second journey are no service.
func (r *reader) journey(day int, text string, stated []string) (step model.Step, travels bool) {
	cities := citiesIn(text, r.city)
	_, isKnown := r.db.States[cities[0]]
	if len(cities) < 2 {
		cities = stated
		isKnown = true
	}
	number := data.FlightNumber(text)
	isLocal := number == "" && (len(cities) < 2 || !isKnown)
	if text == "" || isLocal && !r.goesBeyond(text, stated) {
		return step, false
	}
	step = model.Step{Service: text, From: cities[0], To: cities[len(cities)-1], Start: departure, End: arrival}
	switch lower := strings.ToLower(text); {
	case r.goesBeyond(text, cities), data.HasSeveralFlights(text):
	case number != "":
		step.Service = r.flight(number, day, step)
	case strings.Contains(lower, byCar):
		step.Service = idOfDrive(byCar, step.From, step.To)
	case strings.Contains(lower, byTaxi):
		step.Service = idOfDrive(byTaxi, step.From, step.To)
	}
	return step, true
}

// flight gives the id of the flight with a number: that of the day's journey, if there is one.
func (r *reader) flight(number string, day int, step model.Step) string {
	flights := r.db.Numbered(number)
	if len(flights) == 0 {
		return number
	}
	fits := slices.IndexFunc(flights, func(f *data.Flight) bool {
		return f.From == step.From && f.To == step.To && day <= r.query.Days && f.Date == r.query.Dates[day-1]
	})
	if fits >= 0 {
		return idOfFlight(flights[fits])
	}
	r.named.flights = append(r.named.flights, flights[0])
	return idOfFlight(flights[0])
}

// visit is a meal or an attraction. Its city is empty if it has no row.
type visit struct{ id, city string }

func (r *reader) visits(day data.Day, cities []string) (visits []visit) {
	for _, meal := range data.MealKeys {
		text := textOf(day[meal])
		if row := r.find(r.db.Restaurants, text, cities); row != nil {
			visits = append(visits, visit{idOf(row), row.City})
		} else if text != "" {
			visits = append(visits, visit{id: meal + " at " + text})
		}
	}
	for piece := range strings.SplitSeq(textOf(day[data.KeyAttraction]), ";") {
		text := textOf(data.Cell{Text: piece, IsText: true})
		if row := r.find(r.db.Attractions, text, cities); row != nil {
			visits = append(visits, visit{idOfSight(r.db, row), row.City})
		} else if text != "" {
			visits = append(visits, visit{id: "visit to " + text})
		}
	}
	return visits
}

// find looks up "Name, City", or a name alone in some cities. The name must be whole.
func (r *reader) find(table data.Listings, text string, cities []string) (row *data.Listing) {
	if len(text) > mostNameBytes {
		return nil
	}
	for comma, c := range text {
		if c == ',' {
			row = cmp.Or(row, named(table, text[:comma], r.cityAlone(text[comma+1:])))
		}
	}
	for _, city := range slices.Backward(cities) {
		row = cmp.Or(row, named(table, text, city))
	}
	if row != nil {
		r.named.listings = append(r.named.listings, row)
	}
	return row
}

// named prefers the row that the evaluator would take, then one that is spelled just so, and then one in other letter case.
func named(table data.Listings, name, city string) *data.Listing {
	name = strings.TrimSpace(name)
	for _, fits := range []func(*data.Listing) bool{
		func(row *data.Listing) bool { return row.Name == name && table.CanBeNamed(row) },
		func(row *data.Listing) bool { return row.Name == name },
		func(row *data.Listing) bool { return strings.EqualFold(row.Name, name) },
	} {
		if i := slices.IndexFunc(table[city], fits); i >= 0 {
			return table[city][i]
		}
	}
	return nil
}
