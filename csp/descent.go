package csp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// A descent minimizes one integer, such as a makespan, by bisection under assumptions.
// A step that proves hard is shortened, so solutions keep coming. A bound on such a cost
// often shrinks every domain, so the model is encoded again when that pays.
type descent struct {
	start    encoder // prepared, and never built
	solver   satsolve.Solver
	cost     Int
	improved func(Solution)

	best   *Solution
	lower  int // no solution costs less
	stride int // the next step asks for so much less than the best

	encoder   *encoder
	session   *satsolve.Session
	size      int // the estimate for that encoder
	judged    int // the best cost when encoding again was last considered
	hardSteps int
	conflicts uint64
}

const (
	patience      = 1000 // the conflicts after which a step is hard
	mostHardSteps = 4    // on the lean budget
)

func (d *descent) run(ctx context.Context) error {
	most, report := d.solver.MaxConflicts, d.solver.Report
	d.solver.Report = func(stats satsolve.Stats) {
		if d.conflicts += stats.Conflicts; report != nil {
			report(stats)
		}
	}
	budget := fullBudget
	if len(d.solver.Command) == 0 { // a program's step cannot be cut short
		budget = leanBudget
		if most == 0 || most > patience {
			d.solver.MaxConflicts = patience
		}
	}
	d.stride, d.judged = limit, beyond
	d.raise(d.start.span(d.cost).lo)
	err := d.load(d.narrowed(), budget)
	for err == nil && (d.best == nil || int(d.best.Cost) > d.lower) {
		var isOver bool
		isOver, err = d.step(ctx)
		switch {
		case isOver:
			return nil
		case errors.Is(err, satsolve.ErrConflictLimit) && (most == 0 || d.conflicts < most):
			d.stride, d.hardSteps = max(1, d.stride/4), d.hardSteps+1
			err = d.reconsider(true)
		case err == nil && int(d.best.Cost) > d.lower:
			err = d.reconsider(false)
		}
	}
	return err
}

// step asks for a first solution, or a cheaper one. It reports whether there is none at all.
func (d *descent) step(ctx context.Context) (isOver bool, err error) {
	e := d.encoder
	target, cheaper := beyond, e.yes
	if d.best != nil {
		d.stride = min(d.stride, (int(d.best.Cost)-d.lower+1)/2)
		target = int(d.best.Cost) - d.stride
		cheaper = e.le(d.cost, target)
	}
	model, ok, err := d.session.Solve(ctx, cheaper)
	switch {
	case err != nil:
		return false, err
	case !ok && d.best == nil:
		return true, nil
	case !ok:
		e.clause(-cheaper)
		d.raise(target + 1)
		return false, nil
	}
	s, err := e.decode(model)
	if err != nil {
		return false, err
	} else if int(s.Cost) > target || int(s.Cost) < d.lower {
		return false, wrongCost(s)
	}
	d.best, d.stride = &s, min(2*d.stride, limit)
	d.improved(s)
	e.clause(e.le(d.cost, int(s.Cost)-1))
	d.guide()
	return false, e.err
}

func wrongCost(s Solution) error {
	return fmt.Errorf("%w: a solution costs %d, which its literals deny", satsolve.ErrWrongAnswer, s.Cost)
}

func (d *descent) raise(lower int) {
	if d.lower = lower; d.solver.Bounded != nil {
		d.solver.Bounded(int64(lower))
	}
}

// guide makes the search start from the best solution's Booleans.
func (d *descent) guide() {
	for v := encode.Lit(1); d.best != nil && v < d.encoder.yes; v++ {
		if d.best.Holds(v) {
			d.session.Prefer(v)
		} else {
			d.session.Prefer(-v)
		}
	}
}

// narrowed returns an encoder for the solutions that would be better.
func (d *descent) narrowed() *encoder {
	e := d.start
	e.domains, e.changed = slices.Clone(e.domains), nil
	if d.best != nil {
		e.confine(d.cost, span{d.lower, int(d.best.Cost) - 1})
		e.narrow()
	}
	return &e
}

func (d *descent) load(e *encoder, budget int) error {
	uses, _ := e.uses()
	d.encoder, d.session, d.size = e, nil, e.estimate(uses, limit)
	if err := e.build(budget); err != nil {
		return err
	}
	d.session = e.timing(d.solver).NewSession(e.formula)
	d.guide()
	return nil
}

// reconsider encodes again if a large formula would shrink by half. It leaves one that the
// lean budget has weakened after a hard step, or after several if the full one is still large.
func (d *descent) reconsider(wasHard bool) error {
	isWeak := d.encoder.isCut && d.encoder.budget == leanBudget
	isNew := d.best != nil && int(d.best.Cost) != d.judged
	mayShrink := isNew && (d.size > leanBudget || d.encoder.isCut)
	if isWeak && !wasHard || !isWeak && !mayShrink {
		return nil
	}
	if d.best != nil {
		d.judged = int(d.best.Cost)
	}
	e := d.narrowed()
	if e.refuted {
		d.raise(d.judged)
		return nil
	}
	uses, _ := e.uses()
	size := e.estimate(uses, limit)
	switch {
	case isWeak && (size <= fullBudget/4 || d.hardSteps >= mostHardSteps):
		d.stride = limit
		return d.load(e, fullBudget)
	case !isWeak && size < d.size/2:
		return d.load(e, fullBudget)
	}
	return e.err
}
