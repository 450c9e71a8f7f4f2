package native

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/residual"
	"github.com/nqsat/nqsat/internal/search"
)

// searchName is the complete search's name in Stats.
const searchName = "search"

// manyRows is the number of open rows past which local search is tried first.
const manyRows = 64

func firstBest(ctx context.Context, c *call) (board.Solution, error) {
	if c.problem.IsPlain() && c.Seed == 0 {
		return firstConstruct(ctx, c)
	}
	c.stats.Method = searchName
	b, err := residual.New(ctx, c.problem)
	if b == nil {
		return nil, err
	}
	if len(b.Rows) == 0 {
		return b.Release(), nil
	}
	if len(b.Rows) > manyRows {
		if s, err := c.walk(ctx, b, 100_000+200*uint64(len(b.Rows))); s != nil || err != nil {
			return s, err
		}
	}
	c.stats.Method = searchName
	return search.First(ctx, b, c.searchOptions())
}

func allBest(ctx context.Context, c *call, visit visitor) error {
	c.stats.Method = searchName
	b, err := residual.New(ctx, c.problem)
	if b == nil {
		return err
	}
	return search.All(ctx, b, c.searchOptions(), c.filtered(visit))
}
