package report

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// tail is what a 95% interval leaves on each side.
const tail = 0.025

// estimate is a rate, or a difference of two, with its 95% interval.
type estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// cluster has the values of tasks that are not independent of each other: twins, or one task alone.
type cluster struct{ size, sum float64 }

// pooled adds clusters up. Their effective number is Kish's: their number if all are of one size, and otherwise less.
func pooled(clusters []cluster) (all cluster, effective float64) {
	squares := 0.0
	for _, c := range clusters {
		all.size += c.size
		all.sum += c.sum
		squares += c.size * c.size
	}
	return all, all.size * all.size / squares
}

// estimateRate is the mean of values from 0 to 1, of at least one cluster.
func estimateRate(clusters []cluster) estimate {
	all, effective := pooled(clusters)
	rate := all.sum / all.size
	low, high := interval(rate, effective)
	return estimate{rate, low, high}
}

// estimateDifference is the mean of b less that of a, which are the same clusters in two runs.
//
// The interval is Bonett and Price's (2012) for paired proportions, with Student's t in place of the normal quantile.
// With that one, a few tasks would be covered as seldom as 88% of the time.
func estimateDifference(a, b []cluster) estimate {
	differences := make([]cluster, len(a))
	for i := range a {
		differences[i] = cluster{a[i].size, b[i].sum - a[i].sum}
	}
	all, effective := pooled(differences)
	centre, standardError := adjustedMean(differences)
	freedom := effective + 1 // two clusters were added, and the mean takes one
	margin := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1-tail) * standardError
	return estimate{all.sum / all.size, max(-1, centre-margin), min(1, centre+margin)}
}

// adjustedMean first adds a cluster that each run wins outright, so that the error is never 0. The variance is the
// cluster-robust one of a ratio. For single tasks that pass or fail, both figures are exactly Bonett and Price's.
func adjustedMean(differences []cluster) (mean, standardError float64) {
	all, effective := pooled(differences)
	typical := all.size / effective
	adjusted := append([]cluster{{typical, typical}, {typical, -typical}}, differences...)
	all, _ = pooled(adjusted)
	mean = all.sum / all.size
	squares := 0.0
	for _, c := range adjusted {
		residual := c.sum - mean*c.size
		squares += residual * residual
	}
	return mean, math.Sqrt(squares) / all.size
}

func (e estimate) rateWords(over string) string {
	return fmt.Sprintf("%s (%s, over %s)", percent(e.Value), e.intervalWords(percent), over)
}

func (e estimate) intervalWords(show func(float64) string) string {
	return fmt.Sprintf("95%% interval %s to %s", show(e.Low), show(e.High))
}

func (e estimate) bar(label string) bar {
	return bar{label, e.Value, percent(e.Value), good, &[2]float64{e.Low, e.High}}
}

// passAt is the mean over the tasks of the chance that k of a task's decided answers, drawn without putting any back,
// hold a pass: 1 − C(failed, k) ÷ C(decided, k). A task with fewer than k is filled up with failures.
func passAt(k int, scores []score) float64 {
	sum := 0.0
	for _, s := range scores {
		if s.passed == 0 {
			continue
		}
		n := max(s.decided(), k)
		none := 1.0
		for i := range k {
			none *= float64(n-s.passed-i) / float64(n-i)
			if none <= 0 {
				break
			}
		}
		sum += 1 - none
	}
	return sum / float64(len(scores))
}

// interval is the Clopper-Pearson interval at 95% around a rate over n trials. Answers to one task are not independent,
// nor are twins, so a cluster is one trial, and its share of passes a part of one success.
func interval(rate, n float64) (low, high float64) {
	passed, failed := rate*n, (1-rate)*n
	if passed > 0 {
		low = distuv.Beta{Alpha: passed, Beta: failed + 1}.Quantile(tail)
	}
	high = 1
	if failed > 0 {
		high = distuv.Beta{Alpha: passed + 1, Beta: failed}.Quantile(1 - tail)
	}
	return low, high
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
