package compiled

import "github.com/planoracle/planoracle/model"

// nightsState is as much of the nights so far as can still matter. An anchor has a vertex for each state that it can
// be reached in. That builds the rules about nights into the network, so no bound has to relax them.
type nightsState struct {
	// inARow counts the nights at the anchor's lodging, up to its lower limit.
	inARow int
	// city is that of the last night, where the order of the cities is given.
	city   int
	byCity nightCounts
	// limits is that of the limits on nights and tickets, among the network's limitStates.
	limits int32
}

// nightCounts has a byte for each city. It is a string so that a state can be the key of a map.
type nightCounts string

func (n nightCounts) in(city int) int { return int(n[city]) }

func (n nightCounts) plusOne(city int) nightCounts {
	return n[:city] + nightCounts(rune(n[city]+1)) + n[city+1:]
}

// firstNights has those of a replan's kept steps. Where they are too many already, no more may come.
func (c *compiler) firstNights() nightsState {
	state := nightsState{byCity: nightCounts(make([]byte, len(c.task.Cities)))}
	if c.resumed == nil {
		return state
	}
	state.inARow = c.resumed.Stayed
	for _, city := range c.resumed.Nights {
		if c.task.CityOrder == model.GivenOrder {
			state.city = city
		}
		state.byCity, _ = c.countNight(state.byCity, city)
	}
	return state
}

// countNight adds a night in a city. It is not ok, and adds nothing, if the city is at its upper limit.
func (c *compiler) countNight(counts nightCounts, city int) (after nightCounts, ok bool) {
	if len(c.task.Cities) == 0 || c.task.Cities[city].Nights == nil {
		return counts, true
	}
	wanted, had := c.task.Cities[city].Nights, counts.in(city)
	switch {
	case wanted.Max != nil && had == *wanted.Max:
		return counts, false
	case wanted.Max == nil && had >= wanted.Min: // past its lower limit, a count matters only if it has an upper one
		return counts, true
	}
	return counts.plusOne(city), true
}

// nightsAfter applies the rules about nights to a move from one anchor to another, and reports whether they allow it.
func (c *compiler) nightsAfter(state nightsState, from *Anchor, toIndex int32) (after nightsState, ok bool) {
	t := c.trip
	to := &t.Anchors[toIndex]
	if from.Lodging != None && to.Lodging != from.Lodging {
		if state.inARow < t.Lodgings[from.Lodging].Stated.MinNights {
			return state, false
		}
		state.inARow = 0
	}
	if to.Lodging != None {
		state.inARow = min(state.inARow+1, t.Lodgings[to.Lodging].Stated.MinNights)
		if c.task.CityOrder == model.GivenOrder {
			if to.city < state.city {
				return state, false
			}
			state.city = to.city
		}
		state.byCity, ok = c.countNight(state.byCity, to.city)
		if !ok {
			return state, false
		}
	}
	owed := c.nightsOwed(state.byCity)
	if int(toIndex) == len(t.Anchors)-1 {
		return nightsState{}, owed == 0
	}
	nightsLeft := c.task.Days.Count - to.NextDay
	return state, owed <= nightsLeft
}

// nightsOwed is how many more the cities ask for.
func (c *compiler) nightsOwed(counts nightCounts) (owed int) {
	for city := range c.task.Cities {
		if wanted := c.task.Cities[city].Nights; wanted != nil {
			owed += max(0, wanted.Min-counts.in(city))
		}
	}
	return owed
}
