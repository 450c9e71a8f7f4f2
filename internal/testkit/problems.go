// Package testkit is what the tests of several packages share: random
// problems, a solver too plain to be wrong, and access to outside resources.
package testkit

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
)

// Nauck returns Nauck's puzzle of 1850, queens on b4 and d5, and its two
// published solutions in ascending order.
func Nauck() (board.Problem, []board.Solution) {
	return board.Problem{N: 8, Queens: []board.Cell{{Row: 4, Col: 1}, {Row: 3, Col: 3}}},
		[]board.Solution{{4, 0, 7, 3, 1, 6, 2, 5}, {4, 6, 0, 3, 1, 7, 5, 2}}
}

// Problems generates valid problems of side 1 to maxN with a few givens, blocks
// and excluded diagonals. Repeats and contradictions are among them.
func Problems(maxN int) *rapid.Generator[board.Problem] {
	return rapid.Custom(func(t *rapid.T) board.Problem {
		// rapid favours small numbers, and small boards are rarely solvable.
		n := maxN - rapid.IntRange(0, maxN-1).Draw(t, "below maxN")
		cell := rapid.Custom(func(t *rapid.T) board.Cell {
			return board.Cell{Row: rapid.IntRange(0, n-1).Draw(t, "row"), Col: rapid.IntRange(0, n-1).Draw(t, "col")}
		})
		diagonal := rapid.Custom(func(t *rapid.T) board.Diagonal {
			return board.Diagonal{Rising: rapid.Bool().Draw(t, "rising"),
				Index: rapid.IntRange(0, 2*n-2).Draw(t, "index")}
		})
		return board.Problem{
			N:        n,
			Queens:   rapid.SliceOfN(cell, 0, 2).Draw(t, "queens"),
			Blocked:  rapid.SliceOfN(cell, 0, 2*n).Draw(t, "blocked"),
			Excluded: rapid.SliceOfN(diagonal, 0, 2).Draw(t, "excluded"),
		}
	})
}

// Solutions returns every solution of p in ascending order. It follows the
// rules word for word and shares nothing with the engines. Keep n below 12.
func Solutions(p board.Problem) []board.Solution {
	var all []board.Solution
	var extend func(above board.Solution)
	extend = func(above board.Solution) {
		if len(above) == p.N {
			all = append(all, slices.Clone(above))
			return
		}
		for col := range p.N {
			if fits(p, above, board.Cell{Row: len(above), Col: col}) {
				extend(append(above, col))
			}
		}
	}
	extend(nil)
	return all
}

func fits(p board.Problem, above board.Solution, c board.Cell) bool {
	for row, col := range above {
		if col == c.Col || c.Row-row == c.Col-col || c.Row-row == col-c.Col {
			return false
		}
	}
	for _, q := range p.Queens {
		if q.Row == c.Row && q.Col != c.Col {
			return false
		}
	}
	rising, falling := p.Diagonals(c)
	return !slices.Contains(p.Blocked, c) && !slices.Contains(p.Excluded, rising) &&
		!slices.Contains(p.Excluded, falling)
}

// SameSolutions reports whether a and b list the same solutions equally often,
// in any order.
func SameSolutions(a, b []board.Solution) bool {
	sorted := func(list []board.Solution) []board.Solution {
		return slices.SortedFunc(slices.Values(list), slices.Compare)
	}
	return slices.EqualFunc(sorted(a), sorted(b), slices.Equal)
}
