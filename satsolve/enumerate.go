package satsolve

import (
	"cmp"
	"context"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// listSolutions yields the solutions of p, with no blocking clauses.
func (c *call) listSolutions(ctx context.Context, p board.Problem, yield func(board.Solution, error) bool) error {
	q, err := c.openQueens(p)
	if err != nil {
		return err
	}
	var wrong error
	err = c.listDirectly(ctx, &q.board.Formula, nil, func(m Model) bool {
		var solution board.Solution
		solution, wrong = q.verified(m)
		return wrong == nil && yield(solution, nil)
	})
	return cmp.Or(wrong, err)
}

// solutionsPerFormula is how many solutions one formula rules out before it is split.
const solutionsPerFormula = 32

// enumerate yields the solutions of p other than the known ones, and reports
// whether the caller wants more.
//
// Each solution found is ruled out by a clause, and those clauses slow the
// solver as they pile up. So a problem with many solutions is split by the
// place of one more queen, and each part gets a fresh, smaller formula.
func (c *call) enumerate(
	ctx context.Context, p board.Problem, known []board.Solution, yield func(board.Solution, error) bool,
) (more bool, err error) {
	q, err := c.openQueens(p)
	if err != nil {
		return false, err
	}
	if err := q.update(ctx); err != nil {
		return false, err
	}
	for _, solution := range known {
		if err := q.exclude(ctx, varsOf(q.board, solution)); err != nil {
			return false, err
		}
	}
	for len(known) < solutionsPerFormula {
		solution, ok, err := q.nextSolution(ctx)
		if !ok {
			return err == nil, err
		}
		if err := q.exclude(ctx, varsOf(q.board, solution)); err != nil {
			return false, err
		}
		known = append(known, solution)
		if !yield(slices.Clone(solution), nil) {
			return false, nil
		}
	}
	for _, cell := range splittingRow(q.board) {
		part := p
		part.Queens = append(slices.Clip(p.Queens), cell)
		inPart := slices.DeleteFunc(slices.Clone(known), func(s board.Solution) bool { return s[cell.Row] != cell.Col })
		if more, err := c.enumerate(ctx, part, inPart, yield); !more {
			return false, err
		}
	}
	return true, nil
}

// splittingRow returns the open cells of the first row without a queen.
func splittingRow(b *encode.Board) []board.Cell {
	var row []board.Cell
	for v := encode.Lit(1); ; v++ {
		cell, ok := b.Cell(v)
		if !ok || len(row) > 0 && cell.Row != row[0].Row {
			return row
		}
		row = append(row, cell)
	}
}

// varsOf returns the variables of a solution's queens, but for the givens, which have none.
func varsOf(b *encode.Board, s board.Solution) []encode.Lit {
	var vars []encode.Lit
	for row, col := range s {
		if v, ok := b.Var(board.Cell{Row: row, Col: col}); ok {
			vars = append(vars, v)
		}
	}
	return vars
}
