// Package rules makes a kind of problem from the parts of a puzzle. It is the one
// place where a puzzle's model, native solver and verifier meet.
package rules

import (
	"context"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/textio"
)

// A Puzzle has the parts. Its functions get only valid descriptions.
type Puzzle struct {
	Name string
	Form notation.Form
	Read func(io.Reader, textio.Notes) (puzzle.Description, error) // nil if n states the board

	Model     Model
	Native    Native
	Verify    func(puzzle.Description, puzzle.Position) error
	Objective *Objective // nil if the rules fix the number of queens

	// VerifyPartial judges a position that may still lack queens. Without it, the
	// puzzle is played on an empty board, and takes no givens.
	VerifyPartial func(puzzle.Description, puzzle.Position) error
}

// A Model is the SAT side of a puzzle.
type Model struct {
	MaxN   int
	QuickN int // up to here, a verdict takes SAT a few milliseconds

	// Formula gives cell (r, c) the variable r·n + c + 1, and n² more for a black
	// queen. For a problem of any size, it states the objective.
	Formula func(puzzle.Description, puzzle.Keep) *encode.Formula
}

// Native is the native side of a puzzle. Where there is an objective, its
// problems have a size. All and Count are nil if it can only decide.
type Native struct {
	MaxN  int
	Good  func(n int) puzzle.Position // a solution from which this side starts
	Find  func(context.Context, puzzle.Description, pool.Options) (puzzle.Position, bool, error)
	All   func(context.Context, puzzle.Description, puzzle.Keep, pool.Options, func(puzzle.Position) bool) error
	Count func(context.Context, puzzle.Description, puzzle.Keep, pool.Options) (uint64, error)
	Split func(puzzle.Description) (Plan, error) // nil if it takes no shard and no checkpoint
}

// An Objective makes the number of queens the thing to optimize. If one size has
// no solution, no better one may have any.
type Objective struct {
	Step    int                         // from a size to the next better one
	Trivial func(n int) puzzle.Position // a solution that takes no search, from which SAT starts
	Bound   func(n int) int             // a size that a counting argument shows to be unbeatable

	// The published optima, and the numbers of optimal boards, are only labels.
	Optima, Counts, Classes oeis.Sequence
}

// The steps of an objective.
const (
	Fewer = -1
	More  = +1
)

// New returns the problem that d describes, or says why it is none of this puzzle.
func (z Puzzle) New(d puzzle.Description) (kind.Problem, error) {
	p := problem{z, d}
	err := p.refusals().Refuse(kind.Chosen(map[kind.Option]bool{
		kind.OptGivens: len(d.Queens)+len(d.Blocked) > 0, kind.OptSize: d.Size != puzzle.AnySize,
	})...)
	switch {
	case err != nil:
		return nil, err
	case z.Read != nil && d.Regions == nil:
		return nil, fmt.Errorf("puzzle %s needs the file of a board", z.Name)
	case z.Read == nil && d.Regions != nil:
		return nil, fmt.Errorf("puzzle %s has no regions", z.Name)
	case z.VerifyPartial != nil:
		return completion{p}, d.Validate()
	}
	return p, d.Validate()
}
