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

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation"
)

// problemFlags state a problem, alone or on top of a file.
type problemFlags struct {
	n               int // 0 if not given
	queens, blocked []board.Cell
	diagonals       int // negative for all
}

func defineProblem(flags *pflag.FlagSet) *problemFlags {
	f := &problemFlags{diagonals: -1}
	decimalFlag(flags, &f.n, "n", 1, "a board of side `N`")
	cellsFlag(flags, &f.queens, "queen", "a given queen at row and column `R,C`; may be repeated")
	cellsFlag(flags, &f.blocked, "block", "a blocked cell at `R,C`; may be repeated")
	decimalFlag(flags, &f.diagonals, "diagonals", 0, "exclude only the file's first `D` diagonals")
	return f
}

// fromArgs returns the problem of a command whose one argument may be its file.
func (f *problemFlags) fromArgs(ctx context.Context, c *console, args []string) (board.Problem, error) {
	for _, arg := range args {
		if err := f.refuseStray(arg); err != nil {
			return board.Problem{}, err
		}
	}
	switch {
	case len(args) > 1:
		return board.Problem{}, fmt.Errorf("give one problem file, not %d: `nqsat compare` takes many", len(args))
	case len(args) == 1 && f.n > 0:
		return board.Problem{}, fmt.Errorf("give -n or the file %s, not both", args[0])
	case len(args) == 1:
		return f.withFile(ctx, c, args[0])
	case f.n == 0:
		return board.Problem{}, errors.New("no problem is given: use -n N, or name a file")
	}
	return f.onto(board.Problem{N: f.n})
}

// refuseStray guesses what was meant by an argument that is no file.
func (f *problemFlags) refuseStray(arg string) error {
	if _, err := os.Stat(arg); arg == "-" || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	isNumeric := arg != "" && strings.Trim(arg, "0123456789,") == ""
	switch {
	case isNumeric && f.n == 0:
		return fmt.Errorf("%s is not a file: give the size as -n N, and each queen as --queen ROW,COLUMN", arg)
	case isNumeric:
		return fmt.Errorf("unexpected number %s: -n gives the size, and each queen needs its own --queen ROW,COLUMN", arg)
	case slices.ContainsFunc(commands(), func(cmd command) bool { return cmd.name == arg }):
		return fmt.Errorf("unexpected argument %q: a command goes first; see `nqsat --help`", arg)
	case f.n > 0:
		return fmt.Errorf("unexpected argument %q: it is no command and no file; see `nqsat --help`", arg)
	}
	return nil
}

func (f *problemFlags) withFile(ctx context.Context, c *console, path string) (board.Problem, error) {
	p, err := readFile(ctx, c, path, notation.ReadProblem)
	if err != nil {
		return p, err
	}
	if f.n > 0 && f.n != p.N {
		return p, fmt.Errorf("-n is %d, but %s has n = %d", f.n, path, p.N)
	}
	return f.onto(p)
}

// onto adds the flags to a problem.
func (f *problemFlags) onto(p board.Problem) (board.Problem, error) {
	switch {
	case f.diagonals > 0 && len(p.Excluded) == 0:
		return p, errors.New("--diagonals goes with a file that lists excluded diagonals")
	case f.diagonals > len(p.Excluded):
		return p, fmt.Errorf("--diagonals %d is beyond the file, which lists %d", f.diagonals, len(p.Excluded))
	case f.diagonals >= 0:
		p.Excluded = p.Excluded[:f.diagonals]
	}
	p.Queens = append(p.Queens, f.queens...)
	p.Blocked = append(p.Blocked, f.blocked...)
	return p, p.Validate()
}
