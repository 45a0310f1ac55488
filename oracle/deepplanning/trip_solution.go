package deepplanning

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/deepplanning/internal/tour"
	"github.com/planoracle/planoracle/oracle/internal/files"
)

// draft is a plan that could be written, and the variant of the task that gave it.
type draft struct {
	task     *model.Task
	plan     *model.Plan
	total    model.Money
	written  *tour.Plan
	official Official
}

func (c *Case) draftOf(task *model.Task, plan *model.Plan) *draft {
	written := c.trip.PlanOf(plan)
	return &draft{task, plan, *plan.Total, written, c.scorePlan(written)}
}

// beats puts the official score first, then the rules that are failed, and then the cost.
func (d *draft) beats(other *draft) bool {
	if d.official.Composite != other.official.Composite {
		return d.official.Composite > other.official.Composite
	}
	if len(d.official.Failed) != len(other.official.Failed) {
		return len(d.official.Failed) < len(other.official.Failed)
	}
	return d.total < other.total
}

// tripSearch looks among the variants of a trip, all of whose plans are plans of the task.
type tripSearch struct {
	source  *Case
	options oracle.Options
	known   *model.Task
	best    *draft
	// cut is set once a limit has ended a search for a cheaper plan, or one with a better score.
	cut bool
}

func (c *Case) solveTrip(ctx context.Context, options oracle.Options) (*Solution, error) {
	known := c.trip.Known()
	result, err := oracle.Solve(ctx, known, options)
	if err != nil {
		return nil, err
	}
	s := &Solution{Task: c.ID, Status: result.Status}
	if result.Plan == nil {
		return s, c.explainUnwritten(ctx, s, options)
	}
	search := &tripSearch{source: c, options: options, known: known, best: c.draftOf(known, result.Plan)}
	cheapest := search.best
	if err := search.satisfyEvaluator(ctx); err != nil {
		return nil, err
	}
	if err := search.polish(ctx); err != nil {
		return nil, err
	}
	best := search.best
	s.Total = &best.total
	s.Official = &best.official
	if best.total > cheapest.total {
		s.Least = &cheapest.total
		if s.Status == model.Optimal {
			s.Status = model.Feasible
		}
	}
	if search.cut && (s.Least != nil || !best.official.Passes()) {
		s.Status = model.Bounded
	}
	switch {
	case best.official.Passes():
	case c.trip.Disputes != nil:
		s.Why = strings.Join(c.trip.Disputes, "; ")
	case search.cut:
		s.Why = "a limit came before a plan that passes was found"
	default:
		s.Why = "no plan was found that obeys the prompt and also passes " + strings.Join(best.official.Failed, ", ")
	}
	folder := "planoracle_" + c.group
	s.Files = []File{
		{filepath.Join(folder, c.reportPath()), []byte(best.written.Text())},
		{filepath.Join(folder, c.convertedPath()), files.JSON(best.written)},
	}
	return s, nil
}

// explainUnwritten completes the solution of a trip for which there is no plan.
func (c *Case) explainUnwritten(ctx context.Context, s *Solution, options oracle.Options) error {
	if s.Status == model.Unknown {
		return nil
	}
	if c.trip.Disputes != nil && len(c.Task.Legs) == 0 {
		s.Why = strings.Join(c.trip.Disputes, "; ")
		return nil
	}
	finding, why, err := c.blame(ctx, c.trip.Known(), options)
	s.Why = why
	if finding == Undecided && len(c.Task.Legs) > 0 {
		s.Status = model.NeedsInformation
	}
	return err
}

// satisfyEvaluator looks for the cheapest plan with the best official score. Where no plan with the stored names passes
// the rules of common sense, it tries each of the two by itself.
func (s *tripSearch) satisfyEvaluator(ctx context.Context) error {
	if s.best.official.Passes() {
		return nil
	}
	stored := s.source.trip.Stored()
	if err := s.tryEach(ctx, s.source.trip.Passable(stored)); err != nil || s.best.official.Passes() {
		return err
	}
	return s.tryEach(ctx, slices.Concat(s.source.trip.Passable(s.known), s.source.trip.NearlyPassable(stored), []*model.Task{stored}))
}

func (s *tripSearch) tryEach(ctx context.Context, variants []*model.Task) error {
	for _, task := range variants {
		if s.best.official.Passes() {
			task = s.capped(task)
		}
		found, err := s.try(ctx, task)
		if err == nil && found != nil && found.official.Commonsense < 1 { // the evaluator misreads much that passes midnight
			_, err = s.try(ctx, tour.BeforeMidnight(task))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// try solves a variant, and keeps its plan if that is the best so far. The draft is nil if there is no plan.
func (s *tripSearch) try(ctx context.Context, task *model.Task) (*draft, error) {
	result, err := oracle.Solve(ctx, task, s.options)
	if err != nil {
		return nil, err
	}
	if result.Status == model.Bounded || result.Status == model.Unknown {
		s.cut = true
	}
	if result.Plan == nil {
		return nil, nil
	}
	found := s.source.draftOf(task, result.Plan)
	if found.beats(s.best) {
		s.best = found
	}
	return found, nil
}

// briefWork limits each search for a more pleasant plan, which needs no proof.
const briefWork = 1_000_000

func (s *tripSearch) brief() oracle.Options {
	options := s.options
	if options.WorkLimit == 0 || options.WorkLimit > briefWork {
		options.WorkLimit = briefWork
	}
	return options
}

// polish looks for a plan that is as cheap and scores as well, and that a person would rather take.
func (s *tripSearch) polish(ctx context.Context) error {
	// A plan of the whole task may pass by chance, so others at its cost are first sought where they are sure to.
	variants := []*model.Task{s.best.task}
	if s.best.task == s.known && s.best.official.Commonsense == 1 {
		variants = append(s.source.trip.Passable(s.source.trip.Stored()), s.known)
	}
	for _, variant := range variants {
		if done, err := s.adopt(ctx, tour.Habitual(s.capped(variant))); done || err != nil {
			return err
		}
	}
	var failure error
	hasPlan := func(task *model.Task) bool {
		result, err := oracle.Solve(ctx, task, s.brief())
		failure = cmp.Or(failure, err)
		return err == nil && result.Plan != nil
	}
	for _, variant := range variants {
		retimed := tour.Retimed(s.capped(variant), s.best.plan, hasPlan)
		if failure != nil {
			return failure
		}
		if done, err := s.adopt(ctx, retimed); done || err != nil {
			return err
		}
	}
	return nil
}

// capped has no plan that is dearer than the best.
func (s *tripSearch) capped(variant *model.Task) *model.Task {
	task := *variant
	task.Budget.Max = new(s.best.total)
	return &task
}

// adopt looks in a variant for a cheapest plan with few meals and sights, and then little time on the way. It takes that
// for the best, unless the best beats it.
func (s *tripSearch) adopt(ctx context.Context, variant *model.Task) (bool, error) {
	task := *variant
	task.Objective = []model.Term{
		{Sense: model.Minimize, Name: model.TermCost},
		{Sense: model.Minimize, Name: model.TermCount},
		{Sense: model.Minimize, Name: model.TermTravelMinutes},
	}
	result, err := oracle.Solve(ctx, &task, s.brief())
	if err != nil || result.Plan == nil {
		return false, err
	}
	found := s.source.draftOf(variant, result.Plan)
	if s.best.beats(found) {
		return false, nil
	}
	s.best = found
	return true, nil
}
