//go:build unix

package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
)

func formulaOver(vars int) (*encode.Formula, []encode.Lit) {
	f, lits := new(encode.Formula), make([]encode.Lit, vars)
	for i := range lits {
		lits[i] = f.NewVar()
	}
	return f, lits
}

func saveOPB(b *testing.B, f *encode.Formula) string {
	b.Helper()
	var text strings.Builder
	path := filepath.Join(b.TempDir(), "formula.opb")
	if err := f.Write(&text, encode.WriteOptions{Format: encode.OPB}); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// clausesOf returns the count in the header of an export.
func clausesOf(b *testing.B, export usage) float64 {
	b.Helper()
	var vars, clauses float64
	_, header, _ := strings.Cut(export.mustExit(b, 0).stdout, "p cnf")
	if _, err := fmt.Sscan(header, &vars, &clauses); err != nil {
		b.Fatal(err)
	}
	return clauses
}

// BenchmarkExportAtMost100Of100000 compares each encoding's clauses a second with
// those of the pairwise export of a board.
func BenchmarkExportAtMost100Of100000(b *testing.B) {
	f, lits := formulaOver(100_000)
	f.AtMost(100, lits...)
	path := saveOPB(b, f)
	rate := func(b *testing.B, args ...string) (clausesPerSecond, megabytes float64) {
		run := median(b, 3, nqsat(b), append(args, "-o", os.DevNull)...).mustExit(b, 0)
		return clausesOf(b, measure(b, nqsat(b), args...)) / run.cpu, run.megabytes
	}
	pairwise, _ := rate(b, "export", "-n", "200", "--encoding", "pairwise")
	for _, encoding := range append(encode.CardEncodings(), encode.Auto) {
		b.Run(string(encoding), func(b *testing.B) {
			ours, megabytes := rate(b, "export", path, "--card-encoding", string(encoding))
			report(b, megabytes, "MB")
			report(b, ours/pairwise, "x-pairwise")
		})
	}
}

// BenchmarkCountClassesBySAT shows what symmetry breaking saves, against a count of every solution.
func BenchmarkCountClassesBySAT(b *testing.B) {
	args := []string{"-n", "11", "--count", "--engine", "sat"}
	all := median(b, 5, nqsat(b), args...).mustExit(b, 0)
	classes := median(b, 5, nqsat(b), append(args, "--unique")...).mustExit(b, 0)
	if all.stdout != "2680" || classes.stdout != "341" { // A000170 and A002562
		b.Fatalf("counted %s solutions in %s classes", all.stdout, classes.stdout)
	}
	report(b, classes.cpu, "cpu-s")
	report(b, all.cpu/classes.cpu, "x-all-solutions")
}

// A cover asks for sets of least total cost that hold every element.
type cover struct {
	name                    string
	sets, elements, holders int
	heaviest                int64
}

// refuting returns the formula for "cheaper than the optimum".
func (c cover) refuting(b *testing.B, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	f, sets := formulaOver(c.sets)
	for range c.elements {
		var holders []encode.Lit
		for _, i := range random.Perm(c.sets)[:c.holders] {
			holders = append(holders, sets[i])
		}
		f.Clause(holders...)
	}
	var costs []encode.Term
	for _, set := range sets {
		costs = append(costs, encode.Term{Weight: 1 + random.Int64N(c.heaviest), Lit: set})
	}
	open := f.Clone()
	open.Minimize(costs...)
	var optimum int64
	_, cost, _ := strings.Cut(measure(b, nqsat(b), saveOPB(b, open), "--format", "json", "--timeout", "1m").mustExit(b, 0).stdout, `"cost":"`)
	if _, err := fmt.Sscanf(cost, "%d", &optimum); err != nil {
		b.Fatal(err)
	}
	f.Linear(costs, math.MinInt64, optimum-1)
	return saveOPB(b, f)
}

// BenchmarkSumEncodings gives the geometric mean, over three random covers, of the
// time to rule out a cost below the optimum. A run is cut off after 20 seconds.
func BenchmarkSumEncodings(b *testing.B) {
	for _, c := range []cover{
		{"k small", 38, 80, 7, 1},
		{"k large", 66, 140, 2, 1},
		{"weights to 10", 42, 90, 3, 10},
		{"weights to 1000", 34, 70, 3, 1000},
	} {
		b.Run(c.name, func(b *testing.B) {
			files := []string{c.refuting(b, 1), c.refuting(b, 2), c.refuting(b, 3)}
			flag, encodings := "--pb-encoding", encode.PBEncodings()
			if c.heaviest == 1 {
				flag, encodings = "--card-encoding", encode.CardEncodings()
			}
			for _, encoding := range encodings {
				b.Run(string(encoding), func(b *testing.B) { compareSolvers(b, files, flag, string(encoding)) })
			}
			b.Run("pb", func(b *testing.B) {
				var seconds []float64
				for _, file := range files {
					seconds = append(seconds, measure(b, nqsat(b), file, "--encoding", "pb", "--timeout", "20s").mustExit(b, 1, 3).cpu)
				}
				report(b, 1000*geometricMean(seconds), "nqsat-ms")
			})
		})
	}
}

func compareSolvers(b *testing.B, files []string, flags ...string) {
	var clauses, own, cadical []float64
	for _, file := range files {
		cnf := filepath.Join(b.TempDir(), "formula.cnf")
		export := append([]string{"export", file}, flags...)
		run := measure(b, nqsat(b), export...)
		if strings.Contains(run.stderr, "too large") {
			b.Skip(run.stderr)
		}
		clauses = append(clauses, clausesOf(b, run))
		measure(b, nqsat(b), append(export, "-o", cnf)...).mustExit(b, 0)
		own = append(own, measure(b, nqsat(b), cnf, "--solver", "gophersat", "--no-check", "--timeout", "20s").mustExit(b, 1, 3).cpu)
		cadical = append(cadical, measure(b, testkit.Program(b, "cadical"), "-q", "-t", "20", cnf).mustExit(b, 20, 0).cpu)
	}
	report(b, geometricMean(clauses), "clauses")
	report(b, 1000*geometricMean(own), "nqsat-ms")
	report(b, 1000*geometricMean(cadical), "cadical-ms")
}
