// Package external runs a SAT, pseudo-Boolean or MaxSAT solver that is another program.
//
// It reports what the solver says, if the solver says it clearly. Whether a
// model satisfies the formula is for the caller to check.
package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/textio"
)

var (
	// ErrCannotStart means that the solver is missing or cannot do what is asked.
	ErrCannotStart = errors.New("cannot run the solver")
	// ErrNoVerdict means that the solver crashed, gave up, or made no sense.
	ErrNoVerdict = errors.New("no verdict from the solver")
)

// stopGrace is how long a solver that is asked to stop may take to print its best model.
const stopGrace = 2 * time.Second

// A Format is that of the solver's input, and the ending of its file's name.
type Format string

// The formats. The empty one is DIMACS.
const (
	OPB  Format = "opb"
	WCNF Format = "wcnf" // as package encode writes it; a solver that is known to need the older form gets that
)

// A Solver names a program. It is run directly, never through a shell.
type Solver struct {
	Program string   // a name on the PATH, or a path
	Args    []string // go before the file names
	Seed    uint64   // passed on if it is not 0 and the solver is known to take one
	Format  Format
}

// An Answer is a solver's verdict.
type Answer struct {
	Sat       bool
	TrueVars  []int  // of the first model, in rising order
	Conflicts uint64 // 0 if not told
	Tail      string // the solver's last output, safe to print

	Optimum bool     // the solver says that its last model is optimal
	Cost    *big.Rat // the last that it told, with the offset of WCNF added; nil if none
}

// Check reports, without running it, whether the solver is an executable file,
// and one that writes DRAT if wantProof is set. Its errors wrap [ErrCannotStart].
func (s Solver) Check(wantProof bool) error {
	program, _ := s.command()
	if _, err := exec.LookPath(program); errors.Is(err, exec.ErrNotFound) {
		if program != s.Program {
			return fmt.Errorf("%w %q: it needs %s, which is not on the PATH", ErrCannotStart, s.Program, program)
		}
		advice := "install it, or give its path"
		if strings.Contains(s.Program, " ") {
			advice = "give the program alone, and each of its arguments apart"
		}
		return fmt.Errorf("%w %q: it is not on the PATH: %s", ErrCannotStart, s.Program, advice)
	} else if err != nil {
		return s.cannotStart(err)
	}
	if wantProof && !dialectOf(s.Program).drat {
		return fmt.Errorf("%w %q for a proof: it is not known to write DRAT: use cadical or kissat",
			ErrCannotStart, s.Program)
	}
	return nil
}

func (s Solver) cannotStart(err error) error {
	for errors.Unwrap(err) != nil { // the outer errors only repeat the name
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("%w %q: %w", ErrCannotStart, s.Program, err)
}

// Solve runs the solver once, on the text that write writes. If the formula is
// unsatisfiable and proof is not nil, the solver's DRAT proof is written there;
// otherwise nothing is.
//
// When ctx ends, the error is ctx.Err(). No temporary file outlives the call,
// nor the solver, nor on Unix any process of its group.
func (s Solver) Solve(ctx context.Context, write func(io.Writer) error, proof io.Writer) (Answer, error) {
	return (&job{Solver: s, dialect: s.dialect(false), proof: proof}).do(ctx, write)
}

// Optimize is like Solve, for a formula with an objective. It gives each model to
// found as it is printed, from another goroutine. An error of found ends the solver,
// and is returned.
//
// When ctx ends, the solver gets SIGTERM and a moment to print its best model. With
// any error, the Answer has what the solver said before it, but no Optimum.
func (s Solver) Optimize(
	ctx context.Context, write func(io.Writer) error, found func(trueVars []int) error,
) (Answer, error) {
	return (&job{Solver: s, dialect: s.dialect(true), grace: stopGrace, said: statement{each: found}}).do(ctx, write)
}

// A job is one run of a solver.
type job struct {
	Solver
	dialect dialect
	proof   io.Writer
	grace   time.Duration

	formulaPath, outputPath string
	wcnf                    wcnfFile
	said                    statement
}

func (j *job) do(ctx context.Context, write func(io.Writer) error) (answer Answer, err error) {
	if err := j.Check(j.proof != nil); err != nil {
		return Answer{}, err
	}
	dir, err := os.MkdirTemp("", "nqsat-")
	if err != nil {
		return Answer{}, fmt.Errorf("making a folder for the solver's files: %w", err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the answer stands, whatever becomes of the folder

	if err = j.writeFormula(ctx, dir, write); err != nil {
		err = fmt.Errorf("writing the formula for the solver: %w", err)
	} else {
		answer, err = j.run(ctx)
	}
	// A solver that was asked to stop may end as if all were well.
	isUnfinished := j.grace > 0 && answer.Sat && !answer.Optimum
	if (err != nil || isUnfinished) && ctx.Err() != nil && j.said.refusal == nil {
		err = ctx.Err()
	}
	answer.Optimum = answer.Optimum && err == nil
	return answer, err
}

func (j *job) writeFormula(ctx context.Context, dir string, write func(io.Writer) error) (err error) {
	j.formulaPath = filepath.Join(dir, "formula."+string(cmp.Or(j.Format, "cnf")))
	j.outputPath = filepath.Join(dir, "output")
	if err := writeFile(ctx, j.formulaPath, write); err != nil || j.Format != WCNF {
		return err
	}
	if j.wcnf, err = measureWCNF(ctx, j.formulaPath); err != nil {
		return err
	}
	// Only bits need the number of variables: the solver's ending tells whether its output is whole.
	if j.said.formula.Vars = j.wcnf.vars; !j.dialect.olderWCNF {
		return nil
	}
	j.formulaPath = filepath.Join(dir, "older.wcnf")
	return writeFile(ctx, j.formulaPath, func(w io.Writer) error { return j.wcnf.writeOlder(ctx, w) })
}

func (j *job) start(ctx context.Context) (ending, error) {
	program, args := j.command()
	args = slices.Concat(args, j.dialect.options(j.Args, j.Seed), []string{j.formulaPath})
	if j.dialect.resultFile || j.proof != nil {
		args = append(args, j.outputPath)
	}
	return run(ctx, program, args, j.grace, j.said.read)
}

func (j *job) run(ctx context.Context) (Answer, error) {
	said := &j.said
	ended, err := j.start(ctx)
	for err == nil && said.Verdict == solverout.Unknown && j.dialect.dropRefused(ended.tail) {
		ended, err = j.start(ctx)
	}
	if err != nil {
		return Answer{}, j.cannotStart(err)
	}
	err = j.conclude(ctx, ended)
	answer := Answer{
		Sat: said.Verdict == solverout.Sat && said.Models > 0, TrueVars: said.trueVars,
		Conflicts: said.Conflicts, Tail: ended.tail, Optimum: said.Optimum,
	}
	if cost, ok := decimal.Parse(said.Cost); ok {
		answer.Cost = cost.Add(cost, new(big.Rat).SetInt64(j.wcnf.offset))
	}
	switch {
	case said.refusal != nil:
		return answer, said.refusal
	case err != nil:
		return answer, j.noVerdict(err, ended.tail)
	case j.proof == nil || answer.Sat:
		return answer, nil
	}
	if err := copyFile(ctx, j.proof, j.outputPath); errors.Is(err, errNoFile) {
		return answer, j.noVerdict(errors.New("it says unsatisfiable, but wrote no proof"), ended.tail)
	} else if err != nil {
		return answer, fmt.Errorf("writing the proof: %w", err)
	}
	return answer, nil
}

// conclude completes what the solver said, and returns why that is no verdict, if it is none.
func (j *job) conclude(ctx context.Context, ended ending) error {
	said, err := &j.said, ended.readErr
	if !ended.state.Exited() && errors.Is(err, solverout.ErrCutOff) {
		err = nil // the crash is the cause, and judge names it
	}
	if err == nil && j.dialect.resultFile && ended.state.Exited() {
		err = said.readResultFile(ctx, j.outputPath)
	}
	if err == nil && said.Verdict == solverout.Sat && said.Models == 0 && j.mayOmitModel(ctx) {
		said.add(nil)
	}
	return cmp.Or(err, said.judge(j.dialect, ended.state))
}

// mayOmitModel reports whether the empty model may go unprinted: if the formula has no
// variables, or the solver has shown a "v" line with none, since no constraint names one.
func (j *job) mayOmitModel(ctx context.Context) (may bool) {
	switch j.Format {
	case OPB:
		return j.said.BareV
	case WCNF:
		return j.wcnf.vars == 0
	}
	err := readFile(ctx, j.formulaPath, func(r io.Reader) error {
		formula, err := dimacs.NewReader(r)
		may = err == nil && formula.Vars == 0
		return err
	})
	return may && err == nil
}

func (s Solver) noVerdict(cause error, tail string) error {
	output := "it printed nothing"
	if tail != "" {
		output = "its last output:\n" + tail
	}
	return fmt.Errorf("%w %q: %s; %s", ErrNoVerdict, s.Program, textio.Printable(cause.Error()), output)
}
