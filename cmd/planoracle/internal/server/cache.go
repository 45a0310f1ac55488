package server

import (
	"container/list"
	"crypto/sha256"
	"sync"
)

type digest = [sha256.Size]byte

// cache finds a reference by the text of its task. One that is in use is never dropped, so that simultaneous requests
// share a search however small the cache is. Of the idle ones, the least recently used go first.
type cache struct {
	limit int64

	mutex sync.Mutex
	slots map[digest]*slot
	// idle has the newest slot first, and bytes is their weight.
	idle  list.List
	bytes int64
}

type slot struct {
	*reference
	key   digest
	users int
	place *list.Element
}

func newCache(limit int64) *cache { return &cache{limit: limit, slots: map[digest]*slot{}} }

// borrow must be followed by giveBack.
func (c *cache) borrow(text []byte) *slot {
	key := sha256.Sum256(text)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s := c.slots[key]
	if s == nil {
		s = &slot{reference: newReference(), key: key}
		c.slots[key] = s
	} else if s.users == 0 {
		c.idle.Remove(s.place)
		c.bytes -= s.weight
	}
	s.users++
	return s
}

// borrowAgain is borrow, for a slot that is borrowed already.
func (c *cache) borrowAgain(s *slot) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s.users++
}

func (c *cache) giveBack(s *slot) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	s.users--
	if s.users > 0 {
		return
	}
	if s.grader == nil || s.weight > c.limit { // neither is worth the place of others
		delete(c.slots, s.key)
		return
	}
	s.place = c.idle.PushFront(s)
	for c.bytes += s.weight; c.bytes > c.limit; {
		oldest := c.idle.Remove(c.idle.Back()).(*slot)
		c.bytes -= oldest.weight
		delete(c.slots, oldest.key)
	}
}

func (c *cache) size() (tasks int, bytes int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.idle.Len(), c.bytes
}
