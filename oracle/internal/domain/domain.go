// Package domain runs the search of a task's domain, and has the checker see every plan that comes out of it.
package domain

import (
	"context"
	"errors"
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/shopping"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel"
)

// Inspector checks plans for one task.
type Inspector = func(*model.Plan, *solver.Meter) model.Inspection

// Domain is what each kind of task provides. Packages travel and shopping document each function.
type Domain struct {
	Admit     func(*model.Task) error
	Inspector func(*model.Task) Inspector
	// Ties yields the plans that have the values of Search's optimum, and reports whether it has come to the end.
	Ties func(task *model.Task, values []int64, meter *solver.Meter, yield func(*model.Plan) bool) bool
	// Weighs tells the soft conditions that the search counts as the term penalty by itself. It is given no others.
	Weighs func(*model.Task, model.Condition) bool
	// Breaches finds the lightest set of those that a plan breaks.
	Breaches func(*model.Task, *model.Plan, *solver.Meter) ([]model.Condition, bool)

	// solve is called only by Search, so that no plan leaves unchecked.
	solve func(task *model.Task, anyPlan bool, meter *solver.Meter) (*model.Plan, []model.Condition, solver.Outcome, error)
}

var domains = map[model.Kind]*Domain{
	model.Travel: {
		Admit:     travel.Admit,
		Inspector: travel.Inspector,
		Ties:      travel.Ties,
		Weighs:    travel.Weighs,
		Breaches:  travel.Breaches,
		solve:     travel.Solve,
	},
	model.Shopping: {
		Admit:     shopping.Admit,
		Inspector: shopping.Inspector,
		Ties:      shopping.Ties,
		Weighs:    shopping.Weighs,
		Breaches:  shopping.Breaches,
		solve:     shopping.Solve,
	},
}

// Of gives the domain of a valid task.
func Of(task *model.Task) *Domain { return domains[task.Kind] }

// Unlimited is the meter for checking our own plans: none leaves unchecked.
func Unlimited() *solver.Meter { return solver.NewMeter(context.Background(), solver.Limits{}) }

// ErrInternal marks a fault of planoracle itself.
var ErrInternal = errors.New("internal error, please report it with the task")

// Internalf wraps ErrInternal.
func Internalf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInternal, fmt.Sprintf(format, args...))
}

// Contain is deferred, and turns a panic into ErrInternal, so that one task cannot end a batch or a training run.
func Contain(err *error) {
	if cause := recover(); cause != nil {
		*err = Internalf("%v", cause)
	}
}
