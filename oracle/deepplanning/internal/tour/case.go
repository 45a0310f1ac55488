package tour

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
)

// Case is a query with its tables, and the task that they make.
type Case struct {
	// Task is nil if Untranslated says why there is none. Of the methods, only Official and Parse may then be called.
	Task         *model.Task
	Untranslated error
	Remarks      []string
	// Others lists, for each wish that more meets than its stored answer, the names of those.
	Others map[string][]string
	// Disputes tell of the stored answers that the tables do not bear out.
	Disputes []string
	// Unsettled has the wishes that could not be worked out, and so are held to their stored answers.
	Unsettled []string
	// Unmapped has the places that the matrix lacks.
	Unmapped []string

	query      *Query
	tables     *tables
	home, away string
	offered    []*journey
	// stored has the wishes that the evaluator holds to fewer choices, but for those that are disputed.
	stored []model.Wish
	// places has the task's name for each of the tables'. It differs where two differ only in letter case.
	places, names map[string]string
	// placeIDs has the task's places at the destination, in order.
	placeIDs []string
	// positions has that of each of the tables' names, where any is known.
	positions map[string]spot
}

// The tags of the activities.
const (
	sight = "sight"
	meal  = "meal"
)

// Read reads a query's tables and translates it. The error is for what even the official evaluator could not do without.
func Read(query *Query, folder, id string) (*Case, error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	t, err := readTables(folder)
	if err != nil {
		return nil, err
	}
	c := &Case{query: query, tables: t, home: plainCity(query.Meta.Origin), places: map[string]string{}, names: map[string]string{}}
	if len(query.Meta.Destinations) > 0 {
		c.away = plainCity(query.Meta.Destinations[0])
	}
	// All the stations at home are one place, since a plan may begin at any.
	c.names[model.Fold(c.home)] = c.home
	for _, v := range slices.Concat(c.tables.hotels, c.tables.sights, c.tables.restaurants) {
		c.place(v.name)
	}
	c.Untranslated = cmp.Or(query.untranslatable(), t.refused)
	if c.Untranslated == nil {
		if err := c.translate(id); err != nil {
			c.Untranslated = &model.Error{File: folder, Cause: err.Error()}
		}
	}
	if c.Untranslated != nil {
		c.Task = nil
		c.Remarks = nil
	}
	return c, nil
}

func (c *Case) translate(id string) error {
	m := &c.query.Meta
	c.Task = &model.Task{Version: model.Version, ID: id, Kind: model.Travel, Objective: []model.Term{{Sense: model.Minimize, Name: model.TermCost}}}
	c.Task.Party = model.Party{People: &m.People, Rooms: &m.Rooms}
	c.Task.Days = &model.Days{Count: m.Days, First: m.Depart}
	c.Task.Start = model.Start{At: c.home}
	c.Task.End = model.End{At: c.home}
	c.Task.Cities = []model.City{{ID: c.home, Places: []string{c.home}}, {ID: c.away, Nights: &model.Range{Min: m.Days - 1}}}
	c.Task.Daily = promptRules()
	c.Task.Fixed = []string{"cities.*.nights", "daily.*", "daily.*.min_gap", "activities.*.minutes"}
	c.addServices()
	if len(c.places) > maxPlaces {
		return fmt.Errorf("the tables have %d places; the limit is %d", len(c.places), maxPlaces)
	}
	c.addVenues()
	if err := c.addRides(); err != nil {
		return err
	}
	c.addWishes()
	c.fitTurn()
	if err := c.Task.Validate(); err != nil {
		return fmt.Errorf("it gives no valid task: %w", err)
	}
	return nil
}

func (c *Case) remarkf(format string, args ...any) {
	c.Remarks = append(c.Remarks, fmt.Sprintf(format, args...))
}

// place gives a name of the destination its place in the matrix.
func (c *Case) place(name string) string {
	if _, has := c.places[name]; !has {
		id := name
		for n := 2; c.names[model.Fold(id)] != ""; n++ {
			id = fmt.Sprintf("%s (%d)", name, n)
		}
		c.places[name] = id
		c.names[model.Fold(id)] = name
		c.placeIDs = append(c.placeIDs, id)
	}
	return c.places[name]
}

// nameOf is the tables' name for a place.
func (c *Case) nameOf(place string) string { return c.names[model.Fold(place)] }

func (c *Case) addServices() {
	firstDay, _ := time.Parse(time.DateOnly, c.query.Meta.Depart)
	ids := map[string]bool{}
	for _, j := range c.tables.journeys() {
		from, to := j.first(), j.last()
		j.outbound = from.origin == c.home && from.destination == c.away
		day := 1 + int(from.departure.Truncate(24*time.Hour).Sub(firstDay)/(24*time.Hour))
		if inbound := from.origin == c.away && from.destination == c.home; (!j.outbound || day != 1) && (!inbound || day != c.query.Meta.Days) {
			continue
		}
		if from.price == nil || !to.arrival.After(from.departure) {
			c.remarkf("%s %s is left out: it has no price, or does not arrive after it departs", from.mode, from.number)
			continue
		}
		number := strings.Join(j.numbers(), "+")
		for j.id = fmt.Sprintf("%s, route %s", number, from.index); ids[j.id]; {
			j.id += "'"
		}
		ids[j.id] = true
		c.offered = append(c.offered, j)
		s := model.Service{ID: j.id, Number: number, Mode: from.mode, From: c.home, To: c.home, Days: []model.Day{model.DayNumber(day)}}
		s.Depart = new(j.clock(from.departure))
		s.Arrive = model.ArrivesAt(j.clock(to.arrival))
		s.Classes = []model.Class{{Name: cmp.Or(from.class, "any"), Fare: *from.price}}
		if j.seats() == 0 {
			s.Classes[0].Seats = model.Known(0)
		}
		s.Attributes = model.Attributes{"free_seats": (model.Number(j.seats()) * model.One).Value(), "changes": (model.Number(len(j.segments)-1) * model.One).Value()}
		if !j.outbound {
			s.From = c.place(from.from)
		} else {
			s.To = c.place(to.to)
			if to.mode == flight {
				s.After = 30 * model.Minute
			}
		}
		c.Task.Services = append(c.Task.Services, s)
	}
	c.checkServed(true, c.home, c.away, firstDay)
	c.checkServed(false, c.away, c.home, firstDay.AddDate(0, 0, c.query.Meta.Days-1))
}

// checkServed remarks on a direction that has no service on its day.
func (c *Case) checkServed(outbound bool, from, to string, day time.Time) {
	if !slices.ContainsFunc(c.offered, func(j *journey) bool { return j.outbound == outbound }) {
		c.remarkf("the timetables have no service from %q to %q on %s", from, to, day.Format(time.DateOnly))
	}
}

// fitTurn ends the days before 03:00 where a journey home leaves so early that the party must set out before then.
// It would otherwise take the last night, which must be spent at a hotel.
func (c *Case) fitTurn() {
	const usual = model.Time(3 * model.Hour)
	turn := usual
	for _, j := range c.offered {
		if j.outbound || j.barred {
			continue
		}
		for _, hotel := range c.Task.Lodging {
			r, _ := c.ride(hotel.ID, j.station())
			turn = min(turn, j.clock(j.first().departure).Add(-r.minutes))
		}
	}
	if turn < usual {
		c.Task.Days.Turn = new(max(0, turn))
	}
}

// clock counts a moment from the midnight before the journey's departure.
func (j *journey) clock(moment time.Time) model.Time {
	return model.Time(model.Duration(moment.Sub(j.first().departure.Truncate(24*time.Hour))/time.Minute) * model.Minute)
}

func (c *Case) price(v *venue) model.Money {
	if v.price == nil {
		c.remarkf("%q has no price, and counts as free", v.name)
		return 0
	}
	return *v.price
}

// activityID tells a restaurant from a sight of the same name.
func (c *Case) activityID(tag, name string) string {
	if tag == meal && first(c.tables.sights, name) != nil {
		return name + " (meal)"
	}
	return name
}

func (c *Case) addVenues() {
	for _, v := range distinct(c.tables.hotels) {
		c.Task.Lodging = append(c.Task.Lodging, model.Lodging{ID: v.name, At: c.place(v.name), Price: c.price(v)})
	}
	activity := func(tag string, v *venue) model.Activity {
		a := model.Activity{ID: c.activityID(tag, v.name), At: c.place(v.name), Tags: []string{tag}, Optional: true, Cost: c.price(v), Closed: v.closed}
		if v.hours != nil && v.hours.Open%midnight != v.hours.Close%midnight || v.hours != nil && v.hours.Open != 0 && v.hours.Open == v.hours.Close {
			a.Windows = model.Known([]model.Window{*v.hours})
		}
		if v.unreadDays != nil {
			c.remarkf("%q is closed on %q, which is no weekday, and is ignored", v.name, v.unreadDays)
		}
		return a
	}
	for _, v := range distinct(c.tables.sights) {
		a := activity(sight, v)
		if v.unreadable {
			a.Windows = &model.Fact[[]model.Window]{Unknown: true}
			c.remarkf("the hours of %q cannot be read, so no plan may rely on it", v.name)
		}
		if v.least == nil || v.most == nil || *v.most < *v.least {
			a.Minutes = &model.Fact[model.Duration]{Unknown: true}
			c.remarkf("%q has no sound length of visit, so no plan may rely on it", v.name)
		} else { // plans are written in whole minutes
			least := (inHours(*v.least) + model.Minute - 1) / model.Minute * model.Minute
			a.Minutes = model.Known(least)
			a.MaxMinutes = new(max(least, inHours(*v.most)/model.Minute*model.Minute))
		}
		c.Task.Activities = append(c.Task.Activities, a)
	}
	for _, v := range distinct(c.tables.restaurants) {
		a := activity(meal, v)
		a.Minutes = model.Known(model.Hour)
		a.MaxMinutes = new(2 * model.Hour)
		if a.Windows != nil {
			a.Windows = model.Known(c.diningHours(v))
		}
		if v.unreadable {
			c.remarkf("the hours of %q cannot be read, and it counts as always open", v.name)
		}
		c.Task.Activities = append(c.Task.Activities, a)
	}
}

// diningHours has those of each row for the same restaurant, since the tools show a row for each sight that it is near.
func (c *Case) diningHours(v *venue) []model.Window {
	hours := []model.Window{*v.hours}
	for _, row := range c.tables.restaurants {
		isSame := row.name == v.name && row.spot != nil && v.spot != nil && *row.spot == *v.spot
		if isSame && row.hours != nil && row.hours.Open != row.hours.Close && !slices.Contains(hours, *row.hours) {
			hours = append(hours, *row.hours)
		}
	}
	return hours
}

func inHours(n model.Number) model.Duration {
	return model.Duration(n) * (model.Hour / model.Duration(model.One))
}

func clockAt(hour, minute model.Duration) model.Time {
	return model.Time(hour*model.Hour + minute*model.Minute)
}

func before(hour, minute model.Duration, q model.Quota) model.QuotaCase {
	return model.QuotaCase{Before: new(clockAt(hour, minute)), Quota: q}
}

// promptRules are those for meals and for sights. The prompt's ranges meet at 15:00, which may be read as in either.
func promptRules() []model.DailyRule {
	one := model.Quota{Min: 1}
	two := model.Quota{Min: 2}
	atMostOne := model.Quota{Max: new(1)}
	free := model.Quota{}
	return []model.DailyRule{{
		ID: "meals", Tag: meal, Quota: two, MinGap: 2 * model.Hour,
		Arriving: []model.QuotaCase{before(10, 0, two), before(15, 0, one), before(15, 1, free), {Quota: atMostOne}},
		Leaving:  []model.QuotaCase{before(9, 0, model.Quota{Max: new(0)}), before(15, 0, atMostOne), before(15, 1, free), {Quota: one}},
	}, {
		ID: "sights", Tag: sight, Quota: model.Quota{Min: 2, Minutes: 4 * model.Hour}, WithRides: true,
		Arriving: []model.QuotaCase{before(12, 0, one), {Quota: free}},
		Leaving:  []model.QuotaCase{before(16, 1, free), {Quota: one}},
	}}
}
