// Package search is the native solver of the puzzle with coloured regions. It
// branches on the row, column or region with the fewest open cells, and prunes
// where regions, rows and columns cannot be matched with each other.
package search

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// MaxN is the side of the largest board: a row is one word.
const MaxN = 64

// All shows visit each solution of the valid problem p, until it returns false.
// The order does not depend on the threads.
func All(
	ctx context.Context, p puzzle.Description, _ puzzle.Keep, o pool.Options, visit func(puzzle.Position) bool,
) error {
	return run(ctx, p, o, visit, func(t *tree, task *position, emit func(puzzle.Position)) {
		t.walk(task, func(solved *position) { emit(solved.board()) })
	})
}

// Find returns a solution of the valid problem p, and always the same one.
func Find(ctx context.Context, p puzzle.Description, o pool.Options) (b puzzle.Position, found bool, err error) {
	if p.N <= MaxN {
		if b, found = restarts(ctx, p, o); found {
			return b, true, nil
		}
	}
	err = All(ctx, p, puzzle.KeepAll, o, func(first puzzle.Position) bool {
		b, found = first, true
		return false
	})
	return b, found, err
}

// restarts makes a few short searches in random order. On a wide and roomy board
// most orders meet a solution at once, and a few take hours.
func restarts(ctx context.Context, p puzzle.Description, o pool.Options) (b puzzle.Position, found bool) {
	l, root := start(p)
	var nodes, limit int
	t := newTree(l, func(int) bool {
		nodes++
		return !found && nodes < limit
	})
	t.random = rand.New(rand.NewPCG(0, 0))
	for range p.N {
		limit = nodes + p.N*p.N/2
		if t.walk(&root, func(solved *position) { b, found = solved.board(), true }) || found || ctx.Err() != nil {
			break
		}
	}
	if o.Nodes != nil {
		*o.Nodes += uint64(nodes)
	}
	return b, found
}

// Count returns the number of solutions of the valid problem p.
func Count(ctx context.Context, p puzzle.Description, _ puzzle.Keep, o pool.Options) (total uint64, err error) {
	add := func(count uint64) bool {
		total += count
		return true
	}
	err = run(ctx, p, o, add, func(t *tree, task *position, emit func(uint64)) {
		var count uint64
		t.walk(task, func(*position) { count++ })
		emit(count)
	})
	return total, err
}

func run[R any](
	ctx context.Context, p puzzle.Description, o pool.Options, visit func(R) bool, search func(*tree, *position, func(R)),
) error {
	if p.N > MaxN {
		return fmt.Errorf("n = %d is %w for the search: the limit is %d", p.N, board.ErrTooLarge, MaxN)
	}
	l, root := start(p)
	return pool.Run(ctx, o, newTree(l, nil).tasks(&root), func(meter *pool.Meter) pool.Worker[*position, R] {
		t := newTree(l, meter.Step)
		return func(task *position, emit func(R)) { search(t, task, emit) }
	}, visit)
}

// taskShare is the largest part of the tree that is one task, if every choice
// is taken to lead to as much work as its siblings.
const taskShare = 1.0 / 128

// tasks yields the subtrees that cover the tree below root, in its order. A
// subtree that does not branch stays whole.
func (t *tree) tasks(root *position) iter.Seq2[*position, float64] {
	return func(yield func(*position, float64) bool) { t.split(root, 1, yield) }
}

func (t *tree) split(task *position, share float64, yield func(*position, float64) bool) bool {
	for p := task; p.rows != 0 && share > taskShare; {
		var children []*position
		for _, c := range t.choose(p, nil) {
			child := &position{open: make([]uint64, t.n)}
			t.place(child, p, c)
			children = append(children, child)
		}
		switch len(children) {
		case 0:
			return yield(task, share)
		case 1:
			p = children[0]
		default:
			return !slices.ContainsFunc(children, func(child *position) bool {
				return !t.split(child, share/float64(len(children)), yield)
			})
		}
	}
	return yield(task, share)
}
