// Package peaceable has what the catalog needs of peaceable armies beside its model
// and its verifier, and puts the search into the terms of package puzzle.
package peaceable

import (
	"context"

	"github.com/nqsat/nqsat/internal/kind/peaceable/search"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// MaxN is the side of the largest board that is searched.
const MaxN = search.MaxN

// Bound returns a size above which no armies fit.
func Bound(n int) int { return search.UpperBound(n) }

// Trivial returns two empty armies.
func Trivial(int) puzzle.Position { return puzzle.Position{} }

// Good quickly returns two large armies.
func Good(n int) puzzle.Position {
	white, black := search.Good(n)
	return puzzle.Position{Queens: white, Black: black}
}

// Find returns two peaceable armies of p.Size queens each, if there are any.
func Find(ctx context.Context, p puzzle.Description, o pool.Options) (puzzle.Position, bool, error) {
	white, black, found, err := search.Find(ctx, p.N, p.Size, o)
	return puzzle.Position{Queens: white, Black: black}, found, err
}
