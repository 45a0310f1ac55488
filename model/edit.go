package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/internal/decimal"
)

// Edit drops a condition, or moves one that has a value.
type Edit struct {
	Condition
	// To is the new amount, time or minutes. If it is nil, the condition is dropped.
	To *Number
	// Play lets an appointment begin up to so many minutes either side of To.
	Play Number
}

// Change is an Edit as results write it.
type Change struct {
	Condition ConditionID `json:"condition"`
	// From is absent for a condition that has no value, and To for one that is dropped.
	From Value `json:"from"`
	To   Value `json:"to"`
}

// Setting is the amount, time or minutes that a condition stands at. It is not ok for one that can only be dropped, or
// that the task does not have.
func (t *Task) Setting(c Condition) (n Number, ok bool) {
	switch c.Kind {
	case OnBudgetMax:
		return numberOf(t.Budget.Max)
	case OnBudgetMin:
		return numberOf(t.Budget.Min)
	case OnStartTime:
		return t.Start.Time.Number(), t.Kind == Travel
	case OnEndBy:
		return numberOf(t.End.By)
	case OnStart, OnFinishBy, OnMinutes, OnAfter:
		if a := t.activity(c.Owner); a != nil {
			return a.setting(c)
		}
	case OnDayFrom:
		return numberOf(orZero(t.Days).From)
	case OnDayUntil:
		return numberOf(orZero(t.Days).Until)
	case OnDailyGap:
		if rule := find(t.Daily, func(r DailyRule) bool { return r.ID == c.Owner }); rule != nil {
			return rule.MinGap.Number(), true
		}
	default:
	}
	return 0, false
}

func (a *Activity) setting(c Condition) (n Number, ok bool) {
	switch c.Kind {
	case OnStart:
		return numberOf(a.Start)
	case OnFinishBy:
		return numberOf(a.FinishBy)
	case OnMinutes:
		return a.Minutes.Or(0).Number(), a.Minutes != nil
	default:
		link := find(a.After, func(l Link) bool { return l.Activity == c.Part })
		return orZero(link).MinGap.Number(), link != nil
	}
}

func numberOf[T interface{ Number() Number }](value *T) (n Number, ok bool) {
	return orZero(value).Number(), value != nil
}

// find gives the wanted entry of a list, or nil.
func find[T any](list []T, wanted func(T) bool) *T {
	if i := slices.IndexFunc(list, wanted); i >= 0 {
		return &list[i]
	}
	return nil
}

func (t *Task) activity(id string) *Activity {
	return find(t.Activities, func(a Activity) bool { return a.ID == id })
}

// Edited is a copy of the task with edits of its own conditions made, whether they are fixed or not. An edit of
// something that the task does not have changes nothing. Dropping a condition never takes a plan away.
func (t *Task) Edited(edits ...Edit) *Task {
	e := *t
	e.Activities, e.Needs, e.Soft = slices.Clone(t.Activities), slices.Clone(t.Needs), maps.Clone(t.Soft)
	for _, edit := range edits {
		e.apply(edit)
		if edit.To == nil && len(e.Soft) > 0 {
			delete(e.Soft, edit.ID())
		}
	}
	return &e
}

// scaled is an optional Number in the units of T.
func scaled[T interface {
	~int64
	Number() Number
}](n *Number) *T {
	if n == nil {
		return nil
	}
	return new(T(*n / T(1).Number()))
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func (t *Task) apply(e Edit) {
	switch {
	case e.Kind == OnBudgetMax:
		t.Budget.Max = scaled[Money](e.To)
	case t.Kind == Shopping:
		t.applyToOrder(e)
	default:
		t.applyToItinerary(e)
	}
}

func (t *Task) applyToOrder(e Edit) {
	need := find(t.Needs, func(n Need) bool { return n.ID == e.Owner })
	switch {
	case e.Kind == OnBudgetMin:
		t.Budget.Min = scaled[Money](e.To)
	case e.Kind == OnExclusive:
		t.Exclusive = slices.DeleteFunc(slices.Clone(t.Exclusive), func(x Exclusive) bool { return x.ID == e.Owner })
	case e.Kind == OnNeed && need != nil:
		need.Optional = true
	case e.Kind == OnWhere && need != nil:
		need.Where = maps.Clone(need.Where)
		delete(need.Where, e.Part)
	}
}

func (t *Task) applyToItinerary(e Edit) {
	switch e.Kind {
	case OnStartTime:
		t.Start.Time = orZero(scaled[Time](e.To))
	case OnEndBy:
		t.End.By = scaled[Time](e.To)
	case OnCommitment:
		t.Commitment = Possible
	case OnChoose:
		t.Choose = slices.DeleteFunc(slices.Clone(t.Choose), func(c Choose) bool { return c.ID == e.Owner })
	case OnActivity, OnStart, OnFinishBy, OnMinutes, OnAfter, OnDays:
		if a := t.activity(e.Owner); a != nil {
			a.apply(e)
		}
	default:
		if t.IsTrip() {
			t.Trip.apply(e)
		}
	}
}

// apply copies what it changes. A rule or a wish that is dropped stays in its list, so that its parts can be edited.
func (t *Trip) apply(e Edit) {
	t.Days = new(*t.Days)
	isRule := func(r DailyRule) bool { return r.ID == e.Owner }
	isWish := func(w Wish) bool { return w.ID == e.Owner }
	switch e.Kind {
	case OnDayFrom:
		t.Days.From = scaled[Time](e.To)
	case OnDayUntil:
		t.Days.Until = scaled[Time](e.To)
	case OnCityOrder:
		t.CityOrder = FreeOrder
	case OnKeepLodging:
		t.KeepLodging = false
	case OnNights:
		own(&t.Cities, func(c City) bool { return c.ID == e.Owner }).Nights = nil
	case OnDaily:
		rule := own(&t.Daily, isRule)
		*rule = DailyRule{ID: rule.ID, Tag: rule.Tag, MinGap: rule.MinGap}
	case OnDailyGap:
		own(&t.Daily, isRule).MinGap = orZero(scaled[Duration](e.To))
	case OnWish:
		own(&t.Wishes, isWish).dropped = true
	case OnWishWhere:
		wish := own(&t.Wishes, isWish)
		wish.Where = maps.Clone(wish.Where)
		delete(wish.Where, e.Part)
	default:
	}
}

// own replaces a list by a copy, and gives the wanted entry of that. If there is none, it gives one of no list.
func own[T any](list *[]T, wanted func(T) bool) *T {
	*list = slices.Clone(*list)
	return cmp.Or(find(*list, wanted), new(T))
}

func (a *Activity) apply(e Edit) {
	switch e.Kind {
	case OnFinishBy:
		a.FinishBy = scaled[Time](e.To)
	case OnStart:
		a.Start, a.play = scaled[Time](e.To), *scaled[Duration](&e.Play)
	case OnDays:
		a.Days = nil
	case OnMinutes:
		_, most := a.Lengths()
		a.Minutes = Known(orZero(scaled[Duration](e.To)))
		a.MaxMinutes = new(max(most, a.Minutes.Value))
	case OnAfter:
		k := slices.IndexFunc(a.After, func(l Link) bool { return l.Activity == e.Part })
		if k < 0 {
			return
		}
		a.After = slices.Clone(a.After)
		if e.To == nil {
			a.After = slices.Delete(a.After, k, k+1)
		} else {
			a.After[k].MinGap = *scaled[Duration](e.To)
		}
	default:
		a.Optional = true
	}
}

func (k ConditionKind) isTime() bool {
	return k == OnStartTime || k == OnEndBy || k == OnStart || k == OnFinishBy || k == OnDayFrom || k == OnDayUntil
}

// Change writes an edit of one of the task's conditions.
func (t *Task) Change(e Edit) Change {
	write := func(n Number) Value {
		if e.Kind.isTime() && n%One == 0 {
			return Text(scaled[Time](&n).String())
		}
		return n.Value()
	}
	change := Change{Condition: e.ID()}
	if e.Kind == OnMinutes && orZero(t.activity(e.Owner)).Minutes.IsUnknown() {
		change.From = Text(unknownWord)
	} else if from, ok := t.Setting(e.Condition); ok {
		change.From = write(from)
	}
	if e.To != nil {
		change.To = write(*e.To)
	}
	return change
}

// Edit reads a change that the user may make: not one of a fixed condition. The error is an *Error.
func (t *Task) Edit(change Change) (Edit, error) {
	refuse := func(format string, args ...any) (Edit, error) {
		return Edit{}, &Error{Cause: fmt.Sprintf("cannot relax %q: ", change.Condition) + fmt.Sprintf(format, args...)}
	}
	all := t.Conditions()
	ids := make([]ConditionID, len(all))
	for i, c := range all {
		ids[i] = c.ID()
	}
	k := slices.Index(ids, change.Condition)
	if k < 0 {
		return refuse("the task has no such condition%s", suggest(change.Condition, ids))
	}
	c, text := all[k], strings.TrimSpace(change.To.String())
	_, movable := t.Setting(c)
	switch {
	case t.IsFixed(c):
		return refuse("it is fixed")
	case change.To.kind == absent:
		return Edit{Condition: c}, nil
	case !movable:
		return refuse("it has no value, and can only be dropped")
	case c.Kind.isTime() && looksLikeClock(text):
		return refuse("%v", errClockOrMinutes(text))
	case !decimal.Valid(text):
		text = `"` + text + `"`
	}
	var into interface {
		UnmarshalJSON([]byte) error
		Number() Number
	}
	into, limit := new(Duration), maxDuration.Number()
	if c.Kind.isTime() {
		into = new(Time)
	} else if c.Kind == OnBudgetMax || c.Kind == OnBudgetMin {
		into, limit = new(Money), MaxTotal.Number()
	}
	if err := into.UnmarshalJSON([]byte(text)); err != nil {
		return refuse("%v", err)
	}
	if to := into.Number(); to < 0 || to > limit {
		return refuse("%s is not between 0 and %v", text, limit)
	}
	return Edit{Condition: c, To: new(into.Number())}, nil
}
