package cdcl

// collect drops the garbage, and mends the watches of the clauses that move. No
// garbage may be the reason of a literal above the root.
func (s *Solver) collect() {
	first := s.firstGarbage
	if first == 0 {
		return
	}
	for l := range s.watches {
		s.watches[l].dropFrom(first)
	}
	s.compact()
	for c := range s.from(first) {
		s.watch(c)
	}
}

func (w *watchLists) dropFrom(first ref) {
	for len(w.binary) > 0 && w.binary[len(w.binary)-1].clause >= first {
		w.binary = w.binary[:len(w.binary)-1]
	}
	kept := w.long[:0]
	for _, entry := range w.long {
		if entry.clause < first {
			kept = append(kept, entry)
		}
	}
	w.long = kept
}

// compact slides the clauses down over the garbage, and leaves the watches stale.
func (s *Solver) compact() {
	to := s.firstGarbage
	if to == 0 {
		return
	}
	s.logUnits() // while their reasons last
	s.logDeletions()
	if s.firstLearnt >= to {
		s.firstLearnt = 0
	}
	for c, end := to, s.end(); c < end; {
		next := s.next(c)
		if !s.has(c, garbageFlag) {
			if why := s.asReason(c); why != nil {
				why.clause = to
			}
			if s.firstLearnt == 0 && s.has(c, learntFlag) {
				s.firstLearnt = to
			}
			to += ref(copy(s.arena[to:], s.arena[c:next]))
		}
		c = next
	}
	s.arena, s.firstGarbage = s.arena[:to], 0
}

// asReason returns the reason on the trail that names c, or nil.
func (s *Solver) asReason(c ref) *reason {
	lits := s.lits(c)
	for _, l := range lits[:min(2, len(lits))] {
		if why := &s.info[l.variable()].reason; s.values[l] == isTrue && why.clause == c {
			return why
		}
	}
	return nil
}
