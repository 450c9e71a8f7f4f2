package cdcl

import "github.com/nqsat/nqsat/encode"

// An EventKind names a step of the search.
type EventKind int

// The steps, with the fields of [Event] that each sets.
const (
	Decision    EventKind = iota // Lit, which may be an assumption, opens Level
	Propagation                  // Clause implies Lit, its first literal, at Level
	Conflict                     // Clause is false at Level
	Learnt                       // Clause follows from the conflict at Level
	Backjump                     // to Level, after a learnt clause
	Restart                      // to Level
)

// An Event is a step of the search, in the caller's variables. For a constraint
// that is propagated whole, Clause is one that the constraint implies. The
// receiver may keep it.
type Event struct {
	Kind   EventKind
	Lit    encode.Lit
	Clause []encode.Lit
	Level  int
}

// A tracer reads the trail after each propagation, so the inner loops know
// nothing of it.
type tracer struct {
	report func(Event) bool // or nil
	told   int              // of the trail
}

// trace reports an event. Its clause is first and rest, unless first is 0.
func (s *Solver) trace(e Event, first lit, rest []lit) {
	if s.tracer.report == nil {
		return
	}
	if first != 0 {
		e.Clause = []encode.Lit{s.exported(first)}
	}
	for _, l := range rest {
		e.Clause = append(e.Clause, s.exported(l))
	}
	if !s.tracer.report(e) {
		s.tracer.report = nil
	}
}

func (s *Solver) traceTrail(ok bool) {
	for t := &s.tracer; t.told < len(s.trail) && t.report != nil; t.told++ {
		l := s.trail[t.told]
		at := &s.info[l.variable()]
		if at.reason == (reason{}) {
			s.trace(Event{Kind: Decision, Lit: s.exported(l), Level: int(at.level)}, 0, nil)
		} else {
			s.trace(Event{Kind: Propagation, Lit: s.exported(l), Level: int(at.level)}, l, s.antecedents(&at.reason))
		}
	}
	if !ok {
		s.trace(Event{Kind: Conflict, Level: int(s.level())}, s.conflict.lit, s.antecedents(&s.conflict.reason))
	}
	s.sums.explained = s.sums.explained[:0]
}

// traceFalseClause reports a new clause that is false at the root.
func (s *Solver) traceFalseClause(lits []lit) {
	if !s.refuted {
		s.traceTrail(true)
		s.trace(Event{Kind: Conflict}, 0, lits)
	}
}

func (s *Solver) traceLearnt(jumpTo int32) {
	s.trace(Event{Kind: Learnt, Level: int(s.level())}, 0, s.learnt)
	s.trace(Event{Kind: Backjump, Level: int(jumpTo)}, 0, nil)
}
