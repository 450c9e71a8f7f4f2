package cubes

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
)

// maxOpenRows is the most rows without a given that a problem may have.
const maxOpenRows = 1024

// A cell is an open square, named by the lines through it. The lines share one
// numbering: the open rows, the open columns, and then the diagonals.
type cell struct{ row, col, rising, falling int32 }

func (c cell) attacks(d cell) bool {
	return c.row == d.row || c.col == d.col || c.rising == d.rising || c.falling == d.falling
}

// A position is what some queens leave open. It never changes once it is made.
type position struct {
	open     []cell  // row by row
	cellsOn  []int32 // by line: how many are open
	rowsLeft int
	rows     int // that the problem leaves open; twice this is the first diagonal
}

// start returns the position of a valid problem, and the board that numbers its
// lines. If the givens contradict each other, a row is left with no cell.
func start(ctx context.Context, p board.Problem) (*position, *residual.Board, error) {
	b, err := residual.New(ctx, p)
	if b == nil || err != nil {
		return &position{rowsLeft: 1}, nil, err
	}
	rows := len(b.Rows)
	if rows > maxOpenRows {
		return nil, nil, fmt.Errorf("a board with %d open rows is %w to be split into cubes, whose limit is %d: "+
			"take it in one piece",
			rows, board.ErrTooLarge, maxOpenRows)
	}
	diagonals := map[int32]int32{}
	number := func(key int32) int32 {
		if _, known := diagonals[key]; !known {
			diagonals[key] = int32(2*rows + len(diagonals))
		}
		return diagonals[key]
	}
	var open []cell
	for i, row := range b.Rows {
		for j, col := range b.Cols {
			if b.Allows(int(row), int(col)) {
				// The one key is at least 0, and the other below 0.
				open = append(open, cell{int32(i), int32(rows + j), number(row + col), number(row - col - int32(b.N))})
			}
		}
	}
	pos := &position{open: open, cellsOn: make([]int32, 2*rows+len(diagonals)), rowsLeft: rows, rows: rows}
	pos.count()
	return pos, b, nil
}

func (p *position) count() {
	for _, c := range p.open {
		p.cellsOn[c.row]++
		p.cellsOn[c.col]++
		p.cellsOn[c.rising]++
		p.cellsOn[c.falling]++
	}
}

// with returns the position with one more queen.
func (p *position) with(queen cell) *position {
	next := &position{
		open: make([]cell, 0, len(p.open)), cellsOn: make([]int32, len(p.cellsOn)),
		rowsLeft: p.rowsLeft - 1, rows: p.rows,
	}
	for _, c := range p.open {
		if !queen.attacks(c) {
			next.open = append(next.open, c)
		}
	}
	next.count()
	return next
}

// A choice is a cell for the queen of a row or column.
type choice struct {
	cell
	effort uint64 // the relative size of the tree below it; positive
}

// choices returns every open cell of the row or column that looks least work. It
// returns none if the board is full, or if a row or column has run empty.
func (p *position) choices() []choice {
	lines := 0
	for _, cells := range p.cellsOn[:2*p.rows] {
		lines += int(min(cells, 1))
	}
	if lines == 0 || lines < 2*p.rowsLeft {
		return nil
	}
	shrunk := p.shrinkage()
	effortAfter := func(c cell) uint64 { return shrunk[p.cellsOn[c.rising]+p.cellsOn[c.falling]] }
	efforts := make([]uint64, 2*p.rows)
	for _, c := range p.open {
		efforts[c.row] += effortAfter(c)
		efforts[c.col] += effortAfter(c)
	}
	easiest := p.open[0].row
	for line, effort := range efforts {
		if effort > 0 && effort < efforts[easiest] {
			easiest = int32(line)
		}
	}
	choices := make([]choice, 0, p.cellsOn[easiest])
	for _, c := range p.open {
		if c.row == easiest || c.col == easiest {
			choices = append(choices, choice{c, effortAfter(c)})
		}
	}
	return choices
}

// shrinkage gives the relative size of a queen's tree, by the number of open
// cells on her diagonals. It halves, roughly, for each row's worth of them.
func (p *position) shrinkage() []uint64 {
	cells, rows := uint64(len(p.open)), uint64(p.rowsLeft)
	shrunk := make([]uint64, 2*rows+1)
	size := uint64(1 << 28)
	for i := range shrunk {
		shrunk[i] = size
		size = max(size*4*cells/(4*cells+3*rows), 1)
	}
	return shrunk
}

func totalEffort(choices []choice) (total uint64) {
	for _, c := range choices {
		total += c.effort
	}
	return total
}
