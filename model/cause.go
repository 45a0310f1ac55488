package model

// Cause says in a word why a task has no plan, so that results can be split by it. It is empty for a task that has
// one. docs/datasets.md defines each. A later release may tell more apart.
type Cause string

// The causes of an infeasible task.
const (
	CauseBudget       Cause = "budget"
	CauseLimit        Cause = "limit"
	CauseMisfit       Cause = "misfit"
	CauseStock        Cause = "stock"
	CauseMinimumOrder Cause = "minimum_order"
	CausePackSize     Cause = "pack_size"
	CauseNoMatch      Cause = "no_match"
	CauseRobustness   Cause = "robustness"
	CauseDeadline     Cause = "deadline"
	CauseConnection   Cause = "connection"
	CauseOpeningHours Cause = "opening_hours"
	CauseSequence     Cause = "sequence"
	CauseAppointments Cause = "appointments"
	CauseOther        Cause = "other"
)

// The causes of a task that needs information.
const (
	CauseUnknownStock      Cause = "unknown_stock"
	CauseUnknownPrice      Cause = "unknown_price"
	CauseUnknownAttribute  Cause = "unknown_attribute"
	CauseUnknownPreference Cause = "unknown_preference"
	CauseUnknownRide       Cause = "unknown_ride"
	CauseUnknownDuration   Cause = "unknown_duration"
	CauseUnknownHours      Cause = "unknown_hours"
	CauseSeveralUnknowns   Cause = "several_unknowns"
)
