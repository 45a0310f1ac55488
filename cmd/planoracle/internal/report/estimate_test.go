package report

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestInterval(t *testing.T) {
	for _, c := range []struct {
		rate      float64
		n         float64
		low, high float64
	}{
		{0, 10, 0, 0.30850},        // (1 − high)^10 = 0.025
		{1, 10, 0.69150, 1},        // low^10 = 0.025
		{0.5, 2, 0.01258, 0.98742}, // (1 − low)² = high² = 0.975
		// For large n it is the normal one, 0.5 ± 1.96 × √(0.25 ÷ n).
		{0.5, 1_000_000, 0.49902, 0.50098},
	} {
		low, high := interval(c.rate, c.n)
		assert.InDelta(t, c.low, low, 1e-5, c)
		assert.InDelta(t, c.high, high, 1e-5, c)
	}
}

func TestIntervalHoldsItsRateForAnyShare(t *testing.T) {
	for _, n := range []float64{1, 2, 7, 1000, 1_000_000} {
		for _, rate := range []float64{1e-9, 1e-4, 1.0 / 3, 1 - 1e-4, 1 - 1e-9} {
			low, high := interval(rate, n)
			assert.IsNonDecreasing(t, []float64{0, low, rate, high, 1}, "%g of %g", rate, n)
		}
	}
}

func TestPassAt(t *testing.T) {
	twoOfFive := score{passed: 2, failed: 3, undecided: 4}
	assert.InDelta(t, 0.4, passAt(1, []score{twoOfFive}), 1e-12)
	// Of the C(5,2) = 10 pairs, C(3,2) = 3 hold no pass. Any four hold one.
	assert.InDelta(t, 0.7, passAt(2, []score{twoOfFive}), 1e-12)
	assert.InDelta(t, 1, passAt(4, []score{twoOfFive}), 1e-12)
	// Each task weighs the same: (0.7 + 1 + 0 + 0) ÷ 4.
	assert.InDelta(t, 0.425, passAt(2, []score{twoOfFive, {passed: 1}, {failed: 1}, {}}), 1e-12)
	// The one pass is among the drawn with the chance k ÷ n, though C(5000, 2500) is beyond a float.
	assert.InDelta(t, 0.5, passAt(2500, []score{{passed: 1, failed: 4999}}), 1e-9)
}

// singles are the differences of n tasks that have no twins and one answer each.
func singles(wins, losses, n int) []cluster {
	return slices.Concat(slices.Repeat([]cluster{{1, 1}}, wins), slices.Repeat([]cluster{{1, -1}}, losses), slices.Repeat([]cluster{{1, 0}}, n-wins-losses))
}

// estimateOf takes the differences themselves.
func estimateOf(differences []cluster) estimate {
	zeros := make([]cluster, len(differences))
	for i, c := range differences {
		zeros[i].size = c.size
	}
	return estimateDifference(zeros, differences)
}

// The table of Cavo et al. (2012) has 6 and 16 discordant pairs in 161. The tests of the R package contingencytables, by
// Fagerland, Lydersen and Laake, give its Bonett-Price interval as −0.1195 to −0.0032.
func TestAdjustedMeanIsThatOfBonettAndPrice(t *testing.T) {
	const normalQuantile = 1.959964
	mean, standardError := adjustedMean(singles(6, 16, 161))
	assert.InDelta(t, -0.1195, mean-normalQuantile*standardError, 5e-5)
	assert.InDelta(t, -0.0032, mean+normalQuantile*standardError, 5e-5)
}

func TestEstimateDifference(t *testing.T) {
	for name, c := range map[string]struct {
		differences []cluster
		want        estimate
	}{
		// Only the two added tasks vary: the error is √2 ÷ 22, and t with 21 degrees is 2.0796.
		"no task differs": {singles(0, 0, 20), estimate{0, -0.1337, 0.1337}},
		// The centre is 1 ÷ 3 and the error √(24 ÷ 9) ÷ 3, which t with 2 degrees, 4.30, takes past both ends.
		"one task": {singles(1, 0, 1), estimate{1, -1, 1}},
		// With the two added pairs the sums are 1, 0, 1, 2 and −2 over 10 tasks, so the centre is 0.2. The squares of
		// sum − 0.4 add up to 9.2, the error is √9.2 ÷ 10, and t with 4 degrees is 2.7764.
		"twins": {[]cluster{{2, 1}, {2, 0}, {2, 1}}, estimate{0.3333, -0.6421, 1}},
		// 12 tasks whose clusters' squares add up to 22: each added one has 22 ÷ 12 tasks, and the centre is
		// 2.75 ÷ 15.667 = 0.1755. The error is 0.1818, and t with 144 ÷ 22 + 1 degrees is 2.3305.
		"several answers, and clusters of several sizes": {
			[]cluster{{2, 0.75}, {3, 1}, {1, -0.25}, {1, 0}, {1, 0.75}, {2, 0}, {1, 0}, {1, 0.5}}, estimate{0.2292, -0.2482, 0.5993},
		},
	} {
		got := estimateOf(c.differences)
		assert.InDeltaSlice(t, []float64{c.want.Value, c.want.Low, c.want.High}, []float64{got.Value, got.Low, got.High}, 1e-4, name)
	}
}

func TestDifferenceLiesInItsInterval(t *testing.T) {
	for _, n := range []int{1, 2, 7, 1000, 100_000} {
		for _, wins := range []int{0, 1, n / 2, n} {
			e := estimateOf(singles(wins, 0, n))
			assert.IsNonDecreasing(t, []float64{-1, e.Low, e.Value, e.High, 1}, "%d of %d", wins, n)
			assert.Less(t, e.Low, e.High, "%d of %d", wins, n)
		}
	}
}
