// Package legend ties a formula's variables to the cells of a board, and
// carries that in the comments of an exported file. docs/formats.md describes
// the comments.
package legend

import (
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A Legend says which problem a formula encodes and what its variables mean.
type Legend struct {
	Problem board.Problem

	// In a presolved formula variable i+1 stands for Open[i], and the given
	// queens have no variables. Otherwise cell (r, c) is variable r·n + c + 1.
	Presolved bool
	Open      []board.Cell
}

// Vars returns the number of variables that stand for cells. They come first.
func (l *Legend) Vars() int {
	if l.Presolved {
		return len(l.Open)
	}
	return l.Problem.N * l.Problem.N
}

// Cell returns the cell of variable v, which is from 1 to Vars.
func (l *Legend) Cell(v int) board.Cell {
	if l.Presolved {
		return l.Open[v-1]
	}
	return board.Cell{Row: (v - 1) / l.Problem.N, Col: (v - 1) % l.Problem.N}
}

// Queens returns the queens on the board when the given variables are true.
// Variables that stand for no cell are passed over.
func Queens[Var ~int | ~int32](l *Legend, trueVars []Var) []board.Cell {
	var queens []board.Cell
	if l.Presolved {
		queens = slices.Grow(slices.Clip(l.Problem.Queens), len(trueVars))
	}
	for _, v := range trueVars {
		if v >= 1 && int(v) <= l.Vars() {
			queens = append(queens, l.Cell(int(v)))
		}
	}
	return queens
}
