package search

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/testkit"
)

// optima is A250000 of the OEIS, by n.
var optima = []int{1: 0, 0, 1, 2, 4, 5, 7, 9, 12, 14, 17, 21, 24, 28, 32, 37}

func attacks(a, b board.Cell) bool {
	return a.Row == b.Row || a.Col == b.Col || a.Row+a.Col == b.Row+b.Col || a.Row-a.Col == b.Row-b.Col
}

func checkArmies(t *testing.T, n, k int, whites, blacks []board.Cell) {
	t.Helper()
	cells := map[board.Cell]bool{}
	for _, q := range slices.Concat(whites, blacks) {
		if min(q.Row, q.Col) >= 0 && max(q.Row, q.Col) < n {
			cells[q] = true
		}
	}
	if len(whites) != k || len(blacks) != k || len(cells) != 2*k {
		t.Fatalf("n = %d: %v and %v are not %d queens each", n, whites, blacks, k)
	}
	for _, w := range whites {
		if slices.ContainsFunc(blacks, func(b board.Cell) bool { return attacks(w, b) }) {
			t.Fatalf("n = %d: %v attacks one of %v", n, w, blacks)
		}
	}
}

// checkOptimum also runs the complete search at the optimum, where Find seldom needs it.
func checkOptimum(t *testing.T, n, k int) {
	t.Helper()
	whites, blacks, found, err := Find(t.Context(), n, k, pool.Options{})
	if !found || err != nil {
		t.Fatalf("n = %d: no armies of %d: %v", n, k, err)
	}
	checkArmies(t, n, k, whites, blacks)
	p, err := query{n: n, k: k}.first(t.Context(), pool.Options{})
	if p.size() != k || err != nil {
		t.Fatalf("n = %d: the complete search found armies of %d, want %d: %v", n, p.size(), k, err)
	}
	whites, blacks = p.armies(k)
	checkArmies(t, n, k, whites, blacks)
	if _, _, found, err := Find(t.Context(), n, k+1, pool.Options{}); found || err != nil {
		t.Errorf("n = %d: for armies of %d, found is %t, %v", n, k+1, found, err)
	}
}

func TestPublishedOptima(t *testing.T) {
	for n := 1; n <= 12; n++ {
		checkOptimum(t, n, optima[n])
	}
}

func TestLargerPublishedOptima(t *testing.T) {
	testkit.Slow(t)
	for n := 13; n < len(optima); n++ {
		checkOptimum(t, n, optima[n])
	}
}

// bruteForce tries every white army that leaves more cells safe than the best so far.
func bruteForce(n int) (best int) {
	attacked := make([]uint64, n*n)
	for i := range n * n {
		for j := range n * n {
			if attacks(board.Cell{Row: i / n, Col: i % n}, board.Cell{Row: j / n, Col: j % n}) {
				attacked[i] |= 1 << j
			}
		}
	}
	var extend func(whites, from int, safe uint64)
	extend = func(whites, from int, safe uint64) {
		best = max(best, min(whites, bits.OnesCount64(safe)))
		for i := from; i < n*n && bits.OnesCount64(safe) > best; i++ {
			extend(whites+1, i+1, safe&^attacked[i])
		}
	}
	extend(0, 0, 1<<(n*n)-1)
	return best
}

func TestAgainstBruteForce(t *testing.T) {
	for n := 1; n <= 7; n++ {
		checkOptimum(t, n, bruteForce(n))
	}
}

// solvable tells for each task whether it has armies, and counts the nodes.
func solvable(t *testing.T, q query) (verdicts []bool, nodes uint64) {
	t.Helper()
	for each := range q.tasks() {
		only := func(yield func(task, float64) bool) { yield(each, 1) }
		p, err := firstOf(t.Context(), q, pool.Options{Threads: 1, Nodes: &nodes}, only, (*worker).searchColorings)
		if err != nil {
			t.Fatal(err)
		}
		verdicts = append(verdicts, p.size() >= q.k)
	}
	return verdicts, nodes
}

func TestLinearBoundOnlySavesWork(t *testing.T) {
	for n := 5; n <= 9; n++ {
		for k := optima[n] - 1; k <= optima[n]+1; k++ {
			got, fewer := solvable(t, query{n: n, k: k})
			want, nodes := solvable(t, query{n: n, k: k, without: linearBound})
			if !slices.Equal(got, want) || k > optima[n] && fewer >= nodes {
				t.Errorf("n = %d, k = %d: %v in %d nodes, but without the bound %v in %d", n, k, got, fewer, want, nodes)
			}
		}
	}
}

func TestSymmetryOnlySavesWork(t *testing.T) {
	for n := 5; n <= 9; n++ {
		for k := optima[n]; k <= optima[n]+1; k++ {
			got, fewer := solvable(t, query{n: n, k: k})
			want, nodes := solvable(t, query{n: n, k: k, without: symmetryBound})
			if slices.Contains(got, true) != slices.Contains(want, true) || fewer >= nodes {
				t.Errorf("n = %d, k = %d: %v in %d nodes, but with all colourings %v in %d", n, k, got, fewer, want, nodes)
			}
		}
	}
}

func TestTasksReachEveryClass(t *testing.T) {
	for n := 2; n <= 9; n++ {
		q, all := query{n: n, k: 1}, below(n)
		mirror := func(m uint32) uint32 { return bits.Reverse32(m) >> (32 - n) }
		reached := make([]bool, 1<<(2*n))
		var reach func(rows, cols uint32)
		reach = func(rows, cols uint32) {
			if !reached[rows<<n|cols] {
				reached[rows<<n|cols] = true
				reach(cols, rows)
				reach(mirror(rows), cols)
				reach(all^rows, all^cols)
			}
		}
		for each := range q.tasks() {
			for rows := range q.rowsOf(each) {
				for _, cols := range each.cols {
					reach(rows, cols)
				}
			}
		}
		for i, got := range reached {
			rows, cols := uint32(i)>>n, uint32(i)&all
			if want := rows%all != 0 && cols%all != 0; got != want {
				t.Fatalf("n = %d: rows %b and columns %b reached: %t", n, rows, cols, got)
			}
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	testkit.Cores(t, 5)
	var nodes [2]uint64
	q := query{n: 9, k: optima[9]}
	one, oneErr := q.first(t.Context(), pool.Options{Threads: 1, Nodes: &nodes[0]})
	many, manyErr := q.first(t.Context(), pool.Options{Threads: 5, Nodes: &nodes[1]})
	if err := errors.Join(oneErr, manyErr); one != many || nodes[0] != nodes[1] || nodes[0] == 0 || err != nil {
		t.Errorf("got %v and %v, in %v nodes: %v", one, many, nodes, err)
	}
}

// Ainley's construction has ⌊7n²/48⌋ queens in each army.
func TestEstimates(t *testing.T) {
	for n := 1; n <= MaxN; n++ {
		whites, blacks := Good(n)
		checkArmies(t, n, len(whites), whites, blacks)
		if len(whites) < 7*n*n/48 || len(whites) > UpperBound(n) || n < len(optima) && optima[n] > UpperBound(n) {
			t.Errorf("n = %d: the estimates are %d and %d", n, len(whites), UpperBound(n))
		}
	}
}

func TestFindTakesAnySize(t *testing.T) {
	for _, k := range []int{0, 1, 100} {
		whites, blacks, found, err := Find(t.Context(), MaxN, k, pool.Options{})
		if !found || err != nil {
			t.Fatalf("k = %d: found is %t, %v", k, found, err)
		}
		checkArmies(t, MaxN, k, whites, blacks)
	}
	if _, _, found, err := Find(t.Context(), MaxN, 1<<30, pool.Options{}); found || err != nil {
		t.Errorf("found is %t, %v", found, err)
	}
}

func TestRefusals(t *testing.T) {
	for _, q := range []query{{n: 0, k: 1}, {n: 8, k: -1}, {n: MaxN + 1, k: 1}} {
		if _, _, _, err := Find(t.Context(), q.n, q.k, pool.Options{}); err == nil || errors.Is(err, board.ErrTooLarge) != (q.n > MaxN) {
			t.Errorf("%+v: got %v", q, err)
		}
	}
}

func TestTimeoutIsAnError(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, _, found, err := Find(ctx, MaxN, 150, pool.Options{}); found || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("found is %t, %v", found, err)
	}
}
