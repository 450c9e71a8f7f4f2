package cdcl

import (
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
)

func readClauses(b *testing.B, path string) (clauses [][]encode.Lit) {
	in, err := os.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = in.Close() }()
	file, err := encode.Read(in, encode.DIMACS)
	if err != nil {
		b.Fatal(err)
	}
	for c := range file.Formula.Stated() {
		clauses = append(clauses, append([]encode.Lit(nil), c.Lits...))
	}
	return clauses
}

// BenchmarkPublished times the solver alone on each published CNF: plain, writing
// LRAT, and twice at once. The conflicts and ticks are the same on every machine.
func BenchmarkPublished(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(b, "data/formulas/cnf"), "*"))
	if err != nil {
		b.Fatal(err)
	}
	for _, path := range paths {
		clauses := readClauses(b, path)
		run := func(name string, solvers int, o Options) {
			b.Run(filepath.Base(path)+"/"+name, func(b *testing.B) { timeSolvers(b, clauses, solvers, o) })
		}
		run("plain", 1, Options{})
		run("lrat", 1, Options{Proof: io.Discard, Hints: true, GivenClauses: len(clauses)})
		run("two", 2, Options{})
	}
}

func timeSolvers(b *testing.B, clauses [][]encode.Lit, count int, o Options) {
	solvers := make([]*Solver, count)
	for b.Loop() {
		var all sync.WaitGroup
		for i := range solvers {
			all.Go(func() {
				solvers[i] = loaded(New(o), clauses)
				if _, err := solvers[i].Solve(b.Context(), nil, 0); err != nil {
					b.Error(err)
				}
			})
		}
		all.Wait()
	}
	b.ReportMetric(float64(solvers[0].Conflicts()), "conflicts")
	b.ReportMetric(float64(solvers[0].Work()), "ticks")
}
