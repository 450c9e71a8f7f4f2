package cdcl

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// An order says which variable to decide next: the one with the highest score.
// Each conflict raises the scores of its variables, and older conflicts count for
// less (VSIDS, from "Chaff", in the form of Eén and Sörensson's MiniSat).
type order struct {
	heap              // it holds all open variables, and some others
	increment float64 // it grows, which is as if all scores decayed
	shuffle   bool    // new variables come in a random order
}

// The stable mode remembers longer than the focused one.
const focusedDecay, stableDecay = 0.92, 0.95

// orderFrom adds the variables from first on. The caller's last comes first,
// since an encoding tends to define its outputs last.
func (s *Solver) orderFrom(first uint32) {
	o := &s.order
	o.extend(len(s.variables))
	for v := uint32(len(s.variables) - 1); v >= first; v-- {
		score := float64(s.variables[v].external) / (1 << 31)
		if o.shuffle {
			score = s.random.Float64()
		}
		o.setScore(v, score)
		o.push(v)
		s.phases.saved[v] = s.firstPhase(v)
	}
}

// reorder forgets the scores, and takes a random order. A regular order can be a
// trap: it takes thousands of conflicts to place 100 queens cell by cell, and a few
// dozen to place them at random.
func (s *Solver) reorder() {
	s.order.increment = 1
	for v := 1; v < len(s.variables); v++ {
		s.order.setScore(uint32(v), s.random.Float64())
	}
}

// Promote makes the literals' variables the next to be decided, in this order,
// until conflicts bring others forward.
func (s *Solver) Promote(lits ...encode.Lit) {
	s.Freeze(lits...)
	s.activate()
	s.backtrack(0)
	o := &s.order
	o.divide(max(slices.Max(o.scores), o.increment/(1-stableDecay))) // now none is above 1
	o.increment = 1 - stableDecay
	for i, l := range lits {
		o.setScore(s.imported(l).variable(), 2-float64(i)/float64(len(lits)))
	}
}

// bump brings forward the variables of the last conflict.
func (s *Solver) bump() {
	o := &s.order
	for _, v := range s.analyzed {
		o.raise(v, o.increment)
	}
	if s.restarts.stable {
		o.increment /= stableDecay
	} else {
		o.increment /= focusedDecay
	}
	if o.increment > 1e150 {
		o.divide(o.increment)
		o.increment = 1
	}
}

// isComplete reports whether no variable is left to decide.
func (s *Solver) isComplete() bool { return len(s.trail)+s.removed.count == len(s.variables)-1 }

// nextVariable returns the first active variable. There must be one.
func (s *Solver) nextVariable() uint32 {
	for !s.isActive(s.order.top()) {
		s.order.pop()
		s.ticks++
	}
	return s.order.top()
}
