package cdcl

import "math"

// restarts say when to take all decisions back. The solver alternates between two
// modes (Oh, "Between SAT and UNSAT", SAT 2015). The focused mode, which is good
// at refuting, restarts as soon as the glue of its clauses rises. The stable mode,
// which is good at finding models, restarts seldom, by Luby's sequence.
type restarts struct {
	stable     bool
	last       uint64 // in conflicts
	now, other glueAverages
	u, v       uint64 // Knuth's pair for Luby's sequence: v+1 is 1, 1, 2, 1, 1, 2, 4, …

	switches   uint64
	nextSwitch uint64 // in ticks of search
	firstMode  uint64 // how many of those the first mode took
}

// glueAverages are moving averages. Each mode has its own.
type glueAverages struct{ fast, slow, count float64 }

func (r *restarts) observe(glue int) {
	a := &r.now
	a.count++
	a.fast += (float64(glue) - a.fast) / min(a.count, 33)
	a.slow += (float64(glue) - a.slow) / min(a.count, 1e5)
}

func (s *Solver) restartIsDue() bool {
	r := &s.restarts
	if s.restarts.stable {
		return s.conflicts >= r.last+(r.v+1)*s.pace.stableRestart
	}
	return s.conflicts >= r.last+2 && r.now.fast > 1.1*r.now.slow
}

// restart keeps the assumptions, and the decisions that would be made again at
// once (van der Tak, Ramos and Heule, "Reusing the Assignment Trail", 2011).
func (s *Solver) restart() {
	if r := &s.restarts; s.restarts.stable {
		if u := r.u + 1; u&-u == r.v+1 {
			r.u, r.v = u, 0
		} else {
			r.v = 2*r.v + 1
		}
	}
	level, scores := min(int32(len(s.assumptions)), s.level()), s.order.scores
	next := scores[s.nextVariable()]
	for s.tracer.report == nil && level < s.level() && scores[s.trail[s.levels[level+1].start].variable()] > next {
		level++
	}
	s.restartAt(level)
}

func (s *Solver) restartAt(level int32) {
	s.restarts.last = s.conflicts
	if level < s.level() {
		s.trace(Event{Kind: Restart, Level: int(level)}, 0, nil)
		s.backtrack(level)
	}
}

func (s *Solver) switchIsDue() bool {
	if s.restarts.switches == 0 {
		return s.conflicts >= s.pace.switchMode
	}
	return s.searchTicks() >= s.restarts.nextSwitch && s.conflicts > s.restarts.last
}

// switchMode gives both modes the same work, and more in each round.
func (s *Solver) switchMode() {
	r := &s.restarts
	if r.switches == 0 {
		r.firstMode = s.searchTicks()
	}
	r.switches++
	round := float64(r.switches/2 + 1)
	r.nextSwitch = s.searchTicks() + 1 + uint64(float64(r.firstMode)*round*math.Sqrt(round))
	r.now, r.other, r.u, r.v = r.other, r.now, 0, 0
	s.restartAt(int32(len(s.assumptions)))
	r.stable = !r.stable
}
