// Package model states peaceable armies as a formula.
package model

import (
	"fmt"
	"math"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/modeling"
)

// MaxN is the side of the largest board.
const MaxN = 50

// Formula gives each line to one army, and puts a queen on every cell whose four
// lines are her army's. Each army has at least p.Size queens. Without a size, the
// white army is the smaller, and the cost is minus its size.
func Formula(p puzzle.Description, keep puzzle.Keep) *encode.Formula {
	f := new(encode.Formula)
	white := modeling.NewGrid(f, p.N, "a white queen on %v")
	black := modeling.NewGrid(f, p.N, "a black queen on %v")

	var isWhite [modeling.Directions][]encode.Lit
	for d := range modeling.Directions {
		for i := range white.Lines(d) {
			isWhite[d] = append(isWhite[d], f.NewVar())
			f.Name(isWhite[d][i], fmt.Sprintf("%v %d is white, not black", d, i+1))
		}
	}
	f.Label("a cell has a queen exactly when its four lines have her colour")
	for cell := range white.Vars {
		w, b := white.Vars[cell], black.Vars[cell]
		unlessWhite, unlessBlack := []encode.Lit{w}, []encode.Lit{b}
		for d := range modeling.Directions {
			line := isWhite[d][white.LineOf(d, cell)]
			f.Clause(-w, line)
			f.Clause(-b, -line)
			unlessWhite, unlessBlack = append(unlessWhite, -line), append(unlessBlack, line)
		}
		f.Clause(unlessWhite...)
		f.Clause(unlessBlack...)
	}

	if p.Size == puzzle.AnySize {
		f.Label("white queens less black ones")
		f.Linear(append(white.Sum(1), black.Sum(-1)...), math.MinInt64, 0)
		f.Minimize(white.Sum(-1)...)
	} else {
		f.Label("the white queens")
		f.AtLeast(p.Size, white.Vars...)
		f.Label("the black queens")
		f.AtLeast(p.Size, black.Vars...)
	}

	if keep == puzzle.KeepAny {
		f.Label("symmetry breaking")
		self := modeling.Image{Rows: isWhite[modeling.Rows], Cols: isWhite[modeling.Columns]}
		for _, image := range self.Images() {
			word := image.Word()
			modeling.LexAtLeast(f, self.Word(), word)
			if p.Size != puzzle.AnySize { // the armies can change colours too
				for i := range word {
					word[i] = -word[i]
				}
				modeling.LexAtLeast(f, self.Word(), word)
			}
		}
	}
	return f
}
