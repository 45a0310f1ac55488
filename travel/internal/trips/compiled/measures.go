package compiled

import (
	"math"
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Measure is a sum over a plan, to be made small or kept within a limit. What should be large is negated.
type Measure struct {
	// Term is empty for the count of a wish or a choose rule.
	Term model.TermName
	// Limit is the most that the task allows, or Infinity.
	Limit int64
	// No plan's sum is outside Least and Most. Largest is the greatest single weight, in size.
	Least, Most, Largest int64

	sum sum
	// Weights are in multiples of unit, which is a model.Number and negative for what should be large.
	unit int64
	// offset is the model.Number that the sum starts from.
	offset int64
}

// Value turns a sum into the term's model.Number, signed to be least.
func (m *Measure) Value(sum int64) int64 { return sum*abs(m.unit) + m.offset }

// SumAt is the greatest sum whose Value is at most the one given.
func (m *Measure) SumAt(value int64) int64 { return solver.FloorDiv(value-m.Value(0), abs(m.unit)) }

// Binds reports whether some plan could be over a limit.
func (m *Measure) Binds(limit int64) bool { return limit < m.Most }

func abs(n int64) int64 { return max(n, -n) }

// AddTo adds weights to the leading sums.
func AddTo(sums, weights []int64) {
	for k, weight := range weights {
		sums[k] += weight
	}
}

// NoneAbove reports whether a is at most b in every place.
func NoneAbove(a, b []int64) bool {
	for k := range a {
		if a[k] > b[k] {
			return false
		}
	}
	return true
}

// CoverSet is a set of covering constraints, each of which asks for at least one of some activities.
//
// A stint counts once toward a cover, however many of those it holds. Otherwise a fraction of a stint that holds them
// all would meet it in the linear program. So the activities have no weight of their own in its measure.
type CoverSet uint64

// maxCovers is how many a CoverSet holds. Any more become ordinary counts.
const maxCovers = 64

// With adds a cover.
func (s CoverSet) With(cover int) CoverSet { return s | 1<<cover }

// Without takes the covers of another set out.
func (s CoverSet) Without(other CoverSet) CoverSet { return s &^ other }

// Has is false of None.
func (s CoverSet) Has(cover int) bool { return cover >= 0 && s>>cover&1 != 0 }

// All yields the covers in order.
func (s CoverSet) All(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

// AddCovers counts a stint toward some covers so many times: 1, or -1 to take it out.
func (t *Trip) AddCovers(sums []int64, covers CoverSet, times int64) {
	for cover := range covers.All {
		sums[t.Covers[cover]] -= times // a count that should be large is negated
	}
}

func (c *compiler) compileMeasures(objective []model.Term) error {
	t := c.trip
	t.Cost = len(objective)
	t.Finish = None
	t.Penalty = None
	for _, term := range objective {
		s, err := sumOf(term.Name)
		if err != nil {
			return err
		}
		if s.isFinish() {
			t.Finish = len(t.Measures)
		}
		if s.definition.IsPenalty {
			t.Penalty = len(t.Measures)
		}
		c.addMeasure(term.Name, s, term.Sense, Infinity)
	}
	budget := model.Number(Infinity)
	if most := c.task.Budget.Max; most != nil {
		budget = most.Number()
	}
	c.addMeasure(model.TermCost, sum{definition: terms.Cost()}, model.Minimize, budget)
	for _, rule := range c.task.Choose {
		count := sum{definition: terms.Tagged(rule.Tag)}
		c.addLeast(count, rule.Min)
		if rule.Max != nil {
			c.addMeasure("", count, model.Minimize, model.Number(*rule.Max))
		}
	}
	for wish := range c.task.Wishes {
		c.addLeast(sum{countsWish: true, wish: wish}, c.task.Wishes[wish].Least())
	}
	c.addGainCount()
	return nil
}

// addGainCount adds two measures without a limit, for a search to branch on: the number of activities that better the
// first term which any do, and its negation.
func (c *compiler) addGainCount() {
	t := c.trip
	t.Count = None
	for term := range t.Terms() {
		if slices.ContainsFunc(t.Activities, func(a Activity) bool { return a.allowed && !a.Required && a.Weights[term] < 0 }) {
			t.Count = len(t.Measures)
			count := sum{countsGains: true, term: term}
			c.addMeasure("", count, model.Minimize, Infinity)
			c.addMeasure("", count, model.Maximize, Infinity)
			return
		}
	}
}

// addLeast asks that a count be at least some number, in the strongest form that fits.
func (c *compiler) addLeast(count sum, least int) {
	if least == 0 {
		return
	}
	t := c.trip
	var members []int32
	for i := range t.Activities {
		if a := &t.Activities[i]; a.allowed && count.ofActivity(c.task, a) != 0 {
			members = append(members, int32(i))
		}
	}
	switch {
	case least == len(members): // it takes them all
		for _, i := range members {
			c.require(i)
		}
	case least == 1 && len(members) > 0 && len(t.Covers) < maxCovers:
		for _, i := range members {
			t.Activities[i].Covers = t.Activities[i].Covers.With(len(t.Covers))
		}
		t.Covers = append(t.Covers, len(t.Measures))
		c.addMeasure("", sum{}, model.Maximize, -1)
	default:
		c.addMeasure("", count, model.Maximize, model.Number(-least))
	}
}

// addMeasure gives every activity, lodging and ticket one more weight. The limit is negated already, if the sum is.
func (c *compiler) addMeasure(term model.TermName, s sum, sense model.Sense, limit model.Number) {
	t := c.trip
	unit := c.unitOf(s)
	m := Measure{Term: term, Limit: Infinity, sum: s, unit: unit * int64(sense.Sign())}
	m.offset = int64(s.definition.OfEmptyPlan(c.task))
	if limit != Infinity {
		m.Limit = solver.FloorDiv(int64(limit), unit)
	}
	t.Measures = append(t.Measures, m)
	for i := range t.Activities {
		a := &t.Activities[i]
		a.Weights = append(a.Weights, s.ofActivity(c.task, a)/m.unit)
	}
	for i := range t.Lodgings {
		l := &t.Lodgings[i]
		l.weights = append(l.weights, s.ofNight(c.task, l)/m.unit)
	}
	for i := range c.tickets {
		ticket := &c.tickets[i]
		ticket.weights = append(ticket.weights, s.ofTicket(c.task, ticket)/m.unit)
	}
}

// unitOf is the greatest number that divides all of a sum's parts. The larger it is, the further a bound rounds up.
func (c *compiler) unitOf(s sum) int64 {
	if s.isFinish() {
		return int64(model.Duration(1).Number())
	}
	var unit int64
	for i := range c.trip.Activities {
		a := &c.trip.Activities[i]
		unit = solver.GCD(unit, s.ofActivity(c.task, a))
		if s.definition.IsPenalty {
			for _, weight := range softWeights(c.task, a.stated) {
				unit = solver.GCD(unit, weight)
			}
		}
	}
	for i := range c.trip.Lodgings {
		unit = solver.GCD(unit, s.ofNight(c.task, &c.trip.Lodgings[i]))
	}
	for i := range c.tickets {
		unit = solver.GCD(unit, s.ofTicket(c.task, &c.tickets[i]))
	}
	if s.definition.CountsLegs() {
		for i := range c.task.Legs {
			leg := &c.task.Legs[i]
			length, _ := leg.Minutes.Value.Under(c.task.Commitment)
			unit = solver.GCD(s.ofLeg(c.task, leg, length), unit)
		}
	}
	return max(1, unit)
}

// MaxMagnitude bounds every sum and every reduced cost. A walk that repeats itself some hundred times stays under Infinity.
const MaxMagnitude = 1 << 49

// sumRange is the range of a sum, in floats so that it cannot overflow.
type sumRange struct {
	least, most float64
	largest     int64
}

// allow widens the range by a weight that a plan may hold up to so many times.
func (r *sumRange) allow(weight int64, times int) {
	r.least += float64(times) * float64(min(0, weight))
	r.most += float64(times) * float64(max(0, weight))
	r.largest = max(r.largest, abs(weight))
}

// findRanges finds the range of each measure, and refuses one that could overflow.
func (c *compiler) findRanges() error {
	for k := range c.trip.Measures {
		m := &c.trip.Measures[k]
		r := c.rangeOf(k)
		size := r.most - r.least
		if size > MaxMagnitude || size*math.Abs(float64(m.unit)) > float64(model.MaxTotal.Number()) {
			return paths.ErrTooLarge
		}
		// Sums of whole numbers of one sign are exact as floats, at this size.
		m.Least, _ = solver.Whole(r.least, MaxMagnitude)
		m.Most, _ = solver.Whole(r.most, MaxMagnitude)
		m.Largest = max(1, r.largest)
	}
	return nil
}

func (c *compiler) rangeOf(measure int) (r sumRange) {
	t := c.trip
	for i := range t.Activities {
		a := &t.Activities[i]
		if !a.allowed {
			continue
		}
		r.allow(a.Weights[measure], 1)
		if measure == t.Penalty {
			for _, weight := range softWeights(c.task, a.stated) {
				r.allow(weight/t.Measures[measure].unit, 1)
			}
		}
	}
	var lightest, heaviest int64
	for i := range t.Anchors {
		if weights := t.Anchors[i].Weights; weights != nil {
			lightest = min(lightest, weights[measure])
			heaviest = max(heaviest, weights[measure])
		}
	}
	r.allow(lightest, t.MostArcs)
	r.allow(heaviest, t.MostArcs)
	if measure <= t.Cost {
		var heaviestWay int64
		for way := range t.Ways {
			heaviestWay = max(heaviestWay, t.Ways[way].Weights[measure])
		}
		// Each activity and each anchor is reached by one way, and by one more for each stop before it.
		r.allow(heaviestWay, (MaxStops+1)*(len(t.Activities)+t.MostArcs))
	}
	if slices.Contains(t.Covers, measure) {
		r.allow(-1, t.MostArcs)
	}
	if measure == t.Finish {
		var slowestWay int64
		for way := range t.Ways {
			slowestWay = max(slowestWay, t.Ways[way].Time)
		}
		r.allow(c.lastStart+slowestWay, 1)
	}
	return r
}
