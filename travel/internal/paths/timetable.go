package paths

import (
	"encoding/binary"
	"sort"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// timetable has the spans in which a ride on a leg may begin: in order, and apart from each other. With "every", each is
// one moment. In a trip they are those of one day, and recur.
type timetable struct {
	spans  []model.Window
	period int64
	// anyTime is the profile of the paths that come to the leg without a wait.
	anyTime profile
	// alone is the timing of a path that begins with the leg, once one has asked for it.
	alone *timing
}

// timetables lets the legs with the same hours share one, as those of a whole mode often have.
type timetables map[string]*timetable

func (known timetables) of(task *model.Task, leg *model.Leg) *timetable {
	const usualKey = 64
	key := make([]byte, 0, usualKey)
	if leg.Every != nil {
		key = binary.AppendVarint(key, int64(*leg.Every))
	}
	for _, hours := range *leg.Hours {
		key = binary.AppendVarint(key, int64(hours.Open))
		key = binary.AppendVarint(key, int64(hours.Close))
	}
	t := known[string(key)]
	if t == nil {
		t = newTimetable(task, leg)
		known[string(key)] = t
	}
	return t
}

func newTimetable(task *model.Task, leg *model.Leg) *timetable {
	t := &timetable{anyTime: anyTime(task)}
	t.period = t.anyTime.period
	var spans []model.Window
	for _, hours := range *leg.Hours {
		if hours.Close < hours.Open {
			hours.Close += model.Time(t.period)
		}
		if leg.Every == nil {
			spans = t.appendWithinDay(spans, hours)
			continue
		}
		for at := hours.Open; at <= hours.Close; at = at.Add(*leg.Every) {
			spans = t.appendWithinDay(spans, model.Window{Open: at, Close: at})
		}
	}
	sort.Slice(spans, func(i, j int) bool { return spans[i].Open < spans[j].Open })
	for _, span := range spans {
		if last := len(t.spans) - 1; last >= 0 && span.Open <= t.spans[last].Close+1 {
			t.spans[last].Close = max(t.spans[last].Close, span.Close)
		} else {
			t.spans = append(t.spans, span)
		}
	}
	return t
}

// appendWithinDay cuts a span at each midnight, and moves the parts onto one day.
func (t *timetable) appendWithinDay(spans []model.Window, span model.Window) []model.Window {
	period := model.Time(t.period)
	if period == 0 {
		return append(spans, span)
	}
	for midnight := span.Open / period * period; midnight <= span.Close; midnight += period {
		spans = append(spans, model.Window{Open: max(span.Open-midnight, 0), Close: min(span.Close-midnight, period-1)})
	}
	return spans
}

// nextSpan gives the first departure from ready on, and the last of its span.
func (t *timetable) nextSpan(ready int64) (from, to int64, runs bool) {
	var midnight int64
	if t.period > 0 {
		midnight = solver.FloorDiv(ready, t.period) * t.period
	}
	k := sort.Search(len(t.spans), func(k int) bool { return midnight+int64(t.spans[k].Close) >= ready })
	if k == len(t.spans) {
		if t.period == 0 || k == 0 {
			return 0, 0, false
		}
		k = 0
		midnight += t.period
	}
	return max(ready, midnight+int64(t.spans[k].Open)), midnight + int64(t.spans[k].Close), true
}
