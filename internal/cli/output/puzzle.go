package output

import (
	"fmt"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/render"
)

type puzzleView struct{ engine.Puzzle }

// check passes every format: no engine takes a board that is too wide for one.
func (puzzleView) check(Format) error { return nil }

func (v puzzleView) describe(line *summaryLine) {
	line.N, line.Puzzle = &v.Problem.N, v.Name
	if v.Problem.Size != puzzle.AnySize {
		line.Size = &v.Problem.Size
	}
}

func (v puzzleView) picture(a engine.Answer) render.Picture {
	p := render.Picture{Problem: board.Problem{N: v.Problem.N, Queens: v.Problem.Queens, Blocked: v.Problem.Blocked}, Regions: v.Problem.Regions}
	switch {
	case a.Board == nil:
	case v.Form == puzzle.TwoArmies:
		p.White, p.Black = append([]board.Cell{}, a.Board.Queens...), a.Board.Black // empty armies are armies too
	case v.Form == puzzle.AnyCells:
		p.Queens = a.Board.Queens
	default:
		p.Solution = make(board.Solution, v.Problem.N)
		for _, q := range a.Board.Queens {
			p.Solution[q.Row] = q.Col
		}
	}
	return p
}

func (v puzzleView) appendText(dst []byte, a engine.Answer, color bool) []byte {
	return v.picture(a).AppendText(dst, color)
}

func (v puzzleView) appendList(dst []byte, a engine.Answer) []byte {
	return v.picture(a).AppendList(dst)
}

func (v puzzleView) appendJSON(dst []byte, a engine.Answer) []byte {
	switch v.Form {
	case puzzle.TwoArmies:
		return appendCells(append(appendCells(dst, "white", a.Board.Queens), ','), "black", a.Board.Black)
	case puzzle.AnyCells:
		return appendCells(dst, "queens", a.Board.Queens)
	}
	return queensView{}.appendJSON(dst, engine.Answer{Solution: v.picture(a).Solution})
}

func appendCells(dst []byte, field string, cells []board.Cell) []byte {
	dst = append(strconv.AppendQuote(dst, field), ":["...)
	for i, c := range cells {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = fmt.Appendf(dst, "[%d,%d]", c.Row+1, c.Col+1)
	}
	return append(dst, ']')
}

// literals gives the cells' variables, as the puzzle's formula numbers them.
func (v puzzleView) literals(a engine.Answer, yield func(int)) {
	isTrue := make([]bool, v.CellVars(v.Problem.N))
	for _, i := range a.Board.Numbers(v.Problem.N) {
		isTrue[i] = true
	}
	for i, holds := range isTrue {
		if holds {
			yield(i + 1)
		} else {
			yield(-i - 1)
		}
	}
}
