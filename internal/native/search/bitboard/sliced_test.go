package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCountAgreesWithSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var tree Tree
	var solvable, unsolvable int
	for range 300 {
		n, perRow := 1+random.Int32N(20), 2+random.Int32N(6)
		shift := random.Int32N(n) // keeps every line from being empty
		tree.Load(cellsOf(n, func(row, col int32) bool { return col == (row+shift)%n || random.Int32N(n) < perRow }))
		want, _ := tree.Search(t.Context(), 1<<62, nil)
		if got, complete := tree.Count(t.Context(), 1<<62, false); got != want || !complete {
			t.Fatalf("n = %d: counted %d, complete %v; want %d", n, got, complete, want)
		}
		if got, complete := tree.Count(t.Context(), 1<<62, true); (got > 0) != (want > 0) || got == 0 && !complete {
			t.Fatalf("n = %d: stopped at %d, complete %v; there are %d", n, got, complete, want)
		}
		if want > 0 {
			solvable++
		} else {
			unsolvable++
		}
	}
	if min(solvable, unsolvable) < 50 {
		t.Errorf("%d boards with solutions and %d without are too one-sided", solvable, unsolvable)
	}
}

func TestCountSaysWhenItIsNotComplete(t *testing.T) {
	var tree Tree
	tree.Load(cellsOf(14, everywhere))
	if _, complete := tree.Count(t.Context(), 1000, false); complete || tree.Nodes < 1000 || tree.Nodes > 1000+256 {
		t.Errorf("with a limit of 1000: complete %v after %d nodes", complete, tree.Nodes)
	}
	for _, n := range []int32{15, 16, 17, 18} { // a count of open cells must not wrap round
		tree.Load(cellsOf(n, everywhere))
		if got, complete := tree.Count(t.Context(), 1000, false); complete || got > 0 || tree.Nodes > 1 {
			t.Errorf("n = %d: counted %d in %d nodes, complete %v", n, got, tree.Nodes, complete)
		}
	}
}

// The kernels in use, in assembly where there is any, against the portable ones.
func TestSlicedKernelsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	fill := func(planes []plane, ors int) []plane {
		for i := range planes {
			for k := range ors * vector {
				planes[i][k%vector] |= random.Uint64()
			}
		}
		return planes
	}
	for range 200 {
		var got, want Tree
		for _, tree := range []*Tree{&got, &want} {
			tree.Load(cellsOf(20, func(row, col int32) bool { return col <= row }))
			tree.sliced.load(&tree.layout, tree.cells)
		}
		g, w := &got.sliced, &want.sliced
		fill(g.planes[:linePlanes], 1)
		fill(g.planes[linePlanes:], 1+random.IntN(5))
		copy(w.planes, g.planes)
		sweep(g)
		sweepPortable(w)
		if !slices.Equal(g.planes, w.planes) || g.alive != w.alive || g.quiet != w.quiet || g.undecided != w.undecided ||
			g.tightest != w.tightest {
			t.Fatal("the sweeps differ")
		}

		top, r := fill(g.stack.top, 1), route{lanes: fill(make([]plane, 1), random.IntN(8))[0]}
		for word := range r.count {
			r.count[word] = random.Uint64N(65)
		}
		wantTop := slices.Clone(top)
		pushLanes(&r, top, g.planes)
		pushPortable(&r, wantTop, w.planes)
		popLanes(&r, top, g.planes)
		popPortable(&r, wantTop, w.planes)
		if !slices.Equal(g.planes, w.planes) || !slices.Equal(top, wantTop) {
			t.Fatalf("the stacks differ on the lanes %x", r.lanes)
		}
	}
}
