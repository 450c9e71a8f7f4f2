package colorsplit

import "math/bits"

// maxHits keeps the hits within the fastest cache, and their index within a byte.
const maxHits = 256

// A hit is a probe that some placements of a slab survive:
//
//	bits 16–31  the probe's choice
//	bits  8–15  the index of the vector of survivors, once counting begins
//	bits  0–7   a one for each word of that vector that is not zero
type hit uint32

// hits is the hits on one slab that are yet to be counted.
type hits struct {
	survivors [maxHits]vector
	list      [maxHits]hit
	size      int
}

// countInto counts each survivor in its deal, and empties the list. The slab's
// placements have the given choices.
func (h *hits) countInto(m *matrix, choices *[vectorBits]uint16) {
	for i := range h.list[:h.size] {
		h.list[i] |= hit(i) << 8
	}
	for h.size > 0 {
		h.size = h.takeOneEach(m, choices)
	}
}

// takeOneEach counts one survivor of each hit, and keeps the hits that have more.
// Loops over words and bits would be simpler, but the processor cannot guess when
// they end.
func (h *hits) takeOneEach(m *matrix, choices *[vectorBits]uint16) (left int) {
	for _, x := range h.list[:h.size] {
		w := bits.TrailingZeros32(uint32(x)|1<<7) & 7
		word := &h.survivors[uint8(x>>8)][w]
		if choice := uint(choices[w<<6|bits.TrailingZeros64(*word|1<<63)&63]); choice < uint(m.oddCols) {
			counter := &m.counters[choice/lanes*uint(m.evenCols)+uint(x>>16)][choice%lanes]
			if *counter++; *counter == 0 {
				m.overflowed = true
			}
		}
		*word &= *word - 1
		x &= x - hit(oneIf(*word == 0))
		h.list[uint8(left)] = x
		left += oneIf(uint8(x) != 0)
	}
	return left
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
