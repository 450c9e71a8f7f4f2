package engine

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/queens/hybrid"
	"github.com/nqsat/nqsat/satsolve"
)

// hybridSolver is asked for First only.
type hybridSolver struct {
	satsolve.Solver
	maxRounds int
}

func newHybrid(r *run) queensSolver { return hybridSolver{r.satSolver(), r.attempt.maxRounds} }

func (h hybridSolver) First(ctx context.Context, p board.Problem) (board.Solution, bool, error) {
	return hybrid.First(ctx, p, h.Seed, h.maxRounds, hybrid.Using(h.Solver))
}
