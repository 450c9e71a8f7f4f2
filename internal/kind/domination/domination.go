// Package domination is the puzzle of the fewest queens that occupy or attack every cell.
package domination

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/domination/check"
	"github.com/nqsat/nqsat/internal/kind/domination/model"
	"github.com/nqsat/nqsat/internal/kind/domination/search"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/kind/puzzle/rules"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/oeis"
)

// Rules returns the parts of the puzzle.
func Rules() rules.Puzzle {
	return rules.Puzzle{
		Name: "domination", Form: notation.AnyCells, Verify: check.Board,
		Model:  rules.Model{MaxN: model.MaxN, QuickN: 9, Formula: model.Formula},
		Native: rules.Native{MaxN: search.MaxN, Good: good, Find: find, All: all, Count: count, Split: split},
		Objective: &rules.Objective{
			Step: rules.Fewer, Trivial: diagonal, Bound: search.LowerBound,
			Optima: oeis.FewestDominating, Counts: oeis.DominatingSets, Classes: oeis.DominatingClasses,
		},
	}
}

// diagonal returns a queen in each row.
func diagonal(n int) (b puzzle.Position) {
	for i := range n {
		b.Queens = append(b.Queens, board.Cell{Row: i, Col: i})
	}
	return b
}

func good(n int) puzzle.Position { return puzzle.Position{Queens: search.Good(n)} }

func find(ctx context.Context, p puzzle.Description, o pool.Options) (puzzle.Position, bool, error) {
	queens, found, err := search.Find(ctx, p.N, p.Size, o)
	return puzzle.Position{Queens: queens}, found, err
}

func all(
	ctx context.Context, p puzzle.Description, keep puzzle.Keep, o pool.Options, visit func(puzzle.Position) bool,
) error {
	return search.All(ctx, p.N, p.Size, keep == puzzle.KeepOne, o, func(queens []board.Cell) bool {
		return visit(puzzle.Position{Queens: queens})
	})
}

func count(ctx context.Context, p puzzle.Description, keep puzzle.Keep, o pool.Options) (uint64, error) {
	return search.Count(ctx, p.N, p.Size, keep == puzzle.KeepOne, o)
}

func split(p puzzle.Description) (rules.Plan, error) {
	plan, err := search.NewPlan(p.N, p.Size)
	if err != nil {
		return rules.Plan{}, err
	}
	find := func(ctx context.Context, unit int, nodes *uint64) (puzzle.Position, bool, error) {
		queens, found, err := plan.Find(ctx, unit, nodes)
		return puzzle.Position{Queens: queens}, found, err
	}
	return rules.Plan{ID: search.PlanID, Units: plan.Units(), Find: find, Count: plan.Count}, nil
}
