package day

import (
	"math/bits"

	"github.com/planoracle/planoracle/model"
)

// Distinct is a measure that counts the different values of a field.
//
// What a thing adds to it depends on what the plan holds already. So a tally has the set of those values beside the count,
// and the weights of places and paths have their own sets. Their weight in the measure itself is only the least that they
// can add, which lets each bound on a sum serve here too.
type Distinct struct {
	Measure int

	side *side
	// The set is the entries from first up to end, of a tally or of weights.
	first, end int
	// mayHave lists, for each value, the activities that have it at some place, and mustHave those that do at every one.
	mayHave, mustHave []Set
}

func (d *Distinct) wantsMany() bool { return d.side.stated.Sense == model.Maximize }

// signed turns a number of values into the measure's units.
func (d *Distinct) signed(count int) int64 {
	if d.wantsMany() {
		return -int64(count)
	}
	return int64(count)
}

// layOutSets puts the sets after the measures, those of rides first, as a path's weights end with them.
func (p *Problem) layOutSets() {
	p.TallySize = len(p.Measures)
	layOut := func(ofRides bool) {
		for _, d := range p.Distincts {
			if d.side.isOfRides() == ofRides {
				d.first = p.TallySize
				p.TallySize += (d.side.valueCount + wordSize - 1) / wordSize
				d.end = p.TallySize
			}
		}
	}
	layOut(true)
	p.pathWidth = p.TallySize
	layOut(false)
}

// fillSets gives each place the values that the activity has there.
func (p *Problem) fillSets() {
	for i := range p.Activities {
		for k := range p.Activities[i].Places {
			place := &p.Activities[i].Places[k]
			place.Weights = append(place.Weights, make([]int64, p.TallySize-len(p.Measures))...)
		}
	}
	for _, d := range p.Distincts {
		if !d.side.isOfRides() {
			d.indexActivities(p)
		}
	}
}

func (d *Distinct) indexActivities(p *Problem) {
	for range d.side.valueCount {
		d.mayHave = append(d.mayHave, p.NewSet())
		d.mustHave = append(d.mustHave, p.NewSet())
	}
	for i := range int32(len(p.Activities)) {
		places := p.Activities[i].Places
		placesWith := map[int32]int{}
		for _, place := range places {
			d.put(place.Weights, int(place.thing))
			for _, value := range d.side.values[place.thing] {
				d.mayHave[value].Add(i)
				placesWith[value]++
				if placesWith[value] == len(places) {
					d.mustHave[value].Add(i)
				}
			}
		}
	}
}

// put adds the values of a thing to the set in some weights.
func (d *Distinct) put(weights []int64, thing int) {
	for _, value := range d.side.values[thing] {
		weights[d.first+int(value>>wordShift)] |= 1 << (value & bitMask)
	}
}

func (d *Distinct) holds(tally []int64, value int) bool {
	return tally[d.first+value>>wordShift]&(1<<(value&bitMask)) != 0
}

func (d *Distinct) size(weights []int64) (count int) {
	for _, word := range weights[d.first:d.end] {
		count += bits.OnesCount64(uint64(word))
	}
	return count
}

// onlyIn counts the values that are in the set of a, and not in that of b.
func (d *Distinct) onlyIn(a, b []int64) (count int) {
	for w := d.first; w < d.end; w++ {
		count += bits.OnesCount64(uint64(a[w] &^ b[w]))
	}
	return count
}

// handicap is the most by which the same rest of a plan can add more to the measure after the tally a than after b.
func (d *Distinct) handicap(a, b []int64) int64 {
	if d.wantsMany() {
		return int64(d.onlyIn(a, b))
	}
	return int64(d.onlyIn(b, a))
}

// pathIsAsGood holds if the path a leaves the measure no worse than b does, whatever else a plan holds.
func (d *Distinct) pathIsAsGood(a, b []int64, limit int64) bool {
	switch {
	case !d.side.isOfRides():
		return true
	case d.wantsMany():
		return d.onlyIn(b, a) == 0 || limit != Never && d.signed(d.size(a)) <= limit
	}
	return d.onlyIn(a, b) == 0
}

// LeastRest bounds what the rest of a plan adds to the measure, by the values that its open activities can or must bring.
func (d *Distinct) LeastRest(tally []int64, open, required Set) int64 {
	if d.side.isOfRides() {
		return min(0, d.signed(d.side.valueCount-d.size(tally)))
	}
	count := 0
	for value := range d.mayHave {
		if d.holds(tally, value) {
			continue
		}
		if d.wantsMany() && d.mayHave[value].Intersects(open) || !d.wantsMany() && d.mustHave[value].IntersectsBoth(open, required) {
			count++
		}
	}
	return d.signed(count)
}

// CloseNew takes out of a set the activities that would bring a new value, and reports whether none was required.
func (d *Distinct) CloseNew(tally []int64, open, required Set) bool {
	for value, holders := range d.mustHave {
		if d.holds(tally, value) {
			continue
		}
		if holders.IntersectsBoth(open, required) {
			return false
		}
		open.RemoveAll(holders)
	}
	return true
}

// ForgetPast drops the values that no open activity has. They stay counted, and can no longer tell two tallies apart.
func (d *Distinct) ForgetPast(tally []int64, open Set) {
	for value, holders := range d.mayHave {
		if d.holds(tally, value) && !holders.Intersects(open) {
			tally[d.first+value>>wordShift] &^= 1 << (value & bitMask)
		}
	}
}

// ForgetAll is for a min that is met, to which no value matters any more.
func (d *Distinct) ForgetAll(tally []int64) { clear(tally[d.first:d.end]) }

// Values counts those that activities can have.
func (d *Distinct) Values() int { return len(d.mayHave) }
