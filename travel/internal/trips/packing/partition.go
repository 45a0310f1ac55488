package packing

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
	"github.com/planoracle/planoracle/travel/internal/trips/route"
)

// The units of work for passing over a stint, for ranking one, and for entering a node.
const (
	workPerStint  = 1
	workPerRanked = 80
	workPerNode   = 20
)

// maxPartitionSteps is about a second. Three or four days need far less, and many more days need a linear program.
const maxPartitionSteps = 1_000_000

// partitioner goes depth first along the network, and gives each arc a stint that shares no activity with those before.
// A stint weighs its loads by the tightest count. Together they must weigh what the required activities do,
// so one that is too light ends the branch.
type partitioner struct {
	problem *Problem
	// menus has one for each subproblem, and arcsFrom the arcs out of each vertex.
	menus    []menu
	arcsFrom [][]int32
	// room is the most weight that a path from each vertex holds, and offered the activities that it may hold.
	room    []int64
	offered []set
	// tried has the turns that takeSome has had. They have failed, or else the search would be over.
	tried map[turn]bool
	// found is filled in backward, once the end is reached.
	found route.Route
}

type node struct {
	vertex int32
	done   set
}

type turn struct {
	arc  int32
	done set
}

// menu has the stints of a family that are heavy enough for some solution.
type menu struct {
	table *table
	// options has the heaviest first, and those with the same required activities side by side. firstWith finds those.
	options   []option
	firstWith map[set]int32
	offered   set
}

type option struct {
	stint
	weight int64
}

// partition gives a solution of the relaxation, whose steps have no ways yet. If it is complete, nil means that there is none.
func (p *Problem) partition(families []family) (found *route.Route, complete bool) {
	tightest := &p.counts[0]
	s := &partitioner{problem: p, room: p.roomAfter(tightest.holds), tried: map[turn]bool{}}
	for i := range families {
		// A stint that falls short of its family's heaviest by more than is to spare leaves the others too much.
		s.menus = append(s.menus, p.newMenu(&families[i], tightest.holds[i]-tightest.spare))
	}
	s.indexArcs()
	p.work.Within(maxPartitionSteps, func() {
		if s.complete(node{vertex: compiled.Source}, weightOf(p.required, tightest.loads)) {
			found = &s.found
		}
		complete = !p.work.Stopped()
	})
	slices.Reverse(s.found.Arcs)
	slices.Reverse(s.found.Stints)
	return found, complete
}

func (p *Problem) newMenu(f *family, least int64) menu {
	m := menu{table: f.table, firstWith: map[set]int32{}}
	for _, s := range f.stints {
		weight := weightOf(s.held&p.required, p.counts[0].loads)
		if weight >= least {
			m.options = append(m.options, option{s, weight})
			m.offered |= s.held
		}
	}
	slices.SortFunc(m.options, func(a, b option) int {
		if a.weight != b.weight {
			return cmp.Compare(b.weight, a.weight)
		}
		return cmp.Or(cmp.Compare(a.held&p.required, b.held&p.required), cmp.Compare(a.label, b.label))
	})
	for i, o := range slices.Backward(m.options) {
		m.firstWith[o.held&p.required] = int32(i)
	}
	p.work.Add(workPerRanked * len(m.options))
	return m
}

func (s *partitioner) indexArcs() {
	trip := s.problem.trip
	s.arcsFrom = make([][]int32, len(trip.AnchorOf))
	for i, arc := range trip.Arcs {
		s.arcsFrom[arc.From] = append(s.arcsFrom[arc.From], int32(i))
	}
	s.offered = make([]set, len(trip.AnchorOf))
	for _, arc := range slices.Backward(trip.Arcs) {
		s.offered[arc.From] |= s.menus[arc.Subproblem].offered | s.offered[arc.To]
	}
}

// complete reports whether the required activities that are left, which have some weight, fit after a node.
func (s *partitioner) complete(at node, weight int64) bool {
	p := s.problem
	p.work.Add(workPerNode)
	left := p.required &^ at.done
	if at.vertex == p.trip.Sink() {
		return left == 0
	}
	for _, arc := range s.arcsFrom[at.vertex] {
		isLastChance := left != 0 && left&s.offered[p.trip.Arcs[arc].To] == 0
		if isLastChance && s.takeAll(at, arc) || !isLastChance && s.takeSome(at, arc, weight) {
			return true
		}
	}
	return false
}

// begin reports whether a turn is new, and no limit has come.
func (s *partitioner) begin(t turn) bool {
	if s.tried[t] {
		return false
	}
	s.tried[t] = true
	return s.problem.work.Charge()
}

// takeAll tries the stints of an arc that hold all that is left. Looking them up is as quick as remembering the turn.
func (s *partitioner) takeAll(at node, arc int32) bool {
	p := s.problem
	m := &s.menus[p.trip.Arcs[arc].Subproblem]
	left := p.required &^ at.done
	first, known := m.firstWith[left]
	if !known {
		return false
	}
	for _, o := range m.options[first:] {
		if o.held&p.required != left {
			break
		}
		if o.held&at.done == 0 && s.take(at, arc, o, 0) {
			return true
		}
	}
	return false
}

// takeSome tries the stints of an arc that leave no more than the later arcs can hold.
func (s *partitioner) takeSome(at node, arc int32, weight int64) bool {
	p := s.problem
	head := p.trip.Arcs[arc].To
	if !s.begin(turn{arc, at.done}) {
		return false
	}
	least := weight - s.room[head]
	forced := p.required &^ at.done &^ s.offered[head]
	options := s.menus[p.trip.Arcs[arc].Subproblem].options
	i := 0
	for ; i < len(options) && options[i].weight >= least; i++ {
		o := &options[i]
		if o.held&(at.done|forced) == forced && s.take(at, arc, *o, weight-o.weight) {
			return true
		}
	}
	p.work.Add(workPerStint * i)
	return false
}

// take goes on with one stint, after which some weight is left.
func (s *partitioner) take(at node, arc int32, o option, weight int64) bool {
	p := s.problem
	along := p.trip.Arcs[arc]
	next := node{vertex: along.To, done: at.done | o.held}
	if p.work.Stopped() || !s.complete(next, weight) {
		return false
	}
	s.found.Arcs = append(s.found.Arcs, arc)
	s.found.Stints = append(s.found.Stints, &route.Stint{Subproblem: along.Subproblem, Steps: s.menus[along.Subproblem].table.stepsTo(o.label)})
	return true
}
