package text

import (
	"cmp"
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// Grade writes the verdict, the checks that did not pass, and the gaps. Line names an answer that has no id.
func Grade(grade *model.Grade, line int) []byte {
	var p page
	answer, verdict := fmt.Sprintf("line %d", line), string(grade.Verdict)
	if grade.Answer != nil {
		answer = *grade.Answer
	}
	if grade.Failure != nil {
		verdict += " at " + string(*grade.Failure)
	}
	if grade.Reward != nil {
		verdict += fmt.Sprintf(", reward %.3g", *grade.Reward)
	}
	p.linef("%s (%s): %s", cmp.Or(grade.Task, "no task"), answer, verdict)

	var rows [][]string
	for _, check := range grade.Checks {
		if check.Layer != model.LayerObjective && (check.Passed == nil || check.Failed()) {
			rows = append(rows, []string{string(check.Layer), check.ID, check.Detail})
		}
	}
	for _, gap := range grade.Optimality.Terms {
		rows = append(rows, []string{string(model.LayerObjective), string(gap.Name), describeGap(gap)})
	}
	p.table(rows, -1)
	p.broken(grade.Broken)
	if promise := grade.Promise; promise != nil && *promise != model.NoPromise && !grade.Feasible {
		p.linef("  it would hold under the commitment %q", *promise)
	}
	return p.Bytes()
}

func describeGap(gap model.Gap) string {
	words := value(gap.Name, gap.Value)
	switch {
	case gap.Reference == nil:
		return words + "; a limit came before the search found a plan"
	case gap.Bound == nil || *gap.Bound != *gap.Reference:
		words += "; the best known is " + value(gap.Name, *gap.Reference)
	case gap.Value == *gap.Reference:
		return words + ", the optimum"
	default:
		words += "; the optimum is " + value(gap.Name, *gap.Reference)
	}
	if gap.Bound != nil && *gap.Bound != *gap.Reference {
		words += ", and no plan beats " + value(gap.Name, *gap.Bound)
	}
	if gap.RelativeGap != nil && *gap.Gap > 0 {
		words += fmt.Sprintf(" (a gap of %.3g%%)", 100**gap.RelativeGap)
	}
	return words
}
