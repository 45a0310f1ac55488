package oracle

import (
	"context"
	"sync/atomic"

	"github.com/planoracle/planoracle/model"
)

// memo is a result that is worked out once, however many ask for it at a time.
type memo struct {
	kept atomic.Pointer[model.Result]
	// working is held by the one call that works.
	working chan struct{}
}

func newMemo() *memo { return &memo{working: make(chan struct{}, 1)} }

// get gives late to a caller whose context ends while it waits. What a context cut short is not kept for the others.
func (m *memo) get(ctx context.Context, late *model.Result, work func() (*model.Result, error)) (*model.Result, error) {
	if kept := m.kept.Load(); kept != nil {
		return kept, nil
	}
	select {
	case m.working <- struct{}{}:
		defer func() { <-m.working }()
	case <-ctx.Done():
		return late, nil
	}
	if kept := m.kept.Load(); kept != nil {
		return kept, nil
	}
	result, err := work()
	if err == nil && ctx.Err() == nil {
		m.kept.Store(result)
	}
	return result, err
}
