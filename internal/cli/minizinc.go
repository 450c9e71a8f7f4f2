package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/engine/grace"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

func minizincCommand() command {
	return command{
		name:    "minizinc",
		usage:   "(--install [DIR] | FILE) [flags]",
		summary: "make nqsat a solver of MiniZinc, or run as that",
		examples: []string{
			"nqsat minizinc --install solvers",
			"echo 'var 1..3: x :: output_var; solve satisfy;' | nqsat minizinc -a -t 10000 -",
		},
		define: defineMiniZinc,
	}
}

// minizincFlags are those that MiniZinc gives to a solver.
type minizincFlags struct {
	installs, all, intermediate, stats bool
	solutions, milliseconds            int
	spec                               catalog.Spec
	options                            kind.Options
}

func defineMiniZinc(flags *pflag.FlagSet) action {
	f := &minizincFlags{options: kind.Options{Threads: 1, NoCheck: true}}
	flags.BoolVar(&f.installs, "install", false,
		"write the solver's configuration to DIR, or else to MiniZinc's folder for the user")
	group(flags, "Once")

	flags.BoolVarP(&f.all, "all-solutions", "a", false,
		"print every solution, or each better one if there is an objective")
	flags.BoolVarP(&f.intermediate, "intermediate", "i", false, "print each better solution")
	decimalFlag(flags, &f.solutions, "n", 0, "stop after `K` solutions; 0 is no limit")
	decimalFlag(flags, &f.milliseconds, "t", 0, "stop after `MS` milliseconds")
	defineValue(flags, "r", "the `SEED`", value{set: f.setSeed})
	decimalFlag(flags, &f.options.Threads, "p", 0, "use at most `T` cores; 1 by default")
	flags.BoolVarP(&f.stats, "statistics", "s", false, "print statistics at the end")
	flags.BoolP("free-search", "f", true, "pass over the search annotations, as nqsat always does")
	defineIntEncoding(flags, &f.spec.IntEncoding)
	group(flags, "What MiniZinc passes on")

	return func(ctx context.Context, c *console, args []string) error {
		switch {
		case len(args) > 1:
			return atMost(1, args)
		case f.installs:
			return c.installSolver(ctx, args)
		case len(args) == 0:
			return errors.New("give --install, or a FlatZinc file")
		}
		f.all = f.all || flags.Changed("n") && f.solutions != 1
		return f.run(ctx, c, args[0])
	}
}

// setSeed also takes the negative seeds that MiniZinc may pass on.
func (f *minizincFlags) setSeed(text string) (err error) {
	digits, isNegative := strings.CutPrefix(text, "-")
	if f.options.Seed, err = strconv.ParseUint(digits, 10, 64); err != nil {
		return errors.New("not a whole number of 64 bits")
	}
	if isNegative {
		f.options.Seed = -f.options.Seed
	}
	return nil
}

// errEnough ends an optimization that has printed as many solutions as were asked for.
var errEnough = errors.New("enough solutions")

// run follows MiniZinc's protocol, in which any verdict and any stop have exit code 0.
func (f *minizincFlags) run(ctx context.Context, c *console, path string) error {
	if f.milliseconds > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(min(int64(f.milliseconds), 1e12))*time.Millisecond)
		defer cancel()
	}
	problem, err := grace.Wait(ctx, grace.ForEngine, func() (kind.Problem, error) {
		return readFile(ctx, c, path, f.spec.ReadFlatZinc)
	})
	if isStop(err) {
		return c.print("=====UNKNOWN=====\n")
	} else if err != nil {
		return err
	}
	request := engine.Request{Problem: problem, Options: f.options}
	if f.all && f.solutions != 1 && problem.Traits().Objective == nil {
		request.Goal, request.Limit = kind.All, f.solutions
	}
	if request, err = request.Validated(); err != nil {
		return err
	}
	printer, err := c.newPrinter(request, output.Options{Format: output.Text})
	if err != nil {
		return err
	}
	request.List = printer.List
	printsEach := request.Goal == kind.Optimum && (f.all || f.intermediate || f.solutions > 0)
	if printed := 0; printsEach {
		request.Improved = func(a kind.Answer) error {
			if printed++; printed == f.solutions {
				return cmp.Or(printer.List(a), errEnough)
			}
			return printer.List(a)
		}
	}
	result, err := engine.Solve(ctx, request)
	if err != nil && !isStop(err) {
		return cmp.Or(printer.Flush(), err)
	}
	if printsEach {
		result.Answer = nil
	}
	if err := printer.Finish(result); err != nil || !f.stats {
		return err
	}
	return c.print(minizincStats(result))
}

func isStop(err error) bool {
	failure := engine.FailureOf(err)
	return failure == engine.TimedOut || failure == engine.Interrupted || errors.Is(err, errEnough)
}

func minizincStats(r engine.Result) string {
	lines := []string{
		fmt.Sprint("boolVariables=", r.Vars), fmt.Sprint("clauses=", r.Clauses), fmt.Sprint("failures=", r.Conflicts),
		fmt.Sprintf("solveTime=%.3f", r.Elapsed.Seconds()),
	}
	if r.Cost != nil {
		lines = append(lines, fmt.Sprint("objective=", r.Cost), fmt.Sprint("objectiveBound=", cmp.Or(r.Bound, r.Cost)))
	}
	return "%%%mzn-stat: " + strings.Join(lines, "\n%%%mzn-stat: ") + "\n%%%mzn-stat-end\n"
}

// installSolver writes the files by which MiniZinc finds this program. It may be repeated.
func (c *console) installSolver(ctx context.Context, args []string) error {
	dir, err := userSolvers()
	advice := ""
	if len(args) > 0 {
		dir, err = filepath.Abs(args[0])
		advice = "with that folder in MZN_SOLVER_PATH, "
	}
	if err != nil {
		return fmt.Errorf("%w: name a folder", err)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	files, err := catalog.MiniZincFiles(program, version)
	if err != nil {
		return err
	}
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		err := c.writeFile(ctx, path, func(w io.Writer) error {
			_, err := io.WriteString(w, file.Text)
			return err
		})
		if err != nil {
			return err
		}
	}
	c.summarize(good, fmt.Sprintf("Installed in %s: %s`minizinc --solver nqsat MODEL.mzn` now runs %s.",
		dir, advice, program))
	return nil
}

// userSolvers returns the folder in which MiniZinc looks for the user's solvers.
func userSolvers() (string, error) {
	if runtime.GOOS == "windows" {
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, "MiniZinc", "solvers"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".minizinc", "solvers"), err
}
