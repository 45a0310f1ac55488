package text

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/planoracle/planoracle/model"
)

// ourVerdict words a grade, which may be nil, beside a benchmark's score. Where the two differ, the summary says why.
func ourVerdict(g *model.Grade, difference string) string {
	switch {
	case g == nil:
		return "our verdict is not given"
	case g.Feasible:
		return "feasible, cost " + describeGap(g.Optimality.Terms[0])
	case g.Failure == nil:
		return "undecided"
	case difference != "":
		return "fails at " + string(*g.Failure)
	}
	first := g.Checks[slices.IndexFunc(g.Checks, model.Check.Failed)]
	return fmt.Sprintf("fails at %s: %s (%s)", *g.Failure, first.Detail, first.ID)
}

// failures writes how many cases fail each check, the benchmark's and ours.
func (p *page) failures(unjudged int, official, ours map[string]int) {
	if unjudged > 0 {
		p.paragraph("  ", fmt.Sprintf("our verdict is not given on %d, which only the official figures count", unjudged))
	}
	p.table(slices.Concat(failureRows("fail officially at", official), failureRows("fail ours at", ours)), 2)
}

// failureRows put the most frequent check first.
func failureRows(title string, counts map[string]int) (rows [][]string) {
	checks := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(checks, func(a, b string) int { return counts[b] - counts[a] })
	for _, check := range checks {
		rows = append(rows, []string{title, check, strconv.Itoa(counts[check])})
		title = ""
	}
	return rows
}
