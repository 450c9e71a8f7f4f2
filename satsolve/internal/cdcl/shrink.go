package cdcl

// shrink shortens the learnt clause, and sorts it latest first. Where it can, it
// replaces all the literals of a level by one that implies them (Fleury and
// Biere, "Efficient All-UIP Learned Clause Minimization", SAT 2021). Elsewhere it
// only drops those that are implied.
func (s *Solver) shrink() {
	rest := s.learnt[1:]
	keys := s.sorter.keys[:0]
	for _, l := range rest {
		keys = append(keys, pair(uint32(s.info[l.variable()].place), uint32(l)))
	}
	for i, key := range s.sorter.sort(keys) {
		rest[len(rest)-1-i] = lit(key)
	}
	kept := s.learnt[:1]
	for len(rest) > 0 {
		level := &s.levels[s.levelOf(rest[0])]
		block := rest[:level.count]
		if only := s.implicationPoint(block); only != 0 {
			kept = append(kept, only)
		} else {
			kept = s.minimize(kept, block)
		}
		rest, level.count = rest[level.count:], 0
	}
	s.learnt = kept
}

// implicationPoint resolves the learnt literals of a level, which come latest
// first, until one is left. It returns 0 if that would add any of a lower level.
func (s *Solver) implicationPoint(block []lit) lit {
	if len(block) == 1 {
		return block[0]
	}
	for _, l := range block {
		s.seen[l.variable()] |= shrinkable
	}
	// No other block looks at this level's flags, so they may stay.
	open, at := len(block), s.info[block[0].variable()]
	for place := at.place; ; place-- {
		l := s.trail[place]
		v := l.variable()
		if s.seen[v]&shrinkable == 0 {
			continue
		}
		if open--; open == 0 {
			if s.seen[v]&met == 0 {
				s.seen[v] |= met
				s.analyzed = append(s.analyzed, v)
			}
			return l.not()
		}
		added, ok := s.resolveWithin(at.level, &s.info[v].reason)
		if !ok {
			return 0
		}
		open += added
	}
}

func (s *Solver) resolveWithin(level int32, why *reason) (added int, ok bool) {
	s.ticks++
	s.sums.explained = s.sums.explained[:0]
	for _, l := range s.antecedents(why) {
		v := l.variable()
		switch seen := s.seen[v]; {
		case s.info[v].level == level:
			if seen&shrinkable == 0 {
				s.flag(v, shrinkable)
				added++
			}
		case seen&redundant != 0:
		case seen&needed != 0 || !s.isImplied(v, 1):
			return 0, false
		}
	}
	return added, true
}
