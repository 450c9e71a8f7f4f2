//go:build unix

package bench

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// BenchmarkProofCheck holds the CPU time of checking a DRAT proof against the
// time that CaDiCaL took to find it, on each unsolvable published instance. The
// target is a ratio of at most 2.
func BenchmarkProofCheck(b *testing.B) {
	cadical := testkit.Program(b, "cadical")
	for _, instance := range testkit.BenchmarkInstances(b) {
		if instance.Solvable {
			continue
		}
		b.Run(filepath.Base(instance.Path), func(b *testing.B) {
			cnf, proof := filepath.Join(b.TempDir(), "cnf"), filepath.Join(b.TempDir(), "drat")
			export := []string{"export", instance.Path, "-o", cnf}
			if instance.Diagonals > 0 {
				export = append(export, "--diagonals", strconv.Itoa(instance.Diagonals))
			}
			measure(b, nqsat(b), export...).mustExit(b, 0)
			found := measure(b, cadical, "-q", cnf, proof).mustExit(b, 20)
			checked := measure(b, nqsat(b), "check", cnf, proof).mustExit(b, 0)
			report(b, found.cpu, "cadical-s")
			report(b, checked.cpu, "check-s")
			report(b, checked.cpu/found.cpu, "check/cadical")
			report(b, checked.megabytes, "check-MB")
		})
	}
}
