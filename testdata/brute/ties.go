package brute

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
)

// Ties has the Outline of each optimal plan. It is not ok where circles of rides can gain, as it tries all of those.
func (t *Truth) Ties() (outlines []string, ok bool) {
	seen := map[string]bool{}
	t.everyOrder = true
	t.eachPlan(func(c Candidate, values []model.Number) {
		if !slices.Equal(values, t.Best) {
			return
		}
		if outline := Outline(t.Task, c.Plan()); !seen[outline] {
			seen[outline] = true
			outlines = append(outlines, outline)
		}
	})
	t.everyOrder = false
	return outlines, t.Task.Kind == model.Shopping || t.Task.IsTrip() || !loops(t.Task) && !slices.ContainsFunc(gaugesOf(t.Task), (*gauge).wantsRides)
}

// Outline is a plan without its times and, for a trip, without its rides and stops.
func Outline(task *model.Task, plan *model.Plan) string {
	var words []string
	for i, s := range plan.Steps {
		switch {
		case !task.IsTrip():
			words = append(words, fmt.Sprint(s.Activity, "/", s.Leg, "/", s.Mode, "/", s.To))
		case s.Service != "":
			words = append(words, fmt.Sprint(s.Service, s.Class, task.Days.Midnight(int(s.Day))+s.Start))
		case s.Activity != "" || s.Lodging != "" && (i+1 == len(plan.Steps) || plan.Steps[i+1].Day > s.Day):
			words = append(words, fmt.Sprint(s.Day, s.Activity, s.Lodging))
		}
	}
	var lines []string
	for _, item := range plan.Items {
		lines = append(lines, fmt.Sprint(item.Product, " ", item.Quantity))
	}
	for _, use := range plan.Bundles {
		lines = append(lines, fmt.Sprint(use.Bundle, " ", use.Count, use.Items))
	}
	for _, use := range plan.Coupons {
		lines = append(lines, fmt.Sprint(use.Coupon, " ", use.Count, model.Fold(use.Group)))
	}
	return strings.Join(append(words, slices.Sorted(slices.Values(lines))...), ", ")
}
