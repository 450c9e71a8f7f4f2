package rules

import (
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/satsolve"
)

type problem struct {
	rules Puzzle
	puzzle.Description
}

// isOpen reports whether the number of queens is left to be optimized.
func (p problem) isOpen() bool { return p.rules.Objective != nil && p.Size == puzzle.AnySize }

// isSymmetric reports whether a turned board is a solution too.
func (p problem) isSymmetric() bool { return p.rules.Read == nil }

func (p problem) Traits() kind.Traits {
	t := p.refusals()
	t.Board, t.Published, t.Idle = p.board(), p.published(), p.idle
	t.Engines, t.Builtin = []kind.Engine{kind.SAT, kind.Native}, satsolve.CDCL
	if p.isOpen() {
		t.Objective = &kind.Objective{
			Step: int64(p.rules.Objective.Step), IsSize: true,
			Cost:   func(a kind.Answer) int64 { return int64(len(a.Queens)) },
			OfCost: func(size int64) kind.Problem { return problem{p.rules, p.OfSize(int(size))} },
		}
	}
	return t
}

func (p problem) refusals() kind.Traits {
	refuses := map[kind.Option]string{
		kind.OptCubes:    "only n-queens is split into cubes",
		kind.OptPresolve: "its formula has a variable for every cell",
	}
	if p.rules.Native.Split == nil {
		const notSplit = "its search is not split into parts"
		refuses[kind.OptShard], refuses[kind.OptCheckpoint] = notSplit, notSplit
	}
	if p.rules.VerifyPartial == nil {
		refuses[kind.OptGivens] = "it is played on an empty board"
	}
	if p.rules.Objective == nil {
		refuses[kind.OptSize] = "its rules fix the number of queens"
	}
	if !p.isSymmetric() {
		refuses[kind.OptUnique] = "a turned board has other regions, so it is another problem"
	}
	return kind.Traits{Name: "puzzle " + p.rules.Name, Refuses: refuses}
}

func (p problem) board() kind.Board {
	b := kind.Board{N: p.N, Form: p.rules.Form, Puzzle: p.rules.Name, Plain: p.isSymmetric()}
	if p.Size != puzzle.AnySize {
		b.Size = &p.Size
	}
	if p.isSymmetric() {
		b.Symmetries = func() symmetry.Group { return symmetry.Of(board.Problem{N: p.N}) }
	}
	return b
}

// published knows counts only of optimal boards.
func (p problem) published() kind.Published {
	o := p.rules.Objective
	if o == nil {
		return kind.Published{}
	}
	term := func(s oeis.Sequence) kind.Value {
		if value, ok := s.At(p.N); ok {
			return kind.Value{Number: new(big.Int).SetUint64(value), Sequence: s.Name}
		}
		return kind.Value{}
	}
	if optimum, ok := o.Optima.At(p.N); ok && int(optimum) == p.Size {
		return kind.Published{Count: term(o.Counts), Classes: term(o.Classes)}
	}
	return kind.Published{Optimum: term(o.Optima)}
}

func (p problem) idle(o kind.Option) string {
	switch {
	case o == kind.OptReduced && !p.isSymmetric():
		return "puzzle " + p.rules.Name + " has no reduced formula"
	case p.N > p.rules.Model.MaxN, p.isOpen() && o != kind.OptPBEncoding: // each size has a formula of its own
		return ""
	}
	return kind.IdleEncoding(p.rules.Model.Formula(p.Description, puzzle.KeepAll), o)
}

func (p problem) Verifier() func(kind.Answer) error {
	return func(a kind.Answer) error { return p.rules.Verify(p.Description, a.Position()) }
}

func (p problem) Picture(a kind.Answer) render.Picture {
	picture := render.Picture{Problem: p.givens(), Regions: p.Regions, Labels: p.Labels, Solution: a.Solution}
	if p.rules.Form == notation.TwoArmies {
		picture.White, picture.Black = a.Queens, a.Black
	} else {
		picture.Queens = a.Queens
	}
	return picture
}

func (p problem) givens() board.Problem {
	return board.Problem{N: p.N, Queens: p.Queens, Blocked: p.Blocked}
}

// A completion is a problem of a puzzle that takes givens.
type completion struct{ problem }

func (c completion) Givens() board.Problem { return c.givens() }

func (c completion) WithGivens(givens board.Problem) kind.Problem {
	c.Queens, c.Blocked = givens.Queens, givens.Blocked
	return c
}

func (c completion) Clash() error {
	var given puzzle.Position
	seen := map[board.Cell]bool{}
	for _, q := range c.Queens {
		if !seen[q] {
			seen[q], given.Queens = true, append(given.Queens, q)
		}
	}
	return c.rules.VerifyPartial(c.Description, given)
}
