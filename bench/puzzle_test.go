//go:build unix

package bench

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
)

// BenchmarkPuzzlesBySAT compares the two solvers that learn.
func BenchmarkPuzzlesBySAT(b *testing.B) {
	for _, job := range []struct{ name, args, want string }{
		{"domination/no-6-at-n=13", "domination -n 13 --size 6", `"status":"unsat"`},
		{"peaceable/n=8", "peaceable -n 8", `"cost":"9","optimal":true`}, // A250000
	} {
		b.Run(job.name, func(b *testing.B) {
			with := func(solver string) usage {
				args := strings.Fields("--no-check --format json --solver " + solver + " --puzzle " + job.args)
				run := measure(b, nqsat(b), args...)
				if !strings.Contains(run.stdout, job.want) {
					b.Fatal(run.stdout, run.stderr)
				}
				return run
			}
			ours := reportCost(b, 1, func() usage { return with("cdcl") })
			report(b, with("gophersat").cpu/ours.cpu, "x-gophersat")
		})
	}
}

// BenchmarkDominationModel has CaDiCaL rule out 5 queens at n = 12: on the
// reduced export, and on the plain model with the same encoding of at-most-k.
func BenchmarkDominationModel(b *testing.B) {
	const n, k = 12, 5
	var plain encode.Formula
	var queens []encode.Lit
	for range n * n {
		queens = append(queens, plain.NewVar())
	}
	for cell := range queens {
		var attackers []encode.Lit
		for other, queen := range queens {
			if rows, cols := cell/n-other/n, cell%n-other%n; rows == 0 || cols == 0 || rows == cols || rows == -cols {
				attackers = append(attackers, queen)
			}
		}
		plain.Clause(attackers...)
	}
	plain.AtMost(k, queens...)

	var text bytes.Buffer
	plainPath, ourPath := filepath.Join(b.TempDir(), "plain.cnf"), filepath.Join(b.TempDir(), "lines.cnf")
	if err := errors.Join(plain.Write(&text, encode.WriteOptions{}), os.WriteFile(plainPath, text.Bytes(), 0o600)); err != nil {
		b.Fatal(err)
	}
	measure(b, nqsat(b), "export", "--puzzle", "domination", "-n", strconv.Itoa(n), "--size", strconv.Itoa(k),
		"--reduced", "-o", ourPath).mustExit(b, 0)
	cadical := testkit.Program(b, "cadical")
	ours, theirs := median(b, 3, cadical, "-q", ourPath).mustExit(b, 20), measure(b, cadical, "-q", plainPath).mustExit(b, 20)
	report(b, ours.cpu, "cpu-s")
	report(b, theirs.cpu/ours.cpu, "x-plain-model")
}

// BenchmarkRegions gives the slowest of the published boards, as a whole process
// with its checks. The slowest is run again, since one of so many runs meets noise.
func BenchmarkRegions(b *testing.B) {
	levels := testkit.Levels(b)
	for _, flags := range []string{"--first", "--count", "--first --engine sat"} {
		b.Run(strings.NewReplacer("--", "", " ", "-").Replace(flags), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "board")
			reportCost(b, 1, func() (slowest usage) {
				for _, level := range levels {
					if err := os.WriteFile(path, []byte(level.Rows), 0o600); err != nil {
						b.Fatal(err)
					}
					args := append([]string{"--puzzle", "regions", path, "--threads", "1"}, strings.Fields(flags)...)
					run := measure(b, nqsat(b), args...).mustExit(b, 0)
					if flags == "--count" && run.stdout != strconv.FormatUint(level.Solutions, 10) {
						b.Fatalf("level %s: counted %s, want %d", level.Name, run.stdout, level.Solutions)
					}
					if run.cpu > slowest.cpu {
						run = median(b, 3, nqsat(b), args...)
					}
					if run.cpu > slowest.cpu {
						slowest = run
					}
				}
				return slowest
			})
		})
	}
}
