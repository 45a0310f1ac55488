package check

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// inspect lists the checks of a single day that has been followed to its end. The plan may have stated a total.
func (t *course) inspect(total *model.Money) model.Inspection {
	in, fits := t.openInspection()
	if !fits {
		return in
	}
	for i := range t.task.Activities {
		t.checkActivity(&in, i, t.task.Activities[i].Windows)
	}
	t.checkWhole(&in)
	in.RecordBudget(t.task, total)
	if in.Holds() {
		in.Values = t.measure()
	}
	return in
}

// maxRiding keeps the minutes of a plan within a model.Number.
const maxRiding = 1e11 * model.Minute

// openInspection begins with the plan's bill, and the checks of its information. A plan whose sums do not fit gets
// no other check than that.
func (t *course) openInspection() (in model.Inspection, fits bool) {
	in = model.Inspection{Checks: make([]model.Check, 0, t.checker.mostChecks), Charges: t.bill.Charges, Total: t.bill.Total}
	if in.Total > model.MaxTotal || t.riding > maxRiding || !t.readLimits() {
		in.Checks = append(in.Checks, model.NewCheck("size", model.LayerFormat, model.Fault{Code: fault.PlanTooLarge}))
		return in, false
	}
	in.RecordFaults("names", model.LayerInformation, t.faults.names)
	in.RecordFaults("unknowns", model.LayerInformation, t.faults.unknowns)
	in.RecordFaults("rides", model.LayerInformation, t.faults.rides)
	return in, true
}

// checkActivity applies an activity's own rules. Its windows are those of the day of its visit.
func (t *course) checkActivity(in *model.Inspection, i int, windows *model.Fact[[]model.Window]) {
	a := &t.task.Activities[i]
	v := &t.visits[i]
	ids := &t.checker.ids[i]
	var length, opening, start, finishBy model.Faults
	if t.isJudged(v) {
		length = checkLength(a, v)
		opening = checkWindows(a, v, windows)
		start = checkStart(a, v)
		finishBy = checkFinishBy(a, v)
	}
	in.RecordFaults(ids.present, model.LayerLocal, t.checkPresence(i))
	in.RecordFaults(ids.minutes, model.LayerLocal, length)
	if windows != nil {
		in.RecordFaults(ids.windows, model.LayerLocal, opening)
	}
	if a.Start != nil {
		in.RecordFaults(ids.start, model.LayerLocal, start)
	}
	if a.FinishBy != nil {
		in.RecordFaults(ids.finishBy, model.LayerLocal, finishBy)
	}
}

// isJudged reports whether an activity's rules apply: it is in the plan, and was not done before a replan.
func (t *course) isJudged(v *visit) bool { return v.times > 0 && !t.isDone(v.step) }

// faultOf begins a fault of an activity's visit.
func (v *visit) faultOf(a *model.Activity, code fault.Code) model.Fault {
	return model.Fault{Code: code, Steps: []int{v.step}, Day: v.day, Activity: a.ID}
}

// checkPresence: an activity is done at most once, and a required one is done.
func (t *course) checkPresence(i int) (faults model.Faults) {
	a, v := &t.task.Activities[i], &t.visits[i]
	if v.times == 0 && !a.Optional {
		faults.Add(model.Fault{Code: fault.ActivityMissing, Activity: a.ID})
	}
	if v.times > 1 && !t.isDone(v.step) {
		steps := slices.Concat(t.earlierSteps[i], []int{v.step})
		faults.Add(model.Fault{Code: fault.ActivityRepeated, Steps: steps, Activity: a.ID, Count: fault.AtMost(int64(v.times), 1)})
	}
	return faults
}

// checkLength: it lasts from minutes to max_minutes.
func checkLength(a *model.Activity, v *visit) (faults model.Faults) {
	least, most := a.Lengths()
	if a.Minutes.IsUnknown() || least <= v.length() && v.length() <= most {
		return faults
	}
	f := v.faultOf(a, fault.WrongLength)
	f.Minutes = fault.Between(v.length(), least, most)
	faults.Add(f)
	return faults
}

// checkWindows: it lies inside one window.
func checkWindows(a *model.Activity, v *visit, windows *model.Fact[[]model.Window]) (faults model.Faults) {
	if windows == nil || windows.Unknown || liesIn(windows.Value, v.start, v.end) {
		return faults
	}
	f := v.faultOf(a, fault.OutsideWindows)
	switch {
	case len(windows.Value) == 0:
		f.Code = fault.Closed
	case a.Windows == nil && a.Hours == nil: // on a trip, its one window is then the day itself
		f.Code = fault.AcrossDays
	}
	f.Time = fault.Found(v.start)
	f.Minutes = fault.Found(v.length())
	f.Windows = slices.Clone(windows.Value)
	faults.Add(f)
	return faults
}

func liesIn(windows []model.Window, start, end model.Time) bool {
	return slices.ContainsFunc(windows, func(w model.Window) bool { return w.Open <= start && end <= w.Close })
}

// checkStart: an appointment begins at its time.
func checkStart(a *model.Activity, v *visit) (faults model.Faults) {
	first, last := a.Starts()
	if a.Start == nil || first <= v.start && v.start <= last {
		return faults
	}
	f := v.faultOf(a, fault.WrongStart)
	f.Time = fault.Between(v.start, first, last)
	faults.Add(f)
	return faults
}

// checkFinishBy: it ends by its deadline.
func checkFinishBy(a *model.Activity, v *visit) (faults model.Faults) {
	if a.FinishBy == nil || v.end <= *a.FinishBy {
		return faults
	}
	f := v.faultOf(a, fault.FinishesLate)
	f.Time = fault.AtMost(v.end, *a.FinishBy)
	faults.Add(f)
	return faults
}

// checkWhole adds the global checks that every itinerary has, but for those of its total.
func (t *course) checkWhole(in *model.Inspection) {
	in.RecordFaults(string(model.OnStartTime), model.LayerGlobal, t.faults.startTime)
	in.RecordFaults("connections", model.LayerGlobal, t.faults.connections)
	for i := range t.task.Activities {
		for _, link := range t.task.Activities[i].After {
			in.RecordFaults(t.checker.ids[i].present+".after."+link.Name(), model.LayerGlobal, t.checkLink(i, link))
		}
	}
	if t.task.End.By != nil {
		in.RecordFaults(string(model.OnEndBy), model.LayerGlobal, t.checkEndBy(*t.task.End.By))
	}
	for _, rule := range t.task.Choose {
		in.RecordFaults("choose."+rule.ID, model.LayerGlobal, t.checkChoice(rule))
	}
	t.checkLimits(in)
}

func (t *course) checkEndBy(by model.Time) (faults model.Faults) {
	if t.now > by {
		faults.Add(model.Fault{Code: fault.EndsLate, Steps: t.lastStep(), Day: t.day, Time: fault.AtMost(t.now, by)})
	}
	return faults
}

// checkChoice: the plan holds from min to max activities with the tag. Those done before a replan may be more.
func (t *course) checkChoice(rule model.Choose) (faults model.Faults) {
	steps, done := make([]int, 0, usualTagged), 0
	for i, v := range t.visits {
		if v.times == 0 || !slices.Contains(t.task.Activities[i].Tags, rule.Tag) {
			continue
		}
		steps = append(steps, v.step)
		if t.isDone(v.step) {
			done++
		}
	}
	count := len(steps)
	switch {
	case count < rule.Min:
		faults.Add(model.Fault{Code: fault.TooFewChosen, Steps: sorted(steps), Rule: rule.ID, Tag: rule.Tag, Count: atLeast(count, rule.Min)})
	case rule.Max != nil && count > max(*rule.Max, done):
		faults.Add(model.Fault{Code: fault.TooManyChosen, Steps: sorted(steps), Rule: rule.ID, Tag: rule.Tag, Count: atMost(count, *rule.Max)})
	}
	return faults
}

// usualTagged is the room for a list of steps that is mostly short and thrown away, so that it stays on the stack.
const usualTagged = 16

func sorted(steps []int) []int {
	ordered := append([]int(nil), steps...)
	slices.Sort(ordered)
	return ordered
}

func atLeast(count, least int) *fault.Measure[int64] {
	return fault.AtLeast(int64(count), int64(least))
}
func atMost(count, most int) *fault.Measure[int64] { return fault.AtMost(int64(count), int64(most)) }
