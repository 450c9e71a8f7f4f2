package count

// A clause in the arena is a header and then its literals. The first two are
// watched (Moskewicz et al., "Chaff", DAC 2001): while neither is false, the
// clause can imply nothing. A literal that the clause implies comes first.
const (
	sizeField = iota
	glueField // the number of levels among its literals when it was learnt
	usedField // 1 if it has helped in a conflict since the last reduction
	headerSize
)

type watch struct {
	blocker lit // a literal of the clause: if it is true, the clause is not read
	clause  int32
}

func (e *engine) clause(at int32) []lit {
	return e.arena[at+headerSize : at+headerSize+int32(e.arena[at+sizeField])]
}

// attach adds a clause of two or more literals, and returns it as a reason for the first.
func (e *engine) attach(lits []lit, glue int) reason {
	if len(lits) == 2 {
		a, b := lits[0], lits[1]
		e.binaries[a], e.binaries[b] = append(e.binaries[a], b), append(e.binaries[b], a)
		return reason{byBinary, int32(b)}
	}
	at := int32(len(e.arena))
	e.arena = append(append(e.arena, lit(len(lits)), lit(glue), 1), lits...)
	e.watch(at)
	return reason{byClause, at}
}

func (e *engine) watch(at int32) {
	lits := e.clause(at)
	a, b := lits[0], lits[1]
	e.watches[a], e.watches[b] = append(e.watches[a], watch{b, at}), append(e.watches[b], watch{a, at})
}

// propagate assigns all that the trail implies. On a conflict it sets e.conflict and returns false.
func (e *engine) propagate() bool {
	for e.propagated < len(e.trail) {
		l := e.trail[e.propagated].not()
		e.propagated++
		e.work += 1 + int64(len(e.binaries[l])+len(e.watches[l])+len(e.terms[l]))
		if len(e.sums) > 0 && !e.visitSums(l) || !e.visitBinaries(l) || !e.visitClauses(l) {
			e.search.Conflicts++
			return false
		}
	}
	return true
}

// visitSums lowers every slack even after a conflict, since undo raises them all.
func (e *engine) visitSums(falsified lit) bool {
	ok := true
	for _, t := range e.terms[falsified] {
		e.slack[t.sum] -= t.weight
		ok = ok && e.force(t.sum)
	}
	return ok
}

func (e *engine) visitBinaries(falsified lit) bool {
	value := e.value
	for _, other := range e.binaries[falsified] {
		switch value[other] {
		case unassigned:
			e.assign(other, reason{byBinary, int32(falsified)})
		case no:
			e.conflict = append(e.conflict[:0], falsified, other)
			return false
		}
	}
	return true
}

func (e *engine) visitClauses(falsified lit) bool {
	value, watches, kept := e.value, e.watches[falsified], 0
next:
	for i, w := range watches {
		if value[w.blocker] == yes {
			watches[kept] = w
			kept++
			continue
		}
		lits := e.clause(w.clause)
		other := lits[0] ^ lits[1] ^ falsified
		w.blocker = other
		if value[other] != yes {
			for k := 2; k < len(lits); k++ {
				if l := lits[k]; value[l] != no {
					lits[0], lits[1], lits[k] = other, l, falsified
					e.watches[l] = append(e.watches[l], w)
					continue next
				}
			}
			if value[other] == no {
				e.conflict = append(e.conflict[:0], lits...)
				e.arena[w.clause+usedField] = 1
				e.watches[falsified] = append(watches[:kept], watches[i:]...)
				return false
			}
			lits[0], lits[1] = other, falsified
			e.assign(other, reason{byClause, w.clause})
		}
		watches[kept] = w
		kept++
	}
	e.watches[falsified] = watches[:kept]
	return true
}
