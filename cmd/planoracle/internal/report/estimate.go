package report

import "gonum.org/v1/gonum/stat/distuv"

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

// interval is the Clopper-Pearson interval at 95% around a rate over n tasks. Answers to one task are not independent,
// so a task is one trial, and its share of passes a part of one success.
func interval(rate float64, n int) (low, high float64) {
	const tail = 0.025
	passed, failed := rate*float64(n), (1-rate)*float64(n)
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
