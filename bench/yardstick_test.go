//go:build unix

package bench

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
)

var yardstickSource = flag.String("yardstick", filepath.Join(testkit.Root(), "..", "shared", "baseline", "bitmask.c"),
	"C source of the textbook counter that defines the unit U")

// yardstick measures U: the CPU seconds that a textbook bitmask counter in C,
// with mirror symmetry, takes for n = 16. Without its source, nqsat's own
// textbook engine stands in, and the benchmark says so.
func yardstick(b *testing.B) float64 {
	b.Helper()
	program, args := filepath.Join(binDir, "yardstick"), []string{"16"}
	if _, err := os.Stat(*yardstickSource); err == nil {
		measure(b, testkit.Program(b, "cc"), "-O2", "-o", program, *yardstickSource).mustExit(b, 0)
	} else {
		b.Log("no -yardstick source: U is approximated by --engine backtrack")
		program, args = nqsat(b), []string{"-n", "16", "--count", "--engine", "backtrack", "--threads", "1"}
	}
	run := measure(b, program, args...).mustExit(b, 0)
	if want, _ := oeis.Count(16, false); run.stdout != want.String() {
		b.Fatalf("the yardstick counted %s, want %v", run.stdout, want)
	}
	return run.cpu
}

// reportCost prints a run's time, in seconds and in U, and its memory. A shared
// machine changes its speed from minute to minute, so each run is held against a
// run of the yardstick just before it, and the pair of median ratio is reported.
func reportCost(b *testing.B, pairs int, run func() usage) usage {
	b.Helper()
	type pair struct {
		usage
		inU float64
	}
	var all []pair
	for range pairs {
		u, cost := yardstick(b), run()
		all = append(all, pair{cost, cost.cpu / u})
	}
	slices.SortFunc(all, func(x, y pair) int { return cmp.Compare(x.inU, y.inU) })
	middle := all[pairs/2]
	b.Logf("from %.3f to %.3f U", all[0].inU, all[pairs-1].inU)
	report(b, middle.cpu, "cpu-s")
	report(b, middle.inU, "U")
	report(b, middle.megabytes, "MB")
	return middle.usage
}

// solving returns a run of nqsat that must succeed.
func solving(b *testing.B, args ...string) func() usage {
	return func() usage { return measure(b, nqsat(b), args...).mustExit(b, 0) }
}
