package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/sat/varmap"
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
	var spec catalog.Spec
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
		d := &decoding{console: c, options: options, seen: map[kind.Key]bool{}}
		if err := d.readExport(ctx, cnfPath, spec); err != nil {
			return err
		}
		d.traits, d.verify = d.Problem.Traits(), d.Problem.Verifier()
		if d.formula.Vars == 0 {
			d.formula = solverout.Formula{Vars: d.Vars, OrMore: true}
		}
		return d.run(ctx, path)
	}
}

// readExport learns what the variables mean from an exported file, or else from the flags.
func (d *decoding) readExport(ctx context.Context, path string, spec catalog.Spec) (err error) {
	switch {
	case (path == "") == (spec.N == 0):
		return errors.New("give one of --cnf FILE and -n N, to say what the variables mean")
	case path == "":
		d.Export, err = spec.Exported()
		return err
	}
	d.Export, err = readFile(ctx, d.console, path, func(in io.Reader) (*kind.Export, error) {
		m, err := varmap.Read(in)
		if errors.Is(err, varmap.ErrNoMap) {
			err = fmt.Errorf("%w: give -n N instead for a file with the plain numbering", err)
		}
		if err != nil {
			return nil, err
		}
		d.formula.Vars = m.FileVars
		return catalog.Exported(m)
	})
	if err != nil {
		return err
	}
	t := d.Problem.Traits()
	if !spec.IsDefault() && t.Puzzle != spec.Puzzle || spec.Size != nil && (t.Size == nil || *t.Size != *spec.Size) {
		return fmt.Errorf("%s describes another puzzle or size: with --cnf, leave out --puzzle and --size", path)
	}
	if d.options.Reduced = d.Reduced; d.Reduced {
		d.console.sayReduced(path, t.Board)
	}
	return nil
}

// A decoding prints one model as solve --first would, and several as --all would.
// Of an optimizer's models it prints the best.
type decoding struct {
	*kind.Export
	traits  kind.Traits
	verify  func(kind.Answer) error
	formula solverout.Formula

	console *console
	options output.Options
	printer *output.Printer

	held           *kind.Answer // the best, or the first until it is known to be alone
	seen           map[kind.Key]bool
	models, boards int64
}

func (d *decoding) run(ctx context.Context, path string) (err error) {
	goal := kind.First
	if d.traits.Objective != nil {
		goal = kind.Optimum
	}
	if d.printer, err = d.newPrinter(goal); err != nil {
		return err
	}
	start := time.Now()
	said, err := readNoting(ctx, d.console, path, d.read)
	r := engine.Result{Status: engine.StatusOf(d.boards > 0), Engine: kind.SAT, Answer: d.held}
	if r.Elapsed = time.Since(start); d.boards > 0 {
		r.CheckedBy = []engine.Checker{engine.Verifier}
	}
	switch {
	case goal != kind.Optimum:
		r.Count, r.Partial = big.NewInt(d.boards), d.boards > 0 && (!said.Exhausted || d.Reduced)
	case err == nil && d.boards > 0:
		r.Cost, r.Optimal = big.NewInt(d.traits.Objective.Cost(*d.held)), said.Optimum
	}
	return d.console.conclude(d.printer, r, err, func() { d.summarize(said) })
}

func (d *decoding) read(in io.Reader, notes textio.Notes) (solverout.Result, error) {
	said, err := solverout.Read(in, d.formula, d.add, notes)
	switch {
	case errors.Is(err, solverout.ErrCutOff):
		err = exitError{exitUndecided, err}
	case err != nil:
	case said.Models == 0 && said.Verdict == solverout.Sat && d.Vars == 0:
		err = d.add(solverout.Model{}) // some solvers print no empty model
	case said.Models == 0 && said.Verdict == solverout.Sat:
		err = exitError{exitUndecided, errors.New("undecided: the solver says satisfiable, but gives no model; " +
			"MiniSat writes it to a result file, its second argument")}
	case said.Models == 0 && said.Verdict == solverout.Unknown:
		err = exitError{exitUndecided, errors.New("undecided: the solver's output has no verdict")}
	}
	return said, err
}

func (d *decoding) add(model solverout.Model) error {
	d.models++
	trueVars := make([]encode.Lit, 0, len(model.TrueVars))
	for _, v := range model.TrueVars {
		if v <= d.Vars {
			trueVars = append(trueVars, encode.Lit(v))
		}
	}
	answer := d.Decode(trueVars)
	if err := d.verify(answer); err != nil {
		return fmt.Errorf("%w: model %d is no solution: %w%s", engine.ErrWrongAnswer, d.models, err, d.hint(model))
	}
	if o := d.traits.Objective; o != nil {
		if d.held == nil || o.IsBetter(o.Cost(answer), o.Cost(*d.held)) {
			d.held, d.boards = &answer, 1
		}
		return nil
	}
	key := d.traits.Key(answer, nil)
	if d.seen[key] {
		return nil
	}
	d.seen[key] = true
	switch d.boards++; d.boards {
	case 1:
		d.held = &answer
		return nil
	case 2:
		if err := d.startList(); err != nil {
			return err
		}
	}
	return d.printer.List(answer)
}

// hint explains a wrong model that may come from another formula than was supposed.
func (d *decoding) hint(model solverout.Model) string {
	cells := d.Vars
	switch {
	case d.formula.OrMore && d.traits.Puzzle != "" && (model.Vars == 0 || model.Vars >= cells):
		return "; if the formula is a reduced one, give it with --cnf"
	case model.Vars == 0 || model.Vars == cells:
		return ""
	case model.Vars < cells:
		return fmt.Sprintf("; it has %d variables, not %d, so it seems to use another numbering", model.Vars, cells)
	}
	return fmt.Sprintf("; the first %d of its %d variables were taken for the cells, and it may use another numbering",
		cells, model.Vars)
}

func (d *decoding) newPrinter(goal kind.Goal) (*output.Printer, error) {
	return d.console.newPrinter(engine.Request{Problem: d.Problem, Options: kind.Options{Goal: goal}}, d.options)
}

func (d *decoding) startList() error {
	printer, err := d.newPrinter(kind.All)
	if err != nil {
		return err
	}
	first := *d.held
	d.printer, d.held = printer, nil
	return printer.List(first)
}

func (d *decoding) summarize(said solverout.Result) {
	if d.boards == 0 {
		d.console.summarize(doubtful,
			"The solver says that no solution exists (unchecked: `nqsat check` takes a proof).")
		return
	}
	message := "Decoded " + plural(d.boards, "solution")
	objective := d.traits.Objective
	if objective != nil {
		message += " with " + sizeText(d.traits.Board, objective.Cost(*d.held))
	}
	if d.models > d.boards {
		message += " from " + plural(d.models, "model")
	}
	message += " (checked against the rules)."
	switch {
	case objective != nil && said.Optimum:
		message += " The solver says that it is optimal (unchecked)."
	case objective != nil || !said.Exhausted:
	case d.Reduced:
		message += " The solver says that the formula has no others (unchecked), " +
			"but it holds only some of the solutions."
	default:
		message += " The solver says that there are no others (unchecked)."
	}
	d.console.summarize(good, message)
}
