package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/planoracle/planoracle/model"
)

func (e estimate) covers(truth float64) bool { return e.Low <= truth && truth <= e.High }

// Over every outcome of n single tasks, and a grid of chances that a task is won by B or by A. docs/reports.md has the figures.
func TestExactCoverageOfTheDifference(t *testing.T) {
	const steps = 40
	for _, n := range []int{1, 2, 3, 5, 10, 20, 40} {
		type outcome struct {
			wins, losses, ways float64
			estimate           estimate
		}
		var outcomes []outcome
		for wins := range n + 1 {
			for losses := range n + 1 - wins {
				ways := float64(combin.Binomial(n, wins)) * float64(combin.Binomial(n-wins, losses))
				outcomes = append(outcomes, outcome{float64(wins), float64(losses), ways, estimateOf(singles(wins, losses, n))})
			}
		}
		least, sum, points := 1.0, 0.0, 0.0
		for i := range steps + 1 {
			for j := range min(i, steps-i) + 1 { // the other half is its mirror image
				win, loss, tie := float64(i)/steps, float64(j)/steps, float64(steps-i-j)/steps
				coverage := 0.0
				for _, o := range outcomes {
					if o.estimate.covers(win - loss) {
						coverage += o.ways * math.Pow(win, o.wins) * math.Pow(loss, o.losses) * math.Pow(tie, float64(n)-o.wins-o.losses)
					}
				}
				least = min(least, coverage)
				sum += coverage
				points++
			}
		}
		t.Logf("%d tasks: %s on average, and at least %s", n, percent(sum/points), percent(least))
		assert.Greater(t, sum/points, 0.95, n)
		assert.Greater(t, least, 0.92, n)
	}
}

// world is how tasks come about. Each run knows a pair with some chance, and then passes its tasks more often.
type world struct {
	name           string
	answers        int
	knowsA, knowsB float64
	// ifKnown and ifNot are the chances that an answer passes.
	ifKnown, ifNot float64
	// alone is the share of pairs that have one task.
	alone float64
}

func (w world) difference() float64 { return (w.knowsB - w.knowsA) * (w.ifKnown - w.ifNot) }

func (w world) draw(r *rand.Rand, pairs int) (a, b []score) {
	for pair := range pairs {
		task := &model.Task{Pair: fmt.Sprint(pair)}
		size := 2
		if r.Float64() < w.alone {
			size = 1
		}
		a = append(a, w.answer(r, task, size, w.knowsA)...)
		b = append(b, w.answer(r, task, size, w.knowsB)...)
	}
	return a, b
}

func (w world) answer(r *rand.Rand, task *model.Task, size int, knows float64) []score {
	chance := w.ifNot
	if r.Float64() < knows {
		chance = w.ifKnown
	}
	scores := make([]score, size)
	for i := range scores {
		scores[i].task = task
		for range w.answers {
			if r.Float64() < chance {
				scores[i].passed++
			} else {
				scores[i].failed++
			}
		}
	}
	return scores
}

// coverage is the share of seeded trials whose interval holds the true difference.
func (w world) coverage(pairs int, clusters func([]score) []cluster) float64 {
	const trials = 1000 // the standard error is then 0.7 points
	r := rand.New(rand.NewPCG(1, uint64(pairs)))
	covered := 0.0
	for range trials {
		a, b := w.draw(r, pairs)
		if estimateDifference(clusters(a), clusters(b)).covers(w.difference()) {
			covered++
		}
	}
	return covered / trials
}

func TestSimulatedCoverageWithTwinsAndSeveralAnswers(t *testing.T) {
	alike := world{name: "twins pass together", answers: 1, knowsA: 0.4, knowsB: 0.6, ifKnown: 1}
	inPairs := func(scores []score) []cluster { return clustersOf(scores, score.passRate) }
	for _, w := range []world{
		alike,
		{name: "twins are independent", answers: 1, knowsB: 1, ifKnown: 0.7, ifNot: 0.5},
		{name: "few tasks differ", answers: 1, knowsB: 0.05, ifKnown: 1},
		{name: "eight answers", answers: 8, knowsA: 0.3, knowsB: 0.7, ifKnown: 0.9, ifNot: 0.1},
		{name: "half have no twin", answers: 4, knowsA: 0.1, knowsB: 0.5, ifKnown: 0.95, ifNot: 0.05, alone: 0.5},
	} {
		for _, pairs := range []int{3, 10, 40} {
			coverage := w.coverage(pairs, inPairs)
			t.Logf("%s, %d pairs: %s", w.name, pairs, percent(coverage))
			assert.Greater(t, coverage, 0.93, "%s, %d pairs", w.name, pairs)
		}
	}

	// Taken for independent, such twins make the error too small by √2, and 1.96 ÷ √2 covers 83%.
	apart := func(scores []score) (clusters []cluster) {
		for _, s := range scores {
			clusters = append(clusters, cluster{1, s.passRate()})
		}
		return clusters
	}
	assert.InDelta(t, 0.83, alike.coverage(40, apart), 0.04)
	assert.Less(t, alike.coverage(40, inPairs), 0.975, "the interval is no wider than it needs to be")
}
