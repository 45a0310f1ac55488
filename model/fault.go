package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model/fault"
	"github.com/planoracle/planoracle/model/internal/read"
)

// Fault is one thing that a check finds wrong. Its Code says which of the other fields it has.
type Fault struct {
	Code fault.Code `json:"code"`

	// Steps and Lines are numbered from 1. A cart's lines are its items, then its bundles, then its coupons.
	Steps []int `json:"steps,omitzero"`
	Lines []int `json:"lines,omitzero"`
	// Day is the day of a trip, on whose clock Time is. A night has the number of the day that it follows.
	Day int `json:"day,omitzero"`

	// Rule is the id of an entry of choose, daily, wishes, exclusive or limits.
	Rule     string `json:"rule,omitzero"`
	Tag      string `json:"tag,omitzero"`
	Activity string `json:"activity,omitzero"`
	Service  string `json:"service,omitzero"`
	Class    string `json:"class,omitzero"`
	Lodging  string `json:"lodging,omitzero"`
	City     string `json:"city,omitzero"`
	Leg      string `json:"leg,omitzero"`
	Mode     string `json:"mode,omitzero"`
	At       string `json:"at,omitzero"`
	From     string `json:"from,omitzero"`
	To       string `json:"to,omitzero"`

	Need    string `json:"need,omitzero"`
	Product string `json:"product,omitzero"`
	Field   string `json:"field,omitzero"`
	Bundle  string `json:"bundle,omitzero"`
	Coupon  string `json:"coupon,omitzero"`
	Scope   Scope  `json:"scope,omitzero"`
	Group   string `json:"group,omitzero"`

	Term TermName `json:"term,omitzero"`
	// Name is one that a clarification gives.
	Name string `json:"name,omitzero"`
	// Others are the further ids of a fault that is about several of one kind, such as the activity to come after.
	Others []string `json:"others,omitzero"`

	Time    *fault.Measure[Time]     `json:"time,omitzero"`
	Minutes *fault.Measure[Duration] `json:"minutes,omitzero"`
	Money   *fault.Measure[Money]    `json:"money,omitzero"`
	Count   *fault.Measure[int64]    `json:"count,omitzero"`
	// Value is that of the Term, of a limit, or of a need's measure.
	Value *fault.Measure[Number] `json:"value,omitzero"`
	// Windows and Days are those that would have done.
	Windows []Window `json:"windows,omitzero"`
	Days    []Day    `json:"days,omitzero"`

	// Text is the sentence of a fault whose fields do not say it all, such as why an answer cannot be read.
	Text string `json:"text,omitzero"`
}

// UnmarshalJSON reads a fault as a grade has it.
func (f *Fault) UnmarshalJSON(raw []byte) error {
	type fields Fault
	return read.Fault(raw, (*fields)(f))
}

// FaultList has the first faults of a check. A Check holds it by a pointer, so that Check stays a comparable type.
type FaultList []Fault

// All gives the faults. A nil list has none.
func (l *FaultList) All() []Fault {
	if l == nil {
		return nil
	}
	return *l
}

// These keep a grade small, however long and wrong the plan is.
const (
	// maxListed bounds the faults of a check, and the steps and the lines of a fault.
	maxListed = 100
	// maxWorded bounds the faults in a check's sentence.
	maxWorded = 5
)

// Faults gathers what one check finds wrong. The zero value has found nothing.
type Faults struct {
	first []Fault
	count int
}

// Add notes a fault. After the first 100 it only counts them.
func (f *Faults) Add(found Fault) {
	f.count++
	if f.count > maxListed {
		return
	}
	found.Steps = shortened(found.Steps)
	found.Lines = shortened(found.Lines)
	f.first = append(f.first, found)
}

func shortened(numbers []int) []int {
	if len(numbers) <= maxListed {
		return numbers
	}
	return slices.Clone(numbers[:maxListed])
}

// Addf notes a fault that is only a sentence. Its code is "other".
func (f *Faults) Addf(format string, args ...any) {
	f.Add(Fault{Code: fault.Other, Text: fmt.Sprintf(format, args...)})
}

// Len is how many faults were noted.
func (f *Faults) Len() int { return f.count }

// String gives the first few faults, and counts the rest.
func (f *Faults) String() string {
	if f.count == 1 {
		return f.first[0].String()
	}
	sentences := make([]string, min(len(f.first), maxWorded))
	for i := range sentences {
		sentences[i] = f.first[i].String()
	}
	text := strings.Join(sentences, "; ")
	if more := f.count - len(sentences); more > 0 {
		text += fmt.Sprintf("; and %d more", more)
	}
	return text
}

// NewCheck makes a check that has found some faults or, with none, has passed.
func NewCheck(id string, layer Layer, found ...Fault) Check {
	check := Check{ID: id, Layer: layer, Passed: new(len(found) == 0)}
	var faults Faults
	for i := range found {
		faults.Add(found[i])
	}
	check.describe(&faults)
	return check
}

// describe gives a check its faults, and the sentence that is made from them.
func (c *Check) describe(faults *Faults) {
	if faults.count == 0 {
		return
	}
	c.Detail = faults.String()
	c.Faults = new(FaultList(faults.first))
	c.FaultCount = faults.count
}
