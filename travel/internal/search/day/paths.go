package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

type (
	// Path is the legs from one site to another. Its Time includes the problem's Padding, and Unpadded does not.
	Path = paths.Path
	// PathRange is the indices of some paths, from From up to but without To.
	PathRange = paths.Span
)

// Paths lists every path that no other between the same sites dominates.
func (p *Problem) Paths() []Path { return p.table.Paths }

// Path gives the path of an index.
func (p *Problem) Path(index int32) *Path { return &p.table.Paths[index] }

// Legs lists a path's legs in order.
func (p *Problem) Legs(path int32) []*model.Leg { return p.table.Legs(path) }

// PathsBetween lists the paths from a site to another, which may be Anywhere.
func (p *Problem) PathsBetween(from, to int32) PathRange {
	if to == Anywhere {
		to = from
	}
	return p.table.Between(from, to)
}

// PathsToEnd lists the paths that end a plan after a site. Without end.at there is only staying.
func (p *Problem) PathsToEnd(from int32) PathRange {
	if p.End == Anywhere {
		return PathRange{From: paths.Staying, To: paths.Staying + 1}
	}
	return p.table.Between(from, p.End)
}

// Release hands the storage of the paths on. Neither the problem nor a route of it may be used again.
func (p *Problem) Release() { p.table.Release() }

// WithAllPaths is for listing every optimal plan, which may take dominated paths too. It gives a copy of the problem,
// and the maker of those paths, which lends each to the copy's table for a while.
//
// The copy's deadline is the task's own, as the one that Compile works out holds only for undominated paths.
func (p *Problem) WithAllPaths(meter *solver.Meter) (*Problem, *paths.Lister) {
	wider := *p
	wider.Deadline = endBy(p.Task, maxTime)
	return &wider, paths.NewLister(&wider.table, p.Task, p.places, wider.pathRules(), meter)
}

func (p *Problem) pathRules() paths.Rules {
	return paths.Rules{Padding: p.Padding, Width: len(p.Measures), Weigh: p.weighLeg, Admits: p.pathFits, Dominates: p.pathDominates}
}

func (p *Problem) weighLeg(leg *model.Leg, _ string, length model.Duration, weights []int64) bool {
	for m := range p.Measures {
		measure := &p.Measures[m]
		if measure.definition.CountsLegs() {
			weights[m] = measure.weight(measure.definition.OfLeg(p.Task, leg, length))
		}
	}
	return true
}

// pathFits holds unless the path alone passes the deadline, or a limit that nothing can make up for.
func (p *Problem) pathFits(path *Path) bool {
	for m := range p.Measures {
		measure := &p.Measures[m]
		if measure.Monotone && path.Weights[m] > measure.Limit {
			return false
		}
	}
	return path.Time <= p.Deadline-p.StartTime
}

// pathDominates reports whether a is as fast as b, with sums as good. Whatever a plan can do after b, it can then do
// after a, by waiting.
func (p *Problem) pathDominates(a, b *Path) bool {
	if p.MaximizesFinish && a.Stays() {
		return false // a last ride can be put off, and staying cannot
	}
	return a.Time <= b.Time && a.Unpadded <= b.Unpadded && p.SumsDominate(a.Weights, b.Weights)
}

// LeastTime bounds the time from one site to another, directly or through activities. Either may be Anywhere.
func (p *Problem) LeastTime(from, to int32) int64 {
	if from == Anywhere || to == Anywhere {
		return 0
	}
	return p.leastTime[int(from)*p.Sites+int(to)]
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
}

// shortenByDetours is the method of Floyd and Warshall, where passing a site takes its shortest activity. Legs need
// not obey the triangle inequality, so such a detour can be faster than the direct leg.
func (p *Problem) shortenByDetours(meter *solver.Meter) {
	const entriesPerStep = 2000 // about a microsecond
	sites := p.Sites
	shortestStay := slices.Repeat([]int64{Never}, sites)
	for i := range p.Activities {
		activity := &p.Activities[i]
		if activity.Site != Anywhere {
			shortestStay[activity.Site] = min(shortestStay[activity.Site], activity.Duration)
		}
	}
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
