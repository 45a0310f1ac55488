// Package prompt writes a task as text for a language model: every fact, every condition with its id, the rules that
// apply, and the form of an answer. It never solves the task, and leaves its meta and its user out.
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
	stated, err := fields(task.WithLegsListed())
	var out page
	out.printf("%s, using only the facts below. The task's id is %q.\n", opening(task), task.ID)
	out.section("Goal", goal(task))
	out.section("Facts", stated)
	out.section("Rules", slices.Concat(rules(task), absences(task)))
	out.section("Conditions, each with its id", conditions(task, task.Conditions()))
	out.unknowns(task)
	out.section("Your answer", answerForm(task, inAReply))
	return out.text.String(), err
}

type page struct{ text strings.Builder }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.text, format, args...) }

func (p *page) section(title string, lines []string) {
	if len(lines) > 0 {
		p.printf("\n## %s\n%s\n", title, strings.Join(lines, "\n"))
	}
}

func (p *page) unknowns(task *model.Task) {
	var lines []string
	for _, lack := range task.Unknowns() {
		lines = append(lines, fmt.Sprintf("- %q", lack.ID))
	}
	p.section("Unknown facts, by their ids; no plan may rely on one", lines)
}

// fields goes by the task's own JSON, so that none can be forgotten.
func fields(task *model.Task) (lines []string, err error) {
	bare := model.Task{Itinerary: task.Itinerary, Order: task.Order, Budget: task.Budget, Limits: task.Limits}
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

func conditions(task *model.Task, listed []model.Condition) (lines []string) {
	for _, c := range listed {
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
