// Package peaceable is the puzzle of the largest two equal armies that do not attack each other.
package peaceable

import (
	"context"

	"github.com/nqsat/nqsat/internal/kind/peaceable/check"
	"github.com/nqsat/nqsat/internal/kind/peaceable/model"
	"github.com/nqsat/nqsat/internal/kind/peaceable/search"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/kind/puzzle/rules"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/oeis"
)

// Rules returns the parts of the puzzle. The native search chooses the colours of
// lines, which do not match the boards one to one, so it cannot list them.
func Rules() rules.Puzzle {
	return rules.Puzzle{
		Name: "peaceable", Form: notation.TwoArmies, Verify: check.Board,
		Model:  rules.Model{MaxN: model.MaxN, QuickN: 6, Formula: model.Formula},
		Native: rules.Native{MaxN: search.MaxN, Good: good, Find: find, Split: split},
		Objective: &rules.Objective{Step: rules.More, Trivial: noArmies, Bound: search.UpperBound,
			Optima: oeis.LargestArmies},
	}
}

func noArmies(int) puzzle.Position { return puzzle.Position{} }

func good(n int) puzzle.Position {
	white, black := search.Good(n)
	return puzzle.Position{Queens: white, Black: black}
}

func find(ctx context.Context, p puzzle.Description, o pool.Options) (puzzle.Position, bool, error) {
	white, black, found, err := search.Find(ctx, p.N, p.Size, o)
	return puzzle.Position{Queens: white, Black: black}, found, err
}

func split(p puzzle.Description) (rules.Plan, error) {
	plan, err := search.NewPlan(p.N, p.Size)
	if err != nil {
		return rules.Plan{}, err
	}
	find := func(ctx context.Context, unit int, nodes *uint64) (puzzle.Position, bool, error) {
		white, black, found, err := plan.Find(ctx, unit, nodes)
		return puzzle.Position{Queens: white, Black: black}, found, err
	}
	return rules.Plan{ID: search.PlanID, Units: plan.Units(), Find: find}, nil
}
