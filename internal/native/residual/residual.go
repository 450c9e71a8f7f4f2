// Package residual works out what a problem leaves open once its given queens
// stand on the board, in time and memory linear in the problem's size.
package residual

import (
	"context"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/bitset"
)

// pollEvery is the number of cheap steps between two looks at the context.
const pollEvery = 1 << 16

// A Board is a problem whose givens do not contradict it.
type Board struct {
	N          int
	Rows, Cols []int32 // those without a queen, ascending and equally many

	queens          board.Solution // −1 in the open rows
	cols            bitset.Set     // taken
	rising, falling bitset.Set     // taken or excluded
	blocked         cellSet
}

// New places the givens of the valid problem p. It returns nil if they attack
// each other or stand where no queen may.
func New(ctx context.Context, p board.Problem) (*Board, error) {
	blocked, err := newCellSet(ctx, p.N, p.Blocked)
	if err != nil {
		return nil, err
	}
	b := &Board{
		N: p.N, queens: slices.Repeat(board.Solution{-1}, p.N), blocked: blocked,
		cols: bitset.New(p.N), rising: bitset.New(2 * p.N), falling: bitset.New(2 * p.N),
	}
	for _, d := range p.Excluded {
		if d.Rising {
			b.rising.Add(d.Index)
		} else {
			b.falling.Add(d.Index)
		}
	}
	for i, q := range p.Queens {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if b.queens[q.Row] != q.Col && !b.Place(q.Row, q.Col) {
			return nil, nil
		}
	}
	b.listOpenLines()
	return b, ctx.Err()
}

// Allows reports whether a queen may stand on a cell of an open row and an
// open column.
func (b *Board) Allows(row, col int) bool {
	return !b.rising.Has(row+col) && !b.falling.Has(row-col+b.N-1) && !b.blocked.has(row, col)
}

// Partial returns a copy of the queens placed so far, with −1 in the open rows.
func (b *Board) Partial() board.Solution { return slices.Clone(b.queens) }

// Release is like Partial without the copy. The board is of no use afterwards.
func (b *Board) Release() board.Solution {
	queens := b.queens
	b.queens = nil
	return queens
}

// Clone returns a board on which queens can be placed without changing b.
func (b *Board) Clone() *Board {
	clone := *b
	clone.queens, clone.cols = b.Partial(), slices.Clone(b.cols)
	clone.rising, clone.falling = slices.Clone(b.rising), slices.Clone(b.falling)
	return &clone
}

// Around returns the board with the queens of its solution s standing in all
// but the last open of its open rows.
func (b *Board) Around(s board.Solution, open int) *Board {
	around := b.Clone()
	for _, row := range b.Rows[:len(b.Rows)-open] {
		around.Place(int(row), s[row])
	}
	around.listOpenLines()
	return around
}

// Place puts a queen on the cell, unless she may not stand there. It leaves
// Rows and Cols as they were.
func (b *Board) Place(row, col int) bool {
	if b.queens[row] >= 0 || b.cols.Has(col) || !b.Allows(row, col) {
		return false
	}
	b.queens[row] = col
	b.cols.Add(col)
	b.rising.Add(row + col)
	b.falling.Add(row - col + b.N - 1)
	return true
}

func (b *Board) listOpenLines() {
	open := b.N - b.cols.Count()
	b.Rows, b.Cols = make([]int32, 0, open), make([]int32, 0, open)
	for i, col := range b.queens {
		if col < 0 {
			b.Rows = append(b.Rows, int32(i))
		}
		if !b.cols.Has(i) {
			b.Cols = append(b.Cols, int32(i))
		}
	}
}
