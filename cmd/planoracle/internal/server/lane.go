package server

import "context"

// lane lets in as many at a time as its capacity, in order of arrival.
type lane chan struct{}

func (l lane) enter(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l lane) tryEnter() bool {
	select {
	case l <- struct{}{}:
		return true
	default:
		return false
	}
}

func (l lane) isFull() bool { return len(l) == cap(l) }

func (l lane) leave() { <-l }

func (l lane) do(ctx context.Context, work func() error) error {
	if err := l.enter(ctx); err != nil {
		return err
	}
	defer l.leave()
	return work()
}
