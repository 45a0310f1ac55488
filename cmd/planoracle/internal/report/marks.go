package report

import (
	"fmt"
	"strings"

	"github.com/planoracle/planoracle/cmd/planoracle/internal/text"
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// marks lays a grade's faults on the parts of its plan. The zero value has none.
type marks struct {
	// steps, lines and days are by their numbers, as faults give them.
	steps, lines, days map[int][]mark
	start, end, total  []mark
	// missing has, for each day, a line for each thing that the plan should hold.
	missing map[int][]line
	// due has, for a step, the hours of the day that it does not keep.
	due   map[int][]float64
	notes []string
}

// anyDay stands for the day of what may be on any.
const anyDay = 0

func newMarks(grade *model.Grade) *marks {
	m := &marks{steps: map[int][]mark{}, lines: map[int][]mark{}, days: map[int][]mark{}, missing: map[int][]line{}, due: map[int][]float64{}}
	for _, check := range grade.Checks {
		faults := check.Faults.All()
		for i := range faults {
			m.add(check.ID, &faults[i])
		}
		if check.FaultCount > len(faults) {
			m.notes = append(m.notes, fmt.Sprintf("only the first %d of the %d faults at %s are marked", len(faults), check.FaultCount, check.ID))
		}
	}
	return m
}

// add marks the steps and the lines that a fault names and, for some kinds, more. Its words go to the first of them.
func (m *marks) add(check string, f *model.Fault) {
	worded := mark{Tone: bad, Label: check, Words: f.String()}
	bare := mark{Tone: bad, Label: check}
	if what := whatIsMissing(f); what != "" { // the steps that it names are right, and only too few
		m.missing[f.Day] = append(m.missing[f.Day], line{Role: absent, What: what, Marks: []mark{worded}})
		m.days[f.Day] = append(m.days[f.Day], bare)
		return
	}
	markEach(m.steps, f.Steps, worded, bare)
	markEach(m.lines, f.Lines, worded, bare)

	switch f.Code {
	case fault.UnderBudget, fault.OverBudget, fault.TotalMissing, fault.WrongTotal:
		m.total = append(m.total, worded)
	case fault.OverLimit, fault.UnknownShare:
		if len(f.Steps)+len(f.Lines) == 0 { // it is of a ride that the plan leaves out, or of nothing
			m.total = append(m.total, worded)
		}
		if f.Code == fault.OverLimit {
			m.days[f.Day] = append(m.days[f.Day], bare)
		}
	case fault.NoDeparture:
		if next := f.Time.Min; next != nil && f.Steps != nil {
			m.due[f.Steps[0]] = append(m.due[f.Steps[0]], minutes(*next))
		}
	case fault.StartsEarly:
		m.start = append(m.start, bare)
	case fault.DailyTooMany, fault.DailyGapTooShort:
		m.days[f.Day] = append(m.days[f.Day], bare)
	case fault.SetsOutEarly, fault.ActivityEarly:
		m.due[f.Steps[0]] = append(m.due[f.Steps[0]], minutes(*f.Time.Min))
	case fault.ActivityLate, fault.BackLate, fault.ChecksInLate:
		m.due[f.Steps[0]] = append(m.due[f.Steps[0]], minutes(*f.Time.Max))
	case fault.EndsLate, fault.EndsElsewhere, fault.ArrivesLate:
		if f.Steps == nil { // the plan is empty
			bare = worded
		}
		m.end = append(m.end, bare)
	case fault.NoWay, fault.Transfer, fault.UnknownLegMinutes, fault.NoNominalLength, fault.ImpliedRideNotNominal:
		if f.Steps == nil { // it is on the way to end.at
			m.end = append(m.end, worded)
		}
	default:
	}
}

func markEach(marks map[int][]mark, numbers []int, first, others mark) {
	for i, number := range numbers {
		if i == 0 {
			marks[number] = append(marks[number], first)
		} else {
			marks[number] = append(marks[number], others)
		}
	}
}

// whatIsMissing names what a plan lacks. It is empty for a fault in something that the plan has.
func whatIsMissing(f *model.Fault) string {
	switch f.Code {
	case fault.UnderLimit:
		return strings.TrimSuffix(fmt.Sprintf("missing: %v for the limit %s, in %s", *f.Value.Min-f.Value.Found, f.Rule, f.Group), ", in ")
	case fault.NeedUnmet:
		if f.Value != nil {
			return fmt.Sprintf("missing: %v %s for the need %s", *f.Value.Min-f.Value.Found, f.Field, f.Need)
		}
		return fmt.Sprintf("missing: %d for the need %s", shortfall(f), f.Need)
	case fault.ActivityMissing:
		return "missing: " + f.Activity
	case fault.TooFewChosen:
		return fmt.Sprintf("missing: %d tagged %s", shortfall(f), f.Tag)
	case fault.DailyTooFew:
		return "missing: more tagged " + f.Tag
	case fault.WishUnmet:
		return fmt.Sprintf("missing: %d for the wish %s", shortfall(f), f.Rule)
	case fault.NightWithoutLodging:
		return fmt.Sprintf("missing: night %d", f.Day)
	case fault.WrongNights:
		if shortfall(f) > 0 {
			return fmt.Sprintf("missing: %s in %s", text.Several(int(shortfall(f)), "night"), f.City)
		}
	default:
	}
	return ""
}

func shortfall(f *model.Fault) int64 { return *f.Count.Min - f.Count.Found }
