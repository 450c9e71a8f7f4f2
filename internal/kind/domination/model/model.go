// Package model states domination as a formula.
package model

import (
	"fmt"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/modeling"
)

// MaxN is the side of the largest board.
const MaxN = 100

// Formula has a model for each set of p.Size queens that dominates the board,
// or, without a size, for each dominating set, with their number as its cost. If
// any solution will do, it allows fewer queens too, which is easier to satisfy.
func Formula(p puzzle.Description, keep puzzle.Keep) *encode.Formula {
	f := new(encode.Formula)
	queens := modeling.NewGrid(f, p.N, "a queen on %v")

	var occupied [modeling.Directions][]encode.Lit
	for d := range modeling.Directions {
		for i, line := range queens.Lines(d) {
			meaning := fmt.Sprintf("a queen on %v %d", d, i+1)
			f.Label(meaning)
			occupied[d] = append(occupied[d], f.Or(line...))
			f.Name(occupied[d][i], meaning)
		}
	}
	f.Label("each cell is on a line with a queen")
	for cell := range queens.Vars {
		var lines []encode.Lit
		for d := range modeling.Directions {
			lines = append(lines, occupied[d][queens.LineOf(d, cell)])
		}
		f.Clause(lines...)
	}

	if p.Size == puzzle.AnySize {
		f.Minimize(queens.Sum(1)...)
	} else {
		f.Label("the queens")
		f.AtMost(p.Size, queens.Vars...)
		if keep != puzzle.KeepAny {
			f.AtLeast(p.Size, queens.Vars...)
		}
		// These follow from the above, but a solver cannot count well enough to see it.
		for d := range modeling.Directions {
			f.Label(fmt.Sprintf("%vs with a queen", d))
			f.AtMost(p.Size, occupied[d]...)
		}
	}

	if keep != puzzle.KeepAll {
		f.Label("symmetry breaking")
		self := modeling.Image{Rows: occupied[modeling.Rows], Cols: occupied[modeling.Columns]}
		if keep == puzzle.KeepOne {
			self.Cells = queens.Vars
		}
		for _, image := range self.Images() {
			modeling.LexAtLeast(f, self.Word(), image.Word())
		}
	}
	return f
}
