package trips

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// measures are the sums over a plan that matter: the terms, then the cost, then the other limits.
type measures struct {
	all []measure
	// cost is the index of the cost, and so the number of terms. finish is that of the term, or none.
	cost, finish int
	// groups lists the measures that ask for one of some activities. A stint counts once toward each, however many it
	// holds, or else a fraction of a stint that holds them all would do. Their activities have no weight of their own.
	groups []int
}

// groupSet has a bit for each group.
type groupSet uint64

func (s groupSet) has(group int) bool { return group >= 0 && s>>group&1 != 0 }

func (s groupSet) all(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

// addGroups counts a stint toward some groups.
func (m *measures) addGroups(sums []int64, groups groupSet, sign int64) {
	for g := range groups.all {
		sums[m.groups[g]] -= sign
	}
}

// measure is a sum to be made small, or kept under a limit.
type measure struct {
	name model.TermName
	// Weights are in multiples of unit, which is a model.Number and negative for what should be large.
	unit  int64
	limit int64
	// No plan's sum is outside least and most. largest is the greatest single weight, in size.
	least, most, largest int64
}

// thing is an activity, a night or a ticket, as the measures weigh it.
type thing struct {
	activity *model.Activity
	cost     model.Money
	mode     string
	length   model.Duration
	change   model.Number
	// counts says toward which wishes it counts.
	counts []bool
}

// compileMeasures is given the activities, the lodgings and the tickets, in that order.
func (p *problem) compileMeasures(terms []model.Term, things []thing) {
	weights := make([][]int64, len(things))
	add := func(name model.TermName, sense model.Sense, limit model.Number, weight func(*thing) model.Number) {
		var unit int64
		for i := range things {
			unit = solver.GCD(unit, int64(weight(&things[i])))
		}
		for i := 0; paths.Counts(name) && i < len(p.task.Legs); i++ {
			length, _ := p.task.Legs[i].Minutes.Value.Under(p.task.Commitment)
			unit = solver.GCD(int64(paths.Weight(p.task, name, &p.task.Legs[i], length)), unit)
		}
		if unit = cmp.Or(unit, 1); name == model.TermFinish {
			p.finish, unit = len(p.all), int64(model.Duration(1).Number())
		}
		m := measure{name: name, unit: unit * int64(sense.Sign()), limit: never}
		if limit != never {
			m.limit = solver.FloorDiv(int64(limit), unit)
		}
		for i := range things {
			weights[i] = append(weights[i], int64(weight(&things[i]))/m.unit)
		}
		p.all = append(p.all, m)
	}
	addTerm := func(term model.Term, limit model.Number) {
		add(term.Name, term.Sense, limit, func(t *thing) model.Number { return p.weigh(term.Name, t) })
	}
	addCount := func(least int, most *int, counts func(*thing) bool) {
		weight := func(t *thing) model.Number { return map[bool]model.Number{true: 1}[counts(t)] }
		var members []int32
		for i := range p.activities {
			if p.activities[i].allowed && counts(&things[i]) {
				members = append(members, int32(i))
			}
		}
		switch {
		case least == 0:
		case least == len(members): // it takes them all
			for _, i := range members {
				p.require(i)
			}
		case least == 1 && len(members) > 0 && len(p.groups) < 64:
			for _, i := range members {
				p.activities[i].groups |= 1 << len(p.groups)
			}
			p.groups = append(p.groups, len(p.all))
			add("", model.Maximize, -1, func(*thing) model.Number { return 0 })
		default:
			add("", model.Maximize, model.Number(-least), weight)
		}
		if most != nil {
			add("", model.Minimize, model.Number(*most), weight)
		}
	}

	p.cost, p.finish = len(terms), none
	for _, term := range terms {
		addTerm(term, never)
	}
	budget := model.Number(never)
	if most := p.task.Budget.Max; most != nil {
		budget = most.Number()
	}
	addTerm(model.Term{Sense: model.Minimize, Name: model.TermCost}, budget)
	for _, rule := range p.task.Choose {
		addCount(rule.Min, rule.Max, func(t *thing) bool { return t.activity != nil && slices.Contains(t.activity.Tags, rule.Tag) })
	}
	for k := range p.task.Wishes {
		addCount(p.task.Wishes[k].Least(), nil, func(t *thing) bool { return t.counts != nil && t.counts[k] })
	}

	for i := range p.activities {
		p.activities[i].weights, weights = weights[0], weights[1:]
	}
	for i := range p.lodgings {
		p.lodgings[i].weights, weights = weights[0], weights[1:]
	}
	for i := range p.tickets {
		p.tickets[i].weights, weights = weights[0], weights[1:]
	}
}

func (p *problem) weigh(term model.TermName, t *thing) model.Number {
	switch {
	case term == model.TermChanges:
		return t.change
	case t.activity == nil || term == model.TermCost:
		return paths.Weight(p.task, term, &model.Leg{Cost: t.cost, Mode: t.mode}, t.length)
	case term == model.TermReward:
		return t.activity.Reward
	case term == model.TermCount:
		return model.One
	case term == model.TermPenalty: // doing it saves its weight, and offset holds them all
		weight, _ := p.softWeight(t.activity)
		return -weight
	}
	return 0
}

// softWeight is what leaving an activity out costs, if that is a soft condition.
func (p *problem) softWeight(a *model.Activity) (weight model.Number, soft bool) {
	if len(p.task.Soft) > 0 {
		weight, soft = p.task.Soft[model.Condition{Kind: model.OnActivity, Owner: a.ID}.ID()]
	}
	return weight, soft
}

// number is the value of a term, signed to be least, from its sum.
func (p *problem) number(term int, sum int64) int64 {
	m := &p.all[term]
	value := sum * max(m.unit, -m.unit)
	for i := 0; m.name == model.TermPenalty && i < len(p.activities); i++ {
		weight, _ := p.softWeight(&p.task.Activities[i])
		value += int64(weight)
	}
	return value
}

// maxMagnitude bounds every sum, priced or not. A walk that repeats itself some hundred times stays under never.
const maxMagnitude = 1 << 49

// sizeMeasures finds the range of each measure, and refuses one that could overflow.
func (p *problem) sizeMeasures() error {
	rides := float64((maxStops + 1) * (len(p.activities) + p.longest))
	var longest int64
	for w := range p.Ways {
		longest = max(longest, p.Ways[w].Time)
	}
	for k := range p.all {
		m := &p.all[k]
		var least, most float64
		count := func(weight int64, times float64) {
			least, most = least+times*float64(min(0, weight)), most+times*float64(max(0, weight))
			m.largest = max(m.largest, weight, -weight)
		}
		for i := range p.activities {
			if p.activities[i].allowed {
				count(p.activities[i].weights[k], 1)
			}
		}
		var lightest, heaviest, ofWay int64
		for _, a := range p.anchors {
			if a.weights != nil {
				lightest, heaviest = min(lightest, a.weights[k]), max(heaviest, a.weights[k])
			}
		}
		for w := 0; k <= p.cost && w < len(p.Ways); w++ {
			ofWay = max(ofWay, p.Ways[w].Weights[k])
		}
		count(lightest, float64(p.longest))
		count(heaviest, float64(p.longest))
		count(ofWay, rides)
		if slices.Contains(p.groups, k) {
			count(-1, float64(p.longest))
		}
		if k == p.finish {
			count(p.lastStart+longest, 1)
		}
		if size := most - least; size > maxMagnitude || size*math.Abs(float64(m.unit)) > float64(model.MaxTotal.Number()) {
			return paths.ErrTooLarge
		}
		// Sums of whole numbers of one sign are exact as floats, at this size.
		m.least, _ = solver.Whole(least, maxMagnitude)
		m.most, _ = solver.Whole(most, maxMagnitude)
		m.largest = max(1, m.largest)
	}
	return nil
}
