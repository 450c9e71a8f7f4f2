package formula

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// maxListedVars bounds the variables that tell models apart.
const maxListedVars = 10_000_000

// Another solver gives its opinion on a formula of up to so many literals, for up to
// so many conflicts. That takes it well under a second.
const quickLiterals, quickConflicts = 50_000, 2000

func (problem) Attempts(kind.Setup) []kind.Attempt { return []kind.Attempt{{Engine: kind.SAT}} }

func (p problem) SecondOpinion(s kind.Setup) (kind.Attempt, bool) {
	other := satsolve.CDCL
	if s.Attempt.Solver.Builtin == satsolve.CDCL {
		other = satsolve.Gophersat
	}
	literals := p.formula.Vars()
	for c := range p.formula.Stated() {
		if literals += len(c.Lits); literals > quickLiterals {
			break
		}
	}
	quick := kind.Attempt{Engine: kind.SAT, Solver: kind.SATSolver{Builtin: other}, MaxConflicts: quickConflicts}
	return quick, literals <= quickLiterals
}

func (p problem) Solver(s kind.Setup) (kind.Solver, error) {
	if s.Goal.NeedsAll() && p.file.Projection == nil && p.file.Vars > maxListedVars {
		return nil, fmt.Errorf("%d variables is %w for a list or a count: the limit is %d",
			p.file.Vars, board.ErrTooLarge, maxListedVars)
	}
	if s.Trace != nil && s.Goal == kind.Count && s.Attempt.Solver.Builtin == satsolve.CDCL {
		return nil, kind.Refuse("%v does not go with %v for solver cdcl, which counts without a search for each model",
			kind.OptTrace, kind.OptCount)
	}
	return solver{p, s.SAT(p.cells()), p.answerer(s.Goal.NeedsAll())}, nil
}

type solver struct {
	problem
	sat    satsolve.Solver
	answer func([]encode.Lit) kind.Answer
}

// counted returns the variables that tell models apart.
func (s solver) counted() []encode.Lit {
	if s.file.Projection != nil {
		return s.file.Projection
	}
	return kind.FirstVars(s.file.Vars)
}

func (s solver) First(ctx context.Context) (*kind.Answer, error) {
	m, ok, err := s.sat.Solve(ctx, s.formula)
	if !ok {
		return nil, err
	}
	return new(s.answer(m)), err
}

func (s solver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		for m, err := range s.sat.Projected(ctx, s.formula, s.counted()) {
			if err != nil {
				yield(kind.Answer{}, err)
			}
			if err != nil || !yield(s.answer(m), nil) {
				return
			}
		}
	}
}

func (s solver) Count(ctx context.Context) (*big.Int, error) {
	return s.sat.CountModels(ctx, s.formula, s.counted())
}

func (s solver) Weigh(ctx context.Context) (*big.Rat, bool, error) {
	return s.sat.WeighModels(ctx, s.formula, s.counted())
}

func (s solver) Optimize(ctx context.Context, improved func(kind.Answer), bounded func(int64)) error {
	s.sat.Improved = func(m satsolve.Model, _ int64) { improved(s.answer(m)) }
	s.sat.Bounded = func(bound int64) { bounded(s.sense() * bound) }
	best, ok, err := s.sat.Optimize(ctx, s.formula)
	if ok {
		s.sat.Bounded(best.Bound)
	}
	return err
}

func (s solver) Core(ctx context.Context) ([]encode.Lit, error) {
	if len(s.assumed) == 0 {
		return nil, nil
	}
	s.sat.Steps = nil
	session := s.sat.NewSession(s.file.Formula)
	_, ok, err := session.Solve(ctx, s.assumed...)
	if ok {
		return nil, fmt.Errorf("%w: the solver found no model, and then found one", satsolve.ErrWrongAnswer)
	} else if err != nil {
		return s.assumed, err
	}
	core, err := session.Core(ctx)
	if err != nil {
		core = session.Failed()
	}
	return append([]encode.Lit{}, core...), err
}
