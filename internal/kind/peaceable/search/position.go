package search

import (
	"iter"
	"math/bits"

	"github.com/nqsat/nqsat/board"
)

// The two colours, and the two directions of diagonals.
const (
	white, black    = 0, 1
	rising, falling = 0, 1
)

// A position holds the candidates of each army: the cells that no line of the
// other colour passes through. Once no diagonal has candidates of both colours,
// it is peaceable, and queens may stand on them all.
type position struct {
	cells [2][MaxN]uint32 // by colour, a mask of columns for each row
	count [2]int
}

// below returns the mask of the first n bits.
func below(n int) uint32 { return 1<<n - 1 }

// members yields the places of the bits of a mask, from the lowest.
func members(mask uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for mask != 0 && yield(bits.TrailingZeros32(mask)) {
			mask &= mask - 1
		}
	}
}

// newPosition colours the given rows and columns white, and the others black.
func newPosition(n int, rows, cols uint32) (p position) {
	for r := range n {
		if rows>>r&1 == 1 {
			p.cells[white][r] = cols
		} else {
			p.cells[black][r] = below(n) &^ cols
		}
	}
	p.count = candidates(n, bits.OnesCount32(rows), bits.OnesCount32(cols))
	return p
}

// candidates counts the cells of each colour, with so many white rows and columns.
func candidates(n, rows, cols int) [2]int { return [2]int{rows * cols, (n - rows) * (n - cols)} }

// size returns the number of candidates of the smaller army.
func (p *position) size() int { return min(p.count[white], p.count[black]) }

// armies returns the first k candidates of each colour.
func (p *position) armies(k int) (whites, blacks []board.Cell) {
	var cells [2][]board.Cell
	for color, rows := range p.cells {
		for r, row := range rows {
			for c := range members(row) {
				cells[color] = append(cells[color], board.Cell{Row: r, Col: c})
			}
		}
	}
	return cells[white][:k], cells[black][:k]
}
