package native_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/verify"
)

var completeMethods = []native.Method{
	native.Best, native.Backtrack, native.Forward, native.MRV, native.MAC, native.Permute,
}

// A tester is a plain test or a property test.
type tester interface {
	rapid.TB
	Context() context.Context
}

// list returns all that the solver yields.
func list(t tester, s native.Solver, p board.Problem) []board.Solution {
	t.Helper()
	return listUpTo(t, s, p, -1)
}

func listUpTo(t tester, s native.Solver, p board.Problem, limit int) (all []board.Solution) {
	t.Helper()
	for solution, err := range s.All(t.Context(), p) {
		if err != nil {
			t.Fatal(err)
		}
		if all = append(all, solution); len(all) == limit {
			break
		}
	}
	return all
}

// solve returns the solver's first solution, verified, or nil if it says that there is none.
func solve(t tester, s native.Solver, p board.Problem) board.Solution {
	t.Helper()
	solution, ok, err := s.First(t.Context(), p)
	if err != nil || ok != (solution != nil) {
		t.Fatalf("%q, n = %d: got %v, %v", s.Method, p.N, ok, err)
	}
	if ok {
		mustBeValid(t, p, solution)
	}
	return solution
}

// mustBeValid wants solutions of p, and none of them twice.
func mustBeValid(t tester, p board.Problem, solutions ...board.Solution) {
	t.Helper()
	verifier, err := verify.New(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range solutions {
		if err := verifier.Solution(s); err != nil {
			t.Fatalf("n = %d: %v", p.N, err)
		}
	}
	if different := len(slices.CompactFunc(slices.SortedFunc(slices.Values(solutions), slices.Compare), slices.Equal)); different < len(solutions) {
		t.Fatalf("n = %d: only %d of %d solutions differ", p.N, different, len(solutions))
	}
}

func contains(all []board.Solution, s board.Solution) bool {
	return slices.ContainsFunc(all, func(other board.Solution) bool { return slices.Equal(other, s) })
}

// generated returns a problem from one of the generators of package generate.
func generated(t tester, generator func(context.Context, int, int, uint64) (board.Problem, error), n, size int) board.Problem {
	t.Helper()
	p, err := generator(t.Context(), n, size, 1)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// crowded returns a large board with givens, blocks and excluded diagonals, which has many solutions.
func crowded(t *testing.T, n int) board.Problem {
	t.Helper()
	p := generated(t, generate.Completion, n, n/10)
	for row := range n {
		for _, c := range []board.Cell{{Row: row, Col: row * 7 % n}, {Row: row, Col: row / 2}} {
			if !slices.Contains(p.Queens, c) {
				p.Blocked = append(p.Blocked, c)
			}
		}
	}
	for _, d := range []board.Diagonal{{Index: n - 1}, {Index: n / 2}, {Rising: true, Index: n}} {
		if !slices.ContainsFunc(p.Queens, func(q board.Cell) bool {
			rising, falling := p.Diagonals(q)
			return d == rising || d == falling
		}) {
			p.Excluded = append(p.Excluded, d)
		}
	}
	return p
}
