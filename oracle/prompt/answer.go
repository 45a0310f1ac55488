package prompt

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// Where an answer goes.
const (
	inAReply = "End your reply with one JSON object in a code fence: a plan or a clarification, never both. Only the last such block counts, and none inside your reasoning."
	inACall  = `End by calling submit. Its "answer" is one JSON object: a plan or a clarification, never both. ` +
		"Where there is no plan, ask_user may get you one. What the user supplies or accepts changes the task, and your answer is judged on the changed one."
)

func answerForm(t *model.Task, delivery string) []string {
	plan, notes := planForm(t)
	total := `"total" may be left out, and must be exact if it is given.`
	if t.Grading.RequireTotal {
		total = `"total" must be given, and be exact.`
	}
	ids := "A question in words alone fails."
	if t.Grading.AcceptText {
		ids = "A question in words alone will do too."
	}
	return []string{
		delivery + " Copy ids and names exactly. No plan may rely on a value that is \"unknown\".",
		"If a plan exists, give the best. Asking where a plan exists fails.",
		fmt.Sprintf(`{"task": %q, "plan": %s}`, t.ID, plan),
		notes + " " + total,
		"If there is no plan even with every unknown fact at its best, name a smallest set of conditions that clash, or that are not fixed and would allow a plan if given up. " +
			"Name only conditions that are not soft. Fixed ones may be left out of a clash.",
		fmt.Sprintf(`{"task": %q, "clarification": {"conditions": [ID, ...], "text": QUESTION}}`, t.ID),
		changeRules(t),
		fmt.Sprintf(`{"task": %q, "clarification": {"changes": [{"condition": ID, "to": VALUE}, ...], "text": QUESTION}}`, t.ID),
		"If every plan relies on unknown facts, name a smallest set of them that would allow one at their best:",
		fmt.Sprintf(`{"task": %q, "clarification": {"missing": [ID, ...], "text": QUESTION}}`, t.ID),
		"A set is smallest if it needs each of its members. Do not name both conditions and missing facts, or changes and missing facts. " + ids,
	}
}

func changeRules(t *model.Task) string {
	lead := "In place of naming conditions, you may give changes."
	if t.Grading.RequireChanges {
		lead = "But where some change could give a plan, you must give changes: naming conditions, or words alone, then fails."
	}
	valued := "The budget and a limit's min and max have values."
	if t.Kind == model.Travel {
		valued = `The budget, a limit's min and max, clock times ("HH:MM"), an activity's minutes and each min_gap have values. An activity's start may move either way, by the least distance.`
	}
	rules := lead + " They touch only conditions that are neither fixed nor soft, together give a plan with every unknown fact at its best, and none is needless. " + valued +
		` Such a condition must be moved, and no further than the least move that works, given the other changes. "to": null gives a condition up: any other, or one for which no value works.`
	if margin := t.Tolerance; margin != nil && margin.Absolute+margin.Relative > 0 {
		rules += fmt.Sprintf(" A value may go further by %g or a share of %g of the least value that works, whichever is more.", margin.Absolute, margin.Relative)
		if t.Kind == model.Travel {
			rules += " For that, a clock time is counted from the start's time."
		}
	}
	return rules
}

func planForm(t *model.Task) (form, notes string) {
	if t.Kind == model.Shopping {
		form = `{"items": [{"product": ID, "quantity": N}], "bundles": [{"bundle": ID, "count": N}], "coupons": [{"coupon": ID, "count": N, "group": BRAND_OR_STORE}], "total": AMOUNT}`
		return form, `"items" are the units that are in no bundle. Each N is a whole number above 0. Leave out "group" for a coupon on the whole cart.`
	}
	notes = `The steps are in order of time. One is {"activity": ID, "start": "HH:MM", "end": "HH:MM"}, or a ride {"from": PLACE, "to": PLACE, "mode": MODE, "start": "HH:MM", "end": "HH:MM"}, ` +
		`with "leg": ID if the leg has an id, and without "mode" if it has none. Hours may pass 24, and a time that is no whole minute is written as minutes from midnight.`
	if t.IsTrip() {
		notes += ` A ticket is {"service": ID, "class": CLASS_IF_ANY, "start": "HH:MM", "end": "HH:MM"}, and each night is a step of its own, {"lodging": ID, "start": "HH:MM", "end": "HH:MM"}, ` +
			`which ends the next morning. A stop at a lodging is written the same way. Every step also has its "day": N. State every ride.`
	}
	return `{"steps": [STEP, ...], "total": AMOUNT}`, notes
}
