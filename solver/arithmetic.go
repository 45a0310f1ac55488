package solver

// GCD is the greatest common divisor, which is never negative. That of 0 and n is |n|.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// FloorDiv divides by a positive d, rounding down.
func FloorDiv(n, d int64) int64 {
	if n%d < 0 {
		return n/d - 1
	}
	return n / d
}

// CeilDiv divides by a positive d, rounding up.
func CeilDiv(n, d int64) int64 { return -FloorDiv(-n, d) }
