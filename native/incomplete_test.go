package native_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

func TestConstructSolvesEverySide(t *testing.T) {
	check := func(n int) {
		if solved := solve(t, native.Solver{Method: native.Construct}, board.Problem{N: n}) != nil; solved != (n != 2 && n != 3) {
			t.Errorf("n = %d: solved is %v", n, solved)
		}
	}
	for n := range 1200 {
		check(1 + n)
	}
	for residue := range 12 {
		check(120_000 + residue)
	}
}

func TestLocalSolvesEmptyBoards(t *testing.T) {
	for n := 4; n <= 150; n++ {
		if solve(t, native.Solver{Method: native.Local, Seed: uint64(n)}, board.Problem{N: n}) == nil {
			t.Errorf("n = %d: no solution", n)
		}
	}
}

func TestLocalKeepsToTheProblemAndTheSeed(t *testing.T) {
	for _, n := range []int{30, 300, 10_000} {
		p := crowded(t, n)
		var found []board.Solution
		for seed := range uint64(3) {
			s := native.Solver{Method: native.Local, Seed: seed}
			found = append(found, solve(t, s, p))
			if !slices.Equal(solve(t, s, p), found[seed]) {
				t.Errorf("n = %d: seed %d gave two solutions", n, seed)
			}
		}
		mustBeValid(t, p, found...)
	}
}

func TestLocalIsNeverWrong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		want := testkit.Solutions(p)
		s, ok, err := native.Solver{Method: native.Local}.First(t.Context(), p)
		gaveUp := errors.Is(err, native.ErrGaveUp) && !ok
		if !gaveUp && (err != nil || ok != (len(want) > 0) || ok && !contains(want, s)) {
			t.Fatalf("found %v, %v, %v; want one of %v", s, ok, err, want)
		}
	})
}

func TestLocalGivesUp(t *testing.T) {
	// No solution for n = 6 has a queen in a corner, but only a search can tell.
	p := board.Problem{N: 6, Queens: []board.Cell{{Row: 0, Col: 0}}}
	if s, ok, err := (native.Solver{Method: native.Local}).First(t.Context(), p); ok || !errors.Is(err, native.ErrGaveUp) {
		t.Errorf("got %v, %v, %v; want it to give up", s, ok, err)
	}
}
