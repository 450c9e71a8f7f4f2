package engine

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
)

// A second opinion gets checkFactor times what the answer took, and at least leastCheck.
const (
	checkFactor = 5
	leastCheck  = 2 * time.Second
)

// quickCount is the longest list that an opinion with a budget is asked for.
const quickCount = 200

// An opinion is another solver's turn at a problem. One with a budget of conflicts
// is asked only in case it is quick, and to run out of that casts no doubt.
type opinion struct {
	kind.Setup
	by Checker
}

func (o opinion) hasBudget() bool { return o.Attempt.MaxConflicts > 0 }

// opinionOn returns who can confirm the answers to the task, for a goal.
func (t task) opinionOn(goal kind.Goal) (o opinion, ok bool) {
	if t.NoCheck {
		return o, false
	}
	asked := t.setup
	asked.Goal = goal
	attempt, ok := t.problem.SecondOpinion(asked)
	// With a seed, the native side searches an empty board too, and does not answer from the closed formula.
	options := kind.Options{Goal: goal, Unique: t.Unique && goal == kind.All, Threads: t.Threads, Seed: 1}
	o = opinion{kind.Setup{Options: options, Attempt: attempt, Work: new(kind.Work)}, Backtracker}
	if attempt.Engine.UsesSAT() {
		o.by = SATSolver
	}
	return o, ok
}

// ask has the opinion's solver for p bear out a claim, or a solution if that is empty.
// If time runs out, be it the user's, the answer stands as unconfirmed.
func (t task) ask(
	ctx context.Context, o opinion, p kind.Problem, claim Claim, confirm func(context.Context, kind.Solver) error,
) error {
	start := time.Now()
	ctx, cancel := context.WithTimeout(ctx, max(leastCheck, checkFactor*start.Sub(t.start)))
	defer cancel()
	solver, err := p.Solver(o.Setup)
	if err == nil {
		err = confirm(ctx, solver)
	}
	t.result.CheckTime += time.Since(start)
	isLate := errors.Is(err, context.DeadlineExceeded)
	switch {
	case errors.Is(err, board.ErrTooLarge), o.hasBudget() && (isLate || errors.Is(err, satsolve.ErrConflictLimit)):
		return nil
	case isLate:
		t.result.Unconfirmed = o.by
		t.result.CheckedBy = slices.DeleteFunc(t.result.CheckedBy, func(c Checker) bool { return c == o.by })
		return nil
	case err == nil && t.result.Unconfirmed != o.by:
		t.result.confirmed(claim, o.by)
	}
	return err
}

// confirmSolution gives the other side all the queens of a solution as givens.
func (t task) confirmSolution(ctx context.Context, a kind.Answer) error {
	completion, takesGivens := t.problem.(kind.Completion)
	if !takesGivens || !t.usesSAT() {
		return nil
	}
	o, ok := t.opinionOn(kind.First)
	if !ok {
		return nil
	}
	givens := completion.Givens()
	givens.Queens = append(a.Position().Queens, givens.Queens...)
	return t.ask(ctx, o, completion.WithGivens(givens), "", func(ctx context.Context, other kind.Solver) error {
		found, err := other.First(ctx)
		if err == nil && found == nil {
			return t.wrong("the second search rejects its solution")
		}
		return err
	})
}

func (t task) confirmNone(ctx context.Context, claim Claim) error {
	o, ok := t.opinionOn(kind.First)
	if !ok || o.hasBudget() && !slices.Contains(t.result.Unchecked, claim) {
		return nil
	}
	return t.ask(ctx, o, t.problem, claim, func(ctx context.Context, other kind.Solver) error {
		found, err := other.First(ctx)
		if found != nil {
			return t.wrong("it found no solution, but the second search found one")
		}
		return err
	})
}

// confirmCount lists, since that can stop as soon as there are too many.
func (t task) confirmCount(ctx context.Context, count *big.Int) error {
	o, ok := t.opinionOn(kind.All)
	if !ok || !count.IsInt64() || o.hasBudget() && count.Int64() > quickCount {
		return nil
	}
	return t.ask(ctx, o, t.problem, NoOthers, func(ctx context.Context, other kind.Solver) error {
		var listed int64
		for _, err := range other.All(ctx) {
			if err != nil {
				return err
			}
			if listed++; listed > count.Int64() {
				return t.wrong("its count is %v, but the second search found more", count)
			}
		}
		if listed < count.Int64() {
			return t.wrong("its count is %v, but the second search found %d", count, listed)
		}
		return nil
	})
}
