package compiled

import (
	"math"
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Measure is a sum over a plan, to be made small or kept within a limit. What should be large is negated.
type Measure struct {
	// Term is empty for any but the terms and the cost.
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
		if err := c.addTerm(term); err != nil {
			return err
		}
	}
	budget := model.Number(Infinity)
	if most := c.task.Budget.Max; most != nil {
		budget = most.Number()
	}
	c.addMeasure(model.TermCost, c.sumBy(terms.Cost()), model.Minimize, budget)
	c.addRideTotals()
	t.WayWidth = len(t.Measures)
	for _, rule := range c.task.Choose {
		count := c.sumBy(terms.Tagged(rule.Tag))
		c.addLeast(count, rule.Min)
		if rule.Max != nil {
			c.addMeasure("", count, model.Minimize, model.Number(*rule.Max))
		}
	}
	for wish := range c.task.Wishes {
		c.addLeast(countFor(wish), c.task.Wishes[wish].Least())
	}
	c.addNeeds()
	c.addGainCount()
	return c.compileLimits()
}

func (c *compiler) addTerm(term model.Term) error {
	t := c.trip
	if s := c.sideOf(term); s != nil {
		s.measure = c.addMeasure(term.Name, c.amountsOf(s, wholeTrip), model.Minimize, Infinity)
		return nil
	}
	s, err := c.sumOf(term.Name)
	if err != nil {
		return err
	}
	if s.definition.Kind == terms.Finish {
		t.Finish = len(t.Measures)
	}
	if s.definition.IsPenalty {
		t.Penalty = len(t.Measures)
	}
	c.addMeasure(term.Name, s, term.Sense, Infinity)
	return nil
}

// maxNeeds keeps the measures few. Links hold without theirs.
const maxNeeds = 32

// addNeeds lets the bounds see that an activity is done only with one of several others. They do not see the order.
func (c *compiler) addNeeds() {
	added := 0
	for i := range int32(len(c.trip.Activities)) {
		for _, earlier := range c.trip.Activities[i].Needs {
			if len(earlier) == 1 || added == maxNeeds {
				continue
			}
			lacks := func(v *Venue) int64 { return oneIf(v.Activity == i) - oneIf(slices.Contains(earlier, v.Activity)) }
			c.addMeasure("", sum{ofVenue: lacks}, model.Minimize, 0)
			added++
		}
	}
}

// addGainCount adds two measures without a limit, for a search to branch on: the number of activities that better the
// first term which any do, and its negation.
func (c *compiler) addGainCount() {
	t := c.trip
	t.Count = None
	for term := range t.Terms() {
		if slices.ContainsFunc(t.Activities, func(a Activity) bool { return a.allowed && !a.Required && a.Weights[term] < 0 }) {
			t.Count = len(t.Measures)
			count := sum{ofVenue: func(v *Venue) int64 { return oneIf(t.Activities[v.Activity].Weights[term] < 0) }}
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
	counts := func(v Venue) bool { return count.atVenue(&v) != 0 }
	var members []int32
	anyVenueWillDo := true
	for i := range t.Activities {
		if a := &t.Activities[i]; a.allowed && slices.ContainsFunc(a.Venues, counts) {
			members = append(members, int32(i))
			anyVenueWillDo = anyVenueWillDo && !slices.ContainsFunc(a.Venues, func(v Venue) bool { return !counts(v) })
		}
	}
	switch {
	case least == len(members) && anyVenueWillDo: // it takes them all
		for _, i := range members {
			c.require(i)
		}
	case least == 1 && len(members) > 0 && len(t.Covers) < maxCovers:
		c.addCover(count, -1)
	default:
		c.addMeasure("", count, model.Maximize, model.Number(-least))
	}
}

// addCover gives a measure that is the negated number of stints which hold some activity that counts.
func (c *compiler) addCover(count sum, limit model.Number) (measure int) {
	t := c.trip
	for i := range t.Venues {
		v := &t.Venues[i]
		if a := &t.Activities[v.Activity]; a.allowed && count.atVenue(v) != 0 {
			v.Covers = v.Covers.With(len(t.Covers))
			a.Covers |= v.Covers
		}
	}
	t.Covers = append(t.Covers, len(t.Measures))
	return c.addMeasure("", sum{}, model.Maximize, limit)
}

// addMeasure gives every activity, night and ticket one more weight. The limit is negated already, if the sum is.
func (c *compiler) addMeasure(term model.TermName, s sum, sense model.Sense, limit model.Number) (measure int) {
	t := c.trip
	unit := c.unitOf(s)
	m := Measure{Term: term, Limit: Infinity, sum: s, unit: unit * int64(sense.Sign())}
	m.offset = int64(s.definition.OfEmptyPlan(c.task))
	if limit != Infinity {
		m.Limit = solver.FloorDiv(int64(limit), unit)
	}
	t.Measures = append(t.Measures, m)
	for i := range t.Activities {
		t.Activities[i].addWeight(&m)
	}
	for i := range c.innerAnchors() {
		a := &c.innerAnchors()[i]
		a.Weights = append(a.Weights, s.atAnchor(a)/m.unit)
	}
	return len(t.Measures) - 1
}

// innerAnchors are the nights and tickets.
func (c *compiler) innerAnchors() []Anchor { return c.trip.Anchors[1 : len(c.trip.Anchors)-1] }

func (a *Activity) addWeight(m *Measure) {
	least := int64(math.MaxInt64)
	for k := range a.Venues {
		least = min(least, m.sum.atVenue(&a.Venues[k])/m.unit)
	}
	a.Weights = append(a.Weights, least)
	if len(a.Venues) == 1 {
		return
	}
	for k := range a.Venues {
		v := &a.Venues[k]
		v.Extra = append(v.Extra, m.sum.atVenue(v)/m.unit-least)
	}
}

// unitOf is the greatest number that divides all of a sum's parts. The larger it is, the further a bound rounds up.
func (c *compiler) unitOf(s sum) (unit int64) {
	if s.unit != 0 {
		return s.unit
	}
	for i := range c.trip.Venues {
		unit = solver.GCD(unit, s.atVenue(&c.trip.Venues[i]))
	}
	for i := 0; s.definition.IsPenalty && i < len(c.task.Activities); i++ {
		for _, weight := range softWeights(c.task, &c.task.Activities[i]) {
			unit = solver.GCD(unit, weight)
		}
	}
	for i := range c.innerAnchors() {
		unit = solver.GCD(unit, s.atAnchor(&c.innerAnchors()[i]))
	}
	for i := 0; s.ofRide != nil && i < len(c.task.Legs); i++ { // only a limit tells the two directions apart
		leg := &c.task.Legs[i]
		length, _ := leg.Minutes.Value.Under(c.task.Commitment)
		unit = solver.GCD(s.ofRide(leg, leg.From, length), unit)
	}
	return max(1, unit)
}
