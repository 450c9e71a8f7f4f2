package search

import (
	"context"
	"iter"

	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// A worker is one goroutine's search, with the memory that it reuses.
type worker struct {
	query
	meter *pool.Meter
	stack []position // still to be searched
	found *position

	// The stack has a batch of its own, so that the colourings' split survives it.
	forColorings, forStack *batch
}

// step counts some nodes, and reports whether the search goes on.
func (w *worker) step(nodes int) bool { return w.found == nil && w.meter.Step(nodes) }

// firstOf returns the first peaceable position that the tasks lead to, or else
// the empty one. A task ends once the stack that search has left is empty.
func firstOf[T any](
	ctx context.Context, q query, o pool.Options, tasks iter.Seq2[T, float64], search func(*worker, T),
) (first position, err error) {
	start := func(meter *pool.Meter) pool.Worker[T, *position] {
		w := &worker{query: q, meter: meter, forColorings: newBatch(q), forStack: newBatch(q)}
		return func(t T, emit func(*position)) {
			w.stack, w.found = w.stack[:0], nil
			search(w, t)
			if w.searchStack(1); w.found != nil {
				emit(w.found)
			}
		}
	}
	err = pool.Run(ctx, o, tasks, start, func(p *position) bool {
		first = *p
		return false
	})
	return first, err
}
