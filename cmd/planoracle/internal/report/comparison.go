package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// The rows by cause of the tasks that have no model.Cause.
const (
	// HasPlan is for a task that is known to have a plan.
	HasPlan model.Cause = "has_plan"
	// Undetermined is for one whose status or conflict is not known.
	Undetermined model.Cause = "undetermined"
	// unanswered is for one that neither run answers, and so is not solved.
	unanswered model.Cause = "unanswered"
)

// Side is one of two runs over the same tasks.
type Side struct {
	file   string
	tally  *Tally
	causes map[*model.Task]model.Cause
	// examples has each task's first answer with each verdict. It is nil unless there is a page to show them.
	examples map[example]Graded
	// firstStray says why the first answer without a task has none. No grades are written that would.
	firstStray string
}

type example struct {
	task    *model.Task
	verdict model.Verdict
}

// NewSide counts a file's answers in tally. The page may be nil.
func NewSide(file string, tally *Tally, page *Page) *Side {
	s := &Side{file: file, tally: tally, causes: map[*model.Task]model.Cause{}}
	if page != nil {
		s.examples = map[example]Graded{}
	}
	return s
}

// Add counts an answer, with the cause of its task if it has one.
func (s *Side) Add(g Graded, cause model.Cause) {
	s.tally.Add(g)
	if g.Task == nil {
		s.firstStray = cmp.Or(s.firstStray, fmt.Sprintf("line %d: %s", g.Line, g.Grade.Checks[0].Detail))
		return
	}
	s.causes[g.Task] = cause
	key := example{g.Task, g.Grade.Verdict}
	if _, hasOne := s.examples[key]; s.examples != nil && !hasOne {
		s.examples[key] = g
	}
}

// Comparison has the figures of two runs. Its JSON is that of the schema "comparison".
type Comparison struct {
	Version int `json:"version"`
	// Partial is set for a comparison that was interrupted.
	Partial bool       `json:"partial"`
	A       fileCounts `json:"a"`
	B       fileCounts `json:"b"`
	// PassRate and Twins are nil with nothing to count.
	PassRate     *contrast       `json:"pass_rate"`
	Twins        *contrast       `json:"twins"`
	PairsLeftOut int             `json:"pairs_left_out"`
	ByKind       []contrast      `json:"by_kind"`
	ByCause      []contrast      `json:"by_cause"`
	ByLayer      []contrast      `json:"by_layer"`
	Differing    []differingTask `json:"differing"`
	// Undecided are the ids of the tasks that are left out, as one run has only undecided answers to them.
	Undecided []string `json:"undecided"`

	a, b *Side
}

// fileCounts are over a whole file, also the answers to tasks that are left out.
type fileCounts struct {
	File       string   `json:"file"`
	Answers    verdicts `json:"answers"`
	Strays     int      `json:"strays"`
	Unanswered int      `json:"unanswered"`
	Errors     int      `json:"errors"`

	tasks int
}

// verdicts is a score, as JSON has it.
type verdicts struct {
	Pass      int                 `json:"pass"`
	Fail      int                 `json:"fail"`
	Undecided int                 `json:"undecided"`
	Failures  map[model.Layer]int `json:"failures"`
}

// contrast is one figure of both runs, over Count tasks or pairs. The difference is B less A.
type contrast struct {
	Name       string   `json:"name,omitzero"`
	Count      int      `json:"count"`
	A          estimate `json:"a"`
	B          estimate `json:"b"`
	Difference estimate `json:"difference"`
}

// differingTask is one whose pass rates differ.
type differingTask struct {
	Task  string      `json:"task"`
	Kind  model.Kind  `json:"kind"`
	Pair  string      `json:"pair,omitzero"`
	Cause model.Cause `json:"cause"`
	A     verdicts    `json:"a"`
	B     verdicts    `json:"b"`

	match match
}

// match is a task's score in both runs.
type match struct {
	a, b  score
	cause model.Cause
}

// Compare works the figures out. In a partial run, a task counts only if both sides have reached it.
func Compare(a, b *Side, partial bool) *Comparison {
	c := &Comparison{Version: model.Version, Partial: partial, a: a, b: b}
	ofA := a.tally.dealt()
	ofB := b.tally.dealt()
	c.A = a.counts(ofA, partial)
	c.B = b.counts(ofB, partial)
	var matches []match
	for i, task := range a.tally.tasks {
		m := match{ofA[i], ofB[i], c.causeOf(task)}
		switch {
		case partial && (m.a.answers() == 0 || m.b.answers() == 0):
		case m.a.isUndecided() || m.b.isUndecided():
			c.Undecided = append(c.Undecided, task.ID)
		default:
			matches = append(matches, m)
		}
	}
	if len(matches) == 0 {
		return c
	}
	c.PassRate = new(contrastOf("", matches, score.passRate))
	c.Twins, c.PairsLeftOut = twinsOf(matches)
	c.ByKind = split(matches, func(m match) string { return string(m.a.task.Kind) })
	c.ByCause = split(matches, func(m match) string { return string(m.cause) })
	c.ByLayer = byLayer(matches)
	c.Differing = differing(matches)
	return c
}

func (s *Side) counts(scores []score, partial bool) fileCounts {
	all, unanswered := total(scores)
	counts := fileCounts{File: s.file, Answers: all.verdicts(), Strays: all.strays, Unanswered: unanswered, Errors: s.tally.errors, tasks: len(scores)}
	if partial { // they may just not have been reached
		counts.tasks -= unanswered
		counts.Unanswered = 0
	}
	return counts
}

func (s score) verdicts() verdicts {
	v := verdicts{Pass: s.passed, Fail: s.failed, Undecided: s.undecided, Failures: map[model.Layer]int{}}
	for i, layer := range layers {
		if s.failedAt[i] > 0 {
			v.Failures[layer] = s.failedAt[i]
		}
	}
	return v
}

func (c *Comparison) causeOf(task *model.Task) model.Cause {
	return cmp.Or(c.a.causes[task], c.b.causes[task], unanswered)
}

func sidesOf(matches []match) (a, b []score) {
	for _, m := range matches {
		a = append(a, m.a)
		b = append(b, m.b)
	}
	return a, b
}

func contrastOf(name string, matches []match, measure func(score) float64) contrast {
	a, b := sidesOf(matches)
	return newContrast(name, clustersOf(a, measure), clustersOf(b, measure))
}

func newContrast(name string, a, b []cluster) contrast {
	all, _ := pooled(a)
	return contrast{Name: name, Count: int(all.size), A: estimateRate(a), B: estimateRate(b), Difference: estimateDifference(a, b)}
}

func twinsOf(matches []match) (twins *contrast, leftOut int) {
	a, b := sidesOf(matches)
	ofA, leftOut := bothRight(a)
	ofB, _ := bothRight(b)
	if len(ofA) == 0 {
		return nil, leftOut
	}
	return new(newContrast("", ofA, ofB)), leftOut
}

// split gives the pass rates of each group of tasks, the largest first.
func split(matches []match, groupOf func(match) string) (rows []contrast) {
	groups := map[string][]match{}
	for _, m := range matches {
		groups[groupOf(m)] = append(groups[groupOf(m)], m)
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		rows = append(rows, contrastOf(name, groups[name], score.passRate))
	}
	slices.SortStableFunc(rows, func(a, b contrast) int { return b.Count - a.Count })
	return rows
}

// byLayer gives the shares that fail at each layer, and for want of an answer. With the pass rate they add up to 1.
func byLayer(matches []match) (rows []contrast) {
	for i, layer := range layers {
		rows = append(rows, contrastOf(string(layer), matches, func(s score) float64 { return s.share(s.failedAt[i]) }))
	}
	return append(rows, contrastOf(string(unanswered), matches, func(s score) float64 {
		if s.answers() == 0 {
			return 1
		}
		return 0
	}))
}

func differing(matches []match) (tasks []differingTask) {
	for _, m := range matches {
		if task := m.a.task; m.a.passRate() != m.b.passRate() { // equal fractions give equal floats
			tasks = append(tasks, differingTask{task.ID, task.Kind, task.Pair, m.cause, m.a.verdicts(), m.b.verdicts(), m})
		}
	}
	return tasks
}

func (m match) isBetterInA() bool { return m.a.passRate() > m.b.passRate() }
