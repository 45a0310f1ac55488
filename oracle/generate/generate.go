// Package generate makes fresh tasks, whose statuses are proved by solving them.
//
// A task depends only on its Recipe and its index, so any part of a stream can be made by itself. docs/datasets.md says
// how the tasks are made.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
)

// Level is how large the tasks are. The zero value means Medium.
type Level string

// The levels. Trip is for travel only.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
	Trip   Level = "trip"
)

// Recipe says which tasks to make.
type Recipe struct {
	Kind  model.Kind
	Level Level
	Count int
	Seed  uint64
	// Infeasible and Missing are the shares that have no plan, and that need information. Each is rounded to whole tasks.
	Infeasible, Missing float64
	// Unique keeps only optima that nothing ties, and Nontrivial only those that the greedy plan misses.
	Unique, Nontrivial bool
}

// Stream is a recipe's tasks. It is safe for concurrent use.
type Stream struct {
	recipe Recipe
	wanted []wantedStatus
}

// wantedStatus is a model.Status in one byte, as a stream has one for each task.
type wantedStatus uint8

const (
	wantOptimal wantedStatus = iota
	wantInfeasible
	wantNeedsInformation
)

var statusOf = [...]model.Status{
	wantOptimal:          model.Optimal,
	wantInfeasible:       model.Infeasible,
	wantNeedsInformation: model.NeedsInformation,
}

const (
	// maxCount keeps a stream's statuses within 100 MB.
	maxCount = 100_000_000
	// shareTolerance lets two shares pass whose decimals add up to 1, and whose floats add up to a little more.
	shareTolerance = 1e-9
	// statusStream seeds the order of the statuses. A task's own choices are seeded by its index, which is never this.
	statusStream = math.MaxUint64
	// maxDrafts ends the tries for a recipe that no task fits.
	maxDrafts = 10_000
)

// sizes lists the levels of a day or an order. A level's index is its size.
var sizes = []Level{Easy, Medium, Hard}

// New refuses a recipe that cannot be followed.
func New(r Recipe) (*Stream, error) {
	r.Level = cmp.Or(r.Level, Medium)
	if err := r.validate(); err != nil {
		return nil, err
	}
	infeasible := int(math.Round(r.Infeasible * float64(r.Count)))
	missing := int(math.Round(r.Missing * float64(r.Count)))
	wanted := make([]wantedStatus, r.Count)
	for i := range wanted {
		if i < infeasible {
			wanted[i] = wantInfeasible
		} else if i < infeasible+missing {
			wanted[i] = wantNeedsInformation
		}
	}
	random := rand.New(rand.NewPCG(r.Seed, statusStream))
	random.Shuffle(r.Count, func(i, j int) { wanted[i], wanted[j] = wanted[j], wanted[i] })
	return &Stream{recipe: r, wanted: wanted}, nil
}

func (r *Recipe) validate() error {
	isLevel := slices.Contains(sizes, r.Level) || r.Level == Trip && r.Kind == model.Travel
	shares := r.Infeasible + r.Missing
	switch {
	case r.Kind != model.Travel && r.Kind != model.Shopping:
		return fmt.Errorf("the kind is travel or shopping, not %q", r.Kind)
	case !isLevel:
		return fmt.Errorf("the level is easy, medium, hard or, for travel, trip; not %q", r.Level)
	case r.Count < 1 || r.Count > maxCount:
		return fmt.Errorf("the count must be from 1 to %d", maxCount)
	case math.IsNaN(shares) || r.Infeasible < 0 || r.Missing < 0 || shares > 1+shareTolerance:
		return errors.New("the shares must be from 0 to 1, and add up to 1 at most; write 0.2 for 20%")
	}
	return nil
}

// The limits count work, and not time, so that a slow machine makes the same tasks.
var (
	proving    = oracle.Options{WorkLimit: 3_000_000, NoExplain: true}
	explaining = oracle.Options{WorkLimit: 100_000_000}
)

// Task makes the task of an index, from 0.
func (s *Stream) Task(ctx context.Context, index int) (*model.Task, error) {
	recipe := &s.recipe
	if index < 0 || index >= recipe.Count {
		return nil, fmt.Errorf("there is no task %d of %d", index, recipe.Count)
	}
	d := dice{rand.New(rand.NewPCG(recipe.Seed, uint64(index)))}
	want := statusOf[s.wanted[index]]
	for range maxDrafts {
		draft := s.draft(d)
		task := draft.task
		task.Version = model.Version
		task.Kind = recipe.Kind
		task.ID = fmt.Sprintf("%s-%s-%d-%d", recipe.Kind, recipe.Level, recipe.Seed, index+1)
		fits, err := draft.setLimit(ctx, d, want, recipe.Missing > 0)
		if fits && err == nil {
			fits, err = s.fitsRecipe(ctx, task, want)
		}
		switch {
		case ctx.Err() != nil: // a search that was cut short must not decide which draft is kept
			return nil, ctx.Err()
		case err != nil:
			return nil, err
		case fits:
			return task, nil
		}
	}
	return nil, fmt.Errorf("none of %d drafts of task %d fits the recipe", maxDrafts, index+1)
}

func (s *Stream) draft(d dice) *draft {
	if s.recipe.Level == Trip {
		return draftTrip(d)
	}
	size := slices.Index(sizes, s.recipe.Level)
	if s.recipe.Kind == model.Travel {
		return draftDay(d, size)
	}
	return draftOrder(d, size)
}

// fitsRecipe reports whether a task is proved to have the wanted status, and to be unique and nontrivial if it must.
func (s *Stream) fitsRecipe(ctx context.Context, task *model.Task, want model.Status) (bool, error) {
	options := proving
	if s.recipe.Unique {
		options.AllOptima = 1
	}
	result, err := oracle.Solve(ctx, task, options)
	if err != nil {
		return false, err
	}
	mayHaveTies := result.OptimaComplete != nil && !*result.OptimaComplete
	if result.Status != want || mayHaveTies {
		return false, nil
	}
	if want != model.Optimal || !s.recipe.Nontrivial {
		return true, nil
	}
	greedy, err := gradeGreedy(ctx, task)
	if err != nil {
		return false, err
	}
	return !greedy.Optimal, nil
}

// Truth is a task's result, which is also its right answer.
type Truth struct {
	*model.Result
	// Greedy is nil if the task has no plan.
	Greedy *Greedy `json:"greedy,omitempty"`
}

// TruthOf solves a task that a Stream has made.
func TruthOf(ctx context.Context, task *model.Task) (*Truth, error) {
	result, err := oracle.Solve(ctx, task, explaining)
	truth := &Truth{Result: result}
	if err == nil && result.Plan != nil {
		truth.Greedy, err = gradeGreedy(ctx, task)
	}
	return truth, cmp.Or(ctx.Err(), err)
}
