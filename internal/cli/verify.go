package cli

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/textio"
)

func verifyCommand() command {
	return command{
		name:    "verify",
		usage:   "[--problem FILE] [-n N] ([SOLUTIONS]... | --cnf FILE) [flags]",
		summary: "judge boards, in any common notation, or an encoding",
		examples: []string{
			"echo 2 4 1 3 | nqsat verify",
			"nqsat -n 8 --queen 1,1 --all | nqsat verify --queen 1,1",
			"nqsat -n 6 --all | nqsat verify --format json",
			"nqsat export -n 8 | nqsat verify --cnf - -n 8",
		},
		define: defineVerify,
	}
}

func defineVerify(flags *pflag.FlagSet) action {
	var problemPath, cnfPath string
	format := output.Text
	nameFlag(flags, &problemPath, "problem", "", "the `FILE` of the problem that the boards must solve")
	nameFlag(flags, &cnfPath, "cnf", "",
		"judge the formula in `FILE`, not boards: are its models exactly the solutions?")
	spec := defineProblem(flags)
	definePuzzle(flags, spec)
	choiceFlag(flags, &format, "format", []output.Format{output.Text, output.JSON}, "the output `FORMAT`")

	return func(ctx context.Context, c *console, paths []string) error {
		problem, err := c.problemToVerify(ctx, *spec, problemPath)
		if err != nil {
			return err
		}
		switch {
		case cnfPath != "" && len(paths) > 0:
			return errors.New("--cnf judges a formula, and takes no file of boards")
		case cnfPath != "":
			return c.verifyCNF(ctx, cnfPath, problem, format)
		}
		judge, err := newJudge(*spec, problem)
		if err != nil {
			return err
		}
		if len(paths) == 0 {
			paths = []string{"-"}
		}
		return c.verifyFiles(ctx, paths, judge, newVerdictPrinter(c, format, len(paths)))
	}
}

// problemToVerify returns nil if neither a file nor a side is given.
func (c *console) problemToVerify(ctx context.Context, spec catalog.Spec, path string) (kind.Problem, error) {
	switch {
	case path != "":
		return readNoting(ctx, c, path, spec.Read)
	case spec.N > 0:
		return spec.Alone()
	}
	return nil, nil
}

// A verdict is what became of one board.
type verdict struct {
	line    int // 0 if the fault is the whole file's
	label   string
	outcome outcome
	fault   error
}

type outcome int

const (
	valid outcome = iota
	invalid
	repeated
	unreadable
	outcomes
)

// verifyFiles goes on past what it cannot read, so that one bad file hides no other.
func (c *console) verifyFiles(ctx context.Context, paths []string, judge *judge, printer *verdictPrinter) error {
	for _, path := range paths {
		printer.start(path)
		var writeErr error
		_, err := readNoting(ctx, c, path, func(in io.Reader, notes textio.Notes) (_ struct{}, err error) {
			for v, err := range judge.verdicts(in, printer.before(notes)) {
				if err != nil {
					return struct{}{}, err
				}
				if writeErr = printer.print(v); writeErr != nil {
					break
				}
			}
			return struct{}{}, nil
		})
		if ctx.Err() != nil && err != nil {
			return errors.Join(err, printer.out.Flush())
		}
		if err != nil && writeErr == nil {
			fault := cmp.Or(errors.Unwrap(err), err) // without the file's name
			writeErr = printer.print(verdict{outcome: unreadable, fault: fault})
		}
		if writeErr != nil {
			return writeErr
		}
	}
	return printer.finish()
}
