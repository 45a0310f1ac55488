package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// predecessors lists the activities in the plan that a link of activity i is to.
func (t *course) predecessors(i int, link model.Link) (held []int) {
	if link.Tag == "" {
		if before := t.checker.activities[link.Activity]; t.visits[before].times > 0 {
			return []int{before}
		}
		return nil
	}
	for before, v := range t.visits {
		if before != i && v.times > 0 && slices.Contains(t.task.Activities[before].Tags, link.Tag) {
			held = append(held, before)
		}
	}
	return held
}

// checkLink: something to come after is in the plan, and each such activity is earlier, and ends at least min_gap before.
func (t *course) checkLink(i int, link model.Link) (faults model.Faults) {
	a, v := &t.task.Activities[i], &t.visits[i]
	isDone := t.isDone(v.step)
	if v.times == 0 || isDone && (link.Tag == "" || t.task.Past.Lenient) {
		return faults
	}
	held := t.predecessors(i, link)
	if isDone { // it breaks no rule itself, but nothing with the tag may follow
		held = slices.DeleteFunc(held, func(k int) bool { return t.isDone(t.visits[k].step) })
	} else if held == nil {
		f := v.faultOf(a, fault.PredecessorMissing)
		f.Tag = link.Tag
		if link.Tag == "" {
			f.Others = []string{link.Activity}
		}
		faults.Add(f)
	}
	for _, k := range held {
		before := &t.visits[k]
		ready := before.end.Add(link.MinGap)
		var f model.Fault
		switch {
		case before.step > v.step:
			f = v.faultOf(a, fault.BeforePredecessor)
		case link.MinGap > 0 && ready > v.start:
			f = v.faultOf(a, fault.TooSoonAfterPredecessor)
			f.Time = fault.AtLeast(v.start, ready)
			f.Minutes = fault.AtLeast(v.start.Sub(before.end), link.MinGap)
		default:
			continue
		}
		f.Tag = link.Tag
		f.Others = []string{t.task.Activities[k].ID}
		f.Steps = append(f.Steps, before.step)
		faults.Add(f)
	}
	return faults
}
