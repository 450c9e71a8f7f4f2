package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine/explain"
	"github.com/nqsat/nqsat/internal/kind"
)

// Explain is Solve with a minimal [Result.Reason], or with a solution if there is
// one. The request's engine decides each trial.
func Explain(ctx context.Context, request Request) (Result, error) {
	start := time.Now()
	p, takesGivens := request.Problem.(kind.Completion)
	if !takesGivens {
		return Result{}.Void(), fmt.Errorf("only a board with givens can be explained, and %s has none",
			request.Problem.Traits().Name)
	}
	solve := func(ctx context.Context, givens board.Problem) (Result, error) {
		return Solve(ctx, Request{Problem: p.WithGivens(givens), Options: request.Options})
	}
	givens := p.Givens()
	result, err := solve(ctx, givens)
	if err != nil || result.Status == Sat {
		return result, err
	}
	// If some queens break the rules by themselves, that is the reason which people expect.
	if cells := kind.CellsAtFault(p.Clash()); cells != nil {
		givens.Queens = cells
	}
	reason, err := explain.Core(ctx, givens, func(ctx context.Context, trial board.Problem) (bool, error) {
		r, err := solve(ctx, trial)
		return r.Status == Sat, err
	}, request.Progress)
	result = Result{Status: Unsat, Engine: result.Engine, Reason: &reason, Unchecked: []Claim{NoSolution}}
	if result.Elapsed = time.Since(start); err != nil {
		return result.Void(), err
	}
	return result, nil
}
