//go:build unix

package bench

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// BenchmarkCheckpoint counts n = 18 with and without a checkpoint. The cost is
// far below the drift of a shared machine, so the two runs of a pair take turns
// on one core, at the same time. Larger boards have longer units, and lose less.
func BenchmarkCheckpoint(b *testing.B) {
	const pairs = 15
	program, args := testkit.Program(b, "taskset"), []string{
		"--cpu-list", "0", nqsat(b), "-n", "18", "--count", "--threads", "1",
	}
	var percents []float64
	for range pairs {
		var plain usage
		var beside sync.WaitGroup
		beside.Go(func() { plain = measure(b, program, args...) })
		saved := measure(b, program, append(args, "--checkpoint", filepath.Join(b.TempDir(), "count"))...)
		beside.Wait()
		if saved.mustExit(b, 0).stdout != plain.mustExit(b, 0).stdout {
			b.Fatalf("counted %s with a checkpoint, want %s", saved.stdout, plain.stdout)
		}
		percents = append(percents, 100*(saved.cpu/plain.cpu-1))
	}
	slices.Sort(percents)
	b.Logf("quartiles %.1f%% and %.1f%%", percents[pairs/4], percents[3*pairs/4])
	report(b, percents[pairs/2], "%-more-cpu")
}

// BenchmarkShardProjections gives the table of docs/performance.md. It counts the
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
