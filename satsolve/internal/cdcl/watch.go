package cdcl

import "math"

// A watch stands in the list of one of a clause's first two literals. While
// neither is false the clause cannot propagate, so nothing else needs a look
// (Moskewicz and others, "Chaff", DAC 2001).
type watch struct {
	blocker lit // of the same clause: if it is true, the clause need not be read
	clause  ref
}

// watches keeps all lists side by side in one pool.
type watches struct {
	lists []watchList // by literal
	pool  []watch
}

// A watchList is a part of the pool. Its binary clauses come first, and are all in
// their watches. Those never move, so they stay in the order of the arena.
type watchList struct{ start, firstLong, end, limit uint32 }

func (w *watches) binaries(l lit) []watch { return w.pool[w.lists[l].start:w.lists[l].firstLong] }

func (s *Solver) watch(c ref) {
	lits := s.lits(c)
	for i, l := range lits[:2] {
		list := &s.lists[l]
		if list.end == list.limit {
			s.enlarge(list)
		}
		at := list.end
		if list.end++; len(lits) == 2 {
			s.pool[at], at = s.pool[list.firstLong], list.firstLong
			list.firstLong++
		}
		s.pool[at] = watch{lits[1-i], c}
	}
}

// enlarge moves a full list to the end of the pool, where it gets more room.
func (s *Solver) enlarge(list *watchList) {
	start, size := uint32(len(s.pool)), list.end-list.start
	room := size + size/2 + 2
	s.fits(len(s.pool))
	s.pool = doubled(s.pool, int(room))[:start+room]
	copy(s.pool[start:], s.pool[list.start:list.end])
	*list = watchList{start, start + list.firstLong - list.start, start + size, start + room}
}

// layOut empties the lists, and gives each as much room as its limit says.
func (w *watches) layOut() {
	total := uint32(0)
	for l, list := range w.lists {
		w.lists[l] = watchList{total, total, total, total + list.limit}
		total += list.limit
	}
	if cap(w.pool) < int(total) {
		w.pool = make([]watch, 2*int(total)) // the half that is not used yet costs only addresses
	}
	w.pool = w.pool[:total]
}

// watchAll builds the lists anew, with no gaps. It works at the root, which is then
// propagated again. If the call must end first, the next one starts over.
func (s *Solver) watchAll() {
	clear(s.lists)
	for c := range s.scan() {
		lits := s.lits(c)
		if len(lits) < 2 {
			s.attach(c)
			continue
		}
		room := uint32(min(len(lits)-1, 2)) // long watches move about
		s.lists[lits[0]].limit += room
		s.lists[lits[1]].limit += room
	}
	s.layOut()
	for c := range s.scan() {
		s.watch(c)
	}
	if s.propagated, s.attached = 0, s.end(); s.stopped() {
		s.attached = 0
	}
}

// attachNew watches the clauses that were added since the last call.
func (s *Solver) attachNew() {
	if s.attached < s.end() {
		s.simplifier.cleaned = 0
	}
	if s.attached == 0 || s.end()-s.attached > s.attached+ref(len(s.variables)) {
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
