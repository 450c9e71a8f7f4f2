//go:build unix

package bench

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
)

var yardstickSource = flag.String("yardstick", filepath.Join(testkit.Root(), "..", "shared", "baseline", "bitmask.c"),
	"C source of the textbook counter that defines the unit U")

var yardstickSeconds float64

// yardstick returns U: the CPU seconds that a textbook bitmask counter in C,
// with mirror symmetry, takes for n = 16. Without its source, nqsat's own
// textbook engine stands in, and the benchmark says so.
func yardstick(b *testing.B) float64 {
	b.Helper()
	if yardstickSeconds > 0 {
		return yardstickSeconds
	}
	program, args := filepath.Join(binDir, "yardstick"), []string{"16"}
	if _, err := os.Stat(*yardstickSource); err == nil {
		measure(b, testkit.Program(b, "cc"), "-O2", "-o", program, *yardstickSource).mustExit(b, 0)
	} else {
		b.Log("no -yardstick source: U is approximated by --engine backtrack")
		program, args = nqsat(b), []string{"-n", "16", "--count", "--engine", "backtrack", "--threads", "1"}
	}
	run := median(b, 3, program, args...).mustExit(b, 0)
	if want, _ := oeis.Count(16, false); run.stdout != want.String() {
		b.Fatalf("the yardstick counted %s, want %v", run.stdout, want)
	}
	yardstickSeconds = run.cpu
	return yardstickSeconds
}

func BenchmarkYardstick(b *testing.B) {
	report(b, yardstick(b), "cpu-s")
}

// reportCost prints a run's time, in seconds and in U, and its memory.
func reportCost(b *testing.B, run usage) {
	b.Helper()
	report(b, run.cpu, "cpu-s")
	report(b, run.cpu/yardstick(b), "U")
	report(b, run.megabytes, "MB")
}
