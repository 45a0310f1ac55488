package report

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/episode"
)

// Turn is what an agent sent, and what it got back.
type Turn struct {
	Calls   json.RawMessage
	Replies []episode.Reply
}

// episodes counts those of one kind of task.
type episodes struct {
	count int
	// sums has the total of each count.
	sums                  model.Episode
	outOfCalls, abandoned int
	information, planning gapCounts
}

// gapCounts sorts the episodes by one of their two gaps.
type gapCounts struct {
	none, some int
	// shares are those of the optimum that the gaps come to, where it is not 0.
	shares []float64
	// planless had no plan to measure, and open ones no proof.
	planless, open int
}

func (c *episodes) add(g Graded) {
	e := g.Grade.Episode
	c.count++
	c.sums.Calls += e.Calls
	c.sums.Turns += e.Turns
	c.sums.Parallel += e.Parallel
	c.sums.BadCalls += e.BadCalls
	c.sums.Questions += e.Questions
	c.sums.NeedlessQuestions += e.NeedlessQuestions
	if e.Ending == model.OutOfCalls {
		c.outOfCalls++
	}
	if e.Ending == model.Abandoned {
		c.abandoned++
	}
	showedNoPlan := e.ShownStatus == model.Infeasible || e.ShownStatus == model.NeedsInformation
	size := sizeOfOptimum(g, e.Term)
	c.information.add(e.InformationGap, size, showedNoPlan)
	c.planning.add(e.PlanningGap, size, showedNoPlan || !g.Grade.Feasible)
}

// sizeOfOptimum is what a relative gap in a term is a share of.
func sizeOfOptimum(g Graded, name model.TermName) (size model.Number) {
	for _, term := range g.Result.Objective {
		if term.Name == name {
			size = term.Value
		}
	}
	if name == model.TermFinish {
		size -= g.Changed.Start.Time.Number()
	}
	return max(size, -size)
}

func (c *gapCounts) add(gap *model.Number, size model.Number, isPlanless bool) {
	switch {
	case gap == nil && isPlanless:
		c.planless++
	case gap == nil:
		c.open++
	case *gap == 0:
		c.none++
	case size == 0:
		c.some++
	default:
		c.some++
		c.shares = append(c.shares, float64(*gap)/float64(size))
	}
}

func (s *section) episodes(c *episodes) {
	if c.count == 0 {
		return
	}
	mean := func(sum int) float64 { return float64(sum) / float64(c.count) }
	s.figure("calls", "%.1f in %.1f turns, on average; %d of %d in parallel, %d bad", mean(c.sums.Calls), mean(c.sums.Turns), c.sums.Parallel, c.sums.Calls, c.sums.BadCalls)
	if unfinished := list("%d %s", []part{{label: "out of calls", count: c.outOfCalls}, {label: "abandoned", count: c.abandoned}}); unfinished != "" {
		s.figure("not submitted", "%s", unfinished)
	}
	if c.sums.Questions > 0 {
		s.figure("questions", "%d to the user, of which %d needless", c.sums.Questions, c.sums.NeedlessQuestions)
	}
	s.episodeGaps("information gap", "Information gaps: from searching", c.information, "shown no plan")
	s.episodeGaps("planning gap", "Planning gaps: from choosing", c.planning, "with no plan to compare")
}

func (s *section) episodeGaps(name, title string, c gapCounts, planless string) {
	some := "with one"
	if len(c.shares) > 0 {
		some += fmt.Sprintf(" (median %s)", gapPercent(median(slices.Sorted(slices.Values(c.shares)))))
	}
	parts := []part{{"with none", c.none, good}, {some, c.some, neutral}, {planless, c.planless, bad}, {"left open", c.open, open}}
	s.figure(name, "%s", list("%d %s", parts))
	s.plot(title, parts)
}

// callRows have each turn's number and calls, and a row for each of its replies.
func callRows(turns []Turn) (rows [][]string) {
	const mostRows = 400
	for k, turn := range turns {
		if len(rows) >= mostRows {
			return append(rows, []string{"and", text.Several(len(turns)-k, "more turn"), ""})
		}
		rows = append(rows, []string{fmt.Sprint("turn ", k+1), shortened(string(turn.Calls)), ""})
		for _, reply := range turn.Replies[:min(len(turn.Replies), mostRows)] {
			if reply.Error != "" {
				rows = append(rows, []string{"error", shortened(reply.Error), string(bad)})
			} else {
				rows = append(rows, []string{"result", shortened(string(reply.Result)), "note"})
			}
		}
	}
	return rows
}

// shortened keeps a page of many episodes small.
func shortened(words string) string {
	const longest = 400
	if short := fmt.Sprintf("%.*s", longest, words); len(short) < len(words) {
		return short + "…"
	}
	return words
}
