package day

import (
	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Measure is a quantity of a plan: a term of the objective, the budget, or one side of a rule choose.
// Less is always better, so what is to be large is counted negative. Package terms says what adds to each.
type Measure struct {
	// Limit is the most that the task allows, or Never.
	Limit int64
	// Monotone is set if no weight is negative, so that the sum can only grow along a plan.
	Monotone bool
	// LargestOfPath is the largest size of a path's weight.
	LargestOfPath int64

	definition terms.Definition
	// A weight of 1 stands for unit, a model.Number that divides them all. sign is -1 if the quantity is negated.
	unit, sign int64
	// offset is the model.Number that the sum starts from.
	offset int64
}

// IsBuffer reports whether the measure is the term buffer. That is no sum: it is settled by compiling the task anew.
func (m *Measure) IsBuffer() bool { return m.definition.Kind == terms.Buffer }

// ToNumber turns a value of the measure into a model.Number, which stays signed to be minimised.
func (m *Measure) ToNumber(value int64) int64 { return value*m.unit + m.offset }

// FromNumber undoes ToNumber, rounding down.
func (m *Measure) FromNumber(number int64) int64 { return solver.FloorDiv(number-m.offset, m.unit) }

// weight turns what an activity or a leg adds into the measure's units.
func (m *Measure) weight(number model.Number) int64 {
	if number == 0 {
		return 0 // saves a division
	}
	return int64(number) / m.unit * m.sign
}

// compileMeasures makes a measure of each term, then one of the budget, and then one of each side of each choose.
func (p *Problem) compileMeasures(objective []model.Term) error {
	task := p.Task
	p.AnyPlan = len(objective) == 0
	p.Terms = max(1, len(objective))
	p.allocateMeasures(p.Terms + 1 + 2*len(task.Choose))

	if p.AnyPlan {
		p.addMeasure(terms.Definition{}, model.Minimize, Never)
	}
	for k, term := range objective {
		definition, err := terms.Define(term.Name)
		if err != nil {
			return err
		}
		p.addMeasure(definition, term.Sense, Never)
		if definition.IsPenalty {
			p.PenaltyTerm = k
			p.weighTimings(&p.Measures[k])
		}
		if definition.Kind == terms.Finish {
			p.FinishTerm = k
			p.MaximizesFinish = term.Sense == model.Maximize
		}
	}
	if task.Budget.Max != nil {
		p.addMeasure(terms.Cost(), model.Minimize, task.Budget.Max.Number())
	}
	for _, rule := range task.Choose {
		if rule.Min > 0 {
			p.addMeasure(terms.Tagged(rule.Tag), model.Maximize, model.Number(-rule.Min))
		}
		if rule.Max != nil {
			p.addMeasure(terms.Tagged(rule.Tag), model.Minimize, model.Number(*rule.Max))
		}
	}
	return nil
}

// budgetMeasure is the budget's index, or None.
func (p *Problem) budgetMeasure() int {
	if p.Task.Budget.Max == nil {
		return None
	}
	return p.Terms
}

// allocateMeasures makes room for some measures, with all the activities' weights in one block.
func (p *Problem) allocateMeasures(most int) {
	p.Measures = make([]Measure, 0, most)
	free := make([]int64, most*len(p.Activities))
	for i := range p.Activities {
		p.Activities[i].Weights = free[:0:most]
		free = free[most:]
	}
}

// addMeasure takes a limit that is already signed by the sense.
func (p *Problem) addMeasure(definition terms.Definition, sense model.Sense, limit model.Number) {
	measure := Measure{
		Limit:      Never,
		Monotone:   sense != model.Maximize,
		definition: definition,
		unit:       p.unitOf(&definition),
		sign:       int64(sense.Sign()),
		offset:     int64(definition.OfEmptyPlan(p.Task)),
	}
	if limit != Never {
		measure.Limit = solver.FloorDiv(int64(limit), measure.unit)
	}
	for i := range p.Activities {
		weight := measure.weight(definition.OfActivity(p.Task, &p.Task.Activities[i]))
		p.Activities[i].Weights = append(p.Activities[i].Weights, weight)
		if weight < 0 {
			measure.Monotone = false
		}
	}
	p.Measures = append(p.Measures, measure)
}

// unitOf is the largest model.Number that divides every value. In such units a better plan is better by at least 1,
// and a bound can be rounded up, so both prune more.
func (p *Problem) unitOf(definition *terms.Definition) int64 {
	task := p.Task
	if definition.Kind == terms.Finish {
		return int64(model.Duration(1).Number())
	}
	if definition.Kind == terms.Buffer {
		return int64(model.Minute.Number())
	}
	var unit int64
	for i := range task.Activities {
		unit = solver.GCD(unit, int64(definition.OfActivity(task, &task.Activities[i])))
	}
	if definition.IsPenalty {
		for i := range p.Activities {
			for _, timing := range p.Activities[i].Timings {
				unit = solver.GCD(unit, int64(timing.penalty))
			}
		}
	}
	if definition.CountsLegs() {
		for i := range task.Legs {
			leg := &task.Legs[i]
			length, _ := leg.Minutes.Value.Under(task.Commitment)
			unit = solver.GCD(int64(definition.OfLeg(task, leg, length)), unit)
		}
	}
	return max(1, unit)
}

// SumsDominate reports whether the sums a are as good as b, whatever is added to both. Each limited sum must be so by
// itself. The terms are compared in order, as the objective does: adding the same to both keeps that order.
func (p *Problem) SumsDominate(a, b []int64) bool {
	for m := p.Terms; m < len(a); m++ {
		if a[m] > b[m] {
			return false
		}
	}
	for m := range p.Terms {
		if a[m] != b[m] {
			return a[m] < b[m]
		}
	}
	return true
}

// NoneAbove reports whether each entry of a is at most that of b.
func NoneAbove(a, b []int64) bool {
	for k := range a {
		if a[k] > b[k] {
			return false
		}
	}
	return true
}
