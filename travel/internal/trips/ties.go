package trips

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/branch"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// Ties yields every trip that has some optimal values, which are as Solve gives them. Of those with the same activities,
// tickets and nights in one order, it yields one at least. It reports whether it has come to the end.
func Ties(task *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) (complete bool) {
	with := defaultSettings()
	with.compiling.KeepsTies = true
	trip, _ := compiled.Compile(task, nil, task.Objective, meter, with.compiling) // Solve has reported any error
	if trip == nil {
		return false
	}
	if len(trip.Arcs) == 0 {
		return true
	}
	held := make([]int64, len(values))
	for k, value := range values {
		held[k] = trip.Measures[k].SumAt(value)
	}
	s := newSearch(trip, meter, with)
	root, target := s.newRoot(0, held, route.AllTies)
	if root == nil {
		return true
	}
	target.Ceiling = min(target.Ceiling, root.Goal.Limits[0])
	return branch.NewTree(s.tools, target, root).Each(func(r *route.Route) bool {
		return permute(r.Stints, meter, func() bool { return yield(r.Plan(trip)) })
	})
}

// permute puts some stints in every order among the days that share their subproblem, which the integer program does
// not tell apart. It yields each, reports whether it has come to the end, and leaves them as they were.
func permute(stints []*route.Stint, meter *solver.Meter, yield func() bool) bool {
	if len(stints) == 0 {
		return yield()
	}
	for k := range stints {
		if stints[k].Subproblem != stints[0].Subproblem || slices.Contains(stints[:k], stints[k]) {
			continue
		}
		stints[0], stints[k] = stints[k], stints[0]
		goOn := meter.Spend(1) && permute(stints[1:], meter, yield)
		stints[0], stints[k] = stints[k], stints[0]
		if !goOn {
			return false
		}
	}
	return true
}
