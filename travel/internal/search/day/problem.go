// Package day is a single day's task in whole numbers, and what all parts of its search share.
//
// A Problem and its Windows are read-only once they are made. A Goal is the one thing here that changes: it holds the
// incumbent, which is the best plan so far, and the limits that a better plan must keep.
//
// Three words are used throughout. A site is a place where a plan can start, end or do something. A path is the legs
// from one site to another. A measure is a quantity of a plan that is to be made small, or kept under a limit.
package day

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

const (
	// Never is later, and larger, than any value. A few of it can be added up.
	Never = math.MaxInt64 / 8
	// None stands for no index: of an activity, a measure, a move and so on.
	None = -1
	// Anywhere is the site of an activity that happens where the one before it was, and of an end without a place.
	Anywhere = -1
)

// Problem is a task in whole numbers. Times are in the units of model.Time.
type Problem struct {
	Task *model.Task
	// Padding is added to the time of every leg. It is the buffer that a plan must have.
	Padding int64

	// Sites counts the sites, which are numbered from 0. Start and End are two of them, or End is Anywhere.
	Sites      int
	Start, End int32
	// StartTime is start.time. Deadline is end.by or, if that is sooner, a time that no plan needs to pass.
	StartTime, Deadline int64

	// LongestPath is the time of the longest undominated one.
	LongestPath int64

	Activities []Activity
	// Required holds the activities that every plan has.
	Required Set
	// Predecessors lists the activities that others come after, and Gapped those that must wait some time after another.
	Predecessors, Gapped []int32

	// Measures begins with the objective's terms, and Terms counts those. The rest have limits.
	Measures []Measure
	Terms    int
	// AnyPlan is set if there is no objective. There is then one term, which is always 0.
	AnyPlan bool
	// Distincts lists the measures that count different values. A tally has their sets too, and so TallySize entries.
	Distincts []*Distinct
	TallySize int
	// FinishTerm is the index of the term finish, or None. It is no sum, and its weights are 0.
	FinishTerm int
	// PenaltyTerm is the index of the term penalty, or None. Without it, every Timing's weight is 0.
	PenaltyTerm int
	// MaximizesFinish is set if a late finish is the better one. No plan then ends after LatestFinish.
	MaximizesFinish bool
	LatestFinish    int64

	places paths.Places
	table  paths.Table
	// pathWidth is how many weights a path has: a tally's entries, up to the last set of rides.
	pathWidth int
	shares    shares
	// linkedTags are those that some activity comes after.
	linkedTags []string
	// lastArrivals has lastArrivalBy for each leg, if the finish is maximized and some leg has hours.
	lastArrivals []int64
	// leastTime is the matrix, areas by areas, behind LeastTime.
	leastTime []int64
	areas     int
}

// NewSet makes an empty set with room for all the activities.
func (p *Problem) NewSet() Set { return make(Set, len(p.Activities)/wordSize+1) }

// HasActivityAnywhere reports whether some activity has no site of its own.
func (p *Problem) HasActivityAnywhere() bool {
	for i := range p.Activities {
		if p.Activities[i].Area == Anywhere {
			return true
		}
	}
	return false
}

// Activity is one of the task's, at the same index.
type Activity struct {
	// Places are those of which a plan chooses one. Most activities have just one.
	Places []Place
	// Area stands for them all in LeastTime. That of a single place is its site, and others are numbered after the sites.
	Area int32
	// Duration is the least. Staying longer never helps, as waiting is free.
	Duration int64
	// Starts are those that its hard conditions allow. Timings has the cheapest first, and the last has all the Starts.
	Starts  Starts
	Timings []Timing
	// Predecessors must be done before it, and Successors need it done.
	Predecessors, Successors []Link
	// Earlier are the optional activities that come before it in a plan that holds both, and Later is the other way round.
	Earlier, Later []Link
	// GapIndex is its index in Problem.Gapped, or None. Gaps are those that begin at its end.
	GapIndex int
	Gaps     []Gap
}

// Place is an activity at one site.
type Place struct {
	Site int32
	// thing is its index in each side of a limit on activities.
	thing int32
	// Weights has what the activity adds there to each entry of a tally.
	Weights []int64
}

// Gap holds the activity at an index of Problem.Gapped back for some time.
type Gap struct {
	Index  int
	Length int64
}

// Link is a precedence, seen from one of its two activities. Gap is the least time between them.
type Link struct {
	Activity int32
	Gap      int64
}

// SiteAfter is where the activity happens if the step before it leaves the party at a site.
func (p *Place) SiteAfter(site int32) int32 {
	if p.Site == Anywhere {
		return site
	}
	return p.Site
}

// LeastWeight is the least that an activity adds to a measure at one of its places, by any timing.
func (p *Problem) LeastWeight(activity *Activity, place *Place, measure int) int64 {
	if measure == p.PenaltyTerm {
		return place.Weights[measure] + activity.Timings[0].Weight
	}
	return place.Weights[measure]
}

// HasPredecessorIn reports whether the activity must come after a member of a set.
func (a *Activity) HasPredecessorIn(set Set) bool {
	for _, link := range a.Predecessors {
		if set.Has(link.Activity) {
			return true
		}
	}
	return false
}
