// Package trips finds the best trip of several days, by branch and price.
//
// An anchor is the start, a night at a lodging, a ticket or the end. A stint is the part of a day,
// in one city, between two anchors. A trip is a path through a network of anchors, with a stint on each arc, and only the
// task's limits and "nothing twice" tie the stints together.
//
// The search has four stages, and each package below imports only those named before it:
//
//  0. compiled has the task in whole numbers, and the network. route has stints and whole plans, and the incumbent.
//  1. Duals untie the stints, and the path of least reduced cost is then a bound: dual has the reduced costs, completion
//     and labelling find the cheapest stints of an arc, and pricing the cheapest path.
//  2. colgen tunes the duals by column generation, until the bound is that of the linear program over all stints.
//  3. pool lists the few stints that could still be part of a better plan, and chooses among them by an integer program.
//     localsearch supplies plans to beat.
//  4. branch puts those together, and branches where the list grows too long.
//
// The searches among them count what they do in a work.Counter. This package settles the terms, with a tree for each.
//
// Floats only suggest duals and plans. Every bound and every sum is worked out in integers.
//
// # Words
//
// Term, settle, measure, meter, replan and kept are as in the search of a single day, package search.
//
//   - A route is a whole plan, over all its days, and not a day's tour as in vehicle routing.
//   - A way is the legs from one site to another (paths.Path). A path is one through the network.
//   - A step of a stint is a way and then a visit (route.Step). A step of the meter is about a microsecond of work.
//   - A quota is the lower and upper limits that the daily rules (model.DailyRule) set on a stint's visits with a tag.
//   - The minutes rule is the daily rule that minutes can meet in place of a count. Visits may be drawn out for it, which
//     is to stay longer than their least minutes.
//   - A lag is a daily rule's min_gap: the least time between two of its visits. A gap is the optimality gap, by which
//     a plan's objective is above a bound.
//   - A wish (model.Wish) asks that every activity, night or ticket passes a test, or that some do.
//   - A link (model.Link) lets an activity be done only after another, or after those with a tag.
//   - A venue is an activity at one of its places.
//   - A side is the min, the max or the term of a model.Limit. It is kept by a measure, by tallies, which are sums over
//     one stint, or by a tracker in the network's states. An indicator says whether a plan has one of its distinct
//     values (compiled/limits.go).
//   - A lenient replan (model.Past.Lenient) is free of what its kept steps would bind the rest to.
//   - A rough search finds good stints quickly, and no bound. A shared activity is one that an enumeration lets plans repeat.
//   - A dual is held back while it presses against the box that keeps it near its last value (package colgen).
//   - A usual weight is about what one activity adds to a measure, and a typical step about the reduced cost of one step
//     of a stint. Heuristic thresholds are stated in those, so that they suit any scale.
//   - A gain is a negative reduced cost. It is prepaid if a bound credits it from the start, and unearned until the stint
//     makes the visit that brings it (completion/gains.go).
package trips

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/past"
	"github.com/planoracle/planoracle/travel/internal/trips/colgen"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/work"
)

// Solve finds the best plan or, with anyPlan, any. The values are model.Numbers, signed to be minimised.
// The rest of a replan goes on from resumed, which is nil for any other task.
func Solve(task *model.Task, resumed *past.Standing, anyPlan bool, meter *solver.Meter) (*model.Plan, solver.Outcome, error) {
	return solve(task, resumed, anyPlan, meter, defaultSettings())
}

// settings are what tests change.
type settings struct {
	compiling       compiled.Options
	effort          work.Effort
	newLP           func() colgen.LP
	skipsHeuristics bool
}

func defaultSettings() settings {
	return settings{
		compiling: compiled.DefaultOptions(),
		effort:    work.FirstEffort(),
		newLP:     func() colgen.LP { return solver.NewMaster() },
	}
}

func solve(task *model.Task, resumed *past.Standing, anyPlan bool, meter *solver.Meter, with settings) (*model.Plan, solver.Outcome, error) {
	terms := task.Objective
	if anyPlan {
		terms = nil
	}
	trip, err := compiled.Compile(task, resumed, terms, meter, with.compiling)
	if trip == nil {
		return nil, solver.Outcome{Status: solver.Unknown}, err
	}
	s := newSearch(trip, meter, with)
	outcome := solver.Minimize(s, max(1, len(terms)))
	if s.incumbent.Best() == nil {
		return nil, outcome, nil
	}
	s.incumbent.Trim()
	outcome.Values = slices.Clone(outcome.Values)
	for k := range terms {
		measure := &trip.Measures[k]
		outcome.Values[k] = measure.Value(outcome.Values[k])
		if k == outcome.Proved {
			outcome.Bound = measure.Value(outcome.Bound)
		}
	}
	return s.incumbent.Best().Plan(trip), outcome, nil
}
