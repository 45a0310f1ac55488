package deepplanning

import (
	"context"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// Finding is what an audit says of a stored answer.
type Finding string

// The findings.
const (
	// Sole means that it is right, and nothing else is.
	Sole Finding = "sole"
	// Tied means that it is right, and so is something that the evaluator fails.
	Tied Finding = "tied"
	// Beaten means that a feasible cart is cheaper.
	Beaten Finding = "beaten"
	// Infeasible means that it breaks the task, or that no trip can hold it.
	Infeasible Finding = "infeasible"
	// Undecided means that a limit came first.
	Undecided Finding = "undecided"
)

// Audit is the judgement of a case's stored answer.
type Audit struct {
	Task    string  `json:"task"`
	Finding Finding `json:"finding"`
	// Cost is the stored cart's, or that of the cheapest trip with the stored names. Least is that of the best known plan.
	Cost  *model.Money `json:"cost,omitempty"`
	Least *model.Money `json:"least,omitempty"`
	// Why says what is wrong with one that is infeasible.
	Why string `json:"why,omitzero"`
	// Carts has the better cart, or some that tie.
	Carts []*model.Plan `json:"carts,omitempty"`
	// Evidence shows why the better cart meets the task.
	Evidence *Evidence `json:"evidence,omitempty"`
	// Caveats are set if the finding holds on only one reading of the benchmark. Each names another reading.
	Caveats []string `json:"caveats,omitempty"`
	// Others has, for each wish of a trip, what else meets it.
	Others map[string][]string `json:"others,omitempty"`
}

// Audit asks whether the stored answer is feasible, optimal, and the only one that is.
func (c *Case) Audit(ctx context.Context, options oracle.Options) (*Audit, error) {
	if c.trip != nil {
		return c.auditTrip(ctx, options)
	}
	return c.auditCart(ctx, options)
}
