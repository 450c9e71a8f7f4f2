package cdcl

// probe decides single literals. One that leads to a conflict is a failed
// literal, and gives a unit clause. Only a literal that implies others by binary
// clauses, and is implied by none, is worth the trial.
func (s *Solver) probe(effort uint64) {
	next, limit := &s.simplifier.nextProbe, s.ticks+effort
	for range s.lists {
		if s.ticks > limit || s.stopped() || !s.settle() {
			return
		}
		*next = (*next + 1) % lit(len(s.lists))
		l := *next
		if s.values[l] != isOpen || len(s.binaries(l)) > 0 || len(s.binaries(l.not())) == 0 {
			continue
		}
		if s.decide(l); s.propagate() {
			s.undo(0)
			continue
		}
		s.analyze(false) // with one level, the clause has one literal
		s.forgetAnalysis()
		s.hintConflict(s.learnt, s.conflict.reason.clause)
		s.undo(0)
		s.attach(s.derive(s.learnt, learntFlag))
	}
}
