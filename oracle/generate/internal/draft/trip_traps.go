package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

func (r *trip) layClash() {
	t := r.task
	switch r.clashCause {
	case model.CauseStock:
		r.trapSeats()
	case model.CauseNoMatch:
		r.trapNoMatch()
	case model.CauseConnection, model.CauseRobustness:
		r.trapChange()
	case model.CauseOpeningHours:
		r.trapClosedDay()
	case model.CauseLimit:
		limit := model.Limit{ID: pick(r.dice, "on-board", "journeys"), Of: model.Services, Sum: "minutes"}
		r.bound = r.limitBound(limit, model.One)
	case model.CauseDeadline:
		lastMidnight := t.Days.Midnight(r.days)
		r.bound = deadlineBound(lastMidnight.Add(8*model.Hour), lastMidnight)
	default:
		r.bound = budgetBound()
	}
	r.drawOtherModes(r.out[1:])
	r.drawTimeZones()
}

var comforts = []string{"wifi", "quiet_coach", "bikes", "dining_car"}

// wishOnWayOut asks for a comfort that only some services have, and has the user willing to do without.
func (r *trip) wishOnWayOut(offering ...*model.Service) *model.Wish {
	field := pick(r.dice, comforts...)
	for _, s := range r.out {
		s.Attributes = model.Attributes{field: truthValue(slices.Contains(offering, s))}
	}
	wish := model.Wish{ID: field, Every: model.Services, Among: model.Where{"from_city": isText(r.homeCity)}, Where: model.Where{field: is(yes)}}
	r.task.Wishes = append(r.task.Wishes, wish)
	r.fix(model.Condition{Kind: model.OnWish, Owner: wish.ID})
	r.accepts = append(r.accepts, model.Concession{Condition: model.Condition{Kind: model.OnWishWhere, Owner: wish.ID, Part: field}.ID()})
	return &r.task.Wishes[len(r.task.Wishes)-1]
}

// wishOnWayHome asks for a comfort that the services of a doubt have, and some others.
func (r *trip) wishOnWayHome() {
	field := pick(r.dice, comforts...)
	if slices.ContainsFunc(r.task.Wishes, func(w model.Wish) bool { return w.ID == field }) {
		return
	}
	for k, s := range r.back {
		if s.Attributes == nil {
			s.Attributes = model.Attributes{}
		}
		s.Attributes[field] = truthValue(k < 2 || r.dice.chance(50))
	}
	wish := model.Wish{ID: field, Every: model.Services, Among: model.Where{"to_city": isText(r.homeCity)}, Where: model.Where{field: is(yes)}}
	r.task.Wishes = append(r.task.Wishes, wish)
	r.fix(model.Condition{Kind: model.OnWish, Owner: wish.ID})
}

// trapSeats has two services with the comfort. One has too few seats, and the other just enough.
func (r *trip) trapSeats() {
	people := r.task.Party.Size()
	keeper, full := r.out[0], r.out[1]
	r.wishOnWayOut(keeper, full)
	keeper.Seats = model.Known(people)
	full.Seats = model.Known(r.dice.below(people))
	r.clash = func(t *model.Task) { serviceIn(t, keeper.ID).Seats = model.Known(people - 1) }
}

// trapNoMatch has one service with the comfort, which just keeps to a fare.
func (r *trip) trapNoMatch() {
	keeper := r.out[0]
	wish := r.wishOnWayOut(keeper)
	fare := wholeOf(keeper.Fare)
	wish.Where["fare"] = model.Test{Lte: number(fare + r.dice.percentOf(fare, 0, r.mix.Tightness.SlackPercent))}
	tooLow := with(wish.Where, "fare", model.Test{Lte: number(fare - 1 - r.dice.percentOf(fare, 0, r.mix.Tightness.MissPercent))})
	r.accepts = append(r.accepts, model.Concession{Condition: model.Condition{Kind: model.OnWishWhere, Owner: wish.ID, Part: "fare"}.ID()})
	id := wish.ID
	r.clash = func(t *model.Task) { wishIn(t, id).Where = tooLow }
}

// trapChange has the comfort only on a train to a junction, from which another just connects.
func (r *trip) trapChange() {
	d, t := r.dice, r.task
	city := r.nextCity()
	junction := city + " Junction"
	t.Cities = append(t.Cities, model.City{ID: city, Places: []string{junction}})
	t.MinChange = minutes(r.mix.Tightness.MissMinutes + timeGrid*d.between(1, 3))

	feeder := r.out[0]
	r.wishOnWayOut(feeder)
	onward := r.newTrain(r.newLine(junction, feeder.To, 1, 0, 0))
	feeder.To = junction
	feeder.Fare /= 2
	onward.Fare /= 2
	onward.Before = 0
	due := feeder.Depart.Add(minutes(d.between(40, 80)))
	feeder.Arrive = model.ArrivesAt(due)
	tooEarly := due.Add(t.MinChange - r.miss())
	if r.clashCause == model.CauseRobustness {
		feeder.Arrive.Max = due.Add(minutes(r.mix.Tightness.MissMinutes + d.between(0, 10)))
		tooEarly = feeder.Arrive.Max.Add(t.MinChange - r.miss())
	}
	onward.Depart = new(feeder.Arrive.Max.Add(t.MinChange + r.slack()))
	onward.Arrive = model.ArrivesAt(onward.Depart.Add(minutes(d.between(40, 80))))
	r.others = append(r.others, onward)
	r.clash = func(t *model.Task) { serviceIn(t, onward.ID).Depart = &tooEarly }
}

// trapClosedDay has a sight that is wanted on the second day, and closed on another. Sprung, it is closed on that one.
func (r *trip) trapClosedDay() {
	const wanted = 2
	a := r.stays[0].sights[0]
	a.Days = []model.Day{model.DayNumber(wanted)}
	dateOf := func(day int) []model.Day {
		date, _ := r.task.Days.Date(day)
		return []model.Day{model.Day(strings.ToLower(date.Weekday().String()))}
	}
	a.Closed = dateOf(pick(r.dice, wanted+2, wanted+3, wanted+4))
	closed := dateOf(wanted)
	r.accepts = append(r.accepts, model.Concession{Condition: model.Condition{Kind: model.OnDays, Owner: a.ID}.ID()})
	r.clash = func(t *model.Task) { activityIn(t, a.ID).Closed = closed }
}

func (r *trip) layDoubt() {
	isOfSeats := r.doubtCause == model.CauseUnknownStock && r.dice.chance(50)
	switch {
	case isOfSeats:
		r.doubtSeats()
	case r.doubtCause == model.CauseUnknownPreference:
		r.doubtPreference()
	default:
		r.doubtLodging()
	}
	if !isOfSeats {
		for _, s := range r.back[2:] {
			r.hides = append(r.hides, func() { r.hideSeats(s) })
		}
	}
	if r.clash == nil || r.clashCause == model.CauseOpeningHours {
		r.hides = append(r.hides, func() { r.hideSeats(r.out[len(r.out)-1]) })
	}
}

// hideSeats hides those of the last class.
func (r *trip) hideSeats(s *model.Service) {
	seats, field := &s.Seats, "seats"
	if len(s.Classes) > 0 {
		class := &s.Classes[len(s.Classes)-1]
		seats, field = &class.Seats, "classes."+class.Name+".seats"
	}
	r.know((*seats).Value, "services", s.ID, field)
	*seats = unknown[int]()
}

func (r *trip) hideRooms(l *model.Lodging) {
	r.know(l.Rooms.Value, "lodging", l.ID, "rooms")
	l.Rooms = unknown[int]()
}

// doubtSeats has one train home with just enough seats, and one of which they are unknown. Sprung, the first lacks one.
func (r *trip) doubtSeats() {
	people := r.task.Party.Size()
	sure, doubtful := r.back[0], r.back[1]
	for _, s := range r.back[2:] {
		if len(s.Classes) == 0 {
			s.Seats = model.Known(r.dice.below(people))
		}
		for k := range s.Classes {
			s.Classes[k].Seats = model.Known(r.dice.below(people))
		}
	}
	sure.Seats = model.Known(people)
	r.hideSeats(doubtful)
	r.doubt = func(t *model.Task) { serviceIn(t, sure.ID).Seats = model.Known(people - 1) }
	for _, l := range r.stays[0].lodgings[2:] {
		r.hides = append(r.hides, func() { r.hideRooms(l) })
	}
}

var facilities = []string{"lift", "parking", "breakfast", "pets"}

// wishOnLodging asks for something that only the first two lodgings of the first city have.
func (r *trip) wishOnLodging() (field string) {
	s := r.stays[0]
	field = pick(r.dice, facilities...)
	for k, l := range s.lodgings {
		l.Attributes[field] = truthValue(k < 2)
		if k >= 2 {
			r.hides = append(r.hides, func() { r.hideRooms(l) })
		}
	}
	wish := model.Wish{ID: field, Every: model.Lodgings, Among: model.Where{"city": isText(s.city)}, Where: model.Where{field: is(yes)}}
	r.task.Wishes = append(r.task.Wishes, wish)
	r.fix(model.Condition{Kind: model.OnWish, Owner: field})
	r.fix(model.Condition{Kind: model.OnWishWhere, Owner: field, Part: field})
	return field
}

// doubtLodging has one that is sure to do, and one that may. Sprung, the first lacks a room.
func (r *trip) doubtLodging() {
	sure, doubtful := r.stays[0].lodgings[0], r.stays[0].lodgings[1]
	field := r.wishOnLodging()
	if r.doubtCause != model.CauseUnknownAttribute {
		r.hideRooms(doubtful)
	}
	if r.doubtCause != model.CauseUnknownStock {
		r.hideAttribute(doubtful.Attributes, "lodging", doubtful.ID, field)
	}
	rooms := r.task.Party.RoomsAt(sure)
	sure.Rooms = model.Known(rooms)
	r.doubt = func(t *model.Task) { lodgingIn(t, sure.ID).Rooms = model.Known(rooms - 1) }
}

// doubtPreference has a wish whose value is unknown, about the lodgings from some price on. Sprung, that is all of them.
func (r *trip) doubtPreference() {
	const field = "beds"
	var cheapest []*model.Lodging
	for _, s := range r.stays {
		for _, l := range s.lodgings {
			l.Attributes[field] = model.Text(pick(r.dice, "twin", "double"))
		}
		cheapest = append(cheapest, slices.MinFunc(s.lodgings, func(a, b *model.Lodging) int { return cmp.Compare(a.Price, b.Price) }))
	}
	beds := cheapest[0].Attributes[field]
	var dearest model.Money
	for _, l := range cheapest {
		l.Attributes[field] = beds
		l.Rooms = model.Known(r.task.Party.RoomsAt(l))
		l.Prices = nil
		l.MinNights = 0
		dearest = max(dearest, l.Price)
	}
	from := func(price model.Money) model.Where { return model.Where{"price": {Gte: price.Number().Value()}} }
	r.task.Wishes = append(r.task.Wishes, model.Wish{ID: field, Every: model.Lodgings, Among: from(dearest + whole(1)), Where: model.Where{field: is(unknownValue)}})
	r.know(beds, "wishes", field, "where."+field)
	r.doubt = func(t *model.Task) { wishIn(t, field).Among = from(dearest) }
}
