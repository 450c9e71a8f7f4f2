// Package prove refutes a problem by a search that writes a DRAT proof as it goes.
//
// The search draws only the conclusions that unit propagation draws in every
// encoding: a queen closes the cells that she attacks, and the last open cell of
// a row or column gets a queen. So when some decisions end in a conflict, the
// clause that forbids them together follows by unit propagation (RUP). The
// search jumps back to the last of them, closes its cell as that clause does,
// and goes on.
//
// It uses no bound, matching or symmetry, since those are no RUP steps.
package prove

import (
	"context"
	"errors"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
)

// ErrSolvable is returned for a problem that turns out to have a solution.
var ErrSolvable = errors.New("the problem has a solution")

// Refute writes to w a proof that the valid problem p has no solution, as text.
// The proof fits any CNF of p in which the open cell c is variable(c). It
// returns the number of queens placed.
func Refute(
	ctx context.Context, p board.Problem, variable func(board.Cell) int, w io.Writer,
) (nodes uint64, err error) {
	b, err := residual.New(ctx, p)
	if err != nil {
		return 0, err
	}
	s := search{proof: newProof(w)}
	if b != nil { // or else the givens are a conflict by themselves
		if s.position, err = newPosition(ctx, b, variable); err != nil {
			return 0, err
		}
		if err := s.run(ctx); err != nil {
			return s.nodes, err
		}
	}
	return s.nodes, s.proof.finish()
}

type search struct {
	position
	proof     *proof
	decisions []decision
}

// A decision is a queen that was not forced.
type decision struct {
	cell   int32
	before mark
	branch int // of the proof
}

// run returns nil at a conflict that rests on no decision.
func (s *search) run(ctx context.Context) error {
	var clause []int32
	for ctx.Err() == nil {
		conflict, why := s.propagate()
		if !conflict {
			cell, open := s.choose()
			if !open {
				return ErrSolvable
			}
			s.decisions = append(s.decisions, decision{cell, s.mark(), s.proof.branch()})
			s.place(cell, causeAt(len(s.decisions)-1))
			continue
		}
		clause = clause[:0]
		last, earlier := -1, cause(0)
		for depth, d := range s.decisions {
			if why&causeAt(depth) != 0 {
				if last >= 0 {
					earlier |= causeAt(last)
				}
				clause, last = append(clause, s.cells[d.cell].variable), depth
			}
		}
		if last < 0 {
			return nil
		}
		refuted := s.decisions[last]
		if err := s.proof.refute(refuted.branch, clause); err != nil {
			return err
		}
		s.decisions = s.decisions[:last]
		s.undo(refuted.before)
		s.close(refuted.cell, earlier)
	}
	return ctx.Err()
}
