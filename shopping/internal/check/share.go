package check

import "slices"

// sharing hands out supplies to takers, each of whom accepts only some. It serves needs with units, and
// thresholds and discounts with cents.
type sharing struct {
	// accepts lists each taker's supplies.
	accepts [][]int
	// left is what remains of each supply, and has what each taker holds of each.
	left []int64
	has  [][]int64
}

func newSharing(supplies []int64, accepts [][]int) *sharing {
	s := &sharing{accepts: accepts, left: slices.Clone(supplies), has: make([][]int64, len(accepts))}
	for taker := range s.has {
		s.has[taker] = make([]int64, len(supplies))
	}
	return s
}

// give hands a taker as much as can be, up to want. Earlier takers may swap supplies, but keep their amounts.
func (s *sharing) give(taker int, want int64) (got int64) {
	for got < want {
		more := s.augment(taker, want-got)
		if more == 0 {
			break
		}
		got += more
	}
	return got
}

// augment finds the shortest chain of swaps that frees something for the taker, and makes them.
func (s *sharing) augment(taker int, want int64) int64 {
	type step struct {
		taker, gives, before int // a taker gives up a supply to the taker of an earlier step
		most                 int64
	}
	steps, reached := []step{{taker, -1, -1, want}}, make([]bool, len(s.has))
	reached[taker] = true
	for i := 0; i < len(steps); i++ {
		for _, supply := range s.accepts[steps[i].taker] {
			if amount := min(steps[i].most, s.left[supply]); amount > 0 {
				s.left[supply] -= amount
				for at := i; at >= 0; at = steps[at].before {
					s.has[steps[at].taker][supply] += amount
					if supply = steps[at].gives; supply >= 0 {
						s.has[steps[at].taker][supply] -= amount
					}
				}
				return amount
			}
			for other, has := range s.has {
				if !reached[other] && has[supply] > 0 {
					reached[other] = true
					steps = append(steps, step{other, supply, i, min(steps[i].most, has[supply])})
				}
			}
		}
	}
	return 0
}
