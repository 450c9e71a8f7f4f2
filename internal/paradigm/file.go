package paradigm

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

// A fileSolver also answers what only a formula's file can ask.
type fileSolver struct{ solver }

// Weigh implements [kind.Weigher], by listing the models.
func (s fileSolver) Weigh(ctx context.Context) (total *big.Rat, solvable bool, err error) {
	m, err := s.problem.Model(ctx, kind.ModelOptions{})
	if err != nil {
		return nil, false, err
	}
	weights, projection := m.Formula.Weights(), s.traits.File.Projection
	total, seen := new(big.Rat), map[kind.Key]bool{}
	for a, err := range s.All(ctx) {
		if err != nil {
			return nil, false, err
		}
		key, product := s.traits.Key(a, nil), big.NewRat(1, 1)
		if seen[key] {
			return nil, false, s.wrong(errors.New("it repeats a solution"))
		}
		for l, weight := range weights {
			_, counts := slices.BinarySearch(projection, l.Var())
			if (counts || projection == nil) && a.Model.Holds(l) {
				product.Mul(product, weight)
			}
		}
		seen[key] = true
		total.Add(total, product)
	}
	return total, len(seen) > 0, nil
}

// Core implements [kind.CoreFinder]. That takes assumptions, so the built-in solver does it.
func (s fileSolver) Core(ctx context.Context) ([]encode.Lit, error) {
	setup := s.Setup
	setup.Attempt.Solver, setup.Work = kind.SATSolver{Builtin: s.traits.Builtin}, new(kind.Work)
	own, err := s.problem.Solver(setup)
	if finder, ok := own.(kind.CoreFinder); ok && err == nil {
		return finder.Core(ctx)
	}
	return nil, err
}
