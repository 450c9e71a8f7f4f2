package cdcl

import "github.com/nqsat/nqsat/encode"

// Assumptions are the first decisions, the kth at level k (Eén and Sörensson,
// "Temporal Induction by Incremental SAT Solving", 2003). So every learnt clause
// follows from the formula alone, and serves later calls.

// assume keeps the levels that the last call's assumptions share with these. If
// they are all the same, the decisions stay too.
func (s *Solver) assume(assumptions []encode.Lit) {
	shared := 0
	for shared < min(len(assumptions), len(s.assumptions)) && s.exported(s.assumptions[shared]) == assumptions[shared] {
		shared++
	}
	if shared == len(assumptions) && shared == len(s.assumptions) {
		return
	}
	s.backtrack(int32(shared))
	s.assumptions, s.phases.targetLength = s.assumptions[:shared], 0
	for _, l := range assumptions[shared:] {
		s.assumptions = append(s.assumptions, s.frozen(l))
	}
}

// assumeNext opens the level of the next assumption, unless that is false.
func (s *Solver) assumeNext() bool {
	switch l := s.assumptions[s.level()]; s.values[l] {
	case isOpen:
		s.decide(l)
	case isTrue:
		s.openLevel()
	default:
		s.decisionsBehind(l, nil)
		s.fail(append(s.learnt, l.not()))
		return false
	}
	return true
}

// failByConflict answers a conflict that rests on assumptions alone.
func (s *Solver) failByConflict() {
	s.decisionsBehind(s.conflict.lit, &s.conflict.reason)
	s.fail(s.learnt)
	s.backtrack(s.level() - 1)
}

// fail takes a clause of negated assumptions that follows from the formula.
func (s *Solver) fail(clause []lit) {
	s.failed = make([]encode.Lit, len(clause))
	for i, l := range clause {
		s.failed[i] = s.exported(l.not())
	}
}
