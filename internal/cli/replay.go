package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/replay"
	"github.com/nqsat/nqsat/satsolve"
)

func replayCommand() command {
	return command{
		name:    "replay",
		usage:   "(-n N | FILE) [--engines LIST] [--solvers LIST] -o FILE",
		summary: "write a web page that steps through searches side by side",
		examples: []string{
			"nqsat replay -n 8 -o search.html",
			"nqsat replay -n 8 --engines backtrack,forward,mrv,mac -o ladder.html",
			"nqsat replay -n 6 --queen 1,1 --solvers dpll,cdcl -o sat.html",
		},
		define: defineReplay,
	}
}

func defineReplay(flags *pflag.FlagSet) action {
	var (
		engines []kind.Engine
		solvers []satsolve.Builtin
		seed    uint64
	)
	spec := defineProblem(flags)
	group(flags, "The problem")
	listFlag(flags, &engines, "engines", replay.Engines(), "a `LIST` with commas, in place of backtrack,forward,sat")
	listFlag(flags, &solvers, "solvers", kind.Builtins(), "a `LIST` of SAT solvers, in place of cdcl")
	seedFlag(flags, &seed, "the seed `S` of local search and of the SAT solvers that learn")
	group(flags, "The searches")
	path := outputFlag(flags)
	group(flags, "The output")

	return func(ctx context.Context, c *console, args []string) error {
		searches := searchesOf(engines, solvers, seed)
		if len(searches) > replay.MaxSearches {
			return fmt.Errorf("a page shows at most %d searches, not %d: leave out some engines or solvers",
				replay.MaxSearches, len(searches))
		}
		if *path == "" {
			return errors.New("name the page with -o FILE, such as -o search.html")
		}
		_, err := chooseFormat(*path, "", "html")
		if err := cmp.Or(err, c.keepInputs(*path, args...)); err != nil {
			return err
		}
		problem, err := c.readProblem(ctx, *spec, args)
		if hinted, ok := errors.AsType[*kind.Refusal](err); ok && hinted.Names(kind.OptPuzzle) {
			return errors.New("a page shows only N-queens, and this file is a board of another puzzle")
		}
		if err != nil {
			return err
		}
		var source string
		if len(args) > 0 {
			source = filepath.Base(inputName(args[0])) // a page is passed on, and its author's folders should not be
		}
		page, err := replay.Record(ctx, problem, source, searches)
		if err != nil {
			return err
		}
		if err := c.writeFile(ctx, *path, page.Write); err != nil {
			return err
		}
		c.summarizeReplay(page, *path)
		return nil
	}
}

// searchesOf puts the solvers in the place of engine sat, or else last. That
// engine's own is cdcl here, since gophersat tells only what it learns.
func searchesOf(engines []kind.Engine, solvers []satsolve.Builtin, seed uint64) (searches []kind.Options) {
	switch {
	case engines == nil && solvers == nil:
		engines = []kind.Engine{kind.Backtrack, kind.Forward, kind.SAT}
	case solvers != nil && !slices.Contains(engines, kind.SAT):
		engines = append(engines, kind.SAT)
	}
	if solvers == nil {
		solvers = []satsolve.Builtin{satsolve.CDCL}
	}
	for _, e := range engines {
		if e != kind.SAT {
			searches = append(searches, kind.Options{Engine: e, Seed: seed})
			continue
		}
		for _, builtin := range solvers {
			searches = append(searches, kind.Options{Engine: e, Seed: seed, Solver: kind.SATSolver{Builtin: builtin}})
		}
	}
	return searches
}

func (c *console) summarizeReplay(page *replay.Page, path string) {
	var lines []string
	for _, r := range page.Searches {
		lines = append(lines, fmt.Sprintf("%s: %s after %s.", r.Name, r.End, plural(r.Steps(), "step")))
	}
	if !isStdout(path) {
		lines = append(lines, "Open "+path+" in a browser.")
	}
	c.summarize(plain, strings.Join(lines, "\n"))
}
