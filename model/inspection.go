package model

import (
	"fmt"
	"slices"
	"strings"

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

// Record adds a check, which has passed if there is no fault.
func (in *Inspection) Record(id string, layer Layer, fault string) {
	in.Checks = append(in.Checks, Check{ID: id, Layer: layer, Passed: in.outcomes.Add(fault == ""), Detail: fault})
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
	var under, over, misstated string
	if least := t.Budget.Min; least != nil {
		if in.Total < *least {
			under = fmt.Sprintf("the total of %v is under the least of %v", in.Total, *least)
		}
		in.Record(string(OnBudgetMin), LayerGlobal, under)
	}
	if most := t.Budget.Max; most != nil {
		if in.Total > *most {
			over = fmt.Sprintf("the total of %v is over the budget of %v", in.Total, *most)
		}
		in.Record(string(OnBudgetMax), LayerGlobal, over)
	}
	switch {
	case stated == nil && t.Grading.RequireTotal:
		misstated = "the plan must state its total"
	case stated != nil && *stated != in.Total:
		misstated = fmt.Sprintf("the plan states a total of %v, but it comes to %v", *stated, in.Total)
	}
	in.Record("total", LayerGlobal, misstated)
}

// Faults gathers what one check finds wrong. The zero value has found nothing.
type Faults struct {
	first []string
	count int
}

// Addf notes a fault.
func (f *Faults) Addf(format string, args ...any) {
	const shown = 5
	if f.count++; f.count <= shown {
		f.first = append(f.first, fmt.Sprintf(format, args...))
	}
}

// String gives the first few faults, and counts the rest.
func (f *Faults) String() string {
	text := strings.Join(f.first, "; ")
	if more := f.count - len(f.first); more > 0 {
		text += fmt.Sprintf("; and %d more", more)
	}
	return text
}
