package engine

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/internal/kind"
)

func (r *run) meetGoal(ctx context.Context) error {
	if r.IsSplit() {
		return r.split(ctx)
	}
	t, err := r.newTask(r.Problem)
	switch {
	case err != nil:
	case r.Goal == kind.First:
		err = t.first(ctx)
	case r.Goal == kind.Optimum:
		_, err = t.optimize(ctx)
	case r.Optimal:
		err = t.allOptimal(ctx)
	default:
		err = t.all(ctx)
	}
	if finder, ok := t.solver.(kind.CoreFinder); ok && err == nil && r.result.Status == Unsat {
		r.result.Core, err = finder.Core(ctx)
		if stop := FailureOf(err); stop == TimedOut || stop == Undecided { // the verdict stands
			r.result.Unchecked, err = append(r.result.Unchecked, MinimalCore), nil
		}
	}
	return err
}

func (t task) first(ctx context.Context) error {
	answer, err := t.decide(ctx, NoSolution)
	if err != nil {
		return err
	}
	t.result.Status, t.result.Answer = StatusOf(answer != nil), answer
	if answer != nil && t.traits.Objective != nil {
		t.improve(*answer)
	}
	return nil
}

// decide returns a checked answer, or nil once the claim that there is none has passed its checks.
func (t task) decide(ctx context.Context, claim Claim) (*kind.Answer, error) {
	provesAtOnce := t.usesSAT() && t.needsProof()
	search := t.solver.First
	if provesAtOnce {
		search = func(ctx context.Context) (*kind.Answer, error) { return t.prove(ctx, claim) }
	}
	answer, err := search(ctx)
	switch {
	case err != nil:
		return nil, err
	case answer != nil:
		return answer, t.check(ctx, *answer)
	case provesAtOnce:
		return nil, t.confirmNone(ctx, claim)
	}
	return nil, t.claimNone(ctx, claim)
}

// claimNone takes the solver's word that there is no solution to the proof and the
// second opinion. A search without a proof costs little beside one with, and finds
// a solution far sooner.
func (t task) claimNone(ctx context.Context, claim Claim) error {
	if !t.needsProof() {
		t.result.Unchecked = append(t.result.Unchecked, claim)
		return t.confirmNone(ctx, claim)
	}
	t.awaitProof(claim)
	answer, err := t.prove(ctx, claim)
	switch {
	case err != nil && FailureOf(err) != Wrong && !t.wantsProof():
		return t.takeVerdict(claim, err)
	case err != nil:
		return err
	case answer != nil:
		return t.wrong("it found no solution, but the search for a proof found one")
	}
	return t.confirmNone(ctx, claim)
}

// check is for each answer that leaves the driver.
func (t task) check(ctx context.Context, a kind.Answer) error {
	if err := t.verify(a); err != nil {
		return t.wrong("%w", err)
	}
	t.result.checked(Verifier)
	if a.NoBoard != "" && !t.warned && t.Warn != nil {
		t.warned = true
		t.Warn("a model is no solution of the problem in the file's comments, so it is not shown as a board: " + a.NoBoard)
	}
	return t.confirmSolution(ctx, a)
}

// label notes that a value is the published one. One that differs is an ErrWrongAnswer.
func (r *run) label(claim Claim, value *big.Int, published kind.Value) error {
	switch {
	case published.Number == nil:
		return nil
	case published.Number.Cmp(value) != 0:
		return r.wrong("it found %v, but OEIS %s has %v", value, published.Sequence, published.Number)
	}
	r.result.Sequence = published.Sequence
	r.result.confirmed(claim, OEIS)
	return nil
}
