package search

import (
	"math"
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// tuner seeks the penalties and prices that give the highest bound, by the volume method of Barahona and Anbil: it
// steps from the best ones so far along a running mean of the rules that the cheapest walks broke.
// It works in floats, and only suggests. Each entry is an activity's penalty, or a price times its largest weight.
type tuner struct {
	best, trial, direction, broken []float64
	value                          int64
	step                           float64
	// setbacks counts the trials since the bound last rose.
	rounds, setbacks int
	// onBest is set if the tails were made with the best entries, and lastWork is what making them took.
	onBest   bool
	lastWork int
}

// tighten gives the goal's relaxation about credit of work, and returns what it took.
func (b *beam) tighten(credit int) (work int) {
	r := b.search.relaxations[b.term]
	if r == nil {
		const workPerWay = 200 // of the few rounds that would make the tables worth their making
		if credit < workPerWay*len(b.Ways) || b.tooLarge {
			return 0
		}
		if r = newRelaxation(b); r == nil {
			b.tooLarge = true
			return 0
		}
		b.search.relaxations[b.term] = r
	}
	t, began, meter := &r.tuner, r.walks.work, b.search.meter
	for t.step >= 0 && r.walks.work-began+2*t.lastWork <= credit && !meter.Stopped() {
		if !r.try(b, 2*credit) {
			return r.walks.work - began
		}
	}
	if !t.onBest && t.best != nil && !meter.Stopped() {
		r.use(t.best)
		t.onBest = r.walkBack(b.due, 2*credit, meter)
	}
	return r.walks.work - began
}

// The method's settings, found by trial on tours and days of 20 to 200 activities.
const (
	firstStep, longerStep, shorterStep = 0.5, 1.2, 0.7
	// patience is how many setbacks shorten the step.
	patience = 2
	// newest is the weight of the last walk in the running mean.
	newest = 0.25
	// mostRepeats caps what one activity adds to the direction: a walk that spins in one spot says little of the rest.
	mostRepeats = 2
)

// guess starts from the estimator's bound: a required activity is owed the least that it can cost.
func (r *relaxation) guess(e *estimator) {
	for i := range r.required.all {
		least := e.size[i] / r.unit
		if r.guide != byTime {
			least = e.sums[r.guide].least[i]
		}
		r.tuner.trial[i] = -float64(least * r.scale)
	}
}

// use rounds entries to the whole numbers that the bound is made with. Whatever the floats are, these have the sizes
// and the signs that the bound needs.
func (r *relaxation) use(entries []float64) {
	for i := range r.penalty {
		r.penalty[i], _ = solver.Whole(entries[i], maxWeight)
		if !r.required.has(int32(i)) {
			r.penalty[i] = max(0, r.penalty[i])
		}
	}
	for k := range r.prices {
		entry, _ := solver.Whole(entries[len(r.penalty)+k], r.largestEntry())
		r.prices[k].price = max(0, entry) / r.prices[k].largest
	}
}

// largestEntry keeps the priced weight of a step within maxWeight.
func (r *relaxation) largestEntry() int64 { return maxWeight / int64(1+len(r.prices)) }

// try makes the tails with the next trial, and learns from the cheapest walk. It reports whether to go on.
func (r *relaxation) try(b *beam, allowed int) bool {
	t, n := &r.tuner, len(r.activities)
	if t.trial == nil {
		size := n + len(r.prices)
		t.trial, t.direction, t.broken = make([]float64, size), make([]float64, size), make([]float64, size)
		t.value, t.step = -never, firstStep
		r.guess(b.estimator)
	}
	if tamper := b.search.effort.tamper; tamper != nil {
		tamper(t.trial)
	}
	r.use(t.trial)
	before := r.walks.work
	t.onBest = false
	made := r.walkBack(b.due, allowed, b.search.meter)
	if t.lastWork = r.walks.work - before; !made {
		return true
	}
	steps := r.bestWalk()
	if steps == nil { // not even a walk reaches the end
		return false
	}
	value := r.judge(steps)
	limit := r.scaled(b.limitOf(r.guide))
	if value > limit {
		return false
	}

	blend := newest
	if t.rounds++; t.rounds == 1 {
		blend = 1
	}
	agreement := 0.0
	for k, g := range t.broken {
		agreement += g * t.direction[k]
		t.direction[k] += blend * (g - t.direction[k])
	}
	if value > t.value {
		t.best, t.value, t.onBest, t.setbacks = append(t.best[:0], t.trial...), value, true, 0
		if agreement >= 0 {
			t.step = min(2, t.step*longerStep)
		}
	} else if t.setbacks++; t.setbacks%patience == 0 {
		t.step *= shorterStep
	}
	r.forbidCycles(steps)
	r.nextTrial(limit)
	return true
}

// judge gives a walk's bound, and notes how far it breaks each priced rule.
func (r *relaxation) judge(steps []walk) int64 {
	t, n := &r.tuner, len(r.activities)
	value := steps[0].cost - r.owed(r.possible)
	if r.guide == byTime {
		value += int64(r.task.Start.Time) / r.unit * r.scale
	}
	clear(t.broken)
	for i := range r.possible.all {
		t.broken[i] = -1
	}
	for k, p := range r.prices {
		value -= p.price * p.limit
		t.broken[n+k] = -float64(p.limit) / float64(p.largest)
	}
	for _, step := range steps {
		var a *activity
		if i := r.stops[step.stop].activity; i >= 0 {
			a = &r.activities[i]
			t.broken[i] = min(t.broken[i]+1, mostRepeats)
		}
		for k, p := range r.prices {
			t.broken[n+k] += float64(r.weightOf(p.measure, a, &r.Ways[step.way])) / float64(p.largest)
		}
	}
	return value
}

// nextTrial steps toward the limit or, without a plan to aim at, somewhat above the bound.
func (r *relaxation) nextTrial(limit int64) {
	t := &r.tuner
	free := func(k int) bool { return k < len(r.activities) && r.required.has(int32(k)) }
	norm := 0.0
	for k, g := range t.direction {
		if g > 0 || t.best[k] > 0 || free(k) {
			norm += g * g
		}
	}
	const negligible = 1e-4
	if norm < negligible || t.step < negligible {
		t.step = -1
		return
	}
	gap := float64(limit+r.scale) - float64(t.value)
	if limit == never {
		gap = 0.2*math.Abs(float64(t.value)) + maxWeight/16
	}
	most := float64(r.largestEntry())
	for k, g := range t.direction {
		if t.trial[k] = min(max(t.best[k]+t.step*gap/norm*g, -most), most); !free(k) {
			t.trial[k] = max(0, t.trial[k])
		}
	}
}

// forbidCycles has the stops inside each of the walk's short cycles remember the activity that it repeats.
// The tails made before stay valid: they only allow more.
func (r *relaxation) forbidCycles(steps []walk) {
	const longest = 8
	for k, step := range steps {
		again := r.stops[step.stop].activity
		inside := steps[k+1 : min(len(steps), k+1+longest)]
		if length := slices.IndexFunc(inside, func(w walk) bool { return r.stops[w.stop].activity == again }); length > 0 {
			for _, w := range inside[:length] {
				r.remember(w.stop, again)
			}
		}
	}
}
