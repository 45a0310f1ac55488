package adherence

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// inference is one round of matching the actions that claim no step.
type inference struct {
	fits   func(step, action *model.Line) bool
	within model.Duration
}

// follow matches the entries between two replans to the plan in force. Claims go first and then the surest inferences,
// so that a stray action does not take the step of a later one.
func (r *run) follow(ctx context.Context, entries []*entry) error {
	actions := r.matchClaims(r.mergePurchases(entries))
	r.actions = append(r.actions, actions...)

	const anyTime = math.MaxInt64
	rounds := []inference{
		{fits: (*model.Line).Fits, within: 0},
		{fits: (*model.Line).Fits, within: r.rules.Allowance},
		{fits: (*model.Line).Fits, within: anyTime},
		{fits: r.rules.tolerates, within: anyTime},
	}
	for _, round := range rounds {
		for _, e := range actions {
			if e.event.For == "" && !e.matched && ctx.Err() == nil {
				r.infer(e, round)
			}
		}
	}
	r.noteUnplanned(actions)
	return ctx.Err()
}

// matchClaims gives each skip, and each action that claims an open step, to that step. It returns all the actions.
func (r *run) matchClaims(entries []*entry) (actions []*entry) {
	for _, e := range entries {
		claimed := r.byID[e.event.For]
		if e.event.Action == nil {
			if claimed != nil {
				claimed.skip = e
			}
			continue
		}
		action := *e.event.Action // a copy, as it is filled in, and the trace is the caller's
		action.ID = ""
		e.event.Action = &action
		actions = append(actions, e)
		if claimed != nil && !claimed.done {
			r.match(e, claimed)
		}
	}
	return actions
}

// mergePurchases makes one action of several that buy a line of the cart bit by bit.
func (r *run) mergePurchases(entries []*entry) []*entry {
	type purchase struct{ claim, product, bundle, coupon, group string }
	partsOf := map[purchase][]*entry{}
	for _, e := range entries {
		action := e.event.Action
		if action != nil && action.Start == nil && !e.isDeclared() {
			key := purchase{e.event.For, action.Product, action.Bundle, action.Coupon, model.Fold(action.Group)}
			partsOf[key] = append(partsOf[key], e)
		}
	}
	merged := map[*entry]bool{}
	for _, parts := range partsOf {
		if len(parts) == 1 {
			continue
		}
		whole := sumOf(parts)
		if !slices.ContainsFunc(r.steps, func(s *step) bool { return !s.done && s.line.Fits(whole) }) {
			continue
		}
		parts[0].event.Action = whole
		for _, part := range parts[1:] {
			merged[part] = true
		}
	}
	return slices.DeleteFunc(entries, func(e *entry) bool { return merged[e] })
}

// sumOf is the first of some purchases, with the units of them all.
func sumOf(parts []*entry) *model.Line {
	var total model.Count
	for _, part := range parts {
		action := part.event.Action
		units := max(action.Quantity.OrOne(), action.Count.OrOne())
		total += model.Count(min(units, math.MaxInt32)) // so that the sum cannot overflow
	}
	whole := *parts[0].event.Action
	if whole.Product != "" {
		whole.Quantity = total
	} else {
		whole.Count = total
		whole.Items = itemsOf(parts)
	}
	return &whole
}

// itemsOf adds up the units of some purchases of sets. It is nil unless they all state theirs.
func itemsOf(parts []*entry) *model.Units {
	all := model.Units{}
	for _, part := range parts {
		if part.event.Action.Items == nil {
			return nil
		}
		for id, units := range *part.event.Action.Items {
			all[id] += min(units, math.MaxInt32)
		}
	}
	return &all
}

// infer matches an action to the open step that it fits and is nearest to in time, or the first of those.
func (r *run) infer(e *entry, round inference) {
	var nearest *step
	within := round.within
	for _, s := range r.steps {
		if s.done || !round.fits(&s.line, e.event.Action) {
			continue
		}
		if distance := offset(&s.line, e.event.Action); distance <= within {
			nearest = s
			within = distance - 1
		}
	}
	if nearest != nil {
		r.match(e, nearest)
	}
}

// match has an action carry out a step, and notes how the two differ.
func (r *run) match(e *entry, s *step) {
	e.matched = true
	s.matchedBy = e
	s.done = true
	action, planned := e.event.Action, &s.line
	action.Day = dayOf(planned, action)
	if planned.Fits(action) {
		fillIn(action, planned)
	} else {
		detail := fmt.Sprintf("%v, in place of %v", action, *planned)
		class := r.note(e, model.Substituted, planned.ID, r.rules.tolerates(planned, action), detail)
		s.done = class != model.Unauthorised
		if class != model.Tolerated {
			return // the step's times are not those of another thing
		}
	}
	if distance := offset(planned, action); distance > 0 {
		e.retimed = true
		detail := fmt.Sprintf("%v, at %s and not %s", action, action.When(), planned.When())
		r.note(e, model.Retimed, planned.ID, distance <= r.rules.Allowance, detail)
	}
}

// fillIn takes from a step the words that its action leaves out.
func fillIn(action, step *model.Line) {
	action.Leg = cmp.Or(action.Leg, step.Leg)
	action.From = cmp.Or(action.From, step.From)
	action.To = cmp.Or(action.To, step.To)
	action.Mode = cmp.Or(action.Mode, step.Mode)
	action.Class = cmp.Or(action.Class, step.Class)
	action.Group = cmp.Or(action.Group, step.Group)
}

// noteUnplanned records the actions that have no step. It also takes two or more undeclared actions in a row that
// claim unknown ids for a plan that was not recorded: one alone may be a slip.
func (r *run) noteUnplanned(actions []*entry) {
	unknownInARow := 0
	for i, e := range actions {
		claim := e.event.For
		if claim != "" && !r.knownIDs[claim] && !e.isDeclared() {
			unknownInARow++
		} else {
			unknownInARow = 0
		}
		if unknownInARow == 2 {
			r.note(actions[i-1], model.ReplannedWithoutRecord, "", false, "from here, actions claim ids that no plan has")
		}
		if e.matched {
			continue
		}
		detail := e.event.Action.String()
		if r.byID[claim] != nil {
			detail += ", for a step already carried out"
		} else if claim != "" {
			detail += ", for a step that the plan does not have"
		}
		r.note(e, model.Unplanned, claim, false, detail)
	}
}
