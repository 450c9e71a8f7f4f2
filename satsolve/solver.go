// Package satsolve solves N-queens problems, and any other [encode.Formula],
// with gophersat or an external SAT solver.
//
// Every model is checked, against the constraints as they were stated, before it
// is returned. "No solution" and "optimal" are the SAT solver's word: ask for a
// proof, or confirm them with package native or another solver.
package satsolve

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/external"
	"github.com/nqsat/nqsat/satsolve/internal/gophersat"
)

var (
	// ErrWrongAnswer is wrapped when a model from the SAT solver fails its check.
	ErrWrongAnswer = errors.New("wrong answer")

	// ErrNoVerdict is wrapped when an external solver crashed, gave up or
	// printed something that is no answer.
	ErrNoVerdict = external.ErrNoVerdict

	// ErrConflictLimit means that the search gave up at Solver.MaxConflicts.
	ErrConflictLimit = gophersat.ErrConflictLimit
)

// A Solver says how to solve. The zero value uses gophersat, and every Solver
// is safe for concurrent use, though gophersat searches take turns of a few
// hundred conflicts.
//
// A cancelled context is an error, never "no solution", and leaves nothing
// running. A search stops at once, but gophersat cannot be stopped while it sets
// one up, which takes about a second for a million variables.
type Solver struct {
	Encoding encode.Encoding // for "at most one"; empty means encode.Auto, and encode.PB keeps every constraint whole
	Seed     uint64          // the same seed gives the same answers

	// MaxConflicts, unless it is 0, ends a call with ErrConflictLimit at the first
	// decision after that many conflicts in all. Unlike a deadline, it gives the
	// same outcome under any load. It is for gophersat: together with Command,
	// it is refused with errors.ErrUnsupported.
	MaxConflicts uint64

	// Command is an external DIMACS solver and its arguments, to run in place
	// of gophersat. No shell is involved.
	Command []string

	// Proof, if set, gets a DRAT proof when First or Solve finds no solution.
	// It is for the DIMACS that encode.Queens, or the formula, writes with the
	// same encodings. Of the external solvers, CaDiCaL and Kissat give proofs.
	// After any other outcome, what was written means nothing. The other
	// methods refuse it.
	Proof io.Writer

	// Report, if set, is called once as each call ends.
	Report func(Stats)

	// CardEncoding and PBEncoding are for "at most k" and for weighted sums, as in
	// [encode.CNFOptions]. They also encode the bounds that Optimize puts on the cost.
	CardEncoding, PBEncoding encode.Encoding

	// Unique makes All and Count take one solution for each class under the
	// rotations and reflections that leave the problem unchanged: the one that
	// sorts first.
	Unique bool

	// Improved, if set, is called with each model that Optimize finds. Each costs
	// less than the last.
	Improved func(m Model, cost int64)

	// Trace, if set, is called with each clause that gophersat learns, until it
	// returns false. For First, All and Count, b gives the cells of the variables,
	// and otherwise it is nil. Trace must not keep the clause, nor solve anything.
	// Together with Command, it is refused with errors.ErrUnsupported.
	Trace func(clause []encode.Lit, b *encode.Board) bool
}

// Stats tell what a call cost. When it solved several formulas, the encoding
// and the size are those of the first.
type Stats struct {
	Encoding      encode.Encoding // never Auto
	Vars, Clauses int             // with PB, each bound of a constraint counts as one clause
	Conflicts     uint64          // 0 if an external solver does not tell
	EncodeTime    time.Duration
	SolveTime     time.Duration
}

// A call is one use of a Solver, with its running totals.
type call struct {
	Solver
	stats Stats
	board *encode.Board  // the one being solved, if any
	whole *board.Problem // the one whose symmetry is broken, if any

	lastOutput string // of an external solver
}

func (c *call) cnfOptions() encode.CNFOptions {
	return encode.CNFOptions{Encoding: c.Encoding, CardEncoding: c.CardEncoding, PBEncoding: c.PBEncoding}
}

// noteSize keeps the size of the call's first formula.
func (c *call) noteSize(encoding encode.Encoding, vars, clauses int) {
	if c.stats.Encoding == "" {
		c.stats.Encoding, c.stats.Vars, c.stats.Clauses = encoding, vars, clauses
	}
}

func (c *call) report() {
	if c.Report != nil {
		c.Report(c.stats)
	}
}

// conflictsLeft returns what remains of the call's budget.
func (c *call) conflictsLeft() uint64 {
	if c.MaxConflicts == 0 {
		return math.MaxUint64
	}
	return c.MaxConflicts - min(c.stats.Conflicts, c.MaxConflicts)
}

// addTime is deferred, to add the time since start to a total.
func addTime(total *time.Duration, start time.Time) { *total += time.Since(start) }

// blame turns the fault of the last model into an ErrWrongAnswer.
func (c *call) blame(fault error) error {
	if len(c.Command) > 0 {
		return fmt.Errorf("%w: the model from %s fails: %w; its last output:\n%s", ErrWrongAnswer, c.Command[0], fault, c.lastOutput)
	}
	return fmt.Errorf("%w: gophersat's model fails: %w", ErrWrongAnswer, fault)
}
