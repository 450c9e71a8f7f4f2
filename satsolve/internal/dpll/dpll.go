// Package dpll is the SAT solver of Davis, Putnam, Logemann and Loveland (1962): unit
// propagation and backtracking. It learns nothing, and is there to be compared with
// solvers that do.
package dpll

import (
	"context"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// ErrBudget means that a search has had all its conflicts.
var ErrBudget = errors.New("out of conflicts")

// pollEvery is the number of visits to constraints between two looks at the context.
const pollEvery = 1 << 16

// Hooks are told of the steps of a search. Each may be nil, and may keep its clause.
type Hooks struct {
	// Decided opens a level.
	Decided func(l encode.Lit, level int)
	// Propagated gets a clause that follows from one constraint, and is false but for its first literal.
	Propagated func(clause []encode.Lit, level int)
	// Conflict gets a clause that follows from one constraint, and is false.
	Conflict func(clause []encode.Lit, level int)
	// Refuted gets the decisions that have failed together. The last is flipped next.
	Refuted func(decisions []encode.Lit)
}

// A Solver holds a formula that only grows. The zero value is ready for use.
type Solver struct {
	Hooks
	Nodes, Conflicts uint64 // a node is a decision, or the flip of one

	constraints []constraint
	occurrences [][]occurrence // by literal
	isTrue      []bool         // by literal
	unchecked   []int          // constraints that may propagate though none of their literals has changed

	trail      []encode.Lit
	propagated int // so much of the trail
	levels     []level
	satisfied  int // so many of the first constraints are known to hold

	assumptions []encode.Lit
	projection  []encode.Lit
	refuted     bool // there is no model of the assumptions, or no other
	visits      int  // since the last look at the context
}

// A level is a decision, with what to restore when it is taken back.
type level struct{ trail, satisfied int }

// Solve reports whether there is a model of the assumptions. While they stay the same,
// a call goes on where the last one stopped: what had no model then has none now.
func (s *Solver) Solve(ctx context.Context, assumptions []encode.Lit, maxConflicts uint64) (bool, error) {
	if !slices.Equal(assumptions, s.assumptions) {
		s.assume(assumptions)
	}
	for start := s.Conflicts; !s.refuted; {
		if s.visits++; s.visits >= pollEvery {
			if s.visits = 0; ctx.Err() != nil {
				return false, ctx.Err()
			}
		}
		if !s.propagate() {
			s.Conflicts++
			s.backtrack()
			continue
		}
		l := s.projectedFirst(s.choose())
		switch {
		case l == 0:
			return true, nil
		case s.Conflicts-start >= maxConflicts:
			return false, ErrBudget
		}
		s.decide(l)
	}
	return false, nil
}

// IsTrue reports whether a literal is set. After a model, a variable that is not set may have either value.
func (s *Solver) IsTrue(l encode.Lit) bool { return index(l) < len(s.isTrue) && s.isTrue[index(l)] }

// choose returns the first open literal of the first constraint that does not hold yet, or 0.
// On a board, that is the leftmost cell of the topmost row without a queen.
func (s *Solver) choose() encode.Lit {
	for ; s.satisfied < len(s.constraints); s.satisfied++ {
		if c := &s.constraints[s.satisfied]; !s.holds(c) {
			return c.lits[slices.IndexFunc(c.lits, s.isOpen)]
		}
	}
	return 0
}

func (s *Solver) decide(l encode.Lit) {
	s.Nodes++
	s.levels = append(s.levels, level{len(s.trail), s.satisfied})
	if s.set(l); s.Decided != nil {
		s.Decided(l, len(s.levels))
	}
}

// backtrack takes back the last decision, and sets its opposite on the level before.
func (s *Solver) backtrack() {
	if s.Refuted != nil {
		var decisions []encode.Lit
		for _, l := range s.levels {
			decisions = append(decisions, s.trail[l.trail])
		}
		s.Refuted(decisions)
	}
	if s.refuted = len(s.levels) == 0; s.refuted {
		return
	}
	last := s.levels[len(s.levels)-1]
	decision := s.trail[last.trail]
	s.levels = s.levels[:len(s.levels)-1]
	s.undo(last)
	s.Nodes++
	s.set(-decision)
}

// assume starts the search afresh, with some literals set for good.
func (s *Solver) assume(lits []encode.Lit) {
	s.undo(level{})
	s.assumptions, s.levels, s.unchecked, s.refuted = slices.Clone(lits), nil, nil, false
	for i := range s.constraints {
		s.unchecked = append(s.unchecked, i)
	}
	for _, l := range lits {
		if s.grow(l); s.isOpen(l) {
			s.set(l)
		}
		s.refuted = s.refuted || !s.IsTrue(l)
	}
}
