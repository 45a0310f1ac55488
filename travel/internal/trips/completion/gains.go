package completion

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// gain is a negative reduced cost, of an activity or of a cover. A stint can earn it only once, and a walk would go
// round and round for it.
type gain struct {
	// cover is none for an activity, whose visits are those from firstVisit up to endVisit.
	cover                int
	firstVisit, endVisit int
	amount               int64
	// leastTime is the least that earning it once more takes.
	leastTime int64
	// isRepeated is set for an activity that a cheapest walk has been seen to repeat.
	isRepeated bool
}

func (g *gain) isCover() bool { return g.cover != none }

// gains says how a table keeps walks from cycling. It deals with each gain in one of three ways:
//   - it is critical: the state remembers that it has been earned;
//   - its visit takes at least a bucket, so that a walk can repeat it only as often as the day has time for;
//   - it is prepaid: walks do not earn it, and a stint is credited with all that it has not earned yet.
//
// None of those makes a walk dearer than the stint that it stands for. The bound on a partial stint is
//
//	its reduced cost  +  unearned  +  Rest,    where unearned = Prepaid − the PrepaidOf each of its visits.
//
// Rest and unearned count on no second visit to a critical or a prepaid activity that the stint holds. So a label may
// stand in for another only if the other cannot make that visit either. Memory sees to that for a gain, as no label
// forgets an activity of negative cost, nor any where ways gain. An activity that Refine has made critical may have any cost and be forgotten,
// so dominance compares the critical sets too.
type gains struct {
	list []gain
	// criticalsOf has those of each visit, and criticalCost the cost of each that is a cover.
	criticalsOf  []CriticalSet
	criticalCost [maxCriticals]int64
	// prepaidOf has the part of each visit's cost that is prepaid. prepaid is the total, with that of prepaidCovers.
	prepaidOf     []int64
	prepaidCovers compiled.CoverSet
	prepaid       int64
}

// Criticals gives the critical things that a visit earns.
func (t *Table) Criticals(visit int) CriticalSet { return t.gains.criticalsOf[visit] }

// Prepaid is the negative cost that Rest leaves out. A partial stint's bound must add as much of it as it has not earned.
func (t *Table) Prepaid() int64 { return t.gains.prepaid }

// PrepaidOf is the part of that which is earned by a visit, and by the covers that it is the first to count toward.
func (t *Table) PrepaidOf(visit int, newCovers compiled.CoverSet) int64 {
	return t.gains.prepaidOf[visit] + t.costs.OfCovers(newCovers&t.gains.prepaidCovers)
}

// walkCost is what a walk pays for a visit, in some state. It earns a critical cover only once.
func (t *Table) walkCost(state, visit int) int64 {
	cost := t.visitCost[visit] - t.gains.prepaidOf[visit]
	if own := t.gains.criticalsOf[visit]; own != 0 {
		held, _ := t.space.split(state)
		for critical := range own.Without(held).all {
			cost += t.gains.criticalCost[critical]
		}
	}
	return cost
}

// layOut decides what becomes of each gain, and so how many states and buckets the table has.
//
// Prepaying is by far the weakest way, as few gains lie on a cycle that pays. So where there is no room for both, the
// buckets that spare it come before critical activities.
func (t *Table) layOut(size work.TableSize) {
	t.listGains()
	list := t.gains.list
	covers, wanted := t.putCriticalsFirst(size)
	criticals := wanted
	for criticals > 0 && !t.hasRoomFor(criticals, covers, size) {
		criticals--
	}
	t.hasRoomToRefine = criticals == wanted && t.hasRoomFor(criticals+1, covers, size)
	t.makeCritical(list[:criticals])
	t.divideTime(size, list[criticals:])
	t.prepay(list[criticals:])
}

// hasRoomFor reports whether the first so many gains can be critical, beside the buckets that the others need.
// The first of them are covers, which go before those buckets.
func (t *Table) hasRoomFor(criticals, covers int, size work.TableSize) bool {
	list, states := t.gains.list, t.space.quotaStates<<criticals
	if criticals > size.Criticals || states > max(t.space.quotaStates, size.States) {
		return false
	}
	buckets := t.bucketsFor(list[min(criticals, len(list)):], fewestBucketsPerVisit)
	cells := size.Cells
	if criticals <= covers+len(t.refinement.repeated)+1 { // one that a walk repeats is sure to be worth it
		cells *= mostExcessCells
	}
	return criticals <= covers || buckets == 1 || states*len(t.transitions)*buckets <= cells
}

// listGains puts the largest first. An activity has a gain only if its cost is negative even with the cheapest move into it.
func (t *Table) listGains() {
	list := t.gains.list[:0]
	var covers compiled.CoverSet
	intoStops := t.gainIntoStops()
	for v := 0; v < len(t.visits); {
		activity := t.visits[v].Activity
		g := gain{cover: none, firstVisit: v, leastTime: infinity, isRepeated: slices.Contains(t.refinement.repeated, activity)}
		for ; v < len(t.visits) && t.visits[v].Activity == activity; v++ {
			if activity != none && (t.visitCost[v] < 0 || t.trip.RidesGain) {
				g.amount = max(g.amount, t.gainAt(v, intoStops))
			}
			g.leastTime = min(g.leastTime, t.leastTime[v])
			covers |= t.visits[v].Covers
		}
		g.endVisit = v
		if g.amount > 0 || g.isRepeated {
			list = append(list, g)
		}
	}
	for cover := range covers.All {
		if amount := -t.costs.Cover[cover]; amount > 0 {
			list = append(list, gain{cover: cover, amount: amount})
		}
	}
	slices.SortStableFunc(list, func(a, b gain) int { return cmp.Compare(b.amount, a.amount) })
	t.gains.list = list
}

// gainAt is the most that a visit gains with a move into it. A stop can be made again and again, so the activity after
// it answers for what the move into the stop has gained.
func (t *Table) gainAt(visit int, intoStops int64) (most int64) {
	for _, move := range t.into[visit] {
		gain := -t.visitCost[visit] - move.cost
		if t.activityOf[move.from] == noActivity {
			gain += intoStops
		}
		most = max(most, gain)
	}
	return most
}

// gainIntoStops is the most that a move into one gains.
func (t *Table) gainIntoStops() (most int64) {
	for v := len(t.visits) - 1; t.trip.RidesGain && v >= 0 && t.visits[v].IsStop(); v-- {
		for _, move := range t.into[v] {
			most = max(most, -move.cost)
		}
	}
	return most
}

const (
	// Each critical gain doubles the states, which is worth it only for one above such a part of the largest, and of
	// a typical step.
	largeGainDivisor = 8
)

// putCriticalsFirst moves the gains that should be critical to the front of the list, and counts them: first the large
// covers, which buckets do not serve, then the activities that a walk has repeated, and then the other large ones, if
// they are few. Among many, a few make little difference.
func (t *Table) putCriticalsFirst(size work.TableSize) (covers, all int) {
	list := t.gains.list
	if len(list) == 0 {
		return 0, 0
	}
	small := max(list[0].amount, t.costs.TypicalStep) / largeGainDivisor
	if t.refinement.mindsSmallGains {
		small = list[0].amount / largeGainDivisor
	}
	large := 0
	for large < len(list) && list[large].amount > small {
		large++
	}
	const cover, repeated, largeOne, other = 0, 1, 2, 3
	rank := func(g gain) int {
		switch {
		case g.isCover() && g.amount > small:
			return cover
		case g.isRepeated:
			return repeated
		case g.amount > small && large <= size.Criticals:
			return largeOne
		}
		return other
	}
	slices.SortStableFunc(list, func(a, b gain) int { return rank(a) - rank(b) })
	for ; all < len(list) && rank(list[all]) != other; all++ {
		if rank(list[all]) == cover {
			covers++
		}
	}
	return covers, all
}

// makeCritical lets a walk visit each of some activities only once, and earn each of some covers only once.
func (t *Table) makeCritical(criticals []gain) {
	n := len(t.visits)
	criticalsOf := resized(t.gains.criticalsOf, n)
	clear(criticalsOf)
	var onlyOnce CriticalSet
	for k, g := range criticals {
		if g.isCover() {
			t.gains.criticalCost[k] = -g.amount
		} else {
			t.gains.criticalCost[k] = 0
			onlyOnce = onlyOnce.with(k)
		}
		for v := range t.visits {
			if g.firstVisit <= v && v < g.endVisit || t.visits[v].Covers.Has(g.cover) {
				criticalsOf[v] = criticalsOf[v].with(k)
			}
		}
	}
	t.gains.criticalsOf = criticalsOf
	t.space.link(t.visits, len(criticals), criticalsOf, onlyOnce)
	t.work.Add(t.space.states*n + workPerQuotaState*t.space.quotaStates*n)
}

const (
	// With fewestBucketsPerVisit no visit can be repeated within a bucket. With bucketsPerVisit, what rounding gives a
	// walk at each visit is a tenth of the shortest, which matters where a day is full.
	fewestBucketsPerVisit, bucketsPerVisit = 1, 10
	// The fewest buckets may take so many times the cells that a table is meant to have.
	mostExcessCells = 4
	// clockBuckets is about one an hour, which is enough to see that a walk is far too long for its day.
	clockBuckets = 24
	// maxBuckets makes them a few minutes wide, and maxEntries keeps a table under 100 MB.
	maxBuckets = 400
	maxEntries = 4_000_000
	// Gains that together come to under such a part of a typical step are not worth any buckets.
	smallGainsDivisor = 8
)

// span is the time that the buckets divide.
func (t *Table) span() (span int64) {
	for v := range t.visits {
		span = max(span, t.visits[v].LastEnd-t.sub.Start)
	}
	return span
}

// bucketsFor is how many it takes for the shortest activity among some gains to last so many.
func (t *Table) bucketsFor(gains []gain, perVisit int64) int {
	var total int64
	shortest := int64(infinity)
	for _, g := range gains {
		if !g.isCover() {
			shortest = min(shortest, g.leastTime)
			total += g.amount
		}
	}
	if total == 0 || total < t.costs.TypicalStep/smallGainsDivisor {
		return 1
	}
	return int(min(maxBuckets, perVisit*t.span()/max(1, shortest)+2))
}

// divideTime makes the buckets narrow enough for the activities among some gains, as far as the size allows.
func (t *Table) divideTime(size work.TableSize, gains []gain) {
	wanted := t.bucketsFor(gains, bucketsPerVisit)
	if t.refinement.needsClock {
		wanted = max(wanted, clockBuckets)
	}
	byWork := size.Cells / (t.space.states*len(t.transitions) + 1)
	if fewest := t.bucketsFor(gains, fewestBucketsPerVisit); fewest <= mostExcessCells*byWork {
		byWork = max(byWork, fewest)
	}
	byMemory := maxEntries / (t.space.states*len(t.visits) + 1)
	t.buckets = max(1, min(wanted, byWork, byMemory))
	t.bucketWidth = t.span()/int64(t.buckets) + 1
}

// prepay takes those of some gains out of the walks that a walk could earn again within one bucket.
func (t *Table) prepay(gains []gain) {
	t.gains.prepaidOf = resized(t.gains.prepaidOf, len(t.visits))
	clear(t.gains.prepaidOf)
	t.gains.prepaidCovers = 0
	t.gains.prepaid = 0
	for _, g := range gains {
		if t.buckets > 1 && g.leastTime >= t.bucketWidth {
			continue
		}
		t.gains.prepaid -= g.amount
		if g.isCover() {
			t.gains.prepaidCovers = t.gains.prepaidCovers.With(g.cover)
		}
		for v := g.firstVisit; v < g.endVisit; v++ {
			t.gains.prepaidOf[v] = -g.amount
		}
	}
}
