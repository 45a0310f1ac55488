package adherence

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// none stands for no index.
const none = -1

// checkOrder notes the fewest actions that, taken out, leave the rest in the plan's order.
func (r *run) checkOrder() {
	var done []*step
	for _, s := range r.steps {
		if s.done && s.isTimed() {
			done = append(done, s)
		}
	}
	inOrder := longestInOrder(done)
	for i, s := range done {
		if !inOrder[i] {
			detail := fmt.Sprintf("%v, out of the plan's order", s.matchedBy.event.Action)
			r.note(s.matchedBy, model.Reordered, s.line.ID, false, detail)
		}
	}
}

// longestInOrder marks a longest subsequence whose positions in the trace increase, by dynamic programming.
func longestInOrder(done []*step) []bool {
	// weight is that of the best subsequence which ends with each step, and previous is the step before it there.
	weight := make([]int64, len(done))
	previous := make([]int, len(done))
	last := none
	for i, s := range done {
		previous[i] = none
		for j := range i {
			if weight[j] > weight[i] && done[j].matchedBy.position < s.matchedBy.position {
				weight[i] = weight[j]
				previous[i] = j
			}
		}
		weight[i] += weightInOrder(s.matchedBy, len(done))
		if last == none || weight[i] > weight[last] {
			last = i
		}
	}
	inOrder := make([]bool, len(done))
	for i := last; i != none; i = previous[i] {
		inOrder[i] = true
	}
	return inOrder
}

// weightInOrder is what it is worth to count one of some actions as in order. It has three digits, in a base above
// their count, so length comes first. Of subsequences that are as long, the best leaves out the actions that were
// declared, and then those that were retimed: of two that swapped, that is the one which moved.
func weightInOrder(e *entry, count int) int64 {
	base := int64(count) + 1
	weight := base * base
	if !e.isDeclared() {
		weight += base
	}
	if !e.retimed {
		weight++
	}
	return weight
}
