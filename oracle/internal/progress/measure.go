package progress

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/model/fault"
)

// measure is a fault.Measure in whole units, such as minutes. A limit that it lacks is infinite.
type measure struct {
	found, least, most float64
	isTime             bool
}

const hour = 60

// measuresOf lists those that a fault has.
func measuresOf(f *model.Fault) (all []measure) {
	if f.Time != nil {
		all = append(all, measureOf(f.Time, inUnits[model.Time], true))
	}
	if f.Minutes != nil {
		all = append(all, measureOf(f.Minutes, inUnits[model.Duration], true))
	}
	if f.Money != nil {
		all = append(all, measureOf(f.Money, inUnits[model.Money], false))
	}
	if f.Value != nil {
		all = append(all, measureOf(f.Value, whole, false))
	}
	if f.Count != nil {
		all = append(all, measureOf(f.Count, func(n int64) float64 { return float64(n) }, false))
	}
	return all
}

func measureOf[T any](stated *fault.Measure[T], convert func(T) float64, isTime bool) measure {
	m := measure{found: convert(stated.Found), least: math.Inf(-1), most: math.Inf(1), isTime: isTime}
	if stated.Min != nil {
		m.least = convert(*stated.Min)
	}
	if stated.Max != nil {
		m.most = convert(*stated.Max)
	}
	return m
}

type exact interface {
	~int64
	Number() model.Number
}

// inUnits does not go through a model.Number, which a fault's value may overflow.
func inUnits[T exact](value T) float64 { return float64(value) / float64(model.One/T(1).Number()) }

func whole(n model.Number) float64 { return float64(n) / float64(model.One) }

// excess is how far the number is outside its limits.
func (m measure) excess() float64 { return max(0, m.least-m.found, m.found-m.most) }

// scale is what an excess is compared with.
func (m measure) scale() float64 {
	if m.isTime {
		return hour
	}
	broken := min(max(m.found, m.least), m.most)
	return max(1, math.Abs(broken))
}
