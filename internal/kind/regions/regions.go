// Package regions is the puzzle of one queen in each row, column and coloured region,
// with no two that touch. LinkedIn calls it Queens.
package regions

import (
	"io"

	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/rules"
	"github.com/nqsat/nqsat/internal/kind/regions/check"
	"github.com/nqsat/nqsat/internal/kind/regions/model"
	"github.com/nqsat/nqsat/internal/kind/regions/search"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/textio"
)

// Rules returns the parts of the puzzle.
func Rules() rules.Puzzle {
	return rules.Puzzle{
		Name: "regions", Form: notation.OneInEachRow, Read: read, Verify: check.Board, VerifyPartial: check.Partial,
		Model:  rules.Model{MaxN: model.MaxN, QuickN: 20, Formula: model.Formula},
		Native: rules.Native{MaxN: search.MaxN, Find: search.Find, All: search.All, Count: search.Count},
	}
}

func read(in io.Reader, notes textio.Notes) (puzzle.Description, error) {
	r, err := notation.ReadRegions(in, notes)
	return puzzle.Description{
		N: r.Problem.N, Size: puzzle.AnySize, Regions: r.Of, Labels: r.Labels,
		Queens: r.Problem.Queens, Blocked: r.Problem.Blocked,
	}, err
}
