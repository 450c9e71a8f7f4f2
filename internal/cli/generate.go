package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

func generateCommand() command {
	return command{
		name:    "generate",
		usage:   strings.Join(generate.KindNames(), "|") + " -n N [flags]",
		summary: "make a random problem, in its CSPLib form or as a drawing",
		examples: []string{
			"nqsat generate completion -n 20 --size 8 --seed 1",
			"nqsat generate completion -n 8 --unique --format text",
			"nqsat generate blocked -n 28 | nqsat -",
		},
		words:  generate.KindNames(),
		define: defineGenerate,
	}
}

func defineGenerate(flags *pflag.FlagSet) action {
	var seed uint64
	n, size, format, formats := 0, -1, "", []string{"csplib", drawnAsText, drawnAsSVG}
	decimalFlag(flags, &n, "n", 1, "a board of side `N`")
	decimalFlag(flags, &size, "size", 0, "the number `M` of queens, blocked cells or diagonals")
	seedFlag(flags, &seed, "the same seed `S` gives the same problem")
	solvable := flags.Bool("solvable", false, "make a problem that has a solution")
	unique := flags.Bool("unique", false, "make a problem that has exactly one solution")
	choiceFlag(flags, &format, "format", formats, "the `FORMAT`; by default the one that -o ends in, or csplib")
	path := outputFlag(flags)

	return func(ctx context.Context, c *console, args []string) error {
		kind, known := generate.KindNamed(strings.Join(args, " "))
		switch {
		case !known:
			return fmt.Errorf("name one kind of problem: %s", listOf(generate.KindNames(), "or"))
		case n == 0:
			return errors.New("give the side of the board with -n N")
		}
		format, err := chooseFormat(*path, format, formats...)
		if err := cmp.Or(err, checkDrawing(format, n)); err != nil {
			return err
		}
		makeProblem := kind.Make
		if *unique {
			makeProblem = kind.Unique
		} else if *solvable {
			makeProblem = kind.Solvable
		}
		p, err := makeProblem(ctx, n, size, seed)
		if err != nil {
			return err
		}
		if format == drawnAsText || format == drawnAsSVG {
			return c.draw(ctx, *path, format, catalog.OfBoard(p))
		}
		return c.writeFile(ctx, *path, func(w io.Writer) error { return kind.Write(w, p) })
	}
}
