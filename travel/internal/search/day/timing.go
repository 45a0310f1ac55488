package day

import (
	"cmp"
	"iter"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Timing is one way to do an activity: it keeps some of its soft times, start and finish_by, and pays for the others.
// An activity without soft times has one timing.
type Timing struct {
	Starts
	// Weight is what it adds to the term penalty, beside the activity's own weight.
	Weight int64
	// penalty is for the conditions that it does not keep.
	penalty model.Number
}

// Starts are the ranges in which an activity may start, sorted and apart.
type Starts []timeRange

// timeRange includes both of its ends.
type timeRange struct{ first, last int64 }

// First is the earliest start from ready on, or Never.
func (s Starts) First(ready int64) int64 {
	for _, starts := range s {
		if ready <= starts.last {
			return max(ready, starts.first)
		}
	}
	return Never
}

// Last is the latest start up to limit, or -Never.
func (s Starts) Last(limit int64) int64 {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i].first <= limit {
			return min(limit, s[i].last)
		}
	}
	return -Never
}

// Within yields the first and the last start of each range, cut down to those from earliest to latest.
func (s Starts) Within(earliest, latest int64) iter.Seq2[int64, int64] {
	return func(yield func(first, last int64) bool) {
		for _, starts := range s {
			first, last := max(starts.first, earliest), min(starts.last, latest)
			if first <= last && !yield(first, last) {
				return
			}
		}
	}
}

// lastOpening is the latest time that is worth waiting for, or 0.
func (s Starts) lastOpening() int64 {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].first
}

// compileTimings gives an activity its timings, and the starts that its hard conditions allow.
func (a *Activity) compileTimings(task *model.Task, stated *model.Activity) {
	startWeight, softStart := terms.WeightOf(task, model.OnStart, stated)
	finishWeight, softFinish := terms.WeightOf(task, model.OnFinishBy, stated)
	softStart = softStart && stated.Start != nil
	softFinish = softFinish && stated.FinishBy != nil

	a.Starts = startsOf(stated, !softStart, !softFinish)
	// A condition of weight 0 is not worth keeping.
	mayKeepStart := softStart && startWeight > 0
	mayKeepFinish := softFinish && finishWeight > 0
	var all model.Number
	if mayKeepStart {
		all += startWeight
	}
	if mayKeepFinish {
		all += finishWeight
	}
	if mayKeepStart && mayKeepFinish {
		a.addTiming(startsOf(stated, true, true), 0)
	}
	if mayKeepStart {
		a.addTiming(startsOf(stated, true, !softFinish), all-startWeight)
	}
	if mayKeepFinish {
		a.addTiming(startsOf(stated, !softStart, true), all-finishWeight)
	}
	slices.SortStableFunc(a.Timings, func(x, y Timing) int { return cmp.Compare(x.penalty, y.penalty) })
	a.Timings = append(a.Timings, Timing{Starts: a.Starts, penalty: all})
}

// addTiming leaves out one with no start, or with none but those of a timing that keeps everything.
func (a *Activity) addTiming(starts Starts, penalty model.Number) {
	isCovered := len(a.Timings) > 0 && a.Timings[0].penalty == 0 && slices.Equal(a.Timings[0].Starts, starts)
	if len(starts) > 0 && !isCovered {
		a.Timings = append(a.Timings, Timing{Starts: starts, penalty: penalty})
	}
}

// HasSoftTimes reports whether some activity has a choice of timings.
func (p *Problem) HasSoftTimes() bool {
	return slices.ContainsFunc(p.Activities, func(a Activity) bool { return len(a.Timings) > 1 })
}

// weighTimings puts their penalties into a measure, whose unit must divide them.
//
// A required activity pays for its dearest timing from the outset, and a better one takes some off again. The sum of a
// plan is the same, but a relaxation that skips or repeats the activity no longer gains or loses that penalty.
func (p *Problem) weighTimings(measure *Measure) {
	for i := range p.Activities {
		timings := p.Activities[i].Timings
		var prepaid model.Number
		if p.Required.Has(int32(i)) {
			prepaid = timings[len(timings)-1].penalty
		}
		measure.offset += int64(prepaid)
		for k := range timings {
			timings[k].Weight = measure.weight(timings[k].penalty - prepaid)
		}
		if timings[0].Weight < 0 {
			measure.Monotone = false
		}
	}
}

// openingHours is empty if they are unknown, and one endless window if the task states none.
func openingHours(activity *model.Activity) []model.Window {
	return activity.Windows.Or(alwaysOpen)
}

var alwaysOpen = []model.Window{{Close: Never}}

// startsOf says when an activity of the least length may start, with or without its start and its finish_by.
// A plan may rely on none of unknown length.
func startsOf(activity *model.Activity, keepStart, keepFinishBy bool) (ranges Starts) {
	if activity.Minutes.IsUnknown() {
		return nil
	}
	duration := int64(activity.Minutes.Or(0))
	for _, window := range openingHours(activity) {
		starts := timeRange{first: int64(window.Open), last: int64(window.Close) - duration}
		if keepFinishBy && activity.FinishBy != nil {
			starts.last = min(starts.last, int64(*activity.FinishBy)-duration)
		}
		if keepStart && activity.Start != nil {
			first, last := activity.Starts()
			starts.first = max(starts.first, int64(first))
			starts.last = min(starts.last, int64(last))
		}
		if starts.first <= starts.last {
			ranges = append(ranges, starts)
		}
	}
	return mergeRanges(ranges)
}

// mergeRanges sorts ranges and joins those that overlap, in place.
func mergeRanges(ranges []timeRange) []timeRange {
	if len(ranges) < 2 {
		return ranges
	}
	slices.SortFunc(ranges, func(a, b timeRange) int { return cmp.Compare(a.first, b.first) })
	merged := ranges[:1]
	for _, next := range ranges[1:] {
		previous := &merged[len(merged)-1]
		if next.first <= previous.last {
			previous.last = max(previous.last, next.last)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}
