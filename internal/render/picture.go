// Package render draws boards: as text, as a list of columns and as SVG.
// Whatever it writes counts rows and columns from 1, with row 1 on top.
package render

import "github.com/nqsat/nqsat/board"

// A Picture is a board to draw. It need not be a legal one: whatever lies off
// the board is left out.
type Picture struct {
	Problem  board.Problem
	Solution board.Solution // may be nil
	Marked   []board.Cell   // cells to highlight, such as two queens that attack
}

// A square is the set of things on one cell. Higher bits are drawn on top.
type square uint8

const (
	rising square = 1 << iota // an excluded diagonal
	falling
	blocked
	found
	given
	marked
)

// paint fills squares, which has a zero for each cell, row by row.
func (p Picture) paint(squares []square) {
	n := p.Problem.N
	put := func(row, col int, thing square) {
		if 0 <= row && row < n && 0 <= col && col < n {
			squares[row*n+col] |= thing
		}
	}
	putAll := func(cells []board.Cell, thing square) {
		for _, c := range cells {
			put(c.Row, c.Col, thing)
		}
	}
	for _, d := range p.Problem.Excluded {
		for row := range n {
			if d.Rising {
				put(row, d.Index-row, rising)
			} else {
				put(row, row-d.Index+n-1, falling)
			}
		}
	}
	for row, col := range p.Solution {
		put(row, col, found)
	}
	putAll(p.Problem.Blocked, blocked)
	putAll(p.Problem.Queens, given)
	putAll(p.Marked, marked)
}
