// Package symmetry has the symmetries of a board for the SAT side. The native
// solvers have their own, so that each side can check the other.
package symmetry

import (
	"cmp"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A Symmetry is a rotation or reflection of the board. The row that it brings to
// row r is the r-th of the rows or of the columns, from either side, read in
// either direction.
type Symmetry struct{ Columns, FromFarSide, Backwards bool }

// source returns the cell that the symmetry brings to c.
func (s Symmetry) source(n int, c board.Cell) board.Cell {
	if s.FromFarSide {
		c.Row = n - 1 - c.Row
	}
	if s.Backwards {
		c.Col = n - 1 - c.Col
	}
	if s.Columns {
		c.Row, c.Col = c.Col, c.Row
	}
	return c
}

// IsReflection reports whether the symmetry is no rotation.
func (s Symmetry) IsReflection() bool { return s.Columns != (s.FromFarSide != s.Backwards) }

// Keeping returns the symmetries, but for the identity, that leave each list of p
// the same set.
func Keeping(p board.Problem) []Symmetry {
	var symmetries []Symmetry
	for i := 1; i < 8; i++ {
		symmetries = append(symmetries, Symmetry{i&1 != 0, i&2 != 0, i&4 != 0})
	}
	for _, cells := range [][]board.Cell{p.Queens, p.Blocked} {
		cells = slices.SortedFunc(slices.Values(cells), rowByRow)
		symmetries = slices.DeleteFunc(symmetries, func(s Symmetry) bool {
			return slices.ContainsFunc(cells, func(c board.Cell) bool {
				_, found := slices.BinarySearchFunc(cells, s.source(p.N, c), rowByRow)
				return !found
			})
		})
	}
	excluded := map[board.Diagonal]bool{}
	for _, d := range p.Excluded {
		excluded[d] = true
	}
	return slices.DeleteFunc(symmetries, func(s Symmetry) bool {
		return slices.ContainsFunc(p.Excluded, func(d board.Diagonal) bool { return !excluded[s.sourceDiagonal(p, d)] })
	})
}

// sourceDiagonal follows the cell where d, if it went on, would cross the top row.
func (s Symmetry) sourceDiagonal(p board.Problem, d board.Diagonal) board.Diagonal {
	top := board.Cell{Col: p.N - 1 - d.Index}
	if d.Rising {
		top.Col = d.Index
	}
	rising, falling := p.Diagonals(s.source(p.N, top))
	if d.Rising == (s.FromFarSide == s.Backwards) {
		return rising
	}
	return falling
}

func rowByRow(a, b board.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// SortsFirst reports whether none of the symmetries turns the solution into one
// that sorts before it.
func SortsFirst(solution board.Solution, symmetries []Symmetry) bool {
	image := make(board.Solution, len(solution))
	return !slices.ContainsFunc(symmetries, func(s Symmetry) bool {
		for row, col := range solution { // the symmetries are a group, so their inverses serve as well
			c := s.source(len(solution), board.Cell{Row: row, Col: col})
			image[c.Row] = c.Col
		}
		return slices.Compare(image, solution) < 0
	})
}
