package generate

import (
	"context"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// maxDiagonalsN bounds the time, which grows with n².
const maxDiagonalsN = 10_000

// Diagonals returns a board of side n, at most 10,000, with size excluded
// diagonals. It tosses a coin for a direction, draws a diagonal, and excludes it
// if every row and column can spare its cells. If size is negative it excludes
// n−1, or as many as it can.
//
// With the same n and seed, a smaller size gives a prefix of the same list.
func Diagonals(ctx context.Context, n, size int, seed uint64) (board.Problem, error) {
	if err := checkSide("diagonals", n, maxDiagonalsN); err != nil {
		return board.Problem{}, err
	}
	goal := size
	if size < 0 {
		goal = n - 1
	}
	r, open := random{seed}, newOpenCounts(n)
	rising, falling := newDirection(n, true), newDirection(n, false)
	p := board.Problem{N: n}
	var cells []board.Cell
	for len(p.Excluded) < goal && len(rising.untried)+len(falling.untried) > 0 {
		if err := ctx.Err(); err != nil {
			return board.Problem{}, err
		}
		along, across := rising, falling
		if r.below(2) == 0 {
			along, across = falling, rising
		}
		if len(along.untried) == 0 {
			continue
		}
		d := board.Diagonal{Rising: along.rising, Index: along.untried.draw(&r)}
		cells = appendOpenCells(cells[:0], n, d, across.excluded)
		if slices.ContainsFunc(cells, func(c board.Cell) bool { return !open.canSpare(c) }) {
			continue
		}
		for _, c := range cells {
			open.remove(c)
		}
		along.excluded[d.Index] = true
		p.Excluded = append(p.Excluded, d)
	}
	if len(p.Excluded) < size {
		return board.Problem{}, noRoom("excluded diagonals", size, len(p.Excluded))
	}
	return p, nil
}

// A direction is the state of the rising diagonals, or of the falling ones.
type direction struct {
	rising   bool
	untried  bag
	excluded []bool
}

func newDirection(n int, rising bool) *direction {
	return &direction{rising: rising, untried: newBag(2*n - 1), excluded: make([]bool, 2*n-1)}
}

// appendOpenCells appends the cells of d that no excluded diagonal crosses.
func appendOpenCells(cells []board.Cell, n int, d board.Diagonal, excludedAcross []bool) []board.Cell {
	for row := max(0, d.Index-n+1); row <= min(n-1, d.Index); row++ {
		// Mirroring the columns turns one direction into the other, index for index.
		col := d.Index - row
		if excludedAcross[row-col+n-1] {
			continue
		}
		if !d.Rising {
			col = n - 1 - col
		}
		cells = append(cells, board.Cell{Row: row, Col: col})
	}
	return cells
}
