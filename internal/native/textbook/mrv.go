package textbook

import (
	"context"
	"math/bits"

	"github.com/nqsat/nqsat/board"
)

// MRV is [Forward] with the rule of minimum remaining values: it fills next the row
// with the fewest cells left. If that row is going to fail, it fails near the root.
func MRV(ctx context.Context, p board.Problem, visit Visitor) (nodes uint64, err error) {
	return csp{choose: (*csp).fewestCells}.solve(ctx, p, visit)
}

// fewestCells takes the topmost of equals.
func (c *csp) fewestCells(d domains) (best int) {
	fewest := MaxN + 1
	for row := range members(c.free) {
		if cells := bits.OnesCount64(d[row]); cells < fewest {
			best, fewest = row, cells
		}
	}
	return best
}
