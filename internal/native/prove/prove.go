// Package prove refutes a problem by a search that writes a proof as it goes.
//
// The search draws only the conclusions that unit propagation draws in every
// encoding: a queen closes the cells that she attacks, and the last open cell of
// a row or column gets a queen. So when some queens lead to a conflict, the lemma
// that forbids them together follows by unit propagation (RUP). The search jumps
// back to the last of them, closes her cell as that lemma does, and goes on.
//
// It uses no bound, matching or symmetry, since those are no RUP steps.
package prove

import (
	"context"
	"errors"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/native/residual"
)

// ErrSolvable is returned for a problem that turns out to have a solution.
var ErrSolvable = errors.New("the problem has a solution")

// Refute writes to w a proof that the valid problem p has no solution, and returns the
// number of queens placed. The open cell c is variable(c).
//
// If hintsFor is nil, the proof is DRAT text, and fits any CNF of p. Otherwise it is
// binary LRAT for that CNF, which must be the pairwise one of [encode.Presolve], with
// at most [MaxHintedCells] variables.
func Refute(
	ctx context.Context, p board.Problem, variable func(board.Cell) int, hintsFor *encode.CNF, w io.Writer,
) (nodes uint64, err error) {
	b, err := residual.New(ctx, p)
	if err != nil {
		return 0, err
	}
	s := new(search)
	if b == nil { // the givens are a conflict by themselves, as a row without cells is
		s.position = position{straights: 1, members: make([][]int32, 1)}
	} else if s.position, err = newPosition(ctx, b, variable); err != nil {
		return 0, err
	}
	s.isBlamed = make([]uint8, s.straights)
	if s.proof = newDRAT(s, w); hintsFor != nil {
		s.proof, s.keepsForced = newLRAT(s, hintsFor, w), true
	}
	err = s.run(ctx)
	return s.nodes, err
}

type search struct {
	position
	analysis
	proof     proof
	decisions []decision
	lemmas    []lemma // those that close a cell now, oldest first
	forbidden []int32 // the queens of the lemmas, side by side
}

// A proof writes the lemmas of a search. It deletes each one once the search has left
// its branch, so a checker holds little more than those of the current path.
type proof interface {
	// branch tells of a new decision.
	branch()
	// add writes the lemma of the last analysis, which takes the place of all the
	// search's lemmas but the first so many. The empty lemma ends the proof.
	add(kept int) error
}

// A decision is a queen that was not forced.
type decision struct {
	before            mark
	lemmas, forbidden int // how many there were
}

// A lemma closes a cell while some queens stand, which are forbidden[start:end].
type lemma struct{ start, end int }

// run returns nil at a conflict that rests on no decision.
func (s *search) run(ctx context.Context) error {
	for ctx.Err() == nil {
		if s.propagate(); s.empty == none {
			cell, open := s.choose()
			if !open {
				return ErrSolvable
			}
			s.proof.branch()
			s.decisions = append(s.decisions, decision{s.mark(), len(s.lemmas), len(s.forbidden)})
			s.place(queen{cell, none})
			continue
		}
		if s.analyze(); len(s.blamed) == 0 {
			return s.proof.add(0)
		}
		if err := s.backjump(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// backjump takes back the last of the blamed queens, and closes her cell.
func (s *search) backjump() error {
	earlier, last := s.blamed[:len(s.blamed)-1], int(s.blamed[len(s.blamed)-1])
	depth := len(s.decisions) - 1
	for s.decisions[depth].before.queens != last {
		depth--
	}
	refuted, cell := s.decisions[depth], s.queens[last].cell
	err := s.proof.add(refuted.lemmas)
	s.decisions, s.forbidden = s.decisions[:depth], append(s.forbidden[:refuted.forbidden], earlier...)
	s.lemmas = append(s.lemmas[:refuted.lemmas], lemma{refuted.forbidden, len(s.forbidden)})
	s.undo(refuted.before)
	s.close(cell, ^cause(refuted.lemmas))
	return err
}
