// Package catalog is the table of the puzzles other than n-queens. It is the one
// place where a puzzle's model, native solver and verifier meet.
package catalog

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/oeis"
)

// A Puzzle is a row of the table. Its functions take only problems that
// [Puzzle.Validate] has accepted.
type Puzzle struct {
	Name string
	Form puzzle.Form
	Read func(io.Reader) (puzzle.Description, error) // nil if n states the board

	Model     Model
	Native    Native
	Verify    func(puzzle.Description, puzzle.Position) error
	Objective *Objective // nil if the rules fix the number of queens

	// Each of these is empty, or the reason why the puzzle does not take…
	NoGivens  string // given queens and blocked cells
	NoList    string // a list or a count
	NoClasses string // a list or a count up to symmetry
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
// problems have a size.
type Native struct {
	MaxN  int
	Good  func(n int) puzzle.Position // a solution from which this side starts
	Find  func(context.Context, puzzle.Description, pool.Options) (puzzle.Position, bool, error)
	All   func(context.Context, puzzle.Description, puzzle.Keep, pool.Options, func(puzzle.Position) bool) error
	Count func(context.Context, puzzle.Description, puzzle.Keep, pool.Options) (uint64, error)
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

// Named returns the puzzle of that name.
func Named(name string) (Puzzle, error) {
	for _, p := range All() {
		if p.Name == name {
			return p, nil
		}
	}
	return Puzzle{}, fmt.Errorf("unknown puzzle %q", name)
}

// Refuse words a refusal, or returns nil if there is no reason for one.
func (z Puzzle) Refuse(what, reason string) error {
	if reason == "" {
		return nil
	}
	return fmt.Errorf("puzzle %s takes no %s: %s", z.Name, what, reason)
}

// Validate returns an error unless p is a problem of this puzzle.
func (z Puzzle) Validate(p puzzle.Description) error {
	switch {
	case z.NoGivens != "" && len(p.Queens)+len(p.Blocked) > 0:
		return z.Refuse("given queens or blocked cells", z.NoGivens)
	case z.Objective == nil && p.Size != puzzle.AnySize:
		return z.Refuse("size", "its rules fix the number of queens")
	case z.Read != nil && p.Regions == nil:
		return fmt.Errorf("puzzle %s needs the file of a board", z.Name)
	case z.Read == nil && p.Regions != nil:
		return z.Refuse("regions", "n states its board")
	}
	return p.Validate()
}

// IsOpen reports whether p leaves the number of queens to be optimized.
func (z Puzzle) IsOpen(p puzzle.Description) bool {
	return z.Objective != nil && p.Size == puzzle.AnySize
}

// Formula returns the model of p, unless the board is too large.
func (z Puzzle) Formula(p puzzle.Description, keep puzzle.Keep) (*encode.Formula, error) {
	if p.N > z.Model.MaxN {
		return nil, fmt.Errorf("n = %d is %w for the formula of puzzle %s: the limit is %d", p.N, board.ErrTooLarge, z.Name, z.Model.MaxN)
	}
	return z.Model.Formula(p, keep), nil
}

// CellVars returns how many of a formula's variables stand for queens.
func (z Puzzle) CellVars(n int) int {
	if z.Form == puzzle.TwoArmies {
		return 2 * n * n
	}
	return n * n
}

// Decode returns the board of a model whose true variables are in ascending
// order. A model may be better than the size asks for, so the last queens are
// then left out, or more are put on the first empty cells.
func Decode[Var ~int | ~int32](z Puzzle, p puzzle.Description, trueVars []Var) (b puzzle.Position) {
	for _, v := range trueVars {
		i := int(v) - 1
		switch cell := (board.Cell{Row: i / p.N % p.N, Col: i % p.N}); {
		case i < p.N*p.N:
			b.Queens = append(b.Queens, cell)
		case i < z.CellVars(p.N):
			b.Black = append(b.Black, cell)
		}
	}
	switch {
	case z.Objective == nil:
		return b
	case z.Objective.Step == Fewer:
		return padded(b, p)
	}
	size := p.Size
	if size == puzzle.AnySize {
		if size = len(b.Queens); z.Form == puzzle.TwoArmies {
			size = min(size, len(b.Black))
		}
	}
	return puzzle.Position{Queens: b.Queens[:min(size, len(b.Queens))], Black: b.Black[:min(size, len(b.Black))]}
}

func padded(b puzzle.Position, p puzzle.Description) puzzle.Position {
	for i := 0; len(b.Queens) < p.Size; i++ {
		if cell := (board.Cell{Row: i / p.N, Col: i % p.N}); i == len(b.Queens) || b.Queens[i] != cell {
			b.Queens = slices.Insert(b.Queens, i, cell)
		}
	}
	return b
}
