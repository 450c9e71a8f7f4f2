//go:build unix

package bench

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

var frontierN = flag.Int("frontier", 24, "the side of the boards in BenchmarkFrontier")

// BenchmarkHard compares nqsat on one thread, with no other flag and with its own SAT
// solver, with CaDiCaL on the pairwise CNF, by total CPU time on the published instances.
func BenchmarkHard(b *testing.B) {
	cadical, instances := testkit.Program(b, "cadical"), testkit.BenchmarkInstances(b)
	for _, family := range []string{"blocked", "diagonals"} {
		b.Run(family, func(b *testing.B) {
			var ours, cdcl, theirs float64
			for _, instance := range instances {
				if (instance.Diagonals > 0) == (family == "diagonals") {
					native, own, sat := decideEachWay(b, cadical, instance)
					ours, cdcl, theirs = ours+native, cdcl+own, theirs+sat
				}
			}
			report(b, ours, "nqsat-s")
			report(b, theirs, "cadical-s")
			report(b, theirs/ours, "cadical/nqsat")
			report(b, cdcl, "cdcl-s")
			report(b, theirs/cdcl, "cadical/cdcl")
		})
	}
}

// decideEachWay returns the CPU seconds of nqsat, which reads the problem, and
// of CaDiCaL, which gets its CNF for free.
func decideEachWay(b *testing.B, cadical string, instance testkit.Instance) (native, cdcl, sat float64) {
	problem := []string{instance.Path}
	if instance.Diagonals > 0 {
		problem = append(problem, "--diagonals", strconv.Itoa(instance.Diagonals))
	}
	ourExit, theirExit := 1, 20
	if instance.Solvable {
		ourExit, theirExit = 0, 10
	}
	cnf := filepath.Join(b.TempDir(), "cnf")
	measure(b, nqsat(b), slices.Concat([]string{"export", "--encoding", "pairwise", "-o", cnf}, problem)...).mustExit(b, 0)
	problem = append(problem, "--threads", "1")
	native = median(b, 5, nqsat(b), problem...).mustExit(b, ourExit).cpu
	cdcl = measure(b, nqsat(b), append(problem, "--engine", "sat", "--solver", "cdcl")...).mustExit(b, ourExit).cpu
	return native, cdcl, measure(b, cadical, "-q", cnf).mustExit(b, theirExit).cpu
}

// BenchmarkFrontier decides 20 generated boards with n−1 excluded diagonals on
// two threads. The side n is reached if none of them takes more than a minute.
func BenchmarkFrontier(b *testing.B) {
	const solved, refuted, timedOut = 0, 1, 3 // exit codes
	file := filepath.Join(b.TempDir(), "problem")
	outcomes := map[int]float64{}
	var seconds []float64
	for seed := 1; seed <= 20; seed++ {
		problem := measure(b, nqsat(b), "generate", "diagonals", "-n", strconv.Itoa(*frontierN),
			"--size", strconv.Itoa(*frontierN-1), "--seed", strconv.Itoa(seed)).mustExit(b, 0)
		if err := os.WriteFile(file, []byte(problem.stdout+"\n"), 0o600); err != nil {
			b.Fatal(err)
		}
		run := measure(b, nqsat(b), file, "--engine", "native", "--threads", "2", "--timeout", "60s").mustExit(b, solved, refuted, timedOut)
		outcomes[run.exit]++
		seconds = append(seconds, run.wall)
	}
	slices.Sort(seconds)
	report(b, float64(*frontierN), "n")
	report(b, outcomes[solved], "solvable")
	report(b, outcomes[refuted], "unsolvable")
	report(b, outcomes[timedOut], "undecided")
	report(b, seconds[len(seconds)/2], "median-s")
	report(b, slices.Max(seconds), "slowest-s")
}
