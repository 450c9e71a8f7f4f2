package search

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// LowerBound returns a number of queens below which none dominate the board.
//
// If k queens leave two rows and two columns empty, the border of their box has
// at least 4(n−k) − 4 cells that only a diagonal can reach (see flow.go). Each of
// the 2k diagonals reaches two at most, so k ≥ (n−1)/2. Otherwise k ≥ n−1.
func LowerBound(n int) int { return max(n/2, 1) }

// Good quickly returns a small dominating set, for n from 1 to MaxN.
func Good(n int) []board.Cell {
	s, _, _ := good(context.Background(), n, n, nil) // n queens suffice, and nothing cancels
	return s.cells()
}

// good looks for a set of at most limit queens where the best known ones lie:
// among those that leave every other row and column empty. Such lines cross in
// cells of one colour, which share few diagonals. There are few such shapes, so
// the search of them all is short.
func good(ctx context.Context, n, limit int, nodes *uint64) (s *set, found bool, err error) {
	for k := LowerBound(n); k <= limit && !found && err == nil; k++ {
		s, found, err = query{n: n, k: k, alternate: true}.first(ctx, pool.Options{Threads: 1, Nodes: nodes})
	}
	return s, found, err
}
