package engine

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/symmetry"
)

// So many answers are remembered, to notice a repeat. The native side's lists are
// long and fast, and only short ones get a second opinion.
const rememberedFromSAT, rememberedFromNative = 1 << 22, quickCount

// all meets the goals All and Count.
func (t task) all(ctx context.Context) (err error) {
	weigher, weighs := t.solver.(kind.Weigher)
	counter, counts := t.solver.(kind.Counter)
	switch {
	case t.Goal == kind.Count && weighs && t.traits.File.Weighted:
		return t.weigh(ctx, weigher)
	case t.Goal == kind.Count && counts:
		t.result.Count, err = counter.Count(ctx)
	default:
		err = t.list(ctx)
	}
	if err != nil {
		return err
	}
	if t.result.Status = StatusOf(t.result.Count.Sign() > 0); t.result.Partial {
		return nil
	}
	claim := NoSolution
	if t.result.Status == Unsat {
		err = t.claimNone(ctx, claim)
	} else {
		claim = NoOthers
		t.result.Unchecked = append(t.result.Unchecked, claim)
		err = t.confirmCount(ctx, t.result.Count)
	}
	if err != nil {
		return err
	}
	return t.label(claim, t.result.Count, publishedCount(t.problem.Traits(), t.Unique))
}

func publishedCount(t kind.Traits, unique bool) kind.Value {
	if unique {
		return t.Published.Classes
	}
	return t.Published.Count
}

func (t task) weigh(ctx context.Context, weigher kind.Weigher) error {
	sum, solvable, err := weigher.Weigh(ctx)
	if err != nil {
		return err
	}
	if t.result.Status, t.result.Weight = StatusOf(solvable), sum; !solvable {
		return t.claimNone(ctx, NoSolution)
	}
	t.result.Unchecked = append(t.result.Unchecked, NoOthers)
	return nil
}

// list checks and counts each answer, and passes it on if the goal is All. Valid
// answers without repeats are the right ones if their count is.
func (t task) list(ctx context.Context) error {
	traits, remembered := t.problem.Traits(), rememberedFromNative
	if t.usesSAT() {
		remembered = rememberedFromSAT
	}
	var symmetries symmetry.Group
	if t.Unique {
		symmetries = traits.Symmetries()
	}
	seen, count := map[kind.Key]bool{}, int64(0)
	defer func() { t.result.Count = big.NewInt(count) }()
	for answer, err := range t.solver.All(ctx) {
		if err == nil {
			err = t.check(ctx, answer)
		}
		if err != nil {
			return err
		}
		if len(seen) < remembered {
			key := traits.Key(answer, symmetries)
			if seen[key] {
				return t.wrong("it repeats a solution")
			}
			seen[key] = true
		}
		if count++; t.Goal != kind.All {
			continue
		}
		t.result.Partial = count == int64(t.Limit)
		if err := t.List(answer); err != nil || t.result.Partial {
			return err
		}
	}
	return nil
}
