// Package cdcl is a SAT solver by conflict-driven clause learning. It is
// incremental, propagates at-most-one and linear constraints whole, and writes
// proofs. docs/methods/solver.md gives the outline.
//
// Each file holds one technique. Read trail.go, propagate.go, analyze.go and
// search.go first: the rest only makes those faster.
package cdcl

import (
	"context"
	"io"
	"math"
	"math/rand/v2"

	"github.com/nqsat/nqsat/encode"
)

// Options are fixed for the life of a solver.
type Options struct {
	Seed uint64 // the same seed and the same calls give the same answers

	// Proof, if set, gets a proof of an [Unsat] that needs no assumptions. The
	// formula must be clauses alone, all added before the first Solve. Only Solve
	// writes, and it has written everything when it returns.
	Proof        io.Writer
	Hints        bool // write binary LRAT, in place of DRAT as text
	GivenClauses int  // for LRAT: how many clauses will be added

	// Trace, if set, gets each step of the search until it returns false. Until
	// then the solver does not simplify the formula.
	Trace func(Event) bool
}

// A Status is the answer of [Solver.Solve].
type Status int

// The answers.
const (
	Unknown Status = iota // the search was stopped
	Sat
	Unsat
)

// A Solver holds a formula that only grows. It is not safe for concurrent use,
// but solvers share nothing.
type Solver struct {
	numbering
	assignment
	database
	watches
	groups groups
	sums   sums

	analysis
	order    order
	phases   phases
	restarts restarts
	reducer  reducer

	simplifier simplifier
	removed    removed

	assumptions []lit
	failed      []encode.Lit
	model       []int8 // by literal, from the last Sat
	refuted     bool   // there is no model, whatever is assumed

	conflicts uint64
	ticks     uint64 // the work so far, roughly in cache lines read
	nextPoll  uint64 // in ticks
	ctx       context.Context
	stop      error // why this call must end
	broken    error // why every call must

	pace   pace
	random *rand.Rand
	proof  *proof
	tracer tracer
}

// A pace says how many conflicts pass before each technique first runs. The
// intervals then grow. Tests set a pace at which tiny formulas meet them all.
type pace struct {
	reduce, rephase, switchMode, stableRestart, simplify, eliminate uint64

	// searchPerWord is the least search between two simplifications, in ticks for
	// each word of the clauses. So short calls never pay for one.
	searchPerWord uint64

	poll uint64 // the ticks between two looks at the context
}

var usualPace = pace{
	reduce: 250, rephase: 1000, switchMode: 1000, stableRestart: 128, simplify: 300, eliminate: 2000,
	searchPerWord: 5, poll: 1 << 14,
}

// New returns a solver with no constraints.
func New(o Options) *Solver {
	s := &Solver{pace: usualPace, random: rand.New(rand.NewPCG(o.Seed, 0)), tracer: tracer{report: o.Trace}}
	s.variables, s.marks = make([]variable, 1), make([]bool, 2)
	s.levels = make([]level, 1)
	s.order = order{increment: 1, shuffle: o.Seed != 0}
	if o.Proof != nil {
		s.proof = newProof(o)
		if o.Hints {
			s.idWords = 2
		}
	}
	s.arena = make([]lit, 1) // so that no clause has ref 0
	s.maxWords = maxWords
	return s
}

// Solve looks for a model in which the assumptions hold. It returns [Unknown]
// after maxConflicts more conflicts, unless that is 0, and with any error: the
// context's, a failed write of the proof, or one that wraps [board.ErrTooLarge].
// After maxConflicts or the context's error, a call with the same assumptions goes
// on from there.
//
// A call keeps what the last one propagated from the assumptions with which
// both begin. So put the assumptions that change last.
func (s *Solver) Solve(ctx context.Context, assumptions []encode.Lit, maxConflicts uint64) (Status, error) {
	s.ctx, s.stop, s.nextPoll, s.failed = ctx, nil, 0, nil
	if s.stopped() {
		return Unknown, s.stop
	}
	s.assume(assumptions)
	status := Unknown
	if s.prepare() {
		limit := s.conflicts + maxConflicts
		if limit <= s.conflicts {
			limit = math.MaxUint64
		}
		status = s.search(limit)
	}
	if s.attached != 0 {
		s.attached = s.end()
	}
	if s.proof != nil {
		s.flushProof()
	}
	switch {
	case s.broken != nil:
		return Unknown, s.broken
	case status == Unknown:
		return Unknown, s.stop
	}
	return status, nil
}

// prepare puts to work what was added since the last call, unless this one must end first.
func (s *Solver) prepare() bool {
	s.activate()
	if s.attachNew(); s.attached == 0 {
		return false
	}
	s.attachSums()
	return true
}

// stopped reports whether the call must end. Every long loop asks, and counts ticks.
func (s *Solver) stopped() bool {
	if s.ticks >= s.nextPoll {
		s.poll()
	}
	return s.stop != nil
}

func (s *Solver) poll() {
	s.nextPoll = s.ticks + s.pace.poll
	if s.stop = s.broken; s.stop == nil {
		s.stop = s.ctx.Err()
	}
}

// breakDown makes this call and all later ones fail.
func (s *Solver) breakDown(why error) {
	if s.broken == nil {
		s.broken, s.nextPoll = why, 0
	}
}

// Value reports whether l is true in the model of the last [Sat]. A variable that
// the solver had not met by then is false.
func (s *Solver) Value(l encode.Lit) bool {
	if own := s.internal(l.Var()); int(own) < len(s.model) {
		return (s.model[own] == isTrue) == (l > 0)
	}
	return l < 0
}

// Failed returns, after an [Unsat], some of its assumptions that cannot all
// hold. If it is empty, the formula has no model. The caller may keep the slice.
func (s *Solver) Failed() []encode.Lit { return s.failed }

// Conflicts returns the number of conflicts in all calls so far.
func (s *Solver) Conflicts() uint64 { return s.conflicts }

// Work measures all calls so far. It is roughly proportional to their time, and
// the same on every run.
func (s *Solver) Work() uint64 { return s.ticks }
