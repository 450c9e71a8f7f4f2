package count

import (
	"math"
	"slices"
)

// A lister walks a binary tree of decisions on the projected variables, depth
// first. The path from the root records all that has been listed, so no blocking
// clause is needed. Below the path, an ordinary CDCL search looks for the next
// model, free to decide any variable and to restart. The idea is that of Gebser,
// Kaufmann and Schaub, "Solution Enumeration for Projected Boolean Search
// Problems", CPAIOR 2009.
type lister struct {
	*engine
	restarts
	path  []turn // path[i] is decided at level i+1
	whole bool   // its search is all that the call does, so its progress is the call's
	until int64  // the work at which it gives up
	rest  []lit  // scratch for extendPath
}

// A turn is a decision on the path. If it is flipped, the models with its negation have been listed.
type turn struct {
	lit     lit
	flipped bool
}

func newLister(e *engine) *lister {
	if e.order == nil {
		e.order = newHeap(len(e.names))
		e.activity = e.order.score
	}
	return &lister{engine: e, until: math.MaxInt64, restarts: newRestarts(e.tuning, len(e.names))}
}

// run calls found with a model on the trail, once for each projected model, until it
// returns false or the work is spent. It tells whether it has found them all.
func (s *lister) run(found func() bool) (complete bool, err error) {
	for more := !s.refuted; more; {
		if err := s.step(); err != nil || s.work > s.until {
			return false, err
		}
		s.report(s.done)
		switch level := s.level(); {
		case !s.propagate():
			more = level > 0 && s.backjump()
		case level < len(s.path) && s.value[s.path[level].lit] == no:
			more = s.flip(level + 1)
		case level < len(s.path):
			s.decide(s.path[level].lit)
		case len(s.trail) == len(s.names):
			s.lastModel = s.search.Conflicts
			if !found() {
				return false, nil
			}
			more = s.flip(s.extendPath())
		case s.restartDue():
			s.search.used.restarts++
			s.backtrack(len(s.path))
		default:
			s.decide(s.nextDecision())
		}
	}
	return true, nil
}

// refute tells whether it can show, within the given work, that no model has all the literals.
// If it meets such a model, it calls found, which must return false. It ends at level 0.
func (s *lister) refute(work int64, found func() bool, lits ...lit) (bool, error) {
	s.path, s.until = s.path[:0], s.work+work
	for _, l := range lits {
		s.path = append(s.path, turn{l, true})
	}
	refuted, err := s.run(found)
	s.backtrack(0)
	return refuted, err
}

// backjump learns from a conflict, and returns false if no model is left.
func (s *lister) backjump() bool {
	level := s.level()
	s.keepTarget(s.trail[:s.levels[level-1]])
	jump := s.learn()
	s.noteConflict(s.glue)
	if level <= len(s.path) && !s.flip(level) {
		return false
	}
	if jump > 0 { // a unit clause belongs at level 0, and is worth deciding the path again
		jump = max(jump, len(s.path))
	}
	s.backtrack(jump)
	s.assertLearnt()
	return true
}

// flip leaves the subtree below the first depth turns, which has no more models,
// for the next one. It returns false if there is none.
func (s *lister) flip(depth int) bool {
	for depth > 0 && s.path[depth-1].flipped {
		depth--
	}
	if depth == 0 {
		return false
	}
	s.path = append(s.path[:depth-1], turn{s.path[depth-1].lit.not(), true})
	s.backtrack(depth - 1)
	s.forgetTarget()
	return true
}

// extendPath makes the path imply the projected part of the model on the trail,
// and returns its length. Decisions on other variables are taken back, for
// flipping one could give the same projected model again.
func (s *lister) extendPath() int {
	for len(s.path) < s.level() {
		decision := s.trail[s.levels[len(s.path)]]
		if !s.projected[decision.variable()] {
			break
		}
		s.path = append(s.path, turn{lit: decision})
	}
	if len(s.path) == s.level() {
		return len(s.path)
	}
	s.rest = append(s.rest[:0], s.trail[s.levels[len(s.path)]:]...)
	s.rest = slices.DeleteFunc(s.rest, func(l lit) bool { return !s.projected[l.variable()] })
	s.backtrack(len(s.path))
	for _, l := range s.rest {
		if s.value[l] == unassigned {
			s.path = append(s.path, turn{lit: l})
			s.decide(l)
			s.propagate() // part of a model meets no conflict
		}
	}
	return len(s.path)
}

// nextDecision returns the most active unassigned variable, at its target value or else its last.
func (s *lister) nextDecision() lit {
	l := positive(s.order.pop())
	for s.value[l] != unassigned {
		l = positive(s.order.pop())
	}
	v := l.variable()
	if s.stable && s.target[v] != noTarget {
		return s.target[v]
	}
	if s.phase[v] {
		return l
	}
	return l.not()
}

func (s *lister) done() (share float64) {
	if !s.whole {
		return 0
	}
	for i, t := range s.path[:min(len(s.path), 53)] {
		if t.flipped {
			share += math.Ldexp(1, -i-1)
		}
	}
	return share
}
