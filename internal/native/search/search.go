// Package search is the complete search, for boards of any side.
//
// It splits the board into tasks, each a position with one more queen than the
// last. A task is refuted by a linear bound, searched whole by package bitboard
// if its tree is small, or split again. docs/methods/search.md explains the method.
package search

import (
	"context"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/cores"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/native/symmetry"
)

// Options steer a search. The zero value works.
type Options struct {
	Threads  int                    // 0 means all cores
	Seed     uint64                 // varies the order of the search
	Progress func(fraction float64) // called now and then on the caller's goroutine
	Nodes    *uint64                // if set, the number of queens placed is added to it

	tuning tuning // for tests, to make small boards take every path
}

func (o Options) threads() int { return cores.Allowed(o.Threads) }

// A Visitor is shown each solution, which it must neither keep nor change, and
// returns false to stop the search.
type Visitor = func(board.Solution) bool

// First returns a solution, or nil if there is none.
func First(ctx context.Context, b *residual.Board, o Options) (first board.Solution, err error) {
	if len(b.Rows) == 0 {
		return b.Partial(), nil
	}
	g, err := newGrid(ctx, b, o.Seed)
	if err != nil {
		return nil, err
	}
	c := &pool{Options: o, grid: g, goal: findOne, queue: newBestFirst(g.root())}
	err = c.run(ctx, func(solution []column) bool {
		first = b.Partial()
		g.fill(first, solution)
		return false
	})
	return first, err
}

// All visits the solutions, in an order that does not depend on the threads.
func All(ctx context.Context, b *residual.Board, o Options, visit Visitor) error {
	return Canonical(ctx, b, symmetry.Group{symmetry.Identity}, o, visit)
}

// Canonical is like All for one solution of each class under the board's group.
func Canonical(ctx context.Context, b *residual.Board, group symmetry.Group, o Options, visit Visitor) error {
	s := b.Partial()
	if len(b.Rows) == 0 {
		visit(s)
		return nil
	}
	g, err := newGrid(ctx, b, o.Seed)
	if err != nil {
		return err
	}
	c := &pool{Options: o, grid: g, goal: listAll, queue: newInOrder(g.canonicalRoots(b.N, group), o.threads())}
	return c.run(ctx, func(solutions []column) bool {
		for solution := range slices.Chunk(solutions, len(g.rows)) {
			g.fill(s, solution)
			if group.IsCanonical(s) && !visit(s) {
				return false
			}
		}
		return true
	})
}

// Count returns the number of solutions of the valid problem p.
func Count(ctx context.Context, p board.Problem, o Options) (*big.Int, error) {
	var count uint64
	b, err := residual.New(ctx, p)
	if b != nil {
		count, err = countOpen(ctx, b, symmetry.Of(p), o)
	}
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(count), nil
}

func countOpen(ctx context.Context, b *residual.Board, group symmetry.Group, o Options) (count uint64, err error) {
	// Looking at each solution pays only when there is enough symmetry.
	if len(group) > 2 || len(b.Rows) == 0 {
		err = Canonical(ctx, b, group, o, group.WithImages(func(board.Solution) bool { count++; return true }))
		return count, err
	}
	g, err := newGrid(ctx, b, o.Seed)
	if err != nil {
		return 0, err
	}
	c := &pool{Options: o, grid: g, goal: countAll, queue: newInOrder([]*task{g.root()}, o.threads())}
	err = c.run(ctx, nil)
	return c.count, err
}
