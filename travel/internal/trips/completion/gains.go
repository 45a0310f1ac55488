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
// forgets an activity of negative cost. An activity that Refine has made critical may have any cost and be forgotten,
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
func (t *Table) layOut(size work.TableSize) {
	t.listGains()
	criticals := min(t.putCriticalsFirst(size), size.Criticals)
	for t.space.quotaStates<<criticals > max(t.space.quotaStates, size.States) {
		criticals--
	}
	t.makeCritical(t.gains.list[:criticals])
	others := t.gains.list[criticals:]
	t.divideTime(size, others)
	t.prepay(others)
}

// listGains puts the largest first. An activity has a gain only if its cost is negative even with the cheapest move into it.
func (t *Table) listGains() {
	list := t.gains.list[:0]
	var covers compiled.CoverSet
	for v := 0; v < len(t.visits); {
		activity := t.visits[v].Activity
		g := gain{cover: none, firstVisit: v, leastTime: infinity, isRepeated: slices.Contains(t.refinement.repeated, activity)}
		for ; v < len(t.visits) && t.visits[v].Activity == activity; v++ {
			if cost := t.visitCost[v]; cost < 0 {
				for _, move := range t.into[v] {
					g.amount = max(g.amount, -cost-move.cost)
				}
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

const (
	// Each critical gain doubles the states, which is worth it only for one above such a part of the largest, and of
	// a typical step.
	largeGainDivisor = 8
	// Where the large gains are over so many times what can be critical, a few activities make little difference.
	crowdFactor = 2
)

// putCriticalsFirst moves the gains that should be critical to the front of the list, and counts them.
func (t *Table) putCriticalsFirst(size work.TableSize) (count int) {
	list := t.gains.list
	for count < len(list) && list[count].amount > max(list[0].amount, t.costs.TypicalStep)/largeGainDivisor {
		count++
	}
	if count > crowdFactor*size.Criticals { // buckets serve all those activities, but they do not serve a cover
		slices.SortStableFunc(list[:count], coversFirst)
		for count > 0 && !list[count-1].isCover() {
			count--
		}
	}
	for k := count; k < len(list); k++ {
		if list[k].isRepeated {
			list[count], list[k] = list[k], list[count]
			count++
		}
	}
	return count
}

func coversFirst(a, b gain) int {
	switch {
	case a.isCover() == b.isCover():
		return 0
	case a.isCover():
		return -1
	}
	return 1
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
	// bucketsPerVisit keeps what rounding gives a walk at each visit to a third of the shortest.
	bucketsPerVisit = 3
	// clockBuckets is about one an hour, which is enough to see that a walk is far too long for its day.
	clockBuckets = 24
	// maxBuckets makes them a few minutes wide, and maxEntries keeps a table under 100 MB.
	maxBuckets = 400
	maxEntries = 4_000_000
	// Gains that together come to under such a part of a typical step are not worth any buckets.
	smallGainsDivisor = 2
)

// divideTime makes the buckets narrow enough for the activities among some gains, as far as the size allows.
func (t *Table) divideTime(size work.TableSize, gains []gain) {
	var span, total int64
	for v := range t.visits {
		span = max(span, t.visits[v].LastEnd-t.sub.Start)
	}
	wanted := int64(1)
	for _, g := range gains {
		if !g.isCover() {
			wanted = max(wanted, min(maxBuckets, bucketsPerVisit*span/max(1, g.leastTime)+1))
			total += g.amount
		}
	}
	if total < t.costs.TypicalStep/smallGainsDivisor {
		wanted = 1
	}
	if t.refinement.needsClock {
		wanted = max(wanted, clockBuckets)
	}
	byWork := size.Cells / (t.space.states*len(t.transitions) + 1)
	byMemory := maxEntries / (t.space.states*len(t.visits) + 1)
	t.buckets = max(1, min(int(wanted), byWork, byMemory))
	t.bucketWidth = span/int64(t.buckets) + 1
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
