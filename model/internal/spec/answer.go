package spec

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
)

// Answer is someone's reply to a task: a plan, or a clarification.
type Answer struct {
	Task          string         `json:"task"`
	ID            string         `json:"id,omitzero"`
	Plan          *Plan          `json:"plan,omitempty"`
	Clarification *Clarification `json:"clarification,omitempty"`
	// Fault is why the answer could not be read. Such an answer is no error: it fails at the format layer.
	Fault error `json:"-"`
}

// Clarification is a question in place of a plan.
type Clarification struct {
	// Conditions are those that clash, or that might give way.
	Conditions []ConditionID `json:"conditions,omitzero"`
	// Changes are those that would give a plan. Their From is ignored, and so are any Conditions beside them.
	Changes []Change `json:"changes,omitzero"`
	// Repair is set where the answer is a result: its first that is not rough. It stands for Changes if the task requires those.
	Repair []Change `json:"-"`
	// Missing are the unknowns that are asked for.
	Missing []UnknownID `json:"missing,omitzero"`
	Text    string      `json:"text,omitzero"`
}

// Validate reports why the answer is malformed for a task of that kind, if it is.
func (a *Answer) Validate(kind Kind) error {
	switch {
	case a.Fault != nil:
		return a.Fault
	case a.Plan != nil && a.Clarification != nil:
		return errors.New("the answer has both a plan and a clarification")
	case a.Plan != nil:
		return cmp.Or(Excess(a), a.Plan.validate(kind))
	case a.Clarification == nil:
		return errors.New(`the answer has neither a plan nor a clarification; a cart or a list of steps goes inside "plan"`)
	}
	return cmp.Or(Excess(a), MalformedChange(a.Clarification))
}

// MalformedChange reports the first. It leaves a value's unit to the grader, which knows the condition.
func MalformedChange(c *Clarification) error {
	for i, change := range c.Changes {
		at := Path{"clarification", "changes", strconv.Itoa(i)}
		if change.Condition == "" {
			return &Error{Path: at, Cause: `"condition" is missing`}
		}
		if kind := change.To.kind; kind == BoolValue || kind == ListValue || kind == ObjectValue {
			return &Error{Path: at, Cause: `"to" is a number or a time, or null to drop the condition`}
		}
	}
	return nil
}

// maxAnswerEntries bounds each list of an answer, and so the work and the length of its grade.
const maxAnswerEntries = 100_000

// Excess reports the first list that is too long.
func Excess(a *Answer) error {
	plan := OrZero(a.Plan)
	question := OrZero(a.Clarification)
	return cmp.Or(
		tooLong("plan", "steps", len(plan.Steps)),
		tooLong("plan", "items", len(plan.Items)),
		tooLong("plan", "bundles", len(plan.Bundles)),
		tooLong("plan", "coupons", len(plan.Coupons)),
		tooLong("clarification", "conditions", len(question.Conditions)),
		tooLong("clarification", "changes", len(question.Changes)),
		tooLong("clarification", "missing", len(question.Missing)),
	)
}

func tooLong(part, list string, entries int) error {
	if entries <= maxAnswerEntries {
		return nil
	}
	return &Error{Path: Path{part, list}, Cause: fmt.Sprintf("there are %d; the limit is %d", entries, maxAnswerEntries)}
}

func (p *Plan) validate(kind Kind) error {
	var first error
	refuse := func(wrong bool, list string, i int, cause string) {
		if wrong && first == nil {
			first = &Error{Path: Path{"plan", list, strconv.Itoa(i)}, Cause: cause}
		}
	}
	line := func(list string, i int, field, name string, count Count) {
		refuse(kind != Shopping, list, i, "a travel plan has only steps")
		refuse(count < 0 || count > maxPlanCount, list, i, "a count is a positive whole number")
		if name == "" {
			refuse(true, list, i, fmt.Sprintf("%q is missing", field))
		}
	}
	for i, item := range p.Items {
		line("items", i, "product", item.Product, item.Quantity)
	}
	for i, use := range p.Bundles {
		line("bundles", i, "bundle", use.Bundle, use.Count)
		for _, units := range OrZero(use.Items) {
			refuse(units < 0 || units > maxPlanCount, "bundles", i, "a count is a positive whole number")
		}
	}
	for i, use := range p.Coupons {
		line("coupons", i, "coupon", use.Coupon, use.Count)
	}
	for i, s := range p.Steps {
		kinds := 0
		for _, is := range []bool{s.Activity != "", s.Service != "", s.Lodging != "", s.Leg != "" || s.To != "" && s.Service == ""} {
			if is {
				kinds++
			}
		}
		refuse(kind != Travel, "steps", i, "a cart has no steps")
		refuse(kinds == 0, "steps", i, `a step needs "activity", "service" or "lodging", or "leg" or "to" for a ride`)
		refuse(kinds > 1, "steps", i, "a step is an activity, a ride, a service or a lodging, not two of them")
		refuse(s.Day < 0 || s.Day > maxPlanDay, "steps", i, "the day is out of range")
		refuse(min(s.Start, s.End) < 0 || max(s.Start, s.End) > Time(MaxPlanTime), "steps", i, "a time is out of range")
	}
	return first
}
