// Package queens is N-queens as a kind of problem: on an empty board, or with given
// queens, blocked cells and excluded diagonals.
package queens

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/bitset"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

// Problem must be valid.
type Problem struct{ board.Problem }

// Traits implements [kind.Problem].
func (p Problem) Traits() kind.Traits {
	t := kind.Traits{
		Name: "n-queens", Engines: kind.Engines()[1:], Builtin: satsolve.Gophersat, Idle: idle,
		Board: kind.Board{
			N: p.N, Form: notation.OneInEachRow, Plain: p.IsPlain(), Diagonals: len(p.Excluded),
			Symmetries: func() symmetry.Group { return symmetry.Of(p.Problem) },
		},
	}
	if t.Plain {
		t.Published.Count.Number, t.Published.Count.Sequence = oeis.Count(p.N, false)
		t.Published.Classes.Number, t.Published.Classes.Sequence = oeis.Count(p.N, true)
	}
	return t
}

func idle(o kind.Option) string {
	switch o {
	case kind.OptCardEncoding, kind.OptPBEncoding:
		return "the formula of n-queens has only at-most-one constraints"
	case kind.OptReduced:
		return "n-queens has no reduced formula"
	}
	return ""
}

// Verifier implements [kind.Problem].
func (p Problem) Verifier() func(kind.Answer) error {
	verifier, invalid := verify.New(p.Problem)
	return func(a kind.Answer) (err error) {
		switch {
		case invalid != nil:
			return invalid
		case a.Solution != nil:
			return verifier.Solution(a.Solution)
		}
		_, err = verifier.Queens(a.Queens)
		return err
	}
}

// Picture implements [kind.Problem].
func (p Problem) Picture(a kind.Answer) render.Picture {
	return render.Picture{Problem: p.Problem, Solution: a.Solution, Queens: a.Queens}
}

// Givens implements [kind.Completion].
func (p Problem) Givens() board.Problem { return p.Problem }

// WithGivens implements [kind.Completion].
func (Problem) WithGivens(givens board.Problem) kind.Problem { return Problem{givens} }

// Clash implements [kind.Completion].
func (p Problem) Clash() error {
	verifier, err := verify.New(p.Problem)
	if err != nil {
		return err
	}
	return verifier.Givens()
}

// openRows counts the rows without a given queen.
func (p Problem) openRows() int {
	open, given := p.N, bitset.New(p.N)
	for _, q := range p.Queens {
		if !given.Has(q.Row) {
			given.Add(q.Row)
			open--
		}
	}
	return open
}
