// Package search is the native solver for peaceable armies: as many white
// queens as black ones, with none attacking the other colour.
//
// Every line belongs to one army, so the search colours lines, not cells:
//
//   - colorings.go goes through the colourings of the rows and columns;
//   - bound.go refutes nearly all of them, sixteen at a time, by a linear bound;
//   - branch.go colours the diagonals of the rest, under the same bound.
package search

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// MaxN is the side of the largest board.
const MaxN = 32

// A query asks for two armies of k queens on a board of side n.
type query struct {
	n, k    int
	without bounds // for tests
}

// bounds is a set of the ways to prune that the search can do without.
type bounds uint8

const (
	linearBound bounds = 1 << iota
	symmetryBound
)

func (q query) uses(b bounds) bool { return q.without&b == 0 }

// Find returns two peaceable armies of k queens each on the board of side n, if
// there are any.
func Find(ctx context.Context, n, k int, o pool.Options) (white, black []board.Cell, found bool, err error) {
	switch {
	case n < 1:
		return nil, nil, false, fmt.Errorf("n must be at least 1, not %d", n)
	case n > MaxN:
		return nil, nil, false, fmt.Errorf("n = %d is %w: the limit of the search for armies is %d",
			n, board.ErrTooLarge, MaxN)
	case k < 0:
		return nil, nil, false, fmt.Errorf("the number of queens must be at least 0, not %d", k)
	}
	p, err := good(ctx, n, k, o.Nodes)
	if err == nil && p.size() < k {
		p, err = query{n: n, k: k}.first(ctx, o)
	}
	if err != nil || p.size() < k {
		return nil, nil, false, err
	}
	white, black = p.armies(k)
	return white, black, true, nil
}

// first returns a peaceable position of size k or more, or else the empty one.
func (q query) first(ctx context.Context, o pool.Options) (position, error) {
	return firstOf(ctx, q, o, q.tasks(), (*worker).searchColorings)
}
