package solve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/domain"
	"github.com/planoracle/planoracle/oracle/internal/soft"
	"github.com/planoracle/planoracle/solver"
)

// tieList gathers the plans that are as good as a result's own.
type tieList struct {
	task     *model.Task
	assessor *soft.Assessor
	// optimum has the signed values of the result.
	optimum []int64
	most    int

	plans []*model.Plan
	seen  map[string]bool
	err   error
}

// ListOptima adds up to most optimal plans to a result that has a proved one.
func ListOptima(task *model.Task, result *model.Result, most int, meter *solver.Meter) error {
	assessor := soft.NewAssessor(task)
	l := &tieList{
		task:     task,
		assessor: assessor,
		optimum:  domain.Signed(assessor.Terms, domain.ValuesOf(result)),
		most:     most,
		plans:    []*model.Plan{result.Plan},
		seen:     map[string]bool{identity(task, result.Plan): true},
	}
	complete := assessor.Ties(l.optimum, meter, l.add)
	result.Optima = l.plans
	result.OptimaComplete = &complete
	return l.err
}

// add has the checker see a plan, and reports whether more are wanted. One past the most shows that the list is not whole.
func (l *tieList) add(plan *model.Plan) bool {
	numberLines(plan)
	key := identity(l.task, plan)
	if l.seen[key] {
		return true
	}
	plan.Total = new(l.assessor.Inspect(plan, domain.Unlimited()).Total)
	measured := l.assessor.Assess(plan, domain.Unlimited())
	if !measured.Holds() {
		l.err = domain.Internalf("a plan that was listed as a tie fails its checks")
		return false
	}
	switch order := slices.Compare(domain.Signed(l.assessor.Terms, measured.Values), l.optimum); {
	case order < 0:
		l.err = domain.Internalf("a plan that was listed as a tie beats the optimum")
		return false
	case order > 0:
		return true
	case len(l.plans) == l.most:
		return false
	}
	l.plans = append(l.plans, plan)
	l.seen[key] = true
	return true
}

// identity is the same for plans that differ only in their times. In a trip, rides and stops are ways to spend those.
func identity(task *model.Task, plan *model.Plan) string {
	var parts []string
	for i, step := range plan.Steps {
		isNight := step.Lodging != "" && (i == len(plan.Steps)-1 || plan.Steps[i+1].Day > step.Day)
		if !task.IsTrip() || step.Activity != "" || step.Service != "" || isNight {
			parts = append(parts, fmt.Sprintf("%#v", untimed(task, step)))
		}
	}
	for _, use := range plan.Coupons {
		parts = append(parts, fmt.Sprintf("%q %q %d", use.Coupon, model.Fold(use.Group), use.Count))
	}
	for _, use := range plan.Bundles {
		parts = append(parts, fmt.Sprintf("%q %d %#v", use.Bundle, use.Count, use.Items))
	}
	return fmt.Sprintf("%#v %s", plan.Items, strings.Join(parts, " "))
}

// untimed keeps only a service's departure, counted from the first midnight: one at a turn can be written on either day.
func untimed(task *model.Task, step model.Step) model.Step {
	step.ID = ""
	step.End = 0
	if task.IsTrip() { // an activity's place is a matter of the rides
		step.At = ""
	}
	if step.Service == "" {
		step.Start = 0
		return step
	}
	step.Start += task.Days.Midnight(int(step.Day.OrOne()))
	step.Day = 0
	return step
}
