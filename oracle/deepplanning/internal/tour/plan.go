package tour

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/lazy"
)

// Plan is an itinerary in the benchmark's converted JSON.
type Plan struct {
	Summary summary   `json:"budget_summary"`
	Days    []planDay `json:"daily_plans"`
	// unjudged has the subjects of the constraints that the evaluator fails for a field that it cannot read.
	unjudged map[string]bool
}

type summary struct {
	Transportation amount `json:"transportation"`
	Accommodation  amount `json:"accommodation"`
	Meals          amount `json:"meals"`
	Tickets        amount `json:"attractions_and_tickets"`
	Other          amount `json:"other"`
	Total          amount `json:"total_estimated_budget"`
	Currency       string `json:"currency"`
}

type planDay struct {
	Number amount `json:"day_number"`
	City   string `json:"current_city"`
	Night  *night `json:"accommodation,omitzero"`
	Lines  []line `json:"activities"`
}

// night is a day's accommodation. Its price may have any of three names.
type night struct {
	Name     string `json:"name"`
	Price    amount `json:"price,omitzero"`
	Cost     amount `json:"cost,omitzero"`
	PerNight amount `json:"price_per_night,omitzero"`
	// text is set where a text, or any other value, stands in place of the object.
	text bool
}

// hotel is the name, or empty for a day without one.
func (n *night) hotel() string {
	if n == nil || strings.TrimSpace(n.Name) == "-" {
		return ""
	}
	return strings.TrimSpace(n.Name)
}

// The evaluator tries the names of a price in one order to check it, and in another to add it up.
func (n *night) price() amount  { return firstGiven(n.Price, n.Cost, n.PerNight) }
func (n *night) billed() amount { return firstGiven(n.Price, n.PerNight, n.Cost) }

// firstGiven is the first that is a text or is not 0, or else the last.
func firstGiven(amounts ...amount) amount {
	for _, a := range amounts {
		if a.value != 0 || a.form == otherText || a.form == numberText {
			return a
		}
	}
	return amounts[len(amounts)-1]
}

type lineType string

const (
	intercityLine lineType = "travel_intercity_public"
	rideLine      lineType = "travel_city"
	sightLine     lineType = "attraction"
	mealLine      lineType = "meal"
	hotelLine     lineType = "hotel"
	bufferLine    lineType = "buffer"
)

type line struct {
	Slot    string   `json:"time_slot"`
	Type    lineType `json:"type"`
	Details details  `json:"details"`
}

type details struct {
	Mode        string `json:"mode,omitzero"`
	Number      string `json:"number,omitzero"`
	MealType    string `json:"meal_type,omitzero"`
	Activity    string `json:"activity,omitzero"`
	Name        string `json:"name,omitzero"`
	City        string `json:"city,omitzero"`
	From        string `json:"from,omitzero"`
	To          string `json:"to,omitzero"`
	Distance    string `json:"distance,omitzero"`
	Duration    string `json:"duration,omitzero"`
	Cost        amount `json:"cost,omitzero"`
	Description string `json:"description,omitzero"`
	// bareNumber is set where Number was no text, and so equals no stored one.
	bareNumber bool
}

func (l *line) name() string { return strings.TrimSpace(l.Details.Name) }
func (l *line) from() string { return strings.TrimSpace(l.Details.From) }
func (l *line) to() string   { return strings.TrimSpace(l.Details.To) }

// amount is a number as the evaluator has it: a float, which a text may spell, or nothing.
type amount struct {
	value float64
	form  amountForm
}

type amountForm uint8

const (
	noAmount amountForm = iota
	otherText
	numberText
	number
)

func amountOf(m model.Money) amount { return amount{float64(m) / 100, number} }

func (a *amount) UnmarshalJSON(raw []byte) error {
	var text string
	*a = amount{form: numberText}
	if json.Unmarshal(raw, &text) != nil {
		a.form = number
		text = string(raw)
	} else if text == "" {
		a.form = noAmount
		return nil
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	a.value = value
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		*a = amount{form: otherText}
	}
	return nil
}

func (a amount) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }
func (a amount) String() string               { return strconv.FormatFloat(a.value, 'f', -1, 64) }
func (a amount) isNumeric() bool              { return a.form >= numberText }

// is compares in whole yuan, with halves going to even.
func (a amount) is(price model.Money) bool {
	return a.isNumeric() && math.RoundToEven(a.value) == math.RoundToEven(float64(price)/100)
}

var slotText = lazy.MustCompile(`^\s*(\d{1,2}:\d{2})\s*-\s*(\d{1,2}:\d{2})`)

// clocks gives a line's two times as they are written.
func (l *line) clocks() (start, end model.Time, ok bool) {
	parts := slotText.FindStringSubmatch(l.Slot)
	if parts == nil {
		return 0, 0, false
	}
	start, okStart := parseClock(parts[1])
	end, okEnd := parseClock(parts[2])
	return start, end, okStart && okEnd
}

func (d *planDay) linesOf(kind lineType) (lines []*line) {
	for i := range d.Lines {
		if d.Lines[i].Type == kind {
			lines = append(lines, &d.Lines[i])
		}
	}
	return lines
}

func (p *Plan) linesOf(kind lineType) (lines []*line) {
	for d := range p.Days {
		lines = append(lines, p.Days[d].linesOf(kind)...)
	}
	return lines
}

// bill adds up the plan's own prices. Each leg of a connection states the fare of the whole, so only a day's first counts.
func (p *Plan) bill(q *Query) summary {
	people := float64(q.Meta.People)
	rooms := float64(q.Meta.Rooms)
	var fares, nights, meals, tickets float64
	for d, day := range p.Days {
		for _, l := range day.linesOf(intercityLine) {
			if l.Details.Cost.isNumeric() {
				fares += max(0, l.Details.Cost.value) * people
				break
			}
		}
		if day.Night != nil && d < len(p.Days)-1 {
			nights += day.Night.billed().value * rooms
		}
	}
	for _, l := range p.linesOf(mealLine) {
		meals += l.Details.Cost.value * people
	}
	for _, l := range p.linesOf(sightLine) {
		tickets += l.Details.Cost.value * people
	}
	for _, l := range p.linesOf(rideLine) {
		fares += l.Details.Cost.value * math.Ceil(people/4)
	}
	sum := func(value float64) amount { return amount{math.Round(100*value) / 100, number} }
	return summary{sum(fares), sum(nights), sum(meals), sum(tickets), sum(0), sum(fares + nights + meals + tickets), "CNY"}
}
