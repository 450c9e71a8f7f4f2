package cdcl

import "slices"

// An eliminator lists, for each literal, all the formula's clauses that hold it.
// While it works the watches are stale, and the learnt clauses are left alone.
// The units that it finds are assigned, but propagated only afterwards.
type eliminator struct {
	*Solver
	occurrences [][]occurrence // by literal; they may name garbage
	counts      []int32        // by literal; without the garbage
	candidates  heap           // the variables to try, fewest resolvents first
	unchecked   []ref          // the clauses that may subsume others
	limit       uint64         // in ticks

	sides     [2][]ref // the clauses of the variable being tried, by its sign
	gateSizes [2]int   // so many at the front of each side define it
	resolvent []lit
}

type occurrence struct {
	clause    ref
	signature uint32 // a bit for each variable of the clause, modulo 32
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
	e.occurrences = carved[occurrence](e.counts)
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

func signature(lits []lit) (bits uint32) {
	for _, l := range lits {
		bits |= 1 << (l.variable() % 32)
	}
	return bits
}

func (e *eliminator) list(c ref) {
	entry := occurrence{c, signature(e.lits(c))}
	for _, l := range e.lits(c) {
		e.occurrences[l] = append(e.occurrences[l], entry)
	}
}

// live returns the occurrences of l, rid of the garbage.
func (e *eliminator) live(l lit) []occurrence {
	if list := e.occurrences[l]; len(list) > int(e.counts[l]) {
		e.ticks += uint64(len(list))
		e.occurrences[l] = slices.DeleteFunc(list, func(o occurrence) bool { return e.has(o.clause, garbageFlag) })
	}
	return e.occurrences[l]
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
	for c := range e.all() {
		if e.has(c, learntFlag) && slices.ContainsFunc(e.lits(c), func(l lit) bool { return e.isEliminated(l.variable()) }) {
			e.discard(c)
		}
	}
	e.occurrences = nil
	e.compact()
	e.watchAll()
}
