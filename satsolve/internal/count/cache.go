package count

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/big"
	"slices"
)

// A cache keeps the counts of components, in a bounded amount of memory. It is a
// hash table with chains, and compares whole keys. Entries lie in the order of
// their making, and a chain starts at its newest, so the newest are easy to drop.
type cache struct {
	entries []entry
	data    []byte  // each entry's key, and then the magnitude of its count
	buckets []int32 // the first entry of each chain, or -1
	serial  uint64  // of the next entry
	seed    maphash.Seed
	used    *usage

	maxEntries, maxData int
}

type entry struct {
	serial                      uint64
	hash                        uint32
	next                        int32
	key, count, end             uint32 // offsets in data
	satisfiable, negative, used bool
}

func newCache(size int, used *usage) *cache {
	if size <= 0 {
		size = 500 << 20
	}
	const entryBytes = 40 // with its share of the buckets
	return &cache{
		buckets: []int32{-1}, seed: maphash.MakeSeed(), used: used,
		maxEntries: min(size/3/entryBytes, 1<<29) + 1, maxData: min(size/3*2, math.MaxInt32),
	}
}

func (c *cache) hash(key []byte) uint32    { return uint32(maphash.Bytes(c.seed, key)) }
func (c *cache) bucket(hash uint32) *int32 { return &c.buckets[hash&uint32(len(c.buckets)-1)] }

// find sets count if the key is there.
func (c *cache) find(key []byte, count *big.Int) (satisfiable, ok bool) {
	hash := c.hash(key)
	for i := *c.bucket(hash); i >= 0; i = c.entries[i].next {
		if e := &c.entries[i]; e.hash == hash && bytes.Equal(c.data[e.key:e.count], key) {
			e.used = true
			c.used.hits++
			if count.SetBytes(c.data[e.count:e.end]); e.negative {
				count.Neg(count)
			}
			return e.satisfiable, true
		}
	}
	return false, false
}

func (c *cache) store(key []byte, count *big.Int, satisfiable bool) {
	size := len(key) + (count.BitLen()+7)/8
	if size > c.maxData {
		return
	}
	for len(c.entries) == c.maxEntries || size > c.maxData-len(c.data) {
		c.evict()
	}
	at := len(c.data)
	c.data = extend(c.data, size, c.maxData)
	count.FillBytes(c.data[at+copy(c.data[at:], key):])
	c.entries = extend(c.entries, 1, c.maxEntries)
	c.entries[len(c.entries)-1] = entry{
		serial: c.serial, hash: c.hash(key), key: uint32(at), count: uint32(at + len(key)), end: uint32(at + size),
		satisfiable: satisfiable, negative: count.Sign() < 0,
	}
	c.serial++
	if len(c.entries) > len(c.buckets) {
		c.relink(2 * len(c.buckets))
	} else {
		c.link(len(c.entries) - 1)
	}
}

// extend lengthens s by n. Its capacity grows fourfold and ends at the limit,
// so that the copies which it leaves to the collector add little to the bound.
func extend[T byte | entry](s []T, n, limit int) []T {
	if n > cap(s)-len(s) {
		for limit/4 >= len(s)+n {
			limit /= 4
		}
		s = append(make([]T, 0, limit), s...)
	}
	return s[:len(s)+n]
}

func (c *cache) link(i int) {
	head := c.bucket(c.entries[i].hash)
	c.entries[i].next, *head = *head, int32(i)
}

func (c *cache) relink(buckets int) {
	c.buckets = slices.Grow(c.buckets[:0], buckets)[:buckets]
	for i := range c.buckets {
		c.buckets[i] = -1
	}
	for i := range c.entries {
		c.link(i)
	}
}

// dropFrom removes the entries with this serial number or a later one.
func (c *cache) dropFrom(serial uint64) {
	for n := len(c.entries); n > 0 && c.entries[n-1].serial >= serial; n-- {
		e := c.entries[n-1]
		*c.bucket(e.hash) = e.next
		c.entries, c.data = c.entries[:n-1], c.data[:e.key]
		c.used.drops++
	}
}

// evict removes the older half, but for entries that were found since the last eviction.
func (c *cache) evict() {
	c.used.evictions++
	kept, data := c.entries[:0], c.data[:0]
	for i, e := range c.entries {
		if !e.used && 2*i < len(c.entries) {
			continue
		}
		gap := e.key - uint32(len(data))
		data = append(data, c.data[e.key:e.end]...)
		e.key, e.count, e.end, e.used = e.key-gap, e.count-gap, e.end-gap, false
		kept = append(kept, e)
	}
	c.entries, c.data = kept, data
	c.relink(len(c.buckets))
}
