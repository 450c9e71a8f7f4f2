package catalog

import (
	"github.com/nqsat/nqsat/internal/kind/domination"
	dominationcheck "github.com/nqsat/nqsat/internal/kind/domination/check"
	dominationmodel "github.com/nqsat/nqsat/internal/kind/domination/model"
	"github.com/nqsat/nqsat/internal/kind/peaceable"
	peaceablecheck "github.com/nqsat/nqsat/internal/kind/peaceable/check"
	peaceablemodel "github.com/nqsat/nqsat/internal/kind/peaceable/model"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/regions"
	regionscheck "github.com/nqsat/nqsat/internal/kind/regions/check"
	regionsmodel "github.com/nqsat/nqsat/internal/kind/regions/model"
	regionssearch "github.com/nqsat/nqsat/internal/kind/regions/search"
	"github.com/nqsat/nqsat/internal/oeis"
)

// All lists the puzzles. The flags, the engines and the shared tests follow from these rows.
func All() []Puzzle {
	const emptyBoard = "it is played on an empty board"
	return []Puzzle{{
		Name: "domination", Form: puzzle.AnyCells, Verify: dominationcheck.Board,
		Model:  Model{MaxN: dominationmodel.MaxN, QuickN: 9, Formula: dominationmodel.Formula},
		Native: Native{MaxN: domination.MaxN, Good: domination.Good, Find: domination.Find, All: domination.All, Count: domination.Count},
		Objective: &Objective{
			Step: Fewer, Trivial: domination.Trivial, Bound: domination.Bound,
			Optima: oeis.FewestDominating, Counts: oeis.DominatingSets, Classes: oeis.DominatingClasses,
		},
		NoGivens: emptyBoard,
	}, {
		Name: "peaceable", Form: puzzle.TwoArmies, Verify: peaceablecheck.Board,
		Model:     Model{MaxN: peaceablemodel.MaxN, QuickN: 6, Formula: peaceablemodel.Formula},
		Native:    Native{MaxN: peaceable.MaxN, Good: peaceable.Good, Find: peaceable.Find},
		Objective: &Objective{Step: More, Trivial: peaceable.Trivial, Bound: peaceable.Bound, Optima: oeis.LargestArmies},
		NoGivens:  emptyBoard,
		NoList:    "its solvers choose the colours of lines, which do not match the boards one to one",
	}, {
		Name: "regions", Form: puzzle.OneInEachRow, Verify: regionscheck.Board, Read: regions.Read,
		Model:     Model{MaxN: regionsmodel.MaxN, QuickN: 20, Formula: regionsmodel.Formula},
		Native:    Native{MaxN: regionssearch.MaxN, Find: regionssearch.Find, All: regionssearch.All, Count: regionssearch.Count},
		NoClasses: "a turned board has other regions, so it is another problem",
	}}
}
