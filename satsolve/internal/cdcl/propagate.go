package cdcl

// propagate assigns all that the trail implies. If it meets a conflict, it
// leaves that in s.conflict and returns false. Sums cost most, so they come last.
func (s *Solver) propagate() bool {
	ok := s.propagateClauses()
	for ok && s.sums.of != nil && s.sums.counted < len(s.trail) {
		ok = s.countNext() && s.propagateClauses()
	}
	if s.tracer.report != nil {
		s.traceTrail(ok)
	}
	if s.proof != nil && s.level() == 0 {
		s.logUnits()
	}
	return ok
}

func (s *Solver) propagateClauses() bool {
	for values := s.values; s.propagated < len(s.trail); {
		falsified := s.trail[s.propagated].not()
		s.propagated++
		list := &s.lists[falsified]
		s.ticks += uint64(1 + (list.end-list.start)>>3)
		for _, w := range s.pool[list.start:list.firstLong] {
			if value := values[w.blocker]; value == isOpen {
				s.assign(w.blocker, reason{w.clause, [1]lit{falsified}})
			} else if value == isFalse {
				s.conflict = conflict{w.blocker, reason{w.clause, [1]lit{falsified}}}
				return false
			}
		}
		if s.groups.of != nil && !s.propagateGroups(falsified.not()) {
			return false
		}
		if list.firstLong < list.end && !s.visit(falsified, list) {
			return false
		}
	}
	return true
}

// visit looks at the long clauses that watch a literal which has become false.
// Each is satisfied, gets another watch, implies its other watch, or is false.
func (s *Solver) visit(falsified lit, from *watchList) bool {
	list, values, kept := s.pool[from.firstLong:from.end], s.values, 0
	for i := 0; i < len(list); i++ {
		w := list[i]
		list[kept] = w
		kept++
		if values[w.blocker] == isTrue {
			continue
		}
		s.ticks++
		head := (*[headerWords + 2]lit)(s.arena[w.clause:])
		other := head[headerWords] ^ head[headerWords+1] ^ falsified
		list[kept-1].blocker = other
		if values[other] == isTrue {
			continue
		}
		lits := s.arena[int(w.clause)+headerWords:][:head[sizeWord]]
		if k := findWatch(lits, int(head[resumeWord]), values); k != 0 {
			l := lits[k]
			head[resumeWord], head[headerWords], head[headerWords+1], lits[k] = lit(k), other, l, falsified
			to := &s.lists[l]
			if to.end == to.limit {
				s.enlarge(to)
				list = s.pool[from.firstLong:from.end] // the pool may have moved
			}
			s.pool[to.end] = watch{other, w.clause}
			to.end++
			kept--
			continue
		}
		head[headerWords], head[headerWords+1] = other, falsified
		if values[other] == isFalse {
			s.conflict = conflict{other, reason{clause: w.clause}}
			from.end = from.firstLong + uint32(kept+copy(list[kept:], list[i+1:]))
			return false
		}
		s.assign(other, reason{clause: w.clause})
	}
	from.end = from.firstLong + uint32(kept)
	return true
}

// findWatch returns the place of an unwatched literal that is not false, or 0.
// Going round from where the last search ended keeps long clauses linear (Gent,
// "Optimal Implementation of Watched Literals", JAIR 2013).
func findWatch(lits []lit, resume int, values []int8) int {
	for k := uint(resume); k < uint(len(lits)); k++ {
		if values[lits[k]] >= isOpen {
			return int(k)
		}
	}
	lits = lits[:resume]
	for k := 2; k < len(lits); k++ {
		if values[lits[k]] >= isOpen {
			return k
		}
	}
	return 0
}
