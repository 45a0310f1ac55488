package compiled

import (
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// RuleSet is a set of the task's daily rules.
type RuleSet uint8

// With adds a rule.
func (s RuleSet) With(rule int) RuleSet { return s | 1<<rule }

// Has is false of None.
func (s RuleSet) Has(rule int) bool { return rule >= 0 && s>>rule&1 != 0 }

// IsOnly reports whether the set holds one rule and no other. It is false of None.
func (s RuleSet) IsOnly(rule int) bool { return rule >= 0 && s == 1<<rule }

// Size counts the rules.
func (s RuleSet) Size() int { return bits.OnesCount8(uint8(s)) }

// All yields the rules in order.
func (s RuleSet) All(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros8(uint8(s))) {
		s &= s - 1
	}
}

// Lag is the least time between two visits that count toward a rule: its min_gap.
type Lag struct {
	Rule   int
	Length int64
}

func (c *compiler) compileRules() {
	c.trip.MinutesRule = None
	for r := range c.task.Daily {
		rule := &c.task.Daily[r]
		if rule.MinGap > 0 {
			c.trip.Lags = append(c.trip.Lags, Lag{Rule: r, Length: int64(rule.MinGap)})
		}
		if slices.ContainsFunc(rule.Quotas(), func(q model.Quota) bool { return q.Minutes > 0 }) {
			c.trip.MinutesRule = r
		}
	}
}

// LagEnds holds, for each of a trip's Lags, when the next visit that counts may start.
type LagEnds [model.MaxGapRules]int64

// EarliestStart is that of a visit after some arrival. It may be too late for the visit.
func (t *Trip) EarliestStart(v *Visit, arrival int64, ends *LagEnds) int64 {
	start := max(arrival, v.FirstStart)
	for k := range t.Lags {
		if v.Rules.Has(t.Lags[k].Rule) {
			start = max(start, ends[k])
		}
	}
	return start
}

// BeginLags begins those that follow a visit. It forgets those that are over, so that they keep no labels apart.
func (t *Trip) BeginLags(v *Visit, end int64, ends *LagEnds) {
	for k := range t.Lags {
		if v.Rules.Has(t.Lags[k].Rule) {
			ends[k] = end + t.Lags[k].Length
		} else if ends[k] <= end {
			ends[k] = 0
		}
	}
}

// Counts holds a number of visits for each daily rule.
type Counts [model.MaxDailyRules]uint8

const (
	// maxCount is more than any rule asks for, and counts stop there.
	maxCount = 200
	// unreachable is above every count: as an upper limit it never binds, and as a lower one it is never met.
	unreachable = maxCount + 1
)

// Plus counts one more visit toward some rules.
func (c Counts) Plus(rules RuleSet) Counts {
	for r := 0; rules != 0; r++ {
		c[r] = min(maxCount, c[r]+uint8(rules&1))
		rules >>= 1
	}
	return c
}

// Quota is what the daily rules ask of a stint.
type Quota struct {
	Least, Most Counts
	// Minutes will do for the minutes rule in place of its least count. It is Infinity where no minutes will.
	Minutes int64
	// HasCarryOver is set where a kept step of a replan can add to the minutes. Bounds then leave that rule out.
	HasCarryOver bool
}

// quotaFor is for a stint between two services, each of which may be nil.
func (c *compiler) quotaFor(arrival, departure *model.Time) Quota {
	q := Quota{Minutes: Infinity}
	for r := range q.Most {
		q.Most[r] = unreachable
	}
	for r := range c.task.Daily {
		asked := c.task.Daily[r].QuotaFor(arrival, departure)
		q.Least[r] = uint8(asked.Min)
		if asked.Max != nil {
			q.Most[r] = uint8(*asked.Max)
		}
		if asked.Minutes > 0 {
			q.Minutes = int64(asked.Minutes)
			if asked.Min == 0 { // only the minutes will do
				q.Least[r] = unreachable
			}
		}
	}
	return q
}

// HasUpperLimit reports whether a rule limits its count.
func (q *Quota) HasUpperLimit(rule int) bool { return q.Most[rule] <= maxCount }

// CountCanMeet is false of a rule that only minutes can meet.
func (q *Quota) CountCanMeet(rule int) bool { return q.Least[rule] <= maxCount }

// Allows reports whether no count is too high.
func (q *Quota) Allows(counts Counts) bool {
	for r := range counts {
		if counts[r] > q.Most[r] {
			return false
		}
	}
	return true
}

// Unmet gives the rules whose least count is not reached.
func (q *Quota) Unmet(counts Counts) (rules RuleSet) {
	for r := range counts {
		if counts[r] < q.Least[r] {
			rules = rules.With(r)
		}
	}
	return rules
}
