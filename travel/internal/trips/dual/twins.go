package dual

import (
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// Twins are activities whose visits differ only in their weights. A city that is one place has many: its free sights, say.
//
// Without rides, a stint can lose any visit and keep its times. So of twins that gain nothing it needs no more than the
// daily rules ask for, or one for their covers, and those may as well be the best.

// visitRange has the visits to one activity, without its end.
type visitRange struct{ first, end int }

const workPerTwin = 4

// DropDearerTwins keeps a cheapest stint, and so any bound on reduced costs.
func (c *Candidates) DropDearerTwins() {
	costs := c.Costs.Activity
	c.dropTwins(func(activity int32) bool { return costs[activity] >= 0 }, func(a, b int32) bool { return costs[a] <= costs[b] })
}

// DropWorseTwins keeps a stint that stands in for each, if plans may repeat the shared activities. None of those gains.
func (c *Candidates) DropWorseTwins(shared []bool) {
	activities := c.trip.Activities
	c.dropTwins(func(activity int32) bool { return shared[activity] }, func(a, b int32) bool {
		return shared[a] && compiled.NoneAbove(activities[a].Weights, activities[b].Weights)
	})
}

// dropTwins takes out each spare activity that has enough twins which are as good. Of equals, the first are kept.
func (c *Candidates) dropTwins(isSpare func(activity int32) bool, isAsGood func(a, b int32) bool) {
	if !c.trip.IsOnePlace(c.Subproblem) {
		return
	}
	var dropped []int32
	for _, twins := range c.listTwins() {
		needed := c.mostNeeded(twins[0])
		for k, own := range twins {
			activity, better := c.Visits[own.first].Activity, 0
			for j := 0; j < len(twins) && better < needed; j++ {
				other := c.Visits[twins[j].first].Activity
				if isAsGood(other, activity) && (j < k || !isAsGood(activity, other)) {
					better++
				}
				c.work.Add(workPerTwin)
			}
			if better == needed && isSpare(activity) {
				dropped = append(dropped, activity)
			}
		}
	}
	c.Visits = slices.DeleteFunc(c.Visits, func(v compiled.Visit) bool { return slices.Contains(dropped, v.Activity) })
	c.priceVisits()
}

// listTwins sorts the activities that can have twins into their sets.
func (c *Candidates) listTwins() (sets [][]visitRange) {
	for own := (visitRange{}); own.end < len(c.Visits) && !c.Visits[own.end].IsStop(); {
		own.first = own.end
		for own.end < len(c.Visits) && c.Visits[own.end].Activity == c.Visits[own.first].Activity {
			own.end++
		}
		a := &c.trip.Activities[c.Visits[own.first].Activity]
		if a.IsLinked() || a.LowersTally || len(a.Venues) > 1 || c.rulesOf(own).Has(c.trip.MinutesRule) {
			continue
		}
		c.work.Add(workPerTwin * len(sets))
		k := slices.IndexFunc(sets, func(twins []visitRange) bool { return c.areTwins(twins[0], own) })
		if k < 0 {
			k = len(sets)
			sets = append(sets, nil)
		}
		sets[k] = append(sets[k], own)
	}
	return sets
}

func (c *Candidates) areTwins(a, b visitRange) bool {
	return slices.EqualFunc(c.Visits[a.first:a.end], c.Visits[b.first:b.end], func(own, other compiled.Visit) bool {
		addsTheSame := slices.Equal(c.trip.Venues[own.Venue].Amounts, c.trip.Venues[other.Venue].Amounts)
		own.Activity = other.Activity
		own.Venue = other.Venue
		return own == other && addsTheSame
	})
}

func (c *Candidates) rulesOf(visits visitRange) (rules compiled.RuleSet) {
	for i := visits.first; i < visits.end; i++ {
		rules |= c.Visits[i].Rules
	}
	return rules
}

// mostNeeded is how many twins of an activity a stint can need.
func (c *Candidates) mostNeeded(visits visitRange) (needed int) {
	for rule := range c.rulesOf(visits).All {
		needed += int(c.Quota.Least[rule])
	}
	return max(1, needed)
}
