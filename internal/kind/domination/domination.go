// Package domination has what the catalog needs of domination beside its model and
// its verifier, and puts the search into the terms of package puzzle.
package domination

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/domination/search"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// MaxN is the side of the largest board that is searched.
const MaxN = search.MaxN

// Bound returns a number of queens below which none dominate.
func Bound(n int) int { return search.LowerBound(n) }

// Trivial returns a queen in each row.
func Trivial(n int) (b puzzle.Position) {
	for i := range n {
		b.Queens = append(b.Queens, board.Cell{Row: i, Col: i})
	}
	return b
}

// Good quickly returns a small dominating set.
func Good(n int) puzzle.Position { return puzzle.Position{Queens: search.Good(n)} }

// Find returns p.Size queens that dominate the board, if there are any.
func Find(ctx context.Context, p puzzle.Description, o pool.Options) (puzzle.Position, bool, error) {
	queens, found, err := search.Find(ctx, p.N, p.Size, o)
	return puzzle.Position{Queens: queens}, found, err
}

// All shows visit the dominating sets of p.Size queens, until it returns false.
func All(ctx context.Context, p puzzle.Description, keep puzzle.Keep, o pool.Options, visit func(puzzle.Position) bool) error {
	return search.All(ctx, p.N, p.Size, keep == puzzle.KeepOne, o, func(queens []board.Cell) bool { return visit(puzzle.Position{Queens: queens}) })
}

// Count returns the number of sets that All shows.
func Count(ctx context.Context, p puzzle.Description, keep puzzle.Keep, o pool.Options) (uint64, error) {
	return search.Count(ctx, p.N, p.Size, keep == puzzle.KeepOne, o)
}
