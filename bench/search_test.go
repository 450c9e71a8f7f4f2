//go:build unix

package bench

import (
	"fmt"
	"path/filepath"
	"strconv"
	"testing"
)

// BenchmarkUnsolvable gives the total CPU time of the search on one thread. The boards
// are the first few generated ones with no solution.
func BenchmarkUnsolvable(b *testing.B) {
	for _, set := range []struct {
		n     int
		seeds []int
	}{{24, []int{1, 2, 8, 10, 14, 15}}, {26, []int{1, 2, 5, 8}}} {
		b.Run(fmt.Sprintf("n=%d", set.n), func(b *testing.B) {
			file := filepath.Join(b.TempDir(), "problem")
			var seconds float64
			for _, seed := range set.seeds {
				measure(b, nqsat(b), "generate", "diagonals", "-n", strconv.Itoa(set.n), "--seed", strconv.Itoa(seed), "-o", file).mustExit(b, 0)
				args := []string{file, "--engine", "native", "--threads", "1"}
				seconds += measure(b, nqsat(b), args...).mustExit(b, 1).cpu
			}
			report(b, seconds, "nqsat-s")
		})
	}
}
