package cdcl

import "slices"

// subsumeAll checks each new clause against those that may hold all its variables.
func (e *eliminator) subsumeAll() {
	for i := 0; i < len(e.unchecked) && !e.mustEnd(); i++ {
		if c := e.unchecked[i]; !e.has(c, garbageFlag) && e.size(c) <= longestResolvent {
			e.subsumeBy(c)
		}
	}
	e.unchecked = e.unchecked[:0]
}

// subsumeBy drops the clauses that hold all the literals of c. A clause that
// holds one of them negated loses that one: (a b) turns (¬a b d) into (b d).
func (e *eliminator) subsumeBy(c ref) {
	lits := e.lits(c) // they stay readable if the arena grows
	rarest := slices.MinFunc(lits, func(a, b lit) int {
		return int(e.counts[a] + e.counts[a.not()] - e.counts[b] - e.counts[b.not()])
	})
	if e.counts[rarest]+e.counts[rarest.not()] > mostOccurrences {
		return
	}
	bits := signature(lits)
	e.setMarks(lits, true)
	for _, l := range [2]lit{rarest, rarest.not()} {
		e.ticks += uint64(1 + len(e.occurrences(l))>>3)
		for _, o := range e.occurrences(l) {
			if bits&^o.blocker == 0 && o.clause != c && !e.has(o.clause, garbageFlag) {
				e.subsumeOne(c, o.clause)
			}
		}
	}
	e.setMarks(lits, false)
}

// subsumeOne compares d with c, whose literals are marked.
func (e *eliminator) subsumeOne(c, d ref) {
	e.ticks += uint64(1 + e.size(d)>>3)
	shared, negated := 0, lit(0)
	for _, l := range e.lits(d) {
		if e.marks[l] {
			shared++
		} else if e.marks[l.not()] {
			negated = l
		}
	}
	switch {
	case shared == e.size(c):
		e.drop(d)
	case shared == e.size(c)-1 && negated != 0 && e.size(d) <= longestResolvent:
		e.resolvent = slices.DeleteFunc(append(e.resolvent[:0], e.lits(d)...), func(l lit) bool { return l == negated })
		e.hint(c)
		e.hint(d)
		e.drop(d)
		e.add(e.derive(e.resolvent, 0))
	}
}
