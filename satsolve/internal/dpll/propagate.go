package dpll

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A constraint asks that the weights of its true literals reach a degree. A clause is
// the case in which all those are 1.
//
// Its slack is the weight that may still turn false. Below 0, it is a conflict, and an
// open literal that weighs more than the slack must be true. For a clause, that is the
// unit rule: the slack is 0 when just one literal is left.
type constraint struct {
	lits                    []encode.Lit
	weights                 []int64 // nil if all are 1
	degree, slack, heaviest int64
}

func (c *constraint) weight(i int) int64 {
	if c.weights == nil {
		return 1
	}
	return c.weights[i]
}

type occurrence struct {
	constraint int
	weight     int64
}

func index(l encode.Lit) int {
	if l < 0 {
		return -2*int(l) + 1
	}
	return 2 * int(l)
}

// AddAtLeast adds a constraint with positive weights, which are all 1 if they are nil. It keeps lits.
func (s *Solver) AddAtLeast(lits []encode.Lit, weights []int64, degree int64) {
	c := constraint{lits: lits, weights: slices.Clone(weights), degree: degree, slack: -degree}
	for i, l := range lits {
		s.grow(l)
		s.occurrences[index(l)] = append(s.occurrences[index(l)], occurrence{len(s.constraints), c.weight(i)})
		if c.heaviest = max(c.heaviest, c.weight(i)); !s.IsTrue(-l) {
			c.slack += c.weight(i)
		}
	}
	s.constraints, s.unchecked = append(s.constraints, c), append(s.unchecked, len(s.constraints))
}

func (s *Solver) grow(l encode.Lit) {
	for len(s.isTrue) <= index(l)|1 {
		s.isTrue, s.occurrences = append(s.isTrue, false), append(s.occurrences, nil)
	}
}

func (s *Solver) isOpen(l encode.Lit) bool { return !s.isTrue[index(l)] && !s.isTrue[index(-l)] }

func (s *Solver) holds(c *constraint) bool {
	missing := c.degree
	for i := 0; i < len(c.lits) && missing > 0; i++ {
		if s.visits++; s.IsTrue(c.lits[i]) {
			missing -= c.weight(i)
		}
	}
	return missing <= 0
}

func (s *Solver) set(l encode.Lit) {
	s.isTrue[index(l)], s.trail = true, append(s.trail, l)
	for _, o := range s.occurrences[index(-l)] {
		s.constraints[o.constraint].slack -= o.weight
	}
}

// undo restores the state from before a level's decision.
func (s *Solver) undo(to level) {
	for _, l := range s.trail[to.trail:] {
		s.isTrue[index(l)] = false
		for _, o := range s.occurrences[index(-l)] {
			s.constraints[o.constraint].slack += o.weight
		}
	}
	s.trail, s.propagated, s.satisfied = s.trail[:to.trail], to.trail, to.satisfied
}

// propagate sets all that the constraints force, and reports false at a conflict.
func (s *Solver) propagate() bool {
	// A constraint that came in the middle of the search may force something on an earlier level too.
	s.unchecked = slices.DeleteFunc(s.unchecked, func(i int) bool {
		return s.constraints[i].slack >= s.constraints[i].heaviest
	})
	for _, i := range s.unchecked {
		if !s.check(&s.constraints[i]) {
			return false
		}
	}
	if len(s.levels) == 0 {
		s.unchecked = nil
	}
	for ; s.propagated < len(s.trail); s.propagated++ {
		for _, o := range s.occurrences[index(-s.trail[s.propagated])] {
			if !s.check(&s.constraints[o.constraint]) {
				return false
			}
		}
	}
	return true
}

func (s *Solver) check(c *constraint) bool {
	if s.visits++; c.slack < 0 {
		if s.Conflict != nil {
			s.Conflict(s.falseOf(c), len(s.levels))
		}
		return false
	}
	for i := 0; i < len(c.lits) && c.slack < c.heaviest; i++ {
		if l := c.lits[i]; c.weight(i) > c.slack && s.isOpen(l) {
			if s.Propagated != nil {
				s.Propagated(append([]encode.Lit{l}, s.falseOf(c)...), len(s.levels))
			}
			s.set(l)
		}
	}
	return true
}

func (s *Solver) falseOf(c *constraint) []encode.Lit {
	return slices.DeleteFunc(slices.Clone(c.lits), func(l encode.Lit) bool { return !s.IsTrue(-l) })
}
