package natural

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) itineraryOpening() string {
	t := w.task
	opening := w.sayIf(!t.IsTrip(), "opening.day") + ifSet(t.Days, w.tripOpening)
	start := w.name(t.Start.At)
	var route string
	switch t.End.At {
	case "":
		route = w.say("route.open", start)
	case t.Start.At:
		route = w.say("route.round", start)
	default:
		route = w.say("route.through", start, w.name(t.End.At))
	}
	return w.sentences(opening, route, w.sayIf(t.Party.Size() > 1, "party", strconv.Itoa(t.Party.Size())))
}

func (w *writer) itineraryWants() []want {
	t := w.task
	start := w.clock(t.Start.Time)
	end := ifSet(t.End.By, w.clock)
	if t.IsTrip() {
		start = w.say("time.first_day", start)
		end = w.sayOf("time.last_day", end)
	}
	wants := []want{
		w.askAlone(model.Condition{Kind: model.OnStartTime}, start),
		w.askAlone(model.Condition{Kind: model.OnEndBy}, end),
		w.commitment(),
		w.requiredActivities(),
	}
	for i := range t.Activities {
		wants = append(wants, w.activityWants(&t.Activities[i]))
	}
	for _, c := range t.Choose {
		count := w.quota(model.Quota{Min: c.Min, Max: c.Max})
		wants = append(wants, w.askAlone(model.Condition{Kind: model.OnChoose, Owner: c.ID}, count, w.name(c.Tag)))
	}
	if t.IsTrip() {
		wants = append(wants, w.tripWants()...)
	}
	return wants
}

func (w *writer) commitment() want {
	c := model.Condition{Kind: model.OnCommitment}
	if !w.isAsked[c] {
		return want{}
	}
	return want{string(c.ID()), w.state(w.commitmentClause(), c)}
}

func (w *writer) commitmentClause() string {
	return w.say("commitment." + string(cmp.Or(w.task.Commitment, model.Robust)))
}

// requiredActivities names the hard ones in one sentence. A soft one has its own, in activityWants.
func (w *writer) requiredActivities() want {
	required := slices.DeleteFunc(slices.Clone(w.conditions), func(c model.Condition) bool { return c.Kind != model.OnActivity || w.isSoft(c) })
	if len(required) == 0 {
		return want{}
	}
	names := w.all(each(required, func(c model.Condition) string { return w.name(c.Owner) }))
	return want{string(model.OnActivity), w.state(w.say(string(model.OnActivity), names), required...)}
}

func (w *writer) activityWants(a *model.Activity) want {
	on := func(kind model.ConditionKind) model.Condition { return model.Condition{Kind: kind, Owner: a.ID} }
	whole := on(model.OnActivity)
	var sentences []string
	name := w.name(a.ID)
	if w.isSoft(whole) {
		sentences = append(sentences, w.ask(whole, name))
	}
	if a.Optional && (a.Start != nil || a.FinishBy != nil || a.Days != nil || len(a.After) > 0) {
		name = w.say("activity.if_done", name)
	}
	sentences = append(sentences, w.ask(on(model.OnStart), name, ifSet(a.Start, w.clock)), w.ask(on(model.OnFinishBy), name, ifSet(a.FinishBy, w.clock)))
	if a.Days != nil {
		sentences = append(sentences, w.ask(on(model.OnDays), name, w.days(a.Days)))
	}
	for _, link := range a.After {
		earlier := w.name(link.Name())
		if link.Tag != "" {
			earlier = w.say("link.tag", earlier)
		}
		gap := w.sayOf("link.gap", ifNotZero(link.MinGap, w.minutes))
		sentences = append(sentences, w.ask(model.Condition{Kind: model.OnAfter, Owner: a.ID, Part: link.Name()}, name, earlier, gap))
	}
	return want{string(whole.ID()), w.sentences(sentences...)}
}

// lengthConditions gives the ids of the activities' minutes by one example, since nearly each activity has one.
func (w *writer) lengthConditions() string {
	var example model.Condition
	var fixed, free, without []string
	for i := range w.task.Activities {
		c := model.Condition{Kind: model.OnMinutes, Owner: w.task.Activities[i].ID}
		switch {
		case !w.isAsked[c]:
			without = append(without, c.Owner)
			continue
		case w.task.IsFixed(c):
			fixed = append(fixed, c.Owner)
		default:
			free = append(free, c.Owner)
		}
		example = cmp.Or(example, c)
	}
	if len(fixed)+len(free) == 0 {
		return ""
	}
	names := func(ids []string) string { return w.all(each(ids, w.name)) }
	var which string
	switch {
	case len(free) == 0:
		which = w.say("lengths.all_fixed")
	case len(free) < len(fixed):
		which = w.say("lengths.fixed_but", names(free))
	default:
		which = w.sayOf("lengths.fixed", names(fixed))
	}
	return w.sentences(w.say(string(model.OnMinutes), id(w, example.ID())), which, w.sayOf("lengths.facts", names(without)))
}
