package server

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/planoracle/planoracle/model"
	"github.com/planoracle/planoracle/oracle"
	"github.com/planoracle/planoracle/oracle/episode"
)

// A reference is reckoned to weigh this much, and so many times its task as compact JSON.
const baseWeight, weightPerByte = 8000, 16

// progress is how much of a reference is known.
type progress int32

const (
	unread progress = iota
	read
	solved
	explained
)

// reference is a task's grader, and what the server knows of the searches that it has behind it.
type reference struct {
	// turn is held by the one request that moves the reference on, so that those who wait for it keep no other search waiting.
	turn    semaphore
	reached atomic.Int32

	// These are set before read is reached.
	grader *oracle.Grader
	task   *model.Task
	weight int64
	// environment is made for the first episode.
	environment func() (*episode.Environment, error)
}

func newReference() *reference { return &reference{turn: make(semaphore, 1)} }

func (r *reference) has(p progress) bool { return progress(r.reached.Load()) >= p }

// advance calls work under the semaphore slots, unless the goal is reached, by now or by those who came first. It reports whether
// it did. The work reports how far it came.
func (r *reference) advance(ctx context.Context, goal progress, slots semaphore, work func() (progress, error)) (worked bool, err error) {
	if r.has(goal) {
		return false, nil
	}
	err = r.turn.do(ctx, func() error {
		worked = !r.has(goal)
		if !worked {
			return nil
		}
		return slots.do(ctx, func() error {
			reached, err := work()
			if !r.has(reached) && err == nil && ctx.Err() == nil { // the grader keeps nothing that a context cut short
				r.reached.Store(int32(reached))
			}
			return err
		})
	})
	return worked, err
}

// withReference lends the reference of a task, read and validated.
func (s *Server) withReference(ctx context.Context, text []byte, use func(*reference) error) error {
	return s.withSlot(ctx, text, func(slot *slot) error { return use(slot.reference) })
}

func (s *Server) withSlot(ctx context.Context, text []byte, use func(*slot) error) error {
	slot := s.cache.borrow(text)
	defer s.cache.giveBack(slot)
	_, err := slot.advance(ctx, read, s.checks, func() (progress, error) { return read, slot.load(text, s.config.Options) })
	if err == nil && ctx.Err() == nil {
		err = use(slot)
	}
	return errors.Join(taskInput.blame(err), ctx.Err())
}

func (r *reference) load(text []byte, options oracle.Options) error {
	task, err := model.ParseTask(text)
	if err != nil {
		return err
	}
	// The text is no measure: with aliases, a little YAML makes a large task.
	compact, err := marshal(task)
	if err != nil {
		return err
	}
	r.task = task
	r.weight = baseWeight + weightPerByte*int64(len(compact))
	r.environment = sync.OnceValues(func() (*episode.Environment, error) { return episode.NewEnvironment(task, options) })
	r.grader, err = oracle.NewGrader(task, options)
	return err
}

// consult calls work once: as a search if the goal is yet to be reached, and otherwise as a check.
func (s *Server) consult(ctx context.Context, r *reference, goal progress, work func() (progress, error)) error {
	worked, err := r.advance(ctx, goal, s.searches, func() (progress, error) {
		s.searchesBegun.Add(1)
		return work()
	})
	if worked || err != nil {
		return err
	}
	return s.checks.do(ctx, func() error {
		_, err := work()
		return err
	})
}
