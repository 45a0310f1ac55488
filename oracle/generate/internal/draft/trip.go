package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

type tripProfile struct {
	Mix
	Sizes struct {
		Days            model.Range `json:"days" within:"2 14"`
		Trains          model.Range `json:"trains" within:"3 30"`
		Lodgings        model.Range `json:"lodgings" within:"3 30"`
		SpareActivities model.Range `json:"spare_activities" within:"1 50"`
		IdleUnknowns    model.Range `json:"idle_unknowns" within:"0 100"`
	} `json:"sizes"`
	Rules struct {
		FirmNeeds      int `json:"firm_needs"`
		FirmCommitment int `json:"firm_commitment"`
		Hopeful        int `json:"hopeful"`
		Budget         int `json:"budget"`
		Limits         int `json:"limits"`
		Soft           int `json:"soft"`
		OtherGoals     int `json:"other_goals"`
		TwoCities      int `json:"two_cities"`
		TimeZones      int `json:"time_zones"`
		Classes        int `json:"classes"`
		Coaches        int `json:"coaches"`
		Car            int `json:"car"`
		KeepLodging    int `json:"keep_lodging"`
		LodgingRules   int `json:"lodging_rules"`
		DaysDiffer     int `json:"days_differ"`
		MealRules      int `json:"meal_rules"`
		SightMinutes   int `json:"sight_minutes"`
		Wishes         int `json:"wishes"`
	} `json:"rules"`
	Places []ownPlace `json:"places"`
}

func (p *tripProfile) fault() *model.Error {
	return cmp.Or(sizesFault(p.Sizes), percentsFault("rules", p.Rules), placesFault(p.Places))
}

var cityNames = strings.Fields("Aldmouth Brackwater Carrowby Dunhollow Eastmere Fallowick Glenmarrow Highcombe Ivelstoke Kelderby Larkhaven Millbrent")

// trip is the sketch of one. It plants no plan: its days are roomy, and it is solved once to see that it has one.
// A clash is laid in the way out, and a doubt in the way home or the lodging, so that they never meet.
type trip struct {
	*sketch
	profile *tripProfile
	days    int
	// home is the station in homeCity. spareCities has names for more.
	homeCity, home string
	spareCities    []string
	stays          []*stay
	out, back      []*model.Service
	// others are the services between the stays, and those of a trap.
	others []*model.Service
	trains int
	// hides makes facts unknown that no plan needs.
	hides []func()
}

// stay is a city to be visited.
type stay struct {
	city             string
	town             *town
	station          string
	nights           int
	lodgings         []*model.Lodging
	sights, eateries []*model.Activity
}

// The fewest days for a sight that is closed on one of them, and for two cities.
const closedDayDays, twoCityDays = 3, 4

func (p *tripProfile) fill(s *sketch) bool {
	r := &trip{sketch: s, profile: p}
	r.setOut()
	r.drawStays()
	r.drawServices()
	r.drawDailyRules()
	r.layClash()
	r.asDoubt(r.layDoubt)
	r.drawWishes()
	r.drawLimits()
	r.drawCommitment()
	for _, hide := range some(s.dice, s.dice.within(p.Sizes.IdleUnknowns), r.hides) {
		hide()
	}
	r.assemble()
	return r.drawBudget()
}

func (r *trip) setOut() {
	d, t := r.dice, r.task
	r.days = d.within(r.profile.Sizes.Days)
	if r.clashCause == model.CauseOpeningHours {
		r.days = max(r.days, closedDayDays)
	}
	r.spareCities = shuffled(d, cityNames)
	r.homeCity = r.nextCity()
	r.home = r.homeCity + " Central"
	t.Party.People = new(d.between(2, 5))
	if *t.Party.People > 2 && d.chance(20) {
		t.Party.Rooms = new(*t.Party.People - 1)
	}
	firstDay := fmt.Sprintf("2030-%02d-%02d", d.between(4, 10), d.between(1, 28))
	t.Days = &model.Days{Count: r.days, First: firstDay, From: new(oClock(d.between(7, 8))), Until: new(oClock(d.between(22, 23)))}
	t.Start = model.Start{At: r.home}
	t.End = model.End{At: r.home}
	t.Cities = []model.City{{ID: r.homeCity, Places: []string{r.home}}}
	t.KeepLodging = d.chance(r.profile.Rules.KeepLodging)
	t.Objective = []model.Term{minimize(model.TermCost)}
	if d.chance(r.profile.Rules.OtherGoals) {
		t.Objective = append(t.Objective, minimize(pick(d, model.TermTravelMinutes, model.TermFinish, "minutes:"+train)))
	}
}

func (r *trip) nextCity() string {
	name := r.spareCities[0]
	r.spareCities = r.spareCities[1:]
	return name
}

func (r *trip) drawStays() {
	d, t := r.dice, r.task
	nights := []int{r.days - 1}
	if r.days >= twoCityDays && d.chance(r.profile.Rules.TwoCities) {
		first := d.between(2, r.days-2)
		nights = []int{first, r.days - 1 - first}
		t.CityOrder = pick(d, model.GivenOrder, "")
	}
	names, own := newNamer(d, r.profile.Places), r.profile.Places
	for _, count := range nights {
		s := &stay{city: r.nextCity(), town: newTown(d, own, names), nights: count}
		own = nil
		s.station = s.town.addPlace(station)
		r.drawLodgings(s)
		r.drawActivities(s)
		r.stays = append(r.stays, s)
		city := model.City{ID: s.city}
		if len(nights) > 1 {
			city.Nights = &model.Range{Min: count, Max: &count}
		}
		t.Cities = append(t.Cities, city)
	}
}

// drawLodgings has double rooms of two to four stars, which mostly cost more with each star.
func (r *trip) drawLodgings(s *stay) {
	d := r.dice
	hasRules := d.chance(r.profile.Rules.LodgingRules)
	for range d.within(r.profile.Sizes.Lodgings) {
		stars := d.between(2, 4)
		place := s.town.add(hotel, anyHours)
		l := &model.Lodging{ID: place.Name, Price: *place.Price, Capacity: new(2), Attributes: model.Attributes{"stars": number(stars)}}
		if !place.priceIsStated {
			l.Price = whole(40 + 15*stars + d.below(25))
		}
		l.Rooms = model.Known(r.task.Party.RoomsAt(l) + d.below(6))
		if len(s.lodgings) >= 2 {
			l.Rooms = r.nearly(r.task.Party.RoomsAt(l), l.Rooms)
		}
		switch rule := d.below(4); {
		case !hasRules:
		case rule == 0:
			l.CheckIn = &model.Window{Open: oClock(d.between(14, 16)), Close: oClock(d.between(20, 22))}
		case rule == 1:
			l.Prices = []model.DayPrice{{Days: []model.Day{"friday", "saturday"}, Price: new(l.Price + whole(5*d.between(2, 6)))}}
		case rule == 2 && len(s.lodgings) >= 2: // the first two may have to serve
			l.MinNights = 2
		}
		s.lodgings = append(s.lodgings, l)
	}
}

// drawActivities has a few more sights and meals than the days need. Each is at the place that its id names.
func (r *trip) drawActivities(s *stay) {
	d := r.dice
	spare := d.within(r.profile.Sizes.SpareActivities)
	daysDiffer := d.chance(r.profile.Rules.DaysDiffer)
	for k := range 2*s.nights + spare {
		a, theme, hoursAreStated := s.town.addActivity(sight, anyHours)
		a.At = ""
		a.Attributes = model.Attributes{"theme": model.Text(theme)}
		a.Optional = k > 0
		switch rule := d.below(5); {
		case !daysDiffer || !a.Optional:
		case rule == 0:
			a.Closed = []model.Day{pick[model.Day](d, "monday", "tuesday", "sunday")}
		case rule == 1 && !hoursAreStated:
			a.Hours = []model.DayHours{{Days: []model.Day{"saturday", "sunday"}, Windows: []model.Window{{Open: oClock(10), Close: oClock(14).Add(a.Minutes.Value)}}}}
		}
		s.sights = append(s.sights, a)
	}
	for range s.nights + 1 + spare {
		a, _, _ := s.town.addActivity(meal, anyHours)
		a.At = ""
		s.eateries = append(s.eateries, a)
	}
}

func (r *trip) drawDailyRules() {
	d, rules := r.dice, r.profile.Rules
	sights, meals := dailyRule(sight, 2, 13, 15), dailyRule(meal, 1, 18, 15)
	if d.chance(rules.SightMinutes) {
		sights.Minutes = minutes(15 * d.between(5, 7))
		sights.WithRides = d.chance(50)
	}
	switch rule := d.below(2); {
	case !d.chance(rules.MealRules):
	case rule == 0:
		meals.Max = new(2)
		meals.MinGap = minutes(30 * d.between(4, 8))
	default:
		meals.Hours = &model.Window{Open: oClock(11), Close: oClock(21)}
	}
	r.task.Daily = []model.DailyRule{sights, meals}
}

// dailyRule asks for some activities with a tag on each full day. A day of travel needs one, if the party arrives
// before the hour arriveBefore, or leaves no sooner than leaveFrom.
func dailyRule(tag string, onFullDay, arriveBefore, leaveFrom int) model.DailyRule {
	one := model.Quota{Min: 1}
	return model.DailyRule{
		ID:       tag + "s",
		Tag:      tag,
		Quota:    model.Quota{Min: onFullDay},
		Arriving: []model.QuotaCase{{Before: new(oClock(arriveBefore)), Quota: one}, {}},
		Leaving:  []model.QuotaCase{{Before: new(oClock(leaveFrom))}, {Quota: one}},
	}
}

func (r *trip) drawWishes() {
	d, t, rules := r.dice, r.task, r.profile.Rules
	first := r.stays[0]
	if d.chance(rules.Wishes) {
		theme := pick(d, first.sights[1:]...).Attributes["theme"]
		t.Wishes = append(t.Wishes, model.Wish{ID: theme.String(), Some: model.Activities, Min: new(1), Where: model.Where{"theme": is(theme)}})
	}
	for range 2 { // that bind little, so that the wish of a trap is one of several
		r.wishOnWayHome()
	}
	if d.chance(rules.Soft) {
		wish := model.Wish{ID: "comfort", Every: model.Lodgings, Where: model.Where{"stars": {Gte: number(d.between(3, 4))}}}
		t.Wishes = append(t.Wishes, wish)
		r.soften(model.Condition{Kind: model.OnWish, Owner: wish.ID})
	}
	for _, s := range r.stays {
		for _, a := range some(d, 2, s.sights[1:]) {
			r.hides = append(r.hides, func() { r.hideHours(a) })
		}
	}
}

func (r *trip) drawLimits() {
	d, t := r.dice, r.task
	if !d.chance(r.profile.Rules.Limits) {
		return
	}
	limit := model.Limit{ID: "rides", Of: model.Rides, Per: "day", Sum: "minutes", Max: new(count(10 * d.between(7, 10)))}
	if d.chance(50) {
		limit = model.Limit{ID: "outlay", Of: model.Activities, Per: "day", Sum: "cost", Max: new(count(5 * d.between(8, 12) * t.Party.Size()))}
	}
	t.Limits = append(t.Limits, limit)
}

func (r *trip) assemble() {
	d, t, rules := r.dice, r.task, r.profile.Rules
	t.Services = values(slices.Concat(r.out, r.others, r.back))
	slices.SortStableFunc(t.Services, func(a, b model.Service) int {
		return cmp.Or(slices.Compare(a.Days, b.Days), cmp.Compare(*a.Depart, *b.Depart))
	})
	t.Wishes = shuffled(d, t.Wishes)
	isFirm := d.chance(rules.FirmNeeds)
	for _, s := range r.stays {
		t.Lodging = append(t.Lodging, values(shuffled(d, s.lodgings))...)
		t.Activities = append(t.Activities, values(shuffled(d, slices.Concat(s.sights, s.eateries)))...)
		t.Matrices = append(t.Matrices, s.matrix())
	}
	t.Fixed = append(t.Fixed, string(model.OnMinutes))
	if isFirm {
		t.Fixed = append(t.Fixed, string(model.OnActivity), string(model.OnDaily), string(model.OnNights))
	}
	if d.chance(rules.FirmCommitment) {
		r.fix(model.Condition{Kind: model.OnCommitment})
	}
}

// drawBudget reports whether the trip has a plan, with the doubt and without.
func (r *trip) drawBudget() bool {
	if r.bound != nil {
		return true
	}
	budget := budgetBound()
	enough, hasPlan := r.enoughUnits(budget)
	if hasPlan && r.dice.chance(r.profile.Rules.Budget) {
		const forTheRepair = 110
		budget.set(r.task, *r.withRoom(count(enough*forTheRepair/100), count(10)))
	}
	return hasPlan
}

// longestTripWalk is in blocks. Beyond it there is a taxi.
const longestTripWalk = 14

// matrix has a free walk between places that are near, and otherwise a taxi.
func (s *stay) matrix() model.Matrix {
	places := shuffled(s.town.dice, s.town.places)
	m := model.Matrix{City: s.city, Places: places, BothWays: true, Capacity: new(taxiSeats)}
	for i, from := range places {
		lengths := make([]*model.Interval, i)
		fares := make([]*model.Money, i)
		for j, to := range places[:i] {
			blocks := s.town.blocksBetween(from, to)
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
