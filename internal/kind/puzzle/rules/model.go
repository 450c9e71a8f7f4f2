package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

func (p problem) Model(_ context.Context, o kind.ModelOptions) (*kind.Model, error) {
	if limit := p.rules.Model.MaxN; p.N > limit {
		return nil, fmt.Errorf("n = %d is %w for the formula of puzzle %s: the limit is %d",
			p.N, board.ErrTooLarge, p.rules.Name, limit)
	}
	keep := puzzle.KeepAll
	switch {
	case !p.isSymmetric():
	case o.Unique:
		keep = puzzle.KeepOne
	case o.Reduced:
		keep = puzzle.KeepAny
	}
	f := p.rules.Model.Formula(p.Description, keep)
	if o.Exported {
		b := p.board()
		described := &varmap.Puzzle{Name: p.rules.Name, Size: b.Size, Regions: p.Regions, Labels: p.Labels}
		(&varmap.Map{Problem: p.givens(), Puzzle: described, Reduced: keep != puzzle.KeepAll}).Write(f.Comment)
		if !o.OneToOne || keep == puzzle.KeepAny { // or else the cells fix all other variables
			f.Project(kind.FirstVars(b.CellVars())...)
		}
	}
	return &kind.Model{Formula: f, Decoder: p.decoder(keep != puzzle.KeepAll)}, nil
}

// Exported returns what the variable map of an exported file describes.
func (z Puzzle) Exported(m *varmap.Map) (*kind.Export, error) {
	d := puzzle.Description{
		N: m.Problem.N, Size: puzzle.AnySize, Queens: m.Problem.Queens, Blocked: m.Problem.Blocked,
		Regions: m.Puzzle.Regions, Labels: m.Puzzle.Labels,
	}
	if m.Puzzle.Size != nil {
		d.Size = *m.Puzzle.Size
	}
	described, err := z.New(d)
	p := problem{z, d}
	return &kind.Export{Problem: described, Vars: p.board().CellVars(), Reduced: m.Reduced,
		Decoder: p.decoder(m.Reduced)}, err
}

func (p problem) decoder(isReduced bool) kind.Decoder {
	d := kind.Decoder{Cells: kind.PlainNumbering(p.N), Read: p.board().ReadPlain}
	switch {
	case !isReduced || p.rules.Objective == nil:
	case p.rules.Objective.Step == Fewer:
		d.Repair = p.addQueens
	default:
		d.Repair = p.dropQueens
	}
	return d
}

// addQueens makes a board that is better than was asked for fit the size, on its first empty cells.
func (p problem) addQueens(a kind.Answer) kind.Answer {
	for i := 0; len(a.Queens) < p.Size; i++ {
		if cell := (board.Cell{Row: i / p.N, Col: i % p.N}); i == len(a.Queens) || a.Queens[i] != cell {
			a.Queens = slices.Insert(slices.Clip(a.Queens), i, cell)
		}
	}
	return a
}

// dropQueens does the same for two armies, by leaving out the last queens.
func (p problem) dropQueens(a kind.Answer) kind.Answer {
	size := p.Size
	if size == puzzle.AnySize {
		size = min(len(a.Queens), len(a.Black))
	}
	a.Queens, a.Black = a.Queens[:min(size, len(a.Queens))], a.Black[:min(size, len(a.Black))]
	return a
}
