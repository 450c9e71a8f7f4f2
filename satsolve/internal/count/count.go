// Package count counts and lists the models of a formula, exactly.
//
// The counter (branch.go, split.go, choose.go, decompose.go, cache.go) and the
// lister (list.go, restart.go) share one engine that propagates and learns
// (engine.go, propagate.go, sum.go, analyze.go, reduce.go).
// docs/methods/model-counting.md tells how they work.
package count

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// ErrBudget says that a search gave up after MaxConflicts conflicts.
var ErrBudget = errors.New("the budget of conflicts is spent")

// A Search counts or lists models. The zero value is ready to use, by one
// goroutine at a time. The same problem always gives the same search.
type Search struct {
	MaxConflicts int64 // if positive, a call gives up with ErrBudget after so many
	CacheBytes   int   // the bound on the component cache, if not 500 MB

	// Progress, if set, is called now and then with the share of the search tree
	// that is done, from 0 to 1. Subtrees differ in size, so it is a rough guide.
	Progress func(done float64)

	// Conflicts is the number that the latest call has met. Progress may read it.
	Conflicts int64

	tuning *tuning // nil, except in tests
	used   usage
}

// usage counts how often each technique has run, so that tests can tell that it has.
type usage struct{ restarts, deletions, eliminations, splits, hits, evictions, drops int64 }

// tuning holds the numbers that tests lower, to make each technique run on tiny formulas.
type tuning struct {
	reduceEvery   int64 // conflicts before learnt clauses are first deleted
	restartEvery  int64 // the unit of restart intervals, in conflicts
	modeLength    int64 // conflicts before the restarts first change their mode
	pairwiseUpTo  int   // the longest at-most-one that becomes binary clauses
	listUpTo      int   // the most models that are counted by listing them
	orderWork     int   // the steps that the tree decomposition may take
	keepVariables bool  // eliminate none
}

func (s *Search) tuned() tuning {
	if s.tuning != nil {
		return *s.tuning
	}
	return tuning{reduceEvery: 100, restartEvery: 4, modeLength: 1000, pairwiseUpTo: 32, listUpTo: 1000, orderWork: 50_000_000}
}

// Count returns the number of assignments to the projected variables that extend to a model.
func (s *Search) Count(ctx context.Context, p *Problem) (*big.Int, error) {
	f, err := s.compile(ctx, p)
	if err != nil {
		return nil, err
	}
	n, _, err := s.count(ctx, f, nil)
	if err != nil {
		return nil, err
	}
	return n.Lsh(n, uint(f.free)), nil
}

// Weigh is like Count, but each assignment counts as the product of the weights
// of its literals. A literal with no weight weighs 1, and weights of variables
// outside the projection are ignored. Weights may be zero or negative, so a sum
// of 0 does not tell whether there is a model: satisfiable does.
func (s *Search) Weigh(ctx context.Context, p *Problem, weights map[encode.Lit]*big.Rat) (
	sum *big.Rat, satisfiable bool, err error,
) {
	f, err := s.compile(ctx, p)
	if err != nil {
		return nil, false, err
	}
	w, err := f.scale(ctx, weights)
	if err != nil {
		return nil, false, err
	}
	n, satisfiable, err := s.count(ctx, f, w.ofVar)
	if err != nil {
		return nil, false, err
	}
	return new(big.Rat).SetFrac(n.Mul(n, w.free), w.denominator), satisfiable, nil
}

// count counts over the variables that occur in f. It first lists a few models,
// because a search that restarts is far better at a formula with few or none.
func (s *Search) count(ctx context.Context, f *formula, weights []*weight) (*big.Int, bool, error) {
	e := newEngine(ctx, s, f)
	limit, listed := s.tuned().listUpTo, 0
	if weights != nil {
		limit = 0 // only ask whether there is a model
	}
	err := newLister(e).run(nil, func() bool {
		listed++
		return listed <= limit
	})
	if err != nil || listed <= limit {
		return big.NewInt(int64(listed)), listed > 0, err
	}
	e.backtrack(0)
	n, err := newCounter(e, weights).run()
	return n, true, err
}

// List calls yield once for each assignment to the projected variables that
// extends to a model, until yield returns false. It passes the true variables of
// one such model, projected or not, in ascending order. The slice is valid only
// during the call.
func (s *Search) List(ctx context.Context, p *Problem, yield func(trueVars []encode.Lit) bool) error {
	f, err := s.compile(ctx, p)
	if err != nil {
		return err
	}
	e := newEngine(ctx, s, f)
	free := f.firstFree(63) // the others would first change after 2^63 models
	var model []encode.Lit
	var value []int8
	var stopped error
	err = newLister(e).run(s.Progress, func() bool {
		value = append(value[:0], e.value...)
		f.restore(value)
		for subset := range uint64(1) << len(free) {
			model = f.model(model[:0], value, free, subset)
			if stopped = ctx.Err(); stopped != nil || !yield(model) {
				return false
			}
		}
		return true
	})
	if err != nil {
		return err
	}
	return stopped
}

// model appends the true variables, with those of free that the bits of subset select.
func (f *formula) model(trueVars []encode.Lit, value []int8, free []encode.Lit, subset uint64) []encode.Lit {
	for v, name := range f.names {
		if value[positive(variable(v))] == yes {
			trueVars = append(trueVars, name)
		}
	}
	for i := 0; subset>>i != 0; i++ {
		if subset>>i&1 != 0 {
			at, _ := slices.BinarySearch(trueVars, free[i])
			trueVars = slices.Insert(trueVars, at, free[i])
		}
	}
	return trueVars
}
