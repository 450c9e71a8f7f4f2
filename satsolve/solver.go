// Package satsolve solves N-queens problems, and any other [encode.Formula],
// with a built-in or an external SAT solver. It also finds a formula's best model,
// and counts its models.
//
// Every model is checked, against the constraints as they were stated, before it
// is returned. "No solution" and "optimal" are the SAT solver's word: ask for a
// proof, or confirm them with package native or another solver.
package satsolve

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/refusal"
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

// A Builtin names a SAT solver that is part of this package.
type Builtin string

// The built-in solvers.
const (
	CDCL      Builtin = "cdcl"      // nqsat's own, with an optimiser and a model counter
	DPLL      Builtin = "dpll"      // the textbook's, which learns nothing; it is there to be compared
	Gophersat Builtin = "gophersat" // github.com/crillab/gophersat
)

// A Solver says how to solve. The zero value uses gophersat for N-queens, and CDCL
// for a formula. Every Solver is safe for concurrent use: CDCL searches run in
// parallel, and gophersat searches take turns of a few hundred conflicts.
//
// A cancelled context is an error, never "no solution", and leaves nothing
// running. A search stops at once, but gophersat cannot be stopped while it sets
// one up, which takes about a second for a million variables.
type Solver struct {
	Encoding encode.Encoding // for "at most one"; empty means encode.Auto, and encode.PB keeps every constraint whole
	Seed     uint64          // the same seed gives the same answers

	// MaxConflicts, unless it is 0, ends a call with ErrConflictLimit at the first
	// decision after that many conflicts in all. Unlike a deadline, it gives the
	// same outcome under any load. It is for the built-in solvers: together with
	// Command, it is refused with errors.ErrUnsupported.
	MaxConflicts uint64

	// Command is an external DIMACS solver and its arguments, to run in place
	// of a built-in one. No shell is involved.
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
	// [encode.CNFOptions]. Except with CDCL, they also encode the bounds that Optimize
	// puts on the cost.
	CardEncoding, PBEncoding encode.Encoding

	// Unique makes All and Count take one solution for each class under the
	// rotations and reflections that leave the problem unchanged: the one that
	// sorts first.
	Unique bool

	// Improved, if set, is called with each model that Optimize finds. Each costs
	// less than the last.
	Improved func(m Model, cost int64)

	// Trace, if set, is called with each clause that a built-in solver learns, until it
	// returns false. For First, All and Count, b gives the cells of the variables,
	// and otherwise it is nil. Trace must not keep the clause, nor solve anything.
	// Together with Command, it is refused with errors.ErrUnsupported.
	Trace func(clause []encode.Lit, b *encode.Board) bool

	// Builtin, unless it is empty, chooses the solver for every method. Together
	// with Command, it is refused with errors.ErrUnsupported.
	Builtin Builtin

	// Threads is for Optimize with CDCL, which has several searches. With 2 or more,
	// so many run at once, and which of the best models is found may differ from run
	// to run. With 0 or 1 they take turns, and every run is the same.
	Threads int

	// LRAT makes the Proof binary LRAT, in place of DRAT. It is much quicker to check.
	// Only CDCL writes it: other solvers refuse it with errors.ErrUnsupported.
	LRAT bool

	// Bounded, if set, is called each time that Optimize raises its lower bound. Calls
	// of Improved and Bounded never overlap, but may come from another goroutine.
	Bounded func(bound int64)

	// Progress, if set, is called now and then while CDCL lists or counts models, with
	// the share of its search tree that is done, from 0 to 1. It is a rough guide.
	Progress func(done float64)

	// Format is what the program of Command reads: DIMACS if it is empty, or OPB, OPB24
	// or WCNF. In those three, Optimize hands over the objective too, and runs it once.
	// If the context ends, it then gets SIGTERM and two seconds to print its best model.
	Format encode.Format

	// Steps, if set, is like Trace, but is shown every step of CDCL or DPLL. Of
	// gophersat it gets only the learnt clauses, with no level.
	Steps func(Step) bool
}

// Stats tell what a call cost. When it solved several formulas, the encoding
// and the size are those of the first.
type Stats struct {
	Encoding      encode.Encoding // never Auto
	Vars, Clauses int             // with PB, each bound of a constraint counts as one clause
	Conflicts     uint64          // 0 if an external solver does not tell
	EncodeTime    time.Duration
	SolveTime     time.Duration
	Solver        string // "cdcl", "dpll", "gophersat" or the program
	Nodes         uint64 // the branches that DPLL tried; 0 for the other solvers
}

// A call is one use of a Solver, with its running totals.
type call struct {
	Solver
	stats Stats
	board *encode.Board  // the one being solved, if any
	whole *board.Problem // the one whose symmetry is broken, if any

	lastOutput string // of an external solver
}

// name tells which solver does the work.
func (c *call) name() string {
	if len(c.Command) > 0 {
		return c.Command[0]
	}
	return string(cmp.Or(c.Builtin, CDCL))
}

// uses reports whether that is the given built-in one.
func (c *call) uses(b Builtin) bool { return len(c.Command) == 0 && c.name() == string(b) }

// check refuses options that do not go together.
func (c *call) check() error {
	switch {
	case c.Builtin != "" && c.Builtin != CDCL && c.Builtin != DPLL && c.Builtin != Gophersat:
		return refusal.Unsupported("unknown built-in solver %q: choose %s, %s or %s", c.Builtin, CDCL, DPLL, Gophersat)
	case c.Builtin != "" && len(c.Command) > 0:
		return refusal.Unsupported("choose the built-in solver %s or the program %s, not both", c.Builtin, c.name())
	case c.LRAT && !c.uses(CDCL):
		return refusal.Unsupported("%s gives no LRAT proof here: use DRAT, or the solver %s", c.name(), CDCL)
	}
	return c.checkFormat()
}

// checkForMany is check for a call that needs more than one verdict.
func (c *call) checkForMany() error {
	if c.Proof != nil {
		return refusal.Unsupported("a proof is for a single verdict, not for a list, a count, an optimum or a session")
	}
	return c.check()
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
	if c.stats.Solver = c.name(); c.Report != nil {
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

// blame turns the fault of the last model, if it has one, into an ErrWrongAnswer.
func (c *call) blame(fault error) error {
	if fault == nil {
		return nil
	}
	if len(c.Command) > 0 {
		return fmt.Errorf("%w: the model from %s fails: %w; its last output:\n%s", ErrWrongAnswer, c.Command[0], fault,
			c.lastOutput)
	}
	return fmt.Errorf("%w: %s's model fails: %w", ErrWrongAnswer, c.name(), fault)
}
