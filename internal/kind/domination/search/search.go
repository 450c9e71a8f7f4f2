// Package search is the native solver for queen domination: sets of queens that
// occupy or attack every cell.
//
// It chooses lines before queens, in five steps with a file each:
//
//   - shape.go chooses the rows and columns that stay empty, under the bound of flow.go;
//   - cover.go chooses diagonals for the cells in which those lines cross;
//   - layout.go puts those lines on the board;
//   - sums.go works out the diagonals that are still unknown;
//   - place.go puts queens on the lines.
//
// cells.go is the plain search, for so many queens that few lines stay empty.
package search

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// MaxN is the side of the largest board. Its diagonals of one direction fill a word.
const MaxN = 32

// A query asks for the dominating sets of k queens on a board of side n.
type query struct {
	n, k int

	// alternate keeps the search to sets whose empty rows are an even distance
	// apart, and their empty columns too.
	alternate bool

	without bounds // for tests
}

// bounds is a set of the ways to prune that the search can do without.
type bounds uint8

const (
	flowBound bounds = 1 << iota
	symmetryBound
	matchingBound
	colorBound
	sumsBound
)

func (q query) uses(b bounds) bool { return q.without&b == 0 }

func (q query) validate() error {
	switch {
	case q.n < 1:
		return fmt.Errorf("n must be at least 1, not %d", q.n)
	case q.n > MaxN:
		return fmt.Errorf("n = %d is %w: the limit of the search for domination is %d", q.n, board.ErrTooLarge, MaxN)
	case q.k < 0:
		return fmt.Errorf("the number of queens must be at least 0, not %d", q.k)
	}
	return nil
}

// Find returns k queens that dominate the board of side n, if there are any.
func Find(ctx context.Context, n, k int, o pool.Options) (queens []board.Cell, found bool, err error) {
	q := query{n: n, k: k}
	if err := q.validate(); err != nil {
		return nil, false, err
	}
	s, found, err := good(ctx, n, k, o.Nodes)
	if !found && err == nil {
		s, found, err = q.first(ctx, o)
	}
	if !found || k > n*n {
		return nil, false, err
	}
	s.pad(n, k)
	return s.cells(), true, nil
}

// All visits every dominating set of k queens, or if unique one of each class
// under rotation and reflection. The visitor may keep the slice, and returns
// false to stop the search.
func All(ctx context.Context, n, k int, unique bool, o pool.Options, visit func([]board.Cell) bool) error {
	q := query{n: n, k: k}
	if err := q.validate(); err != nil {
		return err
	}
	return q.classes(ctx, o, func(c class) bool {
		if unique {
			c = c[:1]
		}
		for _, image := range c {
			if !visit(image.cells()) {
				return false
			}
		}
		return true
	})
}

// Count returns the number of sets that All visits.
func Count(ctx context.Context, n, k int, unique bool, o pool.Options) (uint64, error) {
	q := query{n: n, k: k}
	if err := q.validate(); err != nil {
		return 0, err
	}
	start := func(meter *pool.Meter) pool.Worker[task, uint64] {
		w := newWorker(q, meter)
		return func(t task, emit func(uint64)) {
			var count uint64
			w.search(t, func(c class) {
				if unique {
					count++
				} else {
					count += uint64(len(c))
				}
			})
			emit(count)
		}
	}
	var total uint64
	if err := pool.Run(ctx, o, q.tasks(), start, func(count uint64) bool { total += count; return true }); err != nil {
		return 0, err
	}
	return total, nil
}

func (q query) classes(ctx context.Context, o pool.Options, visit func(class) bool) error {
	start := func(meter *pool.Meter) pool.Worker[task, class] { return newWorker(q, meter).search }
	return pool.Run(ctx, o, q.tasks(), start, visit)
}

func (q query) first(ctx context.Context, o pool.Options) (s *set, found bool, err error) {
	err = q.classes(ctx, o, func(c class) bool {
		s = &c[0]
		return false
	})
	return s, s != nil, err
}
