package kind

import (
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/cores"
	"github.com/nqsat/nqsat/satsolve"
)

// A Setup is what a solver is made from.
type Setup struct {
	Options         // as they were asked for
	Attempt Attempt // whose turn it is
	Proves  bool    // "no solution" will need a proof

	Progress func(fraction float64) // may be nil
	Trace    *Trace                 // may be nil
	Work     *Work                  // for the solver to add to
}

// Work tells what ran, and what that cost.
type Work struct {
	Method   string          // what a native engine ran
	Encoding encode.Encoding // empty without SAT
	Seeded   bool            // the seed had a say
	Stats
}

// Stats tell what a result cost, with the attempts that Auto gave up.
type Stats struct {
	Vars, Clauses    int // of the last formula
	Conflicts, Nodes uint64

	EncodeTime, SolveTime, CheckTime time.Duration
	Elapsed                          time.Duration
}

// SAT returns the attempt's SAT solver, which traces in these cells.
func (s Setup) SAT(cells Numbering) satsolve.Solver {
	choice := s.Attempt.Solver
	solver := satsolve.Solver{
		Builtin: choice.Builtin, Command: choice.Command, Format: choice.Format,
		Encoding: s.Encoding, CardEncoding: s.CardEncoding, PBEncoding: s.PBEncoding,
		Seed: s.Seed, Threads: cores.Allowed(s.Threads), Unique: s.Unique, MaxConflicts: s.Attempt.MaxConflicts,
		Progress: s.Progress,
		Report: func(stats satsolve.Stats) {
			s.Trace.flush()
			s.Work.Encoding, s.Work.Vars, s.Work.Clauses = stats.Encoding, stats.Vars, stats.Clauses
			s.Work.Seeded = choice.Builtin != satsolve.DPLL || s.Attempt.Engine == Hybrid
			s.Work.Conflicts += stats.Conflicts
			s.Work.Nodes += stats.Nodes
			s.Work.EncodeTime += stats.EncodeTime
		},
	}
	if s.Trace != nil {
		solver.Steps = func(event satsolve.Step) bool { return s.Trace.showSAT(event, cells) }
	}
	return solver
}
