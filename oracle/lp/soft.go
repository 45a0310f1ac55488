package lp

import "github.com/planoracle/planoracle/model"

// softness has a flag for each soft condition. At 1 the flag lifts the condition's rows, and adds its weight to the penalty.
type softness struct {
	flags   map[model.Condition]sum
	penalty sum
	// hard is the task with its soft conditions dropped. Only its limits may narrow a variable, or leave one out.
	hard *model.Task
}

func addSoftness(p *program, task *model.Task) *softness {
	s := &softness{flags: map[model.Condition]sum{}}
	var drops []model.Edit
	for _, c := range task.Conditions() {
		weight, isSoft := task.Soft[c.ID()]
		if !isSoft {
			continue
		}
		s.flags[c] = p.explain(p.binary("broken"), "%q", c.ID())
		s.penalty = append(s.penalty, s.flags[c].times(toFloat(weight))...)
		drops = append(drops, model.Edit{Condition: c})
	}
	s.hard = task.Edited(drops...)
	return s
}

// broken is a condition's flag. For a hard condition it is the empty sum, which is 0, so the same rows serve both.
func (s *softness) broken(kind model.ConditionKind, owner string) sum {
	return s.brokenPart(kind, owner, "")
}

// brokenPart is the flag of a test or a link.
func (s *softness) brokenPart(kind model.ConditionKind, owner, part string) sum {
	return s.flags[model.Condition{Kind: kind, Owner: owner, Part: part}]
}
