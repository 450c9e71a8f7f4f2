package verify_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/verify"
)

func cells(rowCol ...int) []board.Cell {
	var list []board.Cell
	for pair := range slices.Chunk(rowCol, 2) {
		list = append(list, board.Cell{Row: pair[0], Col: pair[1]})
	}
	return list
}

func TestFaultsAreNamed(t *testing.T) {
	plain, good := board.Problem{N: 4}, cells(0, 1, 1, 3, 2, 0, 3, 2)
	for _, c := range []struct {
		problem board.Problem
		queens  []board.Cell
		want    string
		at      []board.Cell
	}{
		{plain, cells(0, 0, 0, 3), "the queens at 1,1 and 1,4 attack each other along row 1", cells(0, 0, 0, 3)},
		{plain, cells(0, 1, 1, 3, 2, 1), "the queens at 1,2 and 3,2 attack each other along column 2", cells(0, 1, 2, 1)},
		{plain, cells(0, 3, 3, 0), "the queens at 1,4 and 4,1 attack each other along a rising diagonal", cells(0, 3, 3, 0)},
		{plain, cells(1, 0, 3, 2), "the queens at 2,1 and 4,3 attack each other along a falling diagonal", cells(1, 0, 3, 2)},
		{plain, cells(0, 4), "the queen at 1,5 is off the board", cells(0, 4)},
		{plain, good[:3], "row 4 has no queen", nil},
		{board.Problem{N: 4, Queens: cells(0, 2)}, good, "the given queen at 1,3 is missing", cells(0, 2)},
		{board.Problem{N: 4, Blocked: cells(1, 3)}, good, "the queen at 2,4 is on a blocked cell", cells(1, 3)},
		{board.Problem{N: 4, Excluded: []board.Diagonal{{Index: 5}}}, good, "the queen at 3,1 is on an excluded diagonal", cells(2, 0)},
	} {
		v, err := verify.New(c.problem)
		if err != nil {
			t.Fatal(err)
		}
		_, err = v.Queens(c.queens)
		var fault *verify.Fault
		if !errors.As(err, &fault) || fault.Error() != c.want || !slices.Equal(fault.Cells, c.at) {
			t.Errorf("got %#v, want %q at %v", err, c.want, c.at)
		}
	}
}

func TestPassesExactlyTheSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(5).Draw(t, "problem")
		v, err := verify.New(p)
		if err != nil {
			t.Fatal(err)
		}
		var passed []board.Solution
		var try func(s board.Solution)
		try = func(s board.Solution) {
			if v.Solution(s) == nil {
				passed = append(passed, slices.Clone(s))
			}
			for col := -1; col <= p.N && len(s) < p.N; col++ {
				try(append(s, col))
			}
		}
		try(nil)
		if want := testkit.Solutions(p); !testkit.SameSolutions(passed, want) {
			t.Fatalf("passed %v, want %v", passed, want)
		}
		if len(passed) > 0 && v.Givens() != nil {
			t.Fatalf("a solvable problem's givens were rejected: %v", v.Givens())
		}
	})
}

func TestTheVerifierKeepsItsOwnGivens(t *testing.T) {
	p := board.Problem{N: 4, Queens: []board.Cell{{Col: 1}}}
	v, _ := verify.New(p)
	p.Queens[0].Col = 2
	if err := v.Solution(board.Solution{1, 3, 0, 2}); err != nil {
		t.Error(err)
	}
}
