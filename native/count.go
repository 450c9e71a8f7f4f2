package native

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/internal/count"
)

// countBest is Count for the method Best.
func countBest(ctx context.Context, c *call) (total *big.Int, err error) {
	total, c.stats.Method, err = count.Total(ctx, c.problem,
		count.Options{Threads: c.Threads, Unique: c.Unique, Progress: c.Progress, Nodes: &c.stats.Nodes})
	return total, err
}
