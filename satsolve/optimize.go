package satsolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
	"github.com/nqsat/nqsat/satsolve/internal/optimize"
)

// Best is the best model that [Solver.Optimize] found.
type Best struct {
	Model   Model
	Cost    int64 // the objective's value
	Bound   int64 // the solver has shown that no model costs less
	Optimal bool  // Cost equals Bound

	// Broken lists the soft clauses that the model breaks, each by its place, from
	// 0, among the calls of [encode.Formula.Soft].
	Broken []int
}

// Optimize returns a model of f that makes the objective least. If f has no
// model, ok is false and err is nil. With no objective, every model costs 0.
//
// If the context ends, or the search fails otherwise, once a model is known, it
// returns the best so far with ok true, together with the error. Before that, only
// the Bound is set. A solver that contradicts its own lower bound gives only
// [ErrWrongAnswer].
func (s Solver) Optimize(ctx context.Context, f *encode.Formula) (best Best, ok bool, err error) {
	c := &call{Solver: s}
	defer c.report()
	if err := cmp.Or(c.checkForMany(), f.Err()); err != nil {
		return Best{}, false, err
	}
	return c.newOptimum(f.Clone()).find(ctx)
}

// An optimum is what is known of a formula's least cost. It checks each model and
// each bound that a search comes up with, and tells the caller.
type optimum struct {
	call    *call
	formula *encode.Formula
	best    Best
	found   bool

	// The objective is the constant and these terms, which have positive weights and distinct variables.
	terms    []encode.Term
	constant int64
}

func (c *call) newOptimum(f *encode.Formula) *optimum {
	objective, _ := f.Objective()
	terms := make([]normal.Term[encode.Lit], len(objective))
	for i, t := range objective {
		terms[i] = normal.Term[encode.Lit](t)
	}
	terms, constant := normal.Merge(terms)
	o := &optimum{call: c, formula: f, best: Best{Bound: constant}, constant: constant}
	for _, t := range terms {
		o.terms = append(o.terms, encode.Term(t))
	}
	return o
}

// find searches on from what is known.
func (o *optimum) find(ctx context.Context) (Best, bool, error) {
	search := o.descend
	if o.call.uses(CDCL) {
		search = o.minimize
	} else if o.call.takesObjective() {
		search = o.handOver
	}
	err := search(ctx)
	if !o.found && (err == nil || errors.Is(err, ErrWrongAnswer)) {
		return Best{}, false, err
	} else if !o.found {
		return Best{Bound: o.best.Bound}, false, err
	}
	for i, t := range o.formula.SoftClauses() {
		if o.best.Model.Holds(t.Lit) {
			o.best.Broken = append(o.best.Broken, i)
		}
	}
	o.best.Optimal = o.isProved()
	return o.best, true, err
}

func (o *optimum) isProved() bool { return o.found && o.best.Cost == o.best.Bound }

// improve takes a checked model that costs less than the best.
func (o *optimum) improve(m Model) error {
	cost := m.Cost(o.formula)
	if o.found = cost >= o.best.Bound; !o.found {
		return o.call.blame(
			fmt.Errorf("it costs %d, though the solver had ruled out all costs below %d", cost, o.best.Bound))
	}
	if o.best.Model, o.best.Cost = m, cost; o.call.Improved != nil {
		o.call.Improved(slices.Clone(m), cost)
	}
	return nil
}

// raise takes a higher lower bound.
func (o *optimum) raise(bound int64) {
	if o.best.Bound = bound; o.call.Bounded != nil {
		o.call.Bounded(bound)
	}
}

// minimize runs the optimiser that is built on CDCL.
func (o *optimum) minimize(ctx context.Context) error {
	c, f := o.call, o.formula
	p := optimize.Problem{Vars: f.Vars(), Parts: partsOf(f), Terms: o.terms, Seed: c.Seed, Threads: c.Threads}
	p.Load = func(ctx context.Context) (*cdcl.Solver, int, error) {
		defer addTime(&c.stats.EncodeTime, time.Now())
		b := &learner{call: c}
		err := b.add(ctx, f)
		return b.solver, b.vars, err
	}
	p.Improved = func(trueVars []encode.Lit) error {
		if fault := Model(trueVars).Check(f); fault != nil {
			return c.blame(fault)
		}
		return o.improve(trueVars)
	}
	p.Bounded = func(lower int64) { o.raise(o.constant + lower) }
	if o.found {
		p.Start = append([]encode.Lit{}, o.best.Model...)
	}
	if c.traces() {
		p.Threads = 1
	}
	if p.MaxConflicts = c.conflictsLeft(); p.MaxConflicts == 0 {
		return ErrConflictLimit
	}
	start, encoding := time.Now(), c.stats.EncodeTime
	conflicts, err := optimize.Minimize(ctx, p)
	c.stats.Conflicts += conflicts
	c.stats.SolveTime += time.Since(start) - (c.stats.EncodeTime - encoding)
	if errors.Is(err, optimize.ErrBudget) {
		return ErrConflictLimit
	}
	return err
}

// gapShare is the part of the gap between the best cost and the lower bound that
// one step tries to close: a 16th, and at least 1. Small costs so come down one
// by one, which meets only one hard proof, and large ones in few steps.
const gapShare = 16

// descend works with any solver: it asks a fresh one for a cheaper model until there is none.
func (o *optimum) descend(ctx context.Context) error {
	var cheap []encode.Lit
	for _, t := range o.terms {
		cheap = append(cheap, -t.Lit)
	}
	objective, _ := o.formula.Objective()
	for !o.isProved() {
		f, most := o.formula.Clone(), o.best.Cost-max(1, (o.best.Cost-o.best.Bound)/gapShare)
		search := o.call.newSearch(f)
		if o.found {
			f.Linear(objective, math.MinInt64, most)
			search.prefer(o.best.Model.literals(variables(f)))
		}
		search.prefer(cheap)
		switch m, ok, err := search.checked(ctx); { // the check covers the bound
		case ok:
			if err := o.improve(m); err != nil {
				return err
			}
		case err != nil || !o.found:
			return err
		default:
			o.raise(most + 1)
		}
	}
	return nil
}
