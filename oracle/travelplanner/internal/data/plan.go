package data

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
)

// Plan is a line of a submission.
type Plan struct {
	// Days is empty if no plan was delivered.
	Days []Day
	// Fault is why what was delivered is no list of days.
	Fault error
	// Index is the line's idx, if it has one. The evaluator does not read it.
	Index *int
}

// Day maps each key of a day to its value. It is nil for a day that is no object.
type Day map[string]Cell

// The keys of a day.
const (
	KeyCity           = "current_city"
	KeyTransportation = "transportation"
	KeyAttraction     = "attraction"
	KeyAccommodation  = "accommodation"
)

// MealKeys are in the order of the day.
var MealKeys = []string{"breakfast", "lunch", "dinner"}

// Unfilled is what the benchmark's own tool writes as the city of a day after the last.
const Unfilled = "You don't need to fill in the information for this or later days."

// Cell is the value of a key. One that is no string has its JSON as Text.
type Cell struct {
	Text   string
	IsText bool
}

// IsNone holds for "-" and for what Python takes as false: an empty string, null and the like.
func (c Cell) IsNone() bool {
	if c.IsText {
		return c.Text == "" || c.Text == "-"
	}
	switch c.Text {
	case "", "null", "false", "0", "[]", "{}":
		return true
	}
	return false
}

func planOf(days []jsontext.Value) *Plan {
	plan := &Plan{Days: make([]Day, len(days))}
	for i, raw := range days {
		var values map[string]jsontext.Value
		if json.Unmarshal(raw, &values, jsontext.AllowDuplicateNames(true)) != nil || values == nil {
			continue
		}
		plan.Days[i] = Day{}
		for key, value := range values {
			cell := Cell{Text: string(value), IsText: value.Kind() == '"'}
			if cell.IsText {
				_ = json.Unmarshal(value, &cell.Text) // it has been read once already
			}
			plan.Days[i][key] = cell
		}
	}
	return plan
}

// ReadSubmission gives a plan for each line. One that cannot be read has a Fault, and keeps its place.
func ReadSubmission(path string) (plans []*Plan, err error) {
	err = eachRecord(path, func(record model.Record) { plans = append(plans, submitted(record)) })
	if err == nil && len(plans) == 0 {
		err = &model.Error{File: path, Cause: "there is no plan in it"}
	}
	return plans, err
}

func submitted(record model.Record) *Plan {
	var line struct {
		Index jsontext.Value `json:"idx"`
		Plan  jsontext.Value `json:"plan"`
	}
	if err := record.Decode(&line); err != nil {
		return &Plan{Fault: err}
	}
	var days []jsontext.Value
	var fault error
	switch cell := (Cell{Text: string(line.Plan)}); {
	case line.Plan == nil:
		fault = errors.New("this field is required")
	case cell.IsNone() || cell.Text == `""`:
	case json.Unmarshal(line.Plan, &days) != nil:
		fault = errors.New("expected a list of days, or null")
	}
	plan := planOf(days)
	if fault != nil {
		plan.Fault = record.Locate(&model.Error{Path: model.Path{"plan"}, Cause: fault.Error()})
	}
	if json.Unmarshal(line.Index, &plan.Index) != nil {
		plan.Index = nil
	}
	return plan
}

var (
	fromTo  = regexp.MustCompile(`from[\s\pZ]+(.+?)[\s\pZ]+to[\s\pZ]+([^,]+)`)
	bracket = regexp.MustCompile(`^(.*?)\([^)]*\)`)
	flight  = regexp.MustCompile(`(?i)flight(?:\s*(?:number|no\b\.?|#))?\s*:?\s*([^\s,;]*\d[^\s,;]*)`)
)

// FromTo finds "from A to B" as the evaluator does: B ends at a comma.
func FromTo(text string) (from, to string, found bool) {
	parts := fromTo.FindStringSubmatch(text)
	if parts == nil {
		return "", "", false
	}
	return parts[1], parts[2], true
}

// BeforeBracket makes "Denver" of "Denver(Colorado)".
func BeforeBracket(text string) string {
	if parts := bracket.FindStringSubmatch(text); parts != nil {
		return parts[1]
	}
	return text
}

// OfficialFlightNumber is what follows the exact words that the evaluator looks for.
func OfficialFlightNumber(text string) (number string, found bool) {
	const label = "Flight Number: "
	_, rest, found := strings.Cut(text, label)
	rest, _, _ = strings.Cut(rest, label)
	number, _, _ = strings.Cut(rest, ",")
	return number, found
}

// FlightNumber finds one however it is introduced. It is empty if there is none.
func FlightNumber(text string) string {
	if parts := flight.FindStringSubmatch(text); parts != nil {
		return strings.TrimSuffix(parts[1], ".")
	}
	return ""
}

// HasSeveralFlights holds for a text with two different flight numbers.
func HasSeveralFlights(text string) bool {
	first := FlightNumber(text)
	return slices.ContainsFunc(flight.FindAllString(text, -1), func(words string) bool { return FlightNumber(words) != first })
}

// FlightNumbers lists those that a plan names, by either reading. The plan may be nil.
func (p *Plan) FlightNumbers() (numbers []string) {
	if p == nil {
		return nil
	}
	for _, day := range p.Days {
		text := day[KeyTransportation].Text
		official, _ := OfficialFlightNumber(text)
		numbers = append(numbers, official, FlightNumber(text))
	}
	return numbers
}

// ParsePlan reads one line of a submission.
func ParsePlan(line []byte) *Plan {
	for record, err := range model.Records("", bytes.NewReader(line)) {
		if err == nil {
			return submitted(record)
		}
	}
	return &Plan{}
}
