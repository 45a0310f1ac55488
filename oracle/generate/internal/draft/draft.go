// Package draft makes a task together with the two changes that take its plan away.
//
// A draft is built around a planted plan, which keeps every rule. It holds two traps, each of which one value springs: a
// clash, which leaves no plan, and a doubt, which leaves only plans that rely on an unknown. Nothing here knows which
// status is wanted, so the tasks of all three are alike but for those values. Nothing here is a proof either: package
// generate solves each task, and throws a draft away if it is not what it was meant to be.
package draft

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/planoracle/planoracle/model"
)

// Draft is a task that is meant to have a plan.
type Draft struct {
	task         *model.Task
	clash, doubt Change
}

// Change sets one value in a copy of a task. The copy owns its lists, but not what their entries point to.
type Change func(*model.Task)

// Clash is meant to make the task infeasible.
func (d *Draft) Clash() Change { return d.clash }

// Doubt is meant to make it need information.
func (d *Draft) Doubt() Change { return d.doubt }

// Task is a copy, with some changes made.
func (d *Draft) Task(changes ...Change) *model.Task { return changed(d.task, changes...) }

func changed(task *model.Task, changes ...Change) *model.Task {
	t := *task
	t.Products = slices.Clone(t.Products)
	t.Needs = slices.Clone(t.Needs)
	t.Pricing = slices.Clone(t.Pricing)
	t.Shipping = slices.Clone(t.Shipping)
	t.Exclusive = slices.Clone(t.Exclusive)
	t.Legs = slices.Clone(t.Legs)
	t.Activities = slices.Clone(t.Activities)
	t.Services = slices.Clone(t.Services)
	t.Lodging = slices.Clone(t.Lodging)
	t.Wishes = slices.Clone(t.Wishes)
	t.Limits = slices.Clone(t.Limits)
	for _, change := range changes {
		change(&t)
	}
	return &t
}

// Drafter makes the drafts for one task.
type Drafter struct {
	profile      Profile
	dice         dice
	clash, doubt model.Cause
	drafts       int
}

// Some causes fit more drafts than others, so new ones for each draft would skew the mix. But a few pairs fit none.
const (
	draftsPerDoubt = 10
	draftsPerClash = 100
)

// NewDrafter takes a valid profile.
func NewDrafter(profile Profile, random *rand.Rand) *Drafter {
	return &Drafter{profile: profile, dice: dice{random}}
}

// Next is nil where the dice left no room for a trap.
func (r *Drafter) Next(ctx context.Context) (*Draft, error) {
	mix := r.profile.mix()
	if r.drafts%draftsPerClash == 0 {
		r.clash = r.dice.weighted(mix.Causes)
	}
	if r.drafts%draftsPerDoubt == 0 {
		r.doubt = r.dice.weighted(mix.Unknowns)
	}
	r.drafts++
	s := &sketch{ctx: ctx, dice: r.dice, mix: mix, clashCause: r.clash, doubtCause: r.doubt, knows: map[model.UnknownID]model.Value{}}
	s.task = &model.Task{Version: model.Version, ID: "draft", Kind: mix.Kind}
	if !r.profile.fill(s) || !s.finish() {
		return nil, s.err
	}
	return &Draft{task: s.task, clash: s.clash, doubt: s.doubt}, nil
}
