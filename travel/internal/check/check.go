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
	// task is stated, flattened.
	task, stated *model.Task
	activities   map[string]int
	// leaving lists the legs that can be taken from each place.
	leaving map[string]*[]*model.Leg
	// varies is set if some leg is an interval, and lacksNominal if one of those has no nominal length.
	varies, lacksNominal bool
	ids                  []checkIDs

	// The rest is for a trip.
	atlas          *model.Atlas
	services       map[string]*model.Service
	lodgings       map[string]*model.Lodging
	lodgingPlaces  map[string]bool
	tripConditions []model.Condition
}

// checkIDs names one activity's checks.
type checkIDs struct {
	present, minutes, windows, start, finishBy string
}

// New indexes a valid task.
func New(stated *model.Task) *Checker {
	task := stated.Flattened()
	c := &Checker{task: task, stated: stated, activities: make(map[string]int, len(task.Activities)), leaving: map[string]*[]*model.Leg{}}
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
		_, stated := leg.Minutes.Value.Under(model.Nominal)
		c.lacksNominal = c.lacksNominal || !stated
	}
	if task.IsTrip() {
		c.indexTrip()
	}
	return c
}

func (c *Checker) indexTrip() {
	c.atlas, c.services, c.lodgings = c.stated.Atlas(), map[string]*model.Service{}, map[string]*model.Lodging{}
	for i := range c.task.Services {
		s := &c.task.Services[i]
		c.services[s.ID], c.varies = s, c.varies || s.Arrive.Min != s.Arrive.Max
	}
	// A number will do for an id, if only one service has it.
	numbered := map[string][]*model.Service{}
	for i, s := range c.task.Services {
		numbered[s.Number] = append(numbered[s.Number], &c.task.Services[i])
	}
	for number, services := range numbered {
		if len(services) == 1 && c.services[number] == nil {
			c.services[number] = services[0]
		}
	}
	c.lodgingPlaces = map[string]bool{}
	for i := range c.task.Lodging {
		l := &c.task.Lodging[i]
		c.lodgings[l.ID] = l
		c.lodgingPlaces[l.Place()] = true
	}
	c.tripConditions = slices.DeleteFunc(c.task.Conditions(), func(c model.Condition) bool { return !isOfWholeTrip(c) })
}

// Inspect checks a well-formed plan.
func (c *Checker) Inspect(plan *model.Plan) model.Inspection {
	committed := cmp.Or(c.task.Commitment, model.Robust)
	inspect := c.inspectDay
	if c.task.IsTrip() {
		inspect = c.inspectTrip
	}
	in := inspect(plan, committed)
	// On a single day, no commitment changes the outcome of an activity's own checks.
	isLocalFault := func(check model.Check) bool { return check.Failed() && check.Layer == model.LayerLocal }
	if in.Promise = model.NoPromise; !c.task.IsTrip() && slices.ContainsFunc(in.Checks, isLocalFault) {
		return in
	}
	for _, commitment := range []model.Commitment{model.Robust, model.Nominal, model.Possible} {
		other := in
		if commitment != committed && c.varies {
			other = inspect(plan, commitment)
		}
		if other.Holds() {
			in.Promise = commitment
			break
		}
	}
	return in
}

func (c *Checker) inspectDay(plan *model.Plan, commitment model.Commitment) model.Inspection {
	t := c.follow(plan.Steps, commitment)
	in, ok := t.open()
	if !ok {
		return in
	}
	for i := range c.task.Activities {
		t.checkActivity(&in, i, &c.task.Activities[i])
	}
	t.checkWhole(&in)
	if in.RecordBudget(c.task, plan.Total); in.Holds() {
		in.Values = t.measure()
	}
	return in
}

// open begins an inspection with the plan's bill, and the checks of its information. It is not ok if that is all.
func (t *course) open() (in model.Inspection, ok bool) {
	in = model.Inspection{Checks: make([]model.Check, 0, 12+len(t.task.Choose)+4*len(t.ids)), Charges: t.bill.Charges, Total: t.bill.Total}
	if in.Total > model.MaxTotal || t.riding > maxRiding {
		in.Record("size", model.LayerFormat, "the plan is too large to add up")
		return in, false
	}
	in.Record("names", model.LayerInformation, t.unnamed.String())
	in.Record("unknowns", model.LayerInformation, t.unknowns.String())
	in.Record("rides", model.LayerInformation, t.shortened.String())
	return in, true
}

// checkWhole adds the global checks that every itinerary has, but for those of its total.
func (t *course) checkWhole(in *model.Inspection) {
	c := t.Checker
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
}

// maxRiding keeps the minutes of a plan within a model.Number.
const maxRiding = 1e11 * model.Minute

// checkActivity applies an activity's own rules. They hold of one that is not in the plan, unless it is required.
func (t *course) checkActivity(in *model.Inspection, i int, a *model.Activity) {
	ids, v := &t.ids[i], t.visits[i]
	var present, minutes, windows, start, finishBy string
	switch {
	case t.isDone(v.step):
	case v.times > 1:
		present = fmt.Sprintf("it is done %d times", v.times)
	case v.times == 0 && !a.Optional:
		present = "it is required, and is not in the plan"
	}
	if v.times > 0 && !t.isDone(v.step) {
		if least, most := a.Lengths(); !a.Minutes.IsUnknown() && (v.length() < least || v.length() > most) {
			minutes = fmt.Sprintf("it lasts %v minutes, and should last %v", v.length(), least)
			if most > least {
				minutes += fmt.Sprintf(" to %v", most)
			}
		}
		if a.Windows != nil && !a.Windows.Unknown && !liesIn(a.Windows.Value, v.start, v.end) {
			if windows = fmt.Sprintf("%v to %v lies inside none of its windows", v.start, v.end); len(a.Windows.Value) == 0 {
				windows = "it is closed"
			} else if t.task.IsTrip() && t.task.Activities[i].Windows == nil {
				windows = fmt.Sprintf("%v to %v does not lie within one day, from turn to turn", v.start, v.end)
			}
		}
		if a.Start != nil {
			first, last := a.Starts()
			start = faultIf(v.start < first || v.start > last, "it begins at %v, and is set for %v", v.start, *a.Start)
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

func (t *course) checkLink(i int, link model.Link) string {
	switch v, other := t.visits[i], t.visits[t.activities[link.Activity]]; {
	case v.times == 0 || t.isDone(v.step):
	case other.times == 0:
		return fmt.Sprintf("it needs %q, which is not in the plan", link.Activity)
	case other.step > v.step:
		return fmt.Sprintf("it comes before %q", link.Activity)
	case link.MinGap > 0 && other.end.Add(link.MinGap) > v.start:
		return fmt.Sprintf("it begins at %v; %q ends at %v, and %v minutes must pass", v.start, link.Activity, other.end, link.MinGap)
	}
	return ""
}

func (t *course) checkChoice(rule model.Choose) string {
	count, done := 0, 0
	for i, v := range t.visits {
		if v.times > 0 && slices.Contains(t.task.Activities[i].Tags, rule.Tag) {
			if count++; t.isDone(v.step) {
				done++
			}
		}
	}
	switch {
	case count < rule.Min:
		return fmt.Sprintf("the plan holds %d tagged %q, and needs %d", count, rule.Tag, rule.Min)
	case rule.Max != nil && count > max(*rule.Max, done):
		return fmt.Sprintf("the plan holds %d tagged %q, and may hold %d", count, rule.Tag, *rule.Max)
	}
	return ""
}
