// Package brute makes small random tasks, and solves them by trying every plan. It is for tests, and shares no code
// with the searches or the checkers.
package brute

import (
	"encoding/json"
	"flag"
	"iter"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"

	"github.com/planoracle/planoracle/model"
)

// Candidate is a plan that was tried.
type Candidate struct {
	// Plan builds the plan. It may be called only until the next candidate is asked for.
	Plan  func() *model.Plan
	Valid bool
	// Values has an entry for each term of the task's Objective, if the plan is valid.
	Values []model.Number
}

// Candidates yields every valid plan that could be best, and some that are not valid. It ignores Task.Soft.
func Candidates(task *model.Task) iter.Seq[Candidate] { return candidates(task, scope{faulty: true}) }

// scope says which plans are tried, beside the valid ones that could be best.
type scope struct {
	// everyOrder has a trip's activities tried in every order, and faulty asks for plans that are not valid too.
	everyOrder, faulty bool
	// anyPlan is set where the values of plans are of no interest.
	anyPlan bool
}

func candidates(task *model.Task, s scope) iter.Seq[Candidate] {
	if task.IsTrip() {
		return trips(task, s)
	}
	if task.Kind == model.Travel {
		return itineraries(task, s)
	}
	return carts(task, s)
}

// Best gives the optimum's values, and whether there is a plan.
func Best(task *model.Task) (best []model.Number, ok bool) {
	for c := range candidates(task, scope{}) {
		if c.Valid && len(task.Objective) == 0 {
			return nil, true
		}
		if c.Valid && (!ok || Compare(task.Objective, c.Values, best) < 0) {
			best = c.Values
			ok = true
		}
	}
	return best, ok
}

// HasPlan reports whether any plan is valid.
func HasPlan(task *model.Task) bool {
	for c := range candidates(task, scope{anyPlan: true}) {
		if c.Valid {
			return true
		}
	}
	return false
}

// Compare orders two plans' values, the better first.
func Compare(terms []model.Term, a, b []model.Number) int {
	return slices.Compare(Signed(terms, a), Signed(terms, b))
}

// Signed negates the values that are maximized.
func Signed(terms []model.Term, values []model.Number) []int64 {
	signed := make([]int64, len(values))
	for k, v := range values {
		signed[k] = int64(v * terms[k].Sense.Sign())
	}
	return signed
}

// LongRun reports whether PLANORACLE_STRESS is set, as it is in CI.
func LongRun() bool { return Stress() > 0 }

// Scaled is how many cases a slow test draws: n in the long run, and a tenth of that otherwise.
func Scaled(n int) int {
	if LongRun() {
		return n
	}
	return n / 10
}

// Enough is the count that a kind of case must exceed, of those that were Scaled: n in the long run. Otherwise it is a
// thirtieth of that, since a small sample strays further from its mean.
func Enough(n int) int {
	if LongRun() {
		return n
	}
	return n / 30
}

// Stress is the value of PLANORACLE_STRESS, or 0.
func Stress() int {
	factor, _ := strconv.Atoi(os.Getenv("PLANORACLE_STRESS"))
	return factor
}

var tuneRuntime = sync.OnceFunc(func() {
	// Brute force makes much garbage and keeps little, so at the usual pace the collector takes a third of the time.
	const slowCollector = 600
	debug.SetGCPercent(slowCollector)
	// Each collection walks the memory profile, which recursion fills with stacks.
	if wanted := flag.Lookup("test.memprofile"); wanted == nil || wanted.Value.String() == "" {
		runtime.MemProfileRate = 0
	}
})

// Seeds yields count seeds, or that many times PLANORACLE_STRESS, beginning at PLANORACLE_SEED.
func Seeds(count int) iter.Seq2[uint64, Rand] {
	tuneRuntime()
	first, _ := strconv.ParseUint(os.Getenv("PLANORACLE_SEED"), 10, 64)
	return func(yield func(uint64, Rand) bool) {
		for seed := first; seed < first+uint64(count*max(1, Stress())); seed++ {
			if !yield(seed, Rand{rand.New(sourceOf(seed))}) {
				return
			}
		}
	}
}

func sourceOf(seed uint64) *rand.PCG { return rand.NewPCG(seed, 1) }

// Shown prints a value as JSON, only if a test fails.
type Shown struct{ Value any }

func (s Shown) String() string {
	text, err := json.Marshal(s.Value)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Rand is a seeded source of choices.
type Rand struct{ *rand.Rand }

// Chance holds that many times in a hundred.
func (r Rand) Chance(percent int) bool { return r.IntN(100) < percent }

// Between includes both ends.
func (r Rand) Between(lo, hi int) int { return lo + r.IntN(hi-lo+1) }

// Pick chooses one.
func Pick[T any](r Rand, options ...T) T { return options[r.IntN(len(options))] }

// objective picks up to three terms. Each goes against its usual sense now and then.
func objective(r Rand, usual ...model.Term) (terms []model.Term) {
	for _, k := range r.Perm(len(usual))[:Pick(r, 0, 1, 1, 1, 2, 2, 2, 3)] {
		term := usual[k]
		if r.Chance(15) && term.Name != model.TermBuffer {
			term.Sense = opposite(term.Sense)
		}
		terms = append(terms, term)
	}
	return terms
}

func opposite(sense model.Sense) model.Sense {
	if sense == model.Minimize {
		return model.Maximize
	}
	return model.Minimize
}

func least(name model.TermName) model.Term { return model.Term{Sense: model.Minimize, Name: name} }
func most(name model.TermName) model.Term  { return model.Term{Sense: model.Maximize, Name: name} }

func name(prefix string, i int) string { return prefix + strconv.Itoa(i) }
