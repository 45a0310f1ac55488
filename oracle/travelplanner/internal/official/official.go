// Package official judges a plan as TravelPlanner's evaluator does, with all its holes. docs/travelplanner.md lists them.
// The one difference is that a plan on which the evaluator would crash fails alone.
package official

import (
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

// Check is the outcome of one of the evaluator's checks.
type Check struct {
	Key string
	// Fault is empty if it passed.
	Fault string
}

// Verdict is the evaluator's on one plan.
type Verdict struct {
	Delivered bool
	// Crash says why the evaluator would have stopped. There are then no checks.
	Crash string
	// Hard has only the checks that the query calls for. They run if the plan is complete, and within the sandbox.
	Commonsense, Hard []Check
	// Cost is set if they ran.
	Cost *model.Money
}

// CommonsenseChecks is how many there are for each query.
const CommonsenseChecks = 8

// judge reads the days of one plan. Its accessors note the first thing that would raise an exception in the evaluator.
type judge struct {
	query *data.Query
	db    *data.Database
	days  []day
	crash string
}

// day is one that the evaluator looks at.
type day struct {
	judge  *judge
	number int
	cells  data.Day
}

// Judge takes a plan that may be nil.
func Judge(q *data.Query, db *data.Database, plan *data.Plan) Verdict {
	switch {
	case plan == nil || plan.Fault == nil && len(plan.Days) == 0:
		return Verdict{}
	case plan.Fault != nil:
		return Verdict{Crash: plan.Fault.Error()}
	}
	j := &judge{query: q, db: db}
	for i, cells := range plan.Days[:min(len(plan.Days), q.Days)] {
		j.days = append(j.days, day{judge: j, number: i + 1, cells: cells})
	}
	sandbox, absence := j.sandbox(), j.absence()
	v := Verdict{Delivered: true, Commonsense: []Check{
		{"is_reasonable_visiting_city", j.route()},
		{"is_valid_restaurants", j.repeatedMeal()},
		{"is_valid_attractions", j.repeatedAttraction()},
		{"is_valid_accommodation", j.shortStay()},
		{"is_valid_transportation", j.mixedTransport()},
		{"is_valid_information_in_current_city", j.wrongCity()},
		{"is_valid_information_in_sandbox", sandbox},
		{"is_not_absent", absence},
	}}
	if sandbox == "" && absence == "" && j.crash == "" {
		v.Cost = new(j.cost())
		v.Hard = j.hardChecks(*v.Cost)
	}
	if j.crash != "" {
		return Verdict{Delivered: true, Crash: j.crash}
	}
	return v
}

func (d day) crashf(format string, args ...any) {
	if d.judge.crash == "" {
		d.judge.crash = d.faultf(format, args...)
	}
}

func (d day) faultf(format string, args ...any) string {
	return fmt.Sprintf("day %d: ", d.number) + fmt.Sprintf(format, args...)
}

func (d day) has(key string) bool {
	_, has := d.cells[key]
	return has
}

// filled is the text of a key that may be missing. It is empty for none.
func (d day) filled(key string) string {
	cell := d.cells[key]
	if cell.IsNone() {
		return ""
	}
	if !cell.IsText {
		d.crashf("%q is no string", key)
	}
	return cell.Text
}

// required is filled, for a key that the evaluator reads without looking whether it is there.
func (d day) required(key string) string {
	if !d.has(key) {
		d.crashf("%q is missing", key)
	}
	return d.filled(key)
}

// isBlank does not hold for null, which the evaluator therefore takes as filled in.
func (d day) isBlank(key string) bool { return d.cells[key].IsText && d.cells[key].IsNone() }

func (d day) city() string {
	if !d.cells[data.KeyCity].IsText {
		d.crashf("%q is missing, or no string", data.KeyCity)
	}
	return d.cells[data.KeyCity].Text
}

// cities has one, or the two of a day of travel.
func (d day) cities() []string {
	if !strings.Contains(d.city(), "from") {
		return []string{data.BeforeBracket(d.city())}
	}
	from, to, found := data.FromTo(d.city())
	if !found {
		d.crashf(`%q has "from", and no "to"`, d.city())
	}
	return []string{data.BeforeBracket(from), data.BeforeBracket(to)}
}

// attractions lacks what follows the last semicolon.
func (d day) attractions() []string {
	pieces := strings.Split(d.filled(data.KeyAttraction), ";")
	return pieces[:len(pieces)-1]
}

// journey takes the cities from the transport's words, or else from the day's.
func (d day) journey() (from, to string, found bool) {
	from, to, found = data.FromTo(d.filled(data.KeyTransportation))
	if !found {
		from, to, found = data.FromTo(d.city())
	}
	return data.BeforeBracket(from), data.BeforeBracket(to), found
}

// nameAndCity cuts a text at its last comma. Of a name with line breaks, only the last line is left.
func nameAndCity(text string) (name, city string) {
	comma := strings.LastIndexByte(text, ',')
	if comma < 0 || comma == len(text)-1 {
		return "-", "-"
	}
	name = text[strings.LastIndexByte(text[:comma], '\n')+1 : comma]
	city = data.BeforeBracket(strings.TrimSpace(text[comma+1:]))
	return strings.TrimSpace(name), strings.TrimSpace(city)
}

func lookUp(table data.Listings, text string) []*data.Listing {
	return table.Containing(nameAndCity(text))
}

func mentions(text, word string) bool { return strings.Contains(strings.ToLower(text), word) }
