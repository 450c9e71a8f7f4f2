//go:build unix

package bench

import (
	"path/filepath"
	"testing"
)

func BenchmarkHugeBoard(b *testing.B) {
	solve := func(b *testing.B, n string) func() usage {
		return solving(b, "-n", n, "--first", "--format", "list")
	}
	b.Run("n=1000000", func(b *testing.B) { reportCost(b, 3, solve(b, "1000000")) })
	b.Run("n=10000000", func(b *testing.B) {
		run := reportCost(b, 3, solve(b, "10000000"))
		report(b, run.cpu/median(b, 5, nqsat(b), "-n", "1000000", "--first", "--format", "list").mustExit(b, 0).cpu, "x-million")
	})
}

func BenchmarkHugeCompletion(b *testing.B) {
	file := filepath.Join(b.TempDir(), "completion")
	measure(b, nqsat(b), "generate", "completion", "-n", "100000", "--size", "1000", "-o", file).mustExit(b, 0)
	reportCost(b, 3, solving(b, file, "--format", "list"))
}
