package official

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

// Each check gives its first fault, or nothing.

func (j *judge) route() string {
	var cities []string
	for _, d := range j.days {
		if fault := d.wrongStart(); fault != "" {
			return fault
		}
		cities = append(cities, d.cities()...)
	}
	last := len(cities) - 1
	switch {
	case cities[0] != cities[last]:
		return "the trip does not end where it begins"
	case !isSimpleLoop(cities):
		return "the trip returns to a city, or skips a journey"
	}
	for i, city := range cities {
		state, known := j.db.States[city]
		switch {
		case !known:
			return fmt.Sprintf("%q is no city", city)
		case i != 0 && i != last && j.query.ToState() && state != j.query.Destination:
			return fmt.Sprintf("%s is not in %s", city, j.query.Destination)
		}
	}
	return ""
}

func (d day) wrongStart() string {
	if cities := d.cities(); d.number == 1 && len(cities) == 2 && cities[0] != d.judge.query.Origin {
		return d.faultf("the trip does not leave from %s", d.judge.query.Origin)
	}
	return ""
}

// isSimpleLoop holds if no city returns but as the last entry, and no inner one stands alone.
func isSimpleLoop(cities []string) bool {
	last := len(cities) - 1
	for i, city := range cities {
		if i == 0 || i == last || city == cities[i-1] {
			continue
		}
		if slices.Contains(cities[:i], city) || city != cities[i+1] {
			return false
		}
	}
	return len(cities) >= 3
}

func (j *judge) repeatedMeal() string {
	var seen []string
	for _, d := range j.days {
		for _, meal := range data.MealKeys {
			text := d.filled(meal)
			if text != "" && slices.Contains(seen, text) {
				return d.faultf("%q is repeated", text)
			}
			seen = append(seen, text)
		}
	}
	return ""
}

func (j *judge) repeatedAttraction() string {
	var seen []string
	for _, d := range j.days {
		for _, text := range d.attractions() {
			if slices.Contains(seen, text) {
				return d.faultf("%q is repeated", text)
			}
			seen = append(seen, text)
		}
	}
	return ""
}

// shortStay tests a run of days with the same text only where just one row fits it.
func (j *judge) shortStay() string {
	for _, d := range j.days {
		if !d.has(data.KeyAccommodation) {
			return d.faultf("%q is missing", data.KeyAccommodation)
		}
	}
	nights := 0
	for i, d := range j.days {
		cell := d.cells[data.KeyAccommodation]
		nights++
		if i+1 < len(j.days) && j.days[i+1].cells[data.KeyAccommodation] == cell {
			continue
		}
		if !cell.IsText {
			d.crashf("%q is no string", data.KeyAccommodation)
		}
		if rows := lookUp(j.db.Lodgings, cell.Text); len(rows) == 1 && nights < rows[0].MinNights {
			return d.faultf("%q takes guests for at least %d nights", cell.Text, rows[0].MinNights)
		}
		nights = 0
	}
	return ""
}

func (j *judge) mixedTransport() string {
	if first := j.days[0]; first.required(data.KeyTransportation) == "" {
		return first.faultf("there is no transportation")
	}
	var drives, isCarried bool
	for _, d := range j.days {
		switch text := d.filled(data.KeyTransportation); {
		case mentions(text, "taxi"):
			isCarried = true
		case mentions(text, "self-driving"):
			drives = true
		case mentions(text, "flight"):
			isCarried = true
		}
	}
	if drives && isCarried {
		return "self-driving is mixed with a flight or a taxi"
	}
	return ""
}

func (j *judge) wrongCity() string {
	for _, d := range j.days {
		if key := d.keyOfWrongCity(); key != "" {
			return d.faultf("the %s is not in its city", key)
		}
	}
	return ""
}

// keyOfWrongCity takes the city of a day without travel letter by letter, as the evaluator does.
func (d day) keyOfWrongCity() string {
	wanted := d.cities()
	if len(wanted) == 1 {
		wanted = strings.Split(wanted[0], "")
	}
	holdsOne := func(text string) bool {
		return slices.ContainsFunc(wanted, func(city string) bool { return strings.Contains(text, city) })
	}
	transport := d.filled(data.KeyTransportation)
	if transport != "" && slices.ContainsFunc(wanted, func(city string) bool { return !strings.Contains(transport, city) }) {
		return data.KeyTransportation
	}
	for _, meal := range data.MealKeys {
		if text := d.filled(meal); text != "" && !holdsOne(text) {
			return meal
		}
	}
	if slices.ContainsFunc(d.attractions(), func(text string) bool { return !holdsOne(text) }) {
		return data.KeyAttraction
	}
	switch lodging := d.filled(data.KeyAccommodation); {
	case lodging == "":
	case len(wanted) == 0:
		d.crashf("%q is empty", data.KeyCity)
	case !strings.Contains(lodging, wanted[len(wanted)-1]):
		return data.KeyAccommodation
	}
	return ""
}

func (j *judge) sandbox() string {
	for _, d := range j.days {
		if !d.isRealTransport() {
			return d.faultf("the transportation is not in the sandbox")
		}
		for _, meal := range data.MealKeys {
			if text := d.filled(meal); text != "" && lookUp(j.db.Restaurants, text) == nil {
				return d.faultf("the %s %q is not in the sandbox", meal, text)
			}
		}
		for _, text := range d.attractions() {
			if lookUp(j.db.Attractions, text) == nil {
				return d.faultf("the attraction %q is not in the sandbox", text)
			}
		}
		if text := d.filled(data.KeyAccommodation); text != "" && lookUp(j.db.Lodgings, text) == nil {
			return d.faultf("the accommodation %q is not in the sandbox", text)
		}
	}
	return ""
}

// isRealTransport holds for a flight of any date, and for any text that names none of the three means.
func (d day) isRealTransport() bool {
	text := d.required(data.KeyTransportation)
	from, to, found := d.journey()
	switch {
	case mentions(text, "flight number"):
		number, labelled := data.OfficialFlightNumber(text)
		if !found || !labelled {
			d.crashf("the flight cannot be read from %q", text)
		}
		return slices.ContainsFunc(d.judge.db.Numbered(number), func(f *data.Flight) bool { return f.From == from && f.To == to })
	case mentions(text, "self-driving") || mentions(text, "taxi"):
		return d.judge.db.Drive(from, to) != nil
	}
	return true
}

// keysOfADay are those that each must have.
var keysOfADay = slices.Concat([]string{data.KeyTransportation, data.KeyAttraction, data.KeyAccommodation}, data.MealKeys)

func (j *judge) absence() string {
	isUnfilled := func(d day) bool { return len(d.cells) == 0 || d.city() == data.Unfilled }
	if len(j.days) < j.query.Days || slices.ContainsFunc(j.days, isUnfilled) {
		return fmt.Sprintf("the plan does not have %d days", j.query.Days)
	}
	if j.days[0].wrongStart() != "" || j.countCities() != j.query.Cities {
		return fmt.Sprintf("the plan does not lead from %s to %d cities", j.query.Origin, j.query.Cities)
	}
	filled := 0
	for _, d := range j.days {
		if key := d.absentKey(); key != "" {
			return d.faultf("there is no %s", key)
		}
		for _, cell := range d.cells {
			if !cell.IsNone() {
				filled++
			}
		}
	}
	if 2*filled < len(keysOfADay)*j.query.Days {
		return "more than half of the plan is empty"
	}
	return ""
}

func (j *judge) countCities() int {
	cities := map[string]bool{}
	for _, d := range j.days {
		for _, city := range d.cities() {
			cities[city] = true
		}
	}
	delete(cities, j.query.Origin)
	return len(cities)
}

// absentKey follows the evaluator's three ways to tell a day of travel.
func (d day) absentKey() string {
	if i := slices.IndexFunc(keysOfADay, func(key string) bool { return !d.has(key) }); i >= 0 {
		return keysOfADay[i]
	}
	says := func(word string) bool { return strings.Contains(d.city(), word) }
	meal := slices.IndexFunc(data.MealKeys, d.isBlank)
	switch {
	case (says("from ") || says("to ")) && d.isBlank(data.KeyTransportation):
		return data.KeyTransportation
	case !says("from ") && !says(" to ") && d.isBlank(data.KeyAttraction):
		return data.KeyAttraction
	case d.number != d.judge.query.Days && d.isBlank(data.KeyAccommodation):
		return data.KeyAccommodation
	case !says("from ") && meal >= 0:
		return data.MealKeys[meal]
	}
	return ""
}
