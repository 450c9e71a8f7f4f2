//go:build unix

package bench

import (
	"path/filepath"
	"slices"
	"testing"
)

// BenchmarkCheckpoint counts n = 19 with and without a checkpoint, in turns, and
// reports the median of the ratios.
func BenchmarkCheckpoint(b *testing.B) {
	const pairs = 9
	args := []string{"-n", "19", "--count", "--threads", "1"}
	var cpu, wall []float64
	for range pairs {
		without := countPlain(b, nqsat(b), 1, 19, 1, false)
		with := measure(b, nqsat(b), append(args, "--checkpoint", filepath.Join(b.TempDir(), "count"))...).mustExit(b, 0)
		if with.stdout != without.stdout {
			b.Fatalf("counted %s with a checkpoint, want %s", with.stdout, without.stdout)
		}
		cpu, wall = append(cpu, with.cpu/without.cpu), append(wall, with.wall/without.wall)
	}
	slices.Sort(cpu)
	slices.Sort(wall)
	report(b, 100*(cpu[pairs/2]-1), "%-more-cpu")
	report(b, 100*(wall[pairs/2]-1), "%-more-wall")
}
