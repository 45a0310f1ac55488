package server

import (
	"container/list"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/planoracle/planoracle/oracle/episode"
)

// episodes are those that are open. Each keeps its task's slot borrowed, so that the episodes of a task share a solve.
type episodes struct {
	cache  *cache
	limits EpisodeLimits
	now    func() time.Time

	mutex sync.Mutex
	byID  map[string]*openEpisode
	// byUse has the one that was used last first.
	byUse list.List
	// holders counts the episodes of each task, and bytes is the weight of those tasks.
	holders map[*slot]int
	bytes   int64
}

// EpisodeLimits bound the episodes that are open at once: their number, the size of their tasks, and the time between two calls.
type EpisodeLimits struct {
	Count  int
	Bytes  int64
	Expiry time.Duration
}

type openEpisode struct {
	*episode.Episode
	id string
	// turn lets one request at it at a time.
	turn semaphore

	slot     *slot
	lastUsed time.Time
	place    *list.Element
}

func newEpisodes(c *cache, limits EpisodeLimits) *episodes {
	return &episodes{cache: c, limits: limits, now: time.Now, byID: map[string]*openEpisode{}, holders: map[*slot]int{}}
}

// add gives the episode an id that nobody can guess. The slot must be borrowed while it runs.
func (t *episodes) add(e *episode.Episode, s *slot) (id string, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.expire()
	isNewTask := t.holders[s] == 0
	switch {
	case len(t.byID) >= t.limits.Count:
		return "", refuse(http.StatusServiceUnavailable, "the server is at its limit of %d open episodes; close some, or try again", t.limits.Count)
	case isNewTask && t.bytes > 0 && t.bytes+s.weight > t.limits.Bytes:
		return "", refuse(http.StatusServiceUnavailable, "the tasks of the open episodes fill the server's memory for them; close some, or try again")
	case isNewTask:
		t.cache.borrowAgain(s)
		t.bytes += s.weight
	}
	t.holders[s]++
	open := &openEpisode{Episode: e, id: rand.Text(), turn: make(semaphore, 1), slot: s, lastUsed: t.now()}
	open.place = t.byUse.PushFront(open)
	t.byID[open.id] = open
	return open.id, nil
}

// find counts as a use.
func (t *episodes) find(id string) (*openEpisode, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.expire()
	open := t.byID[id]
	if open == nil {
		return nil, refuse(http.StatusNotFound, "episode: %.100q is not open; it has ended, or had no call for %v", id, t.limits.Expiry)
	}
	open.lastUsed = t.now()
	t.byUse.MoveToFront(open.place)
	return open, nil
}

func (t *episodes) remove(open *openEpisode) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.byID[open.id] != nil {
		t.drop(open)
	}
}

func (t *episodes) count() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.expire()
	return len(t.byID)
}

// expire and drop need the mutex to be held.
func (t *episodes) expire() {
	for t.byUse.Len() > 0 {
		oldest := t.byUse.Back().Value.(*openEpisode)
		if t.now().Sub(oldest.lastUsed) <= t.limits.Expiry {
			return
		}
		t.drop(oldest)
	}
}

func (t *episodes) drop(open *openEpisode) {
	delete(t.byID, open.id)
	t.byUse.Remove(open.place)
	t.holders[open.slot]--
	if t.holders[open.slot] == 0 {
		delete(t.holders, open.slot)
		t.bytes -= open.slot.weight
		t.cache.giveBack(open.slot)
	}
}
