package day

import (
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/paths"
	"github.com/planoracle/planoracle/travel/internal/terms"
)

// Measure is a quantity of a plan: a term of the objective, the budget, one side of a rule choose or of a model.Limit, or
// what links to a tag need. Less is always better, so what is to be large is counted negative.
type Measure struct {
	// Limit is the most that the task allows, or Never.
	Limit int64
	// Monotone is set if no weight is negative, so that the sum can only grow along a plan.
	Monotone bool
	// LargestOfPath is the largest size of a path's weight.
	LargestOfPath int64
	// Distinct is nil for a sum.
	Distinct *Distinct

	// What adds to it is in side, if that is not nil, and otherwise in definition.
	definition terms.Definition
	side       *side
	// A weight of 1 stands for unit, a model.Number that divides them all. sign is -1 if the quantity is negated.
	unit, sign int64
	// offset is the model.Number that the sum starts from.
	offset int64
}

// IsBuffer reports whether the measure is the term buffer. That is no sum: it is settled by compiling the task anew.
func (m *Measure) IsBuffer() bool { return m.definition.Kind == terms.Buffer }

func (m *Measure) countsLegs() bool {
	return m.definition.CountsLegs() || m.side != nil && m.side.isOfRides()
}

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

// compileMeasures makes a measure of each term, then one of the budget, and then those of the other limits.
func (p *Problem) compileMeasures(options *Options) error {
	task := p.Task
	p.AnyPlan = len(options.Objective) == 0
	p.Terms = max(1, len(options.Objective))
	p.allocateMeasures(p.Terms + 1 + 2*len(task.Choose) + len(p.shares.conditions) + len(p.linkedTags))

	if p.AnyPlan {
		p.addDefined(terms.Definition{}, model.Minimize, Never)
	}
	for k, term := range options.Objective {
		if err := p.addTerm(k, term); err != nil {
			return err
		}
	}
	if task.Budget.Max != nil {
		p.addDefined(terms.Cost(), model.Minimize, task.Budget.Max.Number())
	}
	for _, rule := range task.Choose {
		if rule.Min > 0 {
			p.addDefined(terms.Tagged(rule.Tag), model.Maximize, model.Number(-rule.Min))
		}
		if rule.Max != nil {
			p.addDefined(terms.Tagged(rule.Tag), model.Minimize, model.Number(*rule.Max))
		}
	}
	for _, s := range p.shares.conditions {
		p.addSide(s, s.bound*s.stated.Sense.Sign())
	}
	for _, tag := range p.linkedTags {
		if options.From == nil || !slices.Contains(options.From.Tags, tag) {
			p.addTagMeasure(tag)
		}
	}

	p.layOutSets()
	if (p.pathWidth-len(p.Measures))*len(task.Legs) > maxRideCells {
		return paths.ErrTooLarge
	}
	if len(p.Distincts) > 0 {
		p.fillSets()
	}
	return nil
}

func (p *Problem) addTerm(k int, term model.Term) error {
	if s := p.shares.terms[k]; s != nil {
		p.addSide(s, Never)
		return nil
	}
	definition, err := terms.Define(term.Name)
	if err != nil {
		return err
	}
	p.addDefined(definition, term.Sense, Never)
	if definition.IsPenalty {
		p.PenaltyTerm = k
		p.weighTimings(&p.Measures[k])
	}
	if definition.Kind == terms.Finish {
		p.FinishTerm = k
		p.MaximizesFinish = term.Sense == model.Maximize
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

// allocateMeasures makes room for some measures, with the weights of the activities' first places in one block.
func (p *Problem) allocateMeasures(most int) {
	p.Measures = make([]Measure, 0, most)
	free := make([]int64, most*len(p.Activities))
	for i := range p.Activities {
		p.Activities[i].Places[0].Weights = free[:0:most]
		free = free[most:]
	}
}

func (p *Problem) addDefined(definition terms.Definition, sense model.Sense, limit model.Number) {
	task := p.Task
	measure := Measure{definition: definition, unit: p.unitOf(&definition), offset: int64(definition.OfEmptyPlan(task))}
	p.addMeasure(measure, sense, limit, func(i int, _ *Place) model.Number { return definition.OfActivity(task, &task.Activities[i]) })
}

func (p *Problem) addSide(s *side, limit model.Number) {
	measure := Measure{side: s, unit: s.unit()}
	if s.isDistinct() {
		measure.Distinct = &Distinct{Measure: len(p.Measures), side: s}
		p.Distincts = append(p.Distincts, measure.Distinct)
	}
	p.addMeasure(measure, s.stated.Sense, limit, func(_ int, place *Place) model.Number { return s.ofPlace(place) })
}

// addMeasure takes one that has its unit, a limit that is already signed by the sense, and what each activity adds at a place.
func (p *Problem) addMeasure(measure Measure, sense model.Sense, limit model.Number, adds func(i int, place *Place) model.Number) {
	measure.Limit = Never
	measure.Monotone = sense != model.Maximize
	measure.sign = int64(sense.Sign())
	if limit != Never {
		measure.Limit = solver.FloorDiv(int64(limit), measure.unit)
	}
	for i := range p.Activities {
		for k := range p.Activities[i].Places {
			place := &p.Activities[i].Places[k]
			weight := measure.weight(adds(i, place))
			place.Weights = append(place.Weights, weight)
			if weight < 0 {
				measure.Monotone = false
			}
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
