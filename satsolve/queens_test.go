package satsolve_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/satsolve"
)

var builtins = []satsolve.Builtin{satsolve.CDCL, satsolve.Gophersat, satsolve.DPLL}

func everyEncoding() []encode.Encoding {
	return append(encode.Encodings(), encode.Auto, encode.PB)
}

func all(tb rapid.TB, s satsolve.Solver, p board.Problem) []board.Solution {
	tb.Helper()
	var solutions []board.Solution
	for solution, err := range s.All(context.Background(), p) {
		if err != nil {
			tb.Fatal(err)
		}
		solutions = append(solutions, solution)
	}
	return solutions
}

func TestEveryEncodingFindsThePublishedCounts(t *testing.T) {
	for n := 1; n <= 9; n++ {
		p := board.Problem{N: n}
		want := testkit.Solutions(p)
		published, _ := oeis.Count(n, false)
		solvers := []satsolve.Solver{{Builtin: satsolve.CDCL}, {Builtin: satsolve.CDCL, Encoding: encode.Product}}
		for _, encoding := range everyEncoding() {
			solvers = append(solvers, satsolve.Solver{Encoding: encoding})
		}
		for _, s := range solvers {
			got := all(t, s, p)
			if int64(len(got)) != published.Int64() || !testkit.SameSolutions(got, want) {
				t.Errorf("n = %d, %s %s: %d solutions, want %v", n, s.Builtin, s.Encoding, len(got), published)
			}
		}
	}
}

func TestRandomProblems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		want := testkit.Solutions(p)
		for _, encoding := range everyEncoding() {
			s := satsolve.Solver{Encoding: encoding, Seed: rapid.Uint64().Draw(t, "seed")}
			s.Builtin = rapid.SampledFrom(builtins).Draw(t, "solver")
			if got := all(t, s, p); !testkit.SameSolutions(got, want) {
				t.Fatalf("%s: All gives %v, want %v", encoding, got, want)
			}
			if _, ok, err := s.First(context.Background(), p); err != nil || ok != (len(want) > 0) {
				t.Fatalf("%s: First gives %v, %v with %d solutions", encoding, ok, err, len(want))
			}
		}
	})
}

func TestNaucksPuzzle(t *testing.T) {
	p, want := testkit.Nauck()
	if got := all(t, satsolve.Solver{}, p); !testkit.SameSolutions(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheSeedDecidesTheSolution(t *testing.T) {
	first := func(seed uint64) board.Solution {
		s, ok, err := satsolve.Solver{Seed: seed}.First(t.Context(), board.Problem{N: 40})
		if !ok {
			t.Fatal(err)
		}
		return s
	}
	if a, b, c := first(1), first(1), first(2); !slices.Equal(a, b) || slices.Equal(a, c) {
		t.Errorf("seeds 1, 1 and 2 give\n%v\n%v\n%v", a, b, c)
	}
}

func TestConcurrentCalls(t *testing.T) {
	var wg sync.WaitGroup
	for seed := range uint64(24) {
		wg.Go(func() {
			count, err := satsolve.Solver{Seed: seed}.Count(t.Context(), board.Problem{N: 8})
			if err != nil || count.Int64() != 92 {
				t.Errorf("seed %d: %v, %v", seed, count, err)
			}
		})
	}
	wg.Wait()
}

// pigeons has one column too few for its rows, which no SAT solver sees soon.
func pigeons() board.Problem {
	p := board.Problem{N: 40}
	for row := range p.N/2 + 1 {
		for col := p.N / 2; col < p.N; col++ {
			p.Blocked = append(p.Blocked, board.Cell{Row: row, Col: col})
		}
	}
	return p
}

// This fails, by hanging or crashing, if a new gophersat breaks the way it is stopped.
func TestCancellingLeavesNothingRunning(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, s := range []satsolve.Solver{
		{Encoding: encode.PB}, {Encoding: encode.Product}, {Proof: io.Discard}, {Builtin: satsolve.CDCL},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		_, ok, err := s.First(ctx, pigeons())
		cancel()
		if ok || !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("%+v: got %v, %v; want the deadline", s, ok, err)
		}
		if count, err := (satsolve.Solver{}).Count(t.Context(), board.Problem{N: 7}); err != nil || count.Int64() != 40 {
			t.Fatalf("after a cancelled call: %v, %v", count, err)
		}
	}
	waitForGoroutines(t, before)
}

func waitForGoroutines(t *testing.T, before int) {
	t.Helper()
	for start := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Since(start) > 5*time.Second {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestBadProblemsAreErrors(t *testing.T) {
	if _, _, err := (satsolve.Solver{}).First(t.Context(), board.Problem{N: 4, Queens: []board.Cell{{Row: 4}}}); err == nil {
		t.Error("a queen off the board was accepted")
	}
	if _, _, err := (satsolve.Solver{Encoding: encode.Pairwise}).First(t.Context(), board.Problem{N: 400}); !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func TestMaxConflictsBoundsAWholeCall(t *testing.T) {
	var stats satsolve.Stats
	s := satsolve.Solver{MaxConflicts: 500, Report: func(s satsolve.Stats) { stats = s }}
	if _, err := s.Count(t.Context(), board.Problem{N: 12}); !errors.Is(err, satsolve.ErrConflictLimit) || stats.Conflicts < 500 || stats.Conflicts > 520 {
		t.Errorf("got %v after %d conflicts", err, stats.Conflicts)
	}
	if _, ok, err := s.First(t.Context(), board.Problem{N: 12}); !ok {
		t.Errorf("within the limit: %v", err)
	}
	s.Command = []string{"cadical"}
	if _, _, err := s.First(t.Context(), board.Problem{N: 12}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("with an external solver: %v", err)
	}
}

func TestUniqueGivesThePublishedClasses(t *testing.T) {
	for n := 1; n <= 10; n++ {
		published, _ := oeis.Count(n, true)
		for _, builtin := range builtins {
			got := all(t, satsolve.Solver{Builtin: builtin, Unique: true}, board.Problem{N: n})
			if int64(len(got)) != published.Int64() {
				t.Errorf("n = %d, %s: %d classes, want %v", n, builtin, len(got), published)
			}
		}
	}
}

func TestUniqueAddsNoClausesToALargeBoard(t *testing.T) {
	// Only the cells of one solution and of its three rotations are open.
	p := board.Problem{N: 35}
	solution, _, err := native.Solver{Threads: 1}.First(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for i := range p.N * p.N {
		row, col, last := i/p.N, i%p.N, p.N-1
		if solution[row] != col && solution[col] != last-row && solution[last-row] != last-col && solution[last-col] != row {
			p.Blocked = append(p.Blocked, board.Cell{Row: row, Col: col})
		}
	}
	var want []board.Solution
	for s, err := range (native.Solver{Unique: true}).All(t.Context(), p) {
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, s)
	}
	var clauses []int
	report := func(s satsolve.Stats) { clauses = append(clauses, s.Clauses) }
	every, classes := all(t, satsolve.Solver{Report: report}, p), all(t, satsolve.Solver{Report: report, Unique: true}, p)
	if len(every) <= len(want) || !testkit.SameSolutions(classes, want) || clauses[0] != clauses[1] {
		t.Errorf("%d solutions in %d classes, want %d classes; %v clauses", len(every), len(classes), len(want), clauses)
	}
}

// If a search kept its turn until it ends, the easy one would meet the deadline.
func TestAHardSearchLetsOthersRun(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()
	underWay := make(chan struct{})
	hard := satsolve.Solver{Trace: func([]encode.Lit, *encode.Board) bool { close(underWay); return false }}
	wg.Go(func() {
		if _, _, err := hard.First(ctx, pigeons()); !errors.Is(err, context.Canceled) {
			t.Errorf("the hard search: %v", err)
		}
	})
	select {
	case <-underWay:
	case <-ctx.Done():
	}
	if _, ok, err := (satsolve.Solver{}).First(ctx, board.Problem{N: 8}); !ok {
		t.Error(err)
	}
}

func TestEverySolutionSatisfiesTheTracedClauses(t *testing.T) {
	p := board.Problem{N: 10, Queens: []board.Cell{{Row: 0, Col: 0}}}
	solutions, clauses := testkit.Solutions(p), 0
	trace := func(clause []encode.Lit, b *encode.Board) bool {
		for _, s := range solutions {
			if !slices.ContainsFunc(clause, func(l encode.Lit) bool {
				c, _ := b.Cell(l.Var())
				return (s[c.Row] == c.Col) == (l > 0)
			}) {
				t.Errorf("%v breaks %v", s, clause)
			}
		}
		clauses++
		return true
	}
	for _, builtin := range builtins[:2] { // DPLL learns nothing
		clauses = 0
		for seed := range uint64(10) {
			if _, ok, err := (satsolve.Solver{Builtin: builtin, Seed: seed, Trace: trace}).First(t.Context(), p); !ok {
				t.Fatal(err)
			}
		}
		if clauses == 0 {
			t.Errorf("%s traced nothing", builtin)
		}
	}
}
