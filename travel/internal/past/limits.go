package past

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Held is an activity, a ride, a ticket or a night of the kept steps. Day is 0 on a single day.
type Held struct {
	Thing model.Thing
	Day   int
	Done  bool
}

// Remainder is what one side of a limit asks of the rest of a plan.
type Remainder struct {
	// Bound is on what the rest adds. It is 0 for a term.
	Bound model.Number
	// Values are those of a distinct field that the plan has already, and that add nothing more.
	Values []string
	// Waived is set for a day that was over when the last done step was.
	Waived bool
}

// Remainder is for one day of a limit per day, and otherwise for day 0. The standing is nil where nothing is replanned.
func (s *Standing) Remainder(side model.LimitSide, day int) (r Remainder) {
	if side.Bound != nil {
		r.Bound = *side.Bound
	}
	if s == nil {
		return r
	}
	r.Waived = day != 0 && day < s.DoneDay
	kept, values, _ := s.add(side, day, false)
	r.Values = values
	if side.Bound == nil {
		return r
	}
	if done, _, hasDone := s.add(side, day, true); hasDone && s.IsLenient && side.Sense == model.Minimize {
		r.Bound = max(r.Bound, done) // what is done breaks no max
	}
	r.Bound -= kept
	return r
}

func (s *Standing) add(side model.LimitSide, day int, onlyDone bool) (sum model.Number, values []string, counted bool) {
	for _, held := range s.Held {
		if day != 0 && held.Day != day || onlyDone && !held.Done {
			continue
		}
		share := side.Share(held.Thing)
		counted = counted || share.Amount != 0 || share.Values != nil
		sum = min(max(sum+share.Amount, -model.MaxTotal.Number()), model.MaxTotal.Number())
		values = append(values, share.Values...)
	}
	slices.Sort(values)
	values = slices.Compact(values)
	return sum + model.Number(len(values))*model.One, values, counted
}
