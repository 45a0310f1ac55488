package tour

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/planoracle/planoracle/model"
)

var stationWords = strings.NewReplacer(
	"railwaystation", "station", "trainstation", "station", "火车站", "站",
	"internationalairport", "airport", "国际机场", "机场",
)

// looseName is what the spellings of one name share. It has no letter case, width, spaces or punctuation, and one word
// each for a station and an airport.
func looseName(name string) string {
	keep := func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsNumber(c) {
			return c
		}
		return -1
	}
	return stationWords.Replace(strings.Map(keep, model.Fold(norm.NFKC.String(name))))
}

// venueNamed is the first row of a name, however it is spelled. It is nil if there is none, or if several could be meant.
func (c *Case) venueNamed(rows []*venue, name string) *venue {
	if v := first(rows, name); v != nil || name == "" {
		return v
	}
	loose := looseName(name)
	alike := having(distinct(rows), func(v *venue) bool { return looseName(v.name) == loose })
	if at, located := c.tables.spots[name]; located && len(alike) == 0 {
		// One name may add to the other, as "Copper Pot (Closed)" does. Their position shows that they are one place.
		alike = having(distinct(rows), func(v *venue) bool {
			other := looseName(v.name)
			return v.spot != nil && *v.spot == at && (strings.Contains(loose, other) || strings.Contains(other, loose))
		})
	}
	if len(alike) != 1 {
		return nil
	}
	return alike[0]
}

// locate finds the position by which the matrix knows a place: its first location, which is the one that the tools give,
// or that in its own row, or that of the same place under another name.
func (c *Case) locate(name string) (spot, bool) {
	for _, rows := range [][]*venue{c.tables.locations, c.tables.hotels, c.tables.sights, c.tables.restaurants} {
		for _, v := range rows {
			if v.name == name && v.spot != nil && c.tables.mapped[*v.spot] {
				return *v.spot, true
			}
		}
	}
	for _, alias := range append([]string{name}, c.namesByCode(name)...) {
		if at, found := c.locateLoosely(alias); found {
			return at, true
		}
	}
	return spot{}, false
}

// locateLoosely takes a name in any spelling, with or without the city before it, unless that leaves several positions.
func (c *Case) locateLoosely(name string) (at spot, found bool) {
	loose := looseName(name)
	city := looseName(c.away)
	for _, v := range c.tables.locations {
		other := looseName(v.name)
		if !c.tables.mapped[*v.spot] || other != loose && other != city+loose && city+other != loose {
			continue
		}
		if found && *v.spot != at {
			return spot{}, false
		}
		at = *v.spot
		found = true
	}
	return at, found
}

// namesByCode lists what the timetables call the stations that have the same code as one.
func (c *Case) namesByCode(station string) (names []string) {
	type code struct{ mode, letters string }
	var own []code
	named := map[code][]string{}
	note := func(mode, letters, name string) {
		k := code{mode, letters}
		if letters == "" || slices.Contains(named[k], name) {
			return
		}
		named[k] = append(named[k], name)
		if name == station {
			own = append(own, k)
		}
	}
	for _, s := range c.tables.segments {
		note(s.mode, s.fromCode, s.from)
		note(s.mode, s.toCode, s.to)
	}
	for _, k := range own {
		names = append(names, named[k]...)
	}
	return names
}

// ride is the task's between two of the tables' names. Places at one position need no row.
func (c *Case) ride(from, to string) (ride, bool) {
	a, hasA := c.positions[from]
	b, hasB := c.positions[to]
	if !hasA || !hasB {
		return ride{}, false
	}
	r, has := c.tables.rides[[2]spot{a, b}]
	return r, has || a == b
}

const (
	taxiSeats = 4
	// maxUnknownRides keeps a task small: unlike a known ride, each is a leg of its own.
	maxUnknownRides = 20_000
)

// addRides fills the matrix, and adds a leg of unknown length for each ride that the table lacks.
func (c *Case) addRides() error {
	c.positions = map[string]spot{}
	for _, id := range c.placeIDs {
		name := c.nameOf(id)
		if at, found := c.locate(name); found {
			c.positions[name] = at
		} else {
			c.Unmapped = append(c.Unmapped, name)
			c.remarkf("the matrix has no position for %q, so the rides to and from it are unknown", name)
		}
	}
	m := model.Matrix{City: c.away, Capacity: new(taxiSeats), Places: c.placeIDs}
	names := make([]string, len(m.Places))
	for i, id := range m.Places {
		names[i] = c.nameOf(id)
	}
	rowless := 0
	for i, from := range names {
		minutes := make([]*model.Interval, len(names))
		fares := make([]*model.Money, len(names))
		for j, to := range names {
			r, known := c.ride(from, to)
			switch {
			case i == j:
			case known:
				minutes[j] = new(model.Exactly(r.minutes))
				fares[j] = &r.fare
			case len(c.Task.Legs) == maxUnknownRides:
				return fmt.Errorf("the matrix lacks too many rides; the limit is %d", maxUnknownRides)
			default:
				unknown := &model.Fact[model.Interval]{Unknown: true}
				c.Task.Legs = append(c.Task.Legs, model.Leg{From: m.Places[i], To: m.Places[j], Minutes: unknown})
				if !slices.Contains(c.Unmapped, from) && !slices.Contains(c.Unmapped, to) {
					rowless++
				}
			}
		}
		m.Minutes = append(m.Minutes, minutes)
		m.Cost = append(m.Cost, fares)
	}
	if rowless > 0 {
		c.remarkf("the matrix has no row for %d rides between places that it has, so they are unknown", rowless)
	}
	c.Task.Matrices = []model.Matrix{m}
	return nil
}
