package cdcl

import "math"

// A watch stands in the list of one of a clause's first two literals. While
// neither is false the clause cannot propagate, so nothing else needs a look
// (Moskewicz and others, "Chaff", DAC 2001).
type watch struct {
	blocker lit // of the same clause: if it is true, the clause need not be read
	clause  ref
}

// A binary clause is all in its watch. Those watches never move, so they stay in
// the order of the arena.
type watchLists struct{ binary, long []watch }

func (s *Solver) watch(c ref) {
	lits := s.lits(c)
	for i, l := range lits[:2] {
		if lists := &s.watches[l]; len(lits) == 2 {
			lists.binary = append(lists.binary, watch{lits[1-i], c})
		} else {
			lists.long = append(lists.long, watch{lits[1-i], c})
		}
	}
}

// watchAll builds the lists anew, side by side in one allocation. It works at the
// root, which is then propagated again.
func (s *Solver) watchAll() {
	sizes, total := make([][2]int32, len(s.watches)), 0
	for c := range s.all() {
		lits := s.lits(c)
		if len(lits) < 2 {
			s.attach(c)
			continue
		}
		kind := min(len(lits)-2, 1)
		sizes[lits[0]][kind]++
		sizes[lits[1]][kind]++
		total += 2 + kind*2
	}
	clear(s.watches)
	block := make([]watch, total)
	for l, size := range sizes {
		binary, long := size[0], 2*size[1] // long watches move about
		s.watches[l] = watchLists{block[:0:binary], block[binary : binary : binary+long]}
		block = block[binary+long:]
	}
	for c := range s.all() {
		s.watch(c)
	}
	s.propagated = 0
}

// attachNew watches the clauses that were added since the last call.
func (s *Solver) attachNew() {
	if s.end()-s.attached > s.attached+ref(len(s.variables)) {
		s.backtrack(0)
		s.watchAll()
		return
	}
	for c := range s.from(s.attached) {
		s.attach(c)
	}
}

// attach watches a clause, and takes back as few levels as that needs. If it is
// unit at the root, its literal is assigned and not yet propagated.
func (s *Solver) attach(c ref) {
	lits := s.lits(c)
	if len(lits) >= 2 {
		s.bestFirst(lits)
		s.bestFirst(lits[1:])
		s.watch(c)
		if s.values[lits[1]] != isFalse || s.values[lits[0]] == isTrue && s.levelOf(lits[0]) == 0 {
			return
		}
		if level := s.levelOf(lits[1]); level > 0 {
			s.backtrack(level - 1)
			return
		}
	} else {
		s.discard(c)
	}
	s.backtrack(0)
	if len(lits) == 0 || s.values[lits[0]] == isFalse {
		s.traceFalseClause(lits)
		s.refute(c)
	} else if s.values[lits[0]] == isOpen {
		s.assign(lits[0], reason{clause: c})
	}
}

// bestFirst moves to the front a literal that is not false, or else the one that
// became false last.
func (s *Solver) bestFirst(lits []lit) {
	best, latest := 0, int32(-1)
	for i := 0; i < len(lits) && latest < math.MaxInt32; i++ {
		place := int32(math.MaxInt32)
		if s.values[lits[i]] == isFalse {
			place = s.info[lits[i].variable()].place
		}
		if place > latest {
			best, latest = i, place
		}
	}
	lits[0], lits[best] = lits[best], lits[0]
}
