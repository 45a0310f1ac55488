package model

// Status is what solving a task proved.
type Status string

// The statuses of a result.
const (
	// Optimal means that no plan is better, in exact arithmetic.
	Optimal Status = "optimal"
	// Bounded is a plan with a proved bound on the first term left open.
	Bounded Status = "bounded"
	// Feasible is a plan for a task with no objective.
	Feasible Status = "feasible"
	// Infeasible means that there is no plan, even with every unknown at its best.
	Infeasible Status = "infeasible"
	// NeedsInformation means that every plan relies on an unknown.
	NeedsInformation Status = "needs_information"
	// Unknown means that a limit came before a plan or a proof.
	Unknown Status = "unknown"
)

// Result is the solution of a task.
type Result struct {
	Version   int         `json:"version"`
	Task      string      `json:"task"`
	Status    Status      `json:"status"`
	Objective []TermValue `json:"objective,omitempty"`
	Plan      *Plan       `json:"plan,omitempty"`
	// Charges add up to the plan's total.
	Charges []Charge `json:"charges,omitempty"`
	// Broken lists the soft conditions that the plan breaks.
	Broken []Broken `json:"broken,omitempty"`

	// Optima lists the plans that tie for the best, Plan first, where they were asked for.
	Optima []*Plan `json:"optima,omitempty"`
	// OptimaComplete is true if it is proved that there are no others, and nil where none were sought.
	OptimaComplete *bool `json:"optima_complete,omitempty"`

	// Conflict is a minimal set of conditions that clash. It is empty, but not nil, if the facts alone allow no plan.
	Conflict []ConditionID `json:"conflict,omitzero"`
	Repairs  []Repair      `json:"repairs,omitzero"`
	// Missing is a minimal set of unknowns that, at their best, allow a plan.
	Missing []UnknownID `json:"missing,omitzero"`
	// Questions put the conflict and then each repair, or each missing fact, to a person.
	Questions []string `json:"questions,omitzero"`
	// ExplanationComplete is false if a limit cut those short, and nil where none were sought.
	ExplanationComplete *bool `json:"explanation_complete,omitempty"`

	// Relaxed lists the changes that were made to the task before it was solved.
	Relaxed []Change `json:"relaxed,omitempty"`

	// Warnings are the likely slips in the task as it was written, before any of those changes.
	Warnings []Warning `json:"warnings,omitempty"`

	// Replans counts the replans that have led to this result. Diff is nil unless the last of them found a plan.
	Replans int   `json:"replans,omitzero"`
	Diff    *Diff `json:"diff,omitempty"`
}

// Broken is a soft condition that a plan breaks.
type Broken struct {
	Condition ConditionID `json:"condition"`
	Weight    Number      `json:"weight"`
}

// Repair is a set of changes that leads to a plan. Unless it is rough, none is needless, or goes further than it must.
type Repair struct {
	Changes []Change `json:"changes"`
	// Rough is set if a limit came before it was known whether less would do.
	Rough bool `json:"rough,omitzero"`
	// Question asks for them.
	Question string `json:"question"`
}

// TermValue is the value of one term for a result's plan.
type TermValue struct {
	Name  TermName `json:"name"`
	Sense Sense    `json:"sense"`
	Value Number   `json:"value"`
	// Bound equals Value for a proved term, and is nil for the terms after the first open one.
	Bound *Number `json:"bound"`
}
