package search

import (
	"cmp"
	"slices"
	"sync"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
	"github.com/planoracle/planoracle/travel/internal/search/ngroute"
)

// beam is one pass of the labelling, which extends only the best labels of each layer.
type beam struct {
	problem  *day.Problem
	goal     *day.Goal
	meter    *solver.Meter
	options  passOptions
	extender extender
	storage  *beamStorage

	truncatedBound int64
	// held counts the labels in the layers, and outOfMemory is set once they were too many.
	held        int
	outOfMemory bool
}

type passOptions struct {
	// width is how many labels of a layer are extended.
	width int
	// greedy makes only a few children of a label. Such a pass is after a first plan, and proves nothing.
	greedy bool
	stop   stopRule
}

type passResult struct {
	// truncatedBound is the least bound of a label that was left for lack of room or time, or day.Never if none was.
	truncatedBound int64
	outOfMemory    bool
	work           int
}

// beamStorage is the memory that one pass hands on to the next.
type beamStorage struct {
	// layers[n] has the labels with n open activities.
	layers []layer
	// history has the last move of each label that was extended, from which a plan is traced back.
	history []pastMove
	filter  dominanceFilter
	// selection is truncate's scratch.
	selection []int32
}

type pastMove struct {
	move   day.Move
	parent int32
}

// spareStorage saves a small search most of its allocations. To explain why a task has no plan takes hundreds of
// those, each with some conditions left out.
var spareStorage = sync.Pool{New: func() any { return new(beamStorage) }}

const (
	// A layer is thinned as it fills, when it holds some widths and a few more. That bounds its memory, and sets the
	// cutoff which turns most children away, while each label is still looked at only a few times.
	thinAtWidths = 3
	thinAtExtra  = 32
	// maxSpareLabels is the most room that a layer keeps when it is done. The next layers need the memory.
	maxSpareLabels = 1 << 12

	// bytesPerLabel is without its resources and open set, and with its share of the dominance filter.
	bytesPerLabel    = 56
	bytesPerEntry    = 8
	bytesPerPastMove = 20
	// A pass gets one of memoryParts, as slices that grow take up to twice as much for a while.
	memoryParts = 4

	// greedyChildren leaves a greedy pass some choice, at a small part of the cost of all the children.
	greedyChildren = 3
)

// Prices for day.Work.
const (
	workPerChild          = 4
	workPerActivitySorted = 20
)

func newBeam(bounds *bounds, goal *day.Goal, storage *beamStorage, options passOptions, meter *solver.Meter) beam {
	return beam{
		problem:        bounds.problem,
		goal:           goal,
		meter:          meter,
		options:        options,
		extender:       newExtender(bounds, goal),
		storage:        storage,
		truncatedBound: day.Never,
	}
}

// run goes through the layers, from the most open activities to none. It gives each better plan to the goal.
func (b *beam) run() passResult {
	incumbentBefore := b.goal.Incumbent
	b.resetStorage()
	root := b.extender.makeRoot()
	if b.problem.Required.Count() == 0 {
		b.tryToEnd(&root)
	}
	b.boundAndStore(&root)
	for n := len(b.problem.Activities); n >= 0; n-- {
		if !b.extendLayer(&b.storage.layers[n], incumbentBefore) {
			b.truncatedBound = day.Never // the question is answered, so nothing is left open
			break
		}
	}
	return passResult{truncatedBound: b.truncatedBound, outOfMemory: b.outOfMemory, work: b.extender.work.Done}
}

func (b *beam) resetStorage() {
	s := b.storage
	count := len(b.problem.Activities) + 1
	s.layers = slices.Grow(s.layers[:0], count)[:count]
	for n := range s.layers {
		s.layers[n].reset(len(b.extender.resources), len(b.extender.open))
	}
	s.history = s.history[:0]
}

// extendLayer reports false once the first plan is found, if that is all that is wanted.
// After a limit it still goes through the labels, to note their bounds.
func (b *beam) extendLayer(l *layer, incumbentBefore *day.Route) bool {
	if len(l.labels) > 1 && b.withinLimits() {
		b.thin(l)
	}
	for k := range l.labels {
		bound := l.labels[k].bound
		if bound > b.goal.Limits[b.goal.Term] {
			continue // the incumbent has improved since it was made
		}
		if b.options.stop == untilFirstPlan && b.goal.Incumbent != incumbentBefore {
			return false
		}
		if b.meter.Spend(1) && b.withinLimits() {
			b.extend(l, int32(k))
		} else {
			b.noteTruncated(bound)
		}
	}
	b.held -= len(l.labels)
	if cap(l.labels) > maxSpareLabels {
		*l = layer{}
	}
	return true
}

// noteTruncated must see every label that is left without a proof that it is of no use.
func (b *beam) noteTruncated(bound int64) { b.truncatedBound = min(b.truncatedBound, bound) }

// withinLimits charges the work so far, and reports whether time, work and memory allow more.
func (b *beam) withinLimits() bool {
	x := &b.extender
	labelBytes := bytesPerLabel + bytesPerEntry*(len(x.resources)+len(x.open))
	if b.held*labelBytes+len(b.storage.history)*bytesPerPastMove > b.meter.Memory()/memoryParts {
		b.outOfMemory = true
	}
	return x.work.Charge(b.meter) && !b.outOfMemory
}

// parent is a label that is being extended.
type parent struct {
	site int32
	// index is that of its move in the history, or day.None for the empty plan.
	index     int32
	resources []int64
	open      day.Set
	// relaxation is the goal's own, or nil, and multiplierSum what that gives for the open set.
	relaxation    *ngroute.Relaxation
	multiplierSum int64
}

// extend makes the children of a layer's label k.
func (b *beam) extend(l *layer, k int32) {
	label := &l.labels[k]
	from := parent{
		site:       label.site,
		index:      day.None,
		resources:  l.resourcesOf(k),
		open:       l.openOf(k),
		relaxation: b.extender.ownRelaxation(),
	}
	if label.move.Activity != day.None {
		from.index = int32(len(b.storage.history))
		b.storage.history = append(b.storage.history, pastMove{move: label.move, parent: label.parent})
	}
	if from.relaxation != nil {
		from.multiplierSum = from.relaxation.MultiplierSum(from.open)
	}
	if b.options.greedy {
		b.extendGreedily(&from)
		return
	}
	for i := range from.open.All {
		b.extendBy(&from, i)
	}
}

// extendGreedily makes only a few children, by the activities that can start soonest and, of those, are most urgent.
// A full pass takes the cube of the activities, which is long to wait for a first plan.
func (b *beam) extendGreedily(from *parent) {
	type choice struct {
		activity      int32
		start, latest int64
	}
	choices := make([]choice, 0, from.open.Count())
	for i := range from.open.All {
		activity := &b.problem.Activities[i]
		arrival := from.resources[nowClock] + b.problem.LeastTime(from.site, activity.Area)
		choices = append(choices, choice{activity: i, start: activity.Starts.First(arrival), latest: b.extender.windows.Latest[i]})
	}
	slices.SortStableFunc(choices, func(x, y choice) int {
		return cmp.Or(cmp.Compare(x.start, y.start), cmp.Compare(x.latest, y.latest))
	})
	b.extender.work.Done += workPerActivitySorted * len(choices)
	children := 0
	for _, c := range choices {
		children += b.extendBy(from, c.activity)
		if children >= greedyChildren {
			break
		}
	}
}

// extendBy makes the children that do activity i next, and counts those that can lead on.
func (b *beam) extendBy(from *parent, i int32) (children int) {
	activity := &b.problem.Activities[i]
	if activity.HasPredecessorIn(from.open) {
		return 0
	}
	for place := range int32(len(activity.Places)) {
		children += b.extendAt(from, i, place)
	}
	return children
}

// extendAt does so for one of its places, with a child for each path there and each timing.
func (b *beam) extendAt(from *parent, i, place int32) (children int) {
	p, x := b.problem, &b.extender
	activity := &p.Activities[i]
	child := label{parent: from.index, site: activity.Places[place].SiteAfter(from.site)}
	paths := p.PathsBetween(from.site, child.site)
	firstTiming, timings := int32(0), int32(len(activity.Timings))
	if b.goal.BreaksSoftTimes {
		firstTiming = timings - 1
	}
	for timing := firstTiming; timing < timings; timing++ {
		for path := paths.From; path < paths.To; path++ {
			x.work.Done += workPerChild
			child.move = day.Move{Path: path, Activity: i, Place: place, Timing: timing}
			if !x.extendResources(from.resources, child.move) {
				continue
			}
			if from.relaxation != nil && x.failsQuickBound(from.relaxation, &child, from.multiplierSum) {
				continue
			}
			if !x.extendOpen(from.open, &child) {
				continue
			}
			if !x.open.Intersects(p.Required) {
				b.tryToEnd(&child)
			}
			if b.boundAndStore(&child) {
				children++
			}
		}
	}
	return children
}

// boundAndStore puts the label being made in its layer, if there is room. It reports whether the label can lead on.
func (b *beam) boundAndStore(child *label) bool {
	x := &b.extender
	openCount := x.open.Count()
	if openCount == 0 || !x.bound(child) {
		return false
	}
	l := &b.storage.layers[openCount]
	if child.rank >= l.rankCutoff {
		b.noteTruncated(child.bound)
		return true
	}
	l.add(child, x.resources, x.open)
	b.held++
	if len(l.labels) > thinAtWidths*b.options.width+thinAtExtra {
		b.thin(l)
	}
	return true
}

// thin drops a layer's dominated labels, and then all but the best that the beam has room for.
func (b *beam) thin(l *layer) {
	kept, work := b.storage.filter.undominated(l, b.problem, b.goal.Limits[b.goal.Term])
	b.extender.work.Done += work
	if len(kept) > b.options.width {
		kept = b.truncate(l, kept)
	}
	b.held -= len(l.labels) - len(kept)
	l.keepOnly(kept)
}

// truncate cuts a list of labels down to the beam's width, in place and in order.
func (b *beam) truncate(l *layer, labels []int32) []int32 {
	b.storage.selection = append(b.storage.selection[:0], labels...)
	worstKept := l.nthBest(b.storage.selection, b.options.width-1)
	l.rankCutoff = l.labels[worstKept].rank + 1
	kept := labels[:0]
	for _, i := range labels {
		if l.ranksBefore(worstKept, i) {
			b.noteTruncated(l.labels[i].bound)
		} else {
			kept = append(kept, i)
		}
	}
	return kept
}

// tryToEnd ends the plan after the label being made, by each path, and makes it the incumbent if it meets the goal.
func (b *beam) tryToEnd(last *label) {
	x := &b.extender
	paths := b.problem.PathsToEnd(last.site)
	for index := paths.From; index < paths.To; index++ {
		path := b.problem.Path(index)
		valueOf := func(m int) int64 { return x.valueAtEnd(m, last, x.resources, path) }
		if x.canEnd(last, x.resources, path) && b.goal.IsBeatenBy(valueOf) {
			b.goal.Accept(b.movesOf(last), index, x.termsAtEnd(last, x.resources, path))
		}
	}
}

// movesOf traces a label back to the start.
func (b *beam) movesOf(last *label) []day.Move {
	if last.move.Activity == day.None {
		return nil
	}
	history := b.storage.history
	moves := []day.Move{last.move}
	for k := last.parent; k != day.None; k = history[k].parent {
		moves = append(moves, history[k].move)
	}
	slices.Reverse(moves)
	return moves
}
