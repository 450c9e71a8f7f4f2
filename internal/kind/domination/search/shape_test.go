package search

import (
	"context"
	"maps"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/testkit"
)

// plainQueens returns how many queens a shape needs by König's theorem: of each
// colour, half as many as a maximum matching of its diagonals has cells.
func plainQueens(empty [2]uint64) int {
	mates := map[int]int{} // the rising diagonal of each falling one
	var match func(s int, seen map[int]bool) bool
	match = func(s int, seen map[int]bool) bool {
		for x := range members(empty[cols]) {
			if y := s - x; y >= 0 && empty[rows]>>y&1 == 1 && !seen[x-y] {
				seen[x-y] = true
				if mate, taken := mates[x-y]; !taken || match(mate, seen) {
					mates[x-y] = s
					return true
				}
			}
		}
		return false
	}
	var cells [2]int
	for s := range bits.Len64(empty[cols]) + bits.Len64(empty[rows]) {
		if match(s, map[int]bool{}) {
			cells[s&1]++
		}
	}
	return (cells[0]+1)/2 + (cells[1]+1)/2
}

func withWorker(t rapid.TB, q query, use func(*worker)) {
	t.Helper()
	if err := pool.Alone(context.Background(), nil, func(m *pool.Meter) { use(newWorker(q, m)) }); err != nil {
		t.Fatal(err)
	}
}

// shapesOf returns the shapes that pass the bounds, each with the queens that it needs.
func shapesOf(t *testing.T, q query) map[[2]uint64]int {
	t.Helper()
	shapes := map[[2]uint64]int{}
	withWorker(t, q, func(w *worker) {
		for w.task = range q.tasks() {
			w.searchBox(func(nd *node) { shapes[nd.empty] = plainQueens(nd.empty) })
		}
	})
	return shapes
}

// Where no set dominates, a search that lost a shape would still get the right verdict.
// So this compares the shapes.
func checkShapes(t *testing.T, q query, without bounds) {
	t.Helper()
	got := shapesOf(t, q)
	q.without = without
	want := shapesOf(t, q)
	maps.DeleteFunc(want, func(_ [2]uint64, queens int) bool { return queens > q.k })
	if !maps.Equal(got, want) || len(want) == 0 {
		t.Errorf("%+v: %d shapes, want %d", q, len(got), len(want))
	}
}

func TestBoundsLeaveExactlyTheShapesWithACover(t *testing.T) {
	checkShapes(t, query{n: 8, k: 4}, flowBound)
	checkShapes(t, query{n: 9, k: 5}, flowBound)
	checkShapes(t, query{n: 14, k: 7}, roundingBound|forcingBound)
}

func TestBoundsLeaveTheSameShapesOfALargerBoard(t *testing.T) {
	testkit.Slow(t)
	checkShapes(t, query{n: 20, k: 10}, roundingBound|forcingBound)
}

// follow decides the lines of a shape in the given order, with propagation, and
// returns the last node if the bounds let it come to that shape.
func follow(w *worker, empty [2]uint64, order func([]line) []line) (nd node, ok bool) {
	w.task = task{span: [2]int{bits.Len64(empty[cols]), bits.Len64(empty[rows])}}
	w.box.reset(w.task.span)
	nd = w.box.root()
	_, ok = w.propagate(&nd, 0)
	for _, l := range order(slices.Collect(w.box.inwards)) {
		if ok && nd.open[l.axis]>>l.at&1 == 1 {
			nd.decide(&w.box, l, empty[l.axis]>>l.at&1 == 1)
			_, ok = w.propagate(&nd, 0)
		}
	}
	return nd, ok && nd.empty == empty
}

// This reaches the widest boxes, where no whole search is quick. The shapes are near
// regular ones, so that the bound is tight long before the last line.
func TestAShapePassesWithJustEnoughQueens(t *testing.T) {
	side := rapid.OneOf(rapid.IntRange(2, MaxN), rapid.IntRange(MaxN-3, MaxN))
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.SampledFrom([]uint64{0x5555555555555555, 0x9249249249249249, 0x3333333333333333, 0, 1<<64 - 1})
		lines, span := pattern.Draw(t, "pattern"), side.Draw(t, "side")
		var empty [2]uint64
		for axis := range empty {
			span := rapid.OneOf(rapid.Just(span), side).Draw(t, "span")
			empty[axis] = lines & below(span)
			for _, at := range rapid.SliceOf(rapid.IntRange(0, span-1)).Draw(t, "changes") {
				empty[axis] ^= 1 << at
			}
			empty[axis] |= 1 | 1<<(span-1)
		}
		fewest := min(bits.OnesCount64(empty[cols]), bits.OnesCount64(empty[rows]))
		fewest -= rapid.IntRange(0, 1).Draw(t, "extra")
		shuffled := func(lines []line) []line { return rapid.Permutation(lines).Draw(t, "order") }
		needed := plainQueens(empty)
		for k := needed - 1; k <= needed; k++ {
			withWorker(t, query{n: k + fewest, k: k, without: symmetryBound}, func(w *worker) {
				if _, ok := follow(w, empty, shuffled); ok != (k == needed) {
					t.Fatalf("the shape %b needs %d queens, but with %d got %t", empty, needed, k, ok)
				}
			})
		}
	})
}

// The steps after the shape also meet diagonals on both sides of a word's end.
func TestAWideSetIsFoundFromItsShape(t *testing.T) {
	for _, n := range []int{34, 41, 45, MaxN} {
		s, _ := good(t.Context(), n, n, nil)
		withWorker(t, query{n: n, k: s.size(), without: symmetryBound}, func(w *worker) {
			nd, ok := follow(w, s.shape(), slices.Clone)
			for r, row := range s {
				w.placer.tried[r] = ^row // the other sets on these lines would take too long
			}
			var found []set
			w.found = func(c class) { found = append(found, c[0]) }
			if w.searchCovers(&nd); !ok || len(found) != 1 || !slices.Equal(found[0], s) {
				t.Errorf("n = %d: the shape passes: %t, and has the sets %v, want %v", n, ok, found, s)
			}
		})
	}
}
