package spec

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// Attributes are what a task says of an activity, a leg, a lodging or a service, for wishes and limits to read.
type Attributes map[string]Value

// ThingKind is what a wish or a limit is about.
type ThingKind string

// The kinds of thing. Only a limit can be about rides.
const (
	Activities ThingKind = "activity"
	Lodgings   ThingKind = "lodging"
	Services   ThingKind = "service"
	Rides      ThingKind = "ride"
)

// Thing is something that a plan can hold, with its fields. An Atlas makes them, and so does a Product.
type Thing struct {
	// kind is empty for a unit of a product.
	kind       ThingKind
	attributes Attributes
	own        map[string]Value
	// Products and rides are many, so their own fields are read when they are asked for.
	product *Product
	ride    ride

	// minutes and cost are what a plan is charged for it.
	minutes       Duration
	cost          Money
	minutesAtBest bool
}

// ride is a leg in one direction.
type ride struct {
	leg            *Leg
	from, to, city string
}

// Thing is a unit of the product, as limits see it.
func (p *Product) Thing() Thing { return Thing{product: p} }

// ID is the thing's id. A ride has its leg's, if any.
func (t Thing) ID() string { return ThingField(t, "id").text }

// name tells a thing from the others of its kind.
func (t Thing) name() string {
	if leg := t.ride.leg; leg != nil {
		return leg.name()
	}
	return t.ID()
}

// Charged is the thing with other minutes and another cost than the task gives it.
func (t Thing) Charged(minutes Duration, cost Money) Thing {
	t.minutes = minutes
	t.cost = cost
	return t
}

// ThingField is one of a thing's own fields, or else an attribute.
func ThingField(t Thing, path string) Value {
	switch {
	case t.product != nil:
		return ProductField(t.product, path)
	case t.ride.leg != nil:
		return t.ride.field(path)
	}
	v, own := t.own[path]
	if !own {
		return lookUp(t.attributes, path)
	}
	v.clock = IsClockField(t.kind, path)
	return v
}

// field gives the longest minutes, so that no commitment changes which rides pass a test.
func (r *ride) field(path string) Value {
	switch path {
	case "id":
		return optionalText(r.leg.ID)
	case "mode":
		return optionalText(r.leg.Mode)
	case "from":
		return optionalText(r.from)
	case "to":
		return optionalText(r.to)
	case "city":
		return optionalText(r.city)
	case "cost":
		return (r.leg.Cost / Money(max(1, r.leg.fares))).Number().Value()
	case "minutes":
		if r.leg.minutesAtBest {
			return Value{kind: bestCaseValue}
		}
		return r.leg.Minutes.Or(Interval{}).Max.Number().Value()
	}
	return lookUp(OrZero(r.leg.Attributes), path)
}

func (w Where) holdsOfThing(t Thing, m matcher) bool {
	return w.holdsOf(func(path string) Value { return ThingField(t, path) }, m)
}

// OwnFields lists what a test can read of each kind of thing, beside its attributes.
var OwnFields = map[ThingKind][]string{
	Activities: {"id", "at", "city", "cost", "reward", "tags"},
	Lodgings:   {"id", "at", "city", "price"},
	Services:   {"id", "number", "mode", "from", "to", "from_city", "to_city", "day", "date", "weekday", "depart", "arrive", "minutes", "class", "fare"},
	Rides:      {"id", "mode", "from", "to", "city", "minutes", "cost"},
}

// IsClockField holds for the fields that are times of day.
func IsClockField(kind ThingKind, path string) bool {
	return kind == Services && slices.Contains([]string{"depart", "arrive"}, path)
}

// AsMinutes reads text such as 09:30 as a number of minutes, and leaves any other value as it is.
func AsMinutes(v Value) Value {
	var t Time
	if v.kind == TextValue && t.UnmarshalJSON([]byte(strconv.Quote(v.text))) == nil {
		return t.Number().Value()
	}
	return v
}

// Activity is an activity as wishes and limits see it. For one with several Places, give it one of AtEachPlace.
func (a *Atlas) Activity(activity *Activity) Thing {
	tags := make([]Value, len(activity.Tags))
	for i, tag := range activity.Tags {
		tags[i] = Scalar(TextValue, tag)
	}
	at := activity.At
	if a.trip.IsTrip() {
		at = cmp.Or(at, activity.ID)
	}
	statedCost := activity.Cost / Money(max(1, activity.fares))
	return Thing{
		kind: Activities, attributes: activity.Attributes,
		own: map[string]Value{
			"id": optionalText(activity.ID), "at": optionalText(at), "city": optionalText(CityAt(a, at).ID),
			"cost": statedCost.Number().Value(), "reward": activity.Reward.Value(), "tags": List(tags),
		},
		minutes: activity.Minutes.Or(0), minutesAtBest: activity.minutesAtBest,
		cost: activity.Cost * Money(a.party.Units(activity.Capacity)),
	}
}

// Ride is a leg that is taken from one of its ends, as limits see it.
func (a *Atlas) Ride(leg *Leg, from string) Thing {
	r := ride{leg: leg, from: from, to: leg.To}
	if from != leg.From {
		r.to = leg.From
	}
	if len(a.trip.Cities) > 0 {
		r.city = CityAt(a, from).ID
	}
	length, _ := leg.Minutes.Or(Interval{}).Under(a.commitment)
	return Thing{kind: Rides, ride: r, minutes: length, minutesAtBest: leg.minutesAtBest, cost: leg.Cost * Money(a.party.Units(leg.Capacity))}
}

// Lodging is a night at a lodging as wishes and limits see it. For one with Prices, give it that of Days.Night.
func (a *Atlas) Lodging(l *Lodging) Thing {
	return Thing{
		kind: Lodgings, attributes: l.Attributes,
		own: map[string]Value{
			"id": optionalText(l.ID), "at": optionalText(l.Place()), "city": optionalText(CityAt(a, l.Place()).ID), "price": l.Price.Number().Value(),
		},
		cost: l.Price * Money(a.party.RoomsAt(l)),
	}
}

// Ticket is a run in one class as wishes and limits see it. In a test, its arrival and its minutes are the latest.
func (a *Atlas) Ticket(r *Run, class *Class) Thing {
	if a.trip.Days == nil || r.Service == nil {
		return Thing{}
	}
	period := Time(a.trip.Days.Period())
	midnight := r.Departure / period * period
	var date, weekday Value
	if on, dated := a.trip.Days.Date(int(midnight/period) + 1); dated {
		date = Text(on.Format(time.DateOnly))
		weekday = Text(on.Weekday().String())
	}
	length, _ := r.Length.Under(a.commitment)
	return Thing{
		kind: Services, attributes: r.Attributes,
		own: map[string]Value{
			"id": optionalText(r.ID), "number": optionalText(cmp.Or(r.Number, r.ID)), "mode": optionalText(r.Mode),
			"from": optionalText(r.From), "to": optionalText(r.To),
			"from_city": optionalText(CityAt(a, r.From).ID), "to_city": optionalText(CityAt(a, r.To).ID),
			"day": (Number(midnight/period+1) * One).Value(), "date": date, "weekday": weekday,
			"depart": (r.Departure - midnight).Number().Value(), "arrive": (r.Arrival(Robust) - midnight).Number().Value(),
			"minutes": r.Length.Max.Number().Value(), "class": optionalText(class.Name), "fare": class.Fare.Number().Value(),
		},
		minutes: length, cost: class.Fare * Money(a.party.Units(r.Capacity)),
	}
}

// EachThing visits what a task's lists hold of a kind, with the list and the index of each: every place of an activity,
// both ways of a leg, each price of a lodging, and each class of a service. It leaves matrices out. A service's runs are
// told apart unless a field is named in which they are alike.
func EachThing(t *Task, kind ThingKind, field string, visit func(list string, index int, thing Thing)) {
	atlas := t.Atlas()
	switch kind {
	case Activities:
		for i := range t.Activities {
			for _, placed := range t.Activities[i].AtEachPlace() {
				visit("activities", i, atlas.Activity(&placed))
			}
		}
	case Rides:
		for i := range t.Legs {
			leg := &t.Legs[i]
			visit("legs", i, atlas.Ride(leg, leg.From))
			if leg.BothWays {
				visit("legs", i, atlas.Ride(leg, leg.To))
			}
		}
	case Lodgings:
		for i := range t.Lodging {
			visit("lodging", i, atlas.Lodging(&t.Lodging[i]))
			for day := 1; day < t.Days.Count && t.Lodging[i].Prices != nil; day++ {
				visit("lodging", i, atlas.Lodging(t.Days.Night(&t.Lodging[i], day)))
			}
		}
	case Services:
		for i := range t.Services {
			atlas.eachTicket(&t.Services[i], field, func(thing Thing) { visit("services", i, thing) })
		}
	case Products:
		for i := range t.Products {
			visit("products", i, Thing{product: &t.Products[i], attributes: t.Products[i].Attributes})
		}
	}
}

// fieldsOfARun differ between the runs of one service.
var fieldsOfARun = []string{"day", "date", "weekday", "depart", "arrive"}

func (a *Atlas) eachTicket(s *Service, field string, visit func(Thing)) {
	runs := a.Runs(s)
	if field != "" && !slices.Contains(fieldsOfARun, field) {
		runs = runs[:min(1, len(runs))]
	}
	for _, run := range runs {
		for _, class := range s.Tickets() {
			visit(a.Ticket(&run, &class))
		}
	}
}
