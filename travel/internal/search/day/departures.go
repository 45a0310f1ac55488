package day

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// maxDepartureWork bounds the required activities times the paths. Beyond it the rule would cost more than it saves.
const maxDepartureWork = 200_000

// tightenByDepartures adds the waiting that LeastTime leaves out, and reports whether any window changed. Without it, a
// missed connection shows only once every order of the other activities has been tried.
//
// An activity that cannot come before a required one comes after it, and so no sooner than the party can arrive from there.
func (w *Windows) tightenByDepartures(meter *solver.Meter) (changed bool) {
	p := w.problem
	work := p.Required.Count() * (len(p.Paths()) + p.Sites*p.Sites)
	if work > maxDepartureWork || !slices.ContainsFunc(p.Paths(), func(path Path) bool { return path.IsTimed() }) {
		return false
	}
	meter.Spend(work / pairsPerStep)
	stays := p.shortestStays()
	for i := range p.Required.All {
		first := &p.Activities[i]
		if first.Area == Anywhere || w.isEmpty(i) {
			continue
		}
		arrivals := p.earliestArrivals(first, w.Earliest[i]+first.Duration, stays)
		for j := range int32(len(p.Activities)) {
			later := &p.Activities[j]
			if j == i || later.Area == Anywhere || w.isEmpty(j) || w.CanPrecede(j, i) {
				continue
			}
			arrival := int64(Never)
			for _, place := range later.Places {
				arrival = min(arrival, arrivals[place.Site])
			}
			if arrival > w.Earliest[j] {
				w.Earliest[j] = later.Starts.First(arrival)
				changed = true
			}
		}
	}
	return changed
}

// earliestArrivals bounds, for each site, when the party can be there after an activity that ends at some time. It is
// Dijkstra's method, which holds as setting out later never arrives sooner. Passing a site takes its shortest activity.
func (p *Problem) earliestArrivals(from *Activity, end int64, stays []int64) []int64 {
	arrivals := slices.Repeat([]int64{Never}, p.Sites)
	// leaves has the earliest time to go on from each site that is not settled yet.
	leaves := slices.Clone(arrivals)
	for _, place := range from.Places {
		arrivals[place.Site] = end
		leaves[place.Site] = end
	}
	for ready := end; ready < Never; ready = slices.Min(leaves) {
		site := slices.Index(leaves, ready)
		leaves[site] = Never
		for to := range int32(p.Sites) {
			between := p.table.Between(int32(site), to)
			for path := between.From; path < between.To; path++ {
				if arrival := p.Path(path).Arrival(ready); arrival < arrivals[to] {
					arrivals[to] = arrival
					leaves[to] = min(Never, arrival+stays[to])
				}
			}
		}
	}
	return arrivals
}
