//go:build unix

package bench

import (
	"path/filepath"
	"testing"
)

func BenchmarkHugeBoard(b *testing.B) {
	solve := func(b *testing.B, n string) usage {
		return median(b, 3, nqsat(b), "-n", n, "--first", "--format", "list").mustExit(b, 0)
	}
	b.Run("n=1000000", func(b *testing.B) { reportCost(b, solve(b, "1000000")) })
	b.Run("n=10000000", func(b *testing.B) {
		run := solve(b, "10000000")
		reportCost(b, run)
		report(b, run.cpu/solve(b, "1000000").cpu, "x-million")
	})
}

func BenchmarkHugeCompletion(b *testing.B) {
	file := filepath.Join(b.TempDir(), "completion")
	measure(b, nqsat(b), "generate", "completion", "-n", "100000", "--size", "1000", "-o", file).mustExit(b, 0)
	reportCost(b, median(b, 3, nqsat(b), file, "--format", "list").mustExit(b, 0))
}
