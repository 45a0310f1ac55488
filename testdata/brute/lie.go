package brute

import "math"

// Liar spoils the floats that steer a search.
type Liar struct {
	random Rand
	// percent is the share of the values that it spoils, and kinds the ways in which it does.
	percent int
	kinds   []int
}

const kindsOfLie = 8

// NewLiar picks how often to lie, and how: in one way, or in all.
func NewLiar(r Rand) *Liar {
	return &Liar{r, Pick(r, 2, 20, 100), r.Perm(kindsOfLie)[:Pick(r, 1, kindsOfLie)]}
}

// Tell gives the value, or NaN, an infinity, or a huge or a random number.
func (l *Liar) Tell(x float64) float64 {
	r := l.random
	if !r.Chance(l.percent) {
		return x
	}
	sign := Pick(r, -1.0, 1.0)
	lies := [kindsOfLie]float64{
		math.NaN(),
		math.Inf(1),
		math.Inf(-1),
		sign * Pick(r, math.MaxFloat64, 1<<63, 1<<62),
		sign * math.Pow(10, 30*r.Float64()),
		r.NormFloat64(),
		x * (1 + r.NormFloat64()),
		-x,
	}
	return lies[Pick(r, l.kinds...)]
}

// Spoil tells each of some values in place.
func (l *Liar) Spoil(values []float64) {
	for i, x := range values {
		values[i] = l.Tell(x)
	}
}
