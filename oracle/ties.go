package oracle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
)

// tieList gathers the plans that are as good as a result's own.
type tieList struct {
	*assessor
	meter  *solver.Meter
	values []int64
	most   int
	plans  []*model.Plan
	seen   map[string]bool
	err    error
}

// listOptima adds up to most optimal plans to a result that has a proved one.
func listOptima(task *model.Task, result *model.Result, most int, meter *solver.Meter) error {
	l := &tieList{assessor: newAssessor(task), meter: meter, most: most, plans: []*model.Plan{result.Plan}}
	l.seen = map[string]bool{identity(task, result.Plan): true}
	for _, term := range result.Objective {
		l.values = append(l.values, int64(term.Value*term.Sense.Sign()))
	}
	complete := l.drop(nil, l.foreign)
	result.Optima, result.OptimaComplete = l.plans, &complete
	return l.err
}

// drop lists the ties that break some of the soft conditions which the domain does not weigh, and perhaps some undecided
// ones too. It reports whether it has come to the end.
func (l *tieList) drop(dropped, undecided []model.Condition) bool {
	values, k := slices.Clone(l.values), slices.IndexFunc(l.terms, isPenalty)
	if k >= 0 {
		if values[k] -= int64(l.weight(dropped)); values[k] < 0 || len(l.native) == 0 && values[k] > int64(l.weight(undecided)) {
			return true
		}
	}
	if len(undecided) > 0 {
		return l.meter.Spend(1) && l.drop(dropped, undecided[1:]) && l.drop(append(slices.Clip(dropped), undecided[0]), undecided[1:])
	}
	if k >= 0 && len(l.native) == 0 {
		values = slices.Delete(values, k, k+1)
	}
	return domains[l.task.Kind].ties(l.variant(dropped), values, l.meter, l.add)
}

// add has the checker see a plan, and reports whether more are wanted. One past the most shows that the list is not whole.
func (l *tieList) add(plan *model.Plan) bool {
	number(plan)
	key := identity(l.task, plan)
	if l.seen[key] {
		return true
	}
	a := l.assessOwn(plan)
	switch {
	case !a.Holds() || slices.Compare(signed(l.terms, a.Values), l.values) < 0:
		l.err = internalf("a plan that was listed as a tie is none")
	case !slices.Equal(signed(l.terms, a.Values), l.values): // its buffer counts a soft condition that it was free to break
		return true
	case len(l.plans) < l.most:
		l.plans, l.seen[key] = append(l.plans, plan), true
		return true
	}
	return false
}

// assessOwn gives one of our plans its total, and measures it as a grade would.
func (a *assessor) assessOwn(plan *model.Plan) assessment {
	plan.Total = new(a.hard(plan, unlimited()).Total)
	return a.assess(plan, unlimited())
}

// identity is the same for plans that differ only in their times. In a trip, rides and stops are ways to spend those.
func identity(task *model.Task, plan *model.Plan) string {
	var parts []string
	for i, s := range plan.Steps {
		isNight := s.Lodging != "" && (i == len(plan.Steps)-1 || plan.Steps[i+1].Day > s.Day)
		if !task.IsTrip() || s.Activity != "" || s.Service != "" || isNight {
			var departure model.Time
			if s.Service != "" { // one at a turn can be written on either day
				departure, s.Day = task.Days.Midnight(int(s.Day.OrOne()))+s.Start, 0
			}
			s.ID, s.Start, s.End = "", departure, 0
			parts = append(parts, fmt.Sprintf("%#v", s))
		}
	}
	for _, use := range plan.Coupons {
		parts = append(parts, fmt.Sprintf("%q %q %d", use.Coupon, model.Fold(use.Group), use.Count))
	}
	return fmt.Sprintf("%#v %#v %s", plan.Items, plan.Bundles, strings.Join(parts, " "))
}
