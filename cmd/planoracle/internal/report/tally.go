// Package report sums a run up for people, as text and as one self-contained page.
package report

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Graded is an answer, and what became of it.
type Graded struct {
	Answer *model.Answer
	// Line names an answer that has no id.
	Line  int
	Grade *model.Grade
	// Task is nil for an answer that names no known task.
	Task *model.Task
	// Result is the task's. A Tally does without it for a feasible plan.
	Result *model.Result

	// Changed is the task as an episode's user left it, and what Result is for. Turns are only for a page.
	Changed *model.Task
	Turns   []Turn
}

func (g Graded) failsAt(layer model.Layer) bool {
	return g.Grade.Failure != nil && *g.Grade.Failure == layer
}

func (g Graded) unreadable() bool { return g.failsAt(model.LayerFormat) }

// Tally counts a run's grades.
type Tally struct {
	tasks  []*model.Task
	scores map[*model.Task]*score
	kinds  map[model.Kind]*counts
	// strays are the answers without a task, and errors those that got no grade.
	strays, errors int
}

// score counts the answers to one task.
type score struct {
	task                      *model.Task
	passed, failed, undecided int
	// failedAt splits the failed ones by layer.
	failedAt [len(layers)]int
	// strays are those of the failed ones that were dealt to the task.
	strays int
	// pairSize is how many of the run's tasks have this one's pair. It is 0 for a task without one.
	pairSize int
}

func (s score) decided() int { return s.passed + s.failed }
func (s score) answers() int { return s.decided() + s.undecided }

// isUndecided holds for a task that has answers, and no verdict. It is left out of the rates.
func (s score) isUndecided() bool { return s.undecided > 0 && s.decided() == 0 }

// share is that of some of the decided answers, and 0 for a task with none.
func (s score) share(count int) float64 { return float64(count) / float64(max(1, s.decided())) }
func (s score) passRate() float64       { return s.share(s.passed) }

func (s *score) fail(layer model.Layer) {
	s.failed++
	s.failedAt[slices.Index(layers[:], layer)]++
}

// total adds up the answers to several tasks, and counts the tasks that have none.
func total(scores []score) (all score, unanswered int) {
	for _, s := range scores {
		all.passed += s.passed
		all.failed += s.failed
		all.undecided += s.undecided
		all.strays += s.strays
		for layer, count := range s.failedAt {
			all.failedAt[layer] += count
		}
		if s.answers() == 0 {
			unanswered++
		}
	}
	return all, unanswered
}

// counts are over the answers to one kind of task.
type counts struct {
	// gaps are those of the feasible plans, as shares of the optimum. gapsFromZero have none, as their optimum is 0.
	gaps         []float64
	gapsFromZero int
	asking       asking
	runs         runs
	episodes     episodes
}

// asking sorts answers by whether their task called for a question, and whether they asked one.
type asking struct {
	rightly, notAtAll, needlessly, noNeed int
	// offSubject are those that asked rightly, but about the wrong things.
	offSubject int
	// open are those whose task a limit left unknown.
	open int
}

var (
	kinds  = []model.Kind{model.Travel, model.Shopping}
	layers = [...]model.Layer{model.LayerFormat, model.LayerDecision, model.LayerInformation, model.LayerLocal, model.LayerGlobal, model.LayerObjective}
)

// NewTally takes every task that could be answered, as one with no answer counts too.
func NewTally(tasks []*model.Task) *Tally {
	t := &Tally{tasks: tasks, scores: map[*model.Task]*score{}, kinds: map[model.Kind]*counts{}}
	sizes := pairSizes(tasks)
	for _, task := range tasks {
		t.scores[task] = &score{task: task, pairSize: sizes[pairOf(task)]}
	}
	for _, kind := range kinds {
		t.kinds[kind] = new(counts)
	}
	return t
}

// AddError counts a record that got no grade.
func (t *Tally) AddError() { t.errors++ }

// Add counts an answer.
func (t *Tally) Add(g Graded) {
	if g.Task == nil {
		t.strays++
		return
	}
	s, c := t.scores[g.Task], t.kinds[g.Task.Kind]
	switch g.Grade.Verdict {
	case model.Pass:
		s.passed++
	case model.Fail:
		s.fail(*g.Grade.Failure)
	case model.Undecided:
		s.undecided++
	}
	c.asking.add(g)
	if g.Grade.Episode != nil {
		c.episodes.add(g)
	}
	if gap, graded := gapOf(g.Grade); graded && gap == nil {
		c.gapsFromZero++
	} else if graded {
		c.gaps = append(c.gaps, *gap)
	}
}

func (a *asking) add(g Graded) {
	asked := g.Answer.Clarification != nil && !g.unreadable()
	switch hasPlan := g.Grade.Feasible || g.Result.Plan != nil; {
	case hasPlan && asked:
		a.needlessly++
	case hasPlan:
		a.noNeed++
	case g.Result.Status == model.Unknown:
		a.open++
	case !asked:
		a.notAtAll++
	default:
		a.rightly++
		if g.Grade.Verdict == model.Fail {
			a.offSubject++
		}
	}
}

// gapOf is a decided plan's relative gap, on the first term where it differs from the best known plan.
func gapOf(grade *model.Grade) (gap *float64, graded bool) {
	if grade.Verdict == model.Undecided || len(grade.Optimality.Terms) == 0 {
		return nil, false
	}
	for _, term := range grade.Optimality.Terms {
		if term.Reference == nil || term.Value != *term.Reference {
			return term.RelativeGap, term.Reference != nil
		}
	}
	return new(0.0), true
}

// dealt gives each task's score once the strays are dealt out as failures, each to a task with the fewest answers.
// Where every task was answered equally often, that puts each back where it came from.
func (t *Tally) dealt() (scores []score) {
	for _, task := range t.tasks {
		scores = append(scores, *t.scores[task])
	}
	if len(scores) == 0 {
		return nil
	}
	left := t.strays
	for fewest := 0; left > 0; fewest++ {
		for i := range scores {
			if left > 0 && scores[i].answers() == fewest {
				scores[i].fail(model.LayerFormat)
				scores[i].strays++
				left--
			}
		}
	}
	return scores
}
