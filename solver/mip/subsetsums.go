package mip

import "slices"

const (
	// maxListedWidth is the widest range of a variable whose values are listed one by one.
	maxListedWidth = 8
	// maxSums bounds a list of sums. Lists grow fast toward the first stage, and a dense one rules little out.
	maxSums = 4000
	// mergeWork is the charge for each sum of a merged list.
	mergeWork = 3
)

// subsetSums lists what the last stages of an enumeration can add to the objective, by merging sorted lists as
// Horowitz and Sahni (1974) do. The objective lies between the node's bound and the cutoff, often a few cents apart,
// so one look-up rules out thousands of choices that the least and the most would allow.
//
// The lists ignore every other row, so they hold each true sum, and more.
type subsetSums struct {
	// storage backs all the stages' lists. merged is scratch.
	storage, merged []int64
}

// list gives the stages their sums, from the last one back until a list would be too long. It returns its work.
func (ss *subsetSums) list(stages []stage, d *domain) (work int) {
	ss.storage = append(ss.storage[:0], 0)
	later := ss.storage
	var unlisted interval
	for i := len(stages) - 1; i >= 0; i-- {
		s := &stages[i]
		coef, width := s.coefs[objectiveRow], d.width(s.options[0])
		if s.single && (coef == 0 || width > maxListedWidth) {
			unlisted.least += min(0, coef*width)
			unlisted.most += max(0, coef*width)
			continue
		}
		costs := s.costs(width)
		if len(later)*len(costs) > maxSums {
			break
		}
		first := len(ss.storage)
		if s.optional || s.single { // it may add nothing
			ss.storage = append(ss.storage, later...)
		}
		for _, cost := range costs {
			ss.merged = mergeShifted(ss.merged[:0], ss.storage[first:], later, cost)
			ss.storage = append(ss.storage[:first], ss.merged...)
			work += mergeWork * len(ss.merged)
		}
		later = ss.storage[first:]
		s.sums = later
		s.unlisted = unlisted
	}
	return work
}

// costs lists what a stage adds to the objective with each option or, if it is single, each value from 1 to width.
func (s *stage) costs(width int64) (costs []int64) {
	if s.single {
		for value := range width {
			costs = append(costs, s.coefs[objectiveRow]*(value+1))
		}
		return costs
	}
	for option := range s.options {
		costs = append(costs, s.coefs[option*len(s.rows)+objectiveRow])
	}
	return costs
}

// canAdd is false if this stage and the later ones can add no amount from least to most to the objective.
func (s *stage) canAdd(least, most int64) bool {
	k, _ := slices.BinarySearch(s.sums, least-s.unlisted.most)
	return k < len(s.sums) && s.sums[k] <= most-s.unlisted.least
}

// mergeShifted appends the union of two sorted lists, with shift added to the second.
func mergeShifted(out, plain, shifted []int64, shift int64) []int64 {
	for _, sum := range shifted {
		sum += shift
		for len(plain) > 0 && plain[0] <= sum {
			if plain[0] < sum {
				out = append(out, plain[0])
			}
			plain = plain[1:]
		}
		out = append(out, sum)
	}
	return append(out, plain...)
}
