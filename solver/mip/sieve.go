package mip

import "github.com/planoracle/planoracle/solver"

// maxSieveBits keeps a sieve to some tens of microseconds.
const maxSieveBits = 1 << 18

// sieve is a bitset of the amounts by which the residual can raise the objective above its least. At a floor, few carts
// can be made up to the very cent, and one look-up passes over all the others.
//
// It takes a variable of many values, such as a percentage's discount, only at its ends: unused, or at its cap.
type sieve struct {
	// Bit k stands for k × step.
	bits []uint64
	step int64
	// isExact is set if there is no such variable. Only then does it hold every amount, and serve in a proof.
	isExact bool
}

// build lists the amounts up to most. It is not ok if they are too many.
func (s *sieve) build(r *residual, costs []int64, most int64) (work int, ok bool) {
	var rises []int64
	s.step = 0
	s.isExact = true
	for i, v := range r.vars {
		rise, times := abs(costs[v]), r.width[i]
		if rise == 0 {
			continue
		}
		if times > maxListedWidth {
			rise, times = rise*times, 1
			s.isExact = false
		}
		if rise > most {
			continue
		}
		s.step = solver.GCD(s.step, rise)
		for range times {
			rises = append(rises, rise)
		}
	}
	s.step = max(1, s.step)
	if most < 0 || most/s.step >= maxSieveBits {
		return len(rises), false
	}
	s.bits = zeroed(s.bits, int(most/s.step)/wordBits+1)
	s.bits[0] = 1
	for _, rise := range rises {
		orShifted(s.bits, int(rise/s.step))
	}
	return len(rises) * len(s.bits), true
}

// mayHave is false if no amount lies from least to most. A wide range is not looked through.
func (s *sieve) mayHave(least, most int64) bool {
	first := solver.CeilDiv(max(0, least), s.step)
	last := min(solver.FloorDiv(most, s.step), int64(len(s.bits))*wordBits-1)
	if last-first > wordBits {
		return true
	}
	for k := first; k <= last; k++ {
		if s.bits[k/wordBits]>>(k%wordBits)&1 == 1 {
			return true
		}
	}
	return false
}

// orShifted adds to a set each of its members plus some amount.
func orShifted(set []uint64, by int) {
	words, bits := by/wordBits, by%wordBits
	for w := len(set) - 1; w >= words; w-- {
		shifted := set[w-words] << bits
		if w > words {
			shifted |= set[w-words-1] >> (wordBits - bits)
		}
		set[w] |= shifted
	}
}
