// Package count counts and lists the models of a formula, exactly.
//
// A formula is first made smaller (eliminate.go, gate.go, simplify.go, define.go). The counter
// (branch.go, split.go, choose.go, decompose.go, key.go, cache.go, binomial.go) and
// the lister (list.go, restart.go) are built on one engine that propagates and learns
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

// Count returns the number of assignments to the projected variables that extend to a model.
func (s *Search) Count(ctx context.Context, p *Problem) (*big.Int, error) {
	f, err := s.compile(ctx, p)
	if err != nil {
		return nil, err
	}
	n, _, err := s.count(ctx, f)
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
	f.weights = w.ofVar
	n, satisfiable, err := s.count(ctx, f)
	if err != nil {
		return nil, false, err
	}
	return new(big.Rat).SetFrac(n.Mul(n, w.free), w.denominator), satisfiable, nil
}

// count counts over the variables that occur in f. It lists the models for as long as they
// are few and far apart, because a search that restarts is far better at such a formula.
func (s *Search) count(ctx context.Context, f *formula) (n *big.Int, satisfiable bool, err error) {
	f.eliminate(ctx, s)
	e := newEngine(ctx, s, f)
	most, listed := e.tuning.listUpTo, int64(0)
	complete, err := newLister(e).run(func() bool {
		listed++
		return listed <= min(most, most/50+s.Conflicts/20)
	})
	switch {
	case err != nil:
		return nil, false, err
	case !complete:
		if f, err = e.simplified(); err != nil {
			return nil, false, err
		}
		n, err = newCounter(newEngine(ctx, s, f)).run()
		return n, true, err
	case f.weights == nil || listed == 0:
		return big.NewInt(listed), listed > 0, nil
	}
	// Weighing a model can cost much, so it has waited until they are known to be few.
	n = new(big.Int)
	e.backtrack(0)
	_, err = newLister(e).run(func() bool {
		n.Add(n, e.weightOfModel())
		return true
	})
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
	f.eliminate(ctx, s)
	e := newEngine(ctx, s, f)
	free := f.firstFree(63) // the others would first change after 2^63 models
	var model []encode.Lit
	var value []int8
	var stopped error
	all := newLister(e)
	all.whole = true
	_, err = all.run(func() bool {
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
