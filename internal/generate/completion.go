package generate

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
)

// retryRows bounds the fresh starts after a dead end: a board of side n gets
// retryRows/n of them.
const retryRows = 200_000

// Completion returns a board of side n with size queens, or n/2 if size is
// negative. Each queen goes on a cell drawn evenly from those not yet attacked.
// That runs into a dead end a few queens short of n, so a size very near n may
// be out of reach on a large board.
func Completion(ctx context.Context, n, size int, seed uint64) (board.Problem, error) {
	if err := (board.Problem{N: n}).Validate(); err != nil {
		return board.Problem{}, err
	}
	if size < 0 {
		size = n / 2
	}
	if size > n {
		return board.Problem{}, fmt.Errorf("%d queens are %w: a %d×%[3]d board holds at most %[3]d", size,
			ErrOutOfReach, n)
	}
	r, most := random{seed}, 0
	for range 1 + retryRows/n {
		queens, err := scatter(ctx, n, size, &r)
		if err != nil {
			return board.Problem{}, err
		}
		if len(queens) == size {
			return board.Problem{N: n, Queens: queens}, nil
		}
		most = max(most, len(queens))
	}
	return board.Problem{}, fmt.Errorf("%d random queens are %w: with this seed every cell is attacked after at most "+
		"%d; ask for fewer", size, ErrOutOfReach, most)
}

// scatter places size queens, or fewer if it meets a dead end.
func scatter(ctx context.Context, n, size int, r *random) ([]board.Cell, error) {
	b := openBoard{n: n, rows: newBag(n), cols: newBag(n), rising: make([]bool, 2*n), falling: make([]bool, 2*n)}
	queens := make([]board.Cell, 0, size)
	misses := 0
	for step := 0; len(queens) < size; step++ {
		if step%checkEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		free := len(b.rows)
		if i, j := r.below(free), r.below(free); b.isOpen(i, j) {
			queens = append(queens, b.place(i, j))
			misses = 0
		} else if misses++; misses/free == free {
			// By now a look at every cell costs no more than the misses did.
			if b.isFull() {
				break
			}
			misses = 0
		}
	}
	return queens, nil
}

// An openBoard knows which lines hold no queen yet. Its methods name a cell by
// the positions of its row and column in the bags.
type openBoard struct {
	n               int
	rows, cols      bag
	rising, falling []bool // whether each diagonal is taken
}

func (b *openBoard) isOpen(i, j int) bool {
	row, col := int(b.rows[i]), int(b.cols[j])
	return !b.rising[row+col] && !b.falling[row-col+b.n]
}

func (b *openBoard) isFull() bool {
	for i := range b.rows {
		for j := range b.cols {
			if b.isOpen(i, j) {
				return false
			}
		}
	}
	return true
}

func (b *openBoard) place(i, j int) board.Cell {
	c := board.Cell{Row: b.rows.take(i), Col: b.cols.take(j)}
	b.rising[c.Row+c.Col], b.falling[c.Row-c.Col+b.n] = true, true
	return c
}
