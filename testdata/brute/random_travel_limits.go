package brute

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// travelLimiter draws the limits of a day or a trip.
type travelLimiter struct {
	random Rand
	task   *model.Task
}

// addTravelLimits gives most tasks some limits, and attributes for them to read. Each limit has a min or a max, so that
// a test may replace the objective. Bind moves those to where they matter.
func addTravelLimits(r Rand, task *model.Task) {
	m := travelLimiter{r, task}
	ids := []string{"ID", "second", "third"}[:Pick(r, 0, 1, 1, 1, 1, 2, 2, 3)]
	if len(ids) == 0 {
		return
	}
	m.addAttributes()
	for _, id := range ids {
		l := m.limit(id)
		task.Limits = append(task.Limits, l)
		if l.Per == "" && r.Chance(35) {
			term := model.Term{Sense: Pick(r, model.Minimize, model.Maximize), Name: termOf(&l)}
			task.Objective = slices.Insert(task.Objective, Pick(r, 0, r.IntN(len(task.Objective)+1)), term)
		}
	}
	for _, g := range gaugesOf(task) {
		if g.Limit.Of == model.Activities && g.Limit.Sum == "minutes" {
			m.pinLengths(g)
		}
		if g.wantsRides() && !task.IsTrip() && task.Transfers {
			m.keepCirclesFew(g)
		}
	}
}

// attributesOf lists those of each thing of a kind, and gives the things some where they have none.
func attributesOf(task *model.Task, kind model.ThingKind) (all []model.Attributes) {
	add := func(of model.ThingKind, attributes *model.Attributes) {
		if *attributes == nil {
			*attributes = model.Attributes{}
		}
		if of == kind {
			all = append(all, *attributes)
		}
	}
	for i := range task.Activities {
		add(model.Activities, &task.Activities[i].Attributes)
	}
	for i := range task.Legs {
		if task.Legs[i].Attributes == nil {
			task.Legs[i].Attributes = new(model.Attributes)
		}
		add(model.Rides, task.Legs[i].Attributes)
	}
	for i := range task.Lodging {
		add(model.Lodgings, &task.Lodging[i].Attributes)
	}
	for i := range task.Services {
		add(model.Services, &task.Services[i].Attributes)
	}
	return all
}

var thingKinds = []model.ThingKind{model.Activities, model.Rides, model.Lodgings, model.Services}

// addAttributes gives the first thing of each kind points and a style, and most of the others too.
func (m travelLimiter) addAttributes() {
	r := m.random
	for _, kind := range thingKinds {
		lowest, unit := Pick(r, 0, 0, -3), Pick(r, model.One, model.One, model.One/4)
		if kind == model.Rides {
			lowest, unit = 0, model.One
		}
		for i, attributes := range attributesOf(m.task, kind) {
			if i == 0 || r.Chance(85) {
				attributes["points"] = (model.Number(r.Between(lowest, 3)) * unit).Value()
			}
			if i == 0 || r.Chance(85) {
				attributes["style"] = valueOf(Pick(r, `"old"`, `"Old"`, `"new"`, `"new"`, `7`, `["old", "new"]`, `["odd", "7"]`, `[]`))
			}
		}
	}
}

func oneOfTexts(texts ...string) (test model.Test) {
	for _, text := range texts {
		test.AnyOf = append(test.AnyOf, model.Text(text))
	}
	return test
}

// measures are what a limit may sum, what it may count the values of, and its tests.
type measures struct {
	sums, distincts []string
	wheres          []model.Where
}

func (m travelLimiter) measuresOf(kind model.ThingKind) measures {
	one, somePlaces := model.One.Value(), oneOfTexts("p0", "c0p0", "c1p1", "inn")
	own := map[model.ThingKind]measures{
		model.Activities: {
			[]string{"units", "cost", "minutes", "minutes", "reward"}, []string{"tags", "at"},
			[]model.Where{{"tags": oneOfTexts("meal", "x")}, {"at": somePlaces}, {"cost": {Gt: one}}},
		},
		model.Rides: {
			[]string{"units", "units", "cost", "minutes", "minutes"}, []string{"mode", "to"},
			[]model.Where{
				{"mode": oneOfTexts("walk")}, {"mode": {Not: new(oneOfTexts("walk"))}}, {"to": somePlaces},
				{"minutes": {Gte: (15 * model.One).Value()}}, {"cost": {Lte: one}},
			},
		},
		model.Lodgings: {[]string{"units", "cost", "price"}, []string{"id"}, []model.Where{{"price": {Gt: one}}}},
		model.Services: {
			[]string{"units", "cost", "minutes"}, []string{"mode", "class"},
			[]model.Where{{"mode": oneOfTexts("train")}, {"depart": {Gte: model.Text("12:00")}}, {"day": {Lte: one}}},
		},
	}[kind]
	if len(attributesOf(m.task, kind)) == 0 { // a matrix has none
		return own
	}
	return measures{
		append(own.sums, "points", "points", "points"), append(own.distincts, "style", "style"),
		append(own.wheres, []model.Where{
			{"style": oneOfTexts("old")}, {"style": {Not: new(oneOfTexts("new"))}}, {"points": {Gte: one}},
			{"any": {Any: []model.Where{{"style": oneOfTexts("new")}, {"points": {Lt: one}}}}},
		}...),
	}
}

func (m travelLimiter) someKind() model.ThingKind {
	kinds := []model.ThingKind{model.Activities, model.Activities}
	if len(m.task.Legs)+len(m.task.Matrices) > 0 {
		kinds = append(kinds, model.Rides, model.Rides)
	}
	if len(m.task.Lodging) > 0 && m.task.Days.Count > 1 {
		kinds = append(kinds, model.Lodgings)
	}
	if len(m.task.Services) > 0 {
		kinds = append(kinds, model.Services)
	}
	return Pick(m.random, kinds...)
}

func (m travelLimiter) limit(id string) model.Limit {
	r, task := m.random, m.task
	l := model.Limit{ID: id, Of: m.someKind()}
	choices := m.measuresOf(l.Of)
	if r.Chance(25) {
		l.Distinct = Pick(r, choices.distincts...)
	} else {
		l.Sum = Pick(r, choices.sums...)
	}
	if r.Chance(40) {
		l.Where = Pick(r, choices.wheres...)
	}
	if task.IsTrip() && r.Chance(35) {
		l.Per = "day"
	}
	m.addBounds(&l)
	return l
}

func (m travelLimiter) addBounds(l *model.Limit) {
	r, size := m.random, max(2, len(m.task.Activities)/2)
	least := stepOf(l) * model.Number(r.Between(1, size))
	most := least + stepOf(l)*model.Number(r.Between(0, size))
	hasMin := r.Chance(50) && (l.Sum != "cost" || !mayCircle(m.task, l)) // circles that cost a cent each would be too many
	if hasMin {
		l.Min = &least
	}
	if !hasMin || r.Chance(30) || mayCircle(m.task, l) && !hasShortDays(m.task) {
		l.Max = &most
	}
}

// stepOf is about what one thing adds to a limit.
func stepOf(l *model.Limit) model.Number {
	if l.Sum == "minutes" {
		return 30 * model.One
	}
	return model.One
}

// mayCircle holds for a sum of rides that circles could raise again and again. A trip's stops allow those too.
func mayCircle(task *model.Task, l *model.Limit) bool {
	return l.Of == model.Rides && l.Sum != "" && (task.Transfers || task.IsTrip())
}

// hasShortDays holds if a trip's hours leave room for few rides, so that a maximized sum of them needs no max.
func hasShortDays(task *model.Task) bool {
	isInstant := func(leg model.Leg) bool { return leg.Minutes.Value.Min == 0 }
	return !task.IsTrip() || task.Matrices == nil && !slices.ContainsFunc(task.Legs, isInstant)
}

// pinLengths takes max_minutes away where a task may not have them beside a limit on minutes.
func (m travelLimiter) pinLengths(g *gauge) {
	if g.Sense == model.Minimize && m.task.Daily == nil && !slices.Contains(m.task.Objective, most(model.TermFinish)) {
		return
	}
	for i := range m.task.Activities {
		m.task.Activities[i].MaxMinutes = nil
	}
}

// keepCirclesFew makes the legs of a day with transfers long, and its deadline near, where a limit would have more rides.
func (m travelLimiter) keepCirclesFew(g *gauge) {
	const shortest = 25 * model.Minute
	// Circles for a small count end by themselves. They are still too many among three places, but not in a larger
	// task, which is not solved here.
	endsByItself := g.Limit.Sum == "" || g.Bound != nil && g.Limit.Sum != "minutes"
	if count := len(m.task.Activities); endsByItself && (count <= 2 || count > mostToBind) {
		return
	}
	for _, leg := range m.task.Legs {
		span := &leg.Minutes.Value
		more := max(0, shortest-span.Min)
		span.Min += more
		span.Max += more
		if span.Nominal != nil {
			span.Nominal = new(*span.Nominal + more)
		}
	}
	m.task.End.By = new(m.task.Start.Time.Add(model.Duration(m.random.Between(60, 130)) * model.Minute))
}

func addLimitUnknowns(r Rand, task *model.Task) {
	for _, l := range task.Limits {
		for _, attributes := range attributesOf(task, l.Of) {
			if r.Chance(20) {
				attributes["points"] = model.Text("unknown")
			}
			if r.Chance(20) {
				attributes["style"] = valueOf(Pick(r, `"unknown"`, `"unknown"`, `["old", "unknown"]`))
			}
		}
	}
}

// bindTravelLimits takes one min or max after another, each with those before it in force.
func (b binder) bindTravelLimits() {
	sides := b.task.LimitSides()
	for k, side := range sides {
		var open []model.Condition
		for _, later := range sides[k:] {
			open = append(open, later.Condition())
		}
		b.bindTravelLimit(side, without(b.task, open))
		if l := side.Limit; l.Min != nil && l.Max != nil {
			*l.Max = max(*l.Min, *l.Max)
		}
	}
}

func (b binder) bindTravelLimit(side model.LimitSide, loose *model.Task) {
	r, l := b.random, side.Limit
	circles := mayCircle(b.task, l)
	term := model.Term{Sense: side.Sense, Name: termOf(l)}
	// The other extreme, and a step on, just rules out some plan.
	fromOtherEnd := circles && side.Sense == model.Maximize || !circles && l.Min != nil && r.Chance(25)
	if fromOtherEnd {
		term.Sense = opposite(term.Sense)
	}
	value, ok := b.reached(*loose, term)
	if !ok {
		return
	}
	grain, counts := model.Number(1), l.Distinct != "" || l.Sum == "units"
	if counts {
		grain = model.One
	}
	slack := Pick(r, -grain, 0, 0, 0, 0, grain, stepOf(l), 2*stepOf(l))
	if fromOtherEnd {
		slack = -Pick(r, 0, grain, grain, stepOf(l))
	} else if slices.Contains(b.task.Objective, model.Term{Sense: opposite(side.Sense), Name: term.Name}) {
		slack = stepOf(l) * model.Number(r.Between(0, 3)) // room for the term to push into
	}
	*side.Bound = value + slack*side.Sense.Sign()
	if counts {
		*side.Bound = max(0, *side.Bound)
	}
}
