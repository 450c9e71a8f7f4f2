package cubes

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

func holds(c Cube, s board.Solution) bool {
	hasQueen := func(cell board.Cell) bool { return s[cell.Row] == cell.Col }
	return !slices.ContainsFunc(c.Empty, hasQueen) && !slices.ContainsFunc(c.Queens, func(cell board.Cell) bool { return !hasQueen(cell) })
}

// This is what lets a merge say "no solution" once every unit is refuted.
func TestEachSolutionLiesInOneLeaf(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := testkit.Problems(9).Draw(rt, "problem")
		plan, err := New(t.Context(), p, rapid.OneOf(rapid.IntRange(1, 300), rapid.Just(MaxUnits)).Draw(rt, "units"))
		if err != nil {
			rt.Fatal(err)
		}
		leaves, next := slices.Collect(plan.Root.leaves), 0
		for _, leaf := range leaves {
			found := plan.Root.Find(leaf.First+leaf.Units-1, 1)
			if leaf.First != next || leaf.Units < 1 || found.First != next || !reflect.DeepEqual(found.Cube, leaf.Cube) {
				rt.Fatalf("at unit %d, the walk gives %+v and Find %+v", next, leaf, found)
			}
			next += leaf.Units
		}
		if next != plan.Units() {
			rt.Fatalf("the leaves have %d units of %d", next, plan.Units())
		}
		for _, s := range testkit.Solutions(p) {
			homes := slices.DeleteFunc(slices.Clone(leaves), func(leaf Node) bool { return !holds(leaf.Cube, s) })
			if len(homes) != 1 {
				rt.Fatalf("%v lies in %d leaves", s, len(homes))
			}
		}
	})
}

func diagonals(t *testing.T, n int, seed uint64) board.Problem {
	t.Helper()
	p, err := generate.Diagonals(t.Context(), n, n-1, seed)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Users' checkpoints hold the numbers of these units. If this test fails, mend
// the code: what it expects never changes.
func TestTheUnitsAreFrozen(t *testing.T) {
	wide := board.Problem{N: 1001} // a knight's-move solution, without every 25th queen
	for row := range wide.N {
		if row%25 > 0 {
			wide.Queens = append(wide.Queens, board.Cell{Row: row, Col: 2 * row % wide.N})
		}
	}
	blocked := board.Problem{N: 40}
	for cell := range 40 * 40 {
		if cell*cell%1009%6 > 0 {
			blocked.Blocked = append(blocked.Blocked, board.Cell{Row: cell / 40, Col: cell % 40})
		}
	}
	for _, c := range []struct {
		problem board.Problem
		want    string
	}{
		{board.Problem{N: 1}, "cubes-1 64 cc9028a3ab0e9b8e"},
		{board.Problem{N: 8}, "cubes-1 64 30131978d7e6abf5"},
		{board.Problem{N: 17}, "cubes-1 514 4210331ea03cb5cc"},
		{board.Problem{N: 70}, "cubes-1 4194304 c845a9f300f2b8e8"},
		{board.Problem{N: 8, Queens: []board.Cell{{}, {Row: 1, Col: 1}}}, "cubes-1 64 cc9028a3ab0e9b8e"},
		{wide, "cubes-1 4194304 185496a8ce0116b4"},
		{blocked, "cubes-1 64 3725908df35f55e8"},
		{diagonals(t, 26, 5), "cubes-1 193 71cd61603a5ee215"},
		{diagonals(t, 30, 10), "cubes-1 1996 abb86bfb6df75186"},
		{diagonals(t, 34, 1), "cubes-1 461070 9f6c6279ee6069ca"},
	} {
		plan, err := Choose(t.Context(), c.problem)
		if err != nil {
			t.Fatal(err)
		}
		digest := sha256.New()
		for _, unit := range plan.Shard(0, plan.Units()/300+1) {
			leaf := plan.Root.Find(unit, 1)
			digest.Write(fmt.Appendln(nil, leaf.First, leaf.Units, leaf.Queens, leaf.Empty))
		}
		if got := fmt.Sprintf("%s %d %.8x", plan.ID(), plan.Units(), digest.Sum(nil)); got != c.want {
			t.Errorf("n = %d: got %q, want %q", c.problem.N, got, c.want)
		}
	}
}

func TestTheOrderOfAProblemsListsChangesNoUnit(t *testing.T) {
	p := diagonals(t, 22, 1)
	reversed := p
	reversed.Excluded = slices.Repeat(p.Excluded, 2)
	slices.Reverse(reversed.Excluded)
	var lists [2][]Cube
	for i, p := range []board.Problem{p, reversed} {
		plan, err := Choose(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		for leaf := range plan.Root.leaves {
			lists[i] = append(lists[i], leaf.Cube)
		}
	}
	if !reflect.DeepEqual(lists[0], lists[1]) {
		t.Errorf("got %d and %d cubes that differ", len(lists[0]), len(lists[1]))
	}
}

// The work is measured in the nodes of a complete search.
func TestCubesAreBalanced(t *testing.T) {
	p := diagonals(t, 19, 1)
	cubes, err := AtLeast(t.Context(), p, 50)
	if err != nil {
		t.Fatal(err)
	}
	var sum, most uint64
	solver := native.Solver{Threads: 1, Report: func(s native.Stats) { sum, most = sum+s.Nodes, max(most, s.Nodes) }}
	for _, cube := range cubes {
		for _, err := range solver.All(t.Context(), cube.Of(p)) {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if mean := sum / uint64(len(cubes)); mean == 0 || most > 4*mean {
		t.Errorf("the largest of %d cubes has %d nodes, and the mean is %d", len(cubes), most, mean)
	}
}

func TestAtLeast(t *testing.T) {
	for _, c := range []struct{ n, count, least, most int }{
		{8, 1, 1, 1},
		{8, 100, 100, 120},
		{8, 10_000, 92, 2056}, // a leaf for each solution, and no more than the plain search has nodes
		{1, 5, 1, 1},
		{30, 1000, 1000, 1000},
	} {
		cubes, err := AtLeast(t.Context(), board.Problem{N: c.n}, c.count)
		if err != nil || len(cubes) < c.least || len(cubes) > c.most {
			t.Errorf("%+v: got %d, %v", c, len(cubes), err)
		}
	}
}

func TestLimits(t *testing.T) {
	if _, err := Choose(t.Context(), board.Problem{N: maxOpenRows + 1}); !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("a wide board gave %v", err)
	}
	for _, units := range []int{0, MaxUnits + 1} {
		if _, err := New(t.Context(), board.Problem{N: 8}, units); err == nil {
			t.Errorf("%d units were taken", units)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Choose(ctx, board.Problem{N: 30}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cut estimate gave %v", err)
	}
}
