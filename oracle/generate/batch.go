package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/generate/internal/draft"
)

// batch makes the tasks that come of one draft: a single one, or twins.
type batch struct {
	*Stream
	drafter *draft.Drafter
	random  *rand.Rand
	// first is the index of the first.
	first  int
	wanted []wantedStatus
}

// next is nil if the next draft does not fit the recipe.
func (b *batch) next(ctx context.Context) (made []*solved, err error) {
	d, err := b.drafter.Next(ctx)
	if d == nil {
		return nil, err
	}
	if slices.Equal(b.wanted, []wantedStatus{wantOptimal, wantOptimal}) {
		return b.twinsWithPlans(ctx, d)
	}
	// A lone infeasible task may hold a doubt as well, so that finding one does not settle its status.
	allInDoubt := slices.Contains(b.wanted, wantNeedsInformation) || len(b.wanted) == 1 && b.random.IntN(3) == 0
	for k, want := range b.wanted {
		var changes []draft.Change
		if want == wantInfeasible {
			changes = append(changes, d.Clash())
		}
		if want != wantOptimal && allInDoubt {
			changes = append(changes, d.Doubt())
		}
		s, err := b.prove(ctx, d.Task(changes...), k)
		if s == nil {
			return nil, err
		}
		made = append(made, s)
	}
	return made, nil
}

// maxSetbacks is how many are tried on one draft.
const maxSetbacks = 4

// twinsWithPlans takes the optimum away from one of them, so that its own is worse.
func (b *batch) twinsWithPlans(ctx context.Context, d *draft.Draft) ([]*solved, error) {
	k := b.random.IntN(2)
	better, err := b.prove(ctx, d.Task(), k)
	if better == nil {
		return nil, err
	}
	setbacks := b.drafter.Setbacks(better.task, better.result.Plan)
	for _, setback := range setbacks[:min(len(setbacks), maxSetbacks)] {
		worse, err := b.prove(ctx, d.Task(setback), 1-k)
		if err != nil {
			return nil, err
		}
		if worse == nil {
			continue
		}
		grade, err := better.grader.Grade(ctx, &model.Answer{Plan: worse.result.Plan})
		if err != nil {
			return nil, err
		}
		if grade.Verdict == model.Fail {
			made := []*solved{worse, worse}
			made[k] = better
			return made, nil
		}
	}
	return nil, nil
}

// prove names the batch's task k, and solves it. It is nil unless it is proved to be what the recipe asks for.
func (b *batch) prove(ctx context.Context, task *model.Task, k int) (*solved, error) {
	mix := draft.MixOf(b.profile)
	stream := fmt.Sprintf("%s-%s-%d", mix.Kind, mix.Level, b.recipe.Seed)
	task.ID = fmt.Sprintf("%s-%d", stream, b.first+k+1)
	if b.recipe.Twins {
		task.Pair = fmt.Sprintf("%s-pair-%d", stream, b.first/2+1)
	}
	s, err := solve(ctx, task)
	if err != nil || s.result.Status != statusOf[b.wanted[k]] {
		return nil, err
	}
	fits := mix.Allows(s.cause)
	switch b.wanted[k] {
	case wantInfeasible:
		fits = fits && *s.result.ExplanationComplete && len(s.result.Repairs) > 0
	case wantOptimal:
		fits, err = b.isHardEnough(ctx, s)
	case wantNeedsInformation:
	}
	if !fits || err != nil {
		return nil, err
	}
	return s, nil
}

// isHardEnough reports whether an optimum is unique and nontrivial, if it must be.
func (b *batch) isHardEnough(ctx context.Context, s *solved) (bool, error) {
	if b.recipe.Unique {
		options := proving
		options.AllOptima = 1
		result, err := oracle.Solve(ctx, s.task, options)
		if err != nil || result.OptimaComplete == nil || !*result.OptimaComplete {
			return false, err
		}
	}
	if !b.recipe.Nontrivial {
		return true, nil
	}
	greedy, err := s.gradeGreedy(ctx)
	return err == nil && !greedy.Optimal, err
}
