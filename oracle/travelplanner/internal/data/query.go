package data

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// Query is one request of the benchmark.
type Query struct {
	// Index is its idx or, without one, its place in the file, from 1.
	Index int
	// Fault is why it cannot be used. Only Index and Text are then set.
	Fault error

	Text, Level string
	// Destination is a city, or a state if the trip has more than three days.
	Origin, Destination  string
	Days, Cities, People int
	Dates                []string
	Budget               model.Money
	Wishes               Wishes
	// Route has the journeys of the reference information, if there is any.
	Route []Journey
	// Annotated is the plan that the benchmark's annotators made, if it is given.
	Annotated *Plan
}

// Wishes are a query's local constraints. Each is empty where there is none.
type Wishes struct {
	HouseRule      string   `json:"house rule"`
	Cuisines       []string `json:"cuisine"`
	RoomType       string   `json:"room type"`
	Transportation string   `json:"transportation"`
}

// The wishes that the evaluator knows.
const (
	NoFlight      = "no flight"
	NoSelfDriving = "no self-driving"
	NotSharedRoom = "not shared room"
)

// SharedRoom is the room type that NotSharedRoom rules out.
const SharedRoom = "Shared room"

// RoomTypes gives the table's word for each other wish.
var RoomTypes = map[string]string{"shared room": SharedRoom, "private room": "Private room", "entire room": "Entire home/apt"}

var houseRules = []string{"smoking", "parties", "children under 10", "visitors", "pets"}

// Journey leads from one city to another on a date.
type Journey struct{ From, To, Date string }

// daysToOneCity is the length of the trips whose destination is a city.
const daysToOneCity = 3

// ToState reports whether the destination is a state.
func (q *Query) ToState() bool { return q.Days > daysToOneCity }

// fields are those of a query as text: a table's cells, or a JSON object's values with strings unquoted.
type fields struct {
	text  func(name string) string
	fault *model.Error
}

// ReadQueries reads JSON Lines, or CSV if the name says so. A bad query has a Fault, and keeps its place.
func ReadQueries(path string) (queries []*Query, err error) {
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		err = files.Table(path, []string{"org", "dest", "days"}, func(row files.Row) {
			q, fault := readQuery(len(queries)+1, row.Text)
			if fault != nil {
				q.Fault = &model.Error{File: path, Line: row.Line(), Path: fault.Path, Cause: fault.Cause}
			}
			queries = append(queries, q)
		})
	} else {
		err = eachRecord(path, func(record model.Record) { queries = append(queries, queryOf(len(queries)+1, record)) })
	}
	if err == nil && len(queries) == 0 {
		err = &model.Error{File: path, Cause: "there is no query in it"}
	}
	return queries, err
}

func eachRecord(path string, visit func(model.Record)) error {
	text, err := files.Text(path)
	if err != nil {
		return err
	}
	for record, err := range model.Records(path, bytes.NewReader(asPythonReads(text))) {
		if err != nil {
			return err
		}
		visit(record)
	}
	return nil
}

func queryOf(place int, record model.Record) *Query {
	var values map[string]jsontext.Value
	if err := record.Decode(&values); err != nil {
		return &Query{Index: place, Fault: err}
	}
	q, fault := readQuery(place, func(name string) (text string) {
		if json.Unmarshal(values[name], &text) != nil {
			text = string(values[name])
		}
		return strings.TrimSpace(text)
	})
	if fault != nil {
		q.Fault = record.Locate(fault)
	}
	return q
}

// The limits are those of a trip.
const (
	mostDays   = 60
	mostPeople = 1000
	mostIndex  = 1_000_000_000
)

func readQuery(place int, text func(name string) string) (*Query, *model.Error) {
	f := &fields{text: text}
	q := &Query{Index: place, Text: text("query"), Level: text("level")}
	if text("idx") != "" {
		q.Index = f.whole("idx", 0, mostIndex)
	}
	q.Origin = f.required("org")
	q.Destination = f.required("dest")
	q.Days = f.whole("days", 2, mostDays)
	q.Cities = f.whole("visiting_city_number", 1, mostDays)
	q.People = f.whole("people_number", 1, mostPeople)
	f.check("budget", q.Budget.UnmarshalJSON([]byte(f.required("budget"))))
	f.check("date", decodeLiteral(f.required("date"), &q.Dates))
	f.checkDates(q)
	f.check("local_constraint", decodeLiteral(f.required("local_constraint"), &q.Wishes))
	f.checkWishKeys()
	f.checkWishes(&q.Wishes)
	q.Route = f.route("reference_information")
	q.Annotated = f.annotated("annotated_plan")
	if f.fault != nil {
		return &Query{Index: q.Index, Text: q.Text}, f.fault
	}
	return q, nil
}

func (f *fields) failf(name, format string, args ...any) {
	if f.fault == nil {
		f.fault = &model.Error{Path: model.Path{name}, Cause: fmt.Sprintf(format, args...)}
	}
}

func (f *fields) check(name string, err error) {
	if err != nil {
		f.failf(name, "%v", err)
	}
}

func (f *fields) required(name string) string {
	text := f.text(name)
	if text == "" {
		f.failf(name, "this field is required; the queries of the test set lack it, and cannot be used")
	}
	return text
}

func (f *fields) whole(name string, least, most int) int {
	var n model.Number
	err := n.UnmarshalJSON([]byte(f.required(name)))
	if value := int(n / model.One); err == nil && n%model.One == 0 && least <= value && value <= most {
		return value
	}
	f.failf(name, "expected a whole number from %d to %d, found %q", least, most, f.text(name))
	return least
}

func (f *fields) checkDates(q *Query) {
	if len(q.Dates) != q.Days {
		f.failf("date", "there are %d dates for %d days", len(q.Dates), q.Days)
		return
	}
	first, err := time.Parse(time.DateOnly, q.Dates[0])
	if err != nil {
		f.failf("date", "expected a date such as 2022-03-16, found %q", q.Dates[0])
	}
	for k, date := range q.Dates {
		if expected := first.AddDate(0, 0, k).Format(time.DateOnly); date != expected {
			f.failf("date", "day %d would be %s, and is %q", k+1, expected, date)
		}
	}
}

// checkWishKeys refuses one that would be dropped unseen.
func (f *fields) checkWishKeys() {
	known := []string{"house rule", "cuisine", "room type", "transportation"}
	var wishes map[string]jsontext.Value
	f.check("local_constraint", decodeLiteral(f.text("local_constraint"), &wishes))
	for _, key := range slices.Sorted(maps.Keys(wishes)) {
		if !slices.Contains(known, key) {
			f.failf("local_constraint", "the key %q is not known; it is one of %q", key, known)
		}
	}
}

// checkWishes refuses a word that the evaluator does not know, as it would pass any plan.
func (f *fields) checkWishes(w *Wishes) {
	known := func(name, word string, words ...string) {
		if word != "" && !slices.Contains(words, word) {
			f.failf("local_constraint", "the %s %q is not known; it is one of %q", name, word, words)
		}
	}
	known("house rule", w.HouseRule, houseRules...)
	known("room type", w.RoomType, "entire room", "private room", "shared room", NotSharedRoom)
	known("transportation", w.Transportation, NoFlight, NoSelfDriving)
	if slices.ContainsFunc(w.Cuisines, func(cuisine string) bool { return strings.TrimSpace(cuisine) == "" }) {
		f.failf("local_constraint", "a cuisine is empty")
	}
}

var flightDescription = regexp.MustCompile(`^Flight from (.+) to (.+) on (\d{4}-\d\d-\d\d)$`)

func (f *fields) route(name string) (route []Journey) {
	var entries []struct{ Description string }
	f.check(name, decodeLiteral(cmp.Or(f.text(name), "null"), &entries))
	for _, entry := range entries {
		if parts := flightDescription.FindStringSubmatch(entry.Description); parts != nil {
			route = append(route, Journey{From: BeforeBracket(parts[1]), To: BeforeBracket(parts[2]), Date: parts[3]})
		}
	}
	return route
}

// annotated takes a list of days, or the data set's own pair of the query and such a list.
func (f *fields) annotated(name string) *Plan {
	var entries []jsontext.Value
	f.check(name, decodeLiteral(cmp.Or(f.text(name), "null"), &entries))
	if len(entries) == 2 && entries[1].Kind() == '[' {
		f.check(name, decodeLiteral(string(entries[1]), &entries))
	}
	if len(entries) == 0 {
		return nil
	}
	return planOf(entries)
}
