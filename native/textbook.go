package native

import (
	"context"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/textbook"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/step"
)

// An enumerator meets every goal by visiting the solutions one by one.
type enumerator func(context.Context, board.Problem, textbook.Visitor) (nodes uint64, err error)

func (e enumerator) method(maxN int) method {
	return method{maxN: maxN, first: e.first, all: e.all, count: e.count}
}

func (e enumerator) first(ctx context.Context, c *call) (first board.Solution, err error) {
	c.stats.Nodes, err = e(ctx, c.problem, func(s board.Solution) bool {
		first = slices.Clone(s)
		return false
	})
	return first, err
}

func (e enumerator) all(ctx context.Context, c *call, visit visitor) (err error) {
	c.stats.Nodes, err = e(ctx, c.problem, c.filtered(visit))
	return err
}

func (e enumerator) count(ctx context.Context, c *call) (*big.Int, error) {
	return countVisits(func(visit visitor) error { return e.all(ctx, c, visit) })
}

// countVisits counts one by one, which never gets past 64 bits.
func countVisits(all func(visitor) error) (*big.Int, error) {
	var count uint64
	if err := all(func(board.Solution) bool { count++; return true }); err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(count), nil
}

// backtrack is the textbook's, with its steps shown to Trace.
func (s Solver) backtrack(ctx context.Context, p board.Problem, visit textbook.Visitor) (nodes uint64, err error) {
	if s.Trace != nil {
		ctx = step.WithTracer(ctx, func(next step.Step) bool { return s.Trace(next.Cell, next.Kind == step.Place) })
	}
	return textbook.Backtrack(ctx, p, visit)
}

func firstConstruct(_ context.Context, c *call) (board.Solution, error) {
	if !c.problem.IsPlain() {
		return nil, refusal.Unsupported("the construct method takes only an empty board")
	}
	c.stats.Method = string(Construct)
	return textbook.Construct(c.problem.N), nil
}
