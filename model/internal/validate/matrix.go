package validate

import (
	"fmt"
	"slices"

	"github.com/planoracle/planoracle/model/internal/spec"
)

// The limits on a party and on matrices.
const (
	maxPeople      = 1000
	maxMatrixCells = 1_000_000
)

func (v *validator) party() {
	positive(v, top, "party/people", v.task.Party.People, maxPeople)
	positive(v, top, "party/rooms", v.task.Party.Rooms, maxPeople)
}

func positive(v *validator, at place, field string, n *int, limit int) {
	within(v, at, field, n, limit)
	if n != nil && *n == 0 {
		v.fail(at, field, "it must be at least 1")
	}
}

// price checks what one ticket, vehicle or room costs, which the whole party may have to pay for each person.
func (v *validator) price(at place, field string, price *spec.Money) {
	within(v, at, field, price, spec.MaxAmount/spec.Money(max(1, v.task.Party.Size(), spec.OrOne(v.task.Party.Rooms))))
}

// matrices checks each table, and that no leg is given twice.
func (v *validator) matrices(places, modes spellings) {
	t, cells := v.task, 0
	rows := make([]map[string]int, len(t.Matrices))
	for i := range t.Matrices {
		m, at := &t.Matrices[i], place{"matrices", i}
		cells += len(m.Places) * len(m.Places)
		if cells > maxMatrixCells {
			v.fail(at, "places", "the matrices have more than %d cells", maxMatrixCells)
		}
		if m.City != "" && !slices.ContainsFunc(t.Cities, func(c spec.City) bool { return c.ID == m.City }) {
			v.refer(at, "city", "city", m.City, index(v, "cities", t.Cities, func(c *spec.City) string { return c.ID }))
		}
		modes.add(v, at, "mode", m.Mode)
		positive(v, at, "capacity", m.Capacity, spec.MaxCount)
		rows[i] = make(map[string]int, len(m.Places))
		for k, name := range m.Places {
			field := fmt.Sprint("places/", k)
			v.require(name != "", at, field)
			places.add(v, at, field, name)
			if _, taken := rows[i][name]; taken {
				v.fail(at, field, "%q is listed twice", name)
			}
			rows[i][name] = k
		}
		matrixShape(v, at, "minutes", m, m.Minutes)
		if m.Cost != nil {
			matrixShape(v, at, "cost", m, m.Cost)
		}
		if v.fault != nil {
			return
		}
		v.cells(at, m, rows[:i])
	}
	if len(rows) == 0 {
		return
	}
	for i := range t.Legs {
		v.notInMatrices(place{"legs", i}, &t.Legs[i], rows)
	}
}

func matrixShape[T any](v *validator, at place, field string, m *spec.Matrix, table [][]T) {
	if len(table) != len(m.Places) {
		v.fail(at, field, "there are %d rows for %d places", len(table), len(m.Places))
		return
	}
	for i, row := range table {
		if m.BothWays && len(row) != i {
			v.fail(at, fmt.Sprint(field, "/", i), "with both_ways, the row of %q has the %d places before it, not %d entries", m.Places[i], i, len(row))
		} else if !m.BothWays && len(row) != len(m.Places) {
			v.fail(at, fmt.Sprint(field, "/", i), "the row of %q has %d entries for %d places", m.Places[i], len(row), len(m.Places))
		}
	}
}

func (v *validator) cells(at place, m *spec.Matrix, earlier []map[string]int) {
	spec.EachLeg(m, func(i, j int, minutes *spec.Interval) {
		if v.fault != nil {
			return
		}
		v.interval(at, minutes)
		if v.fault == nil && m.Cost != nil {
			v.require(m.Cost[i][j] != nil, at, "cost")
			v.price(at, "cost", m.Cost[i][j])
		}
		if v.fault != nil { // the cell joins the path only now, as naming each would cost more than checking it
			v.fault.Path = slices.Insert(v.fault.Path, 3, fmt.Sprint(i), fmt.Sprint(j))
		}
		v.notInMatrices(at, &spec.Leg{From: m.Places[i], To: m.Places[j], Mode: m.Mode, BothWays: m.BothWays}, earlier)
	})
}

// notInMatrices refuses a leg that a plan could not tell from one of a matrix.
func (v *validator) notInMatrices(at place, leg *spec.Leg, rows []map[string]int) {
	for k, row := range rows {
		m := &v.task.Matrices[k]
		if m.Mode != leg.Mode {
			continue
		}
		i, hasFrom := row[leg.From]
		j, hasTo := row[leg.To]
		has := func(i, j int) bool { return j < len(m.Minutes[i]) && m.Minutes[i][j] != nil }
		if hasFrom && hasTo && i != j && (has(i, j) || (m.BothWays || leg.BothWays) && has(j, i)) {
			v.fail(at, "", "matrices[%d] also joins %q and %q with the same mode; give one another mode, or write null there", k, leg.From, leg.To)
		}
	}
}
