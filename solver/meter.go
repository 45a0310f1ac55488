// Package solver is the part of searching that knows no domain: limits, ordered objectives and honest outcomes.
//
// It serves the packages travel and shopping. Programs call package oracle.
package solver

import (
	"cmp"
	"context"
	"time"
)

// Limits cut a search short. A zero Time or Work sets no limit.
type Limits struct {
	Time time.Duration
	// Work counts steps, so it cuts a search at the same place on every run.
	Work int64
	// Memory is in bytes, and DefaultMemory if zero.
	Memory int
}

// DefaultMemory is 1 GB.
const DefaultMemory = 1_000_000_000

// Meter counts one task's work against its limits. It is not safe for concurrent use.
type Meter struct {
	ctx      context.Context
	deadline time.Time
	reserved time.Duration
	limit    int64
	spent    int64
	memory   int
	// unpolled is the work since the clock was last read.
	unpolled int64
	stopped  bool
	// parent is the meter that this one is a part of, if it is.
	parent *Meter
}

// pollEvery is how many steps share one reading of the clock, which would otherwise cost as much as a small step.
const pollEvery = 16

// NewMeter starts the clock.
func NewMeter(ctx context.Context, limits Limits) *Meter {
	memory := cmp.Or(limits.Memory, DefaultMemory)
	m := &Meter{ctx: ctx, limit: limits.Work, memory: memory, stopped: ctx.Err() != nil}
	if limits.Time > 0 {
		m.deadline = time.Now().Add(limits.Time)
	}
	return m
}

// Part gives a meter for some of the work, which stops after so many steps, or with this one.
func (m *Meter) Part(steps int64) *Meter {
	return &Meter{parent: m, memory: m.memory, limit: max(1, steps), stopped: m.stopped}
}

// Memory is the bytes that a search may hold. Each shares them out among its own structures, by their sizes alone, so
// that it ends at the same place on every run.
func (m *Meter) Memory() int { return m.memory }

// Reserve leaves some time before the limit, for checking a plan.
func (m *Meter) Reserve(d time.Duration) { m.reserved = max(m.reserved, d) }

// Spent is the work so far.
func (m *Meter) Spent() int64 { return m.spent }

// Spend records steps of work, and reports whether the search may go on. Once false, it stays false.
func (m *Meter) Spend(steps int) bool {
	m.spent += int64(steps)
	if m.limit > 0 && m.spent > m.limit {
		m.stopped = true
	}
	if m.parent != nil {
		if !m.parent.Spend(steps) {
			m.stopped = true
		}
		return !m.stopped
	}
	m.unpolled += int64(steps)
	if m.unpolled >= pollEvery {
		return m.Poll()
	}
	return !m.stopped
}

// Poll looks at the clock and the context now, and reports whether the search may go on.
func (m *Meter) Poll() bool {
	m.unpolled = 0
	if !m.hasTime() {
		m.stopped = true
	}
	return !m.stopped
}

func (m *Meter) hasTime() bool {
	if m.parent != nil {
		return m.parent.Poll()
	}
	if m.ctx.Err() != nil {
		return false
	}
	return m.deadline.IsZero() || time.Until(m.deadline) > m.reserved
}

// Stopped reports whether a limit has been seen.
func (m *Meter) Stopped() bool { return m.stopped }
