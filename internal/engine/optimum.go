package engine

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/internal/kind"
)

// optimize reports whether there is a solution. If so, the result has a best one.
func (t task) optimize(ctx context.Context) (solvable bool, err error) {
	if optimizer, ok := t.solver.(kind.Optimizer); ok {
		err = t.follow(ctx, optimizer)
	} else {
		err = t.descend(ctx, t.solver.(kind.Starter))
	}
	if err != nil || t.result.Cost == nil {
		return false, err
	}
	t.result.Optimal, t.result.Bound = true, nil
	return true, t.label(NoneBetter, t.result.Cost, t.traits.Published.Optimum)
}

// follow checks what an optimizer finds.
func (t task) follow(ctx context.Context, optimizer kind.Optimizer) error {
	var fault error
	search, stop := context.WithCancel(ctx)
	defer stop()
	improved := func(a kind.Answer) {
		if fault != nil {
			return
		}
		if fault = t.check(ctx, a); fault == nil {
			if t.improve(a); t.Improved != nil {
				fault = t.Improved(a)
			}
		}
		if fault != nil {
			stop()
		}
	}
	switch err := optimizer.Optimize(search, improved, t.bound); {
	case fault != nil:
		return fault
	case err != nil:
		return err
	case t.result.Cost == nil:
		t.result.Status = Unsat
		return t.claimNone(ctx, NoSolution)
	}
	better, err := t.better()
	if err != nil {
		return err
	}
	return better.claimNone(ctx, NoneBetter)
}

// descend asks for a better answer until there is none. Only that last question is hard.
func (t task) descend(ctx context.Context, starter kind.Starter) error {
	first, bound := starter.Start()
	t.bound(bound)
	err := t.check(ctx, first)
	for answer := &first; err == nil && answer != nil; {
		t.improve(*answer)
		var better task
		if better, err = t.better(); err == nil {
			answer, err = better.decide(ctx, NoneBetter)
		}
	}
	return err
}

// better returns the task of beating the best answer so far.
func (r *run) better() (task, error) {
	o := r.traits.Objective
	return r.newTask(o.OfCost(r.result.Cost.Int64() + o.Step))
}

// improve makes a checked answer the best so far. That of the goal Optimum stands even if time runs out.
func (r *run) improve(a kind.Answer) {
	r.result.Status, r.result.Cost = Sat, big.NewInt(r.traits.Objective.Cost(a))
	if !r.Goal.NeedsAll() {
		r.result.Answer = &a
	}
	r.showBounds()
}

func (r *run) bound(bound int64) {
	r.result.Bound = big.NewInt(bound)
	r.showBounds()
}

func (r *run) showBounds() {
	r.publish()
	if r.Bounds != nil {
		r.Bounds(r.result.Cost, r.result.Bound)
	}
}

// allOptimal lists or counts the best solutions.
func (t task) allOptimal(ctx context.Context) error {
	solvable, err := t.optimize(ctx)
	if !solvable || err != nil {
		t.result.Count = new(big.Int)
		return err
	}
	best, err := t.newTask(t.traits.Objective.OfCost(t.result.Cost.Int64()))
	if err != nil {
		return err
	}
	// What has confirmed the optimum has not yet confirmed the list.
	checkedBy, sequence := t.result.CheckedBy, t.result.Sequence
	t.result.CheckedBy, t.result.Sequence = nil, ""
	err = best.all(ctx)
	switch {
	case err == nil && t.result.Status == Unsat:
		return t.wrong("it found an optimum, and then no solution of that cost")
	case t.result.Partial: // nothing is claimed but the optimum and the boards
		t.result.CheckedBy, t.result.Sequence = checkedBy, sequence
	}
	return err
}
