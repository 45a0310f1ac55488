package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planoracle/planoracle/model"
)

var quarters = strings.Fields(`Abbey Alder Amber Anchor Beacon Birch Bridge Canal Castle Cedar Chapel Cliff Copper Crown Elm Ferry Fountain Granary
	Harbour Hazel Heron Juniper Kiln Lantern Linden Maple Meadow Mill Orchard Pilgrim Quay Raven Rose Saffron Salt Spring Tanner Thistle Willow Wren`)

// The kinds of place. Those of an activity are also its tag.
const (
	hotel   = "hotel"
	sight   = "sight"
	meal    = "meal"
	errand  = "errand"
	station = "station"
	branch  = "branch"
)

// venue is a sort of place, with its usual minutes, price and hours.
type venue struct {
	noun, theme                  string
	minutes, price, opens, shuts int
}

var venues = map[string][]venue{
	sight: {
		{"Museum", "history", 75, 16, 10, 17},
		{"Gallery", "art", 60, 12, 10, 18},
		{"Gardens", "nature", 45, 5, 8, 19},
		{"Tower", "views", 45, 14, 9, 20},
		{"Market", "shops", 45, 0, 8, 15},
		{"Park", "nature", 45, 0, 7, 21},
		{"Aquarium", "nature", 75, 24, 10, 18},
		{"Cathedral", "history", 30, 6, 9, 17},
		{"Boat Tour", "views", 60, 22, 12, 18},
		{"Studio", "art", 45, 9, 11, 19},
	},
	meal: {
		{"Cafe", "snacks", 45, 14, 11, 15},
		{"Bistro", "french", 60, 26, 12, 15},
		{"Noodle Bar", "asian", 45, 12, 11, 21},
		{"Grill", "steaks", 60, 38, 12, 22},
	},
	errand: {
		{"Clinic", "", 30, 20, 8, 18},
		{"Bank", "", 30, 0, 9, 17},
		{"Barber", "", 45, 18, 9, 18},
		{"Office", "", 45, 0, 8, 19},
		{"Library", "", 30, 0, 9, 19},
		{"Tailor", "", 30, 25, 9, 18},
		{"Pool", "", 45, 7, 7, 21},
	},
	hotel:   {{noun: "Hotel", price: 90}, {noun: "Inn", price: 80}, {noun: "Lodge", price: 85}},
	station: {{noun: "Station"}},
	branch:  {{noun: "Annex"}, {noun: "Corner"}},
}

// ownPlace is one of the user's. What it leaves out is drawn.
type ownPlace struct {
	Name    string        `json:"name"`
	Kind    string        `json:"kind"`
	Minutes *int          `json:"minutes"`
	Price   *model.Money  `json:"price"`
	Hours   *model.Window `json:"hours"`
	Lat     *float64      `json:"lat"`
	Lon     *float64      `json:"lon"`

	// spot is nil without Lat and Lon.
	spot *spot
}

// Distances are in blocks of 100 metres.
const (
	townBlocks = 40
	// furthestBlocks from the middle of the user's places still make a day out.
	furthestBlocks  = 300
	blocksPerDegree = 1112
	// longestVisit leaves a day room for more.
	longestVisit = 6 * 60
	// dearestPlace keeps what a party pays within what a task may hold.
	dearestPlace = 10_000_000
)

// spot is counted from the middle of the town.
type spot struct{ x, y int }

// blocksTo goes by the streets.
func (a spot) blocksTo(b spot) int { return 1 + abs(a.x-b.x) + abs(a.y-b.y) }

// placesFault also gives the places their spots.
func placesFault(places []ownPlace) *model.Error {
	seen := map[string]bool{}
	var lats, lons []float64
	for i, p := range places {
		fault := func(field, cause string) *model.Error { return refuse(cause, "places", strconv.Itoa(i), field) }
		switch name := model.Fold(p.Name); {
		case name == "" || p.Name != strings.TrimSpace(p.Name):
			return fault("name", "each place needs a name, with no space around it")
		case seen[name]:
			return fault("name", fmt.Sprintf("%q is given twice", p.Name))
		case !slices.Contains([]string{hotel, sight, meal, errand}, p.Kind):
			return fault("kind", fmt.Sprintf("expected hotel, sight, meal or errand, found %q", p.Kind))
		case p.Minutes != nil && (*p.Minutes < timeGrid || *p.Minutes > longestVisit):
			return fault("minutes", fmt.Sprintf("must be from %d to %d", timeGrid, longestVisit))
		case p.Price != nil && (*p.Price < 0 || *p.Price > whole(dearestPlace)):
			return fault("price", fmt.Sprintf("must be from 0 to %d", dearestPlace))
		case p.Hours != nil && (p.Hours.Open < 0 || p.Hours.Close <= p.Hours.Open):
			return fault("hours", `it must close after it opens; write 01:00 at night as "25:00"`)
		case (p.Lat == nil) != (p.Lon == nil):
			return fault("lat", "give both lat and lon, or neither")
		case p.Lat != nil && (math.Abs(*p.Lat) > 90 || math.Abs(*p.Lon) > 180):
			return fault("lat", "expected degrees: lat up to 90, and lon up to 180")
		case p.Lat != nil:
			lats = append(lats, *p.Lat)
			lons = append(lons, *p.Lon)
		}
		seen[model.Fold(p.Name)] = true
	}
	slices.Sort(lats)
	slices.Sort(lons)
	for i, p := range places {
		if p.Lat == nil {
			continue
		}
		lat, lon := lats[len(lats)/2], lons[len(lons)/2]
		east := (*p.Lon - lon) * math.Cos(lat*math.Pi/180)
		places[i].spot = &spot{x: int(math.Round(east * blocksPerDegree)), y: int(math.Round((*p.Lat - lat) * blocksPerDegree))}
		if places[i].spot.blocksTo(spot{}) > furthestBlocks {
			return refuse(fmt.Sprintf("%q is over %d km from the middle of the places, which must be of one town", p.Name, furthestBlocks/10), "places", strconv.Itoa(i), "lat")
		}
	}
	return nil
}

// town names its places, and puts them on a grid of blocks.
type town struct {
	dice dice
	// own has the user's places that are still free.
	own []ownPlace
	// names is shared by the towns of a trip.
	names  *namer
	places []string
	spots  map[string]spot
}

func newTown(d dice, own []ownPlace, names *namer) *town {
	return &town{dice: d, own: shuffled(d, own), names: names, spots: map[string]spot{}}
}

// namer begins each name with another word, for as long as it has any.
type namer struct {
	quarters []string
	next     int
	taken    map[string]bool
}

func newNamer(d dice, own []ownPlace) *namer {
	n := &namer{quarters: shuffled(d, quarters), taken: map[string]bool{}}
	for _, p := range own {
		n.taken[model.Fold(p.Name)] = true
	}
	return n
}

func (n *namer) name(noun string) string {
	for {
		name := n.quarters[n.next%len(n.quarters)] + " " + noun
		if lap := n.next / len(n.quarters); lap > 0 {
			name += " " + strconv.Itoa(lap+1)
		}
		n.next++
		if !n.taken[model.Fold(name)] {
			return name
		}
	}
}

// hoursTest says whether a place with these stated hours will do.
type hoursTest func(model.Window) bool

func anyHours(model.Window) bool { return true }

// firstOpening is that of the user's places of a kind, or midnight if one has no hours or there are none.
func (t *town) firstOpening(kind string) model.Time {
	var openings []model.Time
	for _, p := range t.own {
		if p.Kind == kind {
			openings = append(openings, cmp.Or(p.Hours, &model.Window{}).Open)
		}
	}
	if len(openings) == 0 {
		return 0
	}
	return slices.Min(openings)
}

// addedPlace has all the fields of an ownPlace.
type addedPlace struct {
	ownPlace
	theme string
	// priceIsStated and hoursAreStated tell the user's own from the drawn ones.
	priceIsStated, hoursAreStated bool
}

// add takes one of the user's places, or invents one.
func (t *town) add(kind string, suits hoursTest) (place addedPlace) {
	const shortest = 30
	d := t.dice
	v := pick(d, venues[kind]...)
	if k := slices.IndexFunc(t.own, func(p ownPlace) bool { return p.Kind == kind && (p.Hours == nil || suits(*p.Hours)) }); k >= 0 {
		place.ownPlace = t.own[k]
		t.own = slices.Delete(t.own, k, k+1)
	} else {
		place.Name = t.names.name(v.noun)
	}
	place.theme = v.theme
	place.priceIsStated = place.Price != nil
	place.hoursAreStated = place.Hours != nil
	opens := oClock(v.opens).Add(minutes(15 * d.between(-2, 2)))
	shuts := oClock(v.shuts).Add(minutes(15 * d.between(0, 4)))
	place.Hours = cmp.Or(place.Hours, &model.Window{Open: opens, Close: shuts})
	place.Price = cmp.Or(place.Price, new(whole(d.percentOf(v.price, 60, 140))))
	place.Minutes = cmp.Or(place.Minutes, new(max(shortest, v.minutes+15*d.between(-1, 1))))
	place.spot = cmp.Or(place.spot, &spot{x: d.between(-townBlocks/2, townBlocks/2), y: d.between(-townBlocks/2, townBlocks/2)})
	t.places = append(t.places, place.Name)
	t.spots[place.Name] = *place.spot
	return place
}

func (t *town) addPlace(kind string) string { return t.add(kind, anyHours).Name }

// addActivity makes an optional one at a new place.
func (t *town) addActivity(kind string, suits hoursTest) (activity *model.Activity, theme string, hoursAreStated bool) {
	place := t.add(kind, suits)
	return &model.Activity{
		ID:       place.Name,
		At:       place.Name,
		Tags:     []string{kind},
		Optional: true,
		Cost:     *place.Price,
		Minutes:  model.Known(minutes(*place.Minutes)),
		Windows:  openDuring(place.Hours.Open, place.Hours.Close),
	}, place.theme, place.hoursAreStated
}

func (t *town) blocksBetween(from, to string) int { return t.spots[from].blocksTo(t.spots[to]) }

const taxiSeats = 4

// walkingMinutes is at 5 km an hour.
func walkingMinutes(blocks int) int { return 1 + blocks*12/10 }

// taxiFare is 4.00, and 1.80 a kilometre in steps of 0.10.
func taxiFare(blocks int) model.Money { return whole(4) + model.Money(blocks*18/10)*10*model.Cent }
