package generate

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/verify"
)

// maxDraws is how many problems are tried for one that has the solutions wanted.
const maxDraws = 10_000

// Solvable returns the first problem with a solution in a sequence that starts
// with the seed's own.
func (k Kind) Solvable(ctx context.Context, n, size int, seed uint64) (board.Problem, error) {
	return k.drawUntil(ctx, n, size, seed, false)
}

// Unique is like [Kind.Solvable] for a problem with exactly one solution. Few have
// that at the default size. So if size is negative, it starts there, and grows by
// one after a problem with several solutions and shrinks by one after any other.
func (k Kind) Unique(ctx context.Context, n, size int, seed uint64) (board.Problem, error) {
	if n > k.maxUniqueN {
		return board.Problem{}, fmt.Errorf("n = %d is %w for a %s problem with exactly one solution: the limit is %d",
			n, board.ErrTooLarge, k.Name, k.maxUniqueN)
	}
	return k.drawUntil(ctx, n, size, seed, true)
}

func (k Kind) drawUntil(ctx context.Context, n, size int, seed uint64, unique bool) (board.Problem, error) {
	seeds, sizeIsFree := random{seed}, unique && size < 0
	none, several := 0, 0
	for draw := range maxDraws {
		p, err := k.Make(ctx, n, size, seed)
		seed = seeds.next()
		if draw > 0 && errors.Is(err, ErrOutOfReach) {
			if sizeIsFree {
				size--
			}
			continue
		} else if err != nil {
			return board.Problem{}, err
		}
		found, err := solutionsOf(ctx, p, unique)
		step := 1
		switch {
		case err != nil:
			return board.Problem{}, err
		case found == 1:
			return p, nil
		case found == 0:
			none, step = none+1, -1
		default:
			several++
		}
		if sizeIsFree {
			size = max(0, sizeOf(p)+step)
		}
	}
	return board.Problem{}, noneFits(none, several)
}

func sizeOf(p board.Problem) int { return len(p.Queens) + len(p.Blocked) + len(p.Excluded) }

// solutionsOf counts verified solutions up to one, or up to two if second is set.
func solutionsOf(ctx context.Context, p board.Problem, second bool) (found int, err error) {
	v, err := verify.New(p)
	if err != nil {
		return 0, err
	}
	solver := native.Solver{Threads: 1}
	if !second {
		s, solvable, err := solver.First(ctx, p)
		if !solvable {
			return 0, err
		}
		return 1, v.Solution(s)
	}
	for s, err := range solver.All(ctx, p) {
		if err == nil {
			err = v.Solution(s)
		}
		if found++; err != nil || found == 2 {
			return found, err
		}
	}
	return found, nil
}

func noneFits(none, several int) error {
	switch {
	case several == 0:
		return fmt.Errorf("none of %d random problems has a solution: ask for a smaller size, or a larger board", none)
	case none == 0:
		return fmt.Errorf("all of %d random problems have several solutions: ask for a larger size, or another kind",
			several)
	}
	return fmt.Errorf("of %d random problems, %d have no solution and the others have several: "+
		"ask for another size or kind", none+several, none)
}
