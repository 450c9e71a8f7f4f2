package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/satsolve"
)

type solveFlags struct {
	spec                             *catalog.Spec
	wantsFirst, wantsAll, wantsCount bool
	solver                           string
	solverArgs                       []string
	proofPath                        string
	wantsTrace                       bool

	options kind.Options
	output  output.Options
}

func defineSolve(flags *pflag.FlagSet) action {
	f := &solveFlags{spec: defineProblem(flags)}
	f.options.Engine, f.output.Format = kind.Auto, output.Text
	o := &f.options
	definePuzzle(flags, f.spec)
	defineInputFormat(flags, f.spec)
	listFlag(flags, &f.spec.Assume, "assume", nil,
		"for a formula, `LITERALS` that must hold, such as 3,-7; if they cannot, a minimal core is printed")
	group(flags, "The problem")

	flags.BoolVar(&f.wantsFirst, "first", false,
		"find one solution (the default, unless there is something to optimize)")
	flags.BoolVar(&f.wantsAll, "all", false, "list every solution")
	decimalFlag(flags, &o.Limit, "limit", 1, "with --all, stop after `K` solutions")
	flags.BoolVar(&f.wantsCount, "count", false, "count the solutions")
	flags.BoolVar(&o.Unique, "unique", false,
		"list or count only one of the solutions that are rotations or reflections of each other")
	flags.BoolVar(&o.Optimal, "optimal", false, "list or count only the models of the least cost")
	group(flags, "What to find")

	choiceFlag(flags, &o.Engine, "engine", kind.Engines(), "the `ENGINE` that solves")
	nameFlag(flags, &f.solver, "solver", "", "the `SOLVER` of engine sat: "+strings.Join(words(kind.Builtins()), ", ")+
		", minizinc, clingo, cbc, glpsol, a program that reads DIMACS, "+
		"or FORMAT=PROGRAM, such as opb=clasp or board=./mine")
	flags.StringArrayVar(&f.solverArgs, "solver-arg", nil, "an `ARGUMENT` for that program; may be repeated")
	defineEncodings(flags, &o.Encoding, &o.CardEncoding, &o.PBEncoding,
		"the at-most-one `ENCODING`, which makes auto choose engine sat")
	defineIntEncoding(flags, &f.spec.IntEncoding)
	seedFlag(flags, &o.Seed, "the seed `S` decides which solution comes first")
	threadsFlag(flags, &o.Threads, "use at most `T` cores; all by default")
	group(flags, "How to solve")

	flags.BoolVar(&o.Certify, "certify", false,
		"say that there is no solution, or no better one, only once the checker has accepted a proof")
	nameFlag(flags, &f.proofPath, "proof", "",
		"if there is no solution, write a proof to `FILE`: DRAT, or LRAT if it ends in .lrat")
	flags.BoolVar(&o.Reduced, "reduced", false, "make that a proof for the formula of export --reduced")
	flags.BoolVar(&o.NoCheck, "no-check", false,
		"skip the second opinion and the check of a proof; solutions are always checked")
	group(flags, "Checks and proofs")

	defineSplit(flags, o)
	group(flags, "Long runs")

	choiceFlag(flags, &f.output.Format, "format", output.Formats(), "the output `FORMAT`")
	flags.BoolVar(&f.output.Stats, "stats", false, "also report the formula's size, the search effort and the times")
	flags.BoolVar(&f.wantsTrace, "trace", false, "show the first steps of the search on standard error")
	group(flags, "The output")
	return f.run
}

// validate refuses flags that conflict, and derives the options from the others.
func (f *solveFlags) validate(c *console) (err error) {
	o := &f.options
	switch {
	case f.wantsAll:
		o.Goal = kind.All
	case f.wantsCount:
		o.Goal = kind.Count
	case f.wantsFirst:
		o.Goal = kind.First
	}
	if f.wantsAll && f.output.Format == output.SVG {
		o.Limit = cmp.Or(o.Limit, output.MaxSheet)
	}
	if f.solver != "" {
		if o.Solver, err = kind.ParseSolver(f.solver); err != nil {
			return err
		}
	}
	external := o.Solver.IsProgram()
	if external {
		o.Solver.Command = append(o.Solver.Command, f.solverArgs...)
	}
	one, pb, proves := !o.Goal.NeedsAll(), o.Encoding == encode.PB, f.proofPath != "" || o.Certify
	return cmp.Or(validateSplit(c, *o), firstConflict(
		conflict{f.wantsFirst && !one || f.wantsAll && f.wantsCount, "choose one of --first, --all and --count"},
		conflict{o.Limit > 0 && !f.wantsAll, "--limit goes with --all"},
		conflict{o.Unique && one, "--unique goes with --all or --count"},
		conflict{o.Optimal && one, "--optimal goes with --all or --count: without them, an optimum is what is found"},
		conflict{len(f.solverArgs) > 0 && !external, "--solver-arg goes with --solver and an external program"},
		conflict{proves && !one,
			"--proof and --certify go with --first: a proof is for one verdict, not for a list or a count"},
		conflict{f.wantsTrace && external,
			"--trace is for the built-in solvers and engines: an external solver has no trace"},
		conflict{f.wantsTrace && o.IsSplit(), "--trace does not go with --shard or --checkpoint"},
		conflict{f.proofPath == "-" || c.writesTo(f.proofPath),
			"--proof needs a file of its own: standard output holds the answer"},
		conflict{f.proofPath != "" && len(f.spec.Assume) > 0,
			"--proof is for the file as it stands, so it does not go with --assume: use --certify, or add unit clauses"},
		conflict{pb && proves, "--encoding pb has no CNF for a proof to refute: choose another encoding"},
		conflict{pb && o.Solver.NeedsCNF(), "--encoding pb keeps constraints whole, and this solver needs CNF: " +
			"choose another encoding, or --solver opb=PROGRAM"},
	), f.chooseProofFormat())
}

// chooseProofFormat goes by the file's ending. A program writes what its own arguments ask for.
func (f *solveFlags) chooseProofFormat() error {
	writable := []string{"drat", "lrat"}
	switch solver := f.options.Solver; {
	case slices.ContainsFunc(f.solverArgs, func(arg string) bool { return strings.Contains(arg, "lrat") }):
		writable = writable[1:]
	case solver.IsChosen() && solver.Builtin != satsolve.CDCL:
		writable = writable[:1]
	}
	format, err := chooseFormat(f.proofPath, "", writable...)
	f.options.LRAT = format == "lrat" && !f.options.Solver.IsProgram()
	return err
}
