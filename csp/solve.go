package csp

import (
	"context"
	"iter"
	"math/big"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// Solve returns a solution in which the assumptions are true, whatever its cost. If
// there is none, ok is false and err is nil. A context that ends is an error, never "no solution".
func (m *Model) Solve(
	ctx context.Context, solver satsolve.Solver, assumptions ...encode.Lit,
) (s Solution, ok bool, err error) {
	e, err := m.assuming(ctx, assumptions)
	if err != nil {
		return s, false, err
	}
	for _, l := range assumptions {
		e.formula.Clause(l)
	}
	model, ok, err := e.timing(solver).Solve(ctx, e.formula)
	if !ok {
		return s, false, err
	}
	s, err = e.decode(model)
	return s, err == nil, err
}

// Core returns a minimal part of the assumptions that cannot hold together, as
// [satsolve.Session.Core] does. It is an error if they all can. To learn which constraints
// clash, state each within the Formula's If, and assume the conditions.
func (m *Model) Core(ctx context.Context, solver satsolve.Solver, assumptions ...encode.Lit) ([]encode.Lit, error) {
	e, err := m.assuming(ctx, assumptions)
	if err != nil {
		return nil, err
	}
	session := e.timing(solver).NewSession(e.formula)
	if _, _, err := session.Solve(ctx, assumptions...); err != nil {
		return nil, err
	}
	return session.Core(ctx)
}

// timing returns a solver whose first report also has the time that the formula took to build.
func (e *encoder) timing(solver satsolve.Solver) satsolve.Solver {
	if report := solver.Report; report != nil {
		solver.Report = func(stats satsolve.Stats) {
			stats.EncodeTime, e.took = stats.EncodeTime+e.took, 0
			report(stats)
		}
	}
	return solver
}

// assuming is encoded for literals that must be the model's own.
func (m *Model) assuming(ctx context.Context, assumptions []encode.Lit) (*encoder, error) {
	for _, l := range assumptions {
		if err := m.checkLiteral(l); err != nil {
			return nil, err
		}
	}
	return m.encoded(ctx)
}

// All yields each solution, whatever its cost. If integers are listed, it yields only one
// of the solutions that agree on them. Otherwise every integer and every variable of the
// Formula tells solutions apart. An error ends the sequence.
func (m *Model) All(ctx context.Context, solver satsolve.Solver, xs ...Int) iter.Seq2[Solution, error] {
	return func(yield func(Solution, error) bool) {
		e, projection, err := m.projected(ctx, xs)
		if err != nil {
			yield(Solution{}, err)
			return
		}
		for model, err := range e.timing(solver).Projected(ctx, e.formula, projection) {
			var s Solution
			if err == nil {
				s, err = e.decode(model)
			}
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}

// Count returns the number of solutions that [Model.All] would yield. Like
// [satsolve.Solver.CountModels], it need not list them, and checks none on the integers.
func (m *Model) Count(ctx context.Context, solver satsolve.Solver, xs ...Int) (*big.Int, error) {
	e, projection, err := m.projected(ctx, xs)
	if err != nil {
		return nil, err
	}
	return e.timing(solver).CountModels(ctx, e.formula, projection)
}
