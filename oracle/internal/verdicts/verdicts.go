// Package verdicts words and counts our grades, for the packages that set them beside a benchmark's own.
package verdicts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// Point is 1 if it is earned, and otherwise 0.
func Point(earned bool) float64 {
	if earned {
		return 1
	}
	return 0
}

// Faults names the failed checks of the first layer that has any.
func Faults(grade *model.Grade) string {
	var faults []string
	for _, check := range grade.Checks {
		if check.Failed() && check.Layer == *grade.Failure {
			faults = append(faults, fmt.Sprintf("%s (%s)", check.Detail, check.ID))
		}
	}
	return strings.Join(faults, "; ")
}

// PassesWrongly says why we fail an answer that the benchmark passes.
func PassesWrongly(grade *model.Grade) string {
	return "passes officially, but is wrong: " + Faults(grade)
}

// RelativeGap is that of the first term, and 0 where there is none.
func RelativeGap(grade *model.Grade) float64 {
	if terms := grade.Optimality.Terms; len(terms) > 0 && terms[0].RelativeGap != nil {
		return *terms[0].RelativeGap
	}
	return 0
}

// FailedKinds lists the kinds of check that a grade fails. That of the objective counts only for a feasible plan, and only if
// the benchmark asks for the best.
func FailedKinds(grade *model.Grade, asksForBest bool) (kinds []string) {
	for _, check := range grade.Checks {
		counts := check.Layer != model.LayerObjective || grade.Feasible && asksForBest
		if check.Failed() && counts {
			kinds = append(kinds, kindOfCheck(check))
		}
	}
	return kinds
}

// CountOnce adds 1 for each name, however often it is listed.
func CountOnce(counts map[string]int, names []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		counts[name]++
	}
}

// kindOfCheck is a failed check's id, with a * for any name of the case's own.
func kindOfCheck(check model.Check) string {
	faults := check.Faults.All()
	if len(faults) == 0 {
		return kindOfStoredCheck(check.ID)
	}
	switch first := faults[0]; first.Code {
	case fault.ActivityMissing, fault.ActivityRepeated:
		return string(model.OnActivity)
	case fault.WrongLength:
		return string(model.OnMinutes)
	case fault.OutsideWindows, fault.Closed, fault.AcrossDays:
		return "activities.*.windows"
	case fault.NeedUnmet:
		return string(model.OnNeed)
	case fault.ProfileMisfit:
		return "needs.*.where." + first.Field
	case fault.WishBroken, fault.WishUnmet:
		return string(model.OnWish)
	case fault.WrongNights:
		return string(model.OnNights)
	default:
		return check.ID
	}
}

// storedKinds are those whose ids hold a name. The longer ones come first.
var storedKinds = []string{
	"activities.*.minutes", "activities.*.windows", "activities.*",
	"needs.*.where.profile.gender", "needs.*.where.profile.size", "needs.*",
	"wishes.*", "cities.*.nights",
}

// kindOfStoredCheck is for a score that version 1 wrote, whose checks have no faults.
func kindOfStoredCheck(id string) string {
	for _, kind := range storedKinds {
		head, tail, _ := strings.Cut(kind, "*")
		if strings.HasPrefix(id, head) && strings.HasSuffix(id, tail) {
			return kind
		}
	}
	return id
}
