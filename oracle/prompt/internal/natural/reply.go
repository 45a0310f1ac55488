package natural

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) reply() string {
	forms := []string{w.planForm(), w.noPlanForms()}
	if len(w.unknowns) > 0 {
		forms = append(forms, w.say("reply.missing"), w.question(`"missing": [ID, ...]`))
	}
	closing := w.sentences(
		w.say("reply.no_needless_question"),
		w.sayIf(len(w.unknowns) > 0, "reply.no_mixing"),
		w.wordsAlone(),
	)
	opening := w.sentences(w.say("reply.opening"), w.sayIf(w.hasEscapes, "reply.escapes"))
	return paragraphs(opening, paragraphs(forms...), closing)
}

func (w *writer) wordsAlone() string {
	grading := w.task.Grading
	if !grading.AcceptText {
		return w.say("reply.text_fails")
	}
	return w.say("reply.text_passes", w.sayIf(grading.RequireChanges, "reply.text_passes.but"))
}

// form is the outline of an answer. It is in no code fence, so that a reply which quotes it still has its own answer read.
func (w *writer) form(key string, fields ...string) string {
	return `{"task": ` + w.quoted(w.task.ID) + `, "` + key + `": {` + joined(", ", fields) + `}}`
}

func (w *writer) question(field string) string {
	return w.form("clarification", field, `"text": QUESTION`)
}

func (w *writer) planForm() string {
	fields, notes := w.itineraryForm, w.stepForms
	if w.task.Kind == model.Shopping {
		fields, notes = w.cartForm, w.cartNotes
	}
	isRequired := w.task.Grading.RequireTotal
	return paragraphs(
		w.say("reply.plan"),
		w.form("plan", append(fields(), only(isRequired, `"total": AMOUNT`))...),
		bullets(append(notes(), w.sayEither(isRequired, "reply.total.required", "reply.total.optional"))),
	)
}

func only(applies bool, text string) string {
	if !applies {
		return ""
	}
	return text
}

func (w *writer) cartForm() []string {
	return []string{
		`"items": [{"product": ID, "quantity": N}]`,
		only(len(w.task.Bundles) > 0, `"bundles": [{"bundle": ID, "count": N}]`),
		only(len(w.task.Coupons) > 0, `"coupons": [{"coupon": ID, "count": N}]`),
	}
}

func (w *writer) cartNotes() []string {
	return []string{
		w.say("reply.counts"),
		w.sayIf(len(w.task.Bundles) > 0, "reply.bundles"),
		w.sayIf(w.said["bundle.set"], "reply.sets"),
		w.sayOf("reply.groups", w.groups()),
	}
}

func (w *writer) itineraryForm() []string { return []string{`"steps": [STEP, ...]`} }

func (w *writer) stepForms() []string {
	t := w.task
	step := func(fields ...string) string {
		return "{" + only(t.IsTrip(), `"day": N, `) + joined(", ", fields) + `, "start": "HH:MM", "end": "HH:MM"}`
	}
	hasRides := !w.said["none.legs"]
	hasModes := w.said["field.ride.mode"] || w.said["grid.mode"]
	lacksModes := slices.ContainsFunc(t.Legs, func(l model.Leg) bool { return l.Mode == "" }) ||
		slices.ContainsFunc(t.Matrices, func(m model.Matrix) bool { return m.Mode == "" })
	return []string{
		w.sentences(
			w.sayIf(len(t.Activities) > 0, "reply.activity", step(`"activity": ID`)),
			w.sayIf(w.said["activity.places"], "reply.activity.at"),
		),
		w.sentences(
			w.sayIf(hasRides, "reply.ride", step(`"from": PLACE, "to": PLACE`, only(hasModes, `"mode": MODE`))),
			w.sayIf(hasModes && lacksModes, "reply.ride.no_mode"),
			w.sayIf(w.said["field.ride.id"], "reply.ride.leg"),
			w.sayIf(hasRides && t.IsTrip(), "reply.ride.all"),
			w.sayIf(hasRides && !t.IsTrip(), "reply.ride.left_out"),
			w.sayIf(hasRides, "reply.ride.length", w.sayIf(w.said["spread"], "reply.ride.range")),
		),
		w.sentences(
			w.sayIf(len(t.Services) > 0, "reply.service", step(`"service": ID`)),
			w.sayIf(w.said["column.classes"], "reply.service.class"),
		),
		w.sayIf(len(t.Lodging) > 0, "reply.lodging", step(`"lodging": ID`)),
		w.sentences(w.say("reply.times"), w.sayIf(w.hasFractions, "reply.times.fractions")),
	}
}
