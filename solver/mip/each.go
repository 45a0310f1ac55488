package mip

import (
	"slices"

	"github.com/planoracle/planoracle/solver"
)

// keysPerStep is how many keys are dealt with in one step of the meter.
const keysPerStep = 16

// Each yields the solutions that differ in their keys, one point for each, and heads for a low guide. It reports
// whether it has come to the end, which it has not if yield or the meter stops it.
//
// It partitions the other solutions around each one that it finds, as Lawler (1972) does for the k best, so none is
// missed and none comes twice. A part is a list of rows beyond the program's own.
func (p *Program) Each(keys []Var, guide Sum, meter *solver.Meter, yield func(point []int64) bool) (complete bool, err error) {
	parts := [][]row{nil}
	for len(parts) > 0 {
		part := parts[len(parts)-1]
		parts = parts[:len(parts)-1]
		solution, err := p.satisfyWithin(part, guide, meter)
		if err != nil || solution.Status == solver.Unknown {
			return false, err
		}
		found := solution.Point != nil
		if found && !yield(solution.Point) {
			return false, nil
		}
		if !meter.Spend(len(keys)/keysPerStep + 1) {
			return false, nil
		}
		if found {
			parts = append(parts, p.partition(part, keys, solution.Point)...)
		}
	}
	return true, nil
}

// satisfyWithin adds a part's rows for one search. Lazy rows that it separates hold everywhere, and stay.
func (p *Program) satisfyWithin(part []row, guide Sum, meter *solver.Meter) (Solution, error) {
	first := len(p.rows)
	p.rows = append(p.rows, part...)
	solution, err := p.Satisfy(guide, meter)
	p.rows = slices.Delete(p.rows, first, first+len(part))
	return solution, err
}

// partition divides what is left of a part without one point. Another solution either is lower in some key, and there
// is a part for each key in which it can first be so; or it is as high in all of them, and has a higher total.
func (p *Program) partition(part []row, keys []Var, point []int64) [][]row {
	with := func(s Sum, lo, hi int64) []row { return append(slices.Clip(part), p.newRow(s, lo, hi)) }
	var lower [][]row
	for _, key := range keys {
		if value := point[key]; value > 0 {
			lower = append(lower, with(key.Times(1), -infinity, value-1))
			part = with(key.Times(1), value, infinity)
		}
	}
	total := Total(keys)
	higher := with(total, total.At(point)+1, infinity)
	return append([][]row{higher}, lower...)
}
