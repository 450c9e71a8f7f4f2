// Package hybrid solves boards that are too large for a whole formula. It
// places most queens greedily, and leaves the last few to a SAT solver.
package hybrid

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// firstLeft is how many queens the first round leaves to the solver. About a
// fifth of their cells are still open, which is nearly always enough.
const firstLeft = 80

// conflictsPerQueen bounds a round. Some leftovers are hard, and a roomier one
// is then found far sooner than their answer.
const conflictsPerQueen = 10

// ErrGaveUp means that the greedy queens were in the way every time, until the
// rounds were used up or the rest was too large for the solver.
var ErrGaveUp = fmt.Errorf("engine hybrid %w", kind.ErrGaveUp)

// A Finisher solves a problem in which few queens are left to place. It may
// give up with satsolve.ErrConflictLimit after maxConflicts, unless that is 0.
type Finisher func(ctx context.Context, p board.Problem, maxConflicts uint64) (board.Solution, bool, error)

// Using returns the Finisher that runs s. An external solver takes no conflict
// limit, so its rounds run to their end.
func Using(s satsolve.Solver) Finisher {
	return func(ctx context.Context, p board.Problem, maxConflicts uint64) (board.Solution, bool, error) {
		limited := s
		if len(s.Command) == 0 {
			limited.MaxConflicts = maxConflicts
		}
		return limited.First(ctx, p)
	}
}

// First returns a solution of p. Each time the greedy queens cannot be
// completed, or not soon, it starts again and leaves twice as many. So it says
// "no solution" only after a round that placed none. With rounds above 0, it
// gives up after that many.
func First(
	ctx context.Context, p board.Problem, seed uint64, rounds int, finish Finisher,
) (board.Solution, bool, error) {
	if err := p.Validate(); err != nil {
		return nil, false, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for left := firstLeft; rounds <= 0 || left < firstLeft<<rounds; left *= 2 {
		rest, added, err := placeGreedily(ctx, p, left, random)
		if err != nil {
			return nil, false, err
		}
		var maxConflicts uint64
		if added > 0 {
			maxConflicts = uint64(conflictsPerQueen * left)
		}
		solution, ok, err := finish(ctx, rest, maxConflicts)
		switch {
		case errors.Is(err, satsolve.ErrConflictLimit):
		case errors.Is(err, board.ErrTooLarge):
			return nil, false, fmt.Errorf("%w: too many queens are left for a formula", ErrGaveUp)
		case ok || err != nil || added == 0:
			return solution, ok, err
		}
	}
	return nil, false, ErrGaveUp
}
