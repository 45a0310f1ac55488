package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
)

// Summary works the figures out. In a partial run, a task with no answer may just not have been reached.
func (t *Tally) Summary(partial bool) *Summary {
	summary := &Summary{partial: partial}
	scores := t.dealt()
	byKind := map[model.Kind][]score{}
	for i, task := range t.tasks {
		if !partial && t.scores[task].answers() == 0 {
			summary.unanswered = append(summary.unanswered, task)
		}
		if !partial || scores[i].answers() > 0 {
			byKind[task.Kind] = append(byKind[task.Kind], scores[i])
		}
	}
	for _, kind := range kinds {
		if c := t.kinds[kind]; len(byKind[kind]) > 0 {
			summary.sections = append(summary.sections, c.section(kind, byKind[kind]))
		} else if c.runs.count > 0 {
			summary.sections = append(summary.sections, c.runs.section(kind))
		}
	}
	if t.errors > 0 {
		summary.sections = append(summary.sections, &section{Title: "not graded, for bad input: " + text.Several(t.errors, "record")})
	}
	return summary
}

func (c *counts) section(kind model.Kind, scores []score) *section {
	all, unanswered := total(scores)
	s := &section{Title: fmt.Sprintf("%s, %s", kind, verdictWords(all, len(scores)))}
	isLone := all.answers() <= 1 && len(scores) == 1 // a lone grade says its rates itself
	if !isLone {
		s.passRates(scores)
	}
	s.adherence(&c.runs)
	if !isLone {
		s.failures(all, unanswered)
		s.gaps(c.gaps, c.gapsFromZero)
		s.episodes(&c.episodes)
	}
	s.asking(c.asking)
	return s
}

func verdictWords(all score, tasks int) string {
	verdicts := list("%d %s", []part{{label: "pass", count: all.passed}, {label: "fail", count: all.failed}, {label: "undecided", count: all.undecided}})
	words := fmt.Sprintf("%s to %s: %s", text.Several(all.answers(), "answer"), text.Several(tasks, "task"), verdicts)
	return strings.TrimSuffix(words, ": ")
}

func (s *section) passRates(all []score) {
	scores := slices.DeleteFunc(slices.Clone(all), score.isUndecided)
	if len(scores) == 0 {
		s.figure("pass rate", "none, as no answer is decided")
		return
	}
	rate := estimateRate(clustersOf(scores, score.passRate))
	s.figure("pass rate", "%s", rate.rateWords(text.Several(len(scores), "task")))
	s.Plots = append(s.Plots, plot{"Pass rate, with its 95% interval", slices.Concat([]bar{rate.bar("pass@1")}, s.passAtK(scores), s.twins(scores))})
}

// passAtK adds the figure, and gives its bars.
func (s *section) passAtK(scores []score) (bars []bar) {
	most := slices.MaxFunc(scores, func(a, b score) int { return a.decided() - b.decided() }).decided()
	// Each k is some times the last, so that the list stays short for any number of answers.
	var words []string
	for k, growth := 1, 2+most/64; k < most; {
		k = min(k*growth, most)
		rate := passAt(k, scores)
		value := percent(rate)
		if slices.ContainsFunc(scores, func(s score) bool { return s.passed == 0 && 0 < s.failed && s.failed < k }) {
			value += " or more"
		}
		words = append(words, fmt.Sprintf("%s at %d", value, k))
		bars = append(bars, bar{Label: fmt.Sprint("pass@", k), Share: rate, Value: percent(rate), Tone: neutral})
	}
	if words != nil {
		s.figure("pass@k", "%s", strings.Join(words, ", "))
	}
	return bars
}

// noAnswer is how a task fails that has none.
const noAnswer = "no answer"

// failures lists those of a score by layer.
func (s score) failures() (parts []part) {
	for i, layer := range layers {
		parts = append(parts, part{string(layer), s.failedAt[i], bad})
	}
	return parts
}

func (s *section) failures(all score, unanswered int) {
	parts := all.failures()
	if all.failed > 0 {
		s.figure("failures", "%s", list("%d at %s", parts))
	}
	s.absences(all.strays, unanswered)
	if unanswered > 0 {
		parts = append(parts, part{noAnswer, unanswered, bad})
	}
	s.plot("Failures by layer", parts)
}

// absences counts the answers without a task, and the tasks without an answer.
func (s *section) absences(strays, unanswered int) {
	if strays > 0 {
		s.figure("no task", "%s naming no known task, counted against the tasks with the fewest", text.Several(strays, "answer"))
	}
	if unanswered > 0 {
		s.figure(noAnswer, "%s, counted as failed", text.Several(unanswered, "task"))
	}
}

func (s *section) gaps(gaps []float64, fromZero int) {
	if len(gaps)+fromZero == 0 {
		return
	}
	tops := []float64{0, 0.01, 0.05, 0.1, 0.25}
	parts := []part{{"none", 0, good}}
	for _, top := range tops[1:] {
		parts = append(parts, part{"up to " + gapPercent(top), 0, neutral})
	}
	parts = append(parts, part{"more", 0, neutral})
	for _, gap := range gaps {
		bin, _ := slices.BinarySearch(tops, gap)
		parts[bin].count++
	}
	if fromZero > 0 { // these have no ratio, so they belong in no bin
		parts = append(parts, part{"optimum is 0", fromZero, open})
	}
	words := fmt.Sprintf("none in %d of %s", parts[0].count, text.Several(sum(parts), "feasible plan"))
	if rest := slices.Sorted(slices.Values(gaps))[parts[0].count:]; len(rest) > 0 {
		words += fmt.Sprintf("; in the rest, median %s and largest %s", gapPercent(median(rest)), gapPercent(rest[len(rest)-1]))
	}
	if fromZero > 0 {
		words += fmt.Sprintf("; %d off an optimum of 0", fromZero)
	}
	s.figure("gaps", "%s", words)
	s.plot("Gaps of the feasible plans", parts)
}

func (s *section) asking(a asking) {
	called := a.rightly + a.notAtAll
	if called+a.needlessly == 0 && a.open == 0 {
		return
	}
	if called > 0 {
		rightly := fmt.Sprintf("%d of %d that had to ask", a.rightly, called)
		if a.offSubject > 0 {
			rightly += fmt.Sprintf(", %d of them about the wrong things", a.offSubject)
		}
		s.figure("asked rightly", "%s", rightly)
		s.figure("did not ask", "%d of %d that had to", a.notAtAll, called)
	}
	if could := a.needlessly + a.noNeed; could > 0 {
		s.figure("asked needlessly", "%d of %d that could have planned", a.needlessly, could)
	}
	if a.open > 0 {
		s.figure("need to ask", "left open by a limit for %s", text.Several(a.open, "answer"))
	}
	s.plot("Asked", []part{
		{"rightly", a.rightly - a.offSubject, good}, {"wrong subject", a.offSubject, bad},
		{"needlessly", a.needlessly, bad}, {"not at all", a.notAtAll, bad}, {"had no need", a.noNeed, neutral},
	})
}

// Statuses sums up the results that were added, and the tasks that had none.
func (p *Page) Statuses(partial bool) *Summary {
	summary := &Summary{partial: partial}
	for _, kind := range kinds {
		if s := p.statusesOf(kind); s != nil {
			summary.sections = append(summary.sections, s)
		}
	}
	if s := p.badTasks(); s != nil {
		summary.sections = append(summary.sections, s)
	}
	return summary
}

// statusesOf is nil for a kind that has no results.
func (p *Page) statusesOf(kind model.Kind) *section {
	counts, warned := map[string]int{}, 0
	for _, r := range p.rows {
		if r.Kind != kind {
			continue
		}
		counts[r.Outcome]++
		if p.results[*r.Result].Warnings != nil {
			warned++
		}
	}
	if len(counts) == 0 {
		return nil
	}
	var parts []part
	for _, status := range []model.Status{model.Optimal, model.Feasible, model.Bounded, model.Infeasible, model.NeedsInformation, model.Unknown} {
		label, tone := outcomeOf(status)
		parts = append(parts, part{label, counts[label], tone})
	}
	s := &section{Title: fmt.Sprintf("%s, %s: %s", kind, text.Several(sum(parts), "task"), list("%d %s", parts))}
	if warned > 0 {
		s.figure("warnings", "on %s", text.Several(warned, "task"))
	}
	s.plot("Results by status", parts)
	return s
}

// badTasks gives the first few errors. It is nil if there are none.
func (p *Page) badTasks() *section {
	const shown = 5
	s, count := &section{}, 0
	for _, r := range p.rows {
		if r.Outcome != badInput {
			continue
		}
		count++
		if count <= shown {
			s.figure(cmp.Or(r.Task, "no id"), "%s", r.Why)
		}
	}
	if count == 0 {
		return nil
	}
	if count > shown {
		s.figure(fmt.Sprintf("%d more", count-shown), "in the table, under %q", badInput)
	}
	s.Title = fmt.Sprintf("not solved, for bad input: %d of %s", count, text.Several(len(p.rows), "task"))
	return s
}
