package tour

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/planoracle/planoracle/model"
)

// addWishes works each wish out from the tables. Where they give no choice at all, its terms are missing or spelled
// in another way, and the stored answer stands alone.
func (c *Case) addWishes() {
	m := &c.query.Meta
	c.Others = map[string][]string{}
	if m.Budget != nil && m.Budget.Budget != nil {
		c.Task.Budget.Max = m.Budget.Budget
		c.remarkf("its budget of %v stands outside hard_constraints: it holds here, and the official evaluator ignores it", *m.Budget.Budget)
	}
	for _, kind := range c.query.kinds() {
		wish := c.asInTables(kind, *m.Constraints[kind])
		switch about, what, _ := strings.Cut(kind, "_"); about {
		case "budget":
			c.Task.Budget.Max = wish.Budget
		case train, flight:
			for k, number := range wish.numbers(about) {
				if number != "" {
					c.wishJourney(kind, about, what, wish, number, k == 0)
				}
			}
		case "hotel":
			c.wishOneOf(kind, model.Wish{Every: model.Lodgings}, wish.Hotel, c.hotelsFor(what, wish), func(name string) string { return name })
		case "restaurant":
			c.wishOneOf(kind, model.Wish{Some: model.Activities}, wish.Restaurant, c.restaurantsFor(what, wish), func(name string) string { return c.activityID(meal, name) })
		default:
			c.wishSights(kind, what, wish)
		}
	}
}

// asInTables spells a wish's names as the tables do. The evaluator wants a stored name letter for letter, and also wants
// it to be in its table, so it passes no plan where the two differ.
func (c *Case) asInTables(kind string, wish constraint) *constraint {
	respell := func(rows []*venue, name string) string {
		row := c.venueNamed(rows, name)
		if row == nil {
			c.disputef("the stored %q of %s is not in its table", name, kind)
			return name
		}
		if row.name != name {
			c.disputef("the stored %q of %s is named %q in its table, and the evaluator asks for both", name, kind, row.name)
		}
		return row.name
	}
	switch subject(kind) {
	case "hotel":
		wish.Hotel = respell(c.tables.hotels, wish.Hotel)
	case "restaurant":
		wish.Restaurant = respell(c.tables.restaurants, wish.Restaurant)
	case "attraction":
		wish.Sights = slices.Clone(wish.Sights)
		for k, name := range wish.Sights {
			wish.Sights[k] = respell(c.tables.sights, name)
		}
	}
	return &wish
}

func oneOf(ids ...string) model.Test {
	test := model.Test{AnyOf: []model.Value{}}
	for _, id := range ids {
		test.AnyOf = append(test.AnyOf, model.Text(id))
	}
	return test
}

func (c *Case) useStored(kind string, names ...string) {
	c.Unsettled = append(c.Unsettled, kind)
	c.remarkf("%s cannot be worked out from the query and the tables, so only the stored %q meets it", kind, names)
}

// dispute notes a stored answer that the tables do not bear out.
func (c *Case) dispute(kind string, stored, found []string) {
	c.disputef("by the tables, %s is met by %q, and not by the stored %q", kind, found, stored)
}

func (c *Case) disputef(format string, args ...any) {
	c.Disputes = append(c.Disputes, fmt.Sprintf(format, args...))
	c.remarkf("%s", c.Disputes[len(c.Disputes)-1])
}

// add gives the task a wish for some things, and keeps one for the stored ones if they are only some of those.
func (c *Case) add(id string, wish model.Wish, choices, stored []string) {
	wish.ID = id
	wish.Where = model.Where{"id": oneOf(choices...)}
	c.Task.Wishes = append(c.Task.Wishes, wish)
	hasOthers := slices.ContainsFunc(choices, func(id string) bool { return !slices.Contains(stored, id) })
	if !hasOthers || len(stored) == 0 || !slices.Contains(choices, stored[0]) {
		return
	}
	wish.ID = id + " as stored"
	wish.Where = model.Where{"id": oneOf(stored...)}
	if wish.Min != nil {
		wish.Min = new(len(stored))
	}
	c.stored = append(c.stored, wish)
}

func (c *Case) noteOthers(id string, choices []string, stored ...string) {
	if others := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(choices))), func(name string) bool { return slices.Contains(stored, name) }); len(others) > 0 {
		c.Others[id] = others
	}
}

func (c *Case) wishOneOf(kind string, wish model.Wish, stored string, found []*venue, id func(string) string) {
	names := namesOf(found)
	if names == nil {
		c.useStored(kind, stored)
		names = []string{stored}
	} else if !slices.Contains(names, stored) {
		c.dispute(kind, []string{stored}, names)
	}
	c.noteOthers(kind, names, stored)
	for k := range names {
		names[k] = id(names[k])
	}
	c.add(kind, wish, names, []string{id(stored)})
}

func namesOf(venues []*venue) (names []string) {
	for _, v := range distinct(venues) {
		names = append(names, v.name)
	}
	return names
}

func having[T any](all []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(entry T) bool { return !holds(entry) })
}

// best gives all that tie for the least measure.
func best[T any](all []T, measure func(T) float64) []T {
	least := math.Inf(1)
	for _, entry := range all {
		least = min(least, measure(entry))
	}
	return having(all, func(entry T) bool { return measure(entry) == least && !math.IsInf(least, 1) })
}

func orWorst[T ~int64](value *T, sign float64) float64 {
	if value == nil {
		return math.Inf(1)
	}
	return sign * float64(*value)
}

func byPrice(v *venue) float64  { return orWorst(v.price, 1) }
func byRating(v *venue) float64 { return orWorst(v.rating, -1) }

// sameKind keeps those of the stored one's brand, cuisine or type, which the English queries give only in free words.
func sameKind(all []*venue, stored *venue) []*venue {
	return having(all, func(v *venue) bool {
		return stored != nil && stored.kind != "" && looseName(v.kind) == looseName(stored.kind)
	})
}

// sameCuisine keeps those that list the wanted cuisine, or the stored one's. A row lists its cuisines from the widest to
// the narrowest, as in "Foreign Restaurant;Western Restaurant".
func sameCuisine(all []*venue, stored *venue, wanted string) []*venue {
	cuisines := func(v *venue) []string {
		return strings.FieldsFunc(v.kind, func(c rune) bool { return c == ';' || c == '|' })
	}
	lists := func(v *venue, cuisine string) bool {
		return slices.ContainsFunc(cuisines(v), func(listed string) bool { return looseName(listed) == looseName(cuisine) })
	}
	if stored != nil && !lists(stored, wanted) && len(cuisines(stored)) > 0 {
		listed := cuisines(stored)
		wanted = listed[len(listed)-1]
	}
	return having(all, func(v *venue) bool { return lists(v, wanted) })
}

func (v *venue) offers(names ...string) bool {
	return slices.ContainsFunc(v.features, func(feature string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return name != "" && looseName(name) == looseName(feature)
		})
	})
}

func (c *Case) hotelsFor(what string, w *constraint) []*venue {
	all := distinct(c.tables.hotels)
	starred := having(all, func(v *venue) bool { return w.Stars != nil && v.stars != nil && *v.stars == *w.Stars })
	switch what {
	case "cheapest_brand":
		return best(sameKind(all, first(all, w.Hotel)), byPrice)
	case "brand_highest_rated":
		return best(sameKind(all, first(all, w.Hotel)), byRating)
	case "cheapest_star":
		return best(starred, byPrice)
	case "star_highest_rated":
		return best(starred, byRating)
	case "highest_rated":
		return best(all, byRating)
	case "newest_decoration":
		return having(all, func(v *venue) bool { return w.Year != nil && v.year != nil && *v.year >= *w.Year })
	case "price_range":
		return having(all, func(v *venue) bool {
			return w.Cheapest != nil && w.Dearest != nil && v.price != nil && *w.Cheapest <= *v.price && *v.price <= *w.Dearest
		})
	case "star_service_required":
		return having(starred, func(v *venue) bool { return v.offers(w.Service, w.ServiceCN) })
	}
	return nil
}

func (c *Case) restaurantsFor(what string, w *constraint) []*venue {
	landmark := c.venueNamed(c.tables.sights, w.Near)
	near := having(c.tables.restaurants, func(v *venue) bool { return v.near != "" && looseName(v.near) == looseName(w.Near) })
	switch what {
	case "must_eat_named":
		return []*venue{{name: w.Restaurant}}
	case "highest_rated":
		return best(near, byRating)
	case "cheapest_nearby_attraction":
		return best(near, byPrice)
	case "closest_to_attraction":
		byRoad := func(v *venue) float64 {
			if landmark == nil {
				return math.Inf(1)
			}
			if r, has := c.ride(landmark.name, v.name); has && r.meters > 0 {
				return r.meters
			}
			return math.Inf(1)
		}
		return append(best(near, func(v *venue) float64 { return distance(v, landmark) }), best(near, byRoad)...)
	case "specific_cuisine_nearby":
		return sameCuisine(near, first(near, w.Restaurant), w.Cuisine)
	case "specific_tag_nearby":
		near = having(near, func(v *venue) bool { return v.offers(w.tag(), w.TagCN) })
		if bestRated.MatchString(w.Context) {
			return best(near, byRating)
		}
		return near
	}
	return nil
}

// distance is in whole metres, as the crow flies. Within a city the earth is flat enough.
func distance(a, b *venue) float64 {
	if b == nil || a.spot == nil || b.spot == nil {
		return math.Inf(1)
	}
	const metresADegree = 111_195
	return math.Round(metresADegree * math.Hypot(a.spot[0]-b.spot[0], (a.spot[1]-b.spot[1])*math.Cos(b.spot[0]*math.Pi/180)))
}

// sightsFor gives the sights that must all be seen, and those that tie for the places left.
func (c *Case) sightsFor(what string, w *constraint) (sure, tied []*venue) {
	all := distinct(c.tables.sights)
	ofType := sameKind(all, first(all, w.Sights[0]))
	switch what {
	case "must_visit_named":
		for _, name := range w.Sights {
			sure = append(sure, &venue{name: name})
		}
	case "all_of_type":
		sure = ofType
	case "all_free_attractions":
		sure = having(all, func(v *venue) bool { return byPrice(v) == 0 })
	case "type_highest_rated":
		tied = best(ofType, byRating)
	case "top_rated_must_visit":
		slices.SortStableFunc(all, func(a, b *venue) int { return cmp.Compare(byRating(a), byRating(b)) })
		if len(all) >= len(w.Sights) {
			lowest := byRating(all[len(w.Sights)-1])
			sure = having(all, func(v *venue) bool { return byRating(v) < lowest })
			tied = having(all, func(v *venue) bool { return byRating(v) == lowest })
		}
	}
	return sure, tied
}

func (c *Case) wishSights(kind, what string, w *constraint) {
	stored := slices.Compact(slices.Sorted(slices.Values(w.Sights)))
	sureOnes, tiedOnes := c.sightsFor(what, w)
	sure := namesOf(sureOnes)
	tied := namesOf(tiedOnes)
	storedTied := having(stored, func(name string) bool { return slices.Contains(tied, name) })
	storedSure := having(stored, func(name string) bool { return slices.Contains(sure, name) })
	switch {
	case sure == nil && tied == nil:
		c.useStored(kind, stored...)
		sure = stored
	case len(storedSure) < len(sure) || len(storedSure)+len(storedTied) < len(stored):
		c.dispute(kind, stored, slices.Concat(sure, tied))
		storedTied = tied[:max(0, min(len(tied), len(stored)-len(sure)))]
	}
	if len(sure) > 0 {
		c.add(kind, model.Wish{Some: model.Activities, Min: new(len(sure))}, sure, sure)
		kind += "_tied"
	}
	if len(storedTied) > 0 {
		c.add(kind, model.Wish{Some: model.Activities, Min: new(len(storedTied))}, tied, storedTied)
		c.noteOthers(kind, tied, storedTied...)
	}
}

func (c *Case) wishJourney(kind, mode, what string, w *constraint, number string, outbound bool) {
	all := having(c.offered, func(j *journey) bool { return j.outbound == outbound && j.first().mode == mode })
	isStored := func(j *journey) bool { return slices.Contains(j.numbers(), number) }
	stored := having(all, isStored)
	found := c.journeysFor(what, w, all, stored)
	if len(stored) == 0 {
		c.disputef("the stored %q of %s %s", number, kind, c.absence(number))
	} else if len(found) == 0 {
		c.useStored(kind, number)
		found = stored
	}
	for _, j := range c.offered {
		if j.outbound == outbound && !slices.Contains(found, j) {
			j.barred = true
		}
	}
	id, from := kind+"_outbound", c.home
	if !outbound {
		id = kind + "_inbound"
		from = c.away
	}
	var ids, storedIDs, numbers []string
	for _, j := range found {
		ids = append(ids, j.id)
		if isStored(j) {
			storedIDs = append(storedIDs, j.id)
		} else {
			numbers = append(numbers, strings.Join(j.numbers(), "+"))
		}
	}
	if storedIDs == nil && len(stored) > 0 {
		c.dispute(kind, []string{number}, numbers)
	}
	c.add(id, model.Wish{Every: model.Services, Among: model.Where{"from_city": oneOf(from)}}, ids, storedIDs)
	c.noteOthers(id, numbers)
}

// absence says why no journey of the trip has a number.
func (c *Case) absence(number string) string {
	for _, s := range c.tables.segments {
		if s.number == number {
			return fmt.Sprintf("does not serve this trip: the timetables have it from %q to %q on %s", s.origin, s.destination, s.departure.Format(time.DateOnly))
		}
	}
	return "is in no timetable"
}

func (c *Case) journeysFor(what string, w *constraint, all, stored []*journey) []*journey {
	direct := having(all, (*journey).isDirect)
	// The stored service's type, airline or maker is the wanted one.
	like := func(field func(*segment) string) []*journey {
		return having(direct, func(j *journey) bool {
			return field(j.first()) != "" && slices.ContainsFunc(stored, func(s *journey) bool {
				return s.isDirect() && looseName(field(s.first())) == looseName(field(j.first()))
			})
		})
	}
	operator := func(s *segment) string { return s.operator }
	fare := func(j *journey) float64 { return float64(*j.first().price) }
	departure := func(j *journey) float64 { return float64(j.clock(j.first().departure)) }
	arrival := func(j *journey) float64 { return float64(j.clock(j.last().arrival)) }
	within := func(at func(*journey) float64) []*journey {
		hours, ok := w.hours()
		return having(all, func(j *journey) bool { return ok && float64(hours.Open) <= at(j) && at(j) <= float64(hours.Close) })
	}
	switch what {
	case "seat_status":
		return having(all, func(j *journey) bool { return j.seats() >= c.query.Meta.People })
	case "seat_class":
		class := model.Fold(w.class())
		return having(all, func(j *journey) bool {
			return class != "" && !slices.ContainsFunc(j.segments, func(s *segment) bool { return !strings.Contains(model.Fold(s.class), class) })
		})
	case "cheapest_direct":
		return best(direct, fare)
	case "cheapest_train_type", "cheapest_airline_direct":
		return best(like(operator), fare)
	case "cheapest_manufacturer_direct":
		return best(like(func(s *segment) string { return s.maker }), fare)
	case "earliest_departure_direct":
		if byArrival.MatchString(w.Context) { // the words count, and not the kind
			return best(direct, arrival)
		}
		return best(direct, departure)
	case "earliest_airline_direct":
		return best(like(operator), departure)
	case "latest_arrival_direct":
		lastIn := best(direct, func(j *journey) float64 { return -arrival(j) })
		lastOut := best(direct, func(j *journey) float64 { return -departure(j) })
		// "The latest train" may be the last to leave, and the stored answer shows if that is meant.
		isStored := func(j *journey) bool { return slices.Contains(stored, j) }
		if !byArrival.MatchString(w.Context) && !slices.ContainsFunc(lastIn, isStored) && slices.ContainsFunc(lastOut, isStored) {
			return slices.Concat(lastIn, lastOut)
		}
		return lastIn
	case "shortest_duration_direct":
		return best(direct, func(j *journey) float64 { return arrival(j) - departure(j) })
	case "departure_time_range":
		return within(departure)
	case "arrival_time_range":
		return within(arrival)
	}
	return nil
}
