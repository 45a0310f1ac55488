package packing

import "slices"

// measureVisits finds each activity's length and last end. One that no day offers has the length infinity.
func (p *Problem) measureVisits() {
	p.length = slices.Repeat([]int64{infinity}, len(p.trip.Activities))
	p.lastEnd = make([]int64, len(p.trip.Activities))
	for _, visits := range p.trip.VisitLists {
		for i := range visits {
			v := &visits[i]
			p.length[v.Activity] = min(p.length[v.Activity], v.MinLength)
			p.lastEnd[v.Activity] = max(p.lastEnd[v.Activity], v.LastStart+v.MinLength)
		}
	}
}

// findRides has the least time into each site from each, by Floyd and Warshall's method. The direct way need not be
// the fastest: a stint can also go by a stop or an optional activity, at the price of a stay there.
func (p *Problem) findRides(stays []int64) [][]int64 {
	rides := make([][]int64, p.trip.Sites)
	for to := range rides {
		rides[to] = slices.Clone(p.trip.FastestInto(int32(to)))
	}
	for by, stay := range stays {
		if stay == infinity {
			continue
		}
		for _, into := range rides {
			onward := stay + into[by]
			for from := range into {
				into[from] = min(into[from], rides[by][from]+onward)
			}
		}
		p.work.Add(len(rides) * len(rides))
	}
	return rides
}

// leastStays has, for each site, how long a stop or an optional activity there takes at least, or infinity.
func (p *Problem) leastStays() []int64 {
	trip := p.trip
	stays := slices.Repeat([]int64{infinity}, trip.Sites)
	for i := range trip.Venues {
		v := &trip.Venues[i]
		if !trip.Activities[v.Activity].Required {
			stays[v.Site] = min(stays[v.Site], p.length[v.Activity])
		}
	}
	for i := range trip.Subproblems {
		for _, stop := range trip.Stops(&trip.Subproblems[i]) {
			stays[stop.Site] = 0
		}
	}
	return stays
}

// fastestWay is none if there is no way.
func (p *Problem) fastestWay(from, to int32) int32 {
	ways := p.trip.Between(from, to)
	for way := ways.From; way < ways.To; way++ {
		if p.trip.Ways[way].Time == p.trip.Fastest(from, to) {
			return way
		}
	}
	return none
}
