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

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle/generate/internal/draft"
)

// Level is a built-in Profile. The zero value means Medium.
type Level string

// The levels. Trip is for travel only.
const (
	Starter Level = "starter"
	Easy    Level = "easy"
	Medium  Level = "medium"
	Hard    Level = "hard"
	Trip    Level = "trip"
)

// Recipe says which tasks to make.
type Recipe struct {
	Kind  model.Kind
	Level Level
	// Profile takes the place of Kind and Level.
	Profile *Profile
	Count   int
	Seed    uint64
	// Infeasible and Missing are the shares that have no plan, and that need information. Each is rounded to whole tasks.
	Infeasible, Missing float64
	// Unique keeps only optima that nothing ties, and Nontrivial only those that the greedy plan misses.
	Unique, Nontrivial bool
	// Twins makes the tasks in pairs, which differ in one value. No answer passes both.
	Twins bool
}

// Stream is a recipe's tasks. It is safe for concurrent use.
type Stream struct {
	recipe  Recipe
	profile draft.Profile
	wanted  []wantedStatus
}

const (
	// maxCount keeps a stream's statuses within 100 MB.
	maxCount = 100_000_000
	// shareTolerance lets two shares pass whose decimals add up to 1, and whose floats add up to a little more.
	shareTolerance = 1e-9
	// maxDrafts ends the tries for a recipe that no task fits.
	maxDrafts = 2000
)

// New refuses a recipe that cannot be followed.
func New(r Recipe) (*Stream, error) {
	s := &Stream{recipe: r}
	if r.Profile != nil {
		s.profile = r.Profile.drafting
	}
	if s.profile == nil {
		var err error
		s.profile, _, err = draft.Level(r.Kind, string(cmp.Or(r.Level, Medium)))
		if err != nil {
			return nil, err
		}
	}
	if err := r.validate(); err != nil {
		return nil, err
	}
	s.wanted = r.statuses()
	return s, nil
}

func (r *Recipe) validate() error {
	shares := r.Infeasible + r.Missing
	switch {
	case r.Count < 1 || r.Count > maxCount:
		return fmt.Errorf("the count must be from 1 to %d", maxCount)
	case math.IsNaN(shares) || r.Infeasible < 0 || r.Missing < 0 || shares > 1+shareTolerance:
		return errors.New("the shares must be from 0 to 1, and add up to 1 at most; write 0.2 for 20%")
	case r.Twins && r.Count%2 != 0:
		return errors.New("twins come in pairs, so the count must be even")
	case r.Twins && max(r.Infeasible, r.Missing) > 0.5:
		return errors.New("twins are never both infeasible, nor do both need information, so each share is 0.5 at most")
	}
	return nil
}

// Task makes the task of an index, from 0.
func (s *Stream) Task(ctx context.Context, index int) (*model.Task, error) {
	made, err := s.make(ctx, index)
	if err != nil {
		return nil, err
	}
	return made.task, nil
}

// TaskAndTruth gives what Task and TruthOf do, but solves the task only once.
func (s *Stream) TaskAndTruth(ctx context.Context, index int) (*model.Task, *Truth, error) {
	made, err := s.make(ctx, index)
	if err != nil {
		return nil, nil, err
	}
	truth, err := made.truth(ctx)
	if err != nil {
		return nil, nil, err
	}
	return made.task, truth, nil
}

func (s *Stream) make(ctx context.Context, index int) (*solved, error) {
	if index < 0 || index >= s.recipe.Count {
		return nil, fmt.Errorf("there is no task %d of %d", index, s.recipe.Count)
	}
	// Twins are drafted together, from the index of the first.
	first, size := index, 1
	if s.recipe.Twins {
		first, size = index-index%2, 2
	}
	random := rand.New(rand.NewPCG(s.recipe.Seed, uint64(first)))
	b := &batch{Stream: s, drafter: draft.NewDrafter(s.profile, random), random: random, first: first, wanted: s.wanted[first : first+size]}
	why := errors.New("the profile's sizes, products or places may leave no room for its causes, or too much is asked of an optimum")
	for range maxDrafts {
		made, err := b.next(ctx)
		_, isInvalid := errors.AsType[*model.Error](err)
		switch {
		case ctx.Err() != nil: // a search that was cut short must not decide which draft is kept
			return nil, ctx.Err()
		case isInvalid: // a user's names or amounts can spoil a rare draft, which must not end a long stream
			why = err
		case err != nil:
			return nil, err
		case made != nil:
			return made[index-first], nil
		}
	}
	return nil, fmt.Errorf("none of %d drafts of task %d fits the recipe: %w", maxDrafts, index+1, why)
}
