// Package travelplanner gives TravelPlanner's queries their least costs, and its plans our verdict beside the official one.
//
// [Open] reads the benchmark's files, and each [Case] can then be translated, scored, solved or audited.
// docs/travelplanner.md has the rules. The benchmark's authors bar solvers such as this one from their leaderboard.
package travelplanner

import (
	"context"
	"errors"
	"fmt"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/internal/files"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/data"
	"github.com/planoracle/planoracle/oracle/travelplanner/internal/trip"
)

// Route says who chooses a trip's cities and nights. The zero value means AnyRoute.
type Route string

// The routes.
const (
	// AnyRoute leaves them to the solver.
	AnyRoute Route = "any"
	// ReferenceRoute keeps those of the query's reference information.
	ReferenceRoute Route = "reference"
)

// ErrNoRoute is the fault of a case that has no reference information, under ReferenceRoute.
var ErrNoRoute = errors.New("it has no reference information to take the route from")

// Source names the files to read.
type Source struct {
	// Database is the benchmark's folder of that name, or the one that holds it.
	Database string
	// Queries is JSON Lines, or CSV if its name says so.
	Queries string
	// Submission may be empty. Its lines go with the queries by their places.
	Submission string
	Route      Route
}

// Case is a query, with its line of the submission. It is safe for concurrent use.
type Case struct {
	// ID is travelplanner-IDX.
	ID string

	query *data.Query
	db    *data.Database
	route trip.Route
	plan  *data.Plan
	// fault is why the query cannot be translated.
	fault error
}

// wholeFlightTable is well under the size of the published one.
const wholeFlightTable = 1_000_000

// Open reads the files. A bad query or line of the submission is no error, but the fault of its case. The remarks say
// what a user should know of the files as a whole.
func Open(ctx context.Context, source Source) (cases []*Case, remarks []string, err error) {
	if source.Route != "" && source.Route != AnyRoute && source.Route != ReferenceRoute {
		return nil, nil, fmt.Errorf("the route is %s or %s, not %q", AnyRoute, ReferenceRoute, source.Route)
	}
	queries, err := data.ReadQueries(source.Queries)
	if err != nil {
		return nil, nil, err
	}
	db, err := data.ReadDatabase(source.Database)
	if err != nil {
		return nil, nil, err
	}
	cases = casesOf(queries, db, source)
	if source.Submission != "" {
		remarks, err = addPlans(cases, source.Submission)
		if err != nil {
			return nil, nil, err
		}
	}
	switch err := db.ReadFlights(ctx, flightsFor(cases)); {
	case errors.Is(err, files.ErrMissing):
		remarks = append(remarks, fmt.Sprintf("%v; so each least cost is by road alone, and every flight in a plan fails", err))
	case err != nil:
		return nil, nil, err
	case db.FlightRows < wholeFlightTable:
		remarks = append(remarks, fmt.Sprintf("only %d flights are on hand, of the benchmark's millions; each least cost is over those, and any other flight in a plan fails", db.FlightRows))
	}
	return cases, remarks, nil
}

func casesOf(queries []*data.Query, db *data.Database, source Source) (cases []*Case) {
	places := map[string]int{}
	for i, q := range queries {
		c := &Case{ID: trip.TaskID(q), query: q, db: db, fault: q.Fault}
		if first, taken := places[c.ID]; taken && c.fault == nil {
			c.fault = fmt.Errorf("%s: query %d: idx: %d is also that of query %d", source.Queries, i+1, q.Index, first+1)
		} else if !taken {
			places[c.ID] = i
		}
		if c.fault == nil {
			if err := c.findRoute(source.Route); err != nil {
				c.fault = fmt.Errorf("%s: query %d: %w", source.Queries, i+1, err)
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// findRoute needs no reference information for a trip to one city, as that has only one route.
func (c *Case) findRoute(route Route) (err error) {
	c.route, err = trip.AnyRoute(c.query, c.db)
	switch {
	case err != nil || route != ReferenceRoute || !c.query.ToState():
		return err
	case c.query.Route == nil:
		return ErrNoRoute
	}
	c.route, err = c.route.Within(c.query.Route)
	return err
}

// addPlans goes by place, as the evaluator does, and says where that looks like a slip.
func addPlans(cases []*Case, path string) (remarks []string, err error) {
	plans, err := data.ReadSubmission(path)
	if err != nil {
		return nil, err
	}
	if len(plans) != len(cases) {
		remarks = append(remarks, fmt.Sprintf("%s has %d lines for %d queries; they go together by their places, and a query without one has no plan", path, len(plans), len(cases)))
	}
	for i := range min(len(plans), len(cases)) {
		cases[i].plan = plans[i]
	}
	shift := 0
	if first := plans[0].Index; first != nil && *first+cases[0].query.Index == 1 { // one file may count from 0, and the other from 1
		shift = *first - cases[0].query.Index
	}
	for i := range min(len(plans), len(cases)) {
		if plans[i].Index != nil && *plans[i].Index != cases[i].query.Index+shift {
			return append(remarks, fmt.Sprintf("%s: line %d has the idx %d, and by its place is taken for %s", path, i+1, *plans[i].Index, cases[i].ID)), nil
		}
	}
	return remarks, nil
}

// flightsFor are those that a task could take, and those that a plan names.
func flightsFor(cases []*Case) data.Wanted {
	wanted := data.Wanted{Journeys: map[data.Journey]bool{}, Numbers: map[string]bool{}}
	for _, c := range cases {
		for _, journey := range c.route.Journeys {
			wanted.Journeys[journey] = true
		}
		for _, number := range append(c.plan.FlightNumbers(), c.query.Annotated.FlightNumbers()...) {
			wanted.Numbers[number] = true
		}
	}
	return wanted
}

// Task translates the query into a trip that minimises cost.
func (c *Case) Task() (*model.Task, error) {
	t, err := c.translate(trip.Named{})
	if err != nil {
		return nil, err
	}
	return t.Task, nil
}

func (c *Case) translate(named trip.Named) (*trip.Trip, error) {
	if c.fault != nil {
		return nil, c.fault
	}
	t := trip.New(c.query, c.db, c.route, named)
	if err := t.Task.Validate(); err != nil {
		return nil, fmt.Errorf("its trip is no valid task: %w", err)
	}
	return t, nil
}

// Answer is the submission's plan for the Task. One that is missing or cannot be read has a Fault.
func (c *Case) Answer() (*model.Answer, error) {
	if c.fault != nil {
		return nil, c.fault
	}
	return trip.Read(c.query, c.db, c.plan).Answer, nil
}
