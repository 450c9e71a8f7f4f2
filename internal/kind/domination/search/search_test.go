package search

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/testkit"
)

// From the OEIS, by n: the fewest queens (A075458), the sets of so many (A002564)
// and their classes (A002563). The classes at n = 16 and 19 are from the lists of
// Rostami and Bright.
var (
	optima  = []int{1: 1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6, 7, 8, 9, 9, 9, 9, 10, 11, 11, 12, 12, 13, 13, 14}
	sets    = []uint64{1: 1, 4, 1, 12, 186, 4, 86, 4860, 114, 8, 2, 8, 288, 4632, 205832, 2968, 124, 16, 84}
	classes = []uint64{1: 1, 1, 1, 3, 37, 1, 13, 638, 21, 1, 1, 1, 41, 588, 25872, 371, 22, 2, 11}
)

func dominates(n int, queens []board.Cell) bool {
	for cell := range n * n {
		r, c := cell/n, cell%n
		if !slices.ContainsFunc(queens, func(q board.Cell) bool {
			return q.Row == r || q.Col == c || q.Row+q.Col == r+c || q.Row-q.Col == r-c
		}) {
			return false
		}
	}
	return true
}

func checkSet(t *testing.T, n, k int, queens []board.Cell) {
	t.Helper()
	previous := -1
	for _, q := range queens {
		if min(q.Row, q.Col) < 0 || max(q.Row, q.Col) >= n || q.Row*n+q.Col <= previous {
			t.Fatalf("n = %d: %v is off the board, repeated or out of order", n, q)
		}
		previous = q.Row*n + q.Col
	}
	if len(queens) != k || !dominates(n, queens) {
		t.Fatalf("n = %d: %v are not %d dominating queens", n, queens, k)
	}
}

func checkOptimum(t *testing.T, n int) {
	t.Helper()
	k := optima[n]
	queens, found, err := Find(t.Context(), n, k, pool.Options{})
	if !found || err != nil {
		t.Fatalf("n = %d: no %d queens: %v", n, k, err)
	}
	checkSet(t, n, k, queens)
	if queens, found, err := Find(t.Context(), n, k-1, pool.Options{}); found || err != nil {
		t.Errorf("n = %d: with %d queens, got %v, %v", n, k-1, queens, err)
	}
}

func checkCounts(t *testing.T, n int) {
	t.Helper()
	for unique, want := range map[bool]uint64{false: sets[n], true: classes[n]} {
		if got, err := Count(t.Context(), n, optima[n], unique, pool.Options{}); got != want || err != nil {
			t.Errorf("n = %d, unique %t: counted %d, %v, want %d", n, unique, got, err, want)
		}
	}
}

func TestPublishedValues(t *testing.T) {
	for n := 1; n <= 13; n++ {
		checkOptimum(t, n)
		checkCounts(t, n)
	}
	checkOptimum(t, 14)
}

func TestLargerPublishedValues(t *testing.T) {
	testkit.Slow(t)
	for n := 15; n < len(optima); n++ {
		checkOptimum(t, n)
	}
	for _, n := range []int{17, 18, 19} {
		checkCounts(t, n)
	}
}

// The search finds the boards with n/2 queens without the quick look of [Find].
func checkTight(t *testing.T, n int) {
	t.Helper()
	s, err := query{n: n, k: n / 2}.first(t.Context(), pool.Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkSet(t, n, n/2, s.cells())
}

func TestTightBoard(t *testing.T) { checkTight(t, 18) }

func TestLargerTightBoard(t *testing.T) {
	testkit.Slow(t)
	checkTight(t, 30)
}

// bruteForce tries every k cells.
func bruteForce(n, k int) map[string]bool {
	found := map[string]bool{}
	var extend func(queens []board.Cell, from int)
	extend = func(queens []board.Cell, from int) {
		if len(queens) == k {
			if dominates(n, queens) {
				found[fmt.Sprint(queens)] = true
			}
			return
		}
		for cell := from; cell < n*n; cell++ {
			extend(append(queens, board.Cell{Row: cell / n, Col: cell % n}), cell+1)
		}
	}
	extend(make([]board.Cell, 0, k), 0)
	return found
}

func list(t *testing.T, n, k int, unique bool, o pool.Options) (all []string) {
	t.Helper()
	err := All(t.Context(), n, k, unique, o, func(queens []board.Cell) bool {
		all = append(all, fmt.Sprint(queens))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestAgainstBruteForce(t *testing.T) {
	for n, most := range []int{1: 2, 5, 10, 5, 4, 4, 4} {
		for k := 0; k <= most && n > 0; k++ {
			want := slices.Sorted(maps.Keys(bruteForce(n, k)))
			if got := list(t, n, k, false, pool.Options{}); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Errorf("n = %d, k = %d: listed %d sets, want %d", n, k, len(got), len(want))
			}
			if got, err := Count(t.Context(), n, k, false, pool.Options{}); got != uint64(len(want)) || err != nil {
				t.Errorf("n = %d, k = %d: counted %d, %v, want %d", n, k, got, err, len(want))
			}
			if _, found, err := Find(t.Context(), n, k, pool.Options{}); found != (len(want) > 0) || err != nil {
				t.Errorf("n = %d, k = %d: found is %t, %v", n, k, found, err)
			}
		}
	}
}

// leastSets returns the least set of each class in order, and the nodes that it took.
func leastSets(t *testing.T, q query) (least []set, nodes uint64) {
	t.Helper()
	if err := q.classes(t.Context(), pool.Options{Nodes: &nodes}, func(c class) bool { least = append(least, c[0]); return true }); err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(least, compare)
	return least, nodes
}

// With more queens than needed, lines are doubled and many diagonals are spare.
func TestLinesAgainstCells(t *testing.T) {
	for _, q := range []query{{n: 7, k: 5}, {n: 8, k: 5}} {
		var want []set
		plain := func(meter *pool.Meter) pool.Worker[task, class] { return newWorker(q, meter).search }
		whole := func(yield func(task, float64) bool) { yield(task{}, 1) }
		if err := pool.Run(t.Context(), pool.Options{}, whole, plain, func(c class) bool { want = append(want, c[0]); return true }); err != nil {
			t.Fatal(err)
		}
		slices.SortFunc(want, compare)
		if got, _ := leastSets(t, q); !slices.EqualFunc(got, want, slices.Equal) || len(want) == 0 {
			t.Errorf("%+v: %d classes by lines, %d by cells", q, len(got), len(want))
		}
	}
}

func TestEachBoundOnlySavesWork(t *testing.T) {
	for name, c := range map[string]struct {
		bound bounds
		sides []int
	}{
		"flow":     {flowBound, []int{7, 8, 10, 11}},
		"rounding": {roundingBound, []int{7, 8, 10, 11, 12}},
		"forcing":  {forcingBound, []int{7, 8, 10, 11, 12}},
		"symmetry": {symmetryBound, []int{7, 8, 11, 12}},
		"matching": {matchingBound, []int{7, 8, 11, 12}},
		"colour":   {colorBound, []int{7, 8, 11, 12}},
		"sums":     {sumsBound, []int{4, 5, 6, 7, 11}},
	} {
		var with, without uint64
		for _, n := range c.sides {
			got, fewer := leastSets(t, query{n: n, k: optima[n]})
			want, nodes := leastSets(t, query{n: n, k: optima[n], without: c.bound})
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("n = %d: %d classes, but %d without the %s bound", n, len(got), len(want), name)
			}
			with, without = with+fewer, without+nodes
		}
		if with >= without {
			t.Errorf("%d nodes, but only %d without the %s bound", with, without, name)
		}
	}
}

// Six empty columns leave eight for 16 queens.
func TestEachLayoutComesOnce(t *testing.T) {
	withWorker(t, query{n: 14, k: 16}, func(w *worker) {
		w.box.reset([2]int{13, 13})
		listed, seen := 0, map[layout]bool{}
		w.listLayouts(cols, 0b1_0101_0001_0101, func() {
			for _, l := range w.layouts[cols] {
				listed, seen[l] = listed+1, true
			}
		})
		if want := 2 * 6435; listed != want || len(seen) != want { // two offsets, and 15 choose 7
			t.Errorf("listed %d layouts, %d of them different, want %d", listed, len(seen), want)
		}
	})
}

func TestThreadsChangeNothing(t *testing.T) {
	testkit.Cores(t, 5)
	var nodes [2]uint64
	one, many := list(t, 9, 5, true, pool.Options{Threads: 1, Nodes: &nodes[0]}), list(t, 9, 5, true, pool.Options{Threads: 5, Nodes: &nodes[1]})
	if !slices.Equal(one, many) || uint64(len(one)) != classes[9] || nodes[0] != nodes[1] || nodes[0] == 0 {
		t.Errorf("%d and %d classes, in %v nodes", len(one), len(many), nodes)
	}
}

func TestEstimates(t *testing.T) {
	for n := 1; n <= MaxN; n++ {
		queens := Good(n)
		checkSet(t, n, len(queens), queens)
		if len(queens) > LowerBound(n)+2 || n < len(optima) && (len(queens) != optima[n] || LowerBound(n) > optima[n]) {
			t.Errorf("n = %d: the estimates are %d and %d", n, LowerBound(n), len(queens))
		}
	}
}

func TestFindTakesAnySize(t *testing.T) {
	for _, q := range []query{{n: 8, k: 6}, {n: 8, k: 64}, {n: 20, k: 15}, {n: MaxN, k: MaxN * MaxN}} {
		queens, _, err := Find(t.Context(), q.n, q.k, pool.Options{})
		if err != nil {
			t.Fatal(err)
		}
		checkSet(t, q.n, q.k, queens)
	}
	for _, k := range []int{0, 1, 14, MaxN*MaxN + 1} {
		if _, found, err := Find(t.Context(), MaxN, k, pool.Options{}); found || err != nil {
			t.Errorf("k = %d: found is %t, %v", k, found, err)
		}
	}
}

func TestListingStopsWhenAsked(t *testing.T) {
	for _, q := range []query{{n: 8, k: 5}, {n: 8, k: 12}, {n: MaxN, k: 60}} {
		seen := 0
		err := All(t.Context(), q.n, q.k, false, pool.Options{}, func(queens []board.Cell) bool {
			checkSet(t, q.n, q.k, queens)
			seen++
			return seen < 20
		})
		if seen != 20 || err != nil {
			t.Errorf("%+v: saw %d sets, %v", q, seen, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, q := range []query{{n: 0, k: 1}, {n: 8, k: -1}, {n: MaxN + 1, k: 20}} {
		_, _, findErr := Find(t.Context(), q.n, q.k, pool.Options{})
		_, countErr := Count(t.Context(), q.n, q.k, false, pool.Options{})
		for _, err := range []error{findErr, countErr, All(t.Context(), q.n, q.k, false, pool.Options{}, nil)} {
			if err == nil || errors.Is(err, board.ErrTooLarge) != (q.n > MaxN) {
				t.Errorf("%+v: got %v", q, err)
			}
		}
	}
}

// Each of these counts would take hours, in a different part of the search.
func TestTimeoutIsAnError(t *testing.T) {
	for _, k := range []int{25, 30, 47, 1000} {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		if _, err := Count(ctx, MaxN, k, false, pool.Options{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("k = %d: got %v", k, err)
		}
		_, found, err := Find(ctx, MaxN, MaxN/2, pool.Options{})
		if found || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("found is %t, %v", found, err)
		}
		cancel()
	}
}
