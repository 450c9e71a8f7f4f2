package generate

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
)

// maxBlockedN keeps the list of cells within what a problem file may hold.
const maxBlockedN = 3000

// retryCells bounds the fresh starts after a dead end: a board of side n gets
// retryCells/n² of them.
const retryCells = 20_000_000

// Blocked returns a board of side n, at most 3,000, with size blocked cells.
// It takes the cells in random order and blocks each whose row and column can
// spare it, and starts afresh if that falls short. If size is negative it leaves
// seven cells a row open on average, as the published instances do.
func Blocked(ctx context.Context, n, size int, seed uint64) (board.Problem, error) {
	if err := checkSide("blocked", n, maxBlockedN); err != nil {
		return board.Problem{}, err
	}
	if room := max(0, n*(n-minOpen)); size > room {
		return board.Problem{}, fmt.Errorf("%d blocked cells are %w: "+
			"on a %d×%[3]d board only %d leave %d cells open in each row and column",
			size, ErrOutOfReach, n, room, minOpen)
	}
	goal := size
	if size < 0 {
		goal = max(0, n*(n-7))
	}
	r, most := random{seed}, 0
	for range 1 + retryCells/(n*n) {
		blocked, err := block(ctx, n, goal, &r)
		if err != nil {
			return board.Problem{}, err
		}
		if len(blocked) >= size {
			return board.Problem{N: n, Blocked: blocked}, nil
		}
		most = max(most, len(blocked))
	}
	return board.Problem{}, noRoom("blocked cells", size, most)
}

// block blocks size cells, or fewer if it meets a dead end.
func block(ctx context.Context, n, size int, r *random) ([]board.Cell, error) {
	cells, open := newBag(n*n), newOpenCounts(n)
	blocked := make([]board.Cell, 0, size)
	for step := 0; len(blocked) < size && len(cells) > 0; step++ {
		if step%checkEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		i := cells.draw(r)
		if c := (board.Cell{Row: i / n, Col: i % n}); open.canSpare(c) {
			open.remove(c)
			blocked = append(blocked, c)
		}
	}
	return blocked, nil
}
