package localsearch

import "slices"

// A ruin takes strings of up to maxString visits out of up to maxRuinedTours tours. That is enough for visits to change
// days, and leaves most of a plan as it is.
const (
	maxString      = 10
	maxRuinedTours = 3
)

// ruin removes a string of visits from some tours, each around the visit that is nearest to one random venue.
func (a *annealer) ruin() {
	venues := a.trip.Venues
	if len(venues) == 0 {
		return
	}
	centre := venues[a.random.IntN(len(venues))].Site
	timeFrom := a.trip.FastestInto(centre)
	order := a.shuffled(len(a.tours))
	ruined := 1 + a.random.IntN(min(maxRuinedTours, len(a.tours)))
	for _, k := range order[:ruined] {
		t := a.tours[k]
		visits := len(t.moves) - 1
		if visits == 0 {
			continue
		}
		nearest := a.random.IntN(visits) // it stays if it ties
		for i := range visits {
			if timeFrom[t.moves[i].to] < timeFrom[t.moves[nearest].to] {
				nearest = i
			}
		}
		length := 1 + a.random.IntN(min(visits, maxString))
		first := nearest - a.random.IntN(length)
		first = min(max(0, first), visits-length)
		a.remove(t, first, first+length)
	}
}

// remove takes the visits from first up to end out of a tour, if a random way can join what is left. It leaves a check-in.
func (a *annealer) remove(t *tour, first, end int) {
	if slices.ContainsFunc(t.moves[first:end], func(m move) bool { return t.visits[m.visit].ChecksIn }) {
		return
	}
	ways := a.trip.Between(t.moves[first].from, t.moves[end].to)
	if ways.From == ways.To {
		return
	}
	moves := a.copyMoves(t)
	moves[end].way = ways.From + a.random.Int32N(ways.To-ways.From)
	a.replaceMoves(t, slices.Delete(moves, first, end))
}
