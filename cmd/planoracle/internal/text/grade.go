package text

import (
	"cmp"
	"fmt"

	"github.com/planoracle/planoracle/model"
)

// Grade writes the verdict, the checks that did not pass, and the gaps. Line names an answer that has no id.
func Grade(grade *model.Grade, line int) []byte {
	var p page
	task, answer := Names(grade, line)
	verdict := Verdict(grade)
	if grade.Reward != nil {
		verdict += fmt.Sprintf(", reward %.3g", *grade.Reward)
	}
	p.linef("%s (%s): %s", task, answer, verdict)

	p.table(Findings(grade), -1)
	p.notes(Remarks(grade))
	return p.Bytes()
}

// Names gives those of a grade's task and answer.
func Names(grade *model.Grade, line int) (task, answer string) {
	answer = fmt.Sprint("line ", line)
	if grade.Answer != nil {
		answer = *grade.Answer
	}
	return cmp.Or(grade.Task, "no task"), answer
}

// Verdict gives the verdict, and the layer of a failure.
func Verdict(grade *model.Grade) string {
	if grade.Failure != nil {
		return fmt.Sprintf("%s at %s", grade.Verdict, *grade.Failure)
	}
	return string(grade.Verdict)
}

// Findings lists the checks that did not pass and then the gaps, each as its layer, its name and its words.
func Findings(grade *model.Grade) (rows [][]string) {
	for _, check := range grade.Checks {
		if check.Layer != model.LayerObjective && (check.Passed == nil || check.Failed()) {
			rows = append(rows, []string{string(check.Layer), check.ID, check.Detail})
		}
	}
	for _, gap := range grade.Optimality.Terms {
		rows = append(rows, []string{string(model.LayerObjective), string(gap.Name), describeGap(gap)})
	}
	if grade.Episode != nil {
		rows = append(rows, episodeFindings(grade.Episode)...)
	}
	return rows
}

// Remarks are what there is to say of a plan beside its checks.
func Remarks(grade *model.Grade) []string {
	notes := Broken(grade.Broken)
	if promise := grade.Promise; promise != nil && *promise != model.NoPromise && !grade.Feasible {
		notes = append(notes, fmt.Sprintf("it would hold under the commitment %q", *promise))
	}
	return notes
}

func describeGap(gap model.Gap) string {
	words := gap.Name.Show(gap.Value)
	switch {
	case gap.Reference == nil:
		return words + "; a limit came before the search found a plan"
	case gap.Bound == nil || *gap.Bound != *gap.Reference:
		words += "; the best known is " + gap.Name.Show(*gap.Reference)
	case gap.Value == *gap.Reference:
		return words + ", the optimum"
	default:
		words += "; the optimum is " + gap.Name.Show(*gap.Reference)
	}
	if gap.Bound != nil && *gap.Bound != *gap.Reference {
		words += ", and no plan beats " + gap.Name.Show(*gap.Bound)
	}
	if gap.RelativeGap != nil && *gap.Gap > 0 {
		words += fmt.Sprintf(" (a gap of %.3g%%)", 100**gap.RelativeGap)
	}
	return words
}
