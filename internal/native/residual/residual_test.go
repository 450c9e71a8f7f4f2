package residual

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
)

// asProblem says with givens and blocks alone what b says.
func asProblem(b *Board) board.Problem {
	p := board.Problem{N: b.N}
	for row, col := range b.Partial() {
		if col >= 0 {
			p.Queens = append(p.Queens, board.Cell{Row: row, Col: col})
		}
	}
	for _, row := range b.Rows {
		for col := range b.N {
			if !slices.Contains(b.Cols, int32(col)) || !b.Allows(int(row), col) {
				p.Blocked = append(p.Blocked, board.Cell{Row: int(row), Col: col})
			}
		}
	}
	return p
}

func TestSolutionsAreKept(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		want := testkit.Solutions(p)
		check := func(step string, b *Board, possible bool, err error) bool {
			var got []board.Solution
			if possible {
				got = testkit.Solutions(asProblem(b))
			}
			if err != nil || !testkit.SameSolutions(got, want) {
				t.Fatalf("%s left %v, %v; want %v", step, got, err, want)
			}
			return possible
		}
		if b, err := New(t.Context(), p); check("New", b, b != nil, err) {
			possible, err := b.TightestFit(t.Context())
			check("TightestFit", b, possible, err)
			possible, err = b.Force(t.Context())
			check("Force", b, possible, err)
		}
	})
}

func TestForceFollowsAChain(t *testing.T) {
	b, _ := New(t.Context(), board.Problem{N: 4, Queens: []board.Cell{{Row: 0, Col: 1}}})
	if possible, err := b.Force(t.Context()); !possible || err != nil || len(b.Rows)+len(b.Cols) > 0 ||
		!slices.Equal(b.Partial(), board.Solution{1, 3, 0, 2}) {
		t.Errorf("got %v, %v and the board %+v", possible, err, b)
	}
}

func TestForceCountsDiagonals(t *testing.T) {
	p := board.Problem{N: 100}
	for index := 0; index < 2*p.N-1; index += 2 {
		p.Excluded = append(p.Excluded, board.Diagonal{Index: index}) // leaves 99
	}
	b, _ := New(t.Context(), p)
	if possible, err := b.Force(t.Context()); possible || err != nil {
		t.Errorf("got %v, %v; want no room", possible, err)
	}
}

func TestAroundLeavesTheBoardAlone(t *testing.T) {
	p, solutions := testkit.Nauck()
	b, _ := New(t.Context(), p)
	around := b.Around(solutions[0], 4)
	want := (board.Solution{4, 0, -1, 3, 1, -1, -1, -1})
	if !slices.Equal(around.Partial(), want) || !slices.Equal(around.Cols, []int32{2, 5, 6, 7}) {
		t.Errorf("got %+v, want the queens %v", around, want)
	}
	if got := testkit.Solutions(asProblem(b)); !testkit.SameSolutions(got, solutions) {
		t.Errorf("the board is left with %v", got)
	}
}
