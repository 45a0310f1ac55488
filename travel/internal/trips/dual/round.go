package dual

import (
	"math"

	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// wholeValues are duals in units of 1/scale.
type wholeValues struct {
	scale              int64
	limits, activities []int64
}

// maxScaleBits keeps nine decimals of a dual, which is more than the linear program gets right.
const maxScaleBits = 30

// round takes the largest scale under which every reduced cost stays near compiled.MaxMagnitude. Duals that are too
// large for any scale are shrunk, and if one is no number, all are 0.
func round(trip *compiled.Trip, duals Values, objective int) wholeValues {
	rangeOf := func(measure int) int64 { return trip.Measures[measure].Most - trip.Measures[measure].Least + 1 }
	// An activity's dual is paid at most once on each arc, and refunded once.
	payments := int64(trip.MostArcs + 1)
	// added is the most that the duals can add to a plan's reduced cost.
	added := 0.0
	for k, dual := range duals.Limits {
		added += math.Abs(dual) * float64(rangeOf(k))
	}
	for _, dual := range duals.Activities {
		added += math.Abs(dual) * float64(payments)
	}
	whole := wholeValues{scale: 1, limits: make([]int64, len(trip.Measures)), activities: make([]int64, len(trip.Activities))}
	if math.IsNaN(added) || math.IsInf(added, 1) {
		return whole
	}
	spareBits := math.Ilogb(compiled.MaxMagnitude / (float64(rangeOf(objective)) + added))
	whole.scale <<= max(0, min(maxScaleBits, spareBits))
	factor := min(float64(whole.scale), compiled.MaxMagnitude/added)
	for k, dual := range duals.Limits {
		whole.limits[k], _ = solver.Whole(math.Round(dual*factor), compiled.MaxMagnitude/rangeOf(k)+1)
	}
	for i, dual := range duals.Activities {
		whole.activities[i], _ = solver.Whole(math.Round(dual*factor), compiled.MaxMagnitude/payments+1)
	}
	return whole
}
