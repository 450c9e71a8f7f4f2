package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/cli/source"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/textio"
)

func decodeCommand() command {
	return command{
		name:    "decode",
		usage:   "(--cnf FILE | -n N) [OUTPUT] [flags]",
		summary: "turn a SAT solver's output into verified boards",
		examples: []string{
			"nqsat export -n 8 -o queens.cnf",
			"cadical queens.cnf | nqsat decode --cnf queens.cnf",
			"picosat --all queens.cnf | nqsat decode -n 8 --format list",
		},
		define: defineDecode,
	}
}

func defineDecode(flags *pflag.FlagSet) action {
	var cnfPath string
	var spec source.Spec
	options := output.Options{Format: output.Text}
	nameFlag(flags, &cnfPath, "cnf", "", "the `FILE` that nqsat export wrote, which describes the problem")
	decimalFlag(flags, &spec.N, "n", 1, "an empty board of side `N`, where cell R,C is variable (R-1)*N + C")
	definePuzzle(flags, &spec)
	choiceFlag(flags, &options.Format, "format", output.Formats(), "the output `FORMAT`")

	return func(ctx context.Context, c *console, args []string) error {
		path, err := fileOrStdin(args)
		if err != nil {
			return err
		}
		d := &decoding{console: c, options: options, seen: newSolutionSet()}
		if d.decoder, err = c.newDecoder(ctx, cnfPath, spec); err != nil {
			return err
		}
		return d.run(ctx, path)
	}
}

// A decoding prints one model as solve --first would, and several as --all would.
// Of an optimizer's models it prints the best.
type decoding struct {
	decoder
	console *console
	options output.Options
	printer *output.Printer

	held           engine.Answer // the best, or the first until it is known to be alone
	seen           *solutionSet
	models, boards int64
}

func (d *decoding) run(ctx context.Context, path string) (err error) {
	goal := engine.First
	if d.optimizes != 0 {
		goal = engine.Optimum
	}
	if d.printer, err = d.newPrinter(goal); err != nil {
		return err
	}
	start := time.Now()
	said, err := readNoting(ctx, d.console, path, d.read)
	r := engine.Result{Status: engine.StatusOf(d.boards > 0), Engine: engine.SAT, Answer: d.held}
	if r.Elapsed = time.Since(start); d.boards > 0 {
		r.CheckedBy = []engine.Checker{engine.Verifier}
	}
	switch {
	case goal != engine.Optimum:
		r.Count, r.Partial = big.NewInt(d.boards), d.boards > 0 && (!said.Exhausted || d.BreaksSymmetry)
	case err == nil && d.boards > 0:
		r.Cost, r.Optimal = big.NewInt(int64(d.held.Board.Size())), said.Optimum
	}
	return d.console.conclude(d.printer, r, err, func() { d.summarize(said) })
}

func (d *decoding) read(in io.Reader, notes textio.Notes) (solverout.Result, error) {
	said, err := solverout.Read(in, d.formula, d.add, notes)
	switch {
	case errors.Is(err, solverout.ErrCutOff):
		err = exitError{exitUndecided, err}
	case err != nil:
	case said.Models == 0 && said.Verdict == solverout.Sat && d.Cells == 0:
		err = d.add(solverout.Model{}) // some solvers print no empty model
	case said.Models == 0 && said.Verdict == solverout.Sat:
		err = exitError{exitUndecided, errors.New("undecided: the solver says satisfiable, but gives no model; MiniSat writes it to a result file, its second argument")}
	case said.Models == 0 && said.Verdict == solverout.Unknown:
		err = exitError{exitUndecided, errors.New("undecided: the solver's output has no verdict")}
	}
	return said, err
}

func (d *decoding) add(model solverout.Model) error {
	d.models++
	answer, err := d.Decode(model.TrueVars)
	if err != nil {
		return fmt.Errorf("%w: model %d is no solution: %w%s", engine.ErrWrongAnswer, d.models, err, numberingHint(model, d.Cells))
	}
	if d.optimizes != 0 {
		if d.boards == 0 || (answer.Board.Size()-d.held.Board.Size())*d.optimizes > 0 {
			d.held, d.boards = answer, 1
		}
		return nil
	}
	key := answer.Solution
	if answer.Board != nil {
		key = answer.Board.Numbers(d.Problem.Side())
	}
	if _, repeated := d.seen.add(key, 0); repeated {
		return nil
	}
	switch d.boards++; d.boards {
	case 1:
		d.held = answer
		return nil
	case 2:
		if err := d.startList(); err != nil {
			return err
		}
	}
	return d.printer.List(answer)
}

// numberingHint explains a wrong model that does not have one variable for each cell.
func numberingHint(model solverout.Model, cells int) string {
	switch {
	case model.Vars == 0 || model.Vars == cells:
		return ""
	case model.Vars < cells:
		return fmt.Sprintf("; it has %d variables, not %d, so it seems to use another numbering", model.Vars, cells)
	}
	return fmt.Sprintf("; the first %d of its %d variables were taken for the cells, and it may use another numbering", cells, model.Vars)
}

func (d *decoding) newPrinter(goal engine.Goal) (*output.Printer, error) {
	return d.console.newPrinter(engine.Request{Problem: d.Problem, Options: engine.Options{Goal: goal}}, d.options)
}

func (d *decoding) startList() error {
	printer, err := d.newPrinter(engine.All)
	if err != nil {
		return err
	}
	first := d.held
	d.printer, d.held = printer, engine.Answer{}
	return printer.List(first)
}

func (d *decoding) summarize(said solverout.Result) {
	if d.boards == 0 {
		d.console.summarize(doubtful, "The solver says that no solution exists (unchecked: `nqsat check` takes a proof).")
		return
	}
	message := "Decoded " + plural(d.boards, "solution")
	if z, ok := d.Problem.(engine.Puzzle); ok && d.optimizes != 0 {
		message += " with " + sizeText(z, d.held.Board.Size())
	}
	if d.models > d.boards {
		message += " from " + plural(d.models, "model")
	}
	message += " (checked by the verifier)."
	switch {
	case d.optimizes != 0 && said.Optimum:
		message += " The solver says that it is optimal (unchecked)."
	case d.optimizes != 0 || !said.Exhausted:
	case d.BreaksSymmetry:
		message += " The solver says that there are no others, up to symmetry (unchecked)."
	default:
		message += " The solver says that there are no others (unchecked)."
	}
	d.console.summarize(good, message)
}
