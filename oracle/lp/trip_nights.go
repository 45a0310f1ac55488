package lp

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// night is one that may be spent at a lodging, after some day.
type night struct {
	lodging *model.Lodging
	spent   sum
	// continues is 1 if the night before was there too, with no service between them.
	continues sum
}

// usableLodgings have rooms that are known to be enough, and break no hard wish on the night after a day.
func (t *trip) usableLodgings(day int) (lodgings []*model.Lodging) {
	for i := range t.task.Lodging {
		l := &t.task.Lodging[i]
		rooms := t.task.Party.RoomsAt(l)
		if !l.Rooms.IsUnknown() && l.Rooms.Or(rooms) >= rooms && t.isAllowed(t.atlas.Lodging(t.task.Days.Night(l, day))) {
			lodgings = append(lodgings, l)
		}
	}
	return lodgings
}

func (t *trip) linkByNight(l *model.Lodging, day int) *link {
	days := t.soft.hard.Days
	due := days.Span(day).Close
	if days.Until != nil {
		due = min(due, *days.Until)
	}
	ready := days.Span(day + 1).Open
	mayEndInBed := day+1 == days.Count && l.Place() == t.task.End.At
	if days.From != nil && !mayEndInBed {
		ready = max(ready, *days.From)
	}
	return &link{lodging: l, origin: l.Place(), destination: l.Place(), due: minutesOf(due), ready: minutesOf(ready)}
}

// nightAt has empty sums if the night cannot be spent there.
func (t *trip) nightAt(day int, l *model.Lodging) night {
	if day >= len(t.nights) {
		return night{}
	}
	i := slices.IndexFunc(t.nights[day], func(n night) bool { return n.lodging == l })
	if i < 0 {
		return night{}
	}
	return t.nights[day][i]
}

func (t *trip) addNights() {
	t.nights = make([][]night, t.task.Days.Count)
	for _, p := range t.parts {
		for _, l := range p.out {
			if isNight(l) {
				t.addNight(l)
			}
		}
		t.requireKeptLodging(p)
	}
	t.requireMinNights()
	t.requireNightsInCities()
	t.requireCityOrder()
}

// addNight adds a link to its night. Only a day's first part can lead from one night to the next.
func (t *trip) addNight(l *link) {
	day := l.from.day
	i := slices.IndexFunc(t.nights[day], func(n night) bool { return n.lodging == l.lodging })
	if i >= 0 {
		t.nights[day][i].spent = t.nights[day][i].spent.plus(1, l.taken)
		return
	}
	tonight := night{lodging: l.lodging, spent: l.taken}
	lastNight := t.nightAt(day-1, l.lodging).spent
	if l.from.number == 0 && lastNight != nil {
		tonight.continues = t.binary("stays_on")
		t.atMost(tonight.continues.minus(lastNight), 0)
		t.atMost(tonight.continues.minus(l.taken), 0)
		t.atMost(lastNight.plus(1, l.taken).minus(tonight.continues), 1)
	}
	t.nights[day] = append(t.nights[day], tonight)
}

// beginsStay is 1 if a link is taken, and is the first night of a stay.
func (t *trip) beginsStay(l *link) sum {
	if l.from.number > 0 {
		return l.taken
	}
	return l.taken.minus(t.nightAt(l.from.day, l.lodging).continues)
}

// requireKeptLodging has a part between two nights continue the stay.
func (t *trip) requireKeptLodging(p *part) {
	lastNight, tonight := takenOf(p.in, isNight), takenOf(p.out, isNight)
	if !t.task.KeepLodging || lastNight == nil || tonight == nil {
		return
	}
	moves := lastNight.plus(1, tonight).minus(p.used())
	for _, n := range t.nights[p.day] {
		moves = append(moves, n.continues.times(-1)...)
	}
	t.atMost(moves.minus(t.soft.broken(model.OnKeepLodging, "")), 0)
}

// requireMinNights has a stay that begins continue for long enough.
func (t *trip) requireMinNights() {
	for day, nights := range t.nights {
		for _, n := range nights {
			begins := n.spent.minus(n.continues)
			lastNeeded := min(day+n.lodging.MinNights-1, len(t.nights))
			for later := day + 1; later <= lastNeeded; later++ {
				t.atMost(begins.minus(t.nightAt(later, n.lodging).continues), 0)
			}
		}
	}
}

// spentIn is 1 if a day's night is at a lodging in one of the cities from first to last.
func (t *trip) spentIn(day, first, last int) (spent sum) {
	for _, n := range t.nights[day] {
		city := t.atlas.City(n.lodging.Place())
		if first <= city && city <= last {
			spent = append(spent, n.spent...)
		}
	}
	return spent
}

func (t *trip) requireNightsInCities() {
	for c, city := range t.task.Cities {
		if city.Nights == nil {
			continue
		}
		var count sum
		for day := range t.nights {
			count = append(count, t.spentIn(day, c, c)...)
		}
		t.withinUnless(t.soft.broken(model.OnNights, city.ID), count, *city.Nights)
	}
}

// requireCityOrder compares every two nights, since those between them may be on board.
func (t *trip) requireCityOrder() {
	if t.task.CityOrder != model.GivenOrder {
		return
	}
	broken := t.soft.broken(model.OnCityOrder, "")
	for city := 1; city < len(t.task.Cities); city++ {
		for day := range t.nights {
			reached := t.spentIn(day, city, len(t.task.Cities))
			for later := day + 1; later < len(t.nights) && reached != nil && t.hasRoom(); later++ {
				goesBack := t.spentIn(later, 0, city-1)
				t.atMost(reached.plus(1, goesBack).minus(broken), 1)
			}
		}
	}
}
