// Package modeling holds what the puzzles' models have in common: variables for
// the cells, the lines of the board, and symmetry breaking. No native solver or
// verifier may use it.
package modeling

import (
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// A Grid has a variable for each cell, row by row.
type Grid struct {
	N    int
	Vars []encode.Lit
}

// NewGrid adds n² variables. The meaning has a %v for the cell.
func NewGrid(f *encode.Formula, n int, meaning string) Grid {
	g := Grid{N: n, Vars: make([]encode.Lit, n*n)}
	for i := range g.Vars {
		g.Vars[i] = f.NewVar()
		f.Name(g.Vars[i], fmt.Sprintf(meaning, board.Cell{Row: i / n, Col: i % n}))
	}
	return g
}

// At returns the variable of a cell.
func (g Grid) At(c board.Cell) encode.Lit { return g.Vars[c.Row*g.N+c.Col] }

// A Direction is a family of parallel lines.
type Direction int

// The directions. Ranging over Directions gives the four.
const (
	Rows Direction = iota
	Columns
	Rising
	Falling
	Directions
)

// String names one line of the direction.
func (d Direction) String() string {
	return [...]string{"row", "column", "rising diagonal", "falling diagonal"}[d]
}

// LineOf returns which line of a direction goes through the cell of Vars[i].
func (g Grid) LineOf(d Direction, i int) int {
	row, col := i/g.N, i%g.N
	return [...]int{row, col, row + col, row - col + g.N - 1}[d]
}

// Lines returns the variables on each line of a direction.
func (g Grid) Lines(d Direction) [][]encode.Lit {
	lines := make([][]encode.Lit, g.N)
	if d == Rising || d == Falling {
		lines = make([][]encode.Lit, 2*g.N-1)
	}
	for i, v := range g.Vars {
		lines[g.LineOf(d, i)] = append(lines[g.LineOf(d, i)], v)
	}
	return lines
}

// Sum returns the variables as terms of one weight.
func (g Grid) Sum(weight int64) []encode.Term {
	terms := make([]encode.Term, len(g.Vars))
	for i, v := range g.Vars {
		terms[i] = encode.Term{Weight: weight, Lit: v}
	}
	return terms
}
