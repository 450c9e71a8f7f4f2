package count

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/colorsplit"
)

// splitIfFaster returns the colour split of the valid problem p, or nil if a
// search should do better.
func splitIfFaster(p board.Problem) *colorsplit.Plan {
	if p.N > colorsplit.MaxN {
		return nil
	}
	plan, err := colorsplit.New(p)
	if err != nil {
		return nil
	}
	return plan
}
