package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/paradigm"
	"github.com/nqsat/nqsat/internal/render"
)

func exportCommand() command {
	return command{
		name:    "export",
		usage:   "(-n N | FILE) [flags]",
		summary: "write a problem as a formula for other solvers, or draw it",
		examples: []string{
			"nqsat export -n 8 -o queens.cnf",
			"nqsat export -n 8 --encoding sequential --one-to-one",
			"nqsat export -n 20 --queen 1,1 --presolve --format opb",
			"nqsat export -n 4 --annotate",
			"nqsat export -n 8 --queen 1,1 --format mzn",
			"nqsat export -n 8 --format opb | nqsat export - --encoding ladder",
			"nqsat export -n 8 --queen 1,1 --block 4,4 -o problem.svg",
		},
		define: defineExport,
	}
}

// maxCubes keeps the cubes of an export within about a gigabyte of memory.
const maxCubes = 1_000_000

var projectStyles = []encode.ProjectStyle{encode.ProjectMCC, encode.ProjectInd, encode.ProjectNone}

type exportFlags struct {
	spec  *catalog.Spec
	write encode.WriteOptions
	model kind.ModelOptions
	path  *string
}

func exportFormats() []encode.Format {
	return slices.Concat(encode.Formats(), paradigm.Formats(), []encode.Format{drawnAsText, drawnAsSVG})
}

func defineExport(flags *pflag.FlagSet) action {
	f := &exportFlags{spec: defineProblem(flags), model: kind.ModelOptions{Exported: true}}
	f.write.Encoding, f.write.CardEncoding, f.write.PBEncoding = encode.Auto, encode.Auto, encode.Auto
	definePuzzle(flags, f.spec)
	defineInputFormat(flags, f.spec)
	group(flags, "The problem")

	defineEncodings(flags, &f.write.Encoding, &f.write.CardEncoding, &f.write.PBEncoding,
		"the at-most-one `ENCODING`, where pb goes only with opb and knf")
	defineIntEncoding(flags, &f.spec.IntEncoding)
	flags.BoolVar(&f.model.Presolve, "presolve", false, "give variables only to the cells that are still open")
	flags.BoolVar(&f.write.OneToOne, "one-to-one", false,
		"keep one model for each solution, for counters that read no projection")
	flags.BoolVar(&f.model.Unique, "unique", false, "break symmetry, so that one solution of each class is left")
	flags.BoolVar(&f.model.Reduced, "reduced", false, "write a puzzle's smaller formula, which keeps only its verdict")
	decimalFlag(flags, &f.model.Cubes, "cubes", 1, "with icnf, write at least `K` cubes of about equal work")
	choiceFlag(flags, &f.write.ProjectStyle, "project", projectStyles,
		"the `STYLE` of the header that tells model counters to ignore auxiliary variables; by default mcc, "+
			"if they change the count")
	flags.Lookup("project").NoOptDefVal = string(encode.ProjectMCC)
	flags.BoolVar(&f.write.Annotate, "annotate", false,
		"say in comments what each variable and each run of clauses means")
	formulaFlags := group(flags, "The formula")

	choiceFlag(flags, &f.write.Format, "format", exportFormats(),
		"the `FORMAT`; by default the one that -o ends in, or dimacs, or wcnf for an objective")
	f.path = outputFlag(flags)
	group(flags, "The output")

	return func(ctx context.Context, c *console, args []string) error {
		if err := f.validate(c, args); err != nil {
			return err
		}
		problem, err := c.readProblem(ctx, *f.spec, args)
		switch {
		case err != nil:
			return err
		case slices.Contains(paradigm.Formats(), f.write.Format):
			return f.writeModel(ctx, c, problem, formulaFlags)
		case f.write.Format != drawnAsText && f.write.Format != drawnAsSVG:
			return f.writeFormula(ctx, c, problem)
		}
		for _, flag := range formulaFlags {
			if flag.Changed {
				c.noteIdle(spelling(flag), "a drawing has no formula")
			}
		}
		return c.draw(ctx, *f.path, string(f.write.Format), problem)
	}
}

func (f *exportFlags) validate(c *console, args []string) (err error) {
	i := slices.IndexFunc(args, func(arg string) bool {
		return slices.Contains(projectStyles, encode.ProjectStyle(arg))
	})
	if i >= 0 && f.write.ProjectStyle != "" && (f.spec.N > 0 || len(args) > 1) {
		return fmt.Errorf("write --project=%s, with an equals sign", args[i])
	}
	if f.write.Format, err = chooseFormat(*f.path, f.write.Format, exportFormats()...); err != nil {
		return err
	}
	f.model.OneToOne = f.write.OneToOne
	return cmp.Or(c.keepInputs(*f.path, args...), firstConflict(
		conflict{f.model.Cubes > 0 && f.write.Format != encode.ICNF, "--cubes goes with --format icnf"},
		conflict{f.model.Cubes > maxCubes, fmt.Sprintf("--cubes takes at most %d", maxCubes)},
		conflict{f.model.Reduced && (f.model.Unique || f.write.OneToOne),
			"--reduced keeps only the verdict, so it does not go with --unique or --one-to-one"},
	))
}

func (f *exportFlags) writeFormula(ctx context.Context, c *console, problem kind.Problem) error {
	t, o := problem.Traits(), f.write
	err := t.Refuse(kind.Chosen(map[kind.Option]bool{
		kind.OptPresolve: f.model.Presolve, kind.OptUnique: f.model.Unique,
		kind.OptCubes: f.model.Cubes > 0 || o.Format == encode.ICNF && t.File == nil,
	})...)
	if err != nil {
		return err
	}
	if t.Objective != nil {
		o.Format = cmp.Or(o.Format, encode.WCNF)
		if t.Objective.IsSize && !slices.Contains([]encode.Format{encode.WCNF, encode.OPB, encode.OPB24}, o.Format) {
			return fmt.Errorf("the %s format has no place for an objective: give --size K, or use --format opb or wcnf",
				o.Format)
		}
	}
	m, err := problem.Model(ctx, f.model)
	if err != nil {
		return err
	}
	if o.Cubes = m.Cubes; len(m.Cubes) < f.model.Cubes {
		c.say(doubtful, fmt.Sprintf("nqsat: the problem is too small for %d cubes, so the file has %d", f.model.Cubes,
			len(m.Cubes)))
	}
	encodings := encode.CNFOptions{Encoding: o.Encoding, CardEncoding: o.CardEncoding, PBEncoding: o.PBEncoding}
	c.noteIdleOptions(t, encodings, f.model.Reduced)
	return c.writeFile(ctx, *f.path, func(w io.Writer) error { return m.Formula.Write(w, o) })
}

// writeModel writes a problem in the language of another paradigm.
func (f *exportFlags) writeModel(
	ctx context.Context, c *console, problem kind.Problem, formulaFlags []*pflag.Flag,
) error {
	t := problem.Traits()
	if err := t.Refuse(kind.Chosen(map[kind.Option]bool{kind.OptUnique: f.model.Unique})...); err != nil {
		return err
	}
	write, err := paradigm.Export(ctx, problem, f.write.Format, f.model)
	if err != nil {
		return err
	}
	for _, flag := range formulaFlags {
		if flag.Changed && flag.Name != "unique" && flag.Name != "reduced" {
			c.noteIdle(spelling(flag), "it is for the formats of SAT solvers, not for "+string(f.write.Format))
		}
	}
	c.noteIdleOptions(t, encode.CNFOptions{}, f.model.Reduced)
	return c.writeFile(ctx, *f.path, write)
}

// The formats that draw a problem.
const drawnAsText, drawnAsSVG = "text", "svg"

// checkDrawing refuses a board that is too wide for the format, if that is a drawing.
func checkDrawing(format string, n int) error {
	widest, isDrawing := map[string]int{drawnAsText: render.MaxTextN, drawnAsSVG: render.MaxSVGN}[format]
	switch {
	case isDrawing && n == 0:
		return fmt.Errorf("--format %s draws a board, and this formula describes none", format)
	case isDrawing && n > widest:
		return fmt.Errorf("n = %d is %w for --format %s, whose limit is %d: use another format", n, board.ErrTooLarge,
			format, widest)
	}
	return nil
}

// draw writes a problem's board, without a solution.
func (c *console) draw(ctx context.Context, path, format string, problem kind.Problem) error {
	if err := checkDrawing(format, problem.Traits().N); err != nil {
		return err
	}
	picture := output.Unsolved(problem)
	if format == drawnAsSVG {
		return c.writeFile(ctx, path, picture.WriteSVG)
	}
	return c.writeFile(ctx, path, func(w io.Writer) error {
		_, err := w.Write(picture.AppendText(nil, isStdout(path) && c.colors(c.stdout)))
		return err
	})
}
