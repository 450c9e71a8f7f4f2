package textbook

import (
	"context"
	"math/bits"

	"github.com/nqsat/nqsat/board"
)

// Forward is backtracking with forward checking (Haralick and Elliott, 1980). Each
// queen at once rules out the cells that it attacks. So a row with no cell left shows
// up now, and not when the search gets there.
func Forward(ctx context.Context, p board.Problem, visit Visitor) (nodes uint64, err error) {
	return csp{choose: (*csp).topmost}.solve(ctx, p, visit)
}

func (c *csp) topmost(domains) int { return bits.TrailingZeros64(c.free) }

// checkForward takes what a new queen attacks out of the free rows' domains, and
// reports whether each still has a cell.
func (c *csp) checkForward(d domains, queen board.Cell) bool {
	isPossible := true
	for row := range members(c.free) {
		if d[row] &^= attacked(queen.Col, row-queen.Row); d[row] == 0 {
			isPossible = false
		}
	}
	return isPossible
}
