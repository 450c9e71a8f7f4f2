package kind

import (
	"time"

	"github.com/nqsat/nqsat/board"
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

// A Trace takes an engine's steps, until one of its functions returns false.
type Trace struct {
	Queen  func(c board.Cell, placed bool) bool
	Learnt func(clause []encode.Lit, cells Numbering) bool // cells is nil if there is no board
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
			s.Work.Encoding, s.Work.Vars, s.Work.Clauses, s.Work.Seeded = stats.Encoding, stats.Vars, stats.Clauses, true
			s.Work.Conflicts += stats.Conflicts
			s.Work.EncodeTime += stats.EncodeTime
		},
	}
	if s.Trace != nil {
		solver.Trace = func(clause []encode.Lit, own *encode.Board) bool {
			if own != nil {
				return s.Trace.Learnt(clause, own)
			}
			return s.Trace.Learnt(clause, cells)
		}
	}
	return solver
}
