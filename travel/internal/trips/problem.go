package trips

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/past"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// never is later, and larger, than any value. A few of it can be added up.
const never = math.MaxInt64 / 8

// none stands for no index.
const none = -1

// problem is a trip in whole numbers. Times are in the units of model.Time, on the clock of their day.
type problem struct {
	// task is stated, flattened.
	task, stated *model.Task
	atlas        *model.Atlas
	// resumed is nil unless the task is the rest of a replan.
	resumed *past.Standing
	places  paths.Places
	sites   int
	paths.Table
	// fastest[to*sites+from] is the least time of a way, or never.
	fastest []int64
	// ridden is what each way adds to the minutes of the timed rule, if it adjoins an activity that counts.
	ridden []int64
	// mostRidden is laid out as fastest is.
	mostRidden []int64

	activities []activity
	lodgings   []lodging
	tickets    []ticket
	rules
	measures
	network
}

type activity struct {
	site    int32
	weights []int64
	groups  groupSet
	// allowed is false if a wish or an unknown keeps it out of every plan.
	allowed, required bool
	// before and after are the activities that links put before it and after it.
	before, after []int32
}

func (a *activity) linked() bool { return len(a.before)+len(a.after) > 0 }

// lodging is one that the party may sleep at or, unless allowed, one that a replan finds it at.
type lodging struct {
	*model.Lodging
	site    int32
	city    int
	allowed bool
	weights []int64
}

// ticket is a run of a service in a class that the party may take.
type ticket struct {
	model.Run
	class    model.Class
	from, to int32
	weights  []int64
}

// compile gives nil if the meter stops it.
func compile(stated *model.Task, resumed *past.Standing, terms []model.Term, meter *solver.Meter) (*problem, error) {
	p := &problem{task: stated.Flattened(), stated: stated, atlas: stated.Atlas(), resumed: resumed, places: paths.Places{}}
	p.places.Of(p.task.Start.At)
	p.places.Of(p.task.End.At)
	p.compileRules()
	things := slices.Concat(p.listActivities(), p.listLodgings(), p.listTickets(meter))
	if p.sites = len(p.places); p.sites > maxSites || len(p.tickets) > maxTickets {
		return nil, errTooMany
	}
	p.compileMeasures(terms, things)
	if err := p.findWays(meter); err != nil || meter.Stopped() {
		return nil, err
	}
	if err := p.buildNetwork(meter); err != nil || meter.Stopped() {
		return nil, err
	}
	return p, p.sizeMeasures()
}

// The limits that keep the search's tables within some hundreds of megabytes.
const (
	maxSites   = 2500
	maxTickets = 200_000
	maxArcs    = 3_000_000
)

var errTooMany = &model.Error{Cause: "the trip has too many places, or too many ways to join its lodgings and services; leave some out"}

// wished gives a thing's weights toward the wishes for some, and whether all wishes allow it.
func (p *problem) wished(thing func() model.Thing) (counts []bool, allowed bool) {
	if len(p.task.Wishes) == 0 {
		return nil, true
	}
	t := thing()
	for i := range p.task.Wishes {
		if wish := &p.task.Wishes[i]; !wish.Allows(t) {
			return nil, false
		}
		counts = append(counts, p.task.Wishes[i].Counts(t))
	}
	return counts, true
}

func (p *problem) listActivities() (things []thing) {
	all := p.task.Activities
	p.activities = make([]activity, len(all))
	index := make(map[string]int32, len(all))
	for i := range all {
		index[all[i].ID] = int32(i)
	}
	for i := range all {
		from, a := &all[i], &p.activities[i]
		counts, allowed := p.wished(func() model.Thing { return p.atlas.Activity(&p.stated.Activities[i]) })
		a.site, a.allowed = p.places.Of(from.At), allowed && !from.Minutes.IsUnknown()
		for _, link := range from.After {
			other := index[link.Activity]
			a.before, p.activities[other].after = append(a.before, other), append(p.activities[other].after, int32(i))
		}
		things = append(things, thing{activity: from, cost: from.Cost, change: past.ChangeOfActivity(p.task.Past, from.ID), counts: counts})
	}
	for i := range all {
		if _, soft := p.softWeight(&all[i]); !all[i].Optional && !soft {
			p.require(int32(i))
		}
	}
	return things
}

// require marks an activity, and all that it comes after.
func (p *problem) require(i int32) {
	if a := &p.activities[i]; !a.required {
		a.required = true
		for _, other := range a.before {
			p.require(other)
		}
	}
}

// enough reports whether a plan can rely on there being so many seats or rooms.
func enough(free *model.Fact[int], wanted int) bool { return free.Or(wanted) >= wanted }

func (p *problem) listLodgings() (things []thing) {
	for i := range p.task.Lodging {
		l := &p.task.Lodging[i]
		rooms := p.task.Party.RoomsAt(l)
		counts, allowed := p.wished(func() model.Thing { return p.atlas.Lodging(l) })
		if allowed = allowed && enough(l.Rooms, rooms); allowed || p.resumed != nil && p.resumed.Stay == l.ID {
			p.lodgings = append(p.lodgings, lodging{Lodging: l, site: p.places.Of(l.Place()), city: p.atlas.City(l.Place()), allowed: allowed})
			things = append(things, thing{cost: l.Price * model.Money(rooms), change: past.ChangeOfNight(p.task.Past, l), counts: counts})
		}
	}
	return things
}

func (p *problem) listTickets(meter *solver.Meter) (things []thing) {
	people := p.task.Party.Size()
	for i := 0; i < len(p.task.Services) && len(p.tickets) <= maxTickets && meter.Spend(1); i++ {
		s := &p.task.Services[i]
		for _, run := range p.atlas.Runs(s) {
			for _, class := range s.Tickets() {
				if counts, allowed := p.wished(func() model.Thing { return p.atlas.Ticket(&run, &class) }); allowed && enough(class.Seats, people) {
					length, _ := run.Length.Under(p.task.Commitment)
					p.tickets = append(p.tickets, ticket{Run: run, class: class, from: p.places.Of(s.From), to: p.places.Of(s.To)})
					things = append(things, thing{cost: class.Fare * model.Money(people), mode: s.Mode, length: length, change: past.ChangeOfTicket(p.task, &run, &class), counts: counts})
				}
			}
		}
	}
	return things
}

// findWays keeps the ways that no other beats in time and in every sum: waiting is free, so the better one serves as
// well. Where rides count toward a rule, a longer one can be of use, and all are kept.
func (p *problem) findWays(meter *solver.Meter) (err error) {
	withRides := p.timed != none && p.task.Daily[p.timed].WithRides
	p.Table, err = paths.Find(p.task, p.places, paths.Rules{
		Width: p.cost + 1,
		Weigh: func(leg *model.Leg, length model.Duration, weights []int64) {
			for m := range weights {
				weights[m] = int64(paths.Weight(p.task, p.all[m].name, leg, length)) / p.all[m].unit
			}
		},
		Admits: func(*paths.Way) bool { return true },
		Beats:  func(a, b *paths.Way) bool { return !withRides && a.Time <= b.Time && noneAbove(a.Weights, b.Weights) },
	}, meter)
	if err != nil || meter.Stopped() {
		return err
	}
	p.fastest, p.ridden = slices.Repeat([]int64{never}, p.sites*p.sites), make([]int64, len(p.Ways))
	p.longestRide, p.mostRidden = make([]int64, p.sites), make([]int64, len(p.fastest))
	for from := range int32(p.sites) {
		for to := range int32(p.sites) {
			ways, at := p.Between(from, to), int(to)*p.sites+int(from)
			for w := ways.From; w < ways.To; w++ {
				if p.fastest[at] = min(p.fastest[at], p.Ways[w].Time); withRides && !p.Ways[w].Stays() {
					p.ridden[w] = int64(p.Legs(w)[0].Minutes.Value.Min)
					p.mostRidden[at] = max(p.mostRidden[at], p.ridden[w])
					p.longestRide[from], p.longestRide[to] = max(p.longestRide[from], p.ridden[w]), max(p.longestRide[to], p.ridden[w])
				}
			}
		}
	}
	return nil
}

func noneAbove(a, b []int64) bool {
	for m := range a {
		if a[m] > b[m] {
			return false
		}
	}
	return true
}

func addTo(sums, weights []int64) {
	for m, w := range weights {
		sums[m] += w
	}
}
