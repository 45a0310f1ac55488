package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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

// Setting is the value that a condition stands at, if it has one.
func (t *Task) Setting(c Condition) (n Number, ok bool) {
	r, s, found := t.locate(c)
	if !found || r.setting == nil {
		return 0, false
	}
	return r.setting(s)
}

// Edited is a copy of the task with the edits made. Its activities, needs and soft weights are always its own.
func (t *Task) Edited(edits ...Edit) *Task {
	edited := *t
	edited.Soft = maps.Clone(t.Soft)
	unshared := []*list{activities, needs}
	for _, l := range unshared {
		l.unshare(&edited)
	}
	for _, edit := range edits {
		if edit.To == nil && len(edited.Soft) > 0 {
			delete(edited.Soft, edit.ID())
		}
		r, s, found := edited.locate(edit.Condition)
		if !found {
			continue
		}
		if r.owners != nil && !slices.Contains(unshared, r.owners) {
			r.owners.unshare(&edited)
			unshared = append(unshared, r.owners)
		}
		r.edit(s, edit)
	}
	return &edited
}

// Change writes an edit of one of the task's conditions.
func (t *Task) Change(e Edit) Change {
	r, s, found := t.locate(e.Condition)
	change := Change{Condition: e.ID()}
	if found && e.Kind == OnMinutes && s.activity().Minutes.IsUnknown() {
		change.From = Text(UnknownWord)
	} else if from, ok := t.Setting(e.Condition); ok {
		change.From = r.unit.write(from)
	}
	if e.To != nil {
		change.To = r.unit.write(*e.To)
	}
	return change
}

// Edit reads a change that the user may make.
func (t *Task) Edit(change Change) (Edit, error) {
	refuse := func(cause string) (Edit, error) {
		return Edit{}, &Error{Cause: fmt.Sprintf("cannot relax %q: %s", change.Condition, cause)}
	}
	all := t.Conditions()
	ids := make([]ConditionID, len(all))
	for i, c := range all {
		ids[i] = c.ID()
	}
	k := slices.Index(ids, change.Condition)
	if k < 0 {
		return refuse("the task has no such condition" + Suggest(change.Condition, ids))
	}
	c := all[k]
	_, movable := t.Setting(c)
	switch {
	case t.IsFixed(c):
		return refuse("it is fixed")
	case change.To.kind == Absent:
		return Edit{Condition: c}, nil
	case !movable:
		return refuse("it has no value, and can only be dropped")
	}
	to, err := ruleOf(c.Kind).unit.read(strings.TrimSpace(change.To.String()))
	if err != nil {
		return refuse(err.Error())
	}
	return Edit{Condition: c, To: &to}, nil
}
