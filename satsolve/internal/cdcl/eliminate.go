package cdcl

// The limits of elimination.
const (
	longestResolvent = 100
	mostOccurrences  = 2000
	mostGrowth       = 8
)

// eliminate replaces the clauses of a variable by all their resolvents on it,
// wherever those are not many more (Eén and Biere, "Effective Preprocessing in SAT
// through Variable and Clause Elimination", SAT 2005). Once no such variable is
// left, the next round allows more growth.
func (s *Solver) eliminate(effort uint64) {
	e := s.newEliminator(effort)
	for e.subsumeAll(); !e.candidates.isEmpty() && !e.mustEnd(); e.subsumeAll() {
		if v := e.candidates.pop(); s.isActive(v) {
			s.variables[v].tried = true
			e.tryVariable(v)
		}
	}
	if p := &s.simplifier; e.candidates.isEmpty() && p.growth < mostGrowth {
		p.growth = max(1, 2*p.growth)
		for v := range s.variables {
			s.variables[v].tried = false
		}
	}
	e.finish()
}

func (e *eliminator) tryVariable(v uint32) {
	pivot := positive(v)
	with, without := e.counts[pivot], e.counts[pivot.not()]
	if with > 0 && without > 0 && with+without > mostOccurrences {
		return
	}
	for sign := range e.sides {
		e.sides[sign] = e.sides[sign][:0]
		for _, o := range e.live(pivot + lit(sign)) {
			e.sides[sign] = append(e.sides[sign], o.clause)
		}
	}
	e.findGate(pivot)
	room := len(e.sides[0]) + len(e.sides[1]) + e.simplifier.growth
	fits := e.resolveAll(pivot, func(_, _ ref) bool {
		room--
		return room >= 0 && len(e.resolvent) <= longestResolvent
	})
	if !fits {
		return
	}
	e.resolveAll(pivot, func(c, d ref) bool {
		e.hint(c)
		e.hint(d)
		e.add(e.derive(e.resolvent, 0))
		return true
	})
	e.sides[0] = append(e.sides[0], e.sides[1]...)
	e.remove(v, e.sides[0])
	for _, c := range e.sides[0] {
		e.recount(c, -1)
	}
}

// resolveAll leaves each resolvent that is needed in e.resolvent, and calls use
// with its two clauses until that returns false. If there is a gate, it is enough
// to resolve the gate's clauses with the others.
func (e *eliminator) resolveAll(pivot lit, use func(c, d ref) bool) bool {
	for i, c := range e.sides[0] {
		partners := e.sides[1]
		if i < e.gateSizes[0] {
			partners = partners[e.gateSizes[1]:]
		} else if e.gateSizes[0] > 0 {
			partners = partners[:e.gateSizes[1]]
		}
		e.setMarks(e.lits(c), true)
		ok := true
		for j := 0; ok && j < len(partners); j++ {
			ok = !e.resolve(pivot, c, partners[j]) || use(c, partners[j])
		}
		if e.setMarks(e.lits(c), false); !ok {
			return false
		}
	}
	return true
}

// resolve returns false if the resolvent always holds. The literals of c are marked.
func (e *eliminator) resolve(pivot lit, c, d ref) bool {
	e.ticks += uint64(1 + (e.size(c)+e.size(d))>>3)
	e.resolvent = e.resolvent[:0]
	for _, l := range e.lits(d) {
		switch {
		case l == pivot.not() || e.marks[l]:
		case e.marks[l.not()] || e.values[l] == isTrue:
			return false
		default:
			e.resolvent = append(e.resolvent, l)
		}
	}
	for _, l := range e.lits(c) {
		if e.values[l] == isTrue {
			return false
		} else if l != pivot {
			e.resolvent = append(e.resolvent, l)
		}
	}
	return true
}
