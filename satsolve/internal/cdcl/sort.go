package cdcl

import "slices"

// A sorter sorts pairs by their first halves, and keeps its room. Each conflict
// sorts its clause, which by comparisons would take much longer.
type sorter struct{ keys, spare []uint64 }

func pair(first, second uint32) uint64 { return uint64(first)<<32 | uint64(second) }

// sort takes keys that were appended to s.keys[:0]. The result lasts until the next call.
func (s *sorter) sort(keys []uint64) []uint64 {
	if s.keys = keys; len(keys) <= 32 {
		for i, key := range keys {
			for ; i > 0 && keys[i-1] > key; i-- {
				keys[i] = keys[i-1]
			}
			keys[i] = key
		}
		return keys
	}
	least, most := keys[0], keys[0]
	for _, key := range keys {
		least, most = min(least, key), max(most, key)
	}
	least &^= 1<<32 - 1
	s.spare = slices.Grow(s.spare[:0], len(keys))
	from, to := keys, s.spare[:len(keys)]
	for shift := 32; shift < 64 && (most-least)>>shift != 0; shift += 8 { // a radix sort, a byte at a time
		var starts [256]uint32
		for _, key := range from {
			starts[byte((key-least)>>shift)]++
		}
		total := uint32(0)
		for digit, count := range &starts {
			starts[digit], total = total, total+count
		}
		for _, key := range from {
			start := &starts[byte((key-least)>>shift)]
			to[*start] = key
			*start++
		}
		from, to = to, from
	}
	return from
}
