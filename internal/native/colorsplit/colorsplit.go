// Package colorsplit counts solutions without visiting them.
//
// Queens on squares of different colours never share a diagonal. So once the
// rows and the columns are dealt out to the two colours, the W ways to place
// the white queens and the B ways to place the black ones are independent, and
// make W × B solutions. The package adds up W × B over all deals.
//
// Each colour is in turn two quarters of the board, by the parity of row and
// column. The placements on one quarter are the probes, and those on the other
// form a table of bits, so that a probe meets 512 of them at once.
//
// docs/methods/counting.md explains the method with an example. The split by colour is
// the idea of ColorSplit, https://github.com/SergeyChere/colorsplit-nqueens.
package colorsplit

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
)

const (
	// ID is the identity of every plan of this package.
	ID = "colorsplit-1"

	// MaxN is the side of the largest board. Its count fits 64 bits.
	MaxN = 28
)

// New returns the plan for counting the solutions of p. It builds no tables yet.
func New(p board.Problem) (*Plan, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if p.N > MaxN {
		return nil, fmt.Errorf("n = %d is %w for the colour split, whose limit is %d: count by backtracking",
			p.N, board.ErrTooLarge, MaxN)
	}
	rest, err := residual.New(context.Background(), p)
	if err != nil {
		return nil, err
	}
	if rest == nil {
		return newPlan(grid{}, nil), nil // the givens contradict the problem
	}
	g := newGrid(rest)
	return newPlan(g, g.layers(p.IsPlain())), nil
}
