// Package localsearch finds good plans for a single day, by ruin and recreate (Schrimpf and others, 2000) under
// simulated annealing. It removes strings of activities, and skips a position now and then when it puts them back,
// as Christiaens and Vanden Berghe (2020) do.
//
// It proves nothing, and cannot make the search inexact: a plan becomes the incumbent only if its times and sums,
// worked out in integers, keep the goal's limits. A good incumbent lets the bounds prune, and makes a search that is
// cut short worth having.
package localsearch

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/search/day"
)

const (
	// The temperature starts at half of what an average move is worth, and falls to a fiftieth of that: from where
	// swapping one activity for a worse one is usual, to where it is rare.
	firstTemperature = 0.5
	totalCooling     = 0.02
)

// Prices for day.Work.
const (
	workPerIteration = 50
	workPerMoveTimed = 6
	workPerCandidate = 20
	workPerInsertion = 8
	workPerPosition  = 4
	workPerPathPair  = 4
)

// annealer is one run of the local search.
type annealer struct {
	problem *day.Problem
	windows *day.Windows
	goal    *day.Goal
	random  *rand.Rand
	work    day.Work
	// limited lists the sums that have a limit, other than the goal's own term.
	limited []int
	// deadline is the latest end of a tour.
	deadline int64

	current, trial tour

	// Scratch: schedule's end of each activity, and recreate's two lists.
	ends       []int64
	candidates []candidate
	deferred   []int32
}

// Improve spends about a budget of work, and reports whether it gave the goal a new incumbent.
// It leaves out the few problems where a step's place or value depends on more than its neighbours.
func Improve(p *day.Problem, windows *day.Windows, goal *day.Goal, budget int, meter *solver.Meter) (found bool) {
	if p.Padding > 0 || p.MaximizesFinish || p.HasActivityAnywhere() {
		return false
	}
	a := newAnnealer(p, windows, goal, uint64(budget)) // budgets differ, so each run takes a new course
	if !a.start() {
		return false
	}
	current := a.scoreOf(&a.current)
	for a.work.Done < budget && a.work.Charge(meter) {
		a.work.Done += workPerIteration
		a.trial.copyFrom(&a.current)
		if !a.ruin(&a.trial) || !a.recreate(&a.trial) {
			continue
		}
		trial := a.scoreOf(&a.trial)
		if trial.isFeasible() && a.offer(&a.trial) {
			found = true
		}
		if a.accepts(trial, current, float64(a.work.Done)/float64(budget)) {
			a.current, a.trial = a.trial, a.current
			current = trial
		}
	}
	return found
}

func newAnnealer(p *day.Problem, windows *day.Windows, goal *day.Goal, seed uint64) *annealer {
	a := &annealer{
		problem:  p,
		windows:  windows,
		goal:     goal,
		random:   rand.New(rand.NewPCG(seed, 0)),
		deadline: goal.Deadline,
		ends:     make([]int64, len(p.Activities)),
	}
	if goal.Term == p.FinishTerm {
		a.deadline = p.Deadline // the goal's would rule out the incumbent, and every worse tour on the way to a better
	}
	for m, limit := range goal.Limits {
		if limit != day.Never && m != goal.Term && m != p.FinishTerm {
			a.limited = append(a.limited, m)
		}
	}
	return a
}

// start takes the incumbent as the current tour, or else goes straight to the end. It reports whether that is in time.
func (a *annealer) start() bool {
	t := &a.current
	t.visited = a.problem.NewSet()
	t.sums = make([]int64, a.problem.TallySize)
	if best := a.goal.Incumbent; best != nil && best.Problem == a.problem {
		t.moves = append(slices.Clone(best.Moves), day.Move{Path: best.PathToEnd, Activity: day.None})
		return a.schedule(t)
	}
	t.moves = []day.Move{{Activity: day.None}}
	return a.reconnect(t, 0) && a.schedule(t)
}

// offer makes a tour that has every required activity the incumbent, if it meets the goal.
func (a *annealer) offer(t *tour) bool {
	p := a.problem
	for m, limit := range a.goal.Limits {
		if t.valueOf(p, m) > limit {
			return false
		}
	}
	if !a.goal.IsBeatenBy(func(m int) int64 { return t.valueOf(p, m) }) {
		return false
	}
	values := make([]int64, p.Terms)
	for m := range values {
		values[m] = t.valueOf(p, m)
	}
	last := len(t.moves) - 1
	a.goal.Accept(slices.Clone(t.moves[:last]), t.moves[last].Path, values)
	return true
}

// score orders tours: by the required activities that they miss, by how far they pass limits, and then by the guide.
type score struct {
	missing   int
	violation float64
	value     int64
}

func (s score) isFeasible() bool { return s.missing == 0 && s.violation == 0 }

func (a *annealer) scoreOf(t *tour) score {
	s := score{violation: a.violationOf(t), value: t.finish}
	if a.goal.Guide != day.ByTime {
		s.value = t.sums[a.goal.Guide]
	}
	for i := range a.problem.Required.All {
		if !t.visited.Has(i) {
			s.missing++
		}
	}
	return s
}

// violationOf adds up how far a tour's sums pass their limits.
func (a *annealer) violationOf(t *tour) (violation float64) {
	for _, m := range a.limited {
		violation += overshoot(t.sums[m], a.goal.Limits[m])
	}
	return violation
}

// overshoot is how far a sum passes its limit, as a share of that, so that money and counts can be added up.
func overshoot(sum, limit int64) float64 {
	if sum <= limit {
		return 0
	}
	return float64(sum-limit) / float64(max(1, limit, -limit))
}

// accepts reports whether to go on from the trial. progress is the share of the budget that is spent.
func (a *annealer) accepts(trial, current score, progress float64) bool {
	switch {
	case trial.missing != current.missing:
		return trial.missing < current.missing
	case trial.violation != current.violation:
		return trial.violation < current.violation
	case current.missing > 0:
		return true // the value means little yet, so roam freely
	}
	// Metropolis's rule: a tour that is worse by some loss is taken with the chance exp(−loss / temperature).
	worth := math.Abs(float64(current.value))
	if a.goal.Guide == day.ByTime {
		worth -= float64(a.problem.StartTime)
	}
	temperature := worth / float64(len(a.current.moves)) * firstTemperature * math.Pow(totalCooling, progress)
	return float64(trial.value-current.value) <= temperature*a.random.ExpFloat64()
}
