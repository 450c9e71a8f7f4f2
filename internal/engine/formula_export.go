package engine

import (
	"fmt"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/sat/varmap"
	"github.com/nqsat/nqsat/verify"
)

// An Export is what the comments of one of nqsat's own files say of its board.
type Export struct {
	Problem        Problem
	Cells          int  // so many of the first variables stand for queens
	BreaksSymmetry bool // so the models are not all the solutions

	// Decode turns a model into a verified answer. With an error, the answer is empty.
	Decode func(trueVars []int) (Answer, error)
}

// NewExport returns what a variable map describes.
func NewExport(m *varmap.Map) (*Export, error) {
	if m.Puzzle != nil {
		return puzzleExport(m)
	}
	verifier, err := verify.New(m.Problem)
	return &Export{Queens{m.Problem}, m.Vars(), m.Reduced, func(trueVars []int) (Answer, error) {
		solution, err := verifier.Queens(varmap.Queens(m, trueVars))
		return Answer{Solution: solution}, err
	}}, err
}

func puzzleExport(m *varmap.Map) (*Export, error) {
	p := puzzle.Description{N: m.Problem.N, Queens: m.Problem.Queens, Blocked: m.Problem.Blocked, Regions: m.Puzzle.Regions, Size: puzzle.AnySize}
	if m.Puzzle.Size != nil {
		p.Size = *m.Puzzle.Size
	}
	z, err := NewPuzzle(m.Puzzle.Name, p)
	if err != nil {
		return nil, err
	}
	return &Export{z, z.CellVars(p.N), m.Reduced, func(trueVars []int) (Answer, error) {
		a := Answer{Board: new(catalog.Decode(z.Puzzle, p, trueVars))}
		if err := z.Verify(a); err != nil {
			return Answer{}, err
		}
		return a, nil
	}}, nil
}

// exportOf returns nil for a file that describes no board.
func exportOf(file *encode.File) (*Export, error) {
	var comments varmap.Parser
	for _, text := range file.Comments {
		if err := comments.Add(text); err != nil {
			return nil, err
		}
	}
	m, err := comments.Map()
	if m == nil {
		return nil, err
	}
	export, err := NewExport(m)
	if err == nil && export.Cells > file.Vars {
		err = fmt.Errorf("the file has %d variables, but its nqsat comments describe %d", file.Vars, export.Cells)
	}
	return export, err
}
