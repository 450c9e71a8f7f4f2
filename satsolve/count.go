package satsolve

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve/internal/count"
)

// CountModels returns the number of models of f, whatever their cost. Models that
// agree on vars count as one. Nil vars means all variables, unlike in
// [Solver.Projected], and an empty slice that is not nil means none.
//
// CDCL counts without listing the models, so the number is its word. Any other
// solver lists them.
func (s Solver) CountModels(ctx context.Context, f *encode.Formula, vars []encode.Lit) (*big.Int, error) {
	c := &call{Solver: s}
	defer c.report()
	vars, err := c.projection(f, vars)
	if err != nil {
		return nil, err
	}
	var n *big.Int
	if c.usesCounter() {
		err = c.withCounter(ctx, f, vars, func(search *count.Search, p *count.Problem) (err error) {
			n, err = search.Count(ctx, p)
			return err
		})
		return n, err
	}
	var listed int64
	if err := c.list(ctx, f, vars, func(Model) bool { listed++; return true }); err != nil {
		return nil, err
	}
	return big.NewInt(listed), nil
}

// WeighModels is like [Solver.CountModels], but a model counts as the product of the
// weights that [encode.Formula.Weigh] gave to its literals over vars. Weights may be
// 0 or negative, so only satisfiable tells whether there is a model.
func (s Solver) WeighModels(
	ctx context.Context, f *encode.Formula, vars []encode.Lit,
) (sum *big.Rat, satisfiable bool, err error) {
	c := &call{Solver: s}
	defer c.report()
	if vars, err = c.projection(f, vars); err != nil {
		return nil, false, err
	}
	weights := f.Weights()
	if c.usesCounter() {
		err = c.withCounter(ctx, f, vars, func(search *count.Search, p *count.Problem) (err error) {
			sum, satisfiable, err = search.Weigh(ctx, p, weights)
			return err
		})
		return sum, satisfiable, err
	}
	sum = new(big.Rat)
	err = c.list(ctx, f, vars, func(m Model) bool {
		product := big.NewRat(1, 1)
		for l, weight := range weights {
			if _, listed := slices.BinarySearch(vars, l.Var()); (listed || vars == nil) && m.Holds(l) {
				product.Mul(product, weight)
			}
		}
		sum.Add(sum, product)
		satisfiable = true
		return true
	})
	if err != nil {
		return nil, false, err
	}
	return sum, satisfiable, nil
}

// usesCounter reports whether models are counted and listed with no blocking
// clauses. The counter has no trace, so a trace leaves the work to the plain solver.
func (c *call) usesCounter() bool { return c.uses(CDCL) && !c.traces() }

// withCounter loads f, projected on vars or else on its own variables, for one search.
func (c *call) withCounter(
	ctx context.Context, f *encode.Formula, vars []encode.Lit, run func(*count.Search, *count.Problem) error,
) error {
	start := time.Now()
	l, err := c.loadFor(f, c.wholeIfAny)
	if err != nil {
		return err
	}
	if vars == nil && l.vars > f.Vars() {
		vars = variables(f)
	}
	p := &count.Problem{Vars: l.vars, Projection: vars}
	err = c.feed(ctx, l, func(lits []encode.Lit) { p.AddClause(lits...) }, p.AddAtLeast)
	if addTime(&c.stats.EncodeTime, start); err != nil {
		return err
	}
	defer addTime(&c.stats.SolveTime, time.Now())
	search := &count.Search{MaxConflicts: int64(min(c.MaxConflicts, math.MaxInt64)), Progress: c.Progress}
	err = run(search, p)
	if c.stats.Conflicts += uint64(search.Conflicts); errors.Is(err, count.ErrBudget) {
		return ErrConflictLimit
	}
	return err
}

// listsDirectly reports whether models are listed with no blocking clauses.
func (c *call) listsDirectly() bool { return c.usesCounter() || c.uses(DPLL) }

// listDirectly yields models that are not checked yet. Each is valid only until the next.
func (c *call) listDirectly(ctx context.Context, f *encode.Formula, vars []encode.Lit, yield func(Model) bool) error {
	if c.uses(DPLL) {
		return c.listByDPLL(ctx, f, vars, yield)
	}
	return c.withCounter(ctx, f, vars, func(search *count.Search, p *count.Problem) error {
		return search.List(ctx, p, func(trueVars []encode.Lit) bool {
			own, _ := slices.BinarySearch(trueVars, encode.Lit(f.Vars()+1))
			return yield(trueVars[:own])
		})
	})
}
