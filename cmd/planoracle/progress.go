package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// progress counts outcomes. On a terminal, it shows the count once the work has lasted a second.
type progress struct {
	mu     sync.Mutex
	out    io.Writer
	counts map[string]int
	total  int
	shown  bool
	done   chan struct{}
}

func startProgress(out io.Writer) *progress {
	p := &progress{out: out, counts: map[string]int{}, done: make(chan struct{})}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		go p.tick(time.Now())
	}
	return p
}

func (p *progress) tick(began time.Time) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-p.done:
			return
		case <-ticker.C:
		}
		p.mu.Lock()
		p.erase()
		if p.counts != nil {
			_, _ = fmt.Fprintf(p.out, "%d done in %v", p.total, time.Since(began).Round(time.Second))
			p.shown = true
		}
		p.mu.Unlock()
	}
}

func (p *progress) erase() {
	if p.shown {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
		p.shown = false
	}
}

// count records an outcome, and keeps the line clear while it is written.
func (p *progress) count(label string, write func(first bool)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	write(p.total == 0)
	p.counts[label]++
	p.total++
}

// stop gives the counts in words.
func (p *progress) stop() (summary string, several bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.done)
	p.erase()
	var parts []string
	for _, label := range slices.Sorted(maps.Keys(p.counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", p.counts[label], label))
	}
	p.counts = nil
	return fmt.Sprintf("%d in all: %s", p.total, strings.Join(parts, ", ")), p.total > 1
}
