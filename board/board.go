// Package board holds the words that the other nqsat packages share: a
// [Problem] to solve and a [Solution] to it.
//
// Rows and columns count from 0, with row 0 on top. Messages meant for people
// count from 1, as the nqsat command does.
package board

import (
	"errors"
	"fmt"
)

// maxN is the side of the largest board.
const maxN = 10_000_000

// ErrTooLarge is wrapped by every error that refuses a problem for its size
// alone. Another engine or encoding may still take the problem.
var ErrTooLarge = errors.New("too large")

// A Cell is one square of the board.
type Cell struct{ Row, Col int }

// String names the cell as the command line does: "row,column", from 1.
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.Row+1, c.Col+1) }

// A Diagonal is one of the 2(2n−1) diagonals of a board of side n.
//
// On a rising diagonal (/) Index is Row+Col. On a falling one (\) it is
// Row−Col+n−1. Either way it runs from 0 to 2n−2.
type Diagonal struct {
	Rising bool
	Index  int
}

// A Problem asks for N queens on an N×N board, no two on one row, column or
// diagonal. Repeats in its lists are harmless.
//
// Queens that attack each other, or stand where no queen may, make a problem
// unsatisfiable, not invalid.
type Problem struct {
	N        int
	Queens   []Cell     // cells that must hold a queen
	Blocked  []Cell     // cells that must stay empty
	Excluded []Diagonal // diagonals that must stay empty
}

// A Solution gives the column of each row's queen.
type Solution []int

// Diagonals returns the two diagonals through c.
func (p Problem) Diagonals(c Cell) (rising, falling Diagonal) {
	return Diagonal{Rising: true, Index: c.Row + c.Col}, Diagonal{Index: c.Row - c.Col + p.N - 1}
}

// IsPlain reports whether the board is empty, with nothing given or forbidden.
func (p Problem) IsPlain() bool {
	return len(p.Queens) == 0 && len(p.Blocked) == 0 && len(p.Excluded) == 0
}

// Validate returns an error unless N is from 1 to 10,000,000 and every cell
// and diagonal lies on the board.
func (p Problem) Validate() error {
	if p.N < 1 {
		return fmt.Errorf("n must be at least 1, not %d", p.N)
	}
	if p.N > maxN {
		return fmt.Errorf("n = %d is %w: the limit is %d", p.N, ErrTooLarge, maxN)
	}
	if err := p.validateCells("queen", p.Queens); err != nil {
		return err
	}
	if err := p.validateCells("blocked cell", p.Blocked); err != nil {
		return err
	}
	for _, d := range p.Excluded {
		if d.Index < 0 || d.Index > 2*p.N-2 {
			return fmt.Errorf("diagonal %d is off the %d×%[2]d board: diagonals run from 0 to %d", d.Index, p.N,
				2*p.N-2)
		}
	}
	return nil
}

func (p Problem) validateCells(kind string, cells []Cell) error {
	for _, c := range cells {
		if c.Row < 0 || c.Row >= p.N || c.Col < 0 || c.Col >= p.N {
			return fmt.Errorf("%s %v is off the %d×%[3]d board: rows and columns run from 1 to %[3]d", kind, c, p.N)
		}
	}
	return nil
}
