package packing

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// workPerVisit is the units of work for looking at one visit of a subproblem.
const workPerVisit = 4

// fullDivisor says that days are full if the required visits alone take a third of their hours. Below that, rides and
// meals seldom fill the rest, and it is not time that stands in the way of a plan.
const fullDivisor = 3

// keptCounts is how many of the tightest counts go on to prune labels. Tasks seldom have more closing times that matter.
const keptCounts = 3

// count holds some required activities against the hours in which they can be done.
//
// An activity's load is its length and the shortest ride into it. No two loads of a stint overlap, nor do they overlap
// its meals, so they have to fit into its span.
type count struct {
	// loads has one for each required activity, which is 0 for those that are not counted.
	loads []int64
	// spans has one for each subproblem, and holds the most load that a plan's stint there can have.
	spans []span
	holds []int64
	// spare is what the roomiest path has left when all the loads are in.
	spare int64
}

// span is from when the first load can begin until the last must be over. Optional activities that the daily rules ask
// for take some of it.
type span struct{ from, until, taken int64 }

// hoursOf has the most load that each span has time for.
func hoursOf(spans []span) []int64 {
	holds := make([]int64, len(spans))
	for i, s := range spans {
		holds[i] = max(0, s.until-s.from-s.taken)
	}
	return holds
}

func weightOf(s set, loads []int64) (sum int64) {
	for member := range s.all {
		sum += loads[member]
	}
	return sum
}

// IsFull guesses whether the question is worth asking.
func (p *Problem) IsFull() bool {
	var minutes int64
	for member := range p.required.all {
		minutes = min(infinity, minutes+p.length[p.tracked[member]])
	}
	noRides := make([]int64, len(p.trip.Activities))
	hours := hoursOf(p.spansFor(p.required, noRides))
	return minutes >= p.roomAfter(hours)[compiled.Source]/fullDivisor
}

// Overflows reports whether counting shows that there is no plan. For each closing time, it counts the activities that
// must be over by then.
func (p *Problem) Overflows() bool {
	ridesIn := p.shortestRidesIn()
	var closings []int64
	for member := range p.required.all {
		activity := p.tracked[member]
		if p.length[activity] == infinity || ridesIn[activity] == infinity {
			return true
		}
		closings = append(closings, p.lastEnd[activity])
	}
	slices.Sort(closings)
	for _, closing := range slices.Compact(closings) {
		p.counts = append(p.counts, p.countBy(closing, ridesIn))
	}
	slices.SortStableFunc(p.counts, func(a, b count) int { return cmp.Compare(a.spare, b.spare) })
	p.counts = p.counts[:min(keptCounts, len(p.counts))]
	return p.counts[0].spare < 0
}

func (p *Problem) countBy(closing int64, ridesIn []int64) count {
	var due set
	c := count{loads: make([]int64, len(p.tracked))}
	for member := range p.required.all {
		activity := p.tracked[member]
		if p.lastEnd[activity] <= closing {
			due |= p.bitOf[activity]
			c.loads[member] = p.length[activity] + ridesIn[activity]
		}
	}
	c.spans = p.spansFor(due, ridesIn)
	c.holds = hoursOf(c.spans)
	p.findSpare(&c)
	return c
}

func (p *Problem) findSpare(c *count) {
	c.spare = p.roomAfter(c.holds)[compiled.Source] - weightOf(p.required, c.loads)
}

// tighten lowers what a group's subproblems hold to their heaviest stints, and reports whether the loads still fit.
func (p *Problem) tighten(g *group, families []family) bool {
	for k := range p.counts {
		c := &p.counts[k]
		for _, member := range g.members {
			heaviest := int64(-infinity)
			for _, s := range families[member].stints {
				heaviest = max(heaviest, weightOf(s.held&p.required, c.loads))
			}
			c.holds[member] = min(c.holds[member], heaviest)
			p.work.Add(workPerVisit * len(families[member].stints))
		}
		p.findSpare(c)
		if c.spare < 0 {
			return false
		}
	}
	return true
}

// shortestRidesIn has, for each required activity, the least time on the road to it from another or from the start of a
// stint. What is done on the way counts for nothing here, since a span may have counted it as taken.
func (p *Problem) shortestRidesIn() []int64 {
	trip := p.trip
	stays := p.leastStays()
	for site := range stays {
		if stays[site] != infinity {
			stays[site] = 0
		}
	}
	rides := p.findRides(stays)
	ridesIn := slices.Repeat([]int64{infinity}, len(trip.Activities))
	for member := range p.required.all {
		activity := p.tracked[member]
		venues := trip.Activities[activity].Venues
		for k := range venues {
			ridesIn[activity] = min(ridesIn[activity], p.shortestRideIn(activity, rides[venues[k].Site]))
		}
	}
	return ridesIn
}

// shortestRideIn is for one of an activity's venues, given the time into that from each site.
func (p *Problem) shortestRideIn(activity int32, into []int64) int64 {
	trip, shortest := p.trip, int64(infinity)
	for other := range (p.required &^ p.bitOf[activity]).all {
		venues := trip.Activities[p.tracked[other]].Venues
		for k := range venues {
			shortest = min(shortest, into[venues[k].Site])
		}
	}
	for i := range trip.Subproblems {
		shortest = min(shortest, into[trip.Subproblems[i].From])
	}
	p.work.Add(len(p.tracked) + len(trip.Subproblems))
	return shortest
}

// spansFor has that of some activities in each subproblem.
func (p *Problem) spansFor(activities set, ridesIn []int64) []span {
	trip := p.trip
	spans := make([]span, len(trip.Subproblems))
	var longestRideIn int64
	for member := range activities.all {
		longestRideIn = max(longestRideIn, ridesIn[p.tracked[member]])
	}
	for i := range trip.Subproblems {
		sub := &trip.Subproblems[i]
		visits := trip.VisitLists[sub.VisitList]
		from, until := int64(infinity), int64(0)
		for k := range visits {
			v := &visits[k]
			if p.bitOf[v.Activity]&activities != 0 {
				from = min(from, v.FirstStart-ridesIn[v.Activity])
				until = max(until, v.LastStart+v.MinLength)
			}
		}
		s := span{from: max(from, sub.Start), until: min(until, sub.Deadline)}
		for rule := range trip.Task.Daily { // one visit can count toward several rules, so they do not add up
			s.taken = max(s.taken, p.takenBy(rule, sub, s, longestRideIn))
		}
		spans[i] = s
		p.work.Add(workPerVisit * len(visits) * (1 + len(trip.Task.Daily)))
	}
	return spans
}

// takenBy is how much of a span the visits that a rule asks for take at least: what they cannot do before it or after it.
func (p *Problem) takenBy(rule int, sub *compiled.Subproblem, s span, longestRideIn int64) int64 {
	least := int64(p.quotaOf(sub).Least[rule])
	if least == 0 || s.from >= s.until {
		return 0
	}
	length, from, until := int64(infinity), int64(infinity), int64(0)
	visits := p.trip.VisitLists[sub.VisitList]
	for k := range visits {
		v := &visits[k]
		if !v.Rules.Has(rule) {
			continue
		}
		if p.trip.Activities[v.Activity].Required { // it may meet the rule, and be a load already
			return 0
		}
		length = min(length, v.MinLength)
		from = min(from, v.FirstStart)
		until = max(until, v.LastStart+v.MinLength)
	}
	if length == infinity { // the rule cannot be met, so the stint holds nothing
		return s.until - s.from
	}
	// The ride of the first load may come before these visits, and so make room for them.
	before := max(0, s.from-max(from-longestRideIn, sub.Start))
	after := max(0, min(until, sub.Deadline)-s.until)
	return max(0, least*length-before-after)
}

// quotaOf asks for no count where minutes may stand in for it.
func (p *Problem) quotaOf(sub *compiled.Subproblem) compiled.Quota {
	quota := p.trip.Quotas[sub.Quota]
	if quota.Minutes != infinity {
		quota.Least[p.trip.MinutesRule] = 0
	}
	return quota
}

// roomAfter has, for each vertex, the most that the subproblems of a path from it to the end hold together. Where a
// subproblem holds -infinity it has no stint, and where a vertex has that there is no path.
func (p *Problem) roomAfter(holds []int64) []int64 {
	room := slices.Repeat([]int64{-infinity}, len(p.trip.AnchorOf))
	room[p.trip.Sink()] = 0
	for _, arc := range slices.Backward(p.trip.Arcs) {
		if holds[arc.Subproblem] != -infinity && room[arc.To] != -infinity {
			room[arc.From] = max(room[arc.From], holds[arc.Subproblem]+room[arc.To])
		}
	}
	p.work.Add(workPerVisit * len(p.trip.Arcs))
	return room
}

// roomiestPath has the most hours by the tightest count, which makes it a good one for local search.
func (p *Problem) roomiestPath() (path []int32) {
	holds := p.counts[0].holds
	room := p.roomAfter(holds)
	vertex := int32(compiled.Source)
	for i, arc := range p.trip.Arcs {
		if arc.From == vertex && holds[arc.Subproblem]+room[arc.To] == room[vertex] {
			path = append(path, int32(i))
			vertex = arc.To
		}
	}
	return path
}
