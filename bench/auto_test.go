//go:build unix

package bench

import (
	"fmt"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// BenchmarkAuto gives the most that the default takes beyond twice the time of
// --engine native, on one thread.
func BenchmarkAuto(b *testing.B) {
	for name, problems := range map[string]func(*testing.B) [][]string{
		"published": publishedProblems, "slow": slowProblems, "generated": generatedProblems,
	} {
		b.Run(name, func(b *testing.B) {
			const solved, refuted, timedOut = 0, 1, 3 // exit codes
			worst, undecided := 0.0, 0
			all := problems(b)
			for _, problem := range all {
				args := append([]string{"--threads", "1", "--timeout", "3s"}, problem...)
				native := measure(b, nqsat(b), append(args, "--engine", "native")...).mustExit(b, solved, refuted, timedOut)
				if native.exit == timedOut {
					undecided++
					continue
				}
				auto := measure(b, nqsat(b), append(args, "--timeout", "1m")...).mustExit(b, native.exit)
				if excess := auto.cpu - 2*native.cpu; excess > worst {
					worst = excess
					b.Logf("%s: %.3f s, and %.3f s natively", filepath.Base(problem[0]), auto.cpu, native.cpu)
				}
			}
			report(b, float64(len(all)-undecided), "boards")
			report(b, float64(undecided), "too-hard-for-native")
			report(b, worst, "excess-s")
			report(b, worst/yardstick(b), "excess-U")
		})
	}
}

func publishedProblems(b *testing.B) (problems [][]string) {
	for _, instance := range testkit.BenchmarkInstances(b) {
		problems = append(problems, []string{instance.Path, "--diagonals", strconv.Itoa(instance.Diagonals)})
	}
	return problems
}

func slowProblems(b *testing.B) (problems [][]string) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Shared(b, "data/inputs/slow"), "*"))
	for _, path := range paths {
		problems = append(problems, []string{path})
	}
	return problems
}

// generatedProblems are roomy, middling and tight boards of each kind.
func generatedProblems(b *testing.B) (problems [][]string) {
	for _, n := range []int{10, 15, 20, 30, 50, 100, 200, 300} {
		for kind, sizes := range map[string][]int{
			"completion": {n / 4, n / 2, 3 * n / 4},
			"blocked":    {n, n * n / 5, n * n / 2, -1},
			"diagonals":  {n / 5, n / 2, 3 * n / 4, -1},
		} {
			for _, size := range sizes {
				path := filepath.Join(b.TempDir(), fmt.Sprintf("%s-%d-%d", kind, n, size))
				args := []string{"generate", kind, "-n", strconv.Itoa(n), "--seed", "1", "-o", path}
				if size >= 0 {
					args = append(args, "--size", strconv.Itoa(size))
				}
				measure(b, nqsat(b), args...).mustExit(b, 0)
				problems = append(problems, []string{path})
			}
		}
	}
	return problems
}
