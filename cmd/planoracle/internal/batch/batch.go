// Package batch runs a stream of jobs side by side, and hands their outcomes over in order.
package batch

import (
	"context"
	"iter"
	"sync"
)

// lookAhead is how many jobs for each worker may be begun past the oldest that is unfinished. It bounds the memory.
const lookAhead = 128

// Run calls work on each input, with that many workers, and emit on each output in the inputs' order.
//
// Once ctx ends no more work is begun, but what was begun is emitted. If emit fails, Run cancels the work and returns
// the error. It does not wait for inputs that are blocked on a read.
func Run[In, Out any](ctx context.Context, workers int, inputs iter.Seq[In], work func(context.Context, In) Out, emit func(Out) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	feed := make(chan In)
	go func() {
		defer close(feed)
		for input := range inputs {
			select {
			case feed <- input:
			case <-ctx.Done():
				return
			}
		}
	}()

	// A worker takes an input and its place in line as one step, so that the line is in order.
	line := make(chan chan Out, lookAhead*workers)
	var taking sync.Mutex
	take := func() (input In, place chan Out) {
		taking.Lock()
		defer taking.Unlock()
		select {
		case input, more := <-feed:
			place = make(chan Out, 1)
			if more && ctx.Err() == nil {
				line <- place
				return input, place
			}
		case <-ctx.Done():
		}
		return input, nil
	}
	for range workers {
		running.Go(func() {
			for input, place := take(); place != nil; input, place = take() {
				place <- work(ctx, input)
			}
		})
	}
	go func() {
		running.Wait()
		close(line)
	}()

	var err error
	for place := range line {
		if output := <-place; err == nil {
			err = emit(output)
			if err != nil {
				cancel()
			}
		}
	}
	return err
}
