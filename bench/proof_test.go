//go:build unix

package bench

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// BenchmarkCertifyDiagonals certifies the generated boards of side 21 with the first
// seeds, and reports the CPU time of those that have no solution.
func BenchmarkCertifyDiagonals(b *testing.B) {
	var seconds, unsolvable float64
	for seed := 1; seed <= 12; seed++ {
		path := filepath.Join(b.TempDir(), "board.param")
		generate := []string{"generate", "diagonals", "-n", "21", "--seed", strconv.Itoa(seed), "-o", path}
		measure(b, nqsat(b), generate...).mustExit(b, 0)
		if run := measure(b, nqsat(b), path, "--threads", "1", "--certify"); run.exit != 0 {
			seconds, unsolvable = seconds+run.mustExit(b, 1).cpu, unsolvable+1
		}
	}
	report(b, seconds, "certify-s")
	report(b, unsolvable, "boards")
}

// BenchmarkCertify compares a certified "no solution" from the native engine with
// CaDiCaL on the pairwise CNF followed by a check of its proof, by total CPU time
// on the unsolvable published instances.
func BenchmarkCertify(b *testing.B) {
	cadical, instances := testkit.Program(b, "cadical"), testkit.BenchmarkInstances(b)
	for _, family := range []string{"blocked", "diagonals"} {
		b.Run(family, func(b *testing.B) {
			cnf, proof := filepath.Join(b.TempDir(), "cnf"), filepath.Join(b.TempDir(), "drat")
			var certified, found, checked, megabytes float64
			for _, instance := range instances {
				if instance.Solvable || (instance.Diagonals > 0) != (family == "diagonals") {
					continue
				}
				problem := []string{instance.Path}
				if instance.Diagonals > 0 {
					problem = append(problem, "--diagonals", strconv.Itoa(instance.Diagonals))
				}
				certified += measure(b, nqsat(b), slices.Concat(problem, []string{"--engine", "native", "--threads", "1", "--certify"})...).mustExit(b, 1).cpu
				measure(b, nqsat(b), slices.Concat([]string{"export", "--encoding", "pairwise", "-o", cnf}, problem)...).mustExit(b, 0)
				found += measure(b, cadical, "-q", cnf, proof).mustExit(b, 20).cpu
				check := measure(b, nqsat(b), "check", cnf, proof).mustExit(b, 0)
				checked, megabytes = checked+check.cpu, max(megabytes, check.megabytes)
			}
			report(b, certified, "certify-s")
			report(b, found, "cadical-s")
			report(b, checked, "check-s")
			report(b, megabytes, "check-MB")
			report(b, (found+checked)/certified, "(cadical+check)/certify")
		})
	}
}
