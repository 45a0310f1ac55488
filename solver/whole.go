package solver

import "math"

// Whole is the one way from a float to an integer in the searches. It cuts the fraction off, and is not ok for NaN, an
// infinity, or a size beyond limit: Go's own conversion gives some integer for those, which would pass for a bound.
// The result is then 0, which as a multiplier is always sound.
func Whole(x float64, limit int64) (n int64, ok bool) {
	const overflow = 1 << 63
	if math.IsNaN(x) || math.Abs(x) >= overflow {
		return 0, false
	}
	n = int64(x)
	if n < -limit || n > limit {
		return 0, false
	}
	return n, true
}
