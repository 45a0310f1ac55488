// Package compiled turns a trip's task into whole numbers and a network, which every stage of the search reads and none
// writes. Package trips says what a stint and an anchor are.
//
// The network is time-expanded and acyclic. Its vertices are anchors, and an arc stands for some stint between two of
// them, so a trip is a path with a stint on each arc. Which stints fit an arc is a pricing subproblem, in the sense of
// Dantzig and Wolfe's decomposition (1960). Arcs that are alike share one.
//
// Compiling loses no plan that matters: it leaves out only what the task forbids, what time alone rules out, and the
// lodgings, tickets and ways that another dominates.
package compiled

import (
	"math"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/solver"
	"github.com/planoracle/planoracle/travel/internal/past"
	"github.com/planoracle/planoracle/travel/internal/paths"
)

// Infinity is later, and larger, than any value. A few of it can be added up.
const Infinity = math.MaxInt64 / 8

// None stands for no index.
const None = -1

// Trip is a task in whole numbers. Times are in the units of model.Time, on the clock of their day.
// Nothing changes it once Compile has returned.
type Trip struct {
	// Task is flattened: its costs are the whole party's, and its matrices are legs.
	Task       *model.Task
	Activities []Activity
	Venues     []Venue
	Lodgings   []Lodging

	// Sites counts the places where something can happen. A way leads from one to another, by staying or by legs.
	// It is a paths.Path, by another name because a path here is one through the network.
	Sites int
	Ways  []paths.Path
	table paths.Table
	// fastest is the least time of a way, or Infinity, by SitePair.
	fastest []int64
	// isOnePlace is set for each city that has one site and no leg.
	isOnePlace []bool

	// Lags has an entry for each daily rule with a min_gap.
	Lags []Lag
	// MinutesRule is the daily rule that can be met by minutes in place of a count, or None.
	MinutesRule int
	// RideMinutes is what each way adds to those minutes, if it adjoins a visit that counts toward the rule.
	// mostRideMinutes is the most of that by SitePair, and MostRideMinutesAt the most into or out of each site.
	RideMinutes       []int64
	mostRideMinutes   []int64
	MostRideMinutesAt []int64

	// Measures has the objective's terms, then the cost, then the other limits.
	Measures []Measure
	// Cost is the index of the cost. Finish and Penalty are those of the terms of these names, or None.
	Cost, Finish, Penalty int
	// WayWidth is how many of the leading measures a way has weights for.
	WayWidth int
	// Count is the index of the number of activities that gain, and the next measure its negation. It may be None.
	Count int
	// Covers has the measure of each covering constraint: see CoverSet.
	Covers     []int
	Indicators []Indicator
	// LimitsAnchors is set if a measure keeps some limit on nights or tickets, which the network's paths may thus break.
	LimitsAnchors bool

	// Tallies is empty unless some limit needs them. There is always a ledger.
	Tallies []Tally
	Ledgers []Ledger
	// WayAmounts has what each way adds to the tallies, and RidesGain is set if any lowers one.
	WayAmounts [][]Amount
	RidesGain  bool

	Anchors []Anchor
	// AnchorOf has the anchor of each vertex. Vertices, and arcs by their first vertex, are in the order of time.
	AnchorOf []int32
	Arcs     []Arc
	// MostArcs is the length of the longest path.
	MostArcs    int
	Subproblems []Subproblem
	Quotas      []Quota
	// VisitLists has what a city offers on a day. The visits to one activity are next to each other.
	VisitLists [][]Visit
	Clusters   []Cluster
	// ClustersOf has those of each subproblem.
	ClustersOf []Membership
}

// Terms counts those of the objective. A search for any plan has none.
func (t *Trip) Terms() int { return t.Cost }

// The limits that keep the search's tables within some hundreds of megabytes.
const (
	maxSites       = 2500
	maxTickets     = 200_000
	maxArcs        = 3_000_000
	maxSubproblems = 1_000_000
	maxWeights     = 40_000_000
)

var (
	errTooMany       = &model.Error{Cause: "the trip has too many places, or too many ways to join its lodgings and services; leave some out"}
	errTooManyValues = &model.Error{Cause: "the trip's limits count too many different values; leave some out"}
)

// Options change no optimum.
type Options struct {
	// TrackedArcs is how large the limits on nights and tickets may make a small network.
	TrackedArcs int
	// KeepsTies keeps the lodgings and tickets that others dominate.
	KeepsTies bool
}

// DefaultOptions keep a pass over the network to about a millisecond.
func DefaultOptions() Options { return Options{TrackedArcs: 150_000} }

// compiler holds what is needed only while a Trip is built.
type compiler struct {
	trip *Trip
	// task is the flattened one, and stated the one as given, which wishes are about.
	task, stated *model.Task
	atlas        *model.Atlas
	// resumed is nil unless the task is the rest of a replan.
	resumed *past.Standing
	meter   *solver.Meter
	places  paths.Places
	options Options
	tickets []Ticket

	sides    []*side
	trackers []*tracker
	// rides has those that a plan may hold. It is nil unless a limit is about them.
	rides map[ride]*reading
	// ledgerOf lacks the stints that have the first.
	ledgerOf map[ledgerKey]int32
	// limitMeasures bounds those that the sides so far can have.
	limitMeasures int

	// lastStart is when the last ride to the end sets out at the latest, counted from the first midnight.
	lastStart int64
}

// Compile prepares a search for some terms. The rest of a replan goes on from resumed, which is otherwise nil.
// The trip is nil if there is an error, or if the meter stops.
func Compile(task *model.Task, resumed *past.Standing, terms []model.Term, meter *solver.Meter, options Options) (*Trip, error) {
	trip := &Trip{Task: task.Flattened()}
	c := &compiler{
		trip: trip, task: trip.Task, stated: task, atlas: task.Atlas(), resumed: resumed, meter: meter, options: options,
		places: paths.Places{}, ledgerOf: map[ledgerKey]int32{},
	}
	c.places.Of(c.task.Start.At)
	c.places.Of(c.task.End.At)
	c.compileRules()
	c.listSides()
	c.listActivities()
	c.listLodgings()
	c.dropDominatedLodgings()
	c.listTickets()
	c.readRides()
	c.settleSides()
	trip.Sites = len(c.places)
	if trip.Sites > maxSites || len(c.tickets) > maxTickets {
		return nil, errTooMany
	}
	c.listAnchors()
	if err := c.compileMeasures(terms); err != nil {
		return nil, err
	}
	c.dropDominatedTickets()
	c.findLonePlaces()
	if err := c.findWays(); err != nil || meter.Stopped() {
		return nil, err
	}
	if err := c.buildNetwork(); err != nil || meter.Stopped() {
		return nil, err
	}
	if err := c.findRanges(); err != nil {
		return nil, err
	}
	return trip, nil
}
