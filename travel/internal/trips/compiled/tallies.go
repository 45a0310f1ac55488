package compiled

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Tally is a sum over one stint, signed so that less is better, which stops at Least and at Most. Beyond those no limit
// can tell two stints apart: one has met a min by itself, has broken a max, or has a value once more.
//
// Tallies keep what a weight cannot: limits for each day, the values of rides, and all that makes a ride a gain. So no
// way has a negative weight, and going round in circles comes to an end.
type Tally struct {
	Least, Most int64
	// IsRideGain is set if ways lower it. Nothing else then adds to it.
	IsRideGain bool
}

// Lowest is the least that a tally can come to, from some sum on.
func (t Tally) Lowest(sum int64) int64 {
	if t.Least < 0 {
		return t.Least
	}
	return sum
}

func (t Tally) clamp(sum int64) int64 { return min(max(sum, t.Least), t.Most) }

// Amount is what a way or a venue adds to a tally.
type Amount struct {
	Tally int32
	Size  int64
}

// AddStep adds a way, and the visit or the endpoint that it leads to, to a stint's tallies.
func (t *Trip) AddStep(tallies []int64, way int32, to *Visit) {
	if t.WayAmounts != nil {
		t.addAmounts(tallies, t.WayAmounts[way])
	}
	if !to.IsStop() {
		t.addAmounts(tallies, t.Venues[to.Venue].Amounts)
	}
}

func (t *Trip) addAmounts(tallies []int64, amounts []Amount) {
	for _, a := range amounts {
		tallies[a.Tally] = t.Tallies[a.Tally].clamp(tallies[a.Tally] + a.Size)
	}
}

// Ledger says how the tallies of some subproblems' stints count.
//
// A stint that is a whole day keeps that day's limits by itself, so such days share a ledger, and their subproblems.
// The stints of a day that tickets split add to measures of that day.
type Ledger struct {
	// Measures has the one that each tally adds to, or None.
	Measures []int
	Limits   []StintLimit
}

// StintLimit keeps some tallies of one stint to a total.
type StintLimit struct {
	Tallies []int32
	Most    int64
}

// Excess is by how much some tallies are over the limit, and not positive if they keep it.
func (l *StintLimit) Excess(tallies []int64) int64 {
	excess := -l.Most
	for _, k := range l.Tallies {
		excess += tallies[k]
	}
	return excess
}

// Allows reports whether a complete stint keeps the limits.
func (l *Ledger) Allows(tallies []int64) bool {
	return !slices.ContainsFunc(l.Limits, func(limit StintLimit) bool { return limit.Excess(tallies) > 0 })
}

// CanKeep is false if no stint that begins with some tallies keeps a ledger's limits.
func (t *Trip) CanKeep(l *Ledger, tallies []int64) bool {
	for _, limit := range l.Limits {
		var lowest int64
		for _, k := range limit.Tallies {
			lowest += t.Tallies[k].Lowest(tallies[k])
		}
		if lowest > limit.Most {
			return false
		}
	}
	return true
}

// Book adds a complete stint's tallies to some sums so many times: 1, or -1 to take them out.
func (l *Ledger) Book(sums, tallies []int64, times int64) {
	for k, measure := range l.Measures {
		if measure != None {
			sums[measure] += times * tallies[k]
		}
	}
}

// addTallies gives a side one for its amounts, and one for each value.
func (c *compiler) addTallies(s *side) {
	t := c.trip
	s.firstTally = int32(len(t.Tallies))
	t.Tallies = append(t.Tallies, c.tallyOfAmounts(s))
	for range s.values.values {
		t.Tallies = append(t.Tallies, Tally{Least: min(0, s.sign), Most: max(0, s.sign)})
	}
	for i := range t.Venues {
		v := &t.Venues[i]
		own := v.shareOf(s)
		v.Amounts = s.appendAmounts(v.Amounts, own)
		if own.amount < 0 || own.values != nil && s.sign < 0 {
			t.Activities[v.Activity].LowersTally = true
		}
	}
}

func (s *side) appendAmounts(amounts []Amount, own share) []Amount {
	if own.amount != 0 {
		amounts = append(amounts, Amount{Tally: s.firstTally, Size: own.amount / s.unit})
	}
	for _, value := range own.values {
		amounts = append(amounts, Amount{Tally: s.tallyOf(value), Size: s.sign})
	}
	return amounts
}

func (s *side) tallyOf(value int32) int32 { return s.firstTally + 1 + value }

// tallyOfAmounts can stop at a bound only if no amount leads back from there. That of a maximized sum of rides is
// left open, until the ways are known.
func (c *compiler) tallyOfAmounts(s *side) Tally {
	var tally Tally
	switch {
	case s.Limit.Of == model.Activities:
		amounts := c.rangeOfAmounts(s)
		tally.Least, tally.Most, _ = amounts.whole(s.unit) // checkRoomFor has seen that it fits
	case s.Limit.Distinct != "":
	case s.falls:
		tally.Least = -Infinity
	case s.rises:
		tally.Most = Infinity
	}
	if s.Bound == nil || s.rises && s.falls {
		return tally
	}
	days := []int{wholeTrip}
	if s.isPerDay() {
		days = []int{c.firstDay(), c.anyDay()}
	}
	var needed, tooMuch int64
	for _, day := range days {
		needed = min(needed, s.boundInUnits(day))
		tooMuch = max(tooMuch, s.boundInUnits(day)+1)
	}
	return Tally{Least: max(tally.Least, needed), Most: min(tally.Most, tooMuch)}
}

// ledgerKey is a day, and whether the stint is only a part of it.
type ledgerKey struct {
	day    int
	isPart bool
}

// listLedgers begins with that of any whole day.
func (c *compiler) listLedgers() {
	t := c.trip
	if len(t.Tallies) == 0 {
		return
	}
	shared := Ledger{Measures: slices.Repeat([]int{None}, len(t.Tallies))}
	for _, s := range c.sides {
		if s.firstTally != None && !s.isPerDay() {
			c.book(&shared, s, wholeTrip, s.measure)
		}
	}
	t.Ledgers = []Ledger{c.ledgerFor(ledgerKey{day: c.anyDay()}, shared)}
	add := func(key ledgerKey) {
		if c.ledgerOf[key] == 0 {
			c.ledgerOf[key] = int32(len(t.Ledgers))
			t.Ledgers = append(t.Ledgers, c.ledgerFor(key, shared))
		}
	}
	if c.resumed != nil {
		add(ledgerKey{day: c.firstDay()})
	}
	for i := range t.Anchors {
		if a := &t.Anchors[i]; a.splitsDay && a.day >= c.firstDay() {
			add(ledgerKey{day: a.day, isPart: true})
		}
	}
}

// ledgerFor adds the limits for each day to a ledger of the others.
func (c *compiler) ledgerFor(key ledgerKey, shared Ledger) Ledger {
	ledger := Ledger{Measures: slices.Clone(shared.Measures)}
	for _, s := range c.sides {
		if !s.limitsStintsOfADay() {
			continue
		}
		if key.isPart {
			c.book(&ledger, s, key.day, c.addSplitDay(s, key.day))
		}
		if key.isPart && s.falls { // another part of the day may make up for this one
			continue
		}
		limit := StintLimit{Tallies: []int32{s.firstTally}, Most: s.boundInUnits(key.day)}
		for value := range int32(len(s.values.values)) {
			if !c.isKept(s, value, key.day) {
				limit.Tallies = append(limit.Tallies, s.tallyOf(value))
			}
		}
		ledger.Limits = append(ledger.Limits, limit)
	}
	return ledger
}

// addSplitDay gives a measure for the parts of a day. The ticket that splits it brings the bound along, so a plan
// whose day is whole has nothing to keep here.
func (c *compiler) addSplitDay(s *side, day int) (measure int) {
	bound := func(a *Anchor) int64 { return -oneIf(a.splitsDay && a.day == day) * s.boundInUnits(day) * s.unit }
	return c.addMeasure("", sum{ofAnchor: bound, unit: s.unit}, model.Minimize, 0)
}

// book has a side's tallies add to a measure: its amounts at once, and each value by an indicator.
func (c *compiler) book(ledger *Ledger, s *side, day, total int) {
	ledger.Measures[s.firstTally] = total
	for value := range int32(len(s.values.values)) {
		if !c.isKept(s, value, day) {
			own := c.addMeasure("", sum{}, model.Minimize, 0)
			ledger.Measures[s.tallyOf(value)] = own
			c.addIndicator(s, own, total)
		}
	}
}

// allowTallies widens the ranges of the measures that they add to.
func (c *compiler) allowTallies(ranges []sumRange) {
	t := c.trip
	isAllowed := make([]bool, len(ranges))
	for _, ledger := range t.Ledgers {
		for k, measure := range ledger.Measures {
			if measure != None && !isAllowed[measure] { // no two tallies add to one measure
				isAllowed[measure] = true
				ranges[measure].allowOneOf(t.Tallies[k].Least, t.Tallies[k].Most, float64(t.MostArcs))
			}
		}
	}
}
