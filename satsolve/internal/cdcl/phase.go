package cdcl

import "github.com/nqsat/nqsat/encode"

// phases say which value a decision gives its variable. The saved phase is the
// value that it last had. The stable mode aims at the target, the longest trail
// that had no conflict (Biere and Fleury, "Chasing Target Phases", POS 2020).
type phases struct {
	saved, target, best      []int8 // by variable; the last two may be 0
	targetLength, bestLength int

	rephased    uint64 // how often
	lastRephase uint64 // in conflicts
	lastWalk    uint64 // in ticks
}

// Prefer gives phases to try first. The search leaves them as conflicts demand.
func (s *Solver) Prefer(lits ...encode.Lit) { s.prefer(lits, false) }

// Pin is like [Solver.Prefer], but every decision takes these phases, until the
// variable is named in another call of either.
func (s *Solver) Pin(lits ...encode.Lit) { s.prefer(lits, true) }

func (s *Solver) prefer(lits []encode.Lit, pinned bool) {
	s.backtrack(0)
	p := &s.phases
	for _, given := range lits {
		l := s.frozen(given)
		v := l.variable()
		s.variables[v].preferred, s.variables[v].pinned = l.sign(), pinned
		if int(v) < len(p.saved) {
			p.saved[v], p.target[v], p.best[v] = l.sign(), 0, 0
		}
	}
}

func (s *Solver) firstPhase(v uint32) int8 {
	if phase := s.variables[v].preferred; phase != 0 {
		return phase
	}
	return isTrue
}

// decision returns the literal of v to decide.
func (s *Solver) decision(v uint32) lit {
	phase := s.phases.saved[v]
	if s.variables[v].pinned {
		phase = s.variables[v].preferred
	} else if s.restarts.stable && s.phases.target[v] != 0 {
		phase = s.phases.target[v]
	}
	if phase == isFalse {
		return positive(v).not()
	}
	return positive(v)
}

// noteTarget looks at the trail before the level of a conflict.
func (s *Solver) noteTarget() {
	p, trail := &s.phases, s.trail[:s.levels[s.level()].start]
	note := func(phases []int8, length *int) {
		if len(trail) > *length {
			*length = len(trail)
			for _, l := range trail {
				phases[l.variable()] = l.sign()
			}
		}
	}
	note(p.target, &p.targetLength)
	note(p.best, &p.bestLength)
}

func (s *Solver) rephaseIsDue() bool {
	return s.restarts.stable && s.conflicts >= s.phases.lastRephase+s.pace.rephase*(s.phases.rephased+1)
}

// rephase takes turns: the first phases in a new order, the best trail, a local
// search from there; then the same again from the opposite of the first phases.
func (s *Solver) rephase() {
	s.restartAt(0)
	p := &s.phases
	switch turn := p.rephased % 6; turn {
	case 1, 4:
		for v, phase := range p.best {
			if phase != 0 {
				p.saved[v] = phase
			}
		}
		p.bestLength = 0
	case 2, 5:
		s.walk()
	default:
		for v := range p.saved {
			if p.saved[v] = s.firstPhase(uint32(v)); turn == 3 {
				p.saved[v] *= -1
			}
		}
		if turn == 0 {
			s.reorder()
		}
	}
	clear(p.target)
	p.targetLength, p.lastRephase = 0, s.conflicts
	p.rephased++
}
