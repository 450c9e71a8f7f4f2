package queens

import (
	"context"
	"errors"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/cubes"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// Model implements [kind.Problem].
func (p Problem) Model(ctx context.Context, o kind.ModelOptions) (*kind.Model, error) {
	state := encode.Queens
	if o.Presolve && (o.Exported || !p.isWideAndRoomy()) {
		state = encode.Presolve
	}
	b, err := state(p.Problem)
	if errors.Is(err, board.ErrTooLarge) && o.Exported && !o.Presolve && p.openRows() <= varmap.MaxRows {
		err = kind.Refuse("%v; use %v", err, kind.OptPresolve)
	}
	if err != nil {
		return nil, err
	}
	if o.Unique {
		b.BreakSymmetry(p.Problem)
	}
	m := &kind.Model{Formula: &b.Formula, Decoder: p.decoder(b, b.Decode)}
	if o.Cubes > 0 {
		m.Cubes, err = p.cubes(ctx, b, o.Cubes)
	}
	return m, err
}

// isWideAndRoomy reports whether a list of the open cells would take more memory than presolving saves.
func (p Problem) isWideAndRoomy() bool {
	n := int64(p.N)
	closed := n*int64(4*len(p.Queens)+len(p.Excluded)) + int64(len(p.Blocked))
	return 1000 < n && n <= varmap.MaxRows && 2*closed < n*n
}

func (p Problem) decoder(cells kind.Numbering, queens func([]encode.Lit) []board.Cell) kind.Decoder {
	b := p.Traits().Board
	read := func(trueVars []encode.Lit) kind.Answer { return b.BoardOf(queens(trueVars), nil) }
	return kind.Decoder{Cells: cells, Read: read}
}

func (p Problem) cubes(ctx context.Context, b *encode.Board, least int) ([][]encode.Lit, error) {
	list, err := cubes.AtLeast(ctx, p.Problem, least)
	literals := make([][]encode.Lit, len(list))
	for i, cube := range list {
		// A cube's cells are open, so they have variables in a presolved formula too.
		for _, cell := range cube.Queens {
			v, _ := b.Var(cell)
			literals[i] = append(literals[i], v)
		}
		for _, cell := range cube.Empty {
			v, _ := b.Var(cell)
			literals[i] = append(literals[i], -v)
		}
	}
	return literals, err
}

// Exported returns what the variable map of an exported file describes.
func Exported(m *varmap.Map) (*kind.Export, error) {
	p := Problem{m.Problem}
	decoder := p.decoder(mapNumbering{m}, func(trueVars []encode.Lit) []board.Cell {
		return varmap.Queens(m, trueVars)
	})
	return &kind.Export{Problem: p, Vars: m.Vars(), Reduced: m.Reduced, Decoder: decoder}, p.Validate()
}

type mapNumbering struct{ cells *varmap.Map }

func (m mapNumbering) Var(c board.Cell) (encode.Lit, bool) {
	v := m.cells.Var(c)
	return encode.Lit(v), v != 0
}

func (m mapNumbering) Cell(v encode.Lit) (board.Cell, bool) {
	if int(v) > m.cells.Vars() {
		return board.Cell{}, false
	}
	return m.cells.Cell(int(v)), true
}
