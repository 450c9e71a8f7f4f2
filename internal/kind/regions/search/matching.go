package search

import "math/bits"

// hasMatching reports whether each member of the set can be given a neighbour of
// its own. It fails if, say, three regions reach only two rows between them
// (Hall's theorem), which branching alone takes factorial time to learn.
func hasMatching(set uint64, neighbours []uint64) bool {
	m := matching{neighbours: neighbours}
	for i := range members(set) {
		if m.visited = 0; !m.augment(i) {
			return false
		}
	}
	return true
}

type matching struct {
	neighbours     []uint64
	taken, visited uint64
	partner        [MaxN]uint8 // of each neighbour that is taken
}

// augment looks for an augmenting path from i, and flips it.
func (m *matching) augment(i int) bool {
	if free := m.neighbours[i] &^ m.taken; free != 0 {
		m.taken |= free & -free
		m.partner[bits.TrailingZeros64(free)] = uint8(i)
		return true
	}
	fresh := m.neighbours[i] &^ m.visited
	m.visited |= fresh
	for j := range members(fresh) {
		if m.augment(int(m.partner[j])) {
			m.partner[j] = uint8(i)
			return true
		}
	}
	return false
}
