package generate

import (
	"context"

	"github.com/nqsat/nqsat/board"
)

// maxBlockedN keeps the list of cells within what a problem file may hold.
const maxBlockedN = 3000

// Blocked returns a board of side n, at most 3,000, with size blocked cells.
// It takes the cells in random order and blocks each whose row and column can
// spare it. If size is negative it leaves seven cells a row open on average,
// as the published instances do.
func Blocked(ctx context.Context, n, size int, seed uint64) (board.Problem, error) {
	if err := checkSide("blocked", n, maxBlockedN); err != nil {
		return board.Problem{}, err
	}
	goal := size
	if size < 0 {
		goal = max(0, n*(n-7))
	}
	r, cells, open := random{seed}, newBag(n*n), newOpenCounts(n)
	blocked := make([]board.Cell, 0, min(goal, n*n))
	for step := 0; len(blocked) < goal && len(cells) > 0; step++ {
		if step%checkEvery == 0 && ctx.Err() != nil {
			return board.Problem{}, ctx.Err()
		}
		i := cells.draw(&r)
		if c := (board.Cell{Row: i / n, Col: i % n}); open.canSpare(c) {
			open.remove(c)
			blocked = append(blocked, c)
		}
	}
	if len(blocked) < size {
		return board.Problem{}, noRoom("blocked cells", size, len(blocked))
	}
	return board.Problem{N: n, Blocked: blocked}, nil
}
