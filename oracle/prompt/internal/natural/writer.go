// Package natural writes a task as a person's request. The code decides what is said, and a Phrasebook has the words.
//
// A prompt has four parts: what the user wants (wants_*.go, goal.go), the facts (facts_*.go), the rules (rules_*.go) and the
// form of a reply (reply*.go). They are written in that order, so that a rule can depend on what has been said.
package natural

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// writer makes one prompt.
type writer struct {
	task *model.Task
	book Phrasebook
	// seed chooses the wordings, and the order of the conditions.
	seed string
	// conditions are the task's, and unknowns what it does not know.
	conditions []model.Condition
	isAsked    map[model.Condition]bool
	unknowns   []model.Lack
	// reserved are the words that the prompt itself puts in tables. A name that spells one is quoted.
	reserved map[string]bool

	// said has the keys of the phrases used so far. The flags note the notations that need a word of explanation.
	said                               map[string]bool
	hasEscapes, hasFractions, hasLists bool
	// named has the fields that have been mentioned.
	named map[fieldOf]bool
	// err is the first fault, which is the phrasebook's or ours, and never the task's.
	err error
}

// Write takes a valid task.
func Write(task *model.Task, book Phrasebook) (string, error) {
	w := newWriter(task, book)
	text := w.prompt()
	if w.err != nil {
		return "", w.err
	}
	return text, nil
}

func newWriter(task *model.Task, book Phrasebook) *writer {
	w := &writer{
		task: task, book: book, seed: cmp.Or(task.Pair, task.ID),
		conditions: task.Conditions(), isAsked: map[model.Condition]bool{}, unknowns: task.Unknowns(),
		reserved: book.tableWords(), said: map[string]bool{}, named: map[fieldOf]bool{},
	}
	for _, c := range w.conditions {
		w.isAsked[c] = true
	}
	return w
}

func (w *writer) prompt() string {
	opening, wants, facts, rules := w.itineraryOpening, w.itineraryWants, w.itineraryFacts, w.itineraryRules
	if w.task.Kind == model.Shopping {
		opening, wants, facts, rules = w.orderOpening, w.orderWants, w.orderFacts, w.orderRules
	}
	request := paragraphs(opening(), w.wishList(slices.Concat(wants(), w.budget(), w.limits())), w.goal())
	known := w.section("heading.facts", paragraphs(facts(), w.unknownFacts()))
	binding := w.section("heading.rules", bullets(slices.Concat(rules(), w.testRules(), w.limitRules(), w.unknownRules())))
	return paragraphs(request, known, binding, w.section("heading.reply", w.reply())) + "\n"
}

func (w *writer) section(heading, body string) string {
	if body == "" {
		return ""
	}
	return paragraphs("## "+w.say(heading), body)
}

// joined leaves the empty parts out, as do the functions that use it.
func joined(separator string, parts []string) string {
	var out []byte
	for k, part := range present(parts) {
		if k > 0 {
			out = appendSpaced(out, separator)
		}
		out = appendSpaced(out, part)
	}
	return string(out)
}

func present(parts []string) []string {
	return slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
}

func paragraphs(parts ...string) string { return joined("\n\n", parts) }

func bullets(items []string) string {
	return strings.Join(each(present(items), func(item string) string { return "- " + item }), "\n")
}

func (w *writer) sentences(parts ...string) string { return joined(w.say("join.sentences"), parts) }

func each[T any](items []T, write func(T) string) []string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return written
}

// ifSet is empty for a value that is left out.
func ifSet[T any](value *T, write func(T) string) string {
	if value == nil {
		return ""
	}
	return write(*value)
}

// ifNotZero is empty for the zero value.
func ifNotZero[T comparable](value T, write func(T) string) string {
	var zero T
	if value == zero {
		return ""
	}
	return write(value)
}
