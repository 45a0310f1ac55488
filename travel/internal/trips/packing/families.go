package packing

import (
	"cmp"
	"slices"

	"github.com/planoracle/planoracle/travel/internal/trips/compiled"
)

// A label takes about bytesPerLabel, with its share of a state, a map and the families. More than maxLabels would take
// seconds to list and longer to choose from, and branch and price is then the better tool.
const (
	bytesPerLabel = 300
	maxLabels     = 3_000_000
)

// family has the sets of tracked activities that the stints of a subproblem can hold.
type family struct {
	table  *table
	stints []stint
}

// stint is a set, and the last label of one way to hold it.
type stint struct {
	held  set
	label int32
}

// group is subproblems whose stints begin alike, and so share a table. Days from different lodgings mostly do, as the
// first ride is over before anything opens.
type group struct {
	visitList, quota int32
	// firstStarts has the start of each visit, if it is the first.
	firstStarts []int64
	members     []int
}

// maxGroups is enough for a few days with a few ways to arrive. A larger network has too many tables to fill.
const maxGroups = 32

// listFamilies gives that of each subproblem, unless the labels grow too many or a limit comes first. If it is complete,
// nil means that there is no plan.
func (p *Problem) listFamilies() (families []family, complete bool) {
	groups := p.listGroups()
	if groups == nil {
		return nil, false
	}
	// What the short days turn out to waste is no longer spare for the long ones, which have the most labels.
	holds := p.counts[0].holds
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(holds[a.members[0]], holds[b.members[0]]) })
	labelsLeft := min(maxLabels, p.work.Meter().Memory()/bytesPerLabel)
	families = make([]family, len(p.trip.Subproblems))
	for _, g := range groups {
		t := p.newTable(g)
		if !t.fill(labelsLeft) {
			return nil, false
		}
		labelsLeft -= len(t.labels)
		for _, member := range g.members {
			families[member] = t.familyOf(&p.trip.Subproblems[member])
			labelsLeft -= len(families[member].stints)
			if labelsLeft < 0 || !p.work.Charge() {
				return nil, false
			}
		}
		if !p.tighten(g, families) {
			return nil, true
		}
	}
	return families, true
}

// listGroups is nil if they are too many.
func (p *Problem) listGroups() (groups []*group) {
	for i := range p.trip.Subproblems {
		sub := &p.trip.Subproblems[i]
		starts := p.firstStarts(sub)
		k := slices.IndexFunc(groups, func(g *group) bool {
			return g.visitList == sub.VisitList && g.quota == sub.Quota && slices.Equal(g.firstStarts, starts)
		})
		if k == none {
			k = len(groups)
			groups = append(groups, &group{visitList: sub.VisitList, quota: sub.Quota, firstStarts: starts})
		}
		if len(groups) > maxGroups {
			return nil
		}
		groups[k].members = append(groups[k].members, i)
	}
	return groups
}

func (p *Problem) firstStarts(sub *compiled.Subproblem) []int64 {
	visits := p.trip.VisitLists[sub.VisitList]
	starts := make([]int64, len(visits))
	for v := range visits {
		starts[v] = max(visits[v].FirstStart, sub.Start+p.rides[visits[v].Site][sub.From])
	}
	p.work.Add(workPerVisit * len(visits))
	return starts
}

// familyOf has the states that meet the quota, and from which a subproblem's end is reached in time.
func (t *table) familyOf(sub *compiled.Subproblem) family {
	f := family{table: t}
	rides := t.problem.rides[sub.To]
	// A party that need not set out is done at IdleEnd, which compiling has found to be in time.
	idleFits := sub.From == sub.To || sub.Start+rides[sub.From] <= sub.Deadline
	if idleFits && (sub.PassingThrough || t.quota.Unmet(compiled.Counts{}) == 0) {
		f.stints = append(f.stints, stint{label: none})
	}
	for s := range t.states {
		state := &t.states[s]
		if state.unmet != 0 {
			continue
		}
		for l := state.first; l != none; l = t.labels[l].next {
			last := &t.labels[l]
			if last.end+rides[last.site] <= sub.Deadline {
				f.stints = append(f.stints, stint{held: state.held, label: l})
				break
			}
		}
	}
	t.problem.work.Add(workPerTrial * len(t.states))
	return f
}
