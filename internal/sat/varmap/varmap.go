// Package varmap ties a formula's variables to the cells of a board, and
// carries that in the comments of an exported file. docs/formats.md describes
// the comments.
package varmap

import (
	"cmp"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// MaxRows bounds the rows that get variables. A formula grows with its square.
const MaxRows = 3000

// A Map says which problem a formula encodes and what its variables mean.
type Map struct {
	Problem board.Problem
	Puzzle  *Puzzle // nil for n-queens

	// In a presolved formula variable i+1 stands for Open[i], and the given
	// queens have no variables. Otherwise cell (r, c) is variable r·n + c + 1.
	Presolved bool
	Open      []board.Cell

	// Reduced says that the formula holds only some of the solutions: at least one
	// of each class under rotation and reflection.
	Reduced bool

	// FileVars is set only by [Read]. It is the number of the file's variables as a
	// solver sees it: that of the header, or else the highest that occurs.
	FileVars int
}

// Vars returns the number of variables that stand for cells. They come first.
func (m *Map) Vars() int {
	if m.Presolved {
		return len(m.Open)
	}
	if m.Puzzle != nil && m.Puzzle.Name == twoArmies {
		return 2 * m.Problem.N * m.Problem.N
	}
	return m.Problem.N * m.Problem.N
}

// Cell returns the cell of variable v, which is from 1 to Vars.
func (m *Map) Cell(v int) board.Cell {
	if m.Presolved {
		return m.Open[v-1]
	}
	return board.Cell{Row: (v - 1) / m.Problem.N % m.Problem.N, Col: (v - 1) % m.Problem.N}
}

// Var returns the variable of cell c, or 0 if it has none. Open must go row by row.
func (m *Map) Var(c board.Cell) int {
	if n := m.Problem.N; !m.Presolved && min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < n {
		return c.Row*n + c.Col + 1
	}
	byRows := func(a, b board.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }
	if i, found := slices.BinarySearchFunc(m.Open, c, byRows); found {
		return i + 1
	}
	return 0
}

// Queens returns the queens on the board when the given variables are true.
// Variables that stand for no cell are passed over.
func Queens[Var ~int | ~int32](m *Map, trueVars []Var) []board.Cell {
	var queens []board.Cell
	if m.Presolved {
		queens = append(make([]board.Cell, 0, len(m.Problem.Queens)+len(trueVars)), m.Problem.Queens...)
	}
	for _, v := range trueVars {
		if v >= 1 && int(v) <= m.Vars() {
			queens = append(queens, m.Cell(int(v)))
		}
	}
	return queens
}
