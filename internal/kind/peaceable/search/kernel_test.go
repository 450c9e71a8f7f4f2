package search

import (
	"math/rand/v2"
	"testing"
)

// checkSplit recomputes a lane's bound from its cells, and returns whether it refutes them.
func checkSplit(t *testing.T, b *batch, lane int, p *position) (refuted bool) {
	t.Helper()
	var loads [2][2 * MaxN][2]int // by direction, diagonal and colour
	for r := range b.n {
		for c := range b.n {
			whole, share := 0, int(b.splits[r*b.n+c].share[lane])
			color := int(p.cells[black][r] >> c & 1)
			if p.cells[color][r]>>c&1 == 1 {
				whole = int(b.weights[color][lane])
			}
			if color == black {
				whole, share = -whole, -share
			}
			if share < 0 || share > whole {
				t.Fatalf("n = %d: cell %d,%d shares %d of %d", b.n, r, c, share, whole)
			}
			loads[rising][c+r][color] += share
			loads[falling][c-r+b.n-1][color] += whole - share
		}
	}
	most := 0
	for direction := range loads {
		for _, load := range loads[direction] {
			most += max(load[white], load[black])
		}
	}
	return most < pairWeight*b.k
}

func TestKernelsKeepATrueSplit(t *testing.T) {
	for _, n := range []int{1, 2, 7, 15, 16, 17, 31, 32} {
		var first *batch
		for _, k := range kernels() {
			b := exercise(t, n, k)
			if first == nil {
				first = b
			}
			if b.splits != first.splits || b.balances != first.balances {
				t.Errorf("n = %d: %s and %s differ", n, k.name, first.kernel.name)
			}
		}
	}
}

// exercise gives a batch several sets of random positions, with a size near their bounds.
func exercise(t *testing.T, n int, k kernel) *batch {
	t.Helper()
	random := rand.New(rand.NewPCG(1, uint64(n)))
	b := &batch{query: query{n: n, k: n*n/8 + n/4}, kernel: k}
	verdicts := map[bool]bool{}
	for range 4 {
		var positions [lanes]position
		for lane := range positions {
			for rows, cols := uint32(0), uint32(0); positions[lane].size() < b.k; rows, cols = random.Uint32()&below(n), random.Uint32()&below(n) {
				positions[lane] = newPosition(n, rows, cols)
			}
		}
		b.setAll(positions[:])
		for range 3 {
			live := random.Uint32() & below(lanes)
			left := k.sweep(b, n, random.Uint32()&below(n)|1, live)
			for lane := range members(live) {
				refuted := checkSplit(t, b, lane, &positions[lane])
				verdicts[refuted] = true
				if refuted != (left>>lane&1 == 0) || left&^live != 0 {
					t.Fatalf("n = %d: %s leaves %b of %b, but lane %d refuted: %t", n, k.name, left, live, lane, refuted)
				}
			}
		}
	}
	if n > 2 && len(verdicts) < 2 {
		t.Errorf("n = %d: the only verdict was %v", n, verdicts)
	}
	return b
}
