package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

func exportCommand() command {
	return command{
		name:    "export",
		usage:   "(-n N | FILE) [flags]",
		summary: "write a problem as a formula for other solvers",
		examples: []string{
			"nqsat export -n 8 -o queens.cnf",
			"nqsat export -n 8 --encoding sequential --one-to-one",
			"nqsat export -n 20 --queen 1,1 --presolve --format opb",
			"nqsat export -n 4 --annotate",
			"nqsat export -n 8 --format opb | nqsat export - --encoding ladder",
		},
		define: defineExport,
	}
}

// exportFlags are the flags of export, but for those that state the problem.
type exportFlags struct {
	options  encode.WriteOptions // its Format is emptied unless a flag or an ending names one
	presolve bool
	unique   bool
	cubes    int
}

func defineExport(flags *pflag.FlagSet) action {
	spec := defineProblem(flags)
	definePuzzle(flags, spec)
	f := &exportFlags{options: encode.WriteOptions{Format: encode.DIMACS, Encoding: encode.Auto, CardEncoding: encode.Auto, PBEncoding: encode.Auto}}
	choiceFlag(flags, &f.options.Format, "format", encode.Formats(), "the `FORMAT`, unless the ending of -o names it or an objective needs wcnf")
	choiceFlag(flags, &f.options.Encoding, "encoding", encodingChoices(), "the at-most-one `ENCODING`, where pb goes only with opb and knf")
	choiceFlag(flags, &f.options.CardEncoding, "card-encoding", append([]encode.Encoding{encode.Auto}, encode.CardEncodings()...), "the `ENCODING` of at-most-k")
	choiceFlag(flags, &f.options.PBEncoding, "pb-encoding", append([]encode.Encoding{encode.Auto}, encode.PBEncodings()...), "the `ENCODING` of weighted sums")
	flags.BoolVar(&f.presolve, "presolve", false, "give variables only to the cells that are still open")
	flags.BoolVar(&f.options.OneToOne, "one-to-one", false, "keep one model for each solution, for model counters")
	projectFlag(flags, &f.options)
	flags.BoolVar(&f.unique, "unique", false, "break symmetry, so that one solution of each class is left")
	flags.BoolVar(&f.options.Annotate, "annotate", false, "say in comments what each variable and each run of clauses means")
	decimalFlag(flags, &f.cubes, "cubes", 1, "with icnf, write at least `K` cubes of about equal work")
	path := outputFlag(flags)

	return func(ctx context.Context, c *console, args []string) error {
		if i := slices.IndexFunc(args, isProjectStyle); i >= 0 && f.options.ProjectStyle != "" && (spec.N > 0 || len(args) > 1) {
			return fmt.Errorf("write --project=%s, with an equals sign", args[i])
		}
		if !flags.Changed("format") {
			f.options.Format = formatOfEnding(*path)
		}
		if err := cmp.Or(keepInputs(*path, args...), validateCubes(f.cubes, f.options.Format)); err != nil {
			return err
		}
		problem, err := c.readProblem(ctx, *spec, args)
		if err != nil {
			return err
		}
		formula, err := f.formulaOf(ctx, c, problem)
		if err != nil {
			return err
		}
		if _, hasObjective := formula.Objective(); hasObjective {
			f.options.Format = cmp.Or(f.options.Format, encode.WCNF)
		}
		c.noteIdleEncodings(problem, f.options.CardEncoding, f.options.PBEncoding)
		return c.writeFile(ctx, *path, func(w io.Writer) error { return formula.Write(w, f.options) })
	}
}

// formatOfEnding returns the format that a file's name asks for, if it asks for one.
func formatOfEnding(path string) encode.Format {
	switch ending := encode.Format(strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(path, ".gz")), ".")); {
	case ending == "cnf":
		return encode.DIMACS
	case slices.Contains(encode.Formats(), ending):
		return ending
	}
	return ""
}

func isProjectStyle(word string) bool {
	return word == string(encode.ProjectMCC) || word == string(encode.ProjectInd)
}

// projectFlag is a switch that may also name a style.
func projectFlag(flags *pflag.FlagSet, o *encode.WriteOptions) {
	styles := []encode.ProjectStyle{encode.ProjectMCC, encode.ProjectInd, encode.ProjectNone}
	choiceFlag(flags, &o.ProjectStyle, "project", styles, "the `STYLE` of the header that tells model counters to ignore the auxiliary variables")
	flags.Lookup("project").NoOptDefVal = string(encode.ProjectMCC)
}

func (f *exportFlags) formulaOf(ctx context.Context, c *console, problem engine.Problem) (*encode.Formula, error) {
	switch problem := problem.(type) {
	case engine.Formula:
		return problem.Formula, firstConflict(
			conflict{f.presolve, "a formula is exported as it stands, so --presolve goes with a board"},
			conflict{f.unique, "a formula's symmetries are not known, so --unique goes with a board"},
			conflict{f.cubes > 0, "--cubes splits a board, not a formula"},
		)
	case engine.Puzzle:
		return f.puzzleFormula(problem)
	case engine.Queens:
		return f.queensFormula(ctx, c, problem.Problem)
	default:
		return nil, errors.New("this kind of problem cannot be exported")
	}
}

func (f *exportFlags) queensFormula(ctx context.Context, c *console, p board.Problem) (*encode.Formula, error) {
	build := encode.Queens
	if f.presolve {
		build = encode.Presolve
	}
	b, err := build(p)
	if errors.Is(err, board.ErrTooLarge) && !f.presolve && p.N-len(p.Queens) <= varmap.MaxRows {
		err = fmt.Errorf("%w; use --presolve", err)
	}
	if err != nil {
		return nil, err
	}
	if f.unique {
		b.BreakSymmetry(p)
	}
	if f.cubes > 0 {
		f.options.Cubes, err = c.cubesOf(ctx, b, p, f.cubes)
	}
	return &b.Formula, err
}
