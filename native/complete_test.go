package native_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

var completeMethods = []native.Method{native.Best, native.Backtrack, native.Permute}

// A tester is a plain test or a property test.
type tester interface {
	rapid.TB
	Context() context.Context
}

// list returns all that the solver yields.
func list(t tester, s native.Solver, p board.Problem) []board.Solution {
	t.Helper()
	var all []board.Solution
	for solution, err := range s.All(t.Context(), p) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, solution)
	}
	return all
}

func TestPublishedCounts(t *testing.T) {
	for _, method := range completeMethods {
		for n := 1; n <= 10; n++ {
			for _, unique := range []bool{false, true} {
				s, p := native.Solver{Method: method, Unique: unique}, board.Problem{N: n}
				want, _ := oeis.Count(n, unique)
				if got, err := s.Count(t.Context(), p); err != nil || got.Cmp(want) != 0 {
					t.Errorf("%+v, n = %d: counted %v, %v; want %v", s, n, got, err, want)
				}
				if got := len(list(t, s, p)); int64(got) != want.Int64() {
					t.Errorf("%+v, n = %d: listed %d, want %v", s, n, got, want)
				}
			}
		}
	}
}

func TestNauck(t *testing.T) {
	p, want := testkit.Nauck()
	for _, method := range completeMethods {
		if got := list(t, native.Solver{Method: method}, p); !testkit.SameSolutions(got, want) {
			t.Errorf("%q: got %v, want %v", method, got, want)
		}
	}
}

func TestAgreesWithTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		want := testkit.Solutions(p)
		for _, method := range completeMethods {
			s := native.Solver{Method: method, Seed: rapid.Uint64().Draw(t, "seed"), Threads: rapid.IntRange(0, 3).Draw(t, "threads")}
			if got := list(t, s, p); !testkit.SameSolutions(got, want) {
				t.Fatalf("%q listed %v, want %v", method, got, want)
			}
			if got, err := s.Count(t.Context(), p); err != nil || got.Int64() != int64(len(want)) {
				t.Fatalf("%q counted %v, %v; want %d", method, got, err, len(want))
			}
			first, ok, err := s.First(t.Context(), p)
			if err != nil || ok != (len(want) > 0) || ok && !contains(want, first) {
				t.Fatalf("%q found %v, %v, %v; want one of %v", method, first, ok, err, want)
			}
		}
	})
}

func contains(all []board.Solution, s board.Solution) bool {
	return slices.ContainsFunc(all, func(other board.Solution) bool { return slices.Equal(other, s) })
}
