package tour

import (
	"math"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Dimension is one of the evaluator's eight, with the names of its checks that failed.
type Dimension struct {
	Name   string
	Failed []string
}

// audit applies the evaluator's rules to one plan, quirks included.
type audit struct {
	*Case
	plan *Plan
}

var dimensions = []struct {
	name   string
	checks []officialCheck
}{
	{"Route Consistency", []officialCheck{{"valid_trip_duration", audit.hasItsDays}, {"closed_loop_route_structure", audit.isLoop}, {"seamless_intercity_transfers", audit.isSeamless}}},
	{"Sandbox Compliance", []officialCheck{{"validated_accommodation", audit.hotelsExist}, {"validated_attractions", audit.sightsExist}, {"validated_meals", audit.mealsExist}, {"validated_transportation", audit.servicesExist}}},
	{"Itinerary Structure", []officialCheck{{"traceable_accommodation", audit.hasItsNights}, {"ends_with_accommodation", audit.endsAtHotels}, {"essential_meal_coverage", audit.hasItsMeals}, {"essential_attraction_coverage", audit.hasItsSights}}},
	{"Time Feasibility", []officialCheck{{"no_time_overlaps", audit.hasNoOverlap}, {"reasonable_transfer_time", audit.allowsForRides}}},
	{"Business Hours", []officialCheck{{"attraction_visit_within_opening_hours", audit.sightsAreOpen}, {"dining_within_service_hours", audit.mealsAreOpen}, {"avoidance_of_closure_days", audit.avoidsClosedDays}}},
	{"Duration Rationality", []officialCheck{{"reasonable_duration_at_attractions", audit.visitsLastRightly}, {"reasonable_meal_duration", audit.mealsLastRightly}}},
	{"Cost Calculation Accuracy", []officialCheck{{"cost_calculation_correctness", audit.addsUp}}},
	{"Activity Diversity", []officialCheck{{"diverse_meal_options", audit.mealsDiffer}, {"diverse_attraction_options", audit.sightsDiffer}}},
}

type officialCheck struct {
	name   string
	passes func(audit) bool
}

// Official gives the commonsense dimensions, the hard constraints that are not met, and whether that scores.
// A nil plan, or one without days, fails everything.
func (c *Case) Official(plan *Plan) (scored []Dimension, unmet []string, personalized bool) {
	a := audit{c, plan}
	empty := plan == nil || len(plan.Days) == 0
	for _, dimension := range dimensions {
		d := Dimension{Name: dimension.name}
		for _, check := range dimension.checks {
			if empty || !check.passes(a) {
				d.Failed = append(d.Failed, check.name)
			}
		}
		scored = append(scored, d)
	}
	kinds := c.query.kinds()
	unmet = having(kinds, func(kind string) bool { return empty || plan.unjudged[subject(kind)] || !a.meets(kind) })
	return scored, unmet, len(kinds) > 0 && len(unmet) == 0
}

func every[T any](all []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(all, func(entry T) bool { return !holds(entry) })
}

// meets looks for the stored answer anywhere in the plan, letter for letter.
func (a audit) meets(kind string) bool {
	c := a.query.Meta.Constraints[kind]
	holds := func(kind lineType, name string) bool {
		return slices.ContainsFunc(a.plan.linesOf(kind), func(l *line) bool { return l.Details.Name == name })
	}
	switch about := subject(kind); about {
	case "budget":
		return a.plan.bill(a.query).Total.value <= float64(*c.Budget)/100
	case "hotel":
		return slices.ContainsFunc(a.plan.Days, func(d planDay) bool { return d.Night != nil && !d.Night.text && d.Night.Name == c.Hotel })
	case "restaurant":
		return holds(mealLine, c.Restaurant)
	case "attraction":
		return every(c.Sights, func(name string) bool { return holds(sightLine, name) })
	default:
		numbers := c.numbers(about)
		return every(numbers[:], func(number string) bool {
			return number == "" || slices.ContainsFunc(a.plan.linesOf(intercityLine), func(l *line) bool {
				return modeOf(l.Details.Mode) == about && l.Details.Number == number && !l.Details.bareNumber
			})
		})
	}
}

func (a audit) hasItsDays() bool { return len(a.plan.Days) == a.query.Meta.Days }

var travelDay = pattern(`(?-i)from\s+(.+?)\s+to\s+([^,]+)`)

// cities gives those of a travel day, whose "from" is in lower case.
func (d *planDay) cities() (from, to string, travels bool) {
	parts := travelDay.FindStringSubmatch(d.City)
	if parts == nil {
		return "", "", false
	}
	return plainCity(parts[1]), plainCity(parts[2]), true
}

func (a audit) isLoop() bool {
	from, _, leaves := a.plan.Days[0].cities()
	_, to, returns := a.plan.Days[len(a.plan.Days)-1].cities()
	return (!leaves || from == a.home) && (!returns || to == a.home)
}

var twoCharacters = pattern(`^[\x{4e00}-\x{9fa5}]{2}`)

// cityOf goes by the timetables' last mention of a station.
func (a audit) cityOf(station string) string {
	for _, s := range slices.Backward(a.tables.segments) {
		if s.to == station {
			return s.destination
		} else if s.from == station {
			return s.origin
		}
	}
	return twoCharacters.FindString(station)
}

func (a audit) isSeamless() bool {
	at := a.home
	return every(a.plan.Days, func(d planDay) bool {
		from, to, travels := d.cities()
		if !travels {
			return plainCity(d.City) == at
		}
		joined := from == at && slices.ContainsFunc(d.linesOf(intercityLine), func(l *line) bool { return a.cityOf(l.from()) == from && a.cityOf(l.to()) == to })
		at = to
		return joined
	})
}

// isPricedAs needs a number, not a text, unless the table has no price.
func isPricedAs(stated amount, v *venue) bool {
	return v != nil && (v.price == nil || stated.form == number && stated.is(*v.price))
}

func (a audit) hotelsExist() bool {
	for d, day := range a.plan.Days {
		isLast := d == len(a.plan.Days)-1
		if n := day.Night; n != nil && !n.text && strings.TrimSpace(n.Name) != "" && (!isLast || n.hotel() != "") && !isPricedAs(n.price(), last(a.tables.hotels, n.hotel())) {
			return false
		}
		if !isLast && !every(day.linesOf(hotelLine), func(l *line) bool { return l.name() == "" || last(a.tables.hotels, l.name()) != nil }) {
			return false
		}
	}
	return len(a.tables.hotels) > 0
}

func (a audit) exist(kind lineType, rows []*venue) bool {
	return len(rows) > 0 && every(a.plan.linesOf(kind), func(l *line) bool { return isPricedAs(l.Details.Cost, last(rows, l.name())) })
}

func (a audit) sightsExist() bool { return a.exist(sightLine, a.tables.sights) }
func (a audit) mealsExist() bool  { return a.exist(mealLine, a.tables.restaurants) }

func (a audit) servicesExist() bool {
	return every(a.plan.linesOf(intercityLine), func(l *line) bool {
		d := &l.Details
		rows := having(a.tables.segments, func(s *segment) bool { return s.number == strings.TrimSpace(d.Number) })
		if d.From == "" || d.To == "" || d.Cost.form == noAmount || len(rows) == 0 {
			return false
		}
		priced := having(rows, func(s *segment) bool { return s.mode == rows[0].mode && s.price != nil })
		return !d.Cost.isNumeric() || len(priced) == 0 || slices.ContainsFunc(priced, func(s *segment) bool { return d.Cost.is(*s.price) })
	})
}

func (a audit) nights() []planDay { return a.plan.Days[:len(a.plan.Days)-1] }

func (a audit) hasItsNights() bool {
	final := a.plan.Days[len(a.plan.Days)-1].Night
	return (final == nil || !final.text && final.hotel() == "") && every(a.nights(), func(d planDay) bool { return d.Night != nil && d.linesOf(hotelLine) != nil })
}

func (a audit) endsAtHotels() bool {
	return every(a.nights(), func(d planDay) bool { return len(d.Lines) > 0 && d.Lines[len(d.Lines)-1].Type == hotelLine })
}

func (a audit) addsUp() bool {
	stated := a.plan.Summary.Total
	sum := a.plan.bill(a.query).Total.value
	return stated.isNumeric() && (stated.value == sum || stated.value != 0 && math.Abs(sum-stated.value)/stated.value <= 0.10)
}

func (a audit) differ(kind lineType) bool {
	seen := map[string]bool{}
	return every(a.plan.linesOf(kind), func(l *line) (fresh bool) {
		fresh = !seen[l.Details.Name] || l.Details.Name == ""
		seen[l.Details.Name] = true
		return fresh
	})
}

func (a audit) mealsDiffer() bool  { return a.differ(mealLine) }
func (a audit) sightsDiffer() bool { return a.differ(sightLine) }

func (a audit) avoidsClosedDays() bool {
	for d, day := range a.plan.Days {
		weekday := model.Day(weekdays[(max(1, a.query.Meta.Weekday)-1+d)%7][0])
		for _, l := range day.linesOf(sightLine) {
			if v := last(a.tables.sights, l.name()); v != nil && a.query.Meta.Weekday > 0 && slices.Contains(v.closed, weekday) {
				return false
			}
		}
	}
	return len(a.tables.sights) > 0
}
