// Package prompt writes a task as text for a language model: every fact, every condition with its id, the rules that
// apply, and the form of an answer. It never solves the task, and leaves its meta out.
package prompt

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/planoracle/planoracle/model"
)

// Text refuses a bad task with a *model.Error.
func Text(task *model.Task) (string, error) {
	if err := task.Validate(); err != nil {
		return "", err
	}
	var out strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "\n## %s\n%s\n", title, strings.Join(lines, "\n"))
		}
	}
	fmt.Fprintf(&out, "%s The task's id is %q.\n", opening(task), task.ID)
	section("Goal", goal(task))
	stated, err := facts(task)
	section("Facts", stated)
	section("Rules", rules(task))
	section("Conditions, each with its id", conditions(task))
	var unknowns []string
	for _, lack := range task.Unknowns() {
		unknowns = append(unknowns, fmt.Sprintf("- %q", lack.ID))
	}
	section("Unknown facts, by their ids; no plan may rely on one", unknowns)
	section("Your answer", answerForm(task))
	return out.String(), err
}

// facts goes by the task's own JSON, so that no field can be forgotten.
func facts(task *model.Task) (lines []string, err error) {
	bare := model.Task{Itinerary: task.Itinerary, Order: task.Order, Budget: task.Budget, Limits: task.Limits}
	bare.Legs = slices.Concat(task.Legs, legsOf(task.Matrices))
	bare.Matrices = nil
	bare.Cities = slices.Clone(task.Cities)
	for c := range bare.Cities {
		for _, m := range task.Matrices {
			if city := &bare.Cities[c]; m.City == city.ID {
				city.Places = slices.Concat(city.Places, m.Places)
			}
		}
	}
	text, err := json.Marshal(&bare, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	dec := jsontext.NewDecoder(bytes.NewReader(text), jsontext.AllowInvalidUTF8(true))
	_, err = dec.ReadToken()
	if err != nil {
		return nil, err
	}
	for err == nil && dec.PeekKind() == '"' {
		key, _ := dec.ReadToken()
		switch name := key.String(); {
		case name == "version" || name == "id" || name == "kind":
			err = dec.SkipValue()
		case dec.PeekKind() == '[':
			lines = append(lines, name+":")
			for _, _ = dec.ReadToken(); dec.PeekKind() != ']'; {
				lines = append(lines, "- "+words(dec, true))
			}
			_, err = dec.ReadToken()
		default:
			lines = append(lines, name+": "+words(dec, true))
		}
	}
	return lines, err
}

// words writes the next value of sound JSON with fewer marks. Names keep their quotes, to be copied exactly.
func words(dec *jsontext.Decoder, outermost bool) string {
	kind := dec.PeekKind()
	if kind != '{' && kind != '[' {
		raw, _ := dec.ReadValue()
		return string(raw)
	}
	var parts []string
	_, _ = dec.ReadToken() // the opening bracket
	for dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		label := ""
		if kind == '{' {
			label = words(dec, false)
			if !strings.ContainsAny(label, " ,\\") {
				label = strings.Trim(label, `"`)
			}
			label += " "
		}
		parts = append(parts, label+words(dec, false))
	}
	closing, _ := dec.ReadToken()
	if outermost {
		return strings.Join(parts, ", ")
	}
	return string(kind) + strings.Join(parts, ", ") + closing.String()
}

func legsOf(matrices []model.Matrix) (legs []model.Leg) {
	for _, m := range matrices {
		for i, row := range m.Minutes {
			for j, minutes := range row {
				if minutes == nil || i == j {
					continue
				}
				leg := model.Leg{From: m.Places[i], To: m.Places[j], Minutes: model.Known(*minutes), Mode: m.Mode, BothWays: m.BothWays}
				if m.Cost != nil && m.Cost[i][j] != nil && *m.Cost[i][j] > 0 {
					leg.Cost = *m.Cost[i][j]
					leg.Capacity = m.Capacity
				}
				legs = append(legs, leg)
			}
		}
	}
	return legs
}

func conditions(task *model.Task) (lines []string) {
	for _, c := range task.Conditions() {
		meaning := c.Meaning()
		if weight, soft := task.Soft[c.ID()]; soft {
			meaning += fmt.Sprintf(" (soft: it may be broken, for a penalty of %v)", weight)
		} else if task.IsFixed(c) {
			meaning += " (fixed: the user will not change it)"
		}
		lines = append(lines, fmt.Sprintf("- %q: %s", c.ID(), meaning))
	}
	return lines
}
