// Package check is the definition of a valid itinerary. It shares no code with the search.
package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Checker inspects itineraries for one task. It is safe for concurrent use.
type Checker struct {
	task       *model.Task
	activities map[string]int
	// leaving lists the legs that can be taken from each place.
	leaving map[string]*[]*model.Leg
	// varies is set if some leg is an interval.
	varies bool
	ids    []checkIDs
}

// checkIDs names one activity's checks.
type checkIDs struct {
	present, minutes, windows, start, finishBy string
}

// New indexes a valid task.
func New(task *model.Task) *Checker {
	c := &Checker{task: task, activities: make(map[string]int, len(task.Activities)), leaving: map[string]*[]*model.Leg{}}
	for i := range task.Activities {
		c.activities[task.Activities[i].ID] = i
		path := "activities." + task.Activities[i].ID
		c.ids = append(c.ids, checkIDs{path, path + ".minutes", path + ".windows", path + ".start", path + ".finish_by"})
	}
	add := func(place string, leg *model.Leg) {
		legs := c.leaving[place]
		if legs == nil {
			legs = new(make([]*model.Leg, 0, 24))
			c.leaving[place] = legs
		}
		*legs = append(*legs, leg)
	}
	for i := range task.Legs {
		leg := &task.Legs[i]
		if add(leg.From, leg); leg.BothWays && leg.To != leg.From {
			add(leg.To, leg)
		}
		c.varies = c.varies || leg.Minutes.Value.Min < leg.Minutes.Value.Max
	}
	return c
}

// Inspect checks a well-formed plan.
func (c *Checker) Inspect(plan *model.Plan) model.Inspection {
	committed := cmp.Or(c.task.Commitment, model.Robust)
	in, trip := c.inspectUnder(plan, committed)
	if in.Holds() {
		in.Values = trip.measure()
	}
	in.Promise = model.NoPromise
	for _, commitment := range []model.Commitment{model.Robust, model.Nominal, model.Possible} {
		other := in
		if commitment != committed && c.varies {
			other, _ = c.inspectUnder(plan, commitment)
		}
		if other.Holds() {
			in.Promise = commitment
			break
		}
	}
	return in
}

func (c *Checker) inspectUnder(plan *model.Plan, commitment model.Commitment) (model.Inspection, *trip) {
	t := c.follow(plan.Steps, commitment)
	in := model.Inspection{Checks: make([]model.Check, 0, 10+4*len(c.ids)), Charges: t.bill.Charges, Total: t.bill.Total}
	if in.Total > model.MaxTotal || t.riding > maxRiding {
		in.Record("size", model.LayerFormat, "the plan is too large to add up")
		return in, t
	}
	in.Record("names", model.LayerInformation, t.unnamed.String())
	in.Record("unknowns", model.LayerInformation, t.unknowns.String())
	in.Record("rides", model.LayerInformation, t.shortened.String())
	for i := range c.task.Activities {
		t.checkActivity(&in, i)
	}
	in.Record(string(model.OnStartTime), model.LayerGlobal, t.tooEarly)
	in.Record("connections", model.LayerGlobal, t.unconnected.String())
	for i := range c.task.Activities {
		for _, link := range c.task.Activities[i].After {
			in.Record(c.ids[i].present+".after."+link.Activity, model.LayerGlobal, t.checkLink(i, link))
		}
	}
	if by := c.task.End.By; by != nil {
		fault := ""
		if t.now > *by {
			fault = fmt.Sprintf("the plan ends at %v, after %v", t.now, *by)
		}
		in.Record(string(model.OnEndBy), model.LayerGlobal, fault)
	}
	for _, rule := range c.task.Choose {
		in.Record("choose."+rule.ID, model.LayerGlobal, t.checkChoice(rule))
	}
	in.RecordBudget(c.task, plan.Total)
	return in, t
}

// maxRiding keeps the minutes of a plan within a model.Number.
const maxRiding = 1e11 * model.Minute

// checkActivity applies an activity's own rules. They hold of one that is not in the plan, unless it is required.
func (t *trip) checkActivity(in *model.Inspection, i int) {
	a, ids, v := &t.task.Activities[i], &t.ids[i], t.visits[i]
	var present, minutes, windows, start, finishBy string
	switch {
	case v.times > 1:
		present = fmt.Sprintf("it is done %d times", v.times)
	case v.times == 0 && !a.Optional:
		present = "it is required, and is not in the plan"
	}
	if v.times > 0 {
		if least, most := a.Lengths(); !a.Minutes.IsUnknown() && (v.length() < least || v.length() > most) {
			minutes = fmt.Sprintf("it lasts %v minutes, and should last %v", v.length(), least)
			if most > least {
				minutes += fmt.Sprintf(" to %v", most)
			}
		}
		inside := func(w model.Window) bool { return w.Open <= v.start && v.end <= w.Close }
		if a.Windows != nil && !a.Windows.Unknown && !slices.ContainsFunc(a.Windows.Value, inside) {
			windows = fmt.Sprintf("%v to %v lies inside none of its windows", v.start, v.end)
		}
		if a.Start != nil && v.start != *a.Start {
			start = fmt.Sprintf("it begins at %v, and is set for %v", v.start, *a.Start)
		}
		if a.FinishBy != nil && v.end > *a.FinishBy {
			finishBy = fmt.Sprintf("it ends at %v, after %v", v.end, *a.FinishBy)
		}
	}
	in.Record(ids.present, model.LayerLocal, present)
	in.Record(ids.minutes, model.LayerLocal, minutes)
	if a.Windows != nil {
		in.Record(ids.windows, model.LayerLocal, windows)
	}
	if a.Start != nil {
		in.Record(ids.start, model.LayerLocal, start)
	}
	if a.FinishBy != nil {
		in.Record(ids.finishBy, model.LayerLocal, finishBy)
	}
}

func (t *trip) checkLink(i int, link model.Link) string {
	switch v, other := t.visits[i], t.visits[t.activities[link.Activity]]; {
	case v.times == 0:
	case other.times == 0:
		return fmt.Sprintf("it needs %q, which is not in the plan", link.Activity)
	case other.step > v.step:
		return fmt.Sprintf("it comes before %q", link.Activity)
	case other.end.Add(link.MinGap) > v.start:
		return fmt.Sprintf("it begins at %v; %q ends at %v, and %v minutes must pass", v.start, link.Activity, other.end, link.MinGap)
	}
	return ""
}

func (t *trip) checkChoice(rule model.Choose) string {
	count := 0
	for i, v := range t.visits {
		if v.times > 0 && slices.Contains(t.task.Activities[i].Tags, rule.Tag) {
			count++
		}
	}
	switch {
	case count < rule.Min:
		return fmt.Sprintf("the plan holds %d tagged %q, and needs %d", count, rule.Tag, rule.Min)
	case rule.Max != nil && count > *rule.Max:
		return fmt.Sprintf("the plan holds %d tagged %q, and may hold %d", count, rule.Tag, *rule.Max)
	}
	return ""
}
