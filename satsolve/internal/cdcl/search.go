package cdcl

// search is the main loop: propagate, then learn from a conflict or decide.
func (s *Solver) search(conflictLimit uint64) Status {
	for !s.refuted {
		if s.propagate() {
			if status, done := s.advance(); done {
				return status
			}
			continue
		}
		s.conflicts++
		switch {
		case s.level() == 0:
			s.refute(s.conflict.reason.clause)
		case int(s.level()) <= len(s.assumptions):
			s.failByConflict()
			return Unsat
		default:
			if s.restarts.stable {
				s.noteTarget()
			}
			s.learn()
			if s.conflicts >= conflictLimit || s.stopped() {
				return Unknown
			}
		}
	}
	return Unsat
}

// advance takes the next step when all is propagated.
func (s *Solver) advance() (status Status, done bool) {
	switch {
	case s.stopped():
		return Unknown, true
	case int(s.level()) < len(s.assumptions):
		return Unsat, !s.assumeNext()
	case s.isComplete():
		s.saveModel()
		return Sat, true
	case s.switchIsDue():
		s.switchMode()
	case s.restartIsDue():
		s.restart()
	case s.reduceIsDue():
		s.reduce()
	case s.rephaseIsDue():
		s.rephase()
	case s.simplifyIsDue():
		s.simplify()
	default:
		s.decide(s.decision(s.nextVariable()))
	}
	return Unknown, false
}

// refute records that a constraint is false at the root. Only a proof needs c,
// which is then a clause.
func (s *Solver) refute(c ref) {
	if !s.refuted {
		s.logUnits()
		s.hintConflict(nil, c)
		s.logAddition(nil)
		s.refuted = true
	}
}
