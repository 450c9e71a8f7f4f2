package cdcl

// collect drops the garbage, and mends the watches of the clauses that move. No
// garbage may be the reason of a literal above the root.
func (s *Solver) collect() {
	first := s.firstGarbage
	if first == 0 {
		return
	}
	s.ticks += uint64(len(s.lists) >> 2)
	for l := range s.lists {
		s.unwatchFrom(first, &s.lists[l])
	}
	s.compact()
	for c := range s.from(first) {
		s.ticks++
		s.watch(c)
	}
}

func (w *watches) unwatchFrom(first ref, list *watchList) {
	long := w.pool[list.firstLong:list.end]
	for list.firstLong > list.start && w.pool[list.firstLong-1].clause >= first {
		list.firstLong--
	}
	end := list.firstLong
	for _, entry := range long {
		if entry.clause < first {
			w.pool[end] = entry
			end++
		}
	}
	list.end = end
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
		} else {
			s.words -= headerWords + s.size(c)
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
