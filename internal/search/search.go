// Package search is the complete search for boards of any size: forward
// checking, branching on the row or column with the fewest open cells.
package search

import (
	"context"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/residual"
)

// Options steer a search. The zero value works.
type Options struct {
	Threads  int                    // 0 means all cores
	Seed     uint64                 // varies the order of the search
	Progress func(fraction float64) // called now and then on the caller's goroutine
	Nodes    *uint64                // if set, the number of queens placed is added to it
}

// Count returns the number of solutions of the valid problem p.
func Count(ctx context.Context, p board.Problem, o Options) (*big.Int, error) {
	b, err := residual.New(ctx, p)
	var count uint64
	if b != nil {
		err = All(ctx, b, o, func(board.Solution) bool { count++; return true })
	}
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(count), nil
}

// First returns a solution, or nil if there is none.
func First(ctx context.Context, b *residual.Board, o Options) (first board.Solution, err error) {
	err = All(ctx, b, o, func(s board.Solution) bool { first = slices.Clone(s); return false })
	return first, err
}

// All shows each solution to visit, which must not keep it, until that returns false.
func All(ctx context.Context, b *residual.Board, o Options, visit func(board.Solution) bool) (err error) {
	var cells []board.Cell
	for _, row := range b.Rows {
		for _, col := range b.Cols {
			if b.Allows(int(row), int(col)) {
				cells = append(cells, board.Cell{Row: int(row), Col: int(col)})
			}
		}
	}
	s := b.Partial()
	var extend func(cells []board.Cell, left int) bool
	extend = func(cells []board.Cell, left int) bool {
		if err = ctx.Err(); err != nil {
			return false
		}
		if left == 0 {
			return visit(s)
		}
		for _, q := range tightestLine(cells, b.N, left) {
			if o.Nodes != nil {
				*o.Nodes++
			}
			s[q.Row] = q.Col
			if !extend(slices.DeleteFunc(slices.Clone(cells), func(c board.Cell) bool {
				return c.Row == q.Row || c.Col == q.Col || c.Row+c.Col == q.Row+q.Col || c.Row-c.Col == q.Row-q.Col
			}), left-1) {
				return false
			}
		}
		return true
	}
	extend(cells, len(b.Rows))
	return err
}

func tightestLine(cells []board.Cell, n, left int) []board.Cell {
	counts := make([]int, 2*n)
	for _, c := range cells {
		counts[c.Row]++
		counts[n+c.Col]++
	}
	best, lines := -1, 0
	for line, count := range counts {
		if count > 0 {
			if lines++; best < 0 || count < counts[best] {
				best = line
			}
		}
	}
	if lines < 2*left {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(cells), func(c board.Cell) bool { return c.Row != best && n+c.Col != best })
}
