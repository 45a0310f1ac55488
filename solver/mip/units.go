package mip

import (
	"math"

	"github.com/planoracle/planoracle/solver"
)

// picking decides when the picker is worth running.
type picking struct {
	// tried holds a hash of each shape whose units have been enumerated, and whether that came to its end.
	// It only steers, so a collision does no harm.
	tried map[uint64]bool
	// wasted is the work of the runs that came to nothing: on a shape, and on a whole node.
	wasted [2]int
	// exhausted is set if the present node's shape has no more to give.
	exhausted bool
}

// The runs on a shape may waste a third of the work, and those on a node an eighth, beyond a first allowance.
const (
	shapeShare, nodeShare = 3, 8
	allowance             = 1000 * workPerStep
)

// pickUnits is for a node whose decisions, its shape, are whole in the LP, so that only units are left to choose.
// It reports whether it has searched the whole node.
func (t *tree) pickUnits() bool {
	// run charges an enumeration that neither ends nor finds anything to its kind's share of the work.
	run := func(kind, share, picks int) bool {
		if share*t.picking.wasted[kind] > t.allWork()+allowance {
			return false
		}
		before, best := t.picker.work, t.cutoff()
		done := t.picker.run(t, t.cutoff(), picks)
		if !done && t.cutoff() == best {
			t.picking.wasted[kind] += t.picker.work - before
		}
		return done
	}

	// First keep the LP's decisions: the good solutions are there, and they make the whole node smaller.
	mark, possible, shape := len(t.trail), true, uint64(0)
	for v, rank := range t.program.rank {
		if rank >= Minor {
			value, ok := solver.Whole(math.Round(t.lp.point[v]), open)
			possible = possible && ok && t.restrict(Var(v), value, value)
			shape = (shape^uint64(value))*1099511628211 + 1
		}
	}
	whole := possible && len(t.trail) == mark
	shapeDone := t.picking.tried[shape]
	if whole || !shapeDone {
		shapeDone = !possible || !t.propagate() || run(0, shapeShare, t.effort.shapePicks)
		t.picking.tried[shape] = shapeDone
	}
	t.picking.exhausted = shapeDone
	if t.undo(mark); whole || !shapeDone {
		return shapeDone
	}
	t.enqueue(t.objective)
	return !t.bounds.fix(t.domain, t.cutoff()) || !t.propagate() || run(1, nodeShare, t.effort.nodePicks)
}
