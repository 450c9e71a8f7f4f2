//go:build unix

package bench

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"
)

// searchPuzzle runs the native search of a puzzle on one thread.
func searchPuzzle(b *testing.B, program, puzzle string, n int, more ...string) usage {
	b.Helper()
	args := []string{"--puzzle", puzzle, "-n", strconv.Itoa(n), "--engine", "native", "--threads", "1", "--no-check"}
	return measure(b, program, append(args, more...)...)
}

// proveOptimum stops the benchmark unless the search proves the published optimum.
func proveOptimum(b *testing.B, program, puzzle string, n, want int) usage {
	b.Helper()
	run := searchPuzzle(b, program, puzzle, n, "--format", "json").mustExit(b, 0)
	var got struct {
		Size    int
		Optimal bool
	}
	if err := json.Unmarshal([]byte(run.stdout), &got); err != nil || got.Size != want || !got.Optimal {
		b.Fatalf("n = %d: got %s, %v, want an optimum of %d", n, run.stdout, err, want)
	}
	return run
}

func BenchmarkDominationSearch(b *testing.B) {
	optima := []int{1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6, 7, 8, 9, 9, 9, 9, 10, 11, 11, 12} // A075458
	prove := func(b *testing.B, n int) usage { return proveOptimum(b, nqsat(b), "domination", n, optima[n-1]) }
	b.Run("n=14", func(b *testing.B) { reportCost(b, 1, func() usage { return prove(b, 14) }) })
	b.Run("slowest-to-n=22", func(b *testing.B) {
		reportCost(b, 1, func() (slowest usage) {
			for n := 1; n <= len(optima); n++ {
				if run := prove(b, n); run.cpu > slowest.cpu {
					slowest = run
				}
			}
			return slowest
		})
	})
	for _, n := range []int{26, 40} {
		b.Run(fmt.Sprintf("no-%d-at-n=%d", n/2, n), func(b *testing.B) {
			reportCost(b, 1, func() usage {
				return searchPuzzle(b, nqsat(b), "domination", n, "--size", strconv.Itoa(n/2)).mustExit(b, 1)
			})
		})
	}
	b.Run("count/n=14", func(b *testing.B) {
		run := reportCost(b, 1, func() usage { return searchPuzzle(b, nqsat(b), "domination", 14, "--count").mustExit(b, 0) })
		if want := "4632"; run.stdout != want { // A002564
			b.Fatalf("counted %s, want %s", run.stdout, want)
		}
	})
}

func BenchmarkArmiesSearch(b *testing.B) {
	optima := map[int]int{14: 28, 16: 37} // A250000
	cost := func(b *testing.B, program string, n int) {
		reportCost(b, 1, func() usage { return proveOptimum(b, program, "peaceable", n, optima[n]) })
	}
	for _, n := range []int{14, 16} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) { cost(b, nqsat(b), n) })
	}
	b.Run("portable/n=14", func(b *testing.B) { cost(b, nqsat(b, "purego"), 14) })
}
