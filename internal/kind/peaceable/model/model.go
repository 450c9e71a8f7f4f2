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

// Formula gives each line to one army. Its models on the cells are the boards with
// p.Size queens in each army. Without a size, they are all boards with equal armies,
// and the cost is minus that size.
//
// If any solution will do, it is a smaller formula, which puts a queen on every cell
// whose four lines are her army's. The armies then have at least that size.
func Formula(p puzzle.Description, keep puzzle.Keep) *encode.Formula {
	a := &armies{Formula: new(encode.Formula)}
	a.white = modeling.NewGrid(a.Formula, p.N, "a white queen on %v")
	a.black = modeling.NewGrid(a.Formula, p.N, "a black queen on %v")
	if keep == puzzle.KeepAny {
		a.fillLines()
	} else {
		a.followQueens()
	}
	a.count(p.Size, keep != puzzle.KeepAny)
	if keep != puzzle.KeepAll {
		a.breakSymmetry(keep, p.Size != puzzle.AnySize)
	}
	return a.Formula
}

type armies struct {
	*encode.Formula
	white, black modeling.Grid
	isWhite      [modeling.Directions][]encode.Lit // for each line
}

// followQueens makes a line white exactly when a white queen stands on it.
func (a *armies) followQueens() {
	for d := range modeling.Directions {
		blackLines := a.black.Lines(d)
		for i, line := range a.white.Lines(d) {
			a.Label(fmt.Sprintf("%v %d has queens of one colour", d, i+1))
			isWhite := a.Or(line...)
			a.isWhite[d] = append(a.isWhite[d], isWhite)
			a.Name(isWhite, fmt.Sprintf("a white queen on %v %d", d, i+1))
			for _, black := range blackLines[i] {
				a.Clause(-black, -isWhite)
			}
		}
	}
}

// fillLines lets the colours of the lines decide the queens.
func (a *armies) fillLines() {
	for d := range modeling.Directions {
		for i := range a.white.Lines(d) {
			a.isWhite[d] = append(a.isWhite[d], a.NewVar())
			a.Name(a.isWhite[d][i], fmt.Sprintf("%v %d is white, not black", d, i+1))
		}
	}
	a.Label("a cell has a queen exactly when its four lines have her colour")
	for cell := range a.white.Vars {
		w, b := a.white.Vars[cell], a.black.Vars[cell]
		unlessWhite, unlessBlack := []encode.Lit{w}, []encode.Lit{b}
		for d := range modeling.Directions {
			line := a.isWhite[d][a.white.LineOf(d, cell)]
			a.Clause(-w, line)
			a.Clause(-b, -line)
			unlessWhite, unlessBlack = append(unlessWhite, -line), append(unlessBlack, line)
		}
		a.Clause(unlessWhite...)
		a.Clause(unlessBlack...)
	}
}

func (a *armies) count(size int, exactly bool) {
	if size == puzzle.AnySize {
		least := int64(math.MinInt64)
		if exactly {
			least = 0
		}
		a.Label("white queens less black ones")
		a.Linear(append(a.white.Sum(1), a.black.Sum(-1)...), least, 0)
		a.Minimize(a.white.Sum(-1)...)
		return
	}
	for i, army := range []modeling.Grid{a.white, a.black} {
		a.Label([...]string{"the white queens", "the black queens"}[i])
		a.AtLeast(size, army.Vars...)
		if exactly {
			a.AtMost(size, army.Vars...)
		}
	}
}

func (a *armies) breakSymmetry(keep puzzle.Keep, sized bool) {
	a.Label("symmetry breaking")
	self := modeling.Image{Rows: a.isWhite[modeling.Rows], Cols: a.isWhite[modeling.Columns]}
	if keep == puzzle.KeepOne {
		white, black := self, self
		white.Cells, black.Cells = a.white.Vars, a.black.Vars
		blackImages := black.Images()
		for i, image := range white.Images() {
			modeling.LexAtLeast(a.Formula, append(white.Word(), black.Cells...),
				append(image.Word(), blackImages[i].Cells...))
		}
		return
	}
	for _, image := range self.Images() {
		word := image.Word()
		modeling.LexAtLeast(a.Formula, self.Word(), word)
		if sized { // the armies can change colours too
			for i := range word {
				word[i] = -word[i]
			}
			modeling.LexAtLeast(a.Formula, self.Word(), word)
		}
	}
}
