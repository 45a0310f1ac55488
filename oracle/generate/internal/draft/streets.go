package draft

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// The modes of a day's legs.
const (
	walk = "walk"
	tram = "tram"
	taxi = "taxi"
)

const (
	// There is a taxi beyond longestTaxiless, and a tram in place of a walk beyond longestWalk.
	longestTaxiless = 14
	longestWalk     = 24
	tramFare        = 280 * model.Cent
)

// streets has a day's legs. Those between two places are drawn when they are first asked for.
type streets struct {
	*town
	hasTaxis bool
	// tramHours is nil while the trams run at any hour.
	tramHours *[]model.Window
	between   map[[2]string][]model.Leg
	// ferry is how often the ferries to the island go, and island is "" without one. No other leg leads there.
	island string
	ferry  model.Duration
}

func pairOf(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

func newLeg(from, to, mode string, length model.Interval, fare model.Money) model.Leg {
	return model.Leg{From: from, To: to, BothWays: true, Mode: mode, Minutes: model.Known(length), Cost: fare}
}

// legs is not empty.
func (s *streets) legs(from, to string) []model.Leg {
	if _, isDrawn := s.between[pairOf(from, to)]; !isDrawn {
		s.join(from, to, s.drawLegs(from, to)...)
	}
	return s.between[pairOf(from, to)]
}

// join gives two places these legs, and no others.
func (s *streets) join(from, to string, legs ...model.Leg) { s.between[pairOf(from, to)] = legs }

func (s *streets) drawLegs(from, to string) []model.Leg {
	d := s.dice
	blocks := s.blocksBetween(from, to)
	if from == s.island || to == s.island {
		return []model.Leg{s.ferryLeg(from, to, oClock(7).Add(minutes(timeGrid*d.below(6))))}
	}
	legs := []model.Leg{newLeg(from, to, walk, model.Exactly(minutes(walkingMinutes(blocks))), 0)}
	if blocks > longestWalk {
		length := d.between(14, 20) + blocks*3/10 // the walks and the wait, and then 20 km an hour
		legs[0] = newLeg(from, to, tram, model.Exactly(minutes(length)), tramFare)
		legs[0].Hours = s.tramHours
	}
	if s.hasTaxis && blocks > longestTaxiless {
		// A wait, and then 23 to 33 km an hour. Traffic can add about half.
		usual := 5 + d.percentOf(blocks, 18, 26)
		legs = append(legs, taxiLeg(from, to, blocks, usual-d.below(3), usual, usual+d.between(1, 2+usual/2)))
	}
	return legs
}

func taxiLeg(from, to string, blocks, least, usual, most int) model.Leg {
	return newLeg(from, to, taxi, model.Interval{Min: minutes(least), Nominal: new(minutes(usual)), Max: minutes(most)}, taxiFare(blocks))
}

// ferryLeg has its first departure at a time.
func (s *streets) ferryLeg(from, to string, first model.Time) model.Leg {
	leg := newLeg(from, to, "ferry", model.Exactly(minutes(timeGrid*s.dice.between(2, 5))), whole(s.dice.between(3, 6)))
	leg.Hours = &[]model.Window{{Open: first, Close: oClock(23)}}
	leg.Every = &s.ferry
	return leg
}

func byLongest(a, b model.Leg) int  { return cmp.Compare(a.Minutes.Value.Max, b.Minutes.Value.Max) }
func byShortest(a, b model.Leg) int { return cmp.Compare(a.Minutes.Value.Min, b.Minutes.Value.Min) }

// quickest is the leg that is sure to be the quickest.
func (s *streets) quickest(from, to string) model.Leg {
	return slices.MinFunc(s.legs(from, to), byLongest)
}

// leastMinutes is the least that any ride between two places takes, however well it goes.
func (s *streets) leastMinutes(from, to string) model.Duration {
	return slices.MinFunc(s.legs(from, to), byShortest).Minutes.Value.Min
}

// all draws the legs that are still lacking, but for a percent of the pairs of places.
func (s *streets) all(leftOut int) (legs []model.Leg) {
	for i, from := range s.places {
		for _, to := range s.places[:i] {
			_, isDrawn := s.between[pairOf(from, to)]
			mayLack := from == s.island || to == s.island || s.dice.chance(leftOut)
			if isDrawn || !mayLack {
				for _, leg := range s.legs(from, to) {
					leg.From, leg.To = from, to // not as the planted plan goes
					legs = append(legs, leg)
				}
			}
		}
	}
	return legs
}

// asMatrix moves the plain walks into a table.
func (s *streets) asMatrix(legs []model.Leg) (others []model.Leg, matrices []model.Matrix) {
	m := model.Matrix{Mode: walk, BothWays: true, Places: s.places}
	for i := range s.places {
		m.Minutes = append(m.Minutes, make([]*model.Interval, i))
	}
	for _, leg := range legs {
		if leg.Mode == walk {
			m.Minutes[slices.Index(s.places, leg.From)][slices.Index(s.places, leg.To)] = &leg.Minutes.Value
		} else {
			others = append(others, leg)
		}
	}
	if len(others) == len(legs) {
		return legs, nil
	}
	return others, []model.Matrix{m}
}
