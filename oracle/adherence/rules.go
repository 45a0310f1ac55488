package adherence

import (
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Rules say what is tolerated, and what a run needs to pass. The zero value allows nothing; begin with DefaultRules.
type Rules struct {
	// Allowance is how far an action's start and end may be from its step's.
	Allowance model.Duration `json:"allowance"`
	// Substitutes lists, for a planned name, those that may take its place.
	Substitutes map[string][]string `json:"substitutes,omitzero"`
	// Freeze is how many steps a replan must keep, after those carried out.
	Freeze     int `json:"freeze"`
	MaxReplans int `json:"max_replans"`
	// MinCoverage and MaxUnauthorised are shares, from 0 to 1.
	MinCoverage     model.Number `json:"min_coverage"`
	MaxUnauthorised model.Number `json:"max_unauthorised"`
}

// DefaultRules allow five minutes and three replans, and ask for a coverage of 0.9 and at most 2% unauthorised actions.
func DefaultRules() Rules {
	return Rules{Allowance: 5 * model.Minute, MaxReplans: 3, MinCoverage: model.One * 9 / 10, MaxUnauthorised: model.One / 50}
}

// Validate refuses a rule that is out of range, with a *model.Error.
func (r *Rules) Validate() error {
	switch {
	case r.Allowance < 0 || r.Freeze < 0 || r.MaxReplans < 0:
		return &model.Error{Cause: "the allowance, the steps to freeze and the most replans cannot be negative"}
	case min(r.MinCoverage, r.MaxUnauthorised) < 0 || max(r.MinCoverage, r.MaxUnauthorised) > model.One:
		return &model.Error{Cause: "the least coverage and the most unauthorised actions are shares from 0 to 1, such as 0.02 for 2%"}
	}
	return nil
}

// tolerates reports whether the action fits the step once listed substitutes take the place of its names.
func (r *Rules) tolerates(step, action *model.Line) bool {
	if len(r.Substitutes) == 0 {
		return false
	}
	allowed := *step
	actual := namesOf(action)
	for i, name := range namesOf(&allowed) {
		substitute := *actual[i]
		if *name != "" && substitute != "" && slices.Contains(r.Substitutes[*name], substitute) {
			*name = substitute
		}
	}
	return allowed.Fits(action)
}

// namesOf points to each field of a line that can have a substitute.
func namesOf(l *model.Line) [9]*string {
	return [...]*string{&l.Activity, &l.Service, &l.Class, &l.Lodging, &l.Leg, &l.Mode, &l.Product, &l.Bundle, &l.Coupon}
}
