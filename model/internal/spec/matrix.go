package spec

import (
	"cmp"
	"slices"
)

// Matrix is a table of legs of one mode, with a row for each place that they lead from.
type Matrix struct {
	// City, in a trip, is the one that all the places are in.
	City string `json:"city,omitzero"`
	Mode string `json:"mode,omitzero"`
	// Capacity is how many people one fare takes: one, if nil.
	Capacity *int `json:"capacity,omitempty"`
	// BothWays makes the table a triangle: each row has only the places before its own.
	BothWays bool     `json:"both_ways,omitzero"`
	Places   []string `json:"places"`
	// Minutes has nil where there is no leg. The diagonal is ignored.
	Minutes [][]*Interval `json:"minutes"`
	Cost    [][]*Money    `json:"cost,omitempty"`
}

// EachLeg visits the table's legs, with the row and the column of each.
func EachLeg(m *Matrix, visit func(row, column int, minutes *Interval)) {
	for i, row := range m.Minutes {
		for j, minutes := range row {
			if minutes != nil && i != j {
				visit(i, j, minutes)
			}
		}
	}
}

// WithLegsListed is a valid itinerary whose matrices are written as legs, after its own. Their places move to their cities.
func (t *Task) WithLegsListed() *Task {
	listed := *t
	listed.Matrices = nil
	listed.Legs = slices.Clone(t.Legs)
	listed.Cities = slices.Clone(t.Cities)
	for _, m := range t.Matrices {
		EachLeg(&m, func(i, j int, minutes *Interval) {
			leg := Leg{From: m.Places[i], To: m.Places[j], Minutes: Known(*minutes), Mode: m.Mode, BothWays: m.BothWays}
			if m.Cost != nil && OrZero(m.Cost[i][j]) > 0 {
				leg.Cost = *m.Cost[i][j]
				leg.Capacity = m.Capacity
			}
			listed.Legs = append(listed.Legs, leg)
		})
		if c := slices.IndexFunc(t.Cities, func(city City) bool { return city.ID == m.City }); c >= 0 {
			listed.Cities[c].Places = slices.Concat(listed.Cities[c].Places, m.Places)
		}
	}
	return &listed
}

func (m *Matrix) varies() (varies bool) {
	EachLeg(m, func(_, _ int, minutes *Interval) { varies = varies || minutes.Min < minutes.Max })
	return varies
}

// Flattened is a valid itinerary with its matrices written as legs, and the cost of each leg and activity that of the
// whole party. In a trip every activity has its place or places. The copy is for checking and solving, and cannot be written.
func (t *Task) Flattened() *Task {
	if len(t.Matrices) == 0 && t.Party.Size() == 1 && !t.IsTrip() {
		return t
	}
	f := *t
	count := 0
	for m := range t.Matrices {
		EachLeg(&t.Matrices[m], func(int, int, *Interval) { count++ })
	}
	f.Matrices = nil
	f.Legs = append(make([]Leg, 0, len(t.Legs)+count), t.Legs...)
	lengths := make([]Fact[Interval], 0, count)
	for _, m := range t.Matrices {
		EachLeg(&m, func(i, j int, minutes *Interval) {
			if max(i, j) >= len(m.Places) { // a task that has not been validated may lack places or costs
				return
			}
			lengths = append(lengths, Fact[Interval]{Value: *minutes})
			leg := Leg{From: m.Places[i], To: m.Places[j], Minutes: &lengths[len(lengths)-1], Mode: m.Mode, Capacity: m.Capacity, BothWays: m.BothWays}
			if i < len(m.Cost) && j < len(m.Cost[i]) {
				leg.Cost = OrZero(m.Cost[i][j])
			}
			f.Legs = append(f.Legs, leg)
		})
	}
	for i := range f.Legs {
		leg := &f.Legs[i]
		fares := t.Party.Units(leg.Capacity)
		leg.Cost *= Money(fares)
		leg.fares = max(leg.fares, int32(fares))
		leg.Capacity = t.Party.People
	}
	f.Activities = slices.Clone(t.Activities)
	for i := range f.Activities {
		a := &f.Activities[i]
		fares := t.Party.Units(a.Capacity)
		a.Cost *= Money(fares)
		a.fares = max(a.fares, int32(fares))
		a.Capacity = t.Party.People
		if t.IsTrip() && a.Places == nil {
			a.At = cmp.Or(a.At, a.ID)
		}
	}
	return &f
}
