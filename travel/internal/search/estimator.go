package search

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// estimator gives the cheap completion bounds. Each activity is charged the least that any path into it takes, in
// time and in each sum by itself. Whichever path a plan uses takes no less, and no path is charged twice.
// It is read-only once it is made.
type estimator struct {
	problem *day.Problem
	windows *day.Windows
	// leastTime is what each activity takes with its path in, and leastTimeToEnd what the last path takes.
	leastTime      []int64
	leastTimeToEnd int64
	// The required activities: those that must end soonest first, and those that can start latest first.
	byLatestEnd, byEarliestStart []int32
	sums                         []sumEstimate
	// losses has the steps by which the required activities get dearer as their timings pass.
	losses []loss
}

// sumEstimate is the same for one measure.
type sumEstimate struct {
	leastAdded []int64
	leastToEnd int64
	// largest is the largest of all those.
	largest int64
	// gains lists the optional activities that can lower the sum, those that do most for their time first.
	gains []gain
	// rises has the most by which each activity itself raises a sum that can also fall. It is nil if none does.
	rises []int64
}

// gain is an item of a knapsack: an activity lowers a sum by at most amount, and takes at least time.
type gain struct {
	activity     int32
	amount, time int64
}

func newEstimator(p *day.Problem, windows *day.Windows) *estimator {
	count := len(p.Activities)
	e := &estimator{problem: p, windows: windows, leastTime: make([]int64, count), sums: make([]sumEstimate, len(p.Measures))}
	block := make([]int64, (count+1)*len(p.Measures))
	for m := range e.sums {
		e.sums[m].leastAdded = block[m*count:][:count]
	}
	least := leastOfPaths{weights: block[count*len(p.Measures):]}

	// A path begins at the start or at an activity. origins counts those at each site.
	origins := make([]int, p.Sites)
	origins[p.Start]++
	for i := range windows.Possible.All {
		countOrigins(origins, &p.Activities[i], 1)
	}
	for i := range windows.Possible.All {
		e.estimateActivity(i, origins, &least)
	}
	// A label that is bounded has an activity to come, or has just done one, so its last path begins at an activity.
	// One without a place may be at the start.
	if !p.HasActivityAnywhere() {
		origins[p.Start]--
	}
	e.estimateEnd(origins, &least)

	for m := range e.sums {
		slices.SortStableFunc(e.sums[m].gains, byGainPerTime)
	}
	e.sortRequired()
	e.losses = lossesOf(p, windows)
	return e
}

func countOrigins(origins []int, activity *day.Activity, change int) {
	for _, place := range activity.Places {
		if place.Site != day.Anywhere {
			origins[place.Site] += change
		}
	}
}

func (e *estimator) estimateActivity(i int32, origins []int, least *leastOfPaths) {
	p := e.problem
	activity := &p.Activities[i]
	countOrigins(origins, activity, -1) // no path leads from an activity to itself
	isFirst := true
	for k := range activity.Places {
		place := &activity.Places[k]
		least.reset()
		for from, count := range origins {
			if count > 0 {
				least.include(p, p.PathsBetween(int32(from), place.Site))
			}
		}
		if isLast := k == len(activity.Places)-1; least.found || isFirst && isLast {
			e.estimatePlace(i, place, least, isFirst)
			isFirst = false
		}
	}
	countOrigins(origins, activity, 1)
	for m := range e.sums {
		sum := &e.sums[m]
		if added := sum.leastAdded[i]; added < 0 && !p.Required.Has(i) {
			sum.gains = append(sum.gains, gain{activity: i, amount: -added, time: e.leastTime[i]})
		}
	}
}

// estimatePlace lowers the estimates of activity i to those at one of its places, or sets them by the first.
func (e *estimator) estimatePlace(i int32, place *day.Place, least *leastOfPaths, isFirst bool) {
	p := e.problem
	activity := &p.Activities[i]
	if time := least.time + activity.Duration; isFirst || time < e.leastTime[i] {
		e.leastTime[i] = time
	}
	for m := range e.sums {
		sum := &e.sums[m]
		if added := least.weights[m] + p.LeastWeight(activity, place, m); isFirst || added < sum.leastAdded[i] {
			sum.leastAdded[i] = added
		}
		if m >= p.Terms && !p.Measures[m].Monotone && place.Weights[m] > 0 {
			if sum.rises == nil {
				sum.rises = make([]int64, len(p.Activities))
			}
			sum.rises[i] = max(sum.rises[i], place.Weights[m])
		}
	}
}

func (e *estimator) estimateEnd(origins []int, least *leastOfPaths) {
	least.reset()
	for from, count := range origins {
		if count > 0 {
			least.include(e.problem, e.problem.PathsToEnd(int32(from)))
		}
	}
	e.leastTimeToEnd = least.time
	for m := range e.sums {
		sum := &e.sums[m]
		sum.leastToEnd = least.weights[m]
		sum.largest = sum.leastToEnd
		for _, added := range sum.leastAdded {
			sum.largest = max(sum.largest, added)
		}
	}
}

// leastOfPaths has the least time of some paths, and the least of each weight.
// Of no path at all they are 0: there is then no plan either, and any bound holds.
type leastOfPaths struct {
	found   bool
	time    int64
	weights []int64
}

func (l *leastOfPaths) reset() {
	l.found = false
	l.time = 0
	clear(l.weights)
}

func (l *leastOfPaths) include(p *day.Problem, paths day.PathRange) {
	for index := paths.From; index < paths.To; index++ {
		path := p.Path(index)
		if !l.found {
			l.found = true
			l.time = path.Time
			copy(l.weights, path.Weights)
		}
		l.time = min(l.time, path.Time)
		for m, weight := range l.weights {
			l.weights[m] = min(weight, path.Weights[m])
		}
	}
}

// sortRequired sorts stably, so that a search takes the same course on every run.
func (e *estimator) sortRequired() {
	required := e.problem.Required
	e.byLatestEnd = slices.AppendSeq(make([]int32, 0, required.Count()), required.All)
	e.byEarliestStart = slices.Clone(e.byLatestEnd)
	earliest := e.windows.Earliest
	slices.SortStableFunc(e.byLatestEnd, func(i, j int32) int { return cmp.Compare(e.latestEnd(i), e.latestEnd(j)) })
	slices.SortStableFunc(e.byEarliestStart, func(i, j int32) int { return cmp.Compare(earliest[j], earliest[i]) })
}

func (e *estimator) latestEnd(i int32) int64 {
	return e.windows.Latest[i] + e.problem.Activities[i].Duration
}

// byGainPerTime puts the highest first. It compares cross products, in 128 bits, so it is exact.
func byGainPerTime(a, b gain) int {
	aHigh, aLow := bits.Mul64(uint64(a.amount), uint64(b.time))
	bHigh, bLow := bits.Mul64(uint64(b.amount), uint64(a.time))
	if aHigh != bHigh {
		return cmp.Compare(bHigh, aHigh)
	}
	return cmp.Compare(bLow, aLow)
}

// leastAdded has the least that each activity adds to a measure, or to the time for day.ByTime.
func (e *estimator) leastAdded(measure int) []int64 {
	if measure == day.ByTime {
		return e.leastTime
	}
	return e.sums[measure].leastAdded
}

// busyUntil is the time by which the open required activities and the path to the end are done, without waiting.
// It is day.Never if those due by some time do not fit before it. If they do not in the order of their deadlines, they
// do in none (Jackson's rule).
func (e *estimator) busyUntil(now int64, open day.Set) int64 {
	for _, i := range e.byLatestEnd {
		if !open.Has(i) {
			continue
		}
		now += e.leastTime[i]
		if now > e.latestEnd(i) {
			return day.Never
		}
	}
	return now + e.leastTimeToEnd
}

// finishAfterWaiting bounds the finish by the opening times: the required activities that cannot start before some
// time all come after it. The first of them may have travelled by then, so the longest path in is left out.
func (e *estimator) finishAfterWaiting(open day.Set) (finish int64) {
	p := e.problem
	var busy, longestPath int64
	for _, i := range e.byEarliestStart {
		if !open.Has(i) {
			continue
		}
		activity := &p.Activities[i]
		busy += e.leastTime[i]
		longestPath = max(longestPath, e.leastTime[i]-activity.Duration)
		afterAll := busy - longestPath + e.leastTimeToEnd
		afterThisOne := activity.Duration + p.LeastTime(activity.Area, p.End)
		finish = max(finish, e.windows.Earliest[i]+max(afterAll, afterThisOne))
	}
	return finish
}

// leastRest bounds what is still to be added to the sum. The open required activities all add their least. The
// optional ones are a knapsack of the spare time, of which the last item may be taken in part (Dantzig's bound).
func (s *sumEstimate) leastRest(open, required day.Set, spareTime int64) int64 {
	rest := s.leastToEnd + open.SumShared(required, s.leastAdded)
	for _, g := range s.gains {
		if !open.Has(g.activity) {
			continue
		}
		if g.time > spareTime {
			return rest - g.partIn(spareTime)
		}
		rest -= g.amount
		spareTime -= g.time
	}
	return rest
}

// partIn is the share of the gain that fits in less than its time. It may be rounded down, as every sum is whole.
func (g gain) partIn(time int64) int64 {
	high, low := bits.Mul64(uint64(g.amount), uint64(time))
	part, _ := bits.Div64(high, low, uint64(g.time))
	return int64(part)
}
