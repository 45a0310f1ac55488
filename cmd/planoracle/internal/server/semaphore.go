package server

import "context"

// semaphore lets in as many at a time as its capacity, in order of arrival.
type semaphore chan struct{}

func (s semaphore) acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s semaphore) tryAcquire() bool {
	select {
	case s <- struct{}{}:
		return true
	default:
		return false
	}
}

func (s semaphore) isFull() bool { return len(s) == cap(s) }

func (s semaphore) release() { <-s }

func (s semaphore) do(ctx context.Context, work func() error) error {
	if err := s.acquire(ctx); err != nil {
		return err
	}
	defer s.release()
	return work()
}
