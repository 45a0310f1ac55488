package convert

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

func (m *meeting) answer(field string) (*model.Answer, error) {
	if m.fields[field] == nil {
		names := strings.Join(slices.Sorted(maps.Keys(m.fields)), ", ")
		return nil, &model.Error{Cause: fmt.Sprintf("the record has no field %q, only %s", field, names)}
	}
	sentences := make([]string, 1)
	if m.fields[field].Kind() == '[' {
		if err := m.field(field, "a list of sentences", &sentences); err != nil {
			return nil, err
		}
	} else if err := m.field(field, "text, or a list of sentences", &sentences[0]); err != nil {
		return nil, err
	}
	plan, err := readItinerary(strings.Join(sentences, "\n"))
	answer := &model.Answer{Task: m.id, ID: field, Plan: plan}
	if err != nil {
		answer.Fault = fmt.Errorf("%s: %s: %w", m.id, field, err)
	}
	return answer, nil
}

var (
	// A sentence of the plan. Anything else is the model's commentary.
	opening = regexp.MustCompile(`You (?:start|travel|wait|meet)\b`)
	starts  = regexp.MustCompile(`^You start at (.+?) at ` + clockPattern)
	travels = regexp.MustCompile(`^You travel to (.+?) in (\d{1,6}) minutes? and arrive at ` + clockPattern)
	waits   = regexp.MustCompile(`^You wait until ` + clockPattern)
	meets   = regexp.MustCompile(`^You meet (.+?) for (\d{1,6}) minutes? from ` + clockPattern + `\s+to ` + clockPattern)
)

// narration follows a plan's sentences. It keeps the times that they state, and mends none.
type narration struct {
	steps   []model.Step
	place   string
	now     model.Time
	started bool
	fault   error
}

// solutionOf leaves out a model's reasoning, and then what precedes the first "SOLUTION:", as the official evaluator does.
func solutionOf(reply string) (string, error) {
	parts := strings.Split(reply, "</think>")
	text := parts[len(parts)-1]
	if strings.Contains(text, "<think>") {
		return "", errors.New("the reply has a <think> that never closes, and so no plan")
	}
	if _, solution, marked := strings.Cut(text, "SOLUTION:"); marked {
		return solution, nil
	}
	return text, nil
}

func readItinerary(reply string) (*model.Plan, error) {
	text, err := solutionOf(reply)
	if err != nil {
		return nil, err
	}
	n := &narration{steps: []model.Step{}}
	openings := opening.FindAllStringIndex(text, -1)
	if openings == nil {
		return nil, errors.New("the text holds no plan")
	}
	for i, at := range openings {
		sentence := text[at[0]:]
		if i+1 < len(openings) {
			sentence = text[at[0]:openings[i+1][0]]
		}
		sentence, _, _ = strings.Cut(sentence, "\n")
		n.follow(sentence)
		if n.fault != nil {
			return nil, fmt.Errorf("%q: %w", strings.TrimSpace(sentence), n.fault)
		}
	}
	return &model.Plan{Steps: n.steps}, nil
}

func (n *narration) follow(sentence string) {
	if parts := starts.FindStringSubmatch(sentence); parts != nil {
		n.start(parts[1], parts[2])
	} else if parts := travels.FindStringSubmatch(sentence); parts != nil {
		n.travel(parts[1], minutesOf(parts[2]), parts[3])
	} else if parts := waits.FindStringSubmatch(sentence); parts != nil {
		n.now = n.clock(parts[1])
	} else if parts := meets.FindStringSubmatch(sentence); parts != nil {
		n.meet(parts[1], parts[3], parts[4])
	} else {
		n.fail(errors.New("it cannot be read"))
	}
	n.started = true
}

func (n *narration) start(place, time string) {
	if n.started {
		n.fail(errors.New("the plan starts twice"))
	}
	n.place = place
	n.now = n.clock(time)
}

func (n *narration) travel(to string, length model.Duration, arrival string) {
	end := n.clock(arrival)
	start := end.Add(-length)
	if start < 0 {
		n.fail(errors.New("the ride would begin before midnight"))
	}
	n.steps = append(n.steps, model.Step{From: n.place, To: to, Start: start, End: end})
	n.place = to
	n.now = end
}

func (n *narration) meet(friend, from, to string) {
	start := n.clock(from)
	n.now = start // the end is read from here
	end := n.clock(to)
	n.steps = append(n.steps, model.Step{Activity: friend, Start: start, End: end})
	n.now = end
}

// fail keeps the first fault.
func (n *narration) fail(fault error) {
	if n.fault == nil {
		n.fault = fault
	}
}

// clock reads a time. The small hours after an evening are on the next day.
func (n *narration) clock(text string) model.Time {
	const dawn = model.Time(6 * model.Hour)
	t, err := readClock(text)
	if err != nil {
		n.fail(err)
	}
	if n.now.Sub(t) > 12*model.Hour && t < dawn {
		return t.Add(24 * model.Hour)
	}
	return t
}

func minutesOf(digits string) (d model.Duration) {
	_ = d.UnmarshalJSON([]byte(digits)) // the pattern lets only a few digits through
	return d
}
