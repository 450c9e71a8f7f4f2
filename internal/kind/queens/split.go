package queens

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
	"github.com/nqsat/nqsat/internal/native/count"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/native/search"
)

// RefuseSplit implements [kind.Splitter].
func (Problem) RefuseSplit(kind.Options, kind.Option) error { return nil }

// Recorded implements [kind.Splitter].
func (Problem) Recorded(solution []int) kind.Answer { return kind.Answer{Solution: solution} }

// CountUnits implements [kind.Splitter].
func (p Problem) CountUnits(ctx context.Context, o checkpoint.Options) (checkpoint.Report, error) {
	return checkpoint.Count(ctx, p.Problem, o)
}

// DecideUnits implements [kind.Splitter].
func (p Problem) DecideUnits(
	ctx context.Context, s kind.Setup, decide kind.Decider, o checkpoint.Options,
) (checkpoint.Report, error) {
	engine := checkpoint.Engine{First: func(ctx context.Context, unit board.Problem) (board.Solution, error) {
		answer, err := decide(ctx, Problem{unit})
		if answer == nil {
			return nil, err
		}
		return answer.Solution, err
	}}
	if !s.Attempt.Engine.UsesSAT() { // SAT, if it is asked for, decides every unit itself
		engine.Promise = promise
	}
	return checkpoint.Decide(ctx, p.Problem, engine, o)
}

func promise(ctx context.Context, p board.Problem) (logSolutions float64, possible bool, err error) {
	b, err := residual.New(ctx, p)
	if b == nil || err != nil {
		return 0, false, err
	}
	return search.Promise(ctx, b)
}

// Classes implements [kind.Splitter].
func (p Problem) Classes(ctx context.Context, total *big.Int, threads int) (*big.Int, error) {
	return count.Classes(ctx, p.Problem, total, threads)
}
