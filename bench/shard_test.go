//go:build unix

package bench

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

// BenchmarkCheckpoint counts n = 18 with and without a checkpoint, in turns, and
// compares the fastest run of each, since noise only adds time. Larger boards
// have longer units, and lose less.
func BenchmarkCheckpoint(b *testing.B) {
	const pairs = 25
	args := []string{"-n", "18", "--count", "--threads", "1"}
	var without, with []usage
	for range pairs {
		plain := countPlain(b, nqsat(b), 1, 18, 1, false)
		saved := measure(b, nqsat(b), append(args, "--checkpoint", filepath.Join(b.TempDir(), "count"))...).mustExit(b, 0)
		if saved.stdout != plain.stdout {
			b.Fatalf("counted %s with a checkpoint, want %s", saved.stdout, plain.stdout)
		}
		without, with = append(without, plain), append(with, saved)
	}
	byCPU := func(x, y usage) int { return cmp.Compare(x.cpu, y.cpu) }
	before, after := slices.MinFunc(without, byCPU), slices.MinFunc(with, byCPU)
	report(b, 100*(after.cpu/before.cpu-1), "%-more-cpu")
	report(b, 100*(after.wall/before.wall-1), "%-more-wall")
}

// BenchmarkShardProjections gives the table of docs/cluster.md. It counts the
// middle shard of each n, and multiplies its time by the number of shards.
//
// Far smaller shards would be quicker to sample, but they share few tables between
// their units, so they take more time for each and less memory than real ones.
func BenchmarkShardProjections(b *testing.B) {
	for _, c := range []struct{ n, parts int }{
		{20, 16}, {21, 16}, {22, 64}, {23, 500}, {24, 3000}, {25, 20_000}, {26, 100_000}, {27, 500_000},
	} {
		b.Run(fmt.Sprint("n=", c.n), func(b *testing.B) {
			run, _ := countShard(b, c.n, c.parts/2, c.parts)
			report(b, run.cpu, "cpu-s")
			report(b, run.megabytes, "MB")
			report(b, run.cpu*float64(c.parts)/3600, "projected-core-hours")
		})
	}
}
