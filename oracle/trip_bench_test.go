package oracle_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/testdata/sample"
)

// tripRecord is how some trips have ended. A gap is a share of the plan's value, and infinite without a plan.
type tripRecord struct {
	seconds, gaps []float64
	proved        int
}

func (r *tripRecord) add(result *model.Result, took time.Duration) {
	gap := 0.0
	switch result.Status {
	case model.Bounded:
		gap = math.Abs(float64(*result.Objective[0].Bound)/float64(result.Objective[0].Value) - 1)
	case model.Unknown:
		gap = math.Inf(1)
	default:
		r.proved++
	}
	r.seconds = append(r.seconds, took.Seconds())
	r.gaps = append(r.gaps, 100*gap)
}

func (r *tripRecord) String() string {
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	return fmt.Sprintf("%d of %d proved; median %.2f s, slowest %.2f s; median gap %.1f%%, widest %.1f%%",
		r.proved, len(r.gaps), median(r.seconds), slices.Max(r.seconds), median(r.gaps), slices.Max(r.gaps))
}

// BenchmarkTrips solves ten seeded trips of each length, for up to 10 s each, and one on each core.
// Run it with -benchtime 1x.
func BenchmarkTrips(b *testing.B) {
	options := oracle.Options{TimeLimit: 10 * time.Second, NoExplain: true}
	forReward := func(task *model.Task) {
		cheapest, err := oracle.Solve(b.Context(), task, options)
		if err != nil || cheapest.Plan == nil {
			b.Errorf("%s has no cheapest plan: %v", task.ID, err)
			return
		}
		task.Objective = []model.Term{{Sense: model.Maximize, Name: model.TermReward}}
		task.Budget.Max = new(*cheapest.Plan.Total * 11 / 10)
	}
	for _, variant := range []struct {
		name   string
		shape  sample.Shape
		change func(*model.Task)
	}{
		{"cost", sample.Shape{Days: 2, Cities: 1}, func(*model.Task) {}},
		{"cities", sample.Shape{Days: 4, Cities: 3}, func(*model.Task) {}},
		{"full", sample.Shape{Days: 2, Cities: 1, FullMatrix: true}, func(*model.Task) {}},
		{"reward", sample.Shape{Days: 2, Cities: 1}, forReward},
	} {
		b.Run(variant.name, func(b *testing.B) {
			var all, week tripRecord
			var lock sync.Mutex
			var group sync.WaitGroup
			cores := make(chan struct{}, runtime.GOMAXPROCS(0))
			for shape := variant.shape; shape.Days <= 7; shape.Days++ {
				for seed := range uint64(10) {
					task := sample.Trip(seed, shape)
					cores <- struct{}{}
					group.Go(func() {
						defer func() { <-cores }()
						variant.change(task)
						began := time.Now()
						result, err := oracle.Solve(b.Context(), task, options)
						took := time.Since(began)
						if err != nil {
							b.Error(err)
							return
						}
						lock.Lock()
						defer lock.Unlock()
						all.add(result, took)
						if shape.Days == 7 {
							week.add(result, took)
						}
					})
				}
			}
			group.Wait()
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(all.proved)/float64(len(all.gaps)), "proved/trip")
			b.Logf("all: %v\nseven days: %v\nmemory taken from the system: %d MB", &all, &week, memory.Sys>>20)
		})
	}
}
