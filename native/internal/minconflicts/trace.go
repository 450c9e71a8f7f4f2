package minconflicts

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
)

// showStart shows every queen, with those that stood on the board before the walk.
func (w *Walk) showStart() {
	queens := make([]board.Cell, w.board.N)
	for row, col := range w.board.Clone().Release() {
		queens[row] = board.Cell{Row: row, Col: col}
	}
	for i, row := range w.rows {
		queens[row] = w.cell(i, i)
	}
	w.Tracer.Show(step.Step{Kind: step.Fill, Cells: queens, Conflicts: w.conflicts()})
}

// showSwap is for after the swap.
func (w *Walk) showSwap(i, j int) {
	w.Tracer.Show(step.Step{
		Kind: step.Swap, Conflicts: w.conflicts(),
		From: []board.Cell{w.cell(i, j), w.cell(j, i)}, Cells: []board.Cell{w.cell(i, i), w.cell(j, j)},
	})
}

// cell returns where queen i's row meets queen j's column.
func (w *Walk) cell(i, j int) board.Cell { return board.Cell{Row: int(w.rows[i]), Col: int(w.cols[j])} }

func (w *Walk) conflicts() (queens []board.Cell) {
	for i := range w.rows {
		if w.inConflict(i) {
			queens = append(queens, w.cell(i, i))
		}
	}
	return queens
}
