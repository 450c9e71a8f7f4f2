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

	// These are for the other puzzles.
	Queens       []board.Cell // found queens, where a row need not have one
	White, Black []board.Cell // two armies
	Regions      []int        // the region of each cell, row by row, from 0
	Labels       []string     // of the regions; nil for letters or numbers of its own
}

// A square is the set of things on one cell. Higher bits are drawn on top.
type square uint8

const (
	rising square = 1 << iota // an excluded diagonal
	falling
	blocked
	found
	white
	black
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
	putAll(p.Queens, found)
	putAll(p.White, white)
	putAll(p.Black, black)
	putAll(p.Problem.Blocked, blocked)
	putAll(p.Problem.Queens, given)
	putAll(p.Marked, marked)
}
