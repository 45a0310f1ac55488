package official

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
)

// These run only on a plan within the sandbox, so each name has a row.

// HardChecks is how many a query calls for: that of the budget, and one for each wish.
func HardChecks(q *data.Query) int {
	return len((&judge{query: q}).hardChecks(0))
}

func (j *judge) hardChecks(cost model.Money) []Check {
	checks := []Check{{Key: "valid_cost"}}
	if cost > j.query.Budget {
		checks[0].Fault = fmt.Sprintf("the cost of %v is over the budget of %v", cost, j.query.Budget)
	}
	wishes := j.query.Wishes
	if wishes.HouseRule != "" {
		checks = append(checks, Check{"valid_room_rule", j.wrongLodging(func(l *data.Listing) bool { return l.Forbids(wishes.HouseRule) })})
	}
	if len(wishes.Cuisines) > 0 {
		checks = append(checks, Check{"valid_cuisine", j.missingCuisine()})
	}
	if wishes.RoomType != "" {
		checks = append(checks, Check{"valid_room_type", j.wrongLodging(func(l *data.Listing) bool {
			if wishes.RoomType == data.NotSharedRoom {
				return l.RoomType == data.SharedRoom
			}
			return l.RoomType != data.RoomTypes[wishes.RoomType]
		})})
	}
	if wishes.Transportation != "" {
		checks = append(checks, Check{"valid_transportation", j.barredTransport()})
	}
	return checks
}

func (j *judge) cost() (total model.Money) {
	party := model.Party{People: &j.query.People}
	for _, d := range j.days {
		total += d.fare(party)
		for _, meal := range data.MealKeys {
			if text := d.filled(meal); text != "" {
				total += lookUp(j.db.Restaurants, text)[0].Price * model.Money(party.Size())
			}
		}
		if l := d.lodging(); l != nil {
			total += l.Price * model.Money(party.Units(&l.Occupancy))
		}
	}
	return total
}

// fare is 0 for a text that names none of the three means.
func (d day) fare(party model.Party) model.Money {
	text, db := d.filled(data.KeyTransportation), d.judge.db
	from, to, _ := d.journey()
	switch {
	case mentions(text, "flight number"):
		number, _ := data.OfficialFlightNumber(text)
		return db.Numbered(number)[0].Price * model.Money(party.Size())
	case mentions(text, "self-driving"):
		return db.Drive(from, to).CarFare() * model.Money(party.Units(new(data.CarSeats)))
	case mentions(text, "taxi"):
		return db.Drive(from, to).TaxiFare() * model.Money(party.Units(new(data.TaxiSeats)))
	}
	return 0
}

func (d day) lodging() *data.Listing {
	text := d.filled(data.KeyAccommodation)
	if text == "" {
		return nil
	}
	return lookUp(d.judge.db.Lodgings, text)[0]
}

func (j *judge) wrongLodging(isWrong func(*data.Listing) bool) string {
	for _, d := range j.days {
		if l := d.lodging(); l != nil && isWrong(l) {
			return d.faultf("%q does not meet the wish", l.Name)
		}
	}
	return ""
}

// missingCuisine counts no meal in the city of origin, and none after it on that day.
func (j *judge) missingCuisine() string {
	var eaten []*data.Listing
	for _, d := range j.days {
		for _, meal := range data.MealKeys {
			text := d.filled(meal)
			if text == "" {
				continue
			}
			row := lookUp(j.db.Restaurants, text)[0]
			if row.City == j.query.Origin {
				break
			}
			eaten = append(eaten, row)
		}
	}
	for _, cuisine := range j.query.Wishes.Cuisines {
		if !slices.ContainsFunc(eaten, func(row *data.Listing) bool { return strings.Contains(row.Cuisines, cuisine) }) {
			return fmt.Sprintf("no meal is %s", cuisine)
		}
	}
	return ""
}

// barredTransport looks for the word with its capital only.
func (j *judge) barredTransport() string {
	word := "Flight"
	if j.query.Wishes.Transportation == data.NoSelfDriving {
		word = "Self-driving"
	}
	for _, d := range j.days {
		if strings.Contains(d.filled(data.KeyTransportation), word) {
			return d.faultf("the query asks for %s", j.query.Wishes.Transportation)
		}
	}
	return ""
}
