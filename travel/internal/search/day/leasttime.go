package day

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// LeastTime bounds the time from one site or area to another, directly or through activities. Either may be Anywhere.
func (p *Problem) LeastTime(from, to int32) int64 {
	if from == Anywhere || to == Anywhere {
		return 0
	}
	return p.leastTime[int(from)*p.areas+int(to)]
}

func (p *Problem) findLeastTimes(meter *solver.Meter) {
	p.leastTime = make([]int64, 0, p.Sites*p.Sites)
	for from := range int32(p.Sites) {
		for to := range int32(p.Sites) {
			between := p.table.Between(from, to)
			least := int64(Never)
			for path := between.From; path < between.To; path++ {
				least = min(least, p.Path(path).Time)
			}
			p.leastTime = append(p.leastTime, least)
		}
	}
	if !p.Task.Transfers { // with transfers, the paths already pass through other sites
		p.shortenByDetours(meter)
	}
	p.addAreas()
}

// addAreas numbers them, and gives each the least times of its sites.
func (p *Problem) addAreas() {
	var spread []*Activity
	for i := range p.Activities {
		activity := &p.Activities[i]
		activity.Area = activity.Places[0].Site
		if len(activity.Places) > 1 {
			activity.Area = int32(p.Sites + len(spread))
			spread = append(spread, activity)
		}
	}
	p.areas = p.Sites + len(spread)
	if len(spread) == 0 {
		return
	}
	ofSites := p.leastTime
	p.leastTime = slices.Repeat([]int64{Never}, p.areas*p.areas)
	rowOf := func(area int32) []int64 { return p.leastTime[int(area)*p.areas:][:p.areas] }
	for from := range int32(p.Sites) {
		row := rowOf(from)
		copy(row, ofSites[int(from)*p.Sites:][:p.Sites])
		for _, to := range spread {
			for _, place := range to.Places {
				row[to.Area] = min(row[to.Area], row[place.Site])
			}
		}
	}
	for _, from := range spread {
		row := rowOf(from.Area)
		for _, place := range from.Places {
			for to, time := range rowOf(place.Site) {
				row[to] = min(row[to], time)
			}
		}
	}
}

// shortenByDetours is the method of Floyd and Warshall, where passing a site takes its shortest activity. Legs need
// not obey the triangle inequality, so such a detour can be faster than the direct leg.
func (p *Problem) shortenByDetours(meter *solver.Meter) {
	const entriesPerStep = 2000 // about a microsecond
	sites := p.Sites
	shortestStay := p.shortestStays()
	for via := range sites {
		if !meter.Spend(sites * sites / entriesPerStep) {
			return
		}
		onward := p.leastTime[via*sites:][:sites]
		for from := range sites {
			row := p.leastTime[from*sites:][:sites]
			leave := row[via] + shortestStay[via]
			if leave >= Never {
				continue
			}
			for to, time := range onward {
				row[to] = min(row[to], leave+time)
			}
		}
	}
}

// shortestStays has the length of the shortest activity at each site, or Never.
func (p *Problem) shortestStays() []int64 {
	stays := slices.Repeat([]int64{Never}, p.Sites)
	for i := range p.Activities {
		activity := &p.Activities[i]
		for _, place := range activity.Places {
			if place.Site != Anywhere {
				stays[place.Site] = min(stays[place.Site], activity.Duration)
			}
		}
	}
	return stays
}
