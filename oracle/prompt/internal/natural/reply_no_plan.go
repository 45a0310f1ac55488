package natural

import (
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

func (w *writer) noPlanForms() string {
	hasUnknowns := len(w.unknowns) > 0
	hope := w.sayIf(hasUnknowns, "reply.at_best")
	changes := paragraphs(w.question(`"changes": [{"condition": ID, "to": VALUE}, ...]`), w.changeRules())
	clash := w.question(`"conditions": [ID, ...]`)
	caveats := w.sentences(w.sayIf(hasUnknowns, "clash.at_best"), w.sayIf(w.said["wants.soft"], "clash.soft"))
	if w.task.Grading.RequireChanges {
		return paragraphs(w.say("reply.changes.required", hope), changes, w.sentences(w.say("reply.clash.last_resort"), caveats), clash)
	}
	hasFixed := w.said["wants.fixed"]
	kinds := bullets([]string{
		w.sentences(w.say("clash.conflict"), w.sayIf(hasFixed, "clash.conflict.fixed")),
		w.sentences(w.say("clash.drops"), w.sayIf(hasFixed, "clash.drops.fixed")),
	})
	return paragraphs(w.say("reply.clash", hope), kinds, caveats, clash, w.say("reply.changes.optional"), changes)
}

func (w *writer) changeRules() string {
	open := slices.DeleteFunc(slices.Clone(w.conditions), func(c model.Condition) bool { return w.isSoft(c) || w.task.IsFixed(c) })
	marks := present([]string{w.sayIf(w.said["wants.fixed"], "mark.fixed"), w.sayIf(w.said["wants.soft"], "mark.soft")})
	moves := w.moveRules(open)
	return bullets([]string{
		w.sentences(
			w.say("changes.least"),
			w.sayOf("changes.untouched", w.all(marks)),
			w.sayIf(len(w.unknowns) > 0, "changes.at_best"),
		),
		moves,
		w.sentences(
			w.sayEither(moves != "", "changes.drop_others", "changes.drop"),
			w.sayIf(hasKind(open, model.OnNeed), "changes.drop.need"),
			w.sayIf(hasKind(open, model.OnCommitment), "changes.drop.commitment"),
		),
	})
}

func hasKind(conditions []model.Condition, kinds ...model.ConditionKind) bool {
	return slices.ContainsFunc(conditions, func(c model.Condition) bool { return slices.Contains(kinds, c.Kind) })
}

// moveRules is empty if none of the conditions has a value to move.
func (w *writer) moveRules(open []model.Condition) string {
	movable := slices.DeleteFunc(slices.Clone(open), func(c model.Condition) bool { return c.Kind.Traits().Moves == "" || w.isBareLink(c) })
	if len(movable) == 0 {
		return ""
	}
	t := w.task
	margin := w.margin(t.Tolerance)
	hasShare := margin != "" && t.Tolerance.Relative > 0
	hasTimes := slices.ContainsFunc(movable, func(c model.Condition) bool { return c.Kind.IsClockTime() })
	var ofTimes string
	if hasShare && hasTimes {
		ofTimes = w.say("changes.margin.times", w.sayIf(t.IsTrip(), "changes.margin.clock"))
	}
	return w.sentences(
		w.say("changes.move", w.patterns(movable), w.sayIf(len(w.unknowns) > 0, "changes.move.at_best")),
		w.sayIf(hasTimes, "changes.times"),
		w.sayIf(hasKind(movable, model.OnMinutes, model.OnAfter, model.OnDailyGap), "changes.lengths"),
		w.sayIf(hasKind(movable, model.OnAfter), "changes.gap"),
		w.sayIf(hasKind(movable, model.OnStart), "changes.start"),
		w.sayOf("changes.margin", margin),
		w.sayIf(hasShare, "changes.margin.share"),
		ofTimes,
	)
}

// isBareLink holds for an order of activities with no gap, which has nothing left to move.
func (w *writer) isBareLink(c model.Condition) bool {
	if c.Kind != model.OnAfter {
		return false
	}
	gap, _ := w.task.Setting(c)
	return gap == 0
}

// patterns lists the conditions. Where there are several of a kind, its pattern stands for them.
func (w *writer) patterns(conditions []model.Condition) string {
	var kinds []model.ConditionKind
	ids := map[model.ConditionKind]string{}
	for _, c := range conditions {
		if ids[c.Kind] != "" {
			ids[c.Kind] = strings.ReplaceAll(string(c.Kind), "*", "NAME")
			continue
		}
		kinds = append(kinds, c.Kind)
		ids[c.Kind] = string(c.ID())
	}
	return w.all(each(kinds, func(kind model.ConditionKind) string { return id(w, ids[kind]) }))
}
