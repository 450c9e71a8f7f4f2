package cdcl

// What analysis knows of a variable.
const (
	met        uint8 = 1 << iota // its literal was in a clause that was resolved
	redundant                    // the learnt clause has its literal, or implies it
	needed                       // that is known not to be so
	shrinkable                   // it is to be resolved away: see shrink.go
)

type analysis struct {
	seen     []uint8  // by variable; all 0 between conflicts
	analyzed []uint32 // the variables that were met
	visited  []uint32 // the others with a flag
	learnt   []lit
	stamp    uint64
	sorter   sorter
}

// learn derives a clause from the conflict, jumps back, and assigns the literal
// that the clause then implies (Marques-Silva and Sakallah, "GRASP", 1996).
func (s *Solver) learn() {
	s.analyze(true)
	glue := s.countLevels(s.learnt, maxGlue) - 1
	s.restarts.observe(glue)
	s.shrink()
	s.bumpReasonSide()
	s.bump()
	s.forgetAnalysis()

	s.hintConflict(s.learnt, s.conflict.reason.clause)
	c := s.derive(s.learnt, learntFlag|lifeFor(glue)|lit(glue)<<glueShift)
	if len(s.learnt) == 1 {
		s.traceLearnt(0)
		s.attach(c)
		return
	}
	level := s.levelOf(s.learnt[1])
	if assumed := int32(len(s.assumptions)); s.level() > assumed {
		level = max(level, assumed) // to set the assumptions again would cost more than it gains
	}
	s.traceLearnt(level)
	s.backtrack(level)
	s.watch(c)
	why := reason{clause: c}
	if len(s.learnt) == 2 {
		why.other[0] = s.learnt[1]
	}
	s.assign(s.learnt[0], why)
}

// analyze resolves the conflict with reasons, latest first, until one literal of
// the last level is left: the first unique implication point. It leaves the
// clause in s.learnt, with that literal first. Only a conflict in the search says
// that its clauses are useful.
func (s *Solver) analyze(inSearch bool) {
	s.learnt = append(s.learnt[:0], 0)
	open := s.meet([]lit{s.conflict.lit})
	why, place := &s.conflict.reason, len(s.trail)
	for {
		if inSearch && why.other[0] == 0 && why.clause < bySum {
			s.noteUse(why.clause)
		}
		open += s.meet(s.antecedents(why))
		s.sums.explained = s.sums.explained[:0]
		for place--; s.seen[s.trail[place].variable()] == 0; {
			place--
		}
		l := s.trail[place]
		if open--; open == 0 {
			s.learnt[0] = l.not()
			return
		}
		why = &s.info[l.variable()].reason
	}
}

// meet adds false literals to the clause that is being resolved, and returns how
// many are new and of the last level.
func (s *Solver) meet(lits []lit) (open int) {
	seen, last := s.seen, s.level()
	s.ticks += uint64(1 + len(lits)>>2)
	for _, l := range lits {
		v := l.variable()
		if seen[v] != 0 {
			continue
		}
		at := &s.info[v]
		if at.level == 0 {
			continue
		}
		s.analyzed = append(s.analyzed, v)
		if at.level == last {
			seen[v] = met
			open++
			continue
		}
		seen[v] = met | redundant
		s.learnt = append(s.learnt, l)
		level := &s.levels[at.level]
		if level.count++; level.count == 1 || at.place < level.earliest {
			level.earliest = at.place
		}
	}
	return open
}

// countLevels counts the levels of assigned literals, up to the limit. The fewer
// a clause has, the more it tends to propagate (Audemard and Simon, "Predicting
// Learnt Clauses Quality", IJCAI 2009); one less is its glue. All assumptions
// count as one level.
func (s *Solver) countLevels(lits []lit, limit int) (count int) {
	s.stamp++
	assumed := min(int32(len(s.assumptions)), s.level())
	for _, l := range lits {
		if level := &s.levels[max(s.levelOf(l), assumed)]; level.stamp != s.stamp {
			level.stamp = s.stamp
			if count++; count >= limit {
				break
			}
		}
	}
	return count
}

// bumpReasonSide counts the reasons of the learnt literals as part of the
// conflict (Liang and others, "Learning Rate Based Branching", SAT 2016).
func (s *Solver) bumpReasonSide() {
	most := 10 * len(s.analyzed)
	for _, l := range s.learnt {
		why := &s.info[l.variable()].reason
		if *why == (reason{}) || why.clause >= bySum || len(s.analyzed) > most {
			continue
		}
		for _, other := range s.antecedents(why) {
			if v := other.variable(); s.seen[v]&met == 0 && s.info[v].level > 0 {
				s.seen[v] |= met
				s.analyzed = append(s.analyzed, v)
			}
		}
	}
}

func (s *Solver) forgetAnalysis() {
	for _, v := range s.analyzed {
		s.seen[v] = 0
	}
	for _, v := range s.visited {
		s.seen[v] = 0
	}
	s.analyzed, s.visited = s.analyzed[:0], s.visited[:0]
}

// decisionsBehind sets s.learnt to the negations of the decisions that a false
// literal, unless it is 0, and a reason's antecedents rest on.
func (s *Solver) decisionsBehind(falsified lit, why *reason) {
	s.learnt = s.learnt[:0]
	if falsified != 0 {
		s.follow([]lit{falsified})
	}
	if why != nil {
		s.follow(s.antecedents(why))
	}
	for done := 0; done < len(s.analyzed); { // it grows meanwhile
		done++
		if why := &s.info[s.analyzed[done-1]].reason; *why != (reason{}) {
			s.follow(s.antecedents(why))
		}
	}
	s.forgetAnalysis()
}

func (s *Solver) follow(lits []lit) {
	s.ticks += uint64(1 + len(lits)>>2)
	for _, l := range lits {
		if v := l.variable(); s.seen[v] == 0 && s.info[v].level > 0 {
			s.seen[v], s.analyzed = met, append(s.analyzed, v)
			if s.info[v].reason == (reason{}) {
				s.learnt = append(s.learnt, l)
			}
		}
	}
	s.sums.explained = s.sums.explained[:0]
}
