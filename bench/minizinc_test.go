//go:build unix

package bench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

var minizincModels = flag.String("minizinc-models", "", "a checkout of github.com/MiniZinc/minizinc-benchmarks")

var objectiveLine = regexp.MustCompile(`(?m)^_objective = (-?\d+);$`)

// solveModel gives a model 10 s on one thread, compiling included. The answer is
// "sat", "unsat", the proved optimum, or empty.
func solveModel(b *testing.B, solver string, files []string) (answer string, run usage) {
	b.Helper()
	args := []string{"--solver", solver, "-t", "10000", "--output-mode", "dzn", "--output-objective"}
	args = append(args, files...)
	run = measure(b, "minizinc", args...)
	if run.exit != 0 && solver == "gecode" { // its library does not fit every release of MiniZinc
		run = measure(b, "minizinc", append(args, "-G", "std")...)
	}
	switch objective := objectiveLine.FindStringSubmatch(run.mustExit(b, 0).stdout); {
	case strings.Contains(run.stdout, "=====UNSATISFIABLE====="):
		return "unsat", run
	case objective != nil && strings.Contains(run.stdout, "=========="):
		return objective[1], run
	case objective == nil && strings.Contains(run.stdout, "----------"):
		return "sat", run
	}
	return "", run
}

// BenchmarkMiniZinc runs published models beside Gecode. A wrong answer stops it.
func BenchmarkMiniZinc(b *testing.B) {
	if *minizincModels == "" {
		b.Skip("give -minizinc-models DIR")
	}
	testkit.Program(b, "minizinc")
	list, err := os.ReadFile(testkit.Shared(b, "data/minizinc.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	solvers := b.TempDir()
	measure(b, nqsat(b), "minizinc", "--install", solvers).mustExit(b, 0)
	b.Setenv("MZN_SOLVER_PATH", solvers)

	solved := map[string]map[string]bool{"gecode": {}, "nqsat": {}}
	for _, row := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		name, want, files := fields[0], fields[2], []string{filepath.Join(*minizincModels, fields[0])}
		if fields[1] != "-" {
			name, files = fields[1], append(files, filepath.Join(*minizincModels, fields[1]))
		}
		for _, solver := range []string{"gecode", "nqsat"} {
			b.Run(fmt.Sprint(strings.TrimSuffix(name, filepath.Ext(name)), "/", solver), func(b *testing.B) {
				answer, run := solveModel(b, solver, files)
				if answer == "" {
					b.Skip("no answer in 10 s")
				} else if want != "unknown" && answer != want {
					b.Fatalf("got %s, want %s", answer, want)
				}
				want = answer
				solved[solver][name] = true
				report(b, run.cpu, "cpu-s")
			})
		}
	}
	b.Run("solved", func(b *testing.B) {
		for solver, names := range solved {
			report(b, float64(len(names)), solver)
		}
	})
}
