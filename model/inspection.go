package model

import (
	"slices"

	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/model/internal/slab"
)

// Inspection is what a domain's checker finds in a plan, before any comparison with the optimum.
type Inspection struct {
	Checks []Check
	// Values has an entry for each term of the task's Objective. They mean something only if the plan Holds.
	Values  []Number
	Charges []Charge
	Total   Money
	// Promise is empty for a cart.
	Promise Commitment

	outcomes slab.Slab[bool]
}

// Record adds a check that has only a sentence, and no Faults. It has passed if that is empty.
func (in *Inspection) Record(id string, layer Layer, detail string) {
	in.Checks = append(in.Checks, Check{ID: id, Layer: layer, Passed: in.outcomes.Add(detail == ""), Detail: detail})
}

// RecordFaults adds a check, which has passed if it has found no fault.
func (in *Inspection) RecordFaults(id string, layer Layer, faults Faults) {
	check := Check{ID: id, Layer: layer, Passed: in.outcomes.Add(faults.count == 0)}
	check.describe(&faults)
	in.Checks = append(in.Checks, check)
}

// LeaveOpen adds a check that a limit kept from being decided.
func (in *Inspection) LeaveOpen(id string, layer Layer) {
	in.Checks = append(in.Checks, Check{ID: id, Layer: layer, Detail: "a limit came before this could be decided"})
}

// Holds reports whether every check has passed.
func (in *Inspection) Holds() bool {
	return !slices.ContainsFunc(in.Checks, func(c Check) bool { return c.Passed == nil || !*c.Passed })
}

// Charge adds a line to the bill.
func (in *Inspection) Charge(c Charge) {
	in.Charges = append(in.Charges, c)
	in.Total += c.Amount
}

// RecordBudget adds the checks on the Total, which both domains end with.
func (in *Inspection) RecordBudget(t *Task, stated *Money) {
	var under, over, misstated Faults
	if least := t.Budget.Min; least != nil {
		if in.Total < *least {
			under.Add(Fault{Code: fault.UnderBudget, Money: fault.AtLeast(in.Total, *least)})
		}
		in.RecordFaults(string(OnBudgetMin), LayerGlobal, under)
	}
	if most := t.Budget.Max; most != nil {
		if in.Total > *most {
			over.Add(Fault{Code: fault.OverBudget, Money: fault.AtMost(in.Total, *most)})
		}
		in.RecordFaults(string(OnBudgetMax), LayerGlobal, over)
	}
	switch {
	case stated == nil && t.Grading.RequireTotal:
		misstated.Add(Fault{Code: fault.TotalMissing})
	case stated != nil && *stated != in.Total:
		misstated.Add(Fault{Code: fault.WrongTotal, Money: fault.Exactly(*stated, in.Total)})
	}
	in.RecordFaults("total", LayerGlobal, misstated)
}
