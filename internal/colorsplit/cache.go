package colorsplit

import (
	"context"
	"sync"
)

// A cache shares the tables of the latest families among all counters of a plan.
type cache struct {
	capacity int

	mu      sync.Mutex
	entries map[*family]*cacheEntry
	queue   []*family // oldest first
}

type cacheEntry struct {
	turn   chan struct{} // a lock that one can stop waiting for
	tables *rowTables    // nil until they are built
}

func newCache(capacity int) *cache {
	return &cache{capacity: capacity, entries: map[*family]*cacheEntry{}}
}

// get returns the tables of f, which it builds unless another goroutine has.
func (c *cache) get(ctx context.Context, f *family, build func(*rowTables) error) (*rowTables, error) {
	e := c.entry(f)
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if e.tables == nil {
		tables := new(rowTables)
		if err := build(tables); err != nil {
			return nil, err
		}
		e.tables = tables
	}
	return e.tables, nil
}

func (c *cache) entry(f *family) *cacheEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[f]
	if e == nil {
		if len(c.queue) == c.capacity {
			delete(c.entries, c.queue[0])
			c.queue = c.queue[1:]
		}
		e = &cacheEntry{turn: make(chan struct{}, 1)}
		c.entries[f] = e
		c.queue = append(c.queue, f)
	}
	return e
}
