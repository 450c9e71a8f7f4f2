package cdcl

// The values of a literal.
const (
	isFalse int8 = iota - 1
	isOpen
	isTrue
)

// An assignment is a stack of true literals, the trail. Each decision opens a
// level of it. Level 0, the root, holds what follows from the formula alone.
type assignment struct {
	values     []int8       // by literal
	info       []assignedAt // by variable; stale while it is open
	trail      []lit
	levels     []level
	propagated int // the clauses and groups have seen so much of the trail
	conflict   conflict
}

type assignedAt struct {
	level, place int32
	reason       reason
}

type level struct {
	start int32 // on the trail

	// During analysis: how many of the learnt literals are of this level, and the
	// place of the earliest.
	count, earliest int32

	stamp uint64 // of the last count of levels that met this one
}

// A reason says what implied a literal:
//
//	                   clause         other
//	a decision         0              0
//	a long clause      its ref        0; the implied literal stands first
//	a binary clause    its ref        the false literal
//	an at-most-one     0              the false literal of the pair's clause
//	a sum              bySum + index  the implied term's index
type reason struct {
	clause ref
	other  [1]lit
}

const bySum ref = 1 << 31

// A conflict is a false literal with a reason to be true.
type conflict struct {
	lit    lit
	reason reason
}

func (s *Solver) level() int32 { return int32(len(s.levels) - 1) }

func (s *Solver) levelOf(l lit) int32 { return s.info[l.variable()].level }

func (s *Solver) assign(l lit, why reason) {
	s.values[l], s.values[l.not()] = isTrue, isFalse
	n := len(s.trail)
	s.info[l.variable()] = assignedAt{int32(len(s.levels) - 1), int32(n), why}
	s.trail = s.trail[:n+1]
	s.trail[n] = l
}

func (s *Solver) openLevel() { s.levels = append(s.levels, level{start: int32(len(s.trail))}) }

func (s *Solver) decide(l lit) {
	s.openLevel()
	s.assign(l, reason{})
}

// antecedents returns the false literals that made a reason imply its literal.
// Those of a weighted sum lie on top of s.sums.explained.
func (s *Solver) antecedents(why *reason) []lit {
	switch {
	case why.clause >= bySum:
		return s.explainSum(why)
	case why.other[0] != 0:
		return why.other[:]
	}
	return s.lits(why.clause)[1:]
}

// backtrack takes back the levels above the given one, and saves their phases.
func (s *Solver) backtrack(level int32) {
	if level < s.level() {
		saved := s.phases.saved
		for _, l := range s.trail[s.levels[level+1].start:] {
			saved[l.variable()] = l.sign()
		}
		s.undo(level)
	}
}

// undo is backtrack for decisions that were only a trial.
func (s *Solver) undo(level int32) {
	if level >= s.level() {
		return
	}
	start, values := int(s.levels[level+1].start), s.values
	s.uncount(start)
	for _, l := range s.trail[start:] {
		values[l], values[l.not()] = isOpen, isOpen
		s.order.push(l.variable())
	}
	s.trail, s.levels = s.trail[:start], s.levels[:level+1]
	s.propagated, s.tracer.told = min(s.propagated, start), min(s.tracer.told, start)
}
