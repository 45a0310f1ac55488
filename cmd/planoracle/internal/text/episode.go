package text

import (
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// episodeFindings are rows as those of Findings.
func episodeFindings(e *model.Episode) [][]string {
	calls := fmt.Sprintf("%d in %s", e.Calls, Several(e.Turns, "turn"))
	if e.Parallel > 0 {
		calls += fmt.Sprintf(", %d in parallel", e.Parallel)
	}
	if e.BadCalls > 0 {
		calls += fmt.Sprintf(", %d bad", e.BadCalls)
	}
	rows := [][]string{{"episode", "calls", calls}}
	if e.Questions > 0 {
		rows = append(rows, []string{"episode", "questions", fmt.Sprintf("%d, of which %d needless", e.Questions, e.NeedlessQuestions)})
	}
	information := "left open by a limit"
	if e.ShownStatus == model.Infeasible || e.ShownStatus == model.NeedsInformation {
		information = "what was shown allows no plan"
	}
	if e.InformationGap != nil {
		information = gapWords(e.Term, *e.InformationGap)
	}
	rows = append(rows, []string{"episode", "information gap", information})
	if e.PlanningGap != nil {
		rows = append(rows, []string{"episode", "planning gap", gapWords(e.Term, *e.PlanningGap)})
	}
	return rows
}

func gapWords(term model.TermName, gap model.Number) string {
	switch {
	case gap == 0:
		return "none"
	case term == model.TermFinish: // which Show would write as a time of day
		return fmt.Sprintf("%v minutes in finish", gap)
	}
	return fmt.Sprintf("%s in %s", term.Show(gap), term)
}

// Several counts a noun whose plural ends in s.
func Several(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
