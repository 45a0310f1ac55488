package day

import "math/bits"

// Set holds activities by their index, one bit each. All the sets of a problem have the same length.
type Set []uint64

const (
	wordShift = 6
	wordSize  = 1 << wordShift
	bitMask   = wordSize - 1
)

// Has reports whether i is a member.
func (s Set) Has(i int32) bool { return s[i>>wordShift]&(1<<(i&bitMask)) != 0 }

// Add makes i a member.
func (s Set) Add(i int32) { s[i>>wordShift] |= 1 << (i & bitMask) }

// Remove takes i out.
func (s Set) Remove(i int32) { s[i>>wordShift] &^= 1 << (i & bitMask) }

// All yields the members in order. The one just yielded may be removed.
func (s Set) All(yield func(int32) bool) {
	for w, word := range s {
		for ; word != 0; word = withoutLowest(word) {
			if !yield(int32(lowestMember(w, word))) {
				return
			}
		}
	}
}

// Count is the number of members.
func (s Set) Count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// Intersects reports whether two sets share a member.
func (s Set) Intersects(other Set) bool {
	for w, word := range s {
		if word&other[w] != 0 {
			return true
		}
	}
	return false
}

// IntersectsBoth reports whether three sets share a member.
func (s Set) IntersectsBoth(one, other Set) bool {
	for w, word := range s {
		if word&one[w]&other[w] != 0 {
			return true
		}
	}
	return false
}

// RemoveAll takes the members of another set out.
func (s Set) RemoveAll(other Set) {
	for w := range s {
		s[w] &^= other[w]
	}
}

// Sum adds up the members' values.
func (s Set) Sum(values []int64) (sum int64) {
	for w, word := range s {
		for ; word != 0; word = withoutLowest(word) {
			sum += values[lowestMember(w, word)]
		}
	}
	return sum
}

// SumShared adds up the values of the members that are also in other.
func (s Set) SumShared(other Set, values []int64) (sum int64) {
	for w, word := range s {
		for word &= other[w]; word != 0; word = withoutLowest(word) {
			sum += values[lowestMember(w, word)]
		}
	}
	return sum
}

// Hash mixes the members into a seed. Its high bits are the well-mixed ones.
func (s Set) Hash(seed uint64) uint64 {
	const (
		goldenRatio = 0x9E3779B97F4A7C15 // 2⁶⁴/φ, as in Fibonacci hashing
		rotation    = 29                 // brings high bits down, for the next product to spread
	)
	hash := seed
	for _, word := range s {
		hash = (bits.RotateLeft64(hash, rotation) ^ word) * goldenRatio
	}
	return hash
}

// lowestMember is the least index in word w of a set.
func lowestMember(w int, word uint64) int { return w<<wordShift + bits.TrailingZeros64(word) }

func withoutLowest(word uint64) uint64 { return word & (word - 1) }

// expired has the bits of word w whose members have a time before now. It takes the sign of a difference in place of
// a comparison, as this is the search's innermost loop and the branch could not be predicted.
func expired(w int, word uint64, times []int64, now int64) (late uint64) {
	const signBit = 63
	for ; word != 0; word = withoutLowest(word) {
		bit := bits.TrailingZeros64(word)
		isLate := uint64(times[w<<wordShift+bit]-now) >> signBit
		late |= isLate << bit
	}
	return late
}

// KeepUnexpired takes out the members whose time is before now. If one of those is in needed, it stops and reports
// false. It also gives the work that it took.
func (s Set) KeepUnexpired(times []int64, now int64, needed Set) (ok bool, work int) {
	const workPerWord, membersPerWork = 2, 3
	for w, word := range s {
		late := expired(w, word, times, now)
		work += workPerWord + bits.OnesCount64(word)/membersPerWork
		if late&needed[w] != 0 {
			return false, work
		}
		s[w] = word &^ late
	}
	return true, work
}

// CopyWithout makes s a copy of other, but for the member i.
func (s Set) CopyWithout(other Set, i int32) {
	for w := range s { // most sets are one word, for which copy's call costs more
		s[w] = other[w]
	}
	s.Remove(i)
}
