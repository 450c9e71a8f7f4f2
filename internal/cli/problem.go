package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

func defineProblem(flags *pflag.FlagSet) *catalog.Spec {
	spec := new(catalog.Spec)
	decimalFlag(flags, &spec.N, "n", 1, "a board of side `N`")
	cellsFlag(flags, &spec.Queens, "queen", "a given queen at row and column `R,C`; may be repeated")
	cellsFlag(flags, &spec.Blocked, "block", "a blocked cell at `R,C`; may be repeated")
	optionalFlag(flags, &spec.Diagonals, "diagonals", 0, "exclude only the file's first `D` diagonals")
	return spec
}

func definePuzzle(flags *pflag.FlagSet, spec *catalog.Spec) {
	spec.Puzzle = catalog.Default
	choiceFlag(flags, &spec.Puzzle, "puzzle", catalog.Puzzles(), "the `PUZZLE`, where regions is LinkedIn's Queens")
	optionalFlag(flags, &spec.Size, "size", 0, "`K` queens (in each army), in place of the puzzle's optimum")
}

func defineInputFormat(flags *pflag.FlagSet, spec *catalog.Spec) {
	choiceFlag(flags, &spec.InputFormat, "input-format", encode.InputFormats(),
		"the `FORMAT` of a formula's file, in place of telling by its content")
}

func defineIntEncoding(flags *pflag.FlagSet, encoding *csp.Encoding) {
	*encoding = csp.Auto
	choiceFlag(flags, encoding, "int-encoding", csp.Encodings(), "the `ENCODING` of a FlatZinc file's integers")
}

// readProblem returns the problem of a command whose one argument may be its file.
func (c *console) readProblem(ctx context.Context, spec catalog.Spec, args []string) (kind.Problem, error) {
	for _, arg := range args {
		if err := refuseStray(arg, spec.N > 0); err != nil {
			return nil, err
		}
	}
	switch {
	case len(args) > 1:
		return nil, fmt.Errorf("give one problem file, not %d: `nqsat compare` takes many", len(args))
	case len(args) == 1 && spec.N > 0:
		return nil, fmt.Errorf("give -n or the file %s, not both", args[0])
	case len(args) == 1:
		problem, err := readNoting(ctx, c, args[0], spec.Read)
		if err == nil {
			c.noteReduced(args[0], problem.Traits())
		}
		return problem, err
	}
	return spec.Alone()
}

// refuseStray guesses what was meant by an argument that is no file.
func refuseStray(arg string, hasN bool) error {
	if _, err := os.Stat(arg); arg == "-" || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	isNumeric := arg != "" && strings.Trim(arg, "0123456789,") == ""
	switch {
	case isNumeric && !hasN:
		return fmt.Errorf("%s is not a file: give the size as -n N, and each queen as --queen ROW,COLUMN", arg)
	case isNumeric:
		return fmt.Errorf("unexpected number %s: -n gives the size, and each queen needs its own --queen ROW,COLUMN",
			arg)
	case slices.ContainsFunc(commands(), func(cmd command) bool { return cmd.name == arg }):
		return fmt.Errorf("unexpected argument %q: a command goes first; see `nqsat --help`", arg)
	case hasN:
		return fmt.Errorf("unexpected argument %q: it is no command and no file; see `nqsat --help`", arg)
	}
	return nil
}

// noteReduced says so if a file is an export that holds only some solutions. It does so even under --quiet.
func (c *console) noteReduced(path string, t kind.Traits) {
	if t.File != nil && t.File.Reduced {
		c.sayReduced(path, t.Board)
	}
}

func (c *console) sayReduced(path string, b kind.Board) {
	note := "nqsat: " + inputName(path) + " breaks symmetry, so it holds only some of its problem's solutions"
	if b.Puzzle != "" {
		note += "; if it is reduced, a model may also have spare or missing queens"
	}
	c.say(doubtful, note)
}
