package cdcl

import "slices"

// An eliminator lists, for each literal, all the formula's clauses that hold it.
// It borrows the watch lists for that, with the clause's signature in place of a
// blocker, so the units that it finds are propagated only afterwards. It leaves
// the learnt clauses alone.
type eliminator struct {
	*Solver
	counts     []int32 // by literal; without the garbage that the lists may name
	candidates heap    // the variables to try, fewest resolvents first
	unchecked  []ref   // the clauses that may subsume others
	limit      uint64  // in ticks

	sides     [2][]ref // the clauses of the variable being tried, by its sign
	gateSizes [2]int   // so many at the front of each side define it
	resolvent []lit
}

func (s *Solver) newEliminator(effort uint64) *eliminator {
	e := &eliminator{Solver: s, counts: make([]int32, len(s.values)), limit: s.ticks + effort}
	e.candidates.extend(len(s.variables))
	for c := range s.scan() {
		if !s.has(c, learntFlag) {
			for _, l := range s.lits(c) {
				e.counts[l]++
			}
		}
	}
	for l, count := range e.counts {
		s.lists[l].limit = uint32(count + count/4)
	}
	s.layOut()
	for c := range s.scan() {
		if s.has(c, learntFlag) {
			continue
		}
		e.list(c)
		if slices.ContainsFunc(s.lits(c), func(l lit) bool { return s.variables[l.variable()].subsumable }) {
			e.unchecked = append(e.unchecked, c)
		}
	}
	for v := uint32(1); int(v) < len(s.variables); v++ {
		s.variables[v].subsumable = false
		e.reconsider(v)
	}
	return e
}

func (e *eliminator) mustEnd() bool { return e.refuted || e.ticks > e.limit || e.stopped() }

// signature has a bit for each variable of a clause, modulo 32.
func signature(lits []lit) (bits lit) {
	for _, l := range lits {
		bits |= 1 << (l.variable() % 32)
	}
	return bits
}

func (e *eliminator) list(c ref) {
	entry := watch{signature(e.lits(c)), c}
	for _, l := range e.lits(c) {
		list := &e.lists[l]
		if list.end == list.limit {
			e.enlarge(list)
		}
		e.pool[list.end] = entry
		list.end++
	}
}

func (e *eliminator) occurrences(l lit) []watch { return e.pool[e.lists[l].start:e.lists[l].end] }

// live returns the occurrences of l, rid of the garbage.
func (e *eliminator) live(l lit) []watch {
	list := e.occurrences(l)
	if len(list) > int(e.counts[l]) {
		e.ticks += uint64(len(list))
		list = slices.DeleteFunc(list, func(o watch) bool { return e.has(o.clause, garbageFlag) })
		e.lists[l].end = e.lists[l].start + uint32(len(list))
	}
	return list
}

func (e *eliminator) reconsider(v uint32) {
	if info := e.variables[v]; !info.frozen && !info.tried && e.isActive(v) {
		with, without := float64(e.counts[positive(v)]), float64(e.counts[positive(v).not()])
		e.candidates.setScore(v, -(with*without + with + without))
		e.candidates.push(v)
	}
}

// add takes a clause that was just derived.
func (e *eliminator) add(c ref) {
	if e.size(c) >= 2 {
		e.list(c)
		e.recount(c, 1)
		e.unchecked = append(e.unchecked, c)
	} else {
		e.attach(c)
	}
}

func (e *eliminator) drop(c ref) {
	e.discard(c)
	e.recount(c, -1)
}

func (e *eliminator) recount(c ref, change int32) {
	for _, l := range e.lits(c) {
		e.counts[l] += change
		e.variables[l.variable()].tried = false
		e.reconsider(l.variable())
	}
}

// finish drops the learnt clauses over eliminated variables, and watches again.
func (e *eliminator) finish() {
	isGone := func(l lit) bool { return e.isEliminated(l.variable()) }
	for c := range e.all() {
		if e.has(c, learntFlag) && slices.ContainsFunc(e.lits(c), isGone) {
			e.discard(c)
		}
	}
	e.compact()
	e.watchAll()
}
