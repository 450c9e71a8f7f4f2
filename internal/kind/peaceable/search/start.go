package search

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// UpperBound returns a size beyond which no armies fit on the board.
//
// With r white rows and c white columns, the armies have at most rc and
// (n−r)(n−c) queens. The product of the two is r(n−r)·c(n−c) ≤ ⌊n²/4⌋².
func UpperBound(n int) int { return n * n / 4 }

// Good quickly returns two large armies of one size, for n from 1 to MaxN.
func Good(n int) (white, black []board.Cell) {
	p, _ := good(context.Background(), n, UpperBound(n), nil) // nothing cancels
	return p.armies(p.size())
}

// good returns the best armies on a few promising colourings, or any of size enough.
func good(ctx context.Context, n, enough int, nodes *uint64) (best position, err error) {
	once := func(yield func(struct{}, float64) bool) { yield(struct{}{}, 1) }
	for best.size() < enough {
		better, err := firstOf(ctx, query{n: n, k: best.size() + 1}, pool.Options{Threads: 1, Nodes: nodes}, once,
			(*worker).pushBands)
		if better.size() == 0 {
			return best, err
		}
		best = better
	}
	return best, nil
}

// pushBands offers the colourings like that of the best known armies on large
// boards: two bands of rows and four of columns, of nearly equal widths.
func (w *worker) pushBands(struct{}) {
	near := func(quarters int) []uint32 {
		edge := (quarters*w.n + 2) / 4
		return []uint32{below(max(edge-1, 0)), below(min(edge+1, w.n)), below(edge)}
	}
	for _, rows := range near(2) {
		for _, first := range near(1) {
			for _, second := range near(2) {
				for _, third := range near(3) {
					w.push(newPosition(w.n, rows, first^second^third))
				}
			}
		}
	}
}
