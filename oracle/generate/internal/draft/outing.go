package draft

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// outing is a day's planted plan, as far as it has come. Where it may go one of several ways, it counts the worst.
type outing struct {
	streets *streets
	party   model.Party
	// places are those at which it may be now.
	places []string
	now    model.Time
	// visited has each activity that it may hold.
	visited []*model.Activity
	spent   spending
}

// spending is what the limits of a day measure.
type spending struct {
	money                  model.Money
	ridden, walked, byTaxi model.Duration
	taxis                  int
}

func (a spending) plus(b spending) spending {
	return spending{money: a.money + b.money, walked: a.walked + b.walked, ridden: a.ridden + b.ridden, byTaxi: a.byTaxi + b.byTaxi, taxis: a.taxis + b.taxis}
}

func (a spending) worse(b spending) spending {
	return spending{money: max(a.money, b.money), walked: max(a.walked, b.walked), ridden: max(a.ridden, b.ridden), byTaxi: max(a.byTaxi, b.byTaxi), taxis: max(a.taxis, b.taxis)}
}

// legChoice picks one of the legs between two places.
type legChoice func(from, to string) model.Leg

func (o *outing) anyLeg(from, to string) model.Leg {
	return pick(o.streets.dice, o.streets.legs(from, to)...)
}

// ride says when the party would be at a place, and what the way takes.
func (o *outing) ride(to string, choose legChoice) (arrival model.Time, taken spending) {
	for _, from := range o.places {
		leg := choose(from, to)
		leaves := o.now
		if leg.Every != nil {
			first := (*leg.Hours)[0].Open
			leaves = first.Add(roundUp(max(0, o.now.Sub(first)), *leg.Every))
		}
		length := leg.Minutes.Value.Max
		arrival = max(arrival, leaves.Add(length))

		way := spending{money: leg.Cost * model.Money(o.party.Size()), ridden: length}
		switch leg.Mode {
		case walk:
			way.walked = length
		case taxi:
			way.taxis = 1
			way.byTaxi = length
			way.money = leg.Cost * model.Money(o.party.Units(new(taxiSeats)))
		}
		taken = taken.worse(way)
	}
	return arrival, taken
}

// startRule sets an activity's start from the party's arrival.
type startRule func(a *model.Activity, arrival model.Time) model.Time

// visit goes on to any one of some activities.
func (o *outing) visit(choose legChoice, startOf startRule, options ...*model.Activity) {
	var end model.Time
	var taken spending
	for _, a := range options {
		arrival, way := o.ride(a.At, choose)
		way.money += a.Cost * model.Money(o.party.Size())
		taken = taken.worse(way)
		end = max(end, startOf(a, arrival).Add(a.Minutes.Value))
	}
	o.visited = append(o.visited, options...)
	o.places = nil
	for _, a := range options {
		o.places = append(o.places, a.At)
	}
	o.now = end
	o.spent = o.spent.plus(taken)
}

// hoursOf takes an activity that has one window of its own.
func hoursOf(a *model.Activity) *model.Window { return &a.Windows.Value[0] }

// cover stretches an activity's hours to hold a visit.
func cover(a *model.Activity, start model.Time) {
	hours, quarter := hoursOf(a), clock(15)
	if start < hours.Open {
		hours.Open = roundDown(start, quarter)
	}
	if end := start.Add(a.Minutes.Value); end > hours.Close {
		hours.Close = roundUp(end, quarter)
	}
}

// isOpenSoon reports whether a visit that begins about now would need no other hours.
func (o *outing) isOpenSoon(a *model.Activity) bool {
	return hoursOf(a).Open <= o.now.Add(longestWait) && o.now.Add(longestWait+a.Minutes.Value) <= hoursOf(a).Close
}

func (o *outing) mayHold(a *model.Activity) bool { return slices.Contains(o.visited, a) }

// among has those of some activities that the plan may hold, and unvisited those that it does without.
func (o *outing) among(activities []*model.Activity) []*model.Activity {
	return keeping(activities, o.mayHold)
}

func (o *outing) unvisited(activities []*model.Activity) []*model.Activity {
	return slices.DeleteFunc(slices.Clone(activities), o.mayHold)
}

func overlap(a, b model.Window) model.Window {
	return model.Window{Open: max(a.Open, b.Open), Close: min(a.Close, b.Close)}
}

// lengthOf is negative for an overlap that is none.
func lengthOf(w model.Window) model.Duration { return w.Close.Sub(w.Open) }
