package search

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

// Ties yields every itinerary that has some optimal values, which are as Solve gives them, timed in one way each.
// It reports whether it has come to the end.
func Ties(task *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	options := day.Options{Objective: task.Objective, Buffer: bufferIn(task.Objective, values)}
	compiled, err := day.Compile(task, options, meter)
	if compiled == nil || err != nil {
		return false
	}
	p, allPaths := compiled.WithAllPaths(meter)
	optima := make([]int64, p.Terms)
	for k, value := range values {
		optima[k] = p.Measures[k].FromNumber(value)
	}
	goal := day.NewTieGoal(optima)

	// Each relaxation gets as long as the proof took, since this is that proof again.
	budget := int(meter.Spent()) * day.WorkPerStep
	var b bounds
	b.setProblem(p)
	for term := range p.Terms {
		goal.SetTerm(p, term)
		if !b.fitTo(&goal, meter) {
			return !meter.Stopped()
		}
		b.tightenRelaxation(&goal, budget, meter, &defaultEffort)
	}

	l := &tieLister{
		problem:  p,
		extender: newExtender(&b, &goal),
		allPaths: allPaths,
		meter:    meter,
		yield:    yield,
		deadEnds: map[string][][]int64{},
	}
	root := l.extender.makeRoot()
	l.listFrom(l.snapshot(root))
	return !l.stopped && !meter.Stopped()
}

// bufferIn is the value of the term buffer, or 0 if that is no term.
func bufferIn(objective []model.Term, values []int64) model.Duration {
	for k, term := range objective {
		if term.Name == model.TermBuffer {
			return model.Duration(-values[k]/int64(model.One)) * model.Minute
		}
	}
	return 0
}

// tieLister lists the optimal plans depth first, with the beam's rules and bounds.
//
// The beam's dominance would lose ties, as a dominated label may lead to an equally good plan. But it can only if the
// label that dominates it does. So a label is dropped here only if one that dominates it has led to no tie, and the
// same goes for paths.
type tieLister struct {
	problem  *day.Problem
	extender extender
	allPaths *paths.Lister
	meter    *solver.Meter
	yield    func(*model.Plan) bool
	// stopped is set by a limit, or by yield.
	stopped bool
	// probing is set while the only question is whether there is a tie. None is listed then.
	probing bool

	// moves is the partial plan being extended.
	moves []day.Move
	// deadEnds has the resources of labels that led to no tie, by their site and open set.
	deadEnds     map[string][][]int64
	deadEndCount int
}

// bytesPerDeadEnd is generous, for the key and the map. Dead ends beyond the memory are forgotten, which costs only time.
const bytesPerDeadEnd = 1000

// fullLabel is a label with its own resources and open set.
type fullLabel struct {
	label     label
	resources []int64
	open      day.Set
}

// snapshot copies the label being made out of the extender.
func (l *tieLister) snapshot(made label) *fullLabel {
	return &fullLabel{label: made, resources: slices.Clone(l.extender.resources), open: slices.Clone(l.extender.open)}
}

// listFrom lists the ties that begin with a label, and reports whether there are any.
func (l *tieLister) listFrom(at *fullLabel) (found bool) {
	key := fmt.Sprint(at.label.site, at.open)
	if l.isDeadEnd(key, at.resources) {
		return false
	}
	if l.stopped || !l.meter.Spend(1) || !l.extender.work.Charge(l.meter) {
		l.stopped = true
		return false
	}
	if !at.open.Intersects(l.problem.Required) {
		found = l.listEndings(at)
	}
	for i := range at.open.All {
		activity := &l.problem.Activities[i]
		for place := range int32(len(activity.Places)) {
			if found && l.probing {
				return true
			}
			if !l.stopped && !activity.HasPredecessorIn(at.open) && l.listByActivity(at, i, place) {
				found = true
			}
		}
	}
	if !found && l.deadEndCount < l.meter.Memory()/bytesPerDeadEnd {
		l.deadEnds[key] = append(l.deadEnds[key], at.resources)
		l.deadEndCount++
	}
	return found
}

// isDeadEnd reports whether a label that is no later, and no worse in any sum, has led to no tie. Whatever could
// follow this label could have followed that one.
func (l *tieLister) isDeadEnd(key string, resources []int64) bool {
	if l.problem.MaximizesFinish {
		// A plan that ends here has a finish that depends on the last activity, which the key does not hold. Unlike the
		// beam, listFrom has not tried those endings yet.
		return false
	}
	clocks := l.extender.layout.clocks
	return slices.ContainsFunc(l.deadEnds[key], func(other []int64) bool {
		return day.NoneAbove(other[:clocks], resources) && l.problem.TallyIsNoWorse(other[clocks:], resources[clocks:])
	})
}

// listByActivity lists the ties that do activity i next, at one of its places: first by the undominated paths and, only
// if one of those led to a tie, by all the others.
func (l *tieLister) listByActivity(at *fullLabel, i, place int32) (found bool) {
	p := l.problem
	site := p.Activities[i].Places[place].SiteAfter(at.label.site)
	var tried [][]*model.Leg
	tryPath := func(path int32) (goOn bool) {
		legs := p.Legs(path)
		isNew := !slices.ContainsFunc(tried, func(other []*model.Leg) bool { return slices.Equal(other, legs) })
		for timing := range int32(len(p.Activities[i].Timings)) {
			if isNew && !l.stopped && l.listByMove(at, day.Move{Path: path, Activity: i, Place: place, Timing: timing}, site) {
				found = true
			}
		}
		return !l.stopped
	}
	undominated := p.PathsBetween(at.label.site, site)
	for path := undominated.From; path < undominated.To; path++ {
		if !tryPath(path) || found && l.probing {
			return found
		}
		tried = append(tried, p.Legs(path))
	}
	if found {
		timeLeft := l.extender.windows.Latest[i] - at.resources[nowClock]
		quest := paths.Quest{From: at.label.site, To: site, Within: timeLeft}
		if !p.MaximizesFinish { // where a later arrival can be better
			quest.MayServe = func(path int32) bool { return l.leadsToTie(at, day.Move{Path: path, Activity: i, Place: place}, site) }
		}
		l.stopped = !l.allPaths.Each(quest, tryPath) || l.stopped
	}
	return found
}

// leadsToTie reports whether a move does so under any timing, or to a plan that is better still. Its path is made up for
// this question, and may be changed.
func (l *tieLister) leadsToTie(at *fullLabel, move day.Move, site int32) (found bool) {
	// The path may leave out waiting, and the bounds hold only for starts that a plan can have.
	path := l.problem.Path(move.Path)
	early := max(0, l.extender.windows.Earliest[move.Activity]-path.Arrival(at.resources[nowClock]))
	path.Time += early
	path.Unpadded += early

	l.probing = true
	for move.Timing = 0; !found && int(move.Timing) < len(l.problem.Activities[move.Activity].Timings); move.Timing++ {
		found = l.listByMove(at, move, site)
	}
	l.probing = false
	return found
}

// listByMove lists the ties that go on with a move, which leads to a site.
func (l *tieLister) listByMove(at *fullLabel, move day.Move, site int32) (found bool) {
	x := &l.extender
	made := label{move: move, site: site}
	if !x.extendResources(at.resources, move) || !x.extendOpen(at.open, &made) {
		return false
	}
	child := l.snapshot(made) // before bound, which changes the sums
	if !x.bound(&child.label) {
		if child.open.Intersects(l.problem.Required) {
			return false
		}
		clear(child.open) // it cannot go on, but it may still end here
	}
	l.moves = append(l.moves, move)
	found = l.listFrom(child)
	l.moves = l.moves[:len(l.moves)-1]
	return found
}

// listEndings lists the ties that end after a label.
func (l *tieLister) listEndings(at *fullLabel) (found bool) {
	p, x := l.problem, &l.extender
	isTie := func(path int32) bool { return x.canEnd(&at.label, at.resources, p.Path(path)) }
	yieldIfTie := func(path int32) (goOn bool) {
		if !isTie(path) {
			return true
		}
		values := x.termsAtEnd(&at.label, at.resources, p.Path(path))
		route := day.Route{Problem: p, Moves: l.moves, PathToEnd: path, Values: values}
		return route.HasSpareCircle() || l.yield(route.Plan())
	}
	undominated := p.PathsToEnd(at.label.site)
	for path := undominated.From; path < undominated.To && !found; path++ {
		found = isTie(path)
	}
	if !found || l.probing {
		return found
	}
	if p.End == day.Anywhere {
		l.stopped = !yieldIfTie(paths.Staying)
	} else {
		timeLeft := x.goal.Deadline - at.resources[nowClock]
		quest := paths.Quest{From: at.label.site, To: p.End, Within: timeLeft, Round: p.MaximizesFinish}
		if !p.MaximizesFinish {
			quest.MayServe = isTie
		}
		l.stopped = !l.allPaths.Each(quest, yieldIfTie)
	}
	return true
}
