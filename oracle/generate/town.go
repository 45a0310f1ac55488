package generate

import (
	"strings"

	"github.com/planoracle/planoracle/model"
)

var quarters = strings.Fields(`Abbey Alder Amber Anchor Beacon Birch Bridge Canal Castle Cedar Chapel Cliff Copper Crown Elm Ferry Fountain Granary
	Harbour Hazel Heron Juniper Kiln Lantern Linden Maple Meadow Mill Orchard Pilgrim Quay Raven Rose Saffron Salt Spring Tanner Thistle Willow Wren`)

// venue is a kind of place, with its usual minutes, price and hours.
type venue struct {
	noun                         string
	minutes, price, opens, shuts int
}

var (
	sights = []venue{
		{"Museum", 90, 16, 10, 17},
		{"Gallery", 60, 12, 10, 18},
		{"Gardens", 60, 5, 8, 19},
		{"Tower", 45, 14, 9, 20},
		{"Market", 45, 0, 8, 14},
		{"Park", 45, 0, 7, 21},
		{"Aquarium", 90, 24, 10, 18},
		{"Cathedral", 30, 6, 9, 17},
		{"Boat Tour", 60, 22, 13, 17},
		{"Theatre", 105, 35, 17, 21},
	}
	eateries = []venue{
		{"Cafe", 45, 14, 11, 15},
		{"Bistro", 60, 26, 12, 15},
		{"Noodle Bar", 45, 12, 11, 21},
		{"Grill", 75, 38, 12, 22},
	}
)

// The tags of the activities.
const (
	sight = "sight"
	meal  = "meal"
)

// Distances are in blocks of 100 metres.
const (
	townBlocks = 50
	// A day has a taxi beyond longestTaxiless, and a tram in place of a walk beyond longestWalk.
	longestTaxiless = 8
	longestWalk     = 28
	// A trip has a taxi in place of a walk beyond longestTripWalk.
	longestTripWalk = 14

	tramFare  = 280 * cent
	taxiSeats = 4
)

// walkingMinutes is at 5 km an hour.
func walkingMinutes(blocks int) int { return 1 + blocks*12/10 }

// taxiFare is 4.00, and 1.80 a kilometre in steps of 0.10.
func taxiFare(blocks int) model.Money { return whole(4) + model.Money(blocks*18/10)*10*cent }

// town names its places, and puts them on a grid of blocks.
type town struct {
	dice dice
	// quarters has the first word of each place's name, in order, so that no two are alike.
	quarters []string
	places   []string
	spots    []spot
}

type spot struct{ x, y int }

func newTown(d dice) *town { return &town{dice: d, quarters: shuffled(d, quarters)} }

func (t *town) addPlace(noun string) (name string) {
	name = t.quarters[len(t.places)] + " " + noun
	t.places = append(t.places, name)
	t.spots = append(t.spots, spot{x: t.dice.between(0, townBlocks), y: t.dice.between(0, townBlocks)})
	return name
}

// blocksBetween goes by the streets.
func (t *town) blocksBetween(i, j int) int {
	dx := t.spots[i].x - t.spots[j].x
	dy := t.spots[i].y - t.spots[j].y
	return 1 + max(dx, -dx) + max(dy, -dy)
}

// addActivity makes an optional one at a new place, with a price, a length and hours near those of a venue.
func (t *town) addActivity(v venue, tag string) model.Activity {
	const shortest = 30
	d := t.dice
	name := t.addPlace(v.noun)
	price := d.percentOf(v.price, 60, 140)
	length := max(shortest, v.minutes+15*d.between(-1, 1))
	opens := oClock(v.opens).Add(minutes(30 * d.between(-1, 1)))
	shuts := oClock(v.shuts).Add(minutes(30 * d.between(0, 2)))
	return model.Activity{
		ID:       name,
		At:       name,
		Tags:     []string{tag},
		Optional: true,
		Cost:     whole(price),
		Minutes:  model.Known(minutes(length)),
		Windows:  model.Known([]model.Window{{Open: opens, Close: shuts}}),
	}
}

// legs joins every two places by a walk or a tram and, unless they are near, by a taxi.
func (t *town) legs() (legs []model.Leg) {
	for i, from := range t.places {
		for j, to := range t.places[:i] {
			blocks := t.blocksBetween(i, j)
			taxi := model.Leg{From: from, To: to, BothWays: true, Mode: "taxi", Cost: taxiFare(blocks)}
			taxi.Minutes = model.Known(t.taxiMinutes(blocks))

			slow := model.Leg{From: from, To: to, BothWays: true, Mode: "walk"}
			length := walkingMinutes(blocks)
			if blocks > longestWalk {
				slow.Mode = "tram"
				slow.Cost = tramFare
				length = t.dice.between(14, 20) + blocks*3/10 // the walks and the wait, and then 20 km an hour
			}
			slow.Minutes = model.Known(model.Exactly(minutes(length)))

			legs = append(legs, slow)
			if blocks > longestTaxiless {
				legs = append(legs, taxi)
			}
		}
	}
	return legs
}

// taxiMinutes is a wait, and then 23 to 33 km an hour. Traffic can add about half.
func (t *town) taxiMinutes(blocks int) model.Interval {
	usual := 4 + t.dice.percentOf(blocks, 18, 26)
	least := usual - t.dice.below(3)
	most := usual + t.dice.between(1, 2+usual/2)
	return model.Interval{Min: minutes(least), Nominal: new(minutes(usual)), Max: minutes(most)}
}

// matrix has a free walk between places that are near, and otherwise a taxi.
func (t *town) matrix(city string) model.Matrix {
	m := model.Matrix{City: city, Places: t.places, BothWays: true, Capacity: new(taxiSeats)}
	for i := range t.places {
		lengths := make([]*model.Interval, i)
		fares := make([]*model.Money, i)
		for j := range i {
			blocks := t.blocksBetween(i, j)
			length, fare := walkingMinutes(blocks), whole(0)
			if blocks > longestTripWalk {
				length = 4 + blocks/4 // a wait, and then 24 km an hour
				fare = taxiFare(blocks)
			}
			lengths[j] = new(model.Exactly(minutes(length)))
			fares[j] = &fare
		}
		m.Minutes = append(m.Minutes, lengths)
		m.Cost = append(m.Cost, fares)
	}
	return m
}
