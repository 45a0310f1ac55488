package route

import "slices"

// differences is a system of difference constraints on times.
type differences struct {
	variables   int
	constraints []difference
}

// midnight is the variable whose time is 0.
const midnight = 0

// difference says that time to is at most so much after time from. One that carries flow holds with equality.
type difference struct {
	from, to int
	most     int64
	flow     int
}

// between keeps time to from least to most after time from.
func (d *differences) between(from, to int, least, most int64) {
	d.constraints = append(d.constraints, difference{from: to, to: from, most: -least})
	if most != infinity {
		d.constraints = append(d.constraints, difference{from: from, to: to, most: most})
	}
}

// hasSolution is false if the constraints form a cycle of negative length, so that Bellman and Ford's search does not settle.
func (d *differences) hasSolution() bool {
	times := make([]int64, d.variables)
	for range d.variables + 1 {
		changed := false
		for _, c := range d.constraints {
			if times[c.to] > times[c.from]+c.most {
				times[c.to] = times[c.from] + c.most
				changed = true
			}
		}
		if !changed {
			return true
		}
	}
	return false
}

// widest gives the earliest times at which the ends, less the starts, add up to the most. There must be a solution.
//
// The dual of that is a minimum-cost flow of one unit from each start to some end, which successive shortest paths
// find. The times are then distances in the residual graph.
func (d *differences) widest(starts, ends []int) []int64 {
	for _, end := range ends {
		distance, via := d.distancesTo(end)
		nearest := 0
		for k := range starts {
			if distance[starts[k]] < distance[starts[nearest]] {
				nearest = k
			}
		}
		d.augment(starts[nearest], end, via)
		starts = slices.Delete(starts, nearest, nearest+1)
	}
	times, _ := d.distancesTo(midnight)
	for i := range times {
		times[i] = -times[i]
	}
	return times
}

// augment sends a unit of flow along a shortest path.
func (d *differences) augment(start, end int, via []int) {
	for at := start; at != end; {
		c := &d.constraints[via[at]]
		if c.from == at {
			c.flow++
			at = c.to
		} else {
			c.flow--
			at = c.from
		}
	}
}

// distancesTo is Bellman and Ford's search in the residual graph, where flow can be sent back. It also gives the first
// constraint on each variable's path.
func (d *differences) distancesTo(target int) (distance []int64, via []int) {
	distance = slices.Repeat([]int64{infinity}, d.variables)
	distance[target] = 0
	via = make([]int, d.variables)
	changed := true
	relax := func(from, to int, length int64, constraint int) {
		if distance[to] != infinity && distance[to]+length < distance[from] {
			distance[from] = distance[to] + length
			via[from] = constraint
			changed = true
		}
	}
	for changed {
		changed = false
		for k, c := range d.constraints {
			relax(c.from, c.to, c.most, k)
			if c.flow > 0 {
				relax(c.to, c.from, -c.most, k)
			}
		}
	}
	return distance, via
}
