package report

import (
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
