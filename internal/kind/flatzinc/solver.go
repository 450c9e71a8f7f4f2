package flatzinc

import (
	"context"
	"iter"
	"math/big"
	"sync"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// Another solver gives its opinion if the first had up to so many clauses, for up to
// so many conflicts. That takes it well under a second.
const quickClauses, quickConflicts = 20_000, 2000

func (problem) Attempts(kind.Setup) []kind.Attempt { return []kind.Attempt{{Engine: kind.SAT}} }

func (problem) SecondOpinion(s kind.Setup) (kind.Attempt, bool) {
	other := satsolve.CDCL
	if s.Attempt.Solver.Builtin == satsolve.CDCL {
		other = satsolve.Gophersat
	}
	quick := kind.Attempt{Engine: kind.SAT, Solver: kind.SATSolver{Builtin: other}, MaxConflicts: quickConflicts}
	return quick, s.Work.Clauses <= quickClauses
}

func (p problem) Solver(s kind.Setup) (kind.Solver, error) {
	return solver{sync.OnceValue(p.statement), s.SAT(nil)}, nil
}

type solver struct {
	statement func() *statement // the driver may want a solver, and then not use it
	sat       satsolve.Solver
}

func (s solver) First(ctx context.Context) (*kind.Answer, error) {
	m := s.statement()
	solution, ok, err := m.Solve(ctx, s.sat)
	if !ok {
		return nil, err
	}
	return new(m.answer(solution)), err
}

func (s solver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		m := s.statement()
		for solution, err := range m.All(ctx, s.sat, m.shown()...) {
			if err != nil {
				yield(kind.Answer{}, err)
			}
			if err != nil || !yield(m.answer(solution), nil) {
				return
			}
		}
	}
}

func (s solver) Count(ctx context.Context) (*big.Int, error) {
	m := s.statement()
	return m.Count(ctx, s.sat, m.shown()...)
}

func (s solver) Optimize(ctx context.Context, improved func(kind.Answer), bounded func(int64)) error {
	m := s.statement()
	s.sat.Bounded = func(bound int64) { bounded(m.program.sense * bound) }
	_, _, err := m.Optimize(ctx, s.sat, func(solution csp.Solution) { improved(m.answer(solution)) })
	return err
}
