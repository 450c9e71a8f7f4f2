package native

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/internal/search"
)

// countBest is Count for the method Best. The problem is valid.
func countBest(ctx context.Context, c *call) (*big.Int, error) {
	c.stats.Method = searchName
	if c.Unique {
		return countVisits(func(visit visitor) error { return allBest(ctx, c, visit) })
	}
	return search.Count(ctx, c.problem, c.searchOptions())
}
